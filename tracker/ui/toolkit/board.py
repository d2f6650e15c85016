"""The one widget: a rectangle of toned lines, with or without a frame."""

from collections.abc import Callable, Iterable, Sequence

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


class Board(PlacedWidget):
    """It is told its place rather than waiting for a layout, so it can be drawn at any moment."""

    palette: Palette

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
        self._styles: dict[Ink, Style] = {}
        self.display = False

    @property
    def columns(self) -> int:
        return max(self.place.width - 2 * self.margin, 0)

    @property
    def rows(self) -> int:
        return max(self.place.height - 2 * self.margin, 0)

    def put(self, place: Region) -> None:
        if place != self.place:
            self.place, self.display, self.cells = place, bool(place), []
            if place:
                self.styles.offset = place.offset
                self.styles.width, self.styles.height = place.size

    def caption(self, title: str, foot: str = "") -> None:
        """They show from the next `paint`."""
        self._captions = (title, foot)

    def paint(self, lines: Sequence[Spans]) -> None:
        width, framed = self.columns, bool(self.margin)
        side = cells.of([Span(SIDE, self._rim)] * self.margin, framed=framed)
        self.painted, self.cells, self.widest_cut = [], [], 0
        for line in lines[: self.rows]:
            row = cells.of(line, framed=framed)
            if len(row) > width:
                self.widest_cut, line = max(self.widest_cut, len(row)), draw.fitted(line, width)
                row = cells.of(line, framed=framed)
            self.painted.append(line)
            self.cells.append(side + row + cells.blank(width - len(row), framed=framed) + side)
        empty = side + cells.blank(width, framed=framed) + side
        self.cells += [empty] * (self.rows - len(self.cells))
        if framed:
            top, bottom = (cells.of(edge, framed=True) for edge in self._edges())
            self.cells = [top, *self.cells, bottom]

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
