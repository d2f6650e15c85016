"""Every ruleset that is discovered, and every example, passes the conformance suite."""

import os

import pytest

from tests import seeds
from tests.table import OPENINGS, RULESETS
from tracker import rules
from tracker.api.testing import Contract, HouseRules, Secrecy, Suggestions


class TestEachOpening(Contract):
    @pytest.fixture(autouse=True, params=OPENINGS)
    def _each(self, request):
        self.rules, self.opening = OPENINGS[request.param]
        self.seeds = seeds.of_opening(3, request.param)


class TestEachRuleset(HouseRules, Secrecy, Suggestions):
    evenings = seeds.EVENINGS
    fights = int(os.environ.get("MUSTER_FIGHTS", Suggestions.fights))

    @pytest.fixture(autouse=True, params=RULESETS)
    def _each(self, request):
        self.rules = request.param

    def test_its_package_gives_its_title(self):
        assert rules.title(self.rules) == rules.load(self.rules).ruleset.title
