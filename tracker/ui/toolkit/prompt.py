"""Whatever has the keyboard for the moment: a form, a menu, a question."""

from typing import Protocol

from msgspec import Struct
from textual.geometry import Region

from tracker.engine.text import Span, Tone
from tracker.ui.toolkit.draw import Spans, retoned

SCROLLS = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10}
"""The lines by which each key moves a popup of prose."""


class Popup(Struct, frozen=True):
    """One that is not `central` sits at the bottom right, clear of the roster."""

    title: str
    lines: list[Spans]
    width: int
    foot: str = ""
    central: bool = True


class PromptHost(Protocol):
    """The screen that a prompt is on."""

    prompt: "Prompt | None"
    message: Spans
    width: int

    def say(self, text: str, tone: Tone = Tone.PLAIN) -> None: ...

    def idle_place(self) -> Region: ...

    def pane_edges(self) -> set[int]: ...


class Prompt:
    moves_panes = True
    """Whether typing at it can change what the panes show, short of running a command."""

    def __init__(self, surface: PromptHost) -> None:
        self.surface = surface

    def press(self, key: str) -> None:
        raise NotImplementedError

    def dock(self, width: int) -> list[Spans]:
        raise NotImplementedError

    def popup(self, width: int, height: int) -> Popup | None:
        """What to show over the panes, in no more than this room."""
        return None

    def paste(self, text: str) -> None:
        """Pasted text is only ever typed in: its line breaks press nothing."""

    def click(self, x: int, y: int) -> None:
        """A click in the popup."""

    def cancel(self) -> None:
        self.close()

    def close(self) -> None:
        if self.surface.prompt is self:
            self.surface.prompt = None


def titled(title: str) -> Span:
    return Span(f" {title} ", Tone.ACCENT)


def flagged(asked: Spans) -> Spans:
    """What is waiting for an answer, as the dock's first line."""
    return [Span(" ▶ ", Tone.WARNING), *retoned(asked, Tone.STRONG, Tone.PLAIN)]


def one_line(pasted: str) -> str:
    return " ".join(pasted.split())
