"""The attack action."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Self

from msgspec.structs import force_setattr, replace

from tracker.engine.errors import Unreadable
from tracker.engine.language.names import groups, matches
from tracker.engine.language.words import Word
from tracker.engine.ruleset.action import ATTACK, Arg
from tracker.engine.ruleset.kinds import UNITS, UNITS_PRESENT, YES_NO, OneUnit
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, listed, who
from tracker.rules.fate.advice import targets
from tracker.rules.fate.characters.character import CHARACTER, GEAR, SKILL, SQUAD_SKILLS, Track
from tracker.rules.fate.combat import several_targets, usual_defence
from tracker.rules.fate.combat.several_targets import MOST_TARGETS, SHARES, Spreading
from tracker.rules.fate.rolls import check, opposition, teamwork
from tracker.rules.fate.rolls.check import Check
from tracker.rules.fate.rolls.opposition import OnTrack, Result, TheirResult
from tracker.rules.fate.rolls.own_roll import OwnRoll, Rating
from tracker.rules.fate.scene import zones
from tracker.rules.fate.squads import membership
from tracker.rules.fate.squads.rally import Rallying, free_hands


class Victim(OneUnit):
    """One unit, or a tuple of several. A squad's name gets an answer that says how a squad is
    attacked."""

    def parse(self, fight: Fight, word: Word) -> Any:
        try:
            return super().parse(fight, word)
        except Unreadable:
            if not (found := matches(word.text, membership.in_play(fight))):
                if matches(word.text, groups(fight)):
                    raise
                return UNITS_PRESENT.parse(fight, word)
        raise Unreadable(
            f"{found[0]} is a squad: attack one member, and add defend=operations if that member "
            "rallies it to defend as one"
        )


class Attack(OwnRoll, frozen=True):
    """Attack a unit, which defends with Athletics or Fight, or Will against a mental attack. Each
    shift above the defence is a shift of the hit. Against several, as in A,B,C, the total is
    split."""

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
        tuple[UnitId, ...], Arg(UNITS, "Who add +1 each, or help the defender's rally", keyed=True)
    ] = ()
    stunt: Annotated[
        bool, Arg(YES_NO, "The defending squad's stunt holds", keyed=True, ask=False)
    ] = False
    also: Annotated[tuple[UnitId, ...], Arg(UNITS, "Further targets", keyed=True)] = ()
    split: Annotated[
        tuple[int, ...], Arg(SHARES, "Each target's share of the total, as in 5,1,1", keyed=True)
    ] = ()
    weapon: Annotated[
        int | None, Arg(GEAR, "Its weapon's rating, if not the sheet's", keyed=True, ask=False)
    ] = None

    def __post_init__(self) -> None:
        """Of several targets that were typed together, the first is the `target`."""
        given: Any = self.target
        if isinstance(given, tuple):
            force_setattr(self, "target", given[0])
            force_setattr(self, "also", (*given[1:], *self.also))

    @property
    def victims(self) -> list[UnitId]:
        return list(dict.fromkeys((self.target, *self.also)))

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if mark := targets.best_mark(fight, unit, targets.reach(fight, unit)):
            yield cls(unit, mark.unit, cls(unit, mark.unit).given(fight)[0])

    def needs_turn(self, fight: Fight) -> bool:
        return True

    def _track(self, fight: Fight) -> Track:
        return self.track or targets.track_for(fight, self.skill)

    def given(self, fight: Fight) -> tuple[str, int | None]:
        if self.skill:
            return self.skill, self.rating
        afar = zones.apart(fight, self.actor, self.target)
        return targets.weapon(fight, self.actor, self._track(fight), afar=afar), self.rating

    def _rallying(self) -> Rallying | None:
        if self.defend is None or self.defend not in SQUAD_SKILLS:
            return None
        return Rallying(self.target, self.defend, "defend", self.helpers, self.stunt)

    def team(self) -> tuple[UnitId, ...]:
        return () if self._rallying() else teamwork.team(self.actor, self.helpers)

    def _defence(self, fight: Fight, target: UnitId) -> str:
        return self.defend or usual_defence.skill(
            fight, target, self._track(fight), self.given(fight)[0]
        )

    def _on(self, fight: Fight, target: UnitId) -> Check:
        """Ruling: the weapon on a sheet is for physical attacks."""
        track, rallying = self._track(fight), self._rallying()
        if rallying:
            defence = rallying.effort(fight, self.against)
        else:
            defence = check.defence(fight, target, self._defence(fight, target), self.against)
        usual = CHARACTER.of(fight, self.actor).weapon if track == "physical" else 0
        weapon = usual if self.weapon is None else self.weapon
        return Check("attack", self.effort(fight, self.result), defence, track=track, weapon=weapon)

    def check(self, fight: Fight) -> Check:
        first = self._on(fight, self.target)
        if not self.also or len(self.victims) == 1:
            return first
        return replace(
            first, opposing=None, targets=tuple(self._on(fight, u) for u in self.victims)
        )

    def _impossible(self, fight: Fight) -> str | None:
        rallying = self._rallying()
        if reason := (rallying and rallying.squadless(fight)) or super()._impossible(fight):
            return reason
        if len(victims := self.victims) == 1:
            return "a split divides an attack among several targets" if self.split[1:] else None
        if len(victims) > MOST_TARGETS:
            return f"an attack has at most {MOST_TARGETS} targets"
        if rallying:
            return "each of several targets defends alone, and may rally when its roll comes"
        each = (opposition.impossible(fight, self._on(fight, unit)) for unit in victims)
        wrong = self.split and several_targets.fault(self.split, len(victims), self.result)
        return next(filter(None, each), wrong or None)

    def blocked(self, fight: Fight) -> str | None:
        if rallying := self._rallying():
            return super().blocked(fight) or rallying.blocked(fight)
        if self.stunt:
            return "a squad's stunt belongs to a rally: rally attacks with Operations"
        return super().blocked(fight)

    def announce(self, fight: Fight, check: Check) -> Fight:
        skill, victims = check.own.skill, self.victims
        named = listed(map(who, victims))
        fight = fight.say(f"{who(self.actor)} attacks {named} with {skill.title()}")
        for unit in victims:
            if skill == "fight" and zones.apart(fight, self.actor, unit):
                fight = fight.warn(f"{who(unit)} is in another zone, and Fight is for close work")
        rallying = self._rallying()
        return rallying.defend(fight, check) if rallying else fight

    def throw(self, fight: Fight, check: Check) -> Fight:
        """A called total that comes with its split is final."""
        if not check.targets:
            return super().throw(fight, check)
        if self.split and self.result is not None:
            return several_targets.divide(fight, check, self.split)
        return super().throw(fight.push(Spreading(check.units(), self.split)), check)

    def odds(self, fight: Fight) -> Odds | None:
        if len(self.victims) == 1 or self._impossible(fight):
            return super().odds(fight)
        return several_targets.odds(self.roll(fight))

    def label(self, fight: Fight) -> str:
        return f"Attack {listed(map(who, self.victims), most=3)}"

    def asked(self, fight: Fight) -> Sequence[str] | None:
        usual = ("target", "skill", "result", "against", "defend", "track", "helpers", "also")
        return (*usual, "split") if self.also else usual

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        defend = self._defence(fight, self.target)
        return {"skill": self.given(fight)[0], "defend": defend, "track": self._track(fight)}

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        if name == "helpers" and self._rallying():
            return free_hands(fight, self.target)
        if name == "also":
            return fight.names(foe for foe in fight.foes(self.actor) if foe != self.target)
        if name != "target":
            return super().candidates(fight, name)
        rating = targets.reach(fight, self.actor)
        found = targets.marks(fight, self.actor, self._track(fight))
        ranked = [mark.unit for mark in sorted(found, key=lambda mark: -mark.promise(rating(mark)))]
        return fight.names(dict.fromkeys([*ranked, *fight.foes(self.actor)]))
