"""The weapons, skills, aspects and the like that a seat has heard of, and so may name."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tracker.engine.display import panes
from tracker.engine.display.card import card
from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.language import names
from tracker.engine.language.names import fold
from tracker.engine.language.words import Item, Word
from tracker.engine.memo import latest
from tracker.engine.play.performing import waiting_text
from tracker.engine.ruleset.kinds import UNIT, Choice, Kind, Named, OneUnit, Several, Switch, Units
from tracker.engine.state.fight import Fight
from tracker.engine.view.shapes import Cell, Row, Status, shapes_of
from tracker.engine.view.view import View

WEAPON = "weapon"
"""A seat names only those on its own cards, since naming one takes it up."""


def _texts(cells: Iterable[Cell]) -> Iterator[str]:
    for cell in cells:
        for shape in shapes_of(cell):
            if isinstance(shape, str | Status):
                yield shape if isinstance(shape, str) else shape.text


@latest
def _on_its_cards(view: View) -> str:
    cards = (card(view, unit) for unit in view.fight.units if view.owns(unit))
    entries = (entry for own in cards for section in own.sections for entry in section.entries)
    cells = (cell for entry in entries for cell in (entry.name, entry.value, entry.text))
    return fold(" | ".join(map(view.plain, _texts(cells))))


def _of_rows(view: View, rows: Iterable[Row], *more: str) -> str:
    texts = [*_texts(cell for row in rows for cell in row.cells), *more]
    return fold(" | ".join(map(view.plain, texts)))


@latest
def _in_the_scene(view: View) -> str:
    return _of_rows(view, panes.situation(view, None), waiting_text(view.fight))


@latest
def _in_the_roster(view: View) -> str:
    return _of_rows(view, panes.rows(view, "Squads"))


def _in_sight(view: View, value: str) -> bool:
    """The roster is the dearest to build, so it is tried last."""
    return any(fold(value) in part(view) for part in (_on_its_cards, _in_the_scene, _in_the_roster))


def unheard_of(view: View, kind: Kind[Any]) -> list[str]:
    """Those of the kind's values that are in the fight, but nowhere on the seat's screen."""
    if isinstance(kind, Choice | Switch | OneUnit | Units) or not (
        known := kind.candidates(view.fight)
    ):
        return []
    if isinstance(kind, Named) and kind.what == WEAPON:
        return [value for value in known if fold(value) not in _on_its_cards(view)]
    in_any_fight = set(kind.candidates(Fight(view.fight.book)))
    return [value for value in known if not (value in in_any_fight or _in_sight(view, value))]


class Heard(Kind[Any]):
    """Another kind, less the values that the seat has not heard of. They read as unknown ones."""

    def __init__(self, view: View, kind: Kind[Any], values: Sequence[str] | None = None) -> None:
        # The name of a squad may be that of a leader behind an alias.
        self.kind = Several(UNIT) if isinstance(kind, Units) else kind
        self.view, self.values = view, values
        self.hint, self.names_itself = kind.hint, kind.names_itself

    def parse(self, fight: Fight, word: Word) -> Any:
        if not (secret := unheard_of(self.view, self.kind)):
            return self.kind.parse(fight, word)
        heard = [value for value in self.kind.candidates(fight) if value not in secret]
        what = self.hint.partition(",")[0].lower()
        if names.matches(word.text, secret):
            word = Word((Item(names.pick(word.text, heard, what)),))
        try:
            return self.kind.parse(fight, word)
        except Refusal as refusal:
            if any(value in refusal.reason for value in secret) or self.names_itself:
                names.pick(word.text, heard, what)
                raise Unreadable(f"{word.text[: names.MAX_NAME]} will not do here") from None
            raise

    def show(self, fight: Fight, value: Any) -> str:
        return self.kind.show(fight, value)

    def typed(self, text: str) -> str:
        return self.kind.typed(text)

    def candidates(self, fight: Fight) -> Sequence[str]:
        secret = unheard_of(self.view, self.kind)
        known = self.kind.candidates(fight) if self.values is None else self.values
        return [value for value in known if value not in secret]

    def runs_on(self, text: str) -> bool:
        return self.kind.runs_on(text)
