"""Telling a roster from other text: its header, which way it is turned, and its names."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import islice, zip_longest

from msgspec.structs import replace

from tracker.formats.csv_files import Row

NAME_COLUMNS = ("name", "names", "unit", "unitname", "character", "charactername")
CORNERS = ("", "npc", "npcs", "npcname", "adversary", "enemy", "creature", "monster", "stat")
"""With no such column, the first row may begin with one of these, and stand over the names."""
HEADER_WITHIN = 50
FIELDS_THAT_TURN = 3
"""With this many fields down its first column, a table is turned whatever else is there."""

_CODE_MARKS = re.compile(r"[<>{}\[\]=;]")
_NO_NAME = re.compile(
    r"""</?\w[^<>]*>                       # a tag
    | [;{}(\[,:\\]$                        # the end of a line of code
    | (?:^|\s)[a-z_][\w.]*[(\[](?![0-9]+\))          # a call
    | \S\s?[-+:!=<>]?=\s?\S | :: | ->      # an assignment
    | ^(?:return|import|from|def|class|let|var|const|if|else|for|pass)\b
    | ^[a-z_][\w-]*:\s                     # a key and its value
    | ^(?:[-*>+]|\#+)\s | ^[@\\$%]\w       # a list, a heading or a directive
    | (?:\S+\s+){3}\S*[a-z]{3}[.!?]$       # a sentence
    | (?:\s[a-z]\S*){4}                    # or a part of one
    | ^[-+]?[0-9.,]+$""",
    re.VERBOSE,
)


def key(heading: str) -> str:
    """Without case, punctuation, a unit in brackets, or what British spelling adds."""
    bare = re.sub(r"\(.*\)$|[\W_]", "", heading[:80].casefold())
    return bare.replace("our", "or").replace("ence", "ense")


def width(row: Row | None) -> int:
    return sum(map(bool, row.cells)) if row else 0


def name_column(row: Row) -> int | None:
    """Alone on its line, `name` must be the bare word: `# Name` and `- name:` are not headers."""
    alone = width(row) == 1
    named = {
        key(cell): place
        for place, cell in reversed(list(enumerate(row.cells)))
        if (re.fullmatch(r"[\w ()]+[:*]?", cell) if alone else not _CODE_MARKS.search(cell))
    }
    return next((named[each] for each in NAME_COLUMNS if each in named), None)


def find(rows: Iterable[Row]) -> Row | None:
    """The first row to have a column of names, unless it is a title above a fuller header."""
    found, opening = None, list(islice(rows, HEADER_WITHIN))
    for row in opening:
        if name_column(row) is not None:
            if width(row) > 1:
                return row
            found = found or row
    return found or _cornered(opening)


def _cornered(rows: Sequence[Row]) -> Row | None:
    """The first row of a table of figures, with its corner called name."""
    wide = [row for row in rows if len(row.cells) > 1 and width(row) > bool(row.cells[0])]
    has_figures = any(cell.partition(" (")[0].isdigit() for row in wide[1:] for cell in row.cells)
    if (
        has_figures
        and key(wide[0].cells[0]) in CORNERS
        and not _CODE_MARKS.search(wide[0].cells[0])
    ):
        return replace(wide[0], cells=("name", *wide[0].cells[1:]))
    return None


def turned(rows: Sequence[Row], header: Row, fields: Container[str]) -> list[Row] | None:
    """If the fields run down the column of `name`, the table with a row for each column, and
    that one first."""
    place = name_column(header) or 0
    labels = [key(row.cells[place]) for row in rows if row is not header and row.cells[place:]]
    below = sum(row.number > header.number for row in rows)
    down = len({label for label in labels if label in fields})
    across = sum(key(cell) in fields for cell in header.cells)
    sure = down >= FIELDS_THAT_TURN or down >= max(below, 2)  # a unit may be called Will or Melee
    if width(header) < 2 or down <= 2 * across or not sure:
        return None
    columns = zip_longest(*_gathered(rows, header, place), fillvalue="")
    table = [Row(number, cells) for number, cells in enumerate(columns, 1)]
    named = [row for row, name in zip(table[:place], header.cells, strict=False) if name]
    return [table[place], *named, *(row for row in table[place + 1 :] if any(row.cells))]


def _gathered(rows: Sequence[Row], header: Row, place: int) -> list[list[str]]:
    """The rows with no label carry on the list of the one above, an item to a line. A row that is
    then still only a heading goes blank."""
    cells = [list(row.cells) for row in rows]
    lists: dict[int, list[list[str]]] = {}
    above, margin = None, [place, *(n for n in range(place) if not header.cells[n])]
    for at, row in enumerate(rows):
        if row.number <= header.number or any(row.cells[n] for n in margin if row.cells[n:]):
            is_list = row.number > header.number and not any(map(str.isdigit, row.cells))
            above = at if is_list else None
        elif above is not None:
            lists.setdefault(above, [cells[above]]).append(cells[at])
            cells[at] = []
    for at, own in lists.items():
        cells[at] = ["\n".join(filter(None, items)) for items in zip_longest(*own, fillvalue="")]
    return [own if any(own[:place] + own[place + 1 :]) else [] for own in cells]


def is_name(text: str) -> bool:
    """For a row that holds nothing else by which to know it for a unit."""
    return not _NO_NAME.search(text[:200])


def may_be_heading(text: str) -> bool:
    return text.isupper() and len(text) > len("ANA") and text.replace(" ", "").isalpha()
