"""A squad: its members, its two aspects and its three skills."""

from collections.abc import Iterable

from msgspec import Struct

from tracker.engine.language.names import MAX_NAME, fold
from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.kinds import Text
from tracker.engine.ruleset.record import Record
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, gm_only
from tracker.rules.fate.characters.character import SQUAD_SKILLS
from tracker.rules.fate.rolls.ladder import by_rung
from tracker.rules.fate.squads.squad_stunts import FOUR_ACTIONS, Stunt, stunts

OPEN_TO = {
    "operations": FOUR_ACTIONS,
    "equipment": ("overcome", "advantage"),
    "recon": ("overcome", "advantage"),
}
SPREAD = (2, 1, 1)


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


class Member(Struct, frozen=True):
    squad: str = ""


SQUADS = Record("fate.squads", Squads)
MEMBER = Sheet("fate.member", Member, aside=("squad",))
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


def stunt_of(fight: Fight, squad: Squad) -> Stunt | None:
    return stunts(fight).get(squad.stunt) if squad.stunt else None


def _squad_names(fight: Fight) -> Iterable[str]:
    return (*in_play(fight), *SQUADS.of(fight).by_name)


SQUAD_NAME = Text(MAX_NAME, empty=False, hint="NAME", known=_squad_names)
FIELD: Field = MEMBER.field("squad", Text(MAX_NAME, hint="NAME", known=_squad_names), "Its squad")
