"""The GM's list of links, with the QR code of the one under the cursor."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from rich.cells import cell_len

from tracker.engine.commands.seating import holdings
from tracker.engine.text import Span, Tone
from tracker.store.encounter import Encounter
from tracker.store.saves import Saves
from tracker.store.seats.links import TABLE, Links
from tracker.ui.hosting.process import HOSTING, KEY, Serving
from tracker.ui.printing import qr
from tracker.ui.printing.wording import NOT_ENCRYPTED
from tracker.ui.toolkit import draw, keys
from tracker.ui.toolkit.board import Light, lit
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.prompt import Popup, Prompt, PromptHost

NARROWEST, WIDEST = 14, 24
SMALLEST_BOX = 56


class LinksHost(PromptHost, Protocol):
    encounter: Encounter
    saves: Saves

    @property
    def is_ascii(self) -> bool: ...

    def draw(self, *, panes: bool = True) -> None: ...


class LinksPrompt(Prompt):
    surface: LinksHost
    moves_panes = False

    def __init__(self, screen: LinksHost) -> None:
        super().__init__(screen)
        self.links = Links(screen.saves.root)
        self.at = 0
        self._doubt: tuple[str, Callable[[], None]] | None = None
        if not HOSTING.is_on:
            self._start(lan=False)

    def _start(self, *, lan: bool) -> None:
        screen = self.surface
        HOSTING.stop()
        HOSTING.serving = serving = Serving(screen.saves.root, screen.encounter.name, lan=lan)
        started = asyncio.get_running_loop().run_in_executor(None, serving.wait_for_links)
        started.add_done_callback(lambda _: self._started(serving))

    def _started(self, serving: Serving) -> None:
        if serving.fault and serving is HOSTING.serving:
            HOSTING.stop()
            if self.surface.prompt is self:
                self.close()
            self.surface.say(serving.fault, Tone.DANGER)
        self.surface.draw()

    @property
    def names(self) -> list[str]:
        return [TABLE, *holdings(self.surface.encounter.fight)]

    @property
    def name(self) -> str:
        return self.names[min(self.at, len(self.names) - 1)]

    @property
    def is_lan(self) -> bool:
        return bool(HOSTING.serving and HOSTING.serving.lan)

    def _link(self) -> str:
        base = HOSTING.serving.base if HOSTING.serving else ""
        return base and base + self.links.tokens(self.names)[self.name]

    def press(self, key: str) -> None:
        doubt, self._doubt = self._doubt, None
        if doubt and key == "enter":
            doubt[1]()
        elif key in ("up", "down", "tab"):
            self.at = (self.at + (-1 if key == "up" else 1)) % len(self.names)
        elif key == KEY:
            HOSTING.stop()
            self.close()
            self.surface.say("The pages are no longer served")
        elif key == "l" and self.is_lan:
            self._start(lan=False)
        elif key == "l":
            self._doubt = NOT_ENCRYPTED, lambda: self._start(lan=True)
        elif key == "r":
            self._doubt = "The old link will stop working.", self._renew
        elif key == "enter":
            self.close()

    def _renew(self) -> None:
        self.links.tokens([self.name], renewing=[self.name])

    def cancel(self) -> None:
        if not self._doubt:
            self.close()
        self._doubt = None

    def popup(self, width: int, height: int) -> Popup:
        link, labels = self._link(), [name or "The table" for name in self.names]
        left = min(max(NARROWEST, *(cell_len(label) + 2 for label in labels)), WIDEST)
        code = qr.lines(link) if link else []
        right: list[Spans] = [lit([Span(line, Tone.INK)], Light.PAPER) for line in code]
        if self.surface.is_ascii:
            right = [[Span("A QR code cannot be drawn in ASCII.", Tone.MUTED)]]
        elif len(code) > height or (code and left + len(code[0]) + 1 > width):
            right = [[Span("A larger window shows its QR code.", Tone.MUTED)]]
        rows = min(max(len(labels), len(right)), height)
        first = max(self.at - rows + 1, 0)
        listed = [draw.fitted([Span(f" {label}")], left) for label in labels]
        listed = [lit(line) if place == self.at else line for place, line in enumerate(listed)]
        listed, right = listed[first:] + [[Span(" " * left)]] * rows, right + [[]] * rows
        lines = [[*listed[row], Span(" "), *right[row]] for row in range(rows)]
        wanted = max(*map(draw.width_of, lines), SMALLEST_BOX - 1) + 1
        return Popup("The players' pages", lines, min(wanted, width))

    def dock(self, width: int) -> list[Spans]:
        link = self._link()
        first = [Span(f" {link or 'Starting…'}", Tone.STRONG)]
        if self._doubt:
            pairs = [("enter", "go ahead"), ("escape", "leave it")]
            return [first, [Span(f" {self._doubt[0]}", Tone.WARNING)], keys.hints(pairs, width)]
        if not HOSTING.is_on:
            reach = Span(" The server has stopped. Close this, and start it again.", Tone.DANGER)
        elif self.is_lan:
            reach = Span(" Open to this network, and not encrypted.", Tone.WARNING)
        else:
            reach = Span(
                " Only this machine can open it, or a tunnel made with ssh -L.", Tone.MUTED
            )
        pairs = [("down", "next"), ("l", "keep phones out" if self.is_lan else "let phones in")]
        pairs += [("r", "renew"), (KEY, "stop"), ("escape", "close")]
        return [first, [reach], keys.hints(pairs, width, keep=2)]
