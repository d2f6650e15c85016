"""Wounds as a list, and the GM's own weapons and wound table. The figures are invented."""

import pytest

from tests.rules.cards import read_card
from tests.rules.swords.fields_of_battle import ALDO, ORC, blow, duel, pair
from tracker.engine.errors import Refusal
from tracker.store.library import cards

SWORD = "weapon Sword reach=L swing=7:+1:cutting thrust=6:0:piercing defence=8"
HEADER = "type,place,level,stun,pain,bleed,text"
ROWS = [
    f"{kind},{place},{level},{level},{2 * level},{level - 1},{word} {level}"
    for kind, word in (("cutting", "Gash"), ("piercing", "Hole"))
    for place in ("head", "arm")
    for level in range(1, 6)
]
TABLE = "\n".join([HEADER, *ROWS])


def harm(table, name="Orc"):
    return table.field(name, "pain"), table.field(name, "bleed")


def test_each_wound_is_listed_and_the_totals_are_their_sums():
    table = duel()
    table("dmg Orc 3 stun=1 bleed=2 place=arm level=2 · dmg Orc 1 bleed=1")
    assert harm(table) == ("4", "3")
    card = read_card(table, "Orc")
    assert {"Wound 1 arm, level 2: 1 stun, 3 pain, 2 bleed", "Wound 2 1 pain, 1 bleed"} <= {*card}
    assert "arm" not in "".join(read_card(table, "Orc", players=True)) + table.log(players=True)
    assert [each["pain"] for each in table.unit("Orc")["wounds"]] == [3, 1]


def test_one_wound_is_treated_or_removed():
    table = duel("dmg Orc 3 bleed=2 · dmg Orc 1 bleed=1")
    table("treat Orc 1")
    assert harm(table) == ("4", "1")
    table("treat Orc 1 pain=2")
    assert harm(table) == ("2", "1")
    table("treat Orc 2 remove=yes")
    assert harm(table) == ("1", "0")
    table.refuses("treat Orc 2", "there is no wound 2: Orc has 1 wound")


def test_a_total_that_is_lowered_eases_the_oldest_wounds():
    table = duel("dmg Orc 3 · dmg Orc 2")
    table("set Orc pain=1")
    assert [each["pain"] for each in table.unit("Orc")["wounds"]] == [1]


def test_a_hit_by_outcome_asks_for_its_wound_and_then_for_the_marker():
    table = duel()
    table("exchange Aldo Orc hit")
    assert "Orc is hit: what is the wound?" in table.waiting["text"]
    table("dmg Orc 2")
    assert "which way" in table.waiting["text"]


@pytest.mark.parametrize("line", ["mark Orc N", "done", "exchange Aldo Orc lost", "next"])
def test_a_script_that_gives_no_wound_goes_on_as_if_not_asked(line):
    asked, told = duel(), duel()
    asked(f"exchange Aldo Orc hit · {line}")
    told(f"exchange Aldo Orc hit · unhurt · {line}")
    assert asked.fight == told.fight


def test_a_weapon_gives_its_reach_and_target_numbers():
    table = duel(SWORD, "set Aldo,Orc weapon=Sword · option dice=ask")
    assert table.field("Aldo", "reach") == "L"
    table("attack Aldo Orc 2 stroke=swing · defend Orc 2 · dice 6 7")
    assert "Aldo hits Orc by 1" in table("dice 7 7")


def test_the_rear_only_thrusts():
    table = pair("pointman", "weapon Axe reach=L swing=7:2:cutting · set Bree weapon=Axe")
    table("exchange Orc Aldo lost")
    table.refuses("attack Bree Orc 1", "the Axe has no thrust")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("weapon Axe swing=7:cutting", "a target from 2 to 10, a damage and a type"),
        ("weapon Axe swing=11:1:cutting", "a target from 2 to 10"),
        ("set Orc weapon=Axe", "Axe"),
        ("set Orc armor=head:2,head:3", "gives head twice"),
        ("set Orc armor=head", "a value for each place"),
    ],
)
def test_bad_figures_are_refused(line, reason):
    duel().refuses(line, reason)


@pytest.fixture
def armed(bring, saves):
    assert bring(TABLE, "swords", "Wounds.csv").added == {"wound table": 1}
    lines = [
        SWORD,
        "wounds from=Wounds",
        f"{ALDO} weapon=Sword strength=4",
        f"{ORC} toughness=4 armor=head:3,1",
        *("option retreat=off", "start", "lock Aldo Orc"),
    ]
    return saves.create("armed", "swords", 1, lines)


def offered(encounter):
    return [each["command"] for each in encounter.report()["actions"]]


@pytest.mark.parametrize(
    ("how", "wounds"),
    [
        ("by=3 stroke=swing place=head", ["cutting head 1"]),
        ("by=3 stroke=swing", ["cutting head 1", "cutting arm 3"]),
        ("by=3", ["piercing head 0", "piercing arm 2"]),
        ("by=9 place=arm", ["piercing arm 5"]),
    ],
)
def test_a_hits_level_is_our_sum_and_its_wound_is_filled_in(armed, how, wounds):
    armed.run(f"exchange Aldo Orc hit {how}")
    assert offered(armed)[: len(wounds)] == [f"wound Orc {each}" for each in wounds]


def test_a_rolled_hit_takes_the_tables_wound(armed):
    armed.run("attack Aldo Orc 6 result=4 stroke=swing place=arm", "defend Orc 1 result=1")
    armed.run(offered(armed)[0])
    orc = armed.report()["units"][1]
    assert orc["wounds"] == [
        {"place": "arm", "level": 3, "stun": 3, "pain": 6, "bleed": 2, "text": "Gash 3"}
        | {"treated": False}
    ]
    with pytest.raises(Refusal, match="no place"):
        armed.run("wound Orc cutting leg 1")


def test_a_hit_by_outcome_counts_one_success_until_its_result_is_given(armed):
    armed.run("exchange Aldo Orc hit place=arm stroke=swing")
    assert "say by 1" in armed.report()["waiting"]["text"]
    armed.run("result 3")
    assert offered(armed)[0] == "wound Orc cutting arm 3"


def test_with_no_toughness_given_nothing_is_filled_in(armed):
    armed.run("set Orc toughness=?", "exchange Aldo Orc hit by=2")
    assert "no toughness given" in armed.report()["waiting"]["text"]
    assert not any(each.startswith("wound") for each in offered(armed))


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("cutting,leg,6,1,1,1,", "line 3: level takes a whole number from 1 to 5, not 6"),
        ("cutting,leg,1,lots,1,1,", "line 3: stun takes a whole number"),
        (",leg,1,1,1,1,", "line 3: type takes a name"),
        (ROWS[0], "line 3 has the same type, place and level as line 2"),
    ],
)
def test_a_broken_wound_table_names_its_line_and_changes_nothing(bring, saves, row, reason):
    assert reason in bring("\n".join([HEADER, ROWS[0], row]), "swords", "Wounds.csv").refused
    assert not saves.library("swords").search("")


def test_with_no_weapon_a_hit_by_dice_suggests_its_net_successes():
    table = duel()
    blow(table, "attack Aldo Orc 6", "defend Orc 1", 4, 1)
    assert table.offered[0] == "dmg Orc 3"


@pytest.mark.parametrize("carried", ["weapon", "missile-weapon"])
@pytest.mark.parametrize(("shot", "level"), [("hit", 2), ("result=3", 4)])
def test_a_shots_wound_is_filled_in_from_its_own_damage_and_no_strength(
    armed, carried, shot, level
):
    armed.run("weapon Bow shot=6:4:piercing", "set Orc toughness=3 armor=0")
    armed.run(f"add Robin side=players missile=8 strength=9 {carried}=Bow")
    armed.run(f"!shoot Robin Orc {shot}")
    assert offered(armed)[:2] == [f"wound Orc piercing {at} {level}" for at in ("head", "arm")]


def test_the_library_shows_a_wound_table_in_columns(bring, saves):
    bring(TABLE, "swords", "Wounds.csv")
    draft = saves.library("swords").reading()
    shown = cards.shown(draft.stock(draft.index.cards[0]), draft)
    assert shown.verbatim.splitlines()[:2] == [
        "type      place  level  stun  pain  bleed  text",
        "cutting   head   1      1     2     0      Gash 1",
    ]


def test_the_working_has_the_tables_word_for_a_weapons_letter(armed):
    armed.run('weapon Sword swing="7 (+1c)"', "exchange Aldo Orc hit by=2 stroke=swing")
    assert "(cutting " in armed.report()["waiting"]["text"]
