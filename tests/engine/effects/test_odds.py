"""The odds that are shown with effects are those of the rolls, and the forecast follows them."""

import re
from random import Random
from statistics import fmean, stdev

import pytest

from tests.table import Table
from tracker.engine.forecast.playout import play_out
from tracker.engine.play import interpreter
from tracker.engine.play.offers import suggestion
from tracker.engine.play.performing import perform
from tracker.engine.ruleset.frames import Done
from tracker.engine.view.view import View

ROLLS = 1200
FIGHTS = {
    "genesys": (
        """effect Keen on=attack boost=2 success=1 damage=2 soak=-1 difficulty=-1 upgrade=1
        effect Wary on=attacked setback=1 defence=1 harder=1 · effect Wary also=yes soak=2
        effect Wary also=yes on=hit,ranged damage=-3
        add Ana side=red traits=Keen · add Bo side=foes traits=Wary threshold=99
        start · init Ana 9s""",
        "attack Ana Bo",
        r"Bo takes (\d+) wound",
        "a hit",
    ),
    "fate": (
        """effect Keen on=attack bonus=2 damage=2 · effect Wary on=defend bonus=1
        effect Wary also=yes on=hit damage=-3 · effect Wary also=yes on=attacked bonus=-1
        add Ana side=red traits=Keen notice=3 · add Bo side=foes traits=Wary · start""",
        "attack Ana Bo",
        r"for Bo it is a (\d+)-shift",
        "Bo takes a",
    ),
    "skirmish": (
        """effect Keen on=attack bonus=3 damage=1 · effect Wary on=attacked,soft bonus=-1
        effect Wary also=yes on=hit damage=-1 · add Ana side=red traits=Keen prone=yes
        add Bo side=foes traits=Wary cover=soft armor=yes composure=40
        start · init red 6 · init foes 1 · turn Ana""",
        "fire Ana Bo 20",
        r"Bo loses (\d+) Composure",
        "Bo loses",
    ),
    "swords": (
        """effect Keen on=attack cp=2 tn=-1 damage=2 · effect Wary on=parry tn=1 cp=-1
        effect Wary also=yes on=hit,melee damage=-3 · option retreat=off
        add Ana side=red traits=Keen adr=9 at=C3
        add Bo side=foes traits=Wary at=C4
        start · melee Ana Bo""",
        "attack Ana Bo 5",
        r"Bo takes (\d+) pain",
        "Ana hits Bo",
    ),
}


def rolled(fight, action, pick):
    """What is logged, up to any spend of what is left over."""
    fight = perform(fight, action, pick)
    while fight.waiting and type(fight.top).__name__ != "Spending":
        declines = type(fight.top).__name__ == "Invoking"
        fight = perform(fight, Done() if declines else suggestion(fight), pick)
    return "\n".join(View(fight).plain(line.parts) for line in fight.lines)


@pytest.mark.parametrize("ruleset", FIGHTS)
def test_the_odds_agree_with_the_rolls(ruleset):
    opening, line, harm, hit = FIGHTS[ruleset]
    table, random = Table(ruleset, f"option dice=auto\n{opening}"), Random(1)
    odds, action = table.odds(line), interpreter.read(table.fight, line).action
    logs = [rolled(table.fight, action, random.choice) for _ in range(ROLLS)]
    hits = [hit in log for log in logs]
    harms = [int(found[1]) if (found := re.search(harm, log)) else 0 for log in logs]
    for shown, seen in ((odds.chance, hits), (odds.expected, harms)):
        assert abs(shown - fmean(seen)) < 3.5 * stdev(seen) / ROLLS**0.5
    assert all("Keen" in log for log in logs)
    table("set Ana,Bo traits=")
    plain = table.odds(line)
    assert abs(plain.chance - odds.chance) > 0.1 or abs(plain.expected - odds.expected) > 0.3


@pytest.mark.parametrize("ruleset", FIGHTS)
def test_the_advice_turns_from_a_foe_that_an_effect_protects(ruleset):
    table = Table(ruleset, "option dice=auto · add Ana side=red · add Bo,Cy side=foes")
    if ruleset == "swords":
        table(
            "set Ana at=C3 adr=9 · set Bo at=C4 · set Cy at=D3 · start · lock Ana Bo · lock Ana Cy"
        )
    else:
        table("start · !turn Ana")

    def target():
        lines = (line.split() for line in table.offered)
        return next(words[2] for words in lines if words[0] in ("attack", "fire"))

    first = target()
    table(f"effect Warded on=attacked damage=-9 · tag {first} Warded")
    assert {first, target()} == {"Bo", "Cy"}


@pytest.mark.parametrize("ruleset", FIGHTS)
def test_the_forecast_counts_an_effect_that_is_offered(ruleset):
    table = Table(
        ruleset, "add Ana side=red · add Bo side=foes · effect Stone on=hit damage=-99 ask=yes"
    )
    table("tag Bo Stone")
    winners = {play_out(table.fight, Random(seed).choice).winner for seed in range(6)}
    assert "foes" in winners
    assert "red" not in winners
