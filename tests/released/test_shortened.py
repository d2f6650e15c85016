"""Shortened output draws what the whole would have drawn."""

from importlib import import_module
from random import Random

import pyte

shortened = import_module("tracker.ui.wire").shortened

STYLES = [
    f"{marks}{ink}{ground}"
    for marks in ("", "1;", "7;", "1;4;")
    for ink in ("38;5;1", "38;5;245", "38;2;38;5;48", "36")
    for ground in (";48;5;233", ";48;2;0;0;0", ";49", "")
]


def drawn(output):
    screen = pyte.Screen(200, 12)
    pyte.Stream(screen).feed(output)
    return screen.buffer, screen.cursor.attrs, screen.cursor.x, screen.cursor.y


def test_any_paint_draws_the_same():
    for seed in range(100):
        dice = Random(seed)
        pieces = []
        for _ in range(30):
            move = f"\x1b[{dice.randint(1, 9)};{dice.randint(1, 9)}H"
            styled = [f"\x1b[{style}m[0m;\x1b[0m" for style in dice.sample(STYLES, 5)]
            pieces.append(dice.choice([move, f"\n{move}", "bare", *styled]))
        output = "".join(pieces)
        assert drawn(shortened(output)) == drawn(output), seed


def test_only_the_colour_that_changes_is_sent():
    runs = "".join(f"\x1b[38;5;{ink};48;5;9mx\x1b[0m" for ink in (1, 2, 2))
    assert shortened(runs) == "\x1b[38;5;1;48;5;9mx\x1b[38;5;2mxx\x1b[0m"
