"""The map of a ruleset that has a grid."""

from collections.abc import Callable
from itertools import chain, groupby, product
from operator import attrgetter, le
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.battlefield.mapped import Mapped, ground_of
from tracker.engine.battlefield.painting import Name
from tracker.engine.battlefield.squares import At
from tracker.engine.display import panes
from tracker.engine.play.offers import weigh
from tracker.engine.text import Span, Tone, UnitId, who
from tracker.engine.view.shapes import Grid, Square
from tracker.ui.panes.fight_pane import FightPane, Host
from tracker.ui.panes.map_brush import BRUSHES, LABEL, PAINT, UNITS, Brush, next_to_place, placing
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.board import Light, lit
from tracker.ui.toolkit.draw import SQUARE_WIDTH, Spans
from tracker.ui.toolkit.keys import key

WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1), "k": (0, -1), "j": (0, 1)}
MOST_LOOKS = 1000
MARGIN = 2
"""Squares kept in sight beyond the cursor."""


class Scale(NamedTuple):
    """The size of a square."""

    across: int
    down: int


TINY, SMALL, LARGE = Scale(2, 1), Scale(SQUARE_WIDTH, 1), Scale(5, 2)
SCALES = (SMALL, Scale(4, 1), LARGE, Scale(7, 3), Scale(9, 3), Scale(11, 4))


class MapPane(FightPane):
    title = "Map"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.grid: Grid | None = None
        self.at = self.corner = (0, 0)
        self.scale = SMALL
        self.brush: Brush | None = None
        self._looks: dict[Square | None, Spans] = {}
        self._unit: UnitId | None = None
        self._target: At | None = None
        """Where the window is to look as well, when it is next drawn."""

    def build(self) -> None:
        self._unit = self.host.selected
        self.grid = self.view.fight.rules.grid(self.view, None if self.view.players else self._unit)
        if self.grid is None:
            self.brush = None
        elif not self.brush:
            self.at, self._target = self._focus(self.grid) or self.at, self.grid.target

    def _focus(self, grid: Grid) -> At | None:
        if grid.focus or self._unit is None:
            return grid.focus
        return next((at for at, square in grid.squares.items() if self._unit in square.units), None)

    def follow(self) -> None:
        if self._unit != self.host.selected:
            self.build()

    @property
    def square(self) -> Square:
        return self.grid.squares.get(self.at, Square()) if self.grid else Square()

    def _labels(self) -> int:
        return max(map(len, self.grid.rows), default=0) + 1 if self.grid else 0

    def heading(self) -> str:
        return f"{self.title} · {self.brush.doing}" if self.brush else self.title

    def has_news(self) -> bool:
        return True

    def _extent(self, scale: Scale) -> tuple[int, int]:
        """The columns and rows of the whole grid, without its legend."""
        columns, rows = (self.grid.columns, self.grid.rows) if self.grid else ((), ())
        return self._labels() + scale.across * len(columns), 1 + scale.down * len(rows)

    def _legend(self, columns: int) -> list[Spans]:
        """The ruleset's signs, and then the terrain's, none of which is split between lines."""
        if self.grid is None:
            return []
        said = draw.muted(self.view.spans(self.grid.legend))
        lines = draw.wrapped(said, columns, 1, hang=0) if said else []
        for entry in map(self.view.spans, self.grid.key):
            if not lines or draw.width_of([*lines[-1], *entry]) + 2 > columns:
                lines.append([])
            gap = Span("  " if lines[-1] else " ")
            lines[-1] += [gap, *draw.retoned(entry, Tone.MUTED, Tone.PLAIN)]
        return lines

    def want_rows(self, columns: int) -> int:
        return self._extent(SMALL)[1] + bool(self.grid and self.grid.legend)

    def use_rows(self, columns: int) -> int:
        scale = LARGE if self._extent(LARGE)[0] <= columns else SMALL
        return self._extent(scale)[1] + len(self._legend(columns))

    def want_width(self) -> int:
        return self._extent(SMALL)[0]

    def least_width(self) -> int:
        """For the whole of it, in tiny squares. Those have room for a column's one letter."""
        lettered = self.grid and len(self.grid.columns[-1]) < TINY.across
        return self._extent(TINY if lettered else SMALL)[0]

    def use_width(self) -> int:
        return self._extent(LARGE)[0]

    def window(self, focused: bool) -> tuple[list[Spans], str]:
        if self.grid is None:
            return [], ""
        grid, margin = self.grid, self._labels()
        fitting = (
            s for s in SCALES if all(map(le, self._extent(s), (self.columns, self.rows - 1)))
        )
        is_tight = self.least_width() <= self.columns < self.want_width()
        self.scale = wide, tall = max(fitting, default=TINY if is_tight else SMALL)
        self.at = min(self.at[0], len(grid.columns) - 1), min(self.at[1], len(grid.rows) - 1)
        room = (self.columns - margin) // wide, (self.rows - 1) // tall
        for x, y in (self._target or self.at, self.at):
            across = _in_sight(self.corner[0], x, room[0], len(grid.columns))
            down = _in_sight(self.corner[1], y, room[1], len(grid.rows))
            if not (self.brush and self.brush.dragged):  # it would slide from under the mouse
                self.corner = across.start, down.start
        self._target = None
        across = range(self.corner[0], self.corner[0] + len(across))
        down = range(self.corner[1], self.corner[1] + len(down))
        top = "".join(grid.columns[x].center(wide) for x in across)
        lines = [[Span(" " * margin + top, Tone.MUTED)]]
        look = grid.look or grid.squares.get
        for y, level in product(down, range(tall)):
            label = grid.rows[y] if level == (tall - 1) // 2 else ""
            squares = [self._drawn(look, (x, y), level, focused) for x in across]
            lines.append([Span(f"{label} ".rjust(margin), Tone.MUTED), *chain(*squares)])
        lines += self._legend(self.columns) if len(lines) < self.rows else ()
        beyond = (
            across.start,
            down.start,
            len(grid.rows) - down.stop,
            len(grid.columns) - across.stop,
        )
        arrows = "".join(arrow for arrow, more in zip("←↑↓→", beyond, strict=True) if more)
        foot = " ".join(filter(None, (self.view.plain(grid.caption), arrows)))
        return lines, foot if len(foot) <= self.columns - 4 else arrows

    def _drawn(
        self, look: Callable[[At], Square | None], at: At, level: int, focused: bool
    ) -> Spans:
        square = look(at)
        if self.scale == SMALL:
            spans = self._looks.get(square) or self._small(square)
        else:
            whole = replace(square, text=square.roomy) if square and square.roomy else square
            if self.scale != TINY:
                spans = self._enlarged(square or Square(), self._small(whole), level)
            elif square and square.units:
                beside = self.grid and self.grid.squares.get((at[0] + 1, at[1]))
                spans = _tiny_token(self._small(whole), is_crowded=bool(beside and beside.units))
            else:
                spans = _tiny(self._small(square))
        if focused and at == self.at:
            return lit(spans, Light.CARET)
        if self.brush and self.brush.covers(at, self.at):
            return lit(spans)
        return lit(spans) if square and self._unit in square.units else spans

    def _small(self, square: Square | None) -> Spans:
        if square and square.units:
            return draw.square(self.view, square)
        if len(self._looks) > MOST_LOOKS:
            self._looks = {}
        if square not in self._looks:
            self._looks[square] = draw.square(self.view, square)
        return self._looks[square]

    def _enlarged(self, square: Square, small: Spans, level: int) -> Spans:
        """One line of it. Terrain fills the square, and a unit has its name below its mark."""
        wide, tall = self.scale
        text, below = "".join(span.text for span in small), level - (tall - 1) // 2
        if not square.units and text[0] != " ":
            return _ground(small, wide, marked=not below)
        if not below:
            before, odd = divmod(wide - SQUARE_WIDTH, 2)
            return [Span(" " * before), *small, Span(" " * (before + odd))]
        if below == 1 and len(square.units) == 1:
            (name,) = self.view.spans(who(square.units[0]))
            if len(short := name.text.replace(" ", "")) < wide and short.isascii():
                return [Span(short.center(wide), name.tone)]
        return [Span(" " * wide)]

    def about(self) -> Spans:
        if self.grid is None:
            return []
        if self.brush:
            return self.brush.palette()
        name = Span(self.grid.columns[self.at[0]] + self.grid.rows[self.at[1]], Tone.STRONG)
        about = self.view.spans(self.square.about)
        return (
            about
            if self.view.plain(self.square.about).startswith(name.text)
            else (draw.joined([[name], about]))
        )

    def under_cursor(self) -> str:
        """A square has no room for the conditions of those who stand on it."""
        cells = (c for unit in self.square.units for c in panes.unit_cells(self.view, unit))
        said = draw.joined([self.about(), *(draw.cell(self.view, cell) for cell in cells)])
        return "".join(span.text for span in said)

    def hints(self) -> list[tuple[str, str]]:
        if self.brush:
            return self.brush.hints(self.view.fight, self._unit, self.at)
        return [("enter", self.square.command or "select"), *[(PAINT, "paint")] * self.can_paint]

    @property
    def can_paint(self) -> bool:
        return isinstance(self.view.fight.rules, Mapped)

    @key("up", "down", "left", "right", label="move")
    def step(self, pressed: str) -> None:
        """Move the cursor by a square."""
        self._shift(*WAYS[pressed])

    @key("k", "j", label="move")
    def step_by_letter(self, pressed: str) -> None:
        """Up and down."""
        self.step(pressed)

    def move(self, by: int) -> None:
        self._shift(0, by)

    def _shift(self, across: int, down: int) -> None:
        if self.grid:
            x = min(max(self.at[0] + across, 0), len(self.grid.columns) - 1)
            self.at = x, min(max(self.at[1] + down, 0), len(self.grid.rows) - 1)

    def _point(self, x: int, y: int) -> bool:
        """Put the cursor on the square under the mouse, if there is one."""
        wide, tall = self.scale
        at = self.corner[0] + (x - self._labels()) // wide, self.corner[1] + (y - 1) // tall
        inside = self.grid and at[0] < len(self.grid.columns) and at[1] < len(self.grid.rows)
        if not (inside and self._labels() <= x < self.columns and 1 <= y < self.rows):
            return False
        self.at = at
        return True

    def click(self, x: int, y: int, *, focused: bool) -> None:
        if not self._point(x, y):
            return
        if self.brush and self.brush.kind != UNITS:
            self.brush.corner, self.brush.dragged = self.brush.corner or self.at, True
        else:
            self.choose()

    @property
    def is_dragged(self) -> bool:
        return bool(self.brush and self.brush.dragged)

    def drag(self, x: int, y: int, released: bool) -> None:
        """A stroke runs from where the button went down to where it comes up."""
        self._point(x, y)
        if released:
            self.choose()

    @key(PAINT, label="paint", only="can_paint")
    def toggle_brush(self, pressed: str) -> None:
        """Paint terrain and place units, or stop."""
        self.brush = None if self.brush else Brush()

    @key(*sorted(BRUSHES), label="brush", only="brush")
    def pick(self, pressed: str) -> None:
        """While painting: pick a terrain, or the placing of units."""
        self.brush = Brush(BRUSHES[pressed], self.brush.corner if self.brush else None)

    @key(" ", label="corner", only="brush")
    def begin_stroke(self, pressed: str) -> None:
        """While painting: begin a line or a block here. Enter ends it."""
        if self.brush:
            self.brush.corner = self.at

    @key(LABEL, label="label", only="brush")
    def name_place(self, pressed: str) -> None:
        """While painting: name this square."""
        fight = self.view.fight
        self.controls.take(weigh(fight, Name(self.at, ground_of(fight).labels.get(self.at, ""))))

    @key("escape", label="stop", only="brush")
    def put_down(self, pressed: str) -> None:
        """While painting: drop the line that is begun, or else stop."""
        self.brush = Brush(self.brush.kind) if self.brush and self.brush.corner else None

    def _paint(self, brush: Brush) -> None:
        fight, self.brush = self.view.fight, Brush(brush.kind)
        if brush.kind != UNITS:
            self.controls.run(brush.stroke(fight, self.at))
        elif self.square.units:
            self.host.selected = self.square.units[0]
        elif self._unit is None:
            self.controls.say("Nobody is here yet: + adds a unit", Tone.WARNING)
        else:
            self.controls.run(placing(fight, self._unit, self.at))
            self.host.selected = next_to_place(fight, self._unit)

    @key("enter", label="go there")
    def choose(self, pressed: str = "") -> None:
        """Move the selected unit to this square, attack the foe on it, or select who stands there.
        While painting: paint it."""
        if self.brush:
            self._paint(self.brush)
            return
        units = self.square.units
        if self.square.command:
            self.controls.run(self.square.command)
        elif units:
            after = units.index(self._unit) + 1 if self._unit in units else 0
            self.host.selected = units[after % len(units)]


def _cells(small: Spans) -> Spans:
    return [Span(letter, span.tone) for span in small for letter in span.text]


def _tiny(small: Spans) -> Spans:
    """The mark in the middle and the ground beside it; of a door, what is between its posts."""
    left, middle, right = _cells(small)
    if left.text == right.text or middle.tone != left.tone:
        return [middle, right]
    return [middle, middle] if middle.text.strip() else [left, right]


def _tiny_token(small: Spans, *, is_crowded: bool) -> Spans:
    """Its letters; or before another token, only its number or its first letter."""
    letters = [cell for cell in _cells(small) if cell.text.strip()][: TINY.across]
    if is_crowded:
        letters = [cell for cell in letters if cell.text.isdigit()][-1:] or letters[:1]
    return draw.fitted(letters, TINY.across)


def _ground(small: Spans, wide: int, *, marked: bool) -> Spans:
    """Terrain from edge to edge, or between a door's two posts, and any mark in the middle."""
    cells = _cells(small)
    left, middle, right = cells[0], cells[len(cells) // 2], cells[-1]
    fill = left if left.text == right.text else Span(" ")
    before, odd = divmod(wide - SQUARE_WIDTH, 2)
    inside = [fill] * before + [middle if marked else fill] + [fill] * (before + odd)
    runs = groupby([left, *inside, right], key=attrgetter("tone"))
    return [Span("".join(span.text for span in run), tone) for tone, run in runs]


def _in_sight(first: int, cursor: int, room: int, size: int) -> range:
    margin = min(MARGIN, (room - 1) // 2)
    first = min(max(first, cursor + margin + 1 - room), cursor - margin)
    first = max(min(first, size - room), 0)
    return range(first, min(first + room, size))
