"""How far a long job has come, on standard error."""

import sys
import time
from typing import Self

import click

WIPE = "\r\x1b[K"
REDRAW_SECONDS = 0.1
QUIET_SECONDS = 1.0


class Progress:
    """One line, rewritten at a terminal and wiped at the end. A pipe gets a line a second.

    It says nothing until the job has proved long.
    """

    def __init__(self) -> None:
        self.live = sys.stderr.isatty()
        self._due = time.monotonic() + QUIET_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.live:
            click.echo(WIPE, nl=False, err=True)

    def show(self, line: str, *, at_once: bool = False) -> None:
        if at_once or time.monotonic() >= self._due:
            self._due = time.monotonic() + (REDRAW_SECONDS if self.live else QUIET_SECONDS)
            click.echo(f"{WIPE}{line}" if self.live else line, nl=not self.live, err=True)
