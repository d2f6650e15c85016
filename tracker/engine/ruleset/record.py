"""Typed handles on the state that a ruleset or an add-on owns: a `Record` is the whole fight's.

The shape is a frozen `msgspec.Struct` with a default for every field. The key is part of the save
format.
"""

from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.kinds import Kind
from tracker.engine.state.fight import Fight

S = TypeVar("S", bound=Struct)


class Handle(Generic[S]):
    def __init__(
        self,
        key: str,
        shape: type[S],
        *,
        fleeting: bool | tuple[str, ...] = (),
        incidental: tuple[str, ...] = (),
        aside: tuple[str, ...] = (),
    ) -> None:
        """`fleeting` marks all of it, or the attributes named, as the turn's book-keeping: who has
        acted, and what is spent. Reverting an old step leaves those as they are.

        `incidental` attributes are what an action uses up or notes on its way, such as an aim or a
        range. They are fleeting in a step that did something more.

        Attributes that are `aside` have no bearing on a unit as a target, as its place in the order
        has none. Advice takes units that differ only in those for alike."""
        self.key = key
        self.shape = shape
        self.blank = shape()
        self.aside = {name: getattr(self.blank, name) for name in aside}
        self.fleeting = [(key,)] if fleeting is True else [(key, name) for name in fleeting or ()]
        self.incidental = [(key, name) for name in incidental]


class Record(Handle[S]):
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
