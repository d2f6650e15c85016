"""Rows of text from a CSV, TSV or xlsx file, however it was saved."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.text import clean
from tracker.formats.text import MAX_BYTES

DELIMITERS = ",;\t|"
MAX_ROWS = 100_000
MAX_COLUMNS = 500
MAX_LINE = 100_000
MAX_UNPACKED = 5 * MAX_BYTES
FORMULA_MARKS = "=+-@"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\u00ad"))


class Row(Struct, frozen=True):
    """`number` is the line, or the row of the sheet, from 1. A `broken` row says why."""

    number: int
    cells: Sequence[str]
    broken: str = ""


def tidy(cell: str) -> str:
    """One line with no outer spaces, and no apostrophe that only holds off a spreadsheet."""
    text = " ".join(unicodedata.normalize("NFC", clean(cell)).translate(_INVISIBLE).split())
    return text[1:] if re.match(f"'[{re.escape(FORMULA_MARKS)}0-9]", text) else text


def is_blank(cell: str) -> bool:
    """Whether it is one of the ways of writing nothing."""
    return cell.casefold() in ("", "-", "–", "—", "n/a", "na", "null", "#n/a")


def inert(cell: object) -> object:
    """Text that a spreadsheet will not take for a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(tuple(FORMULA_MARKS))
    return f"'{cell}" if risky else cell


def written(rows: Sequence[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([map(inert, row) for row in rows])
    return out.getvalue()


def lines_of(text: str) -> list[str]:
    lines = re.split("\r\n|\r|\n", text.rstrip("\x1a"), maxsplit=MAX_ROWS)
    if len(lines) > MAX_ROWS and lines[-1].strip():
        raise _too_long()
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise Unreadable(f"line {number} is over the limit of {MAX_LINE:,} characters")
    return lines


def _too_long() -> Unreadable:
    return Unreadable(f"it is over the limit of {MAX_ROWS:,} rows")


def delimited(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """The rows that hold anything. A quote that is never closed spoils only its own line."""
    at = 0
    while at < len(lines):
        cells, used = _record(lines, at, delimiter)
        if cells is None:
            first = tidy(lines[at].split(delimiter)[0].strip(' "'))
            yield Row(at + 1, [first], "a quote is never closed, or a cell is far too long")
        elif any(cells := [tidy(cell) for cell in cells[:MAX_COLUMNS]]):
            yield Row(at + 1, cells)
        at += used


def _record(lines: Sequence[str], at: int, delimiter: str) -> tuple[list[str] | None, int]:
    """The cells of the record that starts on this line, and how many lines it takes."""
    feed = (_straightened(lines[each], delimiter) + "\n" for each in range(at, len(lines)))
    reader = csv.reader(feed, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        pass
    try:  # such as "Doc" Okafor, whose quotes are part of the name
        cells = next(csv.reader([lines[at]], delimiter=delimiter, quoting=csv.QUOTE_NONE))
    except csv.Error:
        return None, 1
    if any(cell.count('"') % 2 and cell.lstrip().startswith('"') for cell in cells):
        return None, 1
    return [re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in cells], 1


def _straightened(line: str, delimiter: str) -> str:
    """A cell held by curly quotes, or with spaces outside its quotes, as plain CSV has it."""
    if not re.search('["“„]', line):
        return line
    mark = re.escape(delimiter)
    held = r'"(?P<straight>(?:[^"]|"")*+)"|[“„](?P<curly>(?:[^“”„]|[“”]{2})*+)[”“]'

    def plain(cell: re.Match[str]) -> str:
        curly = cell["curly"]
        inside = cell["straight"] if curly is None else re.sub('[“”]{2}|"', '""', curly)
        return f'"{inside}"'

    return re.sub(rf"(?:^|(?<={mark}))[ \xa0]*+(?:{held})[ \xa0]*+(?={mark}|$)", plain, line)


def workbook(content: bytes) -> dict[str, list[Row]]:
    """The rows of each sheet that is not hidden."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED:
                raise Unreadable(f"it unpacks to over the limit of {MAX_UNPACKED // 10**6} MB")
            if not any(name.startswith("xl/") for name in archive.namelist()):
                raise Unreadable("it is an archive, but no xlsx workbook: save it as xlsx or CSV")
        with warnings.catch_warnings(action="ignore"):
            return _with_results(content)
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise Unreadable(f"the workbook is damaged ({clean(str(error))[:80]})") from None


def _with_results(content: bytes) -> dict[str, list[Row]]:
    """A formula gives its saved result, or with none its own text, but never a silent blank."""
    sheets = _sheets(content, results=False)
    rows = (row for sheet in sheets.values() for row in sheet.values())
    if any(cell.startswith("=") for row in rows for cell in row):
        for title, sheet in _sheets(content, results=True).items():
            for number, row in sheet.items():
                sheets[title][number][: len(row)] = map(_either, row, sheets[title][number])
    return {
        title: [Row(number, row) for number, row in sheet.items() if any(row)]
        for title, sheet in sheets.items()
    }


def _either(result: str, formula: str) -> str:
    return "" if result == _EMPTY_RESULT else result or formula


_EMPTY_RESULT = "\0"


def _sheets(content: bytes, *, results: bool) -> dict[str, dict[int, list[str]]]:
    from openpyxl import load_workbook  # slow to import

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)
    sheets: dict[str, dict[int, list[str]]] = {}
    sheet: Any
    for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
        sheet.reset_dimensions()  # some programs record them wrongly
        rows = sheets[tidy(sheet.title)] = {}
        for number, row in enumerate(islice(sheet.iter_rows(), 2**20), 1):
            if any(cells := [_text(cell) for cell in row[:MAX_COLUMNS]]):
                rows[number] = cells
                if len(rows) > MAX_ROWS:
                    raise _too_long()
    return sheets


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return _EMPTY_RESULT if cell.data_type == "str" else ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.12g}" if isinstance(value, float) else tidy(str(value))
