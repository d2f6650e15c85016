"""Forming a squad, redirecting, the ways it ends, and its formations."""

import pytest


def test_forming_is_a_manoeuvre_and_an_easy_leadership_check(fight):
    fight("next · squad Vale Troopers")
    assert fight.waiting["dice"] == "PPAD"
    fight("dice 1s")
    assert [fight.unit(name)["squad"] for name in ("Vale", "Troopers")] == ["Vale", "Vale"]
    fight("move Vale")
    assert fight.wounds("Vale") == 2


def test_a_failed_check_forms_nothing(cast):
    cast("squad Vale Troopers result=-")
    assert cast.unit("Troopers")["squad"] is None


def test_several_groups_join_whole_or_in_part(cast):
    cast("add Dogs size=5 · squad Vale Troopers,Dogs count=11 result=1s")
    held = {u["name"]: (u["squad"], cast.minions(u["name"])) for u in cast.state["units"][2:]}
    assert held == {"Troopers": ("Vale", 8), "Dogs": (None, 2), "Dogs 2": ("Vale", 3)}


def test_bad_squads_are_refused_with_the_rule(cast):
    cast("add Dogs size=4 · add Allies size=2 side=players")
    cast.refuses("squad Vale Troopers,Dogs", "at most eleven")
    cast.refuses("squad Dogs Troopers", "a minion cannot lead")
    cast.refuses("squad Vale Allies", "only allied minions")
    cast.refuses("squad Ash Vale", "not a minion group")
    cast.refuses("squad Vale Dogs count=5", "only 4 minions")
    cast.refuses("set Allies squad=Vale", "only allied minions")
    cast.refuses("set Troopers squad=Dogs", "a minion cannot lead")
    cast("squad Vale Troopers result=1s")
    cast.refuses("squad Vale Dogs", "count=3")
    cast("range Vale Dogs short")
    cast.refuses("squad Vale Dogs count=3", "only engaged minions")


def test_members_roll_no_initiative_take_no_turn_and_cannot_be_targeted(squad):
    assert len(squad.state["order"]) == 2
    squad.refuses("attack Ash Troopers", "cannot be targeted singly")
    squad.refuses("check Troopers cool", "the leader makes")
    squad("next")
    squad.refuses("aim Troopers", "take no turn")
    assert squad.turns(3) == ["Vale", "Ash", "Vale"]


def test_a_group_absorbed_leaves_its_slot_behind(cast):
    cast.begin("Troopers", "Ash", "Vale")("squad Vale Troopers result=1s")
    assert cast.turns(4) == ["Vale", "Ash", "Vale", "Ash"]


def test_a_squads_silhouette_is_its_largest_members_and_one(squad):
    assert squad.unit("Vale")["silhouette"] == 2
    squad("set Troopers silhouette=2")
    assert squad.dice("attack Ash Vale") == "PPAD"


def test_a_redirected_hit_takes_one_minion_and_causes_no_wounds_or_critical(squad):
    squad("attack Ash Vale damage=40 result=1s3a")
    assert squad.offered == ["redirect", "take"]
    squad.refuses("next", "first answer")
    squad("redirect")
    assert (squad.minions(), squad.wounds("Troopers"), squad.wounds("Vale")) == (7, 0, 0)
    assert "critical" not in squad.spends


def test_even_a_harmless_hit_is_offered_and_then_taking_it_is_advised(squad):
    squad("dmg Vale 2")
    assert squad.offered == ["take", "redirect"]
    squad("take · dmg Vale 7 · take")
    assert (squad.wounds("Vale"), squad.minions()) == (4, 8)


def test_redirecting_is_hit_by_hit_and_to_any_group(squad):
    squad('add Dogs size=2 squad=Vale · weapon Rifle qualities="Linked 2"')
    squad("attack Ash Vale result=1s4a · redirect Dogs")
    squad("spend linked · take · spend linked · redirect")
    assert (squad.minions("Dogs"), squad.minions(), squad.wounds("Vale")) == (1, 7, 6)


def test_the_leader_disbands_as_an_incidental_and_the_minions_act_directly_after(leading):
    leading("disband Vale · aim Vale")
    assert (leading.unit("Troopers")["squad"], leading.wounds("Vale")) == (None, 0)
    assert leading.turns(5) == ["Vale", "Troopers", "Ash", "Vale", "Troopers"]


@pytest.mark.parametrize(
    ("how", "first"),
    [
        ("dmg Vale 30 · take", "Kit Ash"),
        ("set Vale out=yes", "Kit Ash"),
        ("remove Vale", "Ash Kit"),
    ],
)
def test_with_the_leader_gone_the_minions_act_where_it_last_acted(cast, how, first):
    cast("set Troopers squad=Vale · add Bo side=players · add Kit side=foes")
    cast.begin("Vale", "Ash", "Kit", "Bo")("turn Kit · next · next · turn Vale · next · next")
    cast(how)
    assert cast.unit("Troopers")["squad"] is None
    assert cast.turns(8) == [*first.split(), "Troopers", "Bo"] * 2


def test_minions_whose_leader_had_acted_do_not_act_again_that_round(cast):
    cast("set Troopers squad=Vale")
    cast.begin("Vale", "Ash")("next · set Vale out=yes")
    assert cast.turns(3) == ["Ash", "Troopers", "Ash"]


def test_the_squad_ends_with_its_last_minion(squad):
    squad("set Troopers size=1 · set Vale formation=dig-in · dmg Vale 9 · redirect")
    assert squad.unit("Troopers")["out"]
    assert (squad.unit("Vale")["squad"], squad.unit("Vale")["formation"]) == (None, None)


@pytest.mark.parametrize(("result", "leader"), [("1s", "Vale"), ("1f", None)])
def test_a_failed_fear_check_ends_it(squad, result, leader):
    squad("set Vale discipline=1 · fear Vale 3")
    assert squad.waiting["dice"] == "PADDD"
    squad(f"dice {result}")
    assert squad.unit("Troopers")["squad"] == leader


def test_composures_death_mark_ends_it_by_the_same_path(squad):
    squad("option composure=on")
    while not squad.unit("Vale")["out"]:
        squad("set Vale composure-=1")
    assert squad.unit("Troopers")["squad"] is None


def test_the_minions_regroup_by_kind(leading):
    leading("add Dogs size=2 squad=Vale · check Vale cool free=yes result=2h")
    leading("spend separate · spend separate · disband Vale")
    assert {name: leading.minions(name) for name in leading.names[2:]} == {"Troopers": 8, "Dogs": 2}


def test_rejoining_takes_two_manoeuvres_of_the_minions_own_turn(leading):
    leading("disband Vale")
    leading.refuses("rejoin Troopers Vale", "Vale has the turn")
    leading("next · move Troopers")
    leading.refuses("rejoin Troopers Vale", "no third manoeuvre")
    leading("undo · rejoin Troopers Vale")
    assert (leading.unit("Troopers")["squad"], leading.active) == ("Vale", ["Troopers"])
    assert "action" in leading.refuses("attack Troopers Ash")
    leading("next")
    assert leading.active == ["Ash"]


def test_next_after_rejoining_skips_nobody_when_the_groups_merge(leading):
    leading("check Vale cool free=yes result=1h · spend separate · next · rejoin t2")
    assert (leading.names, leading.active) == (["Ash", "Vale", "Troopers"], ["Troopers"])
    leading("next")
    assert (leading.fight.round, leading.active) == (2, ["Ash"])


def test_the_cap_holds_for_rejoining(squad):
    squad("add Dogs size=4 · dice - · set Dogs squad=Vale · set Dogs squad=none · next · next")
    squad.refuses("rejoin Dogs Vale", "at most eleven")
    squad("rejoin Dogs Vale count=3")
    assert (squad.minions("Dogs"), squad.unit("Dogs 2")["squad"]) == (1, "Vale")


def test_a_formation_is_a_manoeuvre_and_an_average_check_helped_by_discipline(leading):
    assert leading.dice("formation Vale dig-in") == "PPABDD"
    leading("set Troopers skills=ranged")
    assert leading.dice("formation Vale dig in") == "PPADD"
    leading("formation Vale dig-in result=1s · move Vale · next · next")
    assert (leading.unit("Vale")["formation"], leading.wounds("Vale")) == ("dig-in", 2)
    leading.refuses("formation Vale dig-in", "keeping it is free")


def test_failing_loses_the_old_formation_too(leading):
    leading("set Vale formation=dig-in · formation Vale close-ranks result=-")
    assert leading.unit("Vale")["formation"] is None


def test_out_of_combat_the_check_is_easy_or_simple(cast):
    cast.refuses("formation Vale dig-in", "leads no squad")
    cast("set Troopers squad=Vale")
    assert cast.dice("formation Vale dig-in") == "PPABD"
    assert cast.dice("formation Vale dig-in difficulty=0") == "PPAB"


ROLLS = {
    "attack": "!attack Vale Ash",
    "attacked": "attack Ash Vale",
    **{
        skill: f"check Vale {skill}" for skill in ("stealth", "survival", "perception", "vigilance")
    },
}


@pytest.mark.parametrize(
    ("formation", "dice"),
    [
        ("close-ranks", {"attack": "B"}),
        ("dig-in", {"attacked": "S"}),
        ("go-quiet", {"stealth": "B"}),
        ("search-party", {"survival": "B", "perception": "B"}),
        ("skirmish", {"perception": "B"}),
        ("specialize", {}),
    ],
)
def test_each_formation_adds_its_die_and_no_other(squad, formation, dice):
    squad(f"set Vale formation={formation}")
    added = {name: squad.dice(command).strip("PAD") for name, command in ROLLS.items()}
    assert {name: die for name, die in added.items() if die} == dice


def test_the_gm_may_withhold_a_formations_boost(squad):
    squad("set Vale formation=search-party")
    assert squad.dice("check Vale perception formation=no") == "AADD"


def test_skirmish_helps_vigilance_for_initiative_but_not_cool(cast):
    cast("set Troopers squad=Vale · set Vale formation=skirmish · start")
    assert cast.dice("dice -") == "AAB"
    cast("undo · start cool")
    assert cast.dice("dice -") == "AAA"


def test_specialize_rolls_leadership_once_a_rank_each_session(squad):
    squad.refuses("specialize Vale medicine", "Specialize formation")
    squad("set Vale formation=specialize")
    squad.refuses("specialize Vale stealth", "serves only")
    skills = "crafting engineering medicine skulduggery survival knowledge mechanics computers"
    for skill in skills.split():
        assert squad.dice(f"specialize Vale {skill} 1") == "PPAD"
    squad("specialize Vale medicine result=1s · specialize Vale medicine result=-")
    assert squad.counter("Vale", "specialize") == 0
    squad.refuses("specialize Vale medicine", "no use of Specialize left")
    squad("session")
    assert squad.counter("Vale", "specialize") == 2


def test_a_squad_goes_into_the_reserve_and_comes_out_together(squad):
    squad("set Vale reserve=yes")
    assert squad.unit("Troopers")["reserve"]
    squad("enter Vale · dice -")
    assert (squad.unit("Troopers")["reserve"], squad.unit("Troopers")["squad"]) == (False, "Vale")
    assert len(squad.state["order"]) == 2


@pytest.mark.parametrize("end", ["remove Vale", "set Vale out=yes"])
def test_minions_are_not_told_to_follow_a_leader_who_has_gone(squad, end):
    assert "Troopers will act where Vale last acted" in squad(end)
    squad.refuses("attack Troopers Ash", "directly after their leader's place")


def test_a_hit_of_nothing_asks_nothing(squad):
    assert "Vale is unharmed" in squad("dmg Vale 0")
    assert not squad.waiting


@pytest.mark.parametrize(
    "edit", ["set Vale wounds=13", "set Vale out=yes", "set Troopers minions=0", "remove Troopers"]
)
def test_a_waiting_hit_lands_once_nobody_can_redirect_it(squad, edit):
    squad("attack Ash Vale result=1s1a")
    assert "Vale takes 6 wounds" in squad(edit)
    assert "spend boost" in squad.offered


def test_groups_of_one_kind_are_one_answer_to_a_hit(squad):
    squad("add Dog x3 type=minion side=foes squad=Vale · dmg Vale 9")
    assert squad.offered == ["redirect", 'redirect "Dog 1"', "take"]


def test_a_minion_that_rejoins_its_kind_says_where_it_went(squad):
    squad("attack Ash Vale result=3a · spend displace · next · next")
    assert "it is now one of Troopers" in squad(squad.offered[0])


def test_minions_who_join_a_squad_in_their_own_turn_end_it(cast):
    cast.begin("Troopers", "Ash", "Vale")
    cast("move Troopers · set Troopers squad=Vale")
    assert cast.active == ["Ash"]


def test_a_leader_who_is_out_cannot_be_attacked(fight):
    fight("set Vale out=yes")
    fight.refuses("attack Ash Vale", "Vale is out of the fight")
