"""The prompts that ask one thing: a line of text, a command, or a yes or a no."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from tracker.engine.text import Span, Tone
from tracker.ui.toolkit import draw, keys
from tracker.ui.toolkit.draft import Draft
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.prompt import SCROLLS, Popup, Prompt, PromptHost, one_line, titled

if TYPE_CHECKING:
    from tracker.engine.language.completion import Completion

MOST_COMPLETIONS = 40
READABLE = 76
"""The widest that a popup of prose gets."""


class TextPrompt(Prompt):
    """`changed` hears every key, and gives a remark on the text so far."""

    def __init__(
        self,
        surface: PromptHost,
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


class CompletingLine(Prompt):
    """A command after `:`. Tab steps through what may come next, and Shift+Tab steps back."""

    moves_panes = False

    def __init__(self, surface: PromptHost, text: str = "") -> None:
        super().__init__(surface)
        self.draft = Draft(text)
        self._cycling: tuple[str, Completion, int] | None = None
        """What was typed before the first Tab, its completions, and the place of the one taken."""

    def completion(self, typed: str) -> "Completion":
        raise NotImplementedError

    def enter(self, line: str) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return
        self._cycling = None
        if key == "enter":
            self.enter(self.draft.text)
        elif key == "backspace" and not self.draft.text:
            self.close()
        else:
            self.draft.press(key)

    def put(self, text: str) -> None:
        self._cycling = None
        self.draft.set(text)

    def paste(self, text: str) -> None:
        self._cycling = None
        self.draft.insert(one_line(text))

    def _complete(self, way: int) -> None:
        typed = self.draft.text
        typed, found, place = self._cycling or (typed, self.completion(typed), -1 if way > 0 else 0)
        if found.words:
            place = (place + way) % len(found.words)
            word, settled = found.words[place], len(found.words) == 1
            space = " " if settled and word[-1] != "=" else ""
            self.draft.set(typed[: found.start] + word + space)
            self._cycling = None if settled else (typed, found, place)

    def hint(self, found: "Completion") -> Spans:
        """The line below what is typed."""
        raise NotImplementedError

    def more_hints(self) -> list[tuple[str, str]]:
        return []

    def dock(self, width: int) -> list[Spans]:
        _, found, chosen = self._cycling or ("", self.completion(self.draft.text), -1)
        words = [
            [Span(word, Tone.ACCENT if place == chosen else Tone.MUTED)]
            for place, word in list(enumerate(found.words))[max(chosen - 2, 0) :][:MOST_COMPLETIONS]
        ]
        if words:
            last = [Span(" tab ", Tone.ACCENT), *draw.joined(words, "  ")]
        else:
            last = keys.hints([("enter", "run"), *self.more_hints(), ("escape", "cancel")], width)
        return [[Span(" :", Tone.ACCENT), *self.draft.spans(width - 3)], self.hint(found), last]


class Notice(Prompt):
    """Something to read, and a key for each way on. `again` is a second key for Enter's."""

    def __init__(
        self,
        surface: PromptHost,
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
        self.first += SCROLLS.get(key, 0)

    def popup(self, width: int, height: int) -> Popup:
        longest = max(map(draw.width_of, self.text), default=0)
        width = min(max(longest + 2, len(self.title) + 4, 30), READABLE, width)
        lines = [s for line in self.text for s in draw.wrapped(line, width - 1, indent=1) or [[]]]
        self.first = max(min(self.first, len(lines) - height), 0)
        foot = "more ↓" if len(lines) - self.first > height else ""
        return Popup(self.title, lines[self.first :][:height], width, foot)

    def dock(self, width: int) -> list[Spans]:
        ways = [(key, label) for key, (label, _) in self.ways.items()]
        cancel = [("escape", "cancel")] if all(way for _, way in self.ways.values()) else []
        return [[], [], keys.hints([*ways, *cancel], width)]
