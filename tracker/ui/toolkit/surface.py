"""What every screen has: a top line, a dock at the bottom, a popup, and one prompt at a time."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from rich.style import Style
from textual.app import ComposeResult
from textual.geometry import Region

from tracker.engine.errors import Refusal
from tracker.engine.text import Span, Tone, clean
from tracker.store.errors import report_bug
from tracker.ui.toolkit import cells, draw, keys
from tracker.ui.toolkit.board import NOWHERE, Board, Light
from tracker.ui.toolkit.cells import Ink, Row
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.glyphs import to_ascii
from tracker.ui.toolkit.pane import Pane
from tracker.ui.toolkit.prompt import Prompt
from tracker.ui.toolkit.textual_internals import PaintedScreen

SMALLEST = (50, 14)
QUITTING = ("ctrl+c", "ctrl+q")


class Surface(PaintedScreen, inherit_bindings=False, inherit_css=False):
    DEFAULT_CSS = ""
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        *(f"tone--{tone}" for tone in Tone),
        *(f"light--{light}" for light in Light),
    }
    dock_rows = 3
    dock_on_top = False

    def __init__(self, root: Path, panes: Sequence[Pane]) -> None:
        super().__init__()
        self.root = root
        self.panes = panes
        self.pane: Pane | None = None
        """The one that has the keys."""
        self.prompt: Prompt | None = None
        self.message: Spans = []
        self.successor: Surface | None = None
        self.width = self.height = 0
        self.top_line, self.dock = Board(id="top"), Board(id="dock")
        self.popup = Board(id="popup", framed=True)
        self.popup.focused = True
        self.boards = [self.top_line, *panes, self.dock, self.popup]
        for board in self.boards:
            board.palette = self._palette
        self._sent: list[Row] | None = None
        """What the terminal shows."""
        self._codes = cache(self._spelt)

    def compose(self) -> ComposeResult:
        yield from self.boards

    def _palette(self, tone: Tone, light: Light | None) -> Style:
        style = Style(color=self.get_component_styles(f"tone--{tone}").color.rich_color)
        style += self.get_component_styles(f"tone--{tone}").text_style
        if light:
            lit = self.get_component_styles(f"light--{light}")
            ground = lit.background.rich_color if lit.background.a else None
            style += Style(bgcolor=ground) + lit.text_style
        return style

    # What a surface provides

    def top(self) -> tuple[Spans, Spans]:
        """The left and right of the top line."""
        raise NotImplementedError

    def draw_panes(self, room: Region) -> None:
        raise NotImplementedError

    def resting(self) -> list[Spans]:
        """The dock's lines while there is no prompt."""
        raise NotImplementedError

    def press_unprompted(self, key: str) -> None:
        if not (self.pane and keys.dispatch(self.pane, key)):
            keys.dispatch(self, key)

    def shown(self) -> object:
        """What the panes are drawn from."""
        return None

    def idle_place(self) -> Region:
        """What a form may best cover."""
        return NOWHERE

    def pane_edges(self) -> set[int]:
        """The columns at which a wide form may begin, to leave no ragged strip of a pane."""
        return {pane.place.x for pane in self.panes}

    def arrive(self) -> None:
        """The user has come back to it."""

    def go_on(self, successor: "Surface") -> None:
        """Hand over outside of any input. The app looks for a successor after each event."""
        self.successor = successor
        self.app.call_later(lambda: None)

    def every(self, seconds: float, look: Callable[[], None]) -> None:
        """Look at intervals while on show. Textual's timer costs far more than the look itself."""

        def tick() -> None:
            if self.is_running:
                asyncio.get_running_loop().call_later(seconds, tick)
                if self.app.screen_stack[-1:] == [self]:
                    look()

        asyncio.get_running_loop().call_later(seconds, tick)

    # Input

    def handle(self, handler: Callable[..., None], *given: Any) -> None:
        """Take one input to its end. Whatever goes wrong becomes a line in the dock."""
        self.message, prompt, shown = [], self.prompt, self.shown()
        self.attempt(handler, *given)
        typing = prompt is not None and prompt is self.prompt and not prompt.moves_panes
        self.draw(panes=not typing or shown is not self.shown())

    def attempt(self, handler: Callable[..., object], *given: Any) -> None:
        try:
            handler(*given)
        except Refusal as refusal:
            self.say(str(refusal), Tone.DANGER)
        except Exception as error:
            self.say(str(report_bug(self.root, error, f"{handler.__name__} {given}")), Tone.DANGER)

    def say(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.message = [Span(clean(text), tone)]

    def press(self, key: str) -> None:
        if key in QUITTING:
            self.app.exit()
        elif key == "ctrl+l":
            self.refresh(layout=True)
        elif self.prompt is None:
            self.press_unprompted(key)
        elif key == "escape":
            self.prompt.cancel()
        else:
            self.prompt.press(key)

    def paste(self, text: str) -> None:
        if self.prompt:
            self.prompt.paste(text)

    def click_at(self, x: int, y: int) -> None:
        if self.prompt and self.popup.place.contains(x, y):
            self.prompt.click(x - self.popup.place.x - 1, y - self.popup.place.y - 1)
        elif self.dock.place.contains(x, y):
            self._click_hint(x, y - self.dock.place.y)
        elif self.prompt is None and (pane := self._pane_at(x, y)):
            again, self.pane = pane is self.pane, pane
            pane.click(x - pane.place.x - 1, y - pane.place.y - 1, focused=again)

    def _click_hint(self, x: int, y: int) -> None:
        line = self.dock.painted[y] if y < len(self.dock.painted) else []
        if key := keys.hint_at(line, x):
            self.press(key)

    def wheel_at(self, x: int, y: int, rows: int) -> None:
        if self.prompt:
            self.prompt.press("down" if rows > 0 else "up")
        elif pane := self._pane_at(x, y):
            self.pane = pane
            pane.move(rows)

    def _pane_at(self, x: int, y: int) -> Pane | None:
        return next((pane for pane in self.panes if pane.place.contains(x, y)), None)

    # Drawing

    @property
    def is_ascii(self) -> bool:
        return bool(getattr(self.app, "look").ascii)  # noqa: B009 (the app's class is a floor above)

    @property
    def too_small(self) -> bool:
        return self.width < SMALLEST[0] or self.height < SMALLEST[1]

    @property
    def room(self) -> Region:
        """What is left for the panes."""
        top = 1 + self.dock_rows * self.dock_on_top
        return Region(0, top, self.width, self.height - 1 - self.dock_rows)

    def fit(self, width: int, height: int) -> None:
        if (width, height) != (self.width, self.height):
            self.width, self.height, self._sent = width, height, None
            self.draw()

    def draw(self, *, panes: bool = True) -> None:
        if self.too_small:
            self._draw_too_small()
        else:
            self._draw_boards(panes)
        if self._sent:
            self.repaint(whole=False)

    def repaint(self, *, whole: bool) -> None:
        if self.app.is_headless or self.app.screen_stack[-1:] != [self]:
            self._sent = None
            return
        picture = [cells.blank(self.width, framed=True) for _ in range(self.height)]
        for board in self.boards:
            for row, own in zip(picture[board.place.y :], board.cells, strict=False):
                cells.lay_over(row, board.place.x, own)
        output = cells.repaint(None if whole else self._sent, picture, self._codes)
        self._sent = picture
        if output:
            self.write_to_terminal(to_ascii(output) if self.is_ascii else output)

    def _spelt(self, ink: Ink) -> str:
        """The codes of an ink's style, in as many colours as this terminal has."""
        sample = (self.popup if ink.framed else self.dock).inked([(ink, " ")])
        return sample.render(self.app.console).partition("m")[0].strip("\x1b[ ")

    def _draw_boards(self, panes: bool) -> None:
        room = self.room
        self.top_line.put(Region(0, 0, self.width, 1))
        self.dock.put(Region(0, 1 if self.dock_on_top else room.bottom, self.width, self.dock_rows))
        if panes:
            self.attempt(self.draw_panes, room)
        self.attempt(self._draw_top)
        self.attempt(self._draw_popup, room)
        lines: list[Spans] = []
        self.attempt(lambda: lines.extend(self._dock_lines()))
        self.dock.paint(self._with_message(lines))

    def _draw_top(self) -> None:
        left, right = self.top()
        if draw.width_of([*left, *right]) + 4 > self.width:
            right = []
        self.top_line.paint([draw.spread([Span(" "), *left], right, self.width - 1)])

    def _dock_lines(self) -> list[Spans]:
        return self.prompt.dock(self.width) if self.prompt else self.resting()

    def _draw_popup(self, room: Region) -> None:
        shown = self.prompt and self.prompt.popup(room.width - 2, room.height - 2)
        if not shown:
            self.popup.put(NOWHERE)
            return
        width, height = shown.width + 2, min(len(shown.lines) + 2, room.height)
        x, y = (room.width - width) // 2, room.y + (room.height - height) // 2
        if not shown.central:
            idle = self.idle_place() or Region(room.right, room.bottom)
            width, height = max(width, idle.width), max(height, idle.height)
            x, y = min(idle.x, room.width - width), min(idle.y, room.bottom - height)
        self.popup.put(Region(x, y, width, height))
        self.popup.caption(shown.title, shown.foot)
        self.popup.paint(shown.lines)

    def _with_message(self, lines: list[Spans]) -> list[Spans]:
        """A message takes the middle line, and those around it that it needs and may have."""
        lines = [*lines, *[[]] * (self.dock_rows - len(lines))]
        if not self.message:
            return lines
        said = draw.wrapped(self.message, self.width - 1, indent=1, hang=0)
        first = 1 if self.keeps_first_line() else 0
        return [*lines[:first], *said, *lines[first + len(said) :]]

    def keeps_first_line(self) -> bool:
        return self.prompt is not None

    def _draw_too_small(self) -> None:
        for board in self.boards:
            board.put(Region(0, 0, self.width, self.height) if board is self.dock else NOWHERE)
        words = "Muster needs {}x{}, and this window is {}x{}. Nothing is lost. q leaves."
        said = [Span(words.format(*SMALLEST, self.width, self.height), Tone.WARNING)]
        self.dock.paint(draw.wrapped(said, self.width, hang=0))
