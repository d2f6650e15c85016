"""A unit's sheet: its movement, weapon and posture, and the distances given for it."""

from collections.abc import Mapping, Sequence
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.effects.modifiers import (
    on_movement,
    total,
)
from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.kinds import YES_NO, Choice, Number, Several, Text, Unknown, squad_name
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.skirmish.characters import weapons
from tracker.rules.skirmish.characters.weapons import ARMOURY
from tracker.rules.skirmish.combat.saves import Cover

COVER = Choice("none", "soft", "hard")
INCHES = Number(0, 999, fractions=True, suffixes='"″')


class Distance(Struct, frozen=True, array_like=True):
    """Inches to another unit, and how many moves the two had made when it was given."""

    inches: float
    moves: int


class Flank(Struct, frozen=True, array_like=True):
    """An enemy whose cover the unit has gone round, and how many moves that enemy had made."""

    enemy: UnitId
    moves: int


class Trooper(Struct, frozen=True):
    """`weapon` is None for a PC who has named none. `moved` means activated this turn.

    `rallies` counts those made at 0 Composure or less, for the advice alone. `spares` are the
    weapons that it carries besides the one in hand.
    """

    move: float = 10
    weapon: str | None = None
    armor: bool = False
    traits: str = ""
    squad: str = ""
    cover: Cover = "none"
    elevated: bool = False
    prone: bool = False
    running: bool = False
    overwatch: bool = False
    moved: bool = False
    moves: int = 0
    distances: dict[UnitId, Distance] = {}
    flank: Flank | None = None
    rallies: int = 0
    spares: tuple[str, ...] = ()


TROOPER = Sheet(
    "skirmish",
    Trooper,
    fleeting=("moved",),
    aside=("squad", "moved"),
    incidental=("weapon", "spares", "cover", "distances", "moves", "flank", "rallies"),
)


def weapon_of(fight: Fight, unit: UnitId) -> weapons.Weapon | None:
    name = TROOPER.of(fight, unit).weapon
    return None if name is None else ARMOURY.named(fight, name)


def movement_of(fight: Fight, unit: UnitId) -> float:
    return max(0, TROOPER.of(fight, unit).move + total(on_movement(fight, unit), "move"))


def arm(fight: Fight, unit: UnitId, name: str | None) -> Fight:
    """A spare changes places with the weapon in hand. Any other replaces it."""
    if name is not None:
        fight = ARMOURY.issue(fight, name)
    own = TROOPER.of(fight, unit)
    spares = (own.weapon if spare == name else spare for spare in own.spares)
    return TROOPER.change(fight, unit, weapon=name, spares=tuple(filter(None, spares)))


def carried(fight: Fight, unit: UnitId) -> tuple[str, ...]:
    """The one in hand first."""
    own = TROOPER.of(fight, unit)
    return (own.weapon, *own.spares) if own.weapon else own.spares


def _carry(fight: Fight, unit: UnitId, names: Sequence[str]) -> Fight:
    first, *spares = dict.fromkeys(names) or [TROOPER.of(fight, unit).weapon]
    fight = reduce(ARMOURY.issue, names, fight)
    return TROOPER.change(fight, unit, weapon=first, spares=tuple(spares))


def bring(fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId]) -> Fight:
    """Units come with their weapons, and leave their posture and distances behind."""
    names: dict[str, str] = {}
    for old, new in ids.items():
        was = TROOPER.of(source, old)
        for name in (name for name in carried(source, old) if name not in names):
            fight, names[name] = weapons.adopt(fight, ARMOURY.named(source, name))
        trooper = Trooper(
            was.move, was.weapon and names[was.weapon], was.armor, was.traits, was.squad
        )
        trooper = replace(trooper, spares=tuple(names[name] for name in was.spares))
        fight = TROOPER.put(fight, new, trooper)
    return fight


def stand_down(fight: Fight, unit: UnitId) -> Fight:
    return TROOPER.change(fight, unit, running=False, overwatch=False)


def end_fight(fight: Fight, unit: UnitId) -> Fight:
    return TROOPER.change(stand_down(fight, unit), unit, flank=None, rallies=0)


def best_cover(trooper: Trooper, terrain: Cover | None = None) -> Cover:
    """Elevated counts as hard cover and prone as soft; only the best counts."""
    terrain = terrain or trooper.cover
    if terrain == "hard" or trooper.elevated:
        return "hard"
    return "soft" if terrain == "soft" or trooper.prone else "none"


def drop_prone(fight: Fight, unit: UnitId) -> Fight:
    return TROOPER.change(fight, unit, prone=True, running=False)


def forget_place(fight: Fight, gone: UnitId) -> Fight:
    """Drop the distances and flanks that a unit off the table was part of."""
    for unit in fight.units:
        if (flank := TROOPER.of(fight, unit).flank) and gone in (unit, flank.enemy):
            fight = TROOPER.change(fight, unit, flank=None)
        if gone in (known := TROOPER.of(fight, unit).distances):
            rest = {other: distance for other, distance in known.items() if other != gone}
            fight = TROOPER.change(fight, unit, distances=rest)
    return fight


FIELDS: Sequence[Field] = (
    TROOPER.field("squad", squad_name(empty=True), "Its squad, if any"),
    Field(
        "weapon",
        Unknown(ARMOURY.kind),
        "A stock weapon, or your own: W defines one, outside this form",
        get=lambda fight, unit: TROOPER.of(fight, unit).weapon,
        put=arm,
        lasting=True,
    ),
    Field(
        "weapons",
        Several(ARMOURY.kind),
        "All that it carries, if several. The first is in hand",
        get=lambda fight, unit: carried(fight, unit) if TROOPER.of(fight, unit).spares else (),
        put=_carry,
        lasting=True,
    ),
    TROOPER.field("move", INCHES, "Movement in inches", headings=("movement", "speed")),
    TROOPER.field(
        "armor", YES_NO, "Body armour takes 1 off each hit on 4+", headings=("body armour",)
    ),
    TROOPER.field("traits", Text(), "Shown on its card. Any that is an effect counts"),
    TROOPER.field("cover", COVER, "Hard cover negates a hit on 3+, soft on 5+", lasting=False),
    TROOPER.field("elevated", YES_NO, "Counts as hard cover", lasting=False),
    TROOPER.field("prone", YES_NO, "Counts as soft cover, and as Stable", lasting=False),
    TROOPER.field("running", YES_NO, "Negates all the hits of a shot on 4+", lasting=False),
    TROOPER.field("overwatch", YES_NO, "May fire at an enemy who moves", lasting=False),
)
