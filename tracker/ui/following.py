"""A screen on one encounter: its panes, kept up with whoever else is writing to it."""

from collections.abc import Mapping
from contextlib import suppress

from textual.geometry import Region

from tracker.engine import views
from tracker.engine.audience import View
from tracker.engine.text import Mention, Span, Tone, UnitId
from tracker.store.encounter import Encounter
from tracker.store.errors import StoreError
from tracker.store.saves import Saves
from tracker.ui import draw
from tracker.ui.board import NOWHERE
from tracker.ui.draw import Spans
from tracker.ui.panes.fight_pane import FightPane
from tracker.ui.panes.map import MapPane
from tracker.ui.surface import Surface

POLL_SECONDS = 0.15
GM_POLL_SECONDS = 0.3
"""The GM's own keys need no poll, and waking is most of what an idle screen costs."""
MOST_AT_STAKE = 4
"""A step that names more units than this is about none of them."""


class Following(Surface):
    panes: list[FightPane]
    map: MapPane
    for_players = False

    def __init__(self, saves: Saves, encounter: Encounter, panes: list[FightPane]) -> None:
        super().__init__(saves.root, panes)
        self.saves, self.encounter = saves, encounter
        self.selected: UnitId | None = None
        self._stamp = encounter.stamp()
        self._view = View(encounter.fight, self.for_players)
        self._stakes: list[UnitId] = []
        self._stakes_for: View | None = None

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
        """Whom the roll in hand or the last step bears on, besides the unit that acts."""
        view = self.view
        if self._stakes_for is not view:
            self._stakes_for, self._stakes = view, self._lately_named()
        acting = views.active(view)[:1] if self.for_players else (self.selected,)
        return next((unit for unit in self._stakes if unit not in acting), None)

    def _lately_named(self) -> list[UnitId]:
        view, fight = self.view, self.encounter.fight
        named = list(fight.top.units()) if fight.top else []
        if fight.live and self.encounter.steps:
            with suppress(StoreError):  # the log pane reports it
                lines = views.log(view, self.encounter.step(self.encounter.steps).lines)
                named += (p.unit for line in lines for p in line.parts if isinstance(p, Mention))
        named = view.seen(unit for unit in dict.fromkeys(named) if unit in fight.units)
        return named if len(named) <= MOST_AT_STAKE else []

    def existing(self) -> list[FightPane]:
        """Every pane but the map, which only a fight with a grid has."""
        self.map.show(self.view)
        return [pane for pane in self.panes if pane is not self.map or self.map.grid]

    def place_panes(self, places: Mapping[str, Region]) -> None:
        for pane in self.panes:
            pane.put(places.get(pane.title, NOWHERE))
        for pane in self.panes:
            if pane.place:
                pane.draw(self.title_of(pane), focused=pane is self.pane)

    def title_of(self, pane: FightPane) -> str:
        return pane.heading()

    def headline(self) -> Spans:
        view = self.view
        standing = [view.spans(part) for part in views.headline(view)]
        return draw.joined([draw.retoned(s, Tone.STRONG, Tone.PLAIN) for s in standing], " · ")

    def titled(self, right: Spans) -> tuple[Spans, Spans]:
        """The top line. Where the fight stands outlasts the names when room is short."""
        name = [Span(self.encounter.name, Tone.ACCENT)]
        rules = [] if self.width < 100 else [Span(self.encounter.fight.rules.title)]
        standing = self.headline()
        room = max(self.width - draw.width_of([*rules, *standing]) - 9, 8)
        name = draw.fitted(name, room) if draw.width_of(name) > room else name
        return draw.joined([name, rules, standing], " · "), right
