"""The `counter` command."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from tracker.engine.effects import catalogue
from tracker.engine.errors import Ambiguous, Blocked, Unreadable
from tracker.engine.house_rules.counters import (
    DEFINED,
    FIGHT,
    LARGEST,
    Defined,
    Tally,
    counts_of,
    define,
    give,
    in_words,
    keep,
    tally,
    value,
)
from tracker.engine.language.names import fold, matches
from tracker.engine.language.words import Word
from tracker.engine.ruleset.action import Action, Arg
from tracker.engine.ruleset.common_fields import LEADING, TRAILING
from tracker.engine.ruleset.effect import PERIODS
from tracker.engine.ruleset.fields import NOBODY
from tracker.engine.ruleset.kinds import UNITS, YES_NO, Choice, Kind, Number, Text
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, excerpt, listed, who

LONGEST_NAME = 24
TAKEN = ("units", "names", "copies", "from", "round", "notes", "activations", "formation", "traits")
"""The arguments of `add` and `set`, and the fields that house rules bring."""


class Name(Text):
    """`Hit Dice` is `hit-dice`, so that it can be typed before an =."""

    def __init__(self) -> None:
        super().__init__(LONGEST_NAME, empty=False, known=lambda f: DEFINED.of(f).counters)

    def parse(self, fight: Fight, word: Word) -> str:
        name = "-".join(super().parse(fight, word).lower().split())
        if not re.fullmatch(r"[^\W\d]([\w-]*\w)?", name):
            raise Unreadable(
                f"takes letters, digits and hyphens after a letter, not {excerpt(name)}"
            )
        return name


class Whose(Kind[tuple[UnitId, ...] | str]):
    hint = "UNITS|fight"
    names_itself = True

    def parse(self, fight: Fight, word: Word) -> tuple[UnitId, ...] | str:
        typed, called = fold(word.text), UNITS.candidates(fight)
        if not (typed and FIGHT.startswith(typed)) or (
            typed != FIGHT and typed in map(fold, called)
        ):
            return UNITS.parse(fight, word)
        if typed != FIGHT and (others := matches(typed, called)):
            raise Ambiguous(f"{word.text} could be {listed([FIGHT, *others], 'or', most=5)}")
        return FIGHT

    def show(self, fight: Fight, value: tuple[UnitId, ...] | str) -> str:
        return value if isinstance(value, str) else UNITS.show(fight, value)

    def typed(self, text: str) -> str:
        return UNITS.typed(text)

    def candidates(self, fight: Fight) -> Sequence[str]:
        return [FIGHT, *UNITS.candidates(fight)]


def _part(kind: Kind[Any], help: str, name: str = "") -> Arg:
    return Arg(kind, help, keyed=True, name=name)


class Define(Action, frozen=True):
    """Make a counter of your own, such as ammo, or with for=fight a clock. It is then a field
    like any other."""

    verb = "counter"
    title = "Make a counter"
    prepares = True

    name: Annotated[str, Arg(Name(), "New, or one to write again", rest=True)]
    most: Annotated[int | None, _part(Number(1, LARGEST), "The most that it holds", "max")] = None
    start: Annotated[int | None, _part(Number(0, LARGEST), "Where it starts")] = None
    whose: Annotated[
        tuple[UnitId, ...] | str, _part(Whose(), "Some units, or the fight for a clock", "for")
    ] = ()
    reset: Annotated[str | None, _part(Choice(*PERIODS), "Back to its start each…")] = None
    secret: Annotated[bool, _part(YES_NO, "The players have no sign of it")] = False
    hurts: Annotated[str | None, _part(Choice("up", "down"), "The way that a cost moves it")] = None
    remove: Annotated[bool, _part(YES_NO, "Forget it")] = False

    def _tally(self) -> Tally:
        is_clock = self.whose == FIGHT
        start = (0 if is_clock else self.most or 0) if self.start is None else self.start
        if self.most is not None and start > self.most:
            raise Unreadable(f"start takes at most the max of {self.most}, not {start}")
        fills = not start and (is_clock or self.most is not None)
        return Tally(
            "fight" if is_clock else "some" if self.whose else "all",
            *(self.most, start, self.reset or "", self.secret),
            rises=self.hurts == "up" if self.hurts else fills,
        )

    def apply(self, fight: Fight) -> Fight:
        name, old = self.name, DEFINED.of(fight).counters.get(self.name)
        units = () if isinstance(self.whose, str) else self.whose
        if self.remove:
            return self._removed(fight, old, units)
        if name in _taken(fight):
            raise Blocked(f"{name} is a field already: set it, or give the counter another name")
        own = self._tally()
        if old and (old.scope == FIGHT) != (own.scope == FIGHT):
            raise Blocked(f"{name} is {_whose(old, ())} already: remove=yes forgets that first")
        fight = fight if units and old and old.scope == "all" else define(fight, name, own)
        for unit in units or (NOBODY, *fight.units):
            fight = _within_bounds(give(fight, unit, name, own if units else None), unit, name)
        return fight.say(f"{name}, {_whose(own, units)}: {in_words(own)}", secret=True)

    def _removed(self, fight: Fight, old: Tally | None, units: Sequence[UnitId]) -> Fight:
        name = self.name
        if old is None:
            raise Blocked(f"you have made no counter called {name}")
        if units and old.scope != "some":
            raise Blocked(f"{name} is {_whose(old, ())}, so it is removed whole: leave out for")
        effects = catalogue.known(fight).own.values()
        paying = [
            e.name for e in effects if any(c.cost and c.cost.counter == name for c in e.clauses)
        ]
        if paying and not units:
            raise Blocked(f"{listed(paying)} would have nothing to pay with: change that first")
        for unit in units or (NOBODY, *fight.units):
            counts = counts_of(fight := give(fight, unit, name, None), unit)
            values = {key: now for key, now in counts.values.items() if key != name}
            fight = keep(fight, unit, replace(counts, values=values))
        if not units:
            kept = {key: each for key, each in DEFINED.of(fight).counters.items() if key != name}
            fight = DEFINED.put(fight, Defined(kept))
        whom = f" for {listed(map(who, units))}" if units else ""
        return fight.say(f"{name} is no longer counted{whom}", secret=True)

    def outlook(self, fight: Fight) -> str:
        own, units = self._tally(), () if isinstance(self.whose, str) else self.whose
        return "" if self.remove else f"{_whose(own, units)}: {in_words(own)}"

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        own = replace(
            self, start=None if (self.start or 0) > (self.most or LARGEST) else self.start
        )
        made = own._tally()
        return {
            "start": str(made.start),
            "for": "every unit",
            "hurts": "up" if made.rises else "down",
        }


def _within_bounds(fight: Fight, unit: UnitId, name: str) -> Fight:
    """A counter that is written again keeps its value, as far as it fits."""
    own, now = tally(fight, unit, name), value(name, fight, unit)
    if own is None or own.most is None or (now or 0) <= own.most:
        return fight
    counts = counts_of(fight, unit)
    return keep(fight, unit, replace(counts, values={**counts.values, name: own.most}))


def _whose(own: Tally, units: Sequence[UnitId]) -> str:
    if own.scope == "some":
        return f"for {listed(map(who, units)) or 'some units'}"
    return "a clock" if own.scope == FIGHT else "for every unit"


def _taken(fight: Fight) -> set[str]:
    """Those of add-ons that are off too, since they may be switched on."""
    fields = [*LEADING, *TRAILING]
    for module in (fight.rules, *fight.book.addons):
        fields += [*module.fields(fight), *module.fight_fields(fight)]
    return {*TAKEN, *(field.name for field in fields)}
