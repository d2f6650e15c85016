"""One character of our own, in each of the layouts in which GMs hold such things."""

import pytest

from tests.cli.program import Program

FIELDS = {"fight": "4", "shoot": "3", "will": "3", "notice": "1", "skills": "sailing:2"}
FIELDS |= {"physical-boxes": "3", "mental-boxes": "4", "stunts": "Low Bridge, Heave!"}
ASPECTS = ["Queen of the Locks", "Owes the Guild", "My Barge, My Law"]
STUNTS = """Stunts:
Low Bridge. +2 to Fight when she creates an advantage on a moving deck, or in
a lock that is filling.
Heave! Once a scene, she moves a foe one zone.
"""
BLOCK = f"""Mara Quill
Aspects:

Queen of the Locks
Owes the Guild
My Barge, My Law

Skills:
Great (+4) Fight
Good (+3) Shoot and Will
Fair (+2) Sailing
Average (+1) Notice

Stress:\t3 physical boxes, 4 mental boxes
{STUNTS}"""
LAYOUTS = {
    "the book's": BLOCK,
    "no blank lines": BLOCK.replace("\n\n", "\n"),
    "labels": "MARA QUILL\nHigh Concept: Queen of the Locks\nTrouble: Owes the Guild\n"
    "Other Aspects: My Barge, My Law;\nSkills: Fight +4, Shoot +3, Will (+3), Sailing: Fair, "
    f"Notice 1\nPhysical Stress: [1][2][3]\nMental Stress: 1 2 3 4\n{STUNTS}",
    "a note": "Name: Mara Quill\nAspects: Queen of the Locks; Owes the Guild; My Barge, My Law\n"
    "Skills: Great (+4) Fight; Good (+3) Shoot, Will; Fair (+2) Sailing; Average (+1) Notice\n"
    f"Stress: Physical □□□ Mental □□□□\n{STUNTS}",
    "run together": "Mara QuillAspects: Queen of the Locks; Owes the Guild; My Barge, My Law"
    "Skills: Great (+4) Fight,Good (+3) Shoot and Will,Fair (+2) Sailing,Average (+1) Notice\t"
    f"Stress:\t3 physical boxes, 4 mental boxes\t{STUNTS}",
    "a wiki": """# Mara Quill
She has run the locks for years.

## Aspects
- **High Concept**: _Queen of the Locks_
- **Trouble**: _Owes the Guild_
- _My Barge, My Law_

## Skills
| Great (+4) | Fight |
|---|---|
| Good / +3 | Shoot, Will |
| +2 | Sailing |
| Average | Notice |

## Stunts
* **Low Bridge:** +2 to Fight when she creates an advantage on a moving deck, or in a lock that
  is filling.
* **Heave!** Once a scene, she moves a foe one zone.

## Stress
Physical: OOO
Mental: OOOO

## Consequences
Mild (2):
Moderate (4):
Severe (6):
""",
}


def check(saves, fields, name="Mara Quill"):
    assert {key: fields[key] for key in FIELDS} == FIELDS and not fields["notes"]
    shown = Program(saves).here("library", "--show", name, "--json").json["cards"][0]["sections"]
    entries = {section["title"]: section["entries"] for section in shown}
    assert len(entries["Aspects"]) == 3
    assert all(each in str(entries["Aspects"]) for each in ASPECTS)
    assert "or in a lock that is filling" in entries["Stunts"][0]["text"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_character(saves, bring, fielded, layout):
    report = bring(LAYOUTS[layout])
    assert (report.added, report.remarks, report.fields_left_out) == ({"unit": 1}, [], [])
    check(saves, fields := fielded("Mara Quill", "fate"))
    if "Trouble" in LAYOUTS[layout]:
        assert [fields["concept"], fields["trouble"]] == ASPECTS[:2]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_several_blocks_of_any_layouts(saves, bring, fielded, between):
    blocks = [
        text.replace("Mara Quill", f"Mara {n}").replace("MARA QUILL", f"MARA {n}").strip()
        for n, text in enumerate(LAYOUTS.values())
    ]
    assert bring(between.join(blocks)).added == {"unit": len(blocks)}
    for name in (f"Mara {number}" for number in range(len(blocks))):
        check(saves, fielded(name, "fate"), name)


def test_the_nameless_and_the_supporting(bring, fielded):
    report = bring(
        "Dock Thug (Fair nameless NPC)\nFair (+2): Fight\nAverage (+1): Notice\nStress: 1 box\n\n"
        "Ferryman\nKnows Every Eddy\nGood (+3) Drive\nConsequences: Mild\n"
    )
    assert report.added == {"unit": 2}
    thug, ferryman = fielded("Dock Thug", "fate"), fielded("Ferryman", "fate")
    assert (thug["nameless"], thug["fight"], thug["physical-boxes"]) == ("fair", "2", "1")
    assert (ferryman["supporting"], ferryman["aspects"]) == ("yes", "Knows Every Eddy")


def test_an_accelerated_mook_under_a_heading(bring, fielded):
    bring(
        "# Along the canal\n\nThey come at night.\n\nEel Swarm\nSlippery\n"
        "Skilled (+2) at: biting, hiding in weeds\nBad (-2) at: climbing\n"
    )
    assert fielded("Eel Swarm", "fate")["skills"] == "biting:2, hiding in weeds:2, climbing:-2"


def test_a_remark_among_the_skills_loses_none(bring, fielded):
    bring(BLOCK.replace("(+4) Fight", "(+4) Fight [Note: only with a pole]"))
    fields = fielded("Mara Quill", "fate")
    assert (fields["fight"], fields["notes"]) == ("4", "Note: only with a pole")


@pytest.mark.parametrize(
    ("was", "now", "reason"),
    [
        ("Great (+4)", "Great (+3)", "the ladder has Great (+4)"),
        ("Sailing", "Fight", "gives Fight two ratings"),
        ("Stunts:", "Refresh: plenty\nStunts:", "refresh takes a whole number"),
    ],
)
def test_a_figure_that_cannot_be_read_is_never_invented(bring, was, now, reason):
    report = bring(BLOCK.replace(was, now))
    assert report.failed and reason in report.left_out[0]


def test_what_is_not_read_goes_to_the_notes(bring, fielded):
    report = bring(BLOCK.replace("Fair (+2) Sailing", "Fair (+2) when she poles a barge upstream"))
    assert "not read, and kept in its notes" in report.remarks[0]
    assert fielded("Mara Quill", "fate")["notes"] == "Fair (+2) when she poles a barge upstream"


STUNT = "Low Bridge: +2 on a deck, or in a lock that is filling."
SHEETS = {
    "a row": "Name,High Concept,Trouble,Aspect 3,Fight,Shoot,Will,Notice,Skills,Stunts,"
    "Physical Stress,Mental Stress\nCanal folk,,,\n"
    'Mara Quill,Queen of the Locks,Owes the Guild,"My Barge, My Law",Great (+4),+3,Good,1,'
    f'Sailing (+2),"{STUNT}; Heave!",3,4\n',
    "a column": "Name,Mara Quill\nAspects,\nHigh Concept,Queen of the Locks\n"
    'Trouble,Owes the Guild\nAspect,"My Barge, My Law"\nSkills,\nGreat (+4),Fight\n'
    "Good (+3),Shoot\n,Will\nFair (+2),Sailing\nAverage (+1),Notice\n"
    f'Stunts,\n,"{STUNT}"\n,Heave!\nStress,"3 physical, 4 mental"\n',
}


@pytest.mark.parametrize("layout", SHEETS)
def test_a_sheet_in_the_books_words(saves, bring, fielded, layout):
    report = bring(SHEETS[layout])
    assert (report.rules, report.added, report.fields_left_out) == ("fate", {"unit": 1}, [])
    check(saves, fields := fielded("Mara Quill", "fate"))
    assert [fields["concept"], fields["trouble"]] == ASPECTS[:2]


@pytest.mark.parametrize(
    ("title", "name"), [("Queen of the Locks", "Mara Quill"), ("Junior", "Mara Quill, Junior")]
)
def test_an_aspect_after_the_name_is_no_part_of_it(saves, bring, title, name):
    bring(BLOCK.replace("Mara Quill", f"Mara Quill, {title}"))
    assert [entry.ref for entry in saves.library("fate").search("Mara")] == [name]
