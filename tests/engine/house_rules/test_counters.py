"""The GM's own counters, clocks, notes and formations."""

import json

import pytest

from tests.engine.turns import GAMES, four, pass_turns
from tests.table import RULESETS, Table

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


@every_ruleset
def test_every_unit_has_it_and_later_ones_too(ruleset):
    table = Table(ruleset, "add Ash · counter ammo max=6 · add Bo · add Cy ammo=2")
    table("set Ash ammo-=1 · set Cy ammo-=5")
    assert [table.counter(name, "ammo") for name in table.names] == [5, 6, 0]
    assert table.unit("Bo")["counters"]["ammo"]["max"] == 6
    assert "ammo holds at most 6" in table("set Ash ammo+=4")
    assert "ammo" in table.pane("Counters")


@pytest.mark.parametrize(
    ("parts", "start"), [("max=6 start=2", 2), ("max=6", 6), ("", 0), ("start=3", 3)]
)
def test_where_it_starts(parts, start):
    assert Table("fate", f"counter Hit Dice {parts} · add Ash").counter("Ash", "hit-dice") == start


def test_some_units_have_it_each_with_a_max_of_its_own():
    table = Table("skirmish", "add Ash,Bo,Cy · counter ammo max=6 for=Ash")
    table("counter ammo max=30 for=Bo · add Di from=Ash")
    held = [unit["counters"].get("ammo", {}).get("max") for unit in table.state["units"]]
    assert held == [6, 30, None, 6]
    table.refuses("set Cy ammo=1", "Cy has no ammo: counter ammo for=UNITS gives it")
    table("counter ammo for=Ash remove=yes")
    assert "ammo" not in table.unit("Ash")["counters"]


@every_ruleset
def test_a_clock_starts_empty_and_says_when_it_fills(ruleset):
    table = Table(ruleset, "counter alarm for=fight max=3")
    assert table.state["counters"]["alarm"] == {"value": 0, "max": 3}
    assert "full" not in table("set fight alarm+=2")
    assert "The clock alarm is full" in table("set fight alarm+=2")
    assert "The clock alarm is full" in table.log(players=True)
    assert "full" not in table("set fight alarm+=1")


@pytest.mark.parametrize("ruleset", GAMES)
def test_it_is_reset_by_the_round_the_fight_or_the_session(ruleset):
    periods = ("round", "fight", "session")
    table = four(ruleset, " · ".join(f"counter {each}ly max=2 reset={each}" for each in periods))
    table("set Ana roundly=0 fightly=0 sessionly=0")
    pass_turns(table, 12)
    for line, values in (("note so", [2, 0, 0]), ("end", [2, 2, 0]), ("session", [2, 2, 2])):
        table(line)
        assert [table.counter("Ana", f"{each}ly") for each in periods] == values


@every_ruleset
def test_a_secret_one_and_a_note_are_the_gms_alone(ruleset):
    table = Table(ruleset, "add Ash side=players notes=cursed · counter doom max=2 secret=yes")
    table("counter fuse for=fight max=1 secret=yes · set fight fuse=1 · set Ash doom=1")
    seen = json.dumps(table.public) + table.log(players=True) + table.pane("Counters", players=True)
    assert not any(word in seen for word in ("doom", "fuse", "cursed"))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        *((f"counter {name}", "is a field already") for name in ("Soak", "hidden", "composure")),
        *((f"counter {name}", "is a field already") for name in ("round", "notes", "story-gm")),
        ("counter 9mm", "letters, digits and hyphens after a letter"),
        ("counter ammo max=3 start=4", "at most the max of 3"),
        ("counter ammo reset=day", "round, fight or session"),
        ("counter mana for=fight", "is for every unit already"),
        ("counter mana remove=yes", "Bolt would have nothing to pay with"),
        ("counter ammo remove=yes", "no counter called ammo"),
    ],
)
def test_a_slip_is_refused(line, reason):
    Table("genesys", "counter mana max=3 · effect Bolt boost=1 cost=mana:1").refuses(line, reason)


def test_there_is_a_limit():
    table = Table("fate")
    table.run(*(f"counter c{number}" for number in range(20)))
    table.refuses("counter more", "at most 20 counters")


@pytest.mark.parametrize(
    ("parts", "after"), [("max=6", 4), ("max=6 start=0", 2), ("start=1 hurts=up", 3)]
)
def test_a_cost_empties_a_store_and_fills_a_track(parts, after):
    table = Table("fate", f'counter heat {parts} · effect Push does="note so" cost=heat:2')
    table("add Ash traits=Push · use Push")
    assert table.counter("Ash", "heat") == after


@every_ruleset
def test_notes_have_lines(ruleset):
    table = Table(
        ruleset, 'add Ash notes="Owes [b]Vale ¶ C:\\new" · set Ash notes+="Afraid, a bit"'
    )
    assert table.unit("Ash")["notes"] == "Owes [b]Vale\nC:\\new\nAfraid, a bit"
    table("set Ash notes-=Vale · add Bo from=Ash")
    assert table.field("Bo", "notes") == "C:\\new ¶ Afraid, a bit"


@pytest.mark.parametrize("ruleset", ["fate", "skirmish", "swords"])
def test_any_squad_can_take_a_formation_of_the_gms(ruleset):
    table = Table(ruleset, "effect Wedge kind=formation on=attack damage=2")
    table("add Ana,Bo squad=Reds · add Cy · set Ana formation=wedge · add Di squad=Reds")
    assert [unit["formation"] for unit in table.state["units"]] == ["Wedge", "Wedge", None, "Wedge"]
    assert table.unit("Di")["effects"][0]["name"] == "Wedge"
    assert "Wedge" in table.pane("Squads")
    table.refuses("set Cy formation=Wedge", "Cy is in none")
    table("set Reds formation=none")
    assert table.unit("Di")["effects"] == []


@pytest.mark.parametrize("change", ["remove=yes", "kind=condition"])
@pytest.mark.parametrize(
    ("ruleset", "squad"),
    [("genesys", "add Ash · add Levy size=3 squad=Ash"), ("skirmish", "add Ash squad=Reds")],
)
def test_no_squad_holds_what_is_a_formation_no_longer(ruleset, squad, change):
    table = Table(ruleset, f"{squad} · effect Vee kind=formation damage=1 · set Ash formation=Vee")
    table("effect Vee damage=2")
    assert table.unit("Ash")["formation"] == "Vee"
    table(f"effect vee {change}")
    assert table.unit("Ash")["formation"] is None


def test_a_line_of_notes_is_taken_out_whatever_its_case():
    table = Table("fate", 'add Ash notes="Breaks off ¶ Owes Vale" · set Ash notes-=breaks')
    assert table.unit("Ash")["notes"] == "Owes Vale"


def test_a_step_in_a_counter_that_the_unit_lacks_says_how_to_give_it():
    table = Table("fate", "add Ash,Bo · counter rage for=Ash")
    table.refuses("set Ash,Bo rage+=1", "Bo has no rage: counter rage for=UNITS gives it")


def test_the_start_of_the_word_fight_is_never_taken_for_a_unit():
    table = Table("genesys", "add Finn side=players")
    table.refuses("counter alarm max=6 for=fi", "fi could be fight or Finn")
    assert "a clock" in table("counter alarm max=6 for=fig")
    assert "for Finn" in table("counter ammo max=6 for=fin")
