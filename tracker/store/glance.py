"""What the first bytes of an encounter's head tell, so that a list need read no head whole."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.engine.errors import Refusal
from tracker.store import head as heads
from tracker.store.folders import by_name

OPENING_BYTES = 1600
"""Enough for the longest name of a campaign, with every letter escaped."""
_OPENING = re.compile(
    rb'\{"meta":\{"1":\{[^{}]*?"rules":"([\w-]+)"[^{}]*?"played":([0-9.]+)'
    rb',.*?"redo":\{[^{}]*\}(?:,"campaign":("(?:[^"\\]|\\.)*"))?\}'
)


class Opening(Struct, frozen=True):
    """One that cannot be opened has no `rules`."""

    name: str
    folder: Path
    rules: str
    played: float
    campaign: str = ""


def openings(root: Path) -> list[Opening]:
    """Last played first."""
    found = [_opening(name, folder) for name, folder in by_name(root).items()]
    return sorted(found, key=lambda each: -each.played)


def _opening(name: str, folder: Path) -> Opening:
    with suppress(OSError, ValueError), (folder / heads.HEAD).open("rb", buffering=0) as file:
        if found := _OPENING.match(file.read(OPENING_BYTES)):
            campaign = msgspec.json.decode(found[3] or b'""')
            return Opening(name, folder, found[1].decode(), float(found[2]), campaign)
    with suppress(Refusal):
        head = heads.of(folder)
        return Opening(name, folder, head.fight.rules.key, head.played, head.campaign)
    return Opening(name, folder, "", last_touched(folder))


def last_touched(folder: Path) -> float:
    with suppress(OSError):
        return folder.stat().st_mtime
    return 0
