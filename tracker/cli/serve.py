"""`serve`: the players' pages."""

import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress

import click

from tracker.cli.common import print_json, saves, saves_option, tell_notice
from tracker.engine.commands.seating import holdings
from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.language.names import fold
from tracker.engine.text import clean
from tracker.store.seats.following import Following
from tracker.ui.printing import qr
from tracker.ui.printing.wording import NOT_ENCRYPTED

PORT = 8470
BLACK, WHITE = 16, 231


@click.command()
@click.argument("name", required=False)
@click.option("--lan", is_flag=True, help="Let phones on this network in. It is not encrypted.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    envvar="MUSTER_PORT",
    metavar="N",
    help=f"In place of {PORT} (or set MUSTER_PORT). 0 takes any that is free.",
)
@click.option(
    "--renew", metavar="SEAT", multiple=True, help="Replace a seat's link; or table, or all."
)
@click.option("--json", "as_json", is_flag=True, help="Print the links as one line of JSON.")
@click.option("--for-screen", is_flag=True, hidden=True)
@saves_option
def serve(
    name: str | None, lan: bool, port: int, renew: Sequence[str], as_json: bool, for_screen: bool
) -> None:
    """Serve the table's page and each seat's: with no name, of whichever fight is being played."""
    from tracker.store.seats.links import TABLE, Links
    from tracker.web import server
    from tracker.web.stage import Stage

    encounter = tell_notice(saves().open(name)) if name else None
    following = Following(saves(), encounter, roams=for_screen or not name)
    following.look()
    links, hosts = Links(saves().root), server.lan_addresses() if lan else [server.LOOPBACK]

    def seats() -> list[str]:
        return list(holdings(following.encounter.fight)) if following.encounter else []

    stale = _to_renew(renew, [*links.everyone(), *map(fold, seats())], TABLE)
    with server.listen(port, lan=lan) as listener:
        base = f"http://{hosts[0]}:{listener.getsockname()[1]}/"
        told = {own: base + token for own, token in links.tokens([TABLE, *seats()], stale).items()}

        def tell_of_new_seats() -> None:
            with suppress(Refusal):
                new = links.tokens(seat for seat in seats() if seat not in told)
                told.update(fresh := {seat: base + token for seat, token in new.items()})
                if fresh:  # a frozen terminal must not hold up the pages
                    threading.Thread(target=_print_links, args=[fresh], daemon=True).start()

        stage = Stage(following, links)
        if as_json:
            print_json({"table": told[TABLE], "seats": {seat: told[seat] for seat in seats()}})
        else:
            _print_links(told)
            click.echo(_closing_words(hosts, lan=lan))
            stage.on_change = tell_of_new_seats
        running = server.Server(stage, lan=lan)
        if for_screen:
            running.stop_with_input()
        running.run_on(listener)


def _to_renew(typed: Sequence[str], known: Sequence[str], table: str) -> list[str]:
    words = {"all": list(known), "table": [table]}
    for word in typed:
        if fold(word) not in (*words, *filter(None, known)):
            raise Unreadable(f"there is no link for {clean(word)[:80]} to renew")
    return [name for word in map(fold, typed) for name in (word, *words.get(word, ()))]


def _print_links(links: Mapping[str, str]) -> None:
    can_draw = "utf" in (sys.stdout.encoding or "").lower()
    for seat, link in links.items():
        code = (click.style(line, fg=BLACK, bg=WHITE) for line in qr.lines(link) if can_draw)
        click.echo("\n".join([f"{click.style(seat or 'The table', bold=True)}  {link}", *code, ""]))


def _closing_words(hosts: Sequence[str], *, lan: bool) -> str:
    if not lan:
        return "Only this machine can open them: --lan lets phones in. Ctrl+C stops."
    others = f" This machine is also at {', '.join(hosts[1:])}." if hosts[1:] else ""
    return f"{NOT_ENCRYPTED}{others} Ctrl+C stops."


COMMANDS = (serve,)
