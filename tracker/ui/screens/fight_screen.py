"""A screen on one encounter: its panes, kept up with whoever else is writing to it."""

from collections.abc import Collection, Mapping

from textual.geometry import Region

from tracker.engine.display import panes
from tracker.engine.text import Span, Tone, UnitId
from tracker.engine.view.view import View
from tracker.store.encounter import Encounter
from tracker.store.saves import Saves
from tracker.ui.panes.fight_pane import FightPane
from tracker.ui.panes.map import MapPane
from tracker.ui.screens.placement import Placement
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.board import NOWHERE
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.surface import Surface

POLL_SECONDS = 0.15
GM_POLL_SECONDS = 0.3
"""The GM's own keys need no poll, and waking is most of what an idle screen costs."""


class FightScreen(Surface):
    panes: list[FightPane]
    map: MapPane
    placement: Placement
    for_players = False

    def __init__(self, saves: Saves, encounter: Encounter, panes: list[FightPane]) -> None:
        super().__init__(saves.root, panes)
        self.saves, self.encounter = saves, encounter
        self.selected: UnitId | None = None
        self.showing: Collection[str] = ()
        self._stamp = encounter.stamp()
        self._view = View(encounter.fight, self.for_players)

    def on_mount(self) -> None:
        self.every(POLL_SECONDS if self.for_players else GM_POLL_SECONDS, self.poll)

    def poll(self) -> None:
        if (stamp := self.encounter.stamp()) != self._stamp:
            self._stamp = stamp
            shown = self.encounter.head
            self.attempt(self.encounter.refresh)
            if self.encounter.head is not shown or self.message:
                self.draw()

    def shown(self) -> object:
        return self.encounter.fight

    @property
    def view(self) -> View:
        """The same object while the fight is, so that the panes share what is worked out."""
        if self._view.fight is not self.encounter.fight:
            self._view = View(self.encounter.fight, self.for_players)
        return self._view

    def at_stake(self) -> UnitId | None:
        """A unit for the roster to single out. For the players that could betray a hidden one."""
        return None

    def in_sight(self, title: str) -> bool:
        return title in self.showing

    def has_keys(self, title: str) -> bool:
        return self.pane is not None and self.pane.title == title

    def existing(self) -> list[FightPane]:
        """Every pane but the map, which only a fight with a grid has."""
        self.map.show(self.view)
        return [pane for pane in self.panes if pane is not self.map or self.map.grid]

    def lay_out(self, room: Region, panes: Mapping[str, FightPane], fed: str) -> None:
        fight = self.encounter.fight
        self.place_panes(self.placement.of(room, panes, fed, fight))
        cuts = {
            name: pane.widest_cut for name, pane in panes.items() if pane.widest_cut and pane.place
        }
        if self.placement.widen(room, panes, cuts, fight):
            self.place_panes(self.placement.places)

    def place_panes(self, places: Mapping[str, Region]) -> None:
        for pane in self.panes:
            pane.put(places.get(pane.title, NOWHERE))
        for pane in self.panes:
            if pane.place:
                pane.draw(self.title_of(pane), focused=pane is self.pane)

    def title_of(self, pane: FightPane) -> str:
        return pane.heading() if len(pane.heading()) <= pane.columns - 4 else pane.label()

    def headline(self) -> Spans:
        view = self.view
        standing = [view.spans(part) for part in panes.headline(view)]
        return draw.joined([draw.retoned(s, Tone.STRONG, Tone.PLAIN) for s in standing], " · ")

    def titled(self, right: Spans) -> tuple[Spans, Spans]:
        """The top line. Where the fight stands outlasts the names when room is short."""
        name = [Span(self.encounter.name, Tone.ACCENT)]
        rules = [] if self.width < 100 else [Span(self.encounter.fight.rules.title)]
        standing = self.headline()
        room = max(self.width - draw.width_of([*rules, *standing]) - 9, 8)
        name = draw.fitted(name, room) if draw.width_of(name) > room else name
        return draw.joined([name, rules, standing], " · "), right
