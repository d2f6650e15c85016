"""The roll or the choice that the fight is waiting for, which takes the keys until answered."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.engine import commander, forms
from tracker.engine.audience import View
from tracker.engine.commands.history import REWOUND, Replay
from tracker.engine.errors import Refusal
from tracker.engine.forms import Box
from tracker.engine.frames import Blank, Decision, Roll
from tracker.engine.kinds import Text
from tracker.engine.text import Span, Tone, painted
from tracker.ui import draw, keys
from tracker.ui.draft import Draft
from tracker.ui.draw import Spans
from tracker.ui.prompts.form import Form
from tracker.ui.prompts.prompt import Prompt, one_line

if TYPE_CHECKING:
    from tracker.ui.gm import GmScreen

PASSED_ON = ("u", "U", ":", "?")
"""As a first key these keep their meaning, since no answer begins with them."""


class Waiting(Prompt):
    """Escape lends the keys back to the panes."""

    surface: "GmScreen"

    def cancel(self) -> None:
        self.surface.released = True
        self.close()

    def passes_on(self, key: str) -> bool:
        replays = key == Replay.key and bool(REWOUND.of(self.surface.encounter.fight).steps)
        if key in PASSED_ON or replays:
            self.surface.press_unprompted(key)
        return key in PASSED_ON or replays


def prompt_for(screen: "GmScreen") -> Waiting | None:
    fight = screen.encounter.fight
    if isinstance(fight.top, Roll):
        blanks = fight.top.blanks(fight)
        return RollsForm(screen, fight.top, blanks) if blanks else OneRoll(screen, fight.top)
    return Choice(screen) if isinstance(fight.top, Decision) else None


def _flag(screen: "GmScreen", text: str) -> Spans:
    spans = View(screen.encounter.fight).spans(text)
    return [Span(" ▶ ", Tone.WARNING), *draw.retoned(spans, Tone.STRONG, Tone.PLAIN)]


class OneRoll(Waiting):
    def __init__(self, screen: "GmScreen", roll: Roll) -> None:
        super().__init__(screen)
        self.roll, self.draft = roll, Draft()
        self.reading = 0

    def readings(self) -> list[tuple[str, Spans | Refusal]]:
        """Each command that the typing may mean and what it would log, the valid ones first."""
        fight = self.surface.encounter.fight
        found: list[tuple[str, Spans | Refusal]] = []
        for line in self.roll.readings(fight, self.draft.text.strip()):
            try:
                after = commander.run(fight, commander.read(fight, line), None)
                said = [View(after).spans(each.parts) for each in after.lines]
                found.append((line, draw.joined(said, " · ")))
            except Refusal as refusal:
                found.append((line, refusal))
        return [each for each in found if not isinstance(each[1], Refusal)] or found[:1]

    def press(self, key: str) -> None:
        actions = self.surface.actions
        if self.draft.text.strip():
            if key == "enter":
                readings = self.readings()
                self.surface.run(readings[self.reading % len(readings)][0], as_seen=True)
            elif key == "tab":
                self.reading += 1
            elif self.draft.press(key):
                self.reading = 0
        elif key in ("enter", " ") and actions.offer:
            self.surface.take(actions.offer, at_once=actions.cursor == 0)
        elif key in ("up", "down"):
            actions.step(key)
        elif not self.passes_on(key):
            self.draft.press(key)

    def cancel(self) -> None:
        if self.draft.text:
            self.draft.set("")
        else:
            super().cancel()

    def paste(self, text: str) -> None:
        self.draft.insert(one_line(text))

    def dock(self, width: int) -> list[Spans]:
        ask = self.roll.ask(self.surface.encounter.fight)
        typing = [Span("  "), *self.draft.spans(width // 3)]
        flag = _flag(self.surface, ask.text if ask.default else f"{ask.text} · {painted(ask.pool)}")
        room = width - draw.width_of(typing)
        first = [*(draw.fitted(flag, room) if draw.width_of(flag) > room else flag), *typing]
        if not self.draft.text.strip():
            doing = "take the default" if ask.default else "roll for them"
            pairs = [("enter", doing), ("u", "undo"), ("escape", "other keys")]
            hint = View(self.surface.encounter.fight).spans(f"Type {ask.hint or 'the faces'}")
            return [first, [Span("   "), *draw.muted(hint)], keys.hints(pairs, width)]
        readings = self.readings()
        line, outcome = readings[self.reading % len(readings)]
        if isinstance(outcome, Refusal):
            said = [Span(outcome.reason, Tone.WARNING)]
        else:
            said = [Span(line, Tone.GOOD), *([Span(" → ", Tone.MUTED), *outcome] * bool(outcome))]
        other = readings[(self.reading + 1) % len(readings)][0]
        pairs = [("enter", "accept"), *[("tab", f"read as {other}")] * (len(readings) > 1)]
        return [first, [Span("   "), *said], keys.hints([*pairs, ("escape", "clear")], width)]


class Choice(Waiting):
    """The answers are in the Actions pane. Keys that are not for them keep their meaning."""

    def press(self, key: str) -> None:
        actions = self.surface.actions
        if key in ("up", "down", "pageup", "pagedown", "home", "end"):
            keys.dispatch(actions, key)
        elif key in ("enter", " ", "tab") and actions.offer:
            self.surface.take(actions.offer, at_once=key != "tab")
        elif key in "123456789" and int(key) <= len(actions.offers):
            self.surface.take(actions.offers[int(key) - 1], at_once=True)
        elif key not in "1234567890":
            self.surface.press_unprompted(key)

    def dock(self, width: int) -> list[Spans]:
        fight, actions = self.surface.encounter.fight, self.surface.actions
        assert isinstance(fight.top, Decision)
        question, offer = fight.top.question(fight), actions.offer
        pairs = [("enter", "accept")]
        pairs += [(f"1-{min(len(actions.offers), 9)}", "another")] * (len(actions.offers) > 1)
        if offer and any(box.asked for box in forms.boxes(fight, offer.action)):
            pairs.append(("tab", "change it"))
        pairs += [("n", "pass")] * (question.optional and not question.harmful)
        return [
            _flag(self.surface, question.text),
            [Span("   "), *actions.explain(offer)] if offer else [],
            keys.hints([*pairs, ("u", "undo"), ("escape", "other keys")], width),
        ]


class RollsForm(Waiting, Form):
    """Rolls from around the table, typed in as they are called."""

    central = True

    def __init__(self, screen: "GmScreen", roll: Roll, blanks: Sequence[Blank]) -> None:
        fight = screen.encounter.fight
        view = View(fight)
        boxes = [Box(view.plain(each.label), Text(), view.plain(each.hint)) for each in blanks]
        Form.__init__(self, screen, view.plain(roll.ask(fight).text), fight, boxes)
        self.roll, self.blanks = roll, blanks
        self.at = next((place for place, blank in enumerate(blanks) if blank.asked), 0)

    def inline(self) -> bool:
        return False

    def assumed(self, box: Box) -> str:
        return "rolled if left blank"

    def press(self, key: str) -> None:
        untouched = not any(draft.text for draft in self.drafts)
        if untouched and key == " ":
            self.submit()
        elif not (untouched and self.passes_on(key)):
            Form.press(self, key)

    def _next_called(self) -> int | None:
        """After a figure, Enter moves on to the next roll that the table has still to call."""
        texts = [draft.text.strip() for draft in self.drafts]
        open_ = [i for i, blank in enumerate(self.blanks) if blank.asked and not texts[i]]
        if not open_ or not texts[self.at]:
            return None
        return next((place for place in open_ if place > self.at), open_[0])

    def dock(self, width: int) -> list[Spans]:
        self.doing = "roll the blanks and go on" if self._next_called() is None else "next roll"
        return Form.dock(self, width)

    def submit(self) -> None:
        if (place := self._next_called()) is not None:
            self.go(place)
            return
        texts = [draft.text.strip() for draft in self.drafts]
        with commander.plain_refusals(self.fight):
            lines = self.roll.filled(self.fight, texts)
        self.surface.run(*lines, as_seen=True)

    def outlook(self) -> Spans:
        text = self.drafts[self.at].text.strip()
        try:
            with commander.plain_refusals(self.fight):
                alone = [text if place == self.at else "" for place in range(len(self.drafts))]
                lines = self.roll.filled(self.fight, alone) if text else ()
            fight = self.fight
            for line in lines:
                fight = commander.run(fight, commander.read(fight, line), None)
        except Refusal as refusal:
            return [Span(refusal.reason, Tone.WARNING)]
        return []
