"""The manual agrees with the program."""

import re

import pytest

from docs import generate
from tests.table import Table

PAGES = [*sorted(generate.DOCS.glob("*.md")), generate.DOCS.parent / "README.md"]


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def examples(name):
    """The page's blocks of commands."""
    text = (generate.DOCS / name).read_text(encoding="utf-8")
    blocks = re.findall(r"^```(\w*).*\n([^`]*)^```", text, re.MULTILINE)
    return [commands for language, commands in blocks if language in ("", "muster")]


def played(name):
    blocks = re.findall(r"```muster\n(.*?)```", (generate.DOCS / name).read_text(), re.DOTALL)
    return Table("skirmish", "".join(blocks))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_generated_tables_are_current(page):
    assert generate.filled(page) == page.read_text(encoding="utf-8"), "run make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    for link, anchor in links:
        target = page.parent / (link or page.name)
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), f"{link}#{anchor}"


def test_every_file_that_the_architecture_names_is_there():
    page = (generate.DOCS / "architecture.md").read_text(encoding="utf-8")
    root = generate.DOCS.parent / "tracker"
    named = re.findall(r"`(?:tracker/)?([\w/]+\.py)`", page)
    assert len(named) > 20
    assert [name for name in named if not any(root.rglob(name))] == []


def test_the_first_fight_plays_as_written():
    table = played("first-fight.md")
    composure = {name: table.unit(name)["counters"]["composure"]["value"] for name in table.names}
    assert composure == {"Ana": 4, "Cy": 4, "Guard 1": 3, "Guard 2": 2, "Guard 3": 4}
    assert not table.fight.live


def test_the_second_wave_enters_as_written():
    assert not any(unit["out"] for unit in played("mistakes.md").state["units"])


def test_the_house_rules_play_as_written():
    page = (generate.DOCS / "house-rules.md").read_text(encoding="utf-8")
    effects, counters = (Table(*each) for each in re.findall(r"```muster (\w+)\n([^`]*)", page))
    assert effects.unit("Ash")["effects"] == [{"name": "Shielded", "rank": 2, "uses_left": None}]
    assert counters.counter("Ash", "ammo") == 2


def test_the_genesys_turn_plays_as_written():
    page = (generate.DOCS / "genesys.md").read_text(encoding="utf-8")
    table = Table(*re.findall(r"```muster (\w+)\n([^`]*)", page)[0])
    assert [table.counter("Ash", track) for track in ("wounds", "strain")] == [2, 3]
    assert table.tags("Ash") == ["prone"]


@pytest.mark.parametrize(
    ("name", "ruleset", "place", "told"),
    [
        ("composure.md", "plain", 0, "Guard 1: composure 3 → 0"),
        ("retreat.md", "plain", 0, "Bo falls back"),
        ("plain.md", "plain", 0, "Goblin 1 takes 9 damage"),
        ("fate.md", "fate", 0, "Cracked Shell"),
        ("skirmish.md", "skirmish", 0, "Raider 1 loses 1 Composure"),
        ("skirmish.md", "skirmish", 1, "Ana fires at Bo"),
        ("map.md", "skirmish", 0, "The well"),
    ],
)
def test_an_example_comes_to_what_its_page_says(name, ruleset, place, told):
    assert told in Table(ruleset, examples(name)[place]).log()
