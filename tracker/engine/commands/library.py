"""Keeping things in the library, and forgetting them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

from tracker.engine.commands.history import NO_SAVES, NeedsSave
from tracker.engine.commands.roster import MODEL
from tracker.engine.errors import Blocked
from tracker.engine.house_rules import copying
from tracker.engine.ruleset.action import Action, Arg
from tracker.engine.ruleset.kinds import NAME, UNITS, YES_NO, Named, Text
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId

ENTRY = Text(MODEL.longest, empty=False, hint="ENTRY")
GEAR = Named(
    "gear", lambda fight: dict.fromkeys((*fight.rules.gear(fight), *copying.defined(fight)))
)


class LibraryCommand(NeedsSave, frozen=True):
    """It changes the library, and leaves no step."""

    prepares = True


class Keep(LibraryCommand, frozen=True):
    """Save units or a whole squad to the library, unharmed, for add to copy; or with gear, a
    weapon, an effect or a counter; or the map, under a name."""

    verb = "keep"
    title = "Save to the library"
    key = "L"

    units: Annotated[tuple[UnitId, ...], Arg(UNITS, "A unit, several, or a squad")] = ()
    name: Annotated[str | None, Arg(NAME, "The entry's name", keyed=True, name="as")] = None
    squad: Annotated[bool, Arg(YES_NO, "Take in all of its squad", keyed=True)] = False
    gear: Annotated[str | None, Arg(GEAR, "Something defined here, to save", keyed=True)] = None
    replace: Annotated[bool, Arg(YES_NO, "Drop other entries of its name", keyed=True)] = False
    map: Annotated[str | None, Arg(NAME, "Save the map, as this", keyed=True, ask=False)] = None


class Load(Action, frozen=True):
    """Take an entry that is kept whole, as text. Its kind is the verb that loads it."""

    noun: ClassVar[str]
    columns: ClassVar[tuple[str, ...]] = ()
    """Those of the spreadsheet that it is imported from. The last may be left out."""
    headings: ClassVar[Mapping[str, str]] = {}
    """Other headings, in small letters and with no spaces, and the column that each means."""
    telling: ClassVar[int] = 0
    """How many of the first columns tell that spreadsheet from any other."""

    entry: Annotated[str, Arg(ENTRY, "Its name in the library", keyed=True, name="from")]
    text: Annotated[str | None, "Not typed: whoever holds the library hands it in"] = None

    @classmethod
    def tabulated(cls, rows: Iterable[tuple[int, Mapping[str, str]]]) -> tuple[str, str]:
        """The entry's text and a line about it, from a spreadsheet's numbered rows."""
        raise NotImplementedError

    @classmethod
    def readable(cls, text: str) -> str:
        """An entry's text, as the library shows it."""
        return text

    def supplied(self) -> str:
        if self.text is None:
            raise Blocked(NO_SAVES)
        return self.text


class Forget(LibraryCommand, frozen=True):
    """Take an entry out of the library. Units that were copied from it stay as they are."""

    verb = "forget"
    title = "Remove from the library"

    entry: Annotated[str, Arg(ENTRY, "Its whole name", rest=True)]

    def confirm(self, fight: Fight) -> str | None:
        return "undo does not reach the library, which has an undo of its own"
