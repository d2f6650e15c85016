"""What the panes say, to the GM and to the players."""

from tests.table import Table
from tracker.engine import views
from tracker.engine.audience import View


def words(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def test_initiative_shows_the_sides_in_order_and_who_has_moved(duel):
    assert words(duel("next").pane("Initiative")) == [
        "red [5] ●○",
        "▶ blue [2] ●●",
        "▶ Bo blue",
        "Cy red",
        "Di blue",
        "✓ Ana red",
    ]


def test_formations_show_each_squads_posture(duel):
    table = duel("set Ana,Cy squad=Alpha · set Ana cover=hard overwatch=yes · set Bo prone=yes")
    assert [line.removeprefix("▾ ") for line in words(table.pane("Formations"))] == [
        "Alpha",
        "hard cover Ana",
        "overwatch Ana",
        "in the open Cy",
        "blue",
        "prone Bo",
        "in the open Di",
    ]


def test_counters_mark_0_and_death(duel):
    rows = words(duel("dmg Bo 5").pane("Counters"))
    assert rows[0].endswith("4/4 †■■■│■■■■")
    assert rows[2].endswith("-1/4 †■■□│□□□□")


def test_traits_and_the_weapon_are_beside_a_units_actions(duel):
    fight = duel('set Ana traits="Eagle eye"').fight
    traits, weapon = map(View(fight).plain, views.notes_of(fight, 1))
    assert (traits, weapon[:18]) == ("Eagle eye", "Carbine: range 12″")


def test_the_players_see_words_for_an_enemy_and_not_its_weapon():
    table = Table("skirmish", "add Ana side=players weapon=SMG · add Bo armor=yes · dmg Ana,Bo 1")
    rows = words(table.pane("Squads", players=True))
    assert rows[1].endswith("3/4 SMG")
    assert rows[3] == "Bo shaken"


def test_a_hidden_side_changes_nothing_that_the_players_see():
    def seen(*steps):
        table = Table("skirmish", "option dice=ask · add Ana side=players · add Bo side=foes")
        shown = []
        for step in steps:
            table(step)
            shown.append((table.public, table.pane("Initiative", True), table.log(True)))
        return shown

    plain = seen("start", "dice 4 2", "", "next", "next")
    haunted = seen(
        "add Ghost side=ghosts hidden=yes · start",
        "dice 4 2 6",
        "move Ghost · next",
        "next",
        "next",
    )
    assert haunted == plain


def test_the_marker_stays_on_the_last_unit_seen_while_only_the_hidden_are_left(duel):
    table = duel("add Ghost side=red hidden=yes · next · next · next · move Di")
    before = table.public, table.pane("Initiative", True)
    table("next · move Ghost")
    assert (table.public, table.pane("Initiative", True)) == before
