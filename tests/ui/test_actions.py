"""The Actions pane."""

from tests.ui.seat import gm
from tracker.engine.text import Tone

SMALL = (80, 24)
BAND = "add Bram side=players · add Raider x3 fight=2 squad=Band · option dice=auto · start"
ACTED = f"{BAND} · !turn Raider1 · defend Raider1"


def words(seat):
    return " ".join(seat.pane("Actions").split())


async def test_offers_that_one_reason_blocks_share_a_row_that_unfolds(saves):
    async with gm(saves, ACTED, "fate") as seat:
        assert words(seat).count("one action per exchange") == 1
        assert "blocked (a " in words(seat)
        await seat.type("5<end><enter>")
        assert words(seat).count("one action per exchange") > 1
        assert seat.app.surface.actions.offer.blocked


async def test_the_key_of_a_folded_offer_still_works(saves):
    async with gm(saves, ACTED, "fate") as seat:
        await seat.type("a<enter>")
        assert "one action per exchange" in seat.dock
        await seat.type("!")
        assert "Raider 1 attacks Bram" in seat.pane("Log")


async def test_a_long_label_wraps_and_keeps_its_target(saves):
    lines = f'{BAND} · set Bram name="Old Man Bram 12" · !turn Raider1'
    async with gm(saves, lines, "fate", SMALL) as seat:
        await seat.type("5<down>")
        assert "Old Man Bram 12" in words(seat).partition("Rally: attack")[2]


async def test_the_foot_says_what_the_figures_are(saves):
    async with gm(saves, f"{BAND} · !turn Raider1", "fate", SMALL) as seat:
        assert "chance, average" in seat.lines[-4]


async def test_only_a_likely_chance_is_drawn_as_good(saves):
    async with gm(saves, f"{BAND} · !turn Raider1", "fate") as seat:
        spans = [span for line in seat.app.surface.actions.painted for span in line]
        tones = {int(span.text[:-1]) >= 50: span.tone for span in spans if span.text.endswith("%")}
        assert tones == {True: Tone.GOOD, False: Tone.PLAIN}
