"""What a square is worth to a unit: the fire that it can give from there, less the fire it draws.

Both are in mean Composure lost. It works on plain figures and not on the fight, so that what it has
worked out still holds after anyone else has moved.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from tracker.engine.battlefield import sight, squares
from tracker.engine.battlefield.squares import At
from tracker.engine.battlefield.terrain import HIGH, Ground
from tracker.engine.text import UnitId
from tracker.rules.skirmish.characters.weapons import Weapon
from tracker.rules.skirmish.combat import shot_odds
from tracker.rules.skirmish.combat.range_and_conditions import range_row, reach
from tracker.rules.skirmish.combat.saves import Cover
from tracker.rules.skirmish.combat.shot import Shot


class Figure(Struct, frozen=True, cache_hash=True):
    """`cover` is what it has from every side. `prize` is what a point of its Composure is worth to
    an enemy, which is more as it nears death."""

    unit: UnitId
    at: At
    weapons: tuple[Weapon, ...]
    armour: bool
    cover: Cover
    broken: bool
    prize: float


class Sightline(Struct, frozen=True, gc=False):
    """From a square to an enemy: the inches, and the cover that the ground gives each."""

    inches: float
    theirs: Cover
    ours: Cover


class Prospect(Struct, frozen=True, gc=False):
    """`fire` is the best that it can give, on `target`, and `danger` all that it draws."""

    at: At
    fire: float = 0
    danger: float = 0
    target: Figure | None = None
    line: Sightline | None = None


class Sightlines(dict[At, Sightline | None]):
    """From each square to one enemy's. Worked out as it is asked."""

    def __init__(self, ground: Ground, scale: float, enemy: At) -> None:
        self.ground, self.scale, self.enemy = ground, scale, enemy

    def __missing__(self, at: At) -> Sightline | None:
        ground, enemy, line = self.ground, self.enemy, None
        if sight.sees(ground, enemy, at):
            line = Sightline(
                round(sight.distance(at, enemy) * self.scale, 1),
                sight.screen(ground, at, enemy),
                "hard" if ground.is_high(at) else sight.cover(ground, enemy, at),
            )
        self[at] = line
        return line


sightlines = lru_cache(maxsize=512)(Sightlines)


@cache
def _mean(weapon: Weapon, row: int, cover: Cover, armour: bool) -> float:
    return float(shot_odds.mean(Shot(weapon.table, row, cover=cover, armour=armour)))


class _Harm(dict[float, float]):
    """What the best of these weapons does at so many inches. Worked out as it is asked."""

    def __init__(self, weapons: tuple[Weapon, ...], cover: Cover, armour: bool) -> None:
        self.weapons, self.cover, self.armour = weapons, cover, armour

    def __missing__(self, inches: float) -> float:
        able = (weapon for weapon in self.weapons if inches <= reach(weapon))
        means = (_mean(w, range_row(w, inches), self.cover, self.armour) for w in able)
        return self.setdefault(inches, max(means, default=0))


_harm = lru_cache(maxsize=256)(_Harm)


def prospects(
    ground: Ground, scale: float, own: Figure, foes: Sequence[Figure], places: Iterable[At]
) -> Iterator[Prospect]:
    """Whoever fires drops prone, so nobody is counted as in the open."""
    duels = [
        (
            foe,
            sightlines(ground, scale, foe.at),
            [_harm(own.weapons, cover, foe.armour) for cover in (foe.cover, "hard")],
            [_harm(foe.weapons, cover, own.armour) for cover in ("soft", "hard")],
        )
        for foe in foes
    ]
    for at in places:
        fire, danger, target, best = 0.0, 0.0, None, None
        for foe, lines, given, drawn in duels:
            if line := lines[at]:
                worth = given[line.theirs == "hard"][line.inches] * foe.prize
                if worth > fire:
                    fire, target, best = worth, foe, line
                if not foe.broken:
                    danger += drawn[line.ours == "hard"][line.inches]
        yield Prospect(at, fire, danger, target, best)


@lru_cache(maxsize=16)
def posts(ground: Ground) -> frozenset[At]:
    """The squares that have hard cover from some side."""
    found = {at for at, feature in ground.features.items() if feature is HIGH}
    for at in (at for at, feature in ground.features.items() if feature.cover == "hard"):
        found.update((at, *squares.adjoining(at)))
    return frozenset(found)
