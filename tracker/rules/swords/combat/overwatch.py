"""Shooting: in a fighter's own turn, or on Overwatch, held until a melee round ends."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.engine.ruleset.action import ATTACK, Action, Actor, Arg, Role, Target
from tracker.engine.ruleset.effect import Situation
from tracker.engine.ruleset.frames import Decision, Done, Question
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, plural, who
from tracker.engine.view.view import private
from tracker.rules.addons.retreat import MOOT
from tracker.rules.swords.advice import scores
from tracker.rules.swords.characters import weapons
from tracker.rules.swords.characters.combat_pool import is_spent, likely_dice
from tracker.rules.swords.characters.fighter import FIGHTER, SO_FAR, present
from tracker.rules.swords.combat import archery, locks, wounds
from tracker.rules.swords.options import OVERWATCH
from tracker.rules.swords.rolls import effects, opposed_pools, rolling
from tracker.rules.swords.rolls.rolling import Called, DiceOr, Hand, Throws
from tracker.rules.swords.turns import turn

NO_DEFENCE = (0, opposed_pools.MANOEUVRE_TN)


def unable(fight: Fight, unit: UnitId) -> str | None:
    if not OVERWATCH.of(fight):
        return "Overwatch is off: option overwatch=on allows it"
    if not (FIGHTER.of(fight, unit).missile or fight.units[unit].is_pc):
        return f"Overwatch is for a ranged fighter: give {who(unit)} dice to shoot with missile=N"
    return f"{who(unit)} is Locked, and cannot shoot" if locks.is_locked(fight, unit) else None


class Watch(Action, frozen=True):
    """Spend the action to hold one shot, for a bout whose melee round ends this phase."""

    verb = "overwatch"
    role = Role.ACTION
    key = "V"
    best_score = scores.OVERWATCH_ON_A_BOUT

    actor: Actor

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if OVERWATCH.of(fight) and fight.live and not unable(fight, unit):
            declared = turn.declaration(fight, unit)
            if FIGHTER.of(fight, unit).missile or (declared and declared.deed == "overwatch"):
                yield cls(unit)

    def needs_turn(self, fight: Fight) -> bool:
        return not unable(fight, self.actor)

    def blocked(self, fight: Fight) -> str | None:
        return unable(fight, self.actor) or turn.action_blocked(fight, self.actor, "overwatch")

    def apply(self, fight: Fight) -> Fight:
        fight = SO_FAR.change(
            turn.execute(fight, self.actor, "overwatch"), self.actor, watching=True
        )
        return fight.say(f"{who(self.actor)} is on Overwatch")

    def cost(self, fight: Fight) -> str:
        return "action"


def shots(fight: Fight, members: Sequence[UnitId]) -> list["Opening"]:
    """As a melee round ends, early or not. Whoever sat it out, still Locked, is a mark too."""
    if not OVERWATCH.of(fight):
        return []
    idle = (foe for unit in members for foe in locks.foes(fight, unit))
    marks = tuple(dict.fromkeys((*members, *(f for f in idle if not locks.in_bout(fight, f)))))
    watchers = (unit for unit in fight.standing() if SO_FAR.of(fight, unit).watching)
    return [Opening(unit, marks) for unit in watchers]


class Opening(Decision, frozen=True, tag="swords.opening"):
    unit: UnitId
    bout: tuple[UnitId, ...]

    def units(self) -> Sequence[UnitId]:
        return (self.unit,)

    def question(self, fight: Fight) -> Question:
        unit = self.unit
        if not (present(fight, unit) and SO_FAR.of(fight, unit).watching) or unable(fight, unit):
            return MOOT
        foes = [u for u in self.bout if present(fight, u) and fight.side(u) != fight.side(unit)]
        if not (foes := [foe for foe in foes if archery.has_sight(fight, unit, foe)]):
            return MOOT
        foes.sort(key=lambda foe: (is_spent(fight, foe), likely_dice(fight, foe)))
        return Question(
            f"A melee round has ended: does {who(unit)} shoot into it?",
            (unit,),
            [*([Done()] if is_spent(fight, foes[0]) else []), *(Shoot(unit, foe) for foe in foes)],
            optional=True,
            declining="Hold the shot",
            at_stake="An Overwatch shot",
        )


def marks(fight: Fight, unit: UnitId) -> list[UnitId]:
    """Its foes, best first: those it has dice for, not hidden, clear of friends, and easiest."""

    def rank(foe: UnitId) -> tuple[int, ...]:
        dice, risky = archery.dice_at(fight, unit, foe), bool(archery.at_risk(fight, unit, foe))
        return not dice, fight.units[foe].hidden, is_spent(fight, foe), risky, -dice

    return sorted(fight.foes(unit), key=rank)


class Shoot(Action, frozen=True):
    """Shoot at anyone in sight, for the action, less a die for each missile-range of squares and
    two for cover; a miss into a bout may hit a friend. From Overwatch it loses no dice and risks
    nobody. Any success hits."""

    verb = "shoot"
    role = Role.ACTION
    key = "K"
    traits = frozenset({ATTACK})
    best_score = scores.AS_DECLARED

    actor: Actor
    target: Target
    how: Annotated[
        int | str | None, Arg(DiceOr("hit", "miss"), "Dice, or the outcome", name="dice")
    ] = None
    result: Called = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if FIGHTER.of(fight, unit).missile and fight.live and not locks.is_locked(fight, unit):
            yield from (cls(unit, foe) for foe in marks(fight, unit)[:1])

    def interrupts(self, fight: Fight) -> bool:
        """It is the shot that was held."""
        return isinstance(fight.top, Opening) and fight.top.unit == self.actor

    def needs_turn(self, fight: Fight) -> bool:
        return not (self.interrupts(fight) or self._unable(fight))

    def _unable(self, fight: Fight) -> str | None:
        unit = self.actor
        if not (FIGHTER.of(fight, unit).missile or fight.units[unit].is_pc):
            return f"shooting is for a ranged fighter: give {who(unit)} dice with missile=N"
        if SO_FAR.of(fight, unit).watching:
            return f"{who(unit)} shoots only from Overwatch, as a melee round ends"
        return f"{who(unit)} is Locked, and cannot shoot" if locks.is_locked(fight, unit) else None

    def blocked(self, fight: Fight) -> str | None:
        unit, target, top = self.actor, self.target, fight.top
        if isinstance(top, Opening) and self.interrupts(fight):
            if target not in top.bout or not present(fight, target):
                return f"{who(target)} is not in the bout whose melee round has ended"
        elif reason := self._unable(fight) or turn.action_blocked(fight, unit, "shoot", target):
            return reason
        elif target == unit or not present(fight, target):
            return f"{who(target)} is no other fighter who stands"
        if not archery.has_sight(fight, unit, target):
            return f"{who(unit)} has no sight of {who(target)}"
        most = FIGHTER.of(fight, unit).missile
        if most and isinstance(self.how, int) and self.how > most:
            return f"nobody spends more than the pool: {who(unit)} shoots with {most} dice"
        if (told := self._told(fight)) and told <= sum(self._lost(fight).values()):
            return f"no die is left for the shot: {self.cost(fight)}"
        return None

    def _told(self, fight: Fight) -> int:
        return self.how if isinstance(self.how, int) else FIGHTER.of(fight, self.actor).missile

    def _lost(self, fight: Fight) -> dict[str, int]:
        return {} if self.interrupts(fight) else archery.penalties(fight, self.actor, self.target)

    def _hand(self, fight: Fight) -> Hand:
        told, tn = self._told(fight), weapons.shot_tn(fight, self.actor)
        count = (told or likely_dice(fight, self.actor) // 2) - sum(self._lost(fight).values())
        found = effects.of(fight, self.situations(fight))
        return Hand(self.actor, max(1, count), tn, "shoot", guessed=not told, modifiers=found)

    def cost(self, fight: Fight) -> str:
        lost = ", ".join(f"−{dice} {why}" for why, dice in self._lost(fight).items())
        told = plural(self._told(fight), "die", "dice") if self._told(fight) else ""
        return " ".join(filter(None, (told, lost)))

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        if name != "target" or self.interrupts(fight):
            return None
        return fight.names(marks(fight, self.actor))

    def situations(self, fight: Fight) -> Sequence[Situation]:
        called = self.result is not None or isinstance(self.how, str)
        return effects.attack(fight, self.actor, self.target, effects.RANGED, called=called)

    def apply(self, fight: Fight) -> Fight:
        unit, target, hand, lost = self.actor, self.target, self._hand(fight), self._lost(fight)
        shoots = f"{who(unit)} shoots at {who(target)}"
        working = private(fight, unit, f" ({self.cost(fight)})" if lost else "")
        held = self.interrupts(fight) or SO_FAR.of(fight, unit).watching
        fight = SO_FAR.change(
            fight.pop() if self.interrupts(fight) else fight, unit, watching=False
        )
        if not held and turn.is_pending(fight, unit) and fight.live:
            fight = turn.execute(fight, unit, "shoot")
        if self.how == "hit":
            fight, force = fight.say(f"{shoots}, and hits"), weapons.shot_force(fight, unit)
            return wounds.landed_by_word(fight, target, 0, effects.RANGED, force)
        if self.how == "miss":
            fight = fight.say(f"{shoots}, and misses")
            return fight if held else archery.missed(fight, unit, target)
        fight, hand = rolling.call(fight.say(shoots + working), hand, self.result)
        return Shot((hand, Hand(target, *NO_DEFENCE, "")), strays=not held).go_on(fight)

    def label(self, fight: Fight) -> str:
        return f"Shoot {who(self.target)}"

    def odds(self, fight: Fight) -> Odds | None:
        if isinstance(self.how, str):
            return None
        hand = self._hand(fight)
        guess = "a plain pool" if hand.guessed else ""
        return replace(
            wounds.odds(fight, hand, NO_DEFENCE, self.target, effects.RANGED), guess=guess
        )


class Shot(Throws, frozen=True, tag="swords.shot"):
    strays: bool = False

    def finish(self, fight: Fight, scores: Sequence[int]) -> Fight:
        shooter, target = self.units()
        if not (net := opposed_pools.verdict(*scores).net):
            fight = fight.say(f"{who(shooter)} misses")
            return archery.missed(fight, shooter, target) if self.strays else fight
        fight = fight.say(f"{who(shooter)} hits {who(target)} by {net}")
        force = weapons.shot_force(fight, shooter)
        return wounds.landed(fight, target, net, self.hands[0].modifiers, effects.RANGED, force)
