"""One unit's roll that comes to a number, with all that is added to its dice."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar

from tracker.dice import notation
from tracker.dice.odds import Distribution
from tracker.dice.pools import DiceError, Faces
from tracker.engine.effects.modifiers import Modifier
from tracker.engine.errors import Unreadable
from tracker.engine.language.words import Word
from tracker.engine.ruleset.frames import Ask, Roll
from tracker.engine.ruleset.kinds import Kind, Number
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, toned

TOTAL = Number(-9999, 9999)


_AVERAGED = re.compile(r"^ *[0-9]+ *\(([^()]*d[^()]*)\)")
"""A bestiary prints the average first, as in 7 (1d8+3) slashing."""


class DiceText(Kind[str]):
    """A roll, which is read when it is set. A `constant` one, such as 4, needs no dice."""

    hint = "DICE"

    def __init__(self, *, constant: bool = False) -> None:
        self.constant = constant

    def parse(self, fight: Fight, word: Word) -> str:
        text = _AVERAGED.sub(r"\1", word.text)
        try:
            dice, label = notation.labelled(text, self.constant)
        except DiceError as error:
            raise Unreadable(f"cannot be rolled: {error}") from None
        return f"{dice} {'#' * ('#' in word.text)}{label}".strip()


@lru_cache(maxsize=256)
def _read(dice: str) -> notation.Expression:
    return notation.parse(dice, constant=True)


@lru_cache(maxsize=256)
def chances(dice: str) -> Distribution | None:
    """Of each total. None if there are too many dice to work out."""
    with suppress(DiceError):
        return notation.distribution(_read(dice))
    return None


class TotalRoll(Roll, frozen=True):
    """It logs its working, and takes a called result, to which nothing is added."""

    is_headline: ClassVar[bool] = True
    """If not, its total is logged as working, since what follows tells the result."""

    unit: UnitId

    def dice(self, fight: Fight) -> str | None:
        """As `roll` takes them, such as 1d20+3. With none, the total is asked for."""
        raise NotImplementedError

    def text(self, fight: Fight) -> str:
        raise NotImplementedError

    def added(self, fight: Fight) -> Sequence[Modifier]:
        return ()

    def verdict(self, fight: Fight, total: int) -> str:
        """A word or two to follow the total in the log."""
        return ""

    def against(self, fight: Fight) -> str:
        """What it must reach, to follow the working."""
        return ""

    def came_to(self, fight: Fight, total: int) -> Fight:
        raise NotImplementedError

    def bonus(self, fight: Fight) -> int:
        return sum(each.amount for each in self.added(fight))

    def totals(self, fight: Fight, called: int | None = None) -> Distribution | None:
        """The chance of each. None if its dice are unknown, or too many to work out."""
        if called is not None:
            return {called: Fraction(1)}
        dice, bonus = self.dice(fight), self.bonus(fight)
        found = chances(dice) if dice else None
        return found and {total + bonus: chance for total, chance in found.items()}

    def caveat(self, fight: Fight) -> str:
        """What should be said beside its odds, if anything."""
        return notation.caveat(self._parsed(fight))

    def _named(self, fight: Fight) -> str:
        return ", ".join(f"{each.amount:+} {each.why}" for each in self.added(fight) if each.amount)

    def _parsed(self, fight: Fight) -> notation.Expression:
        return _read(self.dice(fight) or "0")

    def ask(self, fight: Fight) -> Ask:
        named = self._named(fight) if fight.units[self.unit].is_pc else ""
        text = self.text(fight) + (named and f" ({named})")
        if self.dice(fight) is None:
            return Ask(
                self._parsed(fight), text, tuple(self.units()), "the total", default="Skip it"
            )
        return Ask(self._parsed(fight), text, (self.unit,), "the total, or the faces")

    def readings(self, fight: Fight, typed: str) -> Sequence[str]:
        """One number is likelier to be the total."""
        faces_first = super().readings(fight, typed)
        return faces_first if " " in typed else faces_first[::-1]

    def _told(self, fight: Fight, total: int, thrown: str = "") -> Fight:
        """An enemy's dice and what is added to them are the GM's alone."""
        result = ", ".join(filter(None, [toned(total, Tone.STRONG), self.verdict(fight, total)]))
        is_secret = not fight.units[self.unit].is_pc
        if not self.is_headline:
            working = f"{self.text(fight)}: {total}" + (thrown and f", from {thrown}")
            return fight.say(working, "detail", secret=is_secret)
        fight = fight.say(f"{self.text(fight)}: {result}")
        working = " ".join(filter(None, [thrown, self.against(fight)]))
        return fight.say(working, "detail", secret=is_secret) if working else fight

    def rolled(self, fight: Fight, faces: Faces) -> Fight:
        if self.dice(fight) is None:
            return fight.warn(f"{self.text(fight)} is skipped, since nobody has given its dice")
        dice = self._parsed(fight)
        total = notation.value(dice, faces) + self.bonus(fight)
        if not fight.imagined:
            shown = notation.working(dice, faces).rpartition(" = ")[0]
            thrown = f"{dice} {shown}" if faces else str(dice)
            fight = self._told(fight, total, ", ".join(filter(None, [thrown, self._named(fight)])))
        return self.came_to(fight, total)

    def called(self, fight: Fight, text: str) -> Fight:
        try:
            total = int(TOTAL.parse(fight, Word.of(text)))
        except Unreadable as error:
            raise Unreadable(f"the result {error.reason}") from None
        fight, bonus = self._told(fight, total), self.bonus(fight)
        possible = self.totals(fight)
        if possible and self.knows_its_sum(fight) and not possible.get(total):
            plus = f"{bonus:+}" if bonus else ""
            fight = fight.warn(f"{self._parsed(fight)}{plus} cannot come to {total}")
        return self.came_to(fight, total)

    def knows_its_sum(self, fight: Fight) -> bool:
        """If it does, a called result that the dice cannot give is warned of."""
        return True
