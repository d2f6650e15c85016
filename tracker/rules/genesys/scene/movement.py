"""The move manoeuvre."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.engine.ruleset.action import Arg
from tracker.engine.ruleset.kinds import UNIT, YES_NO
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.rules.genesys.advice import attacks, closing_in, scores
from tracker.rules.genesys.characters import conditions
from tracker.rules.genesys.characters.character import STATE
from tracker.rules.genesys.scene import fearsome, ranges
from tracker.rules.genesys.scene.ranges import BAND, BANDS, STEPS
from tracker.rules.genesys.turns import manoeuvres
from tracker.rules.genesys.turns.manoeuvres import Manoeuvring, Pay


class Move(Manoeuvring, frozen=True):
    """Spend a manoeuvre on moving, or on anything else that takes one. Name a unit to close with
    it: beyond medium range a band takes two. A range says where the move ends."""

    verb = "move"
    best_score = scores.MOVE_INTO_REACH
    key = "m"

    target: Annotated[UnitId | None, Arg(UNIT, "Whom it moves to or from", ask=False)] = None
    range: Annotated[str | None, Arg(BAND, "The range to it afterwards", ask=False)] = None
    pay: Pay = None
    away: Annotated[bool, Arg(YES_NO, "With no range, it draws off", keyed=True, ask=False)] = False

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if fight.imagined and manoeuvres.manoeuvre_blocked(fight, unit, None):
            return
        step = closing_in.next_step(fight, unit)
        if step and step.moves:
            move = cls(unit, step.target, None, step.pay, step.away)
            band, needed = move._heading(fight, step.target)
            yield move if needed > 1 else replace(move, range=band, away=False)
        elif not fight.imagined:
            yield cls(unit)

    def aimed_at(self, fight: Fight, target: UnitId) -> Self:
        return replace(self, target=target, range=None, away=False)

    def _heading(self, fight: Fight, target: UnitId) -> tuple[str, int]:
        """The range that it makes for, and how many manoeuvres away that is."""
        last = ranges.between(fight, self.actor, target) or "short"
        nearby = min(max(STEPS[last] + (1 if self.away else -1), 0), len(BANDS) - 1)
        band = self.range or BANDS[nearby]
        return band, ranges.manoeuvres(fight, self.actor, target, band)

    def blocked(self, fight: Fight) -> str | None:
        if self.target == self.actor or ((self.range or self.away) and not self.target):
            return "a range is to another unit: name it, as in move Ash Vale short"
        return manoeuvres.manoeuvre_blocked(fight, self.actor, self.pay)

    def apply(self, fight: Fight) -> Fight:
        unit = self.actor
        if self.target:
            fight = self._go(fight, self.target)
        else:
            fight = ranges.disengage(fight.say(f"{who(unit)} moves"), unit)
        fight = conditions.lift(fight, unit, conditions.COVER)
        return manoeuvres.spend_manoeuvre(fight, unit, self.pay)

    def _go(self, fight: Fight, target: UnitId) -> Fight:
        unit, (band, needed) = self.actor, self._heading(fight, target)
        for other in ranges.engaged_with(fight, unit):
            fight = fight if other == target else ranges.note(fight, unit, other, "short")
        if needed > 1 and not self.range:
            fight = fight.say(f"{who(unit)} moves halfway to {band} range of {who(target)}")
            return STATE.change(fight, unit, halfway=(target, band))
        where = "engage" if band == "engaged" else f"{band} range of"
        fight = fight.say(f"{who(unit)} moves to {where} {who(target)}")
        if needed > 1:
            fight = fight.warn(f"That is {needed} manoeuvres away, and is counted as one")
        fight = ranges.note_melee(STATE.change(fight, unit, halfway=None), unit, target, band)
        return fearsome.approach(fight, unit, target, band)

    def label(self, fight: Fight) -> str:
        if self.target is None:
            return "Move"
        band, needed = self._heading(fight, self.target)
        if needed > 1 and not self.range:
            return f"Move halfway to {band} range"
        return f"Engage {who(self.target)}" if band == "engaged" else f"Move to {band} range"

    def cost(self, fight: Fight) -> str:
        return manoeuvres.manoeuvre_cost(fight, self.actor, self.pay)


class Go(Move, frozen=True):
    """As move, but its form asks whom the unit moves to or from, and to what range."""

    verb = "go"
    best_score = scores.MOVE
    title = "Move to a range"
    key = "M"

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if not fight.imagined and (foes := _nearest_first(fight, unit)):
            step = closing_in.next_step(fight, unit)
            yield cls(unit, step.target if step and step.moves and not step.away else foes[0])

    def asked(self, fight: Fight) -> Sequence[str]:
        return ("target", "range", "away", "pay")

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        if self.target is None:
            return {}
        band, needed = Go(self.actor, self.target, away=self.away)._heading(fight, self.target)
        price = manoeuvres.payment(fight, self.actor, None)
        return {"range": band + ", halfway" * (needed > 1), "away": "no", "pay": price}

    def outlook(self, fight: Fight) -> str:
        if self.target and self.range and (needed := self._heading(fight, self.target)[1]) > 1:
            return f"That is {needed} manoeuvres away. With no range, it makes one of them"
        return f"{super().label(fight)}: {self.cost(fight)}"

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        if name != "target":
            return None
        allies = [u for u in fight.standing(fight.side(self.actor)) if u != self.actor]
        placed = (ally for ally in allies if ranges.stands_with(fight, ally) == ally)
        return fight.names([*_nearest_first(fight, self.actor), *placed])

    def label(self, fight: Fight) -> str:
        return self.title


def _nearest_first(fight: Fight, unit: UnitId) -> list[UnitId]:
    known = STATE.of(fight, unit).ranges
    return sorted(attacks.targets(fight, unit), key=lambda foe: STEPS[known.get(foe, "medium")])
