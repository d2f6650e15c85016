"""Commands that mend the past. Whoever holds the history carries them out."""

from typing import Annotated

from msgspec import Struct

from tracker.engine.errors import Blocked
from tracker.engine.ruleset.action import Action, Arg
from tracker.engine.ruleset.kinds import Choice, Number
from tracker.engine.ruleset.record import Record
from tracker.engine.state.fight import Fight

NO_SAVES = "that needs a saved encounter"

StepNumber = Annotated[
    int,
    Arg(
        Number(1, 10**9),
        "Its number. On the screen, 6 numbers the log, and Enter there reverts a step",
    ),
]


class TakenBack(Struct, frozen=True):
    """The first and last of each run of steps that no longer stands."""

    runs: tuple[tuple[int, int], ...] = ()


class Rewound(Struct, frozen=True):
    """The steps that wait to be played again, the next one first."""

    steps: tuple[int, ...] = ()


TAKEN_BACK = Record("taken-back", TakenBack)
REWOUND = Record("rewound", Rewound)


def is_taken_back(fight: Fight, step: int) -> bool:
    return any(first <= step <= last for first, last in TAKEN_BACK.of(fight).runs)


class NeedsSave(Action, frozen=True):
    """No rule can carry it out: whoever holds the history or the library does."""

    def apply(self, fight: Fight) -> Fight:
        raise Blocked(NO_SAVES)


class Revert(NeedsSave, frozen=True):
    """Take back one earlier step, and keep all that followed it."""

    verb = "revert"

    step: StepNumber


class Rewind(NeedsSave, frozen=True):
    """Go back to just before a step. The steps after it can then be replayed."""

    verb = "rewind"

    step: StepNumber


class Replay(NeedsSave, frozen=True):
    """Play the next rewound step again, with the same dice."""

    verb = "replay"
    key = "R"

    how: Annotated[
        str, Arg(Choice("next", "skip", "drop"), "Skip that step, or drop them all", ask=False)
    ] = "next"


class Undo(NeedsSave, frozen=True):
    """Take back the last step, with its rolls and consequences."""

    verb = "undo"
    key = "u"


class Redo(NeedsSave, frozen=True):
    """Put back the step last undone, with the same dice."""

    verb = "redo"
    key = "U"
