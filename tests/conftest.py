import asyncio
import inspect
import os
from pathlib import Path

import pytest
from hypothesis import settings

# Textual reads these as it is imported, and they would change every snapshot.
for name in ("NO_COLOR", "TEXTUAL_THEME", "MUSTER_SAVES"):
    os.environ.pop(name, None)

pytest.register_assert_rewrite("tests.table", "tests.ui.seat", "tests.ui.tty")

from tracker import rules  # noqa: E402
from tracker.store.saves import Saves  # noqa: E402

rules.__path__.append(str(Path(__file__).parent / "odd_rules"))

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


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
