"""An effect's `on`, whose words must be able to hold together."""

import pytest

from tests.table import Table


@pytest.mark.parametrize(
    ("ruleset", "on"),
    [
        ("skirmish", "initiative,near"),
        ("skirmish", "attack,rally"),
        ("skirmish", "rally,hard|soft"),
        ("swords", "attacked,parry"),
        ("swords", "ranged,evade"),
        ("plain", "rolls,attacked"),
    ],
)
def test_words_that_never_hold_at_one_moment_are_refused(ruleset, on):
    wanted = f"needs {on.replace(',', ' and ')} at once, which never is"
    Table(ruleset).refuses(f"effect Odd on={on} ask=yes", wanted)


@pytest.mark.parametrize(
    ("ruleset", "on"),
    [("skirmish", "hit,far,open"), ("skirmish", "rolls,rally"), ("swords", "attack|hit,ranged")],
)
def test_words_that_share_a_moment_are_taken(ruleset, on):
    assert "Odd" in Table(ruleset)(f'effect Odd on={on} does="heal self 1"')
