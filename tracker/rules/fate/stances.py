"""What a character does without dice: full defence, moving, and conceding."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from tracker.engine.action import Action, Actor, Advice, Arg, Role
from tracker.engine.commands.turns import not_live
from tracker.engine.errors import Blocked
from tracker.engine.fight import Fight
from tracker.engine.text import Tone, UnitId, plural, toned, who
from tracker.rules.fate import characters, exchange, stress, tactics, zones
from tracker.rules.fate.exchange import FULL_DEFENCE, PLACE, TURN
from tracker.rules.fate.outcomes import FailedAdvantage
from tracker.rules.fate.rolling import Rolling
from tracker.rules.fate.stress import STRESS

CONCEDED = "conceded"


class FullDefence(Action, frozen=True):
    """Spend the action on full defence: +2 to defend until the next turn."""

    verb = "defend"
    role = Role.ACTION
    title = "Full defence"
    key = "f"

    actor: Actor

    def blocked(self, fight: Fight) -> str | None:
        return exchange.action_blocked(fight, self.actor)

    def apply(self, fight: Fight) -> Fight:
        fight = PLACE.change(exchange.spend_action(fight, self.actor), self.actor, defending=True)
        return fight.say(
            f"{who(self.actor)} goes on full defence: +{FULL_DEFENCE} until the next turn"
        )

    def cost(self, fight: Fight) -> str:
        return "action"

    def advice(self, fight: Fight) -> Advice:
        return Advice(0.02, f"+{FULL_DEFENCE} to defend until the next turn")


class Move(Action, frozen=True):
    """Move one zone, which is free once a turn. Going further, or past an obstacle, is an
    overcome."""

    verb = "move"
    role = Role.MOVE
    key = "m"

    actor: Actor
    zone: Annotated[str, Arg(zones.ZONE, "A zone next to its own")]

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        here = zones.zone_of(fight, unit)
        if zone := _closing(fight, unit) or next((z for z in zones.names(fight) if z != here), ""):
            yield cls(unit, zone)

    def needs_turn(self, fight: Fight) -> bool:
        return fight.live

    def blocked(self, fight: Fight) -> str | None:
        if zones.zone_of(fight, self.actor) == self.zone:
            return f"{who(self.actor)} is already in {self.zone}"
        turn = TURN.of(fight)
        if turn.unit == self.actor and turn.moved:
            return "one zone of movement is free, and the next takes an overcome"
        return None

    def apply(self, fight: Fight) -> Fight:
        if TURN.of(fight).unit == self.actor:
            fight = TURN.change(fight, moved=True)
        return zones.move(fight, self.actor, self.zone)

    def label(self, fight: Fight) -> str:
        return f"Move to {self.zone}"

    def cost(self, fight: Fight) -> str:
        return "free"

    def advice(self, fight: Fight) -> Advice:
        if fight.live and self.zone == _closing(fight, self.actor):
            return Advice(50, "to close in and Fight, guessing that the zones adjoin")
        return Advice(-0.4)

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        here = zones.zone_of(fight, self.actor)
        return [zone for zone in zones.names(fight) if zone != here] if name == "zone" else None


def _closing(fight: Fight, unit: UnitId) -> str:
    """The zone of the unit's best target, if its attack would be better made from there."""
    here = zones.zone_of(fight, unit)
    if not here or exchange.action_blocked(fight, unit) or not tactics.fights_close(fight, unit):
        return ""
    mark = tactics.best_mark(fight, unit, tactics.reach(fight, unit, moving=True))
    return mark.zone if mark and mark.zone != here else ""


class Concede(Action, frozen=True):
    """Leave the conflict on your own terms, before the dice fall: one fate point, and one for
    each consequence taken in it."""

    verb = "concede"
    role = Role.REACTION
    key = "C"

    actor: Actor

    def interrupts(self, fight: Fight) -> bool:
        return any(not isinstance(frame, FailedAdvantage) for frame in fight.waiting)

    def _reward(self, fight: Fight) -> int:
        held = len(stress.consequences(fight, self.actor))
        return 1 + min(held, STRESS.of(fight, self.actor).taken)

    def blocked(self, fight: Fight) -> str | None:
        for frame in fight.waiting:
            in_time = isinstance(frame, Rolling) and not frame.check.begun
            if self.actor in frame.units() and not in_time:
                return "conceding comes before the roll, and these dice have fallen"
        return not_live(fight)

    def apply(self, fight: Fight) -> Fight:
        unit, reward = self.actor, self._reward(fight)
        if fight.units[unit].out:
            raise Blocked(f"{who(unit)} is out of the fight")
        fight = STRESS.change(characters.earn(fight, unit, reward), unit, fell=CONCEDED)
        gain = plural(reward, "fate point")
        return fight.say(f"{who(unit)} {toned('concedes', Tone.WARNING)}, for {gain}").take_out(
            unit
        )

    def label(self, fight: Fight) -> str:
        return f"{who(self.actor)} concedes" if fight.waiting else "Concede"

    def advice(self, fight: Fight) -> Advice:
        return Advice(-2, f"out of the conflict, for {plural(self._reward(fight), 'fate point')}")
