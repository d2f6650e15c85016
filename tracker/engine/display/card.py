"""A unit's stat block: what its rules print, then its talents, conditions and notes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.display import lore_sections, panes
from tracker.engine.effects import catalogue, wording
from tracker.engine.effects.catalogue import Carried
from tracker.engine.effects.reactions import Use
from tracker.engine.effects.uses import powers_of, readiness
from tracker.engine.house_rules import durations
from tracker.engine.house_rules.unit_notes import NOTES
from tracker.engine.language import names
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.card import Card, Entry, Section
from tracker.engine.ruleset.effect import FORMATION, STUNT, TALENT
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, muted, toned
from tracker.engine.view.view import View

BY_HAND = "(the GM applies it)"


def card(view: View, unit: UnitId) -> Card:
    """Of an enemy, or of a unit behind an alias, the players get only what the roster shows."""
    fight, name = view.fight, view.name(view.fight.units[unit])
    conditions = Section("Conditions", tuple(_conditions(view, unit)))
    if not _is_open(view, unit):
        return Card(name, "", (conditions,) if conditions.entries else ())
    sections = (
        *(section for module in fight.modules for section in module.card(view, unit)),
        Section(fight.rules.traits_field.title(), tuple(_traits(fight, unit))),
        conditions,
        Section("Notes", () if view.players else tuple(_notes(fight, unit))),
        *lore_sections.sections(view, unit),
    )
    return Card(name, fight.rules.kind(view, unit), tuple(s for s in sections if s.entries))


def _is_open(view: View, unit: UnitId) -> bool:
    own = view.fight.units[unit]
    return not view.players or view.owns(unit) or (own.is_pc and not own.alias)


def unit_called(view: View, typed: str) -> UnitId:
    """By the names that the audience knows, so that a refusal betrays nobody."""
    known = {view.name(view.fight.units[unit]): unit for unit in view.seen(view.fight.units)}
    return known[names.pick(typed, known, "unit")]


def effect_entry(fight: Fight, unit: UnitId, carried: Carried, field: str = "") -> Entry:
    """What it does at this rank, and its uses left. Choosing it uses it."""
    powers = powers_of(unit, carried)
    state = readiness(fight, powers)
    is_spent = not any(power.uses_left(fight) or power.readied(fight) for power in powers)
    usable = next((power for power in powers if power.clause.ask or power.clause.does), None)
    return Entry(
        carried.title,
        toned(", ".join(state), Tone.MUTED if is_spent else Tone.GOOD) if state else "",
        wording.on_a_card(fight, carried.effect, carried.rank),
        field,
        partial(Use.of, usable, usable.usual_strength) if usable else _deed(fight, unit, carried),
    )


def _deed(fight: Fight, unit: UnitId, carried: Carried) -> Callable[[], Action] | None:
    use = Use(carried.effect.name, None, unit)
    deed = fight.rules.meant(fight, use) if carried.effect.by_rule else use
    return None if isinstance(deed, Use) else lambda: deed


def _traits(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    """In a game whose talents apply themselves, one that does not says so."""
    field, known = fight.rules.traits_field, catalogue.known(fight)
    has_talents = any(each.kind in (TALENT, STUNT) for each in fight.rules.effects(fight))
    for written in catalogue.items(fight.rules.traits(fight, unit)):
        entry, is_ruled = Entry(written, field=field), False
        if (carried := known.find(written)) and known.is_trait(carried):
            entry, is_ruled = effect_entry(fight, unit, carried, field), carried.effect.automatic
        entry = lore_sections.with_text(fight, unit, written, entry)
        if has_talents and not is_ruled:
            entry = replace(entry, text=f"{entry.text} {muted(BY_HAND)}".lstrip())
        yield entry


def _conditions(view: View, unit: UnitId) -> Iterable[Entry]:
    fight = view.fight
    statuses = [
        _condition(view, unit, status.text, status.tone) for status in panes.statuses_of(view, unit)
    ]
    tags = [
        _condition(view, unit, tag.text, Tone.ACCENT, view.plain(durations.in_words(fight, tag)))
        for tag in fight.units[unit].tags
    ]
    formed = [
        effect_entry(fight, unit, carried)
        for carried in (catalogue.carried(fight, unit) if _is_open(view, unit) else ())
        if carried.effect.kind == FORMATION
    ]
    return *statuses, *tags, *formed


def _condition(view: View, unit: UnitId, name: str, tone: Tone, ends: str = "") -> Entry:
    fight = view.fight
    if not _is_open(view, unit):
        entry = Entry(name)
    elif carried := catalogue.known(fight).find(name):
        entry = effect_entry(fight, unit, carried)
    else:
        entry = Entry(name, text=_explained(fight, name))
    text = " · ".join(filter(None, [entry.text, ends and muted(ends.strip())]))
    return Entry(toned(name, tone), entry.value, text, action=entry.action)


def _explained(fight: Fight, status: str) -> str:
    """A status may bear a figure or a plural, as `2 boosts` does."""
    word = catalogue.key(status).strip("0123456789")
    topics = (topic for module in fight.modules for topic in module.topics(fight))
    return next((t.text for t in topics if catalogue.key(t.name) in (word, word[:-1])), "")


def _notes(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    for line in filter(None, NOTES.of(fight, unit).text.split("\n")):
        yield Entry("", text=f"{toned('»', Tone.ACCENT)} {line}", field="notes")
