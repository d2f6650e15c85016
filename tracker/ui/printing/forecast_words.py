"""A forecast in a GM's words."""

from collections.abc import Iterator

from tracker.engine.forecast.forecast import Forecast
from tracker.engine.state.fight import PLAYERS, Fight
from tracker.engine.text import Span, Tone, listed

OFTEN_UNFINISHED = 0.1
ENOUGH_TO_JUDGE = 20
"""Runs."""
AT_RISK = 0.2
USUALLY = 0.8
FAVOURED = 0.65
EVEN = Span("even", Tone.GOOD)
VERDICTS = (
    (0.9, Span("a walkover", Tone.WARNING)),
    (FAVOURED, Span("favours the players", Tone.ACCENT)),
    (1 - FAVOURED, EVEN),
    (0.1, Span("hard on the players", Tone.WARNING)),
    (0, Span("deadly", Tone.DANGER)),
)
"""By the players' least share of the runs that somebody won."""


def side_to_watch(forecast: Forecast) -> str:
    return (
        PLAYERS if PLAYERS in forecast.wins else max(forecast.wins, key=forecast.wins.__getitem__)
    )


def verdict(forecast: Forecast) -> Span:
    if forecast.runs < ENOUGH_TO_JUDGE:
        return Span("too soon to say", Tone.MUTED)
    if forecast.unfinished > 0.5:
        return Span("a stalemate", Tone.WARNING)
    side = side_to_watch(forecast)
    share = forecast.wins[side] / (1 - forecast.unfinished)
    if side != PLAYERS:
        return Span(f"favours {side}", Tone.ACCENT) if share >= FAVOURED else EVEN
    return next(said for least, said in VERDICTS if share >= least)


def wins(forecast: Forecast) -> str:
    side = side_to_watch(forecast)
    margin = max(forecast.margins[side], 0.01)
    nobody = f", nobody {forecast.unfinished:.0%}" * (forecast.unfinished >= OFTEN_UNFINISHED)
    return f"{side} win {forecast.wins[side]:.0%} ±{margin * 100:.0f}{nobody}"


def rounds(fight: Fight, forecast: Forecast) -> str:
    """How long most of the runs that somebody won took."""
    if not forecast.rounds:
        return ""
    word, tail = fight.rules.round_word.lower(), (1 - USUALLY) / 2
    first, last = (_round_by(forecast, share) for share in (tail, 1 - tail))
    if fight.live:
        return f"ends in {word} {first}" + f" to {last}" * (last > first)
    return f"{first} to {last} {word}s" if last > first else f"{first} {word}{'s' * (first != 1)}"


def _round_by(forecast: Forecast, share: float) -> int:
    left = share * sum(forecast.rounds.values())
    return next(number for number, own in forecast.rounds.items() if (left := left - own) <= 0)


def falls(fight: Fight, forecast: Forecast, most: int) -> str:
    pcs = {unit.name for unit in fight.units.values() if unit.is_pc}
    at_risk = list(_at_risk(forecast, pcs))
    if not at_risk:
        return "no PC is likely to fall" if pcs else ""
    return f"may fall: {listed(at_risk, most=most)}"


def _at_risk(forecast: Forecast, names: set[str]) -> Iterator[str]:
    for name, share in forecast.falls.items():
        if name in names and share >= AT_RISK:
            yield f"{name} {share:.0%}"
