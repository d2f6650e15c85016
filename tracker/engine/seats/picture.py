"""The fight as a seat knows it: without the units that it cannot see, and under the names it reads.

A seat's commands are read, checked and offered in this fight, so none of that can betray the rest.
"""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from tracker.engine.commands.new_units import dismiss
from tracker.engine.display.asking import awaited
from tracker.engine.language.names import fold
from tracker.engine.memo import latest
from tracker.engine.ruleset.frames import Frame
from tracker.engine.state.fight import Fight
from tracker.engine.view.view import View


@latest
def picture(view: View) -> View:
    fight = view.fight
    unseen = [unit for unit in fight.units if not view.sees(unit)]
    waiting: Sequence[Frame] = ()
    if awaited(view):
        waiting = [frame for frame in fight.waiting if set(frame.units()).isdisjoint(unseen)]
    for unit in unseen:
        fight = dismiss(fight, unit) if unit in fight.units else fight
    if unseen and fight.live and not waiting:
        fight = fight.rules.tidy(replace(fight, waiting=()))
    veiled = frozenset(unit for unit in fight.units if not view.knows(unit))
    fight = replace(_renamed(view, fight), waiting=tuple(waiting), lines=(), veiled=veiled)
    return replace(view, fight=fight)


def _renamed(view: View, fight: Fight) -> Fight:
    """Units that share an alias are numbered, so that each can be named."""
    masked = [unit for unit in fight.units.values() if view.name(unit) != unit.name]
    taken = {fold(unit.name) for unit in fight.units.values() if view.name(unit) == unit.name}
    for unit in masked:
        numbered = (f"{unit.alias} {number}" if number > 1 else unit.alias for number in count(1))
        name = next(each for each in numbered if fold(each) not in taken)
        taken.add(fold(name))
        fight = fight.with_unit(unit.id, name=name, alias=name)
    return fight
