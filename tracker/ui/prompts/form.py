"""Boxes to fill in: on one line of the dock if they are few, and otherwise in a popup."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from rich.cells import cell_len

from tracker.engine.completion import fitting
from tracker.engine.fight import Fight
from tracker.engine.forms import Box
from tracker.engine.text import Span, Tone
from tracker.ui import draw, keys
from tracker.ui.draft import Draft
from tracker.ui.draw import Spans
from tracker.ui.prompts.prompt import Popup, Prompt, one_line, titled

if TYPE_CHECKING:
    from tracker.ui.surface import Surface

MOST_INLINE = 3
VALUE_WIDTH = 26
LEAST_VALUE_WIDTH = 8
LONGEST_NAME = 24


class Form(Prompt):
    moves_panes = False
    doing = "do it"
    explained = False
    """Each box has its help beside it."""
    central = False

    def __init__(self, surface: "Surface", title: str, fight: Fight, boxes: Sequence[Box]) -> None:
        super().__init__(surface)
        self.title, self.fight = title, fight
        self.boxes = [box for box in boxes if box.asked]
        self.drafts = [Draft(box.text, proposed=True) for box in self.boxes]
        self.at = self._missing() or 0
        self._places: list[tuple[int, int, int]] = []
        self._first_column = 0

    # What a form provides

    def submit(self) -> None:
        raise NotImplementedError

    def outlook(self) -> Spans:
        """What would come of it as it stands."""
        return []

    def assumed(self, box: Box) -> str:
        return ""

    def candidates(self, box: Box) -> Sequence[str]:
        return box.kind.candidates(self.fight)

    def footnotes(self, width: int) -> list[Spans]:
        return []

    def inline(self) -> bool:
        return len(self.boxes) <= MOST_INLINE and not self.explained

    def more_hints(self) -> list[tuple[str, str]]:
        return []

    # Keys

    @property
    def texts(self) -> dict[str, str]:
        return {box.name: draft.text for box, draft in zip(self.boxes, self.drafts, strict=True)}

    def _missing(self) -> int | None:
        pairs = enumerate(zip(self.boxes, self.drafts, strict=True))
        return next((i for i, (box, own) in pairs if box.required and not own.text.strip()), None)

    def press(self, key: str) -> None:
        draft = self.drafts[self.at]
        if key == "enter":
            self._enter()
        elif key in ("tab", "down", "shift+tab", "up"):
            self.go((self.at + (1 if key in ("tab", "down") else -1)) % len(self.boxes))
        elif key not in ("left", "right") or not self._cycle(draft, 1 if key == "right" else -1):
            draft.press(key)

    def go(self, place: int) -> None:
        self.at = place
        self.drafts[place].set(self.drafts[place].text, proposed=True)

    def _enter(self) -> None:
        if (missing := self._missing()) is None:
            self.submit()
        elif missing == self.at:
            self.surface.say(f"{self.boxes[missing].name} is needed", Tone.WARNING)
        else:
            self.go(missing)

    def _cycle(self, draft: Draft, way: int) -> bool:
        """Step through the likely values, or complete what has been typed."""
        box = self.boxes[self.at]
        known = list(self.candidates(box))
        if draft.text and not draft.proposed:
            fits = fitting(draft.text, known) if way > 0 and draft.at == len(draft.text) else []
            known = fits[:1]
        now = draft.text or self.assumed(box)
        if known:
            place = known.index(now) + way if now in known else min(way, 0)
            draft.set(known[place % len(known)], proposed=True)
        return bool(known)

    def paste(self, text: str) -> None:
        self.drafts[self.at].insert(one_line(text))

    def click(self, x: int, y: int) -> None:
        for left, top, place in reversed(self._places):
            if top == y and left <= x:
                self.go(place)
                return

    # Drawing

    def _value(self, place: int, width: int) -> Spans:
        draft, assumed = self.drafts[place], self.assumed(self.boxes[place])
        if place == self.at:
            return draft.spans(width, assumed)
        if not draft.text:
            return [Span(assumed or "·", Tone.MUTED)]
        return [Span(draft.text, Tone.PLAIN if draft.text == self.boxes[place].text else Tone.GOOD)]

    def _name(self, place: int, width: int = 0) -> Spans:
        name = [Span(self.boxes[place].name, Tone.ACCENT if place == self.at else Tone.MUTED)]
        return [Span(" "), *(draw.fitted(name, width) if width else name), Span(" ")]

    def _help(self) -> Spans:
        box, draft = self.boxes[self.at], self.drafts[self.at]
        known = self.candidates(box)
        known = known if draft.proposed or not draft.text else fitting(draft.text, known)
        said = "" if self.explained else box.help
        listed = [[Span(each, Tone.STRONG if each == draft.text else Tone.PLAIN)] for each in known]
        parts = [[Span(said, Tone.MUTED)] * bool(said), draw.joined(listed[:40], " · ")]
        return [Span(" "), *draw.joined(parts, "  ")]

    def dock(self, width: int) -> list[Spans]:
        pairs = [("enter", self.doing), *self.more_hints()]
        pairs += [("tab", "next box")] * (len(self.boxes) > 1)
        pairs += [("right", "likely values")] * bool(self.candidates(self.boxes[self.at]))
        hints = keys.hints([*pairs, ("escape", "cancel")], width, keep=1)
        outlook = self.outlook()
        if not self.inline():
            return [[Span(" "), *outlook], self._help(), hints]
        parts = [[titled(self.title)], *(self._name(place) for place in range(len(self.boxes)))]
        room = width - sum(map(draw.width_of, parts)) - 2 * len(self.boxes)
        line, each = parts[0], max(room // len(self.boxes), LEAST_VALUE_WIDTH)
        for place in range(len(self.boxes)):
            own = room - each * (len(self.boxes) - 1) // 2 if place == self.at else each // 2
            value = self._value(place, max(own, LEAST_VALUE_WIDTH))
            value = (
                value
                if place == self.at or draw.width_of(value) <= each
                else draw.fitted(value, each)
            )
            line = [*line, *parts[place + 1], *value, Span(" ")]
        return [line, [Span(" "), *outlook] if outlook else self._help(), hints]

    def popup(self, width: int, height: int) -> Popup | None:
        if self.inline():
            return None
        name_width = min(max(cell_len(box.name) for box in self.boxes), LONGEST_NAME)
        notes = self.footnotes(min(width, 76))[: height // 3]
        room = height - len(notes)
        columns = ceil(len(self.boxes) / room)
        rows = ceil(len(self.boxes) / columns)
        fit = 1 if self.explained else max(width // (name_width + LEAST_VALUE_WIDTH + 3), 1)
        shown = min(columns, fit)
        wanted = name_width + VALUE_WIDTH + 3
        if self.explained:
            wanted += max(cell_len(box.help) for box in self.boxes)
        noted = max(map(draw.width_of, notes), default=0) + 1
        column = min(
            max(wanted, noted // shown, (cell_len(self.title) + 6) // shown), width // shown
        )
        own = self.at // rows
        self._first_column = max(min(self._first_column, own), own - shown + 1)
        lines: list[Spans] = [[] for _ in range(rows)]
        self._places = []
        for place in range(len(self.boxes))[self._first_column * rows :][: shown * rows]:
            x, y = (place // rows - self._first_column) * column, place % rows
            self._places.append((x, y, place))
            lines[y] += draw.fitted(self._cell(place, name_width, column), column)
        foot = "more ↓" if self._first_column + shown < columns else ""
        return Popup(self.title, [*lines, *notes], column * shown, foot, self.central)

    def _cell(self, place: int, name_width: int, width: int) -> Spans:
        room = width - name_width - 3
        if not self.explained:
            return [*self._name(place, name_width), *self._value(place, room)]
        room = max(min(room // 4, VALUE_WIDTH), 12)
        help = Span(f" {self.boxes[place].help}", Tone.MUTED)
        return [*self._name(place, name_width), *draw.fitted(self._value(place, room), room), help]
