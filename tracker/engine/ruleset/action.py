"""An action: the one declaration from which parsing, offers, forms, help and checks derive."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from math import inf
from typing import Annotated, Any, ClassVar, Self, get_type_hints

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from tracker.engine.ruleset.advice import Advice
from tracker.engine.ruleset.effect import Situation
from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.kinds import UNIT, UNITS, Kind, OneUnit, Units
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId

ATTACK = "attack"
"""The trait of an action that sets out to harm its `target`."""
MOVE = "move"
"""The trait of one that changes its actor's place. An effect that bars a trait bars all such."""


class Role(StrEnum):
    """What kind of action it is. The first three belong to the actor's own turn."""

    ACTION = "action"
    MOVE = "move"
    FREE = "free"
    REACTION = "reaction"
    FLOW = "flow"
    """Moves the fight on with no actor, as `next` does; it waits for what is waiting."""
    ANSWER = "answer"
    """Answers what is waiting."""
    GM = "GM"
    """The GM's word, taken at any moment."""


IN_TURN = (Role.ACTION, Role.MOVE, Role.FREE)


class Arg(Struct, frozen=True):
    """How an argument is typed. A positional one may be given as `name=` too."""

    kind: Kind[Any]
    help: str = ""
    keyed: bool = False
    rest: bool = False
    """It takes all the words that are left, so they need no quotes."""
    ask: bool = True
    """Choosing the action on screen opens a form for it."""
    name: str = ""
    only_once: str = ""
    """The rule to cite if it is given twice."""
    each: bool = False
    """Its one unit may be typed as several, and the action is then done for each."""
    headings: tuple[str, ...] = ()
    """What else a spreadsheet's column may call it."""


class Settings(Struct, frozen=True):
    """Marks the argument that collects `FIELD=VALUE…`, as a tuple of `Change`.

    Given a `noun`, they are called that, and are few enough to list in a refusal."""

    fields: Callable[[Fight], Sequence[Field]]
    noun: str = ""


class Param(Struct, frozen=True):
    attribute: str
    name: str
    arg: Arg
    required: bool
    default: Any


Actor = Annotated[UnitId, Arg(UNIT, "Who acts", ask=False, name="unit")]
Target = Annotated[UnitId, Arg(UNIT, "Who it is done to")]
Targets = Annotated[tuple[UnitId, ...], Arg(UNITS, "A unit, a,b, g1-4, guard*, a squad or a side")]


class Action(Struct, frozen=True):
    """One complete thing to do. Its fields, annotated with `Arg`, are the command's arguments.

    The field named `actor`, if there is one, is the unit that acts. The docstring is the help.
    """

    verb: ClassVar[str]
    role: ClassVar[Role] = Role.GM
    title: ClassVar[str] = ""
    key: ClassVar[str] = ""
    """Its key on screen."""
    verbatim: ClassVar[bool] = False
    """Its one argument is the rest of the line, `#`, `=` and all."""
    traits: ClassVar[frozenset[str]] = frozenset()
    """Words by which an add-on recognises it."""
    prepares: ClassVar[bool] = False
    """It may name units that are in reserve."""
    best_score: ClassVar[float] = inf
    """The most that any of its `offer` scores. A forecast skips those that cannot come first."""

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        """What to list among this unit's actions, blocked or not, with the best defaults."""
        if _needs_only_an_actor(cls):
            yield cls(**{"actor": unit})  # noqa: PIE804 (mypy cannot know the subclass's field)

    @classmethod
    def best_now(cls, fight: Fight, unit: UnitId) -> float:
        """As `best_score`, of this unit's offers as things stand. `-inf` if all are blocked."""
        return cls.best_score

    def needs_turn(self, fight: Fight) -> bool:
        """Whether the actor must have the turn, or be able to take it."""
        return self.role in IN_TURN

    def interrupts(self, fight: Fight) -> bool:
        """Whether it is a reaction to what is waiting, and so need not wait its turn."""
        return False

    def chooser(self, fight: Fight) -> UnitId | None:
        """Whose answer it is, or `NOBODY` if it is the GM's. None leaves it to whoever is asked."""
        return actor_of(self) or getattr(self, "by", None)

    def blocked(self, fight: Fight) -> str | None:
        """The rule that forbids it. By now the actor has the turn, if it needs it."""
        return None

    def apply(self, fight: Fight) -> Fight:
        """The effect. It runs when forced too, and raises `Blocked` for what cannot be forced."""
        raise NotImplementedError

    def situations(self, fight: Fight) -> Sequence[Situation]:
        """Each unit's part in its roll. Their effects are offered first, and used up after."""
        return ()

    def label(self, fight: Fight) -> str:
        return self.title or self.verb.capitalize()

    def cost(self, fight: Fight) -> str:
        return ""

    def odds(self, fight: Fight) -> Odds | None:
        """Asked at any moment, in turn or not."""
        return None

    def advice(self, fight: Fight) -> Advice:
        """A small ruleset says it here. A large one keeps it apart, in `Ruleset.advice`."""
        return fight.rules.advice(fight, self)

    def asked(self, fight: Fight) -> Sequence[str] | None:
        """For a form: the arguments to show for this offer, in order, if not all as declared."""
        return None

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        """For a form: what each argument left blank will be taken as, by its name."""
        return {}

    def outlook(self, fight: Fight) -> str:
        """For a form with no odds to show: what would come of it, in words."""
        return ""

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        """For a form: the likely values of an argument, best first, if not all of its kind's."""
        return None

    def aimed_at(self, fight: Fight, target: UnitId) -> Self:
        """For an offer with a `target`: what would be offered against another."""
        return replace(self, target=target)

    def confirm(self, fight: Fight) -> str | None:
        """A reason for the screen to ask before doing it."""
        return None

    def ways(self, fight: Fight) -> Mapping[str, "Action"]:
        """For an answer: its variants by name, which the screen offers as a second choice."""
        return {}

    def wants_words(self, fight: Fight) -> bool:
        """For an answer: whether picking it opens its form, since its defaults are only a start."""
        return False


@cache
def _annotations(action: type[Action]) -> list[tuple[Any, Any]]:
    hints = get_type_hints(action, include_extras=True)
    return [(field, hints[field.name].__metadata__[-1]) for field in fields(action)]


@cache
def params(action: type[Action]) -> tuple[Param, ...]:
    return tuple(
        Param(
            field.name,
            arg.name or field.name.replace("_", "-"),
            arg,
            field.required,
            None if field.default is NODEFAULT else field.default,
        )
        for field, arg in _annotations(action)
        if isinstance(arg, Arg)
    )


@cache
def _needs_only_an_actor(action: type[Action]) -> bool:
    if "actor" not in action.__struct_fields__:  # `params` is slow the first time
        return False
    return [param.attribute for param in params(action) if param.required] == ["actor"]


def overrides(action: type[Action], method: str) -> bool:
    return next(each for each in action.__mro__ if method in vars(each)) is not Action


@cache
def makes_offers(action: type[Action]) -> bool:
    return overrides(action, "offer") or _needs_only_an_actor(action)


@cache
def _naming_units(action: type[Action]) -> tuple[tuple[str, bool], ...]:
    """The attributes that hold units, and whether each holds just one."""
    naming = (param for param in params(action) if isinstance(param.arg.kind, OneUnit | Units))
    return tuple((param.attribute, isinstance(param.arg.kind, OneUnit)) for param in naming)


def has_target(action: type[Action]) -> bool:
    """Whether it is done to one unit, and so can be `aimed_at` another."""
    return ("target", True) in _naming_units(action)


def settings(action: type[Action]) -> Settings | None:
    """The `FIELD=VALUE…` that the action takes, in its field `changes`."""
    return next((mark for _, mark in _annotations(action) if isinstance(mark, Settings)), None)


def actor_of(action: Action) -> UnitId | None:
    return getattr(action, "actor", None)


def units_of(action: Action) -> list[UnitId]:
    """Every unit that the action names. A kind may read a word of its own as `NOBODY`."""
    found = []
    for attribute, single in _naming_units(type(action)):
        if not (value := getattr(action, attribute)):
            continue
        if single:
            found.append(value)
        else:
            found.extend(value)
    return found


def summary(action: type[Action]) -> str:
    """The action's help, on one line."""
    doc = next(each.__doc__ for each in action.__mro__ if each.__doc__)
    return " ".join(doc.split())


def command(fight: Fight, action: Action) -> str:
    """The action as a line that parses back to it."""
    words, in_place = [action.verb], True
    for param in params(type(action)):
        value = getattr(action, param.attribute)
        if not param.required and value == param.default:
            in_place = in_place and param.arg.keyed
            continue
        word = value if action.verbatim else param.arg.kind.write(fight, value)
        words.append(word if in_place and not param.arg.keyed else f"{param.name}={word}")
    for change in getattr(action, "changes", ()):
        field = change.field
        words.append(f"{field.name}{change.operator}{field.kind.write(fight, change.value)}")
    return " ".join(words)


def figures_of(fight: Fight, define: Action) -> dict[str, str]:
    """What the command that defines some gear gives it, besides its name."""
    given = ((param, getattr(define, param.attribute)) for param in params(type(define))[1:])
    return {p.name: p.arg.kind.show(fight, value) for p, value in given if value is not None}


def usage(action: type[Action]) -> str:
    words = [action.verb]
    for param in params(action):
        hint = param.arg.kind.hint
        if param.arg.keyed:
            word = f"{param.name}={hint}"
        else:
            word = (
                hint if "|" in hint or hint == "xN" else param.name.upper() + "S" * param.arg.each
            )
        words.append(word if param.required else f"[{word}]")
    if mark := settings(action):
        words.append(f"{mark.noun.upper() or 'FIELD'}=VALUE…")
    return " ".join(words)
