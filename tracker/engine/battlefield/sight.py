"""Who sees whom, by symmetric shadowcasting, and the cover that a shot meets.

A square is seen if its centre is lit from the centre of the other, so sight always runs both ways.
Units block nothing.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import hypot

from tracker.engine.battlefield import squares
from tracker.engine.battlefield.squares import At
from tracker.engine.battlefield.terrain import HIGH, Cover, Ground

Sector = tuple[int, int, int, int]
"""Two slopes, each as a numerator and a denominator."""

QUADRANT: Sector = (-1, 1, 1, 1)
LIT = b"\1" * squares.LONGEST_SIDE
_CLEAR = re.compile(b"\0+")


def distance(a: At, b: At) -> float:
    """In squares, from centre to centre."""
    return hypot(a[0] - b[0], a[1] - b[1])


def sees(ground: Ground, a: At, b: At) -> bool:
    """All that `a` sees is remembered, so put first the square that is asked about most."""
    if b in _lookouts(ground):
        return _sees_over(ground, a, b)
    return bool(_field(ground, a)[b[1] * ground.columns + b[0]])


def from_square(ground: Ground, a: At) -> Callable[[At], bool]:
    """`sees`, for one square that is asked about many."""
    field, lookouts, columns = _field(ground, a), _lookouts(ground), ground.columns
    return lambda b: _sees_over(ground, a, b) if b in lookouts else field[b[1] * columns + b[0]] > 0


@lru_cache(maxsize=16)
def _lookouts(ground: Ground) -> dict[At, list[At]]:
    """Each high square that adjoins walls, with those walls, which it sees over."""
    high = (at for at, feature in ground.features.items() if feature is HIGH)
    walls = ((at, [s for s in squares.adjoining(at) if ground.feature(s).opaque]) for at in high)
    return {at: near for at, near in walls if near}


@lru_cache(maxsize=16)
def _walls(ground: Ground) -> bytes:
    found = bytearray(ground.columns * ground.rows)
    for (x, y), feature in ground.features.items():
        found[y * ground.columns + x] = feature.opaque
    return bytes(found)


def _walls_between(ground: Ground, *ends: At) -> bytearray:
    walls = bytearray(_walls(ground))
    for end in ends:
        for x, y in _lookouts(ground).get(end, ()):
            walls[y * ground.columns + x] = False
    return walls


@lru_cache(maxsize=2048)
def _field(ground: Ground, origin: At) -> bytearray:
    walls, lit = _walls_between(ground, origin), bytearray(ground.columns * ground.rows)
    lit[origin[1] * ground.columns + origin[0]] = True
    for way in squares.WAYS.values():
        _cast(ground, walls, lit, origin, way, QUADRANT)
    return lit


@lru_cache(maxsize=1 << 14)
def _sees_over(ground: Ground, a: At, b: At) -> bool:
    """The walls differ for each pair, so light only the one square's width."""
    if a == b:
        return True
    across, down = b[0] - a[0], b[1] - a[1]
    upright = abs(down) >= abs(across)
    ahead, aside = (down, across) if upright else (across, down)
    sign, depth = 1 if ahead > 0 else -1, abs(ahead)
    sector = (max(2 * aside - 1, -2 * depth), 2 * depth, min(2 * aside + 1, 2 * depth), 2 * depth)
    lit = bytearray(ground.columns * ground.rows)
    _cast(ground, _walls_between(ground, a, b), lit, a, (0, sign) if upright else (sign, 0), sector)
    return bool(lit[b[1] * ground.columns + b[0]])


def _cast(
    ground: Ground, walls: bytearray, lit: bytearray, origin: At, way: At, sector: Sector
) -> None:
    """Light one sector, a rank at a time. Each clear run of a rank lights a sector of the next."""
    (x, y), columns, rows = origin, ground.columns, ground.rows
    place, length, aside, width = (y, rows, x, columns) if way[1] else (x, columns, y, rows)
    ranks = length - 1 - place if sum(way) > 0 else place
    ahead, step = way[1] * columns + way[0], 1 if way[1] else columns
    due = [(1, *sector)] if ranks else []
    while due:
        depth, left, left_of, right, right_of = due.pop()
        middle = y * columns + x + depth * ahead
        first = max(-(-depth * left // left_of), -aside)
        last = min(depth * right // right_of, width - 1 - aside)
        if first <= last:
            lit[middle + first * step : middle + last * step + 1 : step] = LIT[: last - first + 1]
        # These also take in a square that the sector only clips.
        first = max((2 * depth * left + left_of) // (2 * left_of), -aside)
        last = min(-((right_of - 2 * depth * right) // (2 * right_of)), width - 1 - aside)
        if depth == ranks or first > last:
            continue
        rank = walls[middle + first * step : middle + last * step + 1 : step]
        if 1 not in rank:
            due.append((depth + 1, left, left_of, right, right_of))
            continue
        for run in _CLEAR.finditer(rank):
            start, stop = run.span()
            low = (2 * (first + start) - 1, 2 * depth) if start else (left, left_of)
            high = (2 * (first + stop) - 1, 2 * depth) if stop < len(rank) else (right, right_of)
            due.append((depth + 1, *low, *high))


def line(a: At, b: At) -> Iterator[At]:
    """The squares between two, one for each step, to draw a shot with."""
    across, down = b[0] - a[0], b[1] - a[1]
    steps = max(abs(across), abs(down))
    for step in range(1, steps):
        yield a[0] + round(across * step / steps), a[1] + round(down * step / steps)


def crossed(origin: At, target: At) -> tuple[At, ...]:
    """The squares adjoining the target that a shot passes through. Touching a corner is not."""
    (x, y), across, down = target, origin[0] - target[0], origin[1] - target[1]
    right, below = (across > 0) - (across < 0), (down > 0) - (down < 0)
    wide, tall = abs(across), abs(down)
    if max(wide, tall) <= 1:
        return ()
    corner = (x + right, y + below)
    if wide == tall:
        return (corner,)
    side = (x + right, y) if wide > tall else (x, y + below)
    return (side, corner) if 3 * min(wide, tall) > max(wide, tall) else (side,)


def best(*covers: Cover) -> Cover:
    return "hard" if "hard" in covers else "soft" if "soft" in covers else "none"


def screen(ground: Ground, origin: At, target: At) -> Cover:
    """The cover of the adjoining squares that the shot crosses."""
    return best(*(ground.feature(at).cover for at in crossed(origin, target)))


@lru_cache(maxsize=1 << 16)
def cover(ground: Ground, origin: At, target: At) -> Cover:
    """That, or the cover of the target's own square."""
    return best(ground.feature(target).cover, screen(ground, origin, target))
