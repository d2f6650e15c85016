"""Invokes, boosts, compels and fate points."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.rules.fate.fights import gm_points, held, prepared, started
from tests.rules.reading import situation
from tests.table import Table
from tracker.engine.play.offers import offers, suggestion
from tracker.engine.ruleset.action import command
from tracker.engine.view.view import View

TIED = "attack Lara Queen result=2 against=2"


def test_an_invoke_adds_two_for_a_fate_point():
    table = started(f"{TIED} · invoke ex-cop")
    assert "Great (+4) against Fair (+2): a hit of 2" in table.waiting["text"]
    assert table.counter("Lara", "fate") == 2


def test_an_invoke_may_reroll_instead_and_earlier_invokes_still_count():
    table = started(f"{TIED} · invoke Ex-cop · invoke Stubborn reroll=yes")
    assert table.waiting["kind"] == "roll"
    assert "Fantastic (+6) against Fair (+2)" in table("dice +000")
    assert table.counter("Lara", "fate") == 1
    table.refuses("invoke Stubborn", "one paid invoke per roll")


def test_an_invoke_comes_after_the_roll():
    started().refuses("invoke Ex-cop", "after a roll")
    started("attack Lara Queen result=2").refuses("invoke Ex-cop", "after the roll")


def test_a_second_paid_invoke_of_one_aspect_is_refused_until_the_next_roll():
    table = started("overcome Lara athletics 9 result=2 · invoke Ex-cop")
    table.refuses("invoke Ex-cop", "one paid invoke per roll")
    table.refuses("invoke Ex-cop reroll=yes", "one paid invoke per roll")
    table("done · turn Queen · attack Queen Lara result=4 against=2 · invoke Ex-cop")
    assert table.counter("Lara", "fate") == 1


def test_free_invokes_go_first_and_stack_with_each_other_and_one_paid():
    table = started(f'aspect "On Fire" invokes=2 · {TIED} · invoke "On Fire" · invoke On Fire')
    assert table.counter("Lara", "fate") == 3
    assert "a hit of 6" in table('invoke "On Fire"')
    assert table.counter("Lara", "fate") == 2
    table.refuses('invoke "On Fire"', "one paid invoke")
    assert situation(table, "Lara")[1] == "On Fire"


def test_one_sides_free_invoke_is_not_the_others():
    table = started(f"aspect Smoke for=aliens · {TIED} · invoke Smoke by=Lara")
    assert table.counter("Lara", "fate") == 2
    assert "Queen invokes Smoke, free" in table("invoke Smoke")


def test_a_boost_goes_when_it_is_used_and_cannot_be_bought():
    table = started(f"aspect Opening on=Lara boost=yes · {TIED}")
    assert "boost" in table.tags("Lara")
    table.refuses("invoke Opening by=Queen", "only the side that earned it")
    table("invoke Opening")
    assert (held(table, "Lara"), table.counter("Lara", "fate")) == ({}, 3)
    table.refuses("invoke Opening", "no aspect called Opening")


def test_with_no_fate_point_there_is_no_paid_invoke_unless_forced():
    table = started(f"set Lara fate=0 · {TIED}")
    table.refuses("invoke Ex-cop", "costs a fate point, and Lara has none")
    assert "a hit of 2" in table("!invoke Ex-cop")
    assert table.counter("Lara", "fate") == 0


def test_a_roll_that_nobody_can_change_stands_at_once():
    table = started("set Lara fate=0 · overcome Lara athletics 2 result=3")
    assert table.waiting is None
    assert "Lara: success" in table.log()


def test_the_gm_has_a_point_for_each_pc_in_each_scene():
    table = started(f"{TIED} · invoke Huge")
    assert "Fair (+2) against Great (+4)" in table.waiting["text"]
    assert (gm_points(table), table.counter("Lara", "fate")) == (2, 3)
    table("set fight fate=0 · aspect Dark")
    table.refuses("invoke Dark by=Queen", "the GM has none")
    table("end")
    assert gm_points(table) == 3


def test_only_a_roller_invokes():
    started(TIED).refuses("invoke Medic by=Tony", "Tony is not rolling")


def test_an_aspect_turned_on_its_owner_pays_them_after_the_conflict():
    table = started(f"{TIED} · invoke Stubborn by=Queen · done")
    assert table.counter("Lara", "fate") == 3
    table("end")
    assert table.counter("Lara", "fate") == 4


def test_each_offer_says_what_it_would_change():
    table = started("attack Lara Queen result=1 against=2")
    plain = View(table.fight).plain
    listed = {offer.command: offer for offer in offers(table.fight)}
    assert plain(listed["invoke Ex-cop by=Lara"].why) == "a miss becomes a hit of 1, if it fits"
    assert listed["invoke Ex-cop by=Lara"].cost == "1 fate point"
    assert table.odds("invoke Ex-cop reroll=yes").chance == Fraction(50, 81)
    assert (
        plain(listed["invoke Huge by=Queen"].why)
        == "a miss becomes a miss that gives a boost, if it fits"
    )


def forecast_would(table):
    fight = replace(table.fight, imagined=True)
    return command(fight, suggestion(fight))


def test_a_forecast_invokes_only_where_it_pays():
    assert forecast_would(started("overcome Lara athletics 2 result=3")) == "done"
    assert forecast_would(started("overcome Lara athletics 4 result=3")) == "invoke Ex-cop by=Lara"
    assert forecast_would(started("overcome Lara athletics 4 result=-2")) == "done"
    assert "reroll=yes" in forecast_would(started("overcome Lara athletics 1 result=-2"))
    table = started("set Queen nameless=good · attack Lara Queen result=4 against=1")
    assert forecast_would(table) == "invoke Huge by=Queen"
    whys = {action["command"]: action["why"] for action in table.state["actions"]}
    assert "Queen stays in" in whys["invoke Huge by=Queen"]


def test_next_lets_the_roll_stand_but_stops_at_the_hit():
    table = started("attack Lara Queen result=4 against=2 · next")
    assert table.waiting["text"] == "Queen must absorb a 2-shift hit"
    assert table.active == ["Lara"]
    table.refuses("next", "must absorb")


def test_a_pc_whose_aspects_were_never_given_may_name_one():
    table = Table("fate", "add Ana side=players · overcome Ana drive 4 result=3")
    table('invoke "Wheelman"')
    assert table.field("Ana", "aspects") == "Wheelman"
    table.refuses("invoke wheel", "one paid invoke")
    started(TIED).refuses("invoke Stuborn", "did you mean Stubborn?")


def test_a_compel_pays_a_point_if_accepted_and_costs_one_if_refused():
    table = prepared("compel Lara Stubborn")
    assert table.counter("Lara", "fate") == 4
    table('compel Tony "In Over Our Heads" refuse=yes')
    assert table.counter("Tony", "fate") == 2
    table("set Tony fate=0")
    table.refuses("compel Tony Medic refuse=yes", "costs a fate point")
    table.refuses("compel Tony Nonsense", "no aspect called Nonsense")


def test_a_squads_aspects_belong_to_its_members():
    table = started("add Stray side=players aspects=Lost")
    table.refuses('compel Stray "In Over Our Heads"', "Stray is not in Defenders")
    table("turn Stray · overcome Stray athletics 2 result=1")
    table.refuses('invoke "Dogs of War"', "Stray is not in Defenders")
    table('done · turn Queen · attack Queen Tony result=4 against=3 · invoke "Dogs of War"')
    assert table.counter("Tony", "fate") == 2


def test_a_session_starts_at_the_higher_of_refresh_and_current_points():
    table = prepared("set Lara fate=1 · set Tony fate=5 · set Mich refresh=2 fate=0 · session")
    assert [table.counter(name, "fate") for name in table.names] == [3, 5, 2, 0]


def test_the_aspect_command():
    table = prepared('aspect "On Fire" on=Queen invokes=1 · aspect Smoke zone=Hall')
    assert "On Fire on Queen: 1 free" in table.pane("Formations")
    assert "Smoke in Hall" in table.pane("Formations")
    table('aspect "on fire" invokes=3 · aspect Smoke remove=yes')
    assert held(table, "Queen") == {"On Fire": 3}
    assert "Smoke" not in table.pane("Formations")
    table.refuses("aspect Smoke remove=yes", "no aspect called Smoke")
    table.refuses('aspect "Dogs of War" remove=yes', "a squad keeps")
    table.refuses('aspect ""', "cannot be empty")


def test_a_roll_with_no_invoke_to_offer_is_open_to_one_by_name():
    table = Table("fate", "add Ana side=players · start · overcome Ana athletics 2 result=1")
    assert table.offered == ["done"]
    assert table.waiting["text"].startswith("Any invokes? Ana has Average (+1)")
    table("invoke Nimble")
    assert table.counter("Ana", "fate") == 2


@pytest.mark.parametrize(
    ("placing", "gain"),
    [
        ("set Queen aspects=Slow", 1),
        ("set Queen mild=Slow", 1),
        ("aspect Slow on=Queen", 1),
        ("aspect Slow on=Queen invokes=1", 0),
        ("aspect Slow", 0),
    ],
)
def test_a_point_paid_for_what_is_attached_to_an_enemy_is_theirs_after_the_scene(placing, gain):
    table = started(f"{placing} · {TIED} · invoke Slow by=Lara · done")
    table.settle()
    assert table.counter("Queen", "fate") == 0
    table("end")
    assert table.counter("Queen", "fate") == gain


def test_an_offer_says_who_would_pay_for_it():
    table = started(f"aspect Smoke invokes=1 for=players · {TIED}")
    labels = [action["label"] for action in table.state["actions"]]
    assert {"Lara: +2 from Smoke", "Lara: +2 from Ex-cop", "Queen: +2 from Huge"} <= {*labels}


def test_paying_for_the_scenery_is_offered_but_never_forecast():
    scene = "add Ana side=red fate=3 · add Bo side=blue nameless=average · aspect Fog · start"
    table = Table("fate", f"{scene} · attack Ana Bo result=0 against=1")
    assert table.offered[:2] == ["done", "invoke Fog by=Ana"]
    assert forecast_would(table) == "done"
    table("undo · set Ana aspects=Bold · attack Ana Bo result=0 against=1")
    assert forecast_would(table) == "invoke Bold by=Ana"


@pytest.mark.parametrize(("holder", "offered"), [("", False), ("for=aliens", True)])
def test_a_free_invoke_in_another_zone_is_offered_only_to_the_side_that_made_it(holder, offered):
    scene = f"zone Yard Lara · zone Wall Queen · aspect Sacks zone=Yard invokes=1 {holder}"
    assert ("invoke Sacks by=Queen" in started(f"{scene} · {TIED}").offered) == offered


def test_the_question_comes_before_the_score_which_may_be_cut_short():
    assert started(TIED).waiting["text"].startswith("Any invokes? Lara has")


def test_an_aspect_on_a_hidden_unit_is_not_named_to_the_players_when_they_invoke_it():
    table = Table("fate", "add Ana side=players · add Spy hidden=yes · aspect Nest on=Spy · start")
    table("!attack Ana Spy result=1 against=2 · invoke Nest by=Ana")
    assert "Ana invokes Nest" in table.log()
    assert "Nest" not in table.log(players=True)


def test_a_compel_with_no_aspect_is_of_the_trouble():
    table = prepared("set Lara trouble=Rash")
    assert "Lara accepts the compel of Rash" in table("compel Lara")
    for line in ("compel Tony", "!compel Tony"):
        table.refuses(line, "none of Tony's is marked as its trouble")
