"""The commands that roll for a squad: the rally, and the plan of attack."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.engine.action import Action, Actor, Advice, Arg, Odds, Role
from tracker.engine.errors import refuse_if
from tracker.engine.fight import Fight, Stage
from tracker.engine.kinds import UNITS, YES_NO, Choice
from tracker.engine.text import UnitId, who
from tracker.rules.fate import exchange, ladder, opposition, rolling, squads, tactics
from tracker.rules.fate.aspects import ASPECT
from tracker.rules.fate.characters import CONFLICT, SQUAD_SKILLS
from tracker.rules.fate.checks import Check
from tracker.rules.fate.ladder import RATING, rung
from tracker.rules.fate.opposition import (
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
from tracker.rules.fate.outcomes import PLANS
from tracker.rules.fate.rallying import Rallying, free_hands, threat
from tracker.rules.fate.squads import FOUR_ACTIONS

USUAL_SECOND = "Intercepted Orders"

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

    def needs_turn(self, fight: Fight) -> bool:
        return fight.live

    def _impossible(self, fight: Fight) -> str | None:
        return self.rallying().squadless(fight) or opposition.impossible(fight, self.check(fight))

    def blocked(self, fight: Fight) -> str | None:
        reason = self.rallying().blocked(fight) or self._impossible(fight)
        if reason or not self.needs_turn(fight):
            return reason
        return exchange.action_blocked(fight, self.actor)

    def pay(self, fight: Fight) -> Fight:
        return exchange.spend_action(fight, self.actor)

    def apply(self, fight: Fight) -> Fight:
        refuse_if(self._impossible(fight))
        check = self.check(fight)
        fight = self.rallying().call(self.pay(fight), check, opposition.in_words(fight, check))
        return rolling.begin(fight, check)

    def cost(self, fight: Fight) -> str:
        return "action" if self.needs_turn(fight) else "next action"

    def odds(self, fight: Fight) -> Odds | None:
        return None if self._impossible(fight) else self.check(fight).odds()

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        return free_hands(fight, self.actor) if name == "helpers" else None

    def _of_any_roll(self, fight: Fight) -> list[str]:
        """The boxes that every squad roll has, where there is anything to put in them."""
        helpers = ["helpers"] * bool(free_hands(fight, self.actor))
        return [*helpers, *["stunt"] * bool(squads.of(fight, self.actor).stunt), "result"]

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        stunt = squads.stunt_of(fight, squads.of(fight, self.actor))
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
        if not squads.name_of(fight, unit):
            return
        rating = squads.of(fight, unit).rating("operations")
        if fight.live and (mark := tactics.best_mark(fight, unit, lambda _: rating)):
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
            return replace(check, aspect=self.clear, to=self.to)
        if self.action != "advantage":
            return check
        stunt = self.rallying().stunt(fight)
        if stunt and stunt.effect == "second-aspect":
            check = replace(check, second=self.second or USUAL_SECOND)
        return opposition.about(fight, check, self.aspect, self.on)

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
        if self.second and not self.check(fight).second:
            return "a second aspect takes Codebreakers, and stunt=yes"
        if (self.aspect or self.on) and self.action != "advantage":
            return "only creating an advantage makes an aspect"
        if (self.to or self.clear) and self.action != "overcome":
            return "only an overcome leads to a zone or clears an aspect"
        return None

    def pay(self, fight: Fight) -> Fight:
        if self.action == "defend" and fight.live:
            return exchange.give_up_action(fight, self.actor)
        return super().pay(fight)

    def apply(self, fight: Fight) -> Fight:
        if not self.interrupts(fight):
            return super().apply(fight)
        refuse_if(self._impossible(fight))
        check = self.check(fight)
        fight = self.rallying().defend(fight.pop(), check)
        return rolling.begin(fight, check, check.efforts[1:])

    def label(self, fight: Fight) -> str:
        foe = self.opposition.unit if self.opposition else None
        aim = f"attack {who(foe)}" if foe and self.action == "attack" else self.action
        return f"Rally: {aim}"

    def cost(self, fight: Fight) -> str:
        return super().cost(fight) if fight.live else ""

    def odds(self, fight: Fight) -> Odds | None:
        if self._impossible(fight) or not self.interrupts(fight):
            return super().odds(fight)
        check = self.check(fight)
        return Odds(1 - ladder.chance(check.shifts, check.rolls), of="to hold", guess=check.guess)

    def advice(self, fight: Fight) -> Advice:
        if self.action == "defend":
            return Advice(-1, "a hit would land on every member")
        if self.action != "attack":
            return Advice(-1, "each helper lowers the difficulty by 1")
        alone = tactics.attack_advice(fight, self.check(fight))
        return Advice(alone.score - 0.1, f"as one, with Operations; {alone.why}")  # a miss can hurt

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        if name == "opposition" and self.action == "attack":
            return [OPPOSITION.show(fight, Opposition(unit=foe)) for foe in fight.foes(self.actor)]
        return super().candidates(fight, name)

    def asked(self, fight: Fight) -> Sequence[str] | None:
        if self.interrupts(fight):
            return self._of_any_roll(fight)
        stunt = squads.stunt_of(fight, squads.of(fight, self.actor))
        second = ["second"] * (stunt is not None and stunt.effect == "second-aspect")
        own = {"advantage": ["aspect", "on", *second], "overcome": ["to", "clear"]}
        opposed = self.action == "attack" or bool(self.opposition and self.opposition.unit)
        return [
            *("skill", "action", "opposition"),
            *own.get(self.action, ()),
            *self._of_any_roll(fight),
            *["against", "defend"] * opposed,
            *["track"] * (self.action == "attack"),
        ]

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        usual = {"opposition": rung(USUAL_DIFFICULTY), "track": CONFLICT.of(fight)}
        aspect = {"aspect": opposition.USUAL_ADVANTAGE} if self.action == "advantage" else {}
        return {**super().assumed(fight), **usual, **aspect}


class Plan(SquadRoll, frozen=True):
    """Rally the squad to a plan of attack, with Operations: one good outcome for each shift above
    the difficulty, one bad for each below. Before the start it is paid from the first exchange."""

    verb = "plan"
    title = "Plan of attack"
    key = "p"

    difficulty: Annotated[int, Arg(RATING, "How hard the target is")]
    helpers: Helpers = ()
    stunt: UsesStunt = False
    result: Result = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if squads.name_of(fight, unit):
            yield cls(unit, USUAL_DIFFICULTY)

    def rallying(self) -> Rallying:
        return Rallying(self.actor, "operations", "overcome", self.helpers, self.stunt)

    def check(self, fight: Fight) -> Check:
        return Check("plan", self.rallying().effort(fight, self.result), difficulty=self.difficulty)

    def pay(self, fight: Fight) -> Fight:
        return exchange.give_up_action(fight, self.actor)

    def asked(self, fight: Fight) -> Sequence[str] | None:
        return ["difficulty", *self._of_any_roll(fight)]

    def advice(self, fight: Fight) -> Advice:
        when = "if the fight drags" if fight.live else "to open the fight"
        due = fight.scene.stage is Stage.SETUP and not PLANS.of(fight).shifts
        return Advice(
            1 if due else -0.6, f"{when}; guessing the difficulty at {rung(self.difficulty)}"
        )
