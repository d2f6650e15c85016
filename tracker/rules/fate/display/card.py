"""A character's sheet, in the order in which the game prints one."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.card import Entry, Section
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, muted, plural, toned
from tracker.engine.view.view import View
from tracker.rules.fate.advice import targets
from tracker.rules.fate.characters import fate_points, recovering, stress
from tracker.rules.fate.characters.character import (
    CHARACTER,
    SKILLS,
    SQUAD_SKILLS,
    TRACKS,
    has_player,
    is_nameless,
)
from tracker.rules.fate.characters.fate_points import PURSE
from tracker.rules.fate.combat.attack import Attack
from tracker.rules.fate.display import counters
from tracker.rules.fate.display.situation import free_invokes
from tracker.rules.fate.rolls.ladder import rung
from tracker.rules.fate.rolls.opposition import Opposition
from tracker.rules.fate.rolls.overcome import Overcome
from tracker.rules.fate.rolls.rolling_and_invoking import Invoke, open_roll
from tracker.rules.fate.scene import aspects, challenge, contest, zones
from tracker.rules.fate.scene.aspects import BOOST, SITUATION, Aspect, titled
from tracker.rules.fate.scene.compel import Compel
from tracker.rules.fate.squads import membership
from tracker.rules.fate.squads.rally import Rally

SHEET_SECTIONS = {
    "Aspects": ("concept", "trouble", "aspects"),
    "Kind and gear": ("nameless", "mob", "members", "supporting", "weapon", "armor"),
    "Skills": (*SKILLS, "skills", "complete"),
    "Stress": tuple(f"{track}-{part}" for track in TRACKS for part in ("ticked", "boxes")),
    "Consequences": (*stress.SLOTS, stress.EXTREME),
    "Fate points": ("fate", "refresh"),
    "Squad and zone": ("squad", "zone"),
    "Stunts": ("stunts",),
}
FIELD_OF_COUNTER = {
    "physical": "physical-ticked",
    "mental": "mental-ticked",
    "consequences": "mild",
}


def kind(fight: Fight, unit: UnitId) -> str:
    if not is_nameless(fight, unit):
        is_supporting = CHARACTER.of(fight, unit).supporting
        return "PC" if has_player(fight, unit) else "supporting NPC" if is_supporting else "NPC"
    own = CHARACTER.of(fight, unit)
    quality = "Average" if own.nameless == "no" else own.nameless.title()
    return f"{quality} {'mob' if own.size > 1 else 'nameless NPC'}"


def card(view: View, unit: UnitId) -> Iterator[Section]:
    fight = view.fight
    yield Section("Aspects", tuple(_aspects(view, unit)), inline=True)
    yield from _skills(view, unit)
    yield Section("Gear", tuple(_gear(fight, unit)), inline=True)
    yield Section("Stress and fate points", tuple(_tracks(fight, unit)), inline=True)
    yield Section("Consequences", tuple(_consequences(view, unit)))
    if name := membership.name_of(fight, unit):
        yield from _squad(view, unit, name)


def _aspect(view: View, unit: UnitId, aspect: Aspect, field: str) -> Entry:
    remarks = (
        aspect.role,
        "boost" if aspect.kind == BOOST else "",
        "secret" if aspect.secret else "",
    )
    name = titled(aspect.name) + "".join(muted(f" ({each})") for each in remarks if each)
    use = partial(_invoke_or_compel, view.fight, unit, aspect)
    return Entry(name, free_invokes(view, aspect), field=field, action=use)


def _invoke_or_compel(fight: Fight, unit: UnitId, aspect: Aspect) -> Action:
    to_invoke = open_roll(fight) or aspect.kind == BOOST
    return Invoke(aspect.name) if to_invoke else Compel(unit, aspect.name)


def _aspects(view: View, unit: UnitId) -> Iterator[Entry]:
    """Its own, then those that it has picked up. A boost with no name is only a status."""
    held = aspects.held(view.fight, unit).values()
    gained = (each for each in held if each.kind in (SITUATION, BOOST) and not each.is_plain_boost)
    shown = [
        a for a in (*aspects.own(view.fight, unit), *gained) if not (view.players and a.secret)
    ]
    if not shown and aspects.may_name(view.fight, unit):
        yield Entry("Aspects", "?", field="aspects")
    for aspect in shown:
        field = aspect.role or ("aspects" if aspect.kind == aspects.CHARACTER else "")
        yield _aspect(view, unit, aspect, field)


def _gear(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    own = CHARACTER.of(fight, unit)
    for name, field, rating in (("Weapon", "weapon", own.weapon), ("Armour", "armor", own.armor)):
        if rating:
            yield Entry(name, str(rating), field=field)


def _skills(view: View, unit: UnitId) -> Iterator[Section]:
    """A line for each rung of the ladder. Choosing a rung is choosing its first skill."""
    fight, own = view.fight, CHARACTER.of(view.fight, unit)
    has_all = own.complete or not has_player(fight, unit)
    rungs: dict[int, list[Entry]] = {}
    for name in own.skills:
        if (rating := stress.rating(fight, unit, name) or 0) or not has_all:
            field, roll = name if name in SKILLS else "skills", partial(_roll, view, unit, name)
            rungs.setdefault(rating, []).append(Entry(name.title(), field=field, action=roll))
    if not rungs and not has_all:
        unknown = Entry("Skills", f"? {muted('type called totals')}", field=SKILLS[0])
        yield Section("Skills", (unknown,), inline=True)
    widest = max(map(len, map(rung, rungs)), default=0)
    for place, rating in enumerate(sorted(rungs, reverse=True)):
        label = replace(rungs[rating][0], name=muted(rung(rating).ljust(widest)))
        yield Section(
            "" if place else "Skills", (label, *rungs[rating]), inline=True, labelled=True
        )
    if rungs and (others := stress.members(fight, unit) - 1) > 0:
        numbers = Entry(muted(f"These count +{others} for its numbers"), field="members")
        yield Section("", (numbers,), inline=True)


def _roll(view: View, unit: UnitId, skill: str) -> Action:
    """An attack, with a skill that makes them and a foe to hit. Otherwise an overcome."""
    fight, rating = view.fight, stress.rating(view.fight, unit, skill) or 0
    if contest.party_of(fight, unit):
        return Overcome(unit, skill)
    track = targets.TRACK_OF.get(skill)
    marks = [m for m in targets.marks(fight, unit, track) if view.sees(m.unit)] if track else []
    near = [m for m in marks if skill != "fight" or not zones.apart(fight, unit, m.unit)]
    if best := max(near or marks, key=lambda mark: mark.promise(rating), default=None):
        return Attack(unit, best.unit, skill)
    return Overcome(unit, skill, None if challenge.open_tasks(fight) else Opposition())


def _tracks(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    for counter in counters.counters(fight, unit):
        name, field = counter.name.title(), FIELD_OF_COUNTER.get(counter.name, counter.name)
        if counter.name == "fate":
            yield from _fate_points(fight, unit)
        elif counter.name in ("members", "victories"):
            yield Entry(name, f"{counter.value}/{counter.most}", field=field)
        else:
            assert not isinstance(counter.shape, tuple)
            boxes = counter.shape if counter.most is not None else (counter.shape, "?")
            yield Entry("Stress" if is_nameless(fight, unit) else name, boxes, field=field)


def _fate_points(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    """An NPC with none of its own draws on the GM's."""
    if (points := fate_points.points(fight, unit)) or has_player(fight, unit):
        yield Entry("Fate points", str(points), field="fate")
    if due := PURSE.of(fight, unit).due:
        yield Entry(muted(f"{plural(due, 'fate point')} to come when the conflict ends"))


def _consequences(view: View, unit: UnitId) -> Iterator[Entry]:
    for each in stress.consequences(view.fight, unit):
        mending = muted(f"recovering: {recovering.clears(each)}") if each.recovering else ""
        name = toned(each.name, Tone.WARNING if each.recovering else Tone.DANGER)
        text = " ".join(filter(None, [name, free_invokes(view, each), mending]))
        use = partial(_invoke_or_compel, view.fight, unit, each)
        yield Entry(each.kind.replace("-", " ").capitalize(), "", text, each.kind, use)


def _squad(view: View, unit: UnitId, name: str) -> Iterator[Section]:
    fight, squad = view.fight, membership.named(view.fight, name)
    both = (_aspect(view, unit, each, "") for each in aspects.of_squad(fight, name))
    title = Entry("Squad", membership.title(fight, name), field="squad")
    yield Section("Squad", (title, *both), inline=True)
    skills = (
        Entry(skill.title(), f"{squad.rating(skill):+}", action=partial(_rally, view, unit, skill))
        for skill in SQUAD_SKILLS
    )
    yield Section("", tuple(skills), inline=True)
    if stunt := membership.stunt_of(fight, squad):
        yield Section("", (Entry(stunt.name, text=stunt.in_words()),))


def _rally(view: View, unit: UnitId, skill: str) -> Rally:
    for offered in Rally.offer(view.fight, unit):
        foe = offered.opposition.unit if offered.opposition else None
        if offered.skill == skill and (foe is None or view.sees(foe)):
            return offered
    return Rally(unit, skill, "overcome", Opposition())
