"""Released names for which Muster itself has no more use."""

import codecs
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tracker.dice import odds
from tracker.engine.battlefield import terrain
from tracker.engine.effects import catalogue
from tracker.engine.ruleset.profiles import Profiles
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.engine.view.shapes import Square
from tracker.engine.view.view import View
from tracker.formats import file_kinds
from tracker.rules.fate.characters import stress
from tracker.rules.fate.characters.character import Track
from tracker.rules.genesys.characters.skills import KINDRED
from tracker.rules.genesys.importers import documents
from tracker.ui.toolkit.cells import restyle

TERM = re.compile(
    r"(?P<sign>[+-]?)(?:"
    r"(?P<count>[0-9]{0,9})d(?P<sides>[0-9]{1,9}|f|%)"
    r"(?:k(?P<end>[hl]?)(?P<keep>[0-9]{1,9}))?(?:>=(?P<target>[0-9]{1,9}))?"
    r"|(?P<number>[0-9]{1,9}))(?=[+-]|$)"
)

ROOMY_ROSTER = 58

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, told by a byte-order mark or else by where the zero bytes fall."""
    for mark, encoding in MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[0:400:2].count(0), start[1:400:2].count(0)
    if max(even, odd) * 4 > len(start[:400]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


KINDRED_SKILLS = tuple(KINDRED)


def seems_active(view: View) -> Sequence[UnitId]:
    return view.fight.rules.seems_active(view)


def seems_up(fight: Fight) -> UnitId | None:
    return next(iter(seems_active(View(fight, players=True))), None)


def read_genesys(document: Any, path: Path) -> Profiles | None:
    return documents.read(document, file_kinds.beside(path))


class Weapons(documents.Weapons):
    def __init__(self, path: Path, own: list[Any]) -> None:
        super().__init__(file_kinds.beside(path), own)
        self.path = path


FORMATION_SKILLS = {
    "go-quiet": ("stealth",),
    "search-party": ("survival", "perception"),
    "skirmish": ("perception",),
}
FROM_THE_REAR_TRAINED = 1


def suffers(fight: Fight, unit: UnitId, condition: str) -> bool:
    return catalogue.carries(fight, unit, condition)


def tick(fight: Fight, unit: UnitId, track: Track, box: int) -> Fight:
    ticked = stress.STRESS.of(fight, unit).ticked(track)
    return stress.set_ticked(fight, unit, track, (*ticked, box))


def throws(count: int, sides: int) -> odds.Throws:
    return odds.throws_of(count, tuple((face, 1) for face in range(1, sides + 1)))


SHORT_NAME = 4


TALL = 10


WALL = Square(terrain.WALL.glyph, terrain.WALL.tone, about=terrain.WALL.words)


_MOVE = r"\x1b\[\d+;\d+H"
_MOVES = re.compile(rf"(?:{_MOVE}|\n)+(?={_MOVE})")
_STYLE = re.compile(rf"(\x1b\[0m)?({_MOVE})?\x1b\[(?!0m)([\d;]+)m")


def shortened(output: str) -> str:
    """What draws the same, and leaves the terminal in the same state. Textual sets every colour
    before each run of text, and resets it."""
    last = ""

    def shorter(found: re.Match[str]) -> str:
        nonlocal last
        reset, move, codes = found.groups("")
        was, last = last, codes
        return move + restyle(was, codes) if reset else found[0]

    return _STYLE.sub(shorter, _MOVES.sub("", output))
