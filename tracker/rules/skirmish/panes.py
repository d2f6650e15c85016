"""What the Initiative and Formations panes say, and a unit's statuses and notes."""

from collections.abc import Iterator
from itertools import zip_longest

from tracker.engine.audience import View
from tracker.engine.fight import Fight
from tracker.engine.shapes import Mark, Pips, Row, Status
from tracker.engine.text import Tone, UnitId, listed, muted, toned, who
from tracker.engine.views import active, by_squad, mark_of
from tracker.rules.skirmish import turn
from tracker.rules.skirmish.troopers import TROOPER, Trooper, weapon_of
from tracker.rules.skirmish.turn import TURN

POSTURES = {
    "hard cover": Tone.GOOD,
    "soft cover": Tone.GOOD,
    "elevated": Tone.GOOD,
    "prone": Tone.WARNING,
    "running": Tone.WARNING,
    "overwatch": Tone.ACCENT,
}


def postures(trooper: Trooper) -> list[str]:
    held = (s for s in ("elevated", "prone", "running", "overwatch") if getattr(trooper, s))
    return [*([f"{trooper.cover} cover"] if trooper.cover != "none" else []), *held]


def statuses(fight: Fight, unit: UnitId) -> Iterator[Status]:
    if fight.units[unit].out:
        return
    trooper = TROOPER.of(fight, unit)
    yield from (Status(posture, POSTURES[posture]) for posture in postures(trooper))
    if trooper.moved and fight.live:
        yield Status("moved", quiet=True)


def notes(fight: Fight, unit: UnitId) -> Iterator[str]:
    if traits := TROOPER.of(fight, unit).traits:
        yield toned(traits, Tone.ACCENT)
    weapon = weapon_of(fight, unit)
    yield muted(weapon.in_words() if weapon else "Weapon ?: call results, or name one as it fires")


def members(view: View, side: str) -> list[UnitId]:
    return view.seen(view.fight.standing(side))


def side_up(view: View) -> str:
    """The side to activate, as this audience sees it."""
    unit = turn.up(view.fight)
    if unit is None or view.sees(unit):
        return TURN.of(view.fight).side
    seeming = turn.seems_up(view.fight)
    return "" if seeming is None else view.fight.side(seeming)


def initiative(view: View) -> Iterator[Row]:
    """The sides in order, and below them the units: those to come, dealt out side by side."""
    fight, now = view.fight, TURN.of(view.fight)
    if not fight.live:
        return
    sides, going = [side for side in turn.sides(fight) if members(view, side)], side_up(view)
    for side in sides:
        units = members(view, side)
        left = sum(not TROOPER.of(fight, unit).moved for unit in units)
        score = f"[{now.scores[side]}] " if now.scores.get(side) and len(sides) > 1 else ""
        mark = Mark.CURRENT if side == going else Mark.NONE if left else Mark.DONE
        tally = (muted(score), Pips(left, len(units), Tone.ACCENT))
        yield Row((toned(side, Tone.STRONG), tally), mark=mark)
    yield Row(("",))
    current = active(view)
    first = sides.index(going) + 1 if going in sides else 0
    queues = (
        [unit for unit in view.seen(turn.yet_to_move(fight, side)) if unit not in current]
        for side in sides[first:] + sides[:first]
    )
    to_come = [unit for dealt in zip_longest(*queues) for unit in dealt if unit]
    done = [u for u in view.seen(fight.standing()) if TROOPER.of(fight, u).moved]
    for unit in dict.fromkeys((*current, *to_come, *done)):
        yield Row((who(unit), muted(fight.side(unit))), unit, mark_of(fight, unit, current))


def formations(view: View) -> Iterator[Row]:
    fight = view.fight
    for (side, squad), units in by_squad(view).items():
        held = {u: postures(TROOPER.of(fight, u)) for u in units if not fight.units[u].out}
        if not held:
            continue
        yield Row((toned(squad or side, Tone.STRONG),), heading=f"{side}/{squad or ''}")
        for posture, tone in POSTURES.items():
            if holders := [who(unit) for unit in held if posture in held[unit]]:
                yield Row((f"{toned(posture, tone)} {listed(holders)}",))
        if exposed := [who(u) for u in held if not {*held[u]} - {"running", "overwatch"}]:
            yield Row((f"{muted('in the open')} {listed(exposed)}",))
