"""Conditions that last for their bearer's turns, or until another unit's."""

from msgspec.structs import replace

from tracker.engine.ruleset import activations
from tracker.engine.state.fight import Fight, Tag
from tracker.engine.text import UnitId, gm_only, listed, plural, who
from tracker.engine.view.view import View

LAST = 10**9
"""The place of a further activation."""


def _time(fight: Fight, unit: UnitId) -> tuple[int, ...]:
    place = (LAST,) if activations.taken(fight, unit) else fight.rules.place_in_lap(fight, unit)
    return fight.rules.lap(fight), *place


def next_turn(fight: Fight, unit: UnitId) -> tuple[int, ...]:
    """When the first turn of the unit's that has not yet begun will come, if the fight is on."""
    if not fight.live:
        return ()
    rules = fight.rules
    begun = rules.has_begun(fight, unit) and not activations.is_delayed(fight, unit)
    later = int(begun or activations.taken(fight, unit) > 0)
    return rules.lap(fight) + later, *rules.place_in_lap(fight, unit)


def end_by(fight: Fight, giver: UnitId) -> tuple[int, ...]:
    """When a tag that is given now, until this unit's next turn, will end. One that has fallen
    takes no turn, so its place says whether this lap's has gone by."""
    due = next_turn(fight, giver)
    if due and _is_gone(fight, giver) and _has_come(fight, due):
        return due[0] + 1, *due[1:]
    return due


def _has_come(fight: Fight, due: tuple[int, ...]) -> bool:
    return any(due <= _time(fight, unit) for unit in fight.rules.active(fight))


def _lasting_until(fight: Fight) -> list[tuple[UnitId, Tag, UnitId]]:
    tagged = fight.units.values()
    return [(own.id, tag, tag.until) for own in tagged if own.tags for tag in own.tags if tag.until]


def turn_began(fight: Fight, unit: UnitId) -> Fight:
    """A tag whose giver has fallen or left ends once play has come to the giver's place."""
    for bearer, tag, giver in _lasting_until(fight):
        if giver == unit:
            is_over = tag.due[:1] <= (fight.rules.lap(fight),)
        else:
            is_over = _is_gone(fight, giver) and tag.due <= _time(fight, unit)
        fight = fight.retag(bearer, tag, None) if is_over else fight
    return fight


def _is_gone(fight: Fight, unit: UnitId) -> bool:
    return unit not in fight.units or fight.units[unit].out


def keep_time(fight: Fight) -> Fight:
    """After a command: time the tags that were given before the start, and end those of a giver
    whose place has gone by, though no turn has begun."""
    for bearer, tag, giver in () if fight.waiting else _lasting_until(fight):
        if not _is_gone(fight, giver):
            fight = fight if tag.due else fight.retag(bearer, tag, _timed(fight, tag, giver))
        elif _has_come(fight, tag.due):
            fight = fight.retag(bearer, tag, None)
    return fight


def _timed(fight: Fight, tag: Tag, giver: UnitId) -> Tag:
    return replace(tag, due=(fight.rules.lap(fight), *fight.rules.place_in_lap(fight, giver)))


def turn_ended(fight: Fight, unit: UnitId) -> Fight:
    """Only one turn of a lap counts."""
    for tag in fight.units[unit].tags:
        if tag.turns and tag.due <= (lap := fight.rules.lap(fight),):
            left = replace(tag, turns=tag.turns - 1, due=(lap + 1,))
            fight = fight.retag(unit, tag, left if left.turns else None)
    return fight


def start_again(fight: Fight) -> Fight:
    """The rounds are counted from 1 again, so no time that was noted holds."""
    for own in fight.units.values():
        for tag in (tag for tag in own.tags if tag.due):
            fight = fight.retag(own.id, tag, replace(tag, due=()))
    return fight


def fight_ended(fight: Fight) -> Fight:
    for own in fight.units.values():
        for tag in (tag for tag in own.tags if not tag.outlasts_the_fight):
            fight = fight.retag(own.id, tag, None)
    return fight


def _counts(tag: Tag) -> list[str]:
    counts = ((tag.turns, "turn"), (tag.rolls, "roll"), (tag.rounds, "round"))
    return [plural(count, noun) for count, noun in counts if count]


def in_words(fight: Fight, tag: Tag) -> str:
    """For the log, to follow the tag's text."""
    spans = _counts(tag) or (["the fight"] if tag.lasts_the_fight and not tag.until else [])
    text = f" for {listed(spans, 'or')}" if spans else ""
    if tag.until and fight.units[tag.until].unseen:
        return text + gm_only(f" until {fight.units[tag.until].name}'s next turn")
    return f"{text} until {who(tag.until)}'s next turn" if tag.until else text


def left(view: View, tag: Tag) -> str:
    """For the roster, to follow the tag's text. A bare number is rounds."""
    if not (tag.turns or tag.rolls or tag.until):
        return f" ({tag.rounds})" if tag.rounds else ""
    spans = _counts(tag)
    if tag.until and tag.until in view.fight.units and view.sees(tag.until):
        spans.append(f"until {view.name(view.fight.units[tag.until])}")
    return f" ({', '.join(spans)})" if spans else ""
