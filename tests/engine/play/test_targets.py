from tests.table import Table
from tracker.engine.play.targets import MOST_KINDS, best_first, likeness, weighed_once


def test_each_kind_in_a_crowd_is_weighed_once():
    asked = []
    found = weighed_once(range(12), lambda unit: asked.append(unit) or unit % 3, lambda u: [u % 3])
    assert (asked, found) == ([0, 1, 2], {unit: unit % 3 for unit in range(12)})


def test_more_kinds_than_are_remembered_still_get_their_own_weights():
    kinds = MOST_KINDS + 5
    units = range(3 * kinds)
    assert weighed_once(units, lambda u: -(u % kinds), lambda u: u % kinds) == {
        unit: -(unit % kinds) for unit in units
    }


def test_harm_an_effect_or_hiding_sets_a_unit_apart_from_its_copies():
    table = Table("skirmish", "add Guard x5 · effect Frail on=hit damage=1")
    table("dmg g3 1 · tag g4 Frail · set g5 hidden=yes")
    fight = table.fight
    first, *others = (likeness(fight, unit) for unit in fight.units)
    assert [other == first for other in others] == [True, False, False, False]


def test_the_hidden_come_last_whatever_they_are_worth():
    fight = Table("skirmish", "add Guard x3 · set g3 hidden=yes").fight
    assert fight.names(best_first(fight, fight.units, float)) == ["Guard 2", "Guard 1", "Guard 3"]
