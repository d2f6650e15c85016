"""Marked text: how a rule writes a sentence without knowing who will read it.

`f"{who(ana)} takes {gm_only('5 wounds', 'a hit')}"` is an ordinary string, whose marks a view
resolves for its audience. The marks are control characters, which `clean` strips from all that a
user types, so no name or note can forge one. Marks do not nest.
"""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NewType

from msgspec import Struct

from tracker.dice.pools import Pool

UnitId = NewType("UnitId", int)
MOST_LISTED = 8


class Tone(StrEnum):
    PLAIN = "plain"
    MUTED = "muted"
    STRONG = "strong"
    ACCENT = "accent"
    GOOD = "good"
    WARNING = "warning"
    DANGER = "danger"
    FRIEND = "friend"
    FOE = "foe"
    # Further sides, in the order in which they joined.
    THIRD = "third"
    FOURTH = "fourth"
    FIFTH = "fifth"
    # For things that have a colour at the table, such as dice.
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    RED = "red"
    PURPLE = "purple"
    GREY = "grey"
    # For the screen's own frames.
    FRAME = "frame"
    FOCUS = "focus"
    INK = "ink"


OTHER_SIDES = (Tone.FOE, Tone.THIRD, Tone.FOURTH, Tone.FIFTH)


class Span(Struct, frozen=True, tag="span", omit_defaults=True):
    text: str
    tone: Tone = Tone.PLAIN


class Mention(Struct, frozen=True, tag="unit", omit_defaults=True):
    """A unit. In the log it also keeps how the unit stood then, since it may be removed."""

    unit: UnitId
    name: str = ""
    alias: str = ""
    hidden: bool = False


class Private(Struct, frozen=True, tag="gm", omit_defaults=True):
    """A figure for the GM, and what the players read in its place."""

    text: str
    instead: str = ""


class Listing(Struct, frozen=True, tag="list", omit_defaults=True):
    """The next `count` parts are mentions, which a view words as one list."""

    count: int
    last: str = "and"
    most: int = MOST_LISTED


Part = str | Span | Mention | Private | Listing

_MARK = re.compile("\x01(.)([^\x02\x03]*)\x02?([^\x03]*)\x03")
_UNIT = re.compile("\x01u[0-9]+\x03")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def who(unit: UnitId) -> str:
    return f"\x01u{unit}\x03"


def toned(text: object, tone: Tone) -> str:
    return f"\x01t{tone}\x02{text}\x03"


def muted(text: object) -> str:
    return toned(text, Tone.MUTED)


def painted(pool: Pool) -> str:
    """Dice in the colours that they have at the table."""
    pieces = ((text, Tone(colour)) for text, colour in pool.painted())
    return "".join(text if tone is Tone.PLAIN else toned(text, tone) for text, tone in pieces)


def dice_in_words(pool: Pool) -> str:
    """`2 yellow, 1 green and 2 purple`, for a pool whose dice are told apart by colour."""
    return listed(toned(f"{n} {name}", Tone(colour)) for n, name, colour in pool.by_colour())


def gm_only(text: object, instead: str = "") -> str:
    return f"\x01g{instead}\x02{text}\x03"


def is_marked(text: str) -> bool:
    return "\x01" in text


def parts(marked: str) -> Iterator[Part]:
    at = 0
    for mark in _MARK.finditer(marked):
        if mark.start() > at:
            yield marked[at : mark.start()]
        at = mark.end()
        kind, head, body = mark.groups()
        if kind == "u":
            yield Mention(UnitId(int(head)))
        elif kind == "l":
            count, most = map(int, head.split())
            yield Listing(count, body, most)
        else:
            yield Span(body, Tone(head)) if kind == "t" else Private(body, head)
    if at < len(marked):
        yield marked[at:]


def clean(typed: str) -> str:
    """A user's text without the characters that would drive a terminal or break a file."""
    return _SURROGATE.sub("\ufffd", _CONTROL.sub("", re.sub("[\t\r\n]", " ", typed)))


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {noun(count, one, many)}"


def noun(count: int, one: str, many: str = "") -> str:
    return one if count == 1 else many or f"{one}s"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names in the rest as they are."""
    return text[:1].upper() + text[1:]


def signed(figure: int | None) -> str:
    return "+?" if figure is None else f"{figure:+}"


def excerpt(typed: str) -> str:
    """What was typed, short enough to quote in a refusal."""
    return typed[:20] or "nothing"


def listed(items: Iterable[str], last: str = "and", most: int = MOST_LISTED) -> str:
    """`a, b and c`, cut short past `most`.

    A list of nothing but `who` is left for the view to word, since only it knows their names.
    """
    words = list(items)
    if len(words) > 1 and all(map(_UNIT.fullmatch, words)):
        return f"\x01l{len(words)} {most}\x02{last}\x03{''.join(words)}"
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
