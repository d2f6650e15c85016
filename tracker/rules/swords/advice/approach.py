"""Advice outside a bout: whom to close with, which way to go, and when to stay put."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import lru_cache

from msgspec import Struct

from tracker.engine.battlefield import mapped, squares
from tracker.engine.battlefield.paths import Route
from tracker.engine.battlefield.squares import At, on_grid, size
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.rules.swords.advice import targets
from tracker.rules.swords.characters.combat_pool import is_badly_hurt
from tracker.rules.swords.characters.fighter import FIGHTER, square
from tracker.rules.swords.combat import archery, locks
from tracker.rules.swords.scene import grid, routes
from tracker.rules.swords.scene.grid import TERRAIN
from tracker.rules.swords.scene.movement_allowance import likely_movement
from tracker.rules.swords.squads.pairs_and_shield_walls import front

WIDEST_GAP = 2
MARKS = 3
"""How many of the nearest foes an archer looks for a shot at."""


class Approach(Struct, frozen=True):
    """The best foe that it can close with now; failing that, the way to go, and the foe that is
    its `goal`. `why` is the reason for that way, or for having none."""

    foe: UnitId | None = None
    runner_up: UnitId | None = None
    way: Route | None = None
    why: str = ""
    goal: UnitId | None = None

    @property
    def stays(self) -> bool:
        """It is where it is by choice."""
        return bool(self.why) and not (self.way and self.way.before)


_last: tuple[object, UnitId | None, object, Approach] = (None, None, None, Approach())


def approach(fight: Fight, unit: UnitId) -> Approach:
    """Remembered for the last fighter asked about, since each of its offers asks."""
    global _last
    units, asked, ground, found = _last
    now = TERRAIN.of(fight), fight.scene.options
    if units is not fight.units or asked != unit or ground != now:
        found = _approach(fight, unit)
        _last = fight.units, unit, now, found
    return found


def advance(fight: Fight, unit: UnitId, *, running: bool) -> At | None:
    """The furthest vacant square that it can reach on its way."""
    if not (most := likely_movement(fight, unit, running=running)):
        return None
    for step in _backwards(approach(fight, unit).way):
        if step.cost <= most and step.before and mapped.is_vacant(fight, step.at):
            return step.at
    return None


def _backwards(route: Route | None) -> Iterator[Route]:
    while route:
        yield route
        route = route.before


# Who stays back


def _is_archer(fight: Fight, unit: UnitId) -> bool:
    return bool(FIGHTER.of(fight, unit).missile)


def is_covered(fight: Fight, unit: UnitId) -> bool:
    """A fit friend is left to fight hand to hand. Without one nobody hangs back, so fights end."""
    friends = (each for each in fight.standing(fight.side(unit)) if each != unit)
    return any(not (_is_archer(fight, each) or is_badly_hurt(fight, each)) for each in friends)


def _hangs_back(fight: Fight, unit: UnitId) -> str:
    if _is_archer(fight, unit) and is_covered(fight, unit):
        return "keeps back, to shoot"
    if is_badly_hurt(fight, unit) and is_covered(fight, unit):
        return "keeps back, being badly hurt"
    return ""


@lru_cache(maxsize=8)
def _gaps(walls: frozenset[At], columns: int, rows: int) -> frozenset[At]:
    """The squares of each narrow opening between two walls, or a wall and the edge."""
    found: set[At] = set()
    for wall in walls:
        for way in squares.WAYS:
            at, opening = squares.step(wall, way), list[At]()
            while at not in walls and 0 <= at[0] < columns and 0 <= at[1] < rows:
                opening.append(at)
                at = squares.step(at, way)
                if len(opening) > WIDEST_GAP:
                    break
            else:
                found.update(opening)
    return frozenset(found)


def _gaps_to_hold(fight: Fight, unit: UnitId) -> frozenset[At]:
    """Only a side that is outnumbered holds, so the other always comes to it."""
    if not (walls := mapped.ground_of(fight).barred):
        return frozenset()
    heads = Counter(each.side for each in fight.units.values() if not (each.out or each.hidden))
    outnumbered = heads[fight.side(unit)] < max(heads.values(), default=0)
    return _gaps(walls, *size(fight)) if outnumbered else frozenset()


def _first_gap(route: Route | None, gaps: frozenset[At]) -> Route | None:
    found = [step for step in _backwards(route) if step.at in gaps] if gaps else []
    return found[-1] if found else None


# Closing


def _closing(fight: Fight, unit: UnitId, foes: list[UnitId]) -> Approach:
    foe, runner_up, *_ = *targets.best_two(fight, unit, foes), None, None
    return Approach(foe, runner_up)


def _approach(fight: Fight, unit: UnitId) -> Approach:
    """Nobody makes for a hidden foe who has yet to fight, while there is another to get at."""
    foes = fight.foes(unit)
    seen = [foe for foe in foes if not fight.units[foe].hidden or locks.is_locked(fight, foe)]
    found = _against(fight, unit, seen)
    return _against(fight, unit, foes) if found == Approach() and seen != foes else found


def _against(fight: Fight, unit: UnitId, foes: list[UnitId]) -> Approach:
    back = _hangs_back(fight, unit)
    if not on_grid(fight):
        return Approach(why=back) if back else _closing(fight, unit, foes)
    known, gaps, held = set(foes), _gaps_to_hold(fight, unit), locks.is_held(fight, unit)
    enemy = {at: there[0] for at, there in mapped.occupants(fight).items() if there[0] in known}
    posts = {post: foe for at, foe in enemy.items() for post in squares.around(at)}
    near = [
        foe
        for route in routes.stops(fight, unit, 0 if held or back else likely_movement(fight, unit))
        if route.at in posts
        for foe in grid.beside(fight, route.at)
        # It goes beyond the gap only to help a friend.
        if foe in known and (locks.is_locked(fight, foe) or not _first_gap(route.before, gaps))
    ]
    if near:
        return _closing(fight, unit, near)
    if not held and _is_archer(fight, unit) and (shot := _to_a_shot(fight, unit, foes, posts)):
        return shot
    if held or back or square(fight, unit) is None:
        return Approach(why="" if held else back)
    if (way := _way_to(fight, unit, posts)) is None:
        return Approach()
    if gap := _first_gap(way, gaps):
        return Approach(way=gap, why=f"holds the gap at {squares.name(gap.at)}, being outnumbered")
    goal = front(fight, posts[way.at])
    return Approach(way=way, why=f"makes for {who(goal)}", goal=goal)


def _to_a_shot(
    fight: Fight, unit: UnitId, foes: list[UnitId], posts: Container[At]
) -> Approach | None:
    """To the nearest square, not beside a foe, from which it has half its dice for a shot."""
    here, enough = square(fight, unit), (FIGHTER.of(fight, unit).missile + 1) // 2
    if here is None:
        return None
    near = sorted(foes, key=lambda foe: squares.apart(here, square(fight, foe) or here))[:MARKS]
    for route in routes.stops(fight, unit):
        for foe in () if route.at in posts else near:
            if archery.dice_at(fight, unit, foe, route.at) >= enough:
                why = f"finds a shot at {who(foe)}" if route.before else "keeps back, to shoot"
                return Approach(way=route if route.before else None, why=why)
    return None


def _way_to(fight: Fight, unit: UnitId, posts: Container[At]) -> Route | None:
    """To the nearest vacant square beside a foe; failing that, to wait behind a friend on one."""
    taken, behind = mapped.occupants(fight), None
    for route in routes.routes(fight, unit):
        if route.at in posts:
            if route.at not in taken:
                return route
            behind = behind or route
    return behind
