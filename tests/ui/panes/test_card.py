import re

from tests.ui.seat import gm

DUEL = (
    "weapon Blade skill=melee damage=5 · weapon Bow skill=ranged damage=6 range=long · "
    "add Ana side=players brawn=3 skills=athletics:2 weapons=Blade,Bow · "
    "add Orc soak=4 threshold=12 · option dice=auto · start · !turn Ana · option dice=ask"
)


async def go_to(seat, name):
    card = next(pane for pane in seat.app.surface.panes if pane.title == "Card")
    await seat.type("8<home>")
    for _ in range(20):
        for _ in range(6):
            if name in card.entry.name:
                return
            await seat.type("<right>")
        await seat.type("<down>" + "<left>" * 6)
    raise AssertionError(f"{name} is not on the card")


async def test_it_follows_the_selection(saves):
    async with gm(saves, DUEL, "genesys") as seat:
        assert "Blade" in seat.pane("Card")
        await seat.type("/orc<enter>")
        assert "Blade" not in seat.pane("Card")
        assert "Soak 4" in seat.pane("Card")


async def test_a_small_window_has_it_one_key_away(saves):
    async with gm(saves, DUEL, "genesys", (80, 24)) as seat:
        assert "Br 3" not in seat.text
        await seat.type("8")
        assert all(said in seat.text for said in ("Br 3", "Blade", "Bow", "Athletics"))


async def test_enter_on_a_weapon_attacks_with_it(saves):
    async with gm(saves, DUEL, "genesys") as seat:
        await go_to(seat, "Bow")
        await seat.type("<enter><enter>")
        assert "with Bow" in " ".join(seat.pane("Log").split())
        assert seat.state["waiting"]["kind"] == "roll"


async def test_enter_on_a_skill_rolls_its_pool(saves):
    async with gm(saves, DUEL, "genesys") as seat:
        await go_to(seat, "Athletics")
        await seat.type("<enter><enter>")
        assert seat.state["waiting"]["dice"].startswith("PPA")


async def test_e_edits_the_figure_under_the_cursor(saves):
    async with gm(saves, DUEL, "genesys") as seat:
        await go_to(seat, "Br")
        await seat.type("e4<enter>")
        assert seat.unit("Ana")["fields"]["brawn"] == "4"


async def test_a_large_window_has_the_targets_card_too(saves):
    async with gm(saves, DUEL, "genesys", (200, 55)) as seat:
        assert "9 Target · Orc" in seat.text
        assert "Soak 4" in seat.pane("Target")


async def test_a_condition_says_what_it_does_and_when_it_ends(saves):
    lines = f"{DUEL} · effect Keen boost=1 · tag Ana Keen until=Orc"
    async with gm(saves, lines, "genesys") as seat:
        said = " ".join(seat.pane("Card").split())
        assert "Keen +1 boost on its rolls · until Orc's next turn" in said


async def test_a_rung_of_skills_runs_on_below_its_first_skill(saves):
    skills = "shoot=1 provoke=1 lore=1 stealth=1 contacts=1 investigate=1"
    async with gm(saves, f"add Ana {skills}", "fate") as seat:
        lines = seat.pane("Card").splitlines()
        first = next(place for place, line in enumerate(lines) if "Average (+1)" in line)
        assert lines[first].index("Shoot") == re.search("[A-Z]", lines[first + 1]).start()
