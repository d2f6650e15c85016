"""A trooper's stat block, and the rules that can be looked up."""

from tests.rules import cards
from tests.rules.cards import chosen, drawn_card, read_card
from tests.table import Table
from tracker.engine.ruleset.common_fields import unit_fields
from tracker.rules.skirmish.display import panes


def test_the_card_has_the_figures_the_saves_and_the_weapon(duel):
    table = duel('set Ana armor=yes cover=soft elevated=yes squad=Alpha traits="Eagle eye"')
    table("weapon Carbine qualities=Loud · dmg Ana 1")
    assert read_card(table, "Ana") == [
        "Composure 3/4 Move 10″ Armour 4+ Cover 3+ Squad Alpha",
        "Carbine range 12″, arc 90°, Loud",
        "2d6 2-5 6-7 8-10 11-12",
        "dmg miss pin 1 2",
        "Eagle eye",
        "elevated Counts as hard cover.",
        "soft cover 5+ stops a hit.",
    ]


def test_a_broken_unit_shows_its_death_mark(duel):
    lines = read_card(duel("option death=max · dmg Bo 5"), "Bo")
    assert lines[0] == "Composure -1/4 Dead at -4 Move 10″ Armour none Cover 5+"
    assert lines[-1] == "broken May only Rally or crawl."


def test_a_long_hit_table_keeps_each_result_under_its_totals_in_a_narrow_pane(duel):
    table = duel("weapon Carbine table=2-4:miss,5:pin,6:1,7:2,8:3,9:2x2,10-12:3x2")
    assert [line.rstrip() for line in drawn_card(table, "Ana", width=38)[-4:]] == [
        " 2d6  2-4    5   6  7  8",
        " dmg  miss  pin  1  2  3",
        " 2d6   9   10-12",
        " dmg  2x2   3x2",
    ]


def test_a_pc_with_no_sheet_has_one_question_mark():
    assert read_card(Table("skirmish", "add Ana side=players"), "Ana") == [
        "Composure 4/4 Move 10″ Armour none Cover none",
        "Weapon ? call results, or name one as it fires",
    ]


def test_the_weapon_fires_at_the_likely_target(duel):
    assert chosen(duel("dmg Di 3"), "Ana", "Carbine") == "fire Ana Di"
    assert chosen(duel("remove Bo,Di"), "Ana", "Carbine") is None


def test_a_players_own_weapon_aims_at_nobody_who_is_hidden():
    table = Table("skirmish", "add Ana side=players weapon=SMG · add Spy hidden=yes")
    assert chosen(table, "Ana", "SMG") == "fire Ana Spy"
    assert chosen(table, "Ana", "SMG", players=True) is None


def test_the_editor_and_the_hints_name_real_fields_and_verbs(duel):
    fight = duel().fight
    listed = {name for names in fight.rules.sheet_sections.values() for name in names}
    assert {field.name for field in fight.rules.fields(fight)} <= listed
    assert listed <= {field.name for field in unit_fields(fight)}
    verbs = fight.book.verbs(fight.scene.options)
    assert all(verbs[verb].key for verb in fight.rules.everyday)


def test_every_status_of_random_play_is_explained_and_no_topic_is_given_twice():
    seen = set()
    for table in cards.played_at_random("skirmish"):
        seen |= cards.explained_statuses(table)
    assert {"prone", "broken", "moved", "hard cover"} <= seen
    names = [topic.name.casefold() for topic in cards.topics(table)]
    assert len(names) == len(set(names))
    assert {*panes.POSTURES, "dead", "stable", "rally", "composure"} <= set(names)
