"""`muster library`: listing and removing entries, and a roster to fill in."""

import sys
from collections.abc import Sequence

import click
import msgspec

from tracker import rules
from tracker.cli.common import (
    json_option,
    print_json,
    print_lines,
    print_out,
    printed_width,
    rules_option,
    ruleset_key,
    saves,
    saves_option,
)
from tracker.engine.errors import Unreadable
from tracker.engine.text import Span, Tone, clean, listed
from tracker.store.library import finder, keep_and_forget
from tracker.store.library.finder import Narrowing
from tracker.store.library.index import Entry
from tracker.store.library.library import Library
from tracker.ui.toolkit import draw

NAME_WIDTH = 40
READABLE = 100


@click.command()
@click.argument("query", nargs=-1)
@rules_option
@click.option("--template", metavar="R", callback=ruleset_key, help="Print a roster to fill in.")
@click.option("--remove", metavar="ENTRY", help="Take an entry out of the library.")
@click.option("--remove-source", metavar="FILE", help="Take out all that came from a file.")
@click.option("--show", metavar="ENTRY", help="Print an entry's card.")
@click.option("--undo", is_flag=True, help="Take back the last import, edit or removal.")
@click.option("--kind", default="", help="Only this kind, such as unit, weapon or rule.")
@click.option("--type", "type_", default="", help="Only this type, such as nemesis or talent.")
@click.option("--source", default="", metavar="FILE", help="Only those from this file or fight.")
@json_option
@saves_option
def library(
    query: tuple[str, ...],
    ruleset: str | None,
    template: str | None,
    remove: str | None,
    as_json: bool,
    remove_source: str | None = None,
    show: str | None = None,
    undo: bool = False,
    kind: str = "",
    type_: str = "",
    source: str = "",
) -> None:
    """List the library's entries, or those with QUERY in a name, tag, talent, weapon or text."""
    if template:
        from tracker.formats import roster

        print_out(roster.template(template).encode())
        return
    libraries = [saves().library(key) for key in ([ruleset] if ruleset else rules.available())]
    if remove is not None:
        holder = _holding(libraries, remove)
        holder.index().find(remove)  # refuses before the lock makes a folder
        with holder.editing() as draft:
            said = keep_and_forget.forget(draft, remove)
        click.echo(said)
        return
    if undo or remove_source is not None:
        from tracker.store.library import amending

        if undo:
            click.echo(clean(amending.undo(libraries)))
        else:
            click.echo(clean(amending.remove_source(libraries, remove_source or "")))
        return
    if show is not None:
        _show(_holding(libraries, show), show, as_json)
        return
    narrowing = Narrowing(kind.removesuffix("s"), type_, source)
    found = {each.rules: _found(each, " ".join(query), narrowing) for each in libraries}
    for notice in filter(None, (each.take_notice() for each in libraries)):
        click.echo(f"Warning: {notice}", err=True)
    if as_json:
        print_json([{**msgspec.to_builtins(e), "rules": key} for key in found for e in found[key]])
    elif any(found.values()):
        for key in filter(found.get, found):
            click.echo(f"{rules.title(key)}: {len(found[key]):,}")
            _print_entries(list(found[key]))
    elif query or narrowing != Narrowing():
        click.echo(clean(f"Nothing in the library fits {' '.join(query) or 'that'}"))
    else:
        click.echo("The library is empty. Fill it with muster import FILE, or keep in a fight")


def _found(library: Library, query: str, narrowing: Narrowing) -> Sequence[Entry]:
    if not query and narrowing == Narrowing():
        return library.search("")
    found = finder.of(library)
    return list(map(found.index.entry, found.search(query, narrowing)))


def _show(library: Library, name: str, as_json: bool) -> None:
    from tracker.engine.display.json_report import card_report
    from tracker.store.library import cards
    from tracker.ui.printing import printout

    draft = library.reading()
    units = draft.index.addable.exactly(name)  # before a talent of the same name
    card = units[0] if len(units) == 1 else draft.index.find(name)
    shown = cards.shown(draft.stock(card), draft)
    if as_json:
        about = {**msgspec.to_builtins(draft.index.entry(card)), "rules": library.rules}
        print_json(about | {"cards": [card_report(shown.view, each) for each in shown.cards]})
        return
    width = min(printed_width(), READABLE)
    if shown.cards[1:]:
        print_lines([[Span(f"{card.name} · {card.kind}", Tone.STRONG)], []])
    for each in shown.cards:
        print_lines([*printout.unit_card(shown.view, each, width), []])
    print_lines([Span(line)] for line in shown.verbatim.splitlines())
    print_lines([[Span(f"From {card.origin}", Tone.MUTED)]])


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
    columns = printed_width()
    print_lines((draw.fitted(line, columns) for line in lines) if sys.stdout.isatty() else lines)


COMMANDS = (library,)
