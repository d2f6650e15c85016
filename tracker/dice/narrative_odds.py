"""Exact odds of narrative dice.

A die is a polynomial with a term for each face, and a pool is the product of its dice. Each
polynomial is packed into one integer, a coefficient every so many bits, so that Python's own
multiplication does the convolving. Successes and advantages are convolved apart.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod

from msgspec import Struct

from tracker.dice.narrative import FACES, ORDER, Symbols
from tracker.dice.odds import MAX_EXACT_DICE, Distribution
from tracker.dice.pools import DiceError

_SYMBOLS = {die: [Symbols.of(face) for face in faces] for die, faces in FACES.items()}
_SUCCESSES = {die: [face.successes for face in faces] for die, faces in _SYMBOLS.items()}
_ADVANTAGES = {die: [face.advantages for face in faces] for die, faces in _SYMBOLS.items()}


class Spread(Struct, frozen=True):
    """In how many of `throws` equally likely throws each net figure comes up."""

    ways: Mapping[int, int]
    throws: int

    def at_least(self, least: int) -> Fraction:
        return Fraction(sum(n for value, n in self.ways.items() if value >= least), self.throws)

    def at_most(self, most: int) -> Fraction:
        return Fraction(sum(n for value, n in self.ways.items() if value <= most), self.throws)

    def distribution(self) -> Distribution:
        return {value: Fraction(n, self.throws) for value, n in self.ways.items()}


def _convolve(letters: str, values: Mapping[str, list[int]]) -> Spread:
    if len(letters) > MAX_EXACT_DICE:
        raise DiceError(f"exact odds take at most {MAX_EXACT_DICE} dice")
    counts = [(values[die], letters.count(die)) for die in ORDER if die in letters]
    throws = prod(len(faces) ** count for faces, count in counts)
    bits, packed, value = throws.bit_length(), 1, 0
    for faces, count in counts:
        low = min(faces)
        packed *= sum([1 << bits * (face - low) for face in faces]) ** count
        value += low * count
    ways, mask = {}, (1 << bits) - 1
    while packed:
        ways[value] = packed & mask
        packed >>= bits
        value += 1
    return Spread(ways, throws)


@lru_cache(maxsize=4096)
def successes(letters: str) -> Spread:
    """Net successes, Triumphs and Despairs counted in. Failures are negative."""
    return _convolve(letters, _SUCCESSES)


def advantages(letters: str) -> Spread:
    """Net advantages. Threats are negative."""
    return _convolve(letters, _ADVANTAGES)


@lru_cache(maxsize=4096)
def chance(letters: str) -> Fraction:
    """Of passing."""
    return successes(letters).at_least(1)


def triumph(letters: str) -> Fraction:
    """The chance of at least one."""
    return _any_of(letters.count("P"))


def despair(letters: str) -> Fraction:
    """The chance of at least one."""
    return _any_of(letters.count("C"))


def _any_of(dice: int) -> Fraction:
    return Fraction(12**dice - 11**dice, 12**dice)


def can_show(letters: str, symbols: Symbols) -> bool:
    """Whether any throw of the pool comes to these symbols."""
    if symbols.triumphs > letters.count("P") or symbols.despairs > letters.count("C"):
        return False
    if len(letters) > MAX_EXACT_DICE:
        return True
    others = letters.replace("P", "", symbols.triumphs).replace("C", "", symbols.despairs)
    reached = {(symbols.triumphs - symbols.despairs, 0)}
    for die in others:
        reached = {(s + more, a + also) for more, also in set(_plain(die)) for s, a in reached}
    return (symbols.successes, symbols.advantages) in reached


def _plain(die: str) -> Iterator[tuple[int, int]]:
    for face in _SYMBOLS[die]:
        if not (face.triumphs or face.despairs):
            yield face.successes, face.advantages
