"""What the map asks of a ruleset that is played on it, and who stands where."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, cast

from tracker.engine.battlefield import squares
from tracker.engine.battlefield.squares import At
from tracker.engine.battlefield.terrain import Ground, Terrain, laid_out
from tracker.engine.memo import latest
from tracker.engine.ruleset.record import Record
from tracker.engine.ruleset.ruleset import Ruleset
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.events import Event
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.engine.view.view import View


class Mapped(Ruleset):
    """It has the option `grid`, the field `at`, `drawing.COMMANDS` among its actions, `terrain`
    among its records, and `whereabouts` among its sheets."""

    whereabouts: ClassVar[Sheet[Any]]
    """It holds the unit's square as `at`, and whether the program `guessed` that."""
    terrain: ClassVar[Record[Terrain]]
    measured: ClassVar[Sequence[str]] = ()
    """Those of `players_arguments` that the map settles, so that on it no seat gives them."""

    def square(self, fight: Fight, unit: UnitId) -> At | None:
        """Asked only while the grid is on."""
        at: At | None = self.whereabouts.of(fight, unit).at
        return at

    def makes_way(self, fight: Fight, unit: UnitId) -> bool:
        """Whether the program chose its square, and may choose another."""
        return bool(self.whereabouts.of(fight, unit).guessed) and not fight.live

    def fault(self, fight: Fight) -> str | None:
        """What a `revert` of one stroke could make of the map."""
        terrain = terrain_of(fight)
        if squares.on_grid(fight) and len(ground_of(fight).features) < terrain.count():
            return "a square would have two kinds of terrain, or lie off the grid"
        return None

    def kind(self, view: View, unit: UnitId) -> str:
        return view.fight.side(unit)

    def extra_json(self, view: View, unit: UnitId) -> dict[str, Any]:
        at = self.square(view.fight, unit) if squares.on_grid(view.fight) else None
        return {"square": squares.name(at) if at else None}


class Repainted(Event, frozen=True):
    """The terrain of these squares has changed. Whoever it has buried needs another square."""

    squares: frozenset[At]


def rules_of(fight: Fight) -> Mapped:
    return cast(Mapped, fight.rules)


def terrain_of(fight: Fight) -> Terrain:
    return rules_of(fight).terrain.of(fight)


def ground_of(fight: Fight) -> Ground:
    return _ground(terrain_of(fight), squares.size(fight))


@latest
def _ground(terrain: Terrain, size: tuple[int, int]) -> Ground:
    """A map that has been read again is equal to the last, but slow to compare with it."""
    return laid_out(terrain, *size)


def crop(fight: Fight) -> Fight:
    """Drop the terrain that a smaller grid leaves outside."""
    terrain = terrain_of(fight)
    kept = terrain.cropped(*squares.size(fight))
    return fight if kept == terrain else rules_of(fight).terrain.put(fight, kept)


_last: tuple[Any, dict[At, list[UnitId]]] = (None, {})


def occupants(fight: Fight) -> Mapping[At, Sequence[UnitId]]:
    """Who stands on each square. Remembered for the last roster, since every rule asks."""
    global _last
    if not squares.on_grid(fight):
        return {}
    seen, found = _last
    if seen is not fight.units:
        found, square = {}, rules_of(fight).square
        for unit in fight.units.values():
            if not unit.out and (at := square(fight, unit.id)):
                found.setdefault(at, []).append(unit.id)
        _last = fight.units, found
    return found


def is_ground(fight: Fight, at: At) -> bool:
    return ground_of(fight).bears(at)


def is_vacant(fight: Fight, at: At) -> bool:
    return at not in occupants(fight) and is_ground(fight, at)


def obstacle(fight: Fight, at: At) -> str | None:
    """Why nobody can step there."""
    ground = ground_of(fight)
    if not ground.holds(at):
        return "that is off the grid"
    if at in ground.barred:
        return f"{squares.name(at)} is {ground.feature(at).words}"
    there = occupants(fight).get(at)
    return f"{who(there[0])} is on {squares.name(at)}" if there else None
