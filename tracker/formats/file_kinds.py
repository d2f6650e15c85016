"""Telling what a file is by its content, whatever it is called."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker import rules
from tracker.engine.errors import Ambiguous, Refusal, Unreadable
from tracker.engine.ruleset.profiles import TITLE, Beside, Neighbour, Profile, Profiles
from tracker.formats import (
    json_files,
    maps_and_tables,
    roster,
    stat_blocks,
    text_files,
    weapon_tables,
    xlsx_files,
)
from tracker.formats.csv_files import Row
from tracker.formats.maps_and_tables import Document

_DEFINES = re.compile(r"(?:^|(?<=\r))(effect|counter) [^\r\n\t,;=]{1,200} [\w-]{1,20}=", re.M)
_EXPORT = re.compile(r'\s*\{\s*"meta"\s*:\s*\{\s*"1"\s*:\s*\{\s*"format"\s*:')
OPENING_BYTES = 1000
WEAPONS = "a table of weapons"


class Exported(Struct, frozen=True):
    """A TinyDB database of Muster's own, as JSON in UTF-8."""

    content: bytes
    remarks: tuple[str, ...] = ()


class Script(Struct, frozen=True):
    """Commands, of which an import keeps what they define."""

    rules: str
    lines: list[str]
    remarks: tuple[str, ...] = ()


def read(
    path: Path,
    ruleset: str | None,
    encoding: str | None = None,
    own: roster.OwnCounters = roster.no_counters,
) -> Profiles | Exported | Script | Document:
    """`ruleset` is for a roster; any other file says which it is for."""
    content = text_files.read_bytes(path, unlimited=_opens_as_export)
    if len(content) > text_files.MAX_BYTES:
        return Exported(text_files.as_utf8(content))
    if content.startswith(text_files.ZIP):
        return _of_workbook(xlsx_files.read(content), path, ruleset, own)
    decoded = text_files.read(content, encoding=encoding)
    found = _of_text(decoded.text.lstrip("\ufeff"), path, ruleset, encoding, own)
    doubts = [f"Check: {decoded.doubt}"] if decoded.doubt else []
    return replace(found, remarks=(*doubts, *found.remarks))


def _of_workbook(
    sheets: Mapping[str, Sequence[Row]], path: Path, ruleset: str | None, own: roster.OwnCounters
) -> Profiles | Document:
    """It may hold a game's own table, weapons and units, each on its sheet."""
    table, weapons, rosters = None, list[Profile](), {}
    filled = {title: rows for title, rows in sheets.items() if rows}
    for title, rows in filled.items():
        if not table and (table := maps_and_tables.of_table([rows], path.stem, ruleset)):
            ruleset = table.rules
        elif found := weapon_tables.read(rows, ruleset, title if len(filled) > 1 else ""):
            ruleset, weapons = found[0], weapons + found[1]
        else:
            rosters[title] = rows
    try:
        ruleset, units = roster.read(rosters, ruleset, own, beside(path))
    except Refusal as refusal:
        if not (ruleset and (table or weapons)):
            raise
        units = [Profile(f"sheet {title}", dropped=(refusal.reason,)) for title in rosters]
    profiles = [*weapons, *weapon_tables.armed(units, weapons)] if weapons else units
    if table:
        return replace(table, others=profiles)
    return Profiles("a roster" if rosters else WEAPONS, ruleset, profiles)


def _of_text(
    decoded: str, path: Path, ruleset: str | None, encoding: str | None, own: roster.OwnCounters
) -> Profiles | Exported | Script | Document:
    if not decoded.strip():
        raise Unreadable("it is empty")
    if _is_markup(decoded.strip()):
        raise Unreadable("it is XML or HTML, which Muster does not read: save it as CSV or xlsx")
    if path.suffix.lower() == ".muster" or _DEFINES.search(decoded[:OPENING_BYTES]):
        return _script(decoded, ruleset)
    if maps_and_tables.looks_like_a_map(decoded):
        return maps_and_tables.of_map(decoded, path.stem, ruleset)
    if not json_files.looks_like_json(decoded):
        if table := maps_and_tables.of_table(
            maps_and_tables.tables_in(decoded), path.stem, ruleset
        ):
            return table
        for rows in maps_and_tables.tables_in(decoded):
            if weapons := weapon_tables.read(rows, ruleset):
                return Profiles(WEAPONS, *weapons)
        if not roster.is_a_table(decoded) and (key := stat_blocks.rules_of(decoded, ruleset)):
            return stat_blocks.read(decoded, key)
        sheets = {"": roster.rows_in(decoded)}
        return Profiles("a roster", *roster.read(sheets, ruleset, own, beside(path, encoding)))
    document = json_files.parse(decoded)
    if isinstance(document, dict) and isinstance(document.get("meta"), dict):
        first = document["meta"].get("1")
        if isinstance(first, dict) and "format" in first:
            return _exported(document)
    for key in rules.available():
        if found := rules.load(key).ruleset.imported(document, beside(path, encoding)):
            return found
    raise Unreadable("it is JSON, but of no kind that Muster knows")


def _script(decoded: str, ruleset: str | None) -> Script:
    lines = text_files.split_lines(decoded)
    said = (found[1] for line in lines if (found := re.fullmatch(r"# rules: *(\S+) *", line)))
    if not (ruleset := ruleset or next(said, None)):
        raise Ambiguous("it is a script: say which rules it is for, with --rules R")
    return Script(ruleset, lines)


def beside(path: Path, encoding: str | None = None) -> Beside:
    def neighbours(name: str) -> Iterator[Neighbour]:
        folder = path.resolve().parent
        if name == TITLE:
            yield Neighbour(f"{folder.name}/{path.name}", None)
            return
        for file in (folder.parent / name, folder / name):
            where = str(file)
            try:
                if file.is_file():
                    found = text_files.read(text_files.read_bytes(file), encoding=encoding)
                    doubts = (Profile(where, guessed=(found.doubt,)),) if found.doubt else ()
                    yield Neighbour(where, json_files.parse(found.text), doubts)
            except (Refusal, OSError) as error:
                why = error.reason if isinstance(error, Refusal) else error.strerror or ""
                yield Neighbour(where, [], (Profile(where, dropped=(why,)),))

    return neighbours


def _is_markup(whole: str) -> bool:
    """A roster's title may be `<Act 2>`, but its last row ends in no tag."""
    return bool(re.match(r"<[\w?!]", whole) and re.search(r"(</[^<>]*|/|--)>\Z", whole[-200:]))


def _opens_as_export(content: bytes) -> bool:
    """A fight's history has no limit, so neither has its export."""
    return bool(_EXPORT.match(text_files.as_utf8(content[:OPENING_BYTES]).decode()))


def _exported(document: dict[str, Any]) -> Exported:
    try:
        return Exported(msgspec.json.encode(document))
    except (UnicodeError, OverflowError):
        raise Unreadable("the export holds a value that Muster never wrote") from None
