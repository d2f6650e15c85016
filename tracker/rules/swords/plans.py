"""Advice in a bout: whom to attack, and how much of the pool to spend now."""

from collections.abc import Sequence

from tracker.engine.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.swords import contest, costs, locks, melee
from tracker.rules.swords.contest import Purse
from tracker.rules.swords.fighters import FIGHTER, GO, is_rear, likely_dice
from tracker.rules.swords.throws import Hand
from tracker.rules.swords.turn import ACTIONS


def _share(fight: Fight, unit: UnitId, foe: UnitId) -> int:
    """Its dice for this foe, when others have yet to attack it in this action."""
    left = likely_dice(fight, unit)
    if len(locks.links(fight, unit)) < 2:
        return left
    others = sum(
        each != foe and not GO.of(fight, each).struck for each in locks.led_by(fight, unit)
    )
    return -(-left // (1 + others))


def _purse(fight: Fight, unit: UnitId, foe: UnitId, to_defend: int | None = None) -> Purse:
    return Purse(
        _share(fight, unit, foe),
        FIGHTER.of(fight, unit).tn,
        costs.total(costs.of_attack(fight, unit, foe)),
        costs.total(costs.of_defence(fight, unit)) if to_defend is None else to_defend,
    )


def softest(fight: Fight, unit: UnitId, foes: Sequence[UnitId]) -> UnitId:
    """The foe with the fewest dice to defend with, counting what it costs to get at it."""

    def hardness(foe: UnitId) -> tuple[bool, int]:
        cost = costs.total(costs.of_attack(fight, unit, foe))
        return not melee.can_pay(fight, unit, foe), likely_dice(fight, foe) + cost

    return foes[0] if len(foes) == 1 else min(foes, key=hardness)


def attack_dice(fight: Fight, unit: UnitId, foe: UnitId) -> int:
    own = _purse(fight, unit, foe)
    if is_rear(fight, unit) or melee.action_number(fight, unit, foe) == ACTIONS:
        return max(1, own.dice - own.to_attack)
    return contest.best_attack(own, _purse(fight, foe, unit))


def defence_dice(fight: Fight, unit: UnitId, attack: Hand, cost: int | None = None) -> int:
    """0 if it cannot pay for any."""
    own = _purse(fight, unit, attack.unit, cost)
    least = int(likely_dice(fight, unit) > own.to_defend)
    if GO.of(fight, unit).actions:
        return max(least, own.dice - own.to_defend)
    return max(least, contest.best_defence(_purse(fight, attack.unit, unit), attack.dice, own))


def opposing_dice(fight: Fight, unit: UnitId) -> int:
    """What a fighter puts into a manoeuvre, or sets against one, unless the GM says."""
    return -(-likely_dice(fight, unit) // 3)
