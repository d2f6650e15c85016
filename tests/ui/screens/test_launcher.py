import re
import shutil

import pytest

from tests.ui.seat import SQUAD, prepared, seated
from tracker import rules
from tracker.formats import script
from tracker.store import head as heads
from tracker.ui.screens.launcher import Launcher


async def test_enter_opens_the_first_example_and_q_comes_back_to_resume_it(saves):
    first = script.examples()[0]
    async with seated(saves, Launcher(saves)) as seat:
        await seat.type("<enter>")
        assert seat.state["rules"] == first.rules
        await seat.type("q")
        assert "Resume" in seat.text
        await seat.type("<enter>")
        assert list(saves.names()) == [seat.state["name"]]


async def test_each_fight_shows_its_rules_round_sides_and_age_last_played_first(saves):
    prepared(saves, name="older")
    prepared(saves, "add Bo", name="newer")
    async with seated(saves, Launcher(saves), (80, 24)) as seat:
        newer, older = seat.pane("Fights").splitlines()[1:3]
        assert "setting up" in newer
        assert "Skirmish · round 1 · players 2 v foes 3" in older
        assert "just now" in older


@pytest.mark.parametrize("ruleset", rules.available())
async def test_the_new_fight_form_explains_every_option(saves, ruleset):
    book = rules.load(ruleset)
    async with seated(saves, Launcher(saves), (200, 50)) as seat:
        await seat.type(f"n{rules.title(ruleset)}<enter>")
        assert "House rules" in seat.text
        assert not any(option.field.help[:30] in seat.text for option in book.options())
        place = [option.name for option in book.options()].index("dice") + 1
        await seat.type(f"Ford{'<tab>' * place}")
        off = (a for a in book.addons if a.key not in (*book.ruleset.drives, *book.ruleset.needs))
        idle = [option for addon in off for option in addon.options]
        for option in book.options():
            assert (option.field.help[:100] in seat.text) == (option not in idle)
        await seat.type("<right><enter>")
        assert (seat.state["name"], seat.state["rules"]) == ("Ford", ruleset)
        assert "dice: auto" in seat.lines[0]


async def test_an_addons_options_appear_once_it_is_switched_on(saves):
    async with seated(saves, Launcher(saves)) as seat:
        await seat.type("nfate<enter>Ford composure=")
        assert "Death at -3" not in seat.text
        await seat.type("<right>")
        assert "Death at -3" in seat.text
        assert "must give way" not in seat.text
        await seat.type("<tab>max<enter>")
        options = seat.app.surface.encounter.fight.scene.options
        assert options == {"composure": True, "death": "max", "defence": "best"}


async def test_a_bad_name_is_refused_and_the_form_stays(saves):
    async with seated(saves, Launcher(saves)) as seat:
        await seat.type("n<enter>../x<enter>")
        assert "Unreadable" in seat.dock
        assert saves.names() == {}
        await seat.type("<ctrl+u>x<enter>")
        assert list(saves.names()) == ["x"]


async def test_rename_copy_delete_and_undelete(saves):
    prepared(saves)
    async with seated(saves, Launcher(saves)) as seat:
        await seat.type("rFord<enter>c<enter>")
        assert set(saves.names()) == {"Ford", "Ford 2"}
        await seat.type("x")
        assert set(saves.names()) == {"Ford"}
        await seat.type("u")
        assert saves.open("Ford 2").steps == saves.open("Ford").steps == 7


async def test_the_party_comes_into_a_prepared_fight(saves):
    prepared(saves, f"{SQUAD} · set Ana armor=yes", name="first")
    prepared(saves, "add Ogre", name="second")
    async with seated(saves, Launcher(saves)) as seat:
        await seat.type("p<enter>")
        assert [unit["name"] for unit in seat.state["units"]] == ["Ogre", "Ana", "Cy"]


async def test_the_party_is_offered_only_from_fights_of_the_same_rules(saves):
    prepared(saves, "add Ana side=players", name="first")
    prepared(saves, "add Lara side=players", "fate", name="other")
    prepared(saves, "add Ogre", name="second")
    async with seated(saves, Launcher(saves)) as seat:
        await seat.type("p")
        assert [item.label for item in seat.app.surface.prompt.items] == ["first"]
        await seat.type("<escape><down>p")
        assert "no other Fate Squads fight" in seat.dock


async def test_only_the_fights_in_sight_are_read(saves, monkeypatch):
    first = saves.create("Fight 0", "skirmish").folder
    for number in range(1, 120):
        shutil.copytree(first, saves.root / f"Fight {number}")
    saves.open("Fight 77").run("add Ana")
    read, unpack = [], heads.unpack
    monkeypatch.setattr(heads, "unpack", lambda *given: read.append(1) or unpack(*given))
    async with seated(saves, Launcher(saves), (80, 24)) as seat:
        assert re.search(r"Resume.*\n.*Fight 77 .*foes 1", seat.text)
        assert len(read) < 24


async def test_a_new_fight_asks_for_a_name_and_then_for_the_party_if_there_is_one(saves):
    async with seated(saves, Launcher(saves), (80, 24)) as seat:
        await seat.type("nskirm<enter>")
        assert [box.name for box in seat.app.surface.prompt.boxes] == ["name"]
        assert seat.app.surface.line.name == "Squad Skirmish"
        await seat.type("Ford<enter>")
        await seat.type("+Ana<tab>p<enter>q")
        await seat.type("nskirm<enter>")
        assert [box.name for box in seat.app.surface.prompt.boxes] == ["name", "party"]
        await seat.type("Mill<tab><right><enter>")
        assert (seat.state["name"], seat.unit("Ana")["side"]) == ("Mill", "players")


async def test_the_house_rules_unfold_for_a_click_or_for_the_name_of_one(saves):
    async with seated(saves, Launcher(saves)) as seat:
        await seat.type("nskirm<enter>")
        await seat.click("▸ House rules")
        await seat.type("ask<enter>")
        assert seat.app.surface.encounter.fight.scene.options == {"dice": "ask"}
        await seat.type("q")
        await seat.type("nskirm<enter>Ford quota=2<enter>")
        assert seat.app.surface.encounter.fight.scene.options == {"quota": "2"}
        assert seat.state["name"] == "Ford"


async def test_an_import_asks_for_the_rules_only_if_the_file_does_not_tell_them(saves, tmp_path):
    (tmp_path / "told.csv").write_text("name,adr\nOrc,4\n")
    (tmp_path / "bare.csv").write_text("name,side\nImp,foes\n")
    async with seated(saves, Launcher(saves)) as seat:
        for keys, hint in (
            (f"i{tmp_path}/told.csv<enter>", "enter close"),
            (f"<enter>i{tmp_path}/bare.csv<enter>", "enter say which rules"),
            ("<enter>Swords<enter>", "enter close"),
        ):
            await seat.type(keys)
            await seat.until(lambda: "Importing" not in seat.dock)
            assert hint in seat.dock
    assert {entry.name for entry in saves.library("swords").search("")} == {"Orc", "Imp"}
