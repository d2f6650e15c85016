"""The prompts that ask one thing: a line of text, a yes or a no, an item from a list."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.engine.names import fold
from tracker.engine.text import Span, Tone
from tracker.ui import draw, keys
from tracker.ui.board import lit
from tracker.ui.draft import Draft
from tracker.ui.draw import Spans
from tracker.ui.prompts.prompt import Popup, Prompt, one_line, titled

if TYPE_CHECKING:
    from tracker.ui.surface import Surface

READABLE = 76
"""The widest that a popup of prose gets."""
KEY_WIDTH = 3
"""In a menu, longer keys push their own label along rather than every label."""


class TextPrompt(Prompt):
    """`changed` hears every key, and gives a remark on the text so far."""

    def __init__(
        self,
        surface: "Surface",
        title: str,
        done: Callable[[str], None],
        *,
        text: str = "",
        help: str = "",
        changed: Callable[[str], str] | None = None,
    ) -> None:
        super().__init__(surface)
        self.title, self.done, self.help, self.changed = title, done, help, changed
        self.draft = Draft(text, proposed=True)
        self.remark = ""

    def press(self, key: str) -> None:
        if key == "enter":
            self.done(self.draft.text.strip())
            self.close()
        elif self.draft.press(key) and self.changed:
            self.remark = self.changed(self.draft.text)

    def paste(self, text: str) -> None:
        self.draft.insert(one_line(text))
        self.remark = self.changed(self.draft.text) if self.changed else ""

    def dock(self, width: int) -> list[Spans]:
        return [
            [titled(self.title), *self.draft.spans(width - len(self.title) - 3)],
            [Span(f" {self.remark or self.help}", Tone.MUTED)],
            keys.hints([("enter", "done"), ("escape", "cancel")], width),
        ]


class Notice(Prompt):
    """Something to read, and a key for each way on. `again` is a second key for Enter's."""

    def __init__(
        self,
        surface: "Surface",
        title: str,
        text: Sequence[Spans],
        ways: Mapping[str, tuple[str, Callable[[], None] | None]],
        again: str = "",
    ) -> None:
        super().__init__(surface)
        self.title, self.text, self.ways, self.again = title, text, ways, again
        self.first = 0

    def press(self, key: str) -> None:
        key = "enter" if key == self.again else key
        if key in self.ways:
            self.close()
            if way := self.ways[key][1]:
                way()
        self.first += {"down": 1, "up": -1, "pagedown": 10, "pageup": -10}.get(key, 0)

    def popup(self, width: int, height: int) -> Popup:
        longest = max(map(draw.width_of, self.text), default=0)
        width = min(max(longest + 2, len(self.title) + 4, 30), READABLE, width)
        lines = [s for line in self.text for s in draw.wrapped(line, width - 1, indent=1) or [[]]]
        self.first = max(min(self.first, len(lines) - height), 0)
        foot = "more ↓" if len(lines) - self.first > height else ""
        return Popup(self.title, lines[self.first :][:height], width, foot)

    def dock(self, width: int) -> list[Spans]:
        ways = [(key, label) for key, (label, _) in self.ways.items()]
        cancel = [("escape", "cancel")] * all(way for _, way in self.ways.values())
        return [[], [], keys.hints([*ways, *cancel], width)]


class Item(Struct, frozen=True):
    key: str
    label: str
    help: str
    choose: Callable[[], object]
    usage: str = ""


class Menu(Prompt):
    """A list that narrows as you type."""

    def __init__(self, surface: "Surface", title: str, items: Sequence[Item]) -> None:
        super().__init__(surface)
        self.title, self.items = title, items
        self.draft = Draft()
        self.at = self.first = 0

    @property
    def listed(self) -> list[Item]:
        typed = self.draft.text.strip()

        def rank(item: Item) -> int:
            label, wanted = fold(item.label), fold(typed)
            fits = (item.key == typed, label.startswith(wanted), wanted in label)
            return (*fits, wanted in fold(item.help), True).index(True) if typed else 0

        return sorted((item for item in self.items if rank(item) < 4), key=rank)

    def press(self, key: str) -> None:
        moves = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1, "pagedown": 10, "pageup": -10}
        listed = self.listed
        if key in moves:
            self.at = min(max(self.at + moves[key], 0), max(len(listed) - 1, 0))
        elif key == "enter" and listed:
            self.close()
            listed[self.at].choose()
        elif self.draft.press(key):
            self.at = 0

    def click(self, x: int, y: int) -> None:
        if y >= 0 and self.first + y < len(self.listed):
            self.at = self.first + y
            self.press("enter")

    def popup(self, width: int, height: int) -> Popup:
        listed = self.listed
        columns = [max(len(getattr(i, name)) for i in self.items) for name in ("key", "label")]
        columns = [min(columns[0], KEY_WIDTH), columns[1]]
        longest = max(len(item.help) for item in self.items)
        width = min(sum(columns) + longest + 6, width, 110)
        self.first = max(min(self.first, self.at), self.at - height + 1)
        lines = []
        for place, item in list(enumerate(listed))[self.first :][:height]:
            pressed = f" {item.key:{columns[0]}} "
            line = [
                Span(pressed, Tone.ACCENT),
                Span(f"{item.label}  ".ljust(sum(columns) + 4 - len(pressed))),
                Span(item.help, Tone.MUTED),
            ]
            lines.append(lit(draw.fitted(line, width)) if place == self.at else line)
        below = len(listed) - self.first - len(lines)
        nothing = [[Span(" Nothing fits.", Tone.MUTED)]]
        return Popup(self.title, lines or nothing, width, f"{below} ↓" if below else "")

    def dock(self, width: int) -> list[Spans]:
        listed = self.listed
        item = listed[self.at] if listed else Item("", "", "", self.close)
        typed = [Span(" "), *self.draft.spans(24, "type to narrow")]
        usage = [Span(f"  {item.usage}", Tone.MUTED)] * bool(item.usage)
        said = draw.abridged([Span(item.help)], width - 1, 2, indent=1)
        pairs = [("enter", "choose"), ("down", "move"), ("escape", "close")]
        return [[*typed, *usage], *[*said, keys.hints(pairs, width)][:2]]
