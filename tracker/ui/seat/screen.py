"""A seat's screen. It draws only the seat's view, and sends only through the seat's rights."""

from textual.geometry import Region

from tracker.engine.display import asking, panes
from tracker.engine.play.likely import DIGITS
from tracker.engine.seats import choices, rights
from tracker.engine.seats.choices import Choice
from tracker.engine.text import Span, Tone, UnitId, listed, muted, who
from tracker.engine.view.view import View
from tracker.store.encounter import Encounter
from tracker.store.saves import Saves
from tracker.store.seats.following import Following
from tracker.store.seats.seated import Seated
from tracker.ui.panes.card import CardPane
from tracker.ui.panes.counters import CountersPane
from tracker.ui.panes.fight_pane import FightPane
from tracker.ui.panes.formations import FormationsPane
from tracker.ui.panes.initiative import InitiativePane
from tracker.ui.panes.log import LogPane
from tracker.ui.panes.map import MapPane
from tracker.ui.panes.squads import SquadsPane
from tracker.ui.screens import layout
from tracker.ui.screens.fight_screen import FightScreen
from tracker.ui.screens.placement import Placement
from tracker.ui.seat.choices_pane import ChoicesPane
from tracker.ui.seat.prompts import ChoiceForm, CommandLine, RollPrompt
from tracker.ui.toolkit import keys
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.keys import key
from tracker.ui.toolkit.prompt import flagged


class SeatScreen(FightScreen):
    """No pane takes keys of its own, so none of the GM's can be reached from here."""

    for_players = True

    def __init__(self, saves: Saves, encounter: Encounter, seat: str) -> None:
        self.choices, self.card, self.map = ChoicesPane(self), CardPane(self), MapPane(self)
        shown: list[FightPane] = [self.map, SquadsPane(self), FormationsPane(self)]
        shown += [InitiativePane(self), CountersPane(self), self.choices, LogPane(self), self.card]
        super().__init__(saves, encounter, shown)
        self.seated = Seated(encounter, seat)
        self.following = Following(saves, encounter, roams=False)
        self.placement = Placement(layout.arrange)
        self.pane = self.choices
        self.recent = list(shown)
        self._likeliest: UnitId | None = None

    @property
    def view(self) -> View:
        """A seat that is not in this fight watches with the other players."""
        return self.seated.view if self.seated.exists else super().view

    def poll(self) -> None:
        if self.following.look() and (encounter := self.following.encounter):
            if encounter is not self.encounter:
                self.encounter, self.seated = encounter, Seated(encounter, self.seated.name)
                self.prompt = None
            self.message = []
            self.draw()

    # Sending

    def send(self, line: str) -> None:
        reply = self.seated.run(line)
        if not (reply.logged and self.in_sight(LogPane.title)):
            self.say(" · ".join(each.strip() for each in reply.message.splitlines()))

    def has_other_answers(self) -> bool:
        return bool(self.choices.choices)

    def _take(self, choice: Choice | None) -> None:
        if choice is None:
            return
        boxes = choices.boxes(self.view, choice)
        if any(box.asked for box in boxes):
            self.prompt = ChoiceForm(self, choice, boxes, self.seated.id_of_choices)
        else:
            self.send(f"@{self.seated.id_of_choices} {choice.command}")

    # Keys

    def press_unprompted(self, key: str) -> None:
        keys.dispatch(self, key)

    @key("up", "down", label="move")
    def step(self, pressed: str) -> None:
        """Move among the actions."""
        self.choices.step(pressed)

    @key("enter", label="choose")
    def choose(self, pressed: str) -> None:
        """Take the action under the cursor, through its form if it has one."""
        self._take(self.choices.choice)

    @key(*DIGITS, label="choose")
    def choose_by_number(self, pressed: str) -> None:
        """Take the action with that number."""
        self._take(next(iter(self.choices.choices[int(pressed) - 1 :]), None))

    @key("left", "right", label="unit")
    def other_unit(self, pressed: str) -> None:
        """Go to another of the seat's units."""
        if self.selected in (own := rights.own_units(self.view)):
            way = 1 if pressed == "right" else -1
            self.selected = own[(own.index(self.selected) + way) % len(own)]

    @key("tab", label="more")
    def other_panes(self, pressed: str) -> None:
        """In a small window, bring up a pane that is out of sight."""
        if behind := [pane for pane in self.recent if pane in self._telling() and not pane.place]:
            self.recent = [behind[-1], *(pane for pane in self.recent if pane is not behind[-1])]

    @key("pageup", "pagedown", label="card")
    def scroll_card(self, pressed: str) -> None:
        """Bring up the card, and scroll it."""
        if self.card.place:
            self.card.leap(pressed)
        self.recent = [self.card, *(pane for pane in self.recent if pane is not self.card)]

    @key(":", label="command")
    def command(self, pressed: str) -> None:
        """Type a command. Tab completes."""
        if self.seated.exists:
            self.prompt = CommandLine(self)

    @key("q", label="leave")
    def leave(self, pressed: str) -> None:
        """Leave the seat."""
        self.app.exit()

    def click_at(self, x: int, y: int) -> None:
        place = self.choices.place
        if self.dock.place.contains(x, y) or self.popup.place.contains(x, y):
            super().click_at(x, y)
        elif self.prompt is None and place.contains(x, y):
            self.choices.click(x - place.x - 1, y - place.y - 1, focused=False)

    def wheel_at(self, x: int, y: int, rows: int) -> None:
        for pane in (self.choices, self.card):
            if pane.place.contains(x, y):
                pane.move(rows)

    # Drawing

    def _catch_up(self) -> None:
        """The unit in hand follows the turn, and a roll that is asked for takes the keys."""
        likeliest = choices.in_hand(self.view)
        is_lost = self.selected is None or not self.view.owns(self.selected)
        if is_lost or likeliest != self._likeliest:
            self.selected = self._likeliest = likeliest
        asked = self.seated.calls if self.seated.exists else {}
        rolls = {name: call for name, call in asked.items() if call.ask}
        if isinstance(self.prompt, RollPrompt) and self.prompt.key not in rolls:
            self.prompt = None
        if self.prompt is None and rolls:
            self.prompt = RollPrompt(self, *next(iter(rolls.items())))
        self.choices.numbered = not rolls

    def _telling(self) -> list[FightPane]:
        always = (self.choices, self.card) if self.selected else ()
        shown = (pane for pane in self.existing() if pane is not self.card or self.selected)
        return [pane for pane in shown if pane in always or pane.has_news()]

    def draw_panes(self, room: Region) -> None:
        self._catch_up()
        self.showing = [pane.title for pane in self.existing()]
        for pane in self.existing():
            pane.show(self.view)
        telling = self._telling()
        self.showing = layout.in_sight(room, [p.title for p in self.recent if p in telling])
        is_typing = isinstance(self.prompt, RollPrompt) and not self.prompt.browsing
        self.pane = None if is_typing else self.choices
        self.lay_out(room, {p.title: p for p in telling if p.title in self.showing}, "")

    def idle_place(self) -> Region:
        return self.choices.place

    def top(self) -> tuple[Spans, Spans]:
        name = self.view.seat.name if self.view.seat else "watching"
        return self.titled([Span(name, Tone.ACCENT)])

    def resting(self) -> list[Spans]:
        view = self.view
        first, second = self._standing(view)
        pairs = [("enter", "choose")] if self.choices.choices else []
        pairs += [("right", "next unit")] if len(rights.own_units(view)) > 1 else []
        pairs += [("tab", "more")] if any(not pane.place for pane in self._telling()) else []
        pairs += [("pagedown", "card"), (":", "command")] if view.seat else []
        hints = keys.hints([*pairs, ("q", "leave")], self.width, keep=1)
        return [first, [Span("   "), *view.spans(second)], hints]

    def _standing(self, view: View) -> tuple[Spans, str]:
        if not view.seat:
            return [Span(f" This fight has no seat called {self.seated.name}.", Tone.WARNING)], ""
        up = panes.active(view)
        if call := next(iter(self.seated.calls.values()), None):
            said = call.text
        elif any(map(view.owns, up)) and not asking.awaited(view):
            said = f"Your turn: {listed(map(who, filter(view.owns, up)))}"
        else:
            turn = view.spans(f"{listed(map(who, up))} {muted('has the turn')}") if up else []
            return [Span("   "), *(turn or self.headline())], asking.owed(view)
        return flagged(view.spans(said)), ""
