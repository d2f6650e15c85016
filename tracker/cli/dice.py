"""Dice with no encounter."""

from random import Random

import click

from tracker.cli.common import json_option, print_json, saves_option
from tracker.dice import notation
from tracker.dice.pools import DiceError
from tracker.engine.errors import Unreadable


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


COMMANDS = (roll,)
