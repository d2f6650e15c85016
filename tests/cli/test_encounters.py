"""new, list, rename, copy, delete, restore, show and roll."""

import pytest

from tests.cli.program import contents, obey_permissions
from tracker.store.saves import Saves


def test_an_encounter_from_new_to_the_trash_and_back(muster):
    assert "muster open 'The bridge'" in muster("new", "The bridge", "--rules", "Skirmish").ok
    assert muster("run", "the BRIDGE", input="add Ana side=players\nadd Guard x2\n").ok
    state = muster("show", "The bridge", "--json").json
    assert [unit["name"] for unit in state["units"]] == ["Ana", "Guard 1", "Guard 2"]

    assert muster("rename", "the bridge", "Ford").ok
    assert muster("copy", "Ford", "Spare").ok
    assert "muster restore Ford" in muster("delete", "ford").ok
    assert [each["name"] for each in muster("list", "--json").json] == ["Spare"]
    assert muster("restore").ok == "Restored Ford\n"
    for name in ("Ford", "Spare"):
        assert muster.here("show", name, "--json").json == state | {"name": name}


def test_leaving_a_fight_for_another_changes_nothing_in_it(muster, saves):
    first = saves.create("first", "skirmish", lines=["add Ana"])
    before = contents(first.folder)
    saves.create("second", "skirmish", lines=["add Bo"]).run("remove Bo")
    listing = muster.here("list").ok
    assert str(saves.root) in listing and listing.index("second ") < listing.index("first ")
    assert contents(first.folder) == before


def test_a_copy_has_the_history_and_then_its_own_life(muster, saves):
    saves.create("a", "skirmish", lines=[f"add U{n}" for n in range(60)])
    assert muster.here("copy", "a", "b").ok
    assert muster.here("run", "b", input="undo\n" * 60).ok
    assert (len(saves.open("a").fight.units), len(saves.open("b").fight.units)) == (60, 0)


def test_a_restored_encounter_never_lands_on_another(muster, saves):
    saves.create("a", "skirmish", lines=["add Old"])
    saves.delete("a")
    saves.create("a", "skirmish", lines=["add New"])
    assert muster.here("restore", "A").ok == "Restored a 2\n"
    assert [saves.open(name).report()["units"][0]["name"] for name in ("a", "a 2")] == [
        "New",
        "Old",
    ]


@pytest.mark.parametrize("name", ["侍", "Act 2: why?", "100%25", "O'Neil's", "the end.", "=1+1"])
def test_an_odd_name_stays_as_typed(muster, name):
    assert muster.here("new", name, "--rules", "skirmish").ok
    assert muster.here("delete", name).ok and muster.here("restore", name).ok
    assert muster.here("list", "--json").json[0]["name"] == name


def test_a_rename_may_change_only_the_case(muster, saves):
    saves.create("ford", "skirmish")
    assert muster.here("rename", "ford", "Ford").ok
    assert list(saves.names()) == ["Ford"]


NEW = ("--rules", "skirmish")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("new", "BRIDGE", *NEW), "already an encounter called bridge"),
        (("new", "", *NEW), "needs a name"),
        (("new", "a\x1b[2J", *NEW), "no control characters"),
        (("new", "../out", *NEW), "no slashes"),
        (("new", ".trash", *NEW), "no dot at the start"),
        (("new", "Examples", *NEW), "keeps the name Examples"),
        (("new", "crash.log", *NEW), "keeps the name crash.log"),
        (("new", "x" * 81, *NEW), "at most 80 characters"),
        (("new", "侍" * 80, *NEW), "too long for a folder"),
        (("new", "x"), "--rules"),
        (("new", "x", "--rules", "chess"), "no rules called chess"),
        (("new", "x", "--example", "zzz"), "no example called zzz"),
        (("rename", "bridge", "Ford"), "already an encounter called ford"),
        (("rename", "bridge", "examples"), "keeps the name"),
        (("rename", "brige", "x"), "did you mean bridge?"),
        (("copy", "bridge", "ford"), "already an encounter called ford"),
        (("copy", "nowhere", "x"), "no encounter called nowhere"),
        (("delete", "bri"), "no encounter called bri"),
        (("delete", ".."), "cannot name an encounter"),
        (("restore",), "the trash holds nothing"),
        (("restore", "x"), "nothing called x"),
        (("show", "nowhere"), "no encounter called nowhere"),
        (("run", "nowhere"), "no encounter called nowhere"),
        (("run", "bridge", "no-such-file"), "no such file"),
        (("run", "bridge", "."), "is a directory"),
        (("roll", "2d"), "2d is not a roll"),
        (("roll", "1001d6"), "at most 1,000 dice"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(muster, saves, words, reason):
    saves.create("bridge", "skirmish", lines=["add Ana"])
    saves.create("ford", "skirmish")
    before = contents(saves.root.parent)
    muster.here(*words).refused(reason)
    assert contents(saves.root.parent) == before


def test_a_real_process_refuses_without_a_traceback(muster):
    muster("show", "nowhere").refused("no encounter called nowhere")
    mistyped = muster("nwe")
    assert mistyped.code == 2 and "No such command" in mistyped.err


def test_the_saves_folder_comes_from_the_flag_and_else_the_environment(
    muster, tmp_path, monkeypatch
):
    monkeypatch.setenv("MUSTER_SAVES", str(tmp_path / "named"))
    assert Saves().root == tmp_path / "named"
    assert muster.here("new", "a", *NEW, "--saves", tmp_path / "later").ok
    assert list(Saves(tmp_path / "later").names()) == ["a"] and not Saves().names()


def test_a_saves_folder_that_is_a_file(muster, saves):
    saves.root.write_text("notes")
    muster.here("new", "a", *NEW).refused("not a directory")
    assert saves.root.read_text() == "notes"


def test_one_closed_folder_hides_no_other(muster, saves):
    saves.create("open", "skirmish")
    closed = saves.create("closed", "skirmish").folder
    closed.chmod(0)
    listed = muster("list", "--json", preexec_fn=obey_permissions).json
    closed.chmod(0o700)
    problems = {each["name"]: each["problem"] for each in listed}
    assert problems["open"] is None and "permission denied" in problems["closed"]


def test_show_keeps_secrets_from_the_players(muster, saves):
    saves.create("a", "skirmish", lines=["add Ana side=players", "add Lurker hidden=yes"])
    assert "Lurker" in muster.here("show", "a").ok
    for form in ((), ("--json",)):
        shown = muster.here("show", "a", "--players", *form).ok
        assert "Ana" in shown and "Lurker" not in shown


def test_a_seed_fixes_the_dice(muster, saves):
    rolled = muster("roll", "4d6", "+", "1", "--seed", "3", "--json").json
    assert len(rolled["faces"]) == 4 and rolled["total"] == sum(map(int, rolled["faces"])) + 1
    assert muster.here("roll", "4d6+1", "--seed", "3", "--json").json == rolled
    for name in "ab":
        assert muster.here("new", name, *NEW, "--seed", "7").ok
    assert len({saves.open(name).run("roll 20d20").message for name in "ab"}) == 1
