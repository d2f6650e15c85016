"""A card as lines of toned text. Needs no Textual, so `muster show` shares it."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tracker.engine.ruleset.card import Card, Entry, Section
from tracker.engine.text import Span, Tone
from tracker.engine.view.view import View
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.draw import Spans

GAP = 3
LEAST_TEXT = 25
"""With less room than this beside the names, a text wraps below them."""
MOST_LINES = 4
"""So does a text that would take more, if the names have over a third of the width."""


class Spacing(Enum):
    """What stands between the sections, from the roomiest."""

    TITLED = auto()
    APART = auto()
    CLOSE = auto()


class Placed(NamedTuple):
    """An entry, and which spans of its line are its own."""

    entry: Entry
    spans: slice = slice(0, None)


class Block(NamedTuple):
    """One line of entries side by side, or the lines of one entry. A title has no entries."""

    lines: list[Spans]
    placed: Sequence[Placed] = ()


def blocks(view: View, section: Section, width: int) -> list[Block]:
    if not section.inline:
        return list(_listed(view, section, width - 1))
    cells = [_cell(view, entry) for entry in section.entries]
    roomy = list(_inline(section, cells, width, GAP))
    return (
        min(roomy, list(_inline(section, cells, width, GAP - 1)), key=len) if roomy[1:] else roomy
    )


def spaced(
    card: Card, sections: Sequence[Sequence[Block]], width: int, spacing: Spacing
) -> list[Block]:
    found: list[Block] = []
    for section, own in zip(card.sections, sections, strict=True):
        if section.title and found and spacing is not Spacing.CLOSE:
            found.append(Block([[]]))
        if section.title and spacing is Spacing.TITLED:
            found.append(Block([[Span(f" {section.title} ".ljust(width - 1, "┄"), Tone.MUTED)]]))
        found += own
    return found


def height(drawn: Sequence[Block]) -> int:
    return sum(len(block.lines) for block in drawn)


def _cell(view: View, entry: Entry) -> Spans:
    name, value = view.spans(entry.name), draw.cell(view, entry.value)
    name = draw.muted(name) if value and not entry.action else name
    return draw.joined([name, draw.retoned(value, Tone.STRONG, Tone.PLAIN)])


def _inline(section: Section, cells: Sequence[Spans], width: int, gap: int) -> Iterator[Block]:
    line, placed = [Span(" ")], list[Placed]()
    for entry, spans in zip(section.entries, cells, strict=True):
        if placed and draw.width_of(line) + gap + draw.width_of(spans) > width:
            yield _line(line, placed, width)
            indent = draw.width_of(cells[0]) + gap if section.labelled else 0
            fits = 1 + indent + draw.width_of(spans) <= width
            line, placed = [Span(" " * (1 + indent * fits))], []
        line += [Span(" " * gap)] if placed else []
        placed.append(Placed(entry, slice(len(line), len(line) + len(spans))))
        line += spans
    yield _line(line, placed, width)


def _line(line: Spans, placed: Sequence[Placed], width: int) -> Block:
    """Only a lone entry can be too long for it."""
    fits = len(placed) > 1 or (placed and draw.width_of(line) <= width and len(line[0].text) > 1)
    return Block([line] if fits else draw.wrapped(line[1:], width, indent=1), placed)


def _listed(view: View, section: Section, width: int) -> Iterator[Block]:
    names = [draw.retoned(view.spans(e.name), Tone.STRONG, Tone.PLAIN) for e in section.entries]
    values = [draw.cell(view, entry.value) for entry in section.entries]
    columns = [max(map(draw.width_of, each)) for each in (names, values)]
    margin = 1 + sum(column + 2 for column in columns if column)
    texts = [view.spans(entry.text) for entry in section.entries]
    is_prose = 3 * margin > width and max(map(draw.width_of, texts)) > MOST_LINES * (width - margin)
    for entry, text, *cells in zip(section.entries, texts, names, values, strict=True):
        if width - margin < LEAST_TEXT or is_prose:
            lines = draw.wrapped(draw.joined([*cells, text], "  "), width, indent=1)
        else:
            lines = draw.wrapped(text, width, indent=margin, hang=0)
            padded = (draw.fitted(c, n + 2) for c, n in zip(cells, columns, strict=True) if n)
            lines[0][:1] = [Span(" "), *(span for cell in padded for span in cell)]
        yield Block(lines, [Placed(entry)])
