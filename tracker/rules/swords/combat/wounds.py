"""Stun, pain and bleed. A hit asks for its wound, and the GM says who is out."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.engine.commands import damage
from tracker.engine.commands.answers import Result
from tracker.engine.effects import reactions
from tracker.engine.effects.modifiers import (
    Modifiers,
    applied,
    bracketed,
    total,
)
from tracker.engine.effects.offering import Pending
from tracker.engine.effects.using_up import use_up
from tracker.engine.errors import refuse_if
from tracker.engine.language.amounts import Amount
from tracker.engine.language.words import Word
from tracker.engine.play.performing import settle
from tracker.engine.ruleset.action import Action, Arg, Targets, units_of
from tracker.engine.ruleset.effect import (
    Price,
    Situation,
)
from tracker.engine.ruleset.frames import Decision, Done, Question
from tracker.engine.ruleset.kinds import UNIT, UNITS, Named, Number, Text
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, gm_only, listed, plural, toned, who
from tracker.engine.view.view import private
from tracker.rules.addons.retreat import MOOT
from tracker.rules.swords.characters import combat_pool, weapons, wound_list
from tracker.rules.swords.characters.combat_pool import is_spent
from tracker.rules.swords.characters.fighter import BODY, FIGHTER, Injury
from tracker.rules.swords.characters.weapons import Force
from tracker.rules.swords.characters.wound_table import HIGHEST_LEVEL, LONGEST_NAME, TABLE
from tracker.rules.swords.rolls import effects, opposed_pools, rolling
from tracker.rules.swords.rolls.effects import MELEE
from tracker.rules.swords.rolls.opposed_pools import Side
from tracker.rules.swords.rolls.rolling import Hand

MOST = 999
HARM = Number(0, MOST)
Stun = Annotated[int, Arg(HARM, "Stun: comes off the pool once", keyed=True)]
Bleed = Annotated[int, Arg(HARM, "Bleed", keyed=True)]


def _figures(fight: Fight, unit: UnitId, amounts: dict[str, int], vaguely: str) -> str:
    text = listed(f"{amount} {what}" for what, amount in amounts.items() if amount)
    return private(fight, unit, text, vaguely)


def hurt(fight: Fight, unit: UnitId, pain: int, stun: int = 0, bleed: int = 0) -> Fight:
    if not (pain or stun or bleed):
        return fight.say(f"{who(unit)} is unharmed")
    body, amounts = BODY.of(fight, unit), {"stun": stun, "pain": pain, "bleed": bleed}
    fight = fight.say(f"{who(unit)} takes {_figures(fight, unit, amounts, 'a wound')}")
    fight = combat_pool.set_pain(fight, unit, min(body.pain + pain, MOST))
    fight = BODY.change(fight, unit, bleed=min(body.bleed + bleed, MOST))
    if stun:
        fight = combat_pool.stun(fight, unit, min(stun, MOST - body.stun))
    return fight


def wound(fight: Fight, unit: UnitId, injury: Injury) -> Fight:
    """As `hurt`, and it goes on the fighter's list."""
    said = ". ".join(filter(None, [wound_list.title(injury), injury.text]))
    if not (injury.pain or injury.stun or injury.bleed or injury.level):
        return hurt(fight, unit, 0)
    if injury.pain or injury.stun or injury.bleed:
        fight = hurt(fight, unit, injury.pain, injury.stun, injury.bleed)
    else:
        fight = fight.say(f"{who(unit)} takes a wound")
    fight = fight.say(said, "detail", secret=not fight.units[unit].is_pc) if said else fight
    return wound_list.within_totals(wound_list.record(fight, unit, injury), unit)


def odds(fight: Fight, hand: Hand, defence: Side, target: UnitId, manner: str) -> Odds:
    """In net successes; or in pain, where effects make the two differ."""
    found = opposed_pools.chances(hand.side, defence, called=hand.score)
    dealt = total(hand.modifiers, "damage")
    felt = total(effects.of(fight, effects.hit(fight, target, manner)), "damage")
    if not (dealt or felt):
        return Odds(
            found.hit, found.net, "to hit", "net successes" if manner == MELEE else "successes"
        )
    pain = opposed_pools.mean_wound(hand.side, defence, hand.score, dealt, felt)
    return Odds(found.hit, pain, "to hit", "pain")


def landed(
    fight: Fight,
    unit: UnitId,
    net: int,
    changes: Modifiers = (),
    manner: str = MELEE,
    force: Force | None = None,
) -> Fight:
    """After a rolled hit the GM is asked. Playing alone, the program deals the first wound that
    the table offers, or else the net successes."""
    dealt = tuple(each for each in changes if each.change == "damage")
    asked = Wound(unit, net, dealt, manner, force)
    if not fight.imagined:
        return fight.push(asked)
    likeliest = next(iter(asked.from_the_table(fight)), None)
    injury = likeliest.injury(fight, asked) if likeliest else Injury(pain=asked.pain)
    return reactions.before(fight, replace(Hurting.of(unit, injury, manner), may_fell=True))


def landed_by_word(
    fight: Fight, unit: UnitId, net: int, manner: str = MELEE, force: Force | None = None
) -> Fight:
    """After a hit by outcome. The question can be passed over, so all else is settled first."""
    fight = settle(fight, None)
    fight = fight.rules.tidy(fight) if fight.live and not fight.waiting else fight
    return fight.push(Wound(unit, net, (), manner, force, by_word=True))


class Hurting(Pending, frozen=True, tag="swords.hurting"):
    """A wound that the effects of its victim may yet change. Only the program, playing alone,
    has one that `may_fell`."""

    unit: UnitId
    pain: int
    stun: int = 0
    bleed: int = 0
    manner: str = ""
    may_fell: bool = False
    named: Injury | None = None
    """Its place, level and text."""

    @classmethod
    def of(cls, unit: UnitId, injury: Injury, manner: str) -> "Hurting":
        return cls(unit, injury.pain, injury.stun, injury.bleed, manner, named=injury)

    def situations(self, fight: Fight) -> Sequence[Situation]:
        return effects.hit(fight, self.unit, self.manner) if self.pain else ()

    def about(self, fight: Fight) -> str:
        wound = _figures(fight, self.unit, {"pain": self.pain}, "a wound")
        return f"{who(self.unit)} is about to take {wound}"

    def _pain(self, fight: Fight) -> int:
        return max(0, self.pain + total(effects.of(fight, self.situations(fight)), "damage"))

    def outlook(self, fight: Fight) -> Odds:
        return Odds(None, self._pain(fight), unit="pain", exact=True)

    def resume(self, fight: Fight) -> Fight:
        unit, pain, spent = self.unit, self._pain(fight), applied(fight, self.situations(fight))
        if why := bracketed(effects.of(fight, self.situations(fight)), "damage"):
            fight = fight.say(
                f"{self.pain} pain{why}", "detail", secret=not fight.units[unit].is_pc
            )
        injury = replace(self.named or Injury(), pain=pain, stun=self.stun, bleed=self.bleed)
        fight = use_up(wound(fight, unit, injury), spent)
        return fight.take_out(unit) if self.may_fell and is_spent(fight, unit) else fight


class Wound(Decision, frozen=True, tag="swords.wound"):
    """A hit `by_word` has a `net` of 0 unless the GM gave one."""

    unit: UnitId
    net: int
    changes: Modifiers = ()
    manner: str = MELEE
    force: Force | None = None
    by_word: bool = False

    @property
    def pain(self) -> int:
        return min(max(0, self.net + total(self.changes, "damage")), MOST)

    def units(self) -> Sequence[UnitId]:
        return (self.unit,)

    def level(self, fight: Fight, place: str) -> int | None:
        """Our default: strength, damage and net successes, less toughness and armour."""
        toughness = FIGHTER.of(fight, self.unit).toughness
        if self.force is None or self.force.power is None or toughness is None:
            return None
        through = self.force.power + (self.net or 1) - toughness
        return min(max(through - weapons.armour_at(fight, self.unit, place), 0), HIGHEST_LEVEL)

    def from_the_table(self, fight: Fight) -> list["Inflict"]:
        """The wound at the place that was struck, or at each that it may have been."""
        table, force = TABLE.of(fight), self.force
        if not (force and force.type and (type := table.type_meant(force.type))):
            return []
        levels = (
            (p, self.level(fight, p))
            for p in ([force.place] if force.place else table.places(type))
        )
        found = (Inflict(self.unit, type, place, n) for place, n in levels if n is not None)
        return [each for each in found if not each.blocked(fight)]

    def _working(self, fight: Fight) -> str:
        force, toughness = self.force, FIGHTER.of(fight, self.unit).toughness
        if not (force and force.type):
            return ""
        type = TABLE.of(fight).type_meant(force.type) or force.type
        if force.power is None or toughness is None:
            lacking = "strength" if force.power is None else "toughness"
            return gm_only(f" ({type}, with no {lacking} given)")
        armour = f"{weapons.armour_at(fight, self.unit, force.place)} " if force.place else ""
        less = f"− {toughness} toughness − {armour}armour"
        return gm_only(f" ({type} {force.power} + {self.net or 1} {less})")

    def question(self, fight: Fight) -> Question:
        if fight.units[self.unit].out:
            return MOOT
        place = self.force.place if self.force else ""
        own = Damage((self.unit,), self.pain, place=place, level=self.level(fight, place) or 0)
        tabled = self.from_the_table(fight)
        answers: list[Action] = [*tabled, own, Fall((self.unit,))]
        if self.by_word:  # with nothing to go on, no wound is the default
            answers.insert(len(answers) if self.net or tabled else 0, Unhurt())
        by = f" by {plural(self.net, 'success', 'successes')}" if self.net else ""
        by = by or (gm_only(", say by 1") if tabled else "")
        asked = "where" if len(tabled) > 1 else "what is the wound"
        return Question(
            f"{who(self.unit)} is hit{by}{bracketed(self.changes, 'damage')}: "
            f"{asked}?{self._working(fight)}",
            (self.unit,),
            answers,
            optional=True,
            declining="No wound",
            harmful=not self.by_word,
            about=self.unit,
        )

    def called(self, fight: Fight, text: str) -> Fight:
        return fight.push(replace(self, net=rolling.read_successes(text)))

    def gives_way(self, fight: Fight, action: Action | None) -> bool:
        """A script that gives no wound goes on, and its `done` is for the question beneath."""
        if isinstance(action, Damage | Inflict):
            return self.by_word and self.unit not in units_of(action)
        is_answer = isinstance(action, Unhurt | Result)
        return self.by_word and not (is_answer or (action == Done() and not fight.waiting[1:]))


class Unhurt(Done, frozen=True):
    """Say that the hit that is waiting leaves no wound."""

    verb = "unhurt"

    def blocked(self, fight: Fight) -> str | None:
        return None if isinstance(fight.top, Wound) else "no hit is waiting for its wound"

    def apply(self, fight: Fight) -> Fight:
        refuse_if(self.blocked(fight))
        return fight.pop()


def _answered(fight: Fight, unit: UnitId) -> tuple[Fight, Wound | None]:
    """Take the fighter's waiting questions off the stack, and give the latest."""
    own = [frame for frame in fight.waiting if isinstance(frame, Wound) and frame.unit == unit]
    left = tuple(frame for frame in fight.waiting if frame not in own)
    return replace(fight, waiting=left), own[-1] if own else None


class PlaceName(Text):
    def __init__(self) -> None:
        super().__init__(LONGEST_NAME, hint="PLACE", known=lambda fight: TABLE.of(fight).places())

    def parse(self, fight: Fight, word: Word) -> str:
        """The first letters of one of the table's will do."""
        typed = weapons.spelt(super().parse(fight, word))
        fits = [place for place in self.candidates(fight) if typed and place.startswith(typed)]
        return fits[0] if len(fits) == 1 else typed


Place = Annotated[str, Arg(PlaceName(), "Where it lands", keyed=True, ask=False)]
LEVEL = Number(0, HIGHEST_LEVEL)


class Damage(damage.Damage, frozen=True):
    """Add a wound: pain, which comes off every refresh of the pool, and any stun and bleed."""

    units: Annotated[tuple[UnitId, ...], Arg(UNITS, "Who is hurt", ask=False)]
    amount: Annotated[int, Arg(Amount(0, MOST), "Pain")]
    stun: Stun = 0
    bleed: Bleed = 0
    place: Place = ""
    level: Annotated[int, Arg(LEVEL, "Its level, for the list", keyed=True, ask=False)] = 0

    def affect(self, fight: Fight, unit: UnitId) -> Fight:
        fight, asked = _answered(fight, unit)
        if asked and (why := bracketed(asked.changes, "damage")) and asked.pain == self.amount:
            fight = fight.detail(f"{plural(asked.net, 'success', 'successes')}{why}")
        injury = Injury(self.place, self.level, self.stun, self.amount, self.bleed)
        return reactions.before(fight, Hurting.of(unit, injury, asked.manner if asked else ""))

    def label(self, fight: Fight) -> str:
        whom = listed(map(who, self.units), most=3)
        if not self.amount:
            return f"Wound {whom}"
        return f"Deal {self.amount} pain to {whom}" + f", level {self.level}" * bool(self.level)

    def wants_words(self, fight: Fight) -> bool:
        return not self.amount


class Inflict(Action, frozen=True):
    """Deal a wound from your table, by its type, place and level. Level 0 is no wound."""

    verb = "wound"

    unit: Annotated[UnitId, Arg(UNIT, "Who is hurt", ask=False)]
    type: Annotated[str, Arg(Named("type", lambda fight: TABLE.of(fight).types()), "Of damage")]
    place: Annotated[str, Arg(Named("place", lambda fight: TABLE.of(fight).places()), "Where")]
    level: Annotated[int, Arg(LEVEL, "From 1 to 5")]

    def injury(self, fight: Fight, asked: Wound | None = None) -> Injury:
        """With the pain that the attacker's effects add."""
        if (row := TABLE.of(fight).entry(self.type, self.place, self.level)) is None:
            return Injury()
        pain = min(max(0, row.pain + total(asked.changes if asked else (), "damage")), MOST)
        return Injury(row.place, row.level, row.stun, pain, row.bleed, row.text)

    def blocked(self, fight: Fight) -> str | None:
        if self.level and not self.injury(fight).level:
            wanted = f"{self.type} wound of level {self.level} to the {self.place}"
            return f"the wound table has no {wanted}"
        return None

    def apply(self, fight: Fight) -> Fight:
        refuse_if(self.blocked(fight))
        fight, asked = _answered(fight, self.unit)
        hurting = Hurting.of(self.unit, self.injury(fight, asked), asked.manner if asked else "")
        return reactions.before(fight, hurting)

    def label(self, fight: Fight) -> str:
        place = self.place.capitalize()
        return f"{place}, level {self.level}" if self.level else f"{place}: no wound"

    def cost(self, fight: Fight) -> str:
        asked = fight.top if isinstance(fight.top, Wound) else None
        return wound_list.figures(self.injury(fight, asked))

    def outlook(self, fight: Fight) -> str:
        return wound_list.in_words(self.injury(fight))


class Heal(damage.Heal, frozen=True):
    """Take off pain, and any stun still to come and bleed."""

    amount: Annotated[int, Arg(Amount(0, MOST), "Pain")]
    stun: Stun = 0
    bleed: Bleed = 0

    def affect(self, fight: Fight, unit: UnitId) -> Fight:
        body = BODY.of(fight, unit)
        asked = {"stun": self.stun, "pain": self.amount, "bleed": self.bleed}
        eased = {what: min(amount, getattr(body, what)) for what, amount in asked.items()}
        if not any(eased.values()):
            return fight.say(f"{who(unit)} has none of that to lose", secret=True)
        fight = BODY.change(fight, unit, **{w: getattr(body, w) - n for w, n in eased.items()})
        fight = wound_list.within_totals(fight, unit)
        return fight.say(f"{who(unit)} is rid of {_figures(fight, unit, eased, 'some harm')}")


class Fall(Action, frozen=True):
    """Say that fighters are out of the fight. It is suggested once pain has emptied a pool."""

    verb = "out"
    key = "o"

    units: Targets

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        return ()

    def blocked(self, fight: Fight) -> str | None:
        gone = all(fight.units[unit].out for unit in self.units)
        return f"{listed(map(who, self.units))}: out already" if gone else None

    def apply(self, fight: Fight) -> Fight:
        for unit in (unit for unit in self.units if not fight.units[unit].out):
            fight = fight.say(f"{who(unit)} is {toned('out', Tone.DANGER)}").take_out(unit)
        return fight

    def label(self, fight: Fight) -> str:
        return f"Take {listed(map(who, self.units), most=3)} out"


def spent(fight: Fight) -> list[UnitId]:
    return [unit for unit in combat_pool.in_pain(fight) if is_spent(fight, unit)]


def _pay_dice(fight: Fight, unit: UnitId, count: int) -> Fight:
    paid = fight.say(f"for {count} CP", "detail", secret=not fight.units[unit].is_pc)
    return combat_pool.spend(paid, unit, count)


PRICES = {
    "cp": Price(_pay_dice, combat_pool.dice),
    "pain": Price(hurt, worth=1),
    "stun": Price(lambda fight, unit, count: hurt(fight, unit, 0, stun=count)),
    "bleed": Price(lambda fight, unit, count: hurt(fight, unit, 0, bleed=count)),
}
