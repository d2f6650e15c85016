"""Phases, declarations, initiative groups, and the stories about turns."""

import pytest

from tests.rules.swords.fields_of_battle import ALDO, ORC, advised, field, next_phase, order, phase
from tracker.engine.commands.turns import Start
from tracker.engine.play.performing import perform
from tracker.engine.view.view import View

BAND = (
    "add Aldo side=red adr=6 at=A1 · add Bree side=red adr=3 at=C3 · add Orc side=blue adr=5 at=A6"
    " · band Van Aldo,Bree"
)
THREE = "add A side=red adr=6 at=A1 · add B side=blue adr=5 at=A9 · add C side=red adr=4 at=L1"
TOGETHER, APART = [["Orc"], ["Aldo", "Bree"]], [["Aldo"], ["Orc"], ["Bree"]]


def test_a_round_is_three_phases_from_the_highest_adr_down():
    table, seen = field(THREE, "start"), []
    for _ in range(10):
        seen.append((*phase(table), *table.active))
        table("next")
    assert seen == [(1, p, name) for p in (1, 2, 3) for name in "ABC"] + [(2, 1, "A")]


def test_nobody_acts_ahead_of_its_place_but_by_the_gms_word():
    table = field(THREE, "start")
    table.refuses("move B B9", "highest initiative down, and A is first")
    table("move A B1 · move B B9")
    table.refuses("move A C1", "has had this phase's turn")
    table("next · next · turn C · move C K1")
    assert phase(table) == (1, 2)


def test_a_group_has_its_lowest_adr_and_acts_in_any_order_uninterrupted():
    table = field(BAND, "add Imp side=blue adr=1 at=L1 · start · next")
    assert order(table) == [*TOGETHER, ["Imp"]]
    table("move Bree C4")
    table.refuses("move Imp K1", "Aldo is first")
    table("move Aldo B1 · move Bree C5")
    assert table.unit("Bree")["squad"] == "Van"


def test_vicinity_is_chained_and_counts_diagonals():
    table = field(BAND, "add Cole side=red adr=9 at=E5 · add Dag side=red at=H5")
    table.refuses("band Van Dag", "only within one vicinity (2 squares, chained)")
    table.refuses("band Van Orc", "one side")
    table("band Van Cole · option vicinity=3 · band van Dag · start")
    assert order(table) == [["Orc"], ["Aldo", "Bree", "Cole", "Dag"]]


@pytest.mark.parametrize(
    ("groups", "next_phase_is", "next_round_is"),
    [("vicinity", APART, APART), ("round", TOGETHER, APART), ("telepathic", TOGETHER, TOGETHER)],
)
def test_what_breaking_contact_does(groups, next_phase_is, next_round_is):
    table = field(BAND, f"option groups={groups} · start · next · move Bree E3")
    assert order(table) == TOGETHER
    next_phase(table)
    assert order(table) == next_phase_is
    next_phase(table)
    next_phase(table)
    assert order(table) == next_round_is


def test_one_who_returns_is_in_the_group_again():
    table = field(BAND, "start · set Bree at=H8")
    next_phase(table)
    table("set Bree at=B2")
    next_phase(table)
    assert order(table) == TOGETHER


def test_with_the_grid_off_the_gm_says_who_is_near():
    table = field(BAND, "option grid=off · start · set Bree near=no")
    next_phase(table)
    assert order(table) == APART


@pytest.mark.parametrize("banding", ["round", "phase"])
def test_when_battlegroups_may_change(banding):
    table = field(BAND, f"option banding={banding} · start · unband Bree")
    assert (order(table), table.active) == (APART, ["Aldo"])
    table("next")
    table.refuses("band Van Bree", f"at the start of a {banding}")
    next_phase(table)
    if banding == "round":
        table.refuses("band Van Bree", "at the start of a round")
        table.refuses("unband Aldo", "at the start of a round")
    else:
        table("band Van Bree")
        assert order(table) == TOGETHER


def tied(more, *faces):
    """The order when Van's two and the Orc tie, and the program throws these."""
    table, thrown = field(BAND, "set Aldo,Orc adr=3", more), list(faces)
    fight = perform(table.fight, Start(), lambda die: thrown.pop(0))
    assert not thrown

    return [View(fight).plain(slot.label) for slot in fight.rules.order(View(fight))]


def test_a_tie_goes_by_the_groups_worst_d10_again_if_equal():
    assert tied("", 9, 2, 5) == ["Orc", "Van"]
    assert tied("", 9, 5, 5, 4, 8, 3) == ["Van", "Orc"]


def test_only_members_at_the_groups_lowest_adr_roll():
    assert tied("set Aldo adr=8", 9, 5) == ["Van", "Orc"]
    assert tied("set Aldo adr=8", 4, 5) == ["Orc", "Van"]


def test_a_single_d10_or_a_perk_spares_the_group():
    assert tied("option tiebreak=single", 9, 5) == ["Van", "Orc"]
    assert tied("set Bree talents=alert", 9, 5) == ["Van", "Orc"]


def test_ties_are_rolled_by_the_program_each_phase():
    table = field("option dice=ask · add Ana side=players adr=4 · add Orc · start")
    firsts = set()
    for _ in range(12):
        assert table.waiting is None
        firsts.update(table.active)
        next_phase(table)
    assert firsts == {"Ana", "Orc"}


def test_partners_from_different_groups_form_a_sub_group_and_return():
    table = field(BAND, "add Cole side=red adr=7 at=B1 · pair Aldo Cole · start")
    assert order(table) == [["Aldo", "Cole"], ["Orc"], ["Bree"]]
    assert "6 Line" in table.pane("Initiative")
    table("split Cole")
    assert order(table) == [["Cole"], *TOGETHER]


def test_declarations_go_from_the_lowest_up_and_bind():
    table = field(ALDO, ORC, "add Imp side=blue adr=1 at=D3 · start")
    table("declare Orc run A1 · declare Aldo melee Orc")
    assert "Melee Attack on Orc" in table.pane("Initiative")
    assert advised(table) == "melee Aldo Orc"
    table.refuses("declare Imp move", "lowest initiative up")
    table.refuses("declare Aldo run", "held to it")
    table.refuses("melee Aldo Imp", "declared Melee Attack on Orc")
    table.refuses("run Aldo C6", "held to it")
    table("out Orc · melee Aldo Imp")


def test_declarations_come_before_actions_and_last_a_phase():
    table = field(ALDO, ORC, "start · declare Aldo other · next")
    table.refuses("declare Orc melee Aldo", "which have begun")
    table("next · declare Orc melee Aldo · declare Aldo melee Orc · melee Aldo Orc")
    assert table.unit("Aldo")["initiative_over"] == table.unit("Orc")["initiative_over"] == []


def test_a_member_may_cancel_only_to_help_a_groupmate():
    table = field(BAND, "set Orc at=D3 · start · declare Aldo run")
    table.refuses("cancel Aldo", "only to help a groupmate who is under attack")
    table("melee Orc Bree · cancel Aldo · set Aldo move=5 · melee Aldo Orc")
    assert table.unit("Orc")["locked_with"] == ["Bree", "Aldo"]


def test_one_who_has_acted_cannot_cancel():
    table = field(
        BAND, "start · declare Aldo run · next · run Aldo A2 · set Orc at=D3 · lock Orc Bree"
    )
    table.refuses("cancel Aldo", "yet to act")


@pytest.mark.parametrize("first", ["declare Bree engage Orc · next", "next · engage Bree Orc"])
def test_engage_switch(first):
    table = field(BAND, "set Orc at=D3 · start", first)
    table.refuses("melee Bree Orc", "engage-switch=yes")
    table("option engage-switch=yes · melee Bree Orc · exchange Bree Orc kept")


def test_engage_switch_is_for_a_groups_members():
    table = field(ALDO, ORC, "option engage-switch=yes · start · declare Aldo engage Orc")
    table.refuses("melee Aldo Orc", "only a group's member")


def test_removing_one_who_acted_leaves_the_turn():
    table = field(THREE, "start · next · next · remove A")
    assert (table.active, phase(table)) == (["C"], (1, 1))


def test_removing_the_last_of_the_round_begins_the_next_once():
    table = field(THREE, "start", *["next"] * 8, "remove C")
    assert (table.active, phase(table)) == (["A"], (2, 1))


def test_latecomers_act_if_their_place_is_still_to_come():
    table, seen = field(THREE, "start · next"), []
    table("add High adr=9 · add Level adr=4 · add Low adr=1")
    while phase(table) == (1, 1):
        seen += table.active
        table("next")
    assert (seen[0], sorted(seen[1:3]), seen[3:]) == ("B", ["C", "Level"], ["Low"])
    assert table.active == ["High"]


def test_a_swap_of_tied_fighters_lasts():
    table = field("add A side=red · add B side=blue · start")
    first, second = (group[0] for group in order(table))
    table("swap A B")
    for _ in range(6):
        assert order(table) == [[second], [first]]
        next_phase(table)


def test_init_and_swap_mend_the_order_but_not_adr():
    table = field(THREE, "start · init C 9 · swap A B")
    assert (order(table), table.field("C", "adr")) == ([["C"], ["B"], ["A"]], "4")
    field(BAND, "start").refuses("swap Aldo Bree", "any order")


def test_with_everyone_out_nothing_hangs():
    table = field(THREE, "start · out A,B,C")
    table.refuses("next", "everyone is out")
    table("remove A,B,C · add D,E · start")
    assert table.active


def test_a_latecomer_joins_its_battlegroup():
    table = field(BAND, "start · add Cole side=red adr=9 squad=Van at=B2")
    assert order(table) == [["Orc"], ["Aldo", "Bree", "Cole"]]


def test_groups_still_level_after_three_throws_roll_one_die_each():
    assert tied("", *[1] * 9, 6, 5) == ["Van", "Orc"]


def test_a_new_rule_for_contact_counts_at_once_if_nobody_has_acted():
    table = field(BAND, "start · option vicinity=1")
    assert order(table) == APART
