"""The one widget: a rectangle of toned lines, with or without a frame."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from tracker.engine.text import Span, Tone
from tracker.ui.toolkit import cells, draw
from tracker.ui.toolkit.cells import Ink, Row
from tracker.ui.toolkit.cells import Light as Light
from tracker.ui.toolkit.cells import Lit as Lit
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.textual_internals import PlacedWidget

NOWHERE = Region(0, 0, 0, 0)
SIDE = "│"

Palette = Callable[[Tone, Light | None], Style]


def lit(spans: Iterable[Span], light: Light = Light.CURSOR) -> Spans:
    return [s if isinstance(s, Lit) else Lit(s.text, s.tone, light) for s in spans]


class _Line(NamedTuple):
    spans: Spans
    cells: Row
    cut: int = 0
    """Its whole width, if that was too much."""


class Board(PlacedWidget):
    """It is told its place rather than waiting for a layout, so it can be drawn at any moment."""

    palette: Palette
    columns = rows = 0
    """Inside the frame."""

    def __init__(self, *, framed: bool = False, id: str | None = None) -> None:
        super().__init__(id=id, classes="framed" if framed else "bar")
        self.margin = int(framed)
        self.place = NOWHERE
        self.painted: list[Spans] = []
        self.widest_cut = 0
        """The width of the widest line that was too long to be painted whole."""
        self.focused = False
        self.cells: list[Row] = []
        """What it shows, frame and all."""
        self._captions = ("", "")
        self._set: dict[tuple[Span, ...], _Line] = {}
        self._set_for: object = None
        self._styles: dict[Ink, Style] = {}
        self.display = False

    def put(self, place: Region) -> None:
        if place != self.place:
            self.place, self.display, self.cells = place, bool(place), []
            self.columns, self.rows = (max(size - 2 * self.margin, 0) for size in place.size)
            if place:
                self.styles.offset = place.offset
                self.styles.width, self.styles.height = place.size

    def caption(self, title: str, foot: str = "") -> None:
        """They show from the next `paint`."""
        self._captions = (title, foot)

    def paint(self, lines: Sequence[Spans]) -> None:
        if self._set_for != (now := (self.columns, self.focused)):
            self._set_for, self._set = now, {}
        earlier, shown = self._set, [*map(tuple, lines[: self.rows])]
        shown += [()] * (blanks := self.rows - len(shown))
        self._set = {
            line: earlier.get(line) or self._typeset(line) for line in dict.fromkeys(shown)
        }
        done = [self._set[line] for line in shown]
        self.painted = [each.spans for each in done[: self.rows - blanks]]
        self.cells = [each.cells for each in done]
        self.widest_cut = max([each.cut for each in done], default=0)
        if self.margin:
            top, bottom = (cells.of(edge, framed=True) for edge in self._edges())
            self.cells = [top, *self.cells, bottom]

    def _typeset(self, line: Sequence[Span]) -> _Line:
        framed = bool(self.margin)
        row = cells.of(line, framed=framed)
        if len(row) > self.columns:
            return self._typeset(draw.fitted(line, self.columns))._replace(cut=len(row))
        side = cells.of([Span(SIDE, self._rim)] * self.margin, framed=framed)
        gap = cells.blank(self.columns - len(row), framed=framed)
        return _Line(list(line), side + row + gap + side)

    @property
    def _rim(self) -> Tone:
        return Tone.FOCUS if self.focused else Tone.FRAME

    def _edges(self) -> tuple[Spans, Spans]:
        rim, (title, foot) = self._rim, self._captions
        named = self._inset(Span(title, Tone.ACCENT if self.focused else Tone.MUTED))
        noted = self._inset(Span(foot, Tone.MUTED))
        after, before = ("─" * (self.columns - 1 - draw.width_of(each)) for each in (named, noted))
        return (
            [Span("╭─", rim), *named, Span(after, rim), Span("╮", rim)],
            [Span("╰", rim), Span(before, rim), *noted, Span("─╯", rim)],
        )

    def _inset(self, caption: Span) -> Spans:
        room = min(draw.width_of([caption]), self.columns - 4)
        return [Span(" "), *draw.fitted([caption], room), Span(" ")] if room > 0 else []

    def render_lines(self, crop: Region) -> list[Strip]:
        """For Textual's screenshots. The terminal has the cells from the surface."""
        return [self.render_line(y).crop(*crop.column_span) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        row = cells.blank(self.place.width, framed=bool(self.margin))
        cells.lay_over(row, 0, self.cells[y] if y < len(self.cells) else [])
        return self.inked(cells.runs(row))

    def inked(self, runs: Iterable[tuple[Ink, str]]) -> Strip:
        strip = Strip(Segment(text, self._style(ink)) for ink, text in runs)
        for line_filter in self.get_line_filters():
            strip = strip.apply_filter(line_filter, self.styles.background)
        return strip

    def _style(self, ink: Ink) -> Style:
        if ink not in self._styles:
            ground = Style(bgcolor=self.rich_style.bgcolor)
            self._styles[ink] = ground + self.palette(ink.tone, ink.light)
        return self._styles[ink]
