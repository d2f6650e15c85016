"""A terminal that is sent only the changes shows the whole picture."""

from random import Random

import pyte
import pytest

from tracker.engine.text import Span, Tone
from tracker.ui.toolkit import cells
from tracker.ui.toolkit.cells import Light, Lit

WIDTH, HEIGHT = 40, 4
TONES = {Tone.PLAIN: "38;5;250", Tone.STRONG: "1;38;5;255", Tone.FOE: "38;2;1;2;3", Tone.GOOD: "32"}
WORDS = ("Ana", " ", "        ", "━━┄", "兵士", "Zoe\u0308", "[0m;")


def codes(ink):
    ground = 24 if ink.light is Light.CURSOR else 233 if ink.framed else 236
    return f"{'7;' * (ink.light is Light.CARET)}{TONES[ink.tone]};48;5;{ground}"


def scribbled(picture, dice):
    rows = [list(row) for row in picture]
    for _ in range(dice.randint(0, 4)):
        text, tone = dice.choice(WORDS) * dice.randint(1, 2), dice.choice(list(TONES))
        light = dice.choice([None, None, Light.CURSOR, Light.CARET])
        span = Lit(text, tone, light) if light else Span(text, tone)
        own = cells.of([span], framed=dice.random() < 0.8)
        cells.lay_over(dice.choice(rows), dice.randint(0, WIDTH - len(own)), own)
    return rows


def seen(screen):
    """A blank's own colour cannot be seen, unless it is reversed."""
    return [
        [c._replace(fg="", bold=False) if c.data == " " and not c.reverse else c for c in row]
        for row in ([screen.buffer[y][x] for x in range(WIDTH)] for y in range(HEIGHT))
    ]


def drawn_cell_by_cell(picture):
    screen = pyte.Screen(WIDTH, HEIGHT)
    for y, row in enumerate(picture, 1):
        sent = "".join(f"\x1b[0;{codes(ink)}m{glyph}" for glyph, ink in row)
        pyte.Stream(screen).feed(f"\x1b[{y};1H{sent}")
    return screen


@pytest.mark.parametrize("seed", range(10))
def test_the_changes_draw_what_the_whole_would(seed):
    dice, screen = Random(seed), pyte.Screen(WIDTH, HEIGHT)
    old, new = None, [cells.blank(WIDTH, framed=True)] * HEIGHT
    for _ in range(40):
        pyte.Stream(screen).feed(cells.repaint(old, new, codes))
        assert seen(screen) == seen(drawn_cell_by_cell(new))
        assert screen.cursor.attrs == screen.default_char
        old, new = new, scribbled(new, dice)


def row(*spans):
    return [cells.of(spans, framed=True)]


def test_only_the_cells_that_differ_are_sent():
    old, new = row(Span("Guard 1    12 of 12")), row(Span("Guard 2    12 of 11"))
    assert cells.repaint(old, new, codes) == "\x1b[1;7H\x1b[0;38;5;250;48;5;233m2\x1b[19G1\x1b[0m"
    assert cells.repaint(new, new, codes) == ""


def test_a_gap_is_the_same_in_any_tone():
    assert row(Span("  ", Tone.FOE)) == row(Span("  "))


def test_half_of_a_wide_glyph_is_never_left():
    (line,) = row(Span("兵士兵"))
    cells.lay_over(line, 1, cells.of([Span("ab")], framed=True))
    assert [glyph for glyph, _ in line] == [" ", "a", "b", " ", "兵", ""]
