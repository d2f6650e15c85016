"""A table of weapons: one a row, under a header whose columns are the arguments of `weapon`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from tracker import rules
from tracker.engine.errors import Ambiguous, nearest
from tracker.engine.language.names import fold
from tracker.engine.ruleset.action import params
from tracker.engine.ruleset.profiles import Gear, Profile, is_blank
from tracker.engine.text import listed
from tracker.formats import csv_files, roster, roster_header
from tracker.formats.cells import plain_number
from tracker.formats.csv_files import Row

VERB = "weapon"
NAMES = ("weapon", "weapons", "weaponname", "gun")
HITS = "table"
"""The argument that the columns headed by totals, as `7` or `2-5`, make up together."""
_TOTALS = re.compile("[0-9]{1,2}(?: ?[-–] ?[0-9]{1,2})?")


class _Header(Struct, frozen=True):
    """`columns` gives the argument that each is read as."""

    row: Row
    rules: str
    name: int
    columns: Mapping[int, str]


def _arguments(ruleset: str) -> dict[str, str]:
    """By each heading that a column may have."""
    actions = (each for each in rules.load(ruleset).ruleset.actions if each.verb == VERB)
    return {
        roster_header.key(heading): param.name
        for action in actions
        for param in params(action)
        if param.arg.keyed
        for heading in (param.name, *param.arg.headings)
    }


def _columns(headings: Sequence[str], ruleset: str) -> dict[int, str]:
    known = _arguments(ruleset)
    keys = (HITS if _TOTALS.fullmatch(each) else roster_header.key(each) for each in headings)
    return {place: known[key] for place, key in enumerate(keys) if key in known}


def _header(row: Row, ruleset: str | None) -> _Header | None:
    """Under `name`, they are weapons only if more of the columns suit a weapon than a unit."""
    if roster_header.width(row) < 2:
        return None
    unit = roster_header.name_column(row)
    name = next(at for at, cell in enumerate(row.cells) if cell) if unit is None else unit
    if unit is None and roster_header.key(row.cells[name]) not in NAMES:
        return None
    candidates = [ruleset] if ruleset else rules.available()
    fits = {key: _columns(row.cells, key) for key in candidates}
    most = max(map(len, fits.values()))
    fitness = (roster.fitness(key, [row.cells]) for key in fits)
    if unit is not None and (most < 2 or most <= max(fitness)):
        return None
    best = [key for key, columns in fits.items() if len(columns) == most]
    if most and len(best) > 1:
        raise Ambiguous(f"its weapons fit {listed(best)} alike: say which, with --rules R")
    return _Header(row, best[0], name, fits[best[0]]) if most else None


def read(
    rows: Iterable[Row], ruleset: str | None, sheet: str = ""
) -> tuple[str, list[Profile]] | None:
    """The ruleset, told by the columns if it is not given, and a profile for each weapon."""
    rows = iter(rows)
    for row in islice(rows, roster_header.HEADER_WITHIN):
        numbered = replace(row, cells=[plain_number(cell) for cell in row.cells])
        if header := _header(numbered, ruleset):
            body = [each for each in rows if not roster.is_aside(each, row)]
            return header.rules, list(_profiles(header, body, f"{sheet}, " * bool(sheet)))
        if roster_header.name_column(row) is not None and roster_header.width(row) > 1:
            break
    return None


def _profiles(header: _Header, body: Sequence[Row], sheet: str) -> Iterator[Profile]:
    headings, given = header.row.cells, list(header.columns.values())
    if twice := next((each for each in given if each != HITS and given.count(each) > 1), None):
        raise Ambiguous(f"two columns are both {twice}: rename or remove one")
    for place, heading in enumerate(headings):
        is_read = place == header.name or place in header.columns
        if not is_read and any(any(row.cells[place : place + 1]) for row in body):
            why = (
                f"a weapon has no such figure{nearest(heading, _arguments(header.rules).values())}"
            )
            yield Profile(f"{sheet}column {heading[:40] or place + 1}", dropped=(why,))
    yield from (_profile(header, row, f"{sheet}row {row.number}") for row in body)


def _profile(header: _Header, row: Row, where: str) -> Profile:
    cells, headings = dict(enumerate(row.cells)), header.row.cells
    name, values = cells.get(header.name, ""), dict[str, str]()
    for place, argument in header.columns.items():
        cell = plain_number(cells.get(place, ""))
        if _TOTALS.fullmatch(headings[place]):
            hit = "miss" if is_blank(cell) or cell == "0" else cell
            values[HITS] = f"{values.get(HITS, '')},{headings[place]}:{hit}".lstrip(",")
        elif not is_blank(cell):
            values[argument] = cell
    faults = (
        row.broken,
        "it has no name" * (not name),
        "it looks like a row of totals" * (roster_header.key(name) in roster.TOTALS),
        "it has more cells than the header" * any(row.cells[len(headings) :]),
        "a formula in it failed" * any(map(csv_files.is_error, row.cells)),
        "it has no figures" * is_blank("".join(cells.get(at, "") for at in header.columns)),
    )
    broken, doubts = next(filter(None, faults), ""), (row.doubt,) if row.doubt else ()
    return Profile(where, gear=(Gear(VERB, name, values),), broken=broken, guessed=doubts)


def armed(units: Iterable[Profile], weapons: Iterable[Profile]) -> Iterator[Profile]:
    """Each with the weapons of its own workbook that its cells name."""
    known = {fold(gear.name): gear for each in weapons if not each.broken for gear in each.gear}
    for unit in units:
        texts = (fold(name) for text in unit.fields.values() for name in (text, *text.split(",")))
        named = [known[name] for name in dict.fromkeys(texts) if name in known]
        gear = [each if each.values else known.get(fold(each.name), each) for each in unit.gear]
        yield replace(unit, gear=(*named, *gear))
