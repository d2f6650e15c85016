"""Driving the retreat points: markers and pins, and what locking, parting and leaving a square do
to them. The counting itself belongs to the add-on."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.text import UnitId, listed, who
from tracker.rules.addons import retreat
from tracker.rules.swords import board, locks, squares
from tracker.rules.swords.fighters import (
    GO,
    LINE,
    TITLES,
    formation,
    front,
    is_rear,
    is_rooted,
    present,
    square,
    stack,
)
from tracker.rules.swords.locks import Link
from tracker.rules.swords.options import on_grid
from tracker.rules.swords.squares import SUB_SQUARES, At


def marker_blocked(fight: Fight, unit: UnitId, marker: str) -> str | None:
    for foe in locks.stack_foes(fight, unit):
        if (side := board.side_of(fight, unit, foe)) and side in marker:
            where = f"{who(foe)} is to the {squares.WORDS[side]}"
            return f"a marker cannot lie on an engaged foe's side, and {where}"
    if not set(marker) & set(board.open_ways(fight, unit)):
        return f"a marker needs an open exit, and {marker} has none"
    return None


def markers(fight: Fight, unit: UnitId) -> list[str]:
    """The sub-squares that it may mark: those with most exits first, then straight back."""
    ways = set(board.open_ways(fight, unit))
    sides = {board.side_of(fight, unit, foe) for foe in locks.stack_foes(fight, unit)}
    back = {squares.OPPOSITE[side] for side in sides if side}
    legal = [m for m in SUB_SQUARES if sides.isdisjoint(m) and not ways.isdisjoint(m)]
    return sorted(legal, key=lambda m: (-len(ways & set(m)), back.isdisjoint(m), len(m)))


def wants_marker(fight: Fight, unit: UnitId) -> bool:
    own = retreat.FOOTING.of(fight, unit)
    if not own.points or own.marker:
        return False
    return retreat.is_on(fight) and on_grid(fight) and not is_rooted(fight, unit)


def gain(fight: Fight, unit: UnitId, amount: int, *causes: UnitId) -> Fight:
    """A sole legal marker is set unasked; in a stack with none, the quota pins at once."""
    fight = retreat.gain(fight, unit, amount, *causes)
    if wants_marker(fight, unit) and len(legal := markers(fight, unit)) == 1:
        return retreat.mark(fight, unit, legal[0])
    return pin_if_rooted(fight, unit)


def pin_if_rooted(fight: Fight, unit: UnitId) -> Fight:
    if not (is_rooted(fight, unit) and retreat.at_quota(fight, unit)):
        return fight
    if retreat.is_pinned(fight, unit) or not locks.is_locked(fight, unit):
        return fight
    return retreat.pin(fight, unit, f"meets the quota of a {TITLES[formation(fight, unit)]} stack")


def join(fight: Fight, unit: UnitId, end: Link, *, idle: bool = False) -> Fight:
    """Make one lock. Whoever is re-engaged at the quota is Pinned Down."""
    fresh = [each for each in (unit, end.foe) if not locks.is_locked(fight, each)]
    held = (
        e for each in (unit, end.foe) for m in stack(fight, each) for e in locks.links(fight, m)
    )
    since = max((each.since + 1 for each in held), default=0)
    fight = locks.set_idle(locks.tie(fight, unit, replace(end, since=since)), unit, end.foe, idle)
    for each in fresh:
        if retreat.at_quota(fight, each) and not retreat.is_pinned(fight, each):
            fight = retreat.pin(fight, each, "is engaged again at the quota")
    return fight


def _facing(fight: Fight, unit: UnitId, foe: UnitId) -> tuple[UnitId, ...]:
    """Who meets a foe that locks with this fighter: a Line's first foe faces both."""
    if formation(fight, unit) == LINE and set(locks.stack_foes(fight, unit)) <= {
        *stack(fight, foe)
    }:
        return stack(fight, unit)
    return (front(fight, unit),)


def lock(
    fight: Fight, unit: UnitId, foe: UnitId, *, lead: bool | None = None, idle: bool = False
) -> Fight:
    """Lock two fighters, and the partners who fight beside them. One who joins a bout under way
    joins it at the action that it has reached."""
    ours, theirs = _facing(fight, unit, foe), _facing(fight, foe, unit)
    for own, other in ((own, other) for own in ours for other in theirs):
        if locks.link(fight, own, other) is None:
            fight = join(fight, own, Link(other, lead), idle=idle)
        elif not idle:
            fight = locks.set_idle(fight, own, other, False)
            fight = locks.give_lead(fight, own, other) if lead else fight
    return level(fight, unit)


def level(fight: Fight, unit: UnitId) -> Fight:
    members = locks.bout(fight, unit)
    reached = max(GO.of(fight, member).actions for member in members)
    for member in members if reached else ():
        fight = GO.change(fight, member, actions=reached)
    return fight


def unlock(fight: Fight, unit: UnitId, foes: Iterable[UnitId]) -> Fight:
    """A rear fighter is Locked only beside its Pointman, and a pin holds only while Locked."""
    for foe in foes:
        ours, theirs = (_with_rear(fight, each) for each in (unit, foe))
        for own, other in ((own, other) for own in ours for other in theirs):
            if locks.link(fight, own, other):
                fight = locks.set_idle(locks.untie(fight, own, other), own, other, False)
        for each in (*ours, *theirs):
            if not locks.is_locked(fight, each):
                fight = retreat.unpin(fight, each)
                fight = GO.change(fight, each, parted=True) if fight.live else fight
    return fight


def _with_rear(fight: Fight, unit: UnitId) -> list[UnitId]:
    return [m for m in stack(fight, unit) if m == unit or is_rear(fight, m)]


def lull(fight: Fight, units: Iterable[UnitId]) -> Fight:
    """Points reset for whoever is neither Locked nor beside a foe."""
    for unit in units:
        if not (present(fight, unit) and retreat.points(fight, unit)):
            continue
        if not (
            locks.is_locked(fight, unit) or board.foes_beside(fight, unit, square(fight, unit))
        ):
            fight = retreat.reset(fight, unit)
            if retreat.is_on(fight):
                fight = fight.say(f"{who(unit)} is left alone: the retreat points reset")
    return fight


def with_partners(fight: Fight, units: Iterable[UnitId]) -> list[UnitId]:
    return [member for unit in units for member in stack(fight, unit)]


def drop_distant(fight: Fight, unit: UnitId) -> Fight:
    """End the locks that are no longer between touching foes."""
    side = fight.side(unit)
    lost = [
        foe
        for foe in locks.foes(fight, unit)
        if fight.side(foe) == side or not board.touches(fight, unit, foe)
    ]
    if not lost:
        return fight
    fight = fight.say(f"{who(unit)} is no longer Locked with {listed(map(who, lost))}")
    return lull(unlock(fight, unit, lost), with_partners(fight, (unit, *lost)))


def relocate(fight: Fight, unit: UnitId, at: At | None) -> Fight:
    """The unit's stack leaves its square; with the grid off, for somewhere on the table."""
    left = square(fight, unit)
    if at is not None:
        fight = board.put(fight, unit, at)
    for member in stack(fight, unit):
        fight = drop_distant(retreat.reset(fight, member), member)
    return lull(fight, board.beside(fight, left))


def displace(fight: Fight, unit: UnitId) -> Fight:
    """Its square is wanted for something else: find its stack the nearest."""
    fight = board.seat(fight, unit, square(fight, unit))
    return relocate(fight, unit, None)
