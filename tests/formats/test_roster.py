"""Rosters as CSV, TSV and xlsx, however they were saved."""

import codecs
import csv
import io
import re
import unicodedata
import zipfile
from random import Random

import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula

from tests.cli.program import Program
from tests.table import RULESETS
from tracker.formats import csv_files, roster, text_files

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
    assert bring(csv_files.written([["name"], *([name] for name in names)]), "skirmish").added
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
    assert "limit of 20 MB" in bring(bytes(text_files.MAX_BYTES + 1)).refused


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


def with_formula(formula, result=None):
    """A workbook whose one unit is named by the formula, with the result that Excel would save."""
    content = workbook(["name", "move"], [formula, 9])
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w") as new,
    ):
        for part in old.namelist():
            xml = old.read(part).decode()
            if result is not None:
                xml = re.sub(
                    r'<c r="A2"[^>]*>(<f.*?</f>).*?</c>',
                    rf'<c r="A2" t="str">\1<v>{result}</v></c>',
                    xml,
                )
            new.writestr(part, xml)
    return out.getvalue()


FORMULAS = {"plain": "=UPPER(C1)", "array": ArrayFormula("A2", "=UPPER(C1)")}


@pytest.mark.parametrize("kind", FORMULAS)
def test_a_formula_gives_its_saved_result(bring, saves, kind):
    report = bring(with_formula(FORMULAS[kind], "Ogre"), "skirmish")
    assert [entry.name for entry in saves.library("skirmish").search("")] == ["Ogre"]
    assert len(report.lines()) == 1


@pytest.mark.parametrize("kind", FORMULAS)
def test_a_name_from_a_formula_with_no_result_or_a_failed_one_is_reported(bring, kind):
    (check,) = bring(with_formula(FORMULAS[kind]), "skirmish").remarks
    assert "the formula =UPPER(C1) has no saved result" in check
    assert (
        "failed with #REF!" in bring(with_formula(FORMULAS[kind], "#REF!"), "skirmish").left_out[0]
    )


def test_words_for_the_players_side_mean_it(bring, fielded):
    report = bring("name,side\nAna,Player\nBo,PC\nCy,pc\nOrc,Enemy\n", "skirmish")
    sides = [fielded(name)["side"] for name in ("Ana", "Bo", "Cy", "Orc")]
    assert sides == ["players", "players", "players", "Enemy"]
    assert [line.casefold() for line in report.remarks] == [
        f"check the side {word}: it is read as players" for word in ("player", "pc")
    ]


def test_several_words_for_the_enemy_are_one_side(bring, fielded):
    report = bring("name,side\nOrc,Enemy\nImp,NPC\nRat,foes\n", "skirmish")
    assert {fielded(name)["side"] for name in ("Orc", "Imp", "Rat")} == {"foes"}
    assert len(report.remarks) == 2


@pytest.mark.parametrize("empty", ["\n", ",,\r\n", '"",""\n'])
def test_empty_rows_do_not_count_towards_the_limit(bring, empty):
    assert bring("name,move\nAna,9\n" + empty * 200_000, "skirmish").added == {"unit": 1}
    report = bring("name,move\n" + empty * 110_000 + "Bo,fast\n", "skirmish")
    assert report.left_out[0].startswith("row 110002 (Bo)")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Стражник", "cp1251"), ("侍大将", "shift_jis"), ("Łucznik", "cp1250")]
)
def test_text_that_is_not_unicode_says_how_it_was_read(saves, tmp_path, name, encoding):
    muster, path = Program(saves), tmp_path / "roster.csv"
    path.write_bytes(f"name,move\n{name},9\n".encode(encoding))
    guessed = muster.here("import", path, "--rules", "skirmish").ok
    assert "Check: it is not Unicode" in guessed and "--encoding" in guessed
    told = muster.here("import", path, "--rules", "skirmish", "--encoding", encoding).ok
    assert "Check" not in told
    assert saves.library("skirmish").index().exactly(name)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_another_alphabet_in_utf_16_with_no_mark(encoding):
    assert (
        text_files.decode("name\nСтражник города\n".encode(encoding)) == "name\nСтражник города\n"
    )


def test_an_encoding_leaves_unicode_alone_and_must_exist(bring, saves):
    bring("name\nСтражник\n", "skirmish", encoding="cp1252")
    assert saves.library("skirmish").index().exactly("Стражник")
    assert "neither Unicode nor ascii" in bring(b"name\nZo\xeb\n", "fate", encoding="ascii").refused
    cyrillic = "name,side\nСтражник,foes\n".encode("cp1251")
    assert (
        "neither Unicode nor shift_jis"
        in bring(b"name\nAn\x87\x40\n", encoding="shift_jis").refused
    )
    assert "neither Unicode nor utf_8" in bring(cyrillic, "fate", encoding="utf_8").refused
    Program(saves).here("import", "x", "--encoding", "klingon").refused(
        "no encoding called klingon"
    )


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_short_and_odd_text_is_never_taken_for_another_encoding(encoding):
    pieces = [
        "name",
        "Zoë",
        "É",
        "6 6",
        "+-+-",
        "[/]",
        "add Ñu",
        "“x” — ½°",
        "4d6>=7",
        ",,",
        "\x1a",
    ]
    random = Random(encoding)
    for _ in range(300):
        written = "\n".join(random.choices(pieces, k=random.randint(1, 4))) + random.choice(
            ["", "\n"]
        )
        if sum(map(str.isascii, written)) * 2 > len(written):
            assert text_files.decode(written.encode(encoding)) == written


@pytest.mark.parametrize(("armor", "ruleset"), [("yes", "skirmish"), ("head:2", "swords")])
def test_the_cells_tell_two_rulesets_with_the_same_columns_apart(bring, armor, ruleset):
    assert bring(f"name,move,armor\nGuard,3,{armor}").rules == ruleset


def test_a_bestiarys_glosses_are_passed_over_and_its_dice_are_kept(bring, fielded):
    bring("Monster,AC,Hit Points,Damage\nTroll,14 (natural armor),45 (6d10+12),7 (1d8+3) slashing")
    troll = fielded("Troll", "plain")
    assert (troll["defence"], troll["hp"], troll["damage"]) == ("14", "45", "1d8+3 slashing")
