"""Any entry of the library as a card."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.engine.commands.library import Load
from tracker.engine.display import card as unit_cards
from tracker.engine.display import lookup
from tracker.engine.effects import catalogue
from tracker.engine.house_rules import counters
from tracker.engine.house_rules.lore import QUALITY
from tracker.engine.play import interpreter
from tracker.engine.ruleset.action import figures_of
from tracker.engine.ruleset.card import Card, Entry, Section, Topic
from tracker.engine.ruleset.common_fields import unit_fields
from tracker.engine.state.fight import Fight
from tracker.engine.view.view import View
from tracker.formats.profile_to_unit import change_of
from tracker.store.library import rules_text
from tracker.store.library.contents import Stock
from tracker.store.library.index import RULE
from tracker.store.library.library import Draft


class Shown(Struct, frozen=True):
    """A squad has a card for each member. A map or a table has `verbatim` lines instead."""

    view: View
    cards: list[Card]
    verbatim: str = ""


def as_added(stock: Stock, draft: Draft) -> Fight:
    """The entry's fight, with all that its roster gave."""
    fight = stock.fight(draft.library.book)
    given = (field for field in unit_fields(fight) if field.name in stock.given)
    for field in given if len(fight.units) == 1 else ():
        change = change_of(fight, field, stock.given[field.name])
        fight = change.apply(fight, next(iter(fight.units)), adding=True)
    return interpreter.flushed(fight)[0]


def shown(stock: Stock, draft: Draft) -> Shown:
    fight = as_added(stock, draft).with_scene(options={})
    if fight.units:
        view = View(rules_text.lend(draft, fight, fight.units))
        return Shown(view, [unit_cards.card(view, unit) for unit in fight.units])
    view = View(fight)
    if stock.command:
        return Shown(view, [Card(stock.name, stock.kind, tuple(_gear(fight, stock, draft)))])
    for load in fight.rules.actions:
        if issubclass(load, Load) and load.verb == stock.kind:
            card = Card(stock.name, load.noun, (_prose(stock.about),))
            return Shown(view, [card], load.readable(stock.text))
    told = topic(stock, draft)
    whose = f" of {stock.given['of']}" if "of" in stock.given else ""
    return Shown(view, [Card(stock.name, told.kind + whose, (_prose(told.text),))])


def topic(stock: Stock, draft: Draft) -> Topic:
    """What `?` says of an entry that is no unit."""
    fight = stock.fight(draft.library.book)
    if stock.kind == RULE:
        return rules_text.topic(stock)
    if stock.command:
        figures = _figures(fight, stock).items()
        return Topic(stock.name, stock.kind, " · ".join(f"{key} {text}" for key, text in figures))
    if effect := catalogue.known(fight).own.get(catalogue.key(stock.name)):
        return lookup.of_effect(fight, effect)
    own = counters.DEFINED.of(fight).counters.get(stock.name)
    return Topic(stock.name, stock.kind, counters.in_words(own) if own else stock.about)


def _prose(text: str) -> Section:
    return Section("", tuple(Entry("", text=line) for line in text.split("\n")))


def _figures(fight: Fight, stock: Stock) -> dict[str, str]:
    define = interpreter.read(fight, stock.command).action
    return {name: text for name, text in figures_of(fight, define).items() if text}


def _gear(fight: Fight, stock: Stock, draft: Draft) -> Iterator[Section]:
    figures = _figures(fight, stock)
    yield Section("", tuple(Entry(name.capitalize(), text=text) for name, text in figures.items()))
    entries = []
    for name in catalogue.items(figures.get("qualities", "")):
        told, ours = rules_text.named(draft, name, QUALITY), catalogue.known(fight).find(name)
        if text := (told and told.text) or (ours and lookup.of_effect(fight, ours.effect).text):
            entries.append(Entry(name, text=" ".join(text.split("\n"))))
    if entries:
        yield Section("Qualities", tuple(entries))
