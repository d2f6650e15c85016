"""Forming a squad, ordering its formation, disbanding it, and rejoining it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.dice.narrative import Symbols
from tracker.engine.action import Action, Actor, Advice, Arg, Role
from tracker.engine.errors import Blocked, refuse_if
from tracker.engine.fight import Fight
from tracker.engine.kinds import UNIT, UNITS, Choice, Number
from tracker.engine.text import Tone, UnitId, listed, plural, toned, who
from tracker.engine.words import Word
from tracker.rules.genesys import checks, economy, pools, ranges, skills, squads, turn
from tracker.rules.genesys.characters import PROFILE, STATE, is_minion, minions
from tracker.rules.genesys.deeds import DISCIPLINE, LEADERSHIP
from tracker.rules.genesys.economy import FREE, Pay
from tracker.rules.genesys.outcome import Outcome
from tracker.rules.genesys.pools import DIFFICULTY, Source
from tracker.rules.genesys.skills import Skill
from tracker.rules.genesys.squads import FORMATIONS, MOST

EASY, AVERAGE = 1, 2
FIGHTING = ("close-ranks", "dig-in")
COUNT = Number(1, 999)


class Formations(Choice):
    """`Dig In` is read as `dig-in`."""

    def parse(self, fight: Fight, word: Word) -> str:
        return super().parse(fight, Word.of("-".join(word.text.split())))


FORMATION = Formations(*FORMATIONS)


def room(fight: Fight, leader: UnitId) -> int:
    return MOST - squads.count(fight, STATE.of(fight, leader).groups)


def too_many(fight: Fight, leader: UnitId, wanted: int) -> str | None:
    free = room(fight, leader)
    if wanted <= free:
        return None
    hint = f"; count={free} takes as many as fit" if free > 0 else ""
    total = MOST - free + wanted
    return f"a squad holds at most eleven minions, and {who(leader)}'s would have {total}{hint}"


def _take(fight: Fight, leader: UnitId, groups: Iterable[UnitId], wanted: int) -> Fight:
    """The groups join in the order given, the last of them in part if need be."""
    for group in groups:
        if wanted > 0 and not squads.unfit(fight, leader, group):
            fight, part = squads.split(fight, group, wanted)
            wanted -= minions(fight, part)
            number = plural(minions(fight, part), "minion")
            fight = fight.say(f"{who(part)} ({number}) joins {who(leader)}'s squad")
            fight = squads.join(fight, leader, part)
    return fight


class MusterRoll(checks.Check, frozen=True, tag="genesys.squad"):
    groups: tuple[UnitId, ...]
    count: int

    def units(self) -> Sequence[UnitId]:
        return (self.actor, *self.groups)

    def about(self, fight: Fight) -> str:
        return f"{who(self.actor)}'s Leadership check to form a squad"

    def effect(self, fight: Fight, symbols: Symbols) -> Fight:
        return _take(fight, self.actor, self.groups, self.count) if symbols.passed else fight


class Ordering(checks.Rolling, frozen=True, kw_only=True):
    """A manoeuvre with a Leadership check. Outside a fight it needs no turn."""

    role = Role.MOVE

    pay: Pay = None

    def needs_turn(self, fight: Fight) -> bool:
        return fight.live

    def rolls(self, fight: Fight) -> Skill:
        return LEADERSHIP

    def cost(self, fight: Fight) -> str:
        return economy.manoeuvre_cost(fight, self.actor, self.pay)


class Squad(Ordering, frozen=True):
    """Form a squad of up to eleven engaged allied minions, or add to one: a manoeuvre and an Easy
    Leadership check."""

    verb = "squad"
    key = "S"

    groups: Annotated[tuple[UnitId, ...], Arg(UNITS, "One minion group or several", name="minions")]
    count: Annotated[int | None, Arg(COUNT, "How many of them, if not all", keyed=True)] = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if is_minion(fight, unit) or (free := room(fight, unit)) <= 0:
            return
        if group := next(iter(_loose(fight, unit)), None):
            yield cls(unit, (group,), free if minions(fight, group) > free else None)

    def _wanted(self, fight: Fight) -> int:
        return self.count or squads.count(fight, self.groups)

    def _unfit(self, fight: Fight) -> str | None:
        for group in self.groups:
            if reason := squads.unfit(fight, self.actor, group):
                return reason
            state = STATE.of(fight, group)
            if state.leader == self.actor:
                back = ": it comes back with rejoin" if state.apart else ""
                return f"{who(group)} is already of {who(self.actor)}'s squad{back}"
        if self._wanted(fight) > (there := squads.count(fight, self.groups)):
            return f"{listed(map(who, self.groups))} can give only {plural(there, 'minion')}"
        return None

    def blocked(self, fight: Fight) -> str | None:
        if reason := self._unfit(fight):
            return reason
        for group in self.groups:
            if leader := STATE.of(fight, group).leader:
                return f"{who(group)} is already of {who(leader)}'s squad"
            if (band := ranges.between(fight, self.actor, group) or "engaged") != "engaged":
                return f"a leader takes only engaged minions, and {who(group)} is at {band} range"
        return (
            too_many(fight, self.actor, self._wanted(fight))
            or economy.manoeuvre_blocked(fight, self.actor, self.pay)
            or self.roll_blocked(fight)
        )

    def against(self, fight: Fight) -> Sequence[Source]:
        return (pools.difficulty(EASY),)

    def apply(self, fight: Fight) -> Fight:
        refuse_if(self._unfit(fight))
        roll = MusterRoll(self.actor, self.recipe(fight), self.groups, self._wanted(fight))
        fight = fight.say(f"{who(self.actor)} calls {listed(map(who, self.groups))} into a squad")
        return self.throw(economy.spend_manoeuvre(fight, self.actor, self.pay), roll)

    def label(self, fight: Fight) -> str:
        return f"Lead {listed(map(who, self.groups), most=3)} {self.dice(fight)}"

    def advice(self, fight: Fight) -> Advice:
        """A big group is worth more for its own attack than for the hits that it can take."""
        spare = economy.payment(fight, self.actor, self.pay) == FREE
        if fight.live and spare and self._wanted(fight) == 1:
            return Advice(12.5, "a lone minion is worth most as a shield")
        return Advice(-1.5, f"they would take hits for {who(self.actor)}, but lose their own turn")

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        return {**super().assumed(fight), "count": f"all {squads.count(fight, self.groups)}"}

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        return fight.names(_loose(fight, self.actor)) if name == "minions" else None


def _loose(fight: Fight, leader: UnitId) -> Iterable[UnitId]:
    groups = (unit for unit in fight.standing(fight.side(leader)) if is_minion(fight, unit))
    return (group for group in groups if STATE.of(fight, group).leader is None)


class FormationRoll(checks.Check, frozen=True, tag="genesys.formation"):
    formation: str
    paid: str | None = None
    """What paid for its manoeuvre, if it took one."""

    def about(self, fight: Fight) -> str:
        return f"{who(self.actor)}'s Leadership check for {squads.title(self.formation)}"

    def outcome(self, symbols: Symbols) -> Outcome:
        return Outcome(self.actor, symbols, ordered=self.paid if symbols.passed else None)

    def effect(self, fight: Fight, symbols: Symbols) -> Fight:
        leader, old = self.actor, STATE.of(fight, self.actor).formation
        if not squads.leads(fight, leader):
            return fight
        if symbols.passed:
            name = toned(squads.title(self.formation), Tone.ACCENT)
            fight = fight.say(f"{who(leader)}'s squad takes {name}: {FORMATIONS[self.formation]}")
        elif old:
            fight = fight.say(f"{who(leader)}'s squad loses {squads.title(old)}")
        return STATE.change(fight, leader, formation=self.formation if symbols.passed else "")


def no_ranks(fight: Fight, unit: UnitId) -> str | None:
    if not squads.leads(fight, unit):
        return f"{who(unit)} leads no squad"
    return None if squads.ranked(fight, unit) else f"{who(unit)} has no minion in position"


def best_formation(fight: Fight, leader: UnitId) -> str:
    """One that helps in a fight, other than the present one."""
    return next(each for each in FIGHTING if each != STATE.of(fight, leader).formation)


class Formation(Ordering, frozen=True):
    """Order a squad into a formation: a manoeuvre and an Average Leadership check, with a Boost if
    the minions have Discipline. Failing loses the old formation too."""

    verb = "formation"
    key = "f"

    name: Annotated[str, Arg(FORMATION, "The formation", name="formation", rest=True)]
    difficulty: Annotated[
        int | None, Arg(DIFFICULTY, "Out of combat, 0 Simple or 1 Easy", keyed=True, ask=False)
    ] = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if squads.leads(fight, unit):
            yield cls(unit, best_formation(fight, unit))

    def against(self, fight: Fight) -> Sequence[Source]:
        level = (AVERAGE if fight.live else EASY) if self.difficulty is None else self.difficulty
        lists = [PROFILE.of(fight, group).skills for group in squads.ranked(fight, self.actor)]
        drilled = bool(lists) and all(skills.find(each, DISCIPLINE.name) for each in lists)
        return pools.difficulty(level), ("B" * drilled, "the minions' Discipline")

    def blocked(self, fight: Fight) -> str | None:
        if reason := no_ranks(fight, self.actor):
            return reason
        if STATE.of(fight, self.actor).formation == self.name:
            return f"the squad is in {squads.title(self.name)} already, and keeping it is free"
        return economy.manoeuvre_blocked(fight, self.actor, self.pay) or self.roll_blocked(fight)

    def apply(self, fight: Fight) -> Fight:
        return self.order(fight, incidental=False)

    def order(self, fight: Fight, *, incidental: bool) -> Fight:
        unit = self.actor
        if not squads.leads(fight, unit):
            raise Blocked(f"{who(unit)} leads no squad")
        costs = turn.go_of(fight, unit) and not incidental
        paid = economy.payment(fight, unit, self.pay) if costs else None
        roll = FormationRoll(unit, self.recipe(fight), self.name, paid)
        fight = fight.say(f"{who(unit)} orders {squads.title(self.name)}")
        return self.throw(economy.spend_manoeuvre(fight, unit, self.pay) if costs else fight, roll)

    def label(self, fight: Fight) -> str:
        return f"{squads.title(self.name)} {self.dice(fight)}"

    def advice(self, fight: Fight) -> Advice:
        held = STATE.of(fight, self.actor).formation
        if held in FIGHTING or self.name not in FIGHTING:
            return Advice(-2.5, f"failing would lose {squads.title(held)}" if held else "")
        spare = fight.live and economy.payment(fight, self.actor, self.pay) == FREE
        return Advice(14 if spare else -1, f"{FORMATIONS[self.name]}, while it lasts")


class Disband(Action, frozen=True):
    """Disband a squad, as its leader's incidental. The minions form groups by kind, and act
    directly after the leader."""

    verb = "disband"
    role = Role.FREE
    key = "x"

    actor: Actor

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if squads.leads(fight, unit):
            yield cls(unit)

    def needs_turn(self, fight: Fight) -> bool:
        return fight.live and not turn.blocked(fight, self.actor)

    def blocked(self, fight: Fight) -> str | None:
        return None if squads.leads(fight, self.actor) else f"{who(self.actor)} leads no squad"

    def apply(self, fight: Fight) -> Fight:
        refuse_if(self.blocked(fight))
        return squads.disband(turn.use(fight, self.actor), self.actor)

    def cost(self, fight: Fight) -> str:
        return "incidental"

    def advice(self, fight: Fight) -> Advice:
        return Advice(-4)


class Rejoin(Action, frozen=True):
    """Minions rejoin a squad, or the leader whose squad they were. It takes both manoeuvres of
    their own turn, and so their action."""

    verb = "rejoin"
    role = Role.MOVE

    actor: Actor
    leader: Annotated[UnitId | None, Arg(UNIT, "Their own leader, if none is named", ask=False)] = (
        None
    )
    count: Annotated[
        int | None, Arg(COUNT, "How many of them, if not all", keyed=True, ask=False)
    ] = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        state = STATE.of(fight, unit)
        if state.follows and not fight.units[state.follows].out:
            free = room(fight, state.follows)
            part = not state.apart and 0 < free < minions(fight, unit)
            yield cls(unit, state.follows, free if part else None)

    def needs_turn(self, fight: Fight) -> bool:
        return fight.live

    def _leader(self, fight: Fight) -> UnitId | None:
        state = STATE.of(fight, self.actor)
        return self.leader or state.leader or state.follows

    def _wanted(self, fight: Fight) -> int:
        return min(self.count or MOST * 100, minions(fight, self.actor))

    def _unfit(self, fight: Fight) -> str | None:
        group, leader = self.actor, self._leader(fight)
        if leader is None:
            return f"{who(group)} was of no squad: name the leader"
        if squads.is_ranked(fight, group):
            return f"{who(group)} is in position in a squad already"
        return squads.unfit(fight, leader, group)

    def blocked(self, fight: Fight) -> str | None:
        group, leader, state = self.actor, self._leader(fight), STATE.of(fight, self.actor)
        if (reason := self._unfit(fight)) or leader is None:
            return reason
        if not squads.leads(fight, leader) and state.follows != leader:
            return f"{who(leader)} leads no squad: a leader forms one with squad"
        joining = 0 if state.leader == leader else self._wanted(fight)
        full = too_many(fight, leader, joining) if joining else None
        return full or economy.manoeuvre_blocked(fight, group, None, 2)

    def apply(self, fight: Fight) -> Fight:
        group, leader = self.actor, self._leader(fight)
        if (reason := self._unfit(fight)) or leader is None:
            raise Blocked(str(reason))
        fight = economy.spend_manoeuvre(
            fight.say(f"{who(group)} rejoins {who(leader)}'s squad"), group, None, 2
        )
        fight, part = squads.split(fight, group, self._wanted(fight))
        kin = (g for g in squads.ranked(fight, leader) if squads.alike(fight, g, part))
        into = next(kin, None)
        if go := turn.go_of(fight, part):
            fight = turn.TURN.change(fight, go=replace(go, unit=into or part, rejoined=True))
        fight = squads.join(fight, leader, part)
        return fight if into is None else squads.merge(fight, into, part)

    def label(self, fight: Fight) -> str:
        leader = self._leader(fight)
        return f"Rejoin {who(leader)}" if leader else "Rejoin"

    def cost(self, fight: Fight) -> str:
        return "the whole turn" if fight.live else ""

    def advice(self, fight: Fight) -> Advice:
        if minions(fight, self.actor) == 1:
            return Advice(15, "a lone minion is worth most as a shield")
        return Advice(-1.5)
