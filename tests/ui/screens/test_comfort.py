"""What a new user would have to guess at, or scroll for, in a small window."""

import re

import pytest

from tests.ui.seat import SQUAD, gm, prepared, seated
from tracker import rules
from tracker.engine.text import Span, Tone
from tracker.formats import script
from tracker.ui.screens.gm import GmScreen
from tracker.ui.screens.launcher import Launcher
from tracker.ui.screens.players import first_screen
from tracker.ui.toolkit import draw

SMALL = (80, 24)
CROWD = "add Guard x16 · add Ana,Cy side=players · option dice=auto · start"


def plain(lines):
    return ["".join(span.text for span in line).strip() for line in lines]


async def test_the_empty_roster_says_how_to_add_players_and_that_works(saves):
    async with gm(saves, "", size=SMALL) as seat:
        assert "+ Ana, Cy, then Tab and p" in " ".join(seat.pane("Squads").split())
        await seat.type("+Ana, Cy<tab>p")
        assert any("side" in line and "players" in line for line in seat.lines[:-3])
        await seat.type("<enter>+Wolf<tab>pack<enter>")
        assert [unit["side"] for unit in seat.state["units"]] == ["players", "players", "pack"]


async def test_letters_that_begin_two_sides_are_taken_as_typed(saves):
    async with gm(saves, "add Ana side=players · add Wolf side=pack") as seat:
        await seat.type("+Bo<tab>p<enter>")
        assert seat.unit("Bo")["side"] == "p"


async def test_settings_typed_after_the_names_are_settings(saves):
    async with gm(saves, "") as seat:
        await seat.type("+Ana, Cy side=players composure=3<enter>")
        assert [unit["name"] for unit in seat.state["units"]] == ["Ana", "Cy"]
        assert (seat.unit("Cy")["side"], seat.counter("Cy")) == ("players", 3)


@pytest.mark.parametrize("ruleset", rules.available())
@pytest.mark.parametrize("key", "+e")
async def test_the_add_form_and_the_sheet_name_every_box_at_once(saves, ruleset, key):
    async with gm(saves, "add Guard", ruleset, (120, 36)) as seat:
        await seat.type(key)
        shown = seat.text.lower()
        assert [b.name for b in seat.app.surface.prompt.boxes if b.name not in shown] == []


async def test_a_form_too_big_for_the_window_follows_the_cursor(saves):
    async with gm(saves, "add Guard", "genesys", (50, 14)) as seat:
        await seat.type("e")
        form = seat.app.surface.prompt
        for box in form.boxes:
            assert f" {box.name} " in "".join(seat.lines[:-3]).lower()
            await seat.type("<tab>" * (1 + len(form.in_list.items.each) if form.in_list else 1))


async def test_a_house_rule_is_explained_in_full_below_the_form(saves):
    async with gm(saves, size=SMALL) as seat:
        await seat.type("O")
        for box in seat.app.surface.prompt.boxes:
            assert box.help in seat.dock
            await seat.type("<tab>")


async def test_the_help_menu_spends_its_width_on_the_help(saves):
    async with gm(saves, size=SMALL) as seat:
        await seat.type("?undo")
        assert "Take back the last step, with its rolls and conse" in "".join(seat.lines[:-3])


async def test_the_launcher_says_what_each_ruleset_is_and_which_an_example_uses(saves):
    async with seated(saves, Launcher(saves), SMALL) as seat:
        for key in {each.rules for each in script.examples()}:
            assert rules.about(key)
            assert rules.about(key) in seat.pane("Fights")
            assert seat.pane("Fights").count(rules.title(key)) >= 2


async def test_the_roster_shows_who_comes_after_the_selected_unit(saves):
    async with gm(saves, "add Guard x16", size=SMALL) as seat:
        await seat.type("+Ana, Bo, Cy<tab>p<enter>")
        assert seat.selected == "Ana"
        assert "Cy" in seat.pane("Squads")


def test_a_short_name_is_not_broken_across_lines():
    spans = [Span("A shot at "), Span("Guard 12", Tone.FOE), Span("'s post")]
    assert plain(draw.wrapped(spans, 17)) == ["A shot at", "Guard 12's post"]


def test_text_that_is_cut_short_says_so():
    words = [Span("one two three four five six")]
    assert plain(draw.abridged(words, 10, 2)) == ["one two", "three fou…"]
    assert plain(draw.abridged(words, 10, 3)) == ["one two", "three four", "five six"]


async def test_a_long_suggestion_takes_the_spare_line(saves):
    async with gm(saves, f"{CROWD} · !turn Guard1", "fate", SMALL) as seat:
        assert seat.dock.startswith("Suggested: Attack")
        assert "Athletics as +0)" in seat.dock


async def test_a_short_actions_pane_explains_only_the_best(saves):
    async with gm(saves, f"{CROWD} · !turn Guard1", "fate", SMALL) as seat:
        assert "guessing" in seat.pane("Actions")
        assert "Overcome" in seat.pane("Actions")


async def test_the_hint_for_enter_follows_a_form_of_rolls(saves):
    async with gm(saves, "add Ana,Cy side=players · add Guard · start", "genesys") as seat:
        await seat.type("2s")
        assert "enter next roll" in seat.dock
        await seat.type("<enter>")
        assert "enter roll the blanks and go on" in seat.dock


async def test_a_choice_of_one_offers_no_other(saves):
    async with gm(saves, f"{CROWD} · !turn Guard1 · attack Guard1 Ana", "fate") as seat:
        assert len(seat.app.surface.actions.offers) == 1
        assert "enter let it stand" in seat.dock
        assert "another" not in seat.dock


async def test_the_usual_map_shows_all_its_columns(saves):
    async with gm(saves, CROWD, "swords", SMALL) as seat:
        assert seat.pane("Map").splitlines()[0].split() == list("ABCDEFGHIJKL")


@pytest.mark.parametrize(("ruleset", "said"), [("fate", "fate 3"), ("genesys", "wounds 0")])
async def test_the_figures_of_a_pc_with_no_sheet_are_named(saves, ruleset, said):
    async with gm(saves, "add Ana side=players", ruleset, SMALL) as seat:
        assert said in " ".join(seat.pane("Squads").split())


async def test_an_open_slot_says_that_others_may_take_it(saves):
    async with gm(saves, CROWD, "genesys", SMALL) as seat:
        assert "or 15 more" in seat.pane("Initiative")


async def test_a_small_players_screen_has_the_order_and_their_own_counters(saves):
    crowd = SQUAD.replace("add Guard x3", "add Guard x3 · add Rat x20 · counter ammo max=3")
    prepared(saves, f"{crowd} · next")
    async with seated(saves, first_screen(saves, saves.open("test")), SMALL) as seat:
        assert "Initiative" in seat.text
        assert "Ana" in seat.pane("Counters")
        assert "Cy" in seat.pane("Counters")


async def test_page_keys_cross_the_columns_of_a_sheet(saves):
    async with gm(saves, "add Guard", "genesys", SMALL) as seat:
        await seat.type("e")
        assert "pgdn next column" in seat.dock
        form = seat.app.surface.prompt
        level = next(line for line in seat.lines if " side " in line).split()
        await seat.type("<tab><pagedown>")
        assert form.boxes[form.at].name == level[3] == "threshold"
        await seat.type("<pagedown>")
        assert form.boxes[form.at].name == "weapons"
        assert "← more" in seat.text
        await seat.type("<pageup><pageup>")
        assert form.boxes[form.at].name == "side"


async def test_a_fight_that_is_over_offers_no_next_turn(saves):
    async with gm(saves, "add Guard · add Wolf side=pack · start · end", size=SMALL) as seat:
        assert "n next" not in seat.dock
        assert "q leave" in seat.dock


async def test_the_top_of_the_order_comes_back_into_sight_with_the_turn(saves):
    crowd = "option grid=off · add Boss adr=9 · add Guard x16 · add Snail adr=1 · start"
    async with gm(saves, crowd, "swords", SMALL) as seat:
        await seat.type("/snail<enter>")
        assert "Boss" not in seat.pane("Initiative")
        await seat.type("n")
        assert "✓ 9 Boss" in seat.pane("Initiative")


async def test_the_recap_names_who_is_up_once(saves, monkeypatch):
    monkeypatch.setattr("tracker.ui.prompts.recap.LONG_BREAK", -1)
    screen = GmScreen(saves, prepared(saves, CROWD, "fate"))
    assert plain(screen.prompt.text)[0].count("Guard 1") == 1


async def test_a_tie_break_is_not_mistaken_for_part_of_a_name(saves):
    async with gm(saves, "add Guard x2 · start", "swords") as seat:
        assert re.search(r"Guard 1 \[\d+\]", seat.pane("Log"))


async def test_minions_take_no_more_of_the_roster_than_their_pips(saves):
    async with gm(saves, "add Rats type=minion size=3", "genesys", SMALL) as seat:
        assert "●●● 3/3" in seat.pane("Squads")


async def test_the_panes_make_room_for_a_bout_that_begins(saves):
    cast = "add Al,Bo side=players · add Orc x3 · counter Arrows max=6 for=Bo · start"
    async with gm(saves, cast, "swords", (120, 36)) as seat:
        await seat.type(":lock Al Orc1<enter>")
        assert re.search(r"reach +\? +M.*\n.*retreat +0/3 +0/3", seat.text)
