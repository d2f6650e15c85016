"""Refusals that come from the disk, or from a bug, rather than from a rule."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from tracker.engine.errors import Refusal


class StoreError(Refusal):
    kind = "error"


class Damaged(StoreError):
    """A file that is not a whole save."""


class Stale(Refusal):
    kind = "not done"


class Bug(Refusal):
    kind = "bug"


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def report_bug(root: Path, error: BaseException, doing: str) -> Bug:
    """Write the traceback to the crash log, and give the one line that the user reads."""
    log = root / "crash.log"
    entry = f"{datetime.now():%Y-%m-%d %H:%M:%S} {doing!r}\n"
    try:
        root.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(entry + "".join(traceback.format_exception(error)) + "\n")
        where = f"the details are in {log}"
    except OSError as failure:
        where = f"{log} could not be written: {cause(failure)}"
    return Bug(
        f"Muster hit a fault of its own ({type(error).__name__}); nothing is lost, and {where}"
    )


@contextmanager
def guarded(root: Path, doing: str) -> Iterator[None]:
    """Turn a bug into a refusal and an entry in the crash log."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise report_bug(root, error, doing) from None
