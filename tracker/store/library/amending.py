"""Editing and copying entries, removing a source's, and taking a change back."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tracker.engine.errors import Blocked, Unreadable, nearest
from tracker.engine.language import parser
from tracker.engine.play import interpreter
from tracker.engine.ruleset.common_fields import unit_fields
from tracker.engine.ruleset.kinds import NAME
from tracker.engine.state.fight import Fight
from tracker.engine.text import plural
from tracker.store.library import cards, contents, house_rules, keep_and_forget
from tracker.store.library.contents import Stock
from tracker.store.library.index import DEFINITIONS, RULE, SQUAD, UNIT, Card, key_of
from tracker.store.library.library import Draft, Library


def workbench(stock: Stock, draft: Draft) -> Fight:
    """A fight that holds only the entry, for commands to change."""
    fight = cards.as_added(stock, draft)
    if stock.command:
        fight = interpreter.without_dice(fight, stock.command)
    return interpreter.flushed(fight)[0]


def restocked(stock: Stock, before: Fight, fight: Fight, name: str = "") -> Stock:
    """The entry as its workbench now has it, under its own name or another."""
    if stock.kind in (UNIT, SQUAD):
        unit, *others = fight.units
        name = name or (stock.name if others else fight.units[unit].name)
        given = {
            field.name: text
            for field in unit_fields(fight)
            if not (others or field.lasting or field.shorthand or field.name == "name")
            for text in [field.shown(fight, unit)]
            if field.name in stock.given or text != field.shown(before, unit)
        }
        return contents.of_units(fight, list(fight.units), name, stock.origin, given)
    name = name or stock.name
    if stock.kind in DEFINITIONS:
        stocks = house_rules.stocks_of(fight, stock.name, name, stock.origin)
        return next((each for each in stocks if each.kind == stock.kind), stock)
    if not stock.command:
        return replace(stock, name=name)
    define = keep_and_forget.renamed(fight, fight.rules.gear(fight)[stock.name], name)
    return contents.of_gear(fight, define, name, stock.origin)


def with_text(stock: Stock, text: str) -> Stock:
    if stock.kind != RULE or not text:
        raise Unreadable("a rule needs some text. x removes the entry")
    return contents.of_rule(
        stock.name, stock.given["kind"], text, stock.origin, stock.given.get("of", "")
    )


def put_in_place(library: Library, card: Card, stock: Stock) -> Card:
    with library.editing(f"the edit of {card.name}") as draft:
        still_there(draft, card)
        draft.forget(card)
        return draft.keep([stock])[0][0]


def still_there(draft: Draft, card: Card) -> None:
    if card not in draft.index.named.get(key_of(card.name), ()):
        raise Blocked(f"{card.name} was changed in another window; look again")


def copy(library: Library, card: Card, name: str) -> Card:
    name = parser.read(Fight(library.book), "its name", NAME, name)
    with library.editing(f"the copy of {card.name}") as draft:
        if any(other.kind == card.kind for other in draft.index.exactly(name)):
            raise Blocked(f"the library already has a {card.kind} called {name}")
        fight = workbench(stock := draft.stock(card), draft)
        return draft.keep([restocked(stock, fight, fight, name)])[0][0]


def from_source(library: Library, source: str) -> list[Card]:
    return [card for card in library.index().cards if key_of(card.origin) == key_of(source)]


def remove_source(libraries: Sequence[Library], source: str) -> str:
    """All that came from one file or fight, as one change."""
    if not (holding := [each for each in libraries if from_source(each, source)]):
        known = {card.origin for each in libraries for card in each.index().cards}
        raise Unreadable(f"no entry came from {source[:80]}{nearest(source, sorted(known))}")
    count, batch = 0, Library.new_batch()
    for library in holding:
        with library.editing(f"the removal of all from {source}", batch) as draft:
            draft.forget(*(gone := from_source(library, source)))
            count += len(gone)
    return f"Removed {plural(count, 'entry', 'entries')} that came from {source}"


def undo(libraries: Iterable[Library]) -> str:
    """Take back the latest change to any of them. One import may have reached several."""
    latest = {each: each.index().changes[-1] for each in libraries if each.index().changes}
    if not latest:
        raise Blocked("the library has no change to take back")
    last = max(latest.values(), key=lambda change: change.batch)
    for library in (each for each, own in latest.items() if own.batch == last.batch):
        with library.editing() as draft:
            draft.take_back(last.batch)
    return f"Undone: {last.what}"
