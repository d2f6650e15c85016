"""A fight as one audience may see it: the GM, the players, or one seat."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import cycle, islice

from msgspec import Struct

from tracker.engine.memo import latest
from tracker.engine.state.fight import PLAYERS, Fight, Line, Unit
from tracker.engine.state.seating import Seat
from tracker.engine.text import (
    OTHER_SIDES,
    Listing,
    Mention,
    Part,
    Private,
    Span,
    Tone,
    UnitId,
    gm_only,
    parts,
)
from tracker.engine.view.name_lists import listed_in_runs


def private(fight: Fight, unit: UnitId, text: object, instead: str = "") -> str:
    """A figure of this unit's, which the players read only if it is on their side."""
    return str(text) if fight.units[unit].is_pc or text == "" else gm_only(text, instead)


def unless_aliased(fight: Fight, unit: UnitId, text: str) -> str:
    """Words that name this unit's gear, which could tell the players who is behind an alias."""
    return gm_only(text) if text and fight.units[unit].alias else text


@latest
def _side_tones(
    sides: Sequence[str], units: Mapping[UnitId, Unit], players: bool
) -> dict[str, Tone]:
    """A side that the players cannot see takes no colour from those that they can."""
    seen = {unit.side for unit in units.values() if not unit.unseen} if players else set(sides)
    others = (side for side in sides if side in seen and side != PLAYERS)
    return dict(zip(others, cycle(OTHER_SIDES)))


@lru_cache(maxsize=2048)
def _parsed(marked: str) -> tuple[Part, ...]:
    """A step leaves most of what the screen says as it was."""
    return tuple(Span(part) if isinstance(part, str) else part for part in parts(marked))


class View(Struct, frozen=True):
    fight: Fight
    players: bool = False
    seat: Seat | None = None
    """With `players`: all that they see, and what is this seat's and its side's besides."""

    def owns(self, unit: UnitId) -> bool:
        return self.seat is not None and unit in self.seat.units

    def _is_on(self, side: str) -> bool:
        return self.seat is not None and side in self.seat.sides

    def sees(self, unit: UnitId) -> bool:
        if not (self.players and (own := self.fight.units[unit]).unseen):
            return True
        return self.owns(unit) if own.reserve else self._is_on(own.side)

    def hears(self, line: Line) -> bool:
        return not (self.players and line.secret) or self._is_on(line.known_to)

    def seen(self, units: Iterable[UnitId]) -> list[UnitId]:
        """Count and list units through this, so that a hidden one leaves no gap."""
        return [unit for unit in units if self.sees(unit)] if self.players else list(units)

    def knows(self, unit: UnitId) -> bool:
        """Whether the audience may see this unit's sheet and exact figures."""
        return not self.players or (own := self.fight.units[unit]).is_pc or self._is_on(own.side)

    def knows_by_name(self, unit: UnitId) -> bool:
        """Whether it may also read what would tell it who is behind an alias."""
        own = self.fight.units[unit]
        return self.knows(unit) and self.name(own) == own.name

    def may_read(self, marked: str) -> bool:
        return not self.players or all(
            self.sees(part.unit) for part in parts(marked) if isinstance(part, Mention)
        )

    def name(self, unit: Unit | Mention) -> str:
        if not (self.players and unit.alias):
            return unit.name
        return (
            unit.name if self.owns(unit.id if isinstance(unit, Unit) else unit.unit) else unit.alias
        )

    def names(self, units: Iterable[UnitId]) -> list[str]:
        return [self.name(self.fight.units[unit]) for unit in self.seen(units)]

    def side_tone(self, side: str) -> Tone:
        if side == PLAYERS:
            return Tone.FRIEND
        return _side_tones(self.fight.scene.sides, self.fight.units, self.players).get(
            side, Tone.FOE
        )

    def tone(self, unit: UnitId) -> Tone:
        return self.side_tone(self.fight.units[unit].side)

    def _span(self, part: str | Mention | Private) -> Span:
        if isinstance(part, Mention):
            if unit := self.fight.units.get(part.unit):
                name = self.name(unit) if unit.alias else unit.name
                return Span(name, self.side_tone(unit.side))
            return Span(self.name(part), Tone.MUTED)
        if isinstance(part, Private):
            return Span(part.instead if self.players else part.text)
        return Span(part)

    def spans(self, text: str | Iterable[Part]) -> list[Span]:
        spans: list[Span] = []
        rest = iter(_parsed(text) if isinstance(text, str) else text)
        for part in rest:
            if isinstance(part, Span):
                spans.append(part)
            elif isinstance(part, Listing):
                spans += listed_in_runs(self.spans(islice(rest, part.count)), part.last, part.most)
            else:
                spans.append(self._span(part))
        return spans

    def plain(self, text: str | Iterable[Part]) -> str:
        return "".join(span.text for span in self.spans(text))
