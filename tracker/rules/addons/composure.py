"""Composure: a unit's ability to function under fire. It is not hit points."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.pools import Faces, Numbered
from tracker.engine.effects.modifiers import (
    Modifiers,
    bracketed,
    modifiers,
    total,
)
from tracker.engine.language.parser import read
from tracker.engine.ruleset.action import Action, Actor, Arg, Role, Targets, actor_of
from tracker.engine.ruleset.advice import Advice
from tracker.engine.ruleset.card import Entry, Section, Topic
from tracker.engine.ruleset.effect import (
    ROLLS,
    Price,
    Situation,
)
from tracker.engine.ruleset.fields import Field, Option
from tracker.engine.ruleset.frames import Ask, Roll
from tracker.engine.ruleset.kinds import YES_NO, Choice, Number
from tracker.engine.ruleset.odds import Odds
from tracker.engine.ruleset.ruleset import AddOn
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.events import Added, Arrived, Event, OptionChanged, Restored, WentOut
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, gm_only, muted, toned, who
from tracker.engine.view.shapes import Boxes, Cell, Counter, Meter, Status
from tracker.engine.view.view import View

WHILE_BROKEN = "while broken"
"""The trait of an action that stays open to a unit at 0 Composure or less."""
MOST = 99
LEAST = -999
MOST_BOXES = 8
REGAINED = Number(0, MOST)

DEATH = Option("death", Choice("-3", "max"), "-3", "Death at -3 Composure, or at minus its maximum")


# The scores of the suggestions
RECOVER_WHEN_BROKEN = 90
RECOVER_NEAR_BREAKING = -0.5
RECOVER = -2
RECOVER_WHEN_FULL = -8


class Nerve(Struct, frozen=True):
    """`dead` says that Composure took the unit out, so Composure may bring it back.

    `stated` holds only while the unit is being added, once one of its two figures has been given.
    """

    most: int = 4
    lost: int = 0
    dead: bool = False
    stated: bool = False


NERVE = Sheet("composure", Nerve)


class Broke(Event, frozen=True):
    """The unit's Composure has fallen to 0 or less."""

    unit: UnitId


def value(fight: Fight, unit: UnitId) -> int:
    nerve = NERVE.of(fight, unit)
    return nerve.most - nerve.lost


def is_broken(fight: Fight, unit: UnitId) -> bool:
    return value(fight, unit) <= 0


def death_mark(fight: Fight, unit: UnitId) -> int:
    return -NERVE.of(fight, unit).most if DEATH.of(fight) == "max" else -3


def lose(fight: Fight, unit: UnitId, amount: int) -> Fight:
    most, now = NERVE.of(fight, unit).most, max(value(fight, unit) - amount, LEAST)
    left = gm_only(f", to {now} of {most}")
    fight = fight.say(f"{who(unit)} {toned(f'loses {amount} Composure', Tone.DANGER)}{left}")
    return _become(fight, unit, most, most - now)


def regain(fight: Fight, unit: UnitId, amount: int) -> Fight:
    nerve = NERVE.of(fight, unit)
    amount = min(amount, nerve.lost)
    left = gm_only(f", to {value(fight, unit) + amount} of {nerve.most}")
    fight = fight.say(f"{who(unit)} {toned(f'regains {amount} Composure', Tone.GOOD)}{left}")
    return _become(fight, unit, nerve.most, nerve.lost - amount)


def _become(fight: Fight, unit: UnitId, most: int, lost: int) -> Fight:
    """Every change comes through here, so 0 and the death mark are never crossed unnoticed."""
    was = value(fight, unit)
    was_broken = was <= 0
    fight = NERVE.change(fight, unit, most=most, lost=lost)
    if value(fight, unit) <= death_mark(fight, unit):
        if fight.units[unit].out:
            return fight
        fight = NERVE.change(fight, unit, dead=True)
        return fight.say(f"{who(unit)} is {toned('dead', Tone.DANGER)}").take_out(unit)
    if NERVE.of(fight, unit).dead and value(fight, unit) > was:
        fight, was_broken = fight.restore(unit).say(f"{who(unit)} is back in the fight"), False
    if is_broken(fight, unit) and not was_broken and not fight.units[unit].out:
        return fight.tell(Broke(unit))
    return fight


def _revive(fight: Fight, unit: UnitId) -> Fight:
    """It is back by the GM's word, so it stands just short of death at worst."""
    most = NERVE.of(fight, unit).most
    now = max(value(fight, unit), death_mark(fight, unit) + 1)
    return NERVE.put(fight, unit, Nerve(most, most - now))


def _reckon(fight: Fight, unit: UnitId) -> Fight:
    """Catch up with what befell a standing unit while the rule could not reach it."""
    nerve = NERVE.of(fight, unit)
    return _revive(fight, unit) if nerve.dead else _become(fight, unit, nerve.most, nerve.lost)


class RecoveryRoll(Roll, frozen=True, tag="composure.recovery"):
    """1d3 Composure, and 1 more in hard cover."""

    unit: UnitId
    covered: bool
    modifiers: Modifiers = ()

    @property
    def bonus(self) -> int:
        return self.covered + total(self.modifiers, "rally")

    def units(self) -> Sequence[UnitId]:
        return (self.unit,)

    def ask(self, fight: Fight) -> Ask:
        text = f"{who(self.unit)} recovers Composure{', +1 in hard cover' if self.covered else ''}"
        text += bracketed(self.modifiers, "rally")
        return Ask(Numbered(1, 3), text, (self.unit,), "the face (1 to 3), or Composure regained")

    def rolled(self, fight: Fight, faces: Faces) -> Fight:
        amount = max(0, faces[0] + self.bonus)
        added = (" + 1 for hard cover" if self.covered else "") + bracketed(self.modifiers, "rally")
        line = f"1d3 [{faces[0]}]" + (f"{added} = {amount}" if added else "")
        return regain(fight.detail(line), self.unit, amount)

    def called(self, fight: Fight, text: str) -> Fight:
        amount = read(fight, "result", REGAINED, text)
        fight = fight.detail(f"called: {amount}")
        if not max(0, 1 + self.bonus) <= amount <= max(0, 3 + self.bonus):
            bonus = f" {'+-'[self.bonus < 0]} {abs(self.bonus)}" if self.bonus else ""
            fight = fight.warn(f"1d3{bonus} cannot come to {amount}")
        return regain(fight, self.unit, amount)


def recovering(unit: UnitId, *, called: bool = False) -> Situation:
    reads = frozenset({"rally"})
    return Situation(unit, frozenset({ROLLS, "rally"}), reads, reads if called else frozenset())


def _recovery(fight: Fight, unit: UnitId, covered: bool) -> RecoveryRoll:
    return RecoveryRoll(unit, covered, modifiers(fight, recovering(unit)))


def recover(fight: Fight, unit: UnitId, covered: bool, result: int | None) -> Fight:
    roll = _recovery(fight, unit, covered)
    return fight.push(roll) if result is None else roll.called(fight, str(result))


def _drop_recovery(fight: Fight, unit: UnitId) -> Fight:
    kept = (f for f in fight.waiting if not (isinstance(f, RecoveryRoll) and f.unit == unit))
    return replace(fight, waiting=tuple(kept))


def recovery_odds(fight: Fight, unit: UnitId, covered: bool) -> Odds:
    bonus = _recovery(fight, unit, covered).bonus
    gains = [min(max(0, face + bonus), NERVE.of(fight, unit).lost) for face in (1, 2, 3)]
    mean = Fraction(sum(gains), 3)
    if is_broken(fight, unit):
        steadied = sum(value(fight, unit) + gain > 0 for gain in gains)
        return Odds(Fraction(steadied, 3), mean, "to get above 0", "regained")
    return Odds(Fraction(sum(map(bool, gains)), 3), mean, "to regain some", "regained")


def recovery_advice(fight: Fight, unit: UnitId) -> Advice:
    if is_broken(fight, unit):
        return Advice(
            RECOVER_WHEN_BROKEN, f"{who(unit)} cannot fight at {value(fight, unit)} Composure"
        )
    if not NERVE.of(fight, unit).lost:
        return Advice(RECOVER_WHEN_FULL, "Composure is already full")
    if value(fight, unit) == 1:
        return Advice(RECOVER_NEAR_BREAKING, f"one more pin breaks {who(unit)}")
    return Advice(RECOVER)


Regained = Annotated[int | None, Arg(REGAINED, "Composure regained", keyed=True, ask=False)]


class Suppress(Action, frozen=True):
    """Pin units down: each loses 1 Composure, and no save stops it."""

    verb = "suppress"

    units: Targets

    def apply(self, fight: Fight) -> Fight:
        for unit in self.units:
            fight = lose(fight.say(f"{who(unit)} is pinned by fire"), unit, 1)
        return fight


class Steady(Action, frozen=True):
    """Spend the action to regain 1d3 Composure, +1 in hard cover, up to the maximum."""

    verb = "steady"
    role = Role.ACTION
    traits = frozenset({WHILE_BROKEN})

    actor: Actor
    covered: Annotated[bool, Arg(YES_NO, "In hard cover", keyed=True)] = False
    result: Regained = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if NERVE.of(fight, unit).lost:
            yield cls(unit)

    def blocked(self, fight: Fight) -> str | None:
        return fight.rules.action_blocked(fight, self.actor)

    def apply(self, fight: Fight) -> Fight:
        fight = fight.rules.spend_action(fight, self.actor).say(f"{who(self.actor)} steadies")
        return recover(fight, self.actor, self.covered, self.result)

    def odds(self, fight: Fight) -> Odds:
        return recovery_odds(fight, self.actor, self.covered)

    def advice(self, fight: Fight) -> Advice:
        return recovery_advice(fight, self.actor)


def _set_value(fight: Fight, unit: UnitId, now: int) -> Fight:
    most = max(NERVE.of(fight, unit).most, now)
    return _become(fight, unit, most, most - now)


def _set_at_first(fight: Fight, unit: UnitId, now: int) -> Fight:
    """In `add`, Composure is the maximum too, unless a maximum came before it."""
    alone = now > 0 and not NERVE.of(fight, unit).stated
    fight = _become(fight, unit, now, 0) if alone else _set_value(fight, unit, now)
    return NERVE.change(fight, unit, stated=True)


def _set_most_at_first(fight: Fight, unit: UnitId, most: int) -> Fight:
    lost = max(0, most - value(fight, unit)) if NERVE.of(fight, unit).stated else 0
    return NERVE.change(_become(fight, unit, most, lost), unit, stated=True)


def _set_most(fight: Fight, unit: UnitId, most: int) -> Fight:
    """A unit that has lost nothing stays at its maximum; any other keeps what it has."""
    lost = NERVE.of(fight, unit).lost and max(0, most - value(fight, unit))
    return _become(fight, unit, most, lost)


FIELDS = (
    Field(
        "composure",
        Number(LEAST, MOST),
        "Composure now. In add it is the maximum too",
        value,
        _set_value,
        first=_set_at_first,
    ),
    Field(
        "max-composure",
        Number(1, MOST),
        "Composure when fresh",
        lambda fight, unit: NERVE.of(fight, unit).most,
        _set_most,
        lasting=True,
        first=_set_most_at_first,
    ),
)


@lru_cache(maxsize=256)
def _boxes(filled: int, most: int, tone: Tone) -> Boxes | Meter:
    if most > MOST_BOXES:
        return Meter(filled, most, tone)
    return Boxes(tuple(place < filled for place in range(most)), tone)


def entries(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    """For a card. The death mark matters once the unit is broken."""
    figure = f"{value(fight, unit)}/{NERVE.of(fight, unit).most}"
    broken = is_broken(fight, unit)
    yield Entry("Composure", toned(figure, Tone.DANGER) if broken else figure, field="composure")
    if broken and not fight.units[unit].out:
        yield Entry("Dead at", str(death_mark(fight, unit)))


TOPICS = (
    Topic(
        "Composure",
        "rule",
        "How well a unit functions under fire, 4 unless given. At 0 or less it is broken, and at "
        "the death mark it is dead; the players see an enemy's as steady, shaken or broken.",
    ),
    Topic("dead", "status", "At -3 Composure, or with option death=max at minus its maximum."),
)
BORROWED_TOPICS = (
    Topic("broken", "status", "At 0 Composure or less: it may only steady."),
    Topic(
        "Suppression",
        "rule",
        "The GM says who is under fire with suppress, which costs each 1 Composure. A unit spends "
        "its action on steady to regain 1d3, +1 in hard cover.",
    ),
)
"""A ruleset that drives Composure explains these in its own terms."""


class Composure(AddOn):
    """Every unit has Composure: at 0 it can only recover, and at the death mark it is out"""

    key = "composure"
    title = "Composure"
    sheets = (NERVE,)
    frames = (RecoveryRoll,)
    actions = (Suppress, Steady)
    options = (DEATH,)

    def fields(self, fight: Fight) -> Sequence[Field]:
        return FIELDS

    def prices(self, fight: Fight) -> Mapping[str, Price]:
        return {"composure": Price(lose, lambda f, unit: max(0, value(f, unit)), worth=1)}

    def hear(self, fight: Fight, event: Event) -> Fight:
        match event:
            case Added(unit):
                return NERVE.change(fight, unit, stated=False)
            case WentOut(unit):
                return _drop_recovery(fight, unit)
            case Restored(unit):
                return _revive(fight, unit)
            case Arrived(unit) if not fight.units[unit].out:
                return _reckon(fight, unit)
            case OptionChanged("death" | "composure"):
                for unit in fight.units:
                    fight = fight if fight.units[unit].out else _reckon(fight, unit)
        return fight

    def bring(
        self, fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool
    ) -> Fight:
        """The party's Composure comes as it stands, and its dead stay dead."""
        for old, new in ids.items():
            nerve = NERVE.of(source, old)
            if fresh or self not in source.modules:
                nerve = Nerve(nerve.most)
            fight = NERVE.put(fight, new, nerve)
            fight = fight.take_out(new) if nerve.dead else fight
        return fight

    def fault(self, fight: Fight) -> str | None:
        for unit in fight.standing():
            if NERVE.of(fight, unit).dead or value(fight, unit) <= death_mark(fight, unit):
                return f"{who(unit)} would be dead at {value(fight, unit)} Composure, yet standing"
        return None

    def veto(self, fight: Fight, action: Action) -> str | None:
        actor = actor_of(action)
        if actor is None or not is_broken(fight, actor) or WHILE_BROKEN in action.traits:
            return None
        if action.role in (Role.GM, Role.ANSWER, Role.FLOW):
            return None
        verbs = fight.verbs.values()
        deeds = (each for each in verbs if each.verb not in fight.rules.gms_verbs)
        open_to = " or ".join(each.verb for each in deeds if WHILE_BROKEN in each.traits)
        return f"at {value(fight, actor)} Composure {who(actor)} may only {open_to}"

    def counters(self, fight: Fight, unit: UnitId) -> Sequence[Counter]:
        now, most, death = value(fight, unit), NERVE.of(fight, unit).most, death_mark(fight, unit)
        tone = Tone.GOOD if now * 2 > most else Tone.WARNING
        above = _boxes(max(now, 0), most, tone)
        below = _boxes(min(now, 0) - death, -death, Tone.DANGER if now <= 0 else Tone.MUTED)
        track: Cell = (muted("†"), below, muted("│"), above)
        word = "steady" if now == most else "shaken" if now > 0 else "broken"
        return (Counter("composure", now, most, track, above, "" if now <= death else word),)

    def statuses(self, view: View, unit: UnitId) -> Sequence[Status]:
        fight = view.fight
        if NERVE.of(fight, unit).dead and fight.units[unit].fallen:
            return (Status("dead", Tone.DANGER),)
        broken = is_broken(fight, unit) and not fight.units[unit].out
        return (Status("broken", Tone.DANGER),) if broken else ()

    def card(self, view: View, unit: UnitId) -> Iterable[Section]:
        """Until the unit breaks, its counter says it all."""
        fight = view.fight
        if is_broken(fight, unit) and self.key not in fight.rules.drives:
            yield Section(self.title, tuple(entries(fight, unit)), inline=True)

    def topics(self, fight: Fight) -> Iterable[Topic]:
        return TOPICS if self.key in fight.rules.drives else (*TOPICS, *BORROWED_TOPICS)


ADDON = Composure()
