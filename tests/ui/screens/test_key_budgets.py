"""The common jobs get done in as many keys as the manual says, Enter included."""

import re

import pytest

from docs.generate import DOCS
from tests.ui.seat import gm

JOBS = {
    job: int(count)
    for page in DOCS.glob("*.md")
    for table in re.findall(r"^\| Job \| Keys \| Count \|\n((?:\|.*\n)+)", page.read_text(), re.M)
    for job, count in re.findall(r"^\| (.+?) \| .+ \| (\d+) \|$", table, re.M)
}
MELEE = "add Ana,Cy side=players · add Guard x3 · option dice=auto · start"
ATTACKS = {
    "fate": ("turn Guard1", "a", "Guard 1 attacks"),
    "genesys": ("!turn Guard1", "a", "Guard 1 attacks"),
    "skirmish": ("!turn Guard1", "f", "Guard 1 fires"),
    "swords": ("!turn Guard1 · !melee Guard1 Ana", "a", "Guard 1 attacks"),
}
EVERY_RULESET = pytest.mark.parametrize("ruleset", ATTACKS)


def promised(words):
    (count,) = (count for job, count in JOBS.items() if job.startswith(words))
    return count


@EVERY_RULESET
async def test_next_and_undo_take_one_key_each(saves, ruleset):
    async with gm(saves, MELEE, ruleset, (80, 24)) as seat:
        before = seat.state["active"]
        await seat.type("n")
        assert seat.state["active"] != before
        assert seat.pressed == promised("Next turn")
        await seat.type("u")
        assert seat.state["active"] == before
        assert seat.pressed == promised("Next turn") + promised("Undo")


@EVERY_RULESET
async def test_damage_takes_three_keys(saves, ruleset):
    async with gm(saves, MELEE, ruleset, (80, 24)) as seat:
        await seat.spell("/g2<enter>")
        before = seat.unit("Guard 2")["counters"]
        await seat.type(f"d{2 if ruleset == 'fate' else 3}<enter>")
        assert seat.unit("Guard 2")["counters"] != before
        assert seat.state["waiting"] is None
        assert seat.pressed == promised("Damage")


async def test_a_fate_hit_that_needs_a_consequence_takes_one_more_to_choose_it(saves):
    async with gm(saves, MELEE, "fate", (80, 24)) as seat:
        await seat.spell("/g2<enter>")
        await seat.type("d3<enter><enter>")
        assert seat.counter("Guard 2", "physical") == 1
        assert seat.state["waiting"] is None
        assert seat.pressed == promised("Damage") + 1


@EVERY_RULESET
async def test_five_enemies_take_ten_keys_in_the_middle_of_a_fight(saves, ruleset):
    async with gm(saves, MELEE, ruleset, (80, 24)) as seat:
        await seat.type("+Thief x5<enter>")
        assert [seat.unit(f"Thief {n + 1}")["side"] for n in range(5)] == ["foes"] * 5
        assert seat.pressed == promised("Five enemies")


@EVERY_RULESET
async def test_the_suggested_attack_is_rolled_and_applied_in_five_keys(saves, ruleset):
    lines, key, told = ATTACKS[ruleset]
    async with gm(saves, f"{MELEE} · {lines} · option dice=players", ruleset) as seat:
        await seat.type(key)
        while seat.app.surface.prompt and seat.pressed < promised("The suggested attack"):
            await seat.type("<enter>")
        assert told in seat.pane("Log")
        assert seat.state["waiting"] is None
        assert seat.app.surface.prompt is None


@pytest.mark.parametrize(("typed", "told"), [("x1<enter>", "Ana marks"), ("x2", "initiative")])
async def test_a_swords_exchange_by_outcome_takes_three_keys(saves, typed, told):
    async with gm(saves, f"{MELEE} · {ATTACKS['swords'][0]}", "swords") as seat:
        assert told not in seat.pane("Log").rpartition("Melee Attack")[2]
        await seat.type(typed)
        assert told in seat.pane("Log").rpartition("Melee Attack")[2]
        assert seat.state["waiting"] is None
        assert seat.pressed <= promised("An exchange")


@EVERY_RULESET
async def test_the_suggested_attack_is_aimed_at_another_enemy_in_three_keys(saves, ruleset):
    # Until it is Locked with one of them, a swordsman's attack is the Melee Attack.
    placed = "set Guard1 at=B2 · set Ana at=B4 · set Cy at=D2 · !turn Guard1"
    lines, key = (placed, "c") if ruleset == "swords" else ATTACKS[ruleset][:2]
    async with gm(saves, f"{MELEE} · {lines}", ruleset, (80, 24)) as seat:
        await seat.spell(key)
        (other,) = {"Ana", "Cy"} - {seat.app.surface.prompt.texts["target"]}
        await seat.spell("<escape>")
        await seat.type(f"{key}2<enter>")
        (command,) = seat.app.surface.encounter.step(seat.state["steps"]).commands
        assert command.split()[1:4] == ['"Guard', '1"', other]
        assert seat.pressed == promised("The same at another")


@EVERY_RULESET
async def test_a_known_condition_goes_on_for_one_turn_in_four_keys(saves, ruleset):
    async with gm(saves, f"{MELEE} · effect Dazzled bars=action", ruleset, (80, 24)) as seat:
        await seat.type("t")
        await seat.spell("daz")
        await seat.type("<tab>1<enter>")
        assert seat.unit(seat.selected)["tags"] == ["Dazzled"]
        (command,) = seat.app.surface.encounter.step(seat.state["steps"]).commands
        assert command.endswith("Dazzled turns=1")
        assert seat.pressed == promised("A known condition")


def last_commands(seat, count):
    encounter = seat.app.surface.encounter
    steps = range(encounter.steps - count + 1, encounter.steps + 1)
    return [command for step in steps for command in encounter.step(step).commands]


GENESYS = (
    "weapon Axe skill=melee damage=5 · add Ana,Cy side=players soak=2 threshold=12 "
    'strain-threshold=10 weapons=Rifle,Axe talents="Parry 1" · add Imp,Orc soak=2 threshold=12 '
    "weapons=Axe · range Ana,Cy Imp,Orc short · option dice=auto · start"
)


async def test_another_genesys_pc_engages_a_chosen_foe_and_the_attack_takes_its_axe(saves):
    async with gm(saves, f"{GENESYS} · !turn Ana · option dice=players", "genesys") as seat:
        await seat.type("/")
        await seat.spell("Cy")
        await seat.type("<enter>M2<enter>a<enter>2s<enter>")
        assert last_commands(seat, 3) == ["go Cy Orc", "attack Cy Orc weapon=Axe", "dice 2s"]
        assert seat.counter("Orc", "wounds") == 5
        assert seat.pressed == promised("Another PC takes")


async def test_a_genesys_hit_is_parried_in_one_key(saves):
    lines = f"{GENESYS} · !turn Orc · option dice=players · attack Orc Ana result=2s"
    async with gm(saves, lines, "genesys", (80, 24)) as seat:
        await seat.type("1")
        assert (seat.counter("Ana", "wounds"), seat.counter("Ana", "strain")) == (2, 3)
        assert seat.pressed == promised("Parry")


async def test_a_genesys_move_to_a_named_range_takes_five_keys(saves):
    async with gm(saves, f"{GENESYS} · !turn Ana", "genesys", (80, 24)) as seat:
        await seat.type("M2<tab>3<enter>")
        assert last_commands(seat, 1) == ["go Ana Orc medium"]
        assert seat.pressed == promised("Move to a named")


async def test_a_fate_pc_is_attacked_and_absorbs_it_and_the_turn_passes_in_six_keys(saves):
    lines = "add Ana side=players · add Orc fight=4 · start · !turn Orc · option dice=players"
    async with gm(saves, lines, "fate") as seat:
        await seat.type("a<enter><enter><enter><enter>n")
        assert seat.unit("Ana")["fields"]["moderate"] == "Bleeding"
        assert seat.state["active"] == ["Ana"]
        assert seat.pressed == promised("Attack a PC")


async def test_a_fate_rally_attacks_with_two_helpers_in_seven_keys(saves):
    lines = "add Ana,Bo,Cy,Di side=players squad=Crew · add Orc · start · !turn Ana"
    async with gm(saves, f"{lines} · option dice=auto", "fate") as seat:
        await seat.type("y<tab><tab><tab>  <enter>")
        assert last_commands(seat, 1) == ["rally Ana operations attack Orc helpers=Bo,Cy"]
        assert seat.pressed == promised("A rally")


async def test_a_skirmish_move_into_cover_and_a_shot_with_real_dice_take_nine_keys(saves):
    async with gm(saves, f"{MELEE} · !turn Ana · option dice=players") as seat:
        await seat.type("m<tab>3<enter>f<enter>34<enter>")
        assert last_commands(seat, 3) == ["move Ana cover=hard", 'fire Ana "Guard 1"', "dice 34"]
        assert seat.state["waiting"] is None
        assert seat.pressed == promised("Move into cover")


async def test_a_swords_hit_by_outcome_with_pain_stun_and_bleed_takes_nine_keys(saves):
    async with gm(saves, f"{MELEE} · {ATTACKS['swords'][0]}", "swords") as seat:
        await seat.type("x3d4<tab>2<tab>1<enter>")
        assert "hits Ana" in seat.pane("Log")
        assert last_commands(seat, 1) == ["dmg Ana 4 stun=2 bleed=1"]
        assert seat.pressed == promised("A hit")
