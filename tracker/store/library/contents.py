"""What an entry holds: the records of a scratch fight, as a save would, or a command for gear."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from tracker.engine.commands.new_units import NUMBERING, bring, enlist, series
from tracker.engine.commands.roster import Add
from tracker.engine.house_rules import lore
from tracker.engine.house_rules.lore import LORE
from tracker.engine.language.names import STRAIGHT
from tracker.engine.rulebook import Rulebook
from tracker.engine.ruleset.action import Action, command, figures_of
from tracker.engine.ruleset.common_fields import unit_fields
from tracker.engine.ruleset.kinds import Switch
from tracker.engine.state import saved_records
from tracker.engine.state.events import Added
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, listed
from tracker.formats.profile_to_unit import scratch
from tracker.store import files
from tracker.store.errors import Damaged
from tracker.store.library.index import RULE, SQUAD, UNIT, key_of
from tracker.store.migrations import migrated

MAX_ABOUT = 120


class Stock(Struct, frozen=True, dict=True):
    """An entry keeps the `format` in which it was written, and is migrated on reading.

    `given` holds a roster's columns that a fresh copy would not take, as they were typed.
    """

    format: int
    name: str
    kind: str
    about: str
    origin: str
    records: dict[str, Any] = {}
    given: dict[str, str] = {}
    command: str = ""
    text: str = ""
    """All of a rule; or of a map or a table, for the `Load` whose verb is its kind."""

    def fight(self, book: Rulebook) -> Fight:
        try:
            state = {key: migrated(key, data, self.format) for key, data in self.records.items()}
            return saved_records.patched(Fight(book), state)
        except (LookupError, TypeError, ValueError, msgspec.ValidationError) as error:
            raise Damaged(f"the entry {self.name} makes no sense ({error})") from None

    def identity(self, book: Rulebook) -> bytes:
        """The same for the same entry, whichever release wrote it and wherever it came from.
        Its `lore` is no part of it.

        It is remembered, so that an import can work it out before taking the lock.
        """
        if "digest" not in self.__dict__:
            from hashlib import sha256  # it loads OpenSSL, which opening a fight has no use for

            fight = self.fight(book)
            for unit in fight.units:
                fight = lore.put(fight, unit, LORE.blank)
            held = _flat(fight) | {"fight": None}
            whole = msgspec.json.encode(
                [held, self.given, self.command or self.text], order="sorted"
            )
            plain = whole.decode().replace('\\"', '"').translate(STRAIGHT)
            self.__dict__["digest"] = sha256(plain.encode()).digest()
        known: bytes = self.__dict__["digest"]
        return known

    def lore(self) -> bytes:
        """What its units' books say of them. Empty if nothing."""
        units = (own for key, own in self.records.items() if key.startswith(saved_records.UNIT_KEY))
        told = [own["sheets"].get(LORE.key) for own in units if "sheets" in own]
        return msgspec.json.encode(told, order="sorted") if any(told) else b""


def _flat(fight: Fight) -> dict[str, Any]:
    flat = saved_records.flatten(fight)
    return {key: flat[key] for key in flat if key not in ("waiting", NUMBERING.key)}


def of_units(
    source: Fight,
    units: Sequence[UnitId],
    name: str,
    origin: str,
    given: Mapping[str, str] = {},
) -> Stock:
    """Fresh copies of the units. One alone bears the entry's name."""
    fight, ids = scratch(source.book), {}
    for unit in units:
        called = name if len(units) == 1 else source.units[unit].name
        fight, ids[unit] = enlist(fight, called, source.side(unit))
    fight = bring(fight, source, ids, fresh=True)
    for unit in ids.values():
        own = tuple(each for each in LORE.of(fight, unit).passages if not each.lent)
        fight = lore.change(fight, unit, passages=own).tell(Added(unit))
    kind, about = (UNIT, _traits(fight)) if len(units) == 1 else (SQUAD, _members(fight))
    held = saved_records.encode(_flat(fight))
    lost = {
        field.name: given[field.name]
        for field in (field for field in unit_fields(fight) if field.name in given)
        if field.shown(fight, ids[units[0]]) != field.shown(source, units[0])
    }
    return Stock(files.FORMAT, name, kind, _brief(about), origin, held, lost)


def of_gear(fight: Fight, define: Action, name: str, origin: str) -> Stock:
    line = command(fight, define)
    shown = (f"{key} {text}" for key, text in figures_of(fight, define).items() if text)
    return Stock(files.FORMAT, name, define.verb, _brief(" · ".join(shown)), origin, command=line)


def of_records(fight: Fight, name: str, kind: str, about: str, origin: str) -> Stock:
    held = saved_records.encode(fight.records)
    return Stock(files.FORMAT, name, kind, _brief(about), origin, held)


def of_text(name: str, kind: str, text: str, about: str, origin: str) -> Stock:
    return Stock(files.FORMAT, name, kind, _brief(about), origin, text=text)


def of_rule(name: str, kind: str, text: str, origin: str, bearer: str = "") -> Stock:
    """`kind` is what the book calls it. A `bearer` is the one unit that it was written for."""
    about = " · ".join(filter(None, (kind, bearer, *text[: 2 * MAX_ABOUT].split("\n"))))
    given = {"kind": kind} | ({"of": bearer} if bearer else {})
    return Stock(files.FORMAT, name, RULE, _brief(about), origin, given=given, text=text)


def _brief(text: str) -> str:
    return text if len(text) <= MAX_ABOUT else f"{text[: MAX_ABOUT - 1].rstrip(' ·')}…"


_PLAIN: dict[Rulebook, Mapping[str, str]] = {}


def _traits(fight: Fight) -> str:
    """How the unit differs from one that is added by name alone."""
    if fight.book not in _PLAIN:
        _PLAIN[fight.book] = Add(("?",)).assumed(scratch(fight.book))
    return " · ".join(_differences(fight, _PLAIN[fight.book])) or "all defaults"


def _differences(fight: Fight, plain: Mapping[str, str]) -> Iterator[str]:
    (unit,) = fight.units
    for field in unit_fields(fight):
        text = field.shown(fight, unit) if field.lasting else ""
        if text not in ("", "?", plain.get(field.name)):
            switched_on = isinstance(field.kind, Switch) and text == field.kind.on
            yield field.name if switched_on else f"{field.name} {text}"


def _members(fight: Fight) -> str:
    kinds: dict[str, list[str]] = {}
    for unit in fight.units.values():
        kinds.setdefault(key_of(series(unit.name)), []).append(unit.name)
    return listed(
        names[0] if len(names) == 1 else f"{series(names[0])} x{len(names)}"
        for names in kinds.values()
    )
