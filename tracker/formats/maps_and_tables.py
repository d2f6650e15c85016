"""Files that come into the library whole, under one name: a drawn map, or a game's own table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec import Struct

from tracker import rules
from tracker.engine.battlefield import drawing
from tracker.engine.commands.library import Load
from tracker.engine.errors import Ambiguous, Unreadable
from tracker.engine.language.names import MAX_NAME
from tracker.engine.ruleset.profiles import Profile, tidy
from tracker.engine.text import clean, listed
from tracker.formats import csv_files, roster_header, text_files
from tracker.formats.csv_files import Row

_HEADING = re.compile(r"(?:# )?(name|rules) *:[ \t,;]*(.*?)[ \t,;]*", re.IGNORECASE)
OPENING_LINES = 12
LONGEST_MAP = 1_000_000


class Document(Struct, frozen=True):
    """`kind` is the verb that loads it. The `others` are what else its workbook holds."""

    rules: str
    kind: str
    noun: str
    name: str
    text: str
    about: str
    remarks: tuple[str, ...] = ()
    others: Sequence[Profile] = ()


def _loaders(ruleset: str | None) -> Iterator[tuple[str, type[Load]]]:
    for key in [ruleset] if ruleset else rules.available():
        actions = rules.load(key).ruleset.actions
        yield from ((key, action) for action in actions if issubclass(action, Load))


def _titled(stem: str) -> str:
    return tidy(stem)[:MAX_NAME].strip() or "Untitled"


def looks_like_a_map(text: str) -> bool:
    """Most of its opening lines are rows. A rule of dots or hashes above a roster is not enough."""
    lines = (line for line in text_files.split_lines(text[:20_000]) if line.strip(drawing.GAPS))
    body = [line for line in lines if not _HEADING.fullmatch(line.strip())]
    body = [line for line in body if not drawing.is_a_label(line)][:OPENING_LINES]
    if any(roster_header.name_column(Row(0, re.split("[,;\t|]", line))) == 0 for line in body):
        return False
    return 2 * sum(map(drawing.looks_like_a_row, body)) > len(body)


def of_map(text: str, stem: str, ruleset: str | None) -> Document:
    if len(text) > LONGEST_MAP:
        raise Unreadable(f"a map's file holds at most {LONGEST_MAP:,} characters")
    said, lines = {}, []
    for number, line in enumerate(text_files.split_lines(text.rstrip("\x1a")), 1):
        line = clean(line).replace("\xa0", " ")
        if heading := _HEADING.fullmatch(line.strip()):
            said[heading[1].lower()] = heading[2]
        else:
            lines.append((number, line))
    drawn = drawing.read(lines)
    key = ruleset or said.get("rules", "").lower()
    if not key or drawing.LoadMap not in rules.load(key).ruleset.actions:
        able = listed((own for own, load in _loaders(None) if load is drawing.LoadMap), "or")
        raise Ambiguous(f"it is a map: say which rules it is for, with --rules {able}")
    name, load = _titled(said.get("name") or stem), drawing.LoadMap
    return Document(key, load.verb, load.noun, name, drawn.written(), drawn.in_words())


def tables_in(text: str) -> Iterator[Iterator[Row]]:
    """Its rows, as each delimiter would split them."""
    lines = csv_files.lines_of(text)
    return (csv_files.delimited(lines, each) for each in csv_files.DELIMITERS)


def of_table(tables: Iterable[Iterable[Row]], stem: str, ruleset: str | None) -> Document | None:
    """The first whose header is that of a table which some rules load, and is no roster's."""
    for rows in map(iter, tables):
        for header in islice(rows, roster_header.HEADER_WITHIN):
            if roster_header.name_column(header) is not None and roster_header.width(header) > 1:
                break
            for key, load in _loaders(ruleset) if roster_header.width(header) > 2 else ():
                keys = _keys(load, header)
                if load.columns and set(load.columns[: load.telling]) <= set(keys):
                    text, about = load.tabulated(_records(load, header, keys, rows))
                    unused = (
                        c for c, k in zip(header.cells, keys, strict=True) if k not in load.columns
                    )
                    remarks = tuple(f"Left out the column {cell}" for cell in unused if cell)
                    return Document(key, load.verb, load.noun, _titled(stem), text, about, remarks)
    return None


def _keys(load: type[Load], row: Row) -> list[str]:
    """Another word for a column counts only where the column's own is missing."""
    keys = [roster_header.key(cell) for cell in row.cells]
    return [key if load.headings.get(key) in keys else load.headings.get(key, key) for key in keys]


def _records(
    load: type[Load], header: Row, keys: Sequence[str], rows: Iterable[Row]
) -> Iterator[tuple[int, dict[str, str]]]:
    for column in load.columns:
        if keys.count(column) > 1 or (column not in keys and column != load.columns[-1]):
            fault = "twice" if column in keys else "missing"
            raise Unreadable(f"line {header.number}: the column {column} is {fault}")
    for row in rows:
        if _keys(load, row) == keys:
            continue  # the header again, atop another page
        if fault := row.broken or row.doubt:
            raise Unreadable(f"line {row.number}: {fault}")
        if any(row.cells[len(keys) :]):
            raise Unreadable(f"line {row.number} has more cells than the header: quote its text")
        cells = dict(zip(keys, chain(row.cells, [""] * len(keys)), strict=False))
        yield row.number, {column: cells.get(column, "") for column in load.columns}
