from tests.table import Table
from tracker.engine.memo import per_state
from tracker.engine.state.unit_memo import per_unit
from tracker.rules.skirmish.characters.weapons import ARMOURY


def counting():
    asked = []

    @per_state
    def plus(state, more):
        asked.append(more)
        return sum(state) + more

    return plus, asked


def test_each_question_about_one_state_is_worked_out_once():
    (plus, asked), state = counting(), [1, 2]
    assert [plus(state, more) for more in (1, -3, 1, -3)] == [4, 0, 4, 0]
    assert asked == [1, -3]


def test_another_state_gets_its_own_answers():
    (plus, _), one, other = counting(), [1], [2]
    assert [plus(state, 1) for state in (one, other, one)] == [2, 3, 2]


def test_an_answer_is_not_kept_for_a_state_that_was_asked_about_meanwhile():
    @per_state
    def length(state):
        return 1 + length(state[0]) if state else 0

    inner = []
    assert (length([inner]), length(inner)) == (1, 0)


def test_an_answer_about_a_unit_lasts_until_it_the_options_or_the_record_change():
    table, asked = Table("skirmish", "add Ana, Bo"), []
    note = per_unit(lambda fight, unit: asked.append(line), ARMOURY.record.key)
    lines = ["dmg Bo 1", "dmg Bo 2", "dmg Ana 1", "option dice=ask", "weapon Rifle arc=45"]
    for line in lines:
        table(line)
        note(table.fight, min(table.fight.units))
    assert asked == [line for line in lines if line != "dmg Bo 2"]
