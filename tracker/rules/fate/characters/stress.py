"""Stress boxes and consequences: what a character has, and every way to absorb a hit."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.ruleset.effect import (
    Price,
)
from tracker.engine.ruleset.fields import Option
from tracker.engine.ruleset.kinds import Choice, Number
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.fight import Fight
from tracker.engine.state.unit_memo import per_unit
from tracker.engine.text import Tone, UnitId, listed, plural, toned, who
from tracker.engine.view.view import private
from tracker.rules.fate.characters.character import (
    CHARACTER,
    QUALITIES,
    TRACKS,
    Track,
    is_nameless,
    skill,
)
from tracker.rules.fate.scene import aspects
from tracker.rules.fate.scene.aspects import Aspect

HARDINESS = {"physical": "physique", "mental": "will"}
SLOTS = {"mild": 2, "moderate": 4, "severe": 6, "physical-mild": 2, "mental-mild": 2}
SHARED_SLOTS = ("mild", "moderate", "severe")
EXTREME, EXTREME_WORTH = "extreme", 8
USUAL_NAMES = {
    "physical": {"mild": "Bruised", "moderate": "Bleeding", "severe": "Broken Bones"},
    "mental": {"mild": "Rattled", "moderate": "Badly Shaken", "severe": "Shattered Nerve"},
}
USUAL_EXTRAS = {"physical-mild": "Winded", "mental-mild": "On Edge"}
MOST_BOXES = 8
BOX = Number(1, MOST_BOXES)
TRACK_KIND = Option(
    "stress",
    Choice("boxes", "points"),
    "boxes",
    "A hit takes one box, worth its number; or as in Fate Condensed any boxes, worth 1 each",
)
LENGTHS = {"boxes": (2, 3, 4), "points": (3, 4, 6)}
"""Of a track, with Physique or Will below +1, from +1, and from +3."""


class Stress(Struct, frozen=True):
    """The boxes ticked on each track, and the members that a mob has `lost`.

    `boxes` holds a track's length where the GM has given it. `taken` counts this conflict's
    consequences. `fell` says how the unit left the fight, if these rules took it out.
    """

    physical: tuple[int, ...] = ()
    mental: tuple[int, ...] = ()
    boxes: dict[str, int] = {}
    lost: int = 0
    taken: int = 0
    fell: str = ""

    def ticked(self, track: Track) -> tuple[int, ...]:
        return self.physical if track == "physical" else self.mental


STRESS = Sheet("fate.stress", Stress)


def in_points(fight: Fight) -> bool:
    return TRACK_KIND.of(fight) == "points"


def members(fight: Fight, unit: UnitId) -> int:
    return max(0, CHARACTER.of(fight, unit).size - STRESS.of(fight, unit).lost)


def rating(fight: Fight, unit: UnitId, name: str) -> int | None:
    """What the unit rolls: a mob has +1 in its own skills for each member after the first."""
    own = CHARACTER.of(fight, unit)
    if own.size > 1 and own.skills.get(name, 0) > 0:
        return own.skills[name] + max(0, members(fight, unit) - 1)
    return skill(fight, unit, name)


def track_of(fight: Fight, unit: UnitId, track: Track) -> Track:
    """Ruling: a nameless NPC has one track, which takes hits of both kinds."""
    return "physical" if is_nameless(fight, unit) else track


def box_count(fight: Fight, unit: UnitId, track: Track) -> int | None:
    """None for a PC whose Physique or Will nobody has given."""
    if (given := STRESS.of(fight, unit).boxes.get(track)) is not None:
        return given
    if is_nameless(fight, unit):
        return QUALITIES.get(CHARACTER.of(fight, unit).nameless, 1) - 1
    hardiness = skill(fight, unit, HARDINESS[track])
    if hardiness is None:
        return None
    return LENGTHS[TRACK_KIND.of(fight)][(hardiness >= 1) + (hardiness >= 3)]


def boxes(fight: Fight, unit: UnitId, track: Track) -> range:
    """The boxes that the unit is known to have."""
    return _known(fight, box_count(fight, unit, track), STRESS.of(fight, unit).ticked(track))


def _known(fight: Fight, count: int | None, ticked: Sequence[int]) -> range:
    least = LENGTHS[TRACK_KIND.of(fight)][0] if count is None else count
    return range(1, max((least, *ticked)) + 1)


def slots(fight: Fight, unit: UnitId, tracks: Sequence[Track] = TRACKS) -> tuple[str, ...]:
    if is_nameless(fight, unit):
        return ()
    if (own := CHARACTER.of(fight, unit)).supporting:
        return ("mild",)
    skills, held = own.skills, aspects.held(fight, unit)
    extras = (t for t in tracks if skills.get(HARDINESS[t], 0) >= 5 or f"{t}-mild" in held)
    return (*SHARED_SLOTS, *(f"{track}-mild" for track in extras))


def consequences(fight: Fight, unit: UnitId) -> list[Aspect]:
    held = aspects.held(fight, unit)
    return [held[slot] for slot in (*SLOTS, EXTREME) if slot in held]


def usual_name(slot: str, track: Track) -> str:
    return USUAL_EXTRAS.get(slot) or USUAL_NAMES[track][slot]


class Room(Struct, frozen=True):
    """What is free to absorb a hit on one track. `doubtful` boxes may be on a sheet unseen.

    In `points`, each of these "boxes" is a number of boxes that could be ticked together."""

    boxes: tuple[int, ...]
    slots: tuple[str, ...]
    doubtful: tuple[int, ...] = ()
    points: bool = False

    @property
    def stress(self) -> int:
        """What all of its boxes are worth."""
        return len(self.boxes) if self.points else sum(self.boxes)

    @property
    def most(self) -> int:
        """The biggest hit that it is known to absorb."""
        return max(self.boxes, default=0) + sum(SLOTS[slot] for slot in self.slots)


def free_boxes(fight: Fight, unit: UnitId, track: Track) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Those that it is known to have, and those that a sheet unseen may have besides."""
    count, ticked = box_count(fight, unit, track), STRESS.of(fight, unit).ticked(track)
    known = _known(fight, count, ticked)
    longest = LENGTHS[TRACK_KIND.of(fight)][-1] if count is None else 0
    sure = [box for box in known if box not in ticked]
    return tuple(sure), tuple(range(known.stop, longest + 1))


@per_unit
def room(fight: Fight, unit: UnitId, track: Track) -> Room:
    track = track_of(fight, unit, track)
    (sure, doubtful), held = free_boxes(fight, unit, track), aspects.held(fight, unit)
    empty = tuple(slot for slot in slots(fight, unit, (track,)) if slot not in held)
    if not in_points(fight):
        return Room(sure, empty, doubtful)
    counts = tuple(range(1, len(sure) + len(doubtful) + 1))
    return Room(counts[: len(sure)], empty, counts[len(sure) :], points=True)


def boxes_worth(fight: Fight, unit: UnitId, track: Track, worth: int) -> tuple[int, ...]:
    """The box of that number; or in points so many of the lowest that are free, if there are."""
    if not in_points(fight):
        return (worth,)
    sure, doubtful = free_boxes(fight, unit, track)
    return (*sure, *doubtful)[:worth]


class Way(Struct, frozen=True, dict=True):
    """One box at most (0 for none), with any consequences."""

    box: int
    slots: tuple[str, ...] = ()

    @cached_property
    def worth(self) -> int:
        return self.box + sum(SLOTS[slot] for slot in self.slots)

    @property
    def price(self) -> tuple[int, int, int]:
        """Any box is cheaper than a consequence, and lesser consequences than a graver one."""
        sizes = [SLOTS[slot] for slot in self.slots]
        return max(sizes, default=0), sum(sizes), self.box


@lru_cache(maxsize=4096)
def ways(free: Room, shifts: int) -> tuple[Way, ...]:
    """Every way to absorb the hit in which each part is needed, cheapest first. A doubtful box
    is left out where a known one would do as well."""
    found = [way for way in _pairings(free) if way.worth >= shifts > _less(free, way)]
    sure = [way for way in found if way.box not in free.doubtful]
    covered = {way.slots for way in sure}
    unsure = [way for way in found if way.slots not in covered]
    return tuple(way for each in (sure, unsure) for way in sorted(each, key=lambda way: way.price))


@lru_cache(maxsize=1024)
def _pairings(free: Room) -> Sequence[Way]:
    return [
        Way(box, taken)
        for count in range(len(free.slots) + 1)
        for taken in combinations(free.slots, count)
        for box in (0, *free.boxes, *free.doubtful)
    ]


def _less(free: Room, way: Way) -> int:
    """Its worth without its least part."""
    least_box = 1 if free.points else way.box
    parts = [SLOTS[slot] for slot in way.slots] + ([least_box] if way.box else [])
    return way.worth - min(parts, default=0)


def mow(free: tuple[int, ...], fresh: int, standing: int, shifts: int) -> tuple[int, int]:
    """How many nameless fall to a hit, and the box that the next one ticks (0 for none).

    The foremost has the boxes `free`, and the others `fresh` each. It takes one shift more than
    its best box to fell one, and the surplus passes on.
    """
    fallen = 0
    while shifts > 0 and fallen < standing:
        if box := next((box for box in free if box >= shifts), 0):
            return fallen, box
        shifts -= max(free, default=0) + 1
        fallen, free = fallen + 1, tuple(range(1, fresh + 1))
    return fallen, 0


def set_ticked(fight: Fight, unit: UnitId, track: Track, ticked: Sequence[int]) -> Fight:
    return STRESS.change(fight, unit, **{track: tuple(sorted({*ticked}))})


def take(fight: Fight, unit: UnitId, track: Track, ticks: Sequence[int], kind: str = "") -> Fight:
    """Tick these boxes, and say so. `kind` names the track."""
    kind = f"{kind} " if kind else ""
    which = f"the {kind}{listed(map(str, ticks))} box"
    if in_points(fight):
        which = plural(len(ticks), f"{kind}box", f"{kind}boxes")
    fight = set_ticked(fight, unit, track, (*STRESS.of(fight, unit).ticked(track), *ticks))
    return fight.say(f"{who(unit)} {private(fight, unit, f'ticks {which}', 'takes stress')}")


def suffer(fight: Fight, consequence: Aspect) -> Fight:
    """Put a new consequence in its slot. One taken in a conflict counts towards conceding."""
    assert consequence.on is not None
    fight = aspects.put(fight, replace(consequence, new=True))
    return STRESS.change(fight, consequence.on, taken=STRESS.of(fight, consequence.on).taken + 1)


def clear(fight: Fight, consequence: Aspect) -> Fight:
    assert consequence.on is not None
    taken = max(0, STRESS.of(fight, consequence.on).taken - consequence.new)
    return STRESS.change(aspects.drop(fight, consequence), consequence.on, taken=taken)


def announced(consequence: Aspect) -> str:
    assert consequence.on is not None
    size = consequence.kind.rpartition("-")[2]
    article, what = "an" if size == EXTREME else "a", toned(f"{size} consequence", Tone.DANGER)
    named = aspects.titled(consequence.name)
    return f"{who(consequence.on)} takes {article} {what}: {named}, with a free invoke"


def rested(stress: Stress) -> Stress:
    return replace(stress, physical=(), mental=(), taken=0)


def price(track: Track) -> Price:
    """An effect's cost in stress ticks the lowest free boxes."""

    def pay(fight: Fight, unit: UnitId, count: int) -> Fight:
        own = track_of(fight, unit, track)
        for box in free_boxes(fight, unit, own)[0][:count]:
            fight = take(fight, unit, own, (box,), track)
        return fight

    return Price(pay, lambda fight, unit: len(room(fight, unit, track).boxes), worth=1)
