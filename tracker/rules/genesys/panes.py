"""What the panes say of slots, squads and formations, and a unit's counters, statuses and notes."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.audience import View
from tracker.engine.fight import Fight
from tracker.engine.shapes import Cell, Counter, Mark, Meter, Pips, Row, Status
from tracker.engine.text import Tone, UnitId, listed, muted, plural, toned, who
from tracker.rules.genesys import characters, deeds, harm, pools, squads, turn, weapons
from tracker.rules.genesys.characters import CONDITIONS, PROFILE, STATE, is_minion, minions
from tracker.rules.genesys.turn import ORDER, TURN, Place

MOST_PIPS = 12
MOST_LISTED = 30
"""Of those who may take a slot."""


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
    if turn.up(seen) is None and last:
        key = next((key for key, taker in done.items() if taker == last), None)
        return TURN.change(seen, go=turn.Go(last, key))
    return turn.skip_unfilled(seen) if go is None else seen


class Line(NamedTuple):
    """A slot, or with none a turn between slots; and who took it, or may, the likeliest first."""

    slot: Place | None
    units: Sequence[UnitId]
    mark: Mark


def board(fight: Fight) -> list[Line]:
    """The round, with each slot to come dealt to whoever will be suggested for it."""
    now, up, slots = TURN.of(fight), turn.up(fight), ORDER.of(fight).slots
    free, _ = turn.yet_to_act(fight)
    queue = dict.fromkeys(u for u in (*(slot.owner for slot in slots), *free) if u in free and u)
    if up:
        queue.pop(up.unit, None)
    followers: dict[tuple[str, int | None], list[UnitId]] = {}
    for unit in fight.standing():
        state = STATE.of(fight, unit)
        if turn.trails(state):
            anchor = turn.anchor_of(fight, unit)
            key: tuple[str, int | None] = (
                ("unit", state.follows) if anchor is None else ("slot", anchor)
            )
            followers.setdefault(key, []).append(unit)

    def between(units: Sequence[UnitId]) -> Iterator[Line]:
        for unit in units:
            mark = Mark.DONE if unit in now.acted else Mark.NONE
            yield Line(None, (unit,), Mark.CURRENT if up == (unit, None) else mark)

    lines = list(between(followers.pop(("slot", 0), [])))
    for slot in slots:
        taker: UnitId | None
        if up and up.slot == slot.key:
            taker, mark = up.unit, Mark.CURRENT
        elif slot.key in now.done:
            taker, mark = now.done[slot.key], Mark.DONE
        else:
            mine = (
                u for u in chain([slot.owner], queue) if u and u in queue and free[u] == slot.side
            )
            taker, mark = next(mine, None), Mark.NONE
            if taker:
                del queue[taker]
        lines.append(Line(slot, (taker,) if taker else (), mark))
        lines.extend(between(followers.pop(("unit", taker), [])))
        lines.extend(between(followers.pop(("slot", slot.key), [])))
    rest = [*queue, *(unit for units in followers.values() for unit in units)]
    if up and not any(line.mark is Mark.CURRENT for line in lines) and up.unit not in rest:
        rest.insert(0, up.unit)
    return [*lines, *between(rest)]


def side_word(fight: Fight, side: str) -> str:
    """PC or NPC, unless the enemy is of several sides."""
    if side == "players":
        return "PC"
    return "NPC" if len({slot.side for slot in ORDER.of(fight).slots} - {"players"}) == 1 else side


def initiative(view: View) -> Iterator[Row]:
    fight = as_seen(view)
    if not fight.live:
        return
    words = {side: side_word(fight, side) for side in {slot.side for slot in ORDER.of(fight).slots}}
    for slot, units, mark in board(fight):
        unit = units[0] if units else None
        name = who(unit) if unit else muted("nobody")
        if slot is None:
            yield Row(("", muted("↳"), name), unit, mark)
            continue
        side = toned(words[slot.side], Tone.FRIEND if slot.side == "players" else Tone.FOE)
        open_to_all = unit and mark is Mark.NONE
        cells = (
            side,
            muted(pools.brief(slot.successes, slot.advantages)),
            name + muted("?") * bool(open_to_all),
        )
        yield Row(cells, unit, mark)


def _minion_pips(fight: Fight, groups: Sequence[UnitId], tone: Tone) -> Cell:
    standing = squads.count(fight, groups)
    most = sum(STATE.of(fight, group).size + STATE.of(fight, group).lost for group in groups)
    return Pips(standing, most, tone) if most <= MOST_PIPS else Meter(standing, most, tone)


def squad_title(view: View, members: Sequence[UnitId]) -> str:
    fight = view.fight
    leader = STATE.of(fight, members[0]).leader or members[0]
    groups = [unit for unit in members if unit != leader]
    name = f"{who(leader)}'s squad" if view.sees(leader) else "A squad"
    if fight.units[leader].reserve:
        return f"{name}  {muted('in reserve')}"
    facts = f"{squads.count(fight, groups)} of {squads.MOST}"
    if view.knows(leader):
        facts += f" · silhouette {squads.silhouette(fight, leader)}"
    return f"{name}  {muted(facts)}"


def formations(view: View) -> Iterator[Row]:
    fight, shown = view.fight, False
    for leader in view.seen(fight.standing()):
        state = STATE.of(fight, leader)
        if not (groups := view.seen(state.groups)):
            continue
        shown, held = True, state.formation
        name = toned(squads.title(held), Tone.ACCENT) if held else muted("no formation")
        yield Row((f"{who(leader)}: {name}",), leader)
        if held:
            idle = "" if squads.in_force(fight, leader) else ", once a minion is back"
            yield Row((muted(f"  {squads.FORMATIONS[held]}{idle}"),))
        elif not view.players:
            yield Row((muted("  f orders one, on the leader's turn"),))
        for how in ("out of position", "separated"):
            if away := [who(group) for group in groups if STATE.of(fight, group).apart == how]:
                yield Row((f"  {toned(how, Tone.WARNING)}: {listed(away)}",))
        if state.exposed:
            yield Row((f"  {toned('exposed', Tone.DANGER)}: the next hit cannot be redirected",))
    if not shown and fight.units:
        hint = " A leader forms one with S, from the minions of its side." * (not view.players)
        yield Row((muted(f"No squads.{hint}"),))


def _track(
    name: str, value: int, most: int | None, words: Sequence[str], *, brief: bool
) -> Counter:
    share = value / most if most else 0
    tone = Tone.DANGER if share > 0.75 else Tone.WARNING if share > 0.4 else Tone.GOOD
    shape: Cell = Meter(min(value, most), most, tone) if most else ""
    word = words[0 if not value else 1 if share <= 0.5 else 2]
    return Counter(name, value, most, shape, shape if brief else None, word)


def counters(fight: Fight, unit: UnitId) -> Iterator[Counter]:
    state, minion = STATE.of(fight, unit), is_minion(fight, unit)
    most = characters.most_wounds(fight, unit)
    yield _track("wounds", state.wounds, most, ("unhurt", "hurt", "badly hurt"), brief=not minion)
    if minion:
        pips = _minion_pips(fight, [unit], Tone.FRIEND if fight.units[unit].is_pc else Tone.FOE)
        standing = minions(fight, unit)
        yield Counter(
            "minions", standing, state.size + state.lost, pips, pips, f"{standing} standing"
        )
    elif characters.has_strain(fight, unit):
        most = characters.strain_threshold(fight, unit)
        yield _track("strain", state.strain, most, ("steady", "strained", "flagging"), brief=False)
    if (state.groups or state.specialized) and (uses := deeds.specialize_uses(fight, unit)):
        left = deeds.specialize_left(fight, unit) or 0
        yield Counter("specialize", left, uses, Pips(left, max(left, uses), Tone.ACCENT), word="?")


def statuses(fight: Fight, unit: UnitId) -> Iterator[Status]:
    state = STATE.of(fight, unit)
    if harm.is_dead(fight, unit):
        yield Status("dead", Tone.DANGER)
    elif state.criticals:
        yield Status(plural(len(state.criticals), "critical").removeprefix("1 "), Tone.DANGER)
    if fight.units[unit].out:
        return
    yield from (Status(condition) for condition in CONDITIONS if getattr(state, condition))
    if state.apart:
        yield Status(state.apart)
    if state.exposed:
        yield Status("exposed", Tone.DANGER)
    if state.aim:
        yield Status("aiming", Tone.ACCENT)
    for count, die, tone in (
        (state.boosts, "boost", Tone.BLUE),
        (state.setbacks, "setback", Tone.GREY),
    ):
        if count:
            yield Status(plural(count, die).removeprefix("1 "), tone)


def describe(view: View, unit: UnitId) -> str:
    fight = view.fight
    if fight.units[unit].out or not view.knows(unit):
        return ""
    soak, kind = characters.soak(fight, unit), characters.type_of(fight, unit)
    named = f"{kind}, " if kind in ("rival", "nemesis") else ""
    return muted(f"{named}soak {'?' if soak is None else soak}")


def notes(fight: Fight, unit: UnitId) -> Iterator[str]:
    profile, state = PROFILE.of(fight, unit), STATE.of(fight, unit)
    if state.leader and not state.apart:
        yield f"In {who(state.leader)}'s squad: takes no turn, and cannot be targeted singly"
    if profile.talents:
        yield toned(profile.talents, Tone.ACCENT)
    if state.criticals:
        each = (f"{harm.severity(total)} ({total})" for total in state.criticals)
        yield toned(f"Criticals: {', '.join(each)}", Tone.DANGER)
    if (names := weapons.carried(fight, unit)) is None:
        damage = "?" if profile.damage is None else profile.damage
        yield muted(f"No weapon named, damage {damage}: call results, or name one as it attacks")
    for name in names or ():
        yield muted(weapons.named(fight, name).in_words())
