"""What effects change. A ruleset names the situations of a roll, and reads the modifiers here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from tracker.engine.effects import catalogue
from tracker.engine.effects.catalogue import Carried, Catalogue, Load
from tracker.engine.effects.uses import UNNAMED, Power, is_secret, keeps_secrets
from tracker.engine.memo import latest
from tracker.engine.ruleset.effect import (
    INITIATIVE,
    MOMENTS,
    MOVING,
    ROLLS,
    Changeable,
    Clause,
    Situation,
    Sum,
)
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, gm_only


class Modifier(Struct, frozen=True, array_like=True):
    """One change, and the effect that makes it. A `secret` name is not for the players."""

    change: str
    amount: int
    name: str
    secret: bool = False

    @property
    def why(self) -> str:
        """As marked text."""
        return gm_only(self.name, UNNAMED) if self.secret else self.name


Modifiers = tuple[Modifier, ...]


def holds(clause: Clause, words: frozenset[str], home: str = ROLLS) -> bool:
    """A clause that names no other moment is about the one that is `home` to its change."""
    at_home = home in words
    held = words | {ROLLS} if at_home else words - {ROLLS}
    if not all(held.intersection(group) for group in clause.on):
        return False
    return at_home or any(word in MOMENTS and word in held for each in clause.on for word in each)


class Match(NamedTuple):
    """A clause that bears on a situation, and those of its changes that do."""

    carried: Carried
    place: int
    changes: tuple[tuple[str, Sum], ...]


def _matched(
    held: Iterable[Carried], situation: Situation, changeable: Mapping[str, Changeable]
) -> Iterator[Match]:
    words = situation.words
    for each in held:
        for place, clause in enumerate(each.effect.clauses):
            changes = tuple(
                (name, amount)
                for name, amount in clause.changes
                if name in situation.reads and holds(clause, words, changeable[name].moments[0])
            )
            is_set_off = clause.does and clause.on and not clause.changes
            if changes or (is_set_off and holds(clause, words)):
                yield Match(each, place, changes)


def _load(fight: Fight, situation: Situation) -> Load:
    own = catalogue.own_load(fight, situation.unit)
    if situation.formed and not (situation.chosen or situation.qualities):
        return own
    conditions, traits, _, formation = own
    if situation.chosen:
        conditions = (situation.chosen, *conditions)
    return conditions, traits, situation.qualities, formation if situation.formed else ""


def matches(fight: Fight, situation: Situation) -> Sequence[Match]:
    known, load = catalogue.known(fight), _load(fight, situation)
    asked = (load, situation.words, situation.reads)
    if (found := known.matches.get(asked)) is None:
        held = known.carried(load)
        found = known.matches[asked] = tuple(_matched(held, situation, fight.rules.changes))
    return found


def _strength(fight: Fight, situation: Situation, power: Power) -> int:
    """0 if it does not apply."""
    clause, usual = power.clause, power.usual_strength
    if clause.ask and catalogue.key(situation.chosen) != catalogue.key(power.name):
        return power.readied(fight)
    limited = clause.cost or clause.uses
    return 0 if limited and power.unaffordable(fight, usual) else usual


class Applied(NamedTuple):
    power: Power
    strength: int
    changes: tuple[tuple[str, Sum], ...]


def applied(fight: Fight, situations: Iterable[Situation]) -> list[Applied]:
    return [
        Applied(power, strength, changes)
        for situation in situations
        for carried, place, changes in matches(fight, situation)
        if (strength := _strength(fight, situation, power := Power(situation.unit, carried, place)))
    ]


def modifiers(fight: Fight, *situations: Situation) -> Modifiers:
    """Units that carry the same get the same, unless a clause has a price, uses or a choice."""
    found: Modifiers = ()
    remembered = catalogue.known(fight).modifiers
    for situation in situations:
        unit = fight.units[situation.unit]
        asked = (_load(fight, situation), situation.words, situation.reads, keeps_secrets(unit))
        if (own := remembered.get(asked)) is None:
            own = tuple(_worked_out(fight, situation))
            bearing = (m.carried.effect.clauses[m.place] for m in matches(fight, situation))
            if not any(clause.ask or clause.cost or clause.uses for clause in bearing):
                remembered[asked] = own
        found += own
    return found


def _worked_out(fight: Fight, situation: Situation) -> Iterator[Modifier]:
    for power, strength, changes in applied(fight, [situation]):
        times = 1 if power.clause.is_ranked else strength
        secret = is_secret(fight, power.unit, power.carried)
        for change, each in changes:
            if amount := each.at(strength) * times:
                yield Modifier(change, amount, power.name, secret)


def total(found: Iterable[Modifier], change: str) -> int:
    amount = 0
    for each in found:
        if each.change == change:
            amount += each.amount
    return amount


def working(found: Iterable[Modifier], change: str, *, marked: bool = True) -> str:
    """`+2 Wedge, -1 Winded`. Text that will be put inside a mark cannot be `marked` itself."""
    own = (each for each in found if each.change == change)
    return ", ".join(f"{each.amount:+} {each.why if marked else each.name}" for each in own)


def bracketed(found: Iterable[Modifier], change: str, *, marked: bool = True) -> str:
    """` (+2 Wedge)` to follow a figure, or nothing."""
    return f" ({text})" if (text := working(found, change, marked=marked)) else ""


@latest
def _answerable(known: Catalogue, changeable: Mapping[str, Changeable]) -> set[tuple[str, str]]:
    return {
        (moment, change)
        for effect in known.effects.values()
        for clause in effect.clauses
        for change, _ in clause.changes
        for moment in (MOVING, INITIATIVE)
        if change in changeable
        and holds(clause, frozenset({moment}), changeable[change].moments[0])
    }


def may_change(fight: Fight, moment: str, change: str) -> bool:
    """Whether any effect of this fight's could, on moving or on initiative. Few fights have one."""
    return (moment, change) in _answerable(catalogue.known(fight), fight.rules.changes)


def _standing(fight: Fight, unit: UnitId, moment: str, change: str) -> Modifiers:
    if not may_change(fight, moment, change):
        return ()
    return modifiers(fight, Situation(unit, frozenset({moment}), frozenset({change})))


def on_movement(fight: Fight, unit: UnitId) -> Modifiers:
    return _standing(fight, unit, MOVING, "move")


def on_initiative(fight: Fight, unit: UnitId, change: str) -> Modifiers:
    """Where the order goes by a rating, with no roll."""
    return _standing(fight, unit, INITIATIVE, change)
