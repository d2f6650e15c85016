"""Giving players their seats."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec.structs import replace

from tracker.engine.errors import Unreadable, refuse_if
from tracker.engine.language import names
from tracker.engine.language.names import fold
from tracker.engine.language.words import Item, Word
from tracker.engine.ruleset.action import Action, Arg
from tracker.engine.ruleset.fields import Option
from tracker.engine.ruleset.kinds import UNITS, YES_NO, Choice, Kind, Text
from tracker.engine.ruleset.record import Record
from tracker.engine.state.fight import PLAYERS, Fight
from tracker.engine.state.seating import ACT, ANSWER, KEY, WATCH, Holding, Seat, Seating
from tracker.engine.text import UnitId, listed, who

SEATING = Record(KEY, Seating)
RIGHTS = Option(
    KEY,
    Choice(ACT, ANSWER, WATCH),
    ACT,
    "What a player's seat may do: act, only answer what is waiting, or only watch",
)


def _seat(fight: Fight, name: str, holding: Holding) -> Seat:
    squad = fight.rules.squad
    own = [
        unit
        for unit in fight.units.values()
        if holding.has(unit.id, squad(fight, unit.id) if holding.squads else None, unit.side)
    ]
    return Seat(name, tuple(unit.id for unit in own), frozenset(unit.side for unit in own))


def holdings(fight: Fight) -> dict[str, Holding]:
    """Of every seat: those that were given, and then each PC's own."""
    seating = SEATING.of(fight)
    taken = set(map(fold, seating.given))
    pcs = (u for u in fight.units.values() if u.is_pc and u.id not in seating.unseated)
    return seating.given | {u.name: Holding((u.id,)) for u in pcs if fold(u.name) not in taken}


def _spelt(fight: Fight, name: str) -> str | None:
    return next((each for each in holdings(fight) if fold(each) == fold(name)), None)


def seat_called(fight: Fight, name: str) -> Seat | None:
    """By its whole name, since a part could come to mean another player's."""
    spelt = _spelt(fight, name)
    return None if spelt is None else _seat(fight, spelt, holdings(fight)[spelt])


def carried(fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId]) -> Fight:
    """Seat those who come from another fight as they were there. A seat given here stands."""
    old, here = SEATING.of(source), SEATING.of(fight)
    given, taken = dict(here.given), set(map(fold, here.given))
    for name, holding in old.given.items():
        if any(unit in ids for unit in _seat(source, name, holding).units):
            units = tuple(ids[unit] for unit in holding.units if unit in ids)
            if fold(name) not in taken:
                given[name] = replace(holding, units=units)
            elif name in given and not _seat(fight, name, given[name]).units:
                given[name] = replace(holding, units=units)  # its PCs have just been replaced
    unseated = (*here.unseated, *(ids[unit] for unit in old.unseated if unit in ids))
    seating = Seating(given, unseated)
    return fight if seating == here else SEATING.put(fight, seating)


class Holdable(Kind[Holding]):
    """Units, squads and sides. A squad that bears its leader's name means the whole squad."""

    hint = "UNITS"
    names_itself = True

    def parse(self, fight: Fight, word: Word) -> Holding:
        groups = names.groups(fight)
        units: list[UnitId] = []
        whole: list[str] = []
        for item in word.items:
            found = UNITS.parse(fight, Word((item,)))
            if group := self._group(fight, item, found, groups):
                whole.append(group)
            else:
                units += found
        whole = list(dict.fromkeys(whole))
        sides = tuple(name for name in whole if name in fight.scene.sides)
        squads = tuple(name for name in whole if name not in sides)
        return Holding(tuple(dict.fromkeys(units)), squads, sides)

    def _group(
        self, fight: Fight, item: Item, found: Sequence[UnitId], groups: Mapping[str, object]
    ) -> str | None:
        fitting = names.matches(item.text, groups)
        exact = [name for name in fitting if fold(name) == fold(item.text)]
        if exact and exact[0] in fight.scene.sides:  # a unit of that name comes first
            return exact[0] if all(fight.side(unit) == exact[0] for unit in found) else None
        is_a_unit = names.matches(item.text, fight.names(fight.units))
        return next(iter(exact or (() if is_a_unit else fitting)), None)

    def show(self, fight: Fight, value: Holding) -> str:
        return ", ".join([*fight.names(value.units), *value.squads, *value.sides])

    def typed(self, text: str) -> str:
        return UNITS.typed(text)

    def candidates(self, fight: Fight) -> Sequence[str]:
        return UNITS.candidates(fight)


SEAT_NAME = Text(names.MAX_NAME, empty=False, hint="NAME", known=holdings)


class GiveSeat(Action, frozen=True):
    """Give a player some units, a squad or a side, to see and to play from a seat. Each PC has a
    seat of its own name already. On the screen, @ shows the link for each phone."""

    verb = "seat"
    title = "Seat a player"
    prepares = True

    name: Annotated[str, Arg(SEAT_NAME, "The player, or the army")]
    units: Annotated[Holding | None, Arg(Holdable(), "Units, a squad or a side")] = None
    remove: Annotated[bool, Arg(YES_NO, "End the seat", keyed=True)] = False

    def apply(self, fight: Fight) -> Fight:
        if self.remove == (self.units is not None):
            raise Unreadable("a seat takes its units, or else remove=yes")
        return self._end(fight) if self.units is None else self._give(fight, self.units)

    def _give(self, fight: Fight, holding: Holding) -> Fight:
        fight = SEATING.change(fight, given=SEATING.of(fight).given | {self.name: holding})
        held = listed([*map(who, holding.units), *holding.squads, *holding.sides])
        fight = fight.say(f"{self.name} has a seat, with {held}", secret=True)
        sides = _seat(fight, self.name, holding).sides
        if len(sides) > 1:
            return fight.warn(f"{self.name} now sees all that {listed(sorted(sides))} keep hidden")
        if sides != {PLAYERS} and holding.units:
            (side,) = sides
            return fight.warn(f"{self.name} now sees the figures and hidden units of all {side}")
        return fight

    def _end(self, fight: Fight) -> Fight:
        refuse_if(not _spelt(fight, self.name) and f"there is no seat called {self.name}")
        seating = SEATING.of(fight)
        given = {name: own for name, own in seating.given.items() if name != self.name}
        pcs = (u.id for u in fight.units.values() if u.is_pc and fold(u.name) == fold(self.name))
        fight = SEATING.put(fight, Seating(given, tuple(dict.fromkeys((*seating.unseated, *pcs)))))
        return fight.say(f"{self.name} no longer has a seat", secret=True)
