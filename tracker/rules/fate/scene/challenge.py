"""A challenge: several overcomes, whose outcomes are read together."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.ruleset.record import Record
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, toned, who
from tracker.rules.fate.rolls.check import Check
from tracker.rules.fate.rolls.ladder import Outcome

WORDS = {
    Outcome.FAIL: toned("failure, or a serious cost", Tone.DANGER),
    Outcome.TIE: toned("success at a minor cost", Tone.WARNING),
    Outcome.SUCCESS: toned("success", Tone.GOOD),
    Outcome.STYLE: toned("success with style", Tone.GOOD),
}


class Task(Struct, frozen=True, omit_defaults=True):
    """Once it is rolled it has its `shifts`, and who rolled it, unless they have left."""

    name: str
    skill: str
    difficulty: int
    shifts: int | None = None
    by: UnitId | None = None
    paid_for: bool = False

    def outcome(self) -> str:
        words = WORDS[Outcome.of(self.shifts or 0)]
        words = toned("success at a cost", Tone.WARNING) if self.paid_for else words
        return f"{self.name}{f' ({who(self.by)})' if self.by else ''}: {words}"


class Challenge(Struct, frozen=True):
    name: str = ""
    tasks: tuple[Task, ...] = ()


CHALLENGE = Record("fate.challenge", Challenge)


def open_tasks(fight: Fight) -> list[Task]:
    return [task for task in CHALLENGE.of(fight).tasks if task.shifts is None]


def as_task(fight: Fight, check: Check, difficulty: int | None, name: str = "") -> Check:
    """The overcome as the task that is named, or else the first open one that it fits, if any."""
    for task in open_tasks(fight):
        fits = task.skill == check.own.skill and difficulty in (None, task.difficulty)
        if task.name == name if name else fits:
            against = task.difficulty if difficulty is None else difficulty
            return replace(check, task=task.name, difficulty=against)
    return check


def _amended(fight: Fight, name: str, **changes: object) -> Fight:
    tasks = CHALLENGE.of(fight).tasks
    now = tuple(replace(task, **changes) if task.name == name else task for task in tasks)
    return fight if now == tasks else CHALLENGE.change(fight, tasks=now)


def record(fight: Fight, check: Check) -> Fight:
    was_open = bool(open_tasks(fight))
    fight = _amended(fight, check.task, shifts=check.shifts, by=check.own.unit)
    return sum_up(fight) if was_open and not open_tasks(fight) else fight


def paid_for(fight: Fight, check: Check) -> Fight:
    return _amended(fight, check.task, paid_for=True)


def sum_up(fight: Fight) -> Fight:
    own = CHALLENGE.of(fight)
    fight = fight.say(f"{own.name}: the outcomes", "heading")
    for task in own.tasks:
        fight = fight.say(f"{task.name}: not tried" if task.shifts is None else task.outcome())
    return fight


def call_off(fight: Fight) -> Fight:
    return CHALLENGE.put(fight, Challenge()) if CHALLENGE.of(fight).tasks else fight


def put_away(fight: Fight) -> Fight:
    """Once play has moved on, the outcomes of a challenge that is over are in the log alone."""
    return fight if open_tasks(fight) else call_off(fight)


def leave(fight: Fight, unit: UnitId) -> Fight:
    for task in (task for task in CHALLENGE.of(fight).tasks if task.by == unit):
        fight = _amended(fight, task.name, by=None)
    return fight
