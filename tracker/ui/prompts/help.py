"""`?`: what is under the cursor, every key and command that works now, and the rules."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import ceil
from typing import Protocol

from msgspec.structs import replace
from rich.cells import cell_len

from tracker.engine.commands import COMMON_ACTIONS
from tracker.engine.commands.turns import Next, Start
from tracker.engine.display import lookup
from tracker.engine.play.performing import waiting_text
from tracker.engine.ruleset.action import Action, Role, summary, usage
from tracker.engine.ruleset.card import Topic
from tracker.engine.ruleset.frames import Roll
from tracker.engine.state.fight import Stage
from tracker.engine.text import Span, Tone
from tracker.engine.view.view import View
from tracker.store.errors import StoreError
from tracker.store.library import house_rules, look_up
from tracker.store.library.index import COUNTER
from tracker.ui.panes.fight_pane import FightPane
from tracker.ui.prompts.host import OfferHost
from tracker.ui.toolkit import draw, keys
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.menu import Item, Menu
from tracker.ui.toolkit.prompt import Popup, PromptHost

FIRST_KEYS = ("+", "n", " ", "d", "h", "e", "r", "u", ":", "q")
HERE = "Under the cursor"
ASKED = "In what is waiting"
FIRST = "First things"
MOVING = "Getting around"
TABLE = "Running the table"
TYPED = "Typed after :"
ANSWERS = "Answers to what is waiting"

LEAST_LISTED = 3
USUAL_TEXT = 4
"""Rows kept for the text, so that the list's foot seldom moves as the cursor does."""
READABLE = 110
DOCK_MARGIN = 3


class HelpHost(OfferHost, Protocol):
    pane: FightPane
    released: bool

    def key_owners(self) -> Sequence[object]: ...

    def begin(self, action: type[Action]) -> None: ...


def help_menu(screen: HelpHost) -> Menu:
    fight = screen.encounter.fight
    topics = lookup.topics(fight, _in_the_library(screen))
    named_in = lookup.Glossary(topics).named_in
    answering = bool(fight.waiting) and not screen.released
    said = _question(screen) if answering else screen.pane.under_cursor()
    library = screen.saves.library(fight.rules.key)
    named = [*named_in(said), *look_up.named_in(library, said)]
    at_hand = [_rule(t, ASKED if answering else HERE) for t in named]
    kinds = list(dict.fromkeys(topic.kind for topic in topics))
    topics.sort(key=lambda topic: (kinds.index(topic.kind), topic.name.casefold()))
    rules = [_rule(topic, topic.kind.capitalize()) for topic in topics]
    here = {(topic.name, topic.kind) for topic in topics if topic.kind == lookup.WEAPON}

    def imported(typed: str) -> list[Item]:
        found = look_up.fitting(library, typed)
        return [_rule(topic, "") for topic in found if (topic.name, topic.kind) not in here]

    return Reference(screen, at_hand, [*_commands(screen), *rules], named_in, imported)


def _rule(topic: Topic, heading: str) -> Item:
    return Item(
        "", topic.name, topic.text, lambda: None, heading=heading, kind=topic.kind or "rule"
    )


def _in_the_library(screen: HelpHost) -> Iterable[Topic]:
    fight = screen.encounter.fight
    library = screen.saves.library(fight.rules.key)
    try:
        known, cards = house_rules.known(library, fight), library.index().definitions.values()
    except StoreError as error:
        screen.say(f"The library is left out: {error.reason}", Tone.WARNING)
        return ()
    return (
        *(Topic(e.effect.name, e.effect.kind, e.does) for e in known if e.origin == "library"),
        *(Topic(card.name, lookup.COUNTER, card.about) for card in cards if card.kind == COUNTER),
    )


def _question(screen: HelpHost) -> str:
    fight = screen.encounter.fight
    answers = (
        f"{offer.label} {offer.why} {offer.blocked or ''}" for offer in screen.actions.offers
    )
    hint = fight.top.ask(fight).hint if isinstance(fight.top, Roll) else ""
    return " ".join(map(View(fight).plain, (waiting_text(fight), hint, *answers)))


def _commands(screen: HelpHost) -> list[Item]:
    fight = screen.encounter.fight
    ruled = fight.rules.title
    swapped = {Start.verb: Next.key, Next.verb: ""} if fight.scene.stage is Stage.SETUP else {}
    common = {action.verb for action in COMMON_ACTIONS}
    items = []
    for action in fight.verbs.values():
        pressed = swapped.get(action.verb, action.key)
        if pressed in FIRST_KEYS:
            heading = FIRST
        elif action.role is Role.ANSWER:
            heading = ANSWERS
        elif pressed:
            heading = TABLE if action.verb in common else ruled
        else:
            heading = TYPED
        choose = partial(_begin, screen, action)
        items.append(Item(pressed, action.verb, summary(action), choose, usage(action), heading))
    for owner in screen.key_owners():
        for each in keys.keys_of(type(owner)):
            press = partial(keys.dispatch, owner, each.keys[0])
            heading = FIRST if each.keys[0] in FIRST_KEYS else MOVING
            items.append(Item(each.spelt, each.label, each.help, press, heading=heading))
    headings = (FIRST, ruled, MOVING, TABLE, TYPED, ANSWERS)
    first = {keys.spelt(pressed): place for place, pressed in enumerate(FIRST_KEYS)}
    return sorted(items, key=lambda item: (headings.index(item.heading), first.get(item.key, 0)))


def _begin(screen: HelpHost, action: type[Action]) -> None:
    offer = next((o for o in screen.actions.offers if type(o.action) is action), None)
    if offer:
        screen.take(offer)
    else:
        screen.begin(action)


class Reference(Menu):
    """A menu of things to read as well as to do, with the whole text of the cursor's below it.

    What is `at_hand` heads the list until something is typed, and is among `items` too."""

    wraps = False

    def __init__(
        self,
        surface: PromptHost,
        at_hand: Sequence[Item],
        items: Sequence[Item],
        named_in: Callable[[str], Sequence[Topic]],
        imported: Callable[[str], Sequence[Item]] = lambda typed: (),
    ) -> None:
        super().__init__(surface, "Rules, keys and commands", [*at_hand, *items])
        self._all, self._named_in, self._imported = items, named_in, imported
        self._page = 0
        self._pages = 1

    def sought_among(self) -> Sequence[Item]:
        """The library may be large, so it is asked only for what fits."""
        return [*self._all, *self._imported(self.draft.text.strip())]

    @property
    def item(self) -> Item | None:
        return self.listed[self.at] if self.listed else None

    @property
    def _is_rule(self) -> bool:
        return bool(self.item and self.item.kind)

    def press(self, key: str) -> None:
        was = self.item
        turns = key == "right" and self.draft.at == len(self.draft.text) and self._pages > 1
        if turns or (key == "enter" and self._is_rule and self._page + 1 < self._pages):
            self._page = (self._page + 1) % self._pages
        else:
            super().press(key)
            self._page = self._page if self.item is was else 0

    def click(self, x: int, y: int) -> None:
        """A click on a rule shows it, where Enter would close the list."""
        if (place := self.place_at(y)) is not None and self.listed[place].kind:
            self.at, self._page = place, 0
        else:
            super().click(x, y)

    def _text(self, item: Item, width: int) -> list[Spans]:
        said = [Span(paragraph) for paragraph in item.help.split("\n")]
        said += [Span(item.usage, Tone.MUTED)] if not self._fits_the_dock(item) else []
        room = min(width - 1, READABLE)
        return [line for span in said for line in draw.wrapped([span], room, indent=1, hang=0)]

    def _fits_the_dock(self, item: Item) -> bool:
        return cell_len(item.usage) + DOCK_MARGIN <= self.surface.width

    def popup(self, width: int, height: int) -> Popup:
        """It takes all the room, so that the frame stays put as the list narrows."""
        self._width, self._pages = width, 1
        if (item := self.item) is None:
            listing = super().popup(width, height)
            return replace(listing, lines=_padded(listing.lines, height))
        text, count = self._text(item, width), len(self.rows(width))
        most = height - 1 - min(count, LEAST_LISTED)
        self._pages = ceil(len(text) / most)
        self._page %= self._pages
        rows = max(min(max(len(text), USUAL_TEXT), most), height - 1 - count)
        text = text[self._page * most :]
        if count + 1 + rows == height:  # the list is all in sight, so what is left is spare
            text += self._also(item, width, rows - len(text))
        listing = super().popup(width, height - 1 - rows)
        foot = f"{self._page + 1} of {self._pages}" if self._pages > 1 else ""
        lines = [*listing.lines, _divider(item, listing.foot, width), *_padded(text, rows)]
        return replace(listing, lines=lines, foot=foot)

    def _also(self, item: Item, width: int, rows: int) -> list[Spans]:
        """As many of the rules that its text names as fit whole."""
        lines: list[Spans] = []
        for topic in self._named_in(item.help):
            said = [Span(topic.name, Tone.STRONG), Span("  "), Span(" ".join(topic.text.split()))]
            own = [[], *draw.wrapped(draw.muted(said), min(width - 1, READABLE), indent=1)]
            lines += own if topic.text != item.help and len(lines) + len(own) <= rows else []
        return lines

    def dock(self, width: int) -> list[Spans]:
        item = self.item
        typed = [Span(" "), *self.draft.spans(width - 2, "type a rule, a condition or a command")]
        usage = item.usage if item and self._fits_the_dock(item) else ""
        pairs = [("enter", "do it")] if item and not item.kind else []
        pairs += [("right", "read on")] if self._pages > 1 else []
        hints = keys.hints([*pairs, ("down", "move"), ("escape", "close")], width)
        return [typed, [Span(usage and f" :{usage}", Tone.MUTED)], hints]


def _padded(lines: list[Spans], rows: int) -> list[Spans]:
    return [*lines, *[[]] * rows][:rows]


def _divider(item: Item, below: str, width: int) -> Spans:
    what = item.kind or (item.key and f"press {item.key}")
    name = [Span("── ", Tone.MUTED), Span(item.label, Tone.ACCENT)]
    left = [*name, Span(f" · {what} " if what else " ", Tone.MUTED)]
    right = f" {below} ─" if below else ""
    return [*left, Span(right.rjust(width - draw.width_of(left), "─"), Tone.MUTED)]
