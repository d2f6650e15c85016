"""Dice with no encounter."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from random import Random

import click

from tracker.cli.common import json_option, print_json, print_lines, saves_option
from tracker.dice import narrative_odds, notation
from tracker.dice.narrative import Narrative, Symbols
from tracker.dice.pools import DiceError
from tracker.engine.errors import Unreadable
from tracker.engine.text import Span, Tone

BAR = 40
EIGHTHS = " ▏▎▍▌▋▊▉"
MOST_BARS = 40
FAINT = Fraction(1, 2000)
"""Figures this unlikely, at either end, share one bar."""

Chances = Mapping[int, Fraction]


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("expression", nargs=-1, required=True)
@click.option("--seed", type=int, metavar="N", help="Fix the dice.")
@json_option
@saves_option
def roll(expression: tuple[str, ...], seed: int | None, as_json: bool) -> None:
    """Roll dice: 2d6+1, 4d6kh3, 4dF, '8d10>=7' or PPADD."""
    try:
        dice = notation.parse(" ".join(expression))
    except DiceError as error:
        raise Unreadable(str(error)) from None
    faces = dice.roll(Random(seed).choice)
    working = notation.working(dice, faces)
    if as_json:
        total = notation.value(dice, faces)
        print_json({"expression": str(dice), "faces": faces, "total": total, "text": working})
    else:
        click.echo(f"{dice}: {working}")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("pool", nargs=-1, required=True)
@json_option
@saves_option
def odds(pool: tuple[str, ...], as_json: bool) -> None:
    """Draw the exact odds of a roll: PPADD, yygpp, 2d6+1 or '8d10>=7'."""
    try:
        dice = notation.parse(" ".join(pool))
        chances = {value: chance for value, chance in notation.distribution(dice).items() if chance}
    except DiceError as error:
        raise Unreadable(str(error)) from None
    if as_json:
        print_json(_report(dice, chances))
    elif isinstance(dice, Narrative):
        print_lines(_narrative(dice, chances))
    else:
        title = [Span(str(dice), Tone.STRONG), Span(f": {float(_mean(chances)):.2f} on average")]
        print_lines([title, [], *_bars(chances)])


def _mean(chances: Chances) -> Fraction:
    return sum((value * chance for value, chance in chances.items()), Fraction(0))


def _symbol_chances(letters: str) -> dict[str, Fraction]:
    """Of at least one of each being left."""
    spread = narrative_odds.advantages(letters)
    return {
        "advantage": spread.at_least(1),
        "threat": spread.at_most(-1),
        "triumph": narrative_odds.triumph(letters),
        "despair": narrative_odds.despair(letters),
    }


def _floats(chances: Chances) -> dict[str, float]:
    return {str(value): float(chance) for value, chance in sorted(chances.items()) if chance}


def _report(dice: notation.Expression, chances: Chances) -> dict[str, object]:
    """`chance` is that of at least one success, so a plain sum has none."""
    counted = isinstance(dice, Narrative) or dice.counts_successes
    chance = sum((each for value, each in chances.items() if value > 0), Fraction(0))
    report: dict[str, object] = {
        "pool": str(dice),
        "chance": float(chance) if counted else None,
        "exact": str(chance) if counted else None,
        "expected": float(_mean(chances)),
        "distribution": _floats(chances),
    }
    if isinstance(dice, Narrative):
        report |= {name: float(each) for name, each in _symbol_chances(dice.letters).items()}
        report["advantages"] = _floats(narrative_odds.advantages(dice.letters).distribution())
    return report


def _percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    if 0 < chance < FAINT or 1 - FAINT <= chance < 1:
        return "<0.1%" if chance < FAINT else ">99.9%"
    return f"{float(chance):.1%}"


def _narrative(dice: Narrative, chances: Chances) -> Iterator[list[Span]]:
    passing = narrative_odds.chance(dice.letters)
    yield [
        *(Span(letters, Tone(colour)) for letters, colour in dice.painted()),
        Span(f": {_percent(passing)} to succeed", Tone.STRONG),
        Span(f" ({passing})" * (passing.denominator < 10**9), Tone.MUTED),
    ]
    symbols = _symbol_chances(dice.letters).items()
    yield [Span(" · ".join(f"{name.title()} {_percent(chance)}" for name, chance in symbols))]
    advantages = narrative_odds.advantages(dice.letters).distribution()
    for title, spread in (("successes", chances), ("advantages", advantages)):
        yield from ([], [Span(f"Net {title}", Tone.ACCENT)])
        yield from _bars(spread, title)


def _runs(chances: Chances) -> list[list[int]]:
    """The figures that each bar stands for."""
    values = sorted(value for value, chance in chances.items() if chance)
    likely = [index for index, value in enumerate(values) if chances[value] >= FAINT]
    low, high = (likely[0], likely[-1] + 1) if likely else (0, len(values))
    step = -((low - high) // MOST_BARS)
    middle = (values[at : min(at + step, high)] for at in range(low, high, step))
    return [run for run in (values[:low], *middle, values[high:]) if run]


def _label(run: list[int], symbol: str) -> str:
    if not symbol:
        return str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}"
    nearest = min(run, key=abs)
    words = str(Symbols(**{symbol: nearest})) if nearest else "none"
    return words if len(run) == 1 else words.replace(" ", "+ ", 1)


def _bars(chances: Chances, symbol: str = "") -> Iterator[list[Span]]:
    runs = _runs(chances)
    shares = [sum((chances[value] for value in run), Fraction(0)) for run in runs]
    labels = [_label(run, symbol) for run in runs]
    width, tallest, rest = max(map(len, labels)), max(shares), Fraction(1)
    for run, label, share in zip(runs, labels, shares, strict=True):
        whole, part = divmod(round(share / tallest * BAR * 8), 8)
        tone = Tone.GOOD if run[0] > 0 else Tone.DANGER if run[-1] < 0 else Tone.MUTED
        yield [
            Span(f"  {label:>{width}} "),
            Span(f"{'█' * whole + EIGHTHS[part].strip():<{BAR}}", tone if symbol else Tone.ACCENT),
            Span(f" {_percent(share):>6}"),
            Span(f"  at least {_percent(rest):>6}" * (not symbol), Tone.MUTED),
        ]
        rest -= share


COMMANDS = (roll, odds)
