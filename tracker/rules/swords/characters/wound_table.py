"""The GM's own wound table, imported from a spreadsheet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from tracker.engine.commands.library import Load
from tracker.engine.errors import Blocked, Unreadable
from tracker.engine.ruleset.record import Record
from tracker.engine.state.fight import Fight
from tracker.engine.text import excerpt, listed, plural
from tracker.rules.swords.characters.weapons import spelt

HIGHEST_LEVEL = 5
MOST_ROWS = 2000
MOST_HARM = 999
LONGEST_NAME, LONGEST_TEXT = 30, 500
EVERYTHING = ("all", "total")
"""What a table may have for a stun or a pain that empties any pool."""


class Entry(Struct, frozen=True, array_like=True):
    type: str
    place: str
    level: int
    stun: int
    pain: int
    bleed: int
    text: str


class Table(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()

    def types(self) -> list[str]:
        return list(dict.fromkeys(entry.type for entry in self.entries))

    def type_meant(self, type: str) -> str | None:
        """A weapon may say `cut` or `c` for the table's cutting."""
        fits = [own for own in self.types() if own.startswith(type)]
        return type if type in fits else fits[0] if len(fits) == 1 else None

    def places(self, type: str | None = None) -> list[str]:
        return list(dict.fromkeys(e.place for e in self.entries if type in (None, e.type)))

    def entry(self, type: str, place: str, level: int) -> Entry | None:
        return next(
            (e for e in self.entries if (e.type, e.place, e.level) == (type, place, level)), None
        )


TABLE = Record("swords.wound-table", Table)


def _figure(column: str, cell: str, low: int, high: int) -> int:
    if not low and cell in ("", "-", "–", "—"):
        return 0
    if not low and cell.casefold() in EVERYTHING:
        return high
    found = re.fullmatch(r"\+?([0-9]{1,9})(?:[.,]0{1,2})?", cell)
    if not (found and low <= int(found[1]) <= high):
        raise Unreadable(f"{column} takes a whole number from {low} to {high}, not {excerpt(cell)}")
    return int(found[1])


def _entry(cells: Mapping[str, str]) -> Entry:
    for column in ("type", "place"):
        if not 0 < len(cells[column]) <= LONGEST_NAME:
            raise Unreadable(f"{column} takes a name of 1 to {LONGEST_NAME} characters")
    if len(cells["text"]) > LONGEST_TEXT:
        raise Unreadable(f"text takes at most {LONGEST_TEXT} characters")
    level = _figure("level", cells["level"], 1, HIGHEST_LEVEL)
    stun, pain, bleed = (_figure(c, cells[c], 0, MOST_HARM) for c in ("stun", "pain", "bleed"))
    return Entry(
        spelt(cells["type"]), spelt(cells["place"]), level, stun, pain, bleed, cells["text"]
    )


def _about(entries: Sequence[Entry]) -> str:
    table = Table(tuple(entries))
    counts = f"{plural(len(entries), 'wound')} in {plural(len(table.places()), 'place')}"
    return f"{counts}: {listed(table.types())}"


def _decoded(text: str) -> tuple[Entry, ...]:
    """None, if it is damaged."""
    try:
        return msgspec.json.decode(text, type=tuple[Entry, ...])
    except msgspec.DecodeError:
        return ()


class LoadWounds(Load, frozen=True):
    """Use a wound table from the library, which muster import fills from a spreadsheet."""

    verb = "wounds"
    title = "Use a wound table"
    noun = "wound table"
    columns = ("type", "place", "level", "stun", "pain", "bleed", "text")
    headings = MappingProxyType(
        {
            "damagetype": "type",
            "location": "place",
            "hitlocation": "place",
            "severity": "level",
            "woundlevel": "level",
            "bloodloss": "bleed",
            "bleeding": "bleed",
            "effect": "text",
            "description": "text",
            "notes": "text",
        }
    )
    telling = 3

    @classmethod
    def tabulated(cls, rows: Iterable[tuple[int, Mapping[str, str]]]) -> tuple[str, str]:
        entries: list[Entry] = []
        lines: dict[tuple[str, str, int], int] = {}
        for number, cells in rows:
            try:
                entry = _entry(cells)
            except Unreadable as error:
                raise Unreadable(f"line {number}: {error.reason}") from None
            if (
                first := lines.setdefault((entry.type, entry.place, entry.level), number)
            ) != number:
                raise Unreadable(
                    f"line {number} has the same type, place and level as line {first}"
                )
            if len(entries) == MOST_ROWS:
                raise Unreadable(f"line {number}: a wound table has at most {MOST_ROWS:,} rows")
            entries.append(entry)
        if not entries:
            raise Unreadable("the wound table has no row below its header")
        return msgspec.json.encode(entries).decode(), _about(entries)

    @classmethod
    def readable(cls, text: str) -> str:
        rows = [cls.columns, *(tuple(map(str, astuple(each))) for each in _decoded(text))]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def apply(self, fight: Fight) -> Fight:
        if not (entries := _decoded(self.supplied())):
            raise Blocked(f"{self.entry} is damaged: import it again")
        fight = TABLE.put(fight, Table(entries))
        return fight.say(f"The wound table is {self.entry}, {_about(entries)}", secret=True)
