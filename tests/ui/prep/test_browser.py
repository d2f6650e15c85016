import pytest

from tests.store.library.test_search_and_undo import FOES, QUALITIES, RIFLE, TALENTS
from tests.ui.seat import gm, seated
from tracker.ui.screens.launcher import Launcher

PARTY = "add Ana side=players"
BLOCK = """Lock Warden (Rival)
Brawn 3, Agility 4, Intellect 2, Cunning 1, Willpower 5, Presence 2
Soak 6, Wound Threshold 17, M/R Defense 1/0
Skills: Cool 2, Juggling 4.

add Intruder
"""


@pytest.fixture(autouse=True)
def stocked(bring):
    for name, text in (("foes", FOES), ("talents", TALENTS), ("qualities", QUALITIES)):
        bring(text, name=f"{name}.json")


def listed(seat):
    return [card.name for card in seat.app.surface.entries.listed]


def units(saves):
    return [unit["name"] for unit in saves.open("test").report()["units"]]


async def test_an_entry_is_found_read_and_added_without_leaving(saves):
    async with gm(saves, PARTY, "genesys") as seat:
        await seat.type("*snipr")
        assert listed(seat) == ["Marsh Sniper"] and "drops what it holds" in seat.text
        await seat.type("<enter>2<tab><tab>y<enter>mud<enter>5<enter>")
        await seat.type("<ctrl+u>")
        assert "Marsh Sniper x2" in seat.dock
        await seat.type("<escape>")
        assert seat.unit("Marsh Sniper 2")["hidden"]
        assert seat.unit("Reed Cutters")["fields"]["size"] == "5"


async def test_a_count_may_follow_the_search(saves):
    async with gm(saves, PARTY, "genesys") as seat:
        await seat.type("*duel x2<enter><enter>")
    assert units(saves) == ["Ana", "Duellist 1", "Duellist 2"]


async def test_from_the_launcher_it_asks_which_fight(saves):
    async with seated(saves, Launcher(saves), (80, 24)) as seat:
        await seat.type("lduel<enter><enter>test<enter><enter>")
    assert units(saves) == ["Duellist"]


async def test_imported_text_stays_text(saves):
    async with gm(saves, PARTY, "genesys") as seat:
        await seat.type("*duel")
        assert "She fights [bold]left-handed[/]." in seat.text


async def test_narrow_copy_edit_remove_and_undo(saves, fielded):
    async with gm(saves, PARTY, "genesys") as seat:
        await seat.type("*<tab>frival<enter>")
        assert listed(seat) == ["Duellist", "Marsh Sniper"]
        await seat.type("<tab>cSecond<enter>esoak=9<enter>")
        assert [fielded(name, "genesys")["soak"] for name in ("Duellist", "Second")] == ["3", "9"]
        await seat.type("x")
        assert "Second" not in listed(seat)
        await seat.type("uu")
        assert fielded("Second", "genesys")["soak"] == "3"
        await seat.type("X<enter>")
        assert listed(seat) == []


async def test_undo_takes_back_an_addition_and_leaves_the_library(saves):
    async with gm(saves, PARTY, "genesys") as seat:
        await seat.type("*duel<enter><enter>snip<enter><enter><tab>u")
        assert units(saves) == ["Ana", "Duellist"] and listed(seat) == ["Marsh Sniper"]
        await seat.type("xu")
        assert units(saves) == ["Ana", "Duellist"] and listed(seat) == ["Marsh Sniper"]


async def test_undo_leaves_a_step_that_another_window_has_made(saves):
    async with gm(saves, PARTY, "genesys") as seat:
        await seat.type("*duel<enter><enter>")
        saves.open("test").run("add Cy side=players")
        await seat.type("<tab>u")
        assert "another window" in seat.dock
    assert units(saves) == ["Ana", "Duellist", "Cy"]


async def test_a_folder_is_imported_on_the_screen(saves, tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/warden.txt").write_text(BLOCK)
    (tmp_path / "pack/list.csv").write_text("Name,Price\nRope,3\n")
    async with gm(saves, PARTY, "genesys") as seat:
        await seat.type("*<ctrl+o>")
        await seat.paste(str(tmp_path / "pack"))
        await seat.type("<enter>")
        await seat.until("2 files")
        assert "1 unit came in; 1 file not imported" in seat.text
        await seat.type("<enter>")
        assert "Lock Warden" in listed(seat)


@pytest.mark.parametrize("where", ["", ":", "+", "*"])
async def test_a_pasted_block_is_shown_before_it_is_added_and_never_run(saves, where):
    async with gm(saves, PARTY, "genesys") as seat:
        await seat.type(where)
        await seat.paste(BLOCK)
        assert "Lock Warden · rival" in seat.text and "“Skill: Juggling 4" in seat.text
        assert units(saves) == ["Ana"] and not saves.library("genesys").search("Warden")
        await seat.type("<enter>")
    assert units(saves) == ["Ana", "Lock Warden"]


async def test_a_pasted_block_joins_the_players_with_p(saves):
    async with gm(saves, "add Guard", "fate") as seat:
        await seat.paste("Bo\nAspects: Bold\nSkills: Good (+3) Fight\n")
        await seat.type("p")
        assert seat.unit("Bo")["side"] == "players"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (BLOCK.replace("Soak 6", "Soak lots"), "its soak cannot be read"),
        ("add Intruder\nArmor Class 15\nHit Points 7\n", "a game that Muster does not read"),
        ("Bo\nAspects: Bold\nSkills: Good (+3) Fight\nadd Intruder\n", "this fight is not"),
    ],
)
async def test_a_block_that_cannot_join_the_fight_says_why(saves, text, said):
    async with gm(saves, PARTY, "genesys") as seat:
        await seat.paste(text)
        assert said in seat.text
        await seat.type("<enter>")
    assert units(saves) == ["Ana"]


async def test_text_with_no_block_is_named_as_such(saves):
    async with seated(saves, Launcher(saves)) as seat:
        await seat.paste("Dear all,\nwe play on Friday.")
        assert "No stat block is found" in seat.dock


async def test_the_look_up_finds_the_librarys_weapons_and_rules(saves, bring):
    bring(str([RIFLE | {"name": "Harpoon"}]).replace("'", '"'))
    async with gm(saves, PARTY, "genesys") as seat:
        await seat.type("?harpoon")
        assert "Harpoon · weapon" in seat.text and "damage 6" in seat.text
        await seat.type("<escape>?sidestep")
        assert "to a lunge at her" in seat.text


async def test_the_add_form_shows_the_chosen_entrys_figures(saves):
    async with gm(saves, PARTY, "genesys") as seat:
        await seat.type("+duel<down>")
        said = " ".join(seat.text.split())
        assert "soak 3" in said and "threshold 9" in said


async def test_a_rosters_count_in_a_name_is_the_count_that_is_added(saves, bring):
    bring("name,move\nRaider x2,8", "skirmish")
    async with gm(saves, PARTY, "skirmish") as seat:
        await seat.type("*raid<enter><enter>")
    assert units(saves) == ["Ana", "Raider 1", "Raider 2"]
