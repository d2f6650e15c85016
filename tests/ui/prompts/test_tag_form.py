"""Conditions, effects and counters, by keys alone."""

import pytest

from tests.table import RULESETS
from tests.ui.seat import SQUAD, gm, prepared, seated
from tracker.ui.screens.players import first_screen

SMALL = (80, 24)
MELEE = "add Ana side=players · add Guard · option dice=auto · start · !turn Ana"
TOUGH = (
    "effect Tough on=hit damage=-2 ask=yes cost=strain:3 · "
    "add Ana side=players type=nemesis soak=0 talents=Tough · add Guard · dmg Ana 5"
)


def tags(seat, name="Ana"):
    return seat.unit(name)["tags"]


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_plain_tag_takes_only_t_its_word_and_enter(saves, ruleset):
    async with gm(saves, MELEE, ruleset, SMALL) as seat:
        await seat.type("twet<enter>")
        assert tags(seat, seat.selected) == ["wet"]


async def test_the_list_says_what_each_condition_does(saves):
    async with gm(saves, f"{MELEE} · effect Blessed boost=1", "genesys", SMALL) as seat:
        await seat.type("t")
        assert "Blessed +1 boost on its rolls" in " ".join(seat.text.split())
        assert "staggered It takes no action" in " ".join(seat.text.split())


async def test_typing_narrows_the_list_and_an_arrow_chooses(saves):
    async with gm(saves, MELEE, "genesys", SMALL) as seat:
        await seat.type("tdis")
        assert "staggered" not in seat.text
        await seat.type("<down><tab>2<enter>")
        assert "Ana: disoriented for 2 turns" in seat.text


@pytest.mark.parametrize(
    ("keys", "tag"),
    [("dis<tab>", "disoriented"), ("dis", "disoriented"), ("dist", "dist"), ("d", "d")],
)
async def test_the_start_of_one_known_condition_is_enough(saves, keys, tag):
    async with gm(saves, MELEE, "genesys", SMALL) as seat:
        await seat.type(f"t{keys}<enter>")
        assert tags(seat) == [tag]


async def test_a_click_chooses_a_condition(saves):
    async with gm(saves, f"{SQUAD} · effect Shaken bonus=-1") as seat:
        await seat.type("t")
        await seat.click("Shaken  ")
        await seat.type("<enter>")
        assert tags(seat) == ["Shaken"]


async def test_a_new_condition_is_written_and_put_on_with_no_syntax(saves):
    async with gm(saves, size=SMALL) as seat:
        await seat.type("tShaken<down><enter><tab>-1")
        assert "-1 bonus on its rolls" in seat.dock
        await seat.type("<enter>2<enter>")
        assert tags(seat) == ["Shaken"]
        assert "Ana: Shaken for 2 turns" in seat.text


async def test_a_bad_sum_keeps_the_form_and_all_that_was_typed(saves):
    async with gm(saves, size=SMALL) as seat:
        await seat.type("tShaken<down><enter>attack<tab>lots<enter>")
        assert "takes a whole number" in seat.dock
        await seat.type("<ctrl+u>2<enter><enter>")
        assert "Shaken: +2 bonus on its attacks" in seat.text


@pytest.mark.parametrize(
    ("ruleset", "own", "other"), [("fate", "bonus", "boost"), ("swords", "cp", "bonus")]
)
async def test_the_form_offers_only_what_the_ruleset_has(saves, ruleset, own, other):
    async with gm(saves, MELEE, ruleset) as seat:
        await seat.type("tOdd<down><enter>")
        names = [box.name for box in seat.app.surface.prompt.boxes]
        assert own in names
        assert other not in names


async def test_a_counter_is_made_in_a_form_and_shown_in_its_pane(saves):
    async with gm(saves) as seat:
        await seat.type("t<up><enter>ammo<tab>6<enter>")
        assert seat.counter("Guard 2", "ammo") == 6
        assert "ammo" in seat.pane("Counters").lower()


@pytest.mark.parametrize(("keys", "wounds", "strain"), [("1", 3, 3), ("0", 5, 0)])
async def test_one_key_takes_a_reaction_or_passes(saves, keys, wounds, strain):
    async with gm(saves, TOUGH, "genesys") as seat:
        await seat.type(keys)
        assert (seat.counter("Ana", "wounds"), seat.counter("Ana", "strain")) == (wounds, strain)


async def test_the_figure_of_a_hit_that_is_settled_is_no_average(saves):
    async with gm(saves, TOUGH, "genesys") as seat:
        assert "average" not in seat.pane("Actions")
        assert "3.0" not in seat.pane("Actions")
        assert "Tough" in seat.pane("Actions")


async def test_the_players_see_a_clock_but_no_secret_one_and_no_notes(saves):
    fight = prepared(
        saves,
        f"{SQUAD} · counter alarm max=4 for=fight · counter doom max=6 for=fight secret=yes · "
        "set fight alarm+=1 doom+=1 · set Ana notes=traitor",
    )
    async with seated(saves, first_screen(saves, fight)) as seat:
        assert "alarm" in seat.text.lower()
        assert "doom" not in seat.text.lower()
        assert "traitor" not in seat.text


async def test_the_plus_that_finds_the_way_to_a_new_effect_is_not_its_name(saves):
    async with gm(saves, MELEE, "genesys") as seat:
        await seat.type("t+<down><enter>")
        assert seat.app.surface.prompt.texts["name"] == ""
