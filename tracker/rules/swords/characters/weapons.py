"""Weapons and armour. Their figures are in the GM's book, so they are the GM's data."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.errors import Unreadable
from tracker.engine.language.words import Word
from tracker.engine.ruleset.action import Action, Arg
from tracker.engine.ruleset.armoury import Armoury
from tracker.engine.ruleset.kinds import Choice, Kind, Number
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, excerpt
from tracker.rules.swords.characters.fighter import FIGHTER, REACHES, Armour
from tracker.rules.swords.squads.pairs_and_shield_walls import is_rear

SWING, THRUST = "swing", "thrust"
STROKE = Choice(SWING, THRUST)
TARGET = Number(2, 10)
MOST_PLACES = 40
IN_FULL = {"short": "S", "medium": "M", "long": "L", "very long": "VL", "extra long": "EL"}


class Stroke(Struct, frozen=True, array_like=True):
    tn: int
    damage: int
    type: str

    def in_words(self) -> str:
        return f"target {self.tn}, {self.damage:+} {self.type}"


class Weapon(Struct, frozen=True, omit_defaults=True):
    """Whatever it leaves out is the fighter's own."""

    name: str
    reach: str | None = None
    swing: Stroke | None = None
    thrust: Stroke | None = None
    defence: int | None = None
    shot: Stroke | None = None

    def strokes(self) -> dict[str, Stroke]:
        return {how: own for how, own in ((SWING, self.swing), (THRUST, self.thrust)) if own}

    def in_words(self) -> str:
        words = [f"reach {self.reach}"] if self.reach else []
        words += [f"{how} at {own.in_words()}" for how, own in self.strokes().items()]
        words += [f"shot at {self.shot.in_words()}"] if self.shot else []
        return "; ".join([*words, *([f"defence {self.defence}"] if self.defence else [])])


class Force(Struct, frozen=True, omit_defaults=True):
    """What is behind a hit. `power` is strength and the weapon's damage, if both are known; or a
    shot's damage alone."""

    type: str = ""
    power: int | None = None
    place: str = ""


ARMOURY = Armoury("swords.armoury", Weapon, {})


def weapon_of(fight: Fight, unit: UnitId) -> Weapon | None:
    name = FIGHTER.of(fight, unit).weapon
    return ARMOURY.held(fight).get(name) if name else None


def stroke(fight: Fight, unit: UnitId, how: str | None = None) -> Stroke | None:
    """Unless told: a thrust from the rear, or else the easier, and then the heavier."""
    if (weapon := weapon_of(fight, unit)) is None:
        return None
    strokes, how = weapon.strokes(), how or (THRUST if is_rear(fight, unit) else "")
    return strokes.get(how) or min(strokes.values(), key=lambda s: (s.tn, -s.damage), default=None)


def stroke_blocked(fight: Fight, unit: UnitId, how: str | None) -> str | None:
    weapon, rear = weapon_of(fight, unit), is_rear(fight, unit)
    if rear and how == SWING:
        return "behind a Pointman, a fighter only thrusts"
    how = how or (THRUST if rear else None)
    if weapon and weapon.strokes() and how and how not in weapon.strokes():
        return f"the {weapon.name} has no {how}"
    return None


def attack_tn(fight: Fight, unit: UnitId, how: str | None = None) -> int:
    own = stroke(fight, unit, how)
    return own.tn if own else FIGHTER.of(fight, unit).tn


def defence_tn(fight: Fight, unit: UnitId) -> int:
    weapon = weapon_of(fight, unit)
    return weapon.defence if weapon and weapon.defence else FIGHTER.of(fight, unit).tn


def force(fight: Fight, unit: UnitId, how: str | None, place: str) -> Force | None:
    if (own := stroke(fight, unit, how)) is None:
        return Force(place=place) if place else None
    strength = FIGHTER.of(fight, unit).strength
    return Force(own.type, None if strength is None else strength + own.damage, place)


def shoots_with(fight: Fight, unit: UnitId) -> Weapon | None:
    own = FIGHTER.of(fight, unit)
    weapon = ARMOURY.held(fight).get(own.missile_weapon or own.weapon or "")
    return weapon if weapon and weapon.shot else None


def shot_tn(fight: Fight, unit: UnitId) -> int:
    weapon = shoots_with(fight, unit)
    return weapon.shot.tn if weapon and weapon.shot else FIGHTER.of(fight, unit).tn


def shot_force(fight: Fight, unit: UnitId) -> Force | None:
    weapon = shoots_with(fight, unit)
    return Force(weapon.shot.type, weapon.shot.damage) if weapon and weapon.shot else None


def armour_at(fight: Fight, unit: UnitId, place: str) -> int:
    worn = {each.place: each.value for each in FIGHTER.of(fight, unit).armor}
    return worn.get(place, worn.get("", 0))


def arm(fight: Fight, unit: UnitId, name: str | None) -> Fight:
    """The fighter takes the weapon's reach."""
    reach = ARMOURY.named(fight, name).reach if name else None
    return FIGHTER.change(fight, unit, weapon=name, reach=reach or FIGHTER.of(fight, unit).reach)


def adopt(fight: Fight, source: Fight, name: str | None) -> Fight:
    """Take in a weapon that comes with a fighter. A namesake here prevails."""
    if name is None or (weapon := ARMOURY.held(source).get(name)) is None:
        return fight
    if ARMOURY.held(fight).get(name, weapon) != weapon:
        return fight.warn(f"This fight's {name} differs from the one brought, and is used")
    return ARMOURY.keep(fight, weapon)


def spelt(text: str) -> str:
    """A place or a type, as it is compared."""
    return " ".join(normalize("NFKC", text).casefold().split())


class StrokeFigures(Kind[Stroke]):
    hint = "TN:DAMAGE:TYPE"

    def parse(self, fight: Fight, word: Word) -> Stroke:
        typed = word.text.strip().replace("−", "-")
        if printed := re.fullmatch(r"([0-9]+) *\( *([+-]?[0-9]+) *([^\W\d][\w -]*)\)", typed):
            typed = ":".join(printed.groups())  # as the book has it: 7 (+1c)
        found = re.fullmatch(r"([2-9]|10) *: *([+-]?[0-9]{1,2}) *: *([^\W\d][\w -]{0,29})", typed)
        if not found:
            wanted = "a target from 2 to 10, a damage and a type, as 7:+1:cutting"
            raise Unreadable(f"takes {wanted}, not {excerpt(word.text)}")
        return Stroke(int(found[1]), int(found[2]), spelt(found[3]))

    def show(self, fight: Fight, value: Stroke) -> str:
        return f"{value.tn}:{value.damage:+}:{value.type}"


class Reach(Choice):
    """Its letters, or its name in full."""

    def parse(self, fight: Fight, word: Word) -> str:
        return IN_FULL.get(spelt(word.text)) or super().parse(fight, word)


REACH = Reach(*REACHES)


class Worn(Kind[tuple[Armour, ...]]):
    hint = "PLACE:N,…"

    def parse(self, fight: Fight, word: Word) -> tuple[Armour, ...]:
        worn: dict[str, int] = {}
        for part in filter(None, map(spelt, word.text.split(","))):
            if not (found := re.fullmatch(r"(?:([^:]{1,30}?) ?: ?)?([0-9]{1,2})", part)):
                wanted = "a value for each place, and a bare one for the rest, as head:4,2"
                raise Unreadable(f"takes {wanted}, not {excerpt(part)}")
            if (place := found[1] or "") in worn:
                raise Unreadable(f"gives {place or 'the rest'} twice")
            worn[place] = int(found[2])
        if len(worn) > MOST_PLACES:
            raise Unreadable(f"takes at most {MOST_PLACES} places")
        return tuple(Armour(place, value) for place, value in worn.items())

    def show(self, fight: Fight, value: Sequence[Armour]) -> str:
        return ", ".join(f"{each.place}:{each.value}".removeprefix(":") for each in value)


def _stroke(how: str, *headings: str) -> Arg:
    help = f"Its {how}: target, damage and type, as 7:+1:cutting"
    return Arg(StrokeFigures(), help, keyed=True, headings=headings)


class Define(Action, frozen=True):
    """Define a weapon from your book, or change one. Its target numbers replace its bearer's."""

    verb = "weapon"
    title = "Define a weapon"

    name: Annotated[str, Arg(ARMOURY.name_kind, "New, or one to change")]
    reach: Annotated[str | None, Arg(REACH, "Its reach", keyed=True)] = None
    swing: Annotated[Stroke | None, _stroke(SWING)] = None
    thrust: Annotated[Stroke | None, _stroke(THRUST)] = None
    defence: Annotated[
        int | None,
        Arg(TARGET, "Its target number to defend", keyed=True, headings=("defence TN", "DTN")),
    ] = None
    shot: Annotated[Stroke | None, _stroke("shot", "missile")] = None

    def apply(self, fight: Fight) -> Fight:
        given = {name: value for name in Weapon.__struct_fields__ if (value := getattr(self, name))}
        weapon = replace(ARMOURY.held(fight).get(self.name, Weapon(self.name)), **given)
        fight = ARMOURY.keep(fight, weapon)
        for unit in fight.units if self.reach else ():
            if FIGHTER.of(fight, unit).weapon == self.name:
                fight = arm(fight, unit, self.name)
        return fight.say(f"{self.name}: {weapon.in_words() or 'no figures yet'}", secret=True)


def definitions(fight: Fight) -> Mapping[str, Define]:
    held = ARMOURY.held(fight).items()
    return {name: Define(name, w.reach, w.swing, w.thrust, w.defence, w.shot) for name, w in held}
