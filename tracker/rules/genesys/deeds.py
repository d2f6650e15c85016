"""Aiming, moving, and the checks that are not attacks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Self

from tracker.dice.narrative import Symbols
from tracker.engine.action import Action, Actor, Advice, Arg, Role
from tracker.engine.fight import Fight
from tracker.engine.kinds import UNIT, YES_NO
from tracker.engine.text import UnitId, listed, who
from tracker.rules.genesys import (
    advice,
    characters,
    checks,
    economy,
    pools,
    ranges,
    shots,
    skills,
    squads,
    turn,
)
from tracker.rules.genesys.characters import SKILL, STATE
from tracker.rules.genesys.economy import Pay
from tracker.rules.genesys.pools import DIFFICULTY, Source
from tracker.rules.genesys.ranges import BAND, BANDS, STEPS
from tracker.rules.genesys.skills import Skill

MOST_AIM = 2
STRAIN_TO_KEEP = 8
"""A second aim is advised only to those with this much strain to spare."""
LEADERSHIP, DISCIPLINE = Skill("Leadership"), Skill("Discipline")
SPECIALITIES = (
    *("crafting", "engineering", "medicine", "skulduggery", "survival", "knowledge"),
    *("mechanics", "computers"),
)
FORMATION_SKILLS = {
    "go-quiet": ("stealth",),
    "search-party": ("survival", "perception"),
    "skirmish": ("perception",),
}

Level = Annotated[int, Arg(DIFFICULTY, "0 Simple, 1 Easy, 2 Average, 3 Hard, up to 5")]


class Aim(Action, frozen=True):
    """Add a Boost to the next attack, or two after aiming twice. Moving loses it."""

    verb = "aim"
    role = Role.MOVE
    key = "i"

    actor: Actor
    pay: Pay = None

    def blocked(self, fight: Fight) -> str | None:
        reason = economy.manoeuvre_blocked(fight, self.actor, self.pay)
        if not reason and STATE.of(fight, self.actor).aim >= MOST_AIM:
            return "aiming adds at most two Boosts"
        return reason

    def apply(self, fight: Fight) -> Fight:
        aim = min(MOST_AIM, STATE.of(fight, self.actor).aim + 1)
        fight = STATE.change(fight.say(f"{who(self.actor)} aims"), self.actor, aim=aim)
        return economy.spend_manoeuvre(fight, self.actor, self.pay)

    def cost(self, fight: Fight) -> str:
        return economy.manoeuvre_cost(fight, self.actor, self.pay)

    def advice(self, fight: Fight) -> Advice:
        unit, price = self.actor, economy.payment(fight, self.actor, self.pay)
        if price == "action" or not advice.can_attack(fight, unit):
            return Advice(-2)
        if price == "strain":
            spare = economy.strain_to_spare(fight, unit) or 0
            fresh = characters.has_strain(fight, unit) and spare >= STRAIN_TO_KEEP
            if not fresh or economy.action_blocked(fight, unit):
                return Advice(-1)
            return Advice(11, "one more Boost, with strain to spare")
        if economy.action_blocked(fight, unit):
            return Advice(0.5, "a Boost on the next turn's attack")
        return Advice(12, "a Boost on the attack, at no cost")


class Move(Action, frozen=True):
    """Spend a manoeuvre on moving, or on anything else that takes one. Name a unit and a range to
    say where the move ends; with no range it is one band closer."""

    verb = "move"
    role = Role.MOVE
    key = "m"

    actor: Actor
    target: Annotated[UnitId | None, Arg(UNIT, "Whom it moves to or from", ask=False)] = None
    range: Annotated[str | None, Arg(BAND, "The range to it afterwards", ask=False)] = None
    pay: Pay = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if fight.imagined and economy.manoeuvre_blocked(fight, unit, None):
            return
        known = STATE.of(fight, unit).ranges
        foes = advice.targets(fight, unit) if known else []
        if not foes or advice.can_attack(fight, unit):
            yield cls(unit)
            return
        nearest = min(foes, key=lambda foe: STEPS[known.get(foe, "extreme")])
        step = STEPS[known.get(nearest, "extreme")]
        yield cls(unit, nearest, BANDS[step - 1 if step else 1])

    def _band(self, fight: Fight, target: UnitId) -> str:
        last = ranges.between(fight, self.actor, target) or "short"
        return self.range or BANDS[max(0, STEPS[last] - 1)]

    def blocked(self, fight: Fight) -> str | None:
        if self.target == self.actor or (self.range and not self.target):
            return "a range is to another unit: name it, as in move Ash Vale short"
        return economy.manoeuvre_blocked(fight, self.actor, self.pay)

    def apply(self, fight: Fight) -> Fight:
        unit, target = self.actor, self.target
        band = target and self._band(fight, target)
        fight = ranges.disengage(STATE.change(fight, unit, aim=0), unit)
        line = f"{who(unit)} moves"
        if target and band:
            fight = ranges.note(fight, unit, target, band)
            line += (
                f" to engage {who(target)}"
                if band == "engaged"
                else f" to {band} range of {who(target)}"
            )
        return economy.spend_manoeuvre(fight.say(line), unit, self.pay)

    def label(self, fight: Fight) -> str:
        if self.target is None:
            return "Move"
        band = self._band(fight, self.target)
        return f"Engage {who(self.target)}" if band == "engaged" else f"Move to {band} range"

    def cost(self, fight: Fight) -> str:
        return economy.manoeuvre_cost(fight, self.actor, self.pay)

    def advice(self, fight: Fight) -> Advice:
        if self.target is None:
            return Advice(-3)
        weapon = shots.arms(fight, self.actor)[0].name
        return Advice(13, f"{weapon} cannot be used on {who(self.target)} from here")


class SkillRoll(checks.Check, frozen=True, tag="genesys.check"):
    name: str

    def about(self, fight: Fight) -> str:
        return f"{who(self.actor)}'s {self.name} check"


class SkillCheck(checks.Rolling, frozen=True):
    """Make a skill check. It is the action of a unit that may take the turn, and free for any
    other. A formation's Boost is added by itself."""

    verb = "check"
    role = Role.ACTION
    key = "c"

    skill: Annotated[Skill, Arg(SKILL, "A core skill, or one on a sheet")]
    difficulty: Level = 2
    formation: Annotated[
        bool, Arg(YES_NO, "no if the formation is no help with this", keyed=True, ask=False)
    ] = True
    free: Annotated[bool, Arg(YES_NO, "It takes no action", keyed=True, ask=False)] = False

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if not fight.imagined and not squads.is_ranked(fight, unit):
            aided = FORMATION_SKILLS.get(squads.in_force(fight, unit), ("perception",))
            yield cls(unit, Skill(aided[0].title()))

    def needs_turn(self, fight: Fight) -> bool:
        return fight.live and not self.free and not turn.blocked(fight, self.actor)

    def _is_action(self, fight: Fight) -> bool:
        return not self.free and turn.go_of(fight, self.actor) is not None

    def rolls(self, fight: Fight) -> Skill:
        return self.skill

    def against(self, fight: Fight) -> Sequence[Source]:
        held = squads.in_force(fight, self.actor)
        aided = self.formation and skills.family(self.skill.name) in FORMATION_SKILLS.get(held, ())
        return pools.difficulty(self.difficulty), ("B" * aided, squads.title(held))

    def blocked(self, fight: Fight) -> str | None:
        if self._is_action(fight) and (reason := economy.action_blocked(fight, self.actor)):
            return f"{reason}; free=yes makes a check that takes none"
        return self.roll_blocked(fight)

    def _named(self) -> str:
        return self.skill.name

    def apply(self, fight: Fight) -> Fight:
        roll = SkillRoll(self.actor, self.recipe(fight), self._named())
        if self._is_action(fight):
            fight = economy.spend_action(fight, self.actor)
        level = pools.DIFFICULTIES[self.difficulty]
        return self.throw(fight.say(f"{who(self.actor)} checks {self._named()}: {level}"), roll)

    def label(self, fight: Fight) -> str:
        return f"Check {self.skill.name} {self.dice(fight)}"

    def cost(self, fight: Fight) -> str:
        return "action" if self._is_action(fight) else ""

    def advice(self, fight: Fight) -> Advice:
        return Advice(-6)

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        return {**super().assumed(fight), "difficulty": "2, Average"}


def specialize_uses(fight: Fight, unit: UnitId) -> int | None:
    """Its ranks in Leadership, unless it is a PC with no sheet."""
    ranks = characters.ranks(fight, unit, LEADERSHIP.name)
    unknown = not ranks and characters.characteristic(fight, unit, "presence") is None
    return None if unknown else ranks


def specialize_left(fight: Fight, unit: UnitId) -> int | None:
    most = specialize_uses(fight, unit)
    return None if most is None else max(0, most - STATE.of(fight, unit).specialized)


class Specialize(SkillCheck, frozen=True):
    """In the Specialize formation, roll Leadership for one Crafting, Engineering, Mechanics,
    Computers, Medicine, Skulduggery, Survival or Knowledge check. A game session allows one for
    each rank in Leadership."""

    verb = "specialize"
    key = ""

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if squads.leads(fight, unit) and squads.formation(fight, unit) == "specialize":
            yield cls(unit, Skill("Medicine"))

    def rolls(self, fight: Fight) -> Skill:
        return LEADERSHIP

    def _named(self) -> str:
        return f"{self.skill.name} with Leadership"

    def blocked(self, fight: Fight) -> str | None:
        unit = self.actor
        if not squads.leads(fight, unit) or squads.in_force(fight, unit) != "specialize":
            return f"{who(unit)} must lead a squad in the Specialize formation"
        if skills.family(self.skill.name) not in SPECIALITIES:
            return f"Specialize serves only for {listed(map(str.title, SPECIALITIES))}"
        if specialize_left(fight, unit) == 0:
            return (
                f"{who(unit)} has no use of Specialize left: one a session per rank in Leadership"
            )
        return super().blocked(fight)

    def apply(self, fight: Fight) -> Fight:
        used = STATE.of(fight, self.actor).specialized + 1
        return super().apply(STATE.change(fight, self.actor, specialized=used))

    def label(self, fight: Fight) -> str:
        return f"Specialize: {self.skill.name} {self.dice(fight)}"

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        return SPECIALITIES if name == "skill" else None


class FearRoll(checks.Check, frozen=True, tag="genesys.fear"):
    def about(self, fight: Fight) -> str:
        return f"{who(self.actor)}'s fear check"

    def effect(self, fight: Fight, symbols: Symbols) -> Fight:
        if symbols.passed:
            return fight
        return squads.disband(
            fight.say(f"{who(self.actor)} is afraid"), self.actor, "a failed fear check"
        )


class Fear(checks.Rolling, frozen=True):
    """Call for a fear check, which is Discipline. A leader who fails loses the squad."""

    verb = "fear"
    key = "F"

    difficulty: Level = 2

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        return ()

    def rolls(self, fight: Fight) -> Skill:
        return DISCIPLINE

    def against(self, fight: Fight) -> Sequence[Source]:
        return (pools.difficulty(self.difficulty),)

    def blocked(self, fight: Fight) -> str | None:
        if fight.units[self.actor].out:
            return f"{who(self.actor)} is out of the fight"
        return self.roll_blocked(fight)

    def apply(self, fight: Fight) -> Fight:
        roll, level = FearRoll(self.actor, self.recipe(fight)), pools.DIFFICULTIES[self.difficulty]
        return self.throw(fight.say(f"{who(self.actor)} faces fear: {level}"), roll)

    def label(self, fight: Fight) -> str:
        return f"Fear {self.dice(fight)}"
