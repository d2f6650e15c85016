"""One clause of one unit's effect: the uses that it has left, and what it costs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from tracker.engine.effects.catalogue import Carried, key
from tracker.engine.ruleset.effect import Clause, Period, Price
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.fight import Fight, Unit
from tracker.engine.text import UnitId, gm_only, who

UNNAMED = "an effect"


class Used(Struct, frozen=True, omit_defaults=True):
    """By clause: the uses spent in each period, and those that have been taken and paid for but
    have yet to change anything, with how strongly."""

    round: dict[str, int] = {}
    fight: dict[str, int] = {}
    session: dict[str, int] = {}
    ready: dict[str, int] = {}


USED = Sheet("engine.uses", Used, incidental=Used.__struct_fields__)


def prices(fight: Fight) -> Mapping[str, Price]:
    return {name: price for m in fight.modules for name, price in m.prices(fight).items()}


def keeps_secrets(unit: Unit) -> bool:
    return not unit.is_pc or bool(unit.alias)


def is_secret(fight: Fight, unit: UnitId, carried: Carried) -> bool:
    return carried.on_sheet and keeps_secrets(fight.units[unit])


class Power(NamedTuple):
    """`strength` is the rank at which a ranked clause is used, and for any other how many times
    over."""

    unit: UnitId
    carried: Carried
    place: int

    @property
    def clause(self) -> Clause:
        return self.carried.effect.clauses[self.place]

    @property
    def name(self) -> str:
        return self.carried.effect.name

    @property
    def key(self) -> str:
        return f"{key(self.name)}/{self.place}"

    @property
    def usual_strength(self) -> int:
        return self.carried.rank if self.clause.is_ranked else 1

    def named(self, fight: Fight) -> str:
        """As marked text."""
        secret = is_secret(fight, self.unit, self.carried)
        return gm_only(self.name, UNNAMED) if secret else self.name

    def owed(self, strength: int) -> int:
        if (cost := self.clause.cost) is None:
            return 0
        return max(0, cost.amount.at(strength) * (1 if self.clause.is_ranked else strength))

    def uses_left(self, fight: Fight) -> int | None:
        if (uses := self.clause.uses) is None:
            return None
        spent: int = getattr(USED.of(fight, self.unit), uses.per).get(self.key, 0)
        return max(0, uses.count.at(self.carried.rank) - spent)

    def readied(self, fight: Fight) -> int:
        return USED.of(fight, self.unit).ready.get(self.key, 0)

    def unaffordable(self, fight: Fight, strength: int) -> str | None:
        uses, cost = self.clause.uses, self.clause.cost
        if uses and not self.uses_left(fight):
            return f"{who(self.unit)} has no use of {self.name} left in this {uses.per}"
        if cost is None or not (owed := self.owed(strength)):
            return None
        price = prices(fight).get(cost.counter)
        means = price.means(fight, self.unit) if price else 0
        if means is not None and means < owed:
            return f"{self.name} costs {owed} {cost.counter}, and {who(self.unit)} can pay {means}"
        if price and (reason := price.refusal(fight, self.unit, owed)):
            return f"{self.name} costs {owed} {cost.counter}, but {reason}"
        return None

    def pay(self, fight: Fight, strength: int) -> Fight:
        uses, cost = self.clause.uses, self.clause.cost
        if uses:
            spent = getattr(USED.of(fight, self.unit), uses.per)
            spent = {**spent, self.key: spent.get(self.key, 0) + 1}
            fight = USED.change(fight, self.unit, **{uses.per: spent})
        price = prices(fight).get(cost.counter) if cost else None
        owed = self.owed(strength)
        return price.pay(fight, self.unit, owed) if price and owed else fight

    def make_ready(self, fight: Fight, strength: int) -> Fight:
        """With no strength, it is ready no longer."""
        ready = {**USED.of(fight, self.unit).ready, self.key: strength}
        return USED.change(fight, self.unit, ready={k: n for k, n in ready.items() if n})


def powers_of(unit: UnitId, carried: Carried) -> list[Power]:
    return [Power(unit, carried, place) for place in range(len(carried.effect.clauses))]


def readiness(fight: Fight, powers: Sequence[Power]) -> list[str]:
    """Such as `2 left` and `ready`."""
    left = [f"{n} left" for power in powers if (n := power.uses_left(fight)) is not None]
    return [*left, "ready"] if any(power.readied(fight) for power in powers) else left


def refresh(fight: Fight, *periods: Period | str) -> Fight:
    for unit in [own.id for own in fight.units.values() if USED.key in own.sheets]:
        fight = USED.change(fight, unit, **{period: {} for period in periods})
    return fight
