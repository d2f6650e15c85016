"""From a typed line to an action: words, names, and the three kinds of refusal."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.seeds import THOROUGH
from tests.table import RULESETS, Table
from tracker.engine.errors import Ambiguous, Blocked, Refusal, Unreadable
from tracker.engine.language import words
from tracker.engine.language.parser import MAX_COMMAND, settable
from tracker.engine.play import interpreter
from tracker.engine.ruleset.action import params
from tracker.engine.ruleset.common_fields import unit_fields
from tracker.store.steps import execute

CAST = """
    add Ana,Anatole,"Sgt Vale" side=players squad=Alpha · add Guard x12 side=foes
    add "O'Neil",Stråtrövare side=wolves
"""


@pytest.fixture(scope="module")
def fight():
    return Table("skirmish", CAST).fight


def meant(fight, typed):
    return [
        fight.units[unit].name for unit in interpreter.read(fight, f"remove {typed}").action.units
    ]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("ana", ["Ana"]),
        ("ANAT", ["Anatole"]),
        ('"sgt  vale"', ["Sgt Vale"]),
        ("'Sgt Vale'", ["Sgt Vale"]),
        ("“Sgt Vale”", ["Sgt Vale"]),
        ("vale", ["Sgt Vale"]),
        ("O'Neil", ["O'Neil"]),
        ("o’neil", ["O'Neil"]),
        ("stra\u030a", ["Stråtrövare"]),
        ("g1", ["Guard 1"]),
        ("guard12", ["Guard 12"]),
        ("g2,ana,g2", ["Guard 2", "Ana"]),
        ("g2, ana", ["Guard 2", "Ana"]),
        ("g9-11", ["Guard 9", "Guard 10", "Guard 11"]),
        ("g11-40", ["Guard 11", "Guard 12"]),
        ("an*", ["Ana", "Anatole"]),
        ("alpha", ["Ana", "Anatole", "Sgt Vale"]),
        ("wol", ["O'Neil", "Stråtrövare"]),
        ("ana # and not Vale", ["Ana"]),
        ("units=ana", ["Ana"]),
    ],
)
def test_ways_to_name_units(fight, typed, names):
    assert meant(fight, typed) == names


@pytest.mark.parametrize(
    ("line", "kind", "reason"),
    [
        ("", Unreadable, "no command on this line"),
        ("!", Unreadable, "no command on this line"),
        ("remvoe Ana", Unreadable, "remove"),
        ("remove", Unreadable, "units is missing. Usage: remove UNITS"),
        ("remove Ana Vale", Unreadable, "Vale is one word too many"),
        ("remove Anna", Unreadable, "no unit called Anna"),
        ("remove g13", Unreadable, "no unit called g13"),
        ("remove g5-2", Unreadable, "no unit called g5-2"),
        ("remove z*", Unreadable, "no unit fits z*"),
        ('remove "Sgt Vale', Unreadable, "never closed"),
        ("remove an", Ambiguous, "an could be Ana or Anatole"),
        ("remove guard", Ambiguous, "Guard 7 or 5 more"),
        ("dmg Ana 5x", Unreadable, "5x"),
        ("dmg Ana 1 amount=2", Unreadable, "amount is given twice"),
        ("dmg Ana amount+=2", Unreadable, "takes =, not +="),
        ("set Ana armour=yes", Unreadable, "armor"),
        ("set Ana side+=1", Unreadable, "not a number"),
        ("tag Ana dazed round=2", Unreadable, "rounds"),
        ("note " + "x" * MAX_COMMAND, Unreadable, "at most 10,000 characters"),
        ("next", Blocked, "the fight has not started"),
    ],
)
def test_a_refusal_says_which_of_three_things_happened(fight, line, kind, reason):
    with pytest.raises(kind) as refusal:
        interpreter.run(fight, interpreter.read(fight, line), None)
    assert reason in str(refusal.value)


def test_verbs_and_keys_match_in_any_case_and_a_leading_mark_forces(fight):
    plain, forced = (
        interpreter.read(fight, line) for line in ("tag g1 x rounds=2", " ! TAG g1 x ROUNDS=2")
    )
    assert (plain.action, plain.forced, forced.forced) == (forced.action, False, True)


def test_only_declared_keys_split_and_a_note_keeps_everything(fight):
    assert interpreter.read(fight, "add a=b").action.names == ("a=b",)
    assert interpreter.read(fight, 'note door #2, x=1 "shut').action.text == 'door #2, x=1 "shut'


@given(st.lists(st.text(st.characters(exclude_categories=("Cc", "Cs"))), max_size=4))
def test_any_text_splits_back_as_it_was_quoted(texts):
    line = " ".join(map(words.quote, texts))
    assert [word.text for word in words.split(line, {"side"})] == texts


@cache
def moments(ruleset):
    """A fight being set up, waiting for its first roll, and under way."""
    table = Table(ruleset, "option dice=ask · add Ana side=players · add Guard x2")
    for key in table.fight.book.switches:
        table(f"option {key}=on")
    heads = [table.head]
    table("start")
    heads.append(table.head)
    table.settle()
    heads.append(table.head)
    for _ in range(4):
        table.run(table.offered[0])
        heads.append(table.head)
    return table.segments, heads


def survives(ruleset, moment, line):
    """The line is done or is refused in plain words; nothing else may come of it."""
    segments, heads = moments(ruleset)
    try:
        said = execute(heads[moment], segments, [line])[1].message
    except Refusal as refusal:
        said = str(refusal)
    assert said
    assert not any(mark < " " for mark in said.replace("\n", ""))


ODD_WORDS = st.sampled_from(
    [
        *("Ana", "g1", "g1-2", "g*", "*", "foes", "players", "Ana,g2", ",", '""', "?", "yes", "no"),
        *("0", "1", "3", "-1", "2.5", "1e9", "nan", "inf", "²", "٣", "9" * 40, "x2", "2d6", "4 3"),
        *("\x01g\x02", "\x1b[2J", "[/]", "\ud800", "\u202e", "#", "=", "{0}", "%s"),
    ]
)


@pytest.mark.parametrize("ruleset", RULESETS)
@given(moment=st.integers(0, 6), line=st.text(st.characters()))
def test_arbitrary_text_is_done_or_refused(ruleset, moment, line):
    survives(ruleset, moment, line)


@pytest.mark.parametrize("ruleset", RULESETS)
@settings(max_examples=250 if THOROUGH else 100)
@given(moment=st.integers(0, 6), data=st.data())
def test_any_verb_with_arbitrary_arguments_is_done_or_refused(ruleset, moment, data):
    fight = moments(ruleset)[1][moment].fight
    verb, action = data.draw(st.sampled_from(sorted(fight.book.verbs(fight.scene.options).items())))
    keys = ["", *(param.name for param in params(action)), *settable(fight, action)]
    value = ODD_WORDS | st.text(max_size=5)
    keyed = st.tuples(st.sampled_from(keys), st.sampled_from(["=", "=", "+=", "-="]), value)
    placed = data.draw(st.lists(st.sampled_from(["Ana", "g1"]) | value, max_size=3))
    line = " ".join([verb, *placed, *map("".join, data.draw(st.lists(keyed, max_size=2)))])
    survives(ruleset, moment, data.draw(st.sampled_from(["", "!", "odds "])) + line)


@pytest.mark.parametrize("several", ["foes", "guard*", "g1-3"])
def test_several_units_are_those_present_unless_the_command_prepares(several):
    table = Table("skirmish", "add Guard x3 · set g2 reserve=yes")
    table(f"dmg {several} 1")
    assert [table.counter(name, "composure") for name in table.names] == [3, 4, 3]
    table.refuses("dmg g1,g2 1", "Guard 2 is in reserve")
    table(f"remove {several}")
    assert table.names == []


def test_a_beginning_that_fits_two_choices_names_both():
    Table(RULESETS[0]).refuses("add Ana dice=a", "dice needs more letters: a could be auto or ask")


def test_a_units_dice_reads_players_but_does_not_offer_it():
    table = Table(RULESETS[0], "add Ana dice=players")
    assert table.field("Ana", "dice") == "players"
    field = next(field for field in unit_fields(table.fight) if field.name == "dice")
    assert field.kind.candidates(table.fight) == ("fight", "auto", "ask")
    table.refuses("set Ana dice=loaded", "takes fight, auto or ask, not loaded")


@pytest.mark.parametrize(
    ("ruleset", "field", "items"),
    [
        ("genesys", "weapons", ["Pistol", "Rifle"]),
        ("genesys", "criticals", ["12", "40"]),
        ("genesys", "skills", ["Cool", "Melee"]),
        ("swords", "talents", ["dogged", "back-to-back"]),
        ("fate", "skills", ["pilot:3", "hack:2"]),
    ],
)
def test_a_list_reads_alike_quoted_or_not(ruleset, field, items):
    spellings = [",".join(items), ", ".join(items), '"{}"'.format(", ".join(items))]
    spellings += ['"{}"'.format('","'.join(items)), '"{},"'.format(",".join(items))]
    read = {Table(ruleset, f"add Zed {field}={each}").field("Zed", field) for each in spellings}
    assert len(read) == 1
    assert read.pop().count(", ") == 1


def test_quotes_hold_a_list_of_units_unless_they_hold_one_name():
    table = Table(
        "skirmish", 'add Ana,Cy · add "Smith, Jr" · tag "Ana, Cy" wet · tag "Smith, Jr" dry'
    )
    assert [table.tags(name) for name in table.names] == [["wet"], ["wet"], ["dry"]]
    table.refuses('tag "Ana, Cyd" cold', "no unit called Cyd")


def test_a_comma_in_free_text_stays_where_quotes_put_it():
    table = Table("fate", 'add Ana aspects="Slow, but Sure"')
    assert table.field("Ana", "aspects") == '"Slow, but Sure"'


def test_a_side_that_only_looks_like_the_players_gets_one_warning():
    said = Table("skirmish")("add Ana,Bo side=PC")
    assert said.count("PC is a side against the players") == 1
