"""What a ruleset and an add-on provide. Every method is a pure function of the fight."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.advice import Advice
from tracker.engine.ruleset.card import Entry, Section, Topic
from tracker.engine.ruleset.effect import Changeable, Clause, Effect, Price
from tracker.engine.ruleset.fields import Field, Option
from tracker.engine.ruleset.frames import Frame
from tracker.engine.ruleset.profiles import Beside, Profiles, Reader
from tracker.engine.ruleset.record import Record
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.events import Event
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, muted, toned
from tracker.engine.view.shapes import Cell, Counter, Grid, Row, Slot, Status
from tracker.engine.view.view import View


class Module:
    """What rulesets and add-ons have in common. The docstring's first line describes it."""

    key: ClassVar[str]
    title: ClassVar[str]
    sheets: ClassVar[Sequence[Sheet[Any]]] = ()
    records: ClassVar[Sequence[Record[Any]]] = ()
    frames: ClassVar[Sequence[type[Frame]]] = ()
    actions: ClassVar[Sequence[type[Action]]] = ()
    """A ruleset's verb replaces a common one, which is how it gives `dmg` or `init` a meaning."""
    options: ClassVar[Sequence[Option[Any]]] = ()

    def fields(self, fight: Fight) -> Sequence[Field]:
        """A unit's fields, in the order of its sheet."""
        return ()

    def fight_fields(self, fight: Fight) -> Sequence[Field]:
        return ()

    def hear(self, fight: Fight, event: Event) -> Fight:
        return fight

    def veto(self, fight: Fight, action: Action) -> str | None:
        """A reason to block any action, whoever declared it."""
        return None

    def prices(self, fight: Fight) -> Mapping[str, Price]:
        """The counters in which an effect's `cost` can be paid."""
        return {}

    def fault(self, fight: Fight) -> str | None:
        """What makes this a state that no commands could reach, such as a squad led by a unit
        that is out. It is asked of a state that `revert` has pieced together."""
        return None

    def bring(
        self, fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool
    ) -> Fight:
        """Fill in units that come from another fight, and what they need: weapons, squads.

        `ids` maps the source's units to this fight's, whose sheets are still blank; `Added`
        follows. `fresh` ones are unharmed copies, for the library. The others are the party: they
        come as they stand, with their pools, less what is cleared after a fight.
        """
        for field in self.fields(fight):
            for old, new in ids.items() if field.lasting else ():
                fight = field.put(fight, new, field.get(source, old))
        return fight

    def openings(self, fight: Fight) -> Iterable[Action]:
        """Offers that do not belong to the acting unit: reactions, and the fight's own."""
        return ()

    def reminders(self, fight: Fight) -> Iterable[str]:
        """What the GM should look at on the table now. Nothing waits on a reminder."""
        return ()

    def counters(self, fight: Fight, unit: UnitId) -> Iterable[Counter]:
        return ()

    def fight_counters(self, fight: Fight) -> Iterable[Counter]:
        return ()

    def statuses(self, view: View, unit: UnitId) -> Iterable[Status]:
        return ()

    def notes(self, fight: Fight, unit: UnitId) -> Iterable[str]:
        """Lines for the GM beside the unit's actions, while its card is out of sight."""
        return ()

    def card(self, view: View, unit: UnitId) -> Iterable[Section]:
        """Its part of the stat block of a unit whose sheet the audience may read.

        The engine adds the traits, the statuses and tags, and the GM's notes."""
        return ()

    def topics(self, fight: Fight) -> Iterable[Topic]:
        """The rules that can be looked up, besides effects and commands. One that bears a status's
        name explains it on the card."""
        return ()


class AddOn(Module):
    """A rule that any fight can switch on, with the option that bears its key.

    It reaches the ruleset only through `action_blocked` and `spend_action`, and through the
    fight's `take_out` and `restore`.
    """


class Ruleset(Module):
    """The defaults describe a game with no harm, no initiative and no limit on acting."""

    round_word: ClassVar[str] = "Round"
    drives: ClassVar[Sequence[str]] = ()
    """Add-ons that are on by default, and whose verbs stand down for this ruleset's own."""
    needs: ClassVar[Sequence[str]] = ()
    """Add-ons that cannot be switched off."""
    changes: ClassVar[Mapping[str, Changeable]] = {}
    """What an effect can change. The rules read these with `modifiers`."""
    bars: ClassVar[Sequence[str]] = ()
    """What an effect can bar besides verbs and `action`. The rules ask with `barred_by`."""
    ends_turns: ClassVar[bool] = False
    """It calls `begin_turn` and `end_turn`, so conditions can count turns."""
    traits_field: ClassVar[str] = "traits"
    """What its game calls the list that `traits` gives."""
    sheet_sections: ClassVar[Mapping[str, Sequence[str]]] = {}
    """The editor's headings, in the card's order, each with its fields. Any field that is not
    `lasting` and is left out is book-keeping, which the editor folds away."""
    stand_ins: ClassVar[Mapping[str, Any]] = {}
    """By field, what a forecast takes where even an enemy's value may be unknown."""
    situation_title: ClassVar[str] = "Formations"
    everyday: ClassVar[Sequence[str]] = ()
    """The verbs whose keys the bottom line shows in a live fight, the most needed first."""
    on_limits: ClassVar[Mapping[str, Sequence[str]]] = {}
    """The `on` words that hold only at some moments, with those. Here `rolls` is any roll that
    is no attack and no initiative."""
    situation_leads: ClassVar[bool] = False
    """How things stand matters more than the order, where there is no room for both."""
    crowds: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    """What the screen offers to make of `Thug x4`, the usual first: the fields for each."""
    players_arguments: ClassVar[Mapping[str, str]] = {}
    """What a seat may give besides required arguments, a `target` and its own units, as
    `{"move run": "to dice=N"}`. A unit that is listed may be anyone's, and `=N` or `=UNIT` grants
    only a value of that form."""
    gms_verbs: ClassVar[Sequence[str]] = ()
    """Deeds and answers that no seat may send, because they settle the other side's part too."""

    # Whose turn it is

    def start(self, fight: Fight) -> Fight:
        """Begin the first round. The fight is live, at round 0, and may have been fought before."""
        return fight.begin_round()

    def next_turn(self, fight: Fight) -> Fight:
        """Pass the turn. Nothing is waiting, and someone is standing."""
        return fight.begin_round()

    def lost_by_passing(self, fight: Fight) -> str | None:
        """What `next` would throw away, if that deserves a warning on the screen."""
        return None

    def tidy(self, fight: Fight) -> Fight:
        """Mend the turn after a command, if the fight is live and nothing is waiting."""
        return fight

    def active(self, fight: Fight) -> Sequence[UnitId]:
        """Who has the turn, or should take it, in a live fight. The first is offered actions."""
        return ()

    def turn_blocked(self, fight: Fight, unit: UnitId, *, by_acting: bool) -> str | None:
        """Why a standing unit neither has the turn nor may take it, by acting or by `turn`."""
        return None

    def give_turn(self, fight: Fight, unit: UnitId) -> Fight:
        """Give the unit the turn, blocked or not; change nothing if it has begun it already."""
        return fight

    def acted(self, fight: Fight, unit: UnitId) -> bool:
        raise NotImplementedError

    def set_acted(self, fight: Fight, unit: UnitId, acted: bool) -> Fight:
        raise NotImplementedError

    def lap(self, fight: Fight) -> int:
        """The number of this stretch in which each unit has a turn."""
        return fight.round

    def place_in_lap(self, fight: Fight, unit: UnitId) -> tuple[int, ...]:
        """When the unit's turn comes. The lowest is first."""
        return ()

    def has_begun(self, fight: Fight, unit: UnitId) -> bool:
        """Whether its turn of this lap is under way, or over."""
        return unit in self.active(fight) or self.acted(fight, unit)

    def may_go_again(self, fight: Fight, unit: UnitId) -> bool:
        """Whether a further activation can be taken, if it has one."""
        return True

    def delay_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        """Why a unit that is yet to act cannot step out of the order."""
        return f"in {self.title} a unit has no place of its own to leave: turn says who goes"

    def step_out(self, fight: Fight, unit: UnitId) -> Fight:
        """Pass over the unit as if it had acted, though its turn has not ended."""
        return self.set_acted(fight, unit, True)

    def winner(self, fight: Fight) -> str | None:
        """The side that has won."""
        contending = {unit.side for unit in fight.units.values() if unit.reserve or not unit.out}
        if len(contending) == 1 < len(fight.scene.sides):
            return next(iter(fight.standing_sides()), None)
        return None

    def spared_a_question(self, fight: Fight) -> bool:
        """Whether an optional choice has just gone unasked, so that a `done` for it is no slip."""
        return False

    def gear(self, fight: Fight) -> Mapping[str, Action]:
        """The weapons and the like that the GM has defined, each with the command that does so."""
        return {}

    def imported(self, document: object, beside: Beside) -> Profiles | None:
        """What a JSON file holds, if it is of a kind that is made for this game."""
        return None

    def meant(self, fight: Fight, action: Action) -> Action:
        """What a command stands for, as `use` may for a talent that is a deed of its own."""
        return action

    def reader(self) -> Reader:
        """How its stat blocks and its book's headings are read. A new one for each file."""
        return Reader()

    def name_squad(self, fight: Fight, squad: str, name: str) -> Fight:
        """Rename a squad, in the scratch fight from which a copy of it is about to be brought.

        The default serves a squad that bears a unit's name, or is its members' field `squad`.
        """
        members = [unit for unit in fight.units if self.squad(fight, unit) == squad]
        for unit in (unit for unit in members if fight.units[unit].name == squad):
            if self.squad(renamed := fight.with_unit(unit, name=name), unit) == name:
                return renamed
        for field in (field for field in self.fields(fight) if field.name == "squad"):
            for unit in members:
                fight = field.put(fight, unit, name)
        return fight

    def advice(self, fight: Fight, action: Action) -> Advice:
        """How much an action is worth doing, unless it says so itself."""
        return Advice()

    # Effects

    def effects(self, fight: Fight) -> Sequence[Effect]:
        """Those that it ships. Give the same object each time."""
        return ()

    def on_words(self, fight: Fight) -> Mapping[str, Sequence[str]]:
        """Its words for an effect's `on`, by what they say. Two of one sort never hold at once."""
        return {}

    def changes_in_words(self, fight: Fight, clause: Clause) -> str:
        """What a clause changes and when, if the game has its own way to say that."""
        return ""

    def conditions(self, fight: Fight, unit: UnitId) -> tuple[str, ...]:
        """The effects that the unit carries by the rules' own fields, as `Adversary 2`."""
        return ()

    def traits(self, fight: Fight, unit: UnitId) -> str:
        """Its talents or the like, parted by commas."""
        return ""

    def formation_in_force(self, fight: Fight, unit: UnitId) -> str:
        return self.formation(fight, unit) or ""

    # For add-ons

    def action_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        """Why the unit that has the turn cannot spend its action."""
        return None

    def spend_action(self, fight: Fight, unit: UnitId) -> Fight:
        return fight

    # What to show

    def seems_active(self, view: View) -> Sequence[UnitId]:
        """Who bears the turn marker. In a hidden unit's turn, the players see it on the next."""
        active = self.active(view.fight)
        if not active or view.seen(active):
            return active
        return view.seen(self.in_line(view.fight))[:1]

    def in_line(self, fight: Fight) -> Iterable[UnitId]:
        """The standing units, beginning with those who are up soonest."""
        return fight.standing()

    def order(self, view: View) -> Iterable[Slot]:
        return ()

    def moment(self, view: View) -> str:
        """Where a live round stands, for the top line."""
        return ""

    def interlude(self, view: View) -> str:
        """The same, before the start."""
        return "Setting up"

    def hinted(self, fight: Fight) -> Sequence[str]:
        """The verbs whose keys the bottom line shows: the everyday ones, or those that prepare."""
        if fight.live:
            return self.everyday
        return () if fight.ended else [action.verb for action in self.actions if action.prepares]

    def squad(self, fight: Fight, unit: UnitId) -> str | None:
        """The name of the unit's squad, as it can be typed."""
        return None

    def formation(self, fight: Fight, unit: UnitId) -> str | None:
        return None

    def describe(self, view: View, unit: UnitId) -> Cell:
        """The end of the unit's row in the roster."""
        return ""

    def squad_title(self, view: View, squad: str, members: Sequence[UnitId]) -> str:
        """The squad's heading in the roster. `members` are those that the audience sees."""
        return headcount(view.fight, squad, members)

    def squad_rows(self, view: View, squad: str, members: Sequence[UnitId]) -> Iterable[Row]:
        """Rows between a squad's heading and its members."""
        return ()

    def initiative(self, view: View) -> Iterable[Row]:
        return ()

    def formations(self, view: View) -> Iterable[Row]:
        return ()

    def situation(self, view: View, selected: UnitId | None) -> Iterable[Row]:
        """How things stand in this game, as seen from the selected unit. The players have none."""
        return self.formations(view)

    def kind(self, view: View, unit: UnitId) -> str:
        """A word or two to follow its name on its card, with no marks."""
        return ""

    def card(self, view: View, unit: UnitId) -> Iterable[Section]:
        own = (f for f in self.fields(view.fight) if f.lasting and not f.shorthand)
        figures = (Entry(f.in_words, f.shown(view.fight, unit), field=f.name) for f in own)
        return (Section("Figures", tuple(figures), inline=True),)

    def grid(self, view: View, selected: UnitId | None) -> Grid | None:
        return None

    def extra_json(self, view: View, unit: UnitId) -> dict[str, Any]:
        """More keys for the unit in `show --json`."""
        return {}


def headcount(fight: Fight, title: str, members: Sequence[UnitId], tone: Tone = Tone.STRONG) -> str:
    present = [unit for unit in members if not fight.units[unit].reserve]
    standing = sum(not fight.units[unit].out for unit in present)
    count = f"{standing} of {len(present)}" if present else "in reserve"
    return f"{toned(title, tone)}  {muted(count)}"
