"""Commands against a head in memory: steps, undo, redo and odds."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import commander, records
from tracker.engine.action import Odds
from tracker.engine.audience import View
from tracker.engine.commands.campaign import Forget, Keep
from tracker.engine.commands.table import AskOdds, Redo, Undo
from tracker.engine.errors import Blocked
from tracker.store import files
from tracker.store.head import Head
from tracker.store.history import Segments, Stack, Step
from tracker.store.migrations import migrated
from tracker.store.shelf import Shelf


class Reply(Struct, frozen=True):
    """`logged` says that the message repeats what the log now shows."""

    message: str
    odds: Odds | None = None
    logged: bool = False


def execute(
    head: Head, segments: Segments, lines: Sequence[str], shelf: Shelf | None = None
) -> tuple[Head, Reply]:
    """Run the commands of one gesture as one step. `shelf` reaches beyond this encounter."""
    fight, dice = head.fight, Random(f"{head.seed}/{head.draws}")
    for line in lines:
        fight, command = shelf.read(fight, line) if shelf else (fight, commander.read(fight, line))
        match command.action:
            case Undo():
                return _undo(head, segments)
            case Redo():
                return _redo(head, segments)
            case AskOdds(asked):
                odds, words = commander.odds_of(head.fight, asked)
                return head, Reply(words, odds)
            case Keep() | Forget() if shelf:
                return head, Reply(shelf.change(head.fight, command.action))
        fight = commander.run(fight, command, dice.choice)
    fight, logged = commander.flushed(fight)
    typed = tuple(commander.tidied(line) for line in lines)
    step = Step(files.FORMAT, typed, logged, tuple(records.deltas(head.fight, fight)))
    undo = segments.push(head.undo, step)
    head = replace(head, fight=fight, draws=head.draws + 1, undo=undo, redo=Stack())
    return head, Reply(commander.message(fight, logged), logged=True)


def _undo(head: Head, segments: Segments) -> tuple[Head, Reply]:
    if not head.undo.count:
        raise Blocked("there is nothing to undo")
    step, undo = segments.pop(head.undo)
    before = {delta.key: migrated(delta.key, delta.before, step.format) for delta in step.deltas}
    fight = records.patched(head.fight, before)
    head = replace(head, fight=fight, undo=undo, redo=segments.push(head.redo, step))
    return head, Reply(f"Undone: {_named(head, step)}")


def _redo(head: Head, segments: Segments) -> tuple[Head, Reply]:
    if not head.redo.count:
        raise Blocked("there is nothing to redo")
    step, redo = segments.pop(head.redo)
    after = {delta.key: migrated(delta.key, delta.after, step.format) for delta in step.deltas}
    fight = records.patched(head.fight, after)
    head = replace(head, fight=fight, redo=redo, undo=segments.push(head.undo, step))
    return head, Reply(f"Redone: {_named(head, step)}")


def _named(head: Head, step: Step) -> str:
    """The step's commands, and the first thing that came of them."""
    said = next((line for line in step.lines if line.style != "detail"), None)
    outcome = f" ({View(head.fight).plain(said.parts)})" if said else ""
    return "; ".join(step.commands) + outcome
