"""An exchange by its outcome alone: the GM says who won, and the book-keeping follows."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from tracker.engine.action import Advice, Arg
from tracker.engine.audience import private
from tracker.engine.fight import Fight
from tracker.engine.frames import Decision, Question
from tracker.engine.kinds import UNIT, Choice
from tracker.engine.text import UnitId, who
from tracker.rules.addons.retreat import MOOT
from tracker.rules.swords import blows, costs, locks, melee, turn, wounds
from tracker.rules.swords.fighters import front, is_rear, present, spend
from tracker.rules.swords.melee import Blow, Proceed

KEPT, LOST, HIT, UNDEFENDED = OUTCOMES = ("kept", "lost", "hit", "undefended")
MOST_FOES = 3
"""To list outcomes for, so that each has a digit."""
Harm = Annotated[int, Arg(wounds.HARM, "After a hit", keyed=True, ask=False)]


class Exchange(melee.InBout, frozen=True):
    """Record one action with no dice: the attacker kept initiative, lost it, hit, or hit a foe who
    left it undefended. With no outcome, it asks."""

    verb = "exchange"
    key = "x"

    target: Annotated[UnitId, Arg(UNIT, "Who was attacked", ask=False)]
    outcome: Annotated[str | None, Arg(Choice(*OUTCOMES), "How it went", ask=False)] = None
    stun: Harm = 0
    pain: Harm = 0
    bleed: Harm = 0

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        """The unit's own attack; or, if it has none to make, the one that it faces."""
        if fight.imagined or not fight.live or not locks.in_bout(fight, unit):
            return
        foes = locks.opponents(fight, front(fight, unit))
        over = locks.led_by(fight, unit)
        if own := melee.targets(fight, unit):
            yield cls(unit, own[0])
        elif due := [foe for foe in over if unit in melee.targets(fight, foe)]:
            yield cls(due[0], unit)
        elif others := [
            u for u in melee.awaited(fight, locks.bout(fight, unit)) if melee.targets(fight, u)
        ]:
            yield cls(others[0], melee.targets(fight, others[0])[0])
        elif foes[0] in over:
            yield cls(foes[0], unit)
        else:
            yield cls(front(fight, unit), foes[0])

    def _attack(self, fight: Fight) -> blows.Defence | None:
        """The same attack, if it was begun with dice and is waiting for a defence."""
        asked = blows.facing(fight, self.target)
        return asked if asked and asked.attack.unit == self.actor else None

    def interrupts(self, fight: Fight) -> bool:
        return isinstance(fight.top, Outcome) or (bool(self.outcome and self._attack(fight)))

    def needs_turn(self, fight: Fight) -> bool:
        return locks.in_bout(fight, self.actor) and not self._attack(fight)

    def blocked(self, fight: Fight) -> str | None:
        if (self.stun or self.pain or self.bleed) and self.outcome not in (HIT, UNDEFENDED):
            return "stun, pain and bleed come only with a hit"
        if self._attack(fight):
            return None
        return melee.attack_blocked(fight, self.actor, self.target, by_word=True)

    def apply(self, fight: Fight) -> Fight:
        unit, foe = self.actor, self.target
        melee.insist(fight, unit, foe)
        fight = fight.pop() if isinstance(fight.top, Outcome) else fight
        if self.outcome is None:
            return fight.push(Outcome(unit, foe))
        paid = {foe: {} if self.outcome == UNDEFENDED else costs.of_defence(fight, foe)}
        if self._attack(fight):
            fight = fight.pop()
        else:
            paid = {unit: costs.of_attack(fight, unit, foe)} | paid
            if not is_rear(fight, unit):
                fight = locks.give_lead(fight, unit, front(fight, foe))
            fight = melee.strike(fight, unit, foe).push(Proceed((unit, foe)))
        hit, won = self.outcome in (HIT, UNDEFENDED), self.outcome == LOST
        blow = Blow(unit, foe, None if self.outcome == UNDEFENDED else foe, hit, won, not won)
        fight = blows.announce(fight, blow)
        for payer, cost in ((payer, cost) for payer, cost in paid.items() if cost):
            text = f"{costs.total(cost)} CP ({costs.in_words(cost)})"
            shown = private(fight, payer, text, "extra")
            fight = spend(fight, payer, costs.total(cost)).detail(f"{who(payer)} pays {shown}")
        fight = melee.resolve(fight, blow)
        harmed = self.stun or self.pain or self.bleed
        return wounds.hurt(fight, foe, self.pain, self.stun, self.bleed) if harmed else fight

    def label(self, fight: Fight) -> str:
        unit, foe = who(self.actor), who(self.target)
        return {
            None: f"Exchange: {unit} on {foe}",
            KEPT: f"Kept: {foe} gives ground",
            LOST: f"Lost: {foe} takes initiative",
            HIT: f"Hit {foe}",
            UNDEFENDED: f"Hit {foe}, undefended",
        }[self.outcome]

    def cost(self, fight: Fight) -> str:
        if self.outcome or not locks.link(
            fight, front(fight, self.actor), front(fight, self.target)
        ):
            return ""
        return costs.in_words(costs.of_attack(fight, self.actor, self.target))

    def advice(self, fight: Fight) -> Advice:
        return Advice() if self.outcome else Advice(-0.1, "say how it went at the table")


class Outcome(Decision, frozen=True, tag="swords.outcome"):
    unit: UnitId
    target: UnitId

    def units(self) -> Sequence[UnitId]:
        return self.unit, self.target

    def question(self, fight: Fight) -> Question:
        unit = self.unit
        here = present(fight, unit) and present(fight, self.target)
        if not here or melee.attack_blocked(fight, unit, self.target, by_word=True):
            return MOOT
        foes = [*dict.fromkeys((self.target, *melee.targets(fight, unit)))][:MOST_FOES]
        outcomes = OUTCOMES if len(foes) < MOST_FOES else OUTCOMES[:-1]
        action = f"action {melee.action_number(fight, unit, self.target)} of {turn.ACTIONS}"
        return Question(
            f"How did {who(unit)}'s attack go? ({action})",
            (unit,),
            [Exchange(unit, foe, outcome) for foe in foes for outcome in outcomes],
            optional=True,
            declining="Never mind",
        )
