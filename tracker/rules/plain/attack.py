"""The attack: a check against defence, and then damage. What nobody has given is asked for."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from tracker import api
from tracker.api import Fight, Modifier, Situation, UnitId, total, who
from tracker.rules.plain.sheet import MOST_HP, SHEET, gain, is_down

CHECK = api.Option("check", api.DiceText(), "1d20", "The roll of an attack")
TOTAL = api.Number(-999, 999)
HARM = api.Number(0, MOST_HP)


class Wound(api.Hit, frozen=True, tag="plain.wound"):
    def land(self, fight: Fight, amount: int) -> Fight:
        return gain(fight, self.unit, -amount)


class Damage(api.Damage, frozen=True):
    """Take hit points."""

    def affect(self, fight: Fight, unit: UnitId) -> Fight:
        return Wound(unit, self.amount).deal(fight)


class Heal(api.Heal, frozen=True):
    """Give hit points back."""

    def affect(self, fight: Fight, unit: UnitId) -> Fight:
        return gain(fight, unit, self.amount)


class DamageRoll(api.TotalRoll, frozen=True, tag="plain.damage"):
    is_headline = False

    target: UnitId
    changes: api.Modifiers

    def dice(self, fight: Fight) -> str | None:
        return SHEET.of(fight, self.unit).damage

    def text(self, fight: Fight) -> str:
        return f"{who(self.unit)}'s damage to {who(self.target)}"

    def added(self, fight: Fight) -> Sequence[Modifier]:
        return [each for each in self.changes if each.change == "damage"]

    def came_to(self, fight: Fight, total: int) -> Fight:
        return Wound(self.target, max(total, 0)).deal(fight)


class AttackRoll(api.TotalRoll, frozen=True, tag="plain.attack"):
    target: UnitId
    changes: api.Modifiers
    damage: int | None = None

    def dice(self, fight: Fight) -> str:
        return CHECK.of(fight)

    def text(self, fight: Fight) -> str:
        return f"{who(self.unit)} attacks {who(self.target)}"

    def added(self, fight: Fight) -> Sequence[Modifier]:
        own = Modifier("bonus", SHEET.of(fight, self.unit).bonus or 0, "bonus")
        return [own, *(each for each in self.changes if each.change == "bonus")]

    def knows_its_sum(self, fight: Fight) -> bool:
        return SHEET.of(fight, self.unit).bonus is not None

    def defence(self, fight: Fight) -> int | None:
        own = SHEET.of(fight, self.target).defence
        return None if own is None else own + total(self.changes, "defence")

    def verdict(self, fight: Fight, total: int) -> str:
        if (defence := self.defence(fight)) is None:
            return ""
        return api.toned("a hit", api.Tone.GOOD) if total >= defence else api.muted("a miss")

    def against(self, fight: Fight) -> str:
        defence, changed = self.defence(fight), api.bracketed(self.changes, "defence", marked=False)
        return api.private(
            fight, self.target, "" if defence is None else f"against {defence}{changed}"
        )

    def came_to(self, fight: Fight, total: int) -> Fight:
        defence = self.defence(fight)
        if defence is None and self.damage is None:
            return fight.push(Doubt(self.unit, self.target, self.changes, total))
        if defence is not None and total < defence:
            return fight
        if self.damage is not None:
            return Wound(self.target, self.damage).deal(fight)
        return fight.push(DamageRoll(self.unit, self.target, self.changes))


class Doubt(api.Decision, frozen=True, tag="plain.doubt"):
    """An attack on a unit whose defence nobody has given."""

    unit: UnitId
    target: UnitId
    changes: api.Modifiers
    total: int

    def question(self, fight: Fight) -> api.Question:
        changed = api.working(self.changes, "defence")
        text = f"Does {self.total} hit {who(self.target)}?" + (changed and f" Defence {changed}")
        answers = (api.Done(), Hits())
        return api.Question(text, (self.target,), answers, optional=True, declining="It misses")

    def decline(self, fight: Fight) -> Fight:
        return fight.say(f"{who(self.unit)} misses {who(self.target)}")


class Hits(api.Action, frozen=True):
    """Say that an attack hits a unit whose defence is unknown."""

    verb = "hits"
    title = "It hits"
    role = api.Role.ANSWER

    def blocked(self, fight: Fight) -> str | None:
        return None if isinstance(fight.top, Doubt) else "no attack is in doubt"

    def apply(self, fight: Fight) -> Fight:
        if not isinstance(top := fight.top, Doubt):
            raise api.Blocked("no attack is in doubt")
        fight = fight.pop().say(f"{who(top.unit)} hits {who(top.target)}")
        return fight.push(DamageRoll(top.unit, top.target, top.changes))


class Attack(api.Action, frozen=True):
    """Roll the check plus its bonus. If that reaches the target's defence, deal the damage."""

    verb = "attack"
    key = "a"
    role = api.Role.ACTION
    traits = frozenset({api.ATTACK})

    actor: api.Actor
    target: api.Target
    result: Annotated[int | None, api.Arg(TOTAL, "The total, if it is called", keyed=True)] = None
    damage: Annotated[int | None, api.Arg(HARM, "The damage, if it is called", keyed=True)] = None

    @classmethod
    def targets(cls, fight: Fight, unit: UnitId) -> list[UnitId]:
        """First those who would lose the largest share of what they have left."""

        def share(foe: UnitId) -> float:
            odds, hp = cls(unit, foe).odds(fight), SHEET.of(fight, foe).hp
            return float(odds.expected or odds.chance or 0) / hp if odds and hp else 0

        return api.best_first(fight, fight.foes(unit), share, last=is_down)

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        return [cls(unit, foe) for foe in cls.targets(fight, unit)[:1]]

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        return fight.names(self.targets(fight, self.actor)) if name == "target" else None

    def label(self, fight: Fight) -> str:
        return f"Attack {who(self.target)}"

    def cost(self, fight: Fight) -> str:
        own = SHEET.of(fight, self.actor)
        return f"{own.made + 1} of {own.attacks}" if own.attacks > 1 else ""

    def blocked(self, fight: Fight) -> str | None:
        if fight.units[self.target].out:
            return f"{who(self.target)} is out of the fight"
        return fight.rules.action_blocked(fight, self.actor)

    def situations(self, fight: Fight) -> Sequence[Situation]:
        called = {"bonus": self.result, "damage": self.damage}
        settled = frozenset(name for name, figure in called.items() if figure is not None)
        return (
            Situation(self.actor, frozenset({"rolls", "attack"}), frozenset(called), settled),
            Situation(
                self.target, frozenset({"attacked"}), frozenset({*called, "defence"}), settled
            ),
        )

    def roll(self, fight: Fight) -> AttackRoll:
        changes = api.modifiers(fight, *self.situations(fight))
        return AttackRoll(self.actor, self.target, changes, self.damage)

    def apply(self, fight: Fight) -> Fight:
        roll, own = self.roll(fight), SHEET.of(fight, self.actor)
        if own.made + 1 < own.attacks:
            fight = SHEET.change(fight, self.actor, made=own.made + 1)
        else:
            fight = fight.rules.spend_action(fight, self.actor)
        return fight.push(roll) if self.result is None else roll.called(fight, str(self.result))

    def odds(self, fight: Fight) -> api.Odds | None:
        roll, own = self.roll(fight), SHEET.of(fight, self.actor)
        totals = roll.totals(fight, self.result)
        if totals is None or (defence := roll.defence(fight)) is None:
            return None
        chance, expected = api.at_least(totals, defence), None
        harm = DamageRoll(self.actor, self.target, roll.changes).totals(fight, self.damage)
        if harm:
            expected = chance * Wound.average(fight, self.target, harm)
        guessed = own.bonus is None and self.result is None
        guess = f"taking {who(self.actor)}'s bonus as +0" if guessed else ""
        return api.Odds(chance, expected, "to hit", "damage", guess or roll.caveat(fight))
