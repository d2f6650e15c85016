"""When the panes move: as seldom as keeps their rows in sight, and never while a roll waits."""

from collections.abc import Callable, Mapping

from textual.geometry import Region

from tracker.engine.state.fight import Fight
from tracker.ui.screens import layout
from tracker.ui.screens.layout import FRAME, SLACK, Panes, Places

WORTH_WIDENING = 4

Arrange = Callable[[Region, Panes, str], Places]
SITUATION = "Formations"


class Placement:
    def __init__(self, arrange: Arrange) -> None:
        self.arrange = arrange
        self.places = Places()
        self._window: object = None
        self._roster: object = None
        self._focused = ""
        self._widest_cut = 0
        self._situation = 0
        """The most rows of that pane that a plan has been chosen for."""
        self._wanted: dict[str, int] = {}
        """The most that each pane has wanted since its column was shared out."""

    def of(self, room: Region, panes: Panes, focused: str, fight: Fight) -> Places:
        window = (room, set(panes))
        roster = (fight.units.keys(), fight.scene.stage, fight.scene.options)
        if window != self._window:
            self._widest_cut = self._situation = 0
        if window != self._window or (
            not fight.waiting and (roster != self._roster or self._has_swollen(panes))
        ):
            self.places = self.arrange(room, panes, focused)
            self._window, self._roster, self._focused = window, roster, focused
            self._wanted = self._wants(panes)
            self._situation = max(self._situation, self._wanted.get(SITUATION, 0))
        elif focused != self._focused or not fight.waiting:
            self._reshare(panes, focused)
        return self.places

    def _has_swollen(self, panes: Panes) -> bool:
        """Whether how things stand takes far more rows than it did, as when a bout begins."""
        if (place := self.places.get(SITUATION)) is None:
            return False
        wanted = panes[SITUATION].want_rows(place.width - FRAME) + FRAME
        return wanted > max(self._situation + SLACK, place.height)

    def widen(self, room: Region, panes: Panes, cuts: Mapping[str, int], fight: Fight) -> bool:
        """Lay all out again for the widest line yet that a pane had to cut. Every cell is sent anew
        when a column moves, so a pane must gain the whole of its line, or a fair part."""
        if max(cuts.values(), default=0) <= self._widest_cut or fight.waiting:
            return False
        self._widest_cut, places = max(cuts.values()), self.arrange(room, panes, self._focused)
        for name, cut in cuts.items():
            enough = min(cut + FRAME, self.places[name].width + WORTH_WIDENING)
            if name not in places or places[name].width >= enough:
                self.places = places
                self._wanted = self._wants(panes)
                return True
        return False

    def _wants(self, panes: Panes) -> dict[str, int]:
        widths = ((name, place.width - FRAME) for name, place in self.places.items())
        return {name: panes[name].want_rows(width) + FRAME for name, width in widths}

    def _reshare(self, panes: Panes, focused: str) -> None:
        """A column is shared out again if it hides rows, and a change may have helped."""
        wants, turned = self._wants(panes), {focused} ^ {self._focused}
        self._focused = focused
        for column, names in layout.columns_of(self.places).items():
            own = {name: wants[name] for name in names}
            short = [name for name in names if own[name] > self.places[name].height]
            idle = any(self.places[name].height - own[name] > SLACK for name in names)
            grown = any(own[name] > self._wanted[name] for name in short)
            if short and (idle or grown or turned.intersection(names)):
                self.places |= layout.in_column(column, panes, own, focused)
                self._wanted |= own
