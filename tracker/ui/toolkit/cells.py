"""The screen as rows of cells, and the fewest bytes that turn one such picture into the next."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import chain, compress, count
from operator import is_not
from typing import NamedTuple

from rich.cells import split_graphemes

from tracker.engine.text import Span, Tone

WORTH_A_MOVE = 7
"""Over fewer unchanged cells than this, it is shorter to send them again than to move past them."""
RESET = "\x1b[0m"
_COLOURED = re.compile(r"(|[\d;]*;)(38;(?:5|2;\d+;\d+);\d+);(48;(?:5|2;\d+;\d+);\d+)")
_BOLD, _NOT_BOLD = "1;", "22"


class Light(StrEnum):
    CURSOR = "cursor"
    SELECTED = "selected"
    CARET = "caret"
    PAPER = "paper"


class Lit(Span, frozen=True, tag="lit"):
    light: Light = Light.CURSOR


class Ink(NamedTuple):
    tone: Tone
    light: Light | None
    framed: bool
    """A framed board has another ground than a bar."""


class Cell(NamedTuple):
    glyph: str
    """Empty in the second cell of a wide one."""
    ink: Ink


Row = list[Cell]


@cache
def _cell(glyph: str, ink: Ink) -> Cell:
    """Cells that look alike are one object, which makes rows quick to compare."""
    if glyph == " " and not ink.light and ink.tone is not Tone.PLAIN:
        return _cell(glyph, ink._replace(tone=Tone.PLAIN))
    return Cell(glyph, ink)


def _glyphs(text: str) -> Iterator[str]:
    for start, end, width in split_graphemes(text)[0]:
        yield from (text[start:end], "")[:width]


@lru_cache(maxsize=2048)
def _of_span(span: Span, framed: bool) -> Row:
    ink = Ink(span.tone, span.light if isinstance(span, Lit) else None, framed)
    return [
        _cell(glyph, ink) for glyph in (span.text if span.text.isascii() else _glyphs(span.text))
    ]


def of(spans: Iterable[Span], *, framed: bool) -> Row:
    return list(chain.from_iterable([_of_span(span, framed) for span in spans]))


def blank(width: int, *, framed: bool) -> Row:
    return _of_span(Span(" "), framed) * width


def lay_over(row: Row, x: int, cells: Row) -> None:
    """A wide glyph that is half covered goes altogether."""
    end = min(x + len(cells), len(row))
    if 0 < x < end and not row[x].glyph:
        row[x - 1] = _cell(" ", row[x].ink)
    if end < len(row) and not row[end].glyph:
        row[end] = _cell(" ", row[end].ink)
    row[x:end] = cells[: max(end - x, 0)]


def runs(cells: Iterable[Cell], pen: Ink | None = None) -> Iterator[tuple[Ink, str]]:
    """Each change of ink costs some 10 bytes, so an unlit gap keeps the `pen` that it finds."""
    text = ""
    for glyph, ink in cells:
        if ink != pen and not (pen and glyph == " " and not ink.light and ink[1:] == pen[1:]):
            if pen and text:
                yield pen, text
            pen, text = ink, ""
        text += glyph
    if pen and text:
        yield pen, text


def _changed(old: Row, new: Row) -> Iterator[tuple[int, int]]:
    """Where each stretch that differs begins and ends."""
    start = end = -WORTH_A_MOVE
    for x in compress(count(), map(is_not, old, new)):
        if x - end >= WORTH_A_MOVE:
            if end > 0:
                yield start, end
            start = x
        end = x + 1
    if end > 0:
        yield start, end


def repaint(old: Sequence[Row] | None, new: Sequence[Row], codes: Callable[[Ink], str]) -> str:
    """What a terminal that shows `old` must be sent to show `new`. `codes` spells out an ink."""
    sent: list[str] = []
    pen, style = None, ""
    for y, row in enumerate(new):
        if old is None:
            stretches: Iterable[tuple[int, int]] = [(0, len(row))]
        else:
            stretches = () if old[y] == row else _changed(old[y], row)
        for nth, (start, end) in enumerate(stretches):
            sent.append(f"\x1b[{start + 1}G" if nth else f"\x1b[{y + 1};{start + 1}H")
            for ink, text in runs(row[start:end], pen):
                sent += restyle(style, codes(ink)), text
                pen, style = ink, codes(ink)
    return "".join([*sent, RESET]) if sent else ""


@lru_cache(maxsize=1024)
def restyle(old: str, new: str) -> str:
    """From one style's codes to the next. Any attribute but bold is taken off by a reset."""
    before, after = _COLOURED.fullmatch(old), _COLOURED.fullmatch(new)
    if not (before and after) or before[1] not in ("", after[1], _BOLD):
        return "" if old == new else f"\x1b[0;{new}m"
    pairs = zip(before.groups(), after.groups(), strict=True)
    changed = [now.rstrip(";") for was, now in pairs if was != now]
    unbold = before[1] == _BOLD != after[1]
    codes = ";".join(filter(None, [_NOT_BOLD * unbold, *changed]))
    return codes and f"\x1b[{codes}m"
