"""The roll or the choice that the fight is waiting for, which takes the keys until answered."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from rich.cells import cell_len

from tracker.engine.commands.history import REWOUND, Replay
from tracker.engine.effects.reactions import Reacting
from tracker.engine.errors import Refusal
from tracker.engine.play import forms, interpreter
from tracker.engine.play.forms import Box
from tracker.engine.play.offers import Offer, weigh
from tracker.engine.play.performing import waiting_text
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.frames import Blank, Decision, Done, Question, Roll
from tracker.engine.ruleset.kinds import Text
from tracker.engine.text import Span, Tone, painted
from tracker.engine.view.view import View
from tracker.ui.prompts.host import OfferHost
from tracker.ui.toolkit import draw, keys
from tracker.ui.toolkit.board import lit
from tracker.ui.toolkit.draft import Draft
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.form import Form
from tracker.ui.toolkit.prompt import Popup, Prompt, flagged, one_line

PASSED_ON = ("u", "U", ":", "?")
"""As a first key these keep their meaning, since no answer begins with them."""
NARROWEST = 30

Reading = tuple[str, Spans | Refusal]


class WaitingHost(OfferHost, Protocol):
    released: bool

    def press_unprompted(self, key: str) -> None: ...


class Waiting(Prompt):
    """Escape lends the keys back to the panes."""

    surface: WaitingHost

    def cancel(self) -> None:
        self.surface.released = True
        self.close()

    def take_over(self, earlier: Prompt | None) -> None:
        """Keep what was typed at the prompt that a step in another window has outdated."""

    def passes_on(self, key: str) -> bool:
        replays = key == Replay.key and bool(REWOUND.of(self.surface.encounter.fight).steps)
        if key in PASSED_ON or replays:
            self.surface.press_unprompted(key)
        return key in PASSED_ON or replays


def prompt_for(screen: WaitingHost) -> Waiting | None:
    fight = screen.encounter.fight
    if isinstance(fight.top, Roll):
        blanks = fight.top.blanks(fight)
        return RollsForm(screen, fight.top, blanks) if blanks else OneRoll(screen, fight.top)
    return Choice(screen) if isinstance(fight.top, Decision) else None


def _flag(screen: WaitingHost, text: str) -> Spans:
    return flagged(View(screen.encounter.fight).spans(text))


def _refused(reading: Reading) -> bool:
    return isinstance(reading[1], Refusal)


class OneRoll(Waiting):
    def __init__(self, screen: WaitingHost, roll: Roll) -> None:
        super().__init__(screen)
        self.roll, self.draft = roll, Draft()
        self.reading = 0

    def readings(self) -> list[Reading]:
        """Each command that the typing may mean and what it would log, the valid ones first."""
        fight = self.surface.encounter.fight
        found: list[Reading] = []
        for line in self.roll.readings(fight, self.draft.text.strip()):
            try:
                after = interpreter.without_dice(fight, line)
                said = [View(after).spans(each.parts) for each in after.lines]
                found.append((line, draw.joined(said, " · ")))
            except Refusal as refusal:
                found.append((line, refusal))
        return [each for each in found if not _refused(each)] or found[:1]

    def meanings(self) -> list[Offer | Reading]:
        """A key that the Answers pane shows may begin an answer too, so it is typed like one, and
        Enter takes it."""
        readings, typed = self.readings(), self.draft.text.strip()
        keyed = [offer for offer in self.surface.actions.offers if offer.action.key == typed][:1]
        return [*(each for each in readings if not keyed or not _refused(each)), *keyed]

    def press(self, key: str) -> None:
        actions = self.surface.actions
        if self.draft.text.strip():
            if key == "enter":
                self._accept()
            elif key == "tab":
                self.reading += 1
            elif self.draft.press(key):
                self.reading = 0
        elif key in ("enter", " ") and actions.offer:
            self.surface.take(actions.offer, at_once=actions.offer is actions.offers[0])
        elif key in ("up", "down"):
            actions.step(key)
        elif not self.passes_on(key):
            self.draft.press(key)

    def _accept(self) -> None:
        meanings = self.meanings()
        meant = meanings[self.reading % len(meanings)]
        if isinstance(meant, Offer):
            self.draft.set("")
            self.surface.take(meant)
        else:
            self.surface.run(meant[0], as_seen=True)

    def cancel(self) -> None:
        if self.draft.text:
            self.draft.set("")
        else:
            super().cancel()

    def paste(self, text: str) -> None:
        self.draft.insert(one_line(text))

    def dock(self, width: int) -> list[Spans]:
        fight = self.surface.encounter.fight
        ask, view = self.roll.ask(fight), View(fight)
        typing = [Span("  "), *self.draft.spans(width // 3)]
        flag = _flag(self.surface, ask.text)
        pool = _flag(self.surface, f" · {painted(ask.pool)}")[1:] if ask.names_the_dice else []
        pool = pool if draw.width_of(pool) <= width // 4 else []
        room = width - draw.width_of([*pool, *typing])
        first = [*(draw.fitted(flag, room) if draw.width_of(flag) > room else flag), *pool, *typing]
        if not self.draft.text.strip():
            default = view.plain(ask.default)
            doing = f"{default[:1].lower()}{default[1:]}" or "roll for them"
            pairs = [("enter", doing), ("u", "undo"), ("escape", "other keys")]
            hint = draw.muted(view.spans(ask.what_to_type))
            return [first, [Span("   "), *hint], keys.hints(pairs, width)]
        meanings = self.meanings()
        other = meanings[(self.reading + 1) % len(meanings)]
        other_line = other.command if isinstance(other, Offer) else other[0]
        pairs = [("enter", "accept")]
        if len(meanings) > 1:
            pairs.append(("tab", f"read as {other_line}"))
        said = self._in_words(meanings[self.reading % len(meanings)])
        return [first, [Span("   "), *said], keys.hints([*pairs, ("escape", "clear")], width)]

    def _in_words(self, meant: Offer | Reading) -> Spans:
        if isinstance(meant, Offer):
            return self.surface.actions.explain(meant)
        line, outcome = meant
        if isinstance(outcome, Refusal):
            return [Span(outcome.reason, Tone.WARNING)]
        return [Span(line, Tone.GOOD), *([Span(" → ", Tone.MUTED), *outcome] if outcome else [])]


def _from_to(digits: Sequence[str]) -> str:
    return "-".join(dict.fromkeys((digits[0], digits[-1])))


class Choice(Waiting):
    """The answers are in the Actions pane. Keys that are not for them keep their meaning."""

    _in_sight: Sequence[int] = ()

    def press(self, key: str) -> None:
        actions = self.surface.actions
        if key in ("up", "down", "pageup", "pagedown", "home", "end"):
            keys.dispatch(actions, key)
        elif key in ("left", "right") and actions.groups:
            actions.next_group()
        elif key == "tab" and actions.offer:
            self.surface.take(actions.offer)
        elif key in ("enter", " ") and actions.offer:
            self._pick(actions.offer)
        elif key in (numbered := actions.numbered()):
            self._pick(actions.offers[numbered[key]])
        elif key.isdigit():
            self.surface.say(f"No answer has the number {key}", Tone.MUTED)
        else:
            self.surface.press_unprompted(key)

    def _pick(self, offer: Offer) -> None:
        if ways := {} if offer.blocked else offer.action.ways(self.surface.encounter.fight):
            self.surface.prompt = SecondChoice(self.surface, ways)
        else:
            self.surface.take(offer, at_once=True)

    def _rows(self) -> list[tuple[int, Spans]]:
        """Each line of the Answers pane, with its item."""
        actions = self.surface.actions
        return [(item, line) for item in range(actions.count()) for line in actions.lines(item)]

    def popup(self, width: int, height: int) -> Popup | None:
        """The answers rise over the panes above, if they are groups that do not fit, or if their
        own pane has given up its rows to the situation."""
        actions = self.surface.actions
        may_rise = actions.groups or self.surface.encounter.fight.rules.situation_leads
        if not may_rise or not actions.place or len(rows := self._rows()) <= actions.rows:
            self._in_sight = []
            return None
        last = max(place for place, (item, _) in enumerate(rows) if item == actions.cursor)
        shown = rows[max(last + 1 - height, 0) :][:height]
        self._in_sight = [item for item, _ in shown]
        lines = [
            lit(draw.padded(line, actions.columns)) if item == actions.cursor else line
            for item, line in shown
        ]
        foot = f"{len(rows) - height} more" if len(rows) > height else ""
        return Popup(actions.label(), lines, actions.columns, foot, central=False)

    def click(self, x: int, y: int) -> None:
        actions = self.surface.actions
        if 0 <= y < len(self._in_sight) and actions.stops_at(self._in_sight[y]):
            actions.cursor = self._in_sight[y]

    def _keys(self, question: Question) -> Iterator[tuple[str, str]]:
        """Where the answers are only names, the keys say what picking one does."""
        fight, actions = self.surface.encounter.fight, self.surface.actions
        action, named = actions.offer.action if actions.offer else None, question.by_name
        digits = list(actions.numbered())
        declines = named and isinstance(action, Done)
        yield "enter", question.declining.partition(":")[0].lower() if declines else "accept"
        if question.groups:
            picks = [digit for digit in digits if digit != "0"]
            yield _from_to(picks), named.verb if named else "another"
        elif digits[1:]:
            yield _from_to(digits), "another"
        if question.groups[1:]:
            yield "right", "other side"
        if named:
            yield named.key, "by name" if question.groups else f"{named.verb} by name"
        boxes = forms.boxes(fight, action) if action and not question.groups else []
        if any(box.asked for box in boxes):
            yield "tab", "name it" if forms.stock_name(boxes) else "change it"
        if fight.live and question.may_be_passed:
            yield "n", "pass" if isinstance(fight.top, Reacting) else "next turn"

    def dock(self, width: int) -> list[Spans]:
        fight, actions = self.surface.encounter.fight, self.surface.actions
        assert isinstance(fight.top, Decision)
        question, offer = fight.top.question(fight), actions.offer
        return [
            _flag(self.surface, question.text),
            [Span("   "), *actions.explain(offer, costed=True)] if offer else [],
            keys.hints([*self._keys(question), ("u", "undo"), ("escape", "other keys")], width),
        ]


class SecondChoice(Waiting):
    """Which way to take an answer. Escape goes back to the answers."""

    def __init__(self, screen: WaitingHost, ways: Mapping[str, Action]) -> None:
        super().__init__(screen)
        self.names = list(ways)
        self.offers = [weigh(screen.encounter.fight, action) for action in ways.values()]
        self.at = 0

    def cancel(self) -> None:
        self.close()

    def press(self, key: str) -> None:
        if key in ("up", "down", "left", "right", "tab"):
            self.at = (self.at + (-1 if key in ("up", "left") else 1)) % len(self.offers)
        elif key in ("enter", " "):
            self._take(self.at)
        elif key in (digits := [str(place + 1) for place in range(len(self.offers))]):
            self._take(digits.index(key))

    def _take(self, place: int) -> None:
        self.close()
        self.surface.take(self.offers[place], at_once=True)

    def popup(self, width: int, height: int) -> Popup:
        actions, lines = self.surface.actions, list[Spans]()
        columns = actions.columns if actions.place else NARROWEST
        for place, offer in enumerate(self.offers):
            label = actions.view.spans(offer.label)
            own = draw.wrapped(label, columns - 1, indent=3, hang=0)
            own[0][0] = Span(f" {place + 1} ", Tone.ACCENT)
            about = draw.joined([actions.view.spans(offer.cost), actions.outlook(offer)], " · ")
            own += draw.wrapped(draw.muted(about), columns - 1, indent=3, hang=0)
            lines += [lit(draw.padded(line, columns)) for line in own] if place == self.at else own
        return Popup(self._question(), lines, columns, central=False)

    def _question(self) -> str:
        return f"{' or '.join(self.names)}?"

    def dock(self, width: int) -> list[Spans]:
        digits = [(str(place + 1), name) for place, name in enumerate(self.names)]
        return [
            _flag(self.surface, waiting_text(self.surface.encounter.fight)),
            [Span("   "), *self.surface.actions.explain(self.offers[self.at], costed=True)],
            keys.hints([("enter", "accept"), *digits, ("escape", "back")], width),
        ]


class RollsForm(Waiting, Form):
    """Rolls from around the table, typed in as they are called."""

    def __init__(self, screen: WaitingHost, roll: Roll, blanks: Sequence[Blank]) -> None:
        fight = screen.encounter.fight
        view = View(fight)
        boxes = [
            Box(
                view.plain(each.label),
                Text(),
                view.plain(f"The roll for {each.label}: {each.hint}").rstrip(": "),
            )
            for each in blanks
        ]
        self.heading = view.plain(roll.heading(fight))
        Form.__init__(self, screen, self.heading, fight, boxes)
        self.roll, self.blanks = roll, blanks
        self.at = next((place for place, blank in enumerate(blanks) if blank.asked), 0)

    def take_over(self, earlier: Prompt | None) -> None:
        if not isinstance(earlier, RollsForm) or not self._follows(earlier):
            return
        names = [box.name for box in self.boxes]
        for box, draft in zip(earlier.boxes, earlier.drafts, strict=True):
            if box.name in names:
                self.drafts[names.index(box.name)] = draft
        if (name := earlier.boxes[earlier.at].name) in names:
            self.at = names.index(name)

    def _follows(self, earlier: "RollsForm") -> bool:
        """Whether it is the same roll, with some of its parts answered."""
        return set(self.blanks) < set(earlier.blanks) and all(
            self.roll.alone(self.fight, place).top
            == earlier.roll.alone(earlier.fight, earlier.blanks.index(blank)).top
            for place, blank in enumerate(self.blanks)
            if blank.by
        )

    def inline(self) -> bool:
        return False

    def popup(self, width: int, height: int) -> Popup | None:
        """A heading too long for the frame goes below the rolls, rather than widen the form."""
        fits = cell_len(self.heading) + 8 <= max(self.surface.idle_place().width, NARROWEST)
        self.title = self.heading if fits else "Rolls"
        return Form.popup(self, width, height)

    def footnotes(self, width: int) -> list[Spans]:
        room = max(self.surface.idle_place().width, NARROWEST) - 3
        said = draw.wrapped([Span(self.heading, Tone.MUTED)], room, indent=1, hang=0)
        return said if self.title != self.heading else []

    def assumed(self, box: Box) -> str:
        return "rolled if left blank"

    def press(self, key: str) -> None:
        if self.untouched and key == " ":
            self.submit()
        elif not (self.untouched and self.passes_on(key)):
            Form.press(self, key)

    def _next_called(self) -> int | None:
        """After a figure, Enter moves on to the next roll that the table has still to call."""
        texts = [draft.text.strip() for draft in self.drafts]
        open_ = [i for i, blank in enumerate(self.blanks) if blank.asked and not texts[i]]
        if not open_ or not texts[self.at]:
            return None
        return next((place for place in open_ if place > self.at), open_[0])

    def dock(self, width: int) -> list[Spans]:
        self.doing = "roll the blanks and go on" if self._next_called() is None else "next roll"
        return Form.dock(self, width)

    def submit(self) -> None:
        if (place := self._next_called()) is not None:
            self.go(place)
            return
        if wrong := self.faults.keys() - {self.at}:
            self.go(min(wrong))
            return
        texts = [draft.text.strip() for draft in self.drafts]
        with interpreter.plain_refusals(self.fight):
            lines = self.roll.filled(self.fight, texts)
        self.surface.run(*lines, as_seen=True)

    def _refusal(self, place: int, text: str) -> Refusal | None:
        """Of this roll, if it were the only one typed."""
        alone = [text.strip() if each == place else "" for each in range(len(self.drafts))]
        try:
            with interpreter.plain_refusals(self.fight):
                lines = self.roll.filled(self.fight, alone) if text.strip() else ()
            fight = self.fight
            for line in lines:
                fight = interpreter.without_dice(fight, line)
        except Refusal as refusal:
            return refusal
        return None

    def spelt_out(self, box: Box, text: str) -> str:
        if refusal := self._refusal(self.at, text):
            raise refusal
        return text

    def outlook(self) -> Spans:
        refusal = self._refusal(self.at, self.drafts[self.at].text)
        return [Span(refusal.reason, Tone.WARNING)] if refusal else []
