"""A squad: two aspects, three skills and a stunt."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from tracker.engine.fields import Field
from tracker.engine.fight import Fight
from tracker.engine.kinds import Text
from tracker.engine.names import MAX_NAME, fold
from tracker.engine.slices import Record, Sheet
from tracker.engine.text import UnitId, gm_only, listed
from tracker.rules.fate.characters import SQUAD_SKILLS
from tracker.rules.fate.ladder import by_rung

FOUR_ACTIONS = ("overcome", "advantage", "attack", "defend")
OPEN_TO = {
    "operations": FOUR_ACTIONS,
    "equipment": ("overcome", "advantage"),
    "recon": ("overcome", "advantage"),
}
SPREAD = (2, 1, 1)
STUNT_BONUS = 2


class Stunt(Struct, frozen=True):
    """What it does for `skill` ("any" for all three) in `actions`, `when` the GM says it holds.

    A `stand-in` rolls its skill in place of Operations. A `second-aspect` adds one to a success.
    """

    name: str
    effect: Literal["bonus", "stand-in", "second-aspect"]
    skill: str
    actions: tuple[str, ...]
    when: str = ""

    def covers(self, skill: str, action: str) -> bool:
        replaced = self.effect == "stand-in" and skill == "operations"
        return action in self.actions and (replaced or self.skill in ("any", skill))

    def in_words(self) -> str:
        skill = "any skill" if self.skill == "any" else self.skill.title()
        effect = {
            "bonus": f"+{STUNT_BONUS} with {skill}",
            "stand-in": f"{skill} stands in for Operations",
            "second-aspect": f"one more aspect from a success with {skill}",
        }[self.effect]
        deeds = (each.replace("advantage", "create an advantage") for each in self.actions)
        scope = "" if self.actions == FOUR_ACTIONS else f" to {listed(deeds, 'or')}"
        return f"{effect}{scope}{f', {self.when}' if self.when else ''}"


STOCK = (
    Stunt("Hard to Pin Down", "bonus", "any", ("overcome",), "when pulling out of a fight"),
    Stunt("Blitzkrieg", "bonus", "operations", FOUR_ACTIONS, "when the enemy is taken by surprise"),
    Stunt("Hi-Tech Gear", "stand-in", "equipment", FOUR_ACTIONS, "where better kit would win"),
    Stunt("Well-Stocked", "bonus", "equipment", ("advantage",), "from supplies at hand"),
    Stunt("Codebreakers", "second-aspect", "recon", ("advantage",), "by reading enemy signals"),
    # Ruling: a trap is an advantage or a plan, and never the attack itself.
    Stunt(
        "Counterprogramming",
        "stand-in",
        "recon",
        ("overcome", "advantage"),
        "when laying a trap with the enemy's own signals",
    ),
)


class Squad(Struct, frozen=True):
    """`ratings` are those of `SQUAD_SKILLS`, in order."""

    concept: str = ""
    trouble: str = ""
    ratings: tuple[int, ...] = SPREAD
    stunt: str = ""

    def rating(self, skill: str) -> int:
        return self.ratings[SQUAD_SKILLS.index(skill)]

    def skills_in_words(self) -> str:
        return by_rung(dict(zip(SQUAD_SKILLS, self.ratings, strict=True)))


class Squads(Struct, frozen=True):
    by_name: dict[str, Squad] = {}


class Stunts(Struct, frozen=True):
    """The GM's own."""

    by_name: dict[str, Stunt] = {}


class Member(Struct, frozen=True):
    squad: str = ""


SQUADS = Record("fate.squads", Squads)
STUNTS = Record("fate.stunts", Stunts)
MEMBER = Sheet("fate.member", Member)
PLAIN = Squad()


def name_of(fight: Fight, unit: UnitId) -> str:
    return MEMBER.of(fight, unit).squad


def named(fight: Fight, name: str) -> Squad:
    """A squad that has only been named, by a unit's `squad=`, is a plain one."""
    return SQUADS.of(fight).by_name.get(name, PLAIN)


def of(fight: Fight, unit: UnitId) -> Squad:
    return named(fight, name_of(fight, unit))


def define(fight: Fight, name: str, squad: Squad) -> Fight:
    return SQUADS.put(fight, Squads({**SQUADS.of(fight).by_name, name: squad}))


def forget(fight: Fight, name: str) -> Fight:
    return SQUADS.put(
        fight, Squads({n: s for n, s in SQUADS.of(fight).by_name.items() if n != name})
    )


def in_play(fight: Fight) -> list[str]:
    return [name for name in dict.fromkeys(name_of(fight, unit) for unit in fight.units) if name]


def enrolled(fight: Fight, name: str) -> list[UnitId]:
    return [unit for unit in fight.units if name_of(fight, unit) == name]


def mates(fight: Fight, unit: UnitId) -> list[UnitId]:
    """The unit's squad as it stands, with the unit and without any who have changed sides."""
    name = name_of(fight, unit)
    if not name:
        return [unit]
    return [each for each in fight.standing(fight.side(unit)) if name_of(fight, each) == name]


def title(fight: Fight, name: str) -> str:
    """Its name, unless that would give the players the name of a masked or hidden unit."""
    masked = (fold(unit.name) for unit in fight.units.values() if unit.alias or unit.unseen)
    return gm_only(name, "A squad") if any(each in fold(name) for each in masked) else name


def stunts(fight: Fight) -> dict[str, Stunt]:
    return {stunt.name: stunt for stunt in STOCK} | STUNTS.of(fight).by_name


def stunt_of(fight: Fight, squad: Squad) -> Stunt | None:
    return stunts(fight).get(squad.stunt) if squad.stunt else None


def write_stunt(fight: Fight, stunt: Stunt) -> Fight:
    return STUNTS.put(fight, Stunts({**STUNTS.of(fight).by_name, stunt.name: stunt}))


def _squad_names(fight: Fight) -> Iterable[str]:
    return (*in_play(fight), *SQUADS.of(fight).by_name)


SQUAD_NAME = Text(MAX_NAME, empty=False, hint="NAME", known=_squad_names)
FIELD: Field = MEMBER.field("squad", Text(MAX_NAME, hint="NAME", known=_squad_names), "Its squad")
