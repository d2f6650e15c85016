"""What is suggested, and why."""

from tests.table import Table
from tracker.engine import play
from tracker.engine.offers import offers
from tracker.rules.skirmish import fire


def why(table):
    return table.state["actions"][0]["why"]


def test_a_turn_by_the_suggestions_is_prone_fire_next(duel):
    table = duel()
    assert (table.offered[0], why(table)) == (
        "prone Ana",
        "it makes the shot Stable, and gives soft cover",
    )
    table("prone Ana")
    assert (table.offered[0], why(table)) == (
        "fire Ana Bo",
        "Bo is in the open; 12″ (guess), Stable",
    )
    table("fire Ana Bo result=0")
    assert table.offered[0] == "next"


def test_the_target_is_the_exposed_one_or_the_one_nearest_death(duel):
    assert "fire Ana Di" in duel("set Bo cover=hard").offered
    table = duel("prone Ana · set Di cover=soft · dmg Di 6")
    assert table.offered[0] == "fire Ana Di"
    assert why(table).startswith("Di is broken, in soft cover; 7")
    assert "% to kill" in why(table)
    assert "% to break" in why(duel("prone Ana · dmg Di 3"))


def test_a_hidden_target_is_suggested_last(duel):
    assert "fire Ana Di" in duel("dmg Bo 6 · set Bo hidden=yes").offered


def test_a_broken_unit_is_told_to_rally(duel):
    table = duel("dmg Ana 5")
    assert (table.offered[0], why(table)) == ("rally Ana", "Ana cannot fight at -1 Composure")


def test_a_runner_is_not_told_to_lie_down(duel):
    assert duel("double Ana").offered[0] == "next"


def test_a_unit_out_of_range_of_everyone_is_told_to_close_in(duel):
    table = duel("!fire Bo Ana 60 result=0 · !fire Di Ana 70 result=0 · set Ana prone=yes")
    assert (table.offered[0], why(table)) == ("stand Ana", "every enemy is out of range")
    table("stand Ana")
    assert table.offered[0] == "double Ana"


def test_offers_look_over_the_field_a_fixed_number_of_times(monkeypatch):
    table = Table("skirmish", "add Red x100 side=red · add Blue x100 side=blue overwatch=yes")
    table("start · !turn r1 · move r1")
    scans, foes = [], play.Fight.foes
    monkeypatch.setattr(play.Fight, "foes", lambda *given: scans.append(1) or foes(*given))
    assert sum(isinstance(each.action, fire.Fire) for each in offers(table.fight)) == 101
    assert len(scans) < 10
