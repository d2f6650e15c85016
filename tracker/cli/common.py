"""What every command shares: the saves folder, and ways of printing."""

import json
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from tracker import rules
from tracker.engine.text import Span, Tone
from tracker.formats import text_files
from tracker.store.encounter import Encounter
from tracker.store.errors import StoreError, cause
from tracker.store.saves import Saves

WIDTH_OF_A_PIPE = 100
COLOURS = {
    Tone.MUTED: "bright_black",
    Tone.ACCENT: "cyan",
    Tone.GOOD: "green",
    Tone.WARNING: "yellow",
    Tone.DANGER: "red",
    Tone.FRIEND: "bright_blue",
    Tone.FOE: "magenta",
    Tone.THIRD: "bright_green",
    Tone.FOURTH: "bright_yellow",
    Tone.FIFTH: "bright_red",
    Tone.YELLOW: "yellow",
    Tone.GREEN: "green",
    Tone.BLUE: "bright_blue",
    Tone.RED: "red",
    Tone.PURPLE: "magenta",
    Tone.GREY: "bright_black",
}


def _remember(ctx: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder is not None:
        ctx.meta["saves"] = folder


saves_option = click.option(
    "--saves",
    type=click.Path(path_type=Path),
    metavar="DIR",
    expose_value=False,
    callback=_remember,
    help="The folder of encounters (or set MUSTER_SAVES).",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def ruleset_key(ctx: click.Context, _: click.Parameter, typed: str | None) -> str | None:
    return None if typed is None else rules.load(typed.strip().lower()).ruleset.key


rules_option = click.option(
    "--rules",
    "ruleset",
    metavar="R",
    callback=ruleset_key,
    help=f"One of: {', '.join(rules.built_in())}, or rules that you have installed.",
)


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=lambda ctx, option, name: name and text_files.encoding_called(name),
    help="For text that is not Unicode, such as cp1251. The default is Windows-1252.",
)


def saves() -> Saves:
    """`--saves` may come before the command or after it."""
    return Saves(click.get_current_context().meta.get("saves"))


def tell_notice(encounter: Encounter) -> Encounter:
    if encounter.notice:
        click.echo(f"Warning: {encounter.notice}", err=True)
        encounter.notice = None
    return encounter


def printed_width() -> int:
    return shutil.get_terminal_size((WIDTH_OF_A_PIPE, 24)).columns


def print_out(content: str | bytes) -> None:
    """Output that is worth sending to a file, on a disk that may be full."""
    try:
        click.echo(content, nl=False)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StoreError(f"cannot write the output: {cause(error)}") from None


def print_json(value: object) -> None:
    print_out(f"{json.dumps(value)}\n")


def print_lines(lines: Iterable[Sequence[Span]]) -> None:
    """In colour at a terminal, and plain through a pipe."""
    for line in lines:
        print_out("".join(map(_styled, line)).rstrip() + "\n")


def _styled(span: Span) -> str:
    if span.tone is Tone.PLAIN or not span.text.strip():
        return span.text
    return click.style(span.text, fg=COLOURS.get(span.tone), bold=span.tone is Tone.STRONG or None)
