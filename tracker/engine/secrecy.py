"""What the players may read of a step that a hidden unit had a part in."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.fight import Fight, Line
from tracker.engine.text import Mention, UnitId


def veiled(before: Fight, after: Fight, involved: Iterable[UnitId]) -> Fight:
    """If an unseen unit was involved, keep back all that was logged but what befell the others."""
    if after.imagined or not any(_was_unseen(before, after, unit) for unit in involved):
        return after
    said = len(before.lines)
    fresh = (line if _is_open(line) else replace(line, secret=True) for line in after.lines[said:])
    return replace(after, lines=(*after.lines[:said], *fresh))


def as_now_seen(fight: Fight, line: Line) -> Line:
    """A line is secret if it was logged in the step that went on to hide one of its units."""
    named = (fight.units.get(part.unit) for part in line.parts if isinstance(part, Mention))
    return replace(line, secret=True) if any(own and own.unseen for own in named) else line


def _was_unseen(before: Fight, after: Fight, unit: UnitId) -> bool:
    was = before.units.get(unit)
    return was is not None and (was.hidden or (was.reserve and after.units.get(unit, was).reserve))


def _is_open(line: Line) -> bool:
    """A line that names an unseen unit is secret already. One that names nobody may be about it
    all the same, and the working of any line may hold its dice, its weapon or its skill."""
    if line.style == "plain":
        return any(isinstance(part, Mention) for part in line.parts)
    return line.style == "heading"
