"""What a shot says as it goes: in the log, at the prompt and in its form."""

from tracker.engine.display import working
from tracker.engine.view.view import View
from tracker.rules.skirmish.combat.fire import Fire
from tracker.rules.skirmish.scene.movement import Move


def test_a_stable_shot_with_a_save_fits_the_six_lines_of_a_small_log(duel):
    table = duel("set Bo cover=soft · prone Ana · fire Ana Bo 10")
    table("dice 1 5 · reroll 1 · dice 4 · dice 2")
    assert table.log().splitlines()[-6:] == [
        "Ana fires at Bo",
        "Carbine, 10″, Stable, soft cover",
        "2d6 [1 5] = 6: a pin",
        "reroll [5 4] = 9 → a hit for 1",
        "soft cover 5+ [2]: no help",
        "Bo loses 1 Composure, to 3 of 4",
    ]


def test_each_roll_says_who_rolls_and_what_is_needed(duel):
    table = duel("set Bo cover=hard · prone Ana · fire Ana Bo 30")
    asked = []
    for answer in ("dice 1 5 · reroll 1", "dice 4", "dice 6"):
        table(answer)
        asked.append(table.waiting["text"])
    assert asked == [
        "Ana rerolls, keeping the 5",
        "Ana fires at Bo: range (pin 4+, hit 6+)",
        "Bo saves: hard cover 3+",
    ]


def test_a_stand_in_weapon_is_named_once(duel):
    table = duel("set Ana side=players weapon=? prone=yes · !fire Ana Bo")
    assert table("dice 1 5 · reroll 1 · dice 4").count("no weapon given") == 1


def test_every_optional_box_of_a_form_says_what_blank_means(duel):
    assert {*Fire(1, 3).assumed(duel().fight)} == {*Fire.__struct_fields__} - {"actor", "target"}
    assert {*Move(1).assumed(duel().fight)} == {*Move.__struct_fields__} - {"actor"}


def test_a_folded_log_keeps_the_reroll_that_overturns_a_miss(duel):
    table = duel("prone Ana · fire Ana Bo 10 · dice 1 4 · reroll 1")
    before = len(table.lines())
    table("dice 6")
    kept = working.left_out(table.lines()[before:])
    assert View(table.fight).plain(kept[0].parts) == "→ a hit for 1"
