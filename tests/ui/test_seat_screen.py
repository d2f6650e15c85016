"""A seat in a terminal, and the GM's screen beside it."""

import pytest

from tests.seats import DUEL, Game
from tests.table import RULESETS
from tests.ui.seat import seated
from tracker.ui.screens.gm import GmScreen
from tracker.ui.seat.screen import SeatScreen


def joined(saves, game, seat, size=(120, 36)):
    return seated(saves, SeatScreen(saves, saves.open(game.encounter.name), seat), size)


async def caught_up(screen):
    screen.app.surface.poll()
    await screen.settle()


async def test_a_seat_rolls_aims_fires_and_ends_its_turn(saves):
    game = Game(saves, "skirmish", DUEL)
    async with joined(saves, game, "Red") as red:
        assert "a d6 for red" in red.dock
        await red.type("7<enter>")
        assert "a d6 shows 1 to 6" in red.dock
        await red.type("<escape>6")
        game("dice 1 for=Cole")
        await caught_up(red)
        await red.type("<enter>")
        assert "Your turn: Ash" in red.dock
        await red.type("<right>")
        assert "Actions · Birch" in red.text
        await red.type("1Dunn<enter>1 1<enter>:next<enter>")
        assert "Cole has the turn" in red.dock
    game.encounter.refresh()
    assert "Birch fires at Dunn (Red's seat)" in game.log()


async def test_none_of_the_gms_keys_or_commands_work(saves):
    game = Game(saves, "skirmish", f"{DUEL} · dice 1 6 · add Lurker hidden=yes · note zqdoor")
    async with joined(saves, game, "Red") as red:
        await red.type("undeN+?6z/-=HOE <ctrl+o><enter><tab><enter>")
        await red.paste("dmg Cole 1\ndmg Dunn 1")
        await red.type(":dmg Cole 1<enter>")
        assert "dmg is the GM's command" in red.dock
        await red.type("<escape>:fire Ash <tab><tab><tab><tab><tab>")
        assert "Lurker" not in red.text
        assert "zqdoor" not in red.text
    assert not game.encounter.refresh()


async def test_a_seat_that_is_ended_only_watches(saves):
    game = Game(saves, "skirmish", DUEL)
    async with joined(saves, game, "Red") as red:
        game("seat Red remove=yes")
        await caught_up(red)
        await red.type("6<enter>:<pagedown><right>")
        assert "has no seat called Red" in red.dock
    assert not game.encounter.refresh()


async def test_a_seat_follows_its_campaign_once_the_next_fight_starts(saves):
    first = saves.create("first", "skirmish", 1, ["add Ana side=players"], campaign="War")
    async with seated(saves, SeatScreen(saves, first, "Ana")) as ana:
        saves.create("other", "skirmish", 1, ["add Ana side=players", "add Orc", "start"])
        await caught_up(ana)
        second = saves.create("second", "skirmish", 1, ["party", "add Ogre"], campaign="War")
        await caught_up(ana)
        assert ana.lines[0].split()[0] == "first"
        second.run("start")
        await caught_up(ana)
        assert ana.lines[0].split()[0] == "second"
        assert "a d6 for players" in ana.dock


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("size", [(80, 24), (200, 55)])
async def test_enter_alone_plays_on_in_every_ruleset(saves, rules, size):
    game = Game(saves, rules, "add Ana side=players · add Orc · start")
    async with joined(saves, game, "Ana", size) as ana:
        for _ in range(6):
            await ana.type("<enter><enter><escape><tab>")
            game.encounter.refresh()
            for offer in [each for each in game.state["actions"] if not each["blocked"]][:1]:
                game(offer["command"])
            await caught_up(ana)
    assert "(Ana's seat)" in game.log()


async def test_the_gms_half_typed_rolls_survive_a_seats_answer(saves):
    game = Game(saves, "genesys", "add Ana,Cy,Di side=players · add Orc · start")
    async with seated(saves, GmScreen(saves, saves.open("test"))) as gm:
        await gm.type("2s<enter><tab>1")
        game["Cy"]("dice 4s")
        await caught_up(gm)
        await gm.type("s<enter>")
        assert gm.state["waiting"] is None
    game.encounter.refresh()
    for told in ("Ana: 2 successes", "Cy: 4 successes", "Di: 1 success"):
        assert game.log().count(f"Initiative, {told}") == 1


async def test_the_gms_half_typed_form_and_command_survive_a_seats_step(saves):
    game = Game(saves, "skirmish", f"{DUEL} · dice 6 1")
    async with seated(saves, GmScreen(saves, saves.open("test"))) as gm:
        await gm.type("d")
        game["Red"]("next")
        await caught_up(gm)
        await gm.type("1<enter>:dmg Du")
        game["Blue"]("fire Cole Birch")
        await caught_up(gm)
        await gm.type("nn 2<enter>")
        assert (gm.counter("Ash"), gm.counter("Dunn")) == (3, 2)


async def test_a_seats_command_line_steps_both_ways_through_its_completions(saves):
    game = Game(saves, "skirmish", f"{DUEL} · dice 6 1")
    async with joined(saves, game, "Red") as red:
        await red.type(":fire <tab><tab>")
        assert ":fire Birch" in red.dock
        await red.type("<shift+tab>")
        assert ":fire Ash" in red.dock
