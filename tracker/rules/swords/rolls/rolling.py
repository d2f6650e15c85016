"""Pools of d10s thrown one after another, for any rule that then compares their successes."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.pools import Faces, Numbered
from tracker.engine.effects.modifiers import (
    Modifiers,
    bracketed,
    total,
)
from tracker.engine.errors import Unreadable
from tracker.engine.language.words import Word
from tracker.engine.ruleset.action import Arg
from tracker.engine.ruleset.frames import Ask, Roll
from tracker.engine.ruleset.kinds import Choice, Kind, Number
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, plural, who
from tracker.engine.view.view import private
from tracker.rules.swords.characters.fighter import MOST_DICE, present
from tracker.rules.swords.characters.weapons import Force
from tracker.rules.swords.rolls.opposed_pools import successes

SUCCESSES = Number(0, 99)
Called = Annotated[
    int | None, Arg(SUCCESSES, "The successes, if rolled at the table", keyed=True, ask=False)
]


class DiceOr(Kind[int | str]):
    """A number of dice to roll, or a word for how it went at the table."""

    def __init__(self, *outcomes: str) -> None:
        self.outcomes, self.count = Choice(*outcomes), Number(1, MOST_DICE)
        self.hint = f"N|{self.outcomes.hint}"

    def parse(self, fight: Fight, word: Word) -> int | str:
        if word.text.strip()[:1].isalpha():
            return self.outcomes.parse(fight, word)
        return int(self.count.parse(fight, word))

    def candidates(self, fight: Fight) -> Sequence[str]:
        return self.outcomes.words


class Hand(Struct, frozen=True, omit_defaults=True):
    """One fighter's throw. Its dice are `guessed` if they come from a sheet that nobody gave."""

    unit: UnitId
    dice: int
    tn: int
    deed: str
    score: int | None = None
    guessed: bool = False
    modifiers: Modifiers = ()
    force: Force | None = None

    @property
    def side(self) -> tuple[int, int]:
        """The dice that are thrown and their target, as effects leave them."""
        if not (self.modifiers and self.dice):
            return self.dice, self.tn
        dice, tn = self.dice + total(self.modifiers, "cp"), self.tn + total(self.modifiers, "tn")
        return min(max(dice, 1), 2 * MOST_DICE), min(max(tn, 2), 10)

    def in_words(self, *, marked: bool) -> str:
        (dice, tn), found = self.side, self.modifiers
        more, eased = (bracketed(found, change, marked=marked) for change in ("cp", "tn"))
        return f"{dice}d10{more} at {tn}{eased}"


def call(fight: Fight, hand: Hand, score: int | None) -> tuple[Fight, Hand]:
    """Take a player's word for the successes."""
    if score is None:
        return fight, hand
    if score > hand.side[0] and not hand.guessed:
        most = plural(hand.side[0], "die", "dice")
        fight = fight.warn(f"{most} cannot give {score} successes: taken as called")
    fight = fight.detail(f"{who(hand.unit)} calls {plural(score, 'success', 'successes')}")
    return fight, replace(hand, score=score)


def read_successes(text: str) -> int:
    try:
        return int(SUCCESSES.bounded(SUCCESSES.read(text)))
    except Unreadable as error:
        raise Unreadable(f"a result is a number of successes, which {error.reason}") from None


class Throws(Roll, frozen=True):
    hands: tuple[Hand, ...]

    needs_all: ClassVar[bool] = True
    """Whether it comes to nothing if any of its fighters is out by the end."""

    def finish(self, fight: Fight, scores: Sequence[int]) -> Fight:
        raise NotImplementedError

    def units(self) -> Sequence[UnitId]:
        return [hand.unit for hand in self.hands]

    def _next(self) -> int | None:
        for index, hand in enumerate(self.hands):
            if hand.dice and hand.score is None:
                return index
        return None

    def go_on(self, fight: Fight) -> Fight:
        if self._next() is not None:
            return fight.push(self)
        if self.needs_all and not all(present(fight, unit) for unit in self.units()):
            return fight
        return self.finish(fight, [hand.score or 0 for hand in self.hands])

    def _with(self, fight: Fight, hand: Hand) -> Fight:
        index = self._next() or 0
        return replace(self, hands=(*self.hands[:index], hand, *self.hands[index + 1 :])).go_on(
            fight
        )

    @property
    def hand(self) -> Hand:
        return self.hands[self._next() or 0]

    def ask(self, fight: Fight) -> Ask:
        hand, (dice, tn) = self.hand, self.hand.side
        more, eased = (bracketed(hand.modifiers, change) for change in ("cp", "tn"))
        text = f"{who(hand.unit)} rolls to {hand.deed}{more}, at target {tn}{eased}"
        hint = "successes, or the faces" + (" of however many dice" if hand.guessed else "")
        return Ask(Numbered(dice, 10), text, (hand.unit,), hint)

    def readings(self, fight: Fight, typed: str) -> Sequence[str]:
        likely = super().readings(fight, typed)
        return likely[::-1] if typed.strip() in ("0", "1") else likely

    def rolled(self, fight: Fight, faces: Faces) -> Fight:
        return self._scored(fight, self.hand, faces)

    def _scored(self, fight: Fight, hand: Hand, faces: Faces) -> Fight:
        score = successes(faces, hand.side[1])
        if not fight.imagined:
            thrown = hand.in_words(marked=fight.units[hand.unit].is_pc)
            working = f"{thrown}: {' '.join(map(str, faces))} → "
            shown = private(fight, hand.unit, working)
            plain = " (a plain pool, for want of a sheet)" if hand.guessed else ""
            scored = plural(score, "success", "successes")
            fight = fight.detail(f"{who(hand.unit)} rolls {shown}{scored}{plain}")
        return self._with(fight, replace(hand, score=score))

    def called(self, fight: Fight, text: str) -> Fight:
        """Where the pool was a guess, any number of faces puts it right."""
        if self.hand.guessed and 1 < (count := len(text.replace(",", " ").split())) <= MOST_DICE:
            faces = Numbered(count, 10).read(text)
            others = tuple(each for each in self.hand.modifiers if each.change != "cp")
            hand = replace(self.hand, dice=count, guessed=False, modifiers=others)
            return self._scored(fight, hand, faces)
        return self._with(*call(fight, self.hand, read_successes(text)))
