"""Surprise, delay, further activations and a shared initiative."""

import pytest

from tests.engine.turns import GAMES, four, pass_turns, up
from tests.table import Table
from tracker.engine.commands.turns import Next

every_game = pytest.mark.parametrize("ruleset", GAMES)
with_places = pytest.mark.parametrize("ruleset", ["fate", "plain", "swords"])
ALL = ["Ana", "Bo", "Cy", "Di"]


def places(table, name):
    """A Genesys slot lists all who may take it, the likeliest first."""
    some = 1 if table.fight.rules.key == "genesys" else None
    return sum(slot["units"][:some].count(name) for slot in table.state["order"])


@every_game
@pytest.mark.parametrize(("opening", "start"), [("", "surprised=red"), ("set red acted=yes", "")])
def test_the_ambushed_side_loses_its_first_turn_and_only_that(ruleset, opening, start):
    table = four(ruleset, opening, start)
    assert "Ana and Cy are surprised, and lose their first turn" in table.log()
    assert pass_turns(table, 6) == ["Bo", "Di", *ALL]


@every_game
def test_surprise_can_be_taken_back_before_the_start(ruleset):
    table = four(ruleset, "set Ana acted=yes · set Ana acted=no")
    assert pass_turns(table, 4) == ALL


@pytest.mark.parametrize(
    ("ruleset", "opening", "stepping_in"),
    [
        *((ruleset, "", "turn Ana") for ruleset in ("fate", "plain", "swords")),
        ("fate", "zone B2", "move Ana B2"),
        ("plain", "", "attack Ana Bo result=1 damage=1"),
        ("swords", "set Ana at=B3", "move Ana B2"),
    ],
)
def test_a_unit_waits_and_steps_in_after_two_others(ruleset, opening, stepping_in):
    table = four(ruleset, opening)
    table("delay Ana")
    assert pass_turns(table, 2) == ["Bo", "Cy"]
    assert "Ana is waiting to step in" in table.state["reminders"][-1]
    table(stepping_in)
    assert pass_turns(table, 6) == ["Ana", "Di", *ALL]


@with_places
def test_a_turn_that_is_never_taken_is_warned_of_and_lost(ruleset):
    table = four(ruleset)
    table("delay Ana")
    pass_turns(table, 1)
    assert Next().confirm(table.fight) is None
    pass_turns(table, 1)
    assert "would lose the turn" in Next().confirm(table.fight)
    assert "Ana never stepped in" in table("next")
    assert pass_turns(table, 4) == ALL


@with_places
def test_only_a_turn_to_come_can_be_put_off(ruleset):
    table = four(ruleset)
    pass_turns(table, 3)
    table.refuses("delay Ana", "has had its turn")
    table.refuses("delay Di", "nobody to wait for")


@with_places
def test_a_turn_is_put_off_only_once(ruleset):
    table = four(ruleset)
    table("delay Ana")
    table.refuses("delay Ana", "Ana is waiting already")


@pytest.mark.parametrize("ruleset", ["genesys", "skirmish"])
def test_nobody_delays_where_the_places_are_the_sides(ruleset):
    four(ruleset).refuses("delay Ana", "no place of its own")


@every_game
def test_a_boss_has_two_places_and_two_turns(ruleset):
    table = four(ruleset, "set Bo activations=2")
    assert places(table, "Bo") == 2
    assert pass_turns(table, 10) == [*ALL, "Bo"] * 2


@every_game
def test_both_go_when_it_is_removed_between_them(ruleset):
    table = four(ruleset, "set Bo activations=2")
    pass_turns(table, 2)
    table("remove Bo")
    assert places(table, "Bo") == 0
    assert pass_turns(table, 4) == ["Cy", "Di", "Ana", "Di" if ruleset == "skirmish" else "Cy"]


@every_game
def test_its_durations_count_the_first(ruleset):
    burning = 'counter burns start=0 · effect Burning each-turn="set self burns+=1"'
    table = four(ruleset, f"{burning} · set Bo activations=2 · tag Bo Burning turns=2")
    pass_turns(table, 1)
    table("tag Cy marked until=Bo")
    pass_turns(table, 4)
    assert (table.counter("Bo", "burns"), table.tags("Cy")[-1]) == (1, "marked")
    assert "Burning (1 turn)" in table.pane("Squads")


@every_game
def test_a_surprised_boss_keeps_its_second(ruleset):
    table = four(ruleset, "set Bo activations=2", "surprised=Bo")
    assert sorted(pass_turns(table, 4)) == ALL
    assert up(table) == "Ana"


@pytest.mark.parametrize(
    ("ruleset", "result"),
    [("fate", "6"), ("plain", "99"), ("genesys", "9s"), ("swords", "12"), ("skirmish", "6")],
)
def test_five_guards_share_one_result(ruleset, result):
    table = Table(ruleset, "add Ana side=red · add Guard x5 side=foes · start · init Ana 1")
    steps = table.state["steps"]
    table(f"init g1-5 {result}")
    assert table.state["steps"] == steps + 1
    assert all(name.startswith("Guard") for name in pass_turns(table, 1 if result == "6" else 5))


def test_those_who_roll_none_are_left_out_of_it_with_a_word():
    table = Table("genesys", "add Boss · add Levy size=3 squad=Boss · start")
    assert "Left out: Levy goes with a leader" in table("init foes 3s")
    table.refuses("init Levy,Levy 3s", "goes with a leader")
