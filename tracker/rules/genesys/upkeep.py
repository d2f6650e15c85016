"""Keeping squads and the order true as units come, go and are edited."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine import events
from tracker.engine.enlisting import series
from tracker.engine.errors import Blocked
from tracker.engine.fight import Fight
from tracker.engine.frames import Then
from tracker.engine.sheet import count_sides
from tracker.engine.text import UnitId, who
from tracker.rules.genesys import (
    campaign,
    characters,
    harm,
    hits,
    initiative,
    leading,
    ranges,
    squads,
    turn,
)
from tracker.rules.genesys.characters import STATE, is_minion, minions
from tracker.rules.genesys.checks import GIFTS, Gifts
from tracker.rules.genesys.story import STORY, Story
from tracker.rules.genesys.turn import ORDER

HARM_FIELDS = {
    *("wounds", "strain", "criticals", "minions", "size", "type"),
    *("threshold", "strain-threshold"),
}


def hear(fight: Fight, event: events.Event) -> Fight:
    match event:
        case events.Added(unit):
            return added(fight, unit)
        case events.Edited(unit, fields):
            return edited(fight, unit, fields)
        case events.WentOut(unit):
            return went_out(fight, unit)
        case events.Restored(unit):
            return restored(fight, unit)
        case events.Removed(unit):
            return removed(fight, unit)
        case events.Withdrew(unit):
            return withdrew(fight, unit)
        case events.Arrived(unit):
            return arrived(fight, unit)
        case events.FightEnded():
            return fight_ended(fight)
        case events.SessionBegan():
            return session_began(fight)
    return fight


def added(fight: Fight, unit: UnitId) -> Fight:
    """Its fields came in any order, so only now can they be judged together."""
    state = STATE.of(fight, unit)
    if state.size > 1 and not is_minion(fight, unit):
        raise Blocked(
            f"only minions come in groups: for several of {who(unit)}, add it x{state.size}"
        )
    if state.leader and (reason := squads.unfit(fight, state.leader, unit)):
        raise Blocked(reason)
    if state.leader and leading.room(fight, state.leader) < 0:
        return fight.warn(f"{who(state.leader)}'s squad has more than the eleven minions allowed")
    name = fight.units[unit].name
    if is_minion(fight, unit) and state.size == 1 and name == f"{series(name)} 2":
        return fight.warn(f"{who(unit)} is a group of one: size= makes one group of several")
    return fight


def edited(fight: Fight, unit: UnitId, fields: tuple[str, ...]) -> Fight:
    state = STATE.of(fight, unit)
    if "side" in fields:
        for each in (unit, *state.groups):
            fight = _change_side(fight, each, fight.side(unit))
    if state.leader and squads.unfit(fight, state.leader, unit):
        fight = squads.leave(fight, unit)
    if is_minion(fight, unit):
        fight = STATE.change(squads.disband(fight, unit, "a minion cannot lead"), unit, slot=None)
    follows = STATE.of(fight, unit).follows
    if not is_minion(fight, unit) or (follows and fight.side(follows) != fight.side(unit)):
        fight = STATE.change(fight, unit, follows=None, anchor=None)
    for track in {"wounds", "strain"}.intersection(fields):
        fight = harm.forget_unsoaked(fight, unit, track)
    fight = hits.soak_late(fight, unit)
    empty = is_minion(fight, unit) and not minions(fight, unit)
    if empty or (HARM_FIELDS.intersection(fields) and "out" not in fields):
        return harm.reckon(fight, unit)
    return fight


def _change_side(fight: Fight, unit: UnitId, side: str) -> Fight:
    """The slot that it rolled goes over with it."""
    slots = ORDER.of(fight).slots
    if any(slot.owner == unit and slot.side != side for slot in slots):
        moved = (replace(slot, side=side) if slot.owner == unit else slot for slot in slots)
        fight = ORDER.change(fight, slots=tuple(moved))
    return count_sides(fight.with_unit(unit, side=side))


def went_out(fight: Fight, unit: UnitId) -> Fight:
    fight = squads.disband(fight, unit, "its leader is out")
    return _leave_squad(fight, unit, "its last minion is out")


def _leave_squad(fight: Fight, unit: UnitId, why: str) -> Fight:
    leader = STATE.of(fight, unit).leader
    fight = squads.leave(fight, unit)
    if leader and not squads.leads(fight, leader) and why:
        return fight.say(f"{who(leader)}'s squad is no more: {why}")
    return fight


def restored(fight: Fight, unit: UnitId) -> Fight:
    """A group that the GM stands up again has a minion to stand."""
    fight, state = STATE.change(fight, unit, felled=False), STATE.of(fight, unit)
    if not is_minion(fight, unit) or minions(fight, unit):
        return fight
    size, each = max(1, state.size), characters.threshold(fight, unit)
    wounds = min(state.wounds, size * each) if each else state.wounds
    return STATE.change(
        fight, unit, size=size, lost=max(0, state.lost - size + state.size), wounds=wounds
    )


def removed(fight: Fight, unit: UnitId) -> Fight:
    fight = _leave_squad(squads.disband(fight, unit, "its leader is gone", gone=True), unit, "")
    if turn.go_of(fight, unit):
        fight = turn.close(fight)
    for other in fight.units:
        if STATE.of(fight, other).follows == unit:
            fight = STATE.change(fight, other, follows=None, anchor=turn.last_slot(fight, unit))
    return turn.mark(turn.leave(ranges.forget(fight, unit), unit), unit, acted=False)


def withdrew(fight: Fight, unit: UnitId) -> Fight:
    """A squad goes into the reserve with its leader."""
    for group in STATE.of(fight, unit).groups:
        fight = fight.withdraw(group)
    return turn.leave(ranges.forget(fight, unit), unit)


def arrived(fight: Fight, unit: UnitId) -> Fight:
    """A squad comes out of the reserve together. `tidy` asks for the initiative rolls."""
    state = STATE.of(fight, unit)
    for other in filter(None, (state.leader, *state.groups)):
        fight = fight.enter(other)
    if is_minion(fight, unit) and not minions(fight, unit):
        return harm.reckon(fight, unit)
    return fight


def fight_ended(fight: Fight) -> Fight:
    for unit in fight.units:
        fight = STATE.put(fight, unit, campaign.rested(STATE.of(fight, unit)))
    return GIFTS.put(initiative.clear(fight), Gifts())


def session_began(fight: Fight) -> Fight:
    for unit in fight.units:
        fight = STATE.change(fight, unit, specialized=0)
    return STORY.put(fight, Story())


class Tidy(Then, frozen=True, tag="genesys.tidy"):
    """The rest of `tidy`, once the latecomers have rolled."""

    def units(self) -> Sequence[UnitId]:
        return ()

    def resume(self, fight: Fight) -> Fight:
        return tidy(fight)


def tidy(fight: Fight) -> Fight:
    go = turn.TURN.of(fight).go
    if go and (fight.units[go.unit].out or (squads.is_ranked(fight, go.unit) and not go.rejoined)):
        fight, go = turn.close(fight), None
    fight = squads.regroup(fight)
    if rolls := initiative.rolls_due(fight):
        return fight.push(*rolls, Tidy())
    if not ORDER.of(fight).settled:
        fight = ORDER.change(fight, settled=True)
    if go:
        return fight
    if turn.up(fight):
        return turn.skip_unfilled(fight)
    anyone = any(not squads.is_ranked(fight, unit) for unit in fight.standing())
    return turn.skip_unfilled(turn.new_round(fight)) if anyone else fight
