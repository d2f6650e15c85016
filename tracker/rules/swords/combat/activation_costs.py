"""Activation costs: the dice that leave the pool unrolled."""

from tracker.engine.effects.modifiers import Modifiers
from tracker.engine.memo import per_state
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, plural, who
from tracker.rules.addons import retreat
from tracker.rules.swords.characters.combat_pool import dice
from tracker.rules.swords.characters.fighter import (
    BACK_TO_BACK,
    LINE,
    reach,
)
from tracker.rules.swords.combat import locks
from tracker.rules.swords.rolls import effects
from tracker.rules.swords.squads.pairs_and_shield_walls import formation, is_rear, stack

FROM_THE_REAR, AT_THE_REAR = 3, 4
ALLIED, ALLIED_IN_LINE = 2, 1
DEFENCE, EVASION = 1, 2

Costs = dict[str, int]
"""CP, by what they are for. None is 0."""


def total(costs: Costs) -> int:
    return max(0, sum(costs.values()))


def in_words(costs: Costs) -> str:
    return ", ".join(f"{cp:+} {why}" for why, cp in costs.items())


def priced(count: int, costs: Costs) -> str:
    return f"{count + total(costs)} CP" + (f" ({count} {in_words(costs)})" if costs else "")


@per_state
def of_attack(fight: Fight, unit: UnitId, foe: UnitId) -> Costs:
    costs = {}
    if is_rear(fight, unit):
        costs["from the rear"] = FROM_THE_REAR
    if is_rear(fight, foe):
        costs["past the Pointman"] = AT_THE_REAR
    own, at = reach(fight, unit), locks.distance(fight, unit, foe)
    if own is not None and at is not None and own != at:
        costs["reach"] = abs(own - at)
    return costs | _of_effects(fight, effects.of_attack(fight, unit, foe), payer=unit)


def _of_effects(fight: Fight, found: Modifiers, payer: UnitId) -> Costs:
    """They are shown by `private`, so a name is marked only for a PC."""
    costs = {}
    for each in found:
        if each.change == "activation":
            costs[each.why if fight.units[payer].is_pc else each.name] = each.amount
    return costs


def of_defence(fight: Fight, unit: UnitId, *, evading: bool = False) -> Costs:
    """Voids, Flee and Dart Out are evasions."""
    costs, cost = {}, EVASION if evading else DEFENCE
    if formation(fight, unit) == BACK_TO_BACK:
        costs["Back to Back"] = cost
    if retreat.is_pinned(fight, unit):
        costs["Pinned Down"] = cost
    found = effects.of_roll(fight, unit, effects.EVADE if evading else effects.PARRY)
    return costs | _of_effects(fight, found, payer=unit)


def of_protecting(fight: Fight, unit: UnitId, friend: UnitId) -> Costs:
    costs = {"Allied Defense": ALLIED}
    if formation(fight, unit) == LINE and friend in stack(fight, unit):
        costs["Line"] = ALLIED_IN_LINE
    return costs | of_defence(fight, unit)


def unaffordable(fight: Fight, unit: UnitId, count: int, costs: Costs) -> str | None:
    left = dice(fight, unit)
    if left is None or count + total(costs) <= left:
        return None
    wanted = plural(count, "die", "dice") + (f" ({in_words(costs)})" if costs else "")
    return f"nobody spends more than the pool: {who(unit)} has {left} CP left, and wants {wanted}"
