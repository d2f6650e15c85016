"""Weapons and their hit tables. The source prints no tables, so these are the GM's data."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.errors import Unreadable
from tracker.engine.language.names import fold
from tracker.engine.language.words import Word
from tracker.engine.ruleset.action import Action, Arg
from tracker.engine.ruleset.armoury import Armoury
from tracker.engine.ruleset.kinds import Kind, Number, Text
from tracker.engine.state.fight import Fight
from tracker.engine.text import listed

TOTALS = range(2, 13)
MOST_HITS = 10
MOST_DAMAGE = 99


class Entry(Struct, frozen=True, array_like=True):
    """What one total of 2d6 does: nothing, a pin, or some hits of some damage each."""

    hits: int = 0
    damage: int = 0
    pin: bool = False

    def written(self) -> str:
        if not self.hits:
            return "pin" if self.pin else "miss"
        return str(self.damage) if self.hits == 1 else f"{self.hits}x{self.damage}"

    def in_words(self) -> str:
        if not self.hits:
            return "a pin" if self.pin else "a miss"
        if self.hits == 1:
            return f"a hit for {self.damage}"
        return f"{self.hits} hits for {self.damage} each"


Table = tuple[Entry, ...]
"""An entry for each total from 2 to 12."""


def read_table(text: str) -> Table:
    entries: dict[int, Entry] = {}
    text = re.sub(r"\s*([-:x])\s*", r"\1", text.lower().replace("–", "-").replace("×", "x"))
    for part in re.findall(r"[^\s,;]+", text):
        match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?:(.+)", part)
        if not match:
            raise Unreadable(f"has {part[:20]} where it needs the like of 2-5:miss or 12:2x1")
        first, last = int(match[1]), int(match[2] or match[1])
        if not 2 <= first <= last <= 12:
            raise Unreadable(f"has {part[:20]}, but 2d6 runs from 2 up to 12")
        for total in range(first, last + 1):
            if total in entries:
                raise Unreadable(f"has an overlap: {total} is given twice")
            entries[total] = _read_entry(match[3])
    if gaps := [str(total) for total in TOTALS if total not in entries]:
        raise Unreadable(f"has a gap: nothing is given for {listed(gaps, most=11)}")
    return tuple(entries[total] for total in TOTALS)


def _read_entry(text: str) -> Entry:
    if text in ("miss", "pin"):
        return Entry(pin=text == "pin")
    match = re.fullmatch("(?:([0-9]{1,6})x)?([0-9]{1,6})", text)
    if not match:
        raise Unreadable(f"has {text[:20]} where it needs miss, pin, a damage, or hits x damage")
    entry = Entry(int(match[1] or 1), int(match[2]))
    if not (1 <= entry.hits <= MOST_HITS and 1 <= entry.damage <= MOST_DAMAGE):
        raise Unreadable(f"takes 1 to {MOST_HITS} hits of 1 to {MOST_DAMAGE} damage, not {text}")
    return entry


def bands(table: Table) -> Iterator[tuple[str, Entry]]:
    """Each run of totals that do the same, as `2-5`."""
    for entry, run in groupby(TOTALS, key=lambda total: table[total - 2]):
        first, *rest = run
        yield f"{first}{f'-{rest[-1]}' if rest else ''}", entry


def write_table(table: Table) -> str:
    return ",".join(f"{totals}:{entry.written()}" for totals, entry in bands(table))


class Weapon(Struct, frozen=True, cache_hash=True):
    name: str
    increment: float
    table: Table
    arc: int = 90
    qualities: str = ""
    blast: float = 0

    def figures(self) -> str:
        return f"range {self.increment:g}″, arc {self.arc}°" + (
            f", blast {self.blast:g}″" if self.blast else ""
        )

    def in_words(self) -> str:
        table = write_table(self.table).replace(",", "  ")
        return f"{self.name}: {self.figures()}  {table}  {self.qualities}".rstrip()


# Our own tables, for a GM who has none yet.
STOCK = {
    name: Weapon(name, increment, read_table(table), arc)
    for name, increment, arc, table in (
        ("Rifle", 18, 90, "2-5:miss,6-7:pin,8-10:1,11-12:2"),
        ("Pistol", 6, 90, "2-6:miss,7:pin,8-11:1,12:2"),
        ("Shotgun", 5, 90, "2-4:miss,5:pin,6-8:1,9-10:2,11-12:3"),
        ("SMG", 8, 90, "2-4:miss,5-7:pin,8-9:1,10-11:2x1,12:3x1"),
        ("Machine gun", 20, 90, "2-3:miss,4-7:pin,8-9:2x1,10-11:3x1,12:3x2"),
        ("Sniper rifle", 36, 45, "2-6:miss,7:pin,8-9:2,10-11:3,12:5"),
    )
}
PLAIN = "Rifle"
ARMOURY = Armoury("skirmish.armoury", Weapon, STOCK)


def adopt(fight: Fight, weapon: Weapon) -> tuple[Fight, str]:
    """Take in a weapon from another fight, and give its name here. A namesake here prevails."""
    held = {fold(name): own for name, own in ARMOURY.held(fight).items()}
    own = held.get(fold(weapon.name))
    if own is None:
        return ARMOURY.keep(fight, weapon), weapon.name
    if replace(own, name=weapon.name) != weapon:
        fight = fight.warn(f"This fight's {own.name} differs from the one brought, and is used")
    return fight, own.name


class HitTable(Kind[Table]):
    hint = "TABLE"

    def parse(self, fight: Fight, word: Word) -> Table:
        return read_table(word.text)

    def show(self, fight: Fight, value: Table) -> str:
        return write_table(value)


class Increment(Number):
    def __init__(self) -> None:
        super().__init__(1, 999, fractions=True, suffixes='"″')


BLAST = Number(0, 99, fractions=True, suffixes='"″')


class Define(Action, frozen=True):
    """Define a weapon, or change one. Each total from 2 to 12 in its table is miss, pin, a damage,
    or hits x damage."""

    verb = "weapon"
    title = "Define a weapon"
    key = "W"

    name: Annotated[str, Arg(ARMOURY.name_kind, "New, or one to change")]
    range: Annotated[
        float | None,
        Arg(
            Increment(),
            "Its increment in inches",
            keyed=True,
            headings=("increment", "range increment"),
        ),
    ] = None
    table: Annotated[
        Table | None,
        Arg(
            HitTable(),
            "Such as 2-5:miss,6-7:pin,8-10:1,11-12:2x1",
            keyed=True,
            headings=("hit table",),
        ),
    ] = None
    arc: Annotated[
        int | None,
        Arg(Number(1, 360, suffixes="°"), "Degrees", keyed=True, headings=("front arc",)),
    ] = None
    qualities: Annotated[
        str | None,
        Arg(Text(1000), "Any that is an effect counts", keyed=True, headings=("traits", "special")),
    ] = None
    blast: Annotated[
        float | None, Arg(BLAST, "It also rolls against all within these inches", keyed=True)
    ] = None

    def _base(self, fight: Fight) -> Weapon:
        return ARMOURY.known(fight).get(self.name) or ARMOURY.named(fight, PLAIN)

    def apply(self, fight: Fight) -> Fight:
        base = self._base(fight)
        weapon = Weapon(
            self.name, self.range or base.increment, self.table or base.table, self.arc or base.arc
        )
        kept = base.qualities if base.name == self.name else ""
        weapon = replace(weapon, qualities=kept if self.qualities is None else self.qualities)
        blast = base.blast if base.name == self.name else 0
        weapon = replace(weapon, blast=blast if self.blast is None else self.blast)
        fight = ARMOURY.keep(fight, weapon).say(weapon.in_words(), secret=True)
        missing = [name for name in ("range", "table") if getattr(self, name) is None]
        if missing and base.name != self.name:
            return fight.warn(f"{self.name} has the {base.name}'s {listed(missing)} until given")
        return fight

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        base = self._base(fight)
        table = write_table(base.table)
        return {"range": f"{base.increment:g}", "table": table, "arc": str(base.arc)}


def definitions(fight: Fight) -> dict[str, Define]:
    """The command for each weapon that the fight holds."""
    held = ARMOURY.held(fight).items()
    return {
        name: Define(
            name, own.increment, own.table, own.arc, own.qualities or None, own.blast or None
        )
        for name, own in held
    }
