"""Where the panes go, and how their marks read in ASCII."""

from textual.geometry import Region

from tracker.ui import draw, layout
from tracker.ui.glyphs import to_ascii

ROOM = Region(0, 1, 160, 44)


def test_formations_gives_its_rows_to_counters_where_it_fits_under_the_map():
    wants = {"Map": 13, "Initiative": 12, "Formations": 1, "Actions": 14, "Log": 7}
    widths = {"Map": 40, "Counters": 40}
    roomy = layout.arrange(ROOM, wants | {"Squads": 10, "Counters": 9}, widths)
    assert roomy["Formations"].x == roomy["Counters"].x
    full = layout.arrange(ROOM, wants | {"Squads": 21, "Counters": 19}, widths)
    assert full["Formations"].x == full["Map"].x
    assert full["Counters"].height - layout.FRAME == 19


def test_in_ascii_no_two_marks_are_alike_and_none_looks_unfolded():
    marks = [to_ascii(span.text) for span in draw.MARKS.values()]
    assert len({*marks, to_ascii("▾ ")}) == len(marks) + 1
