"""Finding units, and other named things, by what the GM types."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from tracker.engine.errors import Ambiguous, Unreadable, nearest
from tracker.engine.language.words import Item
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, listed

MAX_NAME = 80
STRAIGHT = str.maketrans("‘’“”–—", "''\"\"--")
"""Undoes what a word processor does to quotes and dashes."""

_NUMBERED = re.compile(r"(.*?\S) ?([0-9]{1,9})")
_RANGE = re.compile(r"(.*?\S) ?([0-9]{1,9})-([0-9]{1,9})")


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    return " ".join(unicodedata.normalize("NFC", name).translate(STRAIGHT).casefold().split())


@lru_cache(maxsize=8192)
def words(text: str) -> tuple[str, ...]:
    """Without case, accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", fold(text))
    return tuple(re.findall(r"[^\W_]+", re.sub("['\u0300-\u036f]", "", letters)))


def stem_and_number(name: str) -> tuple[str, int | None]:
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that fit best: exactly, as `g2` fits `Guard 2`, by prefix, or by a later word."""
    wanted = fold(typed)
    folded = [(fold(name), name) for name in names]
    stem, number = stem_and_number(wanted)

    def numbered(name: str) -> bool:
        return number is not None and name.startswith(stem) and name.endswith(f" {number}")

    tests: tuple[Callable[[str], bool], ...] = (
        wanted.__eq__,
        numbered,
        lambda name: name.startswith(wanted),
        lambda name: f" {wanted}" in name,
    )
    for test in tests if wanted else ():
        if found := [name for key, name in folded if test(key)]:
            return found
    return []


def pick(typed: str, names: Iterable[str], what: str) -> str:
    """The one name that `typed` means. `what` says what is sought, for the refusal."""
    known = list(names)
    found = matches(typed, known)
    if len(found) > 1:
        raise Ambiguous(f"{typed} could be {listed(found, 'or')}")
    if not found:
        shown = typed[:MAX_NAME] or '""'
        raise Unreadable(f"there is no {what} called {shown}{nearest(typed, known)}")
    return found[0]


def find_unit(fight: Fight, typed: str) -> UnitId:
    ids = {unit.name: unit.id for unit in fight.units.values()}
    return ids[pick(typed, ids, "unit")]


def find_units(fight: Fight, items: Iterable[Item], *, present: bool = False) -> tuple[UnitId, ...]:
    """Each item is a unit, `g1-4`, `guard*`, a squad or a side.

    With `present`, an item leaves out those in reserve, unless that is all of them.
    """
    found: list[UnitId] = []
    for units in (_expand(fight, item) for item in items):
        found += [unit for unit in units if not (present and fight.units[unit].reserve)] or units
    return tuple(dict.fromkeys(found))


def _expand(fight: Fight, item: Item) -> list[UnitId]:
    wanted = fold(item.text)
    if exact := [unit.id for unit in fight.units.values() if fold(unit.name) == wanted]:
        return exact
    if wanted.endswith("*") and not item.quoted:
        found = [u.id for u in fight.units.values() if fold(u.name).startswith(wanted[:-1])]
        if not found:
            raise Unreadable(f"no unit fits {item.text[:MAX_NAME]}")
        return found
    if (span := _RANGE.fullmatch(wanted)) and (found := _in_range(fight, span)):
        return found
    named = groups(fight)
    if exact := [unit for name, units in named.items() if fold(name) == wanted for unit in units]:
        return exact
    if not matches(item.text, (u.name for u in fight.units.values())) and matches(wanted, named):
        return named[pick(item.text, named, "squad")]
    fitting = matches(item.text, (unit.name for unit in fight.units.values()))
    if len(fitting) > 1 and all(fold(name).startswith(wanted) for name in fitting):
        either = listed(fitting, "or")
        raise Ambiguous(f"{item.text} could be {either}; {item.text}* means them all")
    return [find_unit(fight, item.text)]


def _in_range(fight: Fight, span: re.Match[str]) -> list[UnitId]:
    series: dict[str, list[UnitId]] = {}
    for unit in fight.units.values():
        stem, number = stem_and_number(unit.name)
        if number is not None and int(span[2]) <= number <= int(span[3]):
            series.setdefault(stem, []).append(unit.id)
    return series[pick(span[1], series, "unit")] if matches(span[1], series) else []


def groups(fight: Fight) -> dict[str, list[UnitId]]:
    """The members of every side and squad."""
    named: dict[str, list[UnitId]] = {}
    for unit in fight.units.values():
        for name in {unit.side, fight.rules.squad(fight, unit.id)}:
            if name:
                named.setdefault(name, []).append(unit.id)
    return dict(sorted(named.items()))
