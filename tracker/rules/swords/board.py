"""The ground: walls, who stands where, and what it costs to get about."""

from collections.abc import Iterator, Mapping
from copy import copy
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, takewhile, tee

from msgspec import Struct

from tracker.engine.errors import Blocked
from tracker.engine.fight import PLAYERS, Fight
from tracker.engine.slices import Record
from tracker.engine.text import UnitId, who
from tracker.rules.swords import squares
from tracker.rules.swords.fighters import PLACE, square, stack
from tracker.rules.swords.options import GRID, LONGEST_SIDE, on_grid, size
from tracker.rules.swords.squares import At

THROUGH_A_PAIR = 1
AS_A_PAIR = 2
GROWTH = 4
"""Columns and rows added to a grid that has no room left."""


class Terrain(Struct, frozen=True):
    walls: frozenset[At] = frozenset()


TERRAIN = Record("swords.terrain", Terrain)
_last: tuple[object, dict[At, list[UnitId]]] = (None, {})


def occupants(fight: Fight) -> Mapping[At, list[UnitId]]:
    """Who stands on each square. Remembered for the last roster, since every rule asks."""
    global _last
    if not on_grid(fight):
        return {}
    seen, found = _last
    if seen is not fight.units:
        found = {}
        for unit in fight.units.values():
            place = unit.sheets.get(PLACE.key)
            if place and place.at and not unit.out:
                found.setdefault(place.at, []).append(unit.id)
        _last = fight.units, found
    return found


def is_ground(fight: Fight, at: At) -> bool:
    return squares.inside(fight, at) and at not in TERRAIN.of(fight).walls


def is_vacant(fight: Fight, at: At) -> bool:
    return is_ground(fight, at) and at not in occupants(fight)


def obstacle(fight: Fight, at: At) -> str | None:
    """Why nobody can step there."""
    if not squares.inside(fight, at):
        return "that is off the grid"
    if at in TERRAIN.of(fight).walls:
        return f"{squares.name(at)} is a wall"
    there = occupants(fight).get(at)
    return f"{who(there[0])} is on {squares.name(at)}" if there else None


def open_ways(fight: Fight, unit: UnitId) -> list[str]:
    if (at := square(fight, unit)) is None:
        return []
    held, walls, (columns, rows) = occupants(fight), TERRAIN.of(fight).walls, size(fight)
    return [
        way
        for way, to in zip(squares.WAYS, squares.around(at), strict=True)
        if 0 <= to[0] < columns and 0 <= to[1] < rows and to not in held and to not in walls
    ]


def side_of(fight: Fight, unit: UnitId, other: UnitId) -> str:
    """The side of the unit's square on which the other stands, if they touch."""
    here, there = square(fight, unit), square(fight, other)
    return squares.way_to(here, there) if here and there else ""


def touches(fight: Fight, unit: UnitId, other: UnitId) -> bool:
    """With the grid off, the GM is taken at their word."""
    return not on_grid(fight) or bool(side_of(fight, unit, other))


def beside(fight: Fight, at: At | None) -> list[UnitId]:
    held = occupants(fight)
    return [unit for there in (squares.around(at) if at else ()) for unit in held.get(there, ())]


def foes_beside(fight: Fight, unit: UnitId, at: At | None) -> list[UnitId]:
    side = fight.side(unit)
    return [other for other in beside(fight, at) if fight.side(other) != side]


class Route(Struct, frozen=True):
    at: At
    cost: int
    before: "Route | None" = None


_searched: tuple[object, object, Iterator[Route]] = (None, None, iter(()))


def routes(fight: Fight, unit: UnitId, most: int | None = None) -> Iterator[Route]:
    """The cheapest way to each square, nearest first, starting with its own. Friends' squares are
    among them, at the cost of arriving; the toll is paid on passing through.

    The last search is kept and taken up again, since advice, legality and the move all make it."""
    global _searched
    units, asked, found = _searched
    now = unit, TERRAIN.of(fight), fight.scene.options
    if units is not fight.units or asked != now:
        (found,) = tee(_search(fight, unit), 1)
        _searched = fight.units, now, found
    return copy(found) if most is None else takewhile(lambda r: r.cost <= most, copy(found))


def _search(fight: Fight, unit: UnitId) -> Iterator[Route]:
    start = square(fight, unit)
    if start is None:
        return
    held, walls, side = occupants(fight), TERRAIN.of(fight).walls, fight.side(unit)
    columns, rows = size(fight)
    own_toll = AS_A_PAIR if len(stack(fight, unit)) > 1 else 0
    # Of equal ways, the one that first heads for the middle rows wins, so neither end is favoured.
    facing = 1 if start[1] * 2 >= rows else -1
    steps = [(x * facing, y * facing) for x, y in squares.WAYS.values()]
    ticket, best = count(1), {start: 0}
    queue = [(0, 0, Route(start, 0))]
    while queue:
        cost, _, route = heappop(queue)
        if cost > best[route.at]:
            continue
        yield route
        cost += 1
        if route.before and (friends := held.get(route.at)):
            cost += own_toll + (THROUGH_A_PAIR if len(friends) == 2 else 0)
        x, y = route.at
        for across, down in steps:
            at = x + across, y + down
            if best.get(at, cost + 1) <= cost or at in walls:
                continue
            if not (0 <= at[0] < columns and 0 <= at[1] < rows):
                continue
            there = held.get(at)
            if there and (len(there) > 2 or fight.side(there[0]) != side):
                continue
            best[at] = cost
            heappush(queue, (cost, next(ticket), Route(at, cost, route)))


def route_to(fight: Fight, unit: UnitId, at: At) -> Route | None:
    return next((route for route in routes(fight, unit) if route.at == at), None)


def stops(fight: Fight, unit: UnitId, most: int | None = None) -> Iterator[Route]:
    """The routes on which it could end a move alone, staying put included."""
    held = occupants(fight)
    return (r for r in routes(fight, unit, most) if r.before is None or r.at not in held)


def route_beside(fight: Fight, unit: UnitId, foe: UnitId) -> Route | None:
    there = square(fight, foe)
    if there is None:
        return None
    here = square(fight, unit)
    wanted = {at for at in squares.around(there) if at == here or is_vacant(fight, at)}
    return next((r for r in routes(fight, unit) if r.at in wanted), None) if wanted else None


# Placing fighters for the GM


@lru_cache(maxsize=16)
def _outwards(columns: int, rows: int, origin: At) -> list[At]:
    """Every square, nearest first, filling a rank before the one behind it."""
    x, y = origin
    every = squares.between((0, 0), (columns - 1, rows - 1))
    away = 1 if y * 2 >= rows else -1
    return sorted(
        every,
        key=lambda at: (abs(at[0] - x) + 3 * abs(at[1] - y), (y - at[1]) * away, -at[0]),
    )


def _muster_point(fight: Fight, side: str) -> At:
    """The players form up in the south, and the others north, west and east."""
    columns, rows = size(fight)
    x, y = (columns - 1) // 2, (rows - 1) // 2
    others = [each for each in (*fight.scene.sides, side) if each != PLAYERS]
    spots = ((x, y - 2), (x, y + 3), (x - 4, y), (x + 5, y))
    index = 1 if side == PLAYERS else others.index(side)
    if side != PLAYERS and index and PLAYERS in fight.scene.sides:
        index += 1
    x, y = spots[index % len(spots)]
    return min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)


def room_for(fight: Fight, unit: UnitId, near: At | None) -> tuple[Fight, At]:
    """The vacant square nearest to `near`, or to its side's ground. A full grid grows."""
    while True:
        columns, rows = size(fight)
        x, y = near or _muster_point(fight, fight.side(unit))
        held, walls = occupants(fight), TERRAIN.of(fight).walls
        for at in _outwards(columns, rows, (min(x, columns - 1), min(y, rows - 1))):
            if at not in held and at not in walls:
                return fight, at
        if columns == rows == LONGEST_SIDE:
            raise Blocked(f"the grid has no vacant square for {who(unit)}")
        grown = "x".join(str(min(side + GROWTH, LONGEST_SIDE)) for side in (columns, rows))
        fight = fight.with_scene(options={**fight.scene.options, GRID.name: grown})
        fight = fight.warn(f"The grid was full, and is now {grown}")


def put(fight: Fight, unit: UnitId, at: At | None, *, guessed: bool = False) -> Fight:
    """Stand the unit's whole stack there, with no consequences."""
    for member in stack(fight, unit):
        fight = PLACE.change(fight, member, at=at, guessed=guessed)
    return fight


def seat(fight: Fight, unit: UnitId, near: At | None = None) -> Fight:
    fight, at = room_for(put(fight, unit, None), unit, near)
    return put(fight, unit, at, guessed=True)
