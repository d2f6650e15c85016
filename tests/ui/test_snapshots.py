"""Every example, and the screens around them, at the two sizes that matter most."""

from pathlib import Path

import pytest

from tests.ui.seat import example
from tracker.formats import script
from tracker.store.saves import Saves
from tracker.ui.app import Muster
from tracker.ui.screens.gm import GmScreen
from tracker.ui.screens.launcher import Launcher
from tracker.ui.screens.players import first_screen
from tracker.ui.themes import Look

SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=["80x24", "120x36"])


@SIZES
@pytest.mark.parametrize("key", [each.key for each in script.examples()])
def test_an_example_under_way(snap_compare, saves, key, size):
    app = Muster(saves, GmScreen(saves, example(saves, key)))
    assert snap_compare(app, press=["space"] * 8, terminal_size=size)


@SIZES
def test_the_players_screen(snap_compare, saves, size):
    app = Muster(saves, first_screen(saves, example(saves, script.examples()[0].key)))
    assert snap_compare(app, terminal_size=size)


def test_a_form_in_the_light_theme(snap_compare, saves):
    first = GmScreen(saves, example(saves, script.examples()[0].key))
    assert snap_compare(Muster(saves, first, Look("light")), press=["a"], terminal_size=(80, 24))


def test_the_launcher(snap_compare, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "tracker.rules.available", lambda: ["fate", "genesys", "skirmish", "swords"]
    )
    launcher = Launcher(Saves(tmp_path))
    launcher.saves.root = Path("saves")  # the top line names the folder
    assert snap_compare(Muster(launcher.saves, launcher), terminal_size=(80, 24))
