"""Exact odds of a 14-die Genesys pool, against icepool in the same run."""

import time
from collections.abc import Callable
from statistics import median

import icepool  # type: ignore[import-untyped]

from tracker.dice import narrative_odds
from tracker.dice.narrative import FACES, Symbols

POOL = "PPPAABBCCDDDSS"
RUNS = 5
AXES = {
    die: [(s.successes, s.advantages, s.triumphs, s.despairs) for s in map(Symbols.of, faces)]
    for die, faces in FACES.items()
}


def ours() -> None:
    for cached in vars(narrative_odds).values():
        getattr(cached, "cache_clear", lambda: None)()
    narrative_odds.successes(POOL).distribution()
    narrative_odds.advantages(POOL).distribution()
    narrative_odds.triumph(POOL)
    narrative_odds.despair(POOL)


def jointly() -> None:
    first, *rest = (icepool.Die([icepool.Vector(face) for face in AXES[die]]) for die in POOL)
    sum(rest, first)


def by_axis() -> None:
    for axis in range(4):
        sum(icepool.Die([face[axis] for face in AXES[die]]) for die in POOL)


def seconds(work: Callable[[], None]) -> float:
    taken = []
    for _ in range(RUNS):
        began = time.perf_counter()
        work()
        taken.append(time.perf_counter() - began)
    return median(taken)


if __name__ == "__main__":
    own = seconds(ours)
    print(f"Odds of {POOL}, with no cache: {own * 1e3:.2f} ms")
    for name, work in (("the joint distribution", jointly), ("each axis apart", by_axis)):
        theirs = seconds(work)
        print(f"  icepool, {name}: {theirs * 1e3:.1f} ms, {theirs / own:.1f}x")
