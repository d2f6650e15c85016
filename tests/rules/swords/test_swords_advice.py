"""What is suggested: holding a gap, keeping back, fleeing, and advancing a whole group."""

import pytest

from tests.rules.swords.fields_of_battle import ALDO, ORC, duel, field, next_phase, square
from tracker.engine.offers import offers

GATE = "wall A5-E5 · wall G5-L5"
"""It leaves F5 open."""
GUARD = "add Guard side=red adr=9 at=F7"
RAIDERS = "add Raider x3 side=blue squad=Raiders at=F2"
FIT = "add Bree side=red adr=1 at=L12"


def why(table):
    return offers(table.fight)[0].why


def notes(table, name):
    fight = table.fight
    unit = next(each.id for each in fight.units.values() if each.name == name)
    return " ".join(fight.rules.notes(fight, unit))


def test_the_outnumbered_go_as_far_as_the_gap_and_hold_it():
    table = field(GATE, GUARD, RAIDERS, "start")
    assert table.offered[0] == "move Guard F5"
    assert why(table) == "holds the gap at F5, being outnumbered"

    table("move Guard F5")
    assert table.offered[0] == "next"
    assert "holds the gap at F5" in notes(table, "Guard")


def test_equal_numbers_go_through_the_gap():
    table = field(GATE, GUARD, "add Raider side=blue at=F2 · start")
    assert table.offered[0] == "run Guard F3"


@pytest.mark.parametrize(
    ("more", "advised"),
    [
        ("add Cur side=blue at=F3", "next"),
        ("add Cur side=blue at=F4", "melee Guard Cur"),
        ("add Cur side=blue at=F3 · add Pup side=red at=E3 · lock Cur Pup", "melee Guard Cur"),
    ],
)
def test_a_holder_leaves_the_gap_only_to_help_a_friend(more, advised):
    table = field(
        GATE, "add Guard side=red adr=9 at=F5", RAIDERS.replace("F2", "K1"), more, "start"
    )
    assert table.offered[0] == advised


def test_a_fighter_with_no_room_beside_a_foe_waits_behind_a_friend():
    table = field(
        "wall A1-A12 · wall C1-C12 · add Orc side=blue at=B1",
        "add Aldo side=red at=B2 · add Bree side=red adr=9 at=B7 · start",
    )
    assert table.offered[0] == "run Bree B3"


def test_nobody_makes_for_a_hidden_foe_while_there_is_another():
    table = field(
        ALDO, "add Spy side=blue adr=1 hidden=yes at=C5 · add Orc side=blue at=L3 · start"
    )
    assert (table.offered[0], "Spy" in why(table)) == ("run Aldo G3", False)

    table("out Orc")
    assert table.offered[0] == "melee Aldo Spy"


def test_an_archer_keeps_back_while_a_friend_can_fight():
    table = field(
        "option overwatch=on · add Bow side=red adr=9 missile=5 at=C9", ALDO, ORC, "start"
    )
    table("overwatch Bow")
    assert table.offered[0] == "next"

    table("out Aldo")
    assert table.offered[0].startswith("move Bow")


def test_the_badly_hurt_flee_and_keep_back():
    table = duel(FIT, "add Imp side=blue at=A12 · dmg Orc 5")
    table("attack Aldo Orc 4 result=0")
    assert (table.offered[0], why(table)) == ("flee Orc", "badly hurt, and outmatched")

    table("flee Orc 3 result=2 · fallback Orc N")
    next_phase(table)
    table("turn Orc")
    assert table.offered[0] == "next"
    assert "keeps back, being badly hurt" in notes(table, "Orc")


@pytest.mark.parametrize(
    "more",
    [
        "dmg Orc 5",
        "add Imp side=blue at=A12 · dmg Orc 4",
        "add Imp side=blue at=A12 · dmg Orc 5 · dmg Aldo 3",
        "add Imp side=blue at=A12 · dmg Orc 5 · wall B1-B2 · wall C1-D1 · wall D2",
    ],
    ids=["the last of its side", "not badly hurt", "not outmatched", "no way out"],
)
def test_otherwise_a_defence_is_advised(more):
    table = duel(more)
    table("attack Aldo Orc 4")
    assert table.offered[0].startswith("defend Orc")


def test_advance_takes_a_groups_turns_as_the_suggestions_would():
    setup = ("add Guard side=red adr=1 at=F6", RAIDERS.replace("F2", "F3"), "start")
    together, singly = field(*setup), field(*setup)
    assert 'advance "Raider 1"' in together.offered
    together("advance Raider1")
    while singly.active != ["Guard"] and not singly.offered[0].startswith("attack"):
        singly(singly.offered[0])
    assert together.state["units"] == singly.state["units"]
    assert together.unit("Guard")["locked_with"] == ["Raider 1"]

    together("undo")
    assert square(together, "Raider 1") == "F3"


def test_advance_keeps_to_declarations_and_to_the_order():
    table = field(GUARD, RAIDERS, "start")
    table.refuses("advance Raider1", "Guard is first")
    table("declare Raider2 run J2 · next · advance Raider1")
    assert square(table, "Raider 2") == "J2"


def test_advance_needs_a_turn_to_take():
    field(ALDO, ORC).refuses("advance Aldo", "not")
    duel().refuses("advance Aldo", "nobody in Aldo's group has a turn")


def test_both_ends_of_the_map_are_advised_alike():
    south = field("add Aldo side=red adr=9 at=C11 · add Orc side=blue at=J2 · start")
    north = field("add Aldo side=red adr=9 at=J2 · add Orc side=blue at=C11 · start")
    assert (south.offered[0], north.offered[0]) == ("run Aldo C7", "run Aldo J6")
