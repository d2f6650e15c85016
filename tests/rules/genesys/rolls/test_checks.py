"""Pools, checks, story points and the turn's economy."""

import pytest

from tests.table import Table
from tests.ui.seat import gm


@pytest.mark.parametrize(
    ("agility", "ranks", "pool"), [(3, 2, "PPA"), (2, 3, "PPA"), (3, 0, "AAA"), (2, 2, "PP")]
)
def test_the_larger_number_gives_the_dice_and_the_smaller_upgrades(cast, agility, ranks, pool):
    cast(f"set Vale agility={agility} stealth={ranks}")
    assert cast.dice("check Vale stealth 0") == pool


@pytest.mark.parametrize(
    ("characteristic", "skills"),
    [
        ("presence", "leadership cool"),
        ("willpower", "discipline vigilance"),
        ("agility", "ranged gunnery stealth ranged-heavy"),
        ("brawn", "melee brawl"),
        ("cunning", "perception survival skulduggery skullduggery"),
        ("intellect", "medicine mechanics computers knowledge"),
    ],
)
def test_each_skill_has_its_characteristic(bare, characteristic, skills):
    bare(f"add Kit {characteristic}=5")
    assert {bare.dice(f"check Kit {skill} 0") for skill in skills.split()} == {"AAAAA"}


def test_difficulty_is_a_number_or_a_name(cast):
    names = ["simple", "easy", "average", "hard", "daunting", "formidable"]
    for level, name in enumerate(names):
        assert cast.dice(f"check Vale cool {name}") == "AAA" + "D" * level
    cast.refuses("check Vale cool 6", "0 to 5")


def test_a_sheet_may_add_a_skill_or_name_another_characteristic(bare):
    bare("add Kit intellect=4 agility=1")
    bare('set Kit skills="Runes (Intellect) 2, Melee (Agility), Ranged: Light 3"')
    assert bare.dice("check Kit runes 0") == "PPAA"
    assert bare.dice("check Kit melee 0") == "P"
    assert bare.dice("check Kit ranged 0") == "PAA"
    bare.refuses("set Kit skills=disipline", "did you mean discipline")


def test_skills_given_in_any_order_all_count(bare):
    bare("add Kit leadership=2 skills=cool")
    assert bare.field("Kit", "skills") == "Leadership 2, Cool"


@pytest.mark.parametrize(
    ("more", "pool"),
    [
        ("upgrade=1", "PPPDD"),
        ("upgrade=2", "PPPADD"),
        ("upgrade=3", "PPPPDD"),
        ("harder=3", "PPACCD"),
        ("upgrade=2 downgrade=1", "PPAADD"),
        ("harder=1 easier=4 boost=1 setback=2", "PPABDDSS"),
        ("pool=AAAA", "AAAADD"),
        ("pool=PACD", "PACD"),
    ],
)
def test_add_then_upgrade_then_downgrade(cast, more, pool):
    assert cast.dice(f"check Vale leadership 2 {more}") == pool


@pytest.mark.parametrize(
    ("result", "verdict"),
    [("1s", "passed"), ("sf 3a", "failed"), ("t", "passed"), ("s d", "failed")],
)
def test_one_net_success_passes(cast, result, verdict):
    assert f": {verdict}" in cast(f'check Vale leadership 2 harder=1 result="{result}"')


def test_a_result_that_the_pool_cannot_show_only_warns(cast):
    assert "cannot show" in cast("check Vale cool 1 result=9s")
    assert "cannot show" in cast("check Vale cool 1 · dice t")
    assert "cannot show" not in cast("check Vale cool 1 · dice 2s 1h")


def test_a_symbol_that_does_not_exist_is_refused(fight):
    fight.refuses("attack Ash Vale result=2x", "no symbol x")
    fight("attack Ash Vale")
    fight.refuses("dice 2q", "no symbol q")
    fight.refuses("result zz", "no symbol z")


def test_the_log_and_the_form_say_where_each_die_came_from(squad):
    squad("set Vale formation=dig-in adversary=1 · aim Ash")
    action = next(a for a in squad.fight.book.verbs({}).values() if a.verb == "attack")(1, 2)
    boxes = action.assumed(squad.fight)
    assert [boxes[name] for name in ("pool", "boost", "setback", "harder")] == [
        "PPA: Ranged 2, Agility 3",
        "1: aim",
        "1: Dig In",
        "1: Adversary",
    ]
    said = squad("attack Ash Vale")
    assert "PPA Ranged 2, Agility 3 · DD medium range · S Dig In · D→C Adversary · B aim" in said


def story(table):
    return [table.state["counters"][f"story-{pool}"]["value"] for pool in ("players", "gm")]


def test_story_points_start_at_one_a_player_and_one_for_the_gm(cast):
    cast("add Bo side=players · add Allies side=players size=3")
    assert story(cast) == [2, 1]


def test_a_story_point_upgrades_and_changes_pool(fight):
    fight("attack Ash Vale · story check")
    assert (fight.waiting["dice"], story(fight)) == ("PPPDD", [0, 2])
    fight.refuses("story check", "at most one")
    fight("story difficulty")
    assert (fight.waiting["dice"], story(fight)) == ("PPPCD", [1, 1])


def test_a_point_just_received_cannot_be_spent_on_the_same_check(fight):
    fight("set fight story-gm=0 · attack Ash Vale · story check")
    fight.refuses("story difficulty", "no story point is left for the GM")


def test_the_gm_pays_for_an_enemys_upgrade_and_a_session_deals_the_points_again(cast):
    cast("check Vale cool 1 story=check result=1s")
    assert story(cast) == [2, 0]
    cast.refuses("check Vale cool 1 story=check", "no story point")
    cast("session")
    assert story(cast) == [1, 1]


def test_a_turn_has_one_action(fight):
    fight("attack Ash Vale result=-")
    fight.refuses("attack Ash Vale", "one action")
    fight.refuses("check Ash cool", "one action")
    assert fight.dice("check Ash cool free=yes") == "AADD"


def test_a_check_out_of_turn_is_free(fight):
    fight("check Vale perception result=1s · next")
    assert fight.dice("attack Vale Ash") == "AAADD"


def test_a_second_manoeuvre_costs_two_strain_and_there_is_no_third(fight):
    fight("move Ash")
    assert fight.counter("Ash", "strain") == 0
    fight("move Ash")
    assert fight.counter("Ash", "strain") == 2
    fight.refuses("aim Ash", "no third manoeuvre")
    fight.refuses("aim Ash pay=action", "no third manoeuvre")
    assert fight.dice("attack Ash Vale") == "PPADD"


def test_or_it_costs_the_action(fight):
    fight("move Ash · move Ash pay=action")
    assert fight.counter("Ash", "strain") == 0
    fight.refuses("attack Ash Vale", "one action")


def test_or_two_advantage(fight):
    fight("move Ash · attack Ash Vale result=4a · spend manoeuvre")
    fight.refuses("spend manoeuvre", "no third")
    fight("move Ash")
    assert fight.counter("Ash", "strain") == 0


def test_rivals_pay_in_wounds_and_minions_only_with_their_action(fight):
    fight("next · move Vale · move Vale · next · move Troopers")
    assert fight.wounds("Vale") == 2
    fight.refuses("move Troopers pay=strain", "minions cannot choose")
    fight("move Troopers")
    fight.refuses("attack Troopers Ash", "one action")


def test_strain_that_would_fell_a_unit_is_not_chosen_for_it(fight):
    fight("set Ash strain=9 · move Ash · move Ash")
    assert (fight.counter("Ash", "strain"), fight.unit("Ash")["out"]) == (9, False)


def test_aim_adds_a_boost_to_one_attack_and_moving_loses_it(fight):
    fight("aim Ash")
    assert fight.dice("attack Ash Vale") == "PPABDD"
    fight("aim Ash")
    assert fight.dice("attack Ash Vale") == "PPABBDD"
    fight("attack Ash Vale result=-")
    assert "aiming" not in fight.tags("Ash")
    fight("next · aim Vale · move Vale")
    assert fight.dice("attack Vale Ash") == "AAADD"


@pytest.mark.parametrize("how", ["set Ash {}=yes", "tag Ash {} rounds=1"])
def test_conditions(fight, how):
    fight(how.format("disoriented"))
    assert fight.dice("attack Ash Vale") == "PPADDS"
    fight(how.format("staggered"))
    fight.refuses("attack Ash Vale", "staggered")
    fight(how.format("immobilized"))
    fight.refuses("aim Ash", "immobilized")


def test_the_plain_roll_shows_its_chance_beside_the_upgrades():
    table = Table("genesys", "add Ana side=players agility=3 · check Ana stealth 2")
    plain, upgraded, hindered = (each["chance"] for each in table.state["actions"])
    assert hindered < plain < upgraded


async def test_a_pc_with_no_sheet_is_not_told_which_dice_are_its_own(saves):
    async with gm(saves, "add Ana side=players · check Ana stealth 2", "genesys") as seat:
        assert "own dice and DD" in seat.text
        assert "green" not in seat.text and "· AADD" not in seat.text
