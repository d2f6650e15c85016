"""The dice that a page draws."""

from tracker.dice.pools import Numbered
from tracker.engine.ruleset.frames import Ask
from tracker.web.dice import handful


def test_a_figure_that_is_asked_for_in_place_of_dice_draws_none():
    assert len(handful(Ask(Numbered(2, 6), "Roll")).dice) == 2
    assert handful(Ask(Numbered(2, 6), "Its soak?", default="Take a plain 2")).dice == ()
