"""Which skill meets an attack when nobody names one."""

import pytest

from tests.rules.fate.fights import started
from tests.ui.seat import seated
from tracker.ui.screens.launcher import Launcher

BEST = "option defence=best"
NIMBLE = "effect Nimble on=defend,athletics bonus=4 ask=yes · set Queen stunts=Nimble"


@pytest.mark.parametrize(
    ("before", "attack", "skill"),
    [
        ("", "fight", "Athletics"),
        (BEST, "fight", "Fight"),
        (BEST, "shoot", "Athletics"),
        (BEST, "provoke", "Will"),
        (BEST, "fight defend=physique", "Physique"),
        (f"{BEST} · set Queen athletics=4", "fight", "Athletics"),
        (f"{BEST} · {NIMBLE}", "fight", "Athletics"),
    ],
)
def test_fight_meets_fight_only_where_it_is_the_better_defence(before, attack, skill):
    table = started(f"attack Lara Queen {attack} result=3", before=before)
    assert f") {skill}" in table("dice 0000")


def test_the_advice_reckons_with_that_defence():
    table = started(before=BEST)
    assert table.odds("attack Lara Queen") == table.odds("attack Lara Queen defend=fight")


@pytest.mark.parametrize(
    ("keys", "defence"), [("", "best"), ("<tab>defence=athletics", "athletics")]
)
async def test_a_fight_that_is_begun_on_the_screen_takes_the_best_defence(saves, keys, defence):
    async with seated(saves, Launcher(saves)) as seat:
        await seat.type(f"nfate<enter>Ford{keys}<enter>")
        assert seat.state["options"].get("defence", "athletics") == defence
