"""The launcher: resume a fight, start a new one, or try an example."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len
from textual.geometry import Region

from tracker import rules
from tracker.engine.language.words import quote
from tracker.engine.text import Span, Tone, clean
from tracker.formats import script
from tracker.store import campaigns
from tracker.store.encounter import Encounter
from tracker.store.saves import Glance, Saves
from tracker.ui.printing import wording
from tracker.ui.screens import preview as previews
from tracker.ui.toolkit import draw, keys
from tracker.ui.toolkit.board import NOWHERE
from tracker.ui.toolkit.dialogs import TextPrompt
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.keys import key
from tracker.ui.toolkit.menu import Item, Menu
from tracker.ui.toolkit.pane import Pane
from tracker.ui.toolkit.surface import Surface

if TYPE_CHECKING:
    from tracker.ui.prep.pasted import Destination

WIDEST = 170
WIDEST_LIST = 80
SIDE_BY_SIDE = 100
"""From this many columns the preview stands beside the list. With fewer it has the spare rows."""
LEAST_PREVIEW = 5


class Line(Struct, frozen=True):
    """A line of the list. A heading has nothing to `choose`, and a saved fight has `saved`.

    A saved fight is read, by `describe`, only when its line comes into sight.
    """

    name: str
    about: str = ""
    aside: str = ""
    choose: Callable[[], None] | None = None
    saved: bool = False
    describe: Callable[[], str] | None = None
    preview: previews.Drawing | None = None
    rules: str = ""
    campaign: str = ""


class FightsPane(Pane):
    title = "Fights"

    def __init__(self) -> None:
        super().__init__()
        self.listed: list[Line] = []
        self.terse = False
        """A preview is beside it, so what does not fit is left out rather than cut."""

    def count(self) -> int:
        return len(self.listed)

    def want_rows(self, columns: int) -> int:
        return self.count() + sum(not line.choose for line in self.listed[1:])

    def stops_at(self, item: int) -> bool:
        return self.listed[item].choose is not None

    def line(self, item: int) -> Line:
        if describe := self.listed[item].describe:
            self.listed[item] = replace(self.listed[item], about=describe(), describe=None)
        return self.listed[item]

    def lines(self, item: int) -> list[Spans]:
        line = self.line(item)
        if not line.choose:
            return [*([[]] if item else []), [Span(f" {line.name}", Tone.ACCENT)]]
        width = min(max(len(each.name) for each in self.listed), self.columns // 3)
        name = draw.fitted([Span(line.name, Tone.STRONG)], width)
        about = self._about(line, self.columns - width - len(line.aside) - 7)
        left = [Span("   "), *name, Span(about and f"  {about}")]
        return [draw.spread(left, [Span(line.aside, Tone.MUTED)], self.columns - 1)]

    def _about(self, line: Line, room: int) -> str:
        if not self.terse:
            return line.about
        parts = line.about.split(" · ")
        while len(parts) > line.saved and cell_len(" · ".join(parts)) > room:
            parts.pop()
        return " · ".join(parts)

    @key("enter", label="open")
    def choose(self, pressed: str = "") -> None:
        """Open the fight under the cursor, or start it."""
        if choose := self.listed[self.cursor].choose:
            choose()


class Launcher(Surface):
    def __init__(self, saves: Saves) -> None:
        self.fights = FightsPane()
        super().__init__(saves.root, [self.fights])
        self.preview = previews.Preview()
        self.preview.palette = self.fights.palette
        self.boards.insert(self.boards.index(self.fights), self.preview)
        self.saves, self.pane = saves, self.fights
        self.relist()
        if faults := rules.faults():
            self.say(f"Warning: {'; '.join(faults)}", Tone.WARNING)

    def arrive(self) -> None:
        self.relist()

    def relist(self, on: str = "") -> None:
        fights, shipped = self.saves.glances(), script.examples()
        saved: dict[str, list[Line]] = {}
        for fight in fights:
            title = f"Campaign: {clean(fight.campaign)}" if fight.campaign else "Resume"
            saved.setdefault(title, []).append(self._saved_line(fight))
        examples = [
            Line(
                each.title,
                each.about,
                rules.title(each.rules),
                partial(self._try, each),
                preview=partial(previews.example, each),
                rules=each.rules,
            )
            for each in shipped
        ]
        new = [
            Line(
                rules.title(each),
                rules.about(each),
                choose=partial(self._new, each),
                preview=partial(previews.ruleset, each, shipped, fights),
                rules=each,
            )
            for each in rules.available()
        ]
        sections = (*saved.items(), ("Try an example", examples), ("New fight", new))
        listed = [line for title, own in sections if own for line in (Line(title), *own)]
        self.fights.listed = listed
        self.fights.cursor = next((i for i, n in enumerate(listed) if n.saved and n.name == on), 1)

    def _saved_line(self, fight: Glance) -> Line:
        return Line(
            fight.name,
            aside=wording.ago(fight.played),
            choose=partial(self.open, fight.name),
            saved=True,
            describe=lambda: clean(wording.standing(fight.summary())),
            preview=partial(previews.saved, fight),
            rules=fight.rules,
            campaign=fight.campaign,
        )

    @property
    def line(self) -> Line:
        return self.fights.line(self.fights.cursor)

    # Into a fight

    def open(self, name: str) -> None:
        self.play(self.saves.open(name))

    def play(self, encounter: Encounter) -> None:
        from tracker.ui.screens.gm import GmScreen

        self.successor = GmScreen(self.saves, encounter, back=self)

    def _try(self, example: script.Example) -> None:
        name = self.saves.unused(example.title)
        self.play(self.saves.create(name, example.rules, lines=example.lines))

    def _new(self, ruleset: str) -> None:
        from tracker.ui.prompts.new_fight import NewFight

        self.prompt = NewFight(self, ruleset, self.line.campaign * (self.line.rules == ruleset))
        # The list ends with the rulesets, and the preview should be of the one chosen.
        known = rules.available()
        self.fights.cursor = self.fights.count() - len(known) + known.index(ruleset)

    # Keys

    def _saved(self, then: Callable[[str], None]) -> None:
        if self.line.saved:
            then(self.line.name)
        else:
            self.say("That key is for a saved fight", Tone.WARNING)

    @key("n", label="new")
    def new(self, pressed: str) -> None:
        """Start a new fight."""

        usual = self.line.rules if self.line.campaign else None
        items = [
            Item("", rules.title(each), rules.about(each), partial(self._new, each))
            for each in sorted(rules.available(), key=lambda each: each != usual)
        ]
        self.prompt = Menu(self, "Which rules?", items)

    def _rename_or_copy(self, title: str, job: Callable[[str, str], None], *, copy: bool) -> None:
        def ask(old: str) -> None:
            def done(new: str) -> None:
                job(old, new)
                self.relist(new)

            self.prompt = TextPrompt(
                self, title, done, text=self.saves.unused(old) if copy else old
            )

        self._saved(ask)

    @key("r", "c", label="rename, copy")
    def rename(self, pressed: str) -> None:
        """Rename the fight, or copy it with its history."""
        if pressed == "r":
            self._rename_or_copy("Rename to", self.saves.rename, copy=False)
        else:
            self._rename_or_copy("Copy as", self.saves.copy, copy=True)

    @key("a", label="run again")
    def again(self, pressed: str) -> None:
        """Copy the fight as it stood before the start, to run for another group."""
        unplayed = partial(self.saves.copy, unplayed=True)
        self._rename_or_copy("Copy it, unplayed, as", unplayed, copy=True)

    @key("m", label="campaign")
    def move(self, pressed: str) -> None:
        """Move the fight into a campaign, or out of one."""

        def put(name: str, campaign: str) -> None:
            now = self.saves.move(name, campaign).head.campaign
            self.relist(name)
            self.say(f"{name} is in {now or 'no campaign'}")

        def name_one(name: str) -> None:
            help = "Its fights are listed together, and hand the party on."
            self.prompt = TextPrompt(self, "New campaign", partial(put, name), help=help)

        def ask(name: str) -> None:
            own, known = self.line.campaign, campaigns.names(self.saves.glances())
            items = [Item("", clean(c), "", partial(put, name, c)) for c in known if c != own]
            items += [Item("", "A new campaign", "Name it next", partial(name_one, name))]
            items += [Item("", "None", f"Out of {clean(own)}", partial(put, name, ""))] * bool(own)
            if known:
                self.prompt = Menu(self, f"Move {name} to", items)
            else:
                name_one(name)

        self._saved(ask)

    @key("x", "delete", label="delete")
    def delete(self, pressed: str) -> None:
        """Move the fight to the trash."""

        def done(name: str) -> None:
            self.saves.delete(name)
            self.relist()
            self.say(f"{name} is in the trash. u brings it back")

        self._saved(done)

    @key("u", label="undelete")
    def restore(self, pressed: str) -> None:
        """Bring back the fight last deleted."""
        name = self.saves.restore()
        self.relist(name)
        self.say(f"{name} is back")

    @key("p", label="party")
    def party(self, pressed: str) -> None:
        """Bring the party from another fight into this one."""

        def bring(name: str, old: str) -> None:
            encounter = self.saves.open(name)
            encounter.run(f"party from={quote(old)}" if old else "party")
            self.play(encounter)

        def ask(name: str) -> None:
            alike = (e for e in self.fights.listed if e.saved and e.rules == self.line.rules)
            others = [each for each in alike if each.name != name]
            items = [
                Item("", o.name, o.about or o.aside, partial(bring, name, o.name)) for o in others
            ]
            if (own := self.line.campaign) and any(o.campaign == own for o in others):
                about = "Its last-played fight, with the house rules"
                items.insert(0, Item("", clean(own), about, partial(bring, name, "")))
            if items:
                self.prompt = Menu(self, f"Bring the party into {name}, from", items)
            else:
                kind = f"{rules.title(self.line.rules)} fight" if self.line.rules else "fight"
                self.say(f"There is no other {kind} to bring a party from", Tone.WARNING)

        self._saved(ask)

    @key("i", "ctrl+o", label="import")
    def import_file(self, pressed: str) -> None:
        """Import a file or a folder: exports, rosters, stat blocks, adversaries."""
        from tracker.ui.prep import pasted

        self.prompt = pasted.path_prompt(self._destination(None))

    def _destination(self, ruleset: str | None) -> "Destination":
        from tracker.ui.prep.pasted import Destination

        return Destination(self, self.saves, ruleset, lambda _: self.relist())

    def paste(self, text: str) -> None:
        from tracker.ui.prep import pasted

        if self.prompt:
            self.prompt.paste(text)
        elif not pasted.offer(self._destination(None), text):
            self.say(pasted.NONE_FOUND, Tone.WARNING)

    @key("l", "*", label="library")
    def library(self, pressed: str) -> None:
        """Browse and search the library."""
        from tracker.ui.prep.browser import Browser

        likely = [*filter(None, [self.line.rules]), *rules.available()]
        stocked = (each for each in likely if self.saves.library(each).is_stocked())
        self.successor = Browser(self.saves, next(stocked, likely[0]), self)

    @key("?", label="help")
    def help(self, pressed: str) -> None:
        """List the keys."""
        items = [
            Item(each.spelt, each.label, each.help, partial(self.press_unprompted, each.keys[0]))
            for owner in (FightsPane, Launcher)
            for each in keys.keys_of(owner)
        ]
        self.prompt = Menu(self, "Keys", items)

    @key("q", label="quit")
    def leave(self, pressed: str) -> None:
        """Leave Muster."""
        self.app.exit()

    # Drawing

    def top(self) -> tuple[Spans, Spans]:
        where = clean(str(self.saves.root))
        room = self.width - 24
        where = where if len(where) <= room else f"…{where[-room:]}"
        return [Span("Muster", Tone.ACCENT)], [Span(f"saves: {where}", Tone.MUTED)]

    def draw_panes(self, room: Region) -> None:
        width = min(room.width, WIDEST)
        room = Region((room.width - width) // 2, room.y, width, room.height)
        self.fights.terse = width >= SIDE_BY_SIDE
        listing, beside = room, NOWHERE
        if self.fights.terse:
            listing, beside = room.split_vertical(min(width // 2, WIDEST_LIST))
        elif (rows := self.fights.want_rows(width) + 2) <= room.height - LEAST_PREVIEW:
            listing, beside = room.split_horizontal(rows)
        self.fights.put(listing)
        self.fights.draw("", focused=True)
        self.preview.put(beside)
        if beside and self.line.preview:
            self.preview.show(self.line.name, self.line.preview)

    def resting(self) -> list[Spans]:
        line = self.line
        said = [Span(f"{line.name}. ", Tone.STRONG), Span(line.about)]
        said = [] if self.preview.place else said
        pairs = [("enter", "open" if line.saved else "start"), ("n", "new"), ("l", "library")]
        if line.saved:
            pairs += [("r", "rename"), ("c", "copy"), ("x", "delete"), ("p", "party")]
        later = [("m", "campaign"), ("a", "run again")] if line.saved else []
        hints = keys.hints(
            [*pairs, ("i", "import"), *later, ("?", "help"), ("q", "quit")], self.width, 2
        )
        return [*[*draw.abridged(said, self.width - 1, 2, indent=1), []][:2], hints]
