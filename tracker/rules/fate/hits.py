"""Taking a hit: absorbing it, or being taken out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.action import Action, Advice, Arg, Role
from tracker.engine.audience import private
from tracker.engine.errors import Blocked
from tracker.engine.fight import Fight
from tracker.engine.frames import Decision, Frame, Question, Then
from tracker.engine.kinds import UNIT, YES_NO, Several, Text
from tracker.engine.names import MAX_NAME
from tracker.engine.text import Tone, UnitId, listed, plural, toned, who
from tracker.rules.fate import aspects, stress
from tracker.rules.fate.aspects import Aspect, titled
from tracker.rules.fate.characters import CHARACTER, Track, is_nameless
from tracker.rules.fate.stress import BOX, SHARED_SLOTS, STRESS, Way

TAKEN_OUT = "taken out"
ONE_BOX = "a hit is absorbed by one stress box at most, with any consequences"


class Hit(Struct, frozen=True):
    """`side` gets the free invoke on any consequence."""

    unit: UnitId
    shifts: int
    track: Track
    side: str

    def in_words(self) -> str:
        return f"a {self.shifts}-shift {'mental ' * (self.track == 'mental')}hit"

    def ways(self, fight: Fight) -> Sequence[Way]:
        return stress.ways(stress.room(fight, self.unit, self.track), self.shifts)


def strike(fight: Fight, hits: Iterable[Hit]) -> Fight:
    """Land the hits that leave no choice, then ask about each of the others."""
    plain: list[Frame] = []
    asked: list[Frame] = []
    for hit in hits:
        unknown = stress.box_count(fight, hit.unit, hit.track) is None
        if not is_nameless(fight, hit.unit) and (unknown or hit.ways(fight)):
            asked.append(Absorbing(hit))
        else:
            plain.append(Landing(hit))
    return fight.push(*plain, *asked)


def take_out(fight: Fight, unit: UnitId) -> Fight:
    fight = fight.say(f"{who(unit)} is {toned(TAKEN_OUT, Tone.DANGER)}")
    return STRESS.change(fight, unit, fell=TAKEN_OUT).take_out(unit)


class Landing(Then, frozen=True, tag="fate.landing"):
    """A hit on the nameless, who tick the least box that will do, or one too big to absorb."""

    hit: Hit

    def units(self) -> Sequence[UnitId]:
        return (self.hit.unit,)

    def resume(self, fight: Fight) -> Fight:
        unit = self.hit.unit
        if not is_nameless(fight, unit):
            return take_out(fight, unit)
        free, fresh = (
            stress.room(fight, unit, "physical"),
            stress.box_count(fight, unit, "physical"),
        )
        standing = stress.members(fight, unit)
        fallen, box = stress.mow(free.boxes, fresh or 0, standing, self.hit.shifts)
        if fallen and CHARACTER.of(fight, unit).size > 1:
            fight = STRESS.change(
                fight, unit, physical=(), lost=STRESS.of(fight, unit).lost + fallen
            )
            left = private(fight, unit, f", leaving {standing - fallen}" * (fallen < standing))
            fight = fight.say(f"{who(unit)}: {toned(f'{fallen} down', Tone.DANGER)}{left}")
        if fallen == standing:
            return take_out(fight, unit)
        if not box:
            return fight
        ticks = private(fight, unit, f"ticks the {box} box", "takes stress")
        return stress.tick(fight, unit, "physical", box).say(f"{who(unit)} {ticks}")


class Absorbing(Decision, frozen=True, tag="fate.absorbing"):
    hit: Hit

    def units(self) -> Sequence[UnitId]:
        return (self.hit.unit,)

    def question(self, fight: Fight) -> Question:
        hit = self.hit
        answers = [*(Absorb.by(hit, way) for way in hit.ways(fight)), Absorb(hit.unit, out=True)]
        return Question(f"{who(hit.unit)} must absorb {hit.in_words()}", (hit.unit,), answers)


def hit_waiting(fight: Fight, unit: UnitId) -> Absorbing | None:
    """The members of a squad that was hit may answer in any order."""
    frames = (frame for frame in reversed(fight.waiting) if isinstance(frame, Absorbing))
    return next((frame for frame in frames if frame.hit.unit == unit), None)


def _consequence(size: str) -> Arg:
    return Arg(Text(MAX_NAME, hint="ASPECT"), f"Take a {size}, with this name", keyed=True)


class Absorb(Action, frozen=True):
    """Absorb the waiting hit with one stress box and any consequences; with neither, in the
    cheapest way."""

    verb = "absorb"
    role = Role.ANSWER

    unit: Annotated[UnitId, Arg(UNIT, "Who was hit", ask=False)]
    box: Annotated[
        tuple[int, ...], Arg(Several(BOX), "The stress box to tick", keyed=True, only_once=ONE_BOX)
    ] = ()
    mild: Annotated[str, _consequence("mild consequence (2)")] = ""
    moderate: Annotated[str, _consequence("moderate consequence (4)")] = ""
    severe: Annotated[str, _consequence("severe consequence (6)")] = ""
    extra: Annotated[str, _consequence("further mild one, from Physique or Will at +5")] = ""
    out: Annotated[bool, Arg(YES_NO, "Be taken out instead", keyed=True, ask=False)] = False

    @classmethod
    def by(cls, hit: Hit, way: Way) -> "Absorb":
        names = {
            slot if slot in SHARED_SLOTS else "extra": stress.usual_name(slot, hit.track)
            for slot in way.slots
        }
        return cls(hit.unit, (way.box,) if way.box else (), **names, out=False)

    def _found(self, fight: Fight) -> tuple[Fight, Absorbing | None]:
        """The hit and the fight that holds it, once a roll still open to invokes has stood."""
        while not hit_waiting(fight, self.unit):
            top = fight.top
            if not isinstance(top, Decision) or not top.question(fight).optional:
                break
            if top.question(fight).harmful:
                break
            fight = top.decline(fight.pop())
        return fight, hit_waiting(fight, self.unit)

    def _taken(self, fight: Fight, hit: Hit) -> dict[str, str]:
        """The consequences by slot. A second mild one goes to the further slot."""
        extra, free = f"{hit.track}-mild", stress.room(fight, self.unit, hit.track).slots
        mild = extra if "mild" not in free and extra in free and not self.extra else "mild"
        named = ((mild, self.mild), ("moderate", self.moderate), ("severe", self.severe))
        return {slot: name for slot, name in (*named, (extra, self.extra)) if name}

    def _meant(self, fight: Fight, hit: Hit) -> "Absorb":
        bare = self == Absorb(self.unit)
        return Absorb.by(hit, ways[0]) if bare and (ways := hit.ways(fight)) else self

    def _worth(self, fight: Fight, hit: Hit) -> int:
        return sum(self.box) + Way(0, tuple(self._taken(fight, hit))).worth

    def _faults(self, fight: Fight, hit: Hit) -> Iterator[str]:
        free, name = stress.room(fight, self.unit, hit.track), who(self.unit)
        if len(self.box) > 1:
            yield ONE_BOX
        for box in self.box:
            if box in STRESS.of(fight, self.unit).ticked(hit.track):
                yield f"{name}'s {box} box is already ticked"
            if box not in (*free.boxes, *free.doubtful):
                yield f"{name} has no {hit.track} {box} box"
        for slot in self._taken(fight, hit):
            if held := aspects.held(fight, self.unit).get(slot):
                yield f"{name}'s {slot} slot already holds {held.name}"
            skill = stress.HARDINESS[hit.track]
            if slot not in free.slots and stress.rating(fight, self.unit, skill) is not None:
                yield f"a further mild consequence takes {skill.title()} at Superb (+5)"
        if not self.out and (worth := self._worth(fight, hit)) < hit.shifts:
            yield (
                f"that absorbs {worth} of {plural(hit.shifts, 'shift')}, and a shift left over "
                f"takes {name} out: absorb more, or say out=yes"
            )

    def blocked(self, fight: Fight) -> str | None:
        fight, frame = self._found(fight)
        if frame is None:
            return f"no hit is waiting for {who(self.unit)}"
        return next(self._meant(fight, frame.hit)._faults(fight, frame.hit), None)

    def apply(self, fight: Fight) -> Fight:
        fight, frame = self._found(fight)
        if frame is None:
            raise Blocked(f"no hit is waiting for {who(self.unit)}")
        fight = replace(fight, waiting=tuple(each for each in fight.waiting if each is not frame))
        meant, hit = self._meant(fight, frame.hit), frame.hit
        enough = meant._worth(fight, hit) >= hit.shifts and not self.out
        fight = meant._mark(fight, hit)
        return fight if enough else take_out(fight, self.unit)

    def _mark(self, fight: Fight, hit: Hit) -> Fight:
        unit, taken = self.unit, self._taken(fight, hit)
        for box in self.box:
            ticks = private(fight, unit, f"ticks the {hit.track} {box} box", "takes stress")
            fight = stress.tick(fight, unit, hit.track, box).say(f"{who(unit)} {ticks}")
        for slot, name in taken.items():
            size = toned(f"{slot.rpartition('-')[2]} consequence", Tone.DANGER)
            fight = aspects.put(fight, Aspect(name, slot, unit, free={hit.side: 1}))
            fight = fight.say(f"{who(unit)} takes a {size}: {titled(name)}, with a free invoke")
        return STRESS.change(fight, unit, taken=STRESS.of(fight, unit).taken + len(taken))

    def label(self, fight: Fight) -> str:
        sizes = [
            *(size for size in SHARED_SLOTS if getattr(self, size)),
            *["mild"] * bool(self.extra),
        ]
        parts = [*(f"box {box}" for box in self.box), *sizes]
        return "Be taken out" if self.out else (" + ".join(parts) or "absorb").capitalize()

    def advice(self, fight: Fight) -> Advice:
        frame = hit_waiting(fight, self.unit)
        if frame is None:
            return Advice()
        hit = frame.hit
        if {*self.box} & {*stress.room(fight, self.unit, hit.track).doubtful}:
            return Advice(
                0, f"if the sheet has that box: {stress.HARDINESS[hit.track].title()} is ?"
            )
        if self.out:
            return Advice(0, "" if hit.ways(fight) else "nothing known absorbs it")
        cheapest = self == Absorb(self.unit)._meant(fight, hit)
        names = listed(self._taken(fight, hit).values())
        return Advice(0, ": ".join(filter(None, ["the cheapest way" * cheapest, names])))
