"""The GM's screen, by its keys."""

from random import Random

import pytest

from tests.seeds import THOROUGH
from tests.table import RULESETS
from tests.ui.seat import SQUAD, example, gm, keys_in, prepared, seated
from tracker.formats import script
from tracker.ui.screens.gm import GmScreen

EXAMPLES = [each.key for each in script.examples()]


async def test_next_and_undo_take_one_key_each(saves):
    async with gm(saves) as seat:
        await seat.type("n")
        assert seat.state["active"] == ["Guard 1"]
        assert seat.selected == "Guard 1"
        await seat.type("u")
        assert seat.state["active"] == ["Ana"]
        assert "Undone: next" in seat.dock


async def test_damage_to_the_selected_unit_takes_three_keys(saves):
    async with gm(saves) as seat:
        await seat.type("d3<enter>")
        assert seat.counter("Ana") == 1
        assert "1/4" in seat.pane("Squads")


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_five_enemies_take_ten_keys(saves, ruleset):
    async with gm(saves, "", ruleset) as seat:
        assert "+ adds a unit" in seat.pane("Squads")
        await seat.type("+Guard x5<enter>")
        assert [unit["name"] for unit in seat.state["units"]] == [
            f"Guard {n + 1}" for n in range(5)
        ]


async def test_the_suggested_attack_is_rolled_and_applied_in_three_keys(saves):
    async with gm(saves) as seat:
        await seat.type("f<enter><enter>")
        assert "Ana fires at Guard" in seat.pane("Log")
        assert "2d6 [" in seat.pane("Log")
        assert seat.state["waiting"] is None


async def test_an_action_key_on_an_enemy_aims_the_acting_unit_at_it(saves):
    async with gm(saves) as seat:
        await seat.type("/g3<enter>f<enter>")
        assert seat.state["waiting"]["text"] == "Ana fires at Guard 3"


async def test_the_odds_follow_the_form(saves):
    async with gm(saves, f"{SQUAD} · set Ana weapon=Rifle") as seat:
        await seat.type("f<tab>5")
        near = seat.lines[-3]
        await seat.type("0")
        assert "% to cost Composure" in near
        assert seat.lines[-3] != near


async def test_a_waiting_roll_captures_typing_and_spells_out_its_reading(saves):
    async with gm(saves, f"{SQUAD} · set Ana weapon=Rifle · fire Ana g1 distance=5") as seat:
        steps = seat.state["steps"]
        await seat.type("n")
        assert seat.state["steps"] == steps
        await seat.type("<backspace>6 7")
        assert "7" in seat.lines[-2]
        await seat.type("<backspace>6")
        assert "dice 6 6" in seat.dock
        assert "Guard 1 loses" in seat.dock
        assert seat.counter("Guard 1") == 4
        await seat.type("<enter>")
        assert seat.counter("Guard 1") < 4
        await seat.type("uu")
        assert seat.state["steps"] == steps - 1


async def test_escape_lends_the_keys_back_while_a_roll_waits(saves):
    async with gm(saves, f"{SQUAD} · fire Ana g1") as seat:
        await seat.type("<escape>d1<enter>")
        assert seat.counter("Ana") == 3
        assert "Waiting: Ana fires" in seat.dock
        await seat.type("<escape><enter>")
        assert seat.state["waiting"] is None


async def test_initiative_is_one_form(saves):
    async with gm(saves, "add Ana side=players · add Bo") as seat:
        await seat.type("n<tab>1<tab>6<enter>")
        assert (seat.state["round"], seat.state["active"]) == (1, ["Ana"])
        assert "players [6], foes [1]" in seat.pane("Log")


async def test_a_blocked_command_says_why_and_one_key_forces_it(saves):
    async with gm(saves) as seat:
        await seat.type(":prone g1<enter>")
        assert "Blocked:" in seat.dock
        assert "! forces it" in seat.dock
        await seat.type("!")
        assert "prone" in seat.unit("Guard 1")["tags"]


async def test_a_bad_value_leaves_the_form_open_with_its_text(saves):
    async with gm(saves) as seat:
        await seat.type("d1x<enter>")
        assert "Unreadable" in seat.dock
        await seat.type("<backspace><enter>")
        assert seat.counter("Ana") == 3


async def test_ending_asks_first_while_both_sides_stand(saves):
    async with gm(saves) as seat:
        await seat.type("E")
        assert "still stand" in seat.text
        await seat.type("<escape>")
        assert "Ended" not in seat.lines[0]
        await seat.type("E<enter>")
        assert "Ended" in seat.lines[0]


async def test_the_sheet_sends_only_what_changed(saves):
    async with gm(saves) as seat:
        await seat.type("eAna Roe<enter>")
        assert seat.app.surface.encounter.step(seat.state["steps"]).commands == (
            'set Ana name="Ana Roe"',
        )


async def test_one_key_steps_the_counter_under_the_cursor(saves):
    async with gm(saves) as seat:
        await seat.type("4j--=")
        assert seat.counter("Cy") == 3


async def test_the_command_line_completes_and_recalls(saves):
    async with gm(saves) as seat:
        await seat.type(":dm<tab>Gu<tab><tab> 1<enter>")
        assert seat.counter("Guard 2") == 3
        await seat.type("n:dm<up><enter>")
        assert seat.counter("Guard 2") == 2


async def test_help_explains_a_command_and_runs_it(saves):
    async with gm(saves) as seat:
        await seat.type("?heal")
        assert "heal UNITS" in seat.dock
        await seat.type("<ctrl+u>next<enter>")
        assert seat.state["active"] == ["Guard 1"]


async def test_a_narrow_window_keeps_the_other_panes_one_key_away(saves):
    async with gm(saves, size=(80, 24)) as seat:
        assert "· 4 Counters" in seat.text
        await seat.type("4")
        assert "composure" in seat.pane("Counters")
        assert "╭─ 4 Counters · 2 Squads" in seat.text
        await seat.type("z")
        assert "Actions" not in seat.text


async def test_the_mouse_selects_and_presses_hints(saves):
    async with gm(saves) as seat:
        await seat.click("Guard 3")
        assert seat.selected == "Guard 3"
        await seat.click("n next")
        assert seat.state["active"] == ["Guard 1"]


async def test_pasted_lines_are_shown_first_and_run_whole_or_not_at_all(saves):
    async with gm(saves, "") as seat:
        await seat.paste("add Ana\nfly away\n")
        await seat.type("<enter>")
        assert "line 2" in seat.dock.lower()
        await seat.paste("add Ana\r\nadd Bo\r\n")
        assert seat.state["units"] == []
        await seat.type("<enter>")
        assert len(seat.state["units"]) == 2


async def test_markup_in_a_name_stays_text(saves):
    async with gm(saves, 'add "[/]x[red]"') as seat:
        assert "Actions · [/]x[red]" in seat.text
        await seat.type("e")
        assert "Sheet · [/]x[red]" in seat.text


async def test_a_key_aimed_at_a_turn_that_has_moved_on_is_refused(saves):
    async with gm(saves) as seat:
        saves.open("test").run("next")
        screen = seat.app.surface
        screen.handle(screen.press, "n")  # before the screen has polled
        await seat.settle()
        assert "another window" in seat.dock
        assert seat.state["active"] == ["Guard 1"] == [seat.selected]


async def test_adding_searches_the_library(saves):
    prepared(saves, "add Ogre composure=9 · keep Ogre", name="other")
    async with gm(saves, "") as seat:
        await seat.type("+og x2")
        assert "In the library" in seat.text
        await seat.type("<down><enter>")
        assert [seat.counter(f"Ogre {n}") for n in (1, 2)] == [9, 9]


async def test_a_roster_that_was_edited_replaces_its_older_entries_on_one_key(
    saves, tmp_path, bring, fielded
):
    bring("name,composure\nTroll,7\n", "skirmish")
    (tmp_path / "roster.csv").write_text("name,composure\nTroll,9\n")
    async with gm(saves) as seat:
        await seat.type("<ctrl+o>")
        await seat.paste(str(tmp_path / "roster.csv"))
        for key in ("<enter>", "r"):
            await seat.type(key)
            await seat.until(lambda: "Importing" not in seat.dock)
            assert ("r replace the older" in seat.dock) == (key != "r")
        assert [entry.ref for entry in saves.library("skirmish").search("troll")] == ["Troll"]
        assert fielded("Troll")["composure"] == "9"


async def test_a_roster_is_imported_from_the_screen(saves, tmp_path):
    (tmp_path / "roster.csv").write_text("name,composure\nTroll,7\n")
    async with gm(saves, "") as seat:
        await seat.type(f"<ctrl+o>{tmp_path}/ros<tab><enter>")
        await seat.until(lambda: "Importing" not in seat.dock)
        await seat.type("<enter>+tr<down><enter>")
        assert seat.counter("Troll") == 7


async def test_a_bug_in_a_rule_is_reported_and_the_fight_stays_open(saves, monkeypatch):
    async with gm(saves) as seat:
        rules = type(seat.app.surface.encounter.fight.rules)
        with monkeypatch.context() as broken:
            broken.setattr(rules, "next_turn", lambda *_: 1 / 0)
            await seat.type("n")
        assert "crash.log" in seat.dock
        assert "ZeroDivisionError" in (saves.root / "crash.log").read_text()
        (saves.root / "crash.log").unlink()
        await seat.type("n")
        assert seat.state["active"] == ["Guard 1"]


async def test_a_ruleset_with_no_harm_and_no_initiative_plays_on_the_same_screen(saves):
    async with gm(saves, "", "parley") as seat:
        await seat.type("+Envoy<tab>players<enter>+Duke<enter>n")
        assert seat.state["round"] == 1
        await seat.type("/env<enter>p<enter><enter>")
        assert "Envoy gains" in seat.pane("Log")
        await seat.type("d1<enter>")
        assert "Blocked" in seat.dock
        await seat.type("<escape>nn")
        assert seat.state["round"] == 2


@pytest.mark.parametrize("key", EXAMPLES)
async def test_the_space_bar_alone_plays_an_example_on(saves, key):
    encounter = example(saves, key)
    async with seated(saves, GmScreen(saves, encounter), (80, 24)) as seat:
        began = seat.state
        await seat.type(" " * 120)
        assert seat.state["steps"] > began["steps"] + 20
        assert seat.state["round"] > began["round"]


@pytest.mark.parametrize(("key", "size"), [(k, s) for k in EXAMPLES for s in ((50, 14), (200, 50))])
async def test_no_run_of_keys_breaks_the_screen(saves, key, size):
    random = Random(f"{key}{size}")
    pool = keys_in("<enter><escape><tab><up><down><left><right><backspace><home><end> " * 4)
    pool += [*"1234567" * 2, *"abcdefghijklmnoprstuvwxyzACDEFGILMNOPRSTU:?/+-=!>é界"]
    async with seated(saves, GmScreen(saves, example(saves, key)), size) as seat:
        await seat.type(
            "".join(
                k if len(k) == 1 else f"<{k}>"
                for k in random.choices(pool, k=500 if THOROUGH else 150)
            )
        )
        assert seat.app.is_running
        assert len(seat.lines) == size[1]


async def test_the_far_end_of_a_long_roster_is_drawn_in_full(saves):
    async with gm(saves, "add Guard x300 · dmg g299 3") as seat:
        await seat.type("<end>k")
        assert "Guard 299 ■□□□ 1/4" in " ".join(seat.pane("Squads").split())
        await seat.type("<home>4<end>k=")
        assert "Guard 299 2/4" in " ".join(seat.pane("Counters").split())
