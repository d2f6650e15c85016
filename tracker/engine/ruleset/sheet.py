"""A typed handle on what a ruleset or an add-on keeps for each unit."""

from typing import Any

from msgspec.structs import replace

from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.kinds import Kind
from tracker.engine.ruleset.record import Handle, S
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId


class Sheet(Handle[S]):
    """One value for each unit, kept in that unit's record."""

    def of(self, fight: Fight, unit: UnitId) -> S:
        value: S = fight.units[unit].sheets.get(self.key, self.blank)
        return value

    def put(self, fight: Fight, unit: UnitId, value: S) -> Fight:
        own = fight.units[unit]
        if own.sheets.get(self.key) == value:
            return fight
        (sheets := own.sheets.copy())[self.key] = value
        (units := dict(fight.units))[unit] = replace(own, sheets=sheets)
        return replace(fight, units=units)

    def change(self, fight: Fight, unit: UnitId, /, **changes: Any) -> Fight:
        return self.put(fight, unit, replace(self.of(fight, unit), **changes))

    def field(
        self,
        name: str,
        kind: Kind[Any],
        help: str,
        *,
        lasting: bool = True,
        headings: tuple[str, ...] = (),
    ) -> Field:
        """The attribute `name` as a field of `add` and `set`."""
        attribute = name.replace("-", "_")
        return Field(
            name,
            kind,
            help,
            get=lambda fight, unit: getattr(self.of(fight, unit), attribute),
            put=lambda fight, unit, value: self.change(fight, unit, **{attribute: value}),
            lasting=lasting,
            headings=headings,
        )
