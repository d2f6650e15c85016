"""`muster forecast`: whether a fight is fair."""

from contextlib import suppress
from functools import partial

import click
import msgspec

from tracker.cli import parallel
from tracker.cli.common import (
    json_option,
    print_json,
    print_lines,
    printed_width,
    saves,
    saves_option,
    tell_notice,
)
from tracker.cli.progress import Progress
from tracker.engine.forecast.assumptions import assume
from tracker.engine.forecast.forecast import tally
from tracker.engine.forecast.playout import Ending
from tracker.engine.play.interpreter import plain_refusals
from tracker.engine.state.fight import Fight
from tracker.ui.printing import forecast_chart

MOST_RUNS = 100_000
CANCELLED = 130


def _play(fight: Fight, runs: int, seed: int) -> list[Ending]:
    """The endings of all the runs, or of those that were played before Ctrl-C."""
    endings: list[Ending] = []
    with Progress() as progress, suppress(KeyboardInterrupt), plain_refusals(fight):
        of_all = f"of {runs:,}{'. Ctrl-C stops here' if progress.live else ''}"
        progress.show(f"Played 0 {of_all}", at_once=progress.live)
        for ending in parallel.spread(partial(parallel.by_the_suggestions, seed), fight, runs):
            endings.append(ending)
            progress.show(f"Played {len(endings):,} {of_all}")
    return endings


@click.command()
@click.argument("name")
@click.option(
    "--runs",
    type=click.IntRange(1, MOST_RUNS),
    default=400,
    show_default=True,
    metavar="N",
    help="How many times to play it.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Play with other dice.")
@click.option("--stand-ins", is_flag=True, help="Give plain values to PCs who have no sheet.")
@json_option
@saves_option
def forecast(name: str, runs: int, seed: int, stand_ins: bool, as_json: bool) -> None:
    """Play a fight out many times by the suggestions, and say who wins. The save is untouched."""
    encounter = tell_notice(saves().open(name))
    given = assume(encounter.fight, stand_ins=stand_ins)
    endings = _play(given.fight, runs, seed)
    cancelled = len(endings) < runs
    if cancelled:
        click.echo(f"Cancelled after {len(endings):,} of {runs:,} runs", err=True)
    if endings and as_json:
        about = {"name": encounter.name, "seed": seed, "cancelled": cancelled}
        lacking = {"left_out": given.left_out, "unknown": given.unknown, "unplayed": given.unplayed}
        figures = msgspec.to_builtins(tally(given.fight, endings))
        print_json(about | figures | lacking | {"assumptions": list(given.assumptions())})
    elif endings:
        width = printed_width()
        print_lines(forecast_chart.lines(encounter.name, given, tally(given.fight, endings), width))
    if cancelled:
        click.get_current_context().exit(CANCELLED)


COMMANDS = (forecast,)
