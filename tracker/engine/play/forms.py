"""An action as boxes to fill in, and the filled boxes as a command."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.commands.roster import Add
from tracker.engine.commands.setting import Set, SetFight, SetOption
from tracker.engine.errors import Refusal
from tracker.engine.language.names import fold
from tracker.engine.language.parser import read, settable
from tracker.engine.language.words import split
from tracker.engine.play import interpreter
from tracker.engine.ruleset.action import Action, Param, params
from tracker.engine.ruleset.fields import NOBODY
from tracker.engine.ruleset.kinds import UNITS, Kind, OneUnit, Text, Units
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId

EDITORS = (Set, SetFight, SetOption)
"""Their boxes open on the present values, and only those that change are sent."""
FIRST_TO_ADD = ("names", "side", "hidden", "reserve", "dice", "from")
NOT_TO_ADD = ("acted", "out")
STEP = re.compile(r"([+-]=)\s*(.*)")


class Box(Struct, frozen=True):
    """One that is not `asked` keeps its text out of sight. A form shows the rest by `rank`."""

    name: str
    kind: Kind[Any]
    help: str = ""
    text: str = ""
    required: bool = False
    asked: bool = True
    rank: int = 0


def boxes(fight: Fight, start: Action | type[Action], unit: UnitId | None = None) -> list[Box]:
    """Filled in from an offer, or for a bare verb with `unit` as the first unit that it names."""
    action = start if isinstance(start, type) else type(start)
    found, subject = [], unit
    for param in params(action):
        if isinstance(start, type):
            text = _opening(fight, param, subject)
            subject = None if text else subject
        else:
            value = getattr(start, param.attribute)
            given = param.required or value != param.default
            text = param.arg.kind.show(fight, value) if given else ""
        asked = (param.arg.ask and action not in EDITORS) or (param.required and not text)
        kind = UNITS if param.arg.each else param.arg.kind
        found.append(Box(param.name, kind, param.arg.help, text, param.required, asked))
    offered = () if isinstance(start, type) else getattr(start, "changes", ())
    changes = {change.field.name: change for change in offered}
    for name, field in settable(fight, action).items():
        if field.shorthand and name not in changes:
            continue
        text = field.kind.show(fight, changes[name].value) if name in changes else ""
        if action in EDITORS and (unit is not None or action is not Set):
            text = field.shown(fight, unit or NOBODY)
        found.append(Box(name, field.kind, field.help, text))
    named = None if isinstance(start, type) else start.asked(fight)
    return found if named is None else [_ranked(box, named) for box in found]


def _ranked(box: Box, named: Sequence[str]) -> Box:
    if box.name in named:
        return replace(box, asked=True, rank=named.index(box.name))
    return replace(box, asked=box.required and not box.text, rank=len(named))


def stock_name(found: Sequence[Box]) -> Box | None:
    """The first box of an answer that holds a name of the program's choosing."""
    named = (box for box in found if box.asked and box.text and type(box.kind) is Text)
    return min(named, key=lambda box: box.rank, default=None)


def for_adding(fight: Fight, found: Sequence[Box]) -> list[Box]:
    """What preparing a fight needs, then the sheet, and last the state of play."""
    fields = settable(fight, Add)

    def rank(box: Box) -> int:
        if box.name in FIRST_TO_ADD:
            return FIRST_TO_ADD.index(box.name)
        return len(FIRST_TO_ADD) + (box.name in fields and not fields[box.name].lasting)

    return sorted((box for box in found if box.name not in NOT_TO_ADD), key=rank)


def _opening(fight: Fight, param: Param, unit: UnitId | None) -> str:
    kind = param.arg.kind
    if unit is None or not param.required or not isinstance(kind, OneUnit | Units):
        return ""
    return kind.show(fight, (unit,)) if isinstance(kind, Units) else kind.show(fight, unit)


def line(action: type[Action], opened: Sequence[Box], texts: Mapping[str, str]) -> str:
    """The command for the boxes as they were `opened`, now holding `texts`."""
    declared = {param.name: param for param in params(action)}
    words, in_place = [action.verb], True
    for box in opened:
        text, param = texts.get(box.name, box.text).strip(), declared.get(box.name)
        if param is None:
            if text != (box.text.strip() if action in EDITORS else ""):
                words.append(_setting(box, text))
        elif not text:
            in_place = in_place and param.arg.keyed
        elif action.verbatim:
            words.append(text)
        else:
            key = "" if in_place and not param.arg.keyed else f"{box.name}="
            words.append(key + box.kind.typed(text))
    return " ".join(words)


def _setting(box: Box, text: str) -> str:
    if box.kind.steps and (step := STEP.fullmatch(text)):
        return f"{box.name}{step[1]}{box.kind.typed(step[2])}"
    return f"{box.name}={box.kind.typed(text)}"


def spelt_out(fight: Fight, box: Box, text: str) -> str:
    """The likely value that `text` is short for, or else `text`. It refuses what the box's kind
    cannot read."""
    text = text.strip()
    if not text or (box.kind.steps and STEP.fullmatch(text)):
        return text
    with interpreter.plain_refusals(fight):
        word, *more = split(box.kind.typed(text))
        whole = box.kind.show(fight, read(fight, box.name, box.kind, word))
    return whole if not more and whole in box.kind.candidates(fight) else text


def side_meant(typed: str, sides: Sequence[str]) -> str:
    """Any word makes a side, so the first letters of one must not make another."""
    fits = [side for side in sides if typed.strip() and fold(side).startswith(fold(typed))]
    return fits[0] if len(fits) == 1 else typed


def refusal_of(fight: Fight, line: str) -> str | None:
    """Why the command would be refused, short of rolling any dice."""
    try:
        interpreter.without_dice(fight, line)
    except Refusal as refusal:
        return refusal.reason
    return None
