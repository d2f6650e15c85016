"""Battlegroups, and mending the order."""

from typing import Annotated

from tracker.engine.action import Action, Arg, Targets
from tracker.engine.commands import turns
from tracker.engine.errors import Blocked, refuse_if
from tracker.engine.fight import Fight
from tracker.engine.kinds import Number, squad_name
from tracker.engine.text import UnitId, listed, plural, who
from tracker.rules.swords import order
from tracker.rules.swords.fighters import BODY, FIGHTER, GO, MOST_DICE, present
from tracker.rules.swords.options import BANDING, GROUPS, VICINITY, on_grid
from tracker.rules.swords.order import ORDER
from tracker.rules.swords.turn import PHASE


def enrol(fight: Fight, unit: UnitId, name: str) -> Fight:
    if name == FIGHTER.of(fight, unit).squad:
        return fight
    fight = FIGHTER.change(fight, unit, squad=name)
    return order.check_contact(fight, only=name) if fight.live else fight


def _too_late(fight: Fight) -> str | None:
    now, each = PHASE.of(fight), BANDING.of(fight)
    under_way = now.begun or any(GO.of(fight, unit).declared for unit in fight.units)
    if fight.live and (under_way or (each == "round" and now.number > 1)):
        return f"battlegroups change only before battle or at the start of a {each}"
    return None


class Band(Action, frozen=True):
    """Band fighters in one vicinity into a battlegroup, which shares its lowest ADR."""

    verb = "band"
    title = "Band together"
    key = "B"
    prepares = True

    name: Annotated[str, Arg(squad_name(empty=False), "The battlegroup, new or not")]
    units: Targets

    def blocked(self, fight: Fight) -> str | None:
        old = [unit for unit in fight.units if FIGHTER.of(fight, unit).squad == self.name]
        if len({fight.side(unit) for unit in (*self.units, *old)}) > 1:
            return "a battlegroup is all of one side"
        if reason := _too_late(fight):
            return reason
        joining = [unit for unit in self.units if present(fight, unit)]
        if GROUPS.of(fight) == "telepathic" or not joining:
            return None
        old = [unit for unit in old if present(fight, unit)]
        chains = order.vicinities(fight, list(dict.fromkeys((*joining, *old))))
        home = next(chain for chain in chains if joining[0] in chain)
        stray = next((unit for unit in joining if unit not in home), None)
        if stray is None and (not old or set(old) & set(home)):
            return None
        gap = f" ({plural(int(VICINITY.of(fight)), 'square')}, chained)" * on_grid(fight)
        far = f"{who(stray or old[0])} is not near {who(joining[0])}"
        return f"fighters band only within one vicinity{gap}, and {far}"

    def apply(self, fight: Fight) -> Fight:
        for unit in self.units:
            fight = FIGHTER.change(fight, unit, squad=self.name)
        verb = "bands" if len(self.units) == 1 else "band"
        fight = fight.say(f"{listed(map(who, self.units))} {verb} into {self.name}")
        return order.check_contact(fight, only=self.name)


class Unband(Action, frozen=True):
    """Take fighters out of their battlegroup."""

    verb = "unband"
    title = "Leave the battlegroup"
    prepares = True

    units: Targets

    def blocked(self, fight: Fight) -> str | None:
        if not any(FIGHTER.of(fight, unit).squad for unit in self.units):
            return f"{listed(map(who, self.units))}: in no battlegroup"
        return _too_late(fight)

    def apply(self, fight: Fight) -> Fight:
        for unit in self.units:
            if name := FIGHTER.of(fight, unit).squad:
                fight = enrol(fight.say(f"{who(unit)} leaves {name}"), unit, "")
        return fight


class Init(turns.Init, frozen=True):
    """Give a fighter an initiative score in place of its ADR, for this fight. If its ADR was
    unknown, this is it."""

    result: Annotated[int, Arg(Number(1, MOST_DICE), "The score")]  # type: ignore[assignment]

    def apply(self, fight: Fight) -> Fight:
        unit, own = self.unit, FIGHTER.of(fight, self.unit).adr
        if own is None:
            fight, own = FIGHTER.change(fight, unit, adr=self.result), self.result
        fight = BODY.change(fight, unit, init=None if own == self.result else self.result)
        return order.unsettle(fight).say(f"{who(unit)} has initiative {self.result}", secret=True)


class Swap(turns.Swap, frozen=True):
    """Swap two fighters' groups in the order. Between tied groups it outranks the d10 for the rest
    of the fight; other groups trade their scores."""

    def apply(self, fight: Fight) -> Fight:
        refuse_if(turns.not_live(fight))
        if gone := [unit for unit in (self.a, self.b) if not present(fight, unit)]:
            raise Blocked(f"{who(gone[0])} is out of the fight")
        first, second = sorted((self.a, self.b), key=lambda unit: order.place_of(fight, unit))
        upper, lower = order.group_of(fight, first), order.group_of(fight, second)
        if second in upper.members:
            raise Blocked("they are in one group, whose members act in any order")
        if upper.rank[0] == lower.rank[0]:
            both = {*upper.members, *lower.members}
            kept = (swap for swap in ORDER.of(fight).ahead if not set(swap) <= both)
            fight = ORDER.change(fight, ahead=(*kept, (second, first)))
        else:
            for group, other in ((upper, lower), (lower, upper)):
                for unit in group.members:
                    fight = BODY.change(fight, unit, init=other.rank[0])
        return order.unsettle(fight).say(f"{who(second)} now goes before {who(first)}")
