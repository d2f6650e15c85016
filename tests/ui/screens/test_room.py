"""The rules for room, on generated fights and on the examples, at any size."""

import os
from random import Random

import pytest

from tests.seeds import THOROUGH
from tests.table import RULESETS
from tests.ui.seat import example, prepared
from tracker.api.testing import generated
from tracker.engine.language.words import quote
from tracker.engine.play.offers import offers
from tracker.engine.ruleset.odds import percent
from tracker.formats import script
from tracker.ui.panes.actions import ROWS
from tracker.ui.screens import layout
from tracker.ui.screens.gm import GmScreen
from tracker.ui.screens.players import WatchScreen

SEEDS = range((2 if THOROUGH else 1) * int(os.environ.get("MUSTER_SCREENS", 1)))
EXAMPLES = [each.key for each in script.examples()]
TAGS = ("burning", "marked for death", "Shielded 2")


def text(pane):
    return ["".join(span.text for span in line) for line in pane.painted]


def hides_rows(pane):
    return pane.title != "Log" and any(arrow in pane._captions[1] for arrow in "↑↓")


def could_give(pane):
    """Actions keeps some rows for the answers to a roll."""
    return pane.rows - max(len(pane.painted), ROWS if pane.title == "Actions" else 1)


def check(screen):
    assert not screen.message
    shown = {pane.title: pane for pane in screen.panes if pane.place}
    for names in layout.columns_of({name: pane.place for name, pane in shown.items()}).values():
        column = [shown[name] for name in names]
        if any(map(hides_rows, column)):
            assert [p.title for p in column if could_give(p) >= 3 and p.title != "Log"] == []
    for pane in shown.values():
        assert len(pane._captions[0]) <= pane.columns - 4
        is_cut = pane.widest_cut or any("…" in line[2:] for line in text(pane))
        assert not is_cut or pane.rows - len(pane.painted) < 2, (pane.title, text(pane))
    if (actions := shown.get("Actions")) and not hides_rows(actions):
        said = "".join("".join(text(actions)).split())
        for offer in (offer for offer in actions.offers if not offer.blocked):
            assert "".join(screen.view.plain(offer.cost).split()) in said
            if offer.odds and offer.odds.chance is not None:
                assert percent(float(offer.odds.chance)) in said


def play_on(encounter, steps):
    with encounter.batch():
        for _ in range(steps):
            if offer := next((o for o in offers(encounter.fight) if not o.blocked), None):
                encounter.run(offer.command)


def grown(saves, ruleset, random):
    table = generated.fight(ruleset, random)
    steps = reversed(list(table.segments.walk(table.head.undo)))
    lines = [line for step in steps for line in step.commands]
    encounter = saves.create("test", ruleset, table.head.seed, lines)
    extras = f"add Rat x{random.choice([1, 3, 8, 25])} side=vermin"
    for line in (extras, "counter ammo max=3", "counter alarm for=fight max=6"):
        encounter.run(line)
    return encounter


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_pane_hides_or_cuts_what_it_could_have_had_room_for(saves, ruleset, seed):
    random = Random(seed)
    encounter = grown(saves, ruleset, random)
    screens = GmScreen(saves, encounter), WatchScreen(saves, encounter, roaming=False)
    for _ in range(8):
        size = random.choice(
            [(80, 24), (120, 36), (random.randint(80, 250), random.randint(24, 70))]
        )
        for screen in screens:
            screen.fit(size[0] + 1, size[1])
            screen.fit(*size)
            check(screen)
        if not encounter.fight.waiting:
            name = quote(random.choice(encounter.fight.names(encounter.fight.units)))
            encounter.run(f"tag {name} {quote(random.choice(TAGS))} rounds=3")
        play_on(encounter, random.randint(1, 6))
        for screen in screens:
            screen.draw()
            if not encounter.fight.waiting:
                check(screen)


@pytest.mark.parametrize("key", EXAMPLES)
def test_a_large_window_shows_all_of_an_example(saves, key):
    screen = GmScreen(saves, example(saves, key))
    screen.fit(200, 55)
    for _ in range(25):
        shown = [pane for pane in screen.panes if pane.place]
        assert [pane.title for pane in shown if hides_rows(pane) or pane.widest_cut] == []
        assert not any("…" in line[2:] for pane in shown for line in text(pane))
        play_on(screen.encounter, 2)
        screen.draw()


@pytest.mark.parametrize("key", EXAMPLES)
def test_every_pane_is_in_sight_at_120x36_and_none_moves_while_a_roll_waits(saves, key):
    screen = GmScreen(saves, example(saves, key))
    screen.fit(120, 36)
    for _ in range(40):
        before = {pane.title: pane.place for pane in screen.existing()}
        assert all(before.values())
        assert {"Initiative", "Squads", "Formations", "Counters", "Log", "Card"} <= before.keys()
        play_on(screen.encounter, 1)
        screen.draw()
        if screen.encounter.fight.waiting:
            assert {pane.title: pane.place for pane in screen.existing()} == before


def test_a_roster_that_is_cut_takes_columns_from_panes_that_can_spare_them(saves):
    screen = GmScreen(saves, prepared(saves, "add Ana side=players · add Guard x70"))
    screen.fit(200, 55)
    screen.encounter.run('tag Ana "marked for death by the Queen of Air and Darkness"')
    screen.draw()
    assert "Air and Darkness" in "".join(text(screen.squads))
