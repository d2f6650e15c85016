"""Taking back an old step, rewinding, and replaying."""

from pathlib import Path
from random import Random

import pytest

from tests import seeds
from tests.table import OPENINGS, Table
from tracker.api.testing.contract import (
    attempt,
    check_offers,
    check_step,
    check_the_way_on,
    check_views,
    meddling,
    switch_on_addons,
)
from tracker.store.errors import StoreError

MIRRORS = Path(__file__).parents[2] / "bench" / "mirrors"
HARM = ("composure", "wounds", "retreat", "physical")
FOUR = (
    "option dice=auto · add Ana side=players · add Cy side=players · add Boss · add Sniper · start"
)


def composure(table, name):
    return table.unit(name)["counters"]["composure"]["value"]


def steps(table):
    return table.state["steps"]


def test_the_wrong_target_is_taken_back_three_turns_later():
    table = Table("skirmish", f"{FOUR} · dmg Boss 20")
    mistake = steps(table)
    table("next · dmg Cy 1 · next · tag Ana brave · next")
    turn = table.state["active"], table.state["round"]
    said = table(f"revert {mistake}")
    assert "Took back step 7 (dmg Boss 20)" in said
    assert "out yes → no" in said
    assert (composure(table, "Boss"), table.unit("Boss")["out"]) == (4, False)
    assert (composure(table, "Cy"), table.tags("Ana")) == (3, ["brave"])
    assert (table.state["active"], table.state["round"]) == turn
    table("undo")
    assert table.unit("Boss")["out"]


@pytest.mark.parametrize("ruleset", ["skirmish", "genesys", "swords", "fate"])
def test_a_suggested_attack_is_taken_back_after_three_more_turns(ruleset):
    table = Table(ruleset, (MIRRORS / f"{ruleset}.muster").read_text())
    table("option dice=auto")

    def harm():
        return {
            unit["name"]: [unit["out"], *(unit["counters"].get(name) for name in HARM)]
            for unit in table.state["units"]
        }

    while True:
        before = harm()
        table.run(table.offered[0])
        hurt = [name for name, own in harm().items() if own != before[name]]
        if hurt and table.fight.round:
            break
    mistake = steps(table)
    for _ in range(3):
        while table.fight.waiting:
            table.run("done" if "done" in table.offered else table.offered[0])
        table("next")
    turn = table.state["active"], table.state["round"]
    table(f"revert {mistake}")
    assert [harm()[name] for name in hurt] == [before[name] for name in hurt]
    assert (table.state["active"], table.state["round"]) == turn


def test_the_leader_hit_by_mistake_gets_his_squad_back():
    table = Table(
        "genesys",
        "add Ana side=players · add Vale type=nemesis threshold=12 · add Sniper type=rival · "
        "add Rifles type=minion size=4 · option dice=auto · squad Vale Rifles result=1s · start",
    )
    table("set Vale formation=dig-in · option dice=players")
    squad = {name: table.unit(name) for name in ("Vale", "Rifles")}
    assert squad["Rifles"]["squad"]
    table("dmg Vale 30 · take")
    mistake = steps(table)
    assert table.unit("Vale")["out"]
    assert not table.unit("Rifles")["squad"]
    table("next · dmg Sniper 6 · next · next")
    sniper = table.unit("Sniper")
    table(f"revert {mistake}")
    for name, was in squad.items():
        kept = ("out", "squad", "formation", "counters")
        assert [table.unit(name)[key] for key in kept] == [was[key] for key in kept]
    assert table.unit("Sniper")["counters"] == sniper["counters"]


BLOW = (
    "option dice=ask · add Aldo side=players adr=5 cp=12 reach=M at=C3 · "
    "add Orc adr=4 cp=10 reach=M at=C4 · add Imp at=H8 · start · lock Aldo Orc · "
    "attack Aldo Orc 6 · result 4 · defend Orc 4 · result 1 · dmg Orc 3 · mark Orc S"
)


def orc(table):
    return table.field("Orc", "pain"), table.counter("Orc", "retreat")


@pytest.mark.parametrize("step", range(7, 11))
def test_a_wound_goes_back_with_the_roll_that_asked_for_it(step):
    table = Table("swords", BLOW)
    assert orc(table) == ("3", 1)
    table(f"dmg Imp 1 · revert {step}")
    assert (orc(table), table.field("Imp", "pain")) == (("0", 0), "1")
    assert bool(table.waiting) == (step > 7)


@pytest.mark.parametrize("step", range(7, 11))
def test_a_whole_blow_goes_back_once_play_has_moved_on(step):
    table = Table("swords", f"{BLOW} · next")
    assert "step 7 (attack Aldo Orc 6) and its 5 answers" in table(f"revert {step}")
    assert orc(table) == ("0", 0)


def test_a_wound_that_was_typed_in_goes_back_alone():
    assert orc(Table("swords", f"{BLOW} · next · revert 11")) == ("0", 1)


def test_an_answer_is_asked_for_again_or_else_takes_its_action_back():
    table = Table("fate", "add Lara side=players · add Thug · start · dmg Lara 2 · absorb Lara")
    assert "Lara: physical stress box 2 → none" in table("revert 5")
    assert "must absorb" in table.waiting["text"]
    said = table("absorb Lara mild=Cut · next · revert 7")
    assert "Took back step 4 (dmg Lara 2) and its 1 answer" in said
    assert (table.field("Lara", "mild"), table.waiting) == ("", None)


def test_another_action_in_the_middle_of_one_stays():
    table = Table("fate", "add Lara,Mo side=players · add Thug · start · dmg Lara 2 · dmg Mo 1")
    table("absorb Mo · absorb Lara · next · revert 4")
    assert [table.counter(name, "physical") for name in ("Lara", "Mo")] == [0, 1]


def test_a_later_change_to_the_same_value_is_named():
    table = Table("skirmish", f"{FOUR} · dmg Boss 1 · dmg Cy 1 · heal Boss 1 · dmg Boss 1")
    said = table.refuses("revert 7", "step 9 (heal Boss 1) changed Boss's composure; step 10")
    assert "rewind 7" in said
    assert "Cy" not in said


def test_steps_on_one_value_can_be_taken_back_latest_first():
    table = Table("skirmish", f"{FOUR} · dmg Boss 1 · dmg Boss 2 · revert 8 · revert 7")
    assert composure(table, "Boss") == 4
    table.refuses("revert 7", "taken back already")


def test_a_revert_can_be_reverted():
    table = Table("skirmish", f"{FOUR} · dmg Boss 1 · revert 7 · dmg Cy 1 · revert 8")
    assert (composure(table, "Boss"), composure(table, "Cy")) == (3, 3)
    table("revert 7")
    assert composure(table, "Boss") == 4


def test_one_tag_goes_and_the_later_one_stays():
    table = Table("skirmish", "add Ana · tag Ana wet · tag Ana cold · revert 2")
    assert table.tags("Ana") == ["cold"]


def test_an_added_unit_leaves_and_its_number_does_not_return():
    table = Table("skirmish", "add Guard x2 · add Guard x1 · add Ana · revert 2 · add Guard x1")
    assert table.names == ["Guard 1", "Guard 2", "Ana", "Guard 4"]


def test_a_removed_unit_comes_back():
    table = Table("skirmish", f"{FOUR} · dmg Sniper 1 · remove Sniper · next · revert 8")
    assert composure(table, "Sniper") == 3


def test_a_weapon_that_someone_holds_is_not_taken_back():
    table = Table("skirmish", "weapon Bow range=9 table=2-12:1 · add Ana weapon=Bow")
    table.refuses("revert 1", "Ana still has Bow")


def test_a_name_that_has_been_taken_since_stops_it():
    table = Table("skirmish", "add Ana · add Bo · set Ana name=Cy · set Bo name=Ana")
    table.refuses("revert 3", "two units would have one name")
    table = Table("skirmish", "add O'Neil · add Bo · set O'Neil name=Cy · set Bo name=O’Neil")
    table.refuses("revert 3", "two units would have one name")


def test_a_passed_turn_goes_back_only_while_it_is_the_last():
    table = Table("skirmish", FOUR)
    first = table.state["active"]
    table("next · note hm · revert 7")
    assert table.state["active"] == first
    table("next · next")
    table.refuses("revert 10", "step 11 (next) changed the turn")


@pytest.mark.parametrize("line", ["revert 0", "revert 99", "rewind 99", "revert soon"])
def test_a_step_that_is_not_there_is_refused(line):
    Table("skirmish", "add Ana").refuses(line, "Unreadable")


def test_rewound_steps_replay_with_their_dice():
    table = Table("skirmish", f"{FOUR} · dmg Boss 1")
    rolled = table("roll 20d6")
    table("dmg Boss 1 · dmg Cy 2 · tag Ana wet · rewind 7")
    assert (composure(table, "Boss"), composure(table, "Cy")) == (4, 4)
    table("dmg Sniper 1")
    assert table("replay") == rolled
    table("replay skip · replay")
    assert [composure(table, name) for name in ("Boss", "Sniper", "Cy")] == [4, 3, 2]
    table("replay drop")
    table.refuses("replay", "nothing is waiting to be replayed")


def test_a_rewind_is_one_step_to_undo():
    table = Table("skirmish", f"{FOUR} · dmg Boss 1 · next · next")
    before = table.fight
    table("rewind 2")
    assert table.names == []
    table("undo")
    assert table.fight == before


def test_a_replay_that_no_longer_fits_says_how_to_go_on():
    table = Table("skirmish", "add Ana · add Bo · dmg Bo 1 · rewind 2")
    table.refuses("replay", "replay skip")


def test_any_step_of_a_long_history_is_found_by_its_number(saves):
    saves.create("long", "skirmish", lines=[f"note {n}" for n in range(1, 700)])
    encounter = saves.open("long")
    for _ in range(50):
        encounter.run("undo")
    numbers = [1, 649, 33, 34, *Random(1).sample(range(1, 650), 60)]
    assert [encounter.step(n).commands for n in numbers] == [(f"note {n}",) for n in numbers]


def test_a_missing_segment_is_named_when_a_step_in_it_is_wanted(saves):
    encounter = saves.create("long", "skirmish", lines=[f"note {n}" for n in range(1, 200)])
    next((encounter.folder / "history").glob("*-first.json")).unlink()
    encounter = saves.open("long")
    assert encounter.step(50).commands == ("note 50",)
    with pytest.raises(StoreError, match="history segment"):
        encounter.step(1)


@pytest.mark.parametrize(
    ("opening", "seed"), [(key, seed) for key in OPENINGS for seed in seeds.of_opening(2, key)]
)
def test_reverting_any_step_is_refused_or_leaves_a_fight_that_plays_on(opening, seed):
    ruleset, commands = OPENINGS[opening]
    random, table = Random(seed), Table(ruleset, commands, seed)
    table.run(f"option dice={('auto', 'players')[seed % 2]}")
    if seed % 2:
        switch_on_addons(table)

    def play(count):
        for _ in range(count):
            offered = table.offered or ["start"]
            choices = [offered[0], offered[0], random.choice(offered), meddling(table, random)]
            table.head = attempt(table, random.choice(choices)) or table.head
            check_the_way_on(table)

    play(30)
    played, taken = table.head, 0
    for number in range(1, played.undo.count + 1):
        table.head = played
        if head := attempt(table, f"revert {number}"):
            table.head, taken = head, taken + 1
            check_step(table, played.fight)
            check_views(table)
            check_the_way_on(table)
            check_offers(table)
            play(4)
    assert taken
