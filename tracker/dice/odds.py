"""Exact distributions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from tracker.dice.pools import DiceError

MAX_EXACT_DICE = 40

Distribution = Mapping[int, Fraction]


def check_exact(dice: int) -> None:
    if dice > MAX_EXACT_DICE:
        raise DiceError(f"exact odds take at most {MAX_EXACT_DICE} dice")


def total(dice: Iterable[Iterable[int]]) -> Distribution:
    """The distribution of the sum of dice, each given by the values of its faces."""
    counted = [Counter(die) for die in dice]
    check_exact(len(counted))
    ways = {0: 1}
    for die in counted:
        grown: dict[int, int] = defaultdict(int)
        for so_far, count in ways.items():
            for value, faces in die.items():
                grown[so_far + value] += count * faces
        ways = grown
    outcomes = sum(ways.values())
    return {value: Fraction(ways[value], outcomes) for value in sorted(ways)}


@cache
def throws(count: int, sides: int) -> tuple[tuple[tuple[int, ...], Fraction], ...]:
    """Every throw of like dice, order aside, with its chance."""
    return tuple(
        (faces, Fraction(_arrangements(faces), sides**count))
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    )


def _arrangements(faces: tuple[int, ...]) -> int:
    return factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))


def mix(branches: Iterable[tuple[Distribution, Fraction]]) -> Distribution:
    """The distribution of whichever branch comes up, each with its chance."""
    mixed: dict[int, Fraction] = defaultdict(Fraction)
    for branch, weight in branches:
        for value, chance in branch.items():
            mixed[value] += chance * weight
    return dict(sorted(mixed.items()))


def mean(distribution: Distribution) -> Fraction:
    return sum((value * chance for value, chance in distribution.items()), Fraction())


def at_least(distribution: Distribution, least: int) -> Fraction:
    return sum((chance for value, chance in distribution.items() if value >= least), Fraction())
