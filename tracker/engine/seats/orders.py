"""From a line that a seat sends to the command that the GM would have typed for it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from tracker.dice.pools import DiceError
from tracker.engine.commands.answers import Dice, Result, Waive
from tracker.engine.commands.roll import AskOdds
from tracker.engine.effects.reactions import Take
from tracker.engine.errors import Blocked, Refusal, Unreadable, nearest, refuse_if
from tracker.engine.language import parser
from tracker.engine.play.interpreter import BARE_FIGURES
from tracker.engine.play.performing import perform
from tracker.engine.ruleset.action import Action, Param, params
from tracker.engine.ruleset.frames import Ask, Done, Roll
from tracker.engine.seats import rights
from tracker.engine.seats.calls import Call
from tracker.engine.seats.picture import picture
from tracker.engine.seats.vocabulary import Heard
from tracker.engine.state.fight import Fight
from tracker.engine.text import clean
from tracker.engine.view.view import View

NOT_NOW = "that cannot be done just now: ask the GM"
"""All that is said when the cause is something that the seat cannot see."""


@contextmanager
def in_its_words(view: View) -> Iterator[None]:
    try:
        yield
    except DiceError as error:
        raise Unreadable(str(error)) from None
    except Blocked as refusal:  # a rule's guess at a name may be of one that is not in sight
        raise Blocked(view.plain(refusal.reason).partition("; did you mean")[0]) from None
    except Refusal as refusal:
        raise type(refusal)(view.plain(refusal.reason)) from None


def verbs(fight: Fight) -> dict[str, type[Action]]:
    known = fight.verbs
    return {verb: action for verb, action in known.items() if rights.may_send(fight, action)}


def _verb_of(fight: Fight, line: str) -> type[Action]:
    if len(line) > parser.MAX_COMMAND:
        raise parser.too_long()
    refuse_if(line.startswith("!") and "only the GM can force a command")
    try:
        action = parser.find_verb(fight, line)[0]
    except Unreadable:
        if not line:
            raise
        word = line.split()[0][:40]
        raise Unreadable(f"there is no command {word}{nearest(word, verbs(fight))}") from None
    refuse_if(not rights.may_send(fight, action) and f"{action.verb} is the GM's command")
    return action


def read(view: View, line: str) -> Action:
    """The action, by the names that the seat knows. Where it may say whose it is, it need not."""
    seen, line = picture(view), clean(line).strip()
    fight = seen.fight
    with in_its_words(seen):
        kind = _verb_of(fight, line)

        def narrowed(param: Param) -> Heard:
            if not rights.may_give(fight, kind, param):
                raise Blocked(f"{param.name} is the GM's to give")
            return Heard(seen, param.arg.kind)

        action = parser.parse(fight, line, narrowed).action
    if not any(p.attribute == "by" and getattr(action, "by", 0) is None for p in params(kind)):
        return action
    own = [*rights.deciding(seen), *filter(seen.owns, fight.rules.active(fight))]
    return replace(action, by=next(iter([*own, *rights.own_units(seen)]), None))


def admitted(view: View, line: str, calls: Sequence[Call]) -> Action:
    """What the line does to the true fight. It answers the first of `calls`, or the one named."""
    line = clean(line).strip()
    if BARE_FIGURES.fullmatch(line):
        refuse_if(not (calls and calls[0].ask) and "no roll is asked of this seat now")
        line = readings(view, calls[0], line)[0]
    action = read(view, line)
    if isinstance(action, AskOdds):
        return action
    if isinstance(action, Dice | Result) and (rolls := [call for call in calls if call.ask]):
        return _for_its_part(view, action, rolls)
    seen = picture(view)
    with in_its_words(seen):
        refuse_if(rights.barred(seen, action))
        refuse_if(isinstance(action, Dice | Result) and rights.NOT_ASKED)
        perform(seen.fight, action, None)
    refuse_if(rights.barred(view, action) and NOT_NOW)
    if isinstance(action, Done | Take) and rights.shares_the_choice(view):
        return Waive(tuple(rights.deciding(view)))
    return action


def readings(view: View, call: Call, typed: str) -> list[str]:
    """The commands that typing at a roll may mean, likeliest first. If none fits, it is faces."""
    roll, fitting = call.fight.top, []
    for reading in roll.readings(call.fight, typed) if isinstance(roll, Roll) else ():
        with suppress(Refusal):
            admitted(view, reading, [call])
            fitting.append(reading)
    return fitting or [f"{Dice.verb} {typed}"]


def hint(view: View, ask: Ask) -> str:
    """What the seat can type at this roll."""
    return ask.hint if rights.may_send(view.fight, Result) and ask.hint else "the faces"


def _for_its_part(view: View, action: Dice | Result, rolls: Sequence[Call]) -> Action:
    call = next((each for each in rolls if action.roller in (None, each.unit)), None)
    if call is None:
        raise Blocked("no roll is asked of this seat for that unit")
    with in_its_words(view):
        perform(call.fight, replace(action, roller=None), None)
    is_whole = isinstance(top := view.fight.top, Roll) and not top.blanks(view.fight)
    return replace(action, roller=None if is_whole else call.unit)
