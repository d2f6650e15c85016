"""Counters: a row for each unit and a column for each counter, in as many bands as it takes."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len

from tracker.engine.display import panes
from tracker.engine.text import Span, Tone, UnitId, who
from tracker.engine.view.shapes import Counter, Mark
from tracker.ui.panes.counter_columns import GAP, Column, bands, marks_of, plainest, spare_beside
from tracker.ui.panes.fight_pane import FightPane, Host
from tracker.ui.panes.rows import ALWAYS_FILLED
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.board import Light, lit
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.keys import key

NEIGHBOURS = 8


class Entry(Struct, frozen=True):
    """A unit's row in a band. With no unit it is the band's heading, or a `shared` counter."""

    band: Sequence[Column] = ()
    unit: UnitId | None = None
    shared: Counter | None = None


def _shortened(name: Spans, width: int) -> Spans:
    """Its number stays, which is all that tells one guard from the next."""
    number = re.search(r" [0-9]{1,3}$", name[-1].text)
    if not number or draw.width_of(name) <= width:
        return draw.fitted(name, width)
    return [*draw.fitted(name, width - len(number[0])), replace(name[-1], text=number[0])]


class CountersPane(FightPane):
    title = "Counters"
    ahead = 2
    empty = "t makes a counter of your own, and O switches on more rules."

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.units: list[UnitId] = []
        self.held: dict[UnitId, dict[str, Counter]] = {}
        """The counters of the units near the selected one: on a long roster, the rest wait."""
        self.entries: list[Entry] = []
        self.column = 0
        self._all = False
        """It shows the harm too, which is otherwise left to the roster."""
        self._names = self._width = 0
        self._laid_out_for = -1
        self._followed: UnitId | None = None
        self._current: Sequence[UnitId] = ()
        self._cells: dict[tuple[object, ...], Spans] = {}

    def build(self) -> None:
        self._all = self.host.has_keys(self.title) or not self.host.in_sight("Squads")
        fight, self._current = self.view.fight, panes.active(self.view)
        units = (unit for members in panes.by_squad(self.view).values() for unit in members)
        self.units = [unit for unit in units if not fight.units[unit].reserve]
        if self.view.players:  # they cannot scroll, and the roster says how the others fare
            self.units = [u for u in self.units if self.view.knows(u) and not fight.units[u].out]
        followed = None if self.view.players else self.host.selected
        at = self.units.index(followed) if followed in self.units else 0
        is_long = len(self.units) > ALWAYS_FILLED and not self.view.players
        reach = max(self.rows, NEIGHBOURS if is_long else ALWAYS_FILLED)
        self.held = {
            unit: {counter.name: counter for counter in panes.seen_counters(self.view, unit)}
            for unit in self.units[max(at - reach, 0) : at + reach]
        }
        self._lay_out(self.columns)

    def _lay_out(self, room: int) -> None:
        fight, self._laid_out_for = self.view.fight, room
        self._cells = {}
        names = (cell_len(self.view.name(fight.units[unit])) for unit in self.held)
        longest = max(names, default=0)
        self._names = min(longest, max(10, room // 4))
        pools = panes.shared_counters(self.view)
        self.entries = [Entry(shared=counter) for counter in pools]
        columns = self._columns()
        names_held = [name for own in self.held.values() for name in own]
        usual = (c for c in columns if 2 * names_held.count(c.name) >= len(self.held))
        shared = [GAP + cell_len(f"{c.title} {panes.figure(c)}") + 1 for c in pools]
        self._width = max([*shared, self._names + GAP + sum(plainest(c).width for c in usual)])
        room = (room or self._width) - self._names - GAP
        spare = max(min(longest - self._names, spare_beside(columns, room)), 0)
        self._names += spare
        for band in bands(columns, room - spare):
            wanted = {column.name for column in band}
            owners = (u for u in self.units if not wanted.isdisjoint(self.held.get(u, wanted)))
            self.entries += [Entry(band), *(Entry(band, unit) for unit in owners)]

    def _columns(self) -> list[Column]:
        found: dict[str, Column] = {}
        harms = {harm.name for u in self.held if (harm := panes.harm_of(self.view.fight, u))}
        for counter in dict.fromkeys(c for own in self.held.values() for c in own.values()):
            if (name := counter.name) in harms and not self._all:
                continue
            column = found.setdefault(name, Column(name, 0, 0, name in harms, cell_len(name), 1))
            shape, figure = map(draw.width_of, self._parts(counter))
            column.shape, column.figure = max(column.shape, shape), max(column.figure, figure)
            marks = draw.width_of(draw.cell(self.view, marks_of(counter)))
            column.marks = column.marks and marks and max(column.marks, marks)
        return list(found.values())

    def _parts(self, counter: Counter) -> tuple[Spans, Spans]:
        return draw.cell(self.view, counter.shape), [Span(panes.figure(counter))]

    @property
    def entry(self) -> Entry:
        return self.entries[self.cursor] if self.cursor < len(self.entries) else Entry()

    def follow(self) -> None:
        unit = None if self.view.players else self.host.selected
        if self._all != (self.host.has_keys(self.title) or not self.host.in_sight("Squads")):
            self.build()
            self._followed = None
        if unit != self._followed and len(self.held) < len(self.units):
            self.build()
        if unit != self._followed and self.entry.unit != unit:
            own = (place for place, entry in enumerate(self.entries) if entry.unit == unit)
            self.cursor = next(own, self.cursor) if unit else self.cursor
        self._followed = unit

    def _counters(self, unit: UnitId) -> dict[str, Counter]:
        if unit in self.held:
            return self.held[unit]
        return {counter.name: counter for counter in panes.seen_counters(self.view, unit)}

    def window(self, focused: bool) -> tuple[list[Spans], str]:
        self.want_rows(self.columns)
        shared = sum(entry.shared is not None for entry in self.entries[: self.rows])
        self.pinned = shared + 1 if shared + 1 <= self.rows // 2 else 1
        lines, foot = super().window(focused)
        if self.first:  # the shared counters and the columns' names stay in sight
            above = [self.lines(item)[0] for item in range(self.pinned - 1)]
            below = self.entries[min(self.first + self.pinned, len(self.entries) - 1)]
            above += [self._labels(below.band)] if below.unit is not None else []
            if self.cursor >= self.first + len(above):
                lines[: len(above)] = above
                self._items_at[: len(above)] = [*range(self.pinned - 1), shared][: len(above)]
        return lines, foot

    def want_rows(self, columns: int) -> int:
        if self._laid_out_for != columns:
            self._lay_out(columns)
        return len(self.entries) or self.empty_rows(columns)

    def want_width(self) -> int:
        """The width in which the counters that most units have would stand in one band."""
        return self._width

    def count(self) -> int:
        return len(self.entries)

    def stops_at(self, item: int) -> bool:
        return self.entries[item].unit is not None or self.entries[item].shared is not None

    def light(self, item: int, focused: bool) -> Light | None:
        unit = self.entries[item].unit
        if unit is None:
            return super().light(item, focused and self.stops_at(item))
        return Light.SELECTED if unit == self.host.selected else None

    def _labels(self, band: Sequence[Column]) -> Spans:
        labels = ("".join(s.text for s in self._padded(c, [Span(c.name)])) for c in band)
        return [Span((" " * (self._names + GAP) + "".join(labels)).rstrip(), Tone.MUTED)]

    def _padded(self, column: Column, cell: Spans) -> Spans:
        return [Span(" " * column.gap), *draw.fitted(cell, column.width - column.gap)]

    def lines(self, item: int) -> list[Spans]:
        entry = self.entries[item]
        if entry.shared:
            name = [Span(f"  {entry.shared.title}", Tone.MUTED)]
            shape, figure = self._parts(entry.shared)
            line = draw.joined([name, shape, figure])
            return [line if draw.width_of(line) <= self.columns else draw.joined([name, figure])]
        if entry.unit is None:
            return [self._labels(entry.band)]
        mark = panes.mark_of(self.view.fight, entry.unit, self._current)
        line = [draw.MARKS[Mark.NONE if mark is Mark.DONE else mark]]
        line += _shortened(self.view.spans(who(entry.unit)), self._names)
        aimed = self.counter() if item == self.cursor and self.focused else None
        for column in entry.band:
            cell = self._cell(entry.unit, column)
            cell = draw.retoned(cell, Tone.MUTED) if mark is Mark.OUT else cell
            line += [cell[0], *lit(cell[1:])] if aimed and aimed[1] == column.name else cell
        return [line]

    def _cell(self, unit: UnitId, column: Column) -> Spans:
        counter = self._counters(unit).get(column.name)
        key = (counter, column.shape, column.figure, column.width, column.gap)
        if key not in self._cells:
            self._cells[key] = self._drawn_cell(column, counter)
        return self._cells[key]

    def _drawn_cell(self, column: Column, counter: Counter | None) -> Spans:
        shape, figure = self._parts(counter) if counter else ([], [])
        if not column.figure:
            figure = draw.cell(self.view, marks_of(counter) if counter else "") or figure
        elif column.shape and shape:
            figure = [*draw.fitted(figure, column.figure), Span(" "), *shape]
        return self._padded(column, figure)

    def _own(self) -> list[str]:
        own = self.held.get(self.entry.unit, {}) if self.entry.unit else {}
        return [column.name for column in self.entry.band if column.name in own]

    def counter(self) -> tuple[UnitId | None, str] | None:
        if self.entry.shared:
            return None, self.entry.shared.name
        own = self._own()
        return (self.entry.unit, own[min(self.column, len(own) - 1)]) if own else None

    def moved(self) -> None:
        if self.entry.unit is not None:
            self.host.selected = self.entry.unit

    def click(self, x: int, y: int, *, focused: bool) -> None:
        super().click(x, y, focused=focused)
        edge = self._names + GAP
        for column in self.entry.band:
            if x >= edge and column.name in self._own():
                self.column = self._own().index(column.name)
            edge += column.width

    def about(self) -> Spans:
        unit, name = self.counter() or (None, "")
        if unit is None:
            return []
        parts = self._parts(self._counters(unit)[name])
        return draw.joined([self.view.spans(f"{who(unit)}: {name}"), parts[1], parts[0]])

    def hints(self) -> list[tuple[str, str]]:
        return [("-", "less"), ("=", "more"), ("right", "next counter")]

    @key("left", "right", label="counter")
    def sideways(self, pressed: str) -> None:
        """Choose another of the unit's counters."""
        self.column = (self.column + (1 if pressed == "right" else -1)) % max(len(self._own()), 1)
