"""The range between two units, as it was last given."""

from tracker.engine.fight import Fight
from tracker.engine.kinds import Choice
from tracker.engine.text import UnitId
from tracker.rules.genesys.characters import STATE

BANDS = ("engaged", "short", "medium", "long", "extreme")
STEPS = {band: step for step, band in enumerate(BANDS)}
BAND = Choice(*BANDS)


def in_words(band: str) -> str:
    return "engaged" if band == "engaged" else f"at {band} range"


def _stands_with(fight: Fight, unit: UnitId) -> UnitId:
    """A squad is wherever its leader is."""
    state = STATE.of(fight, unit)
    return state.leader if state.leader and not state.apart else unit


def between(fight: Fight, a: UnitId, b: UnitId) -> str | None:
    return STATE.of(fight, _stands_with(fight, a)).ranges.get(_stands_with(fight, b))


def note(fight: Fight, a: UnitId, b: UnitId, band: str) -> Fight:
    a, b = _stands_with(fight, a), _stands_with(fight, b)
    if a == b or between(fight, a, b) == band:
        return fight
    for one, other in ((a, b), (b, a)):
        fight = STATE.change(fight, one, ranges={**STATE.of(fight, one).ranges, other: band})
    return fight


def engaged_with(fight: Fight, unit: UnitId) -> list[UnitId]:
    known = sorted(STATE.of(fight, unit).ranges.items())
    return [u for u, band in known if band == "engaged" and not fight.units[u].out]


def disengage(fight: Fight, unit: UnitId) -> Fight:
    for other in engaged_with(fight, unit):
        fight = note(fight, unit, other, "short")
    return fight


def forget(fight: Fight, unit: UnitId) -> Fight:
    for other in STATE.of(fight, unit).ranges:
        rest = {u: band for u, band in STATE.of(fight, other).ranges.items() if u != unit}
        fight = STATE.change(fight, other, ranges=rest)
    return STATE.change(fight, unit, ranges={})
