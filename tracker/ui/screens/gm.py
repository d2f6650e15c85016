"""The GM's screen: what it shows, and how a key becomes a command.

Forms are imported where they are opened, so that the first frame does not wait for them.
"""

from collections.abc import Sequence
from contextlib import suppress

from rich.cells import cell_len
from textual.geometry import Region

from tracker.engine.commands.history import Redo, Replay, Undo
from tracker.engine.commands.turns import Next, Start
from tracker.engine.errors import Blocked, Refusal
from tracker.engine.play import forms, interpreter
from tracker.engine.play.offers import Offer, offers
from tracker.engine.play.performing import check
from tracker.engine.play.shortcuts import can_force, for_key, in_focus, in_the_way
from tracker.engine.rulebook import DICE
from tracker.engine.ruleset.action import IN_TURN, Action, Role, params, units_of
from tracker.engine.ruleset.frames import Frame
from tracker.engine.state.fight import Fight
from tracker.engine.text import Mention, Span, Tone, UnitId, capitalised
from tracker.store.encounter import Encounter
from tracker.store.errors import StoreError
from tracker.store.saves import Saves
from tracker.ui.hosting.process import HOSTING
from tracker.ui.panes.actions import ActionsPane
from tracker.ui.panes.card import CardPane, TargetPane
from tracker.ui.panes.counters import CountersPane
from tracker.ui.panes.fight_pane import FightPane
from tracker.ui.panes.formations import FormationsPane
from tracker.ui.panes.initiative import InitiativePane
from tracker.ui.panes.log import LogPane
from tracker.ui.panes.map import MapPane
from tracker.ui.panes.squads import SquadsPane
from tracker.ui.prep.carry_on import CarryOn
from tracker.ui.prep.live_forecast import LiveForecast
from tracker.ui.prompts import revert_preview, waiting
from tracker.ui.prompts.action_form import ActionForm
from tracker.ui.prompts.command_line import CommandLine
from tracker.ui.prompts.recap import recap
from tracker.ui.screens import dock, layout
from tracker.ui.screens.fight_screen import FightScreen
from tracker.ui.screens.gm_keys import GmKeys
from tracker.ui.screens.placement import Placement
from tracker.ui.toolkit import keys
from tracker.ui.toolkit.dialogs import Notice, TextPrompt
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.prompt import Prompt, one_line
from tracker.ui.toolkit.surface import Surface

FORCE = "!"
MEND = "backspace"
MOST_AT_STAKE = 4
"""A step that names more units than this is about none of them."""


def _lately_named(encounter: Encounter) -> list[UnitId]:
    """The units that the roll in hand or the last step is about, targets first."""
    fight = encounter.fight
    named = list(fight.top.units()) if fight.top else []
    if not named and fight.live and encounter.steps:
        with suppress(StoreError):  # the log pane reports it
            lines = encounter.step(encounter.steps).lines
            named += (p.unit for line in lines for p in line.parts if isinstance(p, Mention))
    named = [unit for unit in dict.fromkeys(named) if unit in fight.units]
    return named[::-1] if len(named) <= MOST_AT_STAKE else []


class GmScreen(FightScreen):
    pane: FightPane

    def __init__(self, saves: Saves, encounter: Encounter, back: Surface | None = None) -> None:
        self.squads, self.actions = SquadsPane(self), ActionsPane(self)
        self.log_pane, self.map = LogPane(self), MapPane(self)
        panes: list[FightPane] = [InitiativePane(self), self.squads]
        panes += [FormationsPane(self), CountersPane(self)]
        self.card, self.target_card = CardPane(self), TargetPane(self)
        panes += [self.actions, self.log_pane, self.map, self.card, self.target_card]
        super().__init__(saves, encounter, panes)
        self.placement = Placement(layout.arrange)
        self.back = back
        self.keys = GmKeys(self)
        self.pane = self.squads
        self.recent = [self.map, self.squads, *(p for p in self.panes if p is not self.map)]
        if encounter.fight.rules.situation_leads:
            self.recent.sort(key=lambda pane: not isinstance(pane, FormationsPane))
        self.zoomed = False
        self.released = False
        """The keys are with the panes, though something is waiting."""
        self.typed: list[str] = []
        self.blocked: Sequence[str] = ()
        self._to_mend: Prompt | None = None
        self._shown: Fight | None = None
        self._acting: UnitId | None = None
        self._waits: Sequence[Frame] = ()
        self._named: Sequence[UnitId] = ()
        self.forecast, self.carry_on = LiveForecast(encounter), CarryOn(encounter)
        self.prompt = recap(self)

    def on_unmount(self) -> None:
        self.forecast.stop()

    # Commands

    def run(self, *lines: str, as_seen: bool = False, sure: bool = False) -> None:
        """Run one gesture. One `as_seen` is refused if another window has moved the fight on."""
        if not sure and self._asks_first(lines):
            return
        before = self.encounter.fight
        try:
            reply = self.encounter.run(
                *lines, seen=self.encounter.head.revision if as_seen else None
            )
        except Blocked:
            self.blocked = lines if can_force(before, lines[0]) else ()
            raise
        if reply.logged and not self.log_pane.place and not self.zoomed:
            self._call_up(self.log_pane)
        if not reply.logged or not self.log_pane.place:
            self.say(" · ".join(reply.message.splitlines()))
        if added := self.encounter.fight.units.keys() - before.units.keys():
            self.selected = self.selected if self.encounter.fight.live else min(added)

    def _asks_first(self, lines: Sequence[str]) -> bool:
        fight = self.encounter.fight
        try:
            command = interpreter.read(fight, lines[0])
        except Refusal:
            return False  # the store may supply what it lacks, or else refuses it in full
        if revert_preview.offer(self, command.action):
            return True
        if command.forced or not (reason := command.action.confirm(fight)):
            return False
        said = self.view.plain(reason)
        ways = {"enter": ("go ahead", lambda: self.run(*lines, sure=True))}
        text = [[Span(f"{capitalised(said)}.")]]
        title = f"{self.view.plain(command.action.label(fight))}?"
        self.prompt = Notice(self, title, text, ways, again=command.action.key)
        return True

    def take(self, offer: Offer, *, at_once: bool = False) -> None:
        """Do what is offered, through its form if there is anything to ask."""
        asks = any(box.asked for box in forms.boxes(self.encounter.fight, offer.action))
        if asks and (not at_once or offer.action.wants_words(self.encounter.fight)):
            from tracker.ui.prompts.choice_form import ChoiceForm

            self.prompt = ChoiceForm(self, offer.action, self.selected)
        else:
            self.run(offer.command, as_seen=True)

    def begin(self, action: type[Action]) -> None:
        """Start on a verb that is not on offer, for the selected unit."""
        from tracker.ui.screens import gm_forms

        if self.selected is None and any(p.required and p.name == "units" for p in params(action)):
            self.say("Nobody is here yet: + adds a unit", Tone.WARNING)
        elif form := gm_forms.for_verb(self, action, self.selected):
            self.prompt = form
        else:
            opened = forms.boxes(self.encounter.fight, action, self.selected)
            in_turn = action.role is not Role.GM or action in (Undo, Redo, Replay)
            self.run(forms.line(action, opened, {}), as_seen=in_turn)

    def press_unprompted(self, key: str) -> None:
        if keys.dispatch(self.pane, key) or keys.dispatch(self.keys, key):
            return
        found = for_key(self.encounter.fight, key, self.selected, self.actions.offers)
        if isinstance(found, Offer):
            self.take(found)
        elif found and (after := self._offered_after_passing(key, found)):
            self.take(after)
            if isinstance(self.prompt, ActionForm):
                self.say(self.view.plain(in_the_way(self.encounter.fight, found)), Tone.WARNING)
        elif found:
            self.begin(found)
        elif len(key) == 1:
            self.say(f"{key} does nothing here. ? lists the keys", Tone.MUTED)

    def _offered_after_passing(self, key: str, action: type[Action]) -> Offer | None:
        """A deed passes over the optional choices that wait, so its key is read as if they had
        gone."""
        fight = self.encounter.fight
        if not fight.waiting or action.role not in IN_TURN:
            return None
        passed, _ = check(fight, Next())
        if passed.waiting:
            return None
        found = for_key(passed, key, self.selected, offers(passed, self.selected))
        return found if isinstance(found, Offer) else None

    def paste(self, text: str) -> None:
        from tracker.ui.prompts.add_form import AddForm

        is_adding = isinstance(self.prompt, AddForm) and self.prompt.untouched
        if is_adding and self.offer_stat_blocks(text):
            return
        if self.prompt is None:
            self.prompt = CommandLine(self)
        super().paste(text)

    def offer_stat_blocks(self, text: str) -> bool:
        """Whether the text looks like stat blocks, and so must not be taken for commands."""
        from tracker.ui.prep import pasted

        return pasted.offer(self.keys.destination(), text)

    def offer_script(self, text: str) -> None:
        """Several pasted lines are shown before they run, whole or not at all."""
        from tracker.formats import script

        numbered = list(script.commands(text.splitlines()))

        def run() -> None:
            self.typed += [line for _, line in numbered]  # so that a refused one can be mended
            with self.encounter.batch():
                for number, line in numbered:
                    with script.at_line(number):
                        self.encounter.run(line)

        lines = [[Span(one_line(line))] for _, line in numbered]
        self.prompt = Notice(self, "Run these commands?", lines, {"enter": ("run them", run)})

    def press(self, key: str) -> None:
        """The key straight after a blocked command can force it, or bring back what was typed."""
        blocked, self.blocked = self.blocked, ()
        closed, self._to_mend = self._to_mend, None
        if blocked and key == FORCE:
            self.run(*(f"!{line}" for line in blocked))
            return
        if closed and key == MEND:
            self.prompt = closed
            return
        prompt = self.prompt
        self.attempt(super().press, key)
        if self.blocked:
            ways = [(FORCE, "forces it")]
            if isinstance(prompt, ActionForm | CommandLine) and prompt is not self.prompt:
                self._to_mend = prompt
                ways.append((MEND, "mends it"))
            self.message += keys.hints(ways, self.width)

    # What the panes and the prompts ask for

    def key_owners(self) -> Sequence[object]:
        return self.keys, self.pane

    def show_roster(self) -> None:
        self.pane = self.squads

    def at_stake(self) -> UnitId | None:
        return next((unit for unit in self._named if unit != self.selected), None)

    def target(self) -> UnitId | None:
        """Whom the action under the cursor, or else the best that has a target, is aimed at."""
        fight, offered = self.encounter.fight, (self.actions.offer, *self.actions.offers)
        if fight.waiting:
            return self.at_stake()
        aimed = (
            u for offer in offered if offer and not offer.blocked for u in units_of(offer.action)
        )
        foes = (u for u in aimed if self.selected and fight.side(u) != fight.side(self.selected))
        return next(foes, None) or self.at_stake()

    def explain(self, offer: Offer) -> Spans:
        return self.actions.explain(offer)

    def edit(self, unit: UnitId, field: str) -> None:
        from tracker.ui.prompts.sheet_form import SheetForm

        self.prompt = SheetForm(self, unit, field)

    def show_actions(self) -> None:
        self.pane = self.actions

    def search_log(self) -> None:
        def seek(text: str) -> str:
            self.log_pane.seek(text.strip())
            return ""

        help = "Only the steps that hold this text are shown."
        self.prompt = TextPrompt(
            self, "Search the log", self.log_pane.seek, help=help, changed=seek
        )

    def offer_revert(self, step: int) -> None:
        self.run(f"revert {step}")

    # Drawing

    def _catch_up(self) -> None:
        """Selection follows the turn, and what is waiting takes the keys."""
        fight = self.encounter.fight
        if self.encounter.notice:
            self.say(self.encounter.notice, Tone.WARNING)
            self.encounter.notice = None
        if fight is not self._shown:
            now = in_focus(fight)
            if now is not None and now != self._acting:
                self.selected = now
                self.squads.unfold(now)
            if self.selected not in fight.units:
                self.selected = now or next(iter(fight.units), None)
            if isinstance(self.prompt, waiting.Waiting) and fight.waiting != self._waits:
                earlier, self.prompt = self.prompt, waiting.prompt_for(self)
                if self.prompt:
                    self.prompt.take_over(earlier)
            if fight.ended and not (self._shown and self._shown.ended):
                self.recent.sort(key=lambda pane: not isinstance(pane, InitiativePane))
            elif self._shown and self._shown.ended and fight.rules.situation_leads:
                self.recent.sort(key=lambda pane: not isinstance(pane, FormationsPane))
            self.released = self.released and fight.waiting[-1:] == self._waits[-1:]
            self._shown, self._acting, self._waits = fight, now, fight.waiting
            self._named = _lately_named(self.encounter)
        if self.prompt is None and not self.released:
            self.prompt = waiting.prompt_for(self)

    def existing(self) -> list[FightPane]:
        has_target = layout.has_target(self.room)
        return [p for p in super().existing() if p is not self.target_card or has_target]

    def _call_up(self, pane: FightPane) -> None:
        self.recent = [pane, *(other for other in self.recent if other is not pane)]

    def draw_panes(self, room: Region) -> None:
        self._catch_up()
        self.forecast.keep_up(self)
        view, existing = self.view, self.existing()
        self.pane = self.pane if self.pane in existing else self.squads
        self._call_up(self.pane)
        recent = [pane.title for pane in self.recent if pane in existing]
        zoomed = self.zoomed and not isinstance(self.prompt, waiting.Choice)
        self.showing = [self.pane.title] if zoomed else layout.in_sight(room, recent)
        for pane in existing:
            if pane.title in self.showing or pane is self.actions:
                self.attempt(pane.show, view)
        panes = {pane.title: pane for pane in existing if pane.title in self.showing}
        fed = (self.pane is self.squads and layout.most_telling(view.fight)) or self.pane.title
        if zoomed:
            self.place_panes({self.pane.title: room})
        else:
            self.lay_out(room, panes, fed)

    def _draw_popup(self, room: Region) -> None:
        super()._draw_popup(room)
        log, popup = self.log_pane, self.popup.place
        covered = popup.bottom - log.place.y - 1 if popup.overlaps(log.place) else 0
        if covered != log.covered:
            log.covered = covered
            log.draw(self.title_of(log), focused=log is self.pane)

    def idle_place(self) -> Region:
        return self.actions.place

    def title_of(self, pane: FightPane) -> str:
        """Its number and heading, and those of the panes that lie behind it."""
        behind = [] if self.zoomed else layout.sharing(pane.title)
        hidden = [p for p in self.existing() if p.title in behind and not p.place and p is not pane]
        others = [f"{self.panes.index(other) + 1} {other.label()}" for other in hidden]
        own = [f"{self.panes.index(pane) + 1} {name}" for name in (pane.heading(), pane.label())]
        ways = [" · ".join([title, *others]) for title in own]
        ways += [" · ".join([own[1], *(title[:6] for title in others)])]
        return next((way for way in ways if cell_len(way) <= pane.columns - 4), ways[-1])

    def top(self) -> tuple[Spans, Spans]:
        dice = f"dice: {DICE.of(self.encounter.fight)}"
        facts = ("z unzooms" * self.zoomed, HOSTING.in_words, dice, "saved")
        return self.titled([Span(" · ".join(filter(None, facts)), Tone.MUTED)])

    def keeps_first_line(self) -> bool:
        """A fight is tuned by its forecast, so the news of a change must leave that in sight."""
        is_short = sum(len(span.text) for span in self.message) < 3 * self.width // 2
        return super().keeps_first_line() or (is_short and bool(self.forecast.line(self.width)))

    def resting(self) -> list[Spans]:
        fight = self.encounter.fight
        open_ = () if fight.waiting else self.actions.offers
        top = next((offer for offer in open_ if not offer.blocked), None)
        if top and not fight.live and (top.score <= 0 or isinstance(top.action, Start)):
            top = None  # outside a fight, only something that is under way has a next step
        about = self.pane.about() if self.pane.place else []
        advised = [Span("Suggested: ", Tone.MUTED), *self.explain(top)] if top else []
        said = [line for line in (dock.pressing(self.encounter, self.view), about, advised) if line]
        is_acting = self.pane is self.actions
        if len(said) == 3 and (
            self.pane is self.squads or (is_acting and self.actions.offer is top)
        ):
            said.remove(about)  # there is room for two, and nobody asked for this one
        prepared = (self.carry_on.line(), self.forecast.line(self.width - 2))
        said = [*filter(None, prepared), *said]
        own = [*self.pane.hints(), *([(" ", "suggested")] if top else [])]
        own += [("escape", "back")] if is_acting and not fight.waiting else []
        card = "" if self.card.place or not fight.units else str(self.panes.index(self.card) + 1)
        return dock.lines(said, dock.hinted(fight, own, card), self.width)
