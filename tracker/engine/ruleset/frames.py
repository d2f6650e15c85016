"""What waits: rolls, choices and the rest of an interrupted rule, as plain data on a stack.

A frame is saved under its tag, written `owner.name`: `class Volley(Roll, frozen=True,
tag="myrules.volley")`. The engine pops a frame before it calls `rolled`, `called`, `decline` or
`resume`; a frame with more to ask pushes its successor.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import fields

from tracker.dice.pools import Faces, Pool
from tracker.engine.errors import Blocked
from tracker.engine.ruleset.action import Action, Role
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId


class Ask(Struct, frozen=True):
    """A roll that is wanted. It is typed in if any unit it is rolled `by` has its dice asked."""

    pool: Pool
    text: str
    by: tuple[UnitId, ...] = ()
    hint: str = ""
    """What can be typed, such as "faces (4 3) or Composure lost"."""
    public_pool: Pool | None = None
    """What the players are shown instead, if the pool would give a hidden unit away."""
    default: str = ""
    """If it asks for a figure and not for dice: what giving none does, as "Take a plain 6"."""
    guessed: bool = False
    """Only its player knows the roller's own dice, so `text` says what to add to them."""

    @property
    def names_the_dice(self) -> bool:
        """Whether its pool is what somebody should pick up."""
        return not (self.default or self.guessed)

    @property
    def what_to_type(self) -> str:
        return f"Type {self.hint or 'the faces'}"


class Group(Struct, frozen=True):
    """Answers that are listed under one title: a short caption for each, by its place."""

    title: str
    captions: Mapping[int, str]
    public: bool = False
    """The players may read it."""


class Question(Struct, frozen=True):
    """A decision that is wanted from the side of the units it is made `by`.

    Its default is the first of `answers` that is not blocked. `done` declines an `optional` one,
    and comes last unless it is among the answers.
    """

    text: str
    by: tuple[UnitId, ...]
    answers: Sequence[Action]
    optional: bool = False
    declining: str = "Done"
    """The label of `done`."""
    automatic: bool = False
    """The program takes the default for a side whose dice it rolls."""
    at_stake: str = ""
    """What passing over it would waste, if that deserves a warning."""
    harmful: bool = False
    """It is about harm, so even if it is optional nothing but `done` passes over it."""
    groups: Sequence[Group] = ()
    """With any, the answers keep their places even when blocked, and a key picks none of these."""
    about: UnitId | None = None
    """The unit to select while it is asked, if not the one that is up."""
    by_name: type[Action] | None = None
    """An answer that takes more than can be listed. The screen shows its key."""

    @property
    def may_be_passed(self) -> bool:
        """Whether any other command declines it."""
        return self.optional and not self.harmful


class Blank(Struct, frozen=True):
    """A row of the form in which several rolls are filled in at once, in any order."""

    label: str
    hint: str = ""
    asked: bool = True
    by: tuple[UnitId, ...] = ()
    """Whose roll it is, so that a seat can answer it `alone`."""


class Frame(Struct, frozen=True, tag_field="frame"):
    def units(self) -> Sequence[UnitId]:
        """The units it cannot do without: removing one drops the frame, and a hidden one keeps it
        from the players. Unless it says otherwise, they are its fields of type `UnitId`."""
        return [getattr(self, name) for name in _unit_fields(type(self))]

    def called(self, fight: Fight, text: str) -> Fight:
        """Take the final figure in place of this roll and any later one that it settles."""
        raise Blocked("what is waiting takes no result")

    def gives_way(self, fight: Fight, action: Action | None) -> bool:
        """Whether the command drops it unanswered, so that a script need not know of it."""
        return False


@cache
def _unit_fields(frame: type[Frame]) -> list[str]:
    return [field.name for field in fields(frame) if field.type is UnitId]


class Roll(Frame, frozen=True):
    def ask(self, fight: Fight) -> Ask:
        raise NotImplementedError

    def rolled(self, fight: Fight, faces: Faces) -> Fight:
        raise NotImplementedError

    def answers(self, fight: Fight) -> Sequence[Action]:
        """Offers to list beside `dice`, such as a way to alter the pool."""
        return ()

    def odds(self, fight: Fight) -> Odds | None:
        """As it stands, to set beside those of its `answers`."""
        return None

    def readings(self, fight: Fight, typed: str) -> Sequence[str]:
        """The commands that typing at this roll may mean, likeliest first."""
        return (f"dice {typed}", f"result {typed}")

    def blanks(self, fight: Fight) -> Sequence[Blank]:
        """The rows of its form, if it gathers rolls from around the table."""
        return ()

    def heading(self, fight: Fight) -> str:
        """The title of its form."""
        return self.ask(fight).text

    def alone(self, fight: Fight, place: int) -> Fight:
        """The fight with just this blank's roll on top, and the rest still waiting beneath.

        That frame must not depend on which of the others have been answered."""
        raise NotImplementedError

    def filled(self, fight: Fight, texts: Sequence[str]) -> Sequence[str]:
        """The commands for the form's `texts`, one for each blank; an empty one is rolled."""
        raise NotImplementedError


class Decision(Frame, frozen=True):
    """Its answers are actions with `Role.ANSWER`, each of which pops the frame itself."""

    def question(self, fight: Fight) -> Question:
        raise NotImplementedError

    def decline(self, fight: Fight) -> Fight:
        return fight

    def odds_of_declining(self, fight: Fight) -> Odds | None:
        return None


class Then(Frame, frozen=True):
    """The rest of a rule, which goes on by itself once the frames above it are resolved."""

    def resume(self, fight: Fight) -> Fight:
        raise NotImplementedError


class Thrown(Frame, frozen=True, tag="engine.thrown"):
    """Faces for the roll beneath, None where the program rolls. It never outlasts its step."""

    faces: Faces | None = None

    def units(self) -> Sequence[UnitId]:
        return ()


class Done(Action, frozen=True):
    """Decline the optional choice that is waiting."""

    verb = "done"
    role = Role.ANSWER

    def label(self, fight: Fight) -> str:
        return fight.top.question(fight).declining if isinstance(fight.top, Decision) else "Done"

    def _is_spare(self, fight: Fight) -> bool:
        """A script may answer a question that the rules had no need to ask."""
        top = fight.top
        declines = isinstance(top, Decision) and top.question(fight).optional
        return not (declines or isinstance(top, Roll)) and fight.rules.spared_a_question(fight)

    def blocked(self, fight: Fight) -> str | None:
        if self._is_spare(fight):
            return None
        if not isinstance(fight.top, Decision):
            return "a roll is waiting, not a choice" if fight.waiting else "no choice is waiting"
        question = fight.top.question(fight)
        return None if question.optional else f"this must be answered: {question.text}"

    def apply(self, fight: Fight) -> Fight:
        if self._is_spare(fight):
            return fight
        if not isinstance(fight.top, Decision):
            raise Blocked("no choice is waiting")
        return fight.top.decline(fight.pop())

    def odds(self, fight: Fight) -> Odds | None:
        return fight.top.odds_of_declining(fight) if isinstance(fight.top, Decision) else None
