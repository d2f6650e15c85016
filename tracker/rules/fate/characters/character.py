"""A character's skills and standing."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from tracker.engine.errors import Unreadable
from tracker.engine.language.names import fold
from tracker.engine.language.words import Word
from tracker.engine.memo import latest
from tracker.engine.ruleset.fields import Field, Option
from tracker.engine.ruleset.kinds import YES_NO, Choice, Kind, Named, Number, Several, Text, Unknown
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.fight import PLAYERS, Fight
from tracker.engine.text import UnitId
from tracker.rules.fate.rolls.ladder import RATING

Track = Literal["physical", "mental"]
TRACKS: tuple[Track, ...] = ("physical", "mental")
TRACK = Choice(*TRACKS)
CONFLICT: Option[Track] = Option(
    "conflict",
    TRACK,  # type: ignore[arg-type]
    "physical",
    "The kind of conflict: it sets the turn order, and the track that a hit lands on",
    lasting=False,
)

COMBAT_SKILLS = ("fight", "shoot", "athletics", "notice", "physique", "will", "provoke")
OTHER_SKILLS = (
    *("empathy", "rapport", "burglary", "contacts", "crafts", "deceive", "drive"),
    *("investigate", "lore", "resources", "stealth"),
)
SKILLS = (*COMBAT_SKILLS, *OTHER_SKILLS)
SQUAD_SKILLS = ("operations", "equipment", "recon")
GEAR = Number(0, 20)
QUALITIES = {"average": 1, "fair": 2, "good": 3}


class Character(Struct, frozen=True):
    """`nameless` is a quality from `QUALITIES`, or "no". A mob has `size` members when whole.

    A `complete` sheet lists every skill above +0, as an NPC's always does.
    """

    skills: dict[str, int] = {}
    nameless: str = "no"
    size: int = 1
    refresh: int = 3
    complete: bool = False
    stunts: str = ""
    supporting: bool = False
    weapon: int = 0
    armor: int = 0


CHARACTER = Sheet("fate.character", Character)


def is_nameless(fight: Fight, unit: UnitId) -> bool:
    own = CHARACTER.of(fight, unit)
    return own.nameless != "no" or own.size > 1


def has_player(fight: Fight, unit: UnitId) -> bool:
    """Ruling: the nameless on the players' side are allies, and not PCs."""
    return fight.units[unit].is_pc and not is_nameless(fight, unit)


def skill(fight: Fight, unit: UnitId, name: str) -> int | None:
    """As the sheet has it. An NPC's unlisted skills are +0; a PC's are unknown."""
    own = CHARACTER.of(fight, unit)
    if name in own.skills:
        return own.skills[name]
    return 0 if own.complete or not has_player(fight, unit) else None


def learn(fight: Fight, unit: UnitId, name: str, rating: int | None) -> Fight:
    """List a skill, or with None strike it off."""
    skills = {**CHARACTER.of(fight, unit).skills, name: rating}
    return CHARACTER.change(fight, unit, skills={s: n for s, n in skills.items() if n is not None})


@latest
def known_skills(fight: Fight) -> Iterable[str]:
    own = (name for unit in fight.units for name in CHARACTER.of(fight, unit).skills)
    return dict.fromkeys((*SKILLS, *own, *SQUAD_SKILLS))


SKILL = Named("skill", known_skills)


def other_side(fight: Fight, unit: UnitId) -> str:
    """Who gains by this unit's misfortune, where no opponent is named."""
    if not fight.units[unit].is_pc and PLAYERS in fight.scene.sides:
        return PLAYERS
    own = fight.side(unit)
    return next(side for side in (*fight.scene.sides, "foes", PLAYERS) if side != own)


# Fields


class OwnSkill(Kind[tuple[str, int]]):
    hint = "NAME:N"

    def parse(self, fight: Fight, word: Word) -> tuple[str, int]:
        name, mark, rating = word.text.strip().rpartition(":" if ":" in word.text else " ")
        is_list = re.search(r":\s*[-+]?\w+\s*," if mark == ":" else r"[,\d]", name)
        if is_list or not 0 < len(fold(name)) <= 40 or fold(name) in SQUAD_SKILLS:
            raise Unreadable(f"takes a character's skills such as pilot:3, not {word.text[:20]}")
        return fold(name), RATING.parse(fight, Word.of(rating))

    def show(self, fight: Fight, value: tuple[str, int]) -> str:
        return f"{value[0]}:{value[1]}"


def _house_skills(fight: Fight, unit: UnitId) -> tuple[tuple[str, int], ...]:
    return tuple(each for each in CHARACTER.of(fight, unit).skills.items() if each[0] not in SKILLS)


def _set_house_skills(fight: Fight, unit: UnitId, given: Sequence[tuple[str, int]]) -> Fight:
    core = {name: n for name, n in CHARACTER.of(fight, unit).skills.items() if name in SKILLS}
    return CHARACTER.change(fight, unit, skills=core | dict(given))


def skill_field(name: str) -> Field:
    def put(fight: Fight, unit: UnitId, rating: int | None) -> Fight:
        unlisted = rating == 0 and not has_player(fight, unit)
        return learn(fight, unit, name, None if unlisted else rating)

    return Field(
        name,
        Unknown(RATING),
        f"Its rating in {name.title()}",
        get=lambda fight, unit: skill(fight, unit, name),
        put=put,
        lasting=True,
    )


HOUSE_SKILLS = Field(
    "skills",
    Several(OwnSkill()),
    "Skills of your own setting, or several at once: Pilot 3, Fight 2",
    _house_skills,
    _set_house_skills,
    lasting=True,
)
NAMELESS = CHARACTER.field(
    "nameless",
    Choice("no", *QUALITIES),
    "An Average, Fair or Good nameless NPC has 0, 1 or 2 stress boxes and no consequences",
)
COMPLETE = CHARACTER.field("complete", YES_NO, "A PC's skills are all given: any other is +0")


STUNTS = CHARACTER.field("stunts", Text(5000), "Its stunts. Any that is an effect counts")
SUPPORTING = CHARACTER.field("supporting", YES_NO, "A supporting NPC has only a mild consequence")
WEAPON = CHARACTER.field("weapon", GEAR, "Shifts added to its physical hits, a tie included")
ARMOR = CHARACTER.field("armor", GEAR, "Shifts taken off physical attacks that hit it")
