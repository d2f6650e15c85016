"""Turn orders, ready-made. A ruleset gets one by subclassing it in place of `Ruleset`.

Each gives every standing unit one turn a round, with one action in it, and sees to latecomers, the
fallen, hidden units, `swap` and the Initiative pane. They differ only in `place`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Struct

from tracker.engine.commands import turns
from tracker.engine.display.panes import mark_of
from tracker.engine.effects import reactions
from tracker.engine.effects.modifiers import Modifier, Modifiers
from tracker.engine.effects.offering import Pending
from tracker.engine.effects.total_roll import TotalRoll
from tracker.engine.effects.using_up import taking
from tracker.engine.errors import refuse_if
from tracker.engine.language.words import quote
from tracker.engine.memo import latest
from tracker.engine.ruleset import activations
from tracker.engine.ruleset.action import Arg
from tracker.engine.ruleset.effect import INITIATIVE, Situation
from tracker.engine.ruleset.frames import Blank, Then
from tracker.engine.ruleset.kinds import Number
from tracker.engine.ruleset.record import Record
from tracker.engine.ruleset.ruleset import Ruleset
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.fight import Fight, Unit
from tracker.engine.text import UnitId, listed, muted, who
from tracker.engine.view.shapes import Row, Slot
from tracker.engine.view.view import View


class Place(Struct, frozen=True):
    """Of units with one `initiative`, the lower `tiebreak` goes first. At 0 it is the unit's id."""

    initiative: int | None = None
    tiebreak: int = 0
    acted: bool = False


class Turn(Struct, frozen=True):
    unit: UnitId | None = None
    spent: bool = False


PLACE = Sheet("turns.seat", Place, fleeting=("acted",), aside=Place.__struct_fields__)
TURN = Record("turns.turn", Turn, fleeting=True)


def _tiebreak(fight: Fight, unit: UnitId) -> int:
    return PLACE.of(fight, unit).tiebreak or unit


def _reordered(fight: Fight) -> Fight:
    """A turn that has yet to be used goes to whoever is now first."""
    return fight if TURN.of(fight).spent else TURN.put(fight, Turn())


class Swap(turns.Swap, frozen=True):
    """Swap two places in the order."""

    def apply(self, fight: Fight) -> Fight:
        refuse_if(turns.not_live(fight))
        places = {
            unit: (PLACE.of(fight, other).initiative, _tiebreak(fight, other))
            for unit, other in ((self.a, self.b), (self.b, self.a))
        }
        for unit, (initiative, tiebreak) in places.items():
            fight = PLACE.change(fight, unit, initiative=initiative, tiebreak=tiebreak)
        return _reordered(fight).say(f"{who(self.a)} and {who(self.b)} swap places")


class Init(turns.Init, frozen=True):
    """Give a unit's initiative, or mend it."""

    result: Annotated[int, Arg(Number(-999, 999), "The total")]  # type: ignore[assignment]

    def apply(self, fight: Fight) -> Fight:
        if isinstance(fight.top, InitiativeRoll) and fight.top.unit == self.unit:
            fight = fight.pop()
        fight = PLACE.change(fight, self.unit, initiative=self.result)
        return _reordered(fight).say(f"{who(self.unit)} has initiative {self.result}")


def _yet_to_roll(fight: Fight) -> list[UnitId]:
    return [unit for unit in fight.standing() if PLACE.of(fight, unit).initiative is None]


def _by_initiative(fight: Fight) -> "ByInitiative":
    assert isinstance(fight.rules, ByInitiative)
    return fight.rules


class BeforeInitiative(Pending, frozen=True, tag="turns.seating"):
    """A unit's roll for initiative, before any effect has been taken for it."""

    unit: UnitId

    def situations(self, fight: Fight) -> Sequence[Situation]:
        return (Situation(self.unit, frozenset({INITIATIVE}), frozenset({"bonus"})),)

    def about(self, fight: Fight) -> str:
        return f"{who(self.unit)} is about to roll initiative"

    def passing(self) -> str:
        return "Go on without"

    def resume(self, fight: Fight) -> Fight:
        if self.unit not in _yet_to_roll(fight):
            return fight
        fight, found = taking(fight, *self.situations(fight))
        return fight.push(InitiativeRoll(self.unit, found))


class InitiativeRoll(TotalRoll, frozen=True, tag="turns.initiative"):
    """Its form has a row for everyone whose roll is called for, since they call out of order."""

    changes: Modifiers = ()

    def dice(self, fight: Fight) -> str:
        return _by_initiative(fight).initiative_dice(fight, self.unit)

    def text(self, fight: Fight) -> str:
        return f"{who(self.unit)} rolls initiative"

    def added(self, fight: Fight) -> Sequence[Modifier]:
        own = _by_initiative(fight).initiative_bonus(fight, self.unit)
        return Modifier("bonus", own or 0, "bonus"), *self.changes

    def knows_its_sum(self, fight: Fight) -> bool:
        return _by_initiative(fight).initiative_bonus(fight, self.unit) is not None

    def came_to(self, fight: Fight, total: int) -> Fight:
        return PLACE.change(fight, self.unit, initiative=total)

    def _called_for(self, fight: Fight) -> list[UnitId]:
        return [unit for unit in _yet_to_roll(fight) if fight.asks(unit)]

    def blanks(self, fight: Fight) -> Sequence[Blank]:
        units = self._called_for(fight)
        return [Blank(who(u), "the total", by=(u,)) for u in units] if len(units) > 1 else ()

    def alone(self, fight: Fight, place: int) -> Fight:
        unit = self._called_for(fight)[place]
        return fight if unit == self.unit else BeforeInitiative(unit).resume(fight)

    def heading(self, fight: Fight) -> str:
        return "Initiative"

    def filled(self, fight: Fight, texts: Sequence[str]) -> Sequence[str]:
        names = fight.names(self._called_for(fight))
        given = [f"init {quote(n)} {quote(t)}" for n, t in zip(names, texts, strict=True) if t]
        return [*given, *["dice"] * (len(names) - len(given))]


class CallOn(Then, frozen=True, tag="turns.call-on"):
    def resume(self, fight: Fight) -> Fight:
        return fight.rules.tidy(fight)


class AnyOrder(Ruleset):
    """Units go in any order. Acting with one that has yet to go gives it the turn."""

    ends_turns = True
    _brings: ClassVar[dict[str, Sequence[Any]]] = {
        "sheets": (PLACE,),
        "records": (TURN,),
        "actions": (Swap,),
    }

    def __init_subclass__(cls) -> None:
        """What the order needs is listed after the subclass's own, whose verbs prevail."""
        for name, brought in cls._brings.items():
            own = tuple(getattr(cls, name))
            verbs = {each.verb for each in own} if name == "actions" else ()
            kept = (x for x in brought if x not in own and getattr(x, "verb", None) not in verbs)
            setattr(cls, name, (*own, *kept))

    def place(self, fight: Fight, unit: UnitId) -> tuple[int, ...]:
        """The lowest goes first. Units that share a place may go in any order."""
        return ()

    def place_in_lap(self, fight: Fight, unit: UnitId) -> tuple[int, ...]:
        return *self.place(fight, unit), _tiebreak(fight, unit)

    def _due(self, fight: Fight, unit: UnitId) -> tuple[int, ...]:
        return activations.taken(fight, unit), *self.place(fight, unit)

    def _ranked(self, fight: Fight) -> list[UnitId]:
        return sorted(fight.standing(), key=lambda unit: self.place_in_lap(fight, unit))

    def _to_come(self, fight: Fight) -> list[UnitId]:
        left = (unit for unit in self._ranked(fight) if not self.acted(fight, unit))
        return sorted(left, key=lambda unit: activations.taken(fight, unit))

    def in_line(self, fight: Fight) -> Iterable[UnitId]:
        return [*self._to_come(fight), *self._ranked(fight)]

    def start(self, fight: Fight) -> Fight:
        return self._new_round(fight)

    def _new_round(self, fight: Fight) -> Fight:
        for unit in fight.units:
            fight = PLACE.change(fight, unit, acted=False)
        return TURN.put(fight, Turn()).begin_round()

    def next_turn(self, fight: Fight) -> Fight:
        for unit in self.active(fight):
            fight = self.set_acted(fight, unit, True).end_turn(unit)
        return TURN.put(fight, Turn())

    def tidy(self, fight: Fight) -> Fight:
        if self.active(fight) or not fight.standing():
            return fight
        fight = fight if self._to_come(fight) else self._new_round(fight)
        unit = self._to_come(fight)[0]
        return TURN.put(fight, Turn(unit)).begin_turn(unit)

    def active(self, fight: Fight) -> Sequence[UnitId]:
        unit = TURN.of(fight).unit
        if unit is None or unit not in fight.units or fight.units[unit].out:
            return ()
        return () if self.acted(fight, unit) else (unit,)

    def turn_blocked(self, fight: Fight, unit: UnitId, *, by_acting: bool) -> str | None:
        if unit in self.active(fight):
            return None
        if self.acted(fight, unit):
            return f"{who(unit)} has had its turn"
        used = self.active(fight) if TURN.of(fight).spent else ()
        first = next(each for each in self._to_come(fight) if each not in used)
        ahead = by_acting and self._due(fight, first) < self._due(fight, unit)
        return f"{who(first)} goes first" if ahead else None

    def give_turn(self, fight: Fight, unit: UnitId) -> Fight:
        if unit in self.active(fight):
            return fight
        fight = self.next_turn(fight) if TURN.of(fight).spent else fight
        return TURN.put(self.set_acted(fight, unit, False), Turn(unit)).begin_turn(unit)

    def acted(self, fight: Fight, unit: UnitId) -> bool:
        return PLACE.of(fight, unit).acted

    def set_acted(self, fight: Fight, unit: UnitId, acted: bool) -> Fight:
        return PLACE.change(fight, unit, acted=acted)

    def action_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        spent = TURN.of(fight) == Turn(unit, spent=True)
        return f"{who(unit)} has taken this turn's action" if spent else None

    def spend_action(self, fight: Fight, unit: UnitId) -> Fight:
        return TURN.change(fight, spent=True) if unit in self.active(fight) else fight

    def _places(self, view: View) -> list[tuple[UnitId, int]]:
        ranked = view.seen(self._ranked(view.fight)) if view.fight.live else []
        return [*((unit, 0) for unit in ranked), *activations.further_places(view.fight, ranked)]

    def order(self, view: View) -> Iterable[Slot]:
        return [Slot(self._figure(view.fight, unit), (unit,)) for unit, _ in self._places(view)]

    def _figure(self, fight: Fight, unit: UnitId) -> str:
        initiative = PLACE.of(fight, unit).initiative
        return "" if initiative is None else str(initiative)

    def initiative(self, view: View) -> Iterable[Row]:
        current = self.seems_active(view)
        for unit, nth in self._places(view):
            figure = "" if nth else self._figure(view.fight, unit)
            cells = (muted(figure and figure.rjust(2)), who(unit))
            yield Row(cells, unit, mark_of(view.fight, unit, current, nth))

    def moment(self, view: View) -> str:
        return listed(map(who, self.seems_active(view)))


@latest
def _best_of_sides(units: Mapping[UnitId, Unit]) -> dict[str, int]:
    given = ((u.side, u.sheets.get(PLACE.key, PLACE.blank).initiative) for u in units.values())
    return dict(sorted((side, figure) for side, figure in given if figure is not None))


def side_place(fight: Fight, unit: UnitId) -> tuple[int, ...]:
    """The side with the highest initiative, if any has been given one; else the first added."""
    side = fight.side(unit)
    return -_best_of_sides(fight.units).get(side, 0), fight.scene.sides.index(side)


class BySides(AnyOrder):
    """Each side goes whole, in the order in which the sides were added."""

    def place(self, fight: Fight, unit: UnitId) -> tuple[int, ...]:
        return side_place(fight, unit)


class ByInitiative(AnyOrder):
    """Each unit rolls once, as the fight starts or as it arrives, and the highest goes first."""

    _brings: ClassVar[dict[str, Sequence[Any]]] = {
        **AnyOrder._brings,
        "frames": (BeforeInitiative, InitiativeRoll, CallOn),
        "actions": (Init, Swap),
    }

    def delay_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        if not self.rolls_initiative(fight):
            return super().delay_blocked(fight, unit)
        return self.action_blocked(fight, unit)

    def rolls_initiative(self, fight: Fight) -> bool:
        """If an option says that it does not, `place` gives the order."""
        return True

    def initiative_bonus(self, fight: Fight, unit: UnitId) -> int | None:
        """None if nobody has given it."""
        return 0

    def initiative_dice(self, fight: Fight, unit: UnitId) -> str:
        return "1d20"

    def place(self, fight: Fight, unit: UnitId) -> tuple[int, ...]:
        return -(PLACE.of(fight, unit).initiative or 0), _tiebreak(fight, unit)

    def tidy(self, fight: Fight) -> Fight:
        if self.rolls_initiative(fight) and (due := _yet_to_roll(fight)):
            return reactions.before(fight.push(CallOn()), BeforeInitiative(due[0]))
        return super().tidy(fight)
