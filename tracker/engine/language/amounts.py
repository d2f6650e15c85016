"""An amount of harm or healing, which may be typed as a sum or a roll: `5+3`, `2d6`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.dice import notation
from tracker.dice.pools import DiceError, Faces
from tracker.engine.errors import Unreadable
from tracker.engine.language.words import Word
from tracker.engine.ruleset.action import Action, units_of
from tracker.engine.ruleset.frames import Ask, Roll
from tracker.engine.ruleset.kinds import Number
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, toned


class Unrolled(int):
    """An amount whose dice have yet to fall."""

    dice: str


class Amount(Number):
    def parse(self, fight: Fight, word: Word) -> float:
        try:
            return super().parse(fight, word)
        except Unreadable as refusal:
            with suppress(DiceError):
                roll = notation.parse(word.text, constant=True)
                if isinstance(roll, notation.Sum):
                    return self._of(roll)
            raise Unreadable(refusal.reason.replace(", not", ", a sum or a roll, not", 1)) from None

    def _of(self, roll: notation.Sum) -> float:
        if not roll.dice():
            return self.bounded(notation.value(roll, ()))
        amount = Unrolled()
        amount.dice = str(roll)
        return amount

    def show(self, fight: Fight, value: float) -> str:
        return value.dice if isinstance(value, Unrolled) else super().show(fight, value)


class HeldAction(Struct, frozen=True):
    """An action as a frame keeps it, until something has been rolled or asked."""

    verb: str
    arguments: dict[str, Any]
    units: tuple[UnitId, ...]

    @classmethod
    def of(cls, action: Action) -> Self:
        arguments = msgspec.json.decode(msgspec.json.encode(action))
        return cls(action.verb, arguments, tuple(units_of(action)))

    def action(self, fight: Fight, **changes: Any) -> Action:
        kind = fight.verbs[self.verb]
        return msgspec.convert(self.arguments | changes, kind)


MOST = 999


class AmountRoll(Roll, frozen=True, tag="engine.amount"):
    """It is rolled once for all of the units."""

    dice: str
    held: HeldAction

    def units(self) -> Sequence[UnitId]:
        return self.held.units

    def ask(self, fight: Fight) -> Ask:
        return Ask(notation.parse(self.dice), f"Roll {self.dice}")

    def rolled(self, fight: Fight, faces: Faces) -> Fight:
        roll = notation.parse(self.dice)
        working, _, total = notation.working(roll, faces).rpartition(" = ")
        known = all(fight.units[unit].is_pc for unit in self.held.units)
        line = f"Roll {self.dice}: {working} = {toned(total, Tone.STRONG)}"
        amount = min(max(notation.value(roll, faces), 0), MOST)
        fight = fight.say(line, secret=not known)
        return self.held.action(fight, amount=amount).apply(fight)


def after_rolling(fight: Fight, action: Action) -> Fight:
    """Apply the action, once the dice of its amount have fallen."""
    amount = getattr(action, "amount", None)
    if not isinstance(amount, Unrolled):
        return action.apply(fight)
    replace(action, amount=1).apply(fight)  # what would be refused is, before anyone rolls
    return fight.push(AmountRoll(amount.dice, HeldAction.of(replace(action, amount=0))))
