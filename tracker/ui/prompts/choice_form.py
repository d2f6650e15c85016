"""An action's form, in which a digit picks from a list and Space ticks in one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tracker.engine.errors import Refusal
from tracker.engine.language.completion import fitting
from tracker.engine.language.names import find_unit
from tracker.engine.language.words import split
from tracker.engine.play import forms, interpreter, likely
from tracker.engine.play.forms import Box
from tracker.engine.play.offers import Offer, weigh
from tracker.engine.ruleset.action import Action, actor_of, units_of
from tracker.engine.ruleset.kinds import OneUnit, Switch, Text, Units
from tracker.engine.text import UnitId
from tracker.engine.view.view import View
from tracker.ui.prompts.action_form import ActionForm
from tracker.ui.prompts.choices import MOST_LISTED, Choices
from tracker.ui.prompts.host import CommandHost
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.prompt import Popup

FEWEST_ROWS = 4
NEWEST_ROLL = 8
"""The rows at the foot of the log that a longer list leaves in sight."""
NARROWEST = 36
ARROWS = {"right": 1, "down": 1, "left": -1, "up": -1}


class ChoiceForm(ActionForm):
    def __init__(
        self, screen: CommandHost, start: Action | type[Action], unit: UnitId | None
    ) -> None:
        self._start = None if isinstance(start, type) else start
        self._following: Mapping[str, str] = {}
        """What the other boxes were last filled with, to suit the target."""
        super().__init__(screen, start, unit)
        self._listed_for: object = None
        self._known: Sequence[str] = ()
        self._choices: Choices | None = None
        self._digit = ""
        """The last key, if it picked: the next may show it to be the start of a name."""
        self._ticking: str | None = None
        """The value under the list's own cursor, once something has been ticked."""
        self._rows = self._list_top = self._tallest = 0

    # Boxes that follow the target

    def _suiting(self, target: str) -> dict[str, str]:
        """What the boxes that have not been changed by hand would hold against this target."""
        if self._start is None or "target" not in self._start.__struct_fields__:
            return {}
        with suppress(Refusal):
            if self.fight.units.keys() >= set(units_of(self._start)):
                aimed = self._start.aimed_at(self.fight, find_unit(self.fight, target))
                texts, was = self.texts, {box.name: box.text for box in self.boxes}
                return {
                    box.name: box.text
                    for box in forms.boxes(self.fight, aimed)
                    if box.name != "target" and box.name in was
                    if texts[box.name] == self._following.get(box.name, was[box.name])
                }
        return {}

    def _refresh(self) -> None:
        if (target := self.texts.get("target", "")) != self._following.get("target", target):
            suiting = self._suiting(target)
            for box, draft in zip(self.boxes, self.drafts, strict=True):
                if suiting.get(box.name, draft.text) != draft.text:
                    draft.set(suiting[box.name], proposed=True)
            self._following = {**self._following, **suiting}
        self._following = {**self._following, "target": target}
        super()._refresh()

    def submit(self) -> None:
        self._refresh()
        super().submit()

    # The list

    @property
    def choices(self) -> Choices | None:
        self._keep_list()
        return self._choices

    def _keep_list(self) -> None:
        """It is made once for each visit to a box, so that it stands still under the digits."""
        self._refresh()
        box = self.boxes[self.at]
        if self._listed_for != (now := (box.name, id(self.fight))):
            self._listed_for, self._ticking = now, None
            own = self._read.candidates(self.fight, box.name) if self._read else None
            self._known = box.kind.candidates(self.fight) if own is None else own
            self._choices = self._list(box, ranked=own is not None)

    def candidates(self, box: Box) -> Sequence[str]:
        if box is not self.boxes[self.at]:
            return super().candidates(box)
        self._keep_list()
        return self._known

    def _list(self, box: Box, *, ranked: bool) -> Choices | None:
        known, of_units = self._known, isinstance(box.kind, OneUnit | Units)
        short = ranked or of_units or len(known) <= MOST_LISTED
        if self.explained or not known or not short or isinstance(box.kind, Switch):
            return None
        now = self.drafts[self.at].text or self.assumed(box)
        if of_units and not ranked:
            known = likely.alike_first(self.fight, known, now, self._actor)
        values = likely.likely_first(now, known)
        typed_in = likely.digits_are_values(self.fight, box.kind)
        digits = {} if typed_in else likely.numbered(values[:MOST_LISTED], values)
        return Choices(box.name, values, digits, partial(self._with, box), View(self.fight).plain)

    @property
    def _actor(self) -> UnitId | None:
        if self._read:
            return actor_of(self._read)
        acts = "actor" in self.action.__struct_fields__ and self.unit in self.fight.units
        return self.unit if acts else None

    def _with(self, box: Box, value: str) -> Offer | None:
        if not self._several:
            with suppress(Refusal), interpreter.plain_refusals(self.fight):
                suiting = self._suiting(value) if box.name == "target" else {}
                line = self.line(self.texts | suiting | {box.name: value})
                return weigh(self.fight, interpreter.read(self.fight, line).action)
        return None

    @property
    def _several(self) -> bool:
        return isinstance(self.boxes[self.at].kind, Units)

    @property
    def _typed(self) -> str:
        draft = self.drafts[self.at]
        return "" if draft.proposed else draft.text

    @property
    def _ticked(self) -> list[str]:
        with suppress(Refusal):
            word = next(split(self.boxes[self.at].kind.typed(self.drafts[self.at].text)))
            return [item.text for item in word.items if item.text]
        return []

    def _pointed(self, choices: Choices) -> str:
        now = self._ticking or self.drafts[self.at].text or self.assumed(self.boxes[self.at])
        if self._several and not self._typed and now not in choices.values:
            return choices.values[0]
        return next((each for each in likely.spellings(now) if each in choices.values), "")

    # Keys

    def go(self, place: int) -> None:
        super().go(place)
        self._listed_for = None

    def press(self, key: str) -> None:
        digit, self._digit = self._digit, ""
        choices, draft = self.choices, self.drafts[self.at]
        if not choices or self._typed:
            self._ticking = None
            super().press(key)
        elif digit and len(key) == 1 and self._begins_a_name(digit + key):
            self._ticking = None
            draft.set(digit + key)
        elif key in choices.digits:
            self._digit = key if self._ticking is None else ""
            self._pick(choices.digits[key])
        elif key == " " and self._several:
            self._tick_and_step(choices)
        elif key == " " and digit:
            draft.set(f"{draft.text} ")  # a box's name may follow
        elif key in ARROWS and self._ticking is not None:
            self._step(choices, ARROWS[key])
        elif key in ("up", "down") and len(self.boxes) == 1:
            super().press("right" if key == "down" else "left")
        else:
            super().press(key)

    def _begins_a_name(self, typed: str) -> bool:
        """As 12 does for Guard 12. In free text, so does a digit and anything but another."""
        if isinstance(self.boxes[self.at].kind, Text) and not typed.isdigit():
            return True
        return not typed.endswith(" ") and bool(fitting(typed, self._known))

    def _pick(self, value: str) -> None:
        """The first pick replaces what the box held, as typing does."""
        if self._several:
            self._tick(value, [] if self._ticking is None else self._ticked)
        else:
            self._hold(value)

    def _tick_and_step(self, choices: Choices) -> None:
        value, ticked = self._pointed(choices), self._ticked
        arrowed_to = self._ticking is None and self.drafts[self.at].text != self._found
        self._tick(value, [] if arrowed_to else ticked)
        self._step(choices, 1)

    def _tick(self, value: str, ticked: Sequence[str]) -> None:
        kept = [each for each in ticked if each != value] if value in ticked else [*ticked, value]
        self._ticking = value
        self._hold(likely.NAMES.show(self.fight, tuple(kept)))

    def _step(self, choices: Choices, way: int) -> None:
        place = choices.values.index(self._pointed(choices)) + way
        self._ticking = choices.values[place % len(choices.values)]

    def _hold(self, text: str) -> None:
        self.drafts[self.at].set(text, proposed=True)
        self.faults.pop(self.at, None)
        if not self.inline():
            self._keep_up()

    def click(self, x: int, y: int) -> None:
        choices, self._digit = self.choices, ""
        if choices and self._rows and 0 <= (row := y - self._list_top - 1) < len(choices.in_sight):
            if self._several:
                self._tick(choices.in_sight[row], [] if self._typed else self._ticked)
            else:
                self._hold(choices.in_sight[row])
        elif not self.inline():
            super().click(x, y)

    # Drawing

    def more_hints(self) -> list[tuple[str, str]]:
        if not (choices := self.choices) or self._typed:
            return []
        picks = [("1-9", "pick")] if choices.digits and self._rows else []
        return [*picks, *([(" ", "tick")] if self._several else [])]

    def _likely(self, width: int) -> Spans:
        return [] if self._rows else super()._likely(width)

    def popup(self, width: int, height: int) -> Popup | None:
        """It never shrinks, so that the boxes keep still as the cursor passes through them."""
        above, choices = super().popup(width, height), self.choices
        cover = min(max(self.surface.idle_place().width - 2, NARROWEST), width)
        popup = above or Popup(self.title, [], cover, central=False)
        lines, feet = list(popup.lines), [popup.foot]
        self._list_top = len(lines)
        self._rows = self._room(len(choices.values), len(lines), height) if choices else 0
        if choices and self._rows:
            fits = likely.narrowed(self._typed.rpartition(",")[2].strip(), choices.values)
            pointed, ticked = self._pointed(choices), self._ticked if self._several else None
            choices.scroll(fits, pointed, self._rows)
            lines += choices.lines(popup.width, pointed, ticked, numbered=not self._typed)
            if more := len(fits) - len(choices.in_sight):
                feet.append(f"{more} more: type a name")
        if not lines:
            return None
        self._tallest = min(max(self._tallest, len(lines)), height)
        lines += [[]] * (self._tallest - len(lines))
        return replace(popup, lines=lines, foot=" · ".join(filter(None, feet)))

    def _room(self, wanted: int, taken: int, height: int) -> int:
        """The rows for the list: over the idle pane, and below it as far as the newest roll."""
        idle = self.surface.idle_place()
        free = max(idle.height - 2, height + 1 - idle.y - NEWEST_ROLL) - taken - 1
        return max(min(wanted, MOST_LISTED, max(free, FEWEST_ROWS), height - taken - 1), 0)
