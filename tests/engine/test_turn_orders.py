"""The ready-made orders, under rules that have nothing else."""

import pytest

from tests import seeds
from tests.table import Table
from tracker import api
from tracker.api.testing import Conformance


class Wave(api.Action, frozen=True):
    """Use the turn's action."""

    verb = "wave"
    role = api.Role.ACTION

    actor: api.Actor

    def blocked(self, fight):
        return fight.rules.action_blocked(fight, self.actor)

    def apply(self, fight):
        return fight.rules.spend_action(fight, self.actor)


def bare(order, key):
    return type(key, (order,), {"key": key, "title": key, "actions": (Wave,)})()


ANY, SIDES = bare(api.AnyOrder, "any"), bare(api.BySides, "sides")
ROLLED = bare(api.ByInitiative, "rolled")
EACH = pytest.mark.parametrize("rules", [ANY, SIDES, ROLLED], ids=lambda rules: rules.key)


class TestConformance(Conformance):
    evenings = seeds.EVENINGS

    @pytest.fixture(autouse=True, params=[ANY, SIDES, ROLLED], ids=lambda rules: rules.key)
    def _each(self, request):
        self.rules = request.param
        self.seeds = seeds.share(3, self.rules, [ANY, SIDES, ROLLED])


def started(rules):
    """A, B, C and D go in that order."""
    table = Table(rules, "add A,B side=players · add C,D")
    if rules is ROLLED:
        table("init A 20 · init B 15 · init C 10 · init D 5")
    table("start")
    return table


def turns(table, count):
    taken = []
    for _ in range(count):
        taken += table.active
        table("next")
    return "".join(taken)


@EACH
def test_everyone_has_one_turn_a_round(rules):
    table = started(rules)
    assert turns(table, 6) == "ABCDAB"
    assert table.fight.round == 2


@EACH
def test_removing_an_earlier_unit_leaves_the_turn_and_the_last_begins_one_round(rules):
    table = started(rules)
    table("next · next · remove A")
    assert table.active == ["C"]
    table("next · remove D")
    assert (table.active, table.fight.round) == (["B"], 2)


@EACH
def test_a_swap_lasts(rules):
    table = started(rules)
    table("swap A B")
    assert turns(table, 6) == "BACDBA"


@EACH
def test_with_everyone_out_nothing_hangs(rules):
    table = started(rules)
    table("set A,B,C,D out=yes")
    table.refuses("next", "everyone is out")
    table("set C out=no")
    assert table.active == ["C"]


@EACH
def test_the_players_see_a_hidden_units_turn_as_the_next_ones(rules):
    table = started(rules)
    table("hide B · next")
    assert (table.active, table.public["active"]) == (["B"], ["C"])
    assert "B" not in table.pane("Initiative", players=True)


def test_in_any_order_acting_takes_the_turn_and_ends_one_that_was_used():
    table = started(ANY)
    table("wave C · wave A")
    table.refuses("wave C", "C has had its turn")
    assert turns(table, 3) == "ABD"


def test_a_side_goes_in_any_order_but_whole():
    table = started(SIDES)
    table.refuses("wave C", "A goes first")
    table("wave B · wave A · wave D")
    assert turns(table, 2) == "DC"


def test_initiative_is_rolled_or_called_and_a_latecomer_rolls_as_it_arrives():
    table = Table(ROLLED, "option dice=ask · add A side=players · add B · start")
    assert table.waiting["text"] == "A rolls initiative"
    table("dice 4 · init B 12")
    table.refuses("wave A", "B goes first")
    table("wave B · add C · result 8")
    assert turns(table, 4) == "BCAB"
    assert [slot["label"] for slot in table.state["order"]] == ["12", "8", "4"]
