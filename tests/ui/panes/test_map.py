"""Painting and playing in the Map pane, with keys and with the mouse."""

import re

from textual import events

from tests.ui.seat import gm, prepared, seated
from tracker.engine.battlefield import drawing, squares
from tracker.ui.screens.players import WatchScreen

EMPTY = "option grid=6x4"


def plan(seat):
    return drawing.of(seat.app.surface.encounter.fight).written().split("\n")


async def mouse(seat, *moves):
    pane = seat.app.surface.map
    for event, name in moves:
        x, y = squares.within((100, 100), name)
        column = pane.place.x + 1 + pane._labels() + (x - pane.corner[0]) * pane.scale.across
        row = pane.place.y + 2 + (y - pane.corner[1]) * pane.scale.down
        seat.app.post_message(event(None, column, row, 0, 0, 1, False, False, False))
        await seat.settle()


async def test_keys_paint_a_square_a_line_and_a_block_each_as_one_step(saves):
    async with gm(saves, EMPTY, "swords", (80, 24)) as seat:
        await seat.type("7#")
        assert (
            "1 wall 2 door 3 window 4 hard 5 soft 6 rough 7 water 8 high 9 units 0 open"
            in seat.dock
        )
        await seat.type(" <right><right><right><enter>2<enter><enter>")
        await seat.type("<down>5 <down><right><enter>@Copse<enter>")
        assert plan(seat) == ["###/..", "...%%.", "...%%.", "......", "E3: Copse"]
        await seat.type("uu")
        assert plan(seat) == ["###/..", "......", "......", "......"]
        await seat.type(" <escape><escape>2")
        assert seat.app.surface.pane.title == "Squads"


async def test_a_drag_paints_one_stroke_and_a_click_one_square(saves):
    async with gm(saves, EMPTY, "swords") as seat:
        await seat.type("7#")
        await seat.click("7 water")
        await mouse(
            seat, (events.MouseDown, "B2"), (events.MouseMove, "F4"), (events.MouseUp, "D3")
        )
        await mouse(
            seat, (events.MouseMove, "A4"), (events.MouseDown, "F1"), (events.MouseUp, "F1")
        )
        assert plan(seat) == [".....~", ".~~~..", ".~~~..", "......"]
        assert seat.state["steps"] == 3


async def test_units_are_placed_one_after_another_and_never_buried(saves):
    async with gm(saves, f"{EMPTY} · add Ana,Bo side=players", "swords") as seat:
        await seat.type("7#9")
        await mouse(seat, (events.MouseDown, "A1"), (events.MouseDown, "F2"))
        assert [unit["square"] for unit in seat.state["units"]] == ["A1", "F2"]
        await seat.type("1<enter>")
        assert "Bo is on F2" in seat.dock


async def test_the_default_map_fits_whole_on_both_screens(saves):
    lines = "add Ana,Cy side=players · add Orc x4 · start"
    async with gm(saves, lines, "swords") as seat:
        own = seat.pane("Map").split("\n")
    async with seated(saves, WatchScreen(saves, saves.open("test"), roaming=False)) as seat:
        for rows in (own, seat.pane("Map").split("\n")):
            assert rows[0].split() == list("ABCDEFGHIJKL")
            assert any(row.startswith("12 ") for row in rows)


async def test_the_players_window_follows_whoever_is_up_unless_it_is_hidden(saves):
    lines = (
        "option grid=60x60 · add Ana side=players adr=1 at=AX50 · add Spy adr=9 hidden=yes at=Z3"
    )
    fight = prepared(saves, f"{lines} · start", "swords")
    async with seated(saves, WatchScreen(saves, fight, roaming=False)) as seat:
        assert "An" in seat.pane("Map")


async def test_a_wide_map_is_whole_in_narrow_squares_and_still_takes_clicks(saves):
    lines = "option grid=22x4 · terrain door V2 · add Orc x2 at=A1 · set Orc2 at=B1 · add Al at=U1"
    async with gm(saves, lines, "skirmish", (120, 36)) as seat:
        pane = seat.app.surface.map
        drawn = ["".join(span.text for span in line) for line in pane.window(False)[0]]
        assert "".join(drawn[0].split()) == "ABCDEFGHIJKLMNOPQRSTUV"
        assert (drawn[1][2:6], drawn[1][-4:-2], drawn[2][-2:]) == ("1 O2", "Al", "++")
        await seat.type("7#")
        await mouse(seat, (events.MouseDown, "V4"), (events.MouseUp, "V4"))
        assert plan(seat)[3].endswith(".#")


async def test_each_square_in_a_moves_list_says_what_it_gives(saves):
    lines = "option grid=9x9 · terrain hard E7 · add Al side=players at=E9 · add Orc at=E1"
    async with gm(saves, f"{lines} · start · result players", "skirmish", (160, 36)) as seat:
        await seat.type("m")
        assert re.search(r"\d E8  in hard cover, and sees Orc", seat.text)
