"""Files written by a release open whole in every later one. The fixtures are never rewritten."""

import json
import shutil
from pathlib import Path

import pytest

from tracker.store.saves import Saves

FIXTURES = Path(__file__).parent / "fixtures"
FIGHTS = sorted(head.parent for head in FIXTURES.glob("format-*/*/head.json"))


def thawed(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "saves")
    return Saves(tmp_path / "saves")


def essentials(state):
    kept = ("name", "side", "out", "squad", "formation", "counters", "tags")
    units = [{key: unit[key] for key in kept} for unit in state["units"]]
    return [state[key] for key in ("rules", "round", "steps", "active")], units


def test_there_is_a_fight_of_each_ruleset():
    assert {fight.name for fight in FIGHTS} >= {"skirmish", "genesys", "swords", "fate"}


@pytest.mark.parametrize("folder", FIGHTS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_fight_opens_with_all_its_history_and_plays_on(folder, tmp_path):
    encounter = thawed(folder.parent, tmp_path).open(folder.name)
    written = json.loads(folder.with_suffix(".state").read_text(encoding="utf-8"))
    assert essentials(encounter.report()) == essentials(written)
    assert bool(encounter.fight.waiting) == bool(written["waiting"])
    fight, steps = encounter.fight, encounter.steps
    with encounter.batch():
        for _ in range(steps):
            encounter.run("undo")
        assert not encounter.fight.units
        for _ in range(steps):
            encounter.run("redo")
    assert encounter.fight == fight
    encounter.run("redo")
    encounter.run(encounter.report()["actions"][0]["command"])
    assert encounter.steps == steps + 2


@pytest.mark.parametrize("folder", FIGHTS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_every_entry_of_a_library_can_be_added(folder, tmp_path):
    saves = thawed(folder.parent, tmp_path)
    entries = [e for e in saves.library(folder.name).search("") if e.kind in ("unit", "squad")]
    assert entries
    fresh = saves.create("fresh", folder.name)
    for number, entry in enumerate(entries):
        before = len(fresh.fight.units)
        fresh.run(f'add Copy{number} from="{entry.ref}"')
        assert len(fresh.fight.units) > before
