"""A blocked action can be forced, or the manual names it among the exceptions."""

import re
from random import Random

import pytest

from docs.generate import DOCS
from tests.seeds import THOROUGH
from tests.table import RULESETS, Table
from tracker.api.testing import generated
from tracker.engine.errors import Blocked, Refusal
from tracker.engine.play import interpreter
from tracker.engine.play.offers import suggestion, weigh
from tracker.engine.play.performing import check
from tracker.store.steps import execute

SECTION = (
    (DOCS / "commands.md").read_text(encoding="utf-8").split("## Forcing")[1].split("\n## ")[0]
)
NAMED = set(re.findall(r"`([\w-]+)`", SECTION))
ANY_ACTION = re.compile(r"is out|is not in the fight|has not started|is over")
"""The exceptions that the manual gives for every action."""


def refused_though_forced(table, random):
    for action in table.fight.book.verbs(table.fight.scene.options).values():
        line = generated.command(table.fight, action, random)
        try:
            if check(table.fight, interpreter.read(table.fight, line).action)[1]:
                execute(table.head, table.segments, [f"!{line}"])
        except Blocked as refusal:
            yield action.verb.split()[0], refusal.reason
        except Refusal:
            continue


@pytest.mark.parametrize("ruleset", RULESETS)
def test_what_force_cannot_do_is_in_the_manual(ruleset):
    for seed in range(12 if THOROUGH else 6):
        random = Random(seed)
        table = generated.fight(ruleset, random)
        for _ in range(15):
            for verb, reason in refused_though_forced(table, random):
                assert verb in NAMED or ANY_ACTION.search(reason), reason
            if action := suggestion(table.fight):
                table.run(weigh(table.fight, action).command)


def test_a_shot_can_be_forced_through_a_wall():
    table = Table("swords", "add Archer side=players missile=6 at=B1 · add Orc at=B3 · start")
    table.settle()
    table("wall A2-C2 · !turn Archer")
    table.refuses("shoot Archer Orc", "has no sight")
    assert "Archer shoots at Orc" in table.run("!shoot Archer Orc")
    assert "Archer hits Orc by 2" in table.run("dice 9 8 1 1 1 1")


def test_a_refusal_says_when_force_is_no_use():
    Table("swords", "add Orc").refuses("!split Orc", "not in a pair or a wall. Forcing cannot")
