"""The commands that take over the terminal: the launcher, `open`, `watch` and `join`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tracker.cli.common import saves, saves_option
from tracker.ui import terminal, themes

if TYPE_CHECKING:
    from tracker.ui.toolkit.surface import Surface

F = TypeVar("F", bound=Callable[..., Any])


def _remember(ctx: click.Context, option: click.Parameter, value: object) -> None:
    if value:
        ctx.meta[f"look.{option.name}"] = value


def look_options(command: F) -> F:
    """They may come before the command or after it."""
    shared: dict[str, Any] = {"expose_value": False, "callback": _remember}
    theme = click.option(
        "--theme",
        type=click.Choice(themes.THEMES),
        envvar="MUSTER_THEME",
        help="The colours; basic uses the terminal's own 16.",
        **shared,
    )
    ascii = click.option("--ascii", is_flag=True, help="Draw with ASCII alone.", **shared)
    return theme(ascii(command))


def _show(first: "Surface") -> None:
    from tracker.ui.app import Muster

    ctx = click.get_current_context()
    chosen = themes.choose(ctx.meta.get("look.theme"), ctx.meta.get("look.ascii", False))
    ctx.exit(terminal.run(Muster(saves(), first, chosen)))


def launch() -> None:
    terminal.require()
    from tracker.ui.screens.launcher import Launcher

    _show(Launcher(saves()))


@click.command("open")
@click.argument("name", required=False)
@saves_option
@look_options
def open_encounter(name: str | None) -> None:
    """Open the GM's screen: with no name, on the fight last played."""
    name = name or next((each.name for each in saves().glances()), None)
    if name is None:
        return launch()
    encounter = saves().open(name)
    terminal.require()
    from tracker.ui.screens.gm import GmScreen

    return _show(GmScreen(saves(), encounter))


@click.command()
@click.argument("name", required=False)
@saves_option
@look_options
def watch(name: str | None) -> None:
    """Open the players' screen, read-only: with no name, on whichever fight is being played."""
    encounter = saves().open(name) if name else None
    terminal.require()
    from tracker.ui.screens.players import first_screen

    _show(first_screen(saves(), encounter))


@click.command()
@click.argument("name")
@click.argument("seat")
@saves_option
@look_options
def join(name: str, seat: str) -> None:
    """Open one player's seat. It is safe as an SSH forced command."""
    from tracker.store.seats.seated import Seated

    encounter = Seated.at(saves().open(name), seat).encounter
    terminal.require()
    from tracker.ui.seat.screen import SeatScreen

    _show(SeatScreen(saves(), encounter, seat))


COMMANDS = (open_encounter, watch, join)
