"""The conformance and secrecy suites, through contests, challenges and all that is only typed."""

import os
from random import Random

import pytest

from tests.seeds import share
from tests.table import Table
from tracker.api.testing import Contract, Secrecy, contract, secrecy

SHEETS = """
    add Ana side=players fight=2 athletics=2 lore=1 weapon=1 concept=Scout trouble=Rash
    add Cy side=players squad=Crew · add Di side=players squad=Crew athletics=1 armor=1
    add Boss side=foes fight=3 supporting=yes aspects=Cruel · add Rats side=foes mob=4 fight=1
    zone Hall Ana,Cy,Di · zone Yard Boss,Rats · link Hall Yard aspect=Gate
"""
CHALLENGE = "challenge Siege Door:athletics:2 Crowd:lore:3 Signal:fight:1"
ASIDES = (
    *("contest {0} {1}", "contest players foes victories=2", "contest {0} {1} {2}", CHALLENGE),
    *("scene", "scenario", "recover {0} {1} mild", "set {0} mild=Hurt", "dmg {0} 11"),
    *("attack {0} {1},{2}", "overcome {0} athletics helpers={1}", "advantage {0} lore 3 Edge"),
    *("split {0} 1", "merge {0} {1}", "skill fight", "cost stress", "boost Opening", "done"),
    *("invoke Gate reroll=yes", "invoke Rash by=gm", "absorb {0} extreme=Lame", "outcome A win"),
)
SECRET_ASIDES = (
    *("contest {0} {1}", "contest Ana,Cy foes", CHALLENGE, "overcome {0} athletics"),
    *("overcome {0} lore helpers={1}", "attack {0} {1},{2}", "recover {0} {1} mild", "cost aspect"),
    *("set {0} mild=Hurt", "advantage {0} lore 1 Edge on=scene", "scene"),
)
SCENES = ("contest", "challenge")
SEEDS = range(int(os.environ.get("MUSTER_EVENINGS", "1")))


class TestAContest(Contract):
    rules, opening, asides = "fate", f"{SHEETS}\ncontest players foes", ASIDES
    seeds = share(3, "contest", SCENES)

    def test_a_fight_that_is_over_offers_no_idle_deeds(self):
        self.opening = f"{SHEETS}\ncontest players foes · overcome Ana athletics result=2"
        super().test_a_fight_that_is_over_offers_no_idle_deeds()


class TestAChallenge(Contract):
    rules, opening, asides = "fate", f"{SHEETS}\n{CHALLENGE}", ASIDES
    seeds = share(3, "challenge", SCENES)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_step_of_an_evening_is_reverted_or_refused(seed):
    table, random = Table("fate", f"{SHEETS}\ncontest players foes", seed), Random(seed)
    for _ in range(contract.STEPS):
        contract.play_at_random(table, random, ASIDES)
    head = table.head
    for step in range(1, head.undo.count + 1):
        if reverted := contract.attempt(table, f"revert {step}"):
            table.head = reverted
            contract.check_views(table)
            contract.check_the_way_on(table)
            table.head = head


class TestSecrecy(Secrecy):
    rules = "fate"

    @pytest.fixture(autouse=True, params=["contest Ana,Cy foes Zqghost victories=9", CHALLENGE])
    def _each(self, request):
        self.beginning = request.param

    @pytest.mark.parametrize("seed", SEEDS)
    def test_nor_with_what_is_only_typed(self, seed):
        for table in secrecy.played("fate", seed, "players", self.beginning, SECRET_ASIDES):
            secrecy.assert_no_secret(table)
