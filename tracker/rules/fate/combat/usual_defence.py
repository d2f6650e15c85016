"""The skill that a defender rolls when nobody names one."""

from tracker.engine.effects.modifiers import matches
from tracker.engine.ruleset.fields import Option
from tracker.engine.ruleset.kinds import Choice
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.fate.characters import stress
from tracker.rules.fate.characters.character import Track
from tracker.rules.fate.rolls import check, effects
from tracker.rules.fate.rolls.check import DEFENCE, Check

DEFENDING = Option(
    "defence",
    Choice("athletics", "best"),
    "athletics",
    "Fight is met with Athletics, or with Fight where that is better",
    advised="best",
)


def skill(fight: Fight, unit: UnitId, track: Track, against: str) -> str:
    usual = DEFENCE[track]
    if against != "fight" or track != "physical" or DEFENDING.of(fight) != "best":
        return usual
    return max(usual, against, key=lambda each: _at_best(fight, unit, each))


def _at_best(fight: Fight, unit: UnitId, skill: str) -> int:
    """A stunt that is only offered counts too, since another skill would hide the offer."""
    own = check.effort(fight, unit, skill)
    ratings, bonus = [own.rating or 0], 0
    for found in matches(fight, *effects.of_the_defence(Check("attack", own, own))):
        for name, amount in found.changes:
            if name == effects.INSTEAD:
                ratings.append(stress.rating(fight, unit, amount.word) or 0)
            else:
                bonus += amount.at(found.carried.rank)
    return max(ratings) + bonus
