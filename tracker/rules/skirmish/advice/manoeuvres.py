"""Advice on the map: where to go, what to breach, and which lane to watch.

A unit takes the square that is worth most over this activation and the next few. With no enemy in
sight of any square that it can reach, it makes for the nearest. It grows bolder as the fight goes
on, so that two sides in cover do not trade shots for ever.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from math import dist
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.battlefield import sight
from tracker.engine.battlefield.mapped import ground_of, occupants
from tracker.engine.battlefield.paths import Route
from tracker.engine.battlefield.squares import At
from tracker.engine.battlefield.terrain import Ground
from tracker.engine.memo import latest
from tracker.engine.state.fight import Fight
from tracker.engine.state.unit_memo import per_unit
from tracker.engine.text import UnitId, plural, who
from tracker.rules.addons import composure
from tracker.rules.skirmish.advice import firing_positions
from tracker.rules.skirmish.advice.firing_positions import Figure, Prospect, Sightline
from tracker.rules.skirmish.characters import trooper, weapons
from tracker.rules.skirmish.characters.trooper import TROOPER, movement_of
from tracker.rules.skirmish.characters.weapons import ARMOURY
from tracker.rules.skirmish.options import SCALE
from tracker.rules.skirmish.scene import facing, positions, routes
from tracker.rules.skirmish.turns import activation
from tracker.rules.skirmish.turns.activation import GET_UP, Pace

FOES_WEIGHED = 5
SQUARES_WEIGHED = 24
"""Of those in hard cover, and as many again of the rest."""
ON_THE_MOVE = 0.7
"""What is left of a shot when it is Unstable."""
TURNS_AHEAD = 2
CAUTION = 1.0
"""What a point of its own Composure is worth against one of the enemy's, in the first turn."""
PATIENCE = 10
"""The turns in which that caution wears off."""
URGE = 0.006
"""What each inch nearer to the target is worth, for each turn that the fight has lasted."""
BREACHING = replace(routes.GAIT, breach=10)
MOST_LISTED = 9


class Plan(Struct, frozen=True):
    """With no `to` it stays. It sees its `quarry` from there if it has a `prospect`."""

    pace: Pace = "still"
    to: At | None = None
    prospect: Prospect | None = None
    quarry: UnitId | None = None
    breach: At | None = None


class Survey(Struct, frozen=True, cache_hash=True):
    """All that the squares' worth turns on. The `foes` are the nearest first."""

    ground: Ground
    scale: float
    own: Figure
    foes: tuple[Figure, ...]

    def prospects(self, places: Iterable[At]) -> Iterator[Prospect]:
        known, places = _prospects(self), list(places)
        if fresh := [at for at in places if at not in known]:
            found = firing_positions.prospects(self.ground, self.scale, self.own, self.foes, fresh)
            known.update(zip(fresh, found, strict=True))
        return map(known.__getitem__, places)

    def line(self, foe: Figure, at: At) -> Sightline | None:
        return firing_positions.sightlines(self.ground, self.scale, foe.at)[at]


@lru_cache(maxsize=4)
def _prospects(survey: Survey) -> dict[At, Prospect]:
    """The plan, and a move at each pace, ask about the same squares."""
    return {}


def _figure(fight: Fight, unit: UnitId, at: At) -> Figure:
    figure = _figured(fight, unit, at)
    if unit in fight.veiled:
        return replace(figure, weapons=(weapons.STOCK[weapons.PLAIN],), armour=False, prize=1)
    return figure


@partial(per_unit, record=ARMOURY.record.key)
def _figured(fight: Fight, unit: UnitId, at: At) -> Figure:
    own, names = TROOPER.of(fight, unit), trooper.carried(fight, unit) or (weapons.PLAIN,)
    left = composure.value(fight, unit)
    return Figure(
        unit,
        at,
        tuple(ARMOURY.named(fight, name) for name in names),
        own.armor,
        "hard" if trooper.best_cover(own) == "hard" else "soft",
        left <= 0,
        (7 / max(left - composure.death_mark(fight, unit), 1)) ** 0.5,
    )


@latest
def _survey(fight: Fight, unit: UnitId) -> Survey | None:
    """Hidden enemies count only once there is no other."""
    if (here := positions.square(fight, unit)) is None or fight.units[unit].out:
        return None
    side, units = fight.side(unit), fight.units
    enemies = {at: on[0] for at, on in occupants(fight).items() if units[on[0]].side != side}
    known = {at: foe for at, foe in enemies.items() if not units[foe].hidden} or enemies
    nearest = sorted(known, key=partial(dist, here))[:FOES_WEIGHED]
    foes = tuple([_figure(fight, known[at], at) for at in nearest])
    return Survey(ground_of(fight), SCALE.of(fight), _figure(fight, unit, here), foes)


def _sample(ways: Sequence[Route]) -> Sequence[Route]:
    return ways[:: -(-len(ways) // SQUARES_WEIGHED)] if ways else ()


@lru_cache(maxsize=1024)
def _worth_a_look(ground: Ground, start: At, most: int) -> Sequence[tuple[Route, set[At]]]:
    """Its own square, the adjoining ones, and a spread of the others within a run, each with the
    squares on the way there."""
    posts = firing_positions.posts(ground)
    every = list(routes.within(ground, start, most, frozenset()).values())
    near = [route for route in every[:9] if route.cost <= routes.DIAGONAL]
    covered = [route for route in every[len(near) :] if route.at in posts]
    bare = [route for route in every[len(near) :] if route.at not in posts]
    chosen = (*near, *_sample(covered), *_sample(bare))
    return [(route, {step.at for step in route.steps()}) for route in chosen]


def _stops(fight: Fight, survey: Survey) -> Sequence[Route]:
    """Those of them that nobody else stands on, and that no enemy is in the way of."""
    unit = survey.own.unit
    held, enemies = occupants(fight), set(routes.enemies(fight, unit))
    return [
        route
        for route, way in _worth_a_look(survey.ground, survey.own.at, routes.run(fight, unit))
        if not (way and route.at in held) and way.isdisjoint(enemies)
    ]


def _lasting(turn: int, prospect: Prospect) -> float:
    """What being there is worth, over the next few turns."""
    caution = CAUTION * max(0, 1 - turn / PATIENCE)
    worth = TURNS_AHEAD * (prospect.fire - caution * prospect.danger)
    return worth - URGE * turn * (prospect.line.inches if prospect.line else 0)


@lru_cache(maxsize=4)
def _take_up(survey: Survey, stops: tuple[tuple[At, int], ...], walk: int, turn: int) -> Plan:
    """The best of these squares, each with its cost, from which there is a shot."""
    costs = dict(stops)

    def worth(prospect: Prospect) -> float:
        cost = costs[prospect.at]
        now = 0 if cost > walk else ON_THE_MOVE if cost else 1
        return now * prospect.fire + _lasting(turn, prospect)

    best = max(filter(attrgetter("fire"), survey.prospects(costs)), key=worth, default=None)
    if not (best and best.target):
        return Plan()
    if not (cost := costs[best.at]):
        return Plan(prospect=best, quarry=best.target.unit)
    return Plan("move" if cost <= walk else "double", best.at, best, best.target.unit)


def _has_moved(fight: Fight, unit: UnitId) -> bool:
    return activation.activation(fight, unit).pace not in ("still", "up")


@latest
def plan(fight: Fight, unit: UnitId) -> Plan:
    """It is the same before and after getting up for it."""
    if composure.is_broken(fight, unit) or activation.action_blocked(fight, unit):
        return Plan()
    survey = _survey(fight, unit)
    if not (survey and survey.foes):
        return Plan()
    used = activation.activation(fight, unit).inches + GET_UP * TROOPER.of(fight, unit).prone
    movement = movement_of(fight, unit)
    walk, run = (routes.cost_of(fight, n * movement - used) for n in (1, 2))
    if _has_moved(fight, unit) or walk < 0:
        walk = run = 0
    ways = _stops(fight, survey) if run else [Route(survey.own.at, 0)]
    stops = tuple([(route.at, route.cost) for route in ways if route.cost <= run])
    firing = _take_up(survey, stops, walk, fight.round)
    return firing if firing.prospect else _approach(fight, survey, walk, run)


def destination(fight: Fight, unit: UnitId, pace: Pace | None = None) -> At | None:
    """Where it plans to go: at this pace, if one is given."""
    if _has_moved(fight, unit):
        return None
    planned = plan(fight, unit)
    return planned.to if pace in (None, planned.pace) else None


@lru_cache(maxsize=256)
def _way_in(ground: Ground, start: At, goals: tuple[At, ...]) -> tuple[int, Sequence[Route]]:
    """The steps to the nearest goal that there is a way to, doors and all, and which that is."""
    for place, goal in enumerate(goals):
        if route := routes.way(ground, BREACHING, start, goal, frozenset()):
            return place, route.steps()
    return 0, ()


def _approach(fight: Fight, survey: Survey, walk: int, run: int) -> Plan:
    """It runs, unless it needs its action for a door, or the enemy is near enough to watch for."""
    ground, unit = survey.ground, survey.own.unit
    place, steps = _way_in(ground, survey.own.at, tuple(foe.at for foe in survey.foes))
    quarry = survey.foes[place].unit
    shut = next((n for n, step in enumerate(steps) if step.at in ground.barred), None)
    if shut == 0:
        return Plan(quarry=quarry, breach=steps[0].at)
    ways, held = routes.within_a_run(fight, unit) if run else {}, occupants(fight)
    stops = [ways[step.at] for step in steps[:shut] if step.at in ways and step.at not in held]
    walked = [route.at for route in stops if route.cost <= walk]
    ran = [route.at for route in stops if route.cost <= run]
    wary = fight.round < PATIENCE and bool(steps) and steps[-1].cost <= run + walk
    if walked and (wary or walked == ran):
        return Plan("move", walked[-1], quarry=quarry)
    return Plan("double", ran[-1], quarry=quarry) if ran else Plan(quarry=quarry)


def lane(fight: Fight, unit: UnitId) -> str | None:
    """The point that faces the place where the nearest enemy is, or would come into sight."""
    if not (survey := _survey(fight, unit)) or not survey.foes:
        return None
    ground, here, goals = survey.ground, survey.own.at, tuple(foe.at for foe in survey.foes)
    if not (seen := [at for at in goals[:1] if sight.sees(ground, here, at)]):
        steps = _way_in(ground, here, goals)[1]
        seen = [step.at for step in steps if sight.sees(ground, here, step.at)]
    return facing.towards(here, seen[-1] if seen else goals[0])


def best_squares(
    fight: Fight, unit: UnitId, pace: Pace, affords: Callable[[Route], bool]
) -> Sequence[At]:
    """For a move at this pace: the square that is planned, and then the best of the others."""
    first = [to] if (to := destination(fight, unit, pace)) else []
    if (survey := _survey(fight, unit)) is None:
        return first
    others = list(
        survey.prospects([r.at for r in _stops(fight, survey) if r.before and affords(r)])
    )
    if survey.own.broken:
        others.sort(key=lambda prospect: prospect.danger)
    else:
        others.sort(key=lambda prospect: (not prospect.fire, -_lasting(fight.round, prospect)))
    return list(dict.fromkeys([*first, *(prospect.at for prospect in others)]))[:MOST_LISTED]


def in_words(fight: Fight, unit: UnitId, at: At) -> str:
    """How the unit would stand there."""
    if fight.imagined or not (survey := _survey(fight, unit)):
        return ""
    there = next(survey.prospects([at]))
    if not (there.target and there.line):
        return "in sight of an enemy, with no shot" if there.danger else "out of the enemy's sight"
    was = survey.line(there.target, survey.own.at)
    flanks = was and was.theirs != "none" and there.line.theirs == "none"
    shot = f"{'flanks' if flanks else 'sees'} {who(there.target.unit)} at {there.line.inches:g}″"
    lines = (survey.line(foe, at) for foe in survey.foes)
    bare = sum(line.ours == "none" for line in lines if line)
    own = f"open to {plural(bare, 'enemy', 'enemies')}" if bare else f"in {there.line.ours} cover"
    return f"{own}, and {shot}"


def why(fight: Fight, unit: UnitId) -> str:
    planned = plan(fight, unit)
    if planned.prospect and planned.to:
        return in_words(fight, unit, planned.to)
    return (
        f"makes for {who(planned.quarry)}, who is out of sight or range" if planned.quarry else ""
    )
