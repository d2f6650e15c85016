"""A character's own rolls: overcome, create an advantage, and attack."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Self

from tracker.engine.action import ATTACK, Action, Actor, Advice, Arg, Odds, Role
from tracker.engine.errors import Unreadable, refuse_if
from tracker.engine.fight import Fight
from tracker.engine.kinds import UNITS, YES_NO, OneUnit
from tracker.engine.names import matches
from tracker.engine.text import UnitId, who
from tracker.engine.words import Word
from tracker.rules.fate import (
    characters,
    checks,
    exchange,
    opposition,
    rolling,
    squads,
    tactics,
    zones,
)
from tracker.rules.fate.characters import CHARACTER, CONFLICT, SKILL, SQUAD_SKILLS, Track
from tracker.rules.fate.checks import DEFENCE, Check, Effort
from tracker.rules.fate.ladder import RATING, rung
from tracker.rules.fate.opposition import (
    USUAL_ADVANTAGE,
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
from tracker.rules.fate.rallying import Rallying, free_hands, never_fights

Skill = Annotated[str, Arg(SKILL, "The skill to roll")]
Rating = Annotated[
    int | None, Arg(RATING, "Its rating in that skill, which is remembered", keyed=True, ask=False)
]


class Deed(Action, frozen=True):
    role = Role.ACTION

    actor: Actor

    def check(self, fight: Fight) -> Check:
        raise NotImplementedError

    def given(self, fight: Fight) -> tuple[str, int | None]:
        """The skill, and its rating if that came with the command."""
        raise NotImplementedError

    def _taught(self, fight: Fight) -> Fight:
        skill, rating = self.given(fight)
        return fight if rating is None else characters.learn(fight, self.actor, skill, rating)

    def effort(self, fight: Fight, result: int | None) -> Effort:
        return checks.effort(self._taught(fight), self.actor, self.given(fight)[0], result)

    def needs_turn(self, fight: Fight) -> bool:
        """Outside a conflict there are no turns to keep."""
        return fight.live

    def _impossible(self, fight: Fight) -> str | None:
        check = self.check(fight)
        skill = check.own.skill
        if skill not in SQUAD_SKILLS:
            return opposition.impossible(fight, check)
        if check.action not in squads.OPEN_TO[skill]:
            return never_fights(skill)
        return f"{skill.title()} is a squad skill, which is rolled by a rally"

    def blocked(self, fight: Fight) -> str | None:
        return exchange.action_blocked(fight, self.actor) or self._impossible(fight)

    def announce(self, fight: Fight, check: Check) -> Fight:
        return fight.say(f"{who(self.actor)} tries to {opposition.in_words(fight, check)}")

    def apply(self, fight: Fight) -> Fight:
        refuse_if(self._impossible(fight))
        check = self.check(fight)
        fight = exchange.spend_action(self._taught(fight), self.actor)
        return rolling.begin(self.announce(fight, check), check)

    def cost(self, fight: Fight) -> str:
        return "action" if fight.live else ""

    def odds(self, fight: Fight) -> Odds | None:
        return None if self._impossible(fight) else self.check(fight).odds()

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        return {"opposition": rung(USUAL_DIFFICULTY), "defend": DEFENCE[CONFLICT.of(fight)]}

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        if name != "skill":
            return None
        own = CHARACTER.of(fight, self.actor).skills
        return list(dict.fromkeys([*sorted(own, key=lambda s: -own[s]), *characters.SKILLS]))


class Overcome(Deed, frozen=True):
    """Get past an obstacle. A tie succeeds at a minor cost, and three shifts earn a boost."""

    verb = "overcome"
    key = "o"

    skill: Skill
    opposition: Against = None
    result: Result = None
    against: TheirResult = None
    defend: TheirSkill = None
    to: To = ""
    clear: Clear = ""
    rating: Rating = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        yield cls(unit, DEFENCE[CONFLICT.of(fight)], Opposition())

    def given(self, fight: Fight) -> tuple[str, int | None]:
        return self.skill, self.rating

    def check(self, fight: Fight) -> Check:
        effort, track = self.effort(fight, self.result), CONFLICT.of(fight)
        check = Check("overcome", effort, track=track, aspect=self.clear, to=self.to)
        return opposition.opposed(fight, check, self.opposition, self.defend, self.against)

    def advice(self, fight: Fight) -> Advice:
        return Advice(
            -0.5, f"{self.skill.title()}, guessing the difficulty at {rung(USUAL_DIFFICULTY)}"
        )


class Advantage(Deed, frozen=True):
    """Create an aspect with a free invoke, or two with style; or gain them on one in play."""

    verb = "advantage"
    title = "Create an advantage"
    key = "v"

    skill: Skill
    opposition: Against = None
    aspect: NewAspect = ""
    on: On = None
    result: Result = None
    against: TheirResult = None
    defend: TheirSkill = None
    rating: Rating = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        yield cls(unit, tactics.forte(fight, unit, "notice"), Opposition(), USUAL_ADVANTAGE)

    def given(self, fight: Fight) -> tuple[str, int | None]:
        return self.skill, self.rating

    def check(self, fight: Fight) -> Check:
        effort, track = self.effort(fight, self.result), tactics.track_for(fight, self.skill)
        check = Check("advantage", effort, track=track)
        check = opposition.opposed(fight, check, self.opposition, self.defend, self.against)
        return opposition.about(fight, check, self.aspect, self.on)

    def advice(self, fight: Fight) -> Advice:
        return tactics.advantage_advice(fight, self.check(fight))

    def asked(self, fight: Fight) -> Sequence[str] | None:
        return ("aspect", "skill", "opposition", "on", "result", "against", "defend")

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        return {**super().assumed(fight), "aspect": USUAL_ADVANTAGE}


class Victim(OneUnit):
    """One unit. A squad's name gets an answer that says how a squad is attacked."""

    def parse(self, fight: Fight, word: Word) -> UnitId:
        try:
            return super().parse(fight, word)
        except Unreadable:
            if not (found := matches(word.text, squads.in_play(fight))):
                raise
        raise Unreadable(
            f"{found[0]} is a squad: attack one member, and add defend=operations if that member "
            "rallies it to defend as one"
        )


class Attack(Deed, frozen=True):
    """Attack a unit, which defends with Athletics, or Will against a mental attack. Each shift
    above the defence is a shift of the hit."""

    verb = "attack"
    key = "a"
    traits = frozenset({ATTACK})

    target: Annotated[UnitId, Arg(Victim(), "Who is attacked")]
    skill: Annotated[str | None, Arg(SKILL, "The skill to roll")] = None
    result: Result = None
    against: TheirResult = None
    defend: Annotated[
        str | None, Arg(SKILL, "The defender's skill; a squad skill is a rally", keyed=True)
    ] = None
    track: OnTrack = None
    rating: Rating = None
    helpers: Annotated[
        tuple[UnitId, ...], Arg(UNITS, "Who help the defender's rally", keyed=True, ask=False)
    ] = ()
    stunt: Annotated[
        bool, Arg(YES_NO, "The defending squad's stunt holds", keyed=True, ask=False)
    ] = False

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if mark := tactics.best_mark(fight, unit, tactics.reach(fight, unit)):
            yield cls(unit, mark.unit, cls(unit, mark.unit).given(fight)[0])

    def needs_turn(self, fight: Fight) -> bool:
        return True

    def _track(self, fight: Fight) -> Track:
        return self.track or tactics.track_for(fight, self.skill)

    def given(self, fight: Fight) -> tuple[str, int | None]:
        if self.skill:
            return self.skill, self.rating
        afar = zones.apart(fight, self.actor, self.target)
        return tactics.weapon(fight, self.actor, self._track(fight), afar=afar), self.rating

    def _rallying(self) -> Rallying | None:
        if self.defend is None or self.defend not in SQUAD_SKILLS:
            return None
        return Rallying(self.target, self.defend, "defend", self.helpers, self.stunt)

    def check(self, fight: Fight) -> Check:
        track, rallying = self._track(fight), self._rallying()
        if rallying:
            defence = rallying.effort(fight, self.against)
        else:
            defence = checks.defence(
                fight, self.target, self.defend or DEFENCE[track], self.against
            )
        return Check("attack", self.effort(fight, self.result), defence, track=track)

    def _impossible(self, fight: Fight) -> str | None:
        rallying = self._rallying()
        return (rallying and rallying.squadless(fight)) or super()._impossible(fight)

    def blocked(self, fight: Fight) -> str | None:
        if rallying := self._rallying():
            return super().blocked(fight) or rallying.blocked(fight)
        if self.helpers or self.stunt:
            return "helpers and a stunt belong to a rally: rally attacks with Operations"
        return super().blocked(fight)

    def announce(self, fight: Fight, check: Check) -> Fight:
        skill = check.own.skill
        fight = fight.say(f"{who(self.actor)} attacks {who(self.target)} with {skill.title()}")
        if skill == "fight" and zones.apart(fight, self.actor, self.target):
            fight = fight.warn(
                f"{who(self.target)} is in another zone, and Fight is for close work"
            )
        rallying = self._rallying()
        return rallying.defend(fight, check) if rallying else fight

    def label(self, fight: Fight) -> str:
        return f"Attack {who(self.target)}"

    def advice(self, fight: Fight) -> Advice:
        return tactics.attack_advice(fight, self.check(fight))

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        track = self._track(fight)
        return {"skill": self.given(fight)[0], "defend": DEFENCE[track], "track": track}

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        if name == "helpers":
            return free_hands(fight, self.target)
        if name != "target":
            return super().candidates(fight, name)
        rating = tactics.reach(fight, self.actor)
        found = tactics.marks(fight, self.actor, self._track(fight))
        ranked = [mark.unit for mark in sorted(found, key=lambda mark: -mark.promise(rating(mark)))]
        return fight.names(dict.fromkeys([*ranked, *fight.foes(self.actor)]))
