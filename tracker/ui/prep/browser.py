"""The library on the whole screen: a search, the entries that fit, and the card of one."""

import re
from collections import Counter
from functools import partial

from msgspec.structs import astuple, replace
from textual.geometry import Region

from tracker import rules
from tracker.engine.commands.new_units import series
from tracker.engine.errors import Refusal
from tracker.engine.language.names import words
from tracker.engine.language.words import quote
from tracker.engine.text import Span, Tone, clean, listed, plural
from tracker.store.library import amending, cards, finder, keep_and_forget
from tracker.store.library.finder import ANY, Finder
from tracker.store.library.index import RULE, SQUAD, UNIT, Card, key_of
from tracker.store.saves import Saves
from tracker.ui.prep import entry_lines, live_forecast, pasted
from tracker.ui.prep.entries import Entries
from tracker.ui.prep.entry_forms import AddEntry, Editor
from tracker.ui.prep.live_forecast import ForecastPopup, LiveForecast
from tracker.ui.toolkit import draw, keys
from tracker.ui.toolkit.board import Board
from tracker.ui.toolkit.dialogs import Notice, TextPrompt
from tracker.ui.toolkit.draft import Draft
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.keys import key
from tracker.ui.toolkit.menu import Item, Menu
from tracker.ui.toolkit.prompt import one_line
from tracker.ui.toolkit.surface import Surface

WIDEST_LIST = 96
LONGEST_QUERY = 200
COPIES = re.compile(r" x([0-9]*)\s*$", re.IGNORECASE)
"""As in `wolf x2`, which the form for `+` takes too."""


class Browser(Surface):
    """While `typing`, letters go to the search. Tab hands them to the list, as commands."""

    finder: Finder

    def __init__(
        self, saves: Saves, ruleset: str, back: Surface, live: LiveForecast | None = None
    ) -> None:
        """Entries are added to the encounter that `live` forecasts. Without it, that is asked."""
        self.entries = Entries(self)
        super().__init__(saves.root, [self.entries])
        self.search, self.card = Board(id="search"), Board(id="card", framed=True)
        for board in (self.search, self.card):
            board.palette = self.entries.palette
            self.boards.insert(self.boards.index(self.entries), board)
        self.saves, self.back, self.pane = saves, back, self.entries
        self.live, self._is_in_a_fight = live, live is not None
        self.query_, self.narrowing, self.typing, self.page = Draft(), ANY, True, 0
        self.sought: list[str] = []
        self._added = self._seen = 0
        """The steps made here since the library last changed, and the fight's revision since."""
        self._drawn: tuple[object, str, list[Spans]] = None, "", []
        self._turn_to(ruleset)

    def _turn_to(self, ruleset: str) -> None:
        self.finder = finder.of(library := self.saves.library(ruleset))
        self.library, self.narrowing = library, ANY
        if self.live and self.live.encounter.fight.rules.key != ruleset:
            self.live.stop()
            self.live = None
        self.finder.warm_up()
        self._seek()
        if notice := library.take_notice():
            self.say(f"Warning: {notice}", Tone.WARNING)

    def on_unmount(self) -> None:
        if self.live and not self._is_in_a_fight:
            self.live.stop()

    def _seek(self, on: Card | None = None, *, stay: bool = False) -> None:
        if (now := finder.of(self.library)) is not self.finder:
            self.finder, self._added = now, 0
        query = COPIES.sub("", self.query_.text[:LONGEST_QUERY])
        listed = self.finder.search(query, self.narrowing)
        if on and on not in listed:
            self.query_, self.narrowing, query = Draft(on.name, proposed=True), ANY, on.name
            listed = self.finder.search(query)
        self.sought = [each for word in words(query)[:6] for each in self.finder.spellings(word)]
        cursor = listed.index(on) if on and on in listed else self.entries.cursor if stay else 0
        self.entries.listed, self.entries.cursor, self.page = listed, cursor, 0

    @property
    def entry(self) -> Card | None:
        listed = self.entries.listed
        return listed[min(self.entries.cursor, len(listed) - 1)] if listed else None

    def _chosen(self) -> Card:
        if self.entry is None:
            raise Refusal("no entry is under the cursor")
        return self.entry

    # Keys

    def press_unprompted(self, key: str) -> None:
        was, at_the_end = self.query_.text, self.query_.at == len(self.query_.text)
        turns = at_the_end and (key == "right" or (key == "left" and self.page))
        if self.typing and not turns and self.query_.press(key):
            if self.query_.text != was:
                self._seek()
        elif not (keys.dispatch(self, key) or keys.dispatch(self.entries, key)) and len(key) == 1:
            self.say(f"{key} does nothing here. Tab goes back to the search", Tone.MUTED)

    def paste(self, text: str) -> None:
        if self.prompt:
            self.prompt.paste(text)
        elif pasted.offer(self._destination(), text):
            return
        elif len(text.strip().splitlines()) > 1 or len(text) > LONGEST_QUERY:
            self.say(pasted.NONE_FOUND, Tone.WARNING)
        else:
            self.query_.insert(one_line(text))
            self._seek()

    def wheel_at(self, x: int, y: int, rows: int) -> None:
        if self.prompt is None and self.card.place.contains(x, y):
            self.page = max(self.page + rows, 0)
        else:
            super().wheel_at(x, y, rows)

    @key("enter", "+", label="add")
    def add(self, pressed: str) -> None:
        """Add the entry to the fight, with a count or a size, a side, and hidden or in reserve."""
        card = self._chosen()
        if card.kind == RULE:
            self.say("This is text: ? finds it in a fight, and a card shows it by its name")
        elif self.live is None:
            self._choose_a_fight()
        elif card.kind in (UNIT, SQUAD):
            to, ref, type_ = self.live.encounter, self._ref(card), self.finder.type_of(card)
            copies = "".join(COPIES.findall(self.query_.text)) or "1"
            self.prompt = AddEntry(self, to, card, ref, type_, self._run, copies)
        elif self.library.reading().stock(card).text:
            self._run(f"{card.kind} from={quote(self._ref(card))}")
        else:
            self._run(f"add {quote(card.name)} from={quote(self._ref(card))}")

    def _ref(self, card: Card) -> str:
        return self.finder.index.addable.entry(card).ref

    def _choose_a_fight(self) -> None:
        def chosen(name: str) -> None:
            self.live = LiveForecast(self.saves.open(name))
            self.add("enter")

        def new(name: str) -> None:
            chosen(self.saves.create(name, self.library.rules).name)

        def name_one() -> None:
            self.prompt = TextPrompt(self, "New fight", new, text=self.saves.unused("Fight"))

        own = (each for each in self.saves.glances() if each.rules == self.library.rules)
        items = [
            Item("", each.name, clean(each.campaign), partial(chosen, each.name)) for each in own
        ]
        items.append(Item("", "A new fight", "Name it next", name_one))
        self.prompt = Menu(self, "Add it to which fight?", items)

    def _run(self, *lines: str) -> None:
        assert self.live
        self.say(" · ".join(self.live.encounter.run(*lines).message.splitlines()))
        self._added, self._seen = self._added + 1, self.live.encounter.head.revision
        self.query_.set(self.query_.text, proposed=True)  # the next letter begins a new search

    @key("tab", "shift+tab", "/", label="search")
    def switch(self, pressed: str) -> None:
        """Go between the search and the list, where letters are commands."""
        self.typing = not self.typing

    @key("right", "left", label="read on")
    def turn(self, pressed: str) -> None:
        """Turn the pages of a long card."""
        self.page += 1 if pressed == "right" else -1

    @key("f", label="narrow")
    def narrow(self, pressed: str) -> None:
        """List only one kind, type or source."""

        def to(facet: str, value: str) -> None:
            self.narrowing = replace(self.narrowing, **{facet: value}) if facet else ANY
            self.typing = True
            self._seek()

        everything = Item("", "Everything", "Narrow it no longer", partial(to, "", ""))
        items = [everything] if self.narrowing != ANY else []
        for facet, counts in self.finder.facets(self.entries.listed).items():
            for value, count in sorted(counts.items()):
                about = f"{facet}: {plural(count, 'entry', 'entries')}"
                items.append(
                    Item("", value, about, partial(to, facet, value), heading=facet.title())
                )
        self.prompt = Menu(self, "Narrow to", items or [everything])

    @key("e", label="edit")
    def edit(self, pressed: str) -> None:
        """Edit the entry. Units that were copied from it stay as they are."""
        done = partial(self._changed, "Saved")
        Editor(self, self.saves, self.library, self._chosen(), done).begin()

    def _changed(self, said: str, card: Card) -> None:
        self._seek(card)
        self.say(f"{said} {card.name}. u takes that back")

    @key("c", label="copy")
    def copy(self, pressed: str) -> None:
        """Copy the entry under another name."""
        card = self._chosen()

        def done(name: str) -> None:
            self._changed("Copied it as", amending.copy(self.library, card, name))

        self.prompt = TextPrompt(self, "Copy as", done, text=f"{card.name} copy")

    @key("x", "delete", label="remove")
    def remove_entry(self, pressed: str) -> None:
        """Remove the entry."""
        card = self._chosen()
        with self.library.editing() as draft:
            amending.still_there(draft, card)
            said = keep_and_forget.forget(draft, draft.index.entry(card).ref)
        self._seek(stay=True)
        self.say(f"{said}. u brings it back")

    @key("X", label="remove source")
    def remove_source(self, pressed: str) -> None:
        """Remove all that came from the same file or fight."""
        source = self._chosen().origin

        def go() -> None:
            said = amending.remove_source([self.library], source)
            self.narrowing = (
                ANY if key_of(self.narrowing.source) == key_of(source) else self.narrowing
            )
            self._seek()
            self.say(f"{said}. u brings them back")

        names = [card.name for card in amending.from_source(self.library, source)]
        text = [[Span(f"{plural(len(names), 'entry', 'entries')}: {listed(names, most=12)}.")]]
        self.prompt = Notice(self, f"Remove all from {source}?", text, {"enter": ("remove", go)})

    @key("u", label="undo")
    def undo(self, pressed: str) -> None:
        """Take back what was just added to the fight, or else the last import, edit or removal."""
        if self.live and self._added:
            self.say(self.live.encounter.run("undo", seen=self._seen).message)
            self._added, self._seen = self._added - 1, self.live.encounter.head.revision
        else:
            self.say(amending.undo([self.library]))
            self._seek(stay=True)

    def _destination(self) -> pasted.Destination:
        def kept(new: list[Card]) -> None:
            stocked = (each for each in rules.available() if self.saves.library(each).is_stocked())
            if not (self.library.is_stocked() or self._is_in_a_fight):
                self._turn_to(next(stocked, self.library.rules))
            self._seek(next((card for card in new if card in self.library.index().cards), None))
            self.finder.warm_up()

        run = self._run if self.live else None
        return pasted.Destination(self, self.saves, self.library.rules, kept, run)

    @key("ctrl+o", "i", label="import")
    def import_file(self, pressed: str) -> None:
        """Import a file, a folder or a pattern. A stat block can also be pasted here."""
        self.prompt = pasted.path_prompt(self._destination())

    @key("r", label="rules")
    def other_rules(self, pressed: str) -> None:
        """Go to the library of other rules."""
        if self._is_in_a_fight:
            raise Refusal("a fight has its own rules' library. The launcher opens the others")
        items = [
            Item(
                "",
                rules.title(each),
                plural(count, "entry", "entries"),
                partial(self._turn_to, each),
            )
            for each in rules.available()
            for count in [len(self.saves.library(each).index().cards)]
        ]
        self.prompt = Menu(self, "Whose library?", items)

    @key(live_forecast.KEY, label="forecast")
    def forecast(self, pressed: str) -> None:
        """Show the whole forecast of the fight."""
        if self.live is None:
            raise Refusal("there is no fight to forecast until something is added to one")
        self.prompt = ForecastPopup(self, self.live)

    @key("?", label="help")
    def help(self, pressed: str) -> None:
        """List the keys."""
        items = [
            Item(each.spelt, each.label, each.help, partial(keys.dispatch, self, each.keys[0]))
            for each in keys.keys_of(Browser)
        ]
        self.prompt = Menu(self, "Keys", items)

    @key("escape", "q", label="back")
    def leave(self, pressed: str) -> None:
        """Leave the library."""
        self.successor = self.back

    # Drawing

    def top(self) -> tuple[Spans, Spans]:
        left = [Span("Library", Tone.ACCENT), Span(f" · {rules.title(self.library.rules)}")]
        return left, [
            Span(f"adding to {self.live.encounter.name}" if self.live else "", Tone.MUTED)
        ]

    def idle_place(self) -> Region:
        return self.entries.place

    def pane_edges(self) -> set[int]:
        return {self.entries.place.x, self.card.place.x}

    def keeps_first_line(self) -> bool:
        return True

    def draw_panes(self, room: Region) -> None:
        if self.live:
            self.live.keep_up(self)
        line, rest = room.split_horizontal(1)
        listing, beside = rest.split_vertical(min(rest.width * 2 // 5, WIDEST_LIST))
        self.search.put(line)
        self.search.paint([self._search_line()])
        self.entries.put(listing)
        count, total = len(self.entries.listed), len(self.finder.cards)
        title = f"{count:,} of {total:,}" if count < total else f"{total:,} in all"
        self.entries.draw(title, focused=not self.typing)
        self.card.put(beside)
        title, whole = self._card()
        lines, foot = entry_lines.page_of(whole, self.page, self.card.rows)
        source = f"source: {self.entry.origin}" if self.entry else ""
        self.card.caption(title, " · ".join(filter(None, (foot, source))))
        self.card.paint([entry_lines.marked(line, self.sought) for line in lines])

    def _search_line(self) -> Spans:
        only = " · ".join(filter(None, astuple(self.narrowing)))
        right = [Span(only and f"only {only}", Tone.WARNING)]
        lead = Span(" Search ", Tone.ACCENT if self.typing else Tone.MUTED)
        room = self.width - draw.width_of([lead, *right]) - 2
        typed = [Span(self.query_.text)]
        if self.typing:
            typed = self.query_.spans(room, "a name, a tag, a talent, a weapon, or what it does")
        return draw.spread([lead, *typed], right, self.width - 1)

    def _card(self) -> tuple[str, list[Spans]]:
        entry, columns = self.entry, self.card.columns
        if (now := (entry, self.finder, self.card.place)) != self._drawn[0]:
            title, lines = entry.name if entry else "", []
            try:
                if entry:
                    draft = self.library.reading()
                    shown = cards.shown(draft.stock(entry), draft)
                    title = entry_lines.heading(shown, entry.name, entry.kind)
                    lines = entry_lines.lines(shown, columns, self.card.rows)
            except Refusal as refusal:
                lines = entry_lines.prose(clean(refusal.reason), columns, Tone.DANGER)
            self._drawn = now, title, lines
        return self._drawn[1:]

    def _roster(self) -> Spans:
        fight = self.live.encounter.fight if self.live else None
        if fight is None or not fight.units:
            return []
        sides = []
        for side in fight.scene.sides:
            counts = Counter(series(u.name) for u in fight.units.values() if u.side == side)
            names = ", ".join(name + f" x{n}" * (n > 1) for name, n in counts.items())
            sides.append([Span(f"{side}: ", Tone.MUTED), Span(names)])
        return draw.joined(sides, "  ·  ")

    def resting(self) -> list[Spans]:
        pairs = [("enter", "add")] if self.entry and self.entry.kind != RULE else []
        if self.typing:
            pairs += [("down", "move"), *[("ctrl+u", "clear")] * bool(self.query_.text)]
            pairs += [("tab", "narrow, edit, remove"), ("ctrl+o", "import")]
            last = [("escape", "back")]
        else:
            pairs += [("f", "narrow"), ("e", "edit"), ("c", "copy"), ("x", "remove"), ("u", "undo")]
            pairs += [("X", "remove source"), ("i", "import")]
            pairs += [] if self._is_in_a_fight else [("r", "rules")]
            last = [("tab", "search"), ("?", "help"), ("escape", "back")]
        forecast = self.live.line(self.width - 2) if self.live else []
        hints = keys.hints([*pairs, *last], self.width, keep=len(last))
        return [[Span(" "), *forecast], [Span(" "), *self._roster()], hints]
