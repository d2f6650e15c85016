"""Showing what a revert or a rewind would change, before it is done."""

from typing import Protocol

from tracker.engine.commands.history import Revert, Rewind
from tracker.engine.ruleset.action import Action
from tracker.engine.state.fight import Fight
from tracker.engine.text import Span, Tone, capitalised
from tracker.engine.view.view import View
from tracker.store.revert_and_rewind import Tangled
from tracker.ui.prompts.host import CommandHost
from tracker.ui.toolkit.dialogs import Notice
from tracker.ui.toolkit.draw import Spans


class PreviewHost(CommandHost, Protocol):
    def show_roster(self) -> None: ...


def offer(screen: PreviewHost, action: Action) -> bool:
    """False for an action that is neither."""
    if not isinstance(action, Revert | Rewind):
        return False
    past, text = screen.encounter.past, []
    if isinstance(action, Revert):
        try:
            text = _changes(past.reverted(action.step))
            _ask(screen, f"Take back {past.named(action.step)}?", text, "revert", action.step)
            return True
        except Tangled as tangle:
            said = tangle.reason.rpartition(". rewind")[0]
            text = [[Span(f"{capitalised(said)}.", Tone.WARNING)], []]
    words = "Rewinding goes back to just before it. R then replays each later step with its dice."
    text += [[Span(words)], [], *_changes(past.rewound(action.step))]
    _ask(screen, f"Rewind to before step {action.step}?", text, "rewind", action.step)
    return True


def _changes(after: Fight) -> list[Spans]:
    changes = [View(after).spans(line.parts) for line in after.lines if line.style == "detail"]
    return changes or [[Span("No value changes, and the log marks it taken back.", Tone.MUTED)]]


def _ask(screen: PreviewHost, title: str, text: list[Spans], verb: str, step: int) -> None:
    def go() -> None:
        screen.run(f"{verb} {step}", as_seen=True, sure=True)
        screen.show_roster()

    screen.prompt = Notice(screen, title, text, {"enter": (verb, go)})
