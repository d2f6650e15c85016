import pytest

from tracker.api import Table, View
from tracker.engine.display import asking

DUEL = (
    "weapon Blade skill=melee damage=5 · add Ana side=players brawn=3 skills=melee:1 weapons=Blade"
    " · add Orc weapons=Blade · option dice=auto · start · option dice=ask"
)


def asked(table):
    view = View(table.fight, players=True)
    return [view.plain(text) for text in asking.of_the_players(view)]


def test_a_player_is_told_which_dice_to_pick_up():
    question, dice = asked(Table("genesys", f"{DUEL} · !attack Ana Orc range=engaged"))
    assert "Ana" in question
    assert dice == "Roll PAADD: 1 yellow, 2 green and 2 purple"


def test_then_what_can_be_spent():
    _, spends = asked(Table("genesys", f"{DUEL} · !attack Ana Orc range=engaged · result 1s 3a"))
    assert "Critical (3 advantage)" in spends


def test_an_enemys_dice_are_not_told():
    table = Table("genesys", f"{DUEL} · !attack Orc Ana range=engaged")
    assert not any("Roll" in text for text in asked(table))


def test_a_hidden_enemys_roll_is_not_told_at_all():
    table = Table("genesys", f"{DUEL} · set Orc hidden=yes · !attack Orc Ana range=engaged")
    assert table.fight.waiting
    assert asked(table) == []


@pytest.mark.parametrize(
    ("rules", "usual", "keen", "dice"),
    [
        ("genesys", "willpower=2", "willpower=4", "Ana AA · Cy AA · Bo AAAA"),
        ("genesys", "", "willpower=4", "Bo AAAA"),  # no dice are guessed for a PC with no sheet
        ("plain", "", "", "Roll 1d20"),
    ],
)
def test_a_shared_roll_names_all_who_have_still_to_roll(rules, usual, keen, dice):
    table = Table(
        rules,
        f"add Orc · add Ana,Cy side=players {usual} · add Bo side=players {keen}"
        " · add Spy side=players hidden=yes · start",
    )
    assert asked(table) == ["Initiative: Ana, Cy and Bo to roll", dice]
    table("dice for=Cy")
    assert asked(table)[0] == "Initiative: Ana and Bo to roll"
    table("dice for=Ana")
    assert asked(table)[0].startswith("Bo rolls")


def test_two_seated_armies_are_both_named():
    armies = "add A side=red · add B side=blue · seat Red red · seat Blue blue · start"
    assert asked(Table("skirmish", armies)) == ["Initiative: red and blue to roll"]
