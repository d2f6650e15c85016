"""The order of play as an audience sees it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.memo import latest
from tracker.engine.ruleset import activations
from tracker.engine.state.fight import PLAYERS, Fight
from tracker.engine.text import Tone, UnitId, muted, toned, who
from tracker.engine.view.shapes import Mark, Row, Slot
from tracker.engine.view.view import View
from tracker.rules.genesys.characters.character import STATE
from tracker.rules.genesys.rolls import dice_pools
from tracker.rules.genesys.turns import slot_order
from tracker.rules.genesys.turns.slot_order import ORDER, TURN, Place

MOST_LISTED = 30
"""Of those who may take a slot."""


@latest
def as_seen(view: View) -> Fight:
    """The fight as it would stand if the hidden units had never been in it."""
    fight = view.fight
    hidden = [own.id for own in fight.units.values() if own.hidden] if view.players else []
    if not hidden:
        return fight
    order, now = ORDER.of(fight), TURN.of(fight)
    slots = [slot for slot in order.slots if slot.owner is None or view.sees(slot.owner)]
    go = now.go if now.go and view.sees(now.go.unit) else None
    taken = [now.done.get(slot.key) for slot in order.slots]
    takers = [unit for unit in taken if unit and view.sees(unit)]
    missed = (slot for slot in slots if now.done.get(slot.key, 0) is None)
    done: dict[int, UnitId | None] = {slot.key: None for slot in missed if slot.owner in now.acted}
    for unit in (*takers, *([go.unit] if go and go.slot is not None else [])):
        own = (s.key for s in slots if s.key not in done and s.side == fight.side(unit))
        key = next(own, None)
        if go and unit == go.unit:
            go = replace(go, slot=key)
        elif key is not None:
            done[key] = unit
    gone = {unit: replace(fight.units[unit], out=True) for unit in hidden}
    seen = replace(fight, units={**fight.units, **gone})
    seen = TURN.put(ORDER.change(seen, slots=tuple(slots)), replace(now, go=go, done=done))
    last = next((unit for unit in reversed(now.acted) if not seen.units[unit].out), None)
    if slot_order.up(seen) is None and last:
        key = next((key for key, taker in done.items() if taker == last), None)
        return TURN.change(seen, go=slot_order.Acting(last, key))
    return slot_order.skip_unfilled(seen) if go is None else seen


class Line(NamedTuple):
    """A slot, or with none a turn between slots; and who took it, or may, the likeliest first."""

    slot: Place | None
    units: Sequence[UnitId]
    mark: Mark


@latest
def deal(fight: Fight) -> list[Line]:
    """The round, with each slot to come dealt to whoever will be suggested for it. A slot that
    nobody took, or is left to take, is not listed."""
    now, up, slots = TURN.of(fight), slot_order.up(fight), ORDER.of(fight).slots
    free, _ = slot_order.yet_to_act(fight)
    queue = dict.fromkeys(u for u in (*(slot.owner for slot in slots), *free) if u in free and u)
    for unit in [unit for unit in queue if slot_order.must_wait(fight, unit)]:
        queue[unit] = queue.pop(unit)
    if up:
        queue.pop(up.unit, None)
    followers: dict[tuple[str, int | None], list[UnitId]] = {}
    for unit in fight.standing():
        state = STATE.of(fight, unit)
        if slot_order.trails(state):
            anchor = slot_order.anchor_of(fight, unit)
            key: tuple[str, int | None] = (
                ("unit", state.follows) if anchor is None else ("slot", anchor)
            )
            followers.setdefault(key, []).append(unit)

    def between(units: Sequence[UnitId]) -> Iterator[Line]:
        for unit in units:
            yield slotless(unit, 0)

    def slotless(unit: UnitId, nth: int) -> Line:
        taken = activations.taken(fight, unit)
        mark = Mark.DONE if unit in now.acted or nth < taken else Mark.NONE
        return Line(None, (unit,), Mark.CURRENT if (up, nth) == ((unit, None), taken) else mark)

    lines = list(between(followers.pop(("slot", 0), [])))
    for slot in slots:
        taker: UnitId | None
        if up and up.slot == slot.key:
            taker, mark = up.unit, Mark.CURRENT
        elif slot.key in now.done:
            taker, mark = now.done[slot.key], Mark.DONE
        else:
            owner = (
                slot.owner if slot.owner and not slot_order.must_wait(fight, slot.owner) else None
            )
            mine = (u for u in chain([owner], queue) if u and u in queue and free[u] == slot.side)
            taker, mark = next(mine, None), Mark.NONE
            if taker:
                del queue[taker]
        if taker:
            lines.append(Line(slot, (taker,), mark))
        lines.extend(between(followers.pop(("unit", taker), [])))
        lines.extend(between(followers.pop(("slot", slot.key), [])))
    rest = [*queue, *(unit for units in followers.values() for unit in units)]
    able = [unit for unit in fight.standing() if not slot_order.in_ranks(STATE.of(fight, unit))]
    further = [slotless(*place) for place in activations.further_places(fight, able)]
    is_shown = any(line.mark is Mark.CURRENT for line in (*lines, *further))
    if up and not is_shown and up.unit not in rest:
        rest.insert(0, up.unit)
    return [*lines, *between(rest), *further]


def side_word(fight: Fight, side: str) -> str:
    """PC or NPC, unless the enemy is of several sides."""
    if side == PLAYERS:
        return "PC"
    return "NPC" if len({slot.side for slot in ORDER.of(fight).slots} - {PLAYERS}) == 1 else side


def initiative(view: View) -> Iterator[Row]:
    fight = as_seen(view)
    if not fight.live:
        return
    words = {side: side_word(fight, side) for side in {slot.side for slot in ORDER.of(fight).slots}}
    able = candidates(fight)
    for slot, units, mark in deal(fight):
        name = who(unit := units[0])
        if slot is None:
            yield Row(("", muted("↳"), name), unit, mark)
            continue
        peers = able.get(slot.side, []) if mark is Mark.CURRENT and is_open(fight, mark) else []
        if len(peers) > 1:
            other = who(peers[peers[0] == unit])
            name += muted(" or ") + (other if len(peers) == 2 else muted(f"{len(peers) - 1} more"))
        side = toned(words[slot.side], Tone.FRIEND if slot.side == PLAYERS else Tone.FOE)
        yield Row(
            (side, muted(dice_pools.brief(slot.successes, slot.advantages)), name), unit, mark
        )


def candidates(fight: Fight) -> dict[str, list[UnitId]]:
    """Who may still take a slot, by side."""
    go, able = TURN.of(fight).go, defaultdict(list)
    for unit, side in slot_order.yet_to_act(fight)[0].items():
        if not (go and go.did and go.unit == unit):
            able[side].append(unit)
    return dict(able)


def is_open(fight: Fight, mark: Mark) -> bool:
    go = TURN.of(fight).go
    return mark is Mark.NONE or (mark is Mark.CURRENT and not (go and go.did))


def order(view: View) -> Iterator[Slot]:
    """A slot that nobody has taken yet lists all who may."""
    if not (fight := as_seen(view)).live:
        return
    able = candidates(fight)
    for slot, units, mark in deal(fight):
        if slot is None:
            yield Slot(fight.side(units[0]), tuple(units))
        else:
            others = able.get(slot.side, [])[:MOST_LISTED] if is_open(fight, mark) else ()
            yield Slot(slot.side, tuple(dict.fromkeys((*units, *others))))


def moment(view: View) -> str:
    fight = as_seen(view)
    if not ORDER.of(fight).settled:
        return "rolling initiative"
    now, slots = slot_order.up(fight), [line.slot for line in deal(fight) if line.slot]
    for number, slot in enumerate(slots, 1):
        if now and slot.key == now.slot:
            return f"{side_word(fight, slot.side)} slot {number} of {len(slots)}"
    return "between slots" if now else ""
