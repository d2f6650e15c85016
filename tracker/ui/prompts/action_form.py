"""The form of any action, derived from its declaration, with its odds as it is filled in."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from tracker.engine import commander, forms, views
from tracker.engine.action import Action
from tracker.engine.audience import View
from tracker.engine.commands.editing import Set
from tracker.engine.commands.roster import default_side
from tracker.engine.errors import Blocked, Refusal
from tracker.engine.forms import Box
from tracker.engine.names import fold
from tracker.engine.offers import odds_in_words, weigh
from tracker.engine.text import Span, Tone, UnitId
from tracker.store.library_index import Entry
from tracker.ui import draw
from tracker.ui.board import lit
from tracker.ui.draft import Draft
from tracker.ui.draw import Spans
from tracker.ui.prompts.form import Form

if TYPE_CHECKING:
    from tracker.ui.gm import GmScreen

MOST_HITS = 5
COUNT = re.compile(r"\s+[xX×][0-9]*\s*$")
SETTING = re.compile(r"\s([\w-]+)=")


class ActionForm(Form):
    surface: "GmScreen"

    def __init__(
        self, screen: "GmScreen", start: Action | type[Action], unit: UnitId | None
    ) -> None:
        fight = screen.encounter.fight
        self.action = start if isinstance(start, type) else type(start)
        self.opened = forms.boxes(fight, start, unit)
        self.unit = unit
        unasked = [box.text for box in self.opened if not box.asked and box.required]
        title = " · ".join([self.action.title or self.action.verb.capitalize(), *unasked])
        super().__init__(screen, title, fight, self.in_order(self.opened))
        self.doing = "save" if self.action in forms.EDITORS else self.doing
        self.explained = self.action in forms.EDITORS[1:]
        self.central = self.explained
        self._read_for: object = None
        self._read: Action | None = None
        self._assumed: Mapping[str, str] = {}
        self._outlook: Spans = []
        self._rolls = False
        self._refresh()
        self._rolls = bool(self._read and self._read.odds(fight))

    def in_order(self, boxes: Sequence[Box]) -> Sequence[Box]:
        return boxes

    @property
    def line(self) -> str:
        return forms.line(self.action, self.opened, self.texts)

    def meant(self, box: Box, text: str) -> str:
        """Any word makes a side, so the first letters of one must not make another."""
        if box.name != "side" or not text.strip():
            return text
        fits = [s for s in box.kind.candidates(self.fight) if fold(s).startswith(fold(text))]
        return fits[0] if len(fits) == 1 else text

    def _refresh(self) -> None:
        """Read the boxes again, if they or the fight have changed."""
        self.fight = fight = self.surface.encounter.fight
        if (self.line, id(fight)) == self._read_for:
            return
        self._read_for, self._outlook = (self.line, id(fight)), []
        with suppress(Refusal):
            self._read = action = commander.read(fight, self.line).action
            with commander.plain_refusals(fight):
                offer = weigh(fight, action)
                self._assumed = action.assumed(fight)
            if offer.blocked:
                self._outlook = [Span(View(fight).plain(f"Blocked: {offer.blocked}"), Tone.WARNING)]
            elif offer.odds:
                self._outlook = View(fight).spans(f"{offer.label}: {odds_in_words(offer.odds)}")

    def inline(self) -> bool:
        return super().inline() and not self._rolls

    def outlook(self) -> Spans:
        self._refresh()
        return self._outlook

    def assumed(self, box: Box) -> str:
        self._refresh()
        return View(self.fight).plain(self._assumed.get(box.name, ""))

    def candidates(self, box: Box) -> Sequence[str]:
        own = None
        if self._read is not None:
            with suppress(LookupError):  # a unit that it named has been removed since
                own = self._read.candidates(self.fight, box.name)
        return super().candidates(box) if own is None else own

    def footnotes(self, width: int) -> list[Spans]:
        if self.action is not Set or self.unit not in self.fight.units or self.unit is None:
            return []
        notes = (View(self.fight).spans(note) for note in views.notes_of(self.fight, self.unit))
        return [s for note in notes for s in draw.wrapped(draw.muted(note), width - 1, indent=1)]

    def submit(self) -> None:
        if self.action in forms.EDITORS and self.texts == {b.name: b.text for b in self.boxes}:
            self.close()
            return
        try:
            self.surface.run(self.line)
        except Blocked:
            self.close()  # so that one key can force it
            raise
        self.close()


class AddForm(ActionForm):
    """It searches the library for the name as it is typed."""

    doing = "add"

    def __init__(self, screen: "GmScreen", start: type[Action]) -> None:
        super().__init__(screen, start, None)
        self.library = screen.saves.library(self.fight.rules.key)
        self.hits: Sequence[Entry] = ()
        self.hit = -1

    def in_order(self, boxes: Sequence[Box]) -> Sequence[Box]:
        return [boxes[0], *sorted(boxes[1:], key=lambda box: box.name != "side")]

    @property
    def line(self) -> str:
        """Settings typed after the names, as on the command line, are taken as settings."""
        texts, names = self.texts, self.drafts[0].text
        known = (each for each in SETTING.finditer(names) if each[1].lower() in texts)
        at = next((each.start() for each in known), len(names))
        texts[self.boxes[0].name] = names[:at]
        return forms.line(self.action, self.opened, texts) + names[at:]

    @property
    def _model(self) -> Draft:
        return self.drafts[[box.name for box in self.boxes].index("from")]

    def press(self, key: str) -> None:
        if self.at == 0 and self.hits and key in ("down", "up"):
            self._take((self.hit + 1 if key == "down" else max(self.hit, 0) - 1) % len(self.hits))
            return
        sought = self._sought()
        super().press(key)
        if self._sought() != sought and self.hit < 0:
            self.hits = self.library.search(self._sought(), MOST_HITS) if self._sought() else ()
        elif not self._sought() and self.hit >= 0:
            self.hit, self.hits = -1, ()
            self._model.set("")

    def _sought(self) -> str:
        return COUNT.sub("", self.drafts[0].text).strip()

    def _take(self, place: int) -> None:
        count = COUNT.search(self.drafts[0].text)
        entry, self.hit = self.hits[place], place
        name = f'"{entry.name}"' if "," in entry.name else entry.name
        self.drafts[0].set(name + (count[0] if count else ""))
        self._model.set(entry.ref)

    def assumed(self, box: Box) -> str:
        return super().assumed(box) or (default_side(self.fight) if box.name == "side" else "")

    def more_hints(self) -> list[tuple[str, str]]:
        return [("down", "from the library")] * bool(self.hits and self.at == 0)

    def footnotes(self, width: int) -> list[Spans]:
        lines = [[Span(f" {hit.ref}  "), Span(hit.about, Tone.MUTED)] for hit in self.hits]
        lines = [draw.fitted(line, width - 1) for line in lines]
        lines = [lit(line) if place == self.hit else line for place, line in enumerate(lines)]
        return [[Span(" In the library", Tone.STRONG)], *lines] if lines else []
