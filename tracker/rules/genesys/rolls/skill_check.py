"""A check of any skill, against a difficulty."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.dice.narrative import Symbols
from tracker.engine.effects.uses import Power
from tracker.engine.ruleset.action import Arg, Role
from tracker.engine.ruleset.effect import Situation
from tracker.engine.ruleset.kinds import UNIT, YES_NO
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.rules.genesys.characters import conditions, skills, talents
from tracker.rules.genesys.characters.character import SKILL, STATE
from tracker.rules.genesys.characters.skills import Skill
from tracker.rules.genesys.rolls import checks, dice_pools, effects
from tracker.rules.genesys.rolls.dice_pools import DIFFICULTY, Source
from tracker.rules.genesys.squads import formations, membership
from tracker.rules.genesys.turns import manoeuvres, slot_order

Level = Annotated[int, Arg(DIFFICULTY, "0 Simple, 1 Easy, 2 Average, 3 Hard, up to 5")]

OPPOSED_BY = {
    **dict.fromkeys(("coercion", "leadership"), "discipline"),
    **dict.fromkeys(("stealth", "skulduggery"), "perception"),
    "charm": "cool",
    "deception": "vigilance",
    "perception": "stealth",
}
"""Any other skill is opposed by itself."""
TRICKERY = ("charm", "coercion", "deception")
WAYS_OUT = {conditions.AFLAME: ("coordination", 2), conditions.IMMOBILIZED: ("athletics", 3)}
"""The action that ends Burn, and the one that ends Ensnare."""


def to_escape(fight: Fight, unit: UnitId) -> list[str]:
    """The conditions of the unit's that a check could end."""
    held = [name for name in WAYS_OUT if conditions.tag_of(fight, unit, name)]
    return [name for name in held if name == conditions.AFLAME or STATE.of(fight, unit).ensnared]


class SkillRoll(checks.Check, frozen=True, tag="genesys.check"):
    name: str
    ends: str = ""

    def about(self, fight: Fight) -> str:
        return f"{who(self.actor)}'s {self.name} check"

    def effect(self, fight: Fight, symbols: Symbols) -> Fight:
        freed = self.ends and symbols.passed
        return conditions.lift(fight, self.actor, self.ends) if freed else fight


class Attempt(checks.Rolling, frozen=True):
    """A check that is the action of a unit that may take the turn, and free for any other."""

    role = Role.ACTION

    def is_free(self) -> bool:
        return False

    def needs_turn(self, fight: Fight) -> bool:
        return fight.live and not self.is_free() and not slot_order.blocked(fight, self.actor)

    def is_action(self, fight: Fight) -> bool:
        return not self.is_free() and slot_order.go_of(fight, self.actor) is not None

    def blocked(self, fight: Fight) -> str | None:
        if self.is_action(fight) and (reason := manoeuvres.action_blocked(fight, self.actor)):
            return reason
        return self.roll_blocked(fight)

    def attempt(self, fight: Fight, line: str, check: checks.Check) -> Fight:
        fight = fight.say(line)
        if self.is_action(fight):
            fight = manoeuvres.spend_action(fight, self.actor)
        return self.throw(fight, check)

    def cost(self, fight: Fight) -> str:
        return "action" if self.is_action(fight) else ""


class SkillCheck(Attempt, frozen=True):
    """Make a skill check. It is the action of a unit that may take the turn, and free for any
    other. An opponent's pool becomes its difficulty. A formation's Boost is added by itself."""

    verb = "check"
    key = "c"

    skill: Annotated[Skill, Arg(SKILL, "A core skill, or one on a sheet")]
    difficulty: Level = 2
    formation: Annotated[
        bool, Arg(YES_NO, "no if the formation is no help with this", keyed=True, ask=False)
    ] = True
    free: Annotated[bool, Arg(YES_NO, "It takes no action", keyed=True, ask=False)] = False
    opponent: Annotated[
        UnitId | None, Arg(UNIT, "Who opposes it, if anyone", keyed=True, name="against")
    ] = None
    opposing: Annotated[
        Skill | None, Arg(SKILL, "The opponent's skill", keyed=True, name="with")
    ] = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if membership.is_ranked(fight, unit):
            return
        for skill, level in map(WAYS_OUT.__getitem__, to_escape(fight, unit)):
            yield cls(unit, Skill(skills.title(skill)), level)
        if not fight.imagined:
            yield cls(unit, Skill(skills.title(formations.aided_skill(fight, unit))))

    def is_free(self) -> bool:
        return self.free

    def rolls(self, fight: Fight) -> Skill:
        return self.skill

    def _opposed_by(self) -> Skill:
        usual = OPPOSED_BY.get(skills.family(self.skill.name))
        return self.opposing or (Skill(skills.title(usual)) if usual else self.skill)

    def against(self, fight: Fight) -> Sequence[Source]:
        if self.opponent is None:
            return (dice_pools.difficulty(self.difficulty),)
        pool = dice_pools.own(fight, self.opponent, self._opposed_by()).letters
        dice = pool.replace("P", "C").replace("A", "D"), f"opposed by {self._opposed_by().name}"
        wary = talents.carried(fight, self.opponent, talents.NOBODYS_FOOL)
        if not wary or skills.family(self.skill.name) not in TRICKERY:
            return (dice,)
        upgrades = dice_pools.HARDER * min(wary.rank, effects.MOST_OF_ONE_KIND)
        return dice, (upgrades, Power(self.opponent, wary, 0).named(fight))

    def situations(self, fight: Fight) -> Sequence[Situation]:
        return [each._replace(formed=self.formation) for each in super().situations(fight)]

    def blocked(self, fight: Fight) -> str | None:
        if self.opponent == self.actor or (self.opposing and not self.opponent):
            return "an opposed check is against another unit: name it with against="
        if self.is_action(fight) and (reason := manoeuvres.action_blocked(fight, self.actor)):
            return reason
        return self.roll_blocked(fight)

    def _named(self) -> str:
        return self.skill.name

    def ends(self, fight: Fight) -> str:
        """The condition that it ends if it passes."""
        for name in () if self.opponent else to_escape(fight, self.actor):
            skill, level = WAYS_OUT[name]
            if skills.key(self.skill.name) == skill and self.difficulty >= level:
                return name
        return ""

    def _guess(self, fight: Fight) -> str:
        unit = self.opponent
        guessed = unit and dice_pools.own(fight, unit, self._opposed_by()).guessed
        return f"{who(unit)}'s {self._opposed_by().name} is a guess" if unit and guessed else ""

    def apply(self, fight: Fight) -> Fight:
        roll = SkillRoll(self.actor, self.recipe(fight), self._named(), self.ends(fight))
        level = f": {dice_pools.DIFFICULTIES[self.difficulty]}"
        level = f" against {who(self.opponent)}" if self.opponent else level
        if guess := self._guess(fight):
            fight = fight.warn(guess)
        return self.attempt(fight, f"{who(self.actor)} checks {self._named()}{level}", roll)

    def odds(self, fight: Fight) -> Odds | None:
        odds = super().odds(fight)
        return odds and replace(odds, guess=odds.guess or self._guess(fight))

    def label(self, fight: Fight) -> str:
        return f"Check {self.skill.name} {self.dice(fight)}"

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        if self.opponent:
            return {
                **super().assumed(fight),
                "difficulty": "opposed",
                "with": self._opposed_by().name,
            }
        return {**super().assumed(fight), "difficulty": "2, Average"}
