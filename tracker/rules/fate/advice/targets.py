"""The skills and targets that a unit would sensibly choose."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.effects import catalogue
from tracker.engine.memo import per_state
from tracker.engine.play.targets import likeness, weighed_once
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.fate.advice import worth
from tracker.rules.fate.characters import stress
from tracker.rules.fate.characters.character import CHARACTER, CONFLICT, Track
from tracker.rules.fate.combat import usual_defence
from tracker.rules.fate.rolls import check, effects
from tracker.rules.fate.rolls.check import DEFENCE, Check
from tracker.rules.fate.scene import aspects, contest, links, zones
from tracker.rules.fate.scene.links import Route
from tracker.rules.fate.scene.zones import ZONES
from tracker.rules.fate.turns import turn_order
from tracker.rules.fate.turns.turn_order import TURN

TRACK_OF: dict[str, Track] = {"fight": "physical", "shoot": "physical", "provoke": "mental"}
DOUBT = 0.55
"""What an advantage counts for, since its difficulty is a guess and its use is put off."""
ENOUGH_FREE_INVOKES = 2
FURTHER = 0.6
"""What a target counts for, for each zone beyond the next."""


def _rating(fight: Fight, unit: UnitId, skill: str) -> int:
    return stress.rating(fight, unit, skill) or 0


def track_for(fight: Fight, skill: str | None) -> Track:
    return TRACK_OF.get(skill or "") or CONFLICT.of(fight)


def weapon(fight: Fight, unit: UnitId, track: Track, *, afar: bool = False) -> str:
    """The skill that it attacks with."""
    if track == "mental":
        return "provoke"
    shoots = afar or _rating(fight, unit, "shoot") > _rating(fight, unit, "fight")
    return "shoot" if shoots else "fight"


def fights_close(fight: Fight, unit: UnitId) -> bool:
    better = _rating(fight, unit, "fight") > _rating(fight, unit, "shoot")
    return better and CONFLICT.of(fight) == "physical"


def forte(fight: Fight, unit: UnitId, otherwise: str) -> str:
    skills = CHARACTER.of(fight, unit).skills
    return max(skills, key=skills.__getitem__) if any(n > 0 for n in skills.values()) else otherwise


class Mark(Struct, frozen=True):
    """A foe, with what it takes to harm it and how much its going would be worth."""

    unit: UnitId
    zone: str
    defence: int
    stakes: worth.Stakes
    weight: float

    def promise(self, rating: int) -> float:
        return worth.expected(self.stakes, rating - self.defence, 2) * self.weight


def _kind(fight: Fight, unit: UnitId) -> object:
    """Of its aspects, a mark turns only on the slots that its consequences fill."""
    slots = [*aspects.ON_UNIT.of(fight, unit).held]
    return likeness(fight, unit), slots, turn_order.is_defending(fight, unit)


def _arms(fight: Fight, unit: UnitId, track: Track) -> int:
    return CHARACTER.of(fight, unit).weapon if track == "physical" else 0


def _against(fight: Fight, unit: UnitId, foe: UnitId, track: Track) -> tuple[int, int]:
    """The foe's defence, less what effects add to the attack; and what they add to a hit."""
    skill = weapon(fight, unit, track, afar=zones.apart(fight, unit, foe))
    defence = check.defence(fight, foe, usual_defence.skill(fight, foe, track, skill))
    gear = _arms(fight, unit, track) - effects.armor(fight, foe, track)
    if catalogue.DEFINED.key not in fight.records or not (
        catalogue.carried(fight, unit) or catalogue.carried(fight, foe)
    ):
        return defence.base, gear
    own = check.effort(fight, unit, skill)
    roll = effects.changed(fight, Check("attack", own, defence, track=track))
    return own.base - roll.shifts, roll.damage + roll.felt + gear


@per_state
def marks(fight: Fight, unit: UnitId, track: Track) -> Sequence[Mark]:
    """Fire is best spent on whoever is dangerous and nearly out. The hidden are left alone."""
    foes = fight.foes(unit)
    foes = [each for each in foes if not fight.units[each].hidden] or foes

    def mark(foe: UnitId) -> Mark:
        frailty = worth.frailty(fight, foe, track)
        threat = 2 + max(0, _rating(fight, foe, weapon(fight, foe, track)))
        defence, damage = _against(fight, unit, foe, track)
        weight = threat / max(1, worth.harm(frailty, frailty.fatal + len(frailty.room.doubtful)))
        stakes = worth.Stakes("attack", frailty, damage=damage, armed=_arms(fight, unit, track) > 0)
        return Mark(foe, zones.zone_of(fight, foe), defence, stakes, weight)

    found = weighed_once(foes, mark, partial(_kind, fight))
    return [each if each.unit == foe else replace(each, unit=foe) for foe, each in found.items()]


@per_state
def nearness(fight: Fight, unit: UnitId) -> Callable[[str], float]:
    """What a target in each zone counts for. One that no links lead to is furthest of all."""
    if not ZONES.of(fight).borders or not (here := zones.zone_of(fight, unit)):
        return lambda zone: 1
    steps = {zone: len(way.steps) for zone, way in links.routes(fight, here).items()}
    return lambda zone: FURTHER ** max(0, steps.get(zone or here, len(steps) + 1) - 1)


def best_mark(fight: Fight, unit: UnitId, rating: Callable[[Mark], int]) -> Mark | None:
    found, near = marks(fight, unit, CONFLICT.of(fight)), nearness(fight, unit)
    return max(found, key=lambda mark: mark.promise(rating(mark)) * near(mark.zone), default=None)


def reach(fight: Fight, unit: UnitId, *, moving: bool = False) -> Callable[[Mark], int]:
    """The unit's rating against each mark, from where it stands or after `moving` to it."""
    track, here = CONFLICT.of(fight), zones.zone_of(fight, unit)
    near = _rating(fight, unit, weapon(fight, unit, track))
    far = (
        near if moving or not here else _rating(fight, unit, weapon(fight, unit, track, afar=True))
    )
    return lambda mark: near if mark.zone in ("", here) else far


def zone_to_close_in(fight: Fight, unit: UnitId) -> str:
    """The zone of the unit's best target, if its attack would be better made from there. It never
    leaves a zone that holds an enemy."""
    here = zones.zone_of(fight, unit)
    if not here or turn_order.action_blocked(fight, unit) or not fights_close(fight, unit):
        return ""
    if not fight.live or contest.is_on(fight) or zones.is_contested(fight, unit):
        return ""
    mark = best_mark(fight, unit, reach(fight, unit, moving=True))
    return mark.zone if mark and mark.zone != here else ""


@per_state
def _way_to_close_in(fight: Fight, unit: UnitId) -> Route | None:
    zone = zone_to_close_in(fight, unit)
    return links.route(fight, zones.zone_of(fight, unit), zone) if zone else None


def step_to_close_in(fight: Fight, unit: UnitId) -> str:
    """The next zone on the way there, if a free move reaches it."""
    if (way := _way_to_close_in(fight, unit)) is None:
        return ""
    step = links.route(fight, zones.zone_of(fight, unit), way.steps[0])
    return way.steps[0] if step and step.is_free else ""


def zone_to_force_a_way_to(fight: Fight, unit: UnitId) -> str:
    """Where it would close in, if that takes an overcome: no free move gets it any nearer."""
    if not ZONES.of(fight).borders or (way := _way_to_close_in(fight, unit)) is None:
        return ""
    has_moved = TURN.of(fight).unit == unit and TURN.of(fight).moved
    return way.steps[-1] if has_moved or not step_to_close_in(fight, unit) else ""


def contest_skill(fight: Fight, unit: UnitId) -> str:
    """What its side rolled last, or else what another has; at first, the usual defence."""
    own = contest.party_of(fight, unit)
    parties = contest.CONTEST.of(fight).parties
    rolls = [own and own.last, *contest.EXCHANGE.of(fight).efforts, *(p.last for p in parties)]
    skills = (each.stands_for or each.skill for each in rolls if each and not each.squad)
    return next(skills, DEFENCE[CONFLICT.of(fight)])


def fittest(fight: Fight, units: Sequence[UnitId], skill: str) -> UnitId | None:
    return max(units, key=lambda unit: _rating(fight, unit, skill), default=None)
