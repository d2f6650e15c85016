"""The guard between Textual and a terminal that may be missing, noisy or suddenly gone."""

import gc
import io
import os
import select
import signal
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tracker.store.errors import StoreError

if TYPE_CHECKING:
    from textual.app import App

SECONDS_TO_LEAVE = 1
HUNG_UP = 129
TERMINATED = 143


def require() -> None:
    """With no terminal to read, Textual would spin for ever."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise StoreError(
            "the screen needs a terminal. Over SSH use ssh -t; in a script use muster run or show"
        )
    if os.environ.get("TERM") in ("dumb", "unknown"):
        raise StoreError(
            f"TERM={os.environ['TERM']} cannot draw the screen: set TERM, or use muster run or show"
        )
    gc.disable()  # the screen is about to be imported, and none of that is garbage


def run(app: "App[Any]") -> int:
    """Run the app to its end, and give the exit status. Every step is saved, so any end is safe."""
    from tracker.ui import escape_codes
    from tracker.ui.toolkit import textual_internals

    if isinstance(sys.__stderr__, io.TextIOWrapper):  # where Textual draws
        sys.__stderr__.reconfigure(encoding="utf-8", errors="replace")
    if sys.platform != "win32":
        textual_internals.filter_input(escape_codes.parted)
        threading.Thread(target=_leave_on_hang_up, daemon=True).start()
        signal.signal(signal.SIGTERM, lambda *_: _terminate(app))
    gc.freeze()
    gc.enable()
    app.run()
    return app.return_code or 0


def suspend(app: "App[Any]") -> None:
    """Stop until `fg`. With no shell to say that, as under `ssh -t HOST COMMAND`, the system
    drops the signal and the screen comes straight back. Textual's own way would freeze there."""
    from textual.app import SuspendNotSupported

    if sys.platform != "win32":
        with suppress(SuspendNotSupported), app.suspend():
            textuals = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.killpg(os.getpgrp(), signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, textuals)


def _leave_on_hang_up() -> None:
    """A link can drop with no SIGHUP. Asking for no events still reports a hang-up."""
    watch = select.poll()
    watch.register(0, 0)
    if not watch.poll()[0][1] & select.POLLNVAL:  # macOS cannot poll a terminal
        os._exit(HUNG_UP)


def _terminate(app: "App[Any]") -> None:
    """Restore the terminal, unless it is frozen."""
    from tracker.ui.toolkit.textual_internals import exit_from_signal

    deadline = threading.Timer(SECONDS_TO_LEAVE, os._exit, [TERMINATED])
    deadline.daemon = True
    deadline.start()
    exit_from_signal(app, TERMINATED)
