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
MARGINS = 3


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
        self._rows = len(self.boxes)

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

    def meant(self, box: Box, text: str) -> str:
        """What the text in a box is taken as."""
        return text

    def footnotes(self, width: int) -> list[Spans]:
        return []

    def inline(self) -> bool:
        return len(self.boxes) <= MOST_INLINE and not self.explained

    def more_hints(self) -> list[tuple[str, str]]:
        return []

    # Keys

    @property
    def texts(self) -> dict[str, str]:
        pairs = zip(self.boxes, self.drafts, strict=True)
        return {box.name: self.meant(box, draft.text) for box, draft in pairs}

    def _missing(self) -> int | None:
        pairs = enumerate(zip(self.boxes, self.drafts, strict=True))
        return next((i for i, (box, own) in pairs if box.required and not own.text.strip()), None)

    def press(self, key: str) -> None:
        draft = self.drafts[self.at]
        if key == "enter":
            self._enter()
        elif key in ("tab", "down", "shift+tab", "up"):
            self.go((self.at + (1 if key in ("tab", "down") else -1)) % len(self.boxes))
        elif key in ("pagedown", "pageup") and self._rows < len(self.boxes):
            self.go(self._beside(1 if key == "pagedown" else -1))
        elif key not in ("left", "right") or not self._cycle(draft, 1 if key == "right" else -1):
            draft.press(key)

    def go(self, place: int) -> None:
        self.at = place
        self.drafts[place].set(self.drafts[place].text, proposed=True)

    def _beside(self, way: int) -> int:
        """The box level with the cursor's in the next column, or the one before."""
        column, row = divmod(self.at, self._rows)
        column = (column + way) % ceil(len(self.boxes) / self._rows)
        return min(column * self._rows + row, len(self.boxes) - 1)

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
        text = self.meant(self.boxes[place], draft.text)
        if place == self.at:
            return draft.spans(width, assumed, text[len(draft.text) :])
        if not text:
            return [Span(assumed or "·", Tone.MUTED)]
        return [Span(text, Tone.PLAIN if text == self.boxes[place].text else Tone.GOOD)]

    def _name(self, place: int, width: int = 0) -> Spans:
        name = [Span(self.boxes[place].name, Tone.ACCENT if place == self.at else Tone.MUTED)]
        return [Span(" "), *(draw.fitted(name, width) if width else name), Span(" ")]

    def _help(self) -> Spans:
        box, draft = self.boxes[self.at], self.drafts[self.at]
        known = self.candidates(box)
        known = known if draft.proposed or not draft.text else fitting(draft.text, known)
        listed = [[Span(each, Tone.STRONG if each == draft.text else Tone.PLAIN)] for each in known]
        parts = [[Span(box.help, Tone.MUTED)], draw.joined(listed[:40], " · ")]
        return [Span(" "), *draw.joined(parts, "  ")]

    def dock(self, width: int) -> list[Spans]:
        pairs = [("enter", self.doing), *self.more_hints()]
        pairs += [("tab", "next box")] * (len(self.boxes) > 1)
        pairs += [("pagedown", "next column")] * (self._rows < len(self.boxes))
        pairs += [("right", "likely values")] * bool(self.candidates(self.boxes[self.at]))
        hints = keys.hints([*pairs, ("escape", "cancel")], width, keep=1)
        outlook = self.outlook()
        if not self.inline():
            help = self._help()
            if outlook or self.surface.message or draw.width_of(help) <= width:
                return [[Span(" "), *outlook], help, hints]
            return [*draw.abridged(help[1:], width - 1, 2, indent=1), hints]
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
        notes = self.footnotes(min(width, 76))[: height // 3]
        count = len(self.boxes)
        self._rows = rows = ceil(count / ceil(count / (height - len(notes))))
        columns = [range(count)[first : first + rows] for first in range(0, count, rows)]
        names = [
            min(max(cell_len(self.boxes[place].name) for place in column), LONGEST_NAME)
            for column in columns
        ]
        shown = self._in_sight(names, self.at // rows, width)
        least = max(*map(draw.width_of, notes), cell_len(self.title) + 5, 0) + 1
        widths = self._widths(names[shown], min(least, width), width)
        lines: list[Spans] = [[] for _ in range(rows)]
        self._places, x = [], 0
        for column, name, own in zip(columns[shown], names[shown], widths, strict=True):
            for y, place in enumerate(column):
                self._places.append((x, y, place))
                lines[y] += draw.fitted(self._cell(place, name, own), own)
            x += own
        foot = "more ↓" if shown.stop < len(columns) else ""
        return Popup(self.title, [*lines, *notes], x, foot, self.central)

    def _in_sight(self, names: Sequence[int], own: int, width: int) -> slice:
        """The columns that fit, with the cursor's among them. `names` has their labels' widths."""

        def fit(first: int, last: int) -> bool:
            needed = sum(name + LEAST_VALUE_WIDTH + MARGINS for name in names[first : last + 1])
            return first == last or (needed <= width and not self.explained)

        first = min(self._first_column, own)
        self._first_column = first = next(each for each in range(first, own + 1) if fit(each, own))
        return slice(first, max(last for last in range(own, len(names)) if fit(first, last)) + 1)

    def _widths(self, names: Sequence[int], least: int, most: int) -> list[int]:
        """In a squeeze the first column is fed fastest, since it holds the names and the lists."""
        wanted = sum(names) + (VALUE_WIDTH + MARGINS) * len(names)
        if self.explained:
            wanted += max(cell_len(box.help) for box in self.boxes)
        total = min(max(wanted, least), most)
        spare = max(total - sum(names) - (LEAST_VALUE_WIDTH + MARGINS) * len(names), 0)
        left_by_first = spare - (VALUE_WIDTH - LEAST_VALUE_WIDTH)
        each = max(spare // (len(names) + 2), left_by_first // max(len(names) - 1, 1))
        others = [name + LEAST_VALUE_WIDTH + MARGINS + each for name in names[1:]]
        return [total - sum(others), *others]

    def _cell(self, place: int, name_width: int, width: int) -> Spans:
        room = width - name_width - MARGINS
        if not self.explained:
            return [
                *self._name(place, name_width),
                *draw.fitted(self._value(place, room), room + 1),
            ]
        room = max(min(room // 4, VALUE_WIDTH), 12)
        help = Span(f" {self.boxes[place].help}", Tone.MUTED)
        return [*self._name(place, name_width), *draw.fitted(self._value(place, room), room), help]
