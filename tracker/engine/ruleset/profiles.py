"""What an importer is given, and what it makes of a record: a name and fields, as typed."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct

from tracker.engine.ruleset.card import Topic
from tracker.engine.text import clean

MAX_RECORDS = 100_000


TITLE = ""
"""Asked for this, `Beside` gives the folder and the name of the file itself, with no document."""


class Neighbour(Struct, frozen=True):
    """A JSON file near the one that is imported. `remarks` say what was amiss in reading it."""

    where: str
    document: object
    remarks: tuple["Profile", ...] = ()


Beside = Callable[[str], Iterable[Neighbour]]
"""Gives the files of this name: one folder up, and then beside the one that is imported."""


class Gear(Struct, frozen=True):
    """The command that defines it: `VERB NAME KEY=VALUE…`. With no values, the library's.

    If the library has none either, it is added as it was `written` to the field `otherwise`,
    if it gives one. An effect that `yields` is kept in the unit's entry alone, in place of the
    text that it was read from, and gives way to any other of its name."""

    verb: str
    name: str
    values: Mapping[str, str]
    otherwise: str = ""
    written: str = ""
    yields: bool = False


class Profile(Struct, frozen=True):
    """One record of a file. With no `name`, it is only its `gear`.

    `where` finds it in the file, `broken` says why it cannot come in, `dropped` what of it cannot,
    and `guessed` what was unclear. `lists` are fields in which one bad item spoils no other. The
    field `carried_in` is set to the gear that comes in, if any does. `texts` are what the book says
    of its talents, spells and the like. One that is a `rule` is only that, for any unit or for the
    one that it names.
    """

    where: str
    name: str = ""
    fields: Mapping[str, str] = {}
    gear: tuple[Gear, ...] = ()
    broken: str = ""
    dropped: tuple[str, ...] = ()
    guessed: tuple[str, ...] = ()
    lists: Mapping[str, Sequence[str]] = {}
    carried_in: str = ""
    texts: tuple[Topic, ...] = ()
    rule: Topic | None = None


class Profiles(Struct, frozen=True):
    """All that a file holds. `form` names its format for the report."""

    form: str
    rules: str
    profiles: list[Profile]
    remarks: tuple[str, ...] = ()


Cells = Sequence[tuple[str, str]]
"""Headings, each with what a unit has under it. Line breaks part the items of a list."""


class Reader:
    """What a game can read besides JSON: stat blocks as text, and sheets in its book's words."""

    def resembles(self, text: str) -> bool:
        """Whether the text looks like a stat block of this game, be it readable or not."""
        return False

    def stat_blocks(self, text: str) -> list[Profile]:
        return []

    def claims(self, headings: Sequence[str]) -> set[int]:
        """The places of the columns that it reads itself. None, if the fields of `add` will do."""
        return set()

    def transcribed(self, profile: Profile, cells: Cells, beside: Beside) -> Profile:
        """The profile that the other columns gave, with what the claimed ones say."""
        return profile


_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def uncoloured(text: str) -> str:
    """Without the codes that come with text from a terminal."""
    return _COLOUR.sub("", text)


FORMULA_MARKS = "=+-@"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\u00ad"))


def tidy(cell: str) -> str:
    """One line with no outer spaces, and no apostrophe that only holds off a spreadsheet."""
    text = unicodedata.normalize("NFC", clean(uncoloured(cell)))
    text = " ".join(text.translate(_INVISIBLE).split())
    return text[1:] if re.match(f"'[{re.escape(FORMULA_MARKS)}0-9]", text) else text


def is_blank(cell: str) -> bool:
    """Whether it is one of the ways of writing nothing."""
    return cell.casefold() in ("", "-", "–", "—", "n/a", "na", "null", "#n/a")
