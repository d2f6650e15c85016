"""Rosters as CSV, TSV and xlsx, however they were saved."""

import codecs
import csv
import io
import unicodedata
import zipfile

import openpyxl
import pytest

from tests.table import RULESETS
from tracker.formats import roster, tables, text

CLEAN = """name,side,weapon,move,armor,traits
Dock guard,foes,Rifle,10,no,"Bored, cold"
Vägfarare,raiders,SMG,7.5,yes,The café's owner
"""
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def delimited(delimiter, rows=ROWS):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def workbook(*rows, **other_sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for title, sheet in other_sheets.items():
        book.create_sheet(title).append(sheet)
    book.save(out)
    return out.getvalue()


SAVED = {
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "UTF-16 with tabs": delimited("\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "semicolons and a decimal comma": "sep=;\n" + delimited(";").replace("7.5", "7,5"),
    "capitals": delimited("\t", [[c.upper() for c in ROWS[0]], *ROWS[1:]]).replace("SMG", "smg"),
    "British": CLEAN.replace("armor", "Armour"),
    "spaces": delimited(" \t\xa0"),
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "title": "[Act 2] The docks,,\n\n" + CLEAN,
    "header twice": CLEAN + CLEAN.splitlines()[0],
    "curly quotes": CLEAN.replace(',"', ",“").replace('"', "”").replace("'", "’"),
    "fence": f"```csv\n{CLEAN}```\n",
    "xlsx": workbook(
        ["The docks"],
        [],
        ROWS[0],
        ["Dock guard", "foes", "Rifle", 10.0, False, "Bored, cold"],
        ["Vägfarare", "raiders", "SMG", 7.5, True, "The café's owner"],
    ),
}


def test_the_columns_are_the_fields_of_add(bring, fielded):
    report = bring(CLEAN)
    assert (report.rules, report.added, report.left_out) == ("skirmish", {"unit": 2}, [])
    wanted = dict(zip(ROWS[0][1:], ROWS[2][1:], strict=True))
    assert fielded("Vägfarare").items() >= wanted.items()


@pytest.mark.parametrize("form", SAVED)
def test_a_roster_as_people_save_it_is_the_same_roster(bring, form):
    bring(CLEAN)
    report = bring(SAVED[form])
    assert (report.known, report.added, report.left_out, report.fields_left_out) == (2, {}, [], [])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_template_imports_as_it_is(bring, ruleset, saves):
    report = bring(roster.template(ruleset), ruleset)
    assert (report.added, report.left_out, report.fields_left_out) == ({"unit": 2}, [], [])
    fight = saves.create("a", ruleset, lines=["add A from=Guard", "add B from=Hero"])
    assert [unit["side"] for unit in fight.report()["units"]] == ["foes", "players"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Runner,foes,Rifle,fast,no,", "(Runner): move takes a number"),
        ("Runner,foes,Rifle,1.000,no,", "not 1,000"),
        (",foes,Rifle,10,no,", "it has no name"),
        ("Runner,foes,Rifle,10,no,quick, quiet", "7 cells under a header of 6"),
        ('Runner,foes,Rifle,10,no,"quick', "a quote is never closed"),
        ("x" * 81, "80 characters"),
    ],
)
def test_a_broken_record_is_named_and_stops_no_other(bring, row, cause):
    header, *rest = CLEAN.splitlines()
    report = bring("\n".join([header, row, *rest]))
    assert report.added == {"unit": 2} and not report.failed
    (said,) = report.left_out
    assert said.startswith("row 2") and cause in said
    assert "2 units came" in report.lines()[0] and "1 record left out" in report.lines()[0]


def test_a_last_row_of_totals_is_no_unit(bring):
    report = bring(CLEAN + "Total,,,17.5,,\n")
    assert report.added == {"unit": 2} and "row of totals" in report.left_out[0]


def test_a_field_that_is_left_out_is_named(bring, fielded):
    report = bring("name,weapon,mvoe,move\nGuard,Laser,3,4\n", "skirmish")
    column, weapon = report.fields_left_out
    assert "column mvoe" in column and "did you mean move?" in column
    assert "row 2 (Guard)" in weapon and "no weapon called Laser" in weapon
    assert fielded("Guard")["move"] == "4"


def test_a_formula_with_no_saved_result_is_never_a_blank(bring):
    report = bring(workbook(["name", "move"], ["Guard", "=5+5"], Notes=["Read me"]), "skirmish")
    assert "not =5+5" in report.left_out[0] and "sheet Notes" in report.fields_left_out[0]


def test_odd_names_stay_as_typed(bring, saves):
    names = ["=1+1", "[/]", "[Elite] O'Neil", "侍", '"Doc" Okafor', "Smith, Jr"]
    assert bring(tables.written([["name"], *([name] for name in names)]), "skirmish").added
    assert {entry.name for entry in saves.library("skirmish").search("")} == set(names)


def archive(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(name, content)
    return out.getvalue()


UNUSABLE = {
    "it is empty": " \n",
    "no rows under it": "name,move\n",
    "a column called name": "who,move\nGuard,3\n",
    "columns 2 and 3 are both move": "name,move,Move\nGuard,3,4\n",
    "it is a PDF": "%PDF-1.7",
    "no xlsx workbook": archive("content.xml", "<ods/>"),
    "the workbook is damaged": SAVED["xlsx"][:-40],
    "line 2: it is cut short": '[{"name": "Guard"},\n{"name": "Sco',
    "of no kind that Muster knows": '{"colour": "red"}',
    "50 levels of nesting": "[" * 51 + "]" * 51,
    "limit of 50 levels": "[" * 100_000,
    "line 2 is over the limit": "name\n" + "," * 100_001,
    "100,000 rows": "name\n" + "x\n" * 100_001,
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_file_that_cannot_be_used_says_why(bring, saves, cause):
    report = bring(UNUSABLE[cause], "skirmish")
    assert cause in report.refused and report.failed
    assert not saves.root.exists()


def test_a_file_past_the_size_limit(bring):
    assert "limit of 20 MB" in bring(bytes(text.MAX_BYTES + 1)).refused


@pytest.mark.parametrize(
    ("cell", "move"), [("1.00E+01", "10"), ("9,5e+00", "9.5"), ("１２", "12"), ("７．５", "7.5")]
)
def test_a_number_is_read_however_the_spreadsheet_showed_it(bring, fielded, cell, move):
    assert not bring(f"name;move\nGuard;{cell}\n", "skirmish").left_out
    assert str(fielded("Guard")["move"]) == move


def test_a_terminals_colours_are_no_part_of_a_name(bring, saves):
    bring("name,move\n\x1b[1;32mGuard\x1b[0m,9\n", "skirmish")
    bring('{"name": "\\u001b[32mThug\\u001b[0m", "characteristics": {"brawn": 2}}')
    names = [each.name for key in ("skirmish", "genesys") for each in saves.library(key).search("")]
    assert names == ["Guard", "Thug"]
