"""How the GM's log says which seat took a step. The players' log does not: it could betray one."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.commands.turns import Next
from tracker.engine.ruleset.action import Action, Role, command
from tracker.engine.state.fight import Fight, Line
from tracker.engine.text import Private


def _mark(seat: str) -> Private:
    return Private(f" ({seat}'s seat)")


def signed(seat: str, action: Action, before: Fight, after: Fight) -> Fight:
    """The step's first line bears the name. Passing the turn gets a line of its own for it."""
    first = after.lines[0] if after.lines else None
    if first and first.style in ("plain", "detail") and action.role is not Role.FLOW:
        marked = replace(first, parts=(*first.parts, _mark(seat)))
        return replace(after, lines=(marked, *after.lines[1:]))
    said = "The turn ends" if isinstance(action, Next) else command(before, action)
    own = Line(before.round, (said, _mark(seat)), secret=True)
    return replace(after, lines=(own, *after.lines))


def is_by(seat: str, lines: Iterable[Line]) -> bool:
    return any(_mark(seat) in line.parts for line in lines)
