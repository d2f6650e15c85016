"""The actions other than Fire, and harm by the GM's word."""

from typing import Annotated

from tracker.engine.action import Action, Actor, Advice, Arg, Odds, Role
from tracker.engine.commands import harm
from tracker.engine.fight import Fight
from tracker.engine.kinds import YES_NO
from tracker.engine.text import UnitId, who
from tracker.rules.addons import composure
from tracker.rules.skirmish.troopers import TROOPER, best_cover
from tracker.rules.skirmish.turn import action_blocked, spend_action


class Deed(Action, frozen=True):
    role = Role.ACTION

    actor: Actor

    def blocked(self, fight: Fight) -> str | None:
        return action_blocked(fight, self.actor)


class Rally(Deed, frozen=True):
    """Regain 1d3 Composure, +1 in hard cover, up to the maximum."""

    verb = "rally"
    key = "a"
    traits = frozenset({composure.WHILE_BROKEN})

    result: composure.Regained = None

    def _covered(self, fight: Fight) -> bool:
        return best_cover(TROOPER.of(fight, self.actor)) == "hard"

    def apply(self, fight: Fight) -> Fight:
        unit = self.actor
        if composure.is_broken(fight, unit):
            fight = TROOPER.change(fight, unit, rallies=TROOPER.of(fight, unit).rallies + 1)
        fight = spend_action(fight, unit, "a Rally").say(f"{who(unit)} rallies")
        return composure.recover(fight, unit, self._covered(fight), self.result)

    def odds(self, fight: Fight) -> Odds:
        return composure.recovery_odds(fight, self.actor, self._covered(fight))

    def advice(self, fight: Fight) -> Advice:
        return composure.recovery_advice(fight, self.actor)


class Overwatch(Deed, frozen=True):
    """Until its next activation the unit may fire at any enemy that moves into its sight, once per
    enemy activation and never Unstable."""

    verb = "overwatch"
    key = "o"
    best_score = 0.5

    def apply(self, fight: Fight) -> Fight:
        fight = spend_action(fight, self.actor, "Overwatch")
        fight = fight.say(f"{who(self.actor)} goes on Overwatch")
        return TROOPER.change(fight, self.actor, overwatch=True)

    def advice(self, fight: Fight) -> Advice:
        return Advice(0.5, "a shot at whoever moves into sight")


class Breach(Deed, frozen=True):
    """Spend the action on a door or a window. There is no roll: the GM says whether it opens."""

    verb = "breach"
    key = "b"
    best_score = -6

    opens: Annotated[bool | None, Arg(YES_NO, "Whether it opens", keyed=True)] = None

    def apply(self, fight: Fight) -> Fight:
        outcome = {None: "the GM says whether it opens", True: "it opens", False: "it holds"}
        fight = spend_action(fight, self.actor, "a Breach")
        return fight.say(f"{who(self.actor)} breaches: {outcome[self.opens]}")

    def advice(self, fight: Fight) -> Advice:
        return Advice(-6)


class Pin(composure.Suppress, frozen=True):
    verb = "pin"
    key = "P"


class Damage(harm.Damage, frozen=True):
    """Take Composure off, with no saves."""

    def affect(self, fight: Fight, unit: UnitId) -> Fight:
        return composure.lose(fight, unit, self.amount)


class Heal(harm.Heal, frozen=True):
    """Give Composure back, up to the maximum."""

    def affect(self, fight: Fight, unit: UnitId) -> Fight:
        return composure.regain(fight, unit, self.amount)
