"""The panes that list a view's rows: Initiative, Squads and Formations."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine import views
from tracker.engine.shapes import Mark, Row
from tracker.engine.text import UnitId
from tracker.ui import draw
from tracker.ui.board import Light
from tracker.ui.draw import Spans
from tracker.ui.keys import key
from tracker.ui.panes.fight_pane import FightPane, Host

ALWAYS_FILLED = 30
"""A roster this short is always drawn whole, so its columns never shift as it scrolls."""


class RowsPane(FightPane):
    ahead = 2

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.built: Sequence[Row] = ()
        self.listed: Sequence[Row] = ()
        self.folded: set[str] = set()
        self._table: draw.Table | None = None
        self._followed: UnitId | None = None

    def build(self) -> None:
        self.built = views.rows(self.view, self.title)
        self._fold()

    def _fold(self) -> None:
        was = self.row
        self.listed, hidden = [], False
        for row in self.built:
            hidden = row.heading in self.folded if row.heading else hidden
            if row.heading or not hidden:
                self.listed.append(row)
        if was and was.unit is not None and was.unit == self.host.selected:
            self._followed = None

    @property
    def row(self) -> Row | None:
        return self.listed[self.cursor] if self.cursor < len(self.listed) else None

    def follow(self) -> None:
        """Bring the cursor to the selected unit, or failing that to whoever has the turn."""
        unit = self.host.selected
        if unit == self._followed and unit is not None:
            return
        self._followed = unit
        if unit is None or not self.row or self.row.unit != unit:
            own = (i for i, row in enumerate(self.listed) if unit and row.unit == unit)
            marked = (i for i, row in enumerate(self.listed) if row.mark is Mark.CURRENT)
            self.cursor = next(own, next(marked, self.cursor))
            if self.cursor + self.ahead < self.rows:
                self.first = 0

    def count(self) -> int:
        return len(self.listed)

    def lines(self, item: int) -> list[Spans]:
        table = self._table
        if table is None or table.rows is not self.listed or table.width != self.columns:
            table = self._table = draw.Table(self.view, self.listed, self.columns, table)
        return table.lines(item, folded=self.listed[item].heading in self.folded)

    def stops_at(self, item: int) -> bool:
        return any(self.listed[item].cells) or self.listed[item].unit is not None

    def light(self, item: int, focused: bool) -> Light | None:
        selected = self.host.selected is not None and self.listed[item].unit == self.host.selected
        return super().light(item, focused) or (Light.SELECTED if selected else None)

    def moved(self) -> None:
        if self.row and self.row.unit is not None:
            self.host.selected = self._followed = self.row.unit

    def counter(self) -> tuple[UnitId | None, str] | None:
        return (self.row.unit, self.row.field) if self.row and self.row.field else None

    def about(self) -> Spans:
        """The whole of a row that the pane has cut short."""
        if not self.row or draw.width_of(self.lines(self.cursor)[0]) <= self.columns:
            return []
        return draw.joined(draw.cell(self.view, cell) for cell in self.row.cells)

    @key("enter", label="open")
    def choose(self, pressed: str = "") -> None:
        """Fold or unfold a heading; on a unit, go to its actions."""
        if self.row and self.row.heading:
            self.folded ^= {self.row.heading}
            self._fold()
        else:
            self.controls.show_actions()

    @key("left", "right", label="fold")
    def fold(self, pressed: str) -> None:
        """Fold the squad under the cursor, or unfold it."""
        above = reversed(list(enumerate(self.listed[: self.cursor + 1])))
        for place, row in above:
            if row.heading:
                if (row.heading in self.folded) != (pressed == "left"):
                    self.cursor = place
                    self.choose()
                return

    def unfold(self, unit: UnitId) -> None:
        heading = ""
        for row in self.built:
            heading = row.heading or heading
            if row.unit == unit and heading in self.folded:
                self.folded.remove(heading)
                self._fold()
                self._followed = None


class InitiativePane(RowsPane):
    title = "Initiative"

    def window(self, focused: bool) -> tuple[list[Spans], str]:
        if self.listed or self.view.players:
            return super().window(focused)
        stage = self.view.fight.scene.stage
        words = {"setup": "n starts the fight.", "live": "Anyone may act. n ends the round."}
        return self.nothing(words.get(stage, "The fight is over. :start begins another."))


class SquadsPane(RowsPane):
    title = "Squads"
    empty = (
        "Nobody is here yet. + adds a unit, such as Guard x5. "
        "For the players: + Ana, Cy, then Tab and p."
    )

    def build(self) -> None:
        self.built = list(views.squads(self.view, bare=True))
        self._fold()

    def window(self, focused: bool) -> tuple[list[Spans], str]:
        """Fill in the rows that can be in sight."""
        reach, rows = max(self.rows, ALWAYS_FILLED), list(self.listed)
        cursor = min(self.cursor, len(rows))
        for place in range(max(cursor - reach, 0), min(cursor + reach, len(rows))):
            if (row := rows[place]).unit is not None and not row.cells:
                rows[place] = replace(row, cells=views.unit_cells(self.view, row.unit))
                self.listed = rows
        return super().window(focused)


class FormationsPane(RowsPane):
    title = "Formations"
    empty = "None yet. ? lists what these rules can form."
