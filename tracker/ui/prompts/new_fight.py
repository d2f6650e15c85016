"""The form for a new encounter: its name, party and campaign, with the house rules folded away."""

from collections.abc import Sequence
from typing import Protocol

from tracker import rules
from tracker.engine.commands.setting import SetOption
from tracker.engine.errors import Refusal
from tracker.engine.language.words import Word, quote
from tracker.engine.play import forms
from tracker.engine.play.forms import Box
from tracker.engine.ruleset.kinds import ON_OFF, Named, Text
from tracker.engine.state.fight import Fight
from tracker.engine.text import Span, Tone
from tracker.store import campaigns
from tracker.store.encounter import Encounter
from tracker.store.saves import Saves
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.form import Form
from tracker.ui.toolkit.prompt import PromptHost


class NewFightHost(PromptHost, Protocol):
    saves: Saves

    def play(self, encounter: Encounter) -> None: ...


def _as_advised(fight: Fight) -> Fight:
    advised = {each.name: each.advised for each in fight.rules.options if each.advised is not None}
    return fight.with_scene(options={**fight.scene.options, **advised})


class NewFight(Form):
    surface: NewFightHost
    doing = "create"
    explained = central = True

    def __init__(self, launcher: NewFightHost, ruleset: str, campaign: str = "") -> None:
        fight, saves = Fight(rules.load(ruleset)), launcher.saves
        self.defaults = forms.boxes(fight, SetOption)
        self.options = forms.boxes(_as_advised(fight), SetOption)
        fights = saves.glances()
        earlier = [each.name for each in fights if each.rules == ruleset]
        known = campaigns.names(fights)
        help = "Its fights are listed together, and hand the party on"
        grouped = [Box("campaign", Text(known=lambda _: known), help, campaign)]
        self.last = [] if known else grouped
        """A GM who keeps no campaign finds its box after the house rules."""
        boxes = [
            Box("name", Text(), "What to call this fight", saves.unused("Fight"), required=True),
            Box(
                "party",
                Named("encounter", lambda _: earlier),
                "An earlier fight to bring the players' side from",
                asked=bool(earlier),
            ),
            *(grouped if known else ()),
        ]
        super().__init__(launcher, f"New {fight.rules.title} fight", fight, boxes)
        self.folded = True

    def _unfold(self) -> None:
        if self.folded:
            self.folded = False
            self._list_options()

    def _list_options(self) -> None:
        """An add-on's own options are listed only while it is switched on, or when named."""
        book, texts, idle = self.fight.book, self.texts, set[str]()
        for addon in (addon for addon in book.addons if addon.key in book.switches):
            if not self._is_on(texts.get(addon.key), book.switches[addon.key].default):
                idle.update(option.name for option in addon.options)
        idle -= {self.boxes[self.at].name}
        idle -= {box.name for box in self.options if texts.get(box.name, box.text) != box.text}
        self._show([box for box in self.options if box.name not in idle])

    def _show(self, options: Sequence[Box]) -> None:
        first = (box for box in self.boxes if box not in (*self.options, *self.last))
        self.show_boxes([*first, *options, *self.last])

    def _is_on(self, text: str | None, otherwise: bool) -> bool:
        try:
            return ON_OFF.parse(self.fight, Word.of(text or ""))
        except Refusal:
            return otherwise

    def press(self, key: str) -> None:
        """The house rules unfold as the cursor reaches them, so they cost no key of their own."""
        onward = key in ("tab", "down") and self.at == len(self.boxes) - 1
        back = key in ("shift+tab", "up") and not self.at
        if onward or back or key == "=":
            self._unfold()
        if key == "=":
            self._show(self.options)
        super().press(key)
        if not self.folded:
            self._list_options()

    def click(self, x: int, y: int) -> None:
        if self.folded and 0 <= (fold := y - len(self.boxes)) <= len(self.last):
            self._unfold()
            self.go(len(self.boxes) - 1 if fold else y)
        else:
            super().click(x, y)

    def assumed(self, box: Box) -> str:
        return "none" if box.name in ("party", "campaign") else ""

    def footnotes(self, width: int) -> list[Spans]:
        fold = [Span(" ▸ House rules"), Span("  ↓ opens them, or O later", Tone.MUTED)]
        more = [Span(" ▸ Campaign   "), Span("  ↑ names one, or m later", Tone.MUTED)]
        return [fold, *([more] if self.last else [])] if self.folded else []

    def more_hints(self) -> list[tuple[str, str]]:
        return [("down", "house rules")] if self.folded and self.at == len(self.boxes) - 1 else []

    def submit(self) -> None:
        texts = self.texts
        shown = {box.name: box.text for box in self.options}
        options = forms.line(SetOption, self.defaults, {**shown, **texts})
        lines = [options] if options != SetOption.verb else []
        if old := texts.get("party", "").strip():
            lines.append(f"party from={quote(old)}")
        name, key, campaign = texts["name"].strip(), self.fight.rules.key, texts.get("campaign", "")
        self.surface.play(self.surface.saves.create(name, key, lines=lines, campaign=campaign))
        self.close()
