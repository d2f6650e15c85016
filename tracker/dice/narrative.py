"""Narrative dice, whose faces carry symbols that cancel."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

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
COLOURS = dict(zip("YGBRPK", ORDER, strict=True))


class Symbols(Struct, frozen=True):
    """What is left after cancelling. Failures and threats are negative."""

    successes: int = 0
    advantages: int = 0
    triumphs: int = 0
    despairs: int = 0

    @classmethod
    def of(cls, faces: Iterable[str]) -> "Symbols":
        n = Counter("".join(faces))
        return cls(n["s"] + n["t"] - n["f"] - n["d"], n["a"] - n["h"], n["t"], n["d"])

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


class Narrative(Pool, frozen=True):
    letters: str

    @classmethod
    def parse(cls, text: str) -> "Narrative":
        """A pool from its letters in any order, or from its colours (told by y, g, r or k)."""
        letters = "".join(text.upper().split())
        if len(letters) > MAX_DICE:
            raise DiceError(f"a roll holds at most {MAX_DICE:,} dice")
        names = COLOURS if set(letters) & set("YGRK") else {die: die for die in ORDER}
        for letter in letters:
            if letter not in names:
                raise DiceError(f"there is no {letter} die: use P A B C D S, or y g b r p k")
        return cls("".join(sorted((names[letter] for letter in letters), key=ORDER.index)))

    def __str__(self) -> str:
        return self.letters

    def dice(self) -> Sequence[Sequence[str]]:
        return [FACES[letter] for letter in self.letters]

    def read(self, text: str) -> Faces:
        """Symbols, cancelled or not, so there need not be one face for each die."""
        return (read_symbols(text),)


def read_symbols(text: str) -> str:
    """`2s 1th` as `ssh`."""
    symbols = ""
    for count, counted, bare in re.findall(r"([0-9]{1,3}) ?(th|tr|[a-z])|([^\s,])", text.lower()):
        symbol = {"th": "h", "tr": "t"}.get(counted, counted or bare)
        if symbol not in "satfhd-":
            raise DiceError(f"there is no symbol {symbol}: use s a t f h d, or - for a blank")
        symbols += symbol.strip("-") * int(count or 1)
    return symbols
