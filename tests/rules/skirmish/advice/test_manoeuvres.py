"""The advice on the map, and a whole activation in one step."""

from random import Random

from tests.table import Table
from tracker.engine.forecast.playout import play_out
from tracker.formats import script


def follow(table, name="Ana"):
    """The unit's suggested deeds, up to its first roll."""
    taken = []
    while not table.waiting and name in (line := table.offered[0]):
        table(line)
        taken.append(line)
    return taken


def test_it_moves_into_cover_and_fires(yard):
    table = yard("terrain hard D3")
    assert "in hard cover" in table.state["actions"][0]["why"]
    assert follow(table) == ["move Ana to=D3", "prone Ana", "fire Ana Bo"]


def test_it_stays_in_good_cover(yard):
    assert follow(yard("set Ana at=F5 · terrain hard G5")) == ["prone Ana", "fire Ana Bo"]


def test_it_flanks_and_gets_up_to_do_so(yard):
    table = yard("terrain hard J5,K7 · set Ana at=H6 prone=yes move=14")
    assert table.state["actions"][0]["why"].startswith("to move to ")
    assert "flanks Bo" in table.state["actions"][0]["why"]
    assert follow(table)[0] == "stand Ana"
    assert "cover" not in table.log().splitlines()[-1]


def test_it_closes_the_range(yard):
    assert follow(yard("set Ana weapon=Shotgun"))[0].startswith(("double Ana", "move Ana"))


def test_it_makes_for_a_door_and_breaches_it(yard):
    table = yard("terrain wall E1-E9 · terrain door E3")
    assert follow(table) == ["move Ana to=D3", "breach Ana E3"]


def test_with_nobody_in_sight_it_watches_the_lane(yard):
    table = yard("terrain wall B2-B9,D1-D8 · set Ana at=A4 · set Bo at=E8", "move Ana to=C1")
    assert follow(table) == ["overwatch Ana facing=S"]


def test_it_does_not_make_for_a_hidden_enemy_while_there_is_another(yard):
    before = "terrain hard D3"
    spied = yard(f"{before} · add Spy side=blue hidden=yes at=A1")
    assert follow(spied) == follow(yard(before))


def test_it_spares_its_friends_a_blast(yard):
    table = yard("weapon Carbine blast=3 · add Cy side=red at=K4", "prone Ana")
    assert table.offered.index("next") < table.offered.index("fire Ana Bo")


def test_the_examples_fights_finish():
    example = script.example("tanners-yard")
    fight = Table(example.rules, "\n".join(example.lines)).fight
    assert all(play_out(fight, Random(seed).choice).winner for seed in range(3))


def minor(*more):
    table = Table("skirmish", "add Ana side=players · add Guard x2")
    table(" · ".join((*more, "start · result foes")))
    return table


def test_one_step_plays_a_minor_enemys_activation():
    table = minor("set Ana composure=9")
    top = table.state["actions"][0]
    assert (top["command"], top["label"]) == (
        'advance "Guard 1"',
        "Drop prone, fire at Ana, then next",
    )
    assert top["expected"] == 59 / 54
    assert "Guard 1 fires at Ana" in table(top["command"])
    assert table.active == ["Ana"] and "advance Ana" not in table.offered


def test_one_step_rallies_a_broken_one_and_passes_the_turn():
    table = minor("set Guard1 composure=0")
    table("turn Guard1")
    top = table.state["actions"][0]
    assert top["label"] == "Rally, then next"
    assert "Guard 1 rallies" in table(top["command"])
    assert table.active == ["Ana"]


def test_the_turn_passes_once_and_only_after_the_players_have_rolled():
    waited = 0
    for seed in range(6):
        table = minor("set Ana cover=hard", *["roll 1d6"] * seed)
        table("advance Guard1")
        if table.waiting:
            waited += 1
            assert table.active == ["Guard 1"]
            table("dice 6")
        assert table.active == ["Ana"]
    assert waited


def test_next_at_an_optional_reroll_passes_one_turn_and_not_two():
    table = minor()
    table("move Guard1 3 · advance Guard1")
    while not table.waiting:
        table("undo · advance Guard1")
    table("next")
    table.settle()
    assert table.active == ["Ana"]


def test_it_stops_short_for_overwatch():
    table = minor("option grid=12x9", "set Ana at=A5 facing=E overwatch=yes · terrain hard I3,I7")
    table("set Guard1 at=K5")
    assert table.offered[0].startswith('move "Guard 1"')
    table("advance Guard1")
    assert table.offered[0] == 'fire Ana "Guard 1"'


def test_rally_is_not_listed_at_full_composure(duel):
    table = duel()
    assert "rally Ana" not in table.offered
    table("dmg Ana 1")
    assert "rally Ana" in table.offered
