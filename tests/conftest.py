import asyncio
import gc
import inspect
import os
from pathlib import Path

import pytest
from hypothesis import settings

# Textual reads these as it is imported, and they would change every snapshot.
for name in ("NO_COLOR", "TEXTUAL_THEME", "MUSTER_SAVES"):
    os.environ.pop(name, None)
# A figure that sharpens by itself would change them too. Its own tests switch it on.
os.environ["MUSTER_FORECAST"] = "off"

pytest.register_assert_rewrite(
    "tracker.api.testing", "tests.table", "tests.ui.seat", "tests.ui.tty"
)

from tracker import rules  # noqa: E402
from tracker.__main__ import OBJECTS_BETWEEN_COLLECTIONS  # noqa: E402
from tracker.engine.language.words import quote  # noqa: E402
from tracker.store.imports import import_files  # noqa: E402
from tracker.store.saves import Saves  # noqa: E402

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
rules.__path__.append(str(Path(__file__).parent / "odd_rules"))

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _no_wait_for_the_disk(monkeypatch):
    """Only a power cut could tell. The processes that a test starts sync as ever."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def saves(tmp_path):
    return Saves(tmp_path / "saves")


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run a test that is a coroutine, as those that drive the screen are."""
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    wanted = inspect.signature(pyfuncitem.obj).parameters
    asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in wanted}))
    return True


@pytest.fixture
def bring(saves, tmp_path):
    """Import text or bytes as a file, and give that file's report."""

    def imported(content, ruleset=None, name="file", **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        (report,) = import_files(saves, [path], ruleset, **options).files
        assert not (saves.root / "crash.log").exists()
        return report

    return imported


@pytest.fixture
def fielded(saves):
    """The fields of a fresh copy of an entry."""

    def fields(entry, ruleset="skirmish"):
        fight = saves.create(
            saves.unused("trial"), ruleset, lines=[f"add Copy from={quote(entry)}"]
        )
        return fight.report()["units"][0]["fields"]

    return fields
