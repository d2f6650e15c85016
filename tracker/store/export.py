"""An encounter as one TinyDB file, history included, and back again."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.engine import records
from tracker.engine.audience import View
from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.fight import Fight
from tracker.engine.names import MAX_NAME, fold
from tracker.engine.report import report
from tracker.formats.log import chronicle
from tracker.store import files
from tracker.store import head as heads
from tracker.store.encounter import Encounter
from tracker.store.errors import Damaged
from tracker.store.head import Head
from tracker.store.history import Segments, Stack, Step
from tracker.store.migrations import migrated
from tracker.store.saves import Saves, folder_name


def _unsealed(encounter: Encounter) -> Head:
    """The head, with every step in it."""
    segments = Segments(encounter.folder)

    def whole(stack: Stack) -> Stack:
        steps = tuple(segments.walk(stack))[::-1]
        return Stack(steps, None, len(steps))

    return replace(encounter.head, undo=whole(encounter.head.undo), redo=whole(encounter.head.redo))


def packed(encounter: Encounter) -> bytes:
    """It is a head like any other, which also knows its name."""
    meta, tables = files.unpack(heads.HeadWriter().pack(_unsealed(encounter)), encounter.name)
    return files.pack({**meta, "encounter": encounter.name}, _without_meta(tables)) + b"\n"


def _without_meta(tables: files.Tables) -> files.Tables:
    return {name: [dict(d) for d in table] for name, table in tables.items() if name != "meta"}


def restore(saves: Saves, document: dict[str, Any]) -> tuple[Encounter, bool]:
    """The encounter, numbered if its name is taken; and whether it is new, or was here already."""
    try:
        content = msgspec.json.encode(document)
    except (UnicodeError, OverflowError):
        raise Damaged("the export holds a value that Muster never wrote") from None
    name = files.unpack(content, "the export")[0].get("encounter")
    if not isinstance(name, str):
        raise Unreadable("it is a part of a saves folder. muster export NAME makes a whole file")
    folder_name(name)
    head = _checked(heads.unpack(content, "the export"))
    if twin := next(_twins(saves, name, head), None):
        return twin, False
    name = saves.unused(name)
    with saves.building(name) as draft:
        segments = Segments(draft)
        undo, redo = _sealed(segments, head.undo), _sealed(segments, head.redo)
        segments.flush()
        Encounter(draft, name, replace(head, undo=undo, redo=redo, played=time.time()))
    return saves.open(name), True


def _sealed(segments: Segments, whole: Stack) -> Stack:
    stack = Stack()
    for step in whole.recent:
        stack = segments.push(stack, step)
    return stack


def _checked(head: Head) -> Head:
    """The file has been out of our hands, so see that it can be shown, undone and redone."""
    try:
        report(View(head.fight), "", 0)
        chronicle(View(head.fight), "", (line for step in head.undo.recent for line in step.lines))
        for stack in (head.undo, head.redo):
            if stack.segment or stack.count != len(stack.recent):
                raise Damaged("the export lacks a part of its history")
            for step in stack.recent:
                _decode(head, step)
    except Refusal:
        raise
    except Exception as error:  # the rules were handed a state that no command could make
        raise Damaged(f"the export holds a record that makes no sense ({error!r:.80})") from None
    return head


def _decode(head: Head, step: Step) -> None:
    for delta in step.deltas:
        for side in (delta.before, delta.after):
            data = migrated(delta.key, side, step.format)
            fight = records.patched(Fight(head.fight.book), {delta.key: data})
            if fight.scene is None or fight.waiting is None:
                raise Damaged("the export lacks a part of its history")


def _twins(saves: Saves, name: str, head: Head) -> Iterator[Encounter]:
    """The encounters that an earlier import, or the export itself, left just like this one."""
    for each in saves.names():
        if fold(each).startswith(fold(name[: MAX_NAME - 5])):
            with suppress(Refusal):
                other = (encounter := saves.open(each)).head
                if (other.seed, other.draws, other.fight) == (head.seed, head.draws, head.fight):
                    whole = _unsealed(encounter)
                    if (whole.undo, whole.redo) == (head.undo, head.redo):
                        yield encounter
