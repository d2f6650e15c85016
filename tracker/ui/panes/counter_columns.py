"""The columns of the Counters pane: how fully each is drawn, and which stand side by side."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.view.shapes import Boxes, Cell, Counter, Meter, Pips, shapes_of
from tracker.ui.toolkit import draw

GAP = 2


class Column(Struct):
    """The widths of its parts. One that is 0 is left out."""

    name: str
    shape: int
    figure: int
    in_roster: bool
    label: int
    marks: int = 0
    """Of the pips or boxes that give each of its figures exactly, and can stand for them."""
    gap: int = GAP

    @property
    def width(self) -> int:
        parts = self.figure + self.shape + bool(self.shape and self.figure)
        return self.gap + max(self.label, parts or self.marks)


def marks_of(counter: Counter) -> Cell:
    """Nothing, if they would say less than its figure."""
    cell = counter.brief or counter.shape
    shapes = shapes_of(cell)
    has_marks = any(isinstance(s, Boxes) or (isinstance(s, Pips) and s.most) for s in shapes)
    is_rough = any(isinstance(s, Meter) or getattr(s, "most", 0) > draw.MOST_PIPS for s in shapes)
    is_exact = has_marks and not is_rough and (counter.value or 0) >= 0
    return cell if is_exact and counter.value is not None else ""


def plainest(column: Column) -> Column:
    as_marks = 0 < column.marks <= max(column.label, column.figure)
    return replace(column, shape=0, figure=0 if as_marks else column.figure, gap=1)


FULLER: Sequence[Callable[[Column, Column], Column]] = (
    lambda now, full: replace(now, figure=0) if full.marks else now,
    lambda now, full: replace(now, gap=GAP),
    lambda now, full: full,
)
"""The steps by which a column is given more room, the most useful first."""


def bands(columns: Sequence[Column], room: int) -> list[list[Column]]:
    """As few as there can be, each as fully drawn as it can be. No heading is cut."""
    found: list[list[Column]] = []
    for column in map(plainest, columns):
        if not found or sum(each.width for each in (*found[-1], column)) > room:
            found.append([])
        found[-1].append(column)
    full = {column.name: column for column in columns}
    for band in found:
        for step in FULLER:
            for place, column in enumerate(band):
                fuller = step(column, full[column.name])
                if sum(each.width for each in band) - column.width + fuller.width <= room:
                    band[place] = fuller
    return found


def spare_beside(columns: Sequence[Column], room: int) -> int:
    """What the bands could give up, and be no more in number."""
    full = {column.name: column for column in columns}
    widths = (
        sum(plainest(full[each.name]).width for each in band) for band in bands(columns, room)
    )
    return room - max(widths, default=0)
