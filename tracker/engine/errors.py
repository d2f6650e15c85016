"""The ways in which a command is refused. A refusal changes nothing."""

from collections.abc import Iterable
from typing import Literal


class Refusal(Exception):
    """One line for the user, which may hold marks (see `text`) until it leaves the engine."""

    kind = "refused"

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.kind.capitalize()}: {self.reason}"


class Unreadable(Refusal):
    kind = "unreadable"


class Surplus(Unreadable):
    """The command has no place for a word, which may be the rest of the one before."""


class Ambiguous(Refusal):
    kind = "ambiguous"


class Blocked(Refusal):
    kind = "blocked"


def refuse_if(reason: str | Literal[False] | None) -> None:
    """In an effect: stop at what not even `force` can do."""
    if reason:
        raise Blocked(reason)


def nearest(word: str, known: Iterable[str]) -> str:
    """`; did you mean X?`, or nothing when no known word is close."""
    from difflib import get_close_matches

    spellings = {each.casefold(): each for each in known}
    close = get_close_matches(word[:80].casefold(), spellings, n=1)
    return f"; did you mean {spellings[close[0]]}?" if close else ""
