"""Exact distributions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, lcm, prod
from typing import TYPE_CHECKING, TypeVar

from tracker.dice.pools import DiceError

if TYPE_CHECKING:
    from _typeshed import SupportsRichComparison

MAX_EXACT_DICE = 40
MAX_EXACT_WORK = 200_000
MAX_TOTALS = 20_000

Distribution = Mapping[int, Fraction]
Ways = Mapping[int, int]
"""In how many equally likely ways each value comes up."""
T = TypeVar("T", bound="SupportsRichComparison")


def check_exact(dice: int) -> None:
    if dice > MAX_EXACT_DICE:
        raise DiceError(f"exact odds take at most {MAX_EXACT_DICE} dice")


def check_work(work: int, most: int = MAX_EXACT_WORK) -> None:
    if work > most:
        raise DiceError("that roll has too many outcomes for exact odds: use fewer or smaller dice")


def total(dice: Iterable[Iterable[int]]) -> Distribution:
    """The distribution of the sum of dice, each given by the values of its faces."""
    counted = [Counter(die) for die in dice]
    check_exact(len(counted))
    return chances(added(counted))


def added(dice: Iterable[Ways]) -> Ways:
    ways = {0: 1}
    for die in dice:
        grown: dict[int, int] = defaultdict(int)
        for so_far, count in ways.items():
            for value, faces in die.items():
                grown[so_far + value] += count * faces
        ways = grown
    return ways


def combined(first: Ways, second: Ways, operation: Callable[[int, int], int]) -> Ways:
    """Of two rolls that are added or multiplied, unless that is too much work."""
    check_work(len(first) * len(second))
    ways: dict[int, int] = defaultdict(int)
    for one, count in first.items():
        for other, times in second.items():
            ways[operation(one, other)] += count * times
    check_work(len(ways), MAX_TOTALS)
    return ways


def chances(ways: Ways) -> Distribution:
    outcomes = sum(ways.values())
    return {value: Fraction(ways[value], outcomes) for value in sorted(ways)}


Throws = tuple[tuple[tuple[int, ...], Fraction], ...]


@cache
def throws_of(count: int, die: tuple[tuple[int, int], ...]) -> Throws:
    """Every throw of like dice, order aside, with its chance. The die is given as each face, and
    how many of its sides bear that face."""
    sides = dict(die)
    outcomes = sum(sides.values()) ** count
    return tuple(
        (faces, Fraction(_arrangements(faces) * prod(sides[face] for face in faces), outcomes))
        for faces in combinations_with_replacement(sides, count)
    )


def _arrangements(faces: tuple[int, ...]) -> int:
    return factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))


def mix(branches: Iterable[tuple[Mapping[T, Fraction], Fraction]]) -> dict[T, Fraction]:
    """The distribution of whichever branch comes up, each with its chance."""
    terms = [
        (value, chance.numerator * weight.numerator, chance.denominator * weight.denominator)
        for branch, weight in branches
        for value, chance in branch.items()
    ]
    common = lcm(*{below for _, _, below in terms})  # whole numbers add far faster than fractions
    ways: dict[T, int] = defaultdict(int)
    for value, above, below in terms:
        ways[value] += above * (common // below)
    return {value: Fraction(ways[value], common) for value in sorted(ways)}


def _weighted(terms: Sequence[tuple[int, Fraction]]) -> Fraction:
    common = lcm(*{chance.denominator for _, chance in terms})
    return Fraction(sum(n * c.numerator * (common // c.denominator) for n, c in terms), common)


def mean(distribution: Distribution) -> Fraction:
    return _weighted(list(distribution.items()))


def at_least(distribution: Distribution, least: int) -> Fraction:
    return _weighted([(1, chance) for value, chance in distribution.items() if value >= least])
