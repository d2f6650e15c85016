"""Typed handles on the state that a ruleset or an add-on owns.

The shape is a frozen `msgspec.Struct` with a default for every field. The key is part of the save
format.
"""

from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.fields import Field
from tracker.engine.fight import Fight
from tracker.engine.kinds import Kind
from tracker.engine.text import UnitId

S = TypeVar("S", bound=Struct)


class _Slice(Generic[S]):
    def __init__(
        self,
        key: str,
        shape: type[S],
        *,
        fleeting: bool | tuple[str, ...] = (),
        incidental: tuple[str, ...] = (),
    ) -> None:
        """`fleeting` marks all of it, or the attributes named, as the turn's book-keeping: who has
        acted, and what is spent. Reverting an old step leaves those as they are.

        `incidental` attributes are what an action uses up or notes on its way, such as an aim or a
        range. They are fleeting in a step that did something more."""
        self.key = key
        self.shape = shape
        self.blank = shape()
        self.fleeting = [(key,)] if fleeting is True else [(key, name) for name in fleeting or ()]
        self.incidental = [(key, name) for name in incidental]


class Record(_Slice[S]):
    """One value for the whole fight. A step stores it whole, so keep apart what changes apart."""

    def of(self, fight: Fight) -> S:
        value: S = fight.records.get(self.key, self.blank)
        return value

    def put(self, fight: Fight, value: S) -> Fight:
        return replace(fight, records={**fight.records, self.key: value})

    def change(self, fight: Fight, **changes: Any) -> Fight:
        return self.put(fight, replace(self.of(fight), **changes))

    def field(self, name: str, kind: Kind[Any], help: str) -> Field:
        """The attribute `name` as a field of `set fight`."""
        attribute = name.replace("-", "_")
        return Field.of_fight(
            name,
            kind,
            help,
            get=lambda fight: getattr(self.of(fight), attribute),
            put=lambda fight, value: self.change(fight, **{attribute: value}),
        )


class Sheet(_Slice[S]):
    """One value for each unit, kept in that unit's record."""

    def of(self, fight: Fight, unit: UnitId) -> S:
        value: S = fight.units[unit].sheets.get(self.key, self.blank)
        return value

    def put(self, fight: Fight, unit: UnitId, value: S) -> Fight:
        sheets = fight.units[unit].sheets
        if sheets.get(self.key) == value:
            return fight
        return fight.with_unit(unit, sheets={**sheets, self.key: value})

    def change(self, fight: Fight, unit: UnitId, /, **changes: Any) -> Fight:
        return self.put(fight, unit, replace(self.of(fight, unit), **changes))

    def field(self, name: str, kind: Kind[Any], help: str, *, lasting: bool = True) -> Field:
        """The attribute `name` as a field of `add` and `set`."""
        attribute = name.replace("-", "_")
        return Field(
            name,
            kind,
            help,
            get=lambda fight, unit: getattr(self.of(fight, unit), attribute),
            put=lambda fight, unit, value: self.change(fight, unit, **{attribute: value}),
            lasting=lasting,
        )
