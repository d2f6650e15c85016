"""Actions: what the selected unit can do, best first, or the answers to what is waiting."""

from collections.abc import Sequence

from tracker.engine import views
from tracker.engine.action import summary
from tracker.engine.commands.turns import Next, Start, not_live
from tracker.engine.frames import Decision
from tracker.engine.offers import Offer, odds_in_words, offers, percent
from tracker.engine.text import Span, Tone, UnitId
from tracker.ui import draw
from tracker.ui.board import Light
from tracker.ui.draw import Spans
from tracker.ui.keys import key
from tracker.ui.panes.fight_pane import FightPane, Host

EXPLAINED = 3
"""How many of the best offers say why. In a pane shorter than `TALL`, only the best does."""
TALL = 10
ROWS = 15


class ActionsPane(FightPane):
    title = "Actions"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.offers: Sequence[Offer] = ()
        self.notes: Sequence[str] = ()
        self.unit: UnitId | None = None

    def build(self) -> None:
        fight, self.unit = self.view.fight, self.host.selected
        self.offers, self.notes, self.cursor, self.first = (), (), 0, 0
        too_soon = not_live(fight)  # the same reason on every row would say nothing
        listed = offers(fight, self.unit)
        self.offers = [offer for offer in listed if not too_soon or offer.blocked != too_soon]
        if self.unit is not None and not fight.waiting:
            self.notes = views.notes_of(fight, self.unit)

    def follow(self) -> None:
        if self.unit != self.host.selected:
            self.build()

    @property
    def offer(self) -> Offer | None:
        return self.offers[self.cursor] if self.cursor < len(self.offers) else None

    def heading(self) -> str:
        if self.view.fight.waiting:
            return "Answers"
        return self.title + (f" · {self.view.fight.units[self.unit].name}" if self.unit else "")

    def want(self) -> int:
        return ROWS  # constant, so that the log below it stays where it is

    def count(self) -> int:
        return len(self.offers) + len(self.notes)

    def stops_at(self, item: int) -> bool:
        return item < len(self.offers)

    def light(self, item: int, focused: bool) -> Light | None:
        return super().light(item, focused or bool(self.view.fight.waiting))

    def key_of(self, item: int) -> str:
        if isinstance(self.view.fight.top, Decision):
            return str(item + 1) if item < 9 else ""
        action = self.offers[item].action
        own = Next.key if action.verb == Start.verb else action.key
        return "" if any(other.action.key == own for other in self.offers[:item]) else own

    def lines(self, item: int) -> list[Spans]:
        if item >= len(self.offers):
            note = self.view.spans(self.notes[item - len(self.offers)])
            gap: list[Spans] = [[]] * (item == len(self.offers))
            return [*gap, *draw.wrapped(note, self.columns - 1, indent=1)]
        offer = self.offers[item]
        pressed = Span(f" {self.key_of(item) or ' '} ", Tone.ACCENT)
        label = self.view.spans(offer.label)
        if offer.blocked:
            line = [pressed, *label, Span(": "), *self.view.spans(offer.blocked)]
            return [draw.retoned(line, Tone.MUTED)]
        if item == 0:
            label = draw.retoned(label, Tone.STRONG, Tone.PLAIN)
        lines = [self._with_figures([pressed, *label], offer)]
        explained = item < (EXPLAINED if self.rows >= TALL else 1) and offer.score >= 0
        if why := explained and self.view.spans(offer.why):
            lines += draw.abridged(draw.muted(why), self.columns - 1, 2, indent=3)
        return lines

    def _with_figures(self, left: Spans, offer: Offer) -> Spans:
        odds, figures = offer.odds, []
        if odds and odds.chance is not None:
            figures.append([Span(percent(float(odds.chance)).rjust(4), Tone.GOOD)])
        if odds and odds.expected is not None:
            figures.append([Span(f"{float(odds.expected):.1f}")])
        right = draw.joined([draw.muted(self.view.spans(offer.cost)), *figures])
        if draw.width_of([*left, *right]) + 2 > self.columns:
            right = draw.joined(figures)
        return draw.spread(left, right, self.columns - 1)

    def explain(self, offer: Offer) -> Spans:
        """The offer in full, with its odds in words."""
        remark = f"blocked: {offer.blocked}" if offer.blocked else offer.why
        words = odds_in_words(offer.odds) if offer.odds else remark
        label = draw.retoned(self.view.spans(offer.label), Tone.STRONG, Tone.PLAIN)
        return [*label, *draw.muted(self.view.spans(words and f": {words}"))]

    def about(self) -> Spans:
        if self.offer is None:
            return []
        blocked = self.offer.blocked and f"Blocked: {self.offer.blocked}. "
        return self.view.spans(f"{blocked or ''}{summary(type(self.offer.action))}")

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "choose")]

    @key("enter", label="choose")
    def choose(self, pressed: str = "") -> None:
        """Choose the action under the cursor."""
        if self.offer:
            self.controls.take(self.offer)
