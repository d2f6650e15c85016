"""Narrative dice, whose faces carry symbols that cancel."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from tracker.dice.pools import MAX_DICE, DiceError, Faces, Pool

# s success, a advantage, t Triumph, f failure, h threat, d Despair
FACES = {
    "P": ("", "s", "s", "ss", "ss", "a", "sa", "sa", "sa", "aa", "aa", "t"),
    "A": ("", "s", "s", "ss", "a", "a", "sa", "aa"),
    "B": ("", "", "s", "sa", "aa", "a"),
    "C": ("", "f", "f", "ff", "ff", "h", "h", "fh", "fh", "hh", "hh", "d"),
    "D": ("", "f", "ff", "h", "h", "h", "hh", "fh"),
    "S": ("", "", "f", "f", "h", "h"),
}
ORDER = "PABCDS"
INITIALS = dict(zip("YGBRPK", ORDER, strict=True))
# A black die would vanish on a dark screen.
COLOURS = dict(zip(ORDER, ("yellow", "green", "blue", "red", "purple", "grey"), strict=True))

_WORDS = {"succ": "s", "adv": "a", "tr": "t", "fail": "f", "th": "h", "desp": "d", "noth": "-"}
_SYMBOL = re.compile(
    r"(?:([0-9]{1,3}) ?)?(success(?:es)?|advantages?|adv\b|triumphs?|failures?|threats?|despairs?"
    r"|nothing|(?:(?<=[0-9])|(?<=[0-9] ))t[hr]|[^\s,])"
)
_NUMBERS = re.compile(r"([+-]?[0-9]{1,2})(?:[ ,./]+([+-]?[0-9]{1,2}))?")


class Symbols(Struct, frozen=True, array_like=True):
    """What is left after cancelling. Failures and threats are negative."""

    successes: int = 0
    advantages: int = 0
    triumphs: int = 0
    despairs: int = 0

    @classmethod
    def of(cls, faces: Iterable[str]) -> "Symbols":
        n = "".join(faces).count
        return cls(n("s") + n("t") - n("f") - n("d"), n("a") - n("h"), n("t"), n("d"))

    @property
    def passed(self) -> bool:
        return self.successes > 0

    def __str__(self) -> str:
        counts = (
            (self.successes, "success", "successes"),
            (-self.successes, "failure", "failures"),
            (self.advantages, "advantage", "advantages"),
            (-self.advantages, "threat", "threats"),
            (self.triumphs, "Triumph", "Triumphs"),
            (self.despairs, "Despair", "Despairs"),
        )
        shown = [f"{n} {one if n == 1 else many}" for n, one, many in counts if n > 0]
        return ", ".join(shown) or "nothing"


class Typed(tuple[str]):
    """Symbols that were typed for a whole pool, which may not be any throw of it."""

    __slots__ = ()


class Narrative(Pool, frozen=True):
    letters: str

    @classmethod
    def parse(cls, text: str) -> "Narrative":
        """A pool from its letters in any order, or from its colours (told by y, g, r or k)."""
        letters = "".join(text.upper().split())
        if len(letters) > MAX_DICE:
            raise DiceError(f"a roll holds at most {MAX_DICE:,} dice")
        names = INITIALS if set(letters) & set("YGRK") else {die: die for die in ORDER}
        for letter in letters:
            if letter in ORDER and letter not in names:
                raise DiceError("a pool is typed in letters (PABCDS) or colours (ygbrpk), not both")
            if letter not in names:
                raise DiceError(f"there is no {letter} die: use P A B C D S, or y g b r p k")
        return cls("".join(sorted((names[letter] for letter in letters), key=ORDER.index)))

    def __str__(self) -> str:
        return self.letters

    def painted(self) -> Sequence[tuple[str, str]]:
        return [("".join(run), COLOURS[letter]) for letter, run in groupby(self.letters)]

    def dice(self) -> Sequence[Sequence[str]]:
        return [FACES[letter] for letter in self.letters]

    def read(self, text: str) -> Faces:
        """Symbols, cancelled or not, so there need not be one face for each die."""
        return (None,) * len(self.letters) if text.strip() == "?" else Typed((read_symbols(text),))


def read_symbols(text: str) -> str:
    """`2s 1th` as `ssh`. Numbers alone are net successes, then net advantages."""
    text = text.strip().lower().replace("−", "-")
    if numbers := _NUMBERS.fullmatch(text):
        successes, advantages = int(numbers[1]), int(numbers[2] or 0)
        return "s" * successes + "f" * -successes + "a" * advantages + "h" * -advantages
    symbols = ""
    for count, word in _SYMBOL.findall(text):
        symbol = next((s for start, s in _WORDS.items() if word.startswith(start)), word)
        if symbol.isdigit():
            raise DiceError("a number needs its symbol after it, as in 2s 1h")
        if symbol not in "satfhd-":
            raise DiceError(f"there is no symbol {symbol}: use s a t f h d, or - for a blank")
        symbols += symbol.strip("-") * int(count or 1)
    if len(symbols) > 2 * MAX_DICE:
        raise DiceError(f"a roll shows at most {2 * MAX_DICE:,} symbols")
    return symbols
