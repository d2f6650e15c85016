"""The neutral shapes of a stat block. Any `str` here is marked text."""

from collections.abc import Callable

from msgspec import Struct

from tracker.engine.ruleset.action import Action
from tracker.engine.view.shapes import Cell


class Entry(Struct, frozen=True):
    """A figure, a skill, a weapon or a talent: its name, a short value such as its pool, and text.

    `field` is the unit's field that edits it. `action` gives what choosing it does, with the likely
    answers, or None if there is nobody to do it to. It is called only then.
    """

    name: str
    value: Cell = ""
    text: str = ""
    field: str = ""
    action: Callable[[], Action | None] | None = None


class Section(Struct, frozen=True):
    """`inline` entries stand side by side, and have no text. Any others take a line each.

    One with no title carries on from the one before. If it is `labelled`, its first entry heads
    the line, and any further lines begin below the second."""

    title: str
    entries: tuple[Entry, ...]
    inline: bool = False
    labelled: bool = False


class Card(Struct, frozen=True):
    name: str
    kind: str
    sections: tuple[Section, ...]


class Topic(Struct, frozen=True):
    """A rule to look up. Its `name` is spelt as the screen spells it. Its text has no marks."""

    name: str
    kind: str
    text: str
