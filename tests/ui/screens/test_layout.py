"""Where the panes go, and how their marks read in ASCII."""

from itertools import combinations
from pathlib import Path

import pytest
from textual.geometry import Region

import tracker
from tracker.engine.text import Span
from tracker.ui.screens import layout
from tracker.ui.toolkit import draw
from tracker.ui.toolkit.glyphs import to_ascii

ROOM = Region(0, 1, 160, 44)


class Wanting:
    def __init__(self, rows, width=30):
        self.want_rows, self.want_width = lambda columns: rows, lambda: width


def panes(**rows):
    usual = {"Initiative": 24, "Formations": 1, "Counters": 24, "Actions": 15, "Log": 14}
    return {name: Wanting(want) for name, want in (usual | rows).items()}


@pytest.mark.parametrize("more", [{}, {"Map": 14}])
def test_a_roster_of_two_dozen_is_whole_before_the_counters_are(more):
    assert layout.arrange(ROOM, panes(Squads=27, **more))["Squads"].height >= 27 + layout.FRAME


@pytest.mark.parametrize("size", [(80, 20), (120, 32), (160, 44), (200, 56)])
@pytest.mark.parametrize("more", [{}, {"Map": 14}])
def test_the_panes_fill_the_room_however_the_fight_grows(size, more):
    room = Region(0, 1, *size)
    for rows in range(1, 60, 4):
        wanted = panes(Squads=rows, Initiative=rows, Formations=rows // 2, Counters=rows, **more)
        places = layout.arrange(
            room, {name: wanted[name] for name in layout.in_sight(room, wanted)}
        )
        assert sum(place.area for place in places.values()) == room.area
        assert not any(a.overlaps(b) for a, b in combinations(places.values(), 2))


def test_in_a_narrow_window_the_actions_outgrow_the_order_until_that_is_focused():
    room, wanted = Region(0, 1, 80, 20), panes(Squads=27)
    del wanted["Counters"], wanted["Formations"]
    resting, asked = layout.arrange(room, wanted), layout.arrange(room, wanted, "Initiative")
    assert resting["Actions"].height > resting["Initiative"].height
    assert asked["Actions"].height < asked["Initiative"].height


def test_the_players_get_counters_and_formations_only_after_the_whole_roster():
    room = Region(0, 1, 80, 20)
    short = layout.for_players(room, panes(Squads=6, Counters=3, Formations=3))
    assert {"Counters", "Formations"} <= short.keys()
    assert layout.for_players(room, panes(Squads=17))["Squads"].height == room.height


def test_in_ascii_no_two_marks_are_alike_and_none_looks_unfolded():
    marks = [to_ascii(span.text) for span in draw.MARKS.values()]
    assert len({*marks, to_ascii("▾ ")}) == len(marks) + 1


def test_every_sign_that_a_screen_can_show_has_its_like_in_ascii():
    root = Path(tracker.__file__).parent
    sources = [path for part in ("engine", "rules", "ui") for path in (root / part).rglob("*.py")]
    shown = (path for path in sources if not {"importers", "printed.py"} & set(path.parts))
    signs = {sign for path in shown for sign in path.read_text(encoding="utf-8")}
    assert {sign for sign in signs if "?" in to_ascii(sign)} == {"?"}


def test_a_signed_figure_in_brackets_is_not_parted_from_its_word():
    lines = draw.wrapped([Span("Ana rolls Average (+1): a hit")], 19)
    assert ["".join(span.text for span in line) for line in lines] == [
        "Ana rolls",
        "  Average (+1): a",
        "  hit",
    ]
