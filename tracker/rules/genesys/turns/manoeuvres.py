"""A turn: one action, one manoeuvre, and a second manoeuvre at a price."""

from collections.abc import Iterable
from math import inf
from typing import Annotated, Self

from msgspec import Struct

from tracker.engine.effects.bars import barred_by
from tracker.engine.memo import per_state
from tracker.engine.ruleset.action import Action, Actor, Arg, Role
from tracker.engine.ruleset.effect import ACTION
from tracker.engine.ruleset.frames import Then
from tracker.engine.ruleset.kinds import Choice
from tracker.engine.ruleset.record import Record
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.rules.genesys.characters import injuries
from tracker.rules.genesys.characters.character import STATE, is_minion
from tracker.rules.genesys.characters.conditions import MANOEUVRE
from tracker.rules.genesys.combat import wounds_and_strain
from tracker.rules.genesys.combat.wounds_and_strain import strain_to_spare
from tracker.rules.genesys.turns import slot_order
from tracker.rules.genesys.turns.slot_order import Acting

STRAIN = 2
FREE, ADVANTAGE = "free", "advantage"

Pay = Annotated[
    str | None,
    Arg(Choice("strain", "action"), "What pays for a second manoeuvre", keyed=True, ask=False),
]


class Granted(Struct, frozen=True, omit_defaults=True):
    """Who may make a manoeuvre out of turn, until this turn ends: for nothing, or for 1 strain."""

    free: tuple[UnitId, ...] = ()
    ordered: tuple[UnitId, ...] = ()
    orders: int = 0
    """How many of those who were ordered may still do so."""


GRANTED = Record("genesys.granted", Granted, fleeting=True)


def granted(fight: Fight, unit: UnitId) -> int | None:
    """The strain for which it may make a manoeuvre out of turn, if it may."""
    now = GRANTED.of(fight)
    return 0 if unit in now.free else 1 if now.orders and unit in now.ordered else None


def end_grants(fight: Fight) -> Fight:
    return fight if GRANTED.of(fight) == Granted() else GRANTED.put(fight, Granted())


def _use_grant(fight: Fight, unit: UnitId) -> Fight:
    now = GRANTED.of(fight)
    if unit in now.free:
        return GRANTED.change(fight, free=tuple(each for each in now.free if each != unit))
    rest = tuple(each for each in now.ordered if each != unit)
    fight = GRANTED.change(fight, ordered=rest, orders=now.orders - 1)
    return wounds_and_strain.strain(fight, unit, 1, chosen=True)


@per_state
def action_blocked(fight: Fight, unit: UnitId) -> str | None:
    if condition := barred_by(fight, unit, ACTION):
        return f"{who(unit)} is {condition}, and takes no action"
    go = slot_order.go_of(fight, unit)
    return "the turn's one action is used" if go and go.action else None


def spend_action(fight: Fight, unit: UnitId) -> Fight:
    fight = STATE.change(slot_order.use(fight, unit, action=True), unit, aim=0)
    return fight.push(Toll(unit)) if injuries.bears(fight, unit, injuries.CRACKED_RIBS) else fight


class Toll(Then, frozen=True, tag="genesys.toll"):
    """The strain that an injury charges for an action, once the action is over."""

    unit: UnitId

    def resume(self, fight: Fight) -> Fight:
        if fight.units[self.unit].out:
            return fight
        label, _ = injuries.described(fight, injuries.CRACKED_RIBS.most)
        fight = fight.say(f"{who(self.unit)} has acted despite {label}")
        return wounds_and_strain.strain(fight, self.unit, STRAIN)


def made(fight: Fight, go: Acting) -> int:
    """The manoeuvres of this turn, counting a free one that is lost."""
    return go.manoeuvres + bool(barred_by(fight, go.unit, injuries.FREE_MANOEUVRE))


def payment(fight: Fight, unit: UnitId, pay: str | None, count: int = 1) -> str:
    """What `count` more manoeuvres would cost: strain, unless that is barred or would fell it."""
    go = slot_order.go_of(fight, unit)
    if go is None or made(fight, go) + count < 2 or granted(fight, unit) is not None:
        return FREE
    if go.prepaid or pay:
        return ADVANTAGE if go.prepaid else str(pay)
    spare = strain_to_spare(fight, unit)
    barred = wounds_and_strain.no_choice_of_strain(fight, unit)
    return "action" if barred or (spare is not None and spare < STRAIN) else "strain"


def manoeuvre_blocked(fight: Fight, unit: UnitId, pay: str | None, count: int = 1) -> str | None:
    if condition := barred_by(fight, unit, MANOEUVRE):
        return f"{who(unit)} is {condition}, and makes no manoeuvre"
    go = slot_order.go_of(fight, unit)
    if go and made(fight, go) + count > 2 and granted(fight, unit) is None:
        if made(fight, go) > go.manoeuvres:
            return f"{who(unit)} has no free manoeuvre, and has paid for one"
        return f"there is no third manoeuvre: {who(unit)} has made {go.manoeuvres} this turn"
    price = payment(fight, unit, pay, count)
    if price == "strain" and (reason := wounds_and_strain.no_choice_of_strain(fight, unit)):
        whose = "their" if is_minion(fight, unit) else "its"
        return f"{reason}: a second manoeuvre costs {whose} action"
    if price == "action" and (reason := action_blocked(fight, unit)):
        return f"a second manoeuvre would cost the action, but {reason}"
    return None


@per_state
def has_none_left(fight: Fight, unit: UnitId) -> bool:
    """Whether its turn has begun, and holds no further manoeuvre at any price."""
    return bool(slot_order.go_of(fight, unit) and manoeuvre_blocked(fight, unit, None))


def spend_manoeuvre(fight: Fight, unit: UnitId, pay: str | None, count: int = 1) -> Fight:
    fight = STATE.change(fight, unit, aim=0)
    if granted(fight, unit) is not None:
        return _use_grant(fight, unit)
    go, price = slot_order.go_of(fight, unit), payment(fight, unit, pay, count)
    if go is None:
        return fight
    which = "a manoeuvre" if go.manoeuvres + count == 1 else "a second manoeuvre"
    fight = slot_order.use(fight, unit, manoeuvres=go.manoeuvres + count)
    if price == "action":
        return slot_order.use(fight, unit, action=True).detail(f"{which}, for the action")
    if price == "strain":
        fight = fight.detail(f"{which}, for {STRAIN} strain")
        return wounds_and_strain.strain(fight, unit, STRAIN, chosen=True)
    return fight


def refund_manoeuvre(fight: Fight, unit: UnitId, paid: str) -> Fight:
    go = slot_order.go_of(fight, unit)
    if go is None:
        return fight
    fight = slot_order.use(
        fight, unit, manoeuvres=max(0, go.manoeuvres - 1), action=go.action and paid != "action"
    )
    return wounds_and_strain.recover(fight, unit, STRAIN, "strain") if paid == "strain" else fight


def manoeuvre_cost(fight: Fight, unit: UnitId, pay: str | None, count: int = 1) -> str:
    if not fight.live:
        return ""
    if (strain := granted(fight, unit)) is not None:
        return f"{strain} strain" if strain else "free"
    prices = {"strain": f"{STRAIN} strain", "action": "the action"}
    plain = "manoeuvre" if count == 1 else "2 manoeuvres"
    return prices.get(payment(fight, unit, pay, count), plain)


class Manoeuvring(Action, frozen=True):
    """A manoeuvre, which needs the turn unless one has been granted."""

    role = Role.MOVE

    actor: Actor

    @classmethod
    def best_now(cls, fight: Fight, unit: UnitId) -> float:
        return -inf if has_none_left(fight, unit) else cls.best_score

    def needs_turn(self, fight: Fight) -> bool:
        return granted(fight, self.actor) is None


class Plain(Manoeuvring, frozen=True, kw_only=True):
    """One that rolls nothing, and is offered only where its class says so."""

    pay: Pay = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        return ()

    def unfit(self, fight: Fight) -> str | None:
        return None

    def make(self, fight: Fight) -> Fight:
        raise NotImplementedError

    def blocked(self, fight: Fight) -> str | None:
        return self.unfit(fight) or manoeuvre_blocked(fight, self.actor, self.pay)

    def apply(self, fight: Fight) -> Fight:
        return spend_manoeuvre(self.make(fight), self.actor, self.pay)

    def cost(self, fight: Fight) -> str:
        return manoeuvre_cost(fight, self.actor, self.pay)
