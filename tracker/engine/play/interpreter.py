"""Running a typed line against a fight, with every refusal put into plain words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from tracker.dice import notation
from tracker.dice.pools import DiceError, Pick
from tracker.engine.commands.answers import Dice, Result
from tracker.engine.commands.roll import RollDice
from tracker.engine.errors import Blocked, Refusal, Unreadable
from tracker.engine.language.parser import Command, find_verb, parse
from tracker.engine.play.offers import acting
from tracker.engine.play.performing import ForEach, check, past_reactions, perform, waiting_text
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.frames import Roll
from tracker.engine.ruleset.odds import Odds, odds_in_words
from tracker.engine.state.fight import Fight, Line
from tracker.engine.text import clean, who
from tracker.engine.view.view import View

LIKE_DICE = re.compile(r"\(*[0-9]*d[0-9]")
BARE_FIGURES = re.compile("[-+0-9][-+0-9 ]*")


@contextmanager
def plain_refusals(fight: Fight) -> Iterator[None]:
    try:
        yield
    except DiceError as error:
        raise Unreadable(str(error)) from None
    except Refusal as refusal:
        raise type(refusal)(View(fight).plain(refusal.reason)) from None


def read(fight: Fight, line: str) -> Command:
    with plain_refusals(fight):
        if BARE_FIGURES.fullmatch(line.strip()):
            passed = past_reactions(fight, None, None)
            if isinstance(passed.top, Roll):
                return _answer(passed, passed.top.readings(passed, line.strip()))
        try:
            return parse(fight, line)
        except Unreadable:
            if not (reading := _as_a_word_for_the_roll(fight, line.strip())):
                raise
        return parse(fight, reading)


def _as_a_word_for_the_roll(fight: Fight, line: str) -> str:
    """One that is no command, and that the waiting roll knows for more than dice or a result."""
    if not (isinstance(fight.top, Roll) and line.isalpha()) or verb_of(fight, line):
        return ""
    reading = fight.top.readings(fight, line)[0]
    return "" if verb_of(fight, reading) in (Dice, Result) else reading


def _answer(fight: Fight, readings: Sequence[str]) -> Command:
    """The first reading that the waiting roll takes, as on screen; or else the likeliest."""
    for reading in readings:
        with suppress(Refusal):
            command = parse(fight, reading)
            perform(fight, command.action, None)
            return command
    return parse(fight, readings[0])


def verb_of(fight: Fight, line: str) -> type[Action] | None:
    """The action of a line that was once accepted. Bare figures answered a roll."""
    with suppress(Unreadable):
        return find_verb(fight, line.removeprefix("!").lstrip())[0]
    return Dice if BARE_FIGURES.fullmatch(line) else None


def run(fight: Fight, command: Command, pick: Pick | None) -> Fight:
    """The fight after the command, with what it logged added to `lines`."""
    with plain_refusals(fight):
        action = ForEach((command.action, *command.others)) if command.others else command.action
        return perform(fight, action, pick, forced=command.forced)


def without_dice(fight: Fight, line: str) -> Fight:
    """The fight after the line, as far as the first die that the program would roll."""
    return run(fight, read(fight, line), None)


def flushed(fight: Fight) -> tuple[Fight, tuple[Line, ...]]:
    return replace(fight, lines=()), fight.lines


def odds_of(fight: Fight, line: str) -> tuple[Odds, str]:
    """The odds of a command or of bare dice, and the same in words."""
    with plain_refusals(fight):
        try:
            action = parse(fight, line).action
        except Unreadable:
            if not (_is_dice(line) or LIKE_DICE.match(line.strip())):
                raise
            action = RollDice(line)
        ready, reason = check(fight, action)
        odds = action.odds(ready)
        if odds is None:
            raise Blocked(reason or f"{action.verb} rolls nothing, so it has no odds")
        words = f"{action.label(fight)}: {odds_in_words(odds)}"
        return odds, View(fight).plain(f"{words}. Not now: {reason}" if reason else words)


def _is_dice(text: str) -> bool:
    try:
        notation.parse(text)
    except DiceError:
        return False
    return True


def message(fight: Fight, lines: Sequence[Line]) -> str:
    """What a step did, and what the fight now waits for."""
    view = View(fight)
    said = [
        {"detail": "  ", "warning": "Warning: "}.get(line.style, "") + view.plain(line.parts)
        for line in lines
    ]
    if fight.waiting:
        said.append(view.plain(f"Waiting: {waiting_text(fight)}"))
    elif fight.live:
        said.extend(view.plain(text) for m in fight.modules for text in m.reminders(fight))
    if not said and (unit := acting(fight)):
        said.append(view.plain(f"{who(unit)} is up"))
    return "\n".join(said) or "Done"


def tidied(line: str) -> str:
    """A command as the history keeps it."""
    return clean(line).strip()
