"""Adding units and removing them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.action import Action, Arg, Settings, Targets
from tracker.engine.errors import Blocked, Unreadable
from tracker.engine.events import Added, Arrived, Removed
from tracker.engine.fields import Change, Field
from tracker.engine.fight import PLAYERS, Fight, Stage, Unit
from tracker.engine.kinds import NAME, UNIT, Kind, Several
from tracker.engine.names import MAX_NAME, fold, stem_and_number
from tracker.engine.sheet import count_sides, unit_fields
from tracker.engine.slices import Record
from tracker.engine.text import UnitId, listed, who
from tracker.engine.words import Word

MAX_UNITS = 1000


class Numbering(Struct, frozen=True):
    """The last id given out, and the last number given to each name, so that none returns."""

    last_id: int = 0
    numbers: dict[str, int] = {}


NUMBERING = Record("numbering", Numbering)


class Copies(Kind[int]):
    hint = "xN"
    names_itself = True

    def parse(self, fight: Fight, word: Word) -> int:
        match = re.fullmatch("[xX×]([0-9]{1,18})", word.text)
        if not match:
            raise Unreadable(
                f"{word.text[:40]} is not a count such as x3. Quotes hold the spaces in a name, "
                "and commas part several names"
            )
        if not 1 <= int(match[1]) <= MAX_UNITS:
            raise Unreadable(f"a fight holds 1 to {MAX_UNITS:,} units, not {match[1]}")
        return int(match[1])

    def show(self, fight: Fight, value: int) -> str:
        return f"x{value}"


class Names(Several[str]):
    def typed(self, text: str) -> str:
        """A form's one box takes the count too: `Guard x3`."""
        match = re.fullmatch(r"(.*\S)\s+([xX×][0-9]+)\s*", text)
        return f"{super().typed(match[1])} {match[2]}" if match else super().typed(text)


def _addable(fight: Fight) -> Sequence[Field]:
    return [field for field in unit_fields(fight) if field.name != "name"]


def default_side(fight: Fight) -> str:
    """The side of the enemy added last."""
    return next((u.side for u in reversed(list(fight.units.values())) if u.side != PLAYERS), "foes")


class Add(Action, frozen=True):
    """Add units. Only a name is needed: Guard x3 makes Guard 1 to Guard 3."""

    verb = "add"
    key = "+"
    prepares = True

    names: Annotated[tuple[str, ...], Arg(Names(NAME), "Ana, or Ana, Cy, or Guard x3")]
    copies: Annotated[int | None, Arg(Copies(), "How many of each", ask=False)] = None
    model: Annotated[
        UnitId | None, Arg(UNIT, "Make fresh copies of this unit", keyed=True, name="from")
    ] = None
    changes: Annotated[tuple[Change, ...], Settings(_addable)] = ()

    def apply(self, fight: Fight) -> Fight:
        if not self.names:
            raise Unreadable("a unit needs a name")
        if len(fight.units) + len(self.names) * (self.copies or 1) > MAX_UNITS:
            raise Blocked(f"a fight holds at most {MAX_UNITS:,} units")
        added = []
        for name in self.names:
            for numbered in list(self._numbered(fight, name)):
                fight, unit = enlist(fight, numbered, default_side(fight))
                fight = self._fill_in(fight, unit).tell(Added(unit))
                added.append(unit)
        return arrive(fight, added)

    def _fill_in(self, fight: Fight, unit: UnitId) -> Fight:
        if self.model is not None:
            for field in unit_fields(fight):
                if field.lasting:
                    fight = field.put(fight, unit, field.get(fight, self.model))
        for change in self.changes:
            fight = change.apply(fight, unit, adding=True)
        return fight

    def _numbered(self, fight: Fight, name: str) -> Iterator[str]:
        taken = {fold(unit.name) for unit in fight.units.values()}
        last = max(NUMBERING.of(fight).numbers.get(fold(name), 0), fold(name) in taken)
        if self.copies is None and not last:
            yield name
            return
        if self.copies is None and fold(name) in taken and stem_and_number(name)[1] is not None:
            raise Blocked(f"there is already a unit called {name}")
        for _ in range(self.copies or 1):
            last += 1
            while fold(f"{name} {last}") in taken:
                last += 1
            if len(f"{name} {last}") > MAX_NAME:
                raise Unreadable(f"a name holds at most {MAX_NAME} characters, its number included")
            yield f"{name} {last}"

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        """What a unit gets for each field that is left blank."""
        fight, unit = enlist(fight, "?", default_side(fight))
        fight = self._fill_in(fight, unit).tell(Added(unit))
        return {field.name: field.shown(fight, unit) for field in _addable(fight)}


def enlist(fight: Fight, name: str, side: str) -> tuple[Fight, UnitId]:
    """Put a unit with blank sheets on the roster. The caller tells `Added` when it is ready."""
    numbering = NUMBERING.of(fight)
    unit, numbers = UnitId(numbering.last_id + 1), numbering.numbers
    stem, number = stem_and_number(fold(name))
    if number is not None and fold(name).endswith(f" {number}"):
        numbers = {**numbers, stem: max(number, numbers.get(stem, 0))}
    sheets = {sheet.key: sheet.blank for module in fight.modules for sheet in module.sheets}
    fight = replace(fight, units={**fight.units, unit: Unit(unit, name, side, sheets=sheets)})
    return count_sides(NUMBERING.put(fight, Numbering(unit, numbers))), unit


def arrive(fight: Fight, added: Sequence[UnitId]) -> Fight:
    """Announce new units, and give each its place unless it is in reserve."""
    for reserve, hidden in ((False, False), (False, True), (True, False), (True, True)):
        own = (fight.units[unit] for unit in added)
        if some := [u.id for u in own if (u.reserve, u.hidden) == (reserve, hidden)]:
            joins = "joins" if len(some) == 1 else "join"
            where = fight.side(some[0]) + ", in reserve" * reserve
            fight = fight.say(f"{listed(map(who, some))} {joins} {where}")
    for unit in added:
        if not fight.units[unit].reserve:
            fight = fight.tell(Arrived(unit))
    return fight


def dismiss(fight: Fight, unit: UnitId) -> Fight:
    """Take a unit off the roster, and with it whatever waits on it."""
    fight = fight.tell(Removed(unit)).forget_frames(unit)
    others = {key: other for key, other in fight.units.items() if key != unit}
    return count_sides(replace(fight, units=others))


class Remove(Action, frozen=True):
    """Take units off the roster."""

    verb = "remove"
    key = "X"
    prepares = True

    units: Targets

    def apply(self, fight: Fight) -> Fight:
        fight = fight.say(f"Removed: {listed(map(who, self.units))}")
        for unit in self.units:
            if unit in fight.units:
                fight = dismiss(fight, unit)
        if not fight.units:
            return replace(fight, waiting=()).with_scene(stage=Stage.SETUP, round=0)
        return fight
