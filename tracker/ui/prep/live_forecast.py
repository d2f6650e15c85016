"""The forecast on a screen: a line while the fight is set up, and the whole of it on a key."""

import asyncio
import os
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from tracker.engine.state.fight import Fight, Stage
from tracker.engine.text import Span, Tone, listed, plural
from tracker.store.encounter import Encounter
from tracker.ui.toolkit import draw, keys
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.prompt import SCROLLS, Popup, Prompt
from tracker.ui.toolkit.surface import Surface

if TYPE_CHECKING:
    from tracker.ui.prep.forecaster import Forecaster, Outlook

KEY = "%"
WIDEST = 96
NO_SHEETS = "the PCs have no sheets, and none is invented"


class LiveForecast:
    """The screens on one encounter share it. Each calls `keep_up` as it draws."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.stand_ins = False
        self.unasked = os.environ.get("MUSTER_FORECAST") != "off"
        self._surface: Surface | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._following = False

    @cached_property
    def _forecaster(self) -> "Forecaster":
        from tracker.ui.prep.forecaster import Forecaster  # a fight in play seldom needs it

        return Forecaster(self._from_a_thread)

    @property
    def outlook(self) -> "Outlook":
        return self._forecaster.outlook

    def _is_set_up(self, fight: Fight) -> bool:
        return self.unasked and fight.scene.stage is Stage.SETUP and bool(fight.units)

    def keep_up(self, surface: Surface) -> None:
        fight, self._surface = self.encounter.fight, surface
        if not (self._is_set_up(fight) or isinstance(surface.prompt, ForecastPopup)):
            self.stop()
            return
        with suppress(RuntimeError):  # a screen is drawn once before the app runs
            self._loop, self._following = asyncio.get_running_loop(), True
            self._forecaster.follow(fight, stand_ins=self.stand_ins)

    def stop(self) -> None:
        if self._following:
            self._following = False
            self._forecaster.stop()

    def _from_a_thread(self) -> None:
        with suppress(RuntimeError):  # the app has closed
            assert self._loop
            self._loop.call_soon_threadsafe(self._redraw)

    def _redraw(self) -> None:
        surface = self._surface
        shows = surface and isinstance(surface.prompt, ForecastPopup | None)
        if self._following and surface and shows and surface.is_running:
            surface.draw(panes=False)

    def line(self, width: int) -> Spans:
        """Nothing, unless two sides have someone left to fight."""
        fight = self.encounter.fight
        sides = {unit.side for unit in fight.units.values() if not unit.fallen}
        if not (self._following and self._is_set_up(fight) and len(sides) > 1):
            return []
        lead = [Span("Forecast: ", Tone.MUTED)]
        return [*lead, *gist(self.outlook, width - draw.width_of(lead))]


def gist(outlook: "Outlook", width: int) -> Spans:
    """As much as fits, with the least urgent left off."""
    from tracker.ui.printing import forecast_words as words

    given, forecast = outlook.given, outlook.forecast
    if outlook.wants_sheets:
        return [Span(f"{NO_SHEETS}. e fills one in, and {KEY} can try plain ones", Tone.MUTED)]
    if not (given and forecast):
        return [Span(outlook.fault or "playing it out…", Tone.MUTED)]
    doubts = (
        given.left_out and f"without {listed(given.left_out, most=3)}",
        given.stand_ins and given.unknown and "with stand-ins",
    )
    unplayed = outlook.unplayed and f"{plural(outlook.unplayed, 'ability', 'abilities')} left out"
    line: Spans = []
    for most, whole in ((4, True), (2, True), (4, False), (2, False)):
        parts = [
            words.verdict(forecast),
            Span(words.wins(forecast), Tone.STRONG),
            *(Span(doubt, Tone.WARNING) for doubt in doubts if isinstance(doubt, str)),
            Span(words.rounds(given.fight, forecast)),
            Span(words.falls(given.fight, forecast, most)),
            Span((whole and unplayed) or "", Tone.MUTED),
        ]
        if draw.width_of(line := draw.joined(([part] for part in parts), " · ")) <= width:
            break
    return line


class ForecastPopup(Prompt):
    def __init__(self, surface: Surface, live: LiveForecast) -> None:
        super().__init__(surface)
        self.live, self.first = live, 0

    def _lacks_sheets(self) -> bool:
        outlook = self.live.outlook
        return outlook.wants_sheets or bool(outlook.given and outlook.given.unknown)

    def press(self, key: str) -> None:
        if key in ("enter", KEY, "q"):
            self.close()
        elif key == "s":
            self.live.stand_ins = not self.live.stand_ins
        self.first += SCROLLS.get(key, 0)

    def _lines(self, width: int) -> list[Spans]:
        from tracker.ui.printing import forecast_chart

        outlook = self.live.outlook
        if outlook.wants_sheets:
            said = [
                Span(f"There is none: {NO_SHEETS}. s gives them plain values, for a rough idea.")
            ]
            return draw.wrapped(said, width, hang=0)
        lines = draw.wrapped(gist(outlook, draw.FAR), width, hang=0)
        if outlook.given and outlook.forecast:
            lines += forecast_chart.body(outlook.given, outlook.forecast, width)
        return lines

    def popup(self, width: int, height: int) -> Popup:
        """It takes all the rows, so that the frame stays put as the runs come in."""
        width, forecast = min(width, WIDEST), self.live.outlook.forecast
        lines = [[Span(" "), *line] for line in self._lines(width - 2)]
        self.first = max(min(self.first, len(lines) - height), 0)
        title = f"Forecast · {plural(forecast.runs, 'run')}" if forecast else "Forecast"
        foot = "more ↓" if len(lines) - self.first > height else ""
        return Popup(title, [*lines[self.first :], *[[]] * height][:height], width, foot)

    def dock(self, width: int) -> list[Spans]:
        stand_ins = "no stand-ins" if self.live.stand_ins else "stand-ins for missing sheets"
        pairs = [("s", stand_ins)] if self.live.stand_ins or self._lacks_sheets() else []
        return [[], [], keys.hints([("enter", "close"), ("down", "read on"), *pairs], width)]
