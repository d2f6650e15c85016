from fractions import Fraction

import pytest

from bench import rolls
from tests.table import Table
from tracker.engine.play.offers import offers

ANA = "add Ana side=players hp=10 defence=14 bonus=3 damage=1d8+1"
ORC = "add Orc hp=9 defence=13 bonus=4 damage=5"


def duel(ana=ANA, orc=ORC, more=""):
    return Table("plain", f"option order=elective · {ana} · {orc} · {more} · start")


@pytest.mark.parametrize(("dice", "hp"), [("dice 10 · dice 6", 2), ("dice 9", 9)])
def test_the_check_plus_the_bonus_must_reach_the_defence(dice, hp):
    table = duel()
    table(f"attack Ana Orc · {dice}")
    assert (table.waiting, table.counter("Orc", "hp")) == (None, hp)


def test_a_called_total_and_a_called_damage_are_final():
    table = duel(more="tag Ana Blessed · tag Ana Weakened")
    assert "a miss" in table("attack Ana Orc result=12 damage=4")
    table("!attack Ana Orc result=13 damage=4")
    assert table.counter("Orc", "hp") == 5


def test_the_targets_own_effects_count_against_a_called_result():
    table = duel(more="tag Orc Covered · tag Orc Resistant")
    assert "against 15 (+2 Covered)" in table("attack Ana Orc result=14 damage=4")
    table("!attack Ana Orc result=15 damage=4")
    assert table.counter("Orc", "hp") == 6


def test_a_total_that_the_dice_cannot_give_is_warned_of_unless_the_bonus_is_unknown():
    assert "1d20+3 cannot come to 24" in duel().run("attack Ana Orc result=24")
    assert "cannot" not in duel("add Ana side=players").run("attack Ana Orc result=24")


def test_the_odds_are_exact():
    odds = duel().odds("attack Ana Orc")
    assert (odds.chance, odds.expected) == (Fraction(11, 20), Fraction(11, 20) * Fraction(11, 2))


@pytest.mark.parametrize("trial", rolls.trials("plain"), ids=lambda trial: trial.name)
def test_the_odds_agree_with_rolls(trial):
    assert [each.agrees for each in rolls.compare("plain", trial, 400, 0)] == [True, True]


def test_too_many_dice_have_no_odds_and_are_still_rolled():
    table = duel(more="option check=900d100 dice=auto")
    assert table.state["actions"][0]["chance"] is None
    assert "a hit" in table("attack Ana Orc")


def test_one_action_a_turn():
    table = duel()
    table("attack Ana Orc result=4")
    table.refuses("attack Ana Orc", "has taken this turn's action")


def test_a_roll_goes_with_its_target():
    table = duel()
    table("attack Ana Orc · remove Orc")
    assert table.waiting is None


@pytest.mark.parametrize(("answer", "taken"), [("hits", 5), ("done", 0), ("next", 0)])
def test_an_unknown_defence_is_asked_about(answer, taken):
    table = duel("add Ana side=players", more="option dice=auto")
    table("attack Orc Ana result=19")
    assert table.waiting["text"] == "Does 19 hit Ana?"
    table(answer)
    assert table.counter("Ana", "taken") == taken


def test_a_called_damage_needs_no_defence():
    table = duel(orc="add Orc")
    table("attack Ana Orc result=5 damage=400")
    assert table.counter("Orc", "taken") == 400
    assert not table.unit("Orc")["out"]


def test_an_unknown_damage_is_asked_for_and_never_invented():
    table = duel("add Ana side=players")
    table("attack Ana Orc result=20")
    assert table.waiting["text"] == "Ana's damage to Orc"
    assert "nobody has given its dice" in table("dice")
    assert table.counter("Orc", "hp") == 9
    table("!attack Ana Orc result=20 · result 7")
    assert table.counter("Orc", "hp") == 2


def test_a_reaction_comes_before_the_hit_that_would_fell():
    parry = "effect Parry on=hit damage=-3 ask=yes cost=hp:1 · set Ana traits=Parry hp=5"
    table = duel(more=parry)
    table("attack Orc Ana result=20")
    assert table.counter("Ana", "hp") == 5
    table("use Parry")
    assert table.counter("Ana", "hp") == 2


def test_the_players_read_no_figure_of_an_enemys():
    table = duel(more="option dice=ask")
    table("attack Orc Ana · dice 2 · attack Ana Orc result=15 damage=4")
    log = table.log(players=True).partition("Round 1")[2]
    assert "Ana attacks Orc: 15, a hit" in log
    assert not any(secret in log for secret in ("+4", "13", "5 left"))


def test_the_advice_finishes_the_weakest_and_spares_the_downed():
    table = duel(more="add Bo,Cy side=players hp=9 defence=14 · dmg Bo 7 · dmg Cy 9")
    table("turn Orc")
    assert table.offered[0] == "attack Orc Bo"
    table("turn Cy")
    assert table.offered[0] == "next"


@pytest.mark.parametrize(
    "line", ["option initiative=1d", "option check=banana", "set Orc damage=2x6", "option check=7"]
)
def test_a_roll_that_cannot_be_read_is_refused_as_it_is_set(line):
    duel().refuses(line, "cannot be rolled")


@pytest.mark.parametrize(
    ("condition", "on", "chance", "damage"),
    [
        ("Blessed 2", "Ana", 13, 5),
        ("Blinded", "Ana", 7, 5),
        ("Blinded", "Orc", 13, 5),
        ("Covered 2", "Orc", 7, 5),
        ("Frightened 3", "Ana", 8, 5),
        ("Prone", "Ana", 9, 5),
        ("Prone", "Orc", 13, 5),
        ("Resistant 2", "Orc", 11, 3),
        ("Stunned", "Orc", 13, 5),
        ("Unconscious", "Orc", 16, 5),
        ("Vulnerable", "Orc", 11, 6),
        ("Weakened", "Ana", 11, 4),
    ],
)
def test_each_condition_does_what_it_says(condition, on, chance, damage):
    odds = duel(more=f'set Ana damage=5 · tag {on} "{condition}"').odds("attack Ana Orc")
    assert (odds.chance * 20, odds.expected / odds.chance) == (chance, damage)


@pytest.mark.parametrize("condition", ["Stunned", "Unconscious"])
def test_some_bar_the_action(condition):
    duel(more=f"tag Orc {condition}").refuses("attack Orc Ana", "takes no action")


@pytest.mark.parametrize(("condition", "hp"), [("Bleeding 2", 3), ("Regenerating 3", 8)])
def test_some_work_each_turn(condition, hp):
    table = duel(more=f'dmg Orc 4 · tag Orc "{condition}"')
    table("next")
    assert table.counter("Orc", "hp") == hp


def test_a_unit_with_two_attacks_makes_both_in_each_of_its_turns():
    table = duel(ana=f"{ANA} attacks=2")
    table("attack Ana Orc result=1 · next · turn Orc · next")
    table("attack Ana Orc result=1 · attack Ana Orc result=1")
    table.refuses("attack Ana Orc result=1", "has taken this turn's action")


def test_each_of_several_attacks_says_which_it_is():
    table = duel(ana=f"{ANA} attacks=2")
    table("attack Ana Orc result=1")
    assert offers(table.fight)[0].cost == "2 of 2"
