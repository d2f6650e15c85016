"""Advice in a bout: whom to attack, how much of the pool to spend now, and when to get out."""

from collections.abc import Sequence

from tracker.engine.battlefield.squares import on_grid
from tracker.engine.effects.modifiers import (
    Modifiers,
    total,
)
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.addons import retreat
from tracker.rules.swords.advice import approach, dice_to_spend
from tracker.rules.swords.advice.dice_to_spend import Purse
from tracker.rules.swords.characters import weapons
from tracker.rules.swords.characters.combat_pool import dice, is_badly_hurt, likely_dice, pool
from tracker.rules.swords.characters.fighter import PLAIN_CP, SO_FAR
from tracker.rules.swords.combat import activation_costs, locks, melee_round
from tracker.rules.swords.rolls import effects
from tracker.rules.swords.rolls.rolling import Hand
from tracker.rules.swords.scene import grid
from tracker.rules.swords.squads.pairs_and_shield_walls import is_rear, stack
from tracker.rules.swords.turns.turn import ACTIONS

OUTMATCHED = 2
"""How many times its own pool its foes must have, for a Flee to be advised."""


def _share(fight: Fight, unit: UnitId, foe: UnitId) -> int:
    """Its dice for this foe, when others have yet to attack it in this action."""
    left = likely_dice(fight, unit)
    if len(locks.links(fight, unit)) < 2:
        return left
    others = sum(
        each != foe and not SO_FAR.of(fight, each).struck for each in locks.led_by(fight, unit)
    )
    return -(-left // (1 + others))


def _purse(fight: Fight, unit: UnitId, foe: UnitId, to_defend: int | None = None) -> Purse:
    found = effects.of_attack(fight, unit, foe)
    return Purse(
        _share(fight, unit, foe),
        Hand(unit, 1, weapons.attack_tn(fight, unit), "", modifiers=found).side[1],
        activation_costs.total(activation_costs.of_attack(fight, unit, foe)),
        activation_costs.total(activation_costs.of_defence(fight, unit))
        if to_defend is None
        else to_defend,
    )


def _in_dice(found: Modifiers) -> int:
    """Roughly: a step of the target number, or a point of pain, is worth two."""
    return total(found, "cp") + 2 * (total(found, "damage") - total(found, "tn"))


def softest(fight: Fight, unit: UnitId, foes: Sequence[UnitId]) -> UnitId:
    """The foe with the fewest dice to defend with, counting what it costs to get at it, and that
    its pool must also serve against the unit's friends."""

    def hardness(foe: UnitId) -> tuple[bool, float]:
        cost = activation_costs.total(activation_costs.of_attack(fight, unit, foe))
        shared = likely_dice(fight, foe) / max(1, len(locks.opponents(fight, foe)))
        parry = effects.of_roll(fight, foe, effects.PARRY)
        edge = _in_dice(effects.of_attack(fight, unit, foe)) - _in_dice(parry)
        return not melee_round.can_pay(fight, unit, foe), shared + cost - edge

    return foes[0] if len(foes) == 1 else min(foes, key=hardness)


def attack_dice(fight: Fight, unit: UnitId, foe: UnitId) -> int:
    own = _purse(fight, unit, foe)
    if is_rear(fight, unit) or melee_round.action_number(fight, unit, foe) == ACTIONS:
        return max(1, own.dice - own.to_attack)
    return dice_to_spend.best_attack(own, _purse(fight, foe, unit))


def defence_dice(fight: Fight, unit: UnitId, attack: Hand, cost: int | None = None) -> int:
    """0 if it cannot pay for any, which is never guessed of a fighter with no sheet."""
    cost = (
        activation_costs.total(activation_costs.of_defence(fight, unit)) if cost is None else cost
    )
    left = dice(fight, unit)
    least = int(left is None or left > cost)
    if SO_FAR.of(fight, unit).actions:
        return max(least, _share(fight, unit, attack.unit) - cost)
    own = _purse(fight, unit, attack.unit, cost)
    return max(
        least, dice_to_spend.best_defence(_purse(fight, attack.unit, unit), attack.dice, own)
    )


def should_flee(fight: Fight, unit: UnitId) -> bool:
    """It is badly hurt or Pinned Down, is outmatched, has a way out, and leaves a fit friend to
    fight on."""
    if (
        not (is_badly_hurt(fight, unit) or retreat.is_pinned(fight, unit))
        or len(stack(fight, unit)) > 1
    ):
        return False
    if on_grid(fight) and not grid.open_ways(fight, unit):
        return False
    pools = (pool(fight, foe) for foe in locks.opponents(fight, unit))
    against = sum(PLAIN_CP if each is None else each for each in pools)
    return against >= OUTMATCHED * (pool(fight, unit) or 0) and approach.is_covered(fight, unit)


def opposing_dice(fight: Fight, unit: UnitId) -> int:
    """What a fighter puts into a manoeuvre, or sets against one, unless the GM says."""
    return -(-likely_dice(fight, unit) // 3)
