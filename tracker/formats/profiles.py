"""What every importer makes of a record: a name and fields, as they would be typed."""

from collections.abc import Mapping

from msgspec import Struct

from tracker.engine.fields import Change, Field
from tracker.engine.fight import Fight, Scene
from tracker.engine.parser import read
from tracker.engine.rulebook import Rulebook
from tracker.engine.words import Word, split


class Gear(Struct, frozen=True):
    """The command that defines it: `VERB NAME KEY=VALUE…`."""

    verb: str
    name: str
    values: Mapping[str, str]


class Profile(Struct, frozen=True):
    """One record of a file. With no `name`, it is only its `gear`.

    `where` finds it in the file, `broken` says why it cannot come in, and `dropped` what of it
    cannot.
    """

    where: str
    name: str = ""
    fields: Mapping[str, str] = {}
    gear: tuple[Gear, ...] = ()
    broken: str = ""
    dropped: tuple[str, ...] = ()


def scratch(book: Rulebook) -> Fight:
    """An empty fight with every add-on switched on, so that it has room for any field."""
    return Fight(book, Scene(options=dict.fromkeys(book.switches, True)))


def change_of(fight: Fight, field: Field, text: str) -> Change:
    """`text` is read as a form's box would be: spaces need no quotes."""
    word = next(split(field.kind.typed(text)), Word.of(""))
    return Change(field, read(fight, field.name, field.kind, word))
