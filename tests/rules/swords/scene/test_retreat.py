"""Retreat points, markers, falling back, following, Pinned Down, and the escapes."""

import pytest

from tests.rules.swords.fields_of_battle import (
    ALDO,
    ORC,
    blow,
    duel,
    field,
    leads,
    next_phase,
    points,
    square,
)

KEPT = "exchange Aldo Orc kept"
BREE = "add Bree side=red adr=4 at=D2"


def marks(table):
    return {line.split()[-1] for line in table.offered if line.startswith("mark")}


def at_quota(marker="N", *more):
    """The melee round has ended with the Orc at its quota."""
    table = duel(*more)
    table(f"set Orc retreat=1 · mark Orc {marker} · {KEPT} · {KEPT}")
    return table


def pinned(*more):
    table = at_quota("N", *more)
    table("hold Orc")
    next_phase(table)
    return table


@pytest.mark.parametrize(
    ("outcome", "after"), [("kept", 2), ("hit", 2), ("lost", 0), ("undefended", 1)]
)
def test_what_each_outcome_does_to_the_defender(outcome, after):
    table = duel()
    table(f"set Orc retreat=1 · exchange Aldo Orc {outcome}")
    assert points(table, "Orc", "Aldo") == [after, 0]


def test_a_gain_first_cancels_the_foes_points_and_no_second_comes_off():
    table = duel()
    table(f"set Aldo retreat=2 · {KEPT}")
    assert points(table, "Aldo", "Orc") == [1, 0]


def test_an_attacker_loses_a_point_too():
    table = duel()
    table("set Aldo retreat=2 · exchange Aldo Orc lost")
    assert points(table, "Aldo", "Orc") == [1, 0]


@pytest.mark.parametrize(
    ("aldo", "bree", "after"),
    [("kept", "kept", 2), ("lost", "kept", 2), ("kept", "lost", 2), ("lost", "lost", 0)],
)
def test_against_two_it_is_one_point_an_action_unless_both_are_beaten(aldo, bree, after):
    table = duel(BREE)
    table(
        f"lock Bree Orc · set Orc retreat=1 · exchange Aldo Orc {aldo} · exchange Bree Orc {bree}"
    )
    assert points(table, "Orc") == after


def test_a_foe_who_passes_still_holds_initiative():
    table = duel(BREE)
    table("lock Bree Orc · exchange Aldo Orc lost · next")
    assert points(table, "Orc") == 1


def test_the_second_action_waits_for_every_holder():
    table = duel(BREE)
    table(f"lock Bree Orc · {KEPT} · {KEPT}")
    table.refuses(KEPT, "the second waits for Bree")


@pytest.mark.parametrize(
    ("setting", "quota"), [("", 3), ("option quota=2", 2), ("set Orc quota=1", 1)]
)
def test_points_clamp_at_the_quota(setting, quota):
    table = duel(setting)
    table(f"set Orc retreat={quota} · {KEPT}")
    assert table.unit("Orc")["counters"]["retreat"] == {"value": quota, "max": quota}


def test_with_retreat_off_a_bout_is_only_initiative():
    table = duel("option retreat=off")
    table(" · ".join([KEPT] * 5))
    assert (table.waiting, table.tags("Orc")) == (None, ["locked"])
    assert "retreat" not in table.unit("Orc")["counters"]
    table("flee Orc won · fallback Orc N")
    assert square(table, "Orc") == "C1"


def test_the_add_ons_own_verbs_stand_down():
    duel().refuses("push Aldo Orc", "no command push")


def test_the_markers_that_foes_leave():
    table = field(
        ALDO, ORC, "add Imp side=blue at=D3 · start · lock Orc Aldo · exchange Orc Aldo kept"
    )
    assert marks(table) == {"S", "SE", "SW", "W"}
    table("undo · remove Imp · exchange Orc Aldo kept")
    assert marks(table) == {"S", "SE", "SW", "E", "W"}
    table.refuses("mark Aldo NE", "cannot lie on an engaged foe's side, and Orc is to the north")
    table("undo · add Imp side=blue at=D3 · lock Imp Aldo · exchange Orc Aldo kept")
    assert marks(table) == {"S", "W", "SW"}


def test_a_marker_needs_points_and_an_exit_stands_and_goes_at_zero():
    table = duel("wall B2")
    table.refuses("mark Orc N", "has none")
    table(KEPT)
    table.refuses("mark Orc W", "needs an open exit")
    table("mark Orc NE")
    assert "↗ NE" in table.pane("Counters")
    table.refuses("mark Orc N", "stands until the points are gone")
    table("exchange Aldo Orc lost")
    assert table.unit("Orc")["marker"] is None


def test_a_marker_passed_over_is_the_recommended_one():
    table = duel()
    table(KEPT)
    best = table.offered[0].split()[-1]
    table(KEPT)
    assert table.unit("Orc")["marker"] == best == "NE"


def test_a_sole_marker_is_set_unasked():
    table = duel(BREE, "add Cole side=red at=B2")
    table(f"lock Bree Orc · lock Cole Orc · {KEPT}")
    assert (table.waiting, table.unit("Orc")["marker"]) == (None, "N")


def test_with_no_way_out_the_quota_pins():
    table = duel("wall B1-D1 · wall B2 · wall D2 · option quota=2")
    assert "cannot fall back" in table(f"{KEPT} · {KEPT}")
    assert (table.waiting, table.unit("Orc")["marker"]) == (None, None)
    assert "pinned" in table.tags("Orc")


def test_the_quota_counts_only_as_the_melee_round_ends():
    table = duel()
    table(f"set Orc retreat=2 · {KEPT} · mark Orc N")
    table.refuses("fallback Orc", "only as the melee round ends")
    table("exchange Aldo Orc lost")
    assert (table.waiting, points(table, "Orc")) == (None, 2)


def test_falling_back_goes_by_the_marker_and_resets():
    table = at_quota("NE")
    assert table.offered == ["fallback Orc N", "fallback Orc E", "hold Orc"]
    table.refuses("fallback Orc NE", "NE is diagonal")
    table.refuses("!fallback Orc NE", "diagonal")
    table.refuses("fallback Orc W", "goes by the marker")
    table.refuses("next", "first answer")
    table("set Aldo retreat=1 · fallback Orc · follow Aldo")
    assert [square(table, name) for name in ("Orc", "Aldo")] == ["C1", "C2"]
    assert (points(table, "Orc", "Aldo"), leads(table, "Aldo")) == ([0, 0], ["Orc"])


def test_a_sideways_retreat_can_be_followed_two_ways():
    table = at_quota("E")
    table("fallback Orc")
    assert table.offered == ["follow Aldo C2", "follow Aldo D3", "done"]
    table.refuses("follow Aldo B3", "one step")


def test_whoever_will_not_follow_is_disengaged():
    table = at_quota()
    assert "does not follow" in table("fallback Orc · done")
    assert table.tags("Aldo") == table.tags("Orc") == []


@pytest.mark.parametrize(("aldo", "first"), [(1, "Aldo"), (0, "Bree")])
def test_those_who_scored_follow_first_and_then_by_adr(aldo, first):
    table = duel(BREE, "wall D1")
    table("lock Bree Orc · set Orc retreat=3 · mark Orc N")
    for _ in range(2):
        blow(table, "attack Aldo Orc 2", "defend Orc 2", aldo, aldo)
        blow(table, "attack Bree Orc 2", "defend Orc 2", 1, 1)
    table("fallback Orc")
    table.refuses(f"follow {'Bree' if first == 'Aldo' else 'Aldo'}", "follow first")
    assert "cannot follow" in table(f"follow {first}")
    assert table.unit("Orc")["locked_with"] == [first]


def test_pinned_down_costs_and_its_talent():
    table = pinned()
    for defence, left in (
        ("defend Orc 2", 7),
        ("void Orc 2", 6),
        ("flee Orc 2", 6),
        ("dart Orc 2", 6),
    ):
        blow(table, "attack Aldo Orc 1", defence, 0, 0)
        assert table.counter("Orc", "cp") == left
        table("undo · undo")
    table("set Orc talents=dogged")
    blow(table, "attack Aldo Orc 1", "defend Orc 2", 0, 0)
    blow(table, "attack Aldo Orc 1", "void Orc 2", 0, 0)
    assert table.counter("Orc", "cp") == 4


@pytest.mark.parametrize(
    "line", ["thread Orc", "thread Orc won", "outmanoeuvre Orc Aldo", "shift Orc"]
)
def test_no_mobility_manoeuvres_while_pinned(line):
    pinned().refuses(line, "Pinned Down, and can make no Mobility manoeuvre")


def test_the_pin_lasts_through_the_next_melee_round_and_is_judged_afresh():
    table = pinned()
    table("exchange Aldo Orc lost")
    assert "pinned" in table.tags("Orc")
    table("exchange Orc Aldo lost")
    assert "pinned" not in table.tags("Orc")
    table = pinned()
    table(f"{KEPT} · {KEPT} · fallback Orc")
    assert "pinned" not in table.tags("Orc")


def test_points_outlast_disengaging_while_a_foe_is_adjacent_and_pin_on_re_engaging():
    table = pinned()
    table("disengage Aldo")
    assert (points(table, "Orc"), table.tags("Orc")) == (3, [])
    table("melee Aldo Orc")
    assert "pinned" in table.tags("Orc")
    table("undo · move Aldo C4")
    assert points(table, "Orc") == 0


def test_the_foes_fall_resets_the_points():
    table = pinned()
    table("out Aldo")
    assert (points(table, "Orc"), table.tags("Orc")) == (0, [])


def test_a_prone_defender_is_pinned_instead_and_stays_so_on_standing():
    table = duel("set Orc prone=yes")
    table(KEPT)
    assert (points(table, "Orc"), table.tags("Orc")) == (0, ["locked", "prone", "pinned"])
    table.refuses("stand Orc", "as the next melee round begins")
    table(f"{KEPT} · next · stand Orc")
    assert (table.tags("Orc"), table.counter("Orc", "cp")) == (["locked", "pinned"], 10)
    table(f"{KEPT} · {KEPT}")
    assert table.tags("Orc") == ["locked"]


def test_a_prone_defender_who_takes_initiative_is_not_pinned():
    table = duel("set Orc prone=yes")
    table("exchange Aldo Orc lost")
    assert "pinned" not in table.tags("Orc")


def test_a_flee_rolls_up_to_mob_at_five_and_nobody_follows():
    table = duel("option dice=ask")
    table("attack Aldo Orc 2 result=1")
    table.refuses("flee Orc 7", "up to MOB")
    table("flee Orc 3 · dice 5 5 4")
    assert table.offered == ["fallback Orc N", "fallback Orc E", "fallback Orc W", "hold Orc"]
    table("fallback Orc W")
    assert (table.waiting, table.tags("Aldo"), square(table, "Orc")) == (None, [], "B2")


def test_a_flee_with_points_goes_by_the_marker():
    table = duel()
    table(f"{KEPT} · mark Orc E · flee Orc won")
    assert table.offered == ["fallback Orc E", "hold Orc"]


def test_a_flee_that_stays_gives_three_less_what_it_cancels():
    table = duel()
    table("flee Orc won · hold Orc")
    assert points(table, "Orc") == 3
    table = duel("wall B1-D1 · wall B2 · wall D2")
    table("set Aldo retreat=1 · flee Orc won")
    assert points(table, "Orc", "Aldo") == [2, 0]


@pytest.mark.parametrize(("own", "gained"), [(2, 1), (1, 1), (0, 0)])
def test_a_failed_flee_gives_a_point_for_any_success(own, gained):
    table = duel()
    said = blow(table, "attack Aldo Orc 4", "flee Orc 4", 2, own)
    assert (points(table, "Orc"), "hits" in said) == (gained, own < 2)


@pytest.mark.parametrize(
    ("line", "gained"), [("flee Orc partial", 1), ("flee Orc lost", 0), ("dart Orc lost", 1)]
)
def test_failed_escapes_by_outcome(line, gained):
    table = duel()
    table(line)
    assert (points(table, "Orc"), table.tags("Orc")) == (gained, ["locked"])


def test_a_dart_out_gives_one_point_and_an_exit_if_the_gm_says():
    table = duel()
    blow(table, "attack Aldo Orc 4", "dart Orc 4", 1, 2)
    table("mark Orc W")
    assert (points(table, "Orc"), table.offered) == (1, ["done", "fallback Orc W"])
    table("done")
    assert leads(table, "Aldo") == ["Orc"]
    table("undo · fallback Orc")
    assert (points(table, "Orc"), table.tags("Orc"), table.waiting) == (0, [], None)


def test_an_escape_on_its_own_is_opposed_and_harmless():
    table = duel("option dice=ask")
    assert "hits" not in table("dart Orc 3 against=4 · result 0 · result 4")
    assert [table.counter(name, "cp") for name in ("Orc", "Aldo")] == [7, 8]


def test_thread_the_needle_gives_a_point_for_each_foe_shed():
    table = duel(BREE, "add Cole side=red at=B2 · option dice=ask")
    table.refuses("thread Orc", "two or more opponents")
    table(
        "lock Bree Orc · lock Cole Orc · thread Orc 4 · result 2 · result 2 · result 1 · result 0"
    )
    assert (points(table, "Orc"), table.counter("Orc", "cp")) == (2, 6)
    table.refuses("exchange Bree Orc kept", "sits out this melee round")
    next_phase(table)
    table("exchange Bree Orc kept")


def test_shedding_the_attacker_voids_its_attack():
    table = duel(BREE)
    table("lock Bree Orc · attack Aldo Orc 6 · thread Orc won shed=Aldo · done")
    assert (table.waiting, table.active) == (None, ["Bree"])


def test_the_corner_shift_names_at_most_two_foes():
    table = field("option grid=off · add Aldo side=red reach=VL · add Orc x3 side=blue · start")
    table("lock o1 Aldo · lock o2 Aldo · set Aldo outflanked=no")
    table.refuses("shift Aldo o1-3", "holds one or two foes")
