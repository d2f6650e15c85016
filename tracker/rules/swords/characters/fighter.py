"""What a fighter is, how it fares, where it stands, and what it has done this phase."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from tracker.engine.battlefield.squares import At, on_grid
from tracker.engine.effects import catalogue
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId

REACHES = ("HA", "H", "S", "M", "L", "VL", "EL", "LL")
LONG = REACHES.index("L")
MOST_DICE = 40
PLAIN_ADR, PLAIN_MOB, PLAIN_CP, PLAIN_REACH, PLAIN_TN = 4, 6, 10, "M", 7
LINE, POINTMAN, BACK_TO_BACK, SHIELD_WALL = "line", "pointman", "back-to-back", "shield wall"
ALERT, DOGGED, SECOND_RANK = "alert", "dogged", "second-rank"
TALENTS = (ALERT, BACK_TO_BACK, DOGGED, SECOND_RANK)


class Armour(Struct, frozen=True, array_like=True):
    """With no `place`, it is what all other places have."""

    place: str
    value: int


class Injury(Struct, frozen=True, omit_defaults=True):
    """One wound. Its `stun` is what it dealt, and its pain and bleed are what it still does."""

    place: str = ""
    level: int = 0
    stun: int = 0
    pain: int = 0
    bleed: int = 0
    text: str = ""
    treated: bool = False


class Fighter(Struct, frozen=True, omit_defaults=True):
    """None is a value that nobody has given. A `move` of 0 follows MOB."""

    adr: int | None = None
    mob: int | None = None
    cp: int | None = None
    reach: str | None = None
    tn: int = PLAIN_TN
    move: int = 0
    missile: int = 0
    talents: tuple[str, ...] = ()
    squad: str = ""
    missile_range: int = 5
    weapon: str | None = None
    strength: int | None = None
    toughness: int | None = None
    armor: tuple[Armour, ...] = ()
    missile_weapon: str | None = None


class Body(Struct, frozen=True, omit_defaults=True):
    """`dice` is what is left of the pool, None while it is whole. `stun` is still to come off.
    `init` stands in for ADR in the order. `surprised`, `outflanked` and `near` are the GM's word.
    `pain` and `bleed` are totals, of the `wounds` and of whatever else the GM has set."""

    dice: int | None = None
    pain: int = 0
    stun: int = 0
    bleed: int = 0
    penalty: int = 0
    prone: bool = False
    init: int | None = None
    surprised: bool = False
    outflanked: bool = False
    near: bool = True
    wounds: tuple[Injury, ...] = ()


class Place(Struct, frozen=True, omit_defaults=True):
    """`stack` is all who share the square, front first, and is empty for a lone fighter.
    A `guessed` square is the program's choice. `pending` is next phase's formation, kept by
    whoever will be in front."""

    at: At | None = None
    guessed: bool = False
    stack: tuple[UnitId, ...] = ()
    formation: str = ""
    pending: str = ""


class Declaration(Struct, frozen=True, omit_defaults=True):
    deed: str
    target: UnitId | None = None
    to: At | None = None


class SoFar(Struct, frozen=True, omit_defaults=True):
    """A fighter's share of this phase, wiped as the next begins."""

    declared: Declaration | None = None
    moved: int = 0
    deed: str = ""
    """The action that it has executed."""
    done: bool = False
    split: bool = False
    parted: bool = False
    """It has been Locked and has got clear."""
    watching: bool = False

    # In the melee round
    idle: tuple[UnitId, ...] = ()
    """Foes that it is Locked with but does not fight: only Engaged, or shed."""
    actions: int = 0
    """How many of the two are over."""
    fought: bool = False
    scored: bool = False
    """It has attacked with a success."""
    thrust: bool = False
    tried: tuple[str, ...] = ()
    """Its Mobility manoeuvres."""
    slipped: bool = False
    """A foe has Outmanoeuvred it."""
    floored: bool = False
    """It was Pinned Down for being prone."""

    # In this action
    struck: bool = False
    """It has attacked, or passed."""
    aimed: UnitId | None = None
    met: tuple[UnitId, ...] = ()
    defended: bool = False
    gained: bool = False
    spared: bool = False
    """The action takes no retreat point off it."""
    shed: tuple[UnitId, ...] = ()
    """Those of the `idle` whom it has shed in this melee round."""


FIGHTER = Sheet("swords", Fighter)
BODY = Sheet("swords.body", Body, fleeting=("dice",))
PLACE = Sheet("swords.place", Place)
SO_FAR = Sheet("swords.go", SoFar, fleeting=True)


def note(fight: Fight, units: Iterable[UnitId], **changes: Any) -> Fight:
    for unit in units:
        fight = SO_FAR.change(fight, unit, **changes)
    return fight


def present(fight: Fight, unit: UnitId | None) -> bool:
    return unit is not None and unit in fight.units and not fight.units[unit].out


def has(fight: Fight, unit: UnitId, talent: str) -> bool:
    return catalogue.carries(fight, unit, talent)


def reach(fight: Fight, unit: UnitId) -> int | None:
    word = FIGHTER.of(fight, unit).reach
    return None if word is None else REACHES.index(word)


def outreaches(fight: Fight, unit: UnitId, foe: UnitId) -> bool:
    own, other = reach(fight, unit), reach(fight, foe)
    return own is not None and other is not None and own > other


def square(fight: Fight, unit: UnitId) -> At | None:
    return PLACE.of(fight, unit).at if on_grid(fight) else None
