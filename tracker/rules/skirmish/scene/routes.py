"""The ways across the map, and what each costs in inches.

Costs are counted in half squares, so that a diagonal is a whole number. Enemies bar the way and
friends do not. Nor does a hidden enemy, since the way round it would show the players where it is.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import takewhile

from tracker.engine.battlefield import paths
from tracker.engine.battlefield.mapped import ground_of, occupants
from tracker.engine.battlefield.paths import Gait, Route
from tracker.engine.battlefield.squares import At, adjoining
from tracker.engine.battlefield.terrain import Ground
from tracker.engine.memo import latest, per_state
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.skirmish.characters.trooper import movement_of
from tracker.rules.skirmish.options import SCALE
from tracker.rules.skirmish.scene.positions import square

STRAIGHT, DIAGONAL = 2, 3
GAIT = Gait(tuple((x, y, DIAGONAL if x and y else STRAIGHT) for x, y in adjoining((0, 0))))


def inches(fight: Fight, cost: int) -> float:
    return round(cost * SCALE.of(fight) / STRAIGHT, 6)


def cost_of(fight: Fight, length: float) -> int:
    """What so many inches pay for."""
    return int(round(length * STRAIGHT / SCALE.of(fight), 6))


def least_to(goal: At) -> Callable[[At], int]:
    def least(at: At) -> int:
        across, down = abs(at[0] - goal[0]), abs(at[1] - goal[1])
        return STRAIGHT * max(across, down) + (DIAGONAL - STRAIGHT) * min(across, down)

    return least


def enemies(fight: Fight, unit: UnitId) -> list[At]:
    side, units = fight.side(unit), fight.units
    held = ((at, units[there[0]]) for at, there in occupants(fight).items())
    return [at for at, other in held if other.side != side and not other.hidden]


@lru_cache(maxsize=1024)
def within(ground: Ground, start: At, most: int, held: frozenset[At]) -> Mapping[At, Route]:
    found = takewhile(lambda route: route.cost <= most, paths.routes(ground, GAIT, start, held))
    return {route.at: route for route in found}


def run(fight: Fight, unit: UnitId) -> int:
    """Never less than any one step."""
    return max(cost_of(fight, 2 * movement_of(fight, unit)), 2 * DIAGONAL)


@latest
def within_a_run(fight: Fight, unit: UnitId) -> Mapping[At, Route]:
    """Nearest first, beginning with its own square."""
    if (start := square(fight, unit)) is None:
        return {}
    most, least = run(fight, unit), least_to(start)
    near = frozenset(at for at in enemies(fight, unit) if least(at) <= most)
    return within(ground_of(fight), start, most, near)


@lru_cache(maxsize=256)
def way(ground: Ground, gait: Gait, start: At, goal: At, held: frozenset[At]) -> Route | None:
    found = paths.routes(ground, gait, start, held, least_left=least_to(goal))
    return next((route for route in found if route.at == goal), None)


@per_state
def route_to(fight: Fight, unit: UnitId, at: At) -> Route | None:
    """The ways that there would be with no enemy are known already, and most of them serve."""
    if (start := square(fight, unit)) is None:
        return None
    ground, held = ground_of(fight), frozenset(enemies(fight, unit))
    route = within(ground, start, run(fight, unit), frozenset()).get(at)
    if route and held.isdisjoint([step.at for step in route.steps()]):
        return route
    return way(ground, GAIT, start, at, held)
