"""Weighing many targets. A crowd is of few kinds, and each kind is weighed once."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from tracker.engine.effects import catalogue
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId

A_CROWD = 8
"""Among fewer, telling their kinds costs more than it saves."""
MOST_KINDS = 24
"""Kinds cannot be hashed, so a unit is compared with no more than this many of the last."""

T = TypeVar("T")


def likeness(fight: Fight, unit: UnitId) -> object:
    """All of the unit's own that an attack on it could turn on."""
    own = fight.units[unit]
    sheets = dict(own.sheets)
    for key, blanks in fight.book.aside.items():
        if key in sheets:
            sheets[key] = replace(sheets[key], **blanks)
    return sheets, catalogue.own_load(fight, unit), own.side, own.hidden


def weighed_once(
    units: Iterable[UnitId], weigh: Callable[[UnitId], T], kind: Callable[[UnitId], object]
) -> dict[UnitId, T]:
    """What `weigh` makes of each unit. Its `kind` must hold all that `weigh` reads of it."""
    if len(units := list(units)) < A_CROWD:
        return {unit: weigh(unit) for unit in units}
    kinds: list[object] = []
    weights: list[T] = []
    found = {}
    for unit in units:
        kinds.append(kind(unit))
        if (place := kinds.index(kinds[-1])) < len(weights):
            kinds.pop()
        else:
            weights.append(weigh(unit))
        found[unit] = weights[place]
        if len(kinds) > MOST_KINDS:
            del kinds[0], weights[0]
    return found


def best_first(
    fight: Fight,
    units: Iterable[UnitId],
    worth: Callable[[UnitId], float],
    *,
    last: Callable[[Fight, UnitId], bool] = lambda fight, unit: False,
) -> list[UnitId]:
    """Targets by their `worth`. Then the hidden, whom an attacker may not know of, and the `last`.

    Units that are alike are weighed once."""
    worths = weighed_once(units, worth, lambda unit: likeness(fight, unit))
    return sorted(worths, key=lambda u: (last(fight, u), fight.units[u].hidden, -worths[u]))
