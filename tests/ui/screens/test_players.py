"""The players' screen."""

import os
from itertools import pairwise
from random import Random

import pytest

from tests.table import RULESETS
from tests.ui.seat import SQUAD, example, gm, prepared, seated
from tracker.engine.display.next_up import upcoming
from tracker.engine.display.panes import active
from tracker.engine.play.offers import offers
from tracker.engine.text import who
from tracker.engine.view.view import View
from tracker.ui.screens.players import first_screen


async def looked(seat):
    seat.app.surface.poll()
    await seat.settle()
    return seat.text


async def test_it_follows_the_turn_and_says_who_is_next(saves):
    encounter = prepared(saves)
    async with seated(saves, first_screen(saves, saves.open("test"))) as seat:
        assert "A N A" in seat.dock
        assert "Next: Guard 1" in seat.dock
        encounter.run("next")
        await looked(seat)
        assert "Next: Cy" in seat.dock


async def test_with_no_name_it_waits_for_a_fight_and_then_follows_the_gm(saves):
    async with seated(saves, first_screen(saves, None)) as seat:
        assert "Waiting for the GM" in seat.text
        prepared(saves, "add Ogre", name="cave")
        await seat.until("Ogre")
        prepared(saves, "add Troll", name="bridge")
        assert "Troll" in await looked(seat)
        assert "Ogre" not in seat.text


async def test_no_key_or_paste_changes_anything(saves):
    prepared(saves, f"{SQUAD} · fire Ana g1")
    files = {path: path.read_bytes() for path in saves.root.rglob("*.json")}
    async with seated(saves, first_screen(saves, saves.open("test"))) as seat:
        shown = seat.text
        await seat.type("n u:next<enter>?<ctrl+p><ctrl+z><ctrl+o>6<enter><enter>d5<enter>z")
        await seat.paste("next\nnext\n")
        await seat.click("Guard 1")
        assert seat.text == shown
    assert {path: path.read_bytes() for path in saves.root.rglob("*.json")} == files


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_nothing_secret_reaches_it(saves, ruleset):
    random = Random(1)
    encounter = prepared(
        saves,
        "option dice=auto · add Ana,Cy side=players · add Qlurker hidden=yes · add Guard x2 · "
        "add Qprince alias=Beggar · add Qwave reserve=yes · note Qtrap · roll d777 secret=yes · "
        "start",
        ruleset,
    )
    async with seated(saves, first_screen(saves, saves.open("test"))) as seat:
        assert "Beggar" in seat.text
        for _ in range(40):
            open_ = [offer.command for offer in offers(encounter.fight) if not offer.blocked]
            open_ = [line for line in open_ if not line.startswith(("enter", "reveal", "end"))]
            encounter.run(random.choice([open_[0], random.choice(open_)]))
            shown = (await looked(seat)).lower().replace(" ", "")
            assert not any(word in shown for word in ("qlurk", "qprin", "qwave", "qtrap", "777"))


def banner(encounter):
    view = View(encounter.fight, players=True)
    return [[view.plain(who(unit)) for unit in units] for units in (active(view), upcoming(view))]


@pytest.mark.parametrize("ruleset", ["fate", "genesys", "skirmish", "swords"])
@pytest.mark.parametrize("seed", range(6))
def test_a_hidden_unit_leaves_no_trace_in_who_is_up_or_next(saves, ruleset, seed):
    """Through a round, the banner names only those in sight, once each, and keeps its word."""
    lines = "add Ana,Cy side=players · add Bo · add Spy hidden=yes · add Di,Ed · option dice=auto"
    encounter = saves.create("test", ruleset, seed, [*lines.split(" · "), "start"])
    shown = []
    for _ in range(6):
        if encounter.fight.round == 1 and banner(encounter) not in shown[-1:]:
            shown.append(banner(encounter))
        encounter.run("next")
    assert "Spy" not in str(shown)
    assert all(now for now, _ in shown)
    for (_, promised), (now, _) in pairwise(shown[:5]):
        assert promised == now
    assert sorted(name for now, _ in shown[:5] for name in now) == ["Ana", "Bo", "Cy", "Di", "Ed"]


async def test_a_row_that_fits_is_not_marked_as_cut_short(saves):
    async with seated(saves, first_screen(saves, example(saves, "karsk-relay")), (80, 24)) as seat:
        row = next(line for line in seat.pane("Squads").splitlines() if "Scouts" in line)
        assert "…" not in row


async def test_in_a_small_window_the_outcome_takes_the_place_of_the_map(saves):
    lines = "add Ana side=players · add Guard x12 · option dice=auto · start"
    async with gm(saves, lines, "swords", (80, 24)) as seat:
        assert "Outcome" not in seat.text
        await seat.type(":!end<enter>")
        assert "1 Outcome" in seat.text
    async with seated(saves, first_screen(saves, saves.open("test")), (80, 24)) as seat:
        assert "Outcome" in seat.lines[5]


def test_an_idle_look_for_the_latest_fight_lists_no_folder(saves, monkeypatch):
    monkeypatch.setattr("tracker.store.saves.RESCAN_SECONDS", 10**9)
    first, _ = (prepared(saves, name=name) for name in ("first", "second"))
    os.utime(saves.root, (0, 0))
    assert saves.last_written() == "second"
    with monkeypatch.context() as idle:
        idle.setattr(saves, "names", lambda: pytest.fail("it listed every fight"))
        assert saves.last_written() == "second"
    os.utime(saves.root / "second" / "head.json", (0, 0))
    first.run("next")
    assert saves.last_written() == "first"


@pytest.mark.parametrize(("turn", "shown"), [("Cy", "Cy"), ("Orc", "Ana")])
async def test_a_large_window_has_the_card_of_the_pc_who_is_up_or_next(saves, turn, shown):
    cast = "add Ana,Cy side=players defence=14 · add Orc defence=17 · option order=elective"
    encounter = prepared(saves, f"{cast} · start · turn {turn}", "plain")
    async with seated(saves, first_screen(saves, encounter), (200, 55)) as seat:
        assert f"╭─ {shown} ─" in seat.text
        assert "Defence 14" in seat.text
        assert "17" not in seat.text
