"""The commands that effects run: `does`, and `each-turn`."""

import re
from collections.abc import Container, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.pools import DiceError
from tracker.engine.effects import catalogue
from tracker.engine.effects.uses import Power, is_secret
from tracker.engine.errors import Refusal, refuse_if
from tracker.engine.language.amounts import after_rolling
from tracker.engine.language.parser import parse
from tracker.engine.language.words import quote
from tracker.engine.ruleset.effect import STAND_INS, is_a_note
from tracker.engine.ruleset.frames import Then
from tracker.engine.ruleset.record import Record
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who

VERBS = ("dmg", "heal", "set", "tag", "untag", "roll", "note")
LONGEST_CHAIN = 200


def spelt_out(command: str, name: str, rank: int) -> str:
    """With the bearer for `self`, and its rank for `rank`."""
    if is_a_note(command):
        return re.sub(r"\bself\b", lambda _: name, command)
    meant = {"self": quote(name), "rank": str(rank)}
    return STAND_INS.sub(lambda found: meant.get(found[0].lower(), found[0]), command)


class Running(Then, frozen=True, tag="engine.running"):
    """A command that cannot be done is passed over with a warning, and the step stands."""

    unit: UnitId
    name: str
    command: str
    rank: int

    def resume(self, fight: Fight) -> Fight:
        line = spelt_out(self.command, fight.units[self.unit].name, self.rank)
        try:
            action = parse(fight, line).action
            refuse_if(action.blocked(fight))
            return after_rolling(fight, action)
        except (Refusal, DiceError) as refusal:
            reason = refusal.reason if isinstance(refusal, Refusal) else refusal
            return fight.warn(f"{who(self.unit)}'s {self.name} does nothing: {reason}")


class Chain(Then, frozen=True, tag="engine.chain"):
    """Lies beneath all that an effect's command sets off, and knows which effects have run."""

    links: tuple[tuple[UnitId, str], ...] = ()
    cut: bool = False

    def resume(self, fight: Fight) -> Fight:
        return fight


def _chain(fight: Fight) -> Chain | None:
    return next((frame for frame in fight.waiting if isinstance(frame, Chain)), None)


def _with_chain(fight: Fight, chain: Chain) -> Fight:
    if _chain(fight) is None:
        return fight.push(chain)
    return replace(
        fight, waiting=tuple(chain if isinstance(f, Chain) else f for f in fight.waiting)
    )


def feeds_itself(fight: Fight, power: Power) -> bool:
    links = chain.links if (chain := _chain(fight)) else ()
    return (power.unit, power.key) in links or len(links) >= LONGEST_CHAIN


def cut_short(fight: Fight, power: Power) -> Fight:
    chain = _chain(fight) or Chain()
    if chain.cut:
        return fight
    warning = f"{who(power.unit)}'s {power.name} would feed itself, so the chain is cut short"
    return _with_chain(fight, replace(chain, cut=True)).warn(warning)


def run(fight: Fight, power: Power, strength: int) -> Fight:
    """The clause's `does`."""
    chain, clause = _chain(fight) or Chain(), power.clause
    fight = _with_chain(fight, replace(chain, links=(*chain.links, (power.unit, power.key))))
    running = Running(power.unit, power.name, clause.does, strength)
    return fight.push(*[running] * (1 if clause.is_ranked else strength))


class Starting(Struct, frozen=True, omit_defaults=True):
    """Who has had this round's `each-turn` commands, and whose are due."""

    begun: tuple[UnitId, ...] = ()
    due: tuple[UnitId, ...] = ()


STARTING = Record("engine.starting", Starting, fleeting=True)


def _each_turn(fight: Fight, unit: UnitId) -> list[Power]:
    if not catalogue.known(fight).any_each_turn:
        return []
    return [
        Power(unit, carried, place)
        for carried in catalogue.carried(fight, unit)
        for place, clause in enumerate(carried.effect.clauses)
        if clause.each_turn
    ]


def turn_began(fight: Fight, unit: UnitId) -> Fight:
    """A turn may be begun, handed on and begun again, and still counts once."""
    now = STARTING.of(fight)
    if unit in now.begun or not _each_turn(fight, unit):
        return fight
    return STARTING.put(fight, Starting((*now.begun, unit), (*now.due, unit)))


def too_late(fight: Fight, unit: UnitId) -> Fight:
    """What the unit is about to be given does not run in a turn that it has already."""
    if not (fight.live and unit in fight.rules.active(fight)) or _each_turn(fight, unit):
        return fight
    return STARTING.change(fight, begun=tuple(dict.fromkeys((*STARTING.of(fight).begun, unit))))


def due(fight: Fight) -> Sequence[UnitId]:
    return STARTING.of(fight).due


def start_turns(fight: Fight, already: Container[UnitId] = ()) -> Fight:
    """Run what is due. One whose commands have run `already` in this step has ended its own turn
    by them, and would for ever."""
    units, fight = due(fight), STARTING.change(fight, due=())
    for unit in reversed([u for u in units if u in fight.units and not fight.units[u].out]):
        if unit in already:
            fight = fight.warn(f"{who(unit)}'s turns would feed themselves, so that is cut short")
        else:
            fight = fight.push(*(EachTurn(unit, power.key) for power in _each_turn(fight, unit)))
    return fight


class EachTurn(Then, frozen=True, tag="engine.each-turn"):
    unit: UnitId
    clause: str

    def resume(self, fight: Fight) -> Fight:
        power = next((p for p in _each_turn(fight, self.unit) if p.key == self.clause), None)
        if power is None or fight.units[self.unit].out:
            return fight
        if power.unaffordable(fight, power.usual_strength):
            return fight
        line = f"{who(self.unit)}'s turn begins with {power.name}"
        fight = fight.say(line, secret=is_secret(fight, self.unit, power.carried))
        running = Running(self.unit, power.name, power.clause.each_turn, power.carried.rank)
        return power.pay(fight.push(running), power.usual_strength)
