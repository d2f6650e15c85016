"""What the seat can do now."""

from tracker.engine.play.likely import DIGITS
from tracker.engine.ruleset.odds import percent
from tracker.engine.seats import choices
from tracker.engine.seats.choices import Choice
from tracker.engine.text import Span, Tone, UnitId
from tracker.ui.panes.fight_pane import FightPane, Host
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.draw import Spans

WIDTH = 36


class ChoicesPane(FightPane):
    title = "Actions"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.choices: list[Choice] = []
        self.numbered = True
        """Off while a roll is typed, since digits are then its faces."""
        self._unit: UnitId | None = None

    def build(self) -> None:
        was, self._unit = self.choice, self.host.selected
        self.choices = [each for each in choices.choices(self.view, self._unit) if not each.blocked]
        commands = [each.command for each in self.choices]
        self.cursor = commands.index(was.command) if was and was.command in commands else 0

    def follow(self) -> None:
        if self._unit != self.host.selected:
            self.build()

    @property
    def choice(self) -> Choice | None:
        return self.choices[self.cursor] if self.cursor < len(self.choices) else None

    def count(self) -> int:
        return len(self.choices)

    def want_rows(self, columns: int) -> int:
        return max(sum(len(self._lines(item, columns)) for item in range(self.count())), 3)

    def want_width(self) -> int:
        return WIDTH

    def heading(self) -> str:
        fight = self.view.fight
        if fight.waiting and self.choices:
            return "Answers"
        return " · ".join([self.title, *self.view.names(filter(None, [self._unit]))])

    def nothing(self, words: str) -> tuple[list[Spans], str]:
        return [[Span(" Nothing to choose just now.", Tone.MUTED)]], ""

    def lines(self, item: int) -> list[Spans]:
        return self._lines(item, self.columns)

    def _lines(self, item: int, columns: int) -> list[Spans]:
        choice = self.choices[item]
        chance = choice.odds.chance if choice.odds else None
        odds = "" if chance is None else percent(float(chance))
        aside = " · ".join(filter(None, [choice.cost, odds]))
        digit = DIGITS[item : item + 1] if self.numbered else ""
        said = [Span(f" {digit or ' '} ", Tone.ACCENT), Span(choice.label)]
        if draw.width_of(said) + len(aside) + 2 <= columns:
            return [draw.spread(said, [Span(aside, Tone.MUTED)], columns - 1)]
        return draw.wrapped([*said, Span(f"  {aside}", Tone.MUTED)], columns, hang=3)
