"""Initiative, and whose activation it is."""

import json

import pytest

from tests.table import Table
from tracker.engine.state import saved_records
from tracker.rules.skirmish.turns import activation
from tracker.store import head as heads

THREE_SIDES = "option dice=ask · add Ana side=red · add Bo side=blue · add Gus side=green · start"


def order(table):
    return [slot["label"] for slot in table.state["order"]]


def activations(table, count):
    """Who is passed over by that many presses of next."""
    return [(table.active[0], table("next"))[0] for _ in range(count)]


@pytest.mark.parametrize(
    ("faces", "sides"),
    [
        ("5 2 1", ["red", "blue", "green"]),
        ("1 2 6", ["green", "blue", "red"]),
        ("3 6 4", ["blue", "green", "red"]),
    ],
)
def test_each_side_rolls_a_d6_in_the_order_added_and_the_highest_goes_first(faces, sides):
    table = Table("skirmish", THREE_SIDES)
    assert table.waiting["dice"] == "3d6"
    table(f"dice {faces}")
    assert order(table) == sides


def test_only_the_tied_sides_roll_again_and_only_for_their_own_places():
    table = Table("skirmish", f"{THREE_SIDES} · dice 3 3 4")
    assert table.waiting["text"] == "Tied, so roll again: a d6 each for red and blue"
    table("dice 2 2 · dice 1 6")
    assert order(table) == ["green", "blue", "red"]


@pytest.mark.parametrize(
    ("called", "sides"),
    [
        ("blue", ["blue", "red", "green"]),
        ("g,b", ["green", "blue", "red"]),
        ("1 3 2", ["blue", "green", "red"]),
    ],
)
def test_initiative_can_be_called(called, sides):
    assert order(Table("skirmish", f"{THREE_SIDES} · result {called}")) == sides


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("dice 7 1 2", "a d6 shows 1 to 6, not 7"),
        ("dice 4 2", "needs 3 faces, not 2"),
        ("result purple", "no side called purple"),
        ("init red 3", "still being rolled"),
        ("fire Ana Bo", "first answer what is waiting"),
    ],
)
def test_a_bad_answer_to_initiative_is_refused(line, reason):
    Table("skirmish", THREE_SIDES).refuses(line, reason)


def test_the_players_may_type_only_their_own_die():
    table = Table("skirmish", "add Bo side=foes · add Ana side=players · start")
    roll = table.fight.top
    assert roll.readings(table.fight, "6") == ["dice ? 6"]
    assert roll.filled(table.fight, ["", "6"]) == ["dice ? 6"]
    assert [blank.asked for blank in roll.blanks(table.fight)] == [False, True]


def test_a_lone_side_rolls_nothing():
    table = Table("skirmish", "option dice=ask · add Ana · start")
    assert (table.waiting, table.active) == (None, ["Ana"])


def test_sides_alternate_and_roll_again_each_turn(duel):
    table = duel()
    assert activations(table, 4) == ["Ana", "Bo", "Cy", "Di"]
    assert (table.state["round"], table.waiting["dice"]) == (2, "2d6")
    table("dice 1 4")
    assert activations(table, 4) == ["Bo", "Ana", "Di", "Cy"]


def test_spare_units_go_one_after_another(duel):
    table = duel("add Ed,Flo side=red")
    assert activations(table, 6) == ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]


def test_further_sides_follow_in_rolled_order():
    table = Table("skirmish", f"{THREE_SIDES} · add Hal side=green · dice 1 3 5")
    assert activations(table, 4) == ["Gus", "Bo", "Ana", "Hal"]


def test_the_dead_are_skipped_and_the_broken_are_not(duel):
    assert activations(duel("dmg Bo 7 · dmg Cy 4"), 3) == ["Ana", "Di", "Cy"]


def test_a_side_that_arrives_after_the_roll_goes_last(duel):
    assert activations(duel("add Gus side=green"), 5) == ["Ana", "Bo", "Gus", "Cy", "Di"]


def test_a_unit_is_marked_as_moved_until_the_next_turn(duel):
    table = duel("move Ana · next · next")
    assert "moved" in table.tags("Ana")
    table.refuses("move Ana", "already moved this turn")
    table("next · next · dice 5 2")
    assert "moved" not in table.tags("Ana")


def test_any_unmoved_unit_of_the_side_may_go_until_one_acts(duel):
    table = duel("turn Cy · turn Ana · move Cy")
    assert (table.active, table.tags("Ana")) == (["Cy"], [])
    table.refuses("turn Ana", "sides alternate, and blue activate next")


def test_the_other_side_cannot_go_first(duel):
    duel().refuses("fire Bo Ana", "sides alternate, and it is red to activate")


def test_acting_passes_the_turn_only_once_the_action_is_spent(duel):
    table = duel("move Ana")
    table.refuses("move Di", "Ana is still active")
    table("overwatch Ana · move Di")
    assert table.active == ["Di"]


def test_a_forced_action_leaves_the_turn_alone(duel):
    table = duel("!fire Bo Ana result=1")
    assert (table.active, table.counter("Ana", "composure")) == (["Ana"], 3)
    assert "moved" not in table.tags("Bo")


def test_taking_back_an_unused_activation_gives_back_overwatch(duel):
    table = duel("set Cy overwatch=yes running=yes · turn Cy")
    assert table.tags("Cy") == []
    table("turn Ana")
    assert table.tags("Cy") == ["overwatch", "running"]


def test_init_mends_the_order_by_a_side_or_by_any_of_its_units(duel):
    table = duel("init blue 6")
    assert (order(table), table.active) == (["blue", "red"], ["Bo"])
    assert order(duel("init Cy 1")) == ["blue", "red"]
    table.refuses("init red 7", "1 to 6")


def test_a_swap_lasts_and_does_not_take_back_an_activation(duel):
    table = duel("move Ana · swap Ana Bo")
    assert order(table) == ["blue", "red"]
    assert activations(table, 4) == ["Ana", "Bo", "Cy", "Di"]
    duel().refuses("swap Ana Cy", "use turn")


def test_acted_can_be_set_either_way(duel):
    assert duel("set Ana acted=yes").active == ["Cy"]
    table = duel("fire Ana Bo result=0 · set Ana acted=no")
    assert table.active == ["Ana"]
    table("fire Ana Bo result=0")


def test_removing_a_unit_that_acted_earlier_leaves_the_turn(duel):
    assert duel("next · next · move Cy · remove Ana").active == ["Cy"]


@pytest.mark.parametrize("going", ["remove Di", "set Di reserve=yes", "dmg Di 9"])
def test_losing_the_last_unit_to_go_begins_the_next_turn_once(duel, going):
    table = duel(f"next · next · next · {going}")
    assert table.state["round"] == 2
    assert table.log().count("Turn 2") == 1


def test_removing_the_active_unit_costs_its_side_the_go_only_if_it_acted(duel):
    assert duel("turn Ana · remove Ana").active == ["Cy"]
    assert duel("move Ana · remove Ana").active == ["Bo"]


def test_latecomers_act_once_and_nobody_is_skipped(duel):
    table = duel("next · move Bo · add Ed side=red · add Flo side=blue")
    assert activations(table, 5) == ["Bo", "Cy", "Di", "Ed", "Flo"]
    assert table.state["round"] == 2


def test_a_unit_from_the_reserve_activates_this_turn(duel):
    table = duel("add Ed side=red reserve=yes · next · next · next · enter Ed")
    assert activations(table, 2) == ["Di", "Ed"]


def test_the_last_side_standing_wins_unless_another_has_reserves(duel):
    table = duel("add Ed side=blue reserve=yes · dmg Bo,Di 7")
    assert (table.state["winner"], table.offered[0]) == (None, "enter Ed")
    table("remove Ed")
    assert (table.state["winner"], table.offered[0]) == ("red", "end")


def test_running_and_overwatch_end_with_the_fight_or_on_leaving_it(duel):
    table = duel("overwatch Ana · double Bo · set Ana reserve=yes · enter Ana")
    assert "overwatch" not in table.tags("Ana")
    table("end")
    assert table.tags("Bo") == []


def reloaded(table):
    """The table, with its head written out, its keys sorted, and read back."""
    saved = json.loads(heads.HeadWriter().pack(table.head))
    table.head = heads.unpack(json.dumps(saved, sort_keys=True).encode(), "head")
    return table


def test_the_order_of_the_sides_outlasts_sorted_keys(duel):
    table = duel("undo · result red")
    assert activation.sides(reloaded(table).fight) == ["red", "blue"]


def test_a_waiting_initiative_gives_each_side_its_own_die_after_sorted_keys(duel):
    table = reloaded(duel("undo"))
    assert "red [1], blue [6]" in table("dice 1 6")
    assert table.active == ["Bo"]


def test_a_swap_that_changes_nothing_but_the_order_is_undone(duel):
    table = duel("undo · result red · overwatch Ana · swap red blue")
    assert activation.sides(table.fight) == ["blue", "red"]
    table("undo")
    assert activation.sides(table.fight) == ["red", "blue"]


@pytest.mark.parametrize(
    ("stored", "order"),
    [
        ({"scores": {"blue": 0, "red": 0}}, ["blue", "red"]),
        ({"scores": {"red": 0, "blue": 0}}, ["red", "blue"]),
        ({"scores": {"blue": 2, "red": 5}}, ["red", "blue"]),
        (
            {"scores": {"blue": 3, "red": 3}, "tiebreaks": {"blue": [1], "red": [4]}},
            ["red", "blue"],
        ),
    ],
)
def test_a_turn_saved_with_no_order_goes_by_its_dice_and_then_its_keys(duel, stored, order):
    assert activation.sides(saved_records.patched(duel().fight, {"skirmish.turn": stored})) == order


def test_init_refuses_a_name_that_is_no_sides_and_no_units():
    table = Table("skirmish", "option dice=ask · add Ana side=players · add Bo side=wolves · start")
    table.refuses("init Zed 3", "there is no unit called Zed")
