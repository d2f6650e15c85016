"""Overwatch shots, the price of attacks to and from behind a Pointman, and Thread the Needle."""

import pytest

from tests.rules.swords.fields_of_battle import ALDO, ORC, duel, field, leads, next_phase, points

IMP = "add Imp side=blue at=D3"


def watched(*more):
    table = duel("option overwatch=on · add Bow side=red adr=9 missile=5 at=H9", *more)
    table("overwatch Bow")
    return table


def test_the_shot_comes_after_the_retreat_and_is_loosed_once():
    table = watched()
    table("exchange Aldo Orc kept · mark Orc N · set Orc retreat=2 · exchange Aldo Orc kept")
    table.refuses("shoot Bow Orc")
    table("fallback Orc N · follow Aldo")
    table.refuses("shoot Bow Orc 6", "shoots with 5 dice")
    assert "Bow hits Orc by 2" in table("shoot Bow Orc 5 result=2")
    table("dmg Orc 2")
    assert "overwatch" not in table.tags("Bow")


def test_a_melee_round_that_a_flee_ends_gives_the_shot():
    table = watched()
    table("attack Aldo Orc 2 · flee Orc won · fallback Orc N")
    assert table.offered == ["shoot Bow Orc", "done"]


def test_a_melee_round_that_shedding_everyone_ends_gives_the_shot():
    table = watched(IMP, "lock Imp Aldo")
    table("thread Aldo won · mark Aldo SW")
    assert set(table.offered) == {"shoot Bow Orc", "shoot Bow Imp", "done"}


def test_no_shot_is_advised_at_a_foe_whose_pool_pain_has_emptied():
    table = watched()
    table("exchange Aldo Orc kept · mark Orc N · exchange Aldo Orc hit pain=10")
    assert table.offered == ["done", "shoot Bow Orc"]


def pointman(rear=""):
    bree = f"add Bree side=red cp=12 reach=L at=C4 {rear}"
    orc = "add Orc side=blue cp=16 reach=S at=C2"
    return field(ALDO, bree, orc, "pair Aldo Bree pointman · start · lock Orc Aldo")


@pytest.mark.parametrize(("rear", "left"), [("", 1), ("talents=second-rank", 3)])
def test_a_thrust_from_the_rear_is_paid_from_half_a_pool(rear, left):
    table = pointman(rear)
    table.refuses("attack Bree Orc 6", "(+3 from the rear" + (", -2 second-rank)" if rear else ")"))
    table("attack Bree Orc 2")
    assert table.counter("Bree", "cp") == left


def test_an_attack_on_the_rear_costs_four_and_reach():
    table = pointman()
    assert "(+4 past the Pointman, +2 reach)" in table("attack Orc Bree 3")
    assert table.counter("Orc", "cp") == 16 - 3 - 4 - 2


def test_each_foe_shed_gives_a_point_or_loses_one_and_is_back_next_phase():
    table = field(ALDO, ORC, IMP, "add Rat side=blue at=B3 · start")
    table("lock Orc Aldo · lock Imp Aldo · lock Rat Aldo · set Imp retreat=1")
    table("thread Aldo won shed=Imp,Rat")
    assert points(table, "Aldo", "Imp") == [1, 0]
    table.refuses("exchange Imp Aldo kept", "sits out this melee round, after Thread the Needle")

    table("exchange Orc Aldo kept · exchange Orc Aldo lost")
    next_phase(table)
    assert leads(table, "Imp") == ["Aldo"]
    assert "Imp keeps initiative" in table("exchange Imp Aldo kept")


def test_shedding_the_attacker_drops_its_attack():
    table = field(ALDO, ORC, IMP, "start · lock Orc Aldo · lock Imp Aldo · attack Orc Aldo 5")
    table("thread Aldo 4 result=4 against=1 · mark Aldo SW")
    assert not table.waiting
    assert [table.counter(name, "cp") for name in table.names] == [8, 4, 9]
    assert points(table, "Aldo") == 2


def test_a_foe_who_is_shed_stops_outflanking():
    table = field(ALDO, ORC, "add Rat side=blue at=C4 · start · lock Orc Aldo · lock Rat Aldo")
    assert "outflanked" in table.tags("Aldo")
    table("thread Aldo won shed=Rat")
    assert "outflanked" not in table.tags("Aldo")
    next_phase(table)
    assert "outflanked" in table.tags("Aldo")


def test_threading_the_needle_as_a_bout_opens_marks_the_far_corner():
    table = field(ALDO, ORC, IMP, "set Aldo reach=VL · start · lock Orc Aldo · lock Imp Aldo")
    table("thread Aldo won shed=Imp")
    assert table.unit("Aldo")["marker"] == "SW"
