"""Answering what is waiting."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec.structs import replace

from tracker.engine.errors import Blocked, refuse_if
from tracker.engine.ruleset.action import Action, Arg, Role, Targets
from tracker.engine.ruleset.frames import Decision, Done, Roll, Then, Thrown
from tracker.engine.ruleset.kinds import UNIT, Text
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, listed, noun, painted, who

NO_ROLL = "no roll is waiting"

Roller = Annotated[
    UnitId | None,
    Arg(UNIT, "Whose part of a shared roll it is", keyed=True, ask=False, name="for"),
]


def part_of(fight: Fight, unit: UnitId | None) -> Fight:
    """The fight with this unit's part of the waiting roll on top, or with no unit all of it."""
    roll = fight.top
    if unit is None or not isinstance(roll, Roll):
        return fight
    blanks = roll.blanks(fight)
    for place, blank in enumerate(blanks):
        if unit in blank.by:
            return roll.alone(fight, place)
    refuse_if((bool(blanks) or unit not in roll.ask(fight).by) and f"{who(unit)} is not rolling")
    return fight


class Dice(Action, frozen=True):
    """Answer the waiting roll with its faces. The program rolls any given as ?, or all if none
    is given."""

    verb = "dice"
    role = Role.ANSWER

    faces: Annotated[str, Arg(Text(5000), "The faces, as in 4 3", rest=True, ask=False)] = ""
    roller: Roller = None

    def label(self, fight: Fight) -> str:
        if not isinstance(fight.top, Roll):
            return "Roll"
        ask = fight.top.ask(fight)
        return ask.default or f"Roll {'plain dice, ' if ask.guessed else ''}{painted(ask.pool)}"

    def odds(self, fight: Fight) -> Odds | None:
        return fight.top.odds(fight) if isinstance(fight.top, Roll) else None

    def blocked(self, fight: Fight) -> str | None:
        if isinstance(fight.top, Decision):
            return f"a choice is waiting, not a roll: {fight.top.question(fight).text}"
        return None if fight.waiting else NO_ROLL

    def apply(self, fight: Fight) -> Fight:
        fight = part_of(fight, self.roller)
        if not isinstance(fight.top, Roll):
            raise Blocked(NO_ROLL)
        pool = fight.top.ask(fight).pool
        return fight.push(Thrown(pool.read(self.faces) if self.faces else None))


class Result(Action, frozen=True):
    """Answer the waiting roll with its final figure, skipping any later roll that it settles."""

    verb = "result"
    role = Role.ANSWER

    value: Annotated[str, Arg(Text(empty=False), "What the player calls", rest=True)]
    roller: Roller = None

    def blocked(self, fight: Fight) -> str | None:
        return None if fight.waiting else NO_ROLL

    def apply(self, fight: Fight) -> Fight:
        fight = part_of(fight, self.roller)
        if fight.top is None:
            raise Blocked(NO_ROLL)
        return fight.top.called(fight.pop(), self.value)


class Waived(Then, frozen=True, tag="engine.waived"):
    """It lies just beneath a choice, and counts only while that is still as it was `about`."""

    about: str
    by: tuple[UnitId, ...]

    def resume(self, fight: Fight) -> Fight:
        return fight


def _spelt_out(fight: Fight) -> str:
    return msgspec.json.encode(fight.top, order="sorted").decode()


def _waived(fight: Fight) -> Sequence[UnitId]:
    below = fight.pop().top
    return below.by if isinstance(below, Waived) and below.about == _spelt_out(fight) else ()


def deciders(fight: Fight) -> list[UnitId]:
    """Who still has a say in the waiting choice. One of whom several are asked has none if the
    program plays it and lists nothing for it."""
    if not isinstance(fight.top, Decision):
        return []
    question = fight.top.question(fight)
    open_ = [a for a in question.answers if not isinstance(a, Done) and not a.blocked(fight)]
    choosers = [answer.chooser(fight) for answer in open_]
    is_anyones = None in choosers or not choosers
    asked = (u for u in question.by if is_anyones or (len(question.by) > 1 and fight.asks(u)))
    everyone, waived = (*asked, *(unit for unit in choosers if unit is not None)), _waived(fight)
    return [unit for unit in dict.fromkeys(everyone) if unit not in waived]


class Waive(Action, frozen=True):
    """Say that these have no more to add to a choice that others share. It is declined once nobody
    has. A seat's done means this."""

    verb = "waive"
    role = Role.ANSWER

    units: Targets

    def blocked(self, fight: Fight) -> str | None:
        idle = [who(unit) for unit in self.units if unit not in deciders(fight)]
        return Done().blocked(fight) or (f"nothing is asked of {listed(idle)}" if idle else None)

    def apply(self, fight: Fight) -> Fight:
        refuse_if(self.blocked(fight))
        if set(deciders(fight)) <= set(self.units):
            return Done().apply(fight)
        waived = Waived(_spelt_out(fight), (*_waived(fight), *self.units))
        *below, choice = fight.waiting
        below = below[:-1] if below and isinstance(below[-1], Waived) else below
        fight = replace(fight, waiting=(*below, waived, choice))
        return fight.say_of(self.units, after=noun(len(self.units), " adds", " add") + " no more")
