"""A unit's fields, in the order of its sheet."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.engine.errors import Blocked, refuse_if
from tracker.engine.language.names import MAX_NAME, find_unit
from tracker.engine.language.words import Word
from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.kinds import YES_NO, Choice, Kind, Number, Several, Text, Unknown
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.rules.genesys.characters import character, conditions, skills, weapons
from tracker.rules.genesys.characters.character import (
    CONDITIONS,
    PROFILE,
    STATE,
    is_minion,
    minions,
)
from tracker.rules.genesys.characters.skills import CHARACTERISTICS, MAX_RANKS, Skill
from tracker.rules.genesys.characters.weapons import ARMOURY
from tracker.rules.genesys.combat import aim, criticals
from tracker.rules.genesys.combat.criticals import CRITICAL
from tracker.rules.genesys.squads import (
    formation_check,
    formations,
    forming,
    membership,
    specialize,
)
from tracker.rules.genesys.turns.initiative import READINESS

FEW = Number(0, 10)
TALLY = Number(0, 9_999_999)
TEXT = Text(5000)


def _defaulted(
    name: str, kind: Kind[Any], help: str, get: Callable[[Fight, UnitId], int | None]
) -> Field:
    return replace(PROFILE.field(name, Unknown(kind), help), get=get)


def _short(field: Field, name: str = "") -> Field:
    return replace(field, name=name or field.name, lasting=False, shorthand=True)


def _put_size(fight: Fight, unit: UnitId, size: int) -> Fight:
    """Only minions come in groups, so a size says what the unit is."""
    if size > 1 and PROFILE.of(fight, unit).type is None:
        fight = PROFILE.change(fight, unit, type="minion")
    return STATE.change(fight, unit, size=size)


def _put_minions(fight: Fight, unit: UnitId, wanted: int) -> Fight:
    """Those taken off the group come back first, then those felled. Only then does it grow."""
    state, more = STATE.of(fight, unit), wanted - minions(fight, unit)
    if not more:
        return fight
    each = character.threshold(fight, unit) or 0
    wounds = min(state.wounds, state.size * each + 1) if each else state.wounds
    wounds -= each * min(character.fallen(wounds, each), max(0, more - state.lost))
    fight = _put_size(fight, unit, wanted + character.fallen(wounds, each))
    return STATE.change(fight, unit, wounds=wounds, lost=max(0, state.lost - more))


def _more_skills(fight: Fight, unit: UnitId, more: Sequence[Skill]) -> Fight:
    held = skills.merged((*PROFILE.of(fight, unit).skills, *more))
    return PROFILE.change(fight, unit, skills=held)


def _listed(fight: Fight, unit: UnitId, key: str) -> Skill | None:
    return next((s for s in PROFILE.of(fight, unit).skills if skills.key(s.name) == key), None)


def _ranks(key: str, fight: Fight, unit: UnitId) -> int | None:
    if skill := _listed(fight, unit, key):
        return 1 if skill.ranks is None else skill.ranks
    return None if character.characteristic(fight, unit, skills.CORE[key]) is None else 0


def _put_ranks(key: str, fight: Fight, unit: UnitId, ranks: int | None) -> Fight:
    if ranks == _ranks(key, fight, unit):
        return fight
    old = _listed(fight, unit, key)
    if ranks:
        return _more_skills(fight, unit, [replace(old or Skill(skills.title(key)), ranks=ranks)])
    rest = tuple(skill for skill in PROFILE.of(fight, unit).skills if skill is not old)
    return PROFILE.change(fight, unit, skills=rest)


def _skill(key: str) -> Field:
    help = f"Ranks in {skills.title(key)}; for minions, 1 makes it a group skill"
    kind = Unknown(Number(0, MAX_RANKS))
    return Field(key, kind, help, partial(_ranks, key), partial(_put_ranks, key), shorthand=True)


def _put_defence(fight: Fight, unit: UnitId, defence: int | None) -> Fight:
    if defence is None:
        return fight
    return PROFILE.change(fight, unit, melee_defence=defence, ranged_defence=defence)


def _defence(fight: Fight, unit: UnitId) -> int | None:
    own = PROFILE.of(fight, unit)
    return own.melee_defence if own.melee_defence == own.ranged_defence else None


def _leader(fight: Fight, unit: UnitId) -> str:
    leader = STATE.of(fight, unit).leader
    return fight.units[leader].name if leader else ""


def _put_leader(fight: Fight, unit: UnitId, name: str, *, adding: bool = False) -> Fight:
    if name.casefold() in ("", "none") or name == _leader(fight, unit):
        return fight if name == _leader(fight, unit) else membership.leave(fight, unit)
    leader = find_unit(fight, name)
    if leader == unit and membership.leads(fight, unit):
        return fight
    if adding and PROFILE.of(fight, unit).type is None:
        fight = PROFILE.change(fight, unit, type="minion")
    refuse_if(membership.unfit(fight, leader, unit))
    if not adding and minions(fight, unit) > forming.room(fight, leader):
        fight = fight.warn(f"{who(leader)}'s squad has more than the eleven minions allowed")
    fight = membership.join(fight, leader, unit)
    return fight.withdraw(unit) if fight.units[leader].reserve else fight


class Leader(Text):
    names_itself = True

    def candidates(self, fight: Fight) -> Sequence[str]:
        return [own.name for own in fight.units.values() if not is_minion(fight, own.id)]


class FormationOrNone(formation_check.Formations):
    def parse(self, fight: Fight, word: Word) -> str:
        return super().parse(fight, word) if word.text.strip() else "none"


def _put_formation(fight: Fight, unit: UnitId, name: str) -> Fight:
    if name != "none" and is_minion(fight, unit):
        raise Blocked(f"a formation is set on a squad's leader, and {who(unit)} is a minion group")
    return STATE.change(fight, unit, formation="" if name == "none" else name)


def _put_specialize(fight: Fight, unit: UnitId, left: int | None) -> Fight:
    most = specialize.specialize_uses(fight, unit)
    if left is None or most is None or left == specialize.specialize_left(fight, unit):
        return fight
    return STATE.change(fight, unit, specialized=most - left)


def _faring(name: str, kind: Kind[Any], help: str) -> Field:
    return STATE.field(name, kind, help, lasting=False)


_WEAPONS = Field(
    "weapons",
    Unknown(Several(ARMOURY.kind)),
    "Stock weapons, or your own: W defines one, outside this form",
    get=weapons.carried,
    put=weapons.arm,
    lasting=True,
)
_TALENTS = PROFILE.field("talents", TEXT, "Talents and abilities. Any that is an effect counts")
_DEFENCE = Field("defence", Unknown(FEW), "Both defences at once", _defence, _put_defence)

FIELDS: Sequence[Field] = (
    replace(
        PROFILE.field(
            "type", Choice("pc", "rival", "nemesis", "minion"), "Rivals and minions have no strain"
        ),
        get=character.type_of,
    ),
    replace(STATE.field("size", Number(0, 999), "How many minions the group has"), put=_put_size),
    _defaulted(
        "threshold", Number(1, 999), "Wound threshold; for minions, of each", character.threshold
    ),
    _defaulted("soak", Number(0, 999), "Taken off each hit", character.soak),
    _WEAPONS,
    replace(
        PROFILE.field(
            "skills", skills.Skills(), "Such as Leadership 2, Ranged 1; minions' need no ranks"
        ),
        first=_more_skills,
    ),
    *(
        _defaulted(name, FEW, "A characteristic", partial(character.characteristic, name=name))
        for name in CHARACTERISTICS
    ),
    _defaulted(
        "strain-threshold", Number(1, 999), "Of a PC or a nemesis", character.strain_threshold
    ),
    PROFILE.field("melee-defence", FEW, "Setbacks on melee attacks against it, at most 4"),
    PROFILE.field("ranged-defence", FEW, "Setbacks on ranged attacks against it, at most 4"),
    Field(
        "weapon-defence",
        YES_NO,
        "Whether Defensive and Deflection add to those. An imported adversary's hold them",
        weapons.adds_defence,
        weapons.set_adds_defence,
        lasting=True,
    ),
    PROFILE.field("adversary", FEW, "Difficulty upgrades on attacks against it"),
    PROFILE.field("silhouette", Number(0, 20), "Its size; a person is 1"),
    PROFILE.field("initiative", READINESS, "The skill that it rolls for its slot"),
    _TALENTS,
    PROFILE.field("equipment", TEXT, "What else it carries"),
    Field(
        "squad",
        Leader(MAX_NAME, hint="LEADER"),
        "The leader of these minions, set with no roll",
        get=_leader,
        put=_put_leader,
        first=partial(_put_leader, adding=True),
    ),
    Field(
        "formation",
        FormationOrNone("none", *formations.FORMATIONS),
        "That of the squad it leads, set with no roll",
        get=lambda fight, unit: STATE.of(fight, unit).formation or "none",
        put=_put_formation,
    ),
    _faring("wounds", TALLY, "Above its threshold it is out"),
    _faring("strain", TALLY, "Above its strain threshold a PC or a nemesis is out"),
    Field(
        "minions",
        Number(0, 999),
        "How many of the group stand",
        minions,
        _put_minions,
        shorthand=True,
    ),
    replace(
        _faring(
            "criticals", Several(CRITICAL), "The total of each. One that is taken out is healed"
        ),
        put=criticals.keep_only,
    ),
    *(_faring(e.name, YES_NO, e.text) for e in conditions.EFFECTS if e.name in CONDITIONS),
    _faring("exposed", YES_NO, "It cannot redirect the next successful attack"),
    _faring("aim", Number(0, aim.MOST_AIM), "Boosts on its next attack"),
    _faring("boosts", FEW, "On its next check"),
    _faring("setbacks", FEW, "On its next check"),
    Field(
        "specialize",
        Unknown(Number(0, 99)),
        "Uses left in this game session",
        specialize.specialize_left,
        _put_specialize,
        shorthand=True,
    ),
    _short(_WEAPONS, "weapon"),
    _short(_TALENTS, "traits"),
    _short(_DEFENCE),
    _short(_DEFENCE, "defense"),
    *map(_skill, skills.CORE),
)
