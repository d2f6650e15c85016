"""Playing a fight out, and `muster forecast`."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from tests.table import RULESETS, Table
from tracker.cli import parallel
from tracker.cli import parallel as runs
from tracker.cli.main import muster
from tracker.engine.forecast.assumptions import assume
from tracker.engine.forecast.forecast import margin, tally
from tracker.engine.forecast.playout import MOST_ROUNDS, Ending, play_out
from tracker.ui.printing import forecast_chart

ROUT = [
    "weapon Cannon range=9 table=2-12:9",
    "weapon Stick range=9 table=2-12:miss",
    "add Ana side=players weapon=Cannon",
    "add Bo,Di side=foes weapon=Stick",
]


@pytest.fixture
def forecast(saves):
    def run(lines, *arguments):
        if lines:
            saves.create("fight", "skirmish", 1, lines)
        command = ["forecast", "fight", "--saves", str(saves.root), "--runs", "8", *arguments]
        return CliRunner().invoke(muster, command)

    return run


def test_a_rout_is_forecast_as_one_and_the_save_is_untouched(forecast, saves):
    said = json.loads(forecast(ROUT, "--json").stdout)
    assert (said["wins"], said["unfinished"]) == ({"players": 1, "foes": 0}, 0)
    assert said["falls"] == {"Bo": 1, "Di": 1, "Ana": 0}
    assert min(map(int, said["rounds"])) == 2
    files = {path: path.read_bytes() for path in saves.root.rglob("*.json")}
    text = forecast([]).stdout
    assert "100%" in text
    assert "top suggestion" in text
    assert {path: path.read_bytes() for path in saves.root.rglob("*.json")} == files


def test_a_seed_gives_the_same_figures_on_any_number_of_cores(forecast, monkeypatch):
    def figures(lines, cores, seed):
        monkeypatch.setattr(parallel, "cores", lambda: cores)
        said = forecast(lines, "--json", "--runs", "20", "--seed", seed).stdout
        return json.loads(said)["rounds"]

    duel = ["weapon Rifle table=2-9:miss,10-12:20", "add Ana side=red", "add Bo side=blue"]
    first = figures(duel, 1, "1")
    assert first == figures([], 2, "1")
    assert first != figures([], 1, "2")


def test_ctrl_c_reports_the_runs_so_far(forecast, monkeypatch):
    def interrupted(seed, fight, number):
        if number == 3:
            raise KeyboardInterrupt
        return play_out(fight, Random(number).choice)

    monkeypatch.setattr(runs, "by_the_suggestions", interrupted)
    done = forecast(ROUT, "--json")
    said = json.loads(done.stdout)
    assert (done.exit_code, said["cancelled"], said["runs"]) == (130, True, 3)


@pytest.mark.parametrize(
    ("lines", "arguments", "reason"),
    [
        (["add Bo"], [], "needs two sides"),
        ([*ROUT, "start", "end"], [], "the fight is over"),
        (["add Ana side=players", "add Bo"], [], "lacks those of Ana (Ana's weapon)"),
        (ROUT, ["--runs", "0"], "--runs"),
    ],
)
def test_what_cannot_be_forecast(forecast, lines, arguments, reason):
    done = forecast(lines, *arguments)
    assert done.exit_code
    assert reason in done.stderr


def test_a_pc_with_no_sheet_is_named_and_left_out_unless_stand_ins_are_asked_for():
    fight = Table("skirmish", " · ".join([*ROUT, "add Cy side=players"])).fight
    without, standing_in = assume(fight), assume(fight, stand_ins=True)
    assert "Left out, for want of a sheet: Cy." in without.assumptions()
    assert "Cy has no weapon: plain values stand in." in standing_in.assumptions()
    assert (len(without.fight.units), len(standing_in.fight.units)) == (3, 4)


def test_it_plays_on_from_a_waiting_roll_and_brings_in_the_reserve():
    table = Table("skirmish", " · ".join(ROUT))
    table("add Ed side=foes weapon=Stick reserve=yes · start · result players · fire Ana Bo")
    ending = play_out(table.fight, Random(0).choice)
    assert (ending.winner, len(ending.fallen)) == ("players", 3)


def test_an_endless_fight_is_cut_short():
    fight = Table("skirmish", " · ".join([*ROUT, "set Ana weapon=Stick"])).fight
    assert play_out(fight, Random(0).choice) == Ending(None, MOST_ROUNDS + 1, ())


def test_the_tally():
    fight = Table("skirmish", "add Ana side=red · add Bo side=blue").fight
    endings = [Ending("red", 2, (2,))] * 2 + [Ending("blue", 5, (1,)), Ending(None, 51, ())]
    told = tally(fight, endings)
    assert (told.wins, told.unfinished) == ({"red": 0.5, "blue": 0.25}, 0.25)
    assert told.rounds == {2: 0.5, 5: 0.25}
    assert list(told.falls.items()) == [("Bo", 0.5), ("Ana", 0.25)]


def test_the_chart_rounds_one_run_in_many_to_no_certainty():
    fight = Table("skirmish", "add Ana side=red · add Bo side=blue").fight
    told = tally(fight, [Ending("red", 2, (2,))] * 399 + [Ending("blue", 2, (1,))])
    lines = forecast_chart.body(assume(fight), told, 80)
    rows = [words for line in lines if (words := "".join(span.text for span in line).split())]
    shares = {words[0]: words[2] for words in rows if words[0] in ("red", "blue", "Ana", "Bo")}
    assert shares == {"red": ">99%", "blue": "<1%", "Bo": ">99%", "Ana": "<1%"}


def test_the_margin_is_wilsons_and_never_nothing():
    assert margin(0.5, 100) == pytest.approx(0.0962, abs=1e-4)
    assert [margin(1, 10), margin(0, 10)] == pytest.approx([0.2775] * 2, abs=1e-4)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_run_is_the_same_for_the_same_dice(ruleset):
    fight = assume(
        Table(ruleset, "add Ana side=red · add Bo side=blue").fight, stand_ins=True
    ).fight
    assert play_out(fight, Random(1).choice) == play_out(fight, Random(1).choice)
