"""The dice, the ladder, and the table of the four actions."""

from fractions import Fraction
from itertools import product

import pytest

from tests.rules.fate.fights import held, prepared, started, ticked
from tests.table import Table
from tracker.rules.fate.rolls.ladder import rung, spread

WORDS = "Terrible Poor Mediocre Average Fair Good Great Superb Fantastic Epic Legendary"


def test_the_ladder():
    for number, word in enumerate(WORDS.split(), -2):
        assert rung(number) == f"{word} ({number:+})"
    assert (rung(9), rung(-3)) == ("beyond Legendary (+9)", "below Terrible (-3)")


def test_four_dice_fall_in_81_ways():
    assert [spread(0, 1)[total] * 81 for total in range(-4, 5)] == [1, 4, 10, 16, 19, 16, 10, 4, 1]


def test_odds_are_the_share_of_all_faces_that_succeed():
    table, wins = started(), 0
    odds = table.odds("overcome Lara athletics 3")
    table("overcome Lara athletics 3")
    for faces in product("+0-", repeat=4):
        said = table(f"dice {''.join(faces)} · done")
        wins += "Lara: success" in said
        table("undo · undo")
    assert odds.chance == Fraction(wins, 81) == Fraction(15, 81)


def test_the_odds_of_an_attack_take_in_both_rolls():
    shifts = [2 + sum(faces) for faces in product((-1, 0, 1), repeat=8)]
    odds = started().odds("attack Lara Queen fight")
    assert odds.chance == Fraction(sum(n > 0 for n in shifts), 3**8)
    assert odds.expected == Fraction(sum(n for n in shifts if n > 0), 3**8)


@pytest.mark.parametrize("answer", ["dice ++00", "dice + 0 + 0", "result 4", "result great"])
def test_a_roll_is_answered_with_faces_a_total_or_a_word(answer):
    table = started("overcome Lara athletics fair")
    assert table.waiting["dice"] == "4dF"
    assert "Great (+4) against Fair (+2): success" in table(answer)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("++0-", "dice"), ("0000", "dice"), ("0", "result"), ("-1", "result"), ("great", "result")],
)
def test_bare_typing_at_a_roll(typed, meant):
    fight = started("overcome Lara athletics 2").fight
    assert fight.top.readings(fight, typed) == (f"{meant} {typed}",)


def test_bad_faces_and_results_are_refused():
    table = started("overcome Lara athletics 2")
    table.refuses("dice ++0", "4")
    table.refuses("dice 1234", "+, 0 or -")
    table.refuses("result splendid", "a word of the ladder")
    started().refuses("overcome Lara athletics 99", "a difficulty takes")
    started().refuses("overcome Lara juggling 2", "skill")


def test_a_result_that_the_dice_cannot_make_is_applied_with_a_warning():
    said = started()("overcome Lara athletics 2 result=7 · done")
    assert "Warning: Epic (+7) is out of reach" in said
    assert "success with style" in said


@pytest.mark.parametrize(
    ("result", "outcome", "boosts"),
    [
        (1, "failure, or success at a serious cost", {}),
        (2, "a tie, so success at a minor cost", {}),
        (3, "success", {}),
        (4, "success", {}),
        (5, "success with style", {"Boost": 1}),
    ],
)
def test_overcome(result, outcome, boosts):
    table = started(f"overcome Lara athletics 2 result={result} · done")
    assert f"Lara: {outcome}" in table.log().splitlines()
    assert held(table, "Lara") == boosts


def test_an_overcome_may_be_opposed_lead_to_a_zone_and_clear_an_aspect():
    table = started(before='zone Roof · aspect "On Fire"')
    table.refuses("overcome Lara athletics 2 clear=Huge", "only a situation aspect")
    table.refuses("overcome Lara athletics Lara", "both sides")
    table('overcome Lara athletics Queen defend=fight to=Roof clear="On Fire" · dice ++++')
    assert "Great (+4) Fight" in table.waiting["text"]
    table("dice 0000 · done")
    assert table.unit("Lara")["zone"] == "Roof"
    assert "On Fire" not in table.pane("Formations")


@pytest.mark.parametrize(
    ("result", "shown"),
    [
        (2, "High Ground (boost) for Lara"),
        (3, "High Ground: 1 free for players"),
        (4, "High Ground: 1 free for players"),
        (5, "High Ground: 2 free for players"),
    ],
)
def test_creating_an_advantage(result, shown):
    table = started(f'advantage Lara notice 2 "High Ground" result={result} · done')
    assert shown in table.pane("Formations")


@pytest.mark.parametrize(("result", "free"), [(2, 1), (3, 1), (5, 2)])
def test_an_advantage_on_an_existing_aspect_gives_free_invokes_even_on_a_tie(result, free):
    table = started(f"advantage Lara notice 2 huge result={result} · done")
    assert f"Huge on Queen: {free} free for players" in table.pane("Formations")
    assert held(table, "Lara") == {}


def test_a_failed_advantage_is_nothing_or_a_free_invoke_for_the_other_side():
    table = started('advantage Lara notice 2 "High Ground" result=1 · done')
    assert table.offered == ["done", "backfire"]
    table("done")
    assert "High Ground" not in table.pane("Formations")
    table("undo · backfire")
    assert "High Ground: 1 free for aliens" in table.pane("Formations")


def test_an_opposed_advantage_lands_on_the_opponent_who_may_defend_with_style():
    table = started("advantage Lara fight Queen Tripped result=3 against=1 · done")
    assert held(table, "Queen") == {"Tripped": 1}
    table = started("advantage Lara fight Queen Tripped result=0 against=3 · done · done")
    assert held(table, "Queen") == {"Boost": 1}


@pytest.mark.parametrize(
    ("result", "lara", "queen", "hit"),
    [
        (-1, {}, {"Boost": 1}, 0),
        (0, {}, {}, 0),
        (1, {}, {}, 0),
        (2, {"Boost": 1}, {}, 0),
        (3, {}, {}, 1),
        (4, {}, {}, 2),
        (5, {}, {}, 3),
    ],
)
def test_attack_and_defend(result, lara, queen, hit):
    table = started(f"attack Lara Queen result={result} against=2 · done")
    assert (held(table, "Lara"), held(table, "Queen")) == (lara, queen)
    waiting = table.waiting and table.waiting["text"]
    assert waiting == (f"Queen must absorb a {hit}-shift hit" if hit else None)


def test_a_hit_with_style_may_trade_a_shift_for_a_boost():
    started("attack Lara Queen result=4 against=2").refuses("trade", "3 or more")
    table = started("attack Lara Queen result=5 against=2 · trade · absorb Queen")
    assert held(table, "Lara") == {"Boost": 1}
    assert ticked(table, "Queen") == [2]


@pytest.mark.parametrize(
    ("words", "defence", "track"),
    [
        ("fight", "Average (+1) Athletics", "physical"),
        ("fight defend=fight", "Great (+4) Fight", "physical"),
        ("fight defend=lore", "Mediocre (+0) Lore", "physical"),
        ("provoke", "Good (+3) Will", "mental"),
        ("fight track=mental", "Good (+3) Will", "mental"),
    ],
)
def test_the_defence_and_the_track(words, defence, track):
    table = started(f"attack Lara Queen {words} result=4")
    assert defence in table.waiting["text"]
    table("result 3 · absorb Queen")
    assert ticked(table, "Queen", track) == [1]


def test_the_gms_dice_are_rolled_after_the_players_are_asked_for():
    table = started("option dice=players · turn Queen · attack Queen Lara")
    assert table.waiting["text"].startswith("Lara defends against Queen")
    assert "Queen rolls" in table("result 2")


def test_rolls_outside_a_conflict_need_no_turn_but_an_attack_does():
    table = prepared("overcome Mich athletics 2 result=3 · overcome Mich athletics 2 result=3")
    table("done")
    assert table.log().count("Mich: success") == 2
    table.refuses("attack Lara Queen", "has not started")


def test_a_pc_with_only_a_name_is_never_decided_on_a_guess():
    table = Table("fate", "add Ana side=players · add Ogre side=foes notice=1 · start")
    assert table.field("Ana", "fight") == "?"
    assert "Ana's Athletics as +0" in table("odds attack Ogre Ana")
    table("attack Ogre Ana result=4 against=-20 · done")
    assert not table.unit("Ana")["out"]
    table("undo · undo · attack Ogre Ana result=4 against=0 · absorb Ana box=4")
    assert ticked(table, "Ana") == [4]
    assert "Warning" not in table("attack Ana Ogre result=8")
    assert "with Fight, taken as +0" in table("undo · attack Ana Ogre · dice")


def test_a_rating_given_with_a_roll_is_remembered():
    table = Table("fate", "add Ana side=players · overcome Ana drive 2 rating=3")
    assert "Great (+4) against" in table("dice +000")
    assert table.field("Ana", "drive") == "3"


def test_a_complete_sheet_has_no_unknown_skills_and_may_have_its_own():
    table = Table("fate", "add Ana side=players complete=yes skills=pilot:3")
    assert table.field("Ana", "lore") == "0"
    assert table.odds("overcome Ana pilot 2").chance == Fraction(50, 81)


def test_a_unit_named_like_a_difficulty_can_still_oppose():
    table = prepared("add Great side=aliens")
    assert "against Great (+4)" in table("overcome Lara athletics great")
    table("undo · overcome Lara athletics @great result=1")
    assert table.waiting["text"].startswith("Great defends")


@pytest.mark.parametrize(
    ("typed", "total"),
    [("4", "Great (+4)"), ("-1", "Poor (-1)"), ("0", "Mediocre"), ("+++0", "+5")],
)
def test_a_bare_number_at_a_waiting_roll_is_its_result(typed, total):
    table = started()
    table.refuses(typed, "there is no command")
    table("overcome Lara athletics 9")
    table.refuses("+++++", "4")
    assert total in table(typed).replace("−", "-").splitlines()[0]


def test_skills_are_taken_as_a_sheet_lists_them():
    table = Table("fate", 'add Ana side=players skills="Fight 4","Star Pilot +3"')
    fields = table.unit("Ana")["fields"]
    assert (fields["fight"], fields["skills"]) == ("4", "star pilot:3")
    table.refuses('set Ana skills="Fight 4 Shoot 3"', "such as pilot:3")
