"""The pause before a roll or a hit, and the commands `use` and `take`."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.engine.effects import catalogue, offering, triggers, wording
from tracker.engine.effects.modifiers import applied
from tracker.engine.effects.offering import Pending
from tracker.engine.effects.uses import Power
from tracker.engine.effects.using_up import use_up
from tracker.engine.errors import Ambiguous, Blocked, Refusal, nearest
from tracker.engine.language import names
from tracker.engine.language.amounts import HeldAction, after_rolling
from tracker.engine.memo import latest
from tracker.engine.ruleset.action import Action, Arg, Role, actor_of
from tracker.engine.ruleset.effect import HIT, MOST_RANK, Situation
from tracker.engine.ruleset.frames import Decision, Done, Question
from tracker.engine.ruleset.kinds import UNIT, Number, Text
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, listed, who


class Reacting(Decision, frozen=True, tag="engine.reacting"):
    """One unit's say in what is pending beneath. Any other command passes over it."""

    unit: UnitId
    others: tuple[UnitId, ...]
    taken: tuple[str, ...] = ()

    def units(self) -> Sequence[UnitId]:
        return (self.unit, *self.others)

    def gives_way(self, fight: Fight, action: Action | None) -> bool:
        if isinstance(action, Use):
            return action.in_question(fight) is None
        return not isinstance(action, Take | Done)

    def pending(self, fight: Fight) -> tuple[Fight, Pending]:
        """What it is about, and the fight in which that will go on."""
        at = max(i for i, frame in enumerate(fight.waiting) if isinstance(frame, Pending))
        frame = fight.waiting[at]
        assert isinstance(frame, Pending)
        return replace(fight, waiting=fight.waiting[:at]), frame

    def situations(self, fight: Fight, pending: Pending) -> list[Situation]:
        return [each for each in pending.situations(fight) if each.unit == self.unit]

    def powers(self, fight: Fight) -> list[Power]:
        then, pending = self.pending(fight)
        offered = offering.on_offer(then, self.situations(then, pending))
        return [power for power in offered if power.key not in self.taken]

    @latest
    def question(self, fight: Fight) -> Question:
        (then, pending), powers = self.pending(fight), self.powers(fight)
        ranked = sorted(offering.weighed(then, pending, powers), key=lambda each: -each.worth)
        uses = [Use.of(each.power, each.strength) for each in ranked]
        judges = fight.units[self.unit].is_pc and fight.asks(self.unit)  # whether it fits
        advised = 0 if judges else sum(each.worth > 0 for each in ranked)
        offered = listed(dict.fromkeys(power.named(fight) for power in powers), "or")
        return Question(
            f"{pending.about(then)}. Does {who(self.unit)} use {offered or 'anything'}?",
            by=(self.unit,) if powers else (),
            answers=(*uses[:advised], Done(), *uses[advised:]),
            optional=True,
            declining=pending.passing(),
            automatic=not any(offering.needs_a_person(fight, each) for each in powers),
        )

    def odds_of_declining(self, fight: Fight) -> Odds | None:
        then, pending = self.pending(fight)
        return pending.outlook(then)


def _askers(fight: Fight, situations: Sequence[Situation]) -> list[UnitId]:
    return list(dict.fromkeys(power.unit for power in offering.on_offer(fight, situations)))


def before(fight: Fight, pending: Pending, *, asking: bool = True) -> Fight:
    """Go on with what is pending, once each unit in it has been offered its effects.

    Without `asking`, only a unit that decides by the advice has a say."""
    situations = pending.situations(fight)
    if not (in_question := offering.in_question(fight, situations)):
        return pending.resume(fight)
    for power in in_question:
        if power.clause.does and triggers.feeds_itself(fight, power):
            fight = triggers.cut_short(fight, power)
    frames = [Reacting(unit, tuple(pending.units())) for unit in _askers(fight, situations)]
    if not asking:
        frames = [f for f in frames if not (fight.asks(f.unit) or _is_a_players(fight, f.unit))]
    return fight.push(*frames, pending) if frames else pending.resume(fight)


def _is_a_players(fight: Fight, unit: UnitId) -> bool:
    return fight.units[unit].is_pc and not fight.imagined


class Declared(Pending, frozen=True, tag="engine.declared"):
    """An action that rolls."""

    held: HeldAction

    def units(self) -> Sequence[UnitId]:
        return self.held.units

    def situations(self, fight: Fight) -> Sequence[Situation]:
        return self.held.action(fight).situations(fight)

    def _roller(self, fight: Fight) -> UnitId:
        return actor_of(self.held.action(fight)) or self.situations(fight)[0].unit

    def about(self, fight: Fight) -> str:
        roller = self._roller(fight)
        foes = dict.fromkeys(each.unit for each in self.situations(fight) if each.unit != roller)
        against = f" against {listed(map(who, foes))}" if foes else ""
        return f"{who(roller)} is about to roll{against}"

    def outlook(self, fight: Fight) -> Odds | None:
        return self.held.action(fight).odds(fight)

    def stake(self, fight: Fight, unit: UnitId) -> int:
        return 1 if fight.side(unit) == fight.side(self._roller(fight)) else -1

    def passing(self) -> str:
        return "Go on without"

    def resume(self, fight: Fight) -> Fight:
        action = self.held.action(fight)
        if (actor := actor_of(action)) and fight.units[actor].out:
            return fight
        try:
            return _applied(fight, action, action.situations(fight))
        except Refusal as refusal:  # an effect that was used has changed things
            return fight.warn(f"Nothing comes of {action.verb}: {refusal.reason}")


def _applied(fight: Fight, action: Action, situations: Sequence[Situation]) -> Fight:
    spent = applied(fight, situations)
    after = after_rolling(fight, action)
    return use_up(after, spent) if spent else after


def carry_out(fight: Fight, action: Action) -> Fight:
    """Apply an action with its effects: those that are offered first, and then those used up."""
    if not (situations := action.situations(fight)):
        return after_rolling(fight, action)
    after = _applied(fight, action, situations)  # so that a refusal comes before any question
    return before(fight, Declared(HeldAction.of(action))) if _askers(fight, situations) else after


class EffectName(Text):
    def runs_on(self, text: str) -> bool:
        return not text.isdigit()

    def candidates(self, fight: Fight) -> Sequence[str]:
        return list(dict.fromkeys(p.name for u in fight.standing() for p in _usable(fight, u)))


def _usable(fight: Fight, unit: UnitId) -> list[Power]:
    """Those that run a command come first."""
    found = (
        Power(unit, carried, place)
        for carried in catalogue.carried(fight, unit)
        for place, clause in enumerate(carried.effect.clauses)
        if clause.ask or clause.does
    )
    return sorted(found, key=lambda power: not power.clause.does)


def _called(typed: str, powers: Sequence[Power]) -> list[Power]:
    exact = [power for power in powers if catalogue.key(power.name) == catalogue.key(typed)]
    fitting = [] if exact else names.matches(typed, {power.name: None for power in powers})
    if len(fitting) > 1:
        raise Ambiguous(f"{typed} could be {listed(fitting, 'or')}")
    return exact or [power for power in powers if power.name in fitting]


class Use(Action, frozen=True):
    """Use an effect that is on offer, or one that runs a command. Used ahead of its moment, it is
    paid for now and changes the next roll or hit that it fits."""

    verb = "use"
    title = "Use an effect"

    name: Annotated[str, Arg(EffectName(names.MAX_NAME, empty=False), "The effect", ask=False)]
    times: Annotated[
        int | None, Arg(Number(1, MOST_RANK), "How strongly, up to its rank", ask=False)
    ] = None
    by: Annotated[UnitId | None, Arg(UNIT, "Who uses it", keyed=True, ask=False)] = None

    @classmethod
    def of(cls, power: Power, strength: int) -> Self:
        return cls(power.name, None if strength == power.usual_strength else strength, power.unit)

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        """Those that no roll or hit will bring up."""
        if fight.imagined or fight.units[unit].out:
            return ()
        own = (p for p in _usable(fight, unit) if not p.clause.on and _stands_alone(p))
        return dict.fromkeys(cls.of(power, power.usual_strength) for power in own)

    def in_question(self, fight: Fight) -> Power | None:
        """The clause that it takes, of those that are being asked about."""
        if not isinstance(top := fight.top, Reacting) or self.by not in (None, top.unit):
            return None
        then, pending = top.pending(fight)
        asked = offering.in_question(then, top.situations(then, pending))
        fresh = [p for p in asked if p.key not in top.taken and not p.readied(fight)]
        return next(iter(_called(self.name, fresh)), None)

    def power(self, fight: Fight) -> Power:
        if power := self.in_question(fight):
            return power
        units = [self.by] if self.by else fight.standing()
        usable = [power for unit in units for power in _usable(fight, unit)]
        if not (found := _called(self.name, usable)):
            whose = f"{who(self.by)} carries no" if self.by else "nobody carries an"
            hint = nearest(self.name, (power.name for power in usable))
            raise Blocked(f"{whose} effect called {self.name} that can be used{hint}")
        bearers = {power.unit for power in found}
        likeliest = fight.top.units() if fight.top else fight.rules.active(fight)
        if len(bearers) > 1 and len(bearers := bearers.intersection(likeliest) or bearers) > 1:
            several = listed(map(who, sorted(bearers)))
            raise Ambiguous(f"{several} carry {found[0].name}: say whose, with by=")
        return next(power for power in found if power.unit in bearers)

    def _strength(self, power: Power) -> int:
        return self.times or power.usual_strength

    def blocked(self, fight: Fight) -> str | None:
        try:
            power = self.power(fight)
        except Refusal as refusal:
            return refusal.reason
        name, strength = who(power.unit), self._strength(power)
        if fight.units[power.unit].out:
            return f"{name} is out of the fight"
        if strength > power.carried.rank:
            return f"{name} has {power.name} at rank {power.carried.rank}, not {strength}"
        if power.readied(fight):
            return f"{name} has {power.name} ready already"
        if not self.in_question(fight) and _is_too_late(fight, power):
            return f"{power.name} comes before the roll, which has begun: undo goes back to it"
        return power.unaffordable(fight, strength)

    def apply(self, fight: Fight) -> Fight:
        power, top = self.power(fight), fight.top
        strength, clause = self._strength(power), power.clause
        line = f"{who(power.unit)} uses {power.named(fight)}"
        line += f" {self.times}" if self.times else ""
        if self.in_question(fight) and isinstance(top, Reacting):
            fight = fight.pop().push(replace(top, taken=(*top.taken, power.key)))
        elif clause.ask and clause.changes and not _stands_alone(power):
            line += ", for the next time that it fits"
        fight = fight.say(line)
        if clause.ask and clause.changes:
            fight = power.make_ready(fight, strength)
        return power.pay(triggers.run(fight, power, strength) if clause.does else fight, strength)

    def label(self, fight: Fight) -> str:
        return f"Use {self.name}" + (f" {self.times}" if self.times else "")

    def cost(self, fight: Fight) -> str:
        try:
            power = self.power(fight)
        except Refusal:
            return ""
        return wording.price(fight, power, self._strength(power))

    def odds(self, fight: Fight) -> Odds | None:
        if (power := self.in_question(fight)) is None or not isinstance(fight.top, Reacting):
            return None
        then, pending = fight.top.pending(fight)
        return pending.outlook(power.make_ready(then, self._strength(power)))


def _stands_alone(power: Power) -> bool:
    changes = [name for name, _ in power.clause.changes]
    return changes == ["move"] or bool(power.clause.does and not (power.clause.ask and changes))


def _is_too_late(fight: Fight, power: Power) -> bool:
    clause = power.clause
    awaits_a_hit = any(HIT in group for group in clause.on) or any(
        fight.rules.changes[name].moments[0] == HIT for name, _ in clause.changes
    )
    rolling = any(power.unit in frame.units() for frame in fight.waiting)
    return rolling and clause.ask and not (awaits_a_hit or _stands_alone(power))


class Take(Action, frozen=True):
    """Go on without using any effect that is on offer."""

    verb = "take"
    role = Role.ANSWER

    def blocked(self, fight: Fight) -> str | None:
        return None if isinstance(fight.top, Reacting) else "no effect is on offer"

    def apply(self, fight: Fight) -> Fight:
        if not isinstance(fight.top, Reacting):
            raise Blocked("no effect is on offer")
        return fight.pop()
