"""Commands on one encounter: `run` and `show`."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from io import BufferedReader
from pathlib import Path
from typing import Any, cast

import click

from tracker.cli.common import (
    encoding_option,
    json_option,
    print_json,
    print_lines,
    printed_width,
    saves,
    saves_option,
    tell_notice,
)
from tracker.engine.display import card
from tracker.engine.display.json_report import card_report, odds_report
from tracker.engine.errors import Refusal
from tracker.engine.text import clean
from tracker.engine.view.view import View
from tracker.formats import script
from tracker.store.encounter import Encounter
from tracker.store.errors import StoreError
from tracker.store.seats.seated import Seated
from tracker.ui.printing import printout

seat_option = click.option("--seat", metavar="SEAT", help="With this seat's view and rights.")


def _seated(encounter: Encounter, seat: str | None) -> Seated | None:
    return None if seat is None else Seated.at(encounter, seat)


@click.command()
@click.argument("name")
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Answer each command with a line of JSON.")
@seat_option
@encoding_option
@saves_option
def run(
    name: str,
    file: Path | None,
    as_json: bool,
    encoding: str | None = None,
    seat: str | None = None,
) -> None:
    """Run commands from a file (whole or not at all), or from standard input (line by line)."""
    encounter = tell_notice(saves().open(name))
    player = _seated(encounter, seat) or encounter
    say = print_json if as_json else click.echo
    answers = _answers if as_json else _messages
    doubted = cache(lambda doubt: click.echo(f"Check: {clean(doubt)}", err=as_json))  # each once
    if file is None or file == Path("-"):
        if sys.stdin is None:
            raise StoreError("standard input is closed: name a file of commands, or pipe them in")
        arriving = script.stream(cast(BufferedReader, sys.stdin.buffer), encoding, doubted)
        for answer in answers(player, arriving):
            say(answer)
            tell_notice(encounter)
        return
    lines = script.read(file, encoding, doubted)
    said: list[Any] = []
    try:
        with encounter.batch():  # printing waits until the lock is released
            said.extend(answers(player, lines))
            if as_json and (refused := next((each for each in said if not each["ok"]), None)):
                raise script.LineRefusal(refused["line"], refused["message"])
    except script.LineRefusal as refusal:
        for answer in said if as_json else ():
            say(answer)
        raise StoreError(f"{file}, {refusal}. Nothing in the file was applied") from None
    for answer in said:
        say(answer)


def _messages(encounter: Encounter | Seated, lines: Iterable[str]) -> Iterator[Any]:
    for number, line in script.commands(lines):
        with script.at_line(number):
            reply = encounter.run(line)
        yield reply.message


def _answers(encounter: Encounter | Seated, lines: Iterable[str]) -> Iterator[Any]:
    for number, line in script.commands(lines):
        answer: dict[str, Any]
        try:
            reply = encounter.run(line)
            answer = {"ok": True, "message": reply.message}
            if reply.odds:
                answer["odds"] = odds_report(reply.odds)
        except Refusal as refusal:
            answer = {"ok": False, "message": str(refusal), "error": refusal.kind, "line": number}
        yield answer | {"state": encounter.report()}


@click.command()
@click.argument("name")
@json_option
@click.option("--players", is_flag=True, help="Only what the players may see.")
@click.option("--unit", help="Only this unit's stat block.")
@seat_option
@saves_option
def show(
    name: str, as_json: bool, players: bool, unit: str | None, seat: str | None = None
) -> None:
    """Print an encounter, or one unit's stat block."""
    encounter = tell_notice(saves().open(name))
    view, width = View(encounter.fight, players), printed_width()
    if seated := _seated(encounter, seat):
        view = seated.view
    if unit is not None:
        own = card.card(view, card.unit_called(view, unit))
        if as_json:
            print_json(card_report(view, own))
        else:
            print_lines(printout.unit_card(view, own, width))
    elif as_json:
        print_json(seated.report() if seated else encounter.report(players=players))
    elif seated:
        print_lines(printout.seat(seated, width))
    else:
        print_lines(printout.encounter(view, encounter.name, encounter.log(12), width))


COMMANDS = (run, show)
