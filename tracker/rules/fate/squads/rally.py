"""The rally: who may call one and help, what its stunt gives, what it costs, and its command."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.errors import refuse_if
from tracker.engine.ruleset.action import Action, Actor, Arg, Role
from tracker.engine.ruleset.effect import Situation
from tracker.engine.ruleset.kinds import UNITS, YES_NO, Choice
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, listed, who
from tracker.rules.fate.advice import targets
from tracker.rules.fate.characters.character import CONFLICT, SQUAD_SKILLS
from tracker.rules.fate.combat.full_defence import FullDefence
from tracker.rules.fate.rolls import effects, ladder, opposition, rolling_and_invoking
from tracker.rules.fate.rolls.check import Check, Effort
from tracker.rules.fate.rolls.ladder import rung
from tracker.rules.fate.rolls.opposition import (
    OPPOSITION,
    USUAL_DIFFICULTY,
    Against,
    Clear,
    NewAspect,
    On,
    OnTrack,
    Opposition,
    Result,
    TheirResult,
    TheirSkill,
    To,
)
from tracker.rules.fate.rolls.rolling_and_invoking import Rolling
from tracker.rules.fate.scene import contest
from tracker.rules.fate.scene.aspects import ASPECT
from tracker.rules.fate.squads import membership
from tracker.rules.fate.squads.membership import OPEN_TO
from tracker.rules.fate.squads.squad_stunts import FOUR_ACTIONS, Stunt
from tracker.rules.fate.turns import turn_order

ONE_DEBT = "nobody can owe two actions"


class Rallying(Struct, frozen=True):
    """One member's call on the squad, to roll `skill` for one of the four actions or a plan."""

    unit: UnitId
    skill: str
    action: str
    named: tuple[UnitId, ...] = ()
    with_stunt: bool = False

    def helpers(self, fight: Fight) -> tuple[UnitId, ...]:
        """Naming the whole squad means all but the rallier."""
        if len(self.named) > 1 and {*self.named} >= {*membership.mates(fight, self.unit)}:
            return tuple(each for each in self.named if each != self.unit)
        return self.named

    def stunt(self, fight: Fight) -> Stunt | None:
        return (
            membership.stunt_of(fight, membership.of(fight, self.unit)) if self.with_stunt else None
        )

    def effort(self, fight: Fight, rolled: int | None = None) -> Effort:
        stunt = self.stunt(fight)
        return Effort(
            self.unit,
            self.skill,
            membership.of(fight, self.unit).rating(self.skill),
            stunt=stunt.name if stunt else "",
            squad=membership.name_of(fight, self.unit),
            helpers=self.helpers(fight),
            rolled=rolled,
        )

    def squadless(self, fight: Fight) -> str | None:
        if membership.name_of(fight, self.unit):
            return None
        return f"only a squad can be rallied, and {who(self.unit)} is in none"

    def blocked(self, fight: Fight) -> str | None:
        return self.squadless(fight) or next(self._faults(fight), None)

    def _faults(self, fight: Fight) -> Iterator[str]:
        name, stunt = membership.name_of(fight, self.unit), self.stunt(fight)
        stands_in = stunt is not None and stunt.effect == "stand-in"
        if self.with_stunt and stunt is None:
            yield f"{name} has no stunt"
        if stunt and not stunt.covers(self.skill, self.action):
            yield f"{stunt.name} gives only this: {stunt.in_words()}"
        if self.action not in (*OPEN_TO[self.skill], "plan") and not stands_in:
            yield never_fights(self.skill)
        if turn_order.owes(fight, self.unit):
            yield _in_debt(fight, self.unit)
        mates = {*membership.mates(fight, self.unit)} if self.named else set()
        for helper in self.helpers(fight):
            if helper == self.unit:
                yield f"a helper is a further member, and {who(helper)} is the one who rallies"
            if helper not in mates:
                yield f"a helper is a standing member of {name}, which {who(helper)} is not"
            if turn_order.owes(fight, helper):
                yield _in_debt(fight, helper)
            yield from filter(None, (m.veto(fight, FullDefence(helper)) for m in fight.modules[1:]))

    def call(self, fight: Fight, check: Check, aim: str) -> Fight:
        """Log the rally, and take the helpers' next actions."""
        effort, stunt = check.effort_of(self.unit), self.stunt(fight)
        using = f", using {stunt.name}" if stunt else ""
        fight = fight.say(f"{who(self.unit)} rallies {effort.name(fight)} to {aim}{using}")
        if not effort.helpers:
            return fight
        for helper in effort.helpers:
            fight = turn_order.give_up_action(fight, helper)
        eased = f"the opposing roll falls by {len(effort.helpers)}"
        if check.action == "contest":
            eased = f"the roll counts {len(effort.helpers)} higher"
        elif check.opposing is None:
            eased = f"{rung(check.difficulty)} falls to {rung(check.needed)}"
        gives = "give up their next actions" if effort.helpers[1:] else "gives up the next action"
        return fight.detail(f"{listed(map(who, effort.helpers))} {gives}: {eased}")

    def defend(self, fight: Fight, check: Check) -> Fight:
        """Ruling: a squad's defence is paid for with the rallier's next action."""
        aim = f"defend with {check.effort_of(self.unit).skill.title()}"
        return self.call(turn_order.give_up_action(fight, self.unit), check, aim)


def _in_debt(fight: Fight, unit: UnitId) -> str:
    return f"{who(unit)} already owes an action to {turn_order.debt(fight, unit)}, and {ONE_DEBT}"


def never_fights(skill: str) -> str:
    return f"{skill.title()} overcomes and creates advantages, and never attacks or defends"


def free_hands(fight: Fight, unit: UnitId) -> list[str]:
    mates = (each for each in membership.mates(fight, unit) if each != unit)
    return fight.names(each for each in mates if not turn_order.owes(fight, each))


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
    return check if unit != check.own.unit and unit in membership.mates(fight, foe.unit) else None


Helpers = Annotated[
    tuple[UnitId, ...], Arg(UNITS, "Who give up their next action, for -1 each", keyed=True)
]
UsesStunt = Annotated[bool, Arg(YES_NO, "The stunt's situation holds", keyed=True)]


class SquadRoll(Action, frozen=True):
    role = Role.ACTION

    actor: Actor

    def rallying(self) -> Rallying:
        raise NotImplementedError

    def check(self, fight: Fight) -> Check:
        raise NotImplementedError

    def roll(self, fight: Fight) -> Check:
        return effects.changed(fight, self.check(fight))

    def situations(self, fight: Fight) -> Sequence[Situation]:
        return effects.situations(effects.stood_in(fight, self.check(fight)))

    def needs_turn(self, fight: Fight) -> bool:
        return fight.live

    def _impossible(self, fight: Fight) -> str | None:
        return self.rallying().squadless(fight) or opposition.impossible(fight, self.check(fight))

    @classmethod
    def best_now(cls, fight: Fight, unit: UnitId) -> float:
        return -inf if fight.live and turn_order.action_blocked(fight, unit) else cls.best_score

    def blocked(self, fight: Fight) -> str | None:
        reason = self.rallying().blocked(fight) or self._impossible(fight)
        reason = reason or contest.blocked(fight, self.check(fight))
        if reason or not self.needs_turn(fight):
            return reason
        return turn_order.action_blocked(fight, self.actor)

    def pay(self, fight: Fight) -> Fight:
        return turn_order.spend_action(fight, self.actor)

    def apply(self, fight: Fight) -> Fight:
        refuse_if(self._impossible(fight))
        check = self.roll(fight)
        fight = self.rallying().call(
            self.pay(contest.take_part(fight, check)), check, opposition.in_words(fight, check)
        )
        return rolling_and_invoking.begin(fight, check)

    def cost(self, fight: Fight) -> str:
        return "action" if self.needs_turn(fight) else "next action"

    def odds(self, fight: Fight) -> Odds | None:
        return None if self._impossible(fight) else contest.odds(self.roll(fight))

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        return free_hands(fight, self.actor) if name == "helpers" else None

    def _of_any_roll(self, fight: Fight) -> list[str]:
        """The boxes that every squad roll has, where there is anything to put in them."""
        helpers = ["helpers"] if free_hands(fight, self.actor) else []
        return [*helpers, *(["stunt"] if membership.of(fight, self.actor).stunt else []), "result"]

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        stunt = membership.stunt_of(fight, membership.of(fight, self.actor))
        return {"stunt": f"no; {stunt.name} is {stunt.in_words()}"} if stunt else {}


class Rally(SquadRoll, frozen=True):
    """Give up your action to roll a squad skill, if most of the others go along. The result holds
    for the whole squad. To defend, it may cut in on an attack, and costs your next action."""

    verb = "rally"
    key = "y"

    skill: Annotated[str, Arg(Choice(*SQUAD_SKILLS), "The squad skill")]
    action: Annotated[str, Arg(Choice(*FOUR_ACTIONS), "What the squad does")]
    opposition: Against = None
    aspect: NewAspect = ""
    helpers: Helpers = ()
    stunt: UsesStunt = False
    result: Result = None
    against: TheirResult = None
    defend: TheirSkill = None
    track: OnTrack = None
    on: On = None
    second: Annotated[str, Arg(ASPECT, "The further aspect from Codebreakers", keyed=True)] = ""
    to: To = ""
    clear: Clear = ""

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if not membership.name_of(fight, unit):
            return
        rating = membership.of(fight, unit).rating("operations")
        if contest.party_of(fight, unit) is not None:
            yield cls(unit, "operations", "overcome")
        elif fight.live and (mark := targets.best_mark(fight, unit, lambda _: rating)):
            yield cls(unit, "operations", "attack", Opposition(unit=mark.unit))
        else:
            yield cls(unit, "operations", "overcome", Opposition())

    def rallying(self) -> Rallying:
        return Rallying(self.actor, self.skill, self.action, self.helpers, self.stunt)

    def needs_turn(self, fight: Fight) -> bool:
        return self.action == "attack" or (fight.live and self.action != "defend")

    def interrupts(self, fight: Fight) -> bool:
        return self.action == "defend" and threat(fight, self.actor) is not None

    def check(self, fight: Fight) -> Check:
        effort = self.rallying().effort(fight, self.result)
        if self.action == "defend" and (attack := threat(fight, self.actor)):
            return replace(attack, opposing=effort)
        check = Check(self.action, effort, track=self.track or CONFLICT.of(fight))
        check = opposition.opposed(fight, check, self.opposition, self.defend, self.against)
        if self.action == "overcome":
            return opposition.in_scene(
                fight, replace(check, aspect=self.clear, to=self.to), self.opposition
            )
        if self.action != "advantage":
            return check
        return opposition.about(fight, replace(check, second=self.second), self.aspect, self.on)

    def roll(self, fight: Fight) -> Check:
        """An attack that it cuts in on has had its effects."""
        cuts_in = self.interrupts(fight)
        return effects.with_defence(fight, self.check(fight)) if cuts_in else super().roll(fight)

    def situations(self, fight: Fight) -> Sequence[Situation]:
        if not self.interrupts(fight):
            return super().situations(fight)
        return effects.of_the_defence(effects.defence_stood_in(fight, self.check(fight)))

    def _impossible(self, fight: Fight) -> str | None:
        aimless = self.opposition is None and self.against is None
        if aimless and self.action == "attack":
            return "an attack needs a target"
        unfixed = aimless or (self.opposition and self.opposition.unit)
        if unfixed and self.action == "defend" and not self.interrupts(fight):
            return "a squad defends against an attack that is waiting, or against a difficulty"
        return super()._impossible(fight)

    def blocked(self, fight: Fight) -> str | None:
        if reason := super().blocked(fight):
            return reason
        if self.second and not effects.may_give_a_second(fight, self.check(fight)):
            return "a second aspect takes Codebreakers, and stunt=yes"
        if (self.aspect or self.on is not None) and self.action != "advantage":
            return "only creating an advantage makes an aspect"
        if (self.to or self.clear) and self.action != "overcome":
            return "only an overcome leads to a zone or clears an aspect"
        return None

    def pay(self, fight: Fight) -> Fight:
        if self.action == "defend" and fight.live:
            return turn_order.give_up_action(fight, self.actor)
        return super().pay(fight)

    def apply(self, fight: Fight) -> Fight:
        if not self.interrupts(fight):
            return super().apply(fight)
        refuse_if(self._impossible(fight))
        check = self.roll(fight)
        fight = self.rallying().defend(fight.pop(), check)
        return rolling_and_invoking.begin(fight, check, check.efforts[1:])

    def label(self, fight: Fight) -> str:
        foe = self.opposition.unit if self.opposition else None
        aim = f"attack {who(foe)}" if foe and self.action == "attack" else self.action
        return f"Rally: {aim}"

    def cost(self, fight: Fight) -> str:
        return super().cost(fight) if fight.live else ""

    def odds(self, fight: Fight) -> Odds | None:
        if self._impossible(fight) or not self.interrupts(fight):
            return super().odds(fight)
        check = self.roll(fight)
        return Odds(1 - ladder.chance(check.shifts, check.rolls), of="to hold", guess=check.guess)

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        if name == "opposition" and self.action == "attack":
            return [OPPOSITION.show(fight, Opposition(unit=foe)) for foe in fight.foes(self.actor)]
        return super().candidates(fight, name)

    def asked(self, fight: Fight) -> Sequence[str] | None:
        if self.interrupts(fight):
            return self._of_any_roll(fight)
        stunt = membership.stunt_of(fight, membership.of(fight, self.actor))
        second = ["second"] if stunt is not None and stunt.effect == "second-aspect" else []
        own = {"advantage": ["aspect", "on", *second], "overcome": ["to", "clear"]}
        opposed = self.action == "attack" or bool(self.opposition and self.opposition.unit)
        return [
            *("skill", "action", "opposition"),
            *own.get(self.action, ()),
            *self._of_any_roll(fight),
            *(["against", "defend"] if opposed else []),
            *(["track"] if self.action == "attack" else []),
        ]

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        usual = {"opposition": rung(USUAL_DIFFICULTY), "track": CONFLICT.of(fight)}
        if self.action == "advantage" and not self.rallying().squadless(fight):
            where = opposition.whereabouts(fight, self.check(fight))
            usual |= {"aspect": opposition.USUAL_ADVANTAGE, "on": where}
        return {**super().assumed(fight), **usual}
