"""What a character is, how it is faring, and what stands in for a figure that nobody gave."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from tracker.engine.errors import Unreadable
from tracker.engine.language.words import Word
from tracker.engine.ruleset.kinds import Kind
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.genesys.characters import skills
from tracker.rules.genesys.characters.skills import Skill

Type = Literal["pc", "rival", "nemesis", "minion"]

PLAIN_CHARACTERISTIC = 2
PLAIN_THRESHOLDS = {"pc": 12, "rival": 10, "nemesis": 12, "minion": 5}
PLAIN_STRAIN_THRESHOLD = 12
MAX_GROUP_RANKS = 5
CONDITIONS = ("staggered", "immobilized", "disoriented")


class Profile(Struct, frozen=True, omit_defaults=True):
    """The stat block. None is a figure that nobody has given."""

    type: Type | None = None
    brawn: int | None = None
    agility: int | None = None
    intellect: int | None = None
    cunning: int | None = None
    willpower: int | None = None
    presence: int | None = None
    skills: tuple[Skill, ...] = ()
    soak: int | None = None
    threshold: int | None = None
    strain_threshold: int | None = None
    melee_defence: int = 0
    ranged_defence: int = 0
    adversary: int = 0
    silhouette: int = 1
    weapons: tuple[str, ...] | None = None
    talents: str = ""
    equipment: str = ""
    initiative: str = "vigilance"
    pools: dict[str, str] = {}
    """A PC's own dice, by skill, as its player called them."""
    damage: int | None = None
    """That of a PC's weapon, as its player called it."""
    weapon_defence: bool | None = None
    """Whether its weapons' Defensive and Deflection are added. A printed figure holds them."""


class Unsoaked(Struct, frozen=True):
    """Like hits that were recorded whole, because the unit's soak was unknown."""

    track: str
    damage: int
    ignored: int
    times: int


class Injury(Struct, frozen=True, omit_defaults=True):
    """A critical whose effect is in force."""

    total: int
    due: int = 0
    """The round in which its time comes, if it has one."""
    lowered: str = ""
    """The characteristic from which it has taken a point."""
    fatal: bool = False


class Handling(Struct, frozen=True, omit_defaults=True):
    """How ready one weapon is."""

    fired: int = 0
    prepared: int = 0
    cool_by: int = 0
    """The first round in which it may fire again."""
    dry: bool = False
    dropped: bool = False


class State(Struct, frozen=True, omit_defaults=True):
    size: int = 1
    lost: int = 0
    """Minions taken off the group's size."""
    wounds: int = 0
    strain: int = 0
    criticals: tuple[int, ...] = ()
    unsoaked: tuple[Unsoaked, ...] = ()
    felled: bool = False
    """It is out because of its harm, so healing brings it back."""
    staggered: bool = False
    immobilized: bool = False
    disoriented: bool = False
    aim: int = 0
    boosts: int = 0
    setbacks: int = 0
    ranges: dict[UnitId, str] = {}
    # As a leader
    groups: tuple[UnitId, ...] = ()
    formation: str = ""
    exposed: bool = False
    specialized: int = 0
    slot: int | None = None
    """The slot in which it last acted."""
    # As minions
    leader: UnitId | None = None
    apart: str = ""
    """`separated` or `out of position`: of the squad still, but on its own until it rejoins."""
    follows: UnitId | None = None
    """The leader directly after whom it acts."""
    anchor: int | None = None
    """The slot after which it acts, once that leader has left the roster; 0 is before them all."""
    served: UnitId | None = None
    """The leader whose squad it was last of."""
    # Its injuries, and their treatment
    injuries: tuple[Injury, ...] = ()
    treated: tuple[int, ...] = ()
    """The criticals on which Medicine has been tried in this fight; 0 is its wounds."""
    painkillers: int = 0
    recovered: bool = False
    """It has made its check after the fight."""
    # What the fight has brought on it
    ensnared: bool = False
    dread: int = 0
    """The difficulty of the fear check that it may be given, for a foe that it has engaged."""
    halfway: tuple[UnitId, str] | None = None
    """It has made the first of two manoeuvres towards this range from that unit."""
    openings: tuple[UnitId, ...] = ()
    """Those who have fired while engaged with it."""
    # Its weapons, by name
    in_hand: str = ""
    handling: dict[str, Handling] = {}
    damaged: dict[str, int] = {}


PROFILE = Sheet(
    "genesys.profile",
    Profile,
    incidental=("weapons", "weapon_defence", "pools", "damage", "soak"),
)
STATE = Sheet(
    "genesys",
    State,
    fleeting=("slot", "served"),
    aside=("slot", "groups"),
    incidental=(
        *("aim", "boosts", "setbacks", "ranges", "exposed"),
        *("dread", "halfway", "openings", "in_hand", "handling"),
    ),
)


def type_of(fight: Fight, unit: UnitId) -> Type:
    return PROFILE.of(fight, unit).type or ("pc" if fight.units[unit].is_pc else "rival")


def is_minion(fight: Fight, unit: UnitId) -> bool:
    return PROFILE.of(fight, unit).type == "minion"


def has_strain(fight: Fight, unit: UnitId) -> bool:
    return type_of(fight, unit) in ("pc", "nemesis")


def characteristic(fight: Fight, unit: UnitId, name: str) -> int | None:
    given: int | None = getattr(PROFILE.of(fight, unit), name)
    if given is None and not (fight.units[unit].is_pc and type_of(fight, unit) == "pc"):
        return PLAIN_CHARACTERISTIC
    return given


def soak(fight: Fight, unit: UnitId) -> int | None:
    given = PROFILE.of(fight, unit).soak
    if given is None and not fight.units[unit].is_pc:
        return characteristic(fight, unit, "brawn")
    return given


def threshold(fight: Fight, unit: UnitId) -> int | None:
    """For a minion group, that of each minion."""
    given = PROFILE.of(fight, unit).threshold
    if given is None and not fight.units[unit].is_pc:
        return PLAIN_THRESHOLDS[type_of(fight, unit)]
    return given


def strain_threshold(fight: Fight, unit: UnitId) -> int | None:
    given = PROFILE.of(fight, unit).strain_threshold
    return PLAIN_STRAIN_THRESHOLD if given is None and not fight.units[unit].is_pc else given


def most_wounds(fight: Fight, unit: UnitId) -> int | None:
    """The wounds that it can bear and still stand."""
    each = threshold(fight, unit)
    return each * STATE.of(fight, unit).size if each and is_minion(fight, unit) else each


def fallen(wounds: int, each: int | None) -> int:
    """How many minions of threshold `each` these wounds have felled."""
    return (wounds - 1) // each if wounds and each else 0


def minions(fight: Fight, unit: UnitId) -> int:
    """How many of a group its wounds leave standing."""
    state = STATE.of(fight, unit)
    if not state.wounds:
        return state.size
    return max(0, state.size - fallen(state.wounds, threshold(fight, unit)))


def ranks(fight: Fight, unit: UnitId, name: str, group: int | None = None) -> int:
    """`group` is how many minions act together, if not those of the unit alone."""
    skill = skills.find(PROFILE.of(fight, unit).skills, name)
    if skill is None:
        return 0
    if is_minion(fight, unit):
        return max(0, min(MAX_GROUP_RANKS, (group or minions(fight, unit)) - 1))
    return 1 if skill.ranks is None else skill.ranks


def rolled_with(fight: Fight, unit: UnitId, skill: Skill) -> str:
    """The characteristic for this unit's checks of the skill."""
    own = skills.find(PROFILE.of(fight, unit).skills, skill.name)
    named = skill.characteristic or (own and own.characteristic)
    return named or skills.usual_characteristic(skill.name)


def _own_skills(fight: Fight) -> Iterator[Skill]:
    for unit in fight.units:
        yield from (skill for skill in PROFILE.of(fight, unit).skills if skill.characteristic)


class OneSkill(Kind[Skill]):
    """A core skill, one that is on a sheet here, or any other with its characteristic."""

    hint = "SKILL"

    def parse(self, fight: Fight, word: Word) -> Skill:
        skill = skills.read(word.text, _own_skills(fight))
        if skill.ranks is not None:
            raise Unreadable(f"takes a skill without its ranks, not {skill}")
        return skill

    def candidates(self, fight: Fight) -> Sequence[str]:
        own = (s.name for s in _own_skills(fight) if skills.key(s.name) not in skills.CORE)
        return [*skills.CORE, *dict.fromkeys(own)]


SKILL = OneSkill()
