"""The imported text on a unit's card."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.house_rules import lore
from tracker.engine.house_rules.lore import LORE, QUALITY, TRAIT
from tracker.engine.language.names import words
from tracker.engine.ruleset.card import Entry, Section
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, muted
from tracker.engine.view.view import View


def _one_line(text: str) -> str:
    return text.replace("\n", " ")


def with_text(fight: Fight, unit: UnitId, written: str, entry: Entry) -> Entry:
    """A talent's entry. What the program does with it comes first, and the book's words after."""
    told = _one_line(lore.text_of(fight, unit, TRAIT, written))
    if {*words(told)} <= {*words(entry.text)}:
        return entry
    return replace(entry, text=f"{entry.text} · {muted(told)}" if entry.text else told)


def sections(view: View, unit: UnitId) -> Iterator[Section]:
    """Its weapons' qualities, its spells and the like; and for the GM, its description."""
    fight, kinds = view.fight, dict[str, list[Entry]]()
    told = LORE.of(fight, unit)
    for name in dict.fromkeys(lore.qualities(fight, unit)) if told.passages else ():
        if text := lore.text_of(fight, unit, QUALITY, name):
            kinds.setdefault("Qualities", []).append(Entry(name, text=_one_line(text)))
    for each in (each for each in told.passages if each.kind not in (TRAIT, QUALITY)):
        entry = Entry(each.name, text=_one_line(each.text))
        kinds.setdefault(f"{each.kind.capitalize()}s", []).append(entry)
    yield from (Section(title, tuple(entries)) for title, entries in kinds.items())
    lines = [*told.description.split("\n"), told.keywords and muted(f"Tags: {told.keywords}")]
    if not view.players:
        yield Section("Description", tuple(Entry("", text=line) for line in lines if line))
