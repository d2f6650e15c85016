"""Getting a weapon ready: reload, prepare and pick up, which are manoeuvres; and repair."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Self

from tracker.engine.errors import Blocked
from tracker.engine.language import names
from tracker.engine.ruleset.action import Action, Actor, Arg
from tracker.engine.ruleset.advice import NOT_ADVISED
from tracker.engine.ruleset.kinds import Text
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.engine.view.view import unless_aliased
from tracker.rules.genesys.advice import closing_in, scores
from tracker.rules.genesys.characters import gear
from tracker.rules.genesys.characters.character import STATE
from tracker.rules.genesys.characters.weapons import ARMOURY, Weapon
from tracker.rules.genesys.turns.manoeuvres import Plain


class Readying(Plain, frozen=True):
    does: ClassVar[str]
    best_score = scores.READY_A_WEAPON

    weapon: Annotated[str | None, Arg(ARMOURY.kind, "Else the first that needs it", ask=False)] = (
        None
    )

    @staticmethod
    def needed(fight: Fight, unit: UnitId, weapon: Weapon) -> bool:
        raise NotImplementedError

    def ready(self, fight: Fight, weapon: Weapon) -> Fight:
        raise NotImplementedError

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        for weapon in () if fight.ended else gear.arms(fight, unit):
            if cls.needed(fight, unit, weapon) and not gear.is_broken(fight, unit, weapon):
                step = closing_in.next_step(fight, unit)
                if not fight.imagined or (step and not step.moves and step.weapon == weapon):
                    yield cls(unit, weapon.name or None, pay=step.pay if step else None)

    def chosen(self, fight: Fight) -> Weapon | None:
        held = (w for w in gear.arms(fight, self.actor) if self.weapon in (None, w.name))
        return next((w for w in held if self.needed(fight, self.actor, w)), None)

    def _nothing(self) -> str:
        return f"{who(self.actor)} has no {self.weapon or 'weapon'} to {self.title.lower()}"

    def unfit(self, fight: Fight) -> str | None:
        return None if self.chosen(fight) else self._nothing()

    def make(self, fight: Fight) -> Fight:
        if (weapon := self.chosen(fight)) is None:
            raise Blocked(self._nothing())
        what = unless_aliased(fight, self.actor, weapon.name and f" {weapon.name}")
        return self.ready(fight.say(f"{who(self.actor)} {self.does}{what}"), weapon)

    def label(self, fight: Fight) -> str:
        return f"{self.title} {self.weapon or 'a weapon'}"


class Reload(Readying, frozen=True):
    """Reload a weapon that has Limited Ammo, or that is out of ammunition."""

    verb = "reload"
    title, does = "Reload", "reloads"
    key = "l"

    @staticmethod
    def needed(fight: Fight, unit: UnitId, weapon: Weapon) -> bool:
        now = gear.handling(fight, unit, weapon)
        return now.dry or now.fired > 0

    def ready(self, fight: Fight, weapon: Weapon) -> Fight:
        return gear.handle(fight, self.actor, weapon, fired=0, dry=False)


class Prepare(Readying, frozen=True):
    """Make one of the manoeuvres that a weapon with Prepare needs before each attack. Before the
    fight it is free."""

    verb = "prepare"
    title, does = "Prepare", "prepares"
    key = "y"

    @staticmethod
    def needed(fight: Fight, unit: UnitId, weapon: Weapon) -> bool:
        return gear.to_prepare(fight, unit, weapon) > 0

    def needs_turn(self, fight: Fight) -> bool:
        return fight.live and super().needs_turn(fight)

    def ready(self, fight: Fight, weapon: Weapon) -> Fight:
        done = gear.handling(fight, self.actor, weapon).prepared + 1
        return gear.handle(fight, self.actor, weapon, prepared=done)


class PickUp(Readying, frozen=True):
    """Pick up a weapon that was dropped."""

    verb = "pick-up"
    title, does = "Pick up", "picks up"
    key = "w"

    @staticmethod
    def needed(fight: Fight, unit: UnitId, weapon: Weapon) -> bool:
        return gear.handling(fight, unit, weapon).dropped

    def ready(self, fight: Fight, weapon: Weapon) -> Fight:
        return gear.handle(fight, self.actor, weapon, dropped=False)


class Repair(Action, frozen=True):
    """Make a damaged item whole again, or all of the unit's."""

    verb = "repair"
    best_score = NOT_ADVISED

    actor: Actor
    item: Annotated[str | None, Arg(Text(names.MAX_NAME), "Else all of them", rest=True)] = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        return ()

    def apply(self, fight: Fight) -> Fight:
        if not (items := sorted(STATE.of(fight, self.actor).damaged)):
            raise Blocked(f"nothing of {who(self.actor)}'s is damaged")
        for item in [names.pick(self.item, items, "damaged item")] if self.item else items:
            fight = gear.damage(fight, self.actor, item, -gear.DESTROYED)
        return fight

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        return sorted(filter(None, STATE.of(fight, self.actor).damaged)) if name == "item" else None
