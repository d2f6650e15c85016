"""A roster: one unit a row, under a header whose columns are the fields of `add`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from itertools import islice

from tracker import rules
from tracker.engine.commands.roster import Add
from tracker.engine.errors import Ambiguous, Unreadable, nearest
from tracker.engine.fields import Field
from tracker.engine.fight import PLAYERS, Fight
from tracker.engine.kinds import Switch
from tracker.engine.sheet import unit_fields
from tracker.engine.text import listed, plural
from tracker.formats import tables
from tracker.formats.profiles import Profile, scratch
from tracker.formats.tables import Row

NAME_COLUMNS = ("name", "names", "unit", "unitname", "character", "charactername")
HEADER_WITHIN = 50
TICKS = ("x", "✓", "✔", "☑")
FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－", "0123456789.,+-")
TOTALS = ("total", "totals", "sum", "grandtotal")
NO_HEADER = "no row is a header with a column called name. muster library --template R prints one"


def template(ruleset: str) -> str:
    """The columns that say what a unit is, a foe with their defaults, and a PC with none."""
    fight = Fight(rules.load(ruleset))
    columns = [field.name for field in unit_fields(fight) if field.lasting]
    plain = Add(("Guard",)).assumed(fight)
    foe = ["" if plain[column] == "?" else plain[column] for column in columns]
    hero = [PLAYERS if column == "side" else "" for column in columns]
    return tables.written([["name", *columns], ["Guard", *foe], ["Hero", *hero]])


def _key(heading: str) -> str:
    """Without case, punctuation, a unit in brackets, or what British spelling adds."""
    bare = re.sub(r"\(.*\)$|[\W_]", "", heading[:80].casefold())
    return bare.replace("our", "or").replace("ence", "ense")


@cache
def _fields(ruleset: str) -> Mapping[str, Field]:
    return {_key(field.name): field for field in unit_fields(scratch(rules.load(ruleset)))}


def _header(rows: Iterable[Row]) -> Row | None:
    """The first row to have a column of names, unless it is a title above a fuller header."""
    found = None
    for row in islice(rows, HEADER_WITHIN):
        if any(_key(cell) in NAME_COLUMNS for cell in row.cells):
            if _width(row) > 1:
                return row
            found = found or row
    return found


def _width(row: Row | None) -> int:
    return sum(map(bool, row.cells)) if row else 0


def rows_in(text: str) -> list[Row]:
    """Split by whichever delimiter makes the widest header."""
    lines = tables.lines_of(text)
    widths = {each: _width(_header(tables.delimited(lines, each))) for each in tables.DELIMITERS}
    delimiter = max(widths, key=widths.__getitem__)
    if not widths[delimiter]:
        raise Unreadable(f"it is not JSON or xlsx, and {NO_HEADER}")
    return list(tables.delimited(lines, delimiter))


def read(sheets: Mapping[str, Sequence[Row]], ruleset: str | None) -> tuple[str, list[Profile]]:
    """The ruleset, told by the columns if it is not given, and a profile for each row."""
    headers = {title: _header(rows) for title, rows in sheets.items() if rows}
    if not any(headers.values()):
        raise Unreadable(NO_HEADER)
    ruleset = ruleset or _ruleset({_key(c) for h in headers.values() if h for c in h.cells})
    profiles: list[Profile] = []
    for title, header in headers.items():
        place = f"{title}, " if len(headers) > 1 else ""
        if header is None:
            profiles.append(Profile(f"sheet {title}", dropped=("it has no column called name",)))
        else:
            body = [row for row in sheets[title] if row.number > header.number]
            profiles.extend(_profiles(header, body, _fields(ruleset), place))
    if not profiles:
        raise Unreadable("it has a header, and no rows under it")
    return ruleset, profiles


def _ruleset(columns: set[str]) -> str:
    fits = {key: len(columns & _fields(key).keys()) for key in rules.available()}
    best = [key for key, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1:
        raise Ambiguous(f"its columns fit {listed(best)} alike: say which, with --rules R")
    return best[0]


def _columns(header: Row, fields: Mapping[str, Field]) -> dict[int, Field]:
    whole = (_key(cell.replace("(", " ")) for cell in header.cells)  # as in Ranged (Light)
    keys = [k if k in fields else _key(cell) for k, cell in zip(whole, header.cells, strict=True)]
    keys[keys.index(next(key for key in NAME_COLUMNS if key in keys))] = "name"
    for place, key in enumerate(keys):
        if key in fields and keys.index(key) != place:
            both = f"{keys.index(key) + 1} and {place + 1}"
            raise Ambiguous(f"columns {both} are both {fields[key].name}: rename or remove one")
    return {place: fields[key] for place, key in enumerate(keys) if key in fields}


def _profiles(
    header: Row, body: Sequence[Row], fields: Mapping[str, Field], place: str
) -> Iterator[Profile]:
    columns = _columns(header, fields)
    for index, heading in enumerate(header.cells):
        if index not in columns and any(any(row.cells[index : index + 1]) for row in body):
            near = nearest(heading, (field.name for field in fields.values()))
            why = f"add has no such field{near}" if heading else "it has no heading"
            yield Profile(f"{place}column {heading[:40] or index + 1}", dropped=(why,))
    headings = [_key(cell) for cell in header.cells]
    width = max(index for index, cell in enumerate(header.cells) if cell) + 1
    for row in body:
        remark = _width(row) == 1 and re.match(r"(#|//)(\s|$)", row.cells[0])
        if remark or [_key(cell) for cell in row.cells] == headings:
            continue
        cells = {f.name: _value(f, row.cells[i]) for i, f in columns.items() if i < len(row.cells)}
        name, broken = cells.pop("name", ""), row.broken
        if any(row.cells[len(header.cells) :]):
            broken = (
                f"it has {plural(len(row.cells), 'cell')} under a header of {width}; "
                "put quotes round any that holds a comma or the like"
            )
        given = {field: text for field, text in cells.items() if text}
        if row is body[-1] and _key(name) in TOTALS:
            broken = "it looks like a row of totals; if it is a unit, move it up a row"
        broken = broken or ("" if name else "it has no name")
        yield Profile(f"{place}row {row.number}", name, given, broken=broken)


def _value(field: Field, cell: str) -> str:
    """The cell as the field would be typed."""
    if field.name != "name" and tables.is_blank(cell):
        return ""
    if isinstance(field.kind, Switch) and cell.casefold() in TICKS:
        return "yes"
    return _number(cell) if field.kind.steps else cell


def _number(cell: str) -> str:
    """A number in plain digits, however the spreadsheet showed it. Anything else stays."""
    cell = cell.translate(FULL_WIDTH)
    if re.fullmatch("[-+]?[0-9]+([.,][0-9]+)?[eE][-+][0-9]{1,2}", cell):
        return f"{Decimal(cell.replace(',', '.')).normalize():f}"
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", cell):  # a thousand, or a fraction?
        return cell.replace(".", ",")
    if number := re.fullmatch(r"([-+−]?[0-9]+)[.,]([0-9]+)", cell):
        return f"{number[1]}.{number[2]}".rstrip("0").rstrip(".")
    return cell
