"""The form of `tag`, which lists the known conditions; and the forms that write one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tracker.engine.commands.tags import AddTag
from tracker.engine.effects import catalogue, defining
from tracker.engine.effects.catalogue import name_and_rank
from tracker.engine.house_rules import counter_command
from tracker.engine.language.names import fold
from tracker.engine.play.forms import Box
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.effect import CONDITION
from tracker.engine.text import Span, Tone, UnitId
from tracker.store.errors import StoreError
from tracker.store.library import house_rules
from tracker.ui.prompts.action_form import ActionForm
from tracker.ui.prompts.host import CommandHost
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.board import lit
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.prompt import Popup

WIDEST_NAME = 20
NEW_EFFECT = "+ effect"


class DefinitionForm(ActionForm):
    """Each box has its help beside it, and the dock reads the whole back in words."""

    def __init__(self, screen: CommandHost, start: Action, unit: UnitId | None) -> None:
        super().__init__(screen, start, unit)
        self.explained = self.central = True
        self.doing = "save"
        if self.texts["name"]:
            self.go(1)


class OnTheWayToATag(DefinitionForm):
    """The tag's form comes back, with the condition that has just been written."""

    def submit(self) -> None:
        before = self.surface.encounter.fight
        super().submit()
        fight = self.surface.encounter.fight
        written = catalogue.known(fight).own.get(catalogue.key(self.texts["name"]))
        if fight is not before and written and written.kind == CONDITION and self.unit:
            self.surface.prompt = TagForm(self.surface, self.unit, written.name)


class Entry(NamedTuple):
    """A condition; or with `opens`, a way to write one."""

    name: str
    does: str
    opens: Callable[[], Action] | None = None


class TagForm(ActionForm):
    def __init__(self, screen: CommandHost, unit: UnitId, text: str = "") -> None:
        super().__init__(screen, AddTag((unit,), text), unit)
        self.explained = self.central = True
        self.known = self._known()
        self.typed = ""
        """What narrows the list. It stays while the arrows put its entries in the box."""
        self.place: int | None = None
        self._room = self._first = 0
        if text:
            self.go([box.name for box in self.boxes].index("turns"))

    def _known(self) -> list[Entry]:
        library = self.surface.saves.library(self.fight.rules.key)
        try:
            effects = house_rules.known(library, self.fight)
        except StoreError:  # tagging says so
            effects = house_rules.known(None, self.fight)
        found = {
            fold(e.effect.name): Entry(e.effect.name, e.does)
            for e in effects
            if e.effect.kind == CONDITION
        }
        defined = {fold(each.effect.name) for each in effects}
        for tag in (tag for unit in self.fight.units.values() for tag in unit.tags):
            if fold(name_and_rank(tag.text)[0]) not in defined:
                found.setdefault(fold(tag.text), Entry(tag.text, "only a word"))
        return list(found.values())

    @property
    def listed(self) -> list[Entry]:
        typed = fold(name_and_rank(self.typed)[0])
        fitting = [each for each in self.known if typed in fold(each.name)]
        name = "" if NEW_EFFECT.startswith(typed) else name_and_rank(self.typed)[0]
        write = f"Say what {name.strip() or 'a condition'} does"
        return [
            *sorted(fitting, key=lambda each: not fold(each.name).startswith(typed)),
            Entry(NEW_EFFECT, write, partial(defining.Define, name)),
            Entry(
                "+ counter", "Count ammo, charges or a clock", partial(counter_command.Define, "")
            ),
        ]

    @property
    def _is_naming(self) -> bool:
        return self.boxes[self.at].name == "text"

    def candidates(self, box: Box) -> Sequence[str]:
        return [each.name for each in self.known] if box.name == "text" else super().candidates(box)

    @property
    def _meant(self) -> int | None:
        """The place that is chosen; or the first, if it alone begins with what is typed."""
        typed = fold(self.typed.strip())
        begun = [each for each in self.known if fold(each.name).startswith(typed)]
        return 0 if self.place is None and typed[1:] and len(begun) == 1 else self.place

    def press(self, key: str) -> None:
        if self._is_naming and key in ("tab", "enter") and self._meant != self.place:
            self._choose(0)
        opens = self.listed[self.place].opens if self.place is not None else None
        if self._is_naming and key in ("down", "up"):
            start = -1 if key == "down" else 0
            place = (start if self.place is None else self.place) + (1 if key == "down" else -1)
            self._choose(place % len(self.listed))
        elif self._is_naming and key == "enter" and opens:
            self.surface.prompt = OnTheWayToATag(self.surface, opens(), self.unit)
        else:
            before = self.texts["text"]
            super().press(key)
            if self.texts["text"] != before:
                self.typed, self.place = self.texts["text"], None

    def _choose(self, place: int) -> None:
        self.place, entry = place, self.listed[place]
        self.drafts[self.at].set(self.typed if entry.opens else entry.name)

    def click(self, x: int, y: int) -> None:
        row = y - self.grid.rows - 1
        if 0 <= row < self._room and (place := self._first + row) < len(self.listed):
            self.go([box.name for box in self.boxes].index("text"))
            self._choose(place)
            if self.listed[place].opens:
                self.press("enter")
        else:
            super().click(x, y)

    def more_hints(self) -> list[tuple[str, str]]:
        return [("down", "choose")] if self._is_naming else []

    def popup(self, width: int, height: int) -> Popup | None:
        self._room = max(min(height - len(self.boxes) - 1, len(self.known) + 2), 0)
        return super().popup(width, height)

    def room_for_notes(self, height: int) -> int:
        return self._room + 1

    def footnotes(self, width: int) -> list[Spans]:
        listed, at = self.listed, self.place or 0
        self._first = max(min(self._first, at, len(listed) - self._room), at - self._room + 1, 0)
        names = min(max(draw.width_of([Span(each.name)]) for each in listed), WIDEST_NAME)
        lines: list[Spans] = [[]]
        for place in range(self._first, self._first + self._room):
            line: Spans = []
            if place < len(listed):
                name = Span(listed[place].name, Tone.ACCENT if listed[place].opens else Tone.STRONG)
                does = Span(f"  {listed[place].does}", Tone.MUTED)
                line = [Span(" "), *draw.fitted([name], names), does]
            line = draw.fitted(line, width - 1)
            lines.append(lit(line) if place == self._meant else line)
        return lines if self._room else []
