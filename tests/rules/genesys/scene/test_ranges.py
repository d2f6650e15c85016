"""Engagement, reach and moving."""

import pytest


@pytest.mark.parametrize(("weapon", "dice"), [("Rifle", "AAADDDD"), ("Pistol", "AAADDD")])
def test_a_shot_from_within_a_melee_is_harder_by_its_hands(four, weapon, dice):
    four("range Ash Thug engaged")
    assert four.dice(f"attack Ash Vale weapon={weapon} range=medium") == dice


def test_an_engaged_ally_makes_no_shot_harder(four):
    four("range Ash Bo engaged")
    assert four.dice("attack Ash Vale range=medium") == "AAADD"


def test_any_engaged_enemy_bars_gunnery(armed):
    four = armed("", "skill=gunnery range=long")
    four("range Ash Thug engaged")
    four.refuses("attack Ash Vale range=medium", "gunnery cannot be used while Ash is engaged")
    assert four.offered[0] == "move Ash Thug short"


def test_the_engaged_enemy_has_one_boost_against_the_shooter_while_they_stay_engaged(four):
    four("range Ash Thug engaged · attack Ash Vale range=medium result=- · next · turn Thug")
    assert (four.dice("attack Thug Ash"), four.dice("attack Thug Bo")) == ("AABDD", "AADD")
    four("range Ash Thug short · range Ash Thug engaged")
    assert four.dice("attack Thug Ash") == "AADD"
    four("undo · undo · attack Thug Ash result=-")
    assert four.dice("!attack Thug Ash") == "AADD"


def test_a_despair_sends_a_shot_into_the_ally(four):
    four("range Bo Vale engaged · attack Ash Vale range=medium result=3s1d")
    assert (four.wounds("Vale"), four.wounds("Bo"), four.waiting) == (0, 8, None)


def test_a_miss_keeps_its_despair(four):
    four("range Bo Vale engaged · attack Ash Vale range=medium result=1d")
    assert (four.wounds("Bo"), "worse" in four.spends) == (0, True)


@pytest.mark.parametrize(
    ("answer", "hit"), [("done", "Bo"), ("next", "Bo"), ("stray Thug", "Thug")]
)
def test_the_gm_may_pick_another_in_the_melee(four, answer, hit):
    four("range Bo,Thug Vale engaged · attack Ash Vale range=medium result=3s1d")
    four.refuses("stray Ash", "not in that melee")
    four(answer)
    assert [name for name in four.names if four.wounds(name)] == [hit]


def test_no_spend_on_an_ally_that_was_hit_is_advised(four):
    four("range Bo Vale engaged · attack Ash Vale range=medium result=3s3a1d")
    assert "critical" in four.spends
    assert four.offered[0] != "spend critical"


def test_the_odds_leave_out_the_hits_that_would_stray(four):
    clear = four.odds("attack Ash Vale range=medium harder=1")
    four("range Bo Vale engaged")
    crowded = four.odds("attack Ash Vale range=medium")
    assert crowded.chance == clear.chance
    assert crowded.expected < clear.expected


def band(table):
    return table.run("odds attack Ash Vale weapon=Rifle").split()[2].count("D")


@pytest.mark.parametrize(
    ("start", "after"), [("long", [3, 2]), ("extreme", [4, 3]), ("medium", [1, 3])]
)
def test_a_band_beyond_medium_takes_two_manoeuvres(four, start, after):
    four(f"range Ash Vale {start}")
    assert [four("move Ash Vale") and band(four) for _ in range(2)] == after


def test_the_first_manoeuvre_is_remembered_across_turns_until_the_range_is_given(four):
    four("range Ash Vale long · move Ash Vale")
    assert "halfway" in four.tags("Ash")
    four.next_round()("move Ash Vale")
    assert (band(four), four.tags("Ash")) == (2, [])
    four("move Ash Vale away=yes · range Ash Vale short")
    assert four.tags("Ash") == []


def test_drawing_off_takes_two_as_well(four):
    four("range Ash Vale medium · move Ash Vale away=yes")
    assert band(four) == 2
    four("move Ash Vale away=yes")
    assert band(four) == 3


def test_a_named_range_is_the_gms_word_with_a_warning(four):
    four("range Ash Vale extreme")
    assert "That is 5 manoeuvres away" in four("move Ash Vale short")
    assert band(four) == 1


@pytest.mark.parametrize("weapon", ["Pistol", "Blade"])
def test_out_of_reach_the_move_is_suggested_and_a_typed_attack_warns(four, weapon):
    four(f"set Ash weapons={weapon} · range Ash Vale,Thug extreme")
    assert four.offered[0].startswith("move Ash")
    assert "last at extreme range" in four.odds("attack Ash Vale").guess
    assert "Warning: Vale was last at extreme range" in four("attack Ash Vale")
    assert four.waiting["dice"] == ("AAADDDD" if weapon == "Pistol" else "AAADD")


def test_a_fighter_who_has_just_engaged_is_offered_the_axe_on_that_foe(four):
    four("range Ash Vale short · range Ash Thug medium · move Ash Vale")
    assert "attack Ash Vale weapon=Axe" in four.offered


def test_engaging_a_fearsome_foe_offers_a_fear_check_until_the_turn_ends(four):
    four('set Vale talents="Fearsome 3"')
    assert "may be given a fear check, Hard" in four("move Ash Vale engaged")
    assert "fear Ash 3" in four.offered
    four("fear Ash 3 result=1s")
    assert "fear Ash 3" not in four.offered
    four("undo · next")
    assert "fear Ash 3" not in four.offered


def test_a_move_up_to_a_melee_comes_as_near_to_all_in_it_and_engages_one(four):
    four("range Ash Vale,Thug medium · range Bo Vale,Thug engaged · move Ash Vale")
    assert four.dice("attack Ash Thug into-melee=no") == "AAAD"
    four("move Ash Vale")
    assert "Thug was last at short range" in four("odds attack Ash Thug weapon=Blade")


def test_a_move_up_to_one_who_stands_apart_changes_no_other_range(four):
    four("range Ash Vale,Thug medium · move Ash Vale")
    assert four.dice("attack Ash Thug") == "AAADD"
