"""The dice log. It reads only the steps in sight, however long the history is."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tracker.engine.commands.answers import Dice, Result
from tracker.engine.commands.history import is_taken_back
from tracker.engine.display import panes, working
from tracker.engine.language.names import fold
from tracker.engine.ruleset.action import Role
from tracker.engine.text import Mention, Span, Tone, UnitId
from tracker.store.errors import StoreError
from tracker.store.history import Step
from tracker.ui.panes.fight_pane import FightPane, Host
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.board import lit
from tracker.ui.toolkit.draw import FAR, Spans
from tracker.ui.toolkit.keys import key

ROWS, PLAYERS_ROWS = 10, 3
WIDTH = 42
LONGEST_ROLL = 12
"""In steps: the deed, its dice, and each answer."""
MOST_KEPT = 400
"""Steps that stay drawn once out of sight, since an undo brings one back."""
REACH = 1500
"""How many steps one key may search, so that the screen never stalls."""


class LogPane(FightPane):
    """`cursor` is a step's number, and `last` that of the step at the bottom of the window."""

    title = "Log"
    empty = "Every roll is worked out here. r rolls any dice."

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.last = 0
        self.sought = ""
        self.covered = 0
        """How many of its rows a form lies over. The newest lines keep clear of it."""
        self.only: UnitId | None = None
        self._browsing = False
        self._drawn: dict[tuple[int, bool], tuple[Step, list[Spans]]] = {}
        self._worked_from = 0
        """The first step of the newest roll. Those before it hide their working."""
        self._drawn_for: object = None

    def build(self) -> None:
        self.only = self.only if self.only in self.view.fight.units else None
        self.seek(self.sought)
        with suppress(StoreError):  # drawing reports it
            self._worked_from = self._newest_roll()

    def _newest_roll(self) -> int:
        steps, is_found = self.host.encounter.steps, False
        for number in range(steps, 0, -1)[:LONGEST_ROLL]:
            lines = panes.log(self.view, self.host.encounter.step(number).lines)
            is_found |= working.has_any(lines)
            if is_found and not self._is_an_answer(number):
                return number
        return steps - LONGEST_ROLL

    def _verb(self, number: int) -> str:
        encounter = self.host.encounter
        commands = encounter.step(number).commands if number <= encounter.steps else ()
        return "".join(commands[:1]).lstrip("!").partition(" ")[0]

    def _is_an_answer(self, number: int) -> bool:
        fight = self.view.fight
        action = fight.verbs.get(self._verb(number))
        return action is not None and action.role is Role.ANSWER

    def _works_on(self, number: int) -> bool:
        """Whether it carries on the working of the step before, as dice and rerolls do."""
        if self._verb(number) in (Dice.verb, Result.verb):
            return True
        step = self.host.encounter.step
        return self._is_an_answer(number) and working.has_any(step(number).lines[:1])

    def _is_set_up(self, item: int) -> bool:
        """Once the fight has begun, that is one line, unless its roll is still the newest."""
        lines = self.host.encounter.step(item).lines
        is_past = self.view.fight.round and not lines[-1].round
        return bool(is_past) and (item < self._worked_from or not working.has_any(lines))

    def seek(self, sought: str) -> None:
        self.sought = sought
        self.cursor = self.last = self.host.encounter.steps

    def heading(self) -> str:
        unit = self.view.fight.units[self.only].name if self.only else ""
        return " · ".join(filter(None, ["Dice log", unit, self.sought and f"/{self.sought}"]))

    def has_news(self) -> bool:
        return True

    def want_width(self) -> int:
        return WIDTH

    def want_rows(self, columns: int) -> int:
        return PLAYERS_ROWS if self.view.players else ROWS

    def _fits(self, step: Step) -> bool:
        lines = panes.log(self.view, step.lines)
        if self.only and not any(
            isinstance(part, Mention) and part.unit == self.only
            for line in lines
            for part in line.parts
        ):
            return False
        if self.sought:
            texts = (*(self.view.plain(line.parts) for line in lines), *step.commands)
            return fold(self.sought) in fold(" ".join(texts))
        return bool(lines) or self._browsing

    def _walk(self, start: int, way: int) -> Iterator[int]:
        """The steps that fit, from `start` on; and the last one looked at, if more lie beyond."""
        last = self.host.encounter.steps
        numbers = range(max(start, 1), last + 1) if way > 0 else range(min(start, last), 0, -1)
        for number in numbers[:REACH]:
            if self._fits(self.host.encounter.step(number)):
                yield number
        yield from numbers[REACH : REACH + 1] if self._browsing else ()

    def lines(self, item: int) -> list[Spans]:
        step, gutter = self.host.encounter.step(item), self._gutter()
        worked = self._browsing or item >= self._worked_from or not working.has_any(step.lines)
        if (key := (item, worked)) not in self._drawn or self._drawn[key][0] != step:
            said = panes.log(self.view, step.lines)
            if not worked:
                said = working.left_out(said, goes_on=self._works_on(item + 1))
            if not self._browsing:  # only its end is in sight, or its first line if taken back
                del said[1 : -self.rows]
            width = self.columns - gutter - 1
            drawn = [spans for line in said for spans in draw.log_line(self.view, line, width)]
            self._drawn[key] = step, drawn
        lines = self._drawn[key][1] or [[Span("; ".join(step.commands), Tone.MUTED)]]
        if not self._fits(step):
            lines = [[Span("searched as far as here", Tone.MUTED)]]
        if is_taken_back(self.view.fight, item):
            said_then = [[Span("✗ taken back: "), *line] for line in lines[:1]]
            lines = [] if self.view.players else [draw.retoned(s, Tone.MUTED) for s in said_then]
        number = f"{item if self._browsing else ''} ".rjust(gutter)
        return [
            [Span(" " * gutter if place else number, Tone.MUTED), *line]
            for place, line in enumerate(lines)
        ]

    def _gutter(self) -> int:
        return len(str(self.host.encounter.steps)) + 1 if self._browsing else 1

    def window(self, focused: bool) -> tuple[list[Spans], str]:
        if self._browsing and not focused:
            self.only = None
            self.seek("")
        self._browsing = focused
        drawn_for = (self.columns, self.rows, self._gutter(), draw.naming(self.view))
        if drawn_for != self._drawn_for:
            self._drawn, self._drawn_for = {}, drawn_for
        lines: list[Spans] = []
        try:
            self._fill(lines)
        except StoreError as error:
            problem = draw.wrapped([Span(error.reason, Tone.DANGER)], self.columns, indent=1)
            lines[:0] = problem
            self._items_at[:0] = [self.cursor] * len(problem)
        if not lines:
            return self.nothing("Nothing fits." if self.sought or self.only else self.empty)
        if len(self._drawn) > MOST_KEPT:
            self._drawn = {}
        clear = max(min(self.covered, self.rows - len(lines)), 0)
        lines[:0], self._items_at[:0] = [[]] * clear, self._items_at[:1] * clear
        cut = max(len(lines) - self.rows, 0)
        if focused and self.cursor in self._items_at:
            cut = min(cut, self._items_at.index(self.cursor))
        self._items_at = self._items_at[cut:]
        return lines[cut:], "more ↓" if self.last < self.host.encounter.steps else ""

    def _fill(self, lines: list[Spans]) -> None:
        """Upwards from `last`, until the window is full."""
        self._items_at = []
        if self._browsing:
            self.cursor = next(self._walk(self.cursor, -1), None) or next(
                self._walk(self.cursor + 1, 1), self.cursor
            )
            self.last = max(self.last, self.cursor)
            self.last = min(self.last, self._span(self.cursor))
            if self.last <= self.rows:
                self.last = max(self.last, self._span(1))
        for item in self._walk(self.last, -1):
            if not self._browsing and self._is_set_up(item):
                told = (
                    "The fight is set up" if self.view.players else "Set-up is folded: 6 shows it"
                )
                lines[:0], self._items_at[:0] = [[Span(f" {told}", Tone.MUTED)]], [item]
                break
            own = self.lines(item)
            if self._browsing and item == self.cursor:
                own = [lit(draw.fitted(line, self.columns)) for line in own]
            lines[:0], self._items_at[:0] = own, [item] * len(own)
            if len(lines) >= self.rows:
                break

    def _span(self, first: int) -> int:
        """The last step that is whole in the window when `first` is at its top."""
        used, last = 0, first
        for item in self._walk(first, 1):
            if (used := used + len(self.lines(item))) > self.rows:
                break
            last = item
        return last

    def move(self, by: int) -> None:
        way = 1 if by > 0 else -1
        if abs(by) == FAR:
            self.cursor = self.last = self.host.encounter.steps if by > 0 else 1
        else:
            self.cursor = [self.cursor, *islice(self._walk(self.cursor + way, way), abs(by))][-1]

    def about(self) -> Spans:
        if not 0 < self.cursor <= self.host.encounter.steps:
            return []
        commands = "; ".join(self.host.encounter.step(self.cursor).commands)
        return [Span(f"Step {self.cursor}: ", Tone.MUTED), Span(commands)]

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "revert this step"), ("/", "search"), ("f", "one unit")]

    @key("enter", label="revert")
    def choose(self, pressed: str = "") -> None:
        """Take back the step under the cursor, and keep what followed, after a preview."""
        if 0 < self.cursor <= self.host.encounter.steps:
            self.controls.offer_revert(self.cursor)

    @key("/", label="search")
    def search(self, pressed: str) -> None:
        """Show only the steps that hold some text."""
        self.controls.search_log()

    @key("f", label="one unit")
    def narrow(self, pressed: str) -> None:
        """Show only the steps that name the selected unit, or all again."""
        self.only = None if self.only else self.host.selected
        self.seek(self.sought)
