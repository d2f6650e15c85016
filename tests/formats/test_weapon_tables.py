"""Weapons from a spreadsheet, and the rosters that name them."""

import io

import pytest
from openpyxl import Workbook

from tracker.store.imports import import_files

GUNS = (
    "Weapon,Range,Arc,2-5,6,7,8-10,11,12,Cost\n"
    'Carbine,"12""",90,,pin,Pin,1,2,2x1,40\n'
    "Rifle,30,45,miss,miss,pin,2,3,3,90\n"
)
SQUAD = 'Name,Weapon,Movement,Body Armour\nAna,Carbine,"8""",Yes\nBo,Rifle,10,No\n'
BLADES = "Name,Reach,Swing,Thrust,DTN,Missile\nSword,Medium,7 (+1c),7(0p),7,\nBow,,,,,6 (5p)\n"
BAND = (
    "Name,Battlegroup,Adroitness,Mobility,Combat Pool,STR,Weapon,Bow\nAl,Van,5,6,12,4,Sword,Bow\n"
)
WOUNDS = "Damage Type,Location,Severity,Stun,Pain,Blood Loss,Effect\nPiercing,Arm,1,0,2,1,Nick\n"
CARBINE = 'Carbine range=12 table="2-5:miss,6-7:pin,8-10:1,11:2,12:2x1" arc=90'


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(file)
    return file.getvalue()


def gear(saves, ruleset, *lines):
    fight = saves.create(saves.unused("trial"), ruleset, lines=lines).fight
    return fight.rules.gear(fight)


@pytest.mark.parametrize(
    "text",
    [
        GUNS,
        GUNS.replace(",", ";"),
        f"Our guns\n\n{GUNS}",
        GUNS.encode("utf-16"),
        GUNS.replace("11", "11.0"),
    ],
    ids=["plain", "semicolons", "titled", "utf-16", "points"],
)
def test_columns_of_totals_make_a_hit_table(bring, saves, text):
    report = bring(text)
    assert (report.rules, report.added) == ("skirmish", {"weapon": 2})
    assert report.fields_left_out == ["column Cost: a weapon has no such figure"]
    assert saves.library("skirmish").reading().gear("Carbine") == f"weapon {CARBINE}"
    assert bring(text).known == 2


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("Dud,far,90,,pin,pin,1,2,2", "range takes a number"),
        ("Dud,6,90,,pin,graze,1,2,2", "graze"),
        ("Dud,6,90,,pin,pin,1,2,#REF!", "a formula in it failed"),
        ("Dud,6,90,,pin,pin,1,2,2,5,5", "more cells than the header"),
        ("Total,42,135,,,,3,5,", "a row of totals"),
        ("PISTOLS", "it has no figures"),
        (",6,90,,pin,pin,1,2,2", "it has no name"),
    ],
)
def test_a_wrong_row_is_left_out_alone(bring, row, why):
    report = bring(GUNS + row)
    assert report.added == {"weapon": 2}
    assert [why in each and each.startswith("row 4") for each in report.left_out] == [True]


def test_a_roster_is_armed_whichever_file_is_named_first(saves, tmp_path, fielded):
    for name, text in (("a.csv", SQUAD), ("b.csv", GUNS)):
        (tmp_path / name).write_text(text)
    import_files(saves, [tmp_path / "a.csv", tmp_path / "b.csv"])
    ana = fielded("Ana")
    assert (ana["weapon"], ana["move"], ana["armor"]) == ("Carbine", "8", "yes")
    assert gear(saves, "skirmish", "add Bo from=Bo")["Rifle"].range == 30


def test_the_librarys_weapon_of_just_that_name_comes_first(bring, saves):
    bring(GUNS)
    longer = [f'weapon "Carbine {mark}" range=3' for mark in "AB"]
    for before in (longer[:1], longer):
        assert gear(saves, "skirmish", *before, "add Al weapon=Carbine")["Carbine"].range == 12
    assert gear(saves, "skirmish", "add Al weapon=Rifle")["Rifle"].range == 30


def test_one_workbook_holds_fighters_weapons_and_wounds(bring, saves, fielded):
    report = bring(workbook(Band=BAND, Arms=BLADES, Wounds=WOUNDS, Plot="They come at dawn"))
    assert report.added == {"wound table": 1, "weapon": 2, "unit": 1}
    assert report.fields_left_out == ["sheet Plot: it has no column called name"]
    fields = fielded("Al", "swords")
    wanted = {"squad": "Van", "adr": "5", "mob": "6", "max-cp": "12", "strength": "4", "reach": "M"}
    assert wanted.items() | {("missile-weapon", "Bow")} <= fields.items()
    held = gear(saves, "swords", "add Al from=Al", "wounds from=file")
    assert held["Sword"].swing.in_words() == "target 7, +1 c"
    assert held["Bow"].shot.in_words() == "target 6, +5 p"


@pytest.mark.parametrize(
    ("text", "ruleset"),
    [("NPC,Weapon,Damage,HP\nOrc,Axe,1d8,9\n", "plain"), ("Name,Reach,ADR\nOrc,M,4\n", "swords")],
)
def test_a_roster_with_a_weapons_words_is_still_a_roster(bring, text, ruleset):
    report = bring(text)
    assert (report.rules, report.added) == (ruleset, {"unit": 1})
