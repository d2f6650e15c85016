"""From a profile to a unit in a scratch fight, by the same fields and checks as `add`."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from tracker.engine.commands.new_units import enlist
from tracker.engine.commands.roster import FOES
from tracker.engine.effects import catalogue
from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.house_rules import lore, unit_notes
from tracker.engine.language import parser
from tracker.engine.language.names import fold
from tracker.engine.language.parser import read
from tracker.engine.language.words import Word, quote, split
from tracker.engine.play import interpreter
from tracker.engine.rulebook import Rulebook
from tracker.engine.ruleset.action import params
from tracker.engine.ruleset.common_fields import unit_fields
from tracker.engine.ruleset.fields import Change, Field
from tracker.engine.ruleset.kinds import NAME
from tracker.engine.ruleset.profiles import Gear, Profile
from tracker.engine.state.events import Added
from tracker.engine.state.fight import Fight, Scene
from tracker.engine.text import UnitId

Armoury = Callable[[str], str | None]
"""Gives the command that defines the gear of this name, if it knows any."""


class Built(Struct, frozen=True):
    """The fight holds the one unit, or only gear. `given` is what a fresh copy would not take."""

    fight: Fight
    given: dict[str, str]
    dropped: list[str]
    guessed: list[str] = []


def build(book: Rulebook, profile: Profile, armoury: Armoury, start: Fight | None = None) -> Built:
    """A value that is wrong refuses the whole record; one that names something unknown does not.

    `start` is a scratch fight that has the counters which the record gives."""
    if profile.broken:
        raise Unreadable(profile.broken)
    fight, dropped = start or scratch(book), list(profile.dropped)
    given: dict[str, str] = {}
    texts, told, carried, guessed = dict(profile.fields), list(profile.texts), [], []
    for gear in profile.gear:
        try:
            if gear.otherwise and not gear.values and not armoury(gear.name):
                texts[gear.otherwise] = f"{texts.get(gear.otherwise, '')}; {gear.written}".lstrip(
                    "; "
                )
                continue
            after = interpreter.without_dice(fight, _command(fight, gear, armoury))
            if gear.yields and (old := catalogue.known(fight).find(gear.name)):
                if old != catalogue.known(after).find(gear.name):
                    guessed.append(f"{old.effect.name} is an effect already, and stays as it is")
                continue
            fight = after
            told = [each for each in told if not (gear.yields and each.name == gear.name)]
            carried.append(quote(gear.name))
        except Refusal as refusal:
            if not profile.name:
                raise
            dropped.append(f"{gear.verb} {gear.name[:80]}: {refusal.reason}")
    if not profile.name:
        return Built(fight, given, dropped)
    fight, unit = enlist(fight, parser.read(fight, "its name", NAME, profile.name), FOES)
    if carried and profile.carried_in:
        texts[profile.carried_in] = ", ".join(carried)
    elif any(gear.otherwise for gear in profile.gear):
        plain = texts.get(profile.carried_in, "the default")
        guessed.append(f"neither a weapons.json nor the library knows its gear, so it has {plain}")
    for field in unit_fields(fight):
        if field.name in profile.lists:
            texts[field.name] = ", ".join(_sound(fight, field, profile.lists[field.name], dropped))
        if not (text := texts.get(field.name)):
            continue
        try:
            fight = _filled(fight, unit, field, text, armoury)
        except Refusal as refusal:
            if not field.kind.names_itself and field not in (*lore.FIELDS, unit_notes.FIELD):
                raise
            dropped.append(f"{field.name}: {refusal.reason}")
        else:
            if not field.lasting:
                given[field.name] = text
    passages = tuple(lore.Passage(each.kind, each.name, each.text) for each in told)
    fight = lore.change(fight, unit, passages=passages)
    return Built(fight.tell(Added(unit)), given, dropped, guessed)


def _sound(fight: Fight, field: Field, items: Sequence[str], dropped: list[str]) -> Iterator[str]:
    for item in items:
        try:
            change_of(fight, field, item)
        except Refusal as refusal:
            dropped.append(refusal.reason)
        else:
            yield item


def _command(fight: Fight, gear: Gear, armoury: Armoury) -> str:
    if not gear.values:
        if line := armoury(gear.name):
            return line
        raise Unreadable("it is only named, and no weapons.json nor the library has its figures")
    define = fight.verbs[gear.verb]
    typed = {param.name: param.arg.kind.typed for param in params(define)}
    values = (f"{key}={typed.get(key, quote)(text)}" for key, text in gear.values.items())
    return " ".join([gear.verb, quote(gear.name), *values])


def _filled(fight: Fight, unit: UnitId, field: Field, text: str, armoury: Armoury) -> Fight:
    if len(text) > parser.MAX_COMMAND:
        raise Unreadable(f"{field.name} holds over {parser.MAX_COMMAND:,} characters")
    if field.kind.names_itself:  # the GM's own Rifle comes before the stock one
        held = set(map(fold, fight.rules.gear(fight)))
        names = dict.fromkeys([text, *map(str.strip, text.split(","))])
        for line in filter(None, (armoury(name) for name in names if fold(name) not in held)):
            fight = interpreter.without_dice(fight, line)
    with interpreter.plain_refusals(fight):
        return change_of(fight, field, text).apply(fight, unit, adding=True)


def scratch(book: Rulebook) -> Fight:
    """An empty fight with every add-on switched on, so that it has room for any field."""
    return Fight(book, Scene(options=book.all_on))


def change_of(fight: Fight, field: Field, text: str) -> Change:
    """`text` is read as a form's box would be: spaces need no quotes."""
    word = next(split(field.kind.typed(text)), Word.of(""))
    return Change(field, read(fight, field.name, field.kind, word))
