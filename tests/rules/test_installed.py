"""Rulesets from other packages, sound and broken."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.program import Program, contents
from tests.ui.tty import environment
from tests.ui.tty import muster as on_a_terminal
from tracker import api, rules
from tracker.ui.screens.gm_keys import GmKeys
from tracker.ui.toolkit.keys import keys_of

PARLEY = Path(__file__).parent.parent / "odd_rules"
SOUND = """
from tracker import api
class Mine(api.AnyOrder):
    key, title = "mine", "Mine"
RULESET = Mine()
"""


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder of installed packages, which the real program is given."""
    (folder := tmp_path / "site").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(folder))
    return folder


def install(site, code, key="mine"):
    (site / f"{key}_rules.py").write_text(code)
    (info := site / f"{key}_rules-1.dist-info").mkdir(exist_ok=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {key}-rules\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[muster.rulesets]\n{key} = {key}_rules:RULESET\n")


def test_the_test_ruleset_installs_as_a_package_and_plays(saves, site, tmp_path):
    source = shutil.copytree(PARLEY, tmp_path / "source")
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "-q", "install", *offline, source], check=True)
    muster = Program(saves)
    assert "Created talks (Parley)" in muster("new", "talks", "--rules", "parley").ok
    lines = "add Ana side=players\nadd Duke\nstart\nplead Ana\ndice 5\n"
    assert "Ana gains 1" in muster("run", "talks", input=lines).ok
    assert sum(muster("forecast", "talks", "--runs", 20, "--json").json["wins"].values()) == 1
    with on_a_terminal(saves, env=environment(PYTHONPATH=str(site))) as tty:
        tty.until("Parley · round 1").send("\r")
        tty.until("Dice log")

    before = contents(saves.root)
    del os.environ["PYTHONPATH"]
    muster("run", "talks", input="next\n").refused("needs the rules parley")
    assert contents(saves.root) == before


def test_the_test_ruleset_imports_only_the_interface():
    code = (PARLEY / "parley" / "ruleset.py").read_text(encoding="utf-8")
    assert [line for line in code.splitlines() if "import " in line] == ["from tracker import api"]


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("import no_such_thing", "No module named 'no_such_thing'"),
        ("def (", "SyntaxError"),
        ("raise SystemExit('bye')", "SystemExit: bye"),
        ("RULESET = 3", "it is not a Ruleset"),
    ],
)
def test_one_that_fails_gets_one_line_and_stops_nothing_else(saves, site, code, fault):
    install(site, code, "bad")
    install(site, SOUND)
    muster = Program(saves)
    muster("new", "a", "--rules", "bad").refused("the rules bad cannot be loaded", fault)
    assert muster("new", "b", "--rules", "mine").ok
    listing = muster("library")
    assert (listing.code, listing.err.count("\n")) == (0, 1)
    assert listing.err.startswith("Warning: the rules bad cannot be loaded")


def test_the_launcher_names_it_and_a_save_that_needs_it_is_untouched(saves, site):
    install(site, SOUND)
    muster = Program(saves)
    assert muster("new", "a", "--rules", "mine").ok
    install(site, "raise ValueError('half\\nwritten')")
    before = contents(saves.root)
    muster("run", "a", input="add Ana\n").refused("cannot be loaded: ValueError: half written")
    assert contents(saves.root) == before
    with on_a_terminal(saves, env=environment(PYTHONPATH=str(site))) as tty:
        tty.until("Warning: the rules mine cannot be loaded").until("Fate Squads")


def test_a_built_in_key_is_not_taken_over_and_its_fights_never_look(saves, site):
    install(site, "raise SystemExit('looked')", "fate")
    muster = Program(saves)
    assert "Fate Squads" in muster("new", "a", "--rules", "fate").ok
    assert "fate_rules:RULESET has the key of other rules" in muster("library").err


def action(verb="go", **more):
    members = {"verb": verb, "apply": lambda self, fight: fight, "__doc__": "Go."}
    return type("Go", (api.Action,), members | more, frozen=True)


def ruleset(base=api.AnyOrder, module="nowhere", **members):
    return type("Mine", (base,), {"key": "mine", "title": "Mine", "__module__": module} | members)()


class Blank(api.Struct, frozen=True):
    side: str = ""


SHEET = api.Sheet("mine", Blank)
STRAY = type("Stray", (api.Then,), {"__module__": "strays.frames"}, frozen=True, tag="stray")
MALFORMED = {
    "is a class, and not an instance": type(ruleset()),
    "has no title": ruleset(title=None),
    "which is no Sheet": ruleset(sheets=(Blank,)),
    "its frames are not a tuple": ruleset(frames=STRAY),
    "the verb go is declared twice": ruleset(actions=(action(), action())),
    "run and go both have the key 'g'": ruleset(actions=(action(key="g"), action("run", key="g"))),
    "go and undo both have the key 'u'": ruleset(actions=(action(key="u"),)),
    "the key 'q', which the screen uses": ruleset(actions=(action(key="q"),)),
    "its frame Stray is not listed": ruleset(module="strays.ruleset"),
    "the sheet mine is declared twice": ruleset(sheets=(SHEET, SHEET)),
    "the field side is declared twice": ruleset(
        fields=lambda self, fight: [SHEET.field("side", api.Text(), "")]
    ),
    "an argument of go is not annotated": ruleset(actions=(action(__annotations__={"n": int}),)),
    "go has no apply": ruleset(actions=(action(apply=api.Action.apply),)),
    "it has no turn order": ruleset(api.Ruleset),
    "the add-on morale": ruleset(needs=("morale",)),
    "a key takes lower-case letters": ruleset(key="../Mine"),
    "ZeroDivisionError": ruleset(hear=lambda self, fight, event: 1 / 0),
}


@pytest.mark.parametrize("key", [k for own in keys_of(GmKeys) for k in own.keys if len(k) == 1])
def test_no_action_can_have_a_key_that_the_screen_would_take_first(key):
    with pytest.raises(api.Refusal, match="which the screen uses"):
        api.Table(ruleset(actions=(action(key=key),)))


@pytest.mark.parametrize("fault", MALFORMED)
def test_a_malformed_ruleset_is_refused_with_its_fault(fault):
    with pytest.raises(api.Refusal, match="cannot be loaded") as refusal:
        api.Table(MALFORMED[fault])
    assert fault in refusal.value.reason
    assert rules.faults() == []
