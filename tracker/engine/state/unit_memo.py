"""A cache for what is asked of a unit at every step, which leaves most units as they were."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId

Args = TypeVarTuple("Args")
T = TypeVar("T")


def per_unit(
    function: Callable[[Fight, UnitId, *Args], T], record: str = ""
) -> Callable[[Fight, UnitId, *Args], T]:
    """For what rests on nothing but the unit, the fight's options, and its `record` of that key.
    The other arguments are matched by value."""
    known: dict[tuple[object, ...], tuple[object, object, object, T]] = {}

    @wraps(function)
    def remembering(fight: Fight, unit: UnitId, *args: *Args) -> T:
        own, options, shared = fight.units[unit], fight.scene.options, fight.records.get(record)
        last = known.get((unit, args))
        if last is None or last[0] is not own or last[1] is not options or last[2] is not shared:
            last = known[unit, args] = own, options, shared, function(fight, unit, *args)
        return last[3]

    return remembering
