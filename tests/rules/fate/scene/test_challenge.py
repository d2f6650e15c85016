"""Challenges."""

import pytest

from tests.rules.fate.fights import held, prepared, started
from tests.rules.reading import situation

SIEGE = "challenge Siege Bar the door:athletics:2 Calm them:will:good Signal:notice:1"


def test_each_task_is_an_overcome_and_the_outcomes_come_together_at_the_end():
    table = prepared(
        f"{SIEGE} · overcome Lara athletics result=5 · overcome Tony will result=1 · done"
    )
    assert (table.waiting, held(table, "Lara")) == (None, {"Boost": 1})
    assert situation(table, players=True)[:4] == [
        "▾ Siege",
        "Bar the door (Lara): success with style",
        "Calm them (Tony): failure, or a serious cost",
        "Signal: Notice, Average (+1)",
    ]
    assert table("overcome Mich notice result=1 · done").splitlines()[-4:] == [
        "Siege: the outcomes",
        "Bar the door (Lara): success with style",
        "Calm them (Tony): failure, or a serious cost",
        "Signal (Mich): success at a minor cost",
    ]


def test_the_fittest_pc_is_suggested_for_the_next_task():
    table = prepared(SIEGE)
    assert table.offered[0] == 'overcome Lara athletics task="Bar the door"'
    table("option dice=auto")
    while table.offered[0] != "start":
        table.run(table.offered[0])
    assert "Siege: the outcomes" in table.log()


def test_a_task_may_be_named_and_rolled_with_another_skill():
    table = prepared(SIEGE)
    assert "Calm them with Fight, against Good (+3)" in table("overcome Lara fight task=calm")


def test_an_overcome_that_fits_no_task_is_an_ordinary_one():
    table = prepared(f"{SIEGE} · overcome Lara athletics 6 result=9 · overcome Lara fight result=9")
    assert "Bar the door: Athletics, Fair (+2)" in table.pane("Formations")


def test_a_failed_task_may_be_bought():
    table = prepared(f"{SIEGE} · overcome Tony will result=1 · done · cost aspect Panic")
    assert "Calm them (Tony): success at a cost" in table.pane("Formations")


def test_in_a_conflict_a_task_takes_an_action():
    table = started(f"{SIEGE} · overcome Lara athletics result=5")
    table.refuses("overcome Lara notice", "one action per exchange")


@pytest.mark.parametrize("tasks", ['"A b:lore:1" C:will:-1', "A b:lore:1, C:will:poor"])
def test_tasks_are_parted_by_spaces_or_commas(tasks):
    said = prepared()(f"challenge Test {tasks}")
    assert said.splitlines()[1:] == ["A b: Lore against Average (+1)", "C: Will against Poor (-1)"]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("Siege", "a name and tasks"),
        ("Siege Door:crafts", "written as Door:crafts:2"),
        ("Siege Door:juggling:2", "no skill called juggling"),
        ("Siege Door:crafts:hard", "a difficulty takes"),
        ("Siege :crafts:2", "cannot be empty"),
        ("Siege A:lore:1 a:will:1", "two tasks are called"),
        ("Siege " + " ".join(f"T{n}:lore:1" for n in range(21)), "at most 20"),
        ("stop=yes", "no challenge is under way"),
    ],
)
def test_what_a_challenge_refuses(words, reason):
    prepared().refuses(f"challenge {words}", reason)


def test_one_at_a_time_and_calling_it_off_sums_it_up():
    table = prepared(f"{SIEGE} · overcome Lara athletics result=5 · remove Lara")
    table.refuses(SIEGE, "Siege is under way")
    assert "Bar the door: success with style\nCalm them: not tried" in table("challenge stop=yes")
    assert "Siege" not in table.pane("Formations")


def test_a_task_needs_no_name():
    table = prepared("challenge Siege stealth:2, Cut the chain:crafts:3,will:good")
    assert situation(table)[1:4] == [
        "Stealth: Stealth, Fair (+2)",
        "Cut the chain: Crafts, Good (+3)",
        "Will: Will, Good (+3)",
    ]


def test_a_challenge_that_is_over_leaves_the_pane_to_the_conflict():
    table = prepared("challenge Siege notice:1 · overcome Lara notice result=3 · done")
    assert "▾ Siege" in situation(table)
    table("start")
    assert "▾ Siege" not in situation(table)
    assert "▾ Siege" in situation(prepared("challenge Siege notice:1 · start"))
