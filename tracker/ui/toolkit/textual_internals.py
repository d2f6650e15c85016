"""Every use of Textual's private names. Check each when the pin on its version moves."""

from collections.abc import Callable
from encodings import utf_8
from functools import partial
from typing import TYPE_CHECKING, cast, final

from rich.console import Console, RenderableType
from textual._compositor import CompositorUpdate
from textual.app import App
from textual.filter import LineFilter
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class PlacedWidget(Widget, inherit_css=False):
    """A new size would ask for another layout, and paint the widget again a frame later."""

    DEFAULT_CSS = ""

    def _size_updated(
        self, size: Size, virtual_size: Size, container_size: Size, layout: bool = True
    ) -> bool:
        return super()._size_updated(size, virtual_size, container_size, layout=False)


class _Ready(CompositorUpdate):
    def __init__(self, output: str) -> None:
        self.output = output

    def render_segments(self, console: Console) -> str:
        return self.output


class PaintedScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    """It works out what to send for itself. Textual waits for a timer, and then sends each changed
    line from its widget's left edge, with every colour set anew for each run of text."""

    DEFAULT_CSS = ""

    def repaint(self, *, whole: bool) -> None:
        """Bring the terminal up to date. If `whole`, nothing is known of what it shows."""
        raise NotImplementedError

    @final
    def write_to_terminal(self, output: str) -> None:
        self.app._display(self, cast(RenderableType, _Ready(output)))

    def _compositor_refresh(self) -> None:
        dirty = self._compositor._dirty_regions
        self.repaint(whole=self._compositor.size.region in dirty)
        dirty.clear()
        self._dirty_widgets.clear()


class QuietApp(App[None], inherit_bindings=False, inherit_css=False):
    """A crash ends it with one line in place of a traceback. It has none of Textual's own
    styles, tooltips or toasts, which would only delay the first frame."""

    DEFAULT_CSS = ""

    def __init__(self, *, ansi_color: bool) -> None:
        super().__init__(ansi_color=ansi_color)
        self._disable_tooltips = self._disable_notifications = True

    def last_words(self, error: Exception) -> str:
        raise NotImplementedError

    def add_filter(self, line_filter: LineFilter) -> None:
        self._filters.append(line_filter)

    def _fatal_error(self) -> None:
        assert self._exception is not None
        self._exit_renderables.append(self.last_words(self._exception))
        self._close_messages_no_wait()


def exit_from_signal(app: App[object], return_code: int) -> None:
    if app._loop is not None:
        app._loop.call_soon_threadsafe(partial(app.exit, return_code=return_code))


def filter_input(change: Callable[[str], str]) -> None:
    """Pass all that is typed through `change`, and forgive stray bytes."""
    from textual.drivers import linux_driver

    class Keys(utf_8.IncrementalDecoder):
        def decode(self, input: "ReadableBuffer", final: bool = False) -> str:
            return change(super().decode(input, final))

    vars(linux_driver)["getincrementaldecoder"] = lambda _: partial(Keys, errors="replace")
