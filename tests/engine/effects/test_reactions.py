"""Effects that are offered, paid for and used up."""

import pytest

from tests.table import Table

TOUGH = "effect Tough on=hit damage=-2-rank ask=yes cost=strain:3"
DODGE = "effect Dodge on=attacked harder=1 ask=yes cost=strain:1"


def duel(*effects, ash="", thug="", dice="players"):
    """It is Thug's turn."""
    table = Table("genesys", " · ".join(effects))
    table(f"add Ash side=players soak=2 threshold=10 strain-threshold=10 agility=2 {ash}")
    table(f"add Thug type=nemesis {thug} · start · init Thug 5s · init Ash 1s · option dice={dice}")
    return table


def test_a_player_parries_the_hit_that_would_fell_them_and_nothing_is_undone():
    table = duel(TOUGH, ash='talents="Tough 2" wounds=5')
    table("attack Thug Ash result=3s")
    assert (
        table.waiting["text"] == "Ash is hit for 9. Does Ash use Tough? Ash stays up at 7 or less."
    )
    assert (table.counter("Ash", "wounds"), table.offered) == (5, ["done", "use Tough by=Ash"])
    assert "damage 5 (-4 Tough) less soak 2" in table("use Tough")
    assert (table.counter("Ash", "wounds"), table.counter("Ash", "strain")) == (8, 3)
    assert not table.unit("Ash")["out"]


@pytest.mark.parametrize("line", ["take", "done", "next", "note later", "tag Thug smug"])
def test_any_next_command_lets_the_hit_land(line):
    table = duel(TOUGH, ash="talents=Tough")
    table(f"attack Thug Ash result=1s · {line}")
    assert (table.counter("Ash", "wounds"), table.counter("Ash", "strain")) == (5, 0)
    assert table.waiting is None


def test_the_answer_to_a_roll_passes_over_the_offer_before_it():
    table = duel(DODGE, ash="talents=Dodge", dice="ask")
    table("attack Thug Ash")
    assert "Does Ash use Dodge?" in table.waiting["text"]
    table("dice 1s")
    assert (table.counter("Ash", "wounds"), table.counter("Ash", "strain")) == (5, 0)


def test_bare_figures_do_too():
    table = Table("skirmish", "effect Burst bonus=1 ask=yes · add Ana side=players traits=Burst")
    table("add Bo · start · result players · fire Ana Bo 5")
    assert table.waiting["kind"] == "choice"
    assert "[4 4] = 8: a hit for 1" in table("4 4")


def test_an_unranked_effect_is_used_up_to_its_rank_times_over():
    table = duel(DODGE, ash='talents="Dodge 2"', dice="ask")
    table("attack Thug Ash")
    chances = [action["chance"] for action in table.state["actions"]]
    assert table.offered == ["done", "use Dodge by=Ash", "use Dodge 2 by=Ash"]
    assert chances == sorted(chances, reverse=True)
    table.refuses("use Dodge 3", "at rank 2, not 3")
    table("use Dodge 2")
    assert (table.waiting["dice"], table.counter("Ash", "strain")) == ("AACC", 2)
    table.refuses("use Dodge", "comes before the roll")


def test_a_ranked_effect_may_be_used_at_a_lower_rank():
    table = duel("effect Duck on=attacked setback=rank ask=yes cost=strain:rank", dice="ask")
    table("tag Ash Duck 3 · attack Thug Ash · use Duck 2")
    assert (table.waiting["dice"], table.counter("Ash", "strain")) == ("AADDSS", 2)


def test_a_called_result_is_offered_nothing_that_its_dice_have_settled():
    smite = "effect Smite on=attack damage=3 ask=yes"
    table = duel(DODGE, smite, ash="talents=Dodge", thug="talents=Smite", dice="ask")
    table("attack Thug Ash result=1s")
    assert "Does Thug use Smite?" in table.waiting["text"]
    table("use Smite")
    assert (table.waiting, table.counter("Ash", "wounds")) == (None, 8)


def test_a_side_whose_dice_are_rolled_decides_by_the_advice():
    table = duel(TOUGH, thug="talents=Tough")
    assert "Thug uses Tough" in table("dmg Thug 8")
    assert (table.counter("Thug", "wounds"), table.counter("Thug", "strain")) == (3, 3)
    assert "Tough" not in table("dmg Thug 2")  # soak stops it anyway
    assert "Tough" not in table("set Thug strain=10 · dmg Thug 6")  # the strain would fell it


def test_a_rival_pays_no_more_wounds_than_it_is_spared():
    table = duel(TOUGH, thug="talents=Tough type=rival")
    assert "Tough" not in table("dmg Thug 8")
    assert "Thug uses Tough" in table('set Thug wounds=0 talents="Tough 3" · dmg Thug 8')


def test_no_default_spends_what_is_a_players():
    table = duel(TOUGH, ash="talents=Tough", dice="auto")
    table("dmg Ash 9")
    assert table.offered[0] == "done"
    table.settle()
    assert table.counter("Ash", "strain") == 0


def test_a_leader_is_asked_once_whether_to_redirect_or_to_parry():
    table = duel(TOUGH, ash="talents=Tough")
    table("add Militia size=3 side=players squad=Ash · attack Thug Ash result=3s")
    assert "use Tough by=Ash" in table.offered
    table("use Tough · take")
    assert (table.counter("Ash", "wounds"), table.waiting) == (4, None)


@pytest.mark.parametrize(
    ("per", "refresh"), [("round", "next · next"), ("fight", "end"), ("session", "session")]
)
def test_uses_run_out_and_come_back(per, refresh):
    table = duel(f'effect Breather does="heal self rank" uses=1/{per}', ash="wounds=9")
    table("tag Ash Breather 2 · use Breather by=Ash")
    assert (table.counter("Ash", "wounds"), table.unit("Ash")["effects"][0]["uses_left"]) == (7, 0)
    table.refuses("use Breather", f"no use of Breather left in this {per}")
    table(f"{refresh} · use breath")
    assert table.counter("Ash", "wounds") == 5


def test_an_effect_that_applies_by_itself_stops_when_it_cannot_be_paid_for():
    table = duel(
        "counter ammo max=3", "effect Tracer on=cool boost=1 cost=ammo:2", thug="talents=Tracer"
    )
    assert "B Tracer" in table("check Thug cool free=yes")
    assert "Tracer" not in table("check Thug cool free=yes")
    assert table.counter("Thug", "ammo") == 1


@pytest.mark.parametrize(
    ("ruleset", "unit", "cost", "counter", "after"),
    [
        ("fate", "side=players", "fate:2", "fate", 1),
        ("fate", "physique=0", "physical:1", "physical", 1),
        ("skirmish", "", "composure:1", "composure", 3),
        ("swords", "cp=10", "cp:3", "cp", 7),
        ("genesys", "", "wounds:2", "wounds", 2),
    ],
)
def test_a_cost_moves_its_counter_the_way_that_hurts(ruleset, unit, cost, counter, after):
    table = Table(ruleset, f'effect Pray does="note amen" cost={cost} · add Ana {unit}')
    table("tag Ana Pray · use Pray")
    assert table.counter("Ana", counter) == after


def test_two_bearers_need_a_name():
    table = Table("fate", 'effect Pray does="note amen" · add Ana,Bo traits=Pray')
    table.refuses("use Pray", "Ana and Bo carry Pray: say whose, with by=")
    table.refuses("use Prey by=Ana", "did you mean Pray?")


def test_one_used_ahead_waits_for_its_moment():
    table = duel(TOUGH, ash="talents=Tough")
    assert "for the next time that it fits" in table("use Tough")
    table("dmg Ash 9")
    assert (table.waiting, table.counter("Ash", "wounds")) == (None, 4)
    table("dmg Ash 3")
    assert table.waiting


def test_removing_a_unit_in_the_pause_leaves_nothing_waiting():
    table = duel(DODGE, ash="talents=Dodge")
    table("attack Thug Ash · remove Ash")
    assert table.waiting is None


def test_a_use_that_answers_no_offer_says_so_while_something_else_waits():
    table = Table("genesys", "effect Parry on=hit damage=-2 ask=yes cost=strain:1")
    table("add Ana side=players · add Bo talents=Parry · start")
    assert "Bo uses Parry, for the next time that it fits" in table("use Parry")


def test_an_effect_that_is_ready_is_not_taken_again():
    table = Table("skirmish", "effect Burst bonus=1 ask=yes · add Ana side=players traits=Burst")
    table("add Bo · start · result players · use Burst")
    table.refuses("use Burst", "Ana has Burst ready already")
