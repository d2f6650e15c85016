"""Slots, what the players see of them, and the GM's meddling."""

import pytest

from tracker.engine.play import interpreter, offers
from tracker.engine.view.view import View


@pytest.fixture
def four(bare):
    bare("add Ana,Cy side=players · add Bo,Di side=foes")
    return bare.begin("Ana", "Bo", "Cy", "Di")


def test_rolls_are_asked_in_the_order_added_and_sorted_with_players_first(bare):
    bare("add Bo,Di,Ed side=foes · add Ana side=players · set Di initiative=cool cool=1 · start")
    for name, pool, result in [("Bo", "AA", "1s1a"), ("Di", "PA", "2s"), ("Ed", "AA", "1s2a")]:
        assert (bare.waiting["text"].split()[0], bare.waiting["dice"]) == (name, pool)
        bare(f"result {result}")
    bare("result 1s1a")
    assert bare.turns(4) == ["Di", "Ed", "Ana", "Bo"]


def test_the_form_takes_the_rolls_in_any_order(bare):
    bare("option dice=players · add Ana side=players · add Bo side=foes · add Cy side=players")
    bare("add Di side=foes · add Ed side=players · start")
    roll = bare.fight.top
    assert [blank.asked for blank in roll.blanks(bare.fight)] == [True, False, True, False, True]
    bare.run(*roll.filled(bare.fight, ["8s", "9s", "", "", "7s"]))
    assert bare.turns(3) == ["Bo", "Ana", "Ed"]


def test_anyone_of_the_side_who_has_not_acted_may_take_a_slot(four):
    assert four.state["order"][0] == {"label": "players", "units": ["Ana", "Cy"]}
    assert "Ana or Cy" in four.pane("Initiative")
    four.refuses("aim Bo", "this slot belongs to players")
    four("aim Cy")
    four.refuses("aim Ana", "Cy has the turn")
    four("next · next")
    four.refuses("aim Cy", "already acted")
    assert four.active == ["Ana"]


def test_a_slot_that_nobody_can_fill_is_skipped(four):
    four("set Bo out=yes")
    assert four.turns(4) == ["Ana", "Di", "Cy", "Ana"]


def test_removing_one_who_acted_leaves_the_turn_alone(four):
    four("next · next · remove Ana")
    assert four.turns(4) == ["Cy", "Di", "Bo", "Cy"]


def test_removing_one_who_took_anothers_slot_leaves_a_slot_for_the_other(four):
    four("turn Cy · next · remove Cy")
    assert four.turns(6) == ["Bo", "Ana", "Di", "Ana", "Bo", "Di"]


def test_removing_the_last_to_act_begins_one_round(four):
    four("next · next · next · remove Di")
    assert (four.state["round"], four.active) == (2, ["Ana"])


def test_latecomers_act_if_their_place_is_still_to_come(four):
    four("next · add Above,Tied,Below side=foes · dice 30s · dice 19s · dice 1s")
    assert four.turns(8) == ["Bo", "Tied", "Cy", "Di", "Below", "Above", "Ana", "Bo"]


def test_one_who_is_added_during_the_opening_rolls_is_no_latecomer(bare):
    bare("add Ana side=players · start · add Bo side=foes dice=auto · dice 1f")
    assert bare.turns(2) == ["Bo", "Ana"]


def test_a_swap_lasts_and_init_moves_a_slot(four):
    four("swap Ana Bo")
    assert four.turns(5) == ["Bo", "Ana", "Cy", "Di", "Bo"]
    four("init Di 40s")
    assert four.turns(4) == ["Di", "Ana", "Cy", "Di"]


def test_with_everyone_out_nothing_hangs(four):
    four("set Ana,Bo,Cy,Di out=yes")
    four.refuses("next", "everyone is out")
    four("remove Ana,Bo,Cy,Di · add Ed,Flo")
    assert four.begin("Flo").turns(3) == ["Flo", "Ed", "Flo"]


def test_one_undo_takes_back_a_hit_on_four(four):
    four("dmg Ana,Bo,Cy,Di 5 · undo")
    assert [four.wounds(name) for name in four.names] == [0] * 4


def test_a_hidden_enemy_leaves_no_sign(four):
    def seen():
        state = four.public
        return state["order"], state["active"], four.pane("Initiative", players=True)

    four("next · next")
    before, log = seen(), four.log(players=True)
    four("add Lurker side=foes hidden=yes · dice 30s")
    assert seen() == before
    four("remove Lurker · undo · init Lurker 18s1a · next · next · next · next")
    four("set Lurker acted=no")
    expected = seen()
    assert four.active == ["Lurker"]
    four("aim Lurker · check Lurker stealth result=2s · next")
    assert seen() == expected
    assert four.public["active"] == ["Cy"]
    assert four.log(players=True) == f"{log}\nRound 2"


def test_a_hidden_unit_that_acts_last_takes_no_marker_away(four):
    four("add Lurker side=foes hidden=yes · dice - · next · next · next · next")
    assert (four.active, four.public["active"]) == (["Lurker"], ["Di"])


def test_the_players_read_no_enemys_figures_or_real_name(squad):
    squad("set Vale alias=Officer formation=dig-in · attack Ash Vale result=2s · take · next")
    squad("attack Vale Ash result=-")
    panes = (squad.pane(name, players=True) for name in ("Initiative", "Squads", "Formations"))
    seen = "\n".join([*panes, squad.log(players=True)])
    assert "Officer's squad" in seen
    assert [
        word for word in ("Vale", "7/12", "7 wounds", "less soak", "Ranged 0") if word in seen
    ] == []


def test_the_advice_is_to_form_up_aim_and_attack_the_weakest(leading):
    leading("add Bo side=players soak=1 threshold=4 agility=4 weapon=Rifle · dice -")
    assert leading.offered[0] == "formation Vale close-ranks"
    leading("set Vale formation=close-ranks")
    assert leading.offered[:2] == ["aim Vale", "attack Vale Bo"]
    attack = offers.weigh(leading.fight, interpreter.read(leading.fight, "attack Vale Bo").action)
    assert "a guess; 5 wounds would put Bo out" in View(leading.fight).plain(attack.why)


def test_a_swordsman_is_advised_to_close(fight):
    fight("set Ash weapon=Blade · range Ash Vale,Troopers medium")
    assert fight.offered[0] == "move Ash Vale short"


def test_a_latecomer_whose_slot_has_passed_is_told_so(fight):
    fight("next · add Rider · result 21s")
    fight.refuses("turn Rider", "came after its slot had passed, and acts next round")
    fight.refuses("turn Ash", "already acted")
    fight("next · next")
    assert fight.active == ["Rider"]


def test_a_boost_passed_to_a_side_goes_to_only_one_of_its_latecomers(fight):
    fight("add Ana,Cy side=players reserve=yes")
    fight("attack Ash Vale result=1a · spend boost · enter Ana,Cy")
    assert fight.waiting["dice"] == "AAB"
    fight("dice -")
    assert fight.waiting["dice"] == "AA"


def test_an_initiative_given_with_init_uses_up_the_boost(fight):
    fight("add Ana side=players reserve=yes")
    fight("attack Ash Vale result=1a · spend boost · enter Ana · init Ana 1s")
    assert "B" not in fight.dice("!attack Ash Vale")


def test_a_unit_that_is_marked_as_having_acted_loses_the_rest_of_its_turn(cast):
    cast.begin("Ash", "Vale")("move Ash · set Ash acted=yes")
    assert cast.active == ["Vale"]
