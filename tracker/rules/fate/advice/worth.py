"""What an outcome is worth to the roller, for advice. The unit is about one shift of stress."""

from functools import lru_cache

from msgspec import Struct

from tracker.engine.state.fight import Fight
from tracker.engine.state.unit_memo import per_unit
from tracker.engine.text import UnitId
from tracker.rules.fate.characters import stress
from tracker.rules.fate.characters.character import Track, is_nameless
from tracker.rules.fate.characters.stress import Room, Way
from tracker.rules.fate.rolls import ladder
from tracker.rules.fate.rolls.check import Check
from tracker.rules.fate.rolls.ladder import STYLE, Outcome

FREE_INVOKE = 1.5
FATE_POINT = 2.4
TAKING_OUT = 5
A_NAMELESS = 2.5
BY_OUTCOME = {
    "overcome": (0, 2.5, 3.5, 3.5 + FREE_INVOKE),
    "advantage": (0, FREE_INVOKE, FREE_INVOKE, 2 * FREE_INVOKE),
    "defend": (-3, -FREE_INVOKE, 0, FREE_INVOKE),
}


class Frailty(Struct, frozen=True, cache_hash=True):
    """How a target takes hits. The `nameless` who stand have `fresh` boxes each when unhurt."""

    room: Room
    nameless: int = 0
    fresh: int = 0

    @property
    def fatal(self) -> int:
        """The least hit that takes it out."""
        return self.room.most + 1 + max(0, self.nameless - 1) * (self.fresh + 1)


@per_unit
def frailty(fight: Fight, unit: UnitId, track: Track) -> Frailty:
    room = stress.room(fight, unit, track)
    if not is_nameless(fight, unit):
        return Frailty(room)
    fresh = stress.box_count(fight, unit, "physical") or 0
    return Frailty(room, stress.members(fight, unit), fresh)


@lru_cache(maxsize=8192)
def harm(target: Frailty, shifts: int) -> float:
    room = target.room
    if target.nameless:
        fallen, box = stress.mow(room.boxes, target.fresh, target.nameless, shifts)
        return fallen * A_NAMELESS + box + (fallen and room.stress + (fallen - 1) * target.fresh)
    if ways := stress.ways(room, shifts):
        return ways[0].worth + len(ways[0].slots) * FREE_INVOKE / 2
    return room.stress + Way(0, room.slots).worth + len(room.slots) + TAKING_OUT


class Stakes(Struct, frozen=True, cache_hash=True):
    """An action, and for an attack the `target`, of whom `count` would take the hit."""

    action: str
    target: Frailty | None = None
    count: int = 1
    damage: int = 0
    """What effects and a weapon add to a hit, less armour."""
    armed: bool = False
    """A tie is a hit."""


def stakes(fight: Fight, check: Check) -> Stakes:
    if check.action != "attack" or check.opposing is None:
        return Stakes(check.action)
    target = frailty(fight, check.opposing.unit, check.track)
    damage = check.damage + check.felt + check.weapon - check.armor
    return Stakes(check.action, target, len(check.opposing.bearers(fight)), damage, check.lands(0))


def of(at: Stakes, shifts: int) -> float:
    if at.action == "plan":  # past the second, a good outcome is a luxury
        return 1.3 * min(shifts, 2) + 0.5 * max(shifts - 2, 0)
    if at.action != "attack":
        return BY_OUTCOME[at.action][Outcome.of(shifts)]
    if shifts > 0 or (shifts == 0 and at.armed):
        hit = max(0, shifts + at.damage)
        return harm(at.target, hit) * at.count if at.target and hit else hit
    return -FREE_INVOKE if shifts <= -STYLE else 0 if shifts else FREE_INVOKE * 0.6


@lru_cache(maxsize=8192)
def expected(at: Stakes, edge: int, rolls: int) -> float:
    return sum([chance * of(at, shifts) for shifts, chance in _spread(edge, rolls)])


@lru_cache(maxsize=256)
def _spread(edge: int, rolls: int) -> list[tuple[int, float]]:
    return [(shifts, float(chance)) for shifts, chance in ladder.spread(edge, rolls).items()]
