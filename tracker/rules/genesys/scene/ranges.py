"""The range between two units, as it was last given."""

from collections.abc import Sequence
from typing import Annotated

from tracker.engine.errors import Blocked
from tracker.engine.memo import per_state
from tracker.engine.ruleset.action import Action, Arg, Targets
from tracker.engine.ruleset.kinds import Choice
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, listed, who
from tracker.rules.genesys.characters.character import STATE

BANDS = ("engaged", "short", "medium", "long", "extreme")
STEPS = {band: step for step, band in enumerate(BANDS)}
BAND = Choice(*BANDS)
MANOEUVRES = dict(zip(BANDS, (0, 1, 2, 4, 6), strict=True))
"""From engaged. Each band beyond medium takes two."""


def in_words(band: str) -> str:
    return "engaged" if band == "engaged" else f"at {band} range"


def stands_with(fight: Fight, unit: UnitId) -> UnitId:
    """A squad is wherever its leader is."""
    state = STATE.of(fight, unit)
    return state.leader if state.leader and not state.apart else unit


@per_state
def between(fight: Fight, a: UnitId, b: UnitId) -> str | None:
    return STATE.of(fight, stands_with(fight, a)).ranges.get(stands_with(fight, b))


def note(fight: Fight, a: UnitId, b: UnitId, band: str) -> Fight:
    a, b = stands_with(fight, a), stands_with(fight, b)
    if a == b or between(fight, a, b) == band:
        return fight
    for one, other in ((a, b), (b, a)):
        state = STATE.of(fight, one)
        fight = STATE.change(
            fight,
            one,
            ranges={**state.ranges, other: band},
            halfway=None if state.halfway and state.halfway[0] == other else state.halfway,
            openings=tuple(each for each in state.openings if each != other),
        )
    return fight


def note_melee(fight: Fight, unit: UnitId, target: UnitId, band: str) -> Fight:
    """A melee is one place, so the range to all who fight in it goes with the range to one of them.
    Nobody is engaged by that, and nobody is placed who was not."""
    own, melee = stands_with(fight, unit), [stands_with(fight, target)]
    for fighter in melee:
        melee += [u for u in engaged_with(fight, fighter) if u != own and u not in melee]
    for other in melee[1:]:
        if between(fight, own, other):
            fight = note(fight, own, other, "short" if band == "engaged" else band)
    return fight


def manoeuvres(fight: Fight, unit: UnitId, other: UnitId, band: str) -> int:
    """How many the unit needs to come to this range, from the one last given."""
    if (last := between(fight, unit, other)) is None:
        return 0
    needed, halfway = MANOEUVRES[band] - MANOEUVRES[last], STATE.of(fight, unit).halfway
    begun = halfway and halfway[0] == other and (STEPS[halfway[1]] - STEPS[last]) * needed > 0
    return abs(needed) - bool(begun)


def engaged_with(fight: Fight, unit: UnitId) -> list[UnitId]:
    known = STATE.of(fight, unit).ranges
    if "engaged" not in known.values():
        return []
    return [u for u in sorted(known) if known[u] == "engaged" and not fight.units[u].out]


@per_state
def engaged_foes(fight: Fight, unit: UnitId) -> Sequence[UnitId]:
    near = engaged_with(fight, stands_with(fight, unit))
    return [other for other in near if fight.side(other) != fight.side(unit)]


def within(fight: Fight, a: UnitId, b: UnitId, band: str) -> bool:
    """Unless they are known to be farther apart."""
    return STEPS[between(fight, a, b) or band] <= STEPS[band]


def disengage(fight: Fight, unit: UnitId) -> Fight:
    for other in engaged_with(fight, unit):
        fight = note(fight, unit, other, "short")
    return fight


def forget(fight: Fight, unit: UnitId) -> Fight:
    for other in STATE.of(fight, unit).ranges:
        rest = {u: band for u, band in STATE.of(fight, other).ranges.items() if u != unit}
        fight = STATE.change(fight, other, ranges=rest)
    return STATE.change(fight, unit, ranges={}, halfway=None, openings=())


class Range(Action, frozen=True):
    """Say how far apart units are. Attacks between them use it until it changes."""

    verb = "range"
    title = "Set a range"

    these: Targets
    those: Targets
    band: Annotated[str, Arg(BAND, "The range between them")]

    def apply(self, fight: Fight) -> Fight:
        if len(self.these) * len(self.those) > 2500:
            raise Blocked("one command sets at most 2,500 ranges")
        for one in self.these:
            for other in self.those:
                fight = note(fight, one, other, self.band)
        sides = (listed(map(who, units)) for units in (self.these, self.those))
        return fight.say(f"{' to '.join(sides)}: {self.band}")
