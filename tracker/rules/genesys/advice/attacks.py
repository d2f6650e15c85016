"""What an attack is worth: the share of the enemy's fighting strength that it should remove."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.dice import narrative_odds
from tracker.dice.odds import MAX_EXACT_DICE
from tracker.engine.memo import per_state
from tracker.engine.play.targets import likeness, weighed_once
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, plural, who
from tracker.rules.genesys.characters import character, conditions, gear, weapons
from tracker.rules.genesys.characters.character import (
    PLAIN_THRESHOLDS,
    PROFILE,
    STATE,
    is_minion,
    minions,
)
from tracker.rules.genesys.characters.skills import Skill
from tracker.rules.genesys.characters.weapons import Weapon
from tracker.rules.genesys.combat import attack_odds, attack_pool
from tracker.rules.genesys.combat.attack_pool import Shot
from tracker.rules.genesys.combat.soak import ignored, past_soak
from tracker.rules.genesys.rolls import dice_pools
from tracker.rules.genesys.scene import ranges
from tracker.rules.genesys.scene.ranges import STEPS
from tracker.rules.genesys.squads import membership
from tracker.rules.genesys.turns import slot_order

USUAL_SOAK = 3
AUTO_FIRE_MARGIN = 1.1
"""Auto-fire must do this much better, since it uses advantage that had other uses."""
LEAVING_AN_OPENING = 0.8
AT_HAND = 10
"""How much more a foe is worth for being engaged with the attacker."""


@per_state
def targets(fight: Fight, unit: UnitId) -> Sequence[UnitId]:
    """The enemies that can be attacked; for the players, only those that they know of."""
    foes = [foe for foe in fight.foes(unit) if not membership.is_ranked(fight, foe)]
    if fight.units[unit].is_pc:
        return [foe for foe in foes if not fight.units[foe].hidden] or foes
    return foes


@lru_cache(maxsize=8192)
def _mean(letters: str, damage: int, soak: int, ignored: int, most: int | None) -> float:
    if len(letters) > MAX_EXACT_DICE:
        return 0
    return float(attack_odds.mean_harm(letters, damage, soak, ignored, most))


@lru_cache(maxsize=8192)
def _chance(letters: str) -> float:
    return float(narrative_odds.chance(letters)) if len(letters) <= MAX_EXACT_DICE else 0


def damage(fight: Fight, shot: Shot) -> int:
    known = shot.damage(fight)
    return attack_pool.plain_damage(shot.weapon) if known is None else known


@per_state
def threat(fight: Fight, unit: UnitId) -> float:
    """What the unit deals in a turn with its first weapon, at an Average difficulty."""
    weapon = attack_pool.arms(fight, unit)[0]
    letters = _own_dice(fight, unit, weapon.skill) + "DD"
    base = damage(fight, Shot(unit, unit, weapon, weapon.range))
    return 0.5 + _mean(letters, base, USUAL_SOAK, ignored(weapon), None)


def to_fell(fight: Fight, unit: UnitId, *, stun: bool = False) -> int:
    """The harm that would put it out, taking an unknown threshold for a plain one. A unit that
    stands beyond that is taken for fresh, or every enemy would be sent to finish it off."""
    state = STATE.of(fight, unit)
    if stun and character.has_strain(fight, unit):
        most, had = character.strain_threshold(fight, unit), state.strain
    else:
        most, had = character.most_wounds(fight, unit), state.wounds
    if most is None and had > PLAIN_THRESHOLDS["pc"]:
        had = 0
    return max(1, (most or PLAIN_THRESHOLDS["pc"]) + 1 - had)


def _shields(fight: Fight, unit: UnitId) -> int:
    """How many hits it could redirect."""
    return (
        0
        if STATE.of(fight, unit).exposed
        else membership.count(fight, membership.ranked(fight, unit))
    )


def share(fight: Fight, shot: Shot, letters: str) -> float:
    """How much of the way to felling the target this attack should go."""
    target, weapon = shot.target, shot.weapon
    left = to_fell(fight, target, stun=bool(weapon.has("stundamage")))
    soak = character.soak(fight, target) or 0
    more, unsoaked = shot.edge(fight)
    mean = _mean(letters, damage(fight, shot) + more, soak, unsoaked, left)
    if not mean:
        return 0
    return 1 / (left / mean + _shields(fight, target) / _chance(letters))


def _progress(fight: Fight, shot: Shot, letters: str, *, auto: bool) -> float:
    """The mean harm that counts towards felling the target, further hits included.
    Against a leader who can redirect, it is the mean number of hits instead."""
    target, weapon, base = shot.target, shot.weapon, damage(fight, shot)
    left = to_fell(fight, target, stun=bool(weapon.has("stundamage")))
    further = attack_odds.further_hits(weapon, letters, auto=auto)
    more, unsoaked = shot.edge(fight)
    blow = (base + more, character.soak(fight, target) or 0, unsoaked)
    return _mean_progress(letters, blow, further, left, _shields(fight, target))


@lru_cache(maxsize=8192)
def _mean_progress(
    letters: str, blow: tuple[int, int, int], further: int, left: int, shields: int
) -> float:
    (base, soak, unsoaked), mean = blow, 0.0
    for (successes, affordable), chance in attack_odds.hit_spread(letters).items():
        harm = past_soak(attack_pool.dealt(base, successes), soak, unsoaked)
        hits = 1 + min(affordable, further) if harm else 0
        mean += chance * (min(hits, shields + 1) if shields else min(hits * harm, left))
    return mean


def auto_fire_gain(fight: Fight, shot: Shot, letters: str, harder: str) -> float:
    """How many times better the `harder` pool does with Auto-fire; 0 unless it is worth it."""
    if len(harder) > attack_odds.MOST_WEIGHED_DICE:
        return 0
    plain = _progress(fight, shot, letters, auto=False)
    gain = _progress(fight, shot, harder, auto=True) / plain if plain else 0
    return gain if gain >= AUTO_FIRE_MARGIN else 0


def is_decisive(fight: Fight, shot: Shot) -> bool:
    """Whether any hit at all is known to put the target out."""
    target, base, weapon = shot.target, shot.damage(fight), shot.weapon
    soak, stun = character.soak(fight, target), bool(weapon.has("stundamage"))
    most = character.strain_threshold if stun else character.threshold
    if base is None or soak is None or most(fight, target) is None or _shields(fight, target):
        return False
    more, unsoaked = shot.edge(fight)
    least = past_soak(attack_pool.dealt(base + more, 1), soak, unsoaked)
    return least >= to_fell(fight, target, stun=stun)


def out_of_reach(fight: Fight, unit: UnitId, target: UnitId, weapon: Weapon) -> bool:
    """By the range last given for the two."""
    last = ranges.between(fight, unit, target)
    if last is None:
        return False
    return STEPS[last] > STEPS[weapon.range] or (weapon.gunnery and last == "engaged")


@per_state
def usable(fight: Fight, unit: UnitId) -> Sequence[Weapon]:
    """Those that it could attack with, given the manoeuvres. With none left it has its fists."""
    held, state = attack_pool.arms(fight, unit), STATE.of(fight, unit)
    if state.handling or state.damaged:
        held = [
            w
            for w in held
            if not (gear.is_broken(fight, unit, w) or gear.handling(fight, unit, w).dry)
        ]
    if conditions.tag_of(fight, unit, conditions.BERSERKING):
        held = [weapon for weapon in held if weapon.melee or not weapon.name]
    return held or [weapons.ARMOURY.named(fight, weapons.FISTS)]


def moves_to(fight: Fight, unit: UnitId, target: UnitId, weapon: Weapon) -> int:
    """The manoeuvres that would bring the target within the weapon's reach."""
    if weapon.gunnery and ranges.engaged_foes(fight, unit):
        return 1
    if not out_of_reach(fight, unit, target, weapon):
        return 0
    return ranges.manoeuvres(fight, unit, target, weapon.range)


def is_ready(fight: Fight, unit: UnitId, weapon: Weapon) -> bool:
    return not (gear.chores(fight, unit, weapon) or gear.is_cooling(fight, unit, weapon))


def can_attack(fight: Fight, unit: UnitId) -> bool:
    held, foes = (w for w in usable(fight, unit) if is_ready(fight, unit, w)), targets(fight, unit)
    return any(not moves_to(fight, unit, foe, weapon) for weapon in held for foe in foes)


class Prospect(NamedTuple):
    """An attack, and what it is worth once so many moves and `chores` have made it possible."""

    shot: Shot
    worth: float
    moves: int
    chores: int
    ready: bool


def prospects(
    fight: Fight, unit: UnitId, foes: Sequence[UnitId], *, ready_only: bool = False
) -> Iterator[Prospect]:
    held = [(w, gear.chores(fight, unit, w), is_ready(fight, unit, w)) for w in usable(fight, unit)]
    for foe in foes:
        for weapon, chores, ready in held:
            moves = moves_to(fight, unit, foe, weapon)
            if not ready_only or (ready and not moves):
                shot = Shot.of(fight, unit, foe, weapon)
                yield Prospect(shot, _worth(fight, shot), moves, chores, ready and not moves)


@per_state
def _worth(fight: Fight, shot: Shot) -> float:
    unit, foe, weapon = shot.actor, shot.target, shot.weapon
    last = ranges.between(fight, unit, foe)
    danger = threat(fight, foe) * (AT_HAND if last == "engaged" else 1)
    there = Shot(unit, foe, weapon, weapon.range) if shot.too_far else shot
    against = "".join([dice for dice, _ in there.against(fight)])
    letters = dice_pools.mix(_own_dice(fight, unit, weapon.skill) + against)
    # An enemy that is not known to be engaged may well be a manoeuvre or two away.
    worth = danger * share(fight, there, letters) * (0.5 if weapon.melee and not last else 1)
    return worth * (LEAVING_AN_OPENING if last == "engaged" and not shot.melee else 1)


@per_state
def _own_dice(fight: Fight, unit: UnitId, skill: Skill) -> str:
    return dice_pools.own(fight, unit, skill).letters


@per_state
def all_prospects(fight: Fight, unit: UnitId) -> Sequence[Prospect]:
    return list(prospects(fight, unit, _distinct(fight, targets(fight, unit))))


def _distinct(fight: Fight, foes: Sequence[UnitId]) -> list[UnitId]:
    """Of foes that are alike, only the first is weighed."""

    def kind(foe: UnitId) -> object:
        ranks = [(PROFILE.of(fight, g), minions(fight, g)) for g in membership.ranked(fight, foe)]
        return likeness(fight, foe), ranks, slot_order.is_unready(fight, foe)

    return [foe for foe, first in weighed_once(foes, UnitId, kind).items() if foe == first]


def options(
    fight: Fight, unit: UnitId, foes: Sequence[UnitId]
) -> Iterator[tuple[tuple[bool, float], Shot]]:
    """Each weapon against each foe, with a key by which the greatest is the best."""
    return (((each.ready, each.worth), each.shot) for each in prospects(fight, unit, foes))


def best_shot(fight: Fight, unit: UnitId, foes: Sequence[UnitId] | None = None) -> Shot | None:
    named = _distinct(fight, targets(fight, unit) if foes is None else foes)
    if len(named) == 1 and len(held := usable(fight, unit)) == 1:
        return Shot.of(fight, unit, named[0], held[0])
    found = prospects(fight, unit, named, ready_only=True)
    if not (best := max(found, key=lambda each: each.worth, default=None)):
        best = max(prospects(fight, unit, named), key=lambda each: each.worth, default=None)
    return best.shot if best else None


def standing(fight: Fight, target: UnitId) -> str:
    """What makes the target worth attacking, or not."""
    if shields := membership.count(fight, membership.ranked(fight, target)):
        if STATE.of(fight, target).exposed:
            return f"{who(target)} cannot redirect this one"
        return f"{who(target)} has {plural(shields, 'minion')} to take hits"
    each = character.threshold(fight, target)
    if each is None:
        return f"{who(target)}'s threshold is unknown"
    if is_minion(fight, target):
        wounds = STATE.of(fight, target).wounds
        needed = (character.fallen(wounds, each) + 1) * each + 1 - wounds
        return f"{plural(needed, 'wound')} would fell a minion"
    return f"{plural(to_fell(fight, target), 'wound')} would put {who(target)} out"


STRAIN_TO_KEEP = 8
"""A second aim is advised only to those with this much strain to spare."""
