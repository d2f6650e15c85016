"""A character's stunts, and the two aspects that have a role."""

from fractions import Fraction

import pytest

from tests.rules.fate.fights import held, prepared, started
from tests.rules.reading import lines_of
from tracker.engine.effects import catalogue

OWL = 'effect "Night Owl" on=overcome,stealth bonus=2 ask=yes text="at night"'
KNIFE = "effect Backstab on=attack,fight instead=stealth"


def test_a_bonus_is_offered_with_its_situation_and_counts_only_if_taken():
    table = started(
        "overcome Lara stealth 2", before=f'{OWL} · set Lara stealth=1 stunts="Night Owl",Dull'
    )
    assert [(a["command"], a["why"]) for a in table.state["actions"]][1] == (
        'use "Night Owl" by=Lara',
        "+2 to overcome with Stealth, at night",
    )
    assert "+2 for Night Owl: Good (+3)" in table("use Night Owl · dice 0000")
    assert "Stealth: Average (+1)" in table("undo · undo · dice 0000")


def test_one_skill_stands_in_for_another():
    table = started(before=f"{KNIFE} · set Lara stealth=5 stunts=Backstab")
    assert table.odds("attack Lara Queen fight against=4").chance == Fraction(50, 81)
    assert "Superb (+5) Stealth, in place of Fight by Backstab" in table("attack Lara Queen fight")
    assert "Good (+3) Fight" in table("undo · overcome Lara fight 2")


def test_a_stand_in_may_be_asked_about_and_limited_to_so_many_a_session():
    table = started(before=f"{KNIFE} ask=yes uses=1/session · set Lara stealth=5 stunts=Backstab")
    assert "Superb (+5) Stealth" in table("attack Lara Queen fight against=9 · use Backstab")
    table("result 5 · done · set Lara acted=no")
    assert "Good (+3) Fight" in table("attack Lara Queen fight")
    assert "use Backstab" in table("undo · session · attack Lara Queen fight").replace("Lara ", "")


def test_a_stand_in_serves_a_defence_and_an_enemys_keeps_its_name_from_the_players():
    table = started(before="effect Bulk on=defend,athletics instead=will · set Queen stunts=Bulk")
    assert "Good (+3) Will, in place of Athletics by Bulk" in table(
        "attack Lara Queen result=2 · dice 0000"
    )
    assert "Bulk" not in table.log(players=True)


def test_a_stand_in_names_a_skill_and_says_so_on_the_card():
    table = prepared(
        f"{KNIFE} · set Lara stunts=Backstab,Contacts Everywhere".replace(
            "Contacts Everywhere", '"Old Friends"'
        )
    )
    table.refuses("effect Odd instead=juggling", "instead has no juggling")
    assert lines_of(table, "Lara")[-2:] == [
        "Backstab Stealth in place of Fight to attack",
        "Old Friends (the GM applies it)",
    ]


def test_a_stunt_may_give_a_second_aspect():
    table = started(before="effect Thorough on=advantage second=1 · set Lara stunts=Thorough")
    table("advantage Lara notice Queen Limp second=Scarred result=3 against=1 · done")
    assert held(table, "Queen") == {"Limp": 1, "Scarred": 0}
    table.refuses("advantage Tony notice 2 Edge second=More", "takes a stunt")


def test_the_squads_six_are_rows_of_clauses():
    rows = catalogue.known(prepared().fight).of_kind("stunt")
    assert [(len(row.clauses), row.by_rule) for row in rows] == [(1, False)] * 6


@pytest.mark.parametrize("deed", ["defend 2", "overcome 2", "advantage 2"])
def test_blitzkrieg_serves_only_an_attack_or_a_plan(deed):
    table = started("squad Defenders stunt=blitzkrieg")
    table.refuses(f"rally Lara operations {deed} stunt=yes", "to attack or plan")
    table("turn Queen").strip()
    table.refuses("attack Queen Lara defend=operations stunt=yes", "to attack or plan")


def test_concept_and_trouble_mark_two_aspects_which_come_first():
    table = prepared("add Bo side=players concept=Chef trouble=Debts aspects=Tall")
    roles = [(each["name"], each["role"]) for each in table.unit("Bo")["aspects"]]
    assert sorted(roles, key=str) == [("Chef", "concept"), ("Debts", "trouble"), ("Tall", None)]
    assert table.field("Bo", "aspects") == "Chef, Debts, Tall"
    table("set Bo concept=Tall · set Bo trouble=Gout")
    assert table.field("Bo", "aspects") == "Tall, Gout, Chef"
    assert lines_of(table, "Bo")[0] == "Tall (concept) Gout (trouble) Chef"


@pytest.mark.parametrize(
    ("clause", "said"),
    [
        ("on=advantage,lore bonus=2", "+2 to create an advantage with Lore"),
        ("on=attack|defend,fight bonus=1", "+1 to attack or defend with Fight"),
        ("on=lore|crafts bonus=-1", "-1 with Lore or Crafts"),
        ("on=athletics instead=will", "Will in place of Athletics"),
        ("on=overcome,contest bonus=2", "+2 bonus on its rolls (overcome, contest)"),
        ("on=attack,fight bonus=1 damage=1", "+1 bonus, +1 damage on its attacks (fight)"),
    ],
)
def test_the_usual_stunts_are_worded_as_in_the_book_and_no_other_loses_a_word(clause, said):
    table = prepared(f"effect Knack {clause} · set Lara stunts=Knack")
    assert lines_of(table, "Lara")[-1] == f"Knack {said}"


@pytest.mark.parametrize(
    ("price", "is_offered"),
    [
        ("cost=fate:1", True),
        ("uses=1/session", True),
        ("cost=fate:1 ask=no", False),
        ("cost=powder:1", False),
        ("uses=1/scene", False),
    ],
)
def test_what_is_a_players_to_spend_is_offered_unless_the_gm_says_otherwise(price, is_offered):
    fury = f"counter powder max=3 · effect Fury on=attack bonus=2 {price} · set Lara stunts=Fury"
    table = started(before=fury)
    assert ("+2 for Fury" in table("attack Lara Queen fight")) != is_offered
    assert ("Does Lara use Fury?" in table.state["waiting"]["text"]) == is_offered


@pytest.mark.parametrize(("judged", "waits"), [("yes", True), ("no", False)])
def test_the_gm_is_asked_whether_an_npcs_stunt_fits_if_it_is_judged(judged, waits):
    lurk = f"effect Lurk on=attack bonus=2 ask=yes judged={judged} · set Queen stunts=Lurk"
    table = started("!attack Queen Lara fight", before=f"option dice=players · {lurk}")
    assert ("Does Queen use Lurk?" in table.state["waiting"]["text"]) == waits
