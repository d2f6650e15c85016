"""The short list of likely values under a form's boxes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache

from rich.cells import cell_len

from tracker.engine.play.offers import Offer
from tracker.engine.ruleset.odds import Odds, percent
from tracker.engine.text import Span, Tone
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.board import lit
from tracker.ui.toolkit.draw import Spans

MOST_LISTED = 9


class Choices:
    """`digits` gives the value that each digit picks. `weigh` gives the action as it would be with
    a value, and is asked only of those in sight. `plain` takes the marks out of its words."""

    def __init__(
        self,
        name: str,
        values: Sequence[str],
        digits: Mapping[str, str],
        weigh: Callable[[str], Offer | None],
        plain: Callable[[str], str],
    ) -> None:
        self.plain = plain
        self.name, self.values, self.digits, self.weigh = name, values, digits, cache(weigh)
        self.in_sight: Sequence[str] = ()
        self._first = 0

    def scroll(self, fitting: Sequence[str], pointed: str, rows: int) -> None:
        own = fitting.index(pointed) if pointed in fitting else 0
        self._first = max(min(self._first, own, len(fitting) - rows), own - rows + 1, 0)
        self.in_sight = fitting[self._first :][:rows]

    def lines(
        self, width: int, pointed: str, ticked: Collection[str] | None, *, numbered: bool
    ) -> list[Spans]:
        """A heading, then each value in sight. A box of one value has no `ticked`."""
        offers = [self.weigh(value) for value in self.in_sight]
        odds = next((offer.odds for offer in offers if offer and offer.odds), None)
        reasons_differ = len({offer.why for offer in offers if offer}) > 1
        heads = _heads(odds) if odds else ("", "")
        keys = {value: digit for digit, value in self.digits.items() if numbered}
        right = [Span("".join(f" {head} " for head in heads if head), Tone.MUTED)]
        left = [Span(f" {self.name} ", Tone.STRONG)]
        rule = Span("─" * (width - draw.width_of([*left, *right]) - (not odds)), Tone.MUTED)
        lines = [draw.fitted([*left, rule, *right], width)]
        for value, offer in zip(self.in_sight, offers, strict=True):
            left = [Span(f" {keys.get(value, ' ')} " if self.digits else " ", Tone.ACCENT)]
            if ticked is not None:
                left.append(Span("■ ", Tone.GOOD) if value in ticked else Span("□ ", Tone.MUTED))
            left.append(Span(value, Tone.MUTED if offer and offer.blocked else Tone.PLAIN))
            if offer and reasons_differ and not (odds or offer.blocked):
                gap = max(map(cell_len, self.in_sight)) - cell_len(value) + 2
                left.append(Span(" " * gap + self.plain(offer.why), Tone.MUTED))
            line = draw.spread(left, _figures(offer, odds, heads) if offer else [], width)
            lines.append(lit(line) if value == pointed else line)
        return lines


def _heads(odds: Odds) -> tuple[str, str]:
    return odds.of * (odds.chance is not None), (odds.unit or "mean") * (odds.expected is not None)


def _figures(offer: Offer, headed: Odds | None, heads: tuple[str, str]) -> Spans:
    """Odds of something other than the heading names are left for the dock to word."""
    if offer.blocked:
        return [Span("blocked ", Tone.MUTED)]
    if not (odds := offer.odds) or not headed:
        return []
    chance = expected = ""
    if odds.chance is not None and odds.of == headed.of:
        chance = percent(float(odds.chance))
    if odds.expected is not None and odds.unit == headed.unit:
        expected = f"{float(odds.expected):.1f}"
    return [
        Span(f"{chance} ", draw.tone_of_chance(odds.chance)),
        Span(f"{expected} ".rjust(cell_len(heads[1]) + 2) if heads[1] else ""),
    ]
