"""The browser's forms: adding an entry to the fight, and editing one."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from tracker.engine.commands.roster import FOES, Add
from tracker.engine.effects import defining
from tracker.engine.errors import Blocked
from tracker.engine.house_rules import counter_command, unit_notes
from tracker.engine.language.parser import read, settable
from tracker.engine.language.words import quote
from tracker.engine.play import forms, interpreter
from tracker.engine.play.forms import Box
from tracker.engine.ruleset.kinds import NAME, Number
from tracker.engine.text import Tone
from tracker.store.encounter import Encounter
from tracker.store.library import amending
from tracker.store.library.contents import Stock
from tracker.store.library.index import COUNTER, EFFECT, RULE, Card
from tracker.store.library.library import Library
from tracker.store.library.workbench import Workbench
from tracker.store.saves import Saves
from tracker.ui.prompts.sheet_form import SheetForm
from tracker.ui.prompts.tag_form import DefinitionForm
from tracker.ui.toolkit.dialogs import TextPrompt
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.form import Form
from tracker.ui.toolkit.menu import Item, Menu
from tracker.ui.toolkit.prompt import Prompt, PromptHost

COUNT = Number(1, 1000)
GROUPS = ("group", "mob", "nameless")
SIZES = ("size", "mob")
"""The field that says how many one of those stands for."""


class AddEntry(Form):
    doing = "add"

    def __init__(
        self,
        surface: PromptHost,
        to: Encounter,
        card: Card,
        ref: str,
        type_: str,
        run: Callable[[str], None],
        copies: str,
    ) -> None:
        fight, self.ref, self.run = to.fight, ref, run
        fields = settable(fight, Add)
        is_group = any(word in type_ for word in GROUPS)
        asked = [name for name in SIZES if is_group and name in fields]
        self.settings = [
            Box(name, fields[name].kind, fields[name].help)
            for name in (*asked, "side", "hidden", "reserve")
        ]
        with interpreter.plain_refusals(fight):
            self._assumed = to.shelf.supplied(fight, Add((card.name,), model=ref)).assumed(fight)
        counted = re.fullmatch(r"(.+) [x×]([0-9]{1,3})", card.name)  # as a roster may have it
        called, usual = counted.groups() if counted else (card.name, "1")
        many = "How many such groups" if asked else "How many"
        count = Box("count", COUNT, many, usual if copies == "1" else copies)
        name = Box("name", NAME, "What to call it here", called, required=True)
        boxes = [*self.settings[: len(asked)], count, *self.settings[len(asked) :], name]
        super().__init__(surface, f"Add to {to.name}", fight, boxes)

    def assumed(self, box: Box) -> str:
        return self._assumed.get(box.name, "")

    def candidates(self, box: Box) -> Sequence[str]:
        return list(dict.fromkeys([*super().candidates(box), *[FOES] * (box.name == "side")]))

    def meant(self, box: Box, text: str) -> str:
        if box.name == "side":
            return forms.side_meant(text, self.candidates(box))
        return text.lstrip("xX") if box.name == "count" else text

    def submit(self) -> None:
        texts = self.texts
        count = read(self.fight, "count", COUNT, texts["count"].strip() or "1")
        settings = forms.line(Add, self.settings, texts).removeprefix(Add.verb)
        copies = f" x{count}" if count > 1 else ""
        self.run(f"add {quote(texts['name'].strip())}{copies} from={quote(self.ref)}{settings}")
        self.close()


class Rewriting(DefinitionForm):
    def submit(self) -> None:
        if self.untouched:
            self.close()
        else:
            super().submit()


class Editor:
    """It stands between a fight's own forms and the browser: what they run changes the entry."""

    blocked: Sequence[str] = ()

    def __init__(
        self,
        surface: PromptHost,
        saves: Saves,
        library: Library,
        card: Card,
        done: Callable[[Card], None],
    ) -> None:
        self.surface, self.saves, self.library = surface, saves, library
        self.card, self.done = card, done
        self.stock = (draft := library.reading()).stock(card)
        self.before = amending.workbench(self.stock, draft)
        self.encounter: Encounter = Workbench(library, card.name, self.before)
        self.width = surface.width

    def begin(self) -> None:
        fight, stock = self.before, self.stock
        if len(fight.units) == 1:
            self.prompt = SheetForm(self, min(fight.units))
        elif fight.units:
            sheet = (partial(self._open, partial(SheetForm, self, u)) for u in fight.units)
            items = [
                Item("", u.name, "", own)
                for u, own in zip(fight.units.values(), sheet, strict=True)
            ]
            self.prompt = Menu(self, "Whose sheet?", items)
        elif stock.command:
            self.prompt = Rewriting(self, fight.rules.gear(fight)[stock.name], None)
        elif stock.kind == EFFECT:
            self.prompt = Rewriting(self, defining.Define(stock.name), None)
        elif stock.kind == COUNTER:
            self.prompt = Rewriting(self, counter_command.Define(stock.name), None)
        elif stock.kind == RULE:
            text, help = unit_notes.FIELD.kind.show(fight, stock.text), "¶ parts the paragraphs."
            self.prompt = prompt = TextPrompt(self, stock.name[:20], self._rewrite, help=help)
            prompt.draft.set(text)
        else:
            raise Blocked(f"a {stock.kind} is changed in a fight, or in its file")

    def _open(self, form: Callable[[], Prompt]) -> None:
        self.prompt = form()

    def _rewrite(self, typed: str) -> None:
        lines = (line.strip() for line in typed.split(unit_notes.NEW_LINE))
        self._save(amending.with_text(self.stock, "\n".join(filter(None, lines))))

    def run(self, *lines: str, as_seen: bool = False, sure: bool = False) -> None:
        self.encounter.run(*lines)
        self._save(amending.restocked(self.stock, self.before, self.encounter.fight))

    def _save(self, stock: Stock) -> None:
        self.done(amending.put_in_place(self.library, self.card, stock))

    # As a prompt's host

    @property
    def prompt(self) -> Prompt | None:
        return self.surface.prompt

    @prompt.setter
    def prompt(self, prompt: Prompt | None) -> None:
        self.surface.prompt = prompt

    @property
    def message(self) -> Spans:
        return self.surface.message

    @message.setter
    def message(self, message: Spans) -> None:
        self.surface.message = message

    def say(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.surface.say(text, tone)

    def idle_place(self) -> Region:
        return self.surface.idle_place()

    def pane_edges(self) -> set[int]:
        return self.surface.pane_edges()
