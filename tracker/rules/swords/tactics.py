"""Advice outside a bout: whom to close with, and which way to go."""

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.swords import board, locks, squares
from tracker.rules.swords.board import Route
from tracker.rules.swords.fighters import front, likely_dice, likely_movement, square
from tracker.rules.swords.options import on_grid
from tracker.rules.swords.squares import At

OUTNUMBERING = 4
"""What a friend already Locked with a foe is taken to be worth, in that foe's dice."""


class Approach(Struct, frozen=True):
    """The best foe that it can close with now; failing that, the way towards the nearest."""

    foe: UnitId | None = None
    way: Route | None = None


_last: tuple[object, UnitId | None, object, Approach] = (None, None, None, Approach())


def approach(fight: Fight, unit: UnitId) -> Approach:
    """Remembered for the last fighter asked about, since each of its offers asks."""
    global _last
    units, asked, ground, found = _last
    now = board.TERRAIN.of(fight), fight.scene.options
    if units is not fight.units or asked != unit or ground != now:
        found = _approach(fight, unit)
        _last = fight.units, unit, now, found
    return found


def _softest(fight: Fight, foes: list[UnitId]) -> UnitId | None:
    def hardness(foe: UnitId) -> int:
        return likely_dice(fight, foe) - OUTNUMBERING * min(2, len(locks.links(fight, foe)))

    return min(dict.fromkeys(front(fight, foe) for foe in foes), key=hardness, default=None)


def _approach(fight: Fight, unit: UnitId) -> Approach:
    if not on_grid(fight):
        return Approach(_softest(fight, fight.foes(unit)))
    side = fight.side(unit)
    enemy = [at for at, there in board.occupants(fight).items() if fight.side(there[0]) != side]
    posts = {post for at in enemy for post in squares.around(at)}
    most = 0 if locks.is_held(fight, unit) else likely_movement(fight, unit)
    near = (route.at for route in board.stops(fight, unit, most) if route.at in posts)
    if foes := [foe for at in near for foe in board.foes_beside(fight, unit, at)]:
        return Approach(_softest(fight, foes))
    here = square(fight, unit)
    if here is None or not enemy or locks.is_held(fight, unit):
        return Approach()
    nearest = min(enemy, key=lambda at: squares.apart(at, here))
    closest = None
    for route in board.stops(fight, unit):
        if route.at in posts:
            return Approach(way=route)
        if closest is None or squares.apart(route.at, nearest) < squares.apart(closest.at, nearest):
            closest = route
    return Approach(way=closest)


def advance(fight: Fight, unit: UnitId, *, running: bool) -> At | None:
    """The furthest vacant square that it can reach on its way."""
    route, most = approach(fight, unit).way, likely_movement(fight, unit, running=running)
    while route and route.before:
        if route.cost <= most and board.is_vacant(fight, route.at):
            return route.at
        route = route.before
    return None
