"""The three Genesys formats, in files of our own invention."""

import codecs
import json
import re
from pathlib import Path

import pytest

from tracker.engine.language.words import quote
from tracker.store.imports import import_files

FILES = Path(__file__).parent
LEFT_OUT = "  Left out 1 other item, for which Muster has no use"
CHARACTERISTICS = ("brawn", "agility", "intellect", "cunning", "willpower", "presence")


def source(name):
    return (FILES / f"{name}.json").read_text("utf-8")


def loaded(name):
    return json.loads(source(name))


@pytest.fixture
def stocked(saves):
    report = import_files(saves, sorted(FILES.glob("*.json")))
    (remark,) = (line for line in report.lines() if line.startswith(" "))
    assert remark == LEFT_OUT
    return report


@pytest.fixture
def sheet(saves):
    """The fields of a fresh copy, with its characteristics in a row and its weapons in words."""

    def copied(entry):
        fight = saves.create(saves.unused("a"), "genesys", lines=[f"add A from={quote(entry)}"])
        fields = fight.report()["units"][0]["fields"]
        names = fight.fight.rules.gear(fight.fight)
        return fields | {
            "row": " ".join(fields[name] for name in CHARACTERISTICS),
            "defence": (fields["melee-defence"], fields["ranged-defence"]),
            "arms": [fight.run(f"weapon {quote(name)}").message for name in names],
        }

    return copied


SHEETS = {
    "Salt Marsh Lurker": {
        "type": "minion",
        "row": "3 2 1 2 1 1",
        "soak": "4",
        "threshold": "6",
        "silhouette": "2",
        "skills": "Melee, Ranged (Light)",
        "talents": "Mud-breather",
        "arms": [
            "Eel hook: Melee, damage +2, crit 4, engaged, Pierce 1",
            "Reed blowpipe: Ranged (Light), damage 3, crit -, short, Stun Damage",
        ],
    },
    "Tollkeeper Åse": {
        "type": "nemesis",
        "row": "2 4 3 3 5 1",
        "soak": "3",
        "threshold": "17",
        "strain-threshold": "14",
        "defence": ("2", "1"),
        "adversary": "2",
        "skills": "Knowledge: Tides 1, Melee (Agility) 2, Ranged (Heavy) 3",
        "talents": "Barge Adversary 1",
        "equipment": "Keeper's lantern (removes [Setback])",
        "arms": [
            "Harpoon gun, long: Ranged (Heavy), damage 9, crit -, long, Accurate 1, Ensnare 2"
        ],
    },
    "Ledger Clerk": {"type": "rival", "side": "foes", "weapons": "Fists"},
    "Shard Matron": {
        "type": "nemesis",
        "row": "5 1 2 3 4 2",
        "soak": "7",
        "threshold": "22",
        "strain-threshold": "11",
        "defence": ("0", "2"),
        "adversary": "3",
        "silhouette": "3",
        "skills": "Brawl 3, Glassing (Willpower) 2",
        "talents": "Durable 2",
        "equipment": "Burning lens: Adds 2 [Boost] at noon, and [Threat][Threat] cracks it",
        "arms": [
            "Burning lens: Glassing (Willpower), damage 10, crit 2, medium, Pierce 3, Knockdown"
        ],
    },
    "Ferry Pilot": {
        "type": "pc",
        "side": "players",
        "row": "3 4 2 2 1 2",
        "soak": "6",
        "threshold": "13",
        "strain-threshold": "11",
        "defence": ("2", "1"),
        "skills": "Melee (Light) 2",
        "talents": "Sea Legs 2",
        "arms": [
            "Boat hook: Melee (Light), damage +2, crit 4, engaged, Pierce 2, Knockdown",
            "Sling: Ranged, damage 5, crit 5, short",
            "Flare: Ranged, damage 6, crit 3, medium",
        ],
    },
}


def part(whole, wanted):
    return {key: whole[key] for key in wanted}


@pytest.mark.parametrize("entry", SHEETS)
def test_the_numbers_are_right(stocked, sheet, entry):
    assert part(sheet(entry), SHEETS[entry]) == SHEETS[entry]


def test_the_format_is_told_by_the_content(stocked):
    assert [(file.form, file.added) for file in stocked.files] == [
        ("Foundry VTT", {"unit": 1}),
        ("sw-adversaries", {"unit": 3}),
        ("GenesysRef", {"unit": 1, "weapon": 1}),
        ("sw-adversaries", {"weapon": 2}),
    ]


@pytest.mark.parametrize(
    ("added", "wounds"),
    [
        ('from="Salt Marsh Lurker"', 3 + 2 + 1 - (2 - 1)),
        ("from=Tollkeeper", 9 + 1 - 2),
        ("from=Ledger", 1 + 1 - 2),
        ("from=Shard", 10 + 1),
        ("from=Ferry", 3 + 2 + 1),
        ('brawn=1 weapons="sand flail"', 1 + 4 + 1 - 2),
    ],
)
def test_an_imported_unit_attacks_at_once(stocked, saves, added, wounds):
    lines = [f"add A side=red {added}", "add B side=blue soak=2 threshold=30", "option dice=auto"]
    fight = saves.create("a", "genesys", 1, [*lines, "start", "!turn A", "attack A B result=1s"])
    assert fight.report()["units"][1]["counters"]["wounds"]["value"] == wounds


def test_weapons_of_one_name_keep_their_own_figures_in_a_fight(bring, saves):
    one, other = loaded("adversaries")[1], loaded("adversaries")[1] | {"name": "Deputy"}
    other["weapons"][0]["damage"] = 4
    bring(json.dumps([one, other]))
    fight = saves.create("a", "genesys", lines=["add A from=Tollkeeper", "add B from=Deputy"]).fight
    assert [each.damage.amount for each in fight.rules.gear(fight).values()] == [9, 4]


def test_a_foundry_adversary_gives_totals_and_a_minion_its_own_threshold(bring, sheet):
    actor = loaded("actor") | {"type": "minion"}
    actor["system"] |= {"wounds": {"value": 2, "threshold": 4}, "groupSize": 5}
    actor["items"].append({"name": "Adversary", "type": "talent", "system": {"rank": 2}})
    actor["effects"] = [{"name": "Blessed", "changes": [{"key": "system.soak"}]}]
    wounds, effect = bring(json.dumps(actor)).fields_left_out
    assert "an entry is unharmed" in wounds and "the effect Blessed" in effect
    wanted = {"side": "foes", "soak": "1", "defence": ("1", "0"), "threshold": "4", "size": "5"}
    wanted |= {"skills": "Melee (Light), Ranged", "adversary": "2", "wounds": "0"}
    assert part(sheet("Ferry Pilot"), wanted) == wanted


CLERK = loaded("adversaries")[2]
KNIFE = {"name": "Rifle", "skill": "Melee", "damage": 3, "critical": 3, "range": "Engaged"}


@pytest.mark.parametrize(
    ("change", "wanted", "said"),
    [
        ({"type": ""}, {"type": "rival"}, "read as a rival"),
        ({"type": None, "skills": ["Cool"]}, {"type": "minion"}, "read as a minion"),
        (
            {"type": "", "derived": {"soak": 1, "wounds": 8, "strain": 9}},
            {"type": "nemesis"},
            "strain",
        ),
        ({"skills": {"Vigilence": 2}}, {"skills": "Vigilance 2"}, "read as Vigilance"),
        ({"skills": {"Ranged: Ligth": 2}}, {"skills": "Ranged (Light) 2"}, "Ligth is read as"),
        ({"skills": {"Pilot: Barge": 2}}, {"skills": "Piloting: Barge 2"}, "read as Piloting"),
        ({"skills": {"Juggling": 2, "Cool": 1}}, {"skills": "Cool 1"}, "no skill Juggling"),
        ({"talents": ["Adversary $1"]}, {"adversary": "1", "talents": ""}, "gives no rank"),
        ({"derived": {"soak": "-", "wounds": None}}, {"soak": "1"}, "no soak or threshold"),
        ({"weapons": ["Rifle"]}, {"weapons": "Fists"}, "Rifle: it is only named"),
        ({"weapons": [KNIFE | {"range": "Orbit"}]}, {"weapons": "Fists"}, "not Orbit"),
        ({"weapons": [KNIFE | {"range": "Engaged/Short"}]}, {"weapons": "Rifle"}, "read as short"),
        ({"weapons": [KNIFE, KNIFE | {"skill": ""}]}, {"weapons": "Rifle"}, "it has no skill"),
    ],
)
def test_what_is_guessed_or_left_out_is_reported(bring, sheet, change, wanted, said):
    (line,) = bring(json.dumps([CLERK | change])).lines()[1:]
    assert said in line and "record 1 (Ledger Clerk)" in line
    assert part(sheet("Ledger Clerk"), wanted) == wanted


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (CLERK | {"name": "Odd", "derived": {"soak": "lots"}}, "(Odd): soak takes a whole number"),
        (CLERK | {"name": None}, "it has no name"),
        ({"name": "Odd"}, "(Odd): it has no characteristics"),
        ({"name": "Odd", "type": "vehicle", "system": {}}, "(Odd): its type is vehicle"),
        (7, "not an object"),
    ],
)
def test_a_broken_record_is_named_and_stops_no_other(bring, broken, cause):
    report = bring(json.dumps([broken, CLERK]))
    (said,) = report.left_out
    assert report.added == {"unit": 1} and said.startswith("record 1") and cause in said


def test_a_bare_weapon_is_looked_up_one_folder_up_and_then_in_the_library(bring, sheet, tmp_path):
    bring(source("weapons"), name="pack/weapons.json")
    assert bring(source("adversaries"), name="pack/foes/marsh.json").fields_left_out == []
    assert bring(source("adversaries"), name="elsewhere/marsh.json").known == 3
    (tmp_path / "pack/weapons.json").write_text("[{")
    (said,) = bring(source("adversaries"), name="pack/marsh.json").fields_left_out
    assert "weapons.json: its JSON breaks off" in said


def test_a_description_is_kept(bring, sheet):
    assert bring(json.dumps([CLERK | {"description": "Counts everything twice."}])).remarks == []
    assert sheet("Ledger Clerk")["description"] == "Counts everything twice."


def test_a_book_with_no_adversaries_is_no_failure(bring):
    report = bring('{"_meta": {}, "talent": []}')
    assert not report.failed and report.remarks == ["The book has no adversaries"]


SAVED = {
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16 and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": lambda text: text.replace("'", "’").encode("cp1252"),
    "keys in capitals": lambda text: re.sub(r'"[a-z-]+":', lambda key: key[0].upper(), text),
    "numbers as text": lambda text: re.sub(r": ([0-9]+)", r': " \1.0"', text),
    "curly quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text),
    "comments and last commas": lambda text: (
        "// mine\n" + text.replace("}\n", "},\n").rstrip(",\n")
    ),
    "fence": lambda text: f"```json\n{text}```",
}


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them_double_nothing(stocked, bring, form):
    for name, count in {"adversaries": 3, "book": 2, "actor": 1, "weapons": 2}.items():
        report = bring(content := SAVED[form](source(name)))
        guessed = form == "Windows-1252" and not content.isascii()
        assert report.known == count
        checks = [re.sub("(?<=Unicode),.*", "", line) for line in report.lines()[1:]]
        assert checks == ["  Check: it is not Unicode"] * guessed + [LEFT_OUT] * (name == "book")


def test_a_genesys_roster(stocked, bring, sheet):
    header = "Name;Type;Minions;Threshold;Ranged (Light);Defense;Weapon;Wounds\n"
    report = bring(header + "Reavers;Minion;4;5;1;1;peat spade;2\n")
    assert (report.rules, report.lines()[1:]) == ("genesys", [])
    wanted = {"size": "4", "defence": ("1", "1"), "weapons": "Peat spade", "wounds": "2"}
    copy = sheet("Reavers")
    assert part(copy, wanted) == wanted and copy["skills"].startswith("Ranged (Light)")


def test_a_characters_bad_brawn_is_not_blamed_on_its_soak(bring):
    actor = {"name": "Ana", "type": "character", "system": {"characteristics": {"brawn": "lots"}}}
    (why,) = bring(json.dumps(actor)).left_out
    assert why.endswith("brawn takes a whole number, not lots")


@pytest.mark.parametrize(
    ("change", "wanted"),
    [
        ({"derived": CLERK["derived"] | {"defense": []}}, {"defence": ("0", "0")}),
        ({"derived": CLERK["derived"] | {"defense": [[1], {}]}}, {"defence": ("1", "0")}),
        ({"derived": CLERK["derived"] | {"soak": "[4]"}}, {"soak": "4"}),
        (
            {"skills": {"Lore": 2, "Education": 1}},
            {"skills": "Education (Intellect) 1, Lore (Intellect) 2"},
        ),
        ({"skills": {"Outer Rim": 3}}, {"skills": "Outer Rim (Intellect) 3"}),
    ],
)
def test_an_oddly_written_value_comes_in(bring, sheet, change, wanted):
    assert len(bring(json.dumps([CLERK | change])).lines()) == 1
    assert part(sheet("Ledger Clerk"), wanted) == wanted


@pytest.mark.parametrize(
    ("given", "band"),
    [("[Medium]", "medium"), ("Engaged,", "engaged"), (["Long"], "long"), ("Short range", "short")],
)
def test_a_range_is_read_whatever_stands_around_it(bring, saves, given, band):
    assert len(bring(json.dumps([KNIFE | {"range": given, "critical": "3,"}])).lines()) == 1
    (entry,) = saves.library("genesys").search("")
    assert f"crit 3 · range {band}" in entry.about
