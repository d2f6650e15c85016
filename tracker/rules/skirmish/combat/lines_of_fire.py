"""What the map makes of a shot: where it is taken from and at, its length, and the cover."""

from collections.abc import Mapping
from math import dist

from msgspec import Struct

from tracker.engine.battlefield import sight
from tracker.engine.battlefield.mapped import ground_of, occupants
from tracker.engine.battlefield.squares import At
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.skirmish.characters import weapons
from tracker.rules.skirmish.characters.trooper import TROOPER, weapon_of
from tracker.rules.skirmish.combat.range_and_conditions import reach
from tracker.rules.skirmish.combat.saves import Cover
from tracker.rules.skirmish.options import SCALE
from tracker.rules.skirmish.scene.facing import in_arc
from tracker.rules.skirmish.scene.positions import PLACE, facing, square
from tracker.rules.skirmish.turns import activation


class Line(Struct, frozen=True):
    """`step` is how far along the mover's path the shot is taken."""

    origin: At
    mark: At
    sighted: bool
    inches: float
    cover: Cover
    elevated: bool
    step: int = 0


def length(fight: Fight, a: At, b: At) -> float:
    return round(sight.distance(a, b) * SCALE.of(fight), 1)


def between(fight: Fight, origin: At, target: UnitId, mark: At, step: int = 0) -> Line:
    """Where the target now stands, the cover and elevation on its sheet count."""
    ground, own = ground_of(fight), TROOPER.of(fight, target)
    if mark == PLACE.of(fight, target).at:
        cover, high = sight.best(own.cover, sight.screen(ground, origin, mark)), own.elevated
    else:
        cover, high = sight.cover(ground, origin, mark), ground.is_high(mark)
    seen = sight.sees(ground, origin, mark)
    return Line(origin, mark, seen, length(fight, origin, mark), cover, high, step)


def of_a_shot(fight: Fight, shooter: UnitId, target: UnitId) -> Line | None:
    """None with the map off. A Sweep fires from the first step at which the target is in sight."""
    origin, mark = square(fight, shooter), square(fight, target)
    if origin is None or mark is None:
        return None
    done = activation.activation(fight, shooter)
    for step, at in enumerate(done.path if done.pace == "sweep" else ()):
        if _can_hit(fight, shooter, at, mark):
            return between(fight, at, target, mark, step)
    return between(fight, origin, target, mark)


def out_of_sight(fight: Fight, shooter: UnitId) -> Mapping[UnitId, float]:
    """The enemies that it cannot see from where it stands, each with the squares to it. That is
    none while it sweeps, since it may fire from any step."""
    here, side = square(fight, shooter), fight.side(shooter)
    if here is None or activation.activation(fight, shooter).pace == "sweep":
        return {}
    sees = sight.from_square(ground_of(fight), here)
    return {
        unit: dist(here, at)
        for at, there in occupants(fight).items()
        for unit in there
        if fight.units[unit].side != side and not sees(at)
    }


def on_overwatch(fight: Fight, watcher: UnitId, mover: UnitId) -> Line | None:
    """At the first step of the mover's path that is in sight, in the arc and in reach. One who has
    only got up, or whose move was not drawn, is fired at where it stands."""
    origin, now = square(fight, watcher), square(fight, mover)
    if origin is None or now is None:
        return None
    point, arc = facing(fight, watcher), arc_of(fight, watcher)
    for step, at in enumerate(activation.activation(fight, mover).path or (now,)):
        if in_arc(origin, point, arc, at) and _can_hit(fight, watcher, origin, at):
            return between(fight, origin, mover, at, step)
    return None


def arc_of(fight: Fight, unit: UnitId) -> int:
    return (weapon_of(fight, unit) or weapons.STOCK[weapons.PLAIN]).arc


def _can_hit(fight: Fight, shooter: UnitId, origin: At, mark: At) -> bool:
    weapon = weapon_of(fight, shooter)
    in_reach = weapon is None or length(fight, origin, mark) <= reach(weapon)
    return in_reach and sight.sees(ground_of(fight), origin, mark)
