"""Squads: the roster, made shorter where it does not fit, with the unit at stake kept in sight."""

from collections.abc import Sequence

from tracker.engine.display import panes
from tracker.engine.text import Span, Tone, UnitId
from tracker.engine.view.shapes import Row
from tracker.ui.panes import shared_rows
from tracker.ui.panes.fight_pane import Host
from tracker.ui.panes.rows import MOST_MEASURED, RowsPane
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.draw import Spans

MOST_CONDENSED = 50
"""To condense a roster, every row must be worked out at each key. A longer one only scrolls."""
MOST_FOR_PLAYERS = 200


class SquadsPane(RowsPane):
    title = "Squads"
    empty = (
        "Nobody is here yet. + adds a unit, such as Guard x5. "
        "For the players: + Ana, Cy, then Tab and p."
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._whole: list[Row] = []
        self._shortened: Sequence[Row] = ()
        self._ends: dict[UnitId, UnitId] = {}
        """For each shared row, its first unit and its last."""
        self._listed_for: object = None
        self._harm_alone = False

    def build(self) -> None:
        self._harm_alone = self.host.in_sight("Counters")
        self.built = list(panes.squads(self.view, bare=True))
        self._fold()

    def _fold(self) -> None:
        self._whole, self._listed_for = self._unfolded(), None
        if len(self._whole) <= MOST_MEASURED:
            self._whole = self._filled(self._whole, range(len(self._whole)))
        self._list()

    def _list(self) -> None:
        players, count = self.view.players, len(self._whole)
        short = count <= MOST_FOR_PLAYERS if players else 0 < self.rows < count <= MOST_CONDENSED
        apart = {self.host.selected, self.host.at_stake()} if short else None
        if (apart, self.rows) == self._listed_for:
            return
        self._listed_for, self._ends, self.least = (apart, self.rows), {}, ()
        if apart is None:
            self._shortened = self._whole
            self._relist(self._whole)
            return
        self._whole = self._filled(self._whole, range(len(self._whole)))
        rows, self._ends = shared_rows.condensed(self.view, self._whole, apart)
        self._shortened = rows
        if self.view.players and 0 < self.rows < self._height(rows, self.columns):
            rows, self._ends = shared_rows.condensed(
                self.view, shared_rows.terse(self.view, self._whole), apart
            )
        self.least = (shared_rows.widest_run(self.view, self._whole),)
        self._relist(rows)

    def _filled(self, rows: Sequence[Row], places: Sequence[int]) -> list[Row]:
        filled = list(rows)
        for place in places:
            if (row := rows[place]).unit is not None and not row.cells:
                filled[place] = panes.unit_row(self.view, row.unit, harm_alone=self._harm_alone)
        return filled

    def _is_bare(self, places: Sequence[int]) -> bool:
        rows = map(self.listed.__getitem__, places)
        return any(row.unit is not None and not row.cells for row in rows)

    def follow(self) -> None:
        if self._harm_alone != self.host.in_sight("Counters"):
            self.build()
        self._list()
        super().follow()

    def want_rows(self, columns: int) -> int:
        rows = self._shortened if self.view.players else self._whole
        return self._height(rows, columns) or self.empty_rows(columns)

    def folded_rows(self, columns: int) -> int:
        """How many it fills if it cannot have all that it wants, since alike figures then share."""
        if self.view.players or len(self._whole) > MOST_CONDENSED:
            return self.want_rows(columns)
        whole = self._filled(self._whole, range(len(self._whole)))
        apart = {self.host.selected, self.host.at_stake()}
        return self._height(shared_rows.condensed(self.view, whole, apart)[0], columns)

    def want_width(self) -> int:
        self.listed = self._filled(self.listed, range(min(self.count(), MOST_MEASURED)))
        return super().want_width()

    def heading(self) -> str:
        """It names the figures below it."""
        near = (self.listed[place] for place in self._likely_in_sight())
        known = (row.unit for row in near if row.unit and self.view.knows(row.unit))
        harms = filter(None, (panes.harm_of(self.view.fight, unit) for unit in known))
        words = ", ".join(sorted({counter.title for counter in harms}, reverse=True))
        return f"{self.title} · {words}" if words else self.title

    def has_news(self) -> bool:
        return True

    def move(self, by: int) -> None:
        """Going up into a shared row reaches its last unit, so that none is stepped over."""
        super().move(by)
        if by < 0 and self.row and self.row.unit in self._ends:
            self.host.selected = self._ends[self.row.unit]

    def _likely_in_sight(self) -> range:
        """With the least scrolling that shows the cursor, if each row is one line."""
        count, above = self.count(), self.cursor - self.pinned - 1
        top = min(
            max(self.first, self.cursor + self.ahead + 1 - self.rows), above, count - self.rows
        )
        return range(count)[max(top, 0) :][: self.rows + 1]

    def window(self, focused: bool) -> tuple[list[Spans], str]:
        """Only the rows in sight are filled in."""
        self.follow()
        unit = self.host.at_stake()
        stake = [place for place, row in enumerate(self.listed) if row.unit == unit] if unit else []
        wanted: Sequence[int] = [*self._likely_in_sight(), *stake[:1]]
        while True:
            if self._is_bare(wanted):
                self.listed = self._filled(self.listed, wanted)
            if self._table and self._is_bare(range(self.count())):
                self.least = self._table.columns  # or they would shift as wide rows come and go
            lines, foot = super().window(focused)
            if not self._is_bare(wanted := self._items_at):
                break
        for item in stake[:1]:
            self._pin(item, lines)
        return lines, foot

    def counter(self) -> tuple[UnitId | None, str] | None:
        unit = self.host.selected if self.row and self.row.unit else None
        harm = unit and panes.harm_of(self.view.fight, unit)
        return (unit, harm.name) if harm else super().counter()

    def _pin(self, item: int, lines: list[Spans]) -> None:
        """A row that is out of sight takes the line at the edge that it lies beyond."""
        shown = self._items_at[: self.rows]
        edge, arrow = (0, "↑ ") if shown and item < shown[0] else (len(shown) - 1, "↓ ")
        if shown and item not in shown and shown[edge] != self.cursor:
            own = self.lines(item)[0]
            lines[edge] = draw.fitted([Span(arrow, Tone.ACCENT), *own[1:]], self.columns)
            self._items_at[edge] = item
