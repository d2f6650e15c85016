"""Aspects of every kind, and the free invokes that each side holds on them."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from tracker.engine.errors import nearest
from tracker.engine.language.names import MAX_NAME, fold, matches, pick
from tracker.engine.memo import latest
from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.kinds import Several, Text, Unknown
from tracker.engine.ruleset.record import Record
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.fight import PLAYERS, Fight
from tracker.engine.text import Tone, UnitId, gm_only, toned, who
from tracker.rules.fate.characters.character import has_player
from tracker.rules.fate.squads import membership

CHARACTER, SQUAD, SITUATION, BOOST = "character", "squad", "situation", "boost"
CONCEPT, TROUBLE = ROLES = ("concept", "trouble")
ANYONE, GMS = "", "gm"
"""Holders of free invokes, besides the sides. The GM's serve any side but the players'."""
PLAIN_BOOST = "Boost"


class Aspect(Struct, frozen=True, omit_defaults=True, dict=True):
    """`kind` is one of the four above, or the slot of a consequence.

    `free` counts free invokes by the side that holds them. `of` names the squad whose aspect it
    is, or the zone that it lies in. `role` marks a character's concept and trouble, and `place`
    is its place among those of its bearer.

    A consequence came by a hit on `track`, and is `new` in the conflict in which it was taken. Once
    it is `recovering`, `begun` holds the sorts of period that have begun since.
    """

    name: str
    kind: str = SITUATION
    on: UnitId | None = None
    of: str = ""
    free: dict[str, int] = {}
    role: str = ""
    secret: bool = False
    track: str = ""
    new: bool = False
    recovering: bool = False
    begun: tuple[str, ...] = ()
    place: int = 0

    @property
    def is_consequence(self) -> bool:
        return self.kind not in (CHARACTER, SQUAD, SITUATION, BOOST)

    @property
    def is_plain_boost(self) -> bool:
        return self.kind == BOOST and self.name == PLAIN_BOOST

    @cached_property
    def key(self) -> str:
        if self.is_consequence:
            return self.kind
        return f"{self.kind}:{self.of if self.kind == SQUAD else ''}:{fold(self.name)}"

    def holders(self, side: str) -> list[str]:
        """Those whose free invokes on it this side may use, its own first."""
        kin = sorted(self.free) if side == GMS else [] if side == PLAYERS else [GMS]
        usable = (side, *(each for each in kin if each not in (PLAYERS, ANYONE)), ANYONE)
        return [holder for holder in dict.fromkeys(usable) if holder in self.free]

    def free_for(self, side: str) -> int:
        return sum(self.free[holder] for holder in self.holders(side)) if self.free else 0

    def is_held_by(self, side: str) -> bool:
        """Whether the side has a free invoke that is not just anyone's."""
        return self.free_for(side) > self.free.get(ANYONE, 0)


class Aspects(Struct, frozen=True):
    """`listed` says that a PC's own aspects were given, so any other name is a slip."""

    held: dict[str, Aspect] = {}
    listed: bool = False

    def __post_init__(self) -> None:
        """The order of a save's keys is not to be relied on."""
        if len(self.held) > 1:
            pairs = sorted(self.held.items(), key=lambda p: (p[1].place, p[1].place and p[0]))
            force_setattr(self, "held", dict(pairs))


ON_UNIT = Sheet("fate.aspects", Aspects, aside=("held",))
ON_SCENE = Record("fate.scene", Aspects)


def titled(name: str) -> str:
    return toned(name, Tone.ACCENT)


def named(aspect: Aspect) -> str:
    return gm_only(aspect.name, "a secret aspect") if aspect.secret else titled(aspect.name)


def veiled(fight: Fight, name: str, on: UnitId | None = None) -> str:
    """A name that may be a secret aspect's."""
    return named(existing(fight, name, on) or Aspect(name))


def reveal(fight: Fight, aspect: Aspect) -> Fight:
    """The players know of it from now on."""
    now = held(fight, aspect.on).get(aspect.key)
    if now is None or not now.secret:
        return fight
    known = replace(now, secret=False)
    return put(fight, known).say(f"{placed(known)} comes to light")


def held(fight: Fight, on: UnitId | None) -> dict[str, Aspect]:
    return (ON_SCENE.of(fight) if on is None else ON_UNIT.of(fight, on)).held


def _hold(fight: Fight, on: UnitId | None, aspects: dict[str, Aspect]) -> Fight:
    if aspects == held(fight, on):
        return fight
    if on is None:
        return ON_SCENE.change(fight, held=aspects)
    return ON_UNIT.change(fight, on, held=aspects)


def put(fight: Fight, aspect: Aspect) -> Fight:
    now = held(fight, aspect.on)
    last = max((each.place for each in now.values()), default=0)
    place = now[aspect.key].place if aspect.key in now else last + 1
    return _hold(fight, aspect.on, {**now, aspect.key: replace(aspect, place=place)})


def drop(fight: Fight, aspect: Aspect) -> Fight:
    others = {key: each for key, each in held(fight, aspect.on).items() if key != aspect.key}
    return _hold(fight, aspect.on, others)


def grant(fight: Fight, aspect: Aspect, side: str, count: int) -> Fight:
    """Put the aspect in play if it is not, and add to a side's free invokes on it."""
    now = held(fight, aspect.on).get(aspect.key, aspect)
    free = {**now.free, side: now.free.get(side, 0) + count}
    return put(fight, replace(now, free={holder: n for holder, n in free.items() if n > 0}))


def moved(fight: Fight, aspect: Aspect, to: UnitId) -> Fight:
    """Put it on another unit too, where its free invokes join any that are there."""
    there = replace(aspect, on=to, free={})
    fight = fight if there.key in held(fight, to) else put(fight, there)
    for side, count in sorted(aspect.free.items()):
        fight = grant(fight, there, side, count)
    return fight


def boost(fight: Fight, unit: UnitId, name: str = PLAIN_BOOST) -> Fight:
    return grant(fight, Aspect(name, BOOST, unit), fight.side(unit), 1)


def use_free(fight: Fight, aspect: Aspect, side: str) -> Fight:
    """Spend one free invoke. A boost goes with its last."""
    fight = grant(fight, aspect, aspect.holders(side)[0], -1)
    gone = aspect.kind == BOOST and not held(fight, aspect.on)[aspect.key].free
    return drop(fight, aspect) if gone else fight


def of_squad(fight: Fight, name: str) -> list[Aspect]:
    squad, scene = membership.named(fight, name), held(fight, None)
    return [scene.get(each.key, each) for each in _unused(name, squad.concept, squad.trouble)]


@lru_cache(maxsize=256)
def _unused(squad: str, *texts: str) -> Sequence[Aspect]:
    """A squad's aspects, as they are until something is kept of them."""
    return [Aspect(text, SQUAD, of=squad) for text in texts if text]


def of_scene(fight: Fight) -> list[Aspect]:
    return [aspect for aspect in held(fight, None).values() if aspect.kind != SQUAD]


@latest
def everywhere(fight: Fight) -> Sequence[Aspect]:
    return (
        *of_scene(fight),
        *(each for name in membership.in_play(fight) for each in of_squad(fight, name)),
        *(each for unit in fight.units for each in ON_UNIT.of(fight, unit).held.values()),
    )


def existing(fight: Fight, name: str, on: UnitId | None) -> Aspect | None:
    """The aspect of exactly this name, on that unit if one is named. A boost is not one."""
    among = everywhere(fight) if on is None else held(fight, on).values()
    return next((a for a in among if a.kind != BOOST and fold(a.name) == fold(name)), None)


def called(fight: Fight, typed: str, near: Sequence[Aspect]) -> list[Aspect]:
    """The aspects of the one name that `typed` means, those that are `near` for choice."""
    if found := [aspect for aspect in near if fold(aspect.name) == fold(typed)]:
        return found
    every = list(everywhere(fight))
    known = {fold(aspect.name): aspect.name for aspect in every}.values()
    if not matches(typed, known):
        return []
    name = fold(pick(typed, known, "aspect"))
    return [a for a in near if fold(a.name) == name] or [a for a in every if fold(a.name) == name]


def unheard_of(fight: Fight, typed: str) -> str:
    hint = nearest(typed, ASPECT.candidates(fight)) or ": the aspect command puts one in play"
    return f"there is no aspect called {typed or 'nothing'}{hint}"


def noted(fight: Fight, aspect: Aspect) -> Fight:
    """Remember an aspect that a player has named from a sheet unseen."""
    if aspect.kind != CHARACTER or aspect.key in held(fight, aspect.on):
        return fight
    return put(fight, aspect).detail(f"{placed(aspect)} is noted")


def placed(aspect: Aspect) -> str:
    return f"{named(aspect)}{f' on {who(aspect.on)}' if aspect.on else ''}"


def is_own(fight: Fight, aspect: Aspect, unit: UnitId) -> bool:
    """Whether it is on the unit or on the unit's squad."""
    return aspect.on == unit or (
        aspect.kind == SQUAD and aspect.of == membership.name_of(fight, unit)
    )


def own(fight: Fight, unit: UnitId) -> list[Aspect]:
    """A character's own: the concept, the trouble, and then the rest."""
    found = (each for each in held(fight, unit).values() if each.kind == CHARACTER)
    return sorted(found, key=lambda each: (*ROLES, "").index(each.role))


def may_name(fight: Fight, unit: UnitId) -> bool:
    """A PC whose aspects were never given may have any."""
    return has_player(fight, unit) and not ON_UNIT.of(fight, unit).listed


def lasting(aspects: Iterable[Aspect], on: UnitId | None) -> dict[str, Aspect]:
    """What outlasts a scene: a character's own aspects and consequences, with no free invokes."""
    kept = (each for each in aspects if each.kind == CHARACTER or each.is_consequence)
    return {each.key: replace(each, on=on, free={}, new=False) for each in kept}


def end_scene(fight: Fight) -> Fight:
    for on in (None, *fight.units):
        fight = _hold(fight, on, lasting(held(fight, on).values(), on))
    return fight


def _own_names(fight: Fight, unit: UnitId) -> tuple[str, ...] | None:
    names = tuple(each.name for each in own(fight, unit))
    return None if may_name(fight, unit) and not names else names


def _set_own_names(fight: Fight, unit: UnitId, names: Sequence[str] | None) -> Fight:
    """The concept and the trouble stay, whether they are listed again or not."""
    now, listed = held(fight, unit), {}
    for place, each in enumerate((Aspect(name, CHARACTER, unit) for name in names or ()), 1):
        listed[each.key] = replace(now.get(each.key, each), name=each.name, place=place)
        if "," in each.name and each.key not in now:
            apart = ",".join(f'"{part.strip()}"' for part in each.name.split(","))
            fight = fight.warn(f"“{each.name}” is read as one aspect. For more, aspects={apart}")
    others = {key: a for key, a in now.items() if a.kind != CHARACTER or a.role}
    return ON_UNIT.put(fight, unit, Aspects(others | listed, listed=names is not None))


def _role_field(role: str, help: str) -> Field:
    def bearer(fight: Fight, unit: UnitId) -> Aspect | None:
        return next((each for each in own(fight, unit) if each.role == role), None)

    def mark(fight: Fight, unit: UnitId, name: str) -> Fight:
        """Another of its aspects takes over the role, and a new name rewrites the old."""
        was, given = bearer(fight, unit), Aspect(name, CHARACTER, unit)
        known = held(fight, unit).get(given.key)
        if was:
            fight = put(fight, replace(was, role="")) if known else drop(fight, was)
        return put(fight, replace(known or given, name=name, role=role)) if name else fight

    def get(fight: Fight, unit: UnitId) -> str:
        return found.name if (found := bearer(fight, unit)) else ""

    return Field(role, Text(MAX_NAME, hint="ASPECT"), help, get, mark, lasting=True)


class AspectName(Text):
    def candidates(self, fight: Fight) -> Sequence[str]:
        return list(dict.fromkeys(aspect.name for aspect in everywhere(fight)))


ASPECT = AspectName(MAX_NAME, hint="ASPECT")
ASPECTS = Field(
    "aspects",
    Unknown(Several(Text(MAX_NAME, empty=False, hint="ASPECT"))),
    "Its own aspects, with commas between",
    _own_names,
    _set_own_names,
    lasting=True,
)
ROLE_FIELDS = (
    _role_field(CONCEPT, "The aspect that says who it is"),
    _role_field(TROUBLE, "The aspect that plagues it"),
)
