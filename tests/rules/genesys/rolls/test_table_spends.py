"""The spends that change how things stand, and those that the table invents."""

import pytest

from tracker.engine.play import interpreter
from tracker.engine.play.offers import offers


def test_spend_other_pays_logs_and_offers_a_tag(four):
    four("attack Ash Vale result=4a")
    assert "Ash: shoots out the lights" in four('spend other 3a "shoots out the lights"')
    assert four.waiting["text"].endswith("1 advantage")
    four(next(each for each in four.offered if each.startswith("tag")))
    assert four.tags("Vale") == ["shoots out the lights"]
    assert not any(each.startswith("tag") for each in four.offered)


def test_the_tag_is_offered_with_nothing_left_and_any_command_passes_it(four):
    four("attack Ash Vale result=2h · spend other 2h the floor gives way")
    assert four.offered == ["done", 'tag Vale "the floor gives way" lasts=fight']
    assert four(four.offered[1]) and four.waiting is None
    assert four("undo · next") and four.active == ["Vale"]


@pytest.mark.parametrize(
    ("cost", "rule"),
    [
        *[
            ("3a", "the roll has 2 advantages"),
            ("1h", "that costs 1 threat"),
            ("t", "costs 1 Triumph"),
        ],
        *[("2s", "takes symbols"), ("2", "takes symbols"), ("ah", "takes symbols")],
    ],
)
def test_spend_other_takes_only_symbols_that_are_there(four, cost, rule):
    four("attack Ash Vale result=2a1d")
    four.refuses(f"spend other {cost} anything", rule)


@pytest.mark.parametrize("result", ["1a", "1h", "t", "d", "4s6a2t1d"])
def test_the_likely_few_come_first_every_spend_has_its_price_and_other_is_always_there(
    four, result
):
    four(f"attack Ash Vale result={result}")
    listed = offers(four.fight)
    done = four.offered.index("done")
    assert done <= 4
    assert listed[done + 1].command.startswith("spend other")
    assert all(offer.cost for offer in listed if offer.command != "done")


def test_negate_takes_the_targets_defence_for_this_round(four):
    four("set Vale ranged-defence=2 · tag Vale cover 3 · attack Ash Vale result=3a · spend negate")
    assert four("next · next") and four.dice("attack Bo Vale") == "AADD"
    assert four.next_round().dice("attack Bo Vale") == "AADDSSS"


def test_the_roller_gains_1_defence(four):
    four("attack Ash Vale result=3a · spend defence · next")
    assert four.dice("attack Vale Ash") == "AADDS"


def test_disarm_drops_the_weapon_last_used(four):
    four("next · attack Vale Ash weapon=Axe result=- · next")
    assert "Vale's Axe is dropped" in four("attack Bo Vale result=3a · spend disarm")


@pytest.mark.parametrize(
    ("result", "spend", "unit", "dice"),
    [
        ("t", "upgrade Bo", "Bo", "PAD"),
        ("t", "harder", "Vale", "AAC"),
        ("d", "worse", "Ash", "AAC"),
    ],
)
def test_a_triumph_or_a_despair_upgrades_one_later_check(four, result, spend, unit, dice):
    four(f"attack Ash Vale result={result} · spend {spend}")
    check = f"check {unit} cool 1 free=yes"
    assert four.dice(check) == dice
    assert four(f"{check} result=-") and four.dice(check) == "AAD"


@pytest.mark.parametrize("what", ["cover", "aim", "guard"])
def test_1_threat_loses_cover_aim_or_guard(four, what):
    four("check Ash cool free=yes result=1h")
    four.refuses(f"spend lose {what}", f"no {what} to lose")
    four(f"{what} Ash · check Ash cool free=yes result=1h · spend lose {what}")
    assert four.tags("Ash") == []


def test_2_threat_give_a_foe_one_free_manoeuvre_now(four):
    four("attack Ash Vale result=2h · spend opportunity · move Vale Ash short")
    four.refuses("cover Vale", "Ash has the turn")
    four("next · cover Vale")
    assert four.strain("Vale") == 0


def test_3_threat_lay_the_roller_prone(four):
    four("attack Ash Vale result=3h · spend prone")
    assert four.tags("Ash") == ["prone"]


def test_a_despair_empties_or_damages_the_weapon(four):
    four("attack Ash Vale result=2d · spend ammo · spend damaged")
    assert "Rifle is out of ammunition" in four.next_round()("attack Ash Vale")
    assert four.waiting["dice"] == "AAADDS"
    four("undo")
    assert not any(each.startswith("attack") and "Rifle" in each for each in four.offered)


def test_the_boost_for_the_next_ally_passes_over_the_roller(four):
    four("attack Ash Vale result=1a · spend boost · check Ash cool 0 free=yes result=-")
    assert (four.dice("check Ash cool 0 free=yes"), four.dice("check Bo cool 0")) == ("AA", "AAB")


@pytest.mark.parametrize(
    ("letters", "result"), [("st", "1h"), ("o", "2h"), ("h", "2h"), ("c", "t")]
)
def test_first_letters_keep_their_meaning(four, letters, result):
    four(f"attack Ash Vale result={result}")
    assert "spent" in four(f"spend {letters}")


def test_the_manoeuvre_that_an_opportunity_gives_is_listed_as_free(four):
    four("attack Ash Vale result=2h · spend opportunity Vale")
    aim = interpreter.read(four.fight, "aim Vale").action
    assert aim.cost(four.fight) == "free"
