"""A seat in front of the real app, with no terminal."""

import re
import time
from contextlib import asynccontextmanager

from textual import events

from tests.ui.tty import PATIENCE
from tracker.formats import script
from tracker.ui.app import Muster
from tracker.ui.screens.gm import GmScreen

SQUAD = (
    "add Ana side=players · add Cy side=players · add Guard x3 · "
    "option dice=auto · start · turn Ana · option dice=players"
)


def keys_in(typed):
    """`d5<enter>` is three keys."""
    return [named or plain for named, plain in re.findall(r"<([a-z+]+)>|(.)", typed)]


class Seat:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self.pressed = 0

    async def type(self, typed):
        """All in one burst, as a lagging link delivers them."""
        self.pressed += len(keys_in(typed))
        await self.spell(typed)

    async def spell(self, typed):
        """A name, whose letters are not counted."""
        for key in keys_in(typed):
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def settle(self):
        for _ in range(3):
            await self.pilot.pause(0)

    async def until(self, wanted):
        """Wait for some text to show, or for a function to hold."""
        deadline = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert time.monotonic() < deadline, f"never saw {wanted}:\n{self.text}"
            await self.pilot.pause(0.02)

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        where = (line.index(text), y, 0, 0, 1, False, False, False)
        self.app.post_message(events.MouseDown(None, *where))
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def dock(self):
        lines = self.lines[slice(*self.app.surface.dock.place.line_span)]
        return " ".join(" ".join(lines).split())

    def pane(self, title):
        pane = next(pane for pane in self.app.surface.panes if pane.title == title)
        return "\n".join("".join(span.text for span in line) for line in pane.painted)

    @property
    def state(self):
        """As it is on disk."""
        return self.app.saves.open(self.app.surface.encounter.name).report()

    def unit(self, name):
        return next(unit for unit in self.state["units"] if unit["name"] == name)

    def counter(self, name, counter="composure"):
        return self.unit(name)["counters"][counter]["value"]

    @property
    def selected(self):
        return self.app.surface.encounter.fight.units[self.app.surface.selected].name


@asynccontextmanager
async def seated(saves, first, size=(120, 36), look=None):
    app = Muster(saves, first, look)
    async with app.run_test(size=size) as pilot:
        seat = Seat(app, pilot)
        await seat.settle()
        yield seat
    crashes = saves.root / "crash.log"
    assert not crashes.exists(), crashes.read_text()


def prepared(saves, commands=SQUAD, ruleset="skirmish", name="test"):
    return saves.create(name, ruleset, 1, commands.split(" · "))


def example(saves, key):
    chosen = script.example(key)
    return saves.create(key, chosen.rules, 1, chosen.lines)


def gm(saves, commands=SQUAD, ruleset="skirmish", size=(120, 36)):
    return seated(saves, GmScreen(saves, prepared(saves, commands, ruleset)), size)
