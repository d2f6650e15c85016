"""Actions: what the selected unit can do, best first, or the answers to what is waiting."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol

from tracker.engine.commands.turns import Next, Start, not_live
from tracker.engine.display import panes
from tracker.engine.play.likely import DIGITS
from tracker.engine.play.offers import Offer, offers
from tracker.engine.play.performing import waiting_text
from tracker.engine.play.shortcuts import with_key
from tracker.engine.ruleset.action import summary
from tracker.engine.ruleset.frames import Decision, Done, Group, Roll
from tracker.engine.ruleset.odds import Odds, odds_in_words, percent
from tracker.engine.text import Span, Tone, UnitId, dice_in_words, listed
from tracker.engine.view.view import View
from tracker.ui.panes.fight_pane import FightPane, Host
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.board import Light
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.keys import key

EXPLAINED = 1
"""How many of the best offers say why, however short the pane."""
ROWS = 9
"""It keeps this many for the answers to a roll, since no pane moves while one waits."""
WIDTH = 42
LONGEST_HEADING = 12
"""A longer unit would squeeze every label, so it stands beside its own figure."""
DOCK_MARGIN = 3
ROLL_MARGIN = 6
"""What the dock adds to a question, and to a roll's, apart from its dice."""


class Answerer(Host, Protocol):
    width: int
    released: bool


class Fold(NamedTuple):
    """The places of the offers that one reason blocks."""

    reason: str
    places: Sequence[int]


class Remark(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN
    apart: bool = False


class Headings(NamedTuple):
    """Of the figures at the right."""

    chance: str
    expected: str


class Detail(IntEnum):
    BRIEF = 0
    EXPLAINED = 1
    """Every offer says why, in full."""
    UNFOLDED = 2
    """Each blocked action has its own row, below the reason that it shares."""


Item = int | Fold | Remark | Headings
"""A number is an offer's place."""


class ActionsPane(FightPane):
    title = "Actions"
    host: Answerer

    def __init__(self, host: Answerer) -> None:
        super().__init__(host)
        self.offers: Sequence[Offer] = ()
        self.groups: Sequence[Group] = ()
        self.notes: Sequence[str] = ()
        self.unit: UnitId | None = None
        self.items: list[Item] = []
        self._unfolded: set[str] = set()
        self._listed_for: object = None
        self._headings = Headings("", "")
        self._detail = Detail.BRIEF
        self._drawn: dict[tuple[Item, int, Detail], list[Spans]] = {}
        self._heads: dict[tuple[int, int], tuple[list[Spans], Spans]] = {}

    def build(self) -> None:
        fight, self.unit = self.view.fight, self.host.selected
        self.offers, self.notes, self.items, self.cursor, self.first = (), (), [], 0, 0
        self._unfolded, self._listed_for = set(), None
        too_soon = not_live(fight)  # the same reason on every row would say nothing
        found = offers(fight, self.unit)
        self.offers = [offer for offer in found if not too_soon or offer.blocked != too_soon]
        self.groups = fight.top.question(fight).groups if isinstance(fight.top, Decision) else ()
        self._headings = _headings(self.view, [offer.odds for offer in self.offers if offer.odds])

    def follow(self) -> None:
        if self.unit != self.host.selected:
            self.build()
        host, fight = self.host, self.view.fight
        if self._listed_for != (now := (host.width, host.released, host.in_sight("Card"))):
            self._listed_for, self._drawn, self._heads = now, {}, {}
            stands_in = not (host.in_sight("Card") or fight.waiting)
            self.notes = panes.notes_of(fight, self.unit) if self.unit and stands_in else ()
            self._list(Detail.BRIEF)

    def _list(self, detail: Detail) -> None:
        was, self._detail = self._item, detail
        self.items = self._listed(detail)
        first = next(filter(self.stops_at, range(self.count())), 0)
        self.cursor = self.items.index(was) if was is not None and was in self.items else first

    def _listed(self, detail: Detail) -> list[Item]:
        return list(self._answers() if self.view.fight.waiting else self._actions(detail))

    def _actions(self, detail: Detail) -> Iterator[Item]:
        sharing: dict[str, list[int]] = {}
        yield from [self._headings] if any(self._headings) else ()
        for place, offer in enumerate(self.offers):
            if offer.blocked:
                sharing.setdefault(offer.blocked, []).append(place)
            else:
                yield place
        for reason, places in sorted(sharing.items(), key=lambda each: len(each[1]) > 1):
            if len(places) > 1 and detail is Detail.UNFOLDED:
                yield Remark(f"Blocked: {reason}", Tone.MUTED, apart=True)
                yield from places
            elif len(places) > 1 and reason not in self._unfolded:
                yield Fold(reason, tuple(places))
            else:
                yield from places
        yield from (Remark(note, apart=not place) for place, note in enumerate(self.notes))

    def _answers(self) -> Iterator[Item]:
        """With the question above them and the hint below, if the dock cuts those short."""
        fight = self.view.fight
        ask = fight.top.ask(fight) if isinstance(fight.top, Roll) else None
        pool = ROLL_MARGIN + len(str(ask.pool) if ask.names_the_dice else "") if ask else 0
        if self._too_long(waiting_text(fight), pool):
            yield Remark(waiting_text(fight), Tone.WARNING)
        yield from [self._headings] if any(self._headings) else ()
        titles = {min(group.captions): group.title for group in self.groups}
        for place in range(len(self.offers)):
            yield from [Remark(titles[place], Tone.MUTED)] if place in titles else ()
            yield place
        if ask and ask.names_the_dice and (dice := dice_in_words(ask.pool)):
            yield Remark(f"Pick up {dice}", apart=True)
        if ask and self._too_long(ask.what_to_type):
            yield Remark(ask.what_to_type, Tone.MUTED, apart=True)

    def _too_long(self, text: str, more: int = 0) -> bool:
        return draw.width_of(self.view.spans(text)) + more + DOCK_MARGIN > self.host.width

    @property
    def _item(self) -> Item | None:
        return self.items[self.cursor] if self.cursor < len(self.items) else None

    @property
    def offer(self) -> Offer | None:
        return self.offers[item] if isinstance(item := self._item, int) else None

    def heading(self) -> str:
        if self.view.fight.waiting:
            return "Answers" + (" · esc returns" if self.host.released else "")
        return self.title + (f" · {self.view.fight.units[self.unit].name}" if self.unit else "")

    def label(self) -> str:
        return self.heading().partition(" · ")[0]

    def want_rows(self, columns: int) -> int:
        return max(self._height(Detail.BRIEF, columns), ROWS)

    def use_rows(self, columns: int) -> int:
        return self._height(Detail.UNFOLDED, columns)

    def want_width(self) -> int:
        return WIDTH

    def _height(self, detail: Detail, columns: int) -> int:
        return sum(len(self._lines(item, columns, detail)) for item in self._listed(detail))

    def count(self) -> int:
        return len(self.items)

    def stops_at(self, item: int) -> bool:
        return not isinstance(self.items[item], Remark | Headings)

    def light(self, item: int, focused: bool) -> Light | None:
        answering = bool(self.view.fight.waiting) and not self.host.released
        return super().light(item, (focused or answering) and self.stops_at(item))

    def numbered(self) -> dict[str, int]:
        """The place of each digit's answer. Declining is always 0, wherever it is listed."""
        places = range(len(self.offers))
        declining = [place for place in places if isinstance(self.offers[place].action, Done)]
        others = self._grouped() or [place for place in places if place not in declining]
        return {
            **dict(zip("0", declining, strict=False)),
            **dict(zip(DIGITS, others, strict=False)),
        }

    def _group_of(self, item: Item | None) -> Group | None:
        return next((group for group in self.groups if item in group.captions), None)

    def _grouped(self) -> list[int]:
        """The places that have digits. Where those do not go round, the cursor's group has them."""
        every = [place for group in self.groups for place in group.captions]
        if len(every) <= len(DIGITS):
            return every
        return list((self._group_of(self._item) or self.groups[0]).captions)

    def next_group(self) -> None:
        """Put the cursor on the first answer of the group after the one that has the digits."""
        now = self.groups.index(self._group_of(self._item) or self.groups[0])
        self.cursor = self.items.index(min(self.groups[(now + 1) % len(self.groups)].captions))

    def key_of(self, place: int) -> str:
        offer = self.offers[place]
        if isinstance(self.view.fight.top, Decision):
            spare = offer.action.key if self.groups and not self._group_of(place) else ""
            return next((digit for digit, own in self.numbered().items() if own == place), spare)
        own = Next.key if offer.action.verb == Start.verb else offer.action.key
        holder = with_key(self.offers, own, self.unit)
        return own if holder is None or holder is offer else ""

    def window(self, focused: bool) -> tuple[list[Spans], str]:
        """With as much detail as leaves it all in sight."""
        detail = Detail.BRIEF
        for fuller in list(Detail)[1:]:
            if self._height(detail, self.columns) >= self.rows:
                break
            detail = fuller if self._height(fuller, self.columns) <= self.rows else detail
        if detail != self._detail:
            self._list(detail)
        lines, foot = super().window(focused)
        unseen = ", ".join(filter(None, self._headings)) if self.first else ""
        both = " · ".join(filter(None, (foot, unseen)))
        return lines, both if len(both) <= self.columns - 4 else foot

    def lines(self, item: int) -> list[Spans]:
        return self._lines(self.items[item], self.columns, self._detail)

    def _lines(self, item: Item, columns: int, detail: Detail) -> list[Spans]:
        if isinstance(item, int) and (group := self._group_of(item)):
            return self._captioned(item, group.captions[item], columns - 1)
        if isinstance(item, int) and not self.offers[item].blocked:
            detail = min(detail, Detail.EXPLAINED)
        if (key := (item, columns, detail)) not in self._drawn:
            self._drawn[key] = self._draw(item, columns - 1, detail)
        return self._drawn[key]

    def _draw(self, item: Item, width: int, detail: Detail) -> list[Spans]:
        match item:
            case Headings():
                return [[Span(self._in_columns(*item).rjust(width), Tone.MUTED)]]
            case Remark(text, tone, apart):
                said = draw.retoned(self.view.spans(text), tone, Tone.PLAIN)
                gap: list[Spans] = [[]] if apart else []
                hang = 0 if self.view.fight.waiting else 2
                return [*gap, *draw.wrapped(said, width, indent=1, hang=hang)]
            case Fold(reason, places):
                pressed = " ".join(filter(None, map(self.key_of, places)))
                which = f"{len(places)} blocked" + (f" ({pressed})" if pressed else "")
                return self._blocked("▸", f"{which}: {reason}", width)
            case place if blocked := self.offers[place].blocked:
                is_shared = sum(offer.blocked == blocked for offer in self.offers) > 1
                why = "" if is_shared and detail is Detail.UNFOLDED else f": {blocked}"
                return self._blocked(self.key_of(place), self.offers[place].label + why, width)
            case place:
                return self._offer(place, width, full=bool(detail))

    def _captioned(self, place: int, caption: str, width: int) -> list[Spans]:
        """Its title says what its group shares, and the dock says the rest."""
        if self.offers[place].blocked:
            return self._blocked(self.key_of(place), caption, width)
        lines = draw.wrapped(self.view.spans(caption), width, indent=3, hang=0)
        tone = Tone.MUTED if self.host.released else Tone.ACCENT
        lines[0][0] = Span(f" {self.key_of(place) or ' '} ", tone)
        return lines

    def _blocked(self, lead: str, text: str, width: int) -> list[Spans]:
        said = draw.retoned(self.view.spans(text), Tone.MUTED)
        lines = draw.wrapped(said, width, indent=3, hang=0)
        lines[0][0] = Span(f" {lead or ' '} ", Tone.MUTED)
        return lines

    def _offer(self, place: int, width: int, *, full: bool) -> list[Spans]:
        if (place, width) not in self._heads:
            self._heads[place, width] = self._head(place, width)
        offer, (lines, cost) = self.offers[place], self._heads[place, width]
        explained = full or (place < EXPLAINED and offer.score >= 0)
        why = draw.muted(self.view.spans(offer.why)) if explained and offer.why else []
        if cost or why:
            return lines + draw.wrapped(draw.joined([cost, why], " · "), width, indent=3, hang=0)
        return lines

    def _head(self, place: int, width: int) -> tuple[list[Spans], Spans]:
        """An offer's key, label and figures; and its price, if there is no room for that beside."""
        offer, label = self.offers[place], self.view.spans(self.offers[place].label)
        if place == 0:
            label = draw.retoned(label, Tone.STRONG, Tone.PLAIN)
        right, aside = self._figures(offer)
        cost = draw.muted(draw.joined([self.view.spans(offer.cost), [Span(aside)]], " · "))
        if draw.width_of([*label, *cost, *right]) + 6 <= width:
            right, cost = draw.joined([cost, right]), []
        taken = draw.width_of(right)
        lines = draw.wrapped(label, width - taken - bool(taken), indent=3, hang=0)
        idle = self.host.released and isinstance(self.view.fight.top, Decision)
        lines[0][0] = Span(f" {self.key_of(place) or ' '} ", Tone.MUTED if idle else Tone.ACCENT)
        lines[0] = draw.spread(lines[0], right, width)
        return lines, cost

    def _in_columns(self, chance: str, expected: str) -> str:
        of_chance, of_expected = self._headings
        own = chance.rjust(max(len(of_chance), 4)) if of_chance else ""
        return own + (f" {expected:>{max(len(of_expected), 4)}}" if of_expected else "")

    def _figures(self, offer: Offer) -> tuple[Spans, str]:
        """Those that stand under the headings, and an average in some other unit."""
        if not (odds := offer.odds):
            return [], ""
        chance = "" if odds.chance is None else percent(float(odds.chance))
        mean = "" if odds.expected is None else f"{float(odds.expected):.{0 if odds.exact else 1}f}"
        is_other = mean and odds.unit not in ("", self._headings.expected)
        text = self._in_columns(chance, "" if is_other else mean).lstrip()
        tone = draw.tone_of_chance(odds.chance)
        figures = [Span(text[: len(chance)], tone), Span(text[len(chance) :])]
        return figures, f"{mean} {odds.unit}" if is_other else ""

    def outlook(self, offer: Offer) -> Spans:
        return self.view.spans(_in_words(offer))

    def explain(self, offer: Offer, *, costed: bool = False) -> Spans:
        """The offer in full, with its odds in words."""
        words = _in_words(offer)
        label = draw.retoned(self.view.spans(offer.label), Tone.STRONG, Tone.PLAIN)
        cost = f" ({offer.cost})" if costed and offer.cost else ""
        return [*label, *draw.muted(self.view.spans(cost + (words and f": {words}")))]

    def about(self) -> Spans:
        if isinstance(fold := self._item, Fold):
            labels = listed(self.offers[place].label for place in fold.places)
            return self.view.spans(f"Blocked: {fold.reason}. That holds back {labels}")
        if self.offer is None:
            return []
        blocked = self.offer.blocked and f"Blocked: {self.offer.blocked}. "
        return self.view.spans(f"{blocked or ''}{summary(type(self.offer.action))}")

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "unfold" if isinstance(self._item, Fold) else "choose")]

    @key("enter", label="choose")
    def choose(self, pressed: str = "") -> None:
        """Choose the action under the cursor, or list the blocked ones folded there."""
        if isinstance(fold := self._item, Fold):
            self._unfolded.add(fold.reason)
            self.items[self.cursor : self.cursor + 1] = list(fold.places)
        elif self.offer:
            self.controls.take(self.offer)


def _in_words(offer: Offer) -> str:
    remark = f"blocked: {offer.blocked}" if offer.blocked else offer.why
    return odds_in_words(offer.odds) if offer.odds else remark


def _headings(view: View, odds: Sequence[Odds]) -> Headings:
    """A chance in the odds' own word, if they agree on a short one, and the best offer's unit."""
    words = {view.plain(o.of).removeprefix("to ") for o in odds if o.chance is not None}
    word = min(words) if len(words) == 1 else ""
    chance = word if 0 < len(word) < len("chance") else "chance"
    units = (o.unit or "average" for o in odds if o.expected is not None)
    unit = next((each for each in units if len(each) <= LONGEST_HEADING), "")
    return Headings(chance if words else "", unit)
