"""What effects can say in this game, and the hit that they may soften."""

from collections.abc import Mapping, Sequence

from tracker.engine.effects import reactions
from tracker.engine.effects.modifiers import applied, bracketed, modifiers, total
from tracker.engine.effects.offering import Pending
from tracker.engine.effects.using_up import use_up
from tracker.engine.ruleset.effect import (
    ATTACK,
    ATTACKED,
    HIT,
    MOVING,
    ROLLS,
    Changeable,
    Situation,
)
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.rules.addons import composure
from tracker.rules.skirmish.combat.shot import Shot

CHANGES = {
    "bonus": Changeable("Added to the 2d6, within 2 to 12; on initiative, to its side's d6"),
    "damage": Changeable(
        "Added to each hit; on a hit, to all that is lost", (ATTACK, ATTACKED, HIT)
    ),
    "rally": Changeable("Composure regained by a Rally", (ROLLS,)),
    "move": Changeable("Inches of Movement", (MOVING,)),
}
DAMAGE = frozenset({"damage"})
OF_A_SHOT = DAMAGE | {"bonus"}
ON_WORDS: Mapping[str, Sequence[str]] = {
    "range": ("near", "far"),
    "cover": ("open", "soft", "hard"),
    "deed": ("fire", "rally"),
    **{word: (word,) for word in ("ranged", "stable", "unstable", "blind", "running", "overwatch")},
}
ON_LIMITS: Mapping[str, Sequence[str]] = {
    **{word: (ATTACK, ATTACKED, HIT) for words in ON_WORDS.values() for word in words},
    "rally": (ROLLS,),
    ROLLS: (ATTACK, ROLLS),
}


def words(shot: Shot, *, overwatch: bool) -> tuple[str, ...]:
    held = {
        "stable": shot.stable,
        "unstable": shot.unstable,
        "blind": shot.blind,
        "running": shot.running,
        "overwatch": overwatch,
    }
    where = ("far" if shot.row else "near", "open" if shot.cover == "none" else shot.cover)
    return "fire", "ranged", *where, *(word for word, holds in held.items() if holds)


def felt(fight: Fight, unit: UnitId, words: Sequence[str] = ()) -> int:
    """What the unit's own effects add to any Composure that a hit costs it."""
    return total(modifiers(fight, Situation(unit, frozenset((HIT, *words)), DAMAGE)), "damage")


def after_effects(loss: int, change: int) -> int:
    return max(0, loss + change) if loss else 0


class Losing(Pending, frozen=True, tag="skirmish.losing"):
    """Composure that is about to be lost, to a shot by the `shooter` or to the GM's word."""

    unit: UnitId
    loss: int
    words: tuple[str, ...] = ()
    shooter: UnitId | None = None

    def units(self) -> Sequence[UnitId]:
        return (self.unit, self.shooter) if self.shooter else (self.unit,)

    def situations(self, fight: Fight) -> Sequence[Situation]:
        return (Situation(self.unit, frozenset((HIT, *self.words)), DAMAGE),)

    def about(self, fight: Fight) -> str:
        return f"{who(self.unit)} is about to lose {self.loss} Composure"

    def outlook(self, fight: Fight) -> Odds:
        loss = after_effects(self.loss, felt(fight, self.unit, self.words))
        return Odds(None, loss, unit="lost", exact=True)

    def resume(self, fight: Fight) -> Fight:
        spent, found = applied(fight, own := self.situations(fight)), modifiers(fight, *own)
        if found:
            fight = fight.detail(f"a loss of {self.loss}{bracketed(found, 'damage')}")
        if loss := after_effects(self.loss, total(found, "damage")):
            return use_up(composure.lose(fight, self.unit, loss), spent)
        return use_up(fight.say(f"{who(self.unit)} is unharmed"), spent)


def hit(fight: Fight, losing: Losing) -> Fight:
    return reactions.before(fight, losing)
