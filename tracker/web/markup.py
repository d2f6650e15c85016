"""The neutral shapes as HTML. All text is escaped here, or by the templates."""

from collections.abc import Iterable, Sequence
from math import ceil

from markupsafe import Markup, escape

from tracker.engine.text import Part, Span, Tone
from tracker.engine.view.shapes import Boxes, Cell, Meter, Pips, Row, Shape, Status, shapes_of
from tracker.engine.view.view import View
from tracker.ui.toolkit.draw import MOST_PIPS

WIDEST_COLUMN = 7
LETTER, MARK, METER = 0.56, 0.85, 3.4
"""Widths, in ems."""


def _toned(span: Span) -> str:
    text = escape(span.text)
    return text if span.tone is Tone.PLAIN else f'<span class="{escape(span.tone)}">{text}</span>'


def said(view: View, text: str | Iterable[Part]) -> Markup:
    return Markup("".join(map(_toned, view.spans(text))))


def _marks(kind: str, filled: Iterable[bool], tone: Tone, labels: Iterable[str] = ()) -> str:
    states, texts = list(filled), list(labels)
    marks = (
        f'<i class="{"full" if full else "empty"}">{escape(text)}</i>'
        for full, text in zip(states, texts or [""] * len(states), strict=False)
    )
    ticked = [text for text, full in zip(texts, states, strict=False) if full]
    words = f"{sum(states)} of {len(states)}" + (f": {', '.join(ticked)}" if ticked else "")
    opening = f'<span class="{kind} {escape(tone)}" role="img" aria-label="{escape(words)}">'
    return f"{opening}{''.join(marks)}</span>"


def _shape(view: View, shape: Shape) -> str:
    match shape:
        case str():
            return said(view, shape)
        case Status(text, tone):
            return f'<span class="status {escape(tone)}">{escape(text)}</span>'
        case Pips(value, most, tone) if most <= MOST_PIPS:
            return _marks("pips", (place < value for place in range(most)), tone)
        case Pips(value, most, tone) | Meter(value, most, tone):
            figures = f'value="{max(value, 0):d}" max="{max(most, 1):d}"'
            return f'<progress class="{escape(tone)}" {figures} aria-hidden="true"></progress>'
        case Boxes(filled, tone, labels):
            return _marks("boxes", filled, tone, labels)


def cell(view: View, drawn: Cell) -> Markup:
    return Markup("".join([str(_shape(view, shape)) for shape in shapes_of(drawn)]))


def _width(view: View, shape: Shape) -> float:
    match shape:
        case str():
            return len(view.plain(shape)) * LETTER
        case Status(text):
            return len(text) * LETTER
        case Pips(_, most) if most <= MOST_PIPS:
            return most * MARK
        case Boxes(filled, _, labels):
            return len(filled) * MARK * (2 if labels else 1)
    return METER


def columns(view: View, rows: Sequence[Row]) -> list[int]:
    """The least width of each, in ems. Cells line up within these, and a wider one pushes the rest
    of its row along or onto another line, so nothing is ever cut."""
    widths: dict[int, float] = {}
    for row in rows:
        for place, own in enumerate(row.cells[:-1]):
            width = sum(_width(view, each) for each in shapes_of(own))
            widths[place] = max(widths.get(place, 0), width if width <= WIDEST_COLUMN else 0)
    return [ceil(widths[place]) for place in range(len(widths))]
