"""Stunts in the usual wordings come in as effects."""

import pytest

from tests.cli.program import Program
from tracker.rules.fate.importers.printed_stunts import effect

SHEET = "Mara\nAspects: Bold\nSkills: Great (+4) Shoot\nStunts:\nSteady. +2 to attack with Shoot.\n"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("+2 to attack with Shoot.", "bonus=2 on=attack,shoot ask=no"),
        ("You get +1 on Lore, Crafts or Will rolls.", "bonus=1 on=lore|crafts|will ask=no"),
        (
            "+2 to create advantages using Drive in a physical conflict.",
            "bonus=2 on=advantage,drive,physical ask=no",
        ),
        (
            "Once per scene, spend a fate point to add +2 to a Fight attack.",
            "bonus=2 on=attack,fight uses=1/scene cost=fate:1 ask=yes",
        ),
        ("+2 to Will, twice a session.", "bonus=2 on=will uses=2/session ask=yes"),
        ("Roll Lore in place of Notice to overcome.", "instead=lore on=overcome,notice ask=no"),
    ],
)
def test_what_needs_no_judging(text, read):
    assert effect(text) == {"kind": "stunt", **dict(part.split("=") for part in read.split())}


@pytest.mark.parametrize(
    ("text", "on", "circumstance"),
    [
        ("+2 to defend with Athletics when afloat.", "defend,athletics", "when afloat"),
        ("+2 to defend against Shoot attacks.", "defend", "against Shoot attacks"),
        ("+2 to Notice to shoot first.", "notice", "to shoot first"),
        ("+2 to attack when you defend a friend.", "attack", "when you defend a friend"),
        (
            "Because I am a show-off, I get a +2 when I Flashily attack in a crowd.",
            "attack",
            "when I Flashily attack in a crowd",
        ),
    ],
)
def test_what_is_left_over_is_for_the_table_to_judge(text, on, circumstance):
    read = effect(text)
    assert (read["on"], read["text"], read["judged"]) == (on, circumstance, "yes")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "+2 opposition to any Stealth roll.",
        "Allies get +2 to Fight.",
        "+2 to overcome with Crafts and to attack with Shoot.",
        "+2 to Fight, but -1 to defend.",
        "+2 to Fight. You then take a hit.",
        "+2 to Fight, once per scenario.",
        "+2 to Fight if you pay two fate points.",
        "+2 to Sailing.",
    ],
)
def test_any_other_wording_stays_text(text):
    assert effect(text) == {}


def attacking(saves):
    lines = ["add Mara from=Mara", "add Ana side=players", "start", "!attack Mara Ana shoot"]
    return str(saves.create("trial", "fate", lines=[*lines, "result 0"]).log(20))


def test_the_stunt_comes_with_its_bearer_and_counts(saves, bring):
    assert bring(SHEET).added == {"unit": 1}
    assert "+2 for Steady" in attacking(saves)


def test_an_effect_that_the_gm_has_written_stays_as_it_is(saves, bring):
    bring("effect Steady on=attack bonus=1", "fate", name="rules")
    assert "Steady is an effect already" in str(bring(SHEET).remarks)
    assert "+1 for Steady" in attacking(saves)


def test_the_card_says_it_once(saves, bring):
    bring(SHEET.replace("attack with Shoot", "use Shoot to attack in a physical conflict"))
    shown = Program(saves).here("library", "--show", "Mara", "--json").json["cards"][0]["sections"]
    assert shown[-1]["entries"][0]["text"] == "+2 to attack with Shoot in a physical conflict"
