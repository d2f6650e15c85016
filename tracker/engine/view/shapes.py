"""The neutral shapes in which rules describe what to show. Any `str` here is marked text."""

from collections.abc import Callable, Mapping
from enum import StrEnum

from msgspec import Struct

from tracker.engine.text import Tone, UnitId


class Meter(Struct, frozen=True):
    """A bar, filled in proportion."""

    value: int
    most: int
    tone: Tone = Tone.PLAIN


class Pips(Struct, frozen=True):
    """One round mark for each of `most`, `value` of them filled."""

    value: int
    most: int
    tone: Tone = Tone.PLAIN


class Boxes(Struct, frozen=True):
    """Square marks, each filled or not, and each with its label if there are any."""

    filled: tuple[bool, ...]
    tone: Tone = Tone.PLAIN
    labels: tuple[str, ...] = ()


class Status(Struct, frozen=True):
    """A tag. One of the rules' own is in lower case; a `quiet` one is left out of the roster."""

    text: str
    tone: Tone = Tone.WARNING
    quiet: bool = False


Shape = str | Meter | Pips | Boxes | Status
Cell = Shape | tuple[Shape, ...]
"""The shapes of a tuple are drawn side by side, with no gap."""


def shapes_of(cell: Cell) -> tuple[Shape, ...]:
    return cell if isinstance(cell, tuple) else (cell,)


class Mark(StrEnum):
    NONE = "none"
    DONE = "done"
    CURRENT = "current"
    OUT = "out"
    RESERVE = "reserve"


class Row(Struct, frozen=True):
    """A line of a pane. Cells line up with those of other rows; a lone cell wraps instead.

    A `heading` folds away the rows up to the next one. Selecting a row selects its `unit`.
    """

    cells: tuple[Cell, ...]
    unit: UnitId | None = None
    mark: Mark = Mark.NONE
    heading: str = ""
    """A name, unique in the pane, that makes the row a heading."""
    field: str = ""
    """The field that the step keys change here: the unit's, or with no unit the fight's."""


class Counter(Struct, frozen=True):
    """A number to watch. `name` is its JSON key, and the field that steps it."""

    name: str
    value: int | None
    most: int | None
    shape: Cell = ""
    brief: Cell | None = None
    """Its shape in the roster, where None leaves it out."""
    word: str = ""
    """How it stands, for those who may not see the figures."""
    label: str = ""
    """What the screen calls it, where that is not its name."""
    secret: bool = False
    """The players have no sign of it."""
    most_unknown: bool = False
    """It has a `most`, which nobody has given."""

    @property
    def title(self) -> str:
        return self.label or self.name


class Slot(Struct, frozen=True):
    """A place in the order of play, and the units that have taken it or may."""

    label: str
    units: tuple[UnitId, ...]


class Square(Struct, frozen=True):
    """What stands on one square of a grid: three columns of marked text at most."""

    text: str = ""
    tone: Tone = Tone.PLAIN
    units: tuple[UnitId, ...] = ()
    about: str = ""
    command: str = ""
    """What choosing this square does for the selected unit."""
    roomy: str = ""
    """Its text where squares are wide enough to keep neighbours apart, if that differs."""


class Grid(Struct, frozen=True):
    """`squares` maps (column, row), from 0 at the top left, to all that is not bare ground.

    The window keeps `focus` in sight, and the `target` too if it can. `caption` is always shown,
    and the `key` only where there is room.
    """

    columns: tuple[str, ...]
    rows: tuple[str, ...]
    squares: Mapping[tuple[int, int], Square]
    legend: str = ""
    focus: tuple[int, int] | None = None
    target: tuple[int, int] | None = None
    caption: str = ""
    key: tuple[str, ...] = ()
    look: Callable[[tuple[int, int]], Square | None] | None = None
    """A quicker way to a square of the grid, if it is only to be drawn and not read out."""
