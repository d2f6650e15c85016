"""The rules of a rally: who may call one and help, what its stunt gives, and what it costs."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.text import UnitId, listed, who
from tracker.rules.fate import exchange, squads
from tracker.rules.fate.checks import Check, Effort
from tracker.rules.fate.ladder import rung
from tracker.rules.fate.rolling import Rolling
from tracker.rules.fate.squads import OPEN_TO, STUNT_BONUS, Stunt
from tracker.rules.fate.stances import FullDefence

ONE_DEBT = "nobody can owe two actions"


class Rallying(Struct, frozen=True):
    """One member's call on the squad, to roll `skill` for one of the four actions."""

    unit: UnitId
    skill: str
    action: str
    named: tuple[UnitId, ...] = ()
    with_stunt: bool = False

    def helpers(self, fight: Fight) -> tuple[UnitId, ...]:
        """Naming the whole squad means all but the rallier."""
        if len(self.named) > 1 and {*self.named} >= {*squads.mates(fight, self.unit)}:
            return tuple(each for each in self.named if each != self.unit)
        return self.named

    def stunt(self, fight: Fight) -> Stunt | None:
        return squads.stunt_of(fight, squads.of(fight, self.unit)) if self.with_stunt else None

    def effort(self, fight: Fight, rolled: int | None = None) -> Effort:
        stunt, skill = self.stunt(fight), self.skill
        if stunt and stunt.effect == "stand-in" and skill == "operations":
            skill = stunt.skill
        bonus = stunt is not None and stunt.effect == "bonus"
        return Effort(
            self.unit,
            skill,
            squads.of(fight, self.unit).rating(skill),
            bonus=STUNT_BONUS * bonus,
            bonus_from=stunt.name if stunt and bonus else "",
            squad=squads.name_of(fight, self.unit),
            helpers=self.helpers(fight),
            rolled=rolled,
        )

    def squadless(self, fight: Fight) -> str | None:
        if squads.name_of(fight, self.unit):
            return None
        return f"only a squad can be rallied, and {who(self.unit)} is in none"

    def blocked(self, fight: Fight) -> str | None:
        return self.squadless(fight) or next(self._faults(fight), None)

    def _faults(self, fight: Fight) -> Iterator[str]:
        name, stunt = squads.name_of(fight, self.unit), self.stunt(fight)
        stands_in = stunt is not None and stunt.effect == "stand-in"
        if self.with_stunt and stunt is None:
            yield f"{name} has no stunt"
        if stunt and not stunt.covers(self.skill, self.action):
            yield f"{stunt.name} gives only this: {stunt.in_words()}"
        if self.action not in OPEN_TO[self.skill] and not stands_in:
            yield never_fights(self.skill)
        if exchange.owes(fight, self.unit):
            yield f"{who(self.unit)} already owes an action to a rally, and {ONE_DEBT}"
        mates = {*squads.mates(fight, self.unit)} if self.named else set()
        for helper in self.helpers(fight):
            if helper == self.unit:
                yield f"a helper is a further member, and {who(helper)} is the one who rallies"
            if helper not in mates:
                yield f"a helper is a standing member of {name}, which {who(helper)} is not"
            if exchange.owes(fight, helper):
                yield f"{who(helper)} already owes an action to a rally, and {ONE_DEBT}"
            yield from filter(None, (m.veto(fight, FullDefence(helper)) for m in fight.modules))

    def call(self, fight: Fight, check: Check, aim: str) -> Fight:
        """Log the rally, and take the helpers' next actions."""
        effort, stunt = check.effort_of(self.unit), self.stunt(fight)
        using = f", using {stunt.name}" if stunt else ""
        fight = fight.say(f"{who(self.unit)} rallies {effort.name(fight)} to {aim}{using}")
        if not effort.helpers:
            return fight
        for helper in effort.helpers:
            fight = exchange.give_up_action(fight, helper)
        eased = f"the opposing roll falls by {len(effort.helpers)}"
        if check.opposing is None:
            eased = f"{rung(check.difficulty)} falls to {rung(check.needed)}"
        gives = "give up their next actions" if effort.helpers[1:] else "gives up the next action"
        return fight.detail(f"{listed(map(who, effort.helpers))} {gives}: {eased}")

    def defend(self, fight: Fight, check: Check) -> Fight:
        """Ruling: a squad's defence is paid for with the rallier's next action."""
        aim = f"defend with {check.effort_of(self.unit).skill.title()}"
        return self.call(exchange.give_up_action(fight, self.unit), check, aim)


def never_fights(skill: str) -> str:
    return f"{skill.title()} overcomes and creates advantages, and never attacks or defends"


def free_hands(fight: Fight, unit: UnitId) -> list[str]:
    mates = (each for each in squads.mates(fight, unit) if each != unit)
    return fight.names(each for each in mates if not exchange.owes(fight, each))


def threat(fight: Fight, unit: UnitId) -> Check | None:
    """The waiting attack on one of this unit's squad, if its defence has yet to be rolled."""
    if not isinstance(fight.top, Rolling):
        return None
    check, foe = fight.top.check, fight.top.check.opposing
    if (
        check.action != "attack"
        or foe is None
        or foe.rolled is not None
        or foe.rerolled
        or foe.squad
    ):
        return None
    return check if unit != check.own.unit and unit in squads.mates(fight, foe.unit) else None
