"""What is suggested: whom to attack, holding a gap, keeping back, fleeing, and advancing."""

import pytest

from tests.rules.swords.fields_of_battle import ALDO, ORC, advised, duel, field, next_phase, square
from tests.table import Table
from tracker.api.testing.suggestions import follow
from tracker.engine.play.offers import offers
from tracker.engine.view.view import View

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
    assert advised(table) == "run Guard F3"


@pytest.mark.parametrize(
    ("more", "best"),
    [
        ("add Cur side=blue at=F3", "next"),
        ("add Cur side=blue at=F4", "melee Guard Cur"),
        ("add Cur side=blue at=F3 · add Pup side=red at=E3 · lock Cur Pup", "melee Guard Cur"),
    ],
)
def test_a_holder_leaves_the_gap_only_to_help_a_friend(more, best):
    table = field(
        GATE, "add Guard side=red adr=9 at=F5", RAIDERS.replace("F2", "K1"), more, "start"
    )
    assert advised(table) == best


def test_a_fighter_with_no_room_beside_a_foe_waits_behind_a_friend():
    table = field(
        "wall A1-A12 · wall C1-C12 · add Orc side=blue at=B1",
        "add Aldo side=red at=B2 · add Bree side=red adr=9 at=B7 · start",
    )
    assert advised(table) == "run Bree B3"


def test_nobody_makes_for_a_hidden_foe_while_there_is_another():
    table = field(
        ALDO, "add Spy side=blue adr=1 hidden=yes at=C5 · add Orc side=blue at=L3 · start"
    )
    assert (advised(table), "Spy" in why(table)) == ("run Aldo G3", False)

    table("out Orc")
    assert advised(table) == "melee Aldo Spy"


def test_an_archer_keeps_back_while_a_friend_can_fight():
    table = field(
        "option overwatch=on · add Bow side=red adr=9 missile=5 at=C9", ALDO, ORC, "start"
    )
    table("overwatch Bow")
    assert table.offered[0] == "next"

    table("out Aldo")
    next_phase(table)
    assert advised(table) == "shoot Bow Orc"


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
    assert (advised(south), advised(north)) == ("run Aldo C7", "run Aldo J6")


@pytest.mark.parametrize(
    ("more", "foe", "reason"),
    [
        ("", "Orc", "strikes first at Orc"),
        ("dmg Orc 4", "Imp", "strikes first at Imp, a greater threat than Orc"),
        ("set Orc reach=VL max-cp=12", "Imp", "strikes first at Imp, clear of Orc's longer weapon"),
        (
            "orient Orc aggressive · dmg Imp 4",
            "Imp",
            "strikes first at Imp, as Orc would contest initiative",
        ),
        ("orient Orc aggressive · out Imp", "Orc", "contests initiative with Orc"),
        ("lock Imp Pup · dmg Imp 2", "Imp", "outnumbers Imp, who must split its pool"),
        (
            "lock Imp Pup · set Imp reach=LL",
            "Imp",
            "outnumbers Imp, who must split its pool",
        ),
        (
            "lock Imp Pup · set Imp reach=LL · set Pup reach=LL",
            "Orc",
            "strikes first at Orc, clear of Imp's longer weapon",
        ),
    ],
)
def test_the_foe_to_close_with_is_chosen_for_a_reason(more, foe, reason):
    table = field(ALDO, ORC, "add Imp side=blue adr=1 at=D3 · add Pup side=red adr=1 at=E3 · start")
    if more:
        table(more)
    assert advised(table) == f"melee Aldo {foe}"
    assert View(table.fight).plain(why(table)) == reason


def test_in_a_bout_the_foe_whose_pool_is_split_is_attacked():
    table = duel("add Imp side=blue cp=12 at=D3 · add Pup side=red at=E3")
    table("lock Aldo Imp · lock Pup Imp")
    assert table.offered[0].startswith("attack Aldo Imp")
    assert why(table).endswith("; the softest target")


@pytest.mark.parametrize(("at", "deed"), [("C6", "melee Aldo Orc"), ("C12", "run Aldo C8")])
def test_one_suggestion_takes_a_lone_fighters_deed_and_ends_its_turn(at, deed):
    setup = (ALDO.replace("C3", at), ORC.replace("C2", "C3"), "add Imp side=blue adr=1 at=L1")
    at_once, singly = field(*setup, "start"), field(*setup, "start")
    assert at_once.offered[:2] == ["advance Aldo", deed]
    assert offers(at_once.fight)[0].label.endswith(", then next")

    singly(deed)
    assert singly.active == ["Aldo"]
    singly("next")
    at_once("advance Aldo")
    assert at_once.active == singly.active != ["Aldo"]
    assert at_once.state["units"] == singly.state["units"]


@pytest.mark.parametrize(
    "aldo", ["add Aldo side=red adr=5 at=C6", "add Aldo side=players adr=5 at=C12"]
)
def test_a_turn_with_a_step_that_may_be_left_is_not_ended(aldo):
    table = field(aldo, ORC, "start")
    assert table.offered[0].startswith("run Aldo")
    assert "advance Aldo" not in table.offered


@pytest.mark.parametrize("orc", ["pain=5", "missile=8"])
def test_a_fighter_who_keeps_back_off_the_grid_passes_the_turn(orc):
    table = Table("swords", "option grid=off overwatch=on · add Ana side=players adr=3")
    table(f"add Orc adr=6 {orc} · add Imp adr=2 · start")
    assert not table.offered[0].startswith("move")
    follow(table)


def test_the_foe_that_it_makes_for_is_listed_with_how_far_off_it_is():
    table = field(ALDO, "add Orc side=blue adr=3 at=C9 · start")
    blocked = {each["command"]: each["blocked"] for each in table.state["actions"]}
    assert blocked["melee Aldo Orc"] == "out of reach: it costs 5 squares, and Aldo has 2 left"


@pytest.mark.parametrize("deed", ["melee Orc", "engage Orc", "run G3"])
def test_what_was_declared_is_suggested(deed):
    table = field(ALDO, ORC, "set Orc adr=9 at=C1 · start", f"declare Aldo {deed} · next")
    verb, target = deed.split()
    assert advised(table) == f"{verb} Aldo {target}"
    offer = next(each for each in offers(table.fight) if each.command == advised(table))
    assert offer.score <= offer.action.best_now(table.fight, offer.action.actor)


def test_treating_a_wound_is_offered_to_one_who_bleeds():
    table = duel("dmg Aldo 1 · dmg Aldo 1 bleed=2")
    (offer,) = (each for each in table.state["actions"] if each["command"] == "treat Aldo 2")
    assert (offer["label"], offer["why"]) == ("Treat Aldo's wound 2", "it is bleeding")
