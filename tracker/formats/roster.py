"""A roster: one unit a row, under a header whose columns are the fields of `add`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from tracker import rules
from tracker.engine.commands.roster import FOES, Add
from tracker.engine.errors import Ambiguous, Refusal, Unreadable, nearest
from tracker.engine.house_rules import counters
from tracker.engine.language.names import fold
from tracker.engine.language.words import Word
from tracker.engine.ruleset.common_fields import looks_like_players, unit_fields
from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.profiles import Beside, Profile
from tracker.engine.state.fight import PLAYERS, Fight
from tracker.engine.text import listed, plural
from tracker.formats import csv_files, roster_header, text_files
from tracker.formats.cells import as_typed, cell_at
from tracker.formats.csv_files import Row
from tracker.formats.profile_to_unit import scratch

ONLY_WORDS = ("name", "description", "keywords")
SYNONYMS = {"tags": "keywords", "tag": "keywords", "desc": "description", "note": "notes"}
LABELS_WITHIN = 100
WHOLE_ROW = 7
"""Cells, with the name."""
SAMPLE = 20
"""The rows that are tried, to tell two rulesets with the same columns apart."""
TOTALS = ("total", "totals", "sum", "grandtotal")
MARGINS = ("remarks", "comments", "notes")
NO_HEADER = "no row is a header with a column called name. muster library --template R prints one"
NOT_A_NAME = "it reads as prose, markup or code. If it is a unit, give it a side too"
WORDS_FOR_A_PARTY = re.compile("(the )?(party|hero(es)?|adventurers?|friend(s|ly)?|all(y|ies))")
WORDS_FOR_FOES = re.compile("foes?|enem(y|ies)|npcs?|hostiles?|monsters?")


def template(ruleset: str) -> str:
    """The columns that say what a unit is, a foe with their defaults, and a PC with none."""
    fight = Fight(rules.load(ruleset))
    columns = [field.name for field in unit_fields(fight) if field.lasting]
    plain = Add(("Guard",)).assumed(fight)
    foe = ["" if plain[column] == "?" else plain[column] for column in columns]
    hero = [PLAYERS if column == "side" else "" for column in columns]
    return csv_files.written([["name", *columns], ["Guard", *foe], ["Hero", *hero]])


@cache
def _fields(ruleset: str) -> Mapping[str, Field]:
    return {
        roster_header.key(field.name): field for field in unit_fields(scratch(rules.load(ruleset)))
    }


def _delimiter(lines: Sequence[str]) -> str | None:
    """Whichever makes the widest header."""
    widths = {
        each: roster_header.width(roster_header.find(csv_files.delimited(lines, each)))
        for each in csv_files.DELIMITERS
    }
    delimiter = max(widths, key=widths.__getitem__)
    return delimiter if widths[delimiter] else None


def rows_in(text: str) -> list[Row]:
    lines = csv_files.lines_of(text)
    if not (delimiter := _delimiter(lines)):
        raise Unreadable(f"it is not JSON or xlsx, no stat block is found in it, and {NO_HEADER}")
    return list(csv_files.delimited(lines, delimiter))


def is_a_table(text: str) -> bool:
    """It has a header, and is more than a stat block with a small table in it."""
    lines = [line for line in text_files.split_lines(text[:50_000])[:200] if line.strip()]
    if not (delimiter := _delimiter(lines)):
        return False
    rows = list(csv_files.delimited(lines, delimiter))
    return 2 * sum(len(row.cells) > 1 for row in rows) > len(rows)


class _Table(Struct, frozen=True):
    """A unit in each row of `body`. `row` and `column` are what the file has in their places."""

    header: Row
    body: Sequence[Row]
    row: str
    column: str
    titled: bool = False
    remarks: Sequence[Profile] = ()


def _table(rows: Sequence[Row], header: Row, place: str, ruleset: str | None) -> _Table:
    row, column = f"{place}row", f"{place}column"
    rows = [header if each.number == header.number else each for each in rows]
    candidates = [ruleset] if ruleset else rules.available()
    fields = {key for each in candidates for key in _fields(each)} - {"name"}
    place_of_names = roster_header.name_column(header) or 0
    labels = ["".join(each.cells[place_of_names:][:1]) for each in rows[:LABELS_WITHIN]]
    fields |= {roster_header.key(labels[at]) for key in candidates for at in _claimed(key, labels)}
    if turned := roster_header.turned(rows, header, fields):
        remarks = [Profile(f"{row} {own.number}", broken=own.broken) for own in rows if own.broken]
        remarks.append(
            Profile(f"{row} {header.number}", guessed=("each column is read as a unit",))
        )
        return _Table(turned[0], turned[1:], column, row, remarks=remarks)
    body = [each for each in rows if each.number > header.number]
    return _Table(header, body, row, column, titled=header is not rows[0])


OwnCounters = Callable[[str], Iterable[str]]
"""Gives the names of the GM's counters under a ruleset, which may be columns too."""


def no_counters(ruleset: str) -> Iterable[str]:
    return ()


def read(
    sheets: Mapping[str, Sequence[Row]],
    ruleset: str | None,
    own: OwnCounters = no_counters,
    beside: Beside = lambda name: (),
) -> tuple[str, list[Profile]]:
    """The ruleset, told by the columns if it is not given, and a profile for each row."""
    filled = {title: rows for title, rows in sheets.items() if rows}
    found = {
        title: _table(rows, header, f"{title}, " if len(filled) > 1 else "", ruleset)
        for title, rows in filled.items()
        if (header := roster_header.find(rows))
    }
    if not found:
        raise Unreadable(NO_HEADER)
    ruleset = ruleset or _ruleset(list(found.values()))
    profiles: list[Profile] = []
    fields = {roster_header.key(name): counters.field(name) for name in own(ruleset)}
    fields |= _fields(ruleset)
    junk = {title: why for title, table in found.items() if (why := _junk(table, fields, ruleset))}
    if len(junk) == len(found):
        raise Unreadable(next(iter(junk.values())))
    for title in filled:
        if title in found and title not in junk:
            profiles.extend(_profiles(found[title], fields, ruleset, beside))
        else:
            why = junk.get(title, "it has no column called name")
            profiles.append(Profile(f"sheet {title}", dropped=(why,)))
    if not profiles:
        raise Unreadable("it has a header, and no rows under it")
    return ruleset, _with_sides(profiles)


def _claimed(ruleset: str, headings: Sequence[str]) -> set[int]:
    return rules.load(ruleset).ruleset.reader().claims(headings)


def _understood(ruleset: str, headings: Sequence[str], fields: Mapping[str, Field]) -> set[int]:
    """The columns that say what a unit is, beyond its name and the words about it."""
    keys = (_key(heading, fields) for heading in headings)
    own = {place for place, key in enumerate(keys) if key in fields and key not in ONLY_WORDS}
    return own | _claimed(ruleset, headings)


def fitness(ruleset: str, headings: Iterable[Sequence[str]]) -> int:
    known = ((own, _understood(ruleset, own, _fields(ruleset))) for own in headings)
    return len({roster_header.key(own[place]) for own, places in known for place in places})


def _misfits(ruleset: str, table: _Table) -> int:
    """How many cells of its first rows are no value of their column's field."""
    fight, fields, count = scratch(rules.load(ruleset)), _fields(ruleset), 0
    for place, heading in enumerate(table.header.cells):
        field = fields.get(_key(heading, fields))
        for cell in filter(None, (cell_at(row, place) for row in table.body[:SAMPLE])):
            try:
                if field:
                    field.kind.parse(fight, Word.of(cell))
            except Refusal:
                count += 1
    return count


def _ruleset(tables: Sequence[_Table]) -> str:
    """The one that knows the most columns, and then can read the most of their cells."""
    headings = [table.header.cells for table in tables]
    fits = {key: fitness(key, headings) for key in rules.available()}
    best = [key for key, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1 and max(fits.values()):
        unread = {key: sum(_misfits(key, table) for table in tables) for key in best}
        best = [key for key in best if unread[key] == min(unread.values())]
    is_junk = not max(fits.values()) and all(sum(map(bool, own)) > 1 for own in headings)
    if len(best) > 1 and not is_junk:
        raise Ambiguous(f"its columns fit {listed(best)} alike: say which, with --rules R")
    return best[0]


def _junk(table: _Table, fields: Mapping[str, Field], ruleset: str) -> str:
    """Why it is no roster, if it holds more than names and only they are understood."""
    cells, name = table.header.cells, roster_header.name_column(table.header)
    body = [row for row in table.body if not is_aside(row, table.header)]
    filled = {at for row in body for at, cell in enumerate(row.cells[: len(cells)]) if cell} - {
        name
    }
    if not (others := [cells[at] for at in sorted(filled) if cells[at]]):
        return ""
    if filled & _understood(ruleset, cells, fields):
        return ""
    fits = {key: fitness(key, [cells]) for key in rules.available() if key != ruleset}
    seems = f"a table of {listed((each[:20] for each in others), most=6)}"
    if (best := max(fits, key=fits.__getitem__, default="")) and fits[best] > 1:
        seems = f"a roster for {rules.title(best)}, which takes --rules {best}"
    return f"nothing in it but the names is understood. It seems to be {seems}"


def _key(heading: str, fields: Mapping[str, Field]) -> str:
    whole = roster_header.key(heading.replace("(", " "))  # as in Ranged (Light)
    key = whole if whole in fields else roster_header.key(heading)
    if key in fields:
        return key
    named = (own for own, field in fields.items() if key in map(roster_header.key, field.headings))
    return next(named, SYNONYMS.get(key, key))


def _columns(table: _Table, fields: Mapping[str, Field], claimed: set[int]) -> dict[int, Field]:
    keys = [_key(cell, fields) for cell in table.header.cells]
    keys[roster_header.name_column(table.header) or 0] = "name"
    headings = [fold(cell) for cell in table.header.cells]
    for place, key in enumerate(keys):
        alike = headings if place in claimed else keys
        if key in fields and (first := alike.index(alike[place])) != place:
            both = f"{table.column}s {first + 1} and {place + 1}"
            raise Ambiguous(f"{both} are both {fields[key].name}: rename or remove one")
    return {at: fields[key] for at, key in enumerate(keys) if key in fields and at not in claimed}


def _profiles(
    table: _Table, fields: Mapping[str, Field], ruleset: str, beside: Beside
) -> Iterator[Profile]:
    reader, headings = rules.load(ruleset).ruleset.reader(), table.header.cells
    claimed = reader.claims(headings)
    columns = _columns(table, fields, claimed)
    rows = [row for row in table.body if not is_aside(row, table.header)]
    in_book_words = any(_key(headings[place], fields) not in fields for place in claimed)
    titles = _titles(rows, {*columns, *claimed}, in_book_words)
    rows = [row for row in rows if row.number not in titles]
    units = [_profile(table, columns, row, claimed) for row in rows]
    only_names = len(columns) + len(claimed) == 1
    odd = sum(unit.broken == NOT_A_NAME for unit in units)
    if odd and (sum(bool(unit.broken) for unit in units) if only_names else odd) * 2 >= len(units):
        raise Unreadable(
            f"what follows the header in {table.row} {table.header.number} reads as prose, markup "
            "or code, and not as a roster"
        )
    yield from table.remarks
    if units and only_names and (table.titled or roster_header.width(table.header) > 1):
        doubt = "it is taken for a header that has no field but name, and each row below for a unit"
        yield Profile(f"{table.row} {table.header.number}", guessed=(doubt,))
    for number, title in titles.items():
        doubt = f"{title[:40]} stands alone, so it is taken for a heading and not a unit"
        yield Profile(f"{table.row} {number}", guessed=(doubt,))
    for index, heading in enumerate(headings):
        known = index in columns or index in claimed
        if not known and any(any(row.cells[index : index + 1]) for row in rows):
            near = nearest(heading, (field.name for field in fields.values()))
            why = f"add has no such field{near}" if heading else "it has no heading"
            yield Profile(f"{table.column} {heading[:40] or index + 1}", dropped=(why,))
        elif (
            index in columns
            and columns[index].headings
            and roster_header.key(heading) not in fields
        ):
            doubt = f"it is read as {columns[index].name}"
            yield Profile(f"{table.column} {heading[:40]}", guessed=(doubt,))
    yield from _defaults(table, columns, units, ruleset)
    for unit, row in zip(units, rows, strict=True):
        cells = [(headings[at], cell_at(row, at)) for at in sorted(claimed)]
        try:
            yield reader.transcribed(unit, cells, beside) if claimed and not unit.broken else unit
        except Refusal as refusal:
            yield replace(unit, broken=refusal.reason)


def _titles(rows: Sequence[Row], known: set[int], in_book_words: bool) -> dict[int, str]:
    """The rows that are only headings: a word alone, among rows that are whole stat blocks."""
    said = [[cell for at, cell in enumerate(row.cells) if cell and at in known] for row in rows]
    least = min((len(cells) for cells in said if cells[1:]), default=0)
    if least < (2 if in_book_words else WHOLE_ROW):
        return {}
    pairs = zip(rows, said, strict=True)
    return {row.number: cells[0] for row, cells in pairs if len(cells) == 1 and not row.broken}


def _defaults(
    table: _Table, columns: Mapping[int, Field], units: Sequence[Profile], ruleset: str
) -> Iterator[Profile]:
    """The figures that some of the enemies give and others lack."""
    plain = Add(("?",)).assumed(scratch(rules.load(ruleset)))
    sure = (unit for unit in units if not (unit.broken or unit.guessed))
    sides = ((unit, fold(unit.fields.get("side", ""))) for unit in sure)
    foes = [unit for unit, side in sides if side != PLAYERS and not looks_like_players(side)]
    for field in (field for field in columns.values() if field.lasting and field.kind.steps):
        lacking = [unit.name for unit in foes if field.name not in unit.fields]
        if plain.get(field.name, "") not in ("", "?", "0", "1") and 0 < len(lacking) < len(foes):
            doubt = f"it is blank for {listed(lacking, most=4)}, so the default stands"
            yield Profile(f"{table.column} {field.name}", guessed=(doubt,))


def is_aside(row: Row, header: Row) -> bool:
    """A remark, a line ruled across the table, or the header again."""
    if roster_header.width(row) == 1 and re.match(r"(#|//)(\s|$)", row.cells[0]):
        return True
    if all(re.fullmatch(r"([-=_:+ ]{3,})?", cell) for cell in row.cells):
        return True
    return list(map(roster_header.key, row.cells)) == list(map(roster_header.key, header.cells))


def _profile(table: _Table, columns: Mapping[int, Field], row: Row, claimed: set[int]) -> Profile:
    cells = {f.name: as_typed(f, row.cells[i]) for i, f in columns.items() if i < len(row.cells)}
    name = cells.pop("name", "")
    given = {field: text for field, text in cells.items() if text}
    others = {str(place): text for place in claimed if (text := cell_at(row, place))}
    broken = _fault(table, row, name, given | others)
    doubts = [row.doubt] if row.doubt else []
    if (
        not (given or others)
        and len(columns) + len(claimed) > 1
        and roster_header.may_be_heading(name)
    ):
        doubts.append("it has a name alone, and may be a heading")
    return Profile(f"{table.row} {row.number}", name, given, broken=broken, guessed=tuple(doubts))


def _fault(table: _Table, row: Row, name: str, given: Mapping[str, str]) -> str:
    if table.row.endswith("column") and roster_header.key(name) in MARGINS:
        return "it looks like a margin for remarks, and not a unit"
    if row is table.body[-1] and roster_header.key(name) in TOTALS:
        return "it looks like a row of totals; if it is a unit, move it up a row"
    if any(row.cells[len(table.header.cells) :]):
        width = max(index for index, cell in enumerate(table.header.cells) if cell) + 1
        return (
            f"it has {plural(len(row.cells), 'cell')} under a header of {width}; "
            "put quotes round any that holds a comma or the like"
        )
    if row.broken or name.casefold() in ("", "-", "–", "—", "n/a"):
        return row.broken or "it has no name"
    if error := next(filter(csv_files.is_error, (name, *given.values())), None):
        return f"a formula in it failed with {error}"
    return "" if given or roster_header.is_name(name) else NOT_A_NAME


def _with_sides(profiles: Sequence[Profile]) -> list[Profile]:
    """Any word makes a side, so one that was meant for a side that exists must not."""
    spelt = {fold(side): side for each in profiles if (side := each.fields.get("side"))}
    meant = {side: PLAYERS for side in spelt if looks_like_players(side)}
    if len(foes := list(filter(WORDS_FOR_FOES.fullmatch, spelt))) > 1:
        meant |= {side: FOES for side in foes if side != FOES}
    doubts = [
        Profile(f"the side {spelt[side]}", guessed=(f"it is read as {known}",))
        for side, known in meant.items()
    ]
    against = f"it is a side against the players, whose own is called {PLAYERS}"
    if PLAYERS not in (*spelt, *meant.values()):
        doubts += [
            Profile(f"the side {spelt[side]}", guessed=(against,))
            for side in filter(WORDS_FOR_A_PARTY.fullmatch, spelt)
        ]
    sides = (meant.get(fold(each.fields.get("side", ""))) for each in profiles)
    return doubts + [
        replace(each, fields={**each.fields, "side": side}) if side else each
        for each, side in zip(profiles, sides, strict=True)
    ]
