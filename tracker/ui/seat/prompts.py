"""What a seat types: a roll, the boxes of a choice, or a command."""

from typing import Protocol

from tracker.engine.language.completion import Completion
from tracker.engine.play.forms import Box
from tracker.engine.ruleset.action import summary
from tracker.engine.ruleset.frames import Roll
from tracker.engine.seats import choices, orders
from tracker.engine.seats.calls import Call
from tracker.engine.seats.choices import Choice
from tracker.engine.seats.completion import complete
from tracker.engine.seats.picture import picture
from tracker.engine.text import Span, dice_in_words, muted, painted
from tracker.engine.view.view import View
from tracker.ui.toolkit import draw, keys
from tracker.ui.toolkit.dialogs import CompletingLine
from tracker.ui.toolkit.draft import Draft
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.form import Form
from tracker.ui.toolkit.prompt import Prompt, PromptHost, flagged, one_line

PASSED_ON = (":", "q", "tab", "pageup", "pagedown")
"""As a first key these keep their meaning, since no answer begins with them."""


class SeatHost(PromptHost, Protocol):
    @property
    def view(self) -> View: ...

    def send(self, line: str) -> None: ...

    def press_unprompted(self, key: str) -> None: ...

    def has_other_answers(self) -> bool: ...


class RollPrompt(Prompt):
    surface: SeatHost

    def __init__(self, screen: SeatHost, key: str, call: Call) -> None:
        super().__init__(screen)
        self.key, self.call, self.draft = key, call, Draft()
        self.reading = 0
        self.browsing = False
        """The cursor is among the other answers, such as a story point."""

    def _readings(self) -> list[str]:
        typed = self.draft.text.strip()
        return orders.readings(self.surface.view, self.call, typed) if typed else ["dice"]

    def press(self, key: str) -> None:
        empty = not self.draft.text
        if empty and key in ("up", "down") and self.surface.has_other_answers():
            if self.browsing:
                self.surface.press_unprompted(key)
            self.browsing = True
        elif empty and (key in PASSED_ON or (key == "enter" and self.browsing)):
            self.surface.press_unprompted(key)
        elif key == "enter":
            readings = self._readings()
            self.surface.send(f"@{self.key} {readings[self.reading % len(readings)]}")
        elif key == "tab":
            self.reading += 1
        elif self.draft.press(key):
            self.reading, self.browsing = 0, False

    def cancel(self) -> None:
        self.draft.set("")
        self.browsing = False

    def paste(self, text: str) -> None:
        self.draft.insert(one_line(text))

    def dock(self, width: int) -> list[Spans]:
        view, roll = self.surface.view, self.call.fight.top
        assert isinstance(roll, Roll)
        ask = roll.ask(self.call.fight)
        words = dice_in_words(ask.pool)
        in_words = words and f"{muted(':')} {words}"
        dice = f"Roll {painted(ask.pool)}{in_words}  " if ask.names_the_dice else ""
        hint = view.plain(orders.hint(view, ask))
        typing = [Span("   "), *view.spans(dice)]
        typing += self.draft.spans(max(width - draw.width_of(typing) - 1, 12), hint)
        if self.browsing:
            pairs = [("enter", "take that answer"), ("escape", "back to the dice")]
        elif self.draft.text.strip():
            readings = self._readings()
            pairs = [("enter", readings[self.reading % len(readings)])]
            other = readings[(self.reading + 1) % len(readings)]
            pairs += [("tab", f"read as {other}")] if len(readings) > 1 else []
        else:
            pairs = [("enter", view.plain(ask.default) or "roll for me")]
            pairs += [("down", "other answers")] if self.surface.has_other_answers() else []
            pairs += [(":", "command"), ("q", "leave")]
        return [flagged(view.spans(ask.text)), typing, keys.hints(pairs, width)]


class ChoiceForm(Form):
    surface: SeatHost

    def __init__(self, screen: SeatHost, choice: Choice, boxes: list[Box], key: str) -> None:
        super().__init__(screen, choice.label, picture(screen.view).fight, boxes)
        self.choice, self.opened, self.key = choice, boxes, key

    def submit(self) -> None:
        line = choices.line(self.choice.action.verb, self.opened, self.texts)
        self.surface.send(f"@{self.key} {line}")
        self.close()


class CommandLine(CompletingLine):
    surface: SeatHost

    def completion(self, typed: str) -> Completion:
        return complete(self.surface.view, typed)

    def enter(self, line: str) -> None:
        if line.strip():
            self.surface.send(line)
        self.close()

    def hint(self, found: Completion) -> Spans:
        about = found.help or (summary(found.action) if found.action else "")
        return [Span(f" {about}")]
