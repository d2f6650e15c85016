"""From shapes and rows to lines of toned text. Needs no Textual, so `muster show` shares it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import SupportsFloat

from msgspec.structs import replace
from rich.cells import cell_len, chop_cells, set_cell_size

from tracker.engine.memo import latest
from tracker.engine.state.fight import Line
from tracker.engine.text import OTHER_SIDES, Span, Tone
from tracker.engine.view.shapes import (
    Boxes,
    Cell,
    Grid,
    Mark,
    Meter,
    Pips,
    Row,
    Shape,
    Square,
    Status,
)
from tracker.engine.view.view import View

Spans = list[Span]

FAR = 10**9
METER_WIDTH = 6
MOST_PIPS = 12
LIKELY = 0.5
SQUARE_WIDTH = 3
NAMES = (Tone.FRIEND, *OTHER_SIDES)
LONGEST_UNBROKEN = 16
WORD = re.compile(r"[^ ]+(?: \([-+][0-9]+\)[^ ]*)? *| +")
"""A signed figure in brackets stays with the word that it measures."""
MARKS = {
    Mark.NONE: Span("  "),
    Mark.DONE: Span("✓ ", Tone.MUTED),
    Mark.CURRENT: Span("▶ ", Tone.ACCENT),
    Mark.OUT: Span("✗ ", Tone.MUTED),
    Mark.RESERVE: Span("… ", Tone.MUTED),
}

_text = attrgetter("text")


def width_of(spans: Iterable[Span]) -> int:
    text = "".join(map(_text, spans))
    return len(text) if text.isascii() else cell_len(text)


def retoned(spans: Iterable[Span], tone: Tone, only: Tone | None = None) -> Spans:
    return [Span(span.text, tone) if only in (None, span.tone) else span for span in spans]


def muted(spans: Iterable[Span]) -> Spans:
    return retoned(spans, Tone.MUTED, Tone.PLAIN)


def joined(parts: Iterable[Sequence[Span]], between: str = " ") -> Spans:
    """Those that are not empty, one after another."""
    spans: Spans = []
    for part in parts:
        if any(map(_text, part)):
            spans += [Span(between, Tone.MUTED), *part]
    return spans[1:]


def fitted(spans: Sequence[Span], width: int) -> Spans:
    """Exactly `width` columns: padded, or cut short with an ellipsis."""
    spare = width - width_of(spans)
    if spare >= 0:
        return [*spans, Span(" " * spare)]
    kept: Spans = []
    room = width - 1
    for span in spans:
        if cell_len(span.text) > room:
            cut = replace(span, text=set_cell_size(span.text, room))
            return [*kept, cut, Span("…", Tone.MUTED)] if width > 0 else []
        kept.append(span)
        room -= cell_len(span.text)
    return kept


def padded(spans: Sequence[Span], width: int) -> Spans:
    return [*spans, Span(" " * (width - width_of(spans)))]


def spread(left: Sequence[Span], right: Sequence[Span], width: int) -> Spans:
    """One line with `right` at its right edge, at the cost of `left` if need be."""
    taken = width_of(right)
    if not taken or taken + 4 > width:
        return fitted(left, width)
    return [*fitted(left, width - taken - 1), Span(" "), *right]


def wrapped(spans: Sequence[Span], width: int, indent: int = 0, hang: int = 2) -> list[Spans]:
    """Break at spaces. The first line is indented by `indent`, and the rest by `hang` more."""
    if indent + width_of(spans) <= width:
        return [[Span(" " * indent), *spans]]
    return [*map(list, _broken(tuple(spans), width, indent, hang))]


@lru_cache(maxsize=512)
def _broken(spans: tuple[Span, ...], width: int, indent: int, hang: int) -> list[Spans]:
    room = max(width - indent - hang, 2)
    lines, used, margin = [[Span(" " * indent)]], indent, indent
    for word in _words(spans, room):
        size = width_of(word)
        trailing = len(word[-1].text) - len(word[-1].text.rstrip(" "))
        if used + size - trailing > width and used > margin:
            margin = used = indent + hang
            lines.append([Span(" " * margin)])
        lines[-1].extend(word)
        used += size
    return [_trimmed(line) for line in lines]


def abridged(spans: Sequence[Span], width: int, most: int, indent: int = 0) -> list[Spans]:
    """Wrapped to at most `most` lines, with an ellipsis if that leaves some out."""
    lines = wrapped(spans, width, indent, hang=0)
    if len(lines) > most:
        lines[most - 1 :] = [
            fitted([*lines[most - 1], Span(" "), *lines[most][1:], Span("…")], width)
        ]
    return lines


def _words(spans: Sequence[Span], longest: int) -> list[Spans]:
    """Each word with the spaces after it. A word may change tone, and a short name is one word."""
    words: list[Spans] = []
    for span in spans:
        whole = span.tone in NAMES and cell_len(span.text) <= min(longest, LONGEST_UNBROKEN)
        for word in [span.text] if whole and span.text else WORD.findall(span.text):
            for text in chop_cells(word, longest) if cell_len(word) > longest else (word,):
                piece = Span(text, span.tone)
                joined = words and not words[-1][-1].text.endswith(" ")
                if joined and width_of([*words[-1], piece]) <= longest:
                    words[-1].append(piece)
                else:
                    words.append([piece])
    return words


def _trimmed(line: Spans) -> Spans:
    return [*line[:-1], Span(line[-1].text.rstrip(" "), line[-1].tone)]


def tone_of_chance(chance: SupportsFloat | None) -> Tone:
    return Tone.GOOD if chance is not None and float(chance) >= LIKELY else Tone.PLAIN


def _meter(value: int, most: int, tone: Tone) -> Spans:
    filled = round(METER_WIDTH * min(max(value, 0), most) / most) if most > 0 else 0
    if 0 < value < most:  # neither empty nor full unless it is
        filled = min(max(filled, 1), METER_WIDTH - 1)
    return [Span("━" * filled, tone), Span("┄" * (METER_WIDTH - filled), Tone.MUTED)]


def shape(view: View, drawn: Shape) -> Spans:
    match drawn:
        case str():
            return view.spans(drawn)
        case Status(text, tone):
            return [Span(text, tone)]
        case Pips(value, most, tone) if most <= MOST_PIPS:
            return [Span("●" * value, tone), Span("○" * (most - value), Tone.MUTED)]
        case Pips(value, most, tone) | Meter(value, most, tone):
            return _meter(value, most, tone)
        case Boxes(filled, tone, labels):
            marks = ["■" if full else "□" for full in filled]
            texts = [f"{n}{mark} " for n, mark in zip(labels, marks, strict=False)] or marks
            tones = (tone if full else Tone.MUTED for full in filled)
            return list(map(Span, texts, tones))


def cell(view: View, drawn: Cell) -> Spans:
    if isinstance(drawn, tuple):
        return [span for each in drawn for span in shape(view, each)]
    return shape(view, drawn)


@latest
def naming(view: View) -> list[object]:
    """All that a line's look takes from the fight: while this holds, so does the line."""
    return [(u.id, u.name, u.alias, u.side, u.unseen) for u in view.fight.units.values()]


class Table:
    """Rows whose cells line up within `width` columns. A row's last cell takes what is left.

    A step changes few rows, so the rest are taken ready drawn from the `earlier` table.
    `least` has widths below which the first columns do not shrink.
    """

    def __init__(
        self,
        view: View,
        rows: Sequence[Row],
        width: int,
        earlier: "Table | None" = None,
        least: Sequence[int] = (),
    ) -> None:
        self.view, self.rows, self.width, self.naming = view, rows, width, naming(view)
        earlier = earlier if earlier and earlier.naming == self.naming else None
        known = earlier._widths if earlier else {}
        self._widths: dict[Cell, int] = {}
        self.columns: list[int] = []
        for place in range(max((len(row.cells) for row in rows), default=0) - 1):
            distinct = {row.cells[place] for row in rows if place < len(row.cells) - 1}
            widths = {each: known.get(each) or width_of(cell(view, each)) for each in distinct}
            self._widths |= widths
            self.columns.append(max(*widths.values(), *least[place : place + 1], 0))
        if self.columns:
            self.columns[0] = self._held_back(self.columns[0])
        self._lines: dict[tuple[Row, bool, bool], list[Spans]] = {}
        alike = earlier and (earlier.width, earlier.columns) == (width, self.columns)
        self._earlier_lines = earlier._lines if earlier and alike else {}

    def _held_back(self, first: int) -> int:
        """One long name must not push every figure out of sight."""
        fair = max(10, self.width * 4 // 9)
        if first <= fair:
            return first
        lasts = {row.cells[-1] for row in self.rows if len(row.cells) > 1}
        rest = sum(width + 1 for width in self.columns[1:] if width) + len("▶  ")
        rest += max(width_of(cell(self.view, each)) for each in lasts)
        return min(first, max(fair, self.width - rest))

    def lines(self, index: int, *, folded: bool = False) -> list[Spans]:
        """A row of cells is one line, which may be too long."""
        return self._remembered(self.rows[index], folded, whole=False)

    def whole(self, index: int, *, folded: bool = False) -> list[Spans]:
        """With as many lines as it takes."""
        return self._remembered(self.rows[index], folded, whole=True)

    def _remembered(self, row: Row, folded: bool, *, whole: bool) -> list[Spans]:
        key = (row, folded, whole)
        if key not in self._lines:
            self._lines[key] = self._earlier_lines.get(key) or self._drawn(*key)
        return self._lines[key]

    def _drawn(self, row: Row, folded: bool, whole: bool) -> list[Spans]:
        cells = [cell(self.view, each) for each in row.cells or ("",)]
        if row.heading:
            lead = Span("▸ " if folded else "▾ ", Tone.MUTED)
            lines = wrapped(joined(cells), self.width if whole else FAR, indent=2)
        elif len(cells) == 1:
            lead, lines = MARKS[row.mark], wrapped(cells[0], self.width, indent=2)
        else:
            lead, lines = MARKS[row.mark], self._in_columns(cells, whole)
        lines[0][0] = lead
        absent = row.mark in (Mark.OUT, Mark.RESERVE)
        return [retoned(line, Tone.MUTED) for line in lines] if absent else lines

    def _in_columns(self, cells: Sequence[Spans], whole: bool) -> list[Spans]:
        """What would be cut first closes ranks, and then, if `whole`, goes on below."""
        name, *rest = cells
        padded = [
            [*fitted(spans, width), Span(" ")] if width else []
            for spans, width in zip(cells[:-1], self.columns, strict=False)
        ]
        head = [Span("  "), *chain(*padded)]
        line = [*head, *cells[-1]]
        while len(line) > 1 and not line[-1].text.strip():
            line.pop()  # padding alone must not make a row look cut short
        is_named = width_of(name) <= self.columns[0]
        if is_named and width_of(line) <= self.width:
            return [line]
        close = [Span("  "), *(padded[0] if is_named else [*name, Span(" ")]), *joined(rest)]
        if width_of(close) <= self.width:
            return [close]
        if not whole:
            return [close if is_named else line]
        if not is_named or self.width - width_of(head) < LONGEST_UNBROKEN:
            return wrapped(close[1:], self.width, indent=2)
        lines = wrapped(cells[-1], self.width, indent=width_of(head), hang=0)
        lines[0][:1] = head
        return lines


def log_line(view: View, line: Line, width: int) -> list[Spans]:
    spans = view.spans(line.parts)
    match line.style:
        case "heading":
            title = [Span("── ", Tone.MUTED), *retoned(spans, Tone.STRONG, Tone.PLAIN)]
            rule = Span(" " + "─" * (width - width_of(title) - 1), Tone.MUTED)
            return [[*title, rule]] if width_of(title) < width else wrapped(title, width)
        case "detail":
            return wrapped(muted(spans), width, indent=2)
        case "note":
            return wrapped([Span("» ", Tone.ACCENT), *spans], width)
        case "warning":
            return wrapped(retoned([Span("! "), *spans], Tone.WARNING, Tone.PLAIN), width)
    return wrapped(spans, width)


def square(view: View, drawn: Square | None) -> Spans:
    spans = retoned(view.spans(drawn.text), drawn.tone, Tone.PLAIN) if drawn else []
    if not (width := width_of(spans)):
        return [Span("·".center(SQUARE_WIDTH), Tone.MUTED)]
    if width == SQUARE_WIDTH:
        return spans
    return fitted([Span(" " * ((SQUARE_WIDTH - width) // 2)), *spans], SQUARE_WIDTH)


def grid(view: View, drawn: Grid) -> list[Spans]:
    margin = max(map(len, drawn.rows), default=0) + 1
    top = "".join(label.center(SQUARE_WIDTH) for label in drawn.columns)
    lines = [[Span(" " * margin + top, Tone.MUTED)]]
    for y, label in enumerate(drawn.rows):
        squares = (square(view, drawn.squares.get((x, y))) for x in range(len(drawn.columns)))
        lines.append(
            [Span(f"{label} ".rjust(margin), Tone.MUTED), *(s for q in squares for s in q)]
        )
    return lines
