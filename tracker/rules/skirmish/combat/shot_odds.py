"""The exact odds of a shot, and the best reroll for each side."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from tracker.dice import odds
from tracker.rules.skirmish.combat.effects import after_effects
from tracker.rules.skirmish.combat.shot import (
    Phase,
    Progress,
    Shot,
    advance,
    choices,
    choose,
    dice_wanted,
    read_table,
)


@lru_cache(maxsize=1 << 15)
def ranked_choices(shot: Shot, at: Progress) -> Sequence[tuple[int, ...]]:
    """Best first for whoever chooses, by mean Composure lost and allowing for the reply."""
    return sorted(
        choices(shot, at),
        key=lambda lifted: mean(shot, choose(shot, at, lifted)),
        reverse=at.phase is Phase.SHOOTER,
    )


START = Progress()
CERTAIN = Fraction(1)


@lru_cache(maxsize=1 << 12)
def spread(shot: Shot, at: Progress = START) -> odds.Distribution:
    """The exact distribution of Composure lost, with both sides choosing their best."""
    if _is_aiming(at):
        return odds.mix(
            (spread(shot, read), chance) for read, chance in _readings(shot, at).items()
        )
    # What the saves leave does not turn on the table or the damage, so all weapons share it.
    target = Shot((), shot.row, running=shot.running, cover=shot.cover, armour=shot.armour)
    return odds.mix(
        ({replace(at, hits=hits, absorbed=absorbed, pins=at.pins + pins).loss: chance}, CERTAIN)
        for (hits, absorbed, pins), chance in _saves(target, replace(at, damage=0, pins=0)).items()
    )


def _is_aiming(at: Progress) -> bool:
    """The table has yet to be read."""
    return bool(at.faces or at.lifted) or at.phase is Phase.FIRE


@lru_cache(maxsize=1 << 13)
def _next(shot: Shot, at: Progress) -> Mapping[Progress, Fraction]:
    if at.choosing:
        return {choose(shot, at, ranked_choices(shot, at)[0]): CERTAIN}
    throws = odds.throws_of(dice_wanted(at), _unlike_faces(shot, at))
    return odds.mix(({advance(shot, at, faces): chance}, CERTAIN) for faces, chance in throws)


def _readings(shot: Shot, at: Progress) -> Mapping[Progress, Fraction]:
    """Where the 2d6 and their rerolls may leave the shot."""
    reached = {at: CERTAIN}
    while any(map(_is_aiming, reached)):
        reached = odds.mix(
            (_next(shot, each) if _is_aiming(each) else {each: CERTAIN}, chance)
            for each, chance in reached.items()
        )
    return reached


@lru_cache(maxsize=1 << 12)
def _saves(shot: Shot, at: Progress) -> Mapping[tuple[int, ...], Fraction]:
    """The hits that are left, the points that armour absorbs, and the pins that range adds."""
    if at.phase is Phase.OVER:
        return {(at.hits, at.absorbed, 0): CERTAIN}
    branches: list[tuple[Mapping[tuple[int, ...], Fraction], Fraction]] = []
    for after, chance in _next(shot, at).items():
        rest = _saves(shot, replace(after, pins=0)).items()
        branches.append(({(h, a, p + after.pins): c for (h, a, p), c in rest}, chance))
    return odds.mix(branches)


def _unlike_faces(shot: Shot, at: Progress) -> tuple[tuple[int, int], ...]:
    """One face for each thing that a die can do here, and how many of the six do the same.

    Ten saves can fall in 3,003 ways, which come to only eleven.
    """
    if at.phase not in (Phase.RANGE, Phase.COVER, Phase.ARMOUR):
        return tuple((face, 1) for face in range(1, 7))
    alike: dict[Progress, list[int]] = {}
    for face in range(1, 7):
        alike.setdefault(advance(shot, at, [face]), []).append(face)
    return tuple((faces[0], len(faces)) for faces in alike.values())


@lru_cache(maxsize=1 << 15)
def mean(shot: Shot, at: Progress = START) -> Fraction:
    if not _is_aiming(at):
        return odds.mean(spread(shot, at))
    if at.choosing:
        return mean(shot, *_next(shot, at))
    return sum((mean(shot, after) * share for after, share in _next(shot, at).items()), Fraction())


@lru_cache(maxsize=1 << 12)
def possible(shot: Shot, at: Progress) -> frozenset[int]:
    """Every loss that the shot can still come to, however well or badly the sides choose."""
    if not at.faces and at.phase is not Phase.FIRE:
        return frozenset(spread(shot, at))
    totals = range(2, 13)
    return frozenset(loss for total in totals for loss in spread(shot, read_table(shot, total)))


def felt(losses: odds.Distribution, change: int) -> odds.Distribution:
    """The same, once the target's own effects have added so much to any loss."""
    if not change:
        return losses
    return odds.mix(({after_effects(n, change): CERTAIN}, chance) for n, chance in losses.items())
