"""The library from the shell: search, cards, rules text, folders and taking changes back."""

import json
import shutil

import pytest

from tests.cli.program import Program
from tests.released.frozen import FIXTURES
from tracker.store.library.finder import Finder

FIGURES = dict.fromkeys(("Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence"), 2)
RIFLE = {"name": "Eel gun", "skill": "Ranged", "damage": 6, "critical": 3, "range": "Long"}


def foe(name, type="Rival", **more):
    derived = {"soak": 3, "wounds": 9}
    return {"name": name, "type": type, "characteristics": FIGURES, "derived": derived, **more}


FOES = json.dumps(
    [
        foe("Marsh Sniper", weapons=[RIFLE | {"qualities": ["Slimy 2"]}], tags=["fen"]),
        foe("Duellist", talents=["Sidestep 2"], description="She fights [bold]left-handed[/]."),
        foe("Reed Cutters", "Minion", abilities=[{"name": "Wade", "description": "Ignores mud."}]),
    ]
)
TALENTS = json.dumps([{"name": "Sidestep", "description": "Add :setback: to a lunge at her."}])
QUALITIES = json.dumps([{"name": "Slimy", "description": "The target drops what it holds."}])


@pytest.fixture
def library(saves):
    return lambda *words: Program(saves).here("library", *words)


@pytest.fixture
def names(library):
    return lambda *words: [each["name"] for each in library(*words, "--json").json]


@pytest.fixture
def stocked(bring):
    bring(FOES, name="foes.json")
    bring(TALENTS, name="talents.json")
    bring(QUALITIES, name="qualities.json")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("snipr", ["Marsh Sniper"]),
        ("fen", ["Marsh Sniper"]),
        ("eel gun", ["Marsh Sniper"]),
        ("left-handed", ["Duellist"]),
        ("mud", ["Reed Cutters"]),
        ("sidestep", ["Sidestep", "Duellist"]),
        ("lunge", ["Sidestep", "Duellist"]),
        ("--type minion", ["Reed Cutters"]),
        ("--kind rule", ["Sidestep", "Slimy"]),
        ("sidestep --source foes", ["Duellist"]),
        ("zeppelin", []),
    ],
)
def test_search_covers_all_that_an_entry_says(stocked, names, query, found):
    assert names(*query.split()) == found


def test_a_lost_or_damaged_list_of_words_costs_nothing(stocked, saves):
    first, second, _ = (saves.root / ".library/genesys/words").iterdir()
    first.unlink()
    second.write_text("{")
    assert len(Program(saves)("library", "lunge", "--json").json) == 2


@pytest.mark.parametrize("order", [(FOES, TALENTS), (TALENTS, FOES)])
def test_a_unit_finds_its_talents_text_whichever_file_came_first(bring, saves, library, order):
    for text in order:
        bring(text)
    saves.create("a", "genesys", lines=["add Dee from=Duellist"])
    for card in (library("--show", "Duellist"), Program(saves).here("show", "a", "--unit", "Dee")):
        said = " ".join(card.ok.split())
        assert "Add Setback (S) to a lunge at her." in said and "[bold]left-handed[/]" in said


def test_undo_takes_back_each_change_in_turn(stocked, library, names):
    whole = names()
    library("--remove", "Duellist")
    assert "Removed 2 entries" in library("--remove-source", "foes.json").ok
    assert "the removal of all from foes.json" in library("--undo").ok
    assert "the removal of Duellist" in library("--undo").ok and names() == whole
    for _ in range(3):
        assert "Undone: the import of" in library("--undo").ok
    assert names() == []
    library("--undo").refused("no change to take back")


def test_undo_brings_back_what_an_import_replaced(stocked, bring, library, fielded):
    bring(json.dumps([foe("Duellist", derived={"soak": 7, "wounds": 9})]), replace=True)
    assert fielded("Duellist", "genesys")["soak"] == "7"
    library("--undo")
    assert fielded("Duellist", "genesys")["soak"] == "3"


@pytest.mark.parametrize("given", ["pack", "pack/**/*.*"])
def test_a_folder_or_a_pattern_is_one_change(saves, tmp_path, library, names, given):
    (tmp_path / "pack/more").mkdir(parents=True)
    (tmp_path / "pack/foes.json").write_text(FOES)
    (tmp_path / "pack/more/ana.txt").write_text("Ana\nAspects: Bold\nSkills: Good (+3) Fight\n")
    assert "2 files: 4 units came in" in Program(saves).here("import", str(tmp_path / given)).out
    library("--undo")
    assert names() == []


def test_an_empty_folder_or_pattern_is_named_as_the_cause(saves, tmp_path):
    (tmp_path / "empty").mkdir()
    for given, cause in (("empty", "holds no file that ends in"), ("*.csv", "no file fits")):
        result = Program(saves).here("import", str(tmp_path / given))
        assert result.code == 1 and cause in result.out + result.err


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("format-1*/.library/*")))
def test_a_released_library_is_searched_shown_changed_and_restored(saves, library, folder):
    shutil.copytree(folder, saves.root / ".library" / folder.name)
    entries = library("--json").json
    assert entries
    for entry in entries:
        assert entry in library(entry["name"], "--json").json
        assert entry["name"] in library("--show", entry["ref"]).ok
    library("--remove", entries[0]["ref"])
    assert library("--undo").ok and library("--json").json == entries


def test_a_search_finds_the_same_whatever_was_typed_before(stocked, saves):
    typed = ["s", "sn", "snip", "ni", "n", "reed", "ree", "duel", "e", "el g"]
    library = saves.library("genesys")
    one = Finder(library.reading())
    assert [one.search(t) for t in typed] == [Finder(library.reading()).search(t) for t in typed]
