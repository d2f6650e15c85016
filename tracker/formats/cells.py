"""A spreadsheet's cell as a value would be typed, however the sheet showed it."""

import re
from decimal import Decimal

from tracker.engine.house_rules.unit_notes import NEW_LINE, Lines
from tracker.engine.ruleset import profiles
from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.kinds import Switch
from tracker.formats.csv_files import Row

TICKS = ("x", "✓", "✔", "☑")
FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－", "0123456789.,+-")


def cell_at(row: Row, place: int) -> str:
    """Empty if the row is too short, or the cell is a way of writing nothing."""
    text = "".join(row.cells[place : place + 1])
    return "" if profiles.is_blank(text.strip("[]")) else plain_number(text)


def as_typed(field: Field, cell: str) -> str:
    """The cell as the field would be typed."""
    if field.name != "name" and profiles.is_blank(cell.strip("[]")):
        return ""
    cell = cell.replace("\n", NEW_LINE if isinstance(field.kind, Lines) else ", ")
    if isinstance(field.kind, Switch) and cell.casefold() in TICKS:
        return "yes"
    if not field.kind.steps or field.kind.step:
        return cell
    glossed = re.fullmatch(r"([-+]?[0-9]{1,9}) ?\([^()]{1,60}\)", cell)  # as 45 (6d10+12)
    return glossed[1] if glossed else plain_number(cell)


def plain_number(cell: str) -> str:
    """A number in plain digits, however the spreadsheet showed it. Anything else stays."""
    cell = cell.translate(FULL_WIDTH)
    if stray := re.fullmatch(r"\[? ?([-+]?[0-9]{1,9}) ?[\])]?|\(([0-9]{1,9})", cell):
        return stray[1] or stray[2]
    if re.fullmatch("[-+]?[0-9]+([.,][0-9]+)?[eE][-+][0-9]{1,2}", cell):
        return f"{Decimal(cell.replace(',', '.')).normalize():f}"
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", cell):  # a thousand, or a fraction?
        return cell.replace(".", ",")
    if number := re.fullmatch(r"([-+−]?[0-9]+)[.,]([0-9]+)", cell):
        return f"{number[1]}.{number[2]}".rstrip("0").rstrip(".")
    return cell
