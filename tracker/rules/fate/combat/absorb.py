"""Absorbing a hit with stress and consequences: when to ask how, and the answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.effects import reactions
from tracker.engine.effects.modifiers import (
    applied,
    bracketed,
    modifiers,
    total,
)
from tracker.engine.effects.offering import Pending
from tracker.engine.effects.using_up import use_up
from tracker.engine.errors import Blocked
from tracker.engine.language.names import MAX_NAME, fold, matches
from tracker.engine.ruleset.action import Action, Arg, Role
from tracker.engine.ruleset.effect import Situation
from tracker.engine.ruleset.frames import Decision, Frame, Question
from tracker.engine.ruleset.kinds import UNIT, YES_NO, Several, Text
from tracker.engine.ruleset.odds import Odds
from tracker.engine.ruleset.record import Record
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, plural, who
from tracker.engine.view.view import private
from tracker.rules.fate.advice import scores
from tracker.rules.fate.characters import stress
from tracker.rules.fate.characters.character import CHARACTER, is_nameless
from tracker.rules.fate.characters.stress import (
    BOX,
    EXTREME,
    EXTREME_WORTH,
    SHARED_SLOTS,
    STRESS,
    Way,
)
from tracker.rules.fate.combat.hits import Hit, Landing, felled_by, take_out, with_an_extreme
from tracker.rules.fate.scene import aspects
from tracker.rules.fate.scene.aspects import CONCEPT, Aspect, titled

ONE_BOX = "a hit is absorbed by one stress box at most, with any consequences"

USUAL_EXTREME = {"physical": "Maimed", "mental": "Never the Same"}


class Tick(Struct, frozen=True):
    """In points, `box` is how many."""

    hit: Hit
    box: int


class Ticks(Struct, frozen=True):
    """The boxes that the program has ticked in this turn, the last for each unit."""

    latest: tuple[Tick, ...] = ()


TICKS = Record("fate.ticks", Ticks, fleeting=True)


def _note(fight: Fight, hit: Hit, box: int) -> Fight:
    """With 0 for the box, the unit has nothing left to think again about."""
    was = TICKS.of(fight).latest
    now = (*(each for each in was if each.hit.unit != hit.unit), *([Tick(hit, box)] if box else []))
    return fight if now == was else TICKS.put(fight, Ticks(now))


def let_stand(fight: Fight) -> Fight:
    """The ticks of the turn that has passed are final."""
    return TICKS.put(fight, Ticks()) if TICKS.of(fight).latest else fight


def _is_routine(fight: Fight, hit: Hit) -> bool:
    """Whether a box that the unit is known to have will take the whole hit."""
    return max(stress.room(fight, hit.unit, hit.track).boxes, default=0) >= hit.shifts


class Striking(Pending, frozen=True, tag="fate.striking"):
    """Hits that the effects of their targets may yet change."""

    hits: tuple[Hit, ...]

    def units(self) -> Sequence[UnitId]:
        """One alone goes with its target. Of several, the others still land."""
        return [hit.unit for hit in self.hits] if len(self.hits) == 1 else ()

    def _landing(self, fight: Fight) -> list[Hit]:
        return [h for h in self.hits if h.unit in fight.units and not fight.units[h.unit].out]

    def situations(self, fight: Fight) -> Sequence[Situation]:
        return [hit.situation() for hit in self._landing(fight)]

    def about(self, fight: Fight) -> str:
        return f"{self.hits[0].in_words().capitalize()} is about to land"

    def outlook(self, fight: Fight) -> Odds:
        found = [modifiers(fight, situation) for situation in self.situations(fight)]
        shifts = sum(max(0, self.hits[0].shifts + total(each, "damage")) for each in found)
        return Odds(None, shifts, unit="shifts" if len(found) == 1 else "shifts in all", exact=True)

    def resume(self, fight: Fight) -> Fight:
        spent, met = applied(fight, self.situations(fight)), []
        for hit in self._landing(fight):
            found = modifiers(fight, hit.situation())
            met.append(replace(hit, shifts=max(0, hit.shifts + total(found, "damage")), words=()))
            if found:
                size = met[-1].in_words() if met[-1].shifts else "no harm"
                fight = fight.detail(
                    f"for {who(hit.unit)} it is {size}{bracketed(found, 'damage')}"
                )
        return use_up(_land(fight, (hit for hit in met if hit.shifts)), spent)


def strike(fight: Fight, hits: Iterable[Hit]) -> Fight:
    struck = tuple(hits)
    return reactions.before(fight, Striking(struck)) if struck else fight


def _land(fight: Fight, hits: Iterable[Hit]) -> Fight:
    """Land the hits that leave nothing to ask, then ask about each of the others."""
    plain: list[Frame] = []
    asked: list[Frame] = []
    for hit in hits:
        unknown = stress.box_count(fight, hit.unit, hit.track) is None
        if is_nameless(fight, hit.unit) or not (unknown or hit.ways(fight)):
            plain.append(Landing(hit))
        elif _is_routine(fight, hit) and not fight.asks(hit.unit):
            plain.append(Absorbing(hit))
        else:
            asked.append(Absorbing(hit))
    return fight.push(*plain, *asked)


class Absorbing(Decision, frozen=True, tag="fate.absorbing"):
    hit: Hit

    def units(self) -> Sequence[UnitId]:
        return (self.hit.unit,)

    def question(self, fight: Fight) -> Question:
        """An extreme consequence comes last, and only where a hit is dire."""
        hit, ways = self.hit, self.hit.ways(fight)
        answers = [*(Absorb.by(hit, way) for way in ways), Absorb(hit.unit, out=True)]
        if not ways or "severe" in ways[0].slots:
            answers += Absorb.in_extremity(fight, hit)
        text = f"{who(hit.unit)} must absorb {hit.in_words()}"
        return Question(text, (hit.unit,), answers, automatic=_is_routine(fight, hit))


def hit_waiting(fight: Fight, unit: UnitId) -> Absorbing | None:
    """The members of a squad that was hit may answer in any order."""
    frames = (frame for frame in reversed(fight.waiting) if isinstance(frame, Absorbing))
    return next((frame for frame in frames if frame.hit.unit == unit), None)


def _reopened(fight: Fight, unit: UnitId) -> Fight:
    """With the unit's routine hit of this turn, if it took one, waiting again."""
    tick = next((each for each in TICKS.of(fight).latest if each.hit.unit == unit), None)
    if tick is None or fight.units[unit].out or is_nameless(fight, unit):
        return fight
    ticked = STRESS.of(fight, unit).ticked(tick.hit.track)
    undone = ticked[-tick.box :] if stress.in_points(fight) else (tick.box,)
    if not ticked or not {*undone} <= {*ticked}:
        return fight
    others = [box for box in ticked if box not in undone]
    return stress.set_ticked(fight, unit, tick.hit.track, others).push(Absorbing(tick.hit))


def _consequence(size: str) -> Arg:
    return Arg(Text(MAX_NAME, hint="ASPECT"), f"Take a {size}, with this name", keyed=True)


class Absorb(Action, frozen=True):
    """Absorb the waiting hit with one stress box and any consequences; with neither, in the
    cheapest way. A box that the program ticked can be changed until the turn passes, and an
    extreme consequence brings back one who was overwhelmed."""

    verb = "absorb"
    role = Role.ANSWER
    key = "b"
    best_score = scores.ANSWER

    unit: Annotated[UnitId, Arg(UNIT, "Who was hit", ask=False)]
    box: Annotated[
        tuple[int, ...],
        Arg(Several(BOX), "The box to tick; in points, how many", keyed=True, only_once=ONE_BOX),
    ] = ()
    mild: Annotated[str, _consequence("mild consequence (2)")] = ""
    moderate: Annotated[str, _consequence("moderate consequence (4)")] = ""
    severe: Annotated[str, _consequence("severe consequence (6)")] = ""
    extra: Annotated[str, _consequence("further mild one, from Physique or Will at +5")] = ""
    out: Annotated[bool, Arg(YES_NO, "Be taken out instead", keyed=True, ask=False)] = False
    extreme: Annotated[str, _consequence("last resort, an extreme consequence (8)")] = ""
    replaces: Annotated[
        str, Arg(Text(MAX_NAME, hint="ASPECT"), "The aspect that it replaces", keyed=True)
    ] = ""

    @classmethod
    def by(cls, hit: Hit, way: Way) -> Self:
        names = {
            slot if slot in SHARED_SLOTS else "extra": stress.usual_name(slot, hit.track)
            for slot in way.slots
        }
        return cls(hit.unit, (way.box,) if way.box else (), **names, out=False)

    @classmethod
    def in_extremity(cls, fight: Fight, hit: Hit) -> list[Self]:
        way = with_an_extreme(fight, hit)
        return [replace(cls.by(hit, way), extreme=USUAL_EXTREME[hit.track])] if way else []

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        """After a routine hit, the cheapest way that would spare the box."""
        if hit := felled_by(fight, unit):
            yield from cls.in_extremity(fight, hit)
        fight = _reopened(fight, unit)
        if frame := hit_waiting(fight, unit):
            yield from [cls.by(frame.hit, way) for way in frame.hit.ways(fight) if way.slots][:1]

    def _found(self, fight: Fight) -> tuple[Fight, Absorbing | None]:
        """The hit and the fight that holds it, once a roll still open to invokes has stood."""
        if self.extreme and (hit := felled_by(fight, self.unit)):
            back = Absorbing(hit)
            return fight.restore(self.unit).push(back), back
        stood = fight
        while not (frame := hit_waiting(stood, self.unit)):
            top = stood.top
            if isinstance(top, Striking):
                stood = top.resume(stood.pop())
                continue
            if not isinstance(top, Decision) or not top.question(stood).may_be_passed:
                again = _reopened(fight, self.unit)
                return again, hit_waiting(again, self.unit)
            stood = top.decline(stood.pop())
        return stood, frame

    def taken(self, fight: Fight, hit: Hit) -> dict[str, str]:
        """The consequences by slot. A second mild one goes to the further slot."""
        extra, free = f"{hit.track}-mild", stress.room(fight, self.unit, hit.track).slots
        mild = extra if "mild" not in free and extra in free and not self.extra else "mild"
        named = ((mild, self.mild), ("moderate", self.moderate), ("severe", self.severe))
        return {slot: name for slot, name in (*named, (extra, self.extra)) if name}

    def meant(self, fight: Fight, hit: Hit) -> "Absorb":
        bare = self == Absorb(self.unit)
        return Absorb.by(hit, ways[0]) if bare and (ways := hit.ways(fight)) else self

    def _ticks(self, fight: Fight, hit: Hit) -> tuple[int, ...]:
        """In points a lone figure is a count, and several are the boxes themselves."""
        if len(self.box) == 1:
            return stress.boxes_worth(fight, self.unit, hit.track, self.box[0])
        return tuple(dict.fromkeys(self.box))

    def _stress(self, fight: Fight, hit: Hit) -> int:
        return (len if stress.in_points(fight) else sum)(self._ticks(fight, hit))

    def _worth(self, fight: Fight, hit: Hit) -> int:
        consequences = Way(0, tuple(self.taken(fight, hit))).worth
        return self._stress(fight, hit) + consequences + (EXTREME_WORTH if self.extreme else 0)

    def replaced(self, fight: Fight) -> Aspect | None:
        """The one that is named, or else the last on the sheet. Where no concept is marked, the
        first is taken for it."""
        own = aspects.own(fight, self.unit)
        if self.replaces:
            found = matches(self.replaces, [each.name for each in own])
            return next((each for each in own if [each.name] == found), None)
        same = (each for each in own if fold(each.name) == fold(self.extreme))
        return next(same, None) or next((a for a in own[:0:-1] if a.role != CONCEPT), None)

    def _box_faults(self, fight: Fight, hit: Hit) -> Iterator[str]:
        sure, doubtful = stress.free_boxes(fight, self.unit, hit.track)
        name, ticks = who(self.unit), self._ticks(fight, hit)
        if len(self.box) > 1 and not stress.in_points(fight):
            yield ONE_BOX
        if len(self.box) == 1 and stress.in_points(fight) and len(ticks) < self.box[0]:
            yield f"{name} has {plural(len(ticks), 'free box', 'free boxes')}, not {self.box[0]}"
        for box in ticks:
            if box in STRESS.of(fight, self.unit).ticked(hit.track):
                yield f"{name}'s {box} box is already ticked"
            if box not in (*sure, *doubtful):
                yield f"{name} has no {hit.track} {box} box"

    def _extreme_faults(self, fight: Fight) -> Iterator[str]:
        name, replaced = who(self.unit), self.replaced(fight)
        if not self.extreme:
            yield from ["only an extreme consequence replaces an aspect"] if self.replaces else ()
            return
        if had := aspects.held(fight, self.unit).get(EXTREME):
            yield f"{name} has {had.name}, and takes no other extreme one until a major milestone"
        if replaced and replaced.role == CONCEPT:
            yield f"an extreme consequence replaces any aspect but the concept, {replaced.name}"
        if self.replaces and not replaced and not aspects.may_name(fight, self.unit):
            yield f"{name} has no one aspect called {self.replaces}"

    def _faults(self, fight: Fight, hit: Hit) -> Iterator[str]:
        free, name = stress.room(fight, self.unit, hit.track), who(self.unit)
        yield from self._box_faults(fight, hit)
        is_grave = self.extreme or self.taken(fight, hit).keys() - {"mild"}
        if is_grave and CHARACTER.of(fight, self.unit).supporting:
            yield f"a supporting NPC has only a mild consequence, and {name} is one"
        yield from self._extreme_faults(fight)
        for slot in self.taken(fight, hit):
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
        return next(self.meant(fight, frame.hit)._faults(fight, frame.hit), None)

    def apply(self, fight: Fight) -> Fight:
        had = STRESS.of(fight, self.unit)
        fight, frame = self._found(fight)
        if frame is None:
            raise Blocked(f"no hit is waiting for {who(self.unit)}")
        if STRESS.of(fight, self.unit) != had:
            fight = fight.say(f"{who(self.unit)} absorbs that hit afresh")
        fight = replace(fight, waiting=tuple(each for each in fight.waiting if each is not frame))
        meant, hit = self.meant(fight, frame.hit), frame.hit
        enough = meant._worth(fight, hit) >= hit.shifts and not self.out
        hurts = meant.extreme or meant.taken(fight, hit)
        routine = (
            meant._stress(fight, hit) if enough and not (fight.asks(self.unit) or hurts) else 0
        )
        fight = _note(meant._mark(fight, hit), hit, routine)
        return fight if enough else take_out(fight, self.unit)

    def _mark(self, fight: Fight, hit: Hit) -> Fight:
        unit, taken, replaced = self.unit, self.taken(fight, hit), self.replaced(fight)
        if ticks := self._ticks(fight, hit):
            fight = stress.take(fight, unit, hit.track, ticks, hit.track)
        for slot, name in (*taken.items(), *([(EXTREME, self.extreme)] if self.extreme else [])):
            hurt = Aspect(name, slot, unit, free={hit.side: 1}, track=hit.track)
            fight = stress.suffer(fight, hurt).say(stress.announced(hurt))
        if not self.extreme:
            return fight
        if replaced is None:
            return fight.say(f"It replaces {titled(self.replaces or 'an aspect')} on the sheet")
        lost = private(fight, unit, replaced.name, "an aspect")
        return aspects.drop(fight, replaced).say(f"It replaces {lost}", secret=replaced.secret)

    def label(self, fight: Fight) -> str:
        sizes = [
            *(size for size in SHARED_SLOTS if getattr(self, size)),
            *(["mild"] if self.extra else []),
            *([EXTREME] if self.extreme else []),
        ]
        is_count = stress.in_points(fight) and len(self.box) == 1
        boxes = (plural(box, "box", "boxes") if is_count else f"box {box}" for box in self.box)
        if self.out:
            return "Be taken out"
        way = " + ".join([*boxes, *sizes])
        return (way or "absorb").capitalize() if fight.waiting else f"Absorb with {way} instead"

    def outlook(self, fight: Fight) -> str:
        fight, frame = self._found(fight)
        if frame is None or self.out:
            return ""
        meant, hit = self.meant(fight, frame.hit), frame.hit
        return f"{meant.label(fight)} can take {meant._worth(fight, hit)}, of {hit.in_words()}"

    def wants_words(self, fight: Fight) -> bool:
        return bool(self.extreme)

    def asked(self, fight: Fight) -> Sequence[str] | None:
        usual = ("box", "mild", "moderate", "severe", "extra")
        return ("extreme", "replaces", *usual) if self.extreme else (*usual, "extreme")

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        replaced = self.replaced(fight) if self.extreme else None
        return {"replaces": replaced.name} if replaced else {}

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        own = (each.name for each in aspects.own(fight, self.unit) if each.role != CONCEPT)
        return list(own) if name == "replaces" else None
