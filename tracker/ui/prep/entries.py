"""The browser's list of the entries that fit."""

from collections.abc import Sequence
from typing import Protocol

from tracker.engine.text import Span, Tone
from tracker.store.library.finder import Finder
from tracker.store.library.index import Card
from tracker.ui.prep import entry_lines
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.board import Light
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.pane import Pane

TYPE_WIDTH = 12
NAME_WIDTH = 34
EMPTY = (
    "The library is empty. ctrl+o imports a file or a folder, and a stat block can be pasted here."
)


class EntriesHost(Protocol):
    """`sought` are the words to pick out, and `page` is that of the card beside the list."""

    finder: Finder
    sought: list[str]
    page: int

    def add(self, pressed: str) -> None: ...


class Entries(Pane):
    title = "Entries"

    def __init__(self, browser: EntriesHost) -> None:
        super().__init__()
        self.browser = browser
        self.listed: Sequence[Card] = ()

    def count(self) -> int:
        return len(self.listed)

    def lines(self, item: int) -> list[Spans]:
        card, found = self.listed[item], self.browser.finder
        name = entry_lines.marked(
            [Span(found.index.entry(card).ref, Tone.STRONG)], self.browser.sought
        )
        type_ = (found.type_of(card) or card.kind).removesuffix(" group")
        if self.columns < NAME_WIDTH + 2 * TYPE_WIDTH + 4:
            return [draw.spread([Span(" "), *name], [Span(type_, Tone.MUTED)], self.columns - 1)]
        cells = [*draw.fitted(name, NAME_WIDTH), Span(" "), *draw.fitted([Span(type_)], TYPE_WIDTH)]
        return [draw.fitted([Span(" "), *cells, Span(card.origin, Tone.MUTED)], self.columns - 1)]

    def light(self, item: int, focused: bool) -> Light | None:
        return Light.CURSOR if item == self.cursor else None

    def window(self, focused: bool) -> tuple[list[Spans], str]:
        if self.listed:
            return super().window(focused)
        return self.nothing("Nothing fits." if self.browser.finder.cards else EMPTY)

    def moved(self) -> None:
        self.browser.page = 0

    def choose(self) -> None:
        self.browser.add("enter")
