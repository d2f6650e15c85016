import asyncio
import subprocess
import sys
from random import Random

import pytest

from tests.ui.seat import gm
from tracker.engine.forecast.forecast import Forecast, tally
from tracker.engine.forecast.playout import play_out
from tracker.ui.prep import forecaster, runs
from tracker.ui.printing import forecast_words

DUEL = 'add Ana side=players type=rival · add Brute talents="Bad Breath, Adversary 1"'
SHEET = "brawn=3 agility=3 intellect=2 cunning=2 willpower=2 presence=2 soak=3 threshold=12"


@pytest.fixture
def processes(monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(forecaster, "RUNS", 24)
    monkeypatch.delenv("MUSTER_FORECAST")
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1]
    )
    return started


async def until(holds):
    async with asyncio.timeout(60):
        while not holds():
            await asyncio.sleep(0.02)


async def test_set_up_shows_the_forecast_and_a_change_starts_it_again(saves, processes):
    async with gm(saves, f"{DUEL} · set Ana {SHEET} weapons=Rifle", "genesys") as seat:
        live, fight = seat.app.surface.forecast, seat.app.surface.encounter.fight
        await until(lambda: live.outlook.forecast and live.outlook.forecast.runs == 24)
        played = [play_out(fight, Random(f"forecast/0/{n}").choice) for n in range(24)]
        assert live.outlook.forecast == tally(fight, played)
        await until(lambda: forecast_words.wins(live.outlook.forecast) in seat.dock)
        assert "1 ability left out" in seat.dock
        await seat.type("%")
        assert "only text: Bad Breath" in seat.text and "Likely to fall" in seat.text
        await seat.type("<enter>:set Brute soak=40 threshold=90 agility=6<enter>")
        await until(lambda: "Forecast: deadly" in seat.dock)
        assert "may fall: Ana 100%" in seat.dock
        await seat.type("n")
        await until(lambda: all(each.poll() is not None for each in processes))
        assert processes and "Forecast" not in seat.dock


async def test_no_sheet_is_invented_until_stand_ins_are_asked_for(saves, processes):
    async with gm(saves, "add Ana side=players · add Brute", "genesys") as seat:
        await until(lambda: "none is invented" in seat.dock)
        await seat.type("%s")
        await until(lambda: "with stand-ins" in seat.text)
    await until(lambda: all(each.poll() is not None for each in processes))


async def test_in_play_it_runs_only_while_it_is_shown_and_survives_a_lost_process(saves, processes):
    async with gm(saves, "add Red side=red · add Blue side=blue · start") as seat:
        await asyncio.sleep(0.1)
        assert not processes
        await seat.type("%")
        await until(lambda: processes)
        processes[0].kill()
        await until(lambda: "has stopped" in seat.text or "cannot be worked out" in seat.text)
        await seat.type("<enter>%")
        await until(lambda: "24 runs" in seat.text)
        await seat.type("<escape>")
        await until(lambda: all(each.poll() is not None for each in processes))


def test_a_process_ends_with_its_input_even_in_the_middle_of_a_job():
    job = b'{"number": 1, "rules": "skirmish", "runs": [%s0]}\n' % (b"0," * 100_000)
    ended = subprocess.run([sys.executable, "-m", runs.__name__], input=job, capture_output=True)
    assert ended.returncode == 0 and ended.stdout.count(b"\n") < 100_000


@pytest.mark.parametrize(
    ("wins", "count", "said"),
    [
        ({"players": 0.5, "foes": 0.5}, 10, "too soon to say"),
        ({"players": 0.95, "foes": 0.05}, 100, "a walkover"),
        ({"players": 0.7, "foes": 0.3}, 100, "favours the players"),
        ({"players": 0.3, "foes": 0.3}, 100, "even"),
        ({"players": 0.2, "foes": 0.8}, 100, "hard on the players"),
        ({"players": 0.0, "foes": 1.0}, 100, "deadly"),
        ({"players": 0.1, "foes": 0.0}, 100, "a stalemate"),
        ({"red": 0.2, "blue": 0.8}, 100, "favours blue"),
        ({"red": 0.45, "blue": 0.55}, 100, "even"),
    ],
)
def test_the_verdict(wins, count, said):
    forecast = Forecast(count, wins, {}, 1 - sum(wins.values()), {}, {})
    assert forecast_words.verdict(forecast).text == said


@pytest.mark.parametrize(("foes", "said"), [(0.3, "30% ±9, nobody 40%"), (0.65, "30% ±9")])
def test_runs_that_nobody_won_are_named_when_they_sway_the_verdict(foes, said):
    wins = {"players": 0.3, "foes": foes}
    forecast = Forecast(100, wins, {"players": 0.09}, 0.7 - foes, {}, {})
    assert forecast_words.wins(forecast) == f"players win {said}"


async def test_a_scene_with_no_enemy_left_has_no_forecast(saves, processes):
    async with gm(saves, "add Ana side=players · add Brute", "fate") as seat:
        assert "Forecast" in seat.dock
        await seat.type(":set Brute out=yes<enter><down>")
        assert "Forecast" not in seat.dock
    await until(lambda: all(each.poll() is not None for each in processes))
