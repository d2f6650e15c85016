"""The form of any action, derived from its declaration, with its odds as it is filled in."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from tracker.engine.commands.roster import FOES
from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.language.names import fold
from tracker.engine.language.parser import settable
from tracker.engine.play import forms, interpreter
from tracker.engine.play.forms import Box
from tracker.engine.play.offers import weigh
from tracker.engine.play.shortcuts import in_the_way
from tracker.engine.ruleset.action import Action, Role, units_of
from tracker.engine.ruleset.kinds import SIDE
from tracker.engine.ruleset.odds import odds_in_words
from tracker.engine.state.fight import PLAYERS, Fight
from tracker.engine.text import Span, Tone, UnitId
from tracker.engine.view.view import View
from tracker.ui.prompts.host import CommandHost
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.form import MOST_INLINE, Form

MOST_HITS = 5


class ActionForm(Form):
    surface: CommandHost

    def __init__(
        self, screen: CommandHost, start: Action | type[Action], unit: UnitId | None
    ) -> None:
        fight = screen.encounter.fight
        self.action = start if isinstance(start, type) else type(start)
        self.opened = forms.boxes(fight, start, unit)
        self.unit = unit
        unasked = [box.text for box in self.opened if not box.asked and box.required]
        title = " · ".join([self.action.title or self.action.verb.capitalize(), *unasked])
        super().__init__(screen, title, fight, self.in_order(fight))
        if self.action.role is Role.ANSWER and (stock := forms.stock_name(self.boxes)):
            self.open_at(self.boxes.index(stock))
        self.doing = "save" if self.action in forms.EDITORS else self.doing
        self.explained = self.action in forms.EDITORS[1:]
        self.central = self.explained
        self._read_for: object = None
        self._read: Action | None = None
        self._assumed: Mapping[str, str] = {}
        self._outlook: Spans = []
        self._label: Spans = []
        """What the odds are of. It gives way to them where the line is short."""
        self._blocked = False
        self._refresh()
        self._rolls = bool(self._read and self._read.odds(fight))

    def in_order(self, fight: Fight) -> Sequence[Box]:
        return self.opened

    def line(self, texts: Mapping[str, str]) -> str:
        return forms.line(self.action, self.opened, texts)

    def _so_far(self) -> str:
        """The command from which the odds and the assumed values are taken."""
        return self.line(self.texts)

    def supplied(self, action: Action) -> Action:
        """With whatever it takes from beyond the fight."""
        return action

    def meant(self, box: Box, text: str) -> str:
        if box.name == "side":
            return forms.side_meant(text, box.kind.candidates(self.fight))
        return text

    def spelt_out(self, box: Box, text: str) -> str:
        try:
            return super().spelt_out(box, text)
        except Unreadable:
            library = self.surface.saves.library(self.fight.rules.key)
            for item in map(fold, text.split(",")):
                if any(fold(hit.name) == item for hit in library.search(item, MOST_HITS)):
                    return text  # gear, which the library will supply
            raise

    def box_called(self, typed: str) -> int | None:
        """A shorthand has no box, so its name is no short name for another's."""
        field = settable(self.fight, self.action).get(fold(typed))
        return None if field and field.shorthand else super().box_called(typed)

    def press(self, key: str) -> None:
        super().press(key)
        if self.surface.prompt is self and not self.inline():
            self._keep_up()

    def _keep_up(self) -> None:
        """What an action asks may turn on what has been filled in. A box in use never goes."""
        self._refresh()
        named = self._read.asked(self.fight) if self._read else None
        if named is None or type(self._read) is not self.action:
            return
        used = [
            box.name
            for place, (box, draft) in enumerate(zip(self.boxes, self.drafts, strict=True))
            if place == self.at or draft.text != box.text or (box.required and not draft.text)
        ]
        by_name = {box.name: box for box in self.opened}
        wanted = [by_name[name] for name in dict.fromkeys([*named, *used])]
        if len(wanted) > MOST_INLINE:
            self.show_boxes(wanted)

    def _refresh(self) -> None:
        """Read the boxes again, if they or the fight have changed."""
        self.fight = fight = self.surface.encounter.fight
        if (now := (self.texts, id(fight))) == self._read_for:
            return
        self._read_for, self._outlook, self._label, self._blocked = now, [], [], False
        if self._read and not fight.units.keys() >= set(units_of(self._read)):
            self._read = None  # another window has removed a unit that it named
        with suppress(Refusal):
            self._read = action = interpreter.read(fight, self._so_far()).action
            with interpreter.plain_refusals(fight):
                offer = weigh(fight, action)
                self._assumed = self.supplied(action).assumed(fight)
            self._blocked = bool(offer.blocked)
            if offer.blocked:
                self._outlook = [Span(View(fight).plain(f"Blocked: {offer.blocked}"), Tone.WARNING)]
            elif offer.odds:
                self._outlook = View(fight).spans(odds_in_words(offer.odds))
                self._label = View(fight).spans(f"{offer.label}: ")
            else:
                self._outlook = View(fight).spans(action.outlook(fight))

    def inline(self) -> bool:
        """The odds take a line, and leave room for the help of only one box."""
        return super().inline() and (len(self.boxes) == 1 or not self._rolls)

    @property
    def _bare(self) -> bool:
        """It has opened on an empty box, and nothing is typed yet."""
        return self.untouched and not self.drafts[self.at].text

    def outlook(self) -> Spans:
        self._refresh()
        if self._outlook and not (self._blocked and self._bare):
            whole = [*self._label, *self._outlook]
            return whole if draw.width_of(whole) < self.surface.width else self._outlook
        remark = View(self.fight).plain(in_the_way(self.fight, self.action)) or self._new_side()
        return [Span(remark, Tone.WARNING)] if remark else []

    def _new_side(self) -> str:
        box = next((box for box in self.boxes if box.name == "side"), None)
        side = self.texts["side"].strip() if box else ""
        if not (box and side and box.kind is SIDE):
            return ""
        if fold(side) in map(fold, (FOES, *SIDE.candidates(self.fight))):
            return ""
        return f"{side} will be a new side, against the players. Their own is called {PLAYERS}"

    def assumed(self, box: Box) -> str:
        self._refresh()
        return View(self.fight).plain(self._assumed.get(box.name, ""))

    def candidates(self, box: Box) -> Sequence[str]:
        self._refresh()
        own = self._read.candidates(self.fight, box.name) if self._read else None
        return super().candidates(box) if own is None else own

    def submit(self) -> None:
        if self.action in forms.EDITORS and self.texts == {b.name: b.text for b in self.boxes}:
            self.close()
            return
        try:
            self.surface.run(self.line(self.texts))
        except Refusal as refusal:
            if self.surface.blocked:
                self.close()  # so that one key can force it
            elif (place := self._at_fault(refusal.reason)) not in (None, self.at):
                self.go(place)
            raise
        self.close()

    def _at_fault(self, reason: str) -> int | None:
        """The box that cannot be read for this reason, or else one whose change brought it on."""
        texts = self.texts
        changed = [(i, box) for i, box in enumerate(self.boxes) if texts[box.name] != box.text]
        changed.sort(key=lambda each: (each[1].required, each[0] != self.at))
        for place, box in changed:
            try:
                self.spelt_out(box, texts[box.name])
            except Refusal as refusal:
                if refusal.reason == reason:
                    return place
        if forms.refusal_of(self.fight, self.line(texts)) == reason:
            for place, box in changed:
                without = self.line(texts | {box.name: box.text})
                whole = box.text or not box.required
                if whole and forms.refusal_of(self.fight, without) != reason:
                    return place
        return self.at if self._bare else None
