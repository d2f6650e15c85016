"""`party from=OLD`. What each ruleset carries and clears is tested with that ruleset."""

import pytest

from tests.cli.program import contents
from tests.table import RULESETS, Table
from tracker.engine.errors import Refusal

PARTY = ["add Ana, Cy side=players", "add Guard"]


def units(encounter):
    return {unit["name"]: unit for unit in encounter.report()["units"]}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_party_comes_as_it_stands_now(saves, ruleset):
    new = saves.create("new", ruleset, lines=["add Ogre"])
    old = saves.create("old", ruleset, lines=PARTY)
    for line in ("remove Cy", "tag Ana cursed", "tag Ana dazed rounds=2", "set Ana dice=auto"):
        old.run(line)
    before, prepared = contents(old.folder), new.fight
    new.run("party from=OLD")
    assert list(units(new)) == ["Ogre", "Ana"]
    ana = units(new)["Ana"]
    assert ana["fields"] == units(old)["Ana"]["fields"]
    assert "cursed" in ana["tags"] and not any("dazed" in tag for tag in ana["tags"])
    new.run("undo")
    assert new.fight == prepared and contents(old.folder) == before


def test_squads_and_weapons_come_too(saves):
    weapon = "weapon Carbine range=12 table=2-5:miss,6-12:1"
    saves.create(
        "old", "skirmish", lines=[weapon, "add Ana side=players squad=Blue weapon=Carbine"]
    )
    ana = units(saves.create("new", "skirmish", lines=["party from=old"]))["Ana"]
    assert (ana["squad"], ana["fields"]["weapon"]) == ("Blue", "Carbine")


def test_bringing_the_party_again_doubles_nobody(saves):
    saves.create("old", "skirmish", lines=PARTY)
    new = saves.create("new", "skirmish", lines=["add ana side=players", *["party from=old"] * 2])
    assert list(units(new)) == ["Ana", "Cy"]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["party from=new"], "is this encounter"),
        (["party from=odl"], "did you mean old?"),
        (["party from=empty"], "nobody on the side players"),
        (["party from=talks"], "is played with"),
        (["add Ana side=foes", "party from=old"], "first set another name"),
        (["party from=old", "add Bo", "option dice=auto", "start", "party from=old"], "has begun"),
    ],
)
def test_a_party_that_cannot_come(saves, lines, reason):
    saves.create("old", "skirmish", lines=PARTY)
    saves.create("empty", "skirmish")
    saves.create("talks", "parley", lines=PARTY)
    new = saves.create("new", "skirmish", seed=1, lines=lines[:-1])
    while new.fight.waiting:
        new.run(new.report()["actions"][0]["command"])
    before = contents(saves.root)
    with pytest.raises(Refusal) as refusal:
        new.run(lines[-1])
    assert reason in str(refusal.value) and contents(saves.root) == before


def test_a_fight_in_memory_has_no_other_to_take_a_party_from():
    Table("skirmish").refuses("party from=old", "needs a saved encounter")
