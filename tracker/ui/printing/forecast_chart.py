"""A forecast as `muster forecast` prints it."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from tracker.engine.forecast.assumptions import Assumptions
from tracker.engine.forecast.forecast import Forecast
from tracker.engine.ruleset.odds import percent
from tracker.engine.state.fight import PLAYERS, Fight
from tracker.engine.text import Span, Tone
from tracker.ui.printing import forecast_words
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.draw import Spans

BAR = 30
LONGEST_LABEL = 24
MOST_BARS = 12

Bar = tuple[Span, float, str]
"""A label, a share of the runs, and a remark."""


def lines(name: str, given: Assumptions, forecast: Forecast, width: int) -> Iterator[Spans]:
    fight = given.fight
    runs = f"{forecast.runs:,} run{'s' if forecast.runs != 1 else ''}"
    yield [Span(name, Tone.STRONG), Span(f" · {fight.rules.title} · {runs}")]
    yield [Span("Verdict: ", Tone.MUTED), forecast_words.verdict(forecast)]
    yield from body(given, forecast, width)


def body(given: Assumptions, forecast: Forecast, width: int) -> Iterator[Spans]:
    fight = given.fight
    if given.left_out:
        without = f"Without {', '.join(given.left_out)}: no sheet, and none is invented"
        yield from draw.wrapped([Span(without, Tone.WARNING)], width)
    falls = _falls(fight, forecast)
    yield from _chart("Chance to win", _wins(forecast), width)
    if unplayed := given.unplayed:
        said = [Span("Not played, being only text: ", Tone.WARNING), Span(", ".join(unplayed))]
        yield from ([], *draw.wrapped(said, width))
    rounds = _rounds(forecast.rounds)
    tallest = max((share for _, share, _ in rounds), default=1)
    yield from _chart(f"Won in {fight.rules.round_word.lower()}", rounds, width, tallest)
    yield from _chart("Likely to fall", falls[:MOST_BARS], width)
    if falls[MOST_BARS:]:
        more = f"  and {len(falls) - MOST_BARS} more, at {percent(falls[MOST_BARS][1])} or less"
        yield [Span(more, Tone.MUTED)]
    yield from ([], [Span("Assumptions", Tone.ACCENT)])
    for assumption in given.assumptions():
        yield from draw.wrapped([Span(assumption, Tone.MUTED)], width, indent=2)


def _of_side(text: str, side: str) -> Span:
    return Span(text, Tone.FRIEND if side == PLAYERS else Tone.FOE)


def _wins(forecast: Forecast) -> list[Bar]:
    bars = [
        (_of_side(side, side), share, f"± {max(forecast.margins[side], 0.01):.0%}")
        for side, share in forecast.wins.items()
    ]
    if forecast.unfinished:
        bars.append((Span("unfinished", Tone.WARNING), forecast.unfinished, ""))
    return bars


def _rounds(shares: Mapping[int, float]) -> list[Bar]:
    """A long spread is gathered into bands of equal length."""
    if not shares:
        return []
    step = ceil((max(shares) - min(shares) + 1) / MOST_BARS)
    bands = (range(first, first + step) for first in range(min(shares), max(shares) + 1, step))
    return [
        (
            Span(f"{band[0]}-{band[-1]}" if step > 1 else str(band[0])),
            sum(shares.get(number, 0) for number in band),
            "",
        )
        for band in bands
    ]


def _falls(fight: Fight, forecast: Forecast) -> list[Bar]:
    sides = {unit.name: unit.side for unit in fight.units.values()}
    falling = ((name, share) for name, share in forecast.falls.items() if share)
    return [(_of_side(name, sides[name]), share, sides[name]) for name, share in falling]


def _chart(title: str, bars: Sequence[Bar], width: int, full: float = 1) -> Iterator[Spans]:
    if not bars:
        return
    yield from ([], [Span(title, Tone.ACCENT)])
    column = min(max(10, *(draw.width_of([label]) for label, _, _ in bars)), LONGEST_LABEL)
    length = max(min(BAR, width - column - 20), 5)
    for label, share, remark in bars:
        filled = round(length * share / full)
        bar = [Span("█" * filled, label.tone), Span("░" * (length - filled), Tone.MUTED)]
        figure = Span(f" {percent(share):>4} ")
        yield [
            Span("  "),
            *draw.fitted([label], column + 1),
            *bar,
            figure,
            Span(remark, Tone.MUTED),
        ]
