"""Opposed pools as pure numbers: who wins, the exact odds, and how many dice are worth spending."""

from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from msgspec import Struct

MANOEUVRE_TN, VOID_TN, FLEE_TN = 7, 8, 5
VOID_MARGIN = 2
INITIATIVE = 0.6
"""What advice takes holding initiative into the next melee round to be worth, in pain."""


class Verdict(Struct, frozen=True):
    """`net` is the successes by which the attack hit, 0 for a miss. The defence `won` if it takes
    initiative, or as an escape succeeds."""

    net: int
    won: bool


def successes(faces: tuple[int, ...], tn: int) -> int:
    return sum(face >= tn for face in faces)


def verdict(attack: int, defence: int, margin: int = 1) -> Verdict:
    return Verdict(max(0, attack - defence), defence - attack >= margin)


@cache
def ways(dice: int, tn: int) -> tuple[int, ...]:
    """Of the 10**dice throws, how many give each number of successes."""
    good = successes(tuple(range(1, 11)), tn)
    return tuple(comb(dice, k) * good**k * (10 - good) ** (dice - k) for k in range(dice + 1))


class Chances(Struct, frozen=True):
    hit: Fraction
    net: Fraction
    won: Fraction


Side = tuple[int, int]
"""Dice, and their target number."""


@lru_cache(maxsize=1 << 14)
def chances(attack: Side, defence: Side, margin: int = 1, called: int | None = None) -> Chances:
    """`called` is the attack's successes, if they are known already."""
    attacks = dict(enumerate(ways(*attack))) if called is None else {called: 1}
    hit = net = won = 0
    for scored, weight in attacks.items():
        for stopped, other in enumerate(ways(*defence)):
            result, both = verdict(scored, stopped, margin), weight * other
            hit, net, won = (
                hit + both * (result.net > 0),
                net + both * result.net,
                won + both * result.won,
            )
    throws = sum(attacks.values()) * 10 ** defence[0]
    return Chances(Fraction(hit, throws), Fraction(net, throws), Fraction(won, throws))


def beats_any(own: Side, others: tuple[Side, ...]) -> tuple[Fraction, Fraction]:
    """The chance that one throw beats at least one of several, and how many on average."""
    some = mean = Fraction()
    for scored, weight in enumerate(ways(*own)):
        share, none = Fraction(weight, 10 ** own[0]), Fraction(1)
        for other in others:
            beaten = chances(own, other, called=scored).hit
            none, mean = none * (1 - beaten), mean + share * beaten
        some += share * (1 - none)
    return some, mean


class Purse(Struct, frozen=True):
    """A fighter's dice for the rest of a melee round, and what attacking and defending cost."""

    dice: int
    tn: int
    to_attack: int = 0
    to_defend: int = 0

    def less(self, spent: int) -> "Purse":
        return Purse(self.dice - spent, self.tn, self.to_attack, self.to_defend)


@lru_cache(maxsize=1 << 14)
def _rough(attack: Side, defence: Side) -> tuple[float, float]:
    exact = chances(attack, defence)
    return float(exact.net), float(exact.won)


@lru_cache(maxsize=1 << 16)
def _last_action(holder: Purse, other: Purse) -> float:
    """What the second action is worth to the holder, when both spend all that they have."""
    dice = holder.dice - holder.to_attack
    if dice < 1:
        return -INITIATIVE
    net, won = _rough((dice, holder.tn), (max(0, other.dice - other.to_defend), other.tn))
    return net + INITIATIVE * (1 - 2 * won)


def _first_action(holder: Purse, dice: int, other: Purse, parry: int) -> float:
    """`holder` has paid for its attack already."""
    net, won = _rough((dice, holder.tn), (parry, other.tn))
    other = other.less(parry + other.to_defend if parry else 0)
    return net + (1 - won) * _last_action(holder, other) - won * _last_action(other, holder)


def _counts(most: int, least: int) -> range:
    return range(most, least - 1, -max(1, most // 10))


@lru_cache(maxsize=1 << 14)
def best_defence(holder: Purse, dice: int, other: Purse) -> int:
    """The dice to set against the first action's attack."""
    most = max(0, other.dice - other.to_defend)
    return min(_counts(most, min(1, most)), key=lambda n: _first_action(holder, dice, other, n))


@lru_cache(maxsize=1 << 14)
def best_attack(holder: Purse, other: Purse) -> int:
    """The dice for the first action's attack, against the best defence."""

    def worth(dice: int) -> float:
        left = holder.less(dice + holder.to_attack)
        return _first_action(left, dice, other, best_defence(left, dice, other))

    return max(_counts(holder.dice - holder.to_attack, 1), key=worth, default=1)
