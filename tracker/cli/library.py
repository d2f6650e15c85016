"""Before and after the fight: `library`, `import`, `export` and `log`."""

import shutil
import sys
import time
from pathlib import Path

import click
import msgspec

from tracker import rules
from tracker.cli.common import (
    json_option,
    print_json,
    print_lines,
    print_out,
    saves,
    saves_option,
    tell_notice,
)
from tracker.engine.audience import View
from tracker.engine.commands.history import is_taken_back
from tracker.engine.errors import Unreadable
from tracker.engine.text import Span, Tone, listed
from tracker.formats.text import MAX_BYTES
from tracker.store import files, keeping
from tracker.store.errors import StoreError, cause
from tracker.store.history import Step
from tracker.store.library import Library
from tracker.store.library_index import Entry
from tracker.store.saves import folder_name
from tracker.ui import draw

NAME_WIDTH = 40
QUIET_SECONDS = 1.0


def _ruleset(ctx: click.Context, _: click.Parameter, typed: str | None) -> str | None:
    return None if typed is None else rules.load(typed.strip().lower()).ruleset.key


rules_option = click.option(
    "--rules",
    "ruleset",
    metavar="R",
    callback=_ruleset,
    help=f"One of: {', '.join(rules.available())}.",
)
output_option = click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write to a new file."
)


@click.command()
@click.argument("query", nargs=-1)
@rules_option
@click.option("--template", metavar="R", callback=_ruleset, help="Print a roster to fill in.")
@click.option("--remove", metavar="ENTRY", help="Take an entry out of the library.")
@json_option
@saves_option
def library(
    query: tuple[str, ...],
    ruleset: str | None,
    template: str | None,
    remove: str | None,
    as_json: bool,
) -> None:
    """List the library's units, squads and weapons, or those that fit QUERY."""
    if template:
        from tracker.formats import roster

        print_out(roster.template(template).encode())
        return
    libraries = [saves().library(key) for key in ([ruleset] if ruleset else rules.available())]
    if remove is not None:
        with _holding(libraries, remove).editing() as draft:
            said = keeping.forget(draft, remove)
        click.echo(said)
        return
    found = {each.rules: each.search(" ".join(query)) for each in libraries}
    for notice in filter(None, (each.take_notice() for each in libraries)):
        click.echo(f"Warning: {notice}", err=True)
    if as_json:
        print_json([{**msgspec.to_builtins(e), "rules": key} for key in found for e in found[key]])
    elif any(found.values()):
        for key in filter(found.get, found):
            click.echo(f"{rules.title(key)}: {len(found[key]):,}")
            _print_entries(list(found[key]))
    elif query:
        click.echo(f"Nothing in the library fits {' '.join(query)}")
    else:
        click.echo("The library is empty. Fill it with muster import FILE, or keep in a fight")


def _holding(libraries: list[Library], name: str) -> Library:
    holding = [each for each in libraries if each.index().exactly(name)]
    if len(holding) > 1:
        keys = listed((each.rules for each in holding), "or")
        raise Unreadable(f"several libraries have {name}: say which, with --rules {keys}")
    return next(iter(holding or [e for e in libraries if e.index().fitting(name)] or libraries))


def _print_entries(entries: list[Entry]) -> None:
    names = [[Span(f"  {entry.ref}", Tone.STRONG)] for entry in entries]
    widths = [draw.width_of(name) for name in names]
    width = min(max(widths), NAME_WIDTH)
    lines = (
        [*name, Span(f"{' ' * (width - own)}  {entry.kind:6}  "), Span(entry.about, Tone.MUTED)]
        for name, own, entry in zip(names, widths, entries, strict=True)
    )
    columns = shutil.get_terminal_size().columns
    print_lines((draw.fitted(line, columns) for line in lines) if sys.stdout.isatty() else lines)


class _Meter:
    """Progress on standard error, once a job has proved long. A pipe gets a line a second."""

    def __init__(self) -> None:
        self.due = time.monotonic() + QUIET_SECONDS
        self.live = sys.stderr.isatty()

    def __call__(self, name: str, done: int, total: int) -> None:
        if time.monotonic() >= self.due:
            self.due = time.monotonic() + (0.1 if self.live else QUIET_SECONDS)
            line = f"{name[:40]}: {done:,} of {total:,} records ({done / (total or 1):.0%})"
            click.echo(f"\r\x1b[K{line}" if self.live else line, nl=not self.live, err=True)

    def clear(self) -> None:
        if self.live:
            click.echo("\r\x1b[K", nl=False, err=True)


@click.command("import")
@click.argument("paths", metavar="FILE…", nargs=-1, required=True, type=click.Path(path_type=Path))
@rules_option
@click.option("--replace", is_flag=True, help="Drop older entries of the same names.")
@json_option
@saves_option
def import_(paths: tuple[Path, ...], ruleset: str | None, replace: bool, as_json: bool) -> None:
    """Import rosters (CSV, TSV, xlsx), Genesys adversaries, or an exported encounter."""
    from tracker.store.imports import import_files

    meter = _Meter()
    try:
        report = import_files(saves(), paths, ruleset, meter, replace=replace)
    finally:
        meter.clear()
    if as_json:
        print_json(msgspec.to_builtins(report.files))
    for file in () if as_json else report.files:
        click.echo("\n".join(file.lines()), err=bool(file.refused))
    click.get_current_context().exit(int(report.failed))


@click.command()
@click.argument("name")
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@output_option
@saves_option
def export(name: str, file: Path | None, output: Path | None) -> None:
    """Write an encounter and its history as one file: FILE, or a pipe, or else NAME.json."""
    from tracker.store.export import packed

    encounter = tell_notice(saves().open(name))
    content, path = packed(encounter), file or output
    if path is None and sys.stdout.isatty():
        path = Path(f"{folder_name(encounter.name)}.json")
    _deliver(content, path, f"Exported {encounter.name}")
    if len(content) > MAX_BYTES:
        limit = f"import takes at most {MAX_BYTES // 10**6} MB"
        click.echo(f"Warning: {limit}. To move this fight, copy {encounter.folder}", err=True)


@click.command()
@click.argument("name")
@click.option(
    "--format",
    "form",
    type=click.Choice(["md", "csv", "json"], case_sensitive=False),
    help="Markdown, unless FILE ends in .csv or .json.",
)
@click.option("--players", is_flag=True, help="Only what the players may see.")
@output_option
@saves_option
def log(name: str, form: str | None, players: bool, output: Path | None) -> None:
    """Write the fight by rounds, with a closing summary."""
    from tracker.formats.log import WRITERS, chronicle

    encounter = tell_notice(saves().open(name))
    steps: list[Step] = []
    try:
        steps.extend(encounter.history())
    except StoreError as error:
        click.echo(f"Warning: the start of the log is missing: {error.reason}", err=True)
    numbered = enumerate(reversed(steps), encounter.steps - len(steps) + 1)
    standing = (step for number, step in numbered if not is_taken_back(encounter.fight, number))
    lines = [line for step in standing for line in step.lines]
    ending = output.suffix[1:].lower() if output else ""
    form = form or (ending if ending in WRITERS else "md")
    text = WRITERS[form](chronicle(View(encounter.fight, players), encounter.name, lines))
    # Without the byte-order mark, Excel reads a CSV file in the system's old encoding.
    encoding = "utf-8-sig" if output and form == "csv" else "utf-8"
    _deliver(text.encode(encoding), output, f"Wrote the log of {encounter.name}")


def _deliver(content: bytes, path: Path | None, done: str) -> None:
    if path is None or path == Path("-"):
        print_out(content)
        return
    try:
        if path.exists() and (not path.is_file() or path.stat().st_size):
            raise StoreError(f"{path} is already there, and is untouched: name another file")
        files.write(path, content)
    except OSError as error:
        raise StoreError(f"cannot write {path}: {cause(error)}") from None
    click.echo(f"{done} to {path}")


COMMANDS = (library, import_, export, log)
