"""A fighter's sheet, and the fight's own figure."""

from collections.abc import Callable

from msgspec.structs import replace

from tracker.engine.battlefield import mapped, squares, tokens
from tracker.engine.battlefield.squares import SQUARE, At
from tracker.engine.effects import catalogue
from tracker.engine.errors import Blocked, Unreadable
from tracker.engine.language.words import Word
from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.kinds import (
    NAME,
    YES_NO,
    Choice,
    Number,
    Several,
    Unknown,
    squad_name,
)
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.rules.swords.characters import combat_pool, fighter, weapons, wound_list
from tracker.rules.swords.characters.fighter import (
    BODY,
    FIGHTER,
    MOST_DICE,
    PLACE,
    TALENTS,
)
from tracker.rules.swords.combat.wounds import HARM
from tracker.rules.swords.scene import placement, retreat_points
from tracker.rules.swords.squads import battlegroups
from tracker.rules.swords.turns.turn import PHASE, PHASES

RATING = Unknown(Number(1, MOST_DICE))


def _cp(fight: Fight, unit: UnitId) -> int | None:
    return combat_pool.dice(fight, unit) if fight.live else FIGHTER.of(fight, unit).cp


def _set_most(fight: Fight, unit: UnitId, cp: int | None) -> Fight:
    if cp == FIGHTER.of(fight, unit).cp:
        return fight
    fight = FIGHTER.change(fight, unit, cp=cp)
    return BODY.change(fight, unit, dice=None) if cp is None else combat_pool.cap(fight, unit)


def _set_cp(fight: Fight, unit: UnitId, cp: int | None) -> Fight:
    """In a fight it is the dice left, and raises the sheet's pool only if that is too small."""
    most = FIGHTER.of(fight, unit).cp
    if cp == _cp(fight, unit):
        return fight
    if cp is None or most is None or not fight.live:
        return _set_most(fight, unit, cp)
    fight = FIGHTER.change(fight, unit, cp=max(most, cp))
    return BODY.change(fight, unit, dice=None if cp == combat_pool.pool(fight, unit) else cp)


def _bump(fight: Fight, at: At) -> Fight:
    """Whoever the program put there makes way, unless it has joined in."""
    there = mapped.occupants(fight).get(at)
    if not there or not mapped.rules_of(fight).makes_way(fight, there[0]):
        return fight
    fight, spot = placement.room_for(fight, there[0], at)
    return placement.put(fight, there[0], spot, guessed=True)


def _set_square(fight: Fight, unit: UnitId, at: At | None) -> Fight:
    if at is None or at == PLACE.of(fight, unit).at:
        return fight
    if fight.units[unit].out and mapped.is_ground(fight, at):
        return placement.put(fight, unit, at)
    fight = _bump(fight, at)
    if reason := mapped.obstacle(fight, at):
        raise Blocked(f"a fighter needs a vacant square, and {reason}")
    return retreat_points.relocate(fight, unit, at)


def _first_square(fight: Fight, unit: UnitId, at: At | None) -> Fight:
    """Friends added to one square spread out from it, which for Guard x5 needs no warning."""
    there = mapped.occupants(fight).get(at) if at else None
    if not there or fight.side(there[0]) != fight.side(unit) or PLACE.of(fight, there[0]).guessed:
        return _set_square(fight, unit, at)
    fight, spot = placement.room_for(fight, unit, at)
    fight = placement.put(fight, unit, spot)
    family, number = tokens.family_and_number(fight.units[unit].name)
    if number and family == tokens.family_and_number(fight.units[there[0]].name)[0]:
        return fight
    return fight.warn(f"{who(there[0])} is there, so {who(unit)} stands on {squares.name(spot)}")


def _of_body(name: str) -> Callable[[Fight, UnitId], int]:
    return lambda fight, unit: getattr(BODY.of(fight, unit), name)


def _set_pain(fight: Fight, unit: UnitId, pain: int) -> Fight:
    return wound_list.within_totals(combat_pool.set_pain(fight, unit, pain), unit)


def _set_bleed(fight: Fight, unit: UnitId, bleed: int) -> Fight:
    return wound_list.within_totals(BODY.change(fight, unit, bleed=bleed), unit)


def _set_penalty(fight: Fight, unit: UnitId, penalty: int) -> Fight:
    if penalty == BODY.of(fight, unit).penalty:
        return fight
    return combat_pool.cap(BODY.change(fight, unit, penalty=penalty), unit)


def _set_weapon(fight: Fight, unit: UnitId, name: str | None) -> Fight:
    return fight if name == FIGHTER.of(fight, unit).weapon else weapons.arm(fight, unit, name)


def _squad(fight: Fight, unit: UnitId) -> str:
    return FIGHTER.of(fight, unit).squad


def _sheet_cp(fight: Fight, unit: UnitId) -> int | None:
    return FIGHTER.of(fight, unit).cp


class Talent(Choice):
    """One of the four, which its first letters will name; or any other, as text or an effect."""

    def parse(self, fight: Fight, word: Word) -> str:
        text = NAME.parse(fight, word)
        if "," in text:
            raise Unreadable("holds no comma")
        begun = [talent for talent in self.words if talent.startswith(text.casefold())]
        is_own = catalogue.key(text) in catalogue.known(fight).own
        return begun[0] if len(begun) == 1 and not is_own else text


_TALENTS = FIGHTER.field("talents", Several(Talent(*TALENTS)), "These, or an effect of your own")
FIELDS = (
    FIGHTER.field("adr", RATING, "Adroitness: its initiative", headings=("adroitness",)),
    FIGHTER.field(
        "mob",
        RATING,
        "Mobility: a third of it is its move, and it limits a Flee",
        headings=("mobility",),
    ),
    Field(
        "cp",
        Unknown(Number(0, MOST_DICE)),
        "Its combat pool; once the fight has started, the dice left in it",
        _cp,
        _set_cp,
        first=_set_most,
        headings=("combat pool",),
        shorthand=True,
    ),
    Field(
        "max-cp",
        Unknown(Number(0, MOST_DICE)),
        "Its combat pool when fresh",
        _sheet_cp,
        _set_most,
        lasting=True,
    ),
    FIGHTER.field("reach", Unknown(weapons.REACH), "Its weapon's reach"),
    FIGHTER.field("tn", Number(2, 10), "Its weapon's target number", headings=("target number",)),
    Field(
        "at",
        SQUARE,
        "Its square, such as C3",
        lambda fight, unit: fighter.square(fight, unit) or (),
        _set_square,
        first=_first_square,
    ),
    Field(
        "squad",
        squad_name(empty=True),
        "Its battlegroup",
        _squad,
        battlegroups.enrol,
        lasting=True,
        first=lambda fight, unit, name: FIGHTER.change(fight, unit, squad=name),
        headings=("battlegroup", "group"),
    ),
    FIGHTER.field("move", Number(0, 99), "Squares in a move, or 0 to follow MOB"),
    FIGHTER.field(
        "missile",
        Number(0, MOST_DICE),
        "Dice for a shot, or 0 if not ranged",
        headings=("missile pool", "MP"),
    ),
    FIGHTER.field("missile-range", Number(1, 99), "A shot loses a die for each so many squares"),
    Field(
        "weapon",
        Unknown(weapons.ARMOURY.kind),
        "One of your own, defined with :weapon outside this form",
        lambda fight, unit: FIGHTER.of(fight, unit).weapon,
        _set_weapon,
        lasting=True,
    ),
    FIGHTER.field(
        "missile-weapon",
        Unknown(weapons.ARMOURY.kind),
        "What it shoots with, if that is another",
        headings=("bow", "ranged weapon"),
    ),
    FIGHTER.field(
        "strength",
        Unknown(Number(0, MOST_DICE)),
        "Adds to the level of its hits",
        headings=("STR",),
    ),
    FIGHTER.field(
        "toughness",
        Unknown(Number(0, MOST_DICE)),
        "Comes off the level of its wounds",
        headings=("TOU",),
    ),
    FIGHTER.field("armor", weapons.Worn(), "So does this, by place: head:4,2 is 2 elsewhere"),
    _TALENTS,
    replace(_TALENTS, name="traits", lasting=False, shorthand=True),
    Field("pain", HARM, "Comes off every refresh of the pool", _of_body("pain"), _set_pain),
    BODY.field("stun", HARM, "Still to come off, at the next refresh", lasting=False),
    Field("bleed", HARM, "For the GM's wound tables", _of_body("bleed"), _set_bleed),
    Field(
        "penalty",
        HARM,
        "CP off every refresh, such as for being Outflanked or Surprised",
        _of_body("penalty"),
        _set_penalty,
    ),
    Field(
        "prone",
        YES_NO,
        "Halves the pool",
        lambda f, unit: BODY.of(f, unit).prone,
        combat_pool.set_prone,
    ),
    BODY.field("surprised", YES_NO, "The GM calls it Surprised", lasting=False),
    BODY.field("outflanked", YES_NO, "The GM calls it Outflanked", lasting=False),
    BODY.field("near", YES_NO, "With the grid off: it is near its battlegroup", lasting=False),
)

PHASE_FIELD = Field.of_fight(
    "phase",
    Number(1, PHASES),
    "The number of this phase",
    get=lambda fight: PHASE.of(fight).number,
    put=lambda fight, number: PHASE.change(fight, number=number),
)
