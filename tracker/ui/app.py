"""The Textual app. It only wires: input goes to the surface on show, in the order it came."""

from rich.segment import Segment
from textual import events
from textual.color import Color
from textual.filter import LineFilter
from textual.screen import Screen

from tracker.store.errors import report_bug
from tracker.store.saves import Saves
from tracker.ui import terminal
from tracker.ui.panes.map import MapPane
from tracker.ui.themes import Look
from tracker.ui.toolkit.glyphs import to_ascii
from tracker.ui.toolkit.surface import QUITTING, Surface
from tracker.ui.toolkit.textual_internals import QuietApp

SUSPEND = "ctrl+z"
KEY_NAMES = {"ctrl+h": "backspace", "ctrl+j": "enter"}


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]


class Muster(QuietApp, inherit_bindings=False):
    """Textual passes a key from widget to widget through queues, so keys that arrive together
    overtake one another. Here each is handled to its end before the next is looked at."""

    TITLE = "Muster"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    ALLOW_SELECT = False

    def __init__(self, saves: Saves, first: Surface, look: Look | None = None) -> None:
        self.look = look or Look()
        super().__init__(ansi_color=self.look.theme == "basic")
        self.saves = saves
        self.surface = first
        self.stylesheet.add_source(self.look.css(), read_from=("styles", self.look.theme))
        if self.look.ascii:
            self.add_filter(AsciiOnly())

    def get_default_screen(self) -> Screen[None]:
        self.surface.fit(*self.size)
        return self.surface

    async def on_event(self, event: events.Event) -> None:
        surface = self.surface
        if isinstance(event, events.Key):
            key = event.character if event.is_printable else KEY_NAMES.get(event.key, event.key)
            self._press(surface, key or "")
        elif not isinstance(event, events.InputEvent | events.Paste):
            if isinstance(event, events.Resize):
                surface.fit(*event.size)
            await super().on_event(event)
        elif not surface.too_small:
            self._paste_or_point(surface, event)
        if surface.successor:
            await self._go_on(surface, surface.successor)

    def _press(self, surface: Surface, key: str) -> None:
        """While the fight cannot be seen, only leaving works."""
        if key == SUSPEND:
            terminal.suspend(self)
        elif not surface.too_small:
            surface.handle(surface.press, key)
        elif key in ("q", *QUITTING):
            self.exit()

    def _paste_or_point(self, surface: Surface, event: events.Event) -> None:
        if isinstance(event, events.Paste):
            surface.handle(surface.paste, event.text)
        elif isinstance(event, events.MouseDown):
            surface.handle(surface.click_at, int(event.screen_x), int(event.screen_y))
        elif isinstance(event, events.MouseMove | events.MouseUp):
            if isinstance(pane := surface.pane, MapPane) and pane.is_dragged:
                x, y = (
                    int(event.screen_x) - pane.place.x - 1,
                    int(event.screen_y) - pane.place.y - 1,
                )
                surface.handle(pane.drag, x, y, isinstance(event, events.MouseUp))
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            rows = 1 if isinstance(event, events.MouseScrollDown) else -1
            surface.handle(surface.wheel_at, int(event.screen_x), int(event.screen_y), rows)

    async def _go_on(self, old: Surface, new: Surface) -> None:
        self.surface, old.successor = new, None
        new.fit(*self.size)
        if new in self.screen_stack:
            new.handle(new.arrive)
            await self.pop_screen()
        else:
            await self.push_screen(new)

    def last_words(self, error: Exception) -> str:
        return report_bug(self.saves.root, error, "the screen").reason
