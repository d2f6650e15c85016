"""Values that the GM can set: a unit's fields, the fight's, and options."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tracker.engine.errors import Blocked, Unreadable
from tracker.engine.ruleset.kinds import Kind
from tracker.engine.state.events import OptionChanged
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId

T = TypeVar("T")
NOBODY = UnitId(0)

Put = Callable[[Fight, UnitId, Any], Fight]


class Field(Struct, frozen=True):
    """`get` gives None for a value that is unknown.

    A `lasting` field says what the unit is, not how it is faring: the form for `add` asks for
    it, and a fresh copy takes it. `first` stands in for `put` while the unit is being added.
    A `shorthand` sets a part of another field: it can be typed, and forms leave it out.
    A `title` names it in a sentence, where its name reads badly. `lacking` says why a unit has no
    value to step from, where `=` would not give it one. `headings` are what else a roster's
    column may call it.
    """

    name: str
    kind: Kind[Any]
    help: str
    get: Callable[[Fight, UnitId], Any]
    put: Put
    lasting: bool = False
    first: Put | None = None
    shorthand: bool = False
    title: str = ""
    lacking: Callable[[UnitId], str] | None = None
    headings: tuple[str, ...] = ()

    @classmethod
    def of_fight(
        cls,
        name: str,
        kind: Kind[Any],
        help: str,
        get: Callable[[Fight], Any],
        put: Callable[[Fight, Any], Fight],
    ) -> "Field":
        return cls(name, kind, help, lambda f, _: get(f), lambda f, _, value: put(f, value))

    @property
    def in_words(self) -> str:
        return self.title or self.name.replace("-", " ")

    def shown(self, fight: Fight, unit: UnitId = NOBODY) -> str:
        value = self.get(fight, unit)
        return "?" if value is None else self.kind.show(fight, value)


class Change(Struct, frozen=True):
    """`FIELD=VALUE`, or with `+=` and `-=` a step from the present value."""

    field: Field
    value: Any
    operator: str = "="

    def apply(self, fight: Fight, unit: UnitId = NOBODY, *, adding: bool = False) -> Fight:
        field, value = self.field, self.value
        if self.operator != "=":
            now = field.get(fight, unit)
            if now is None and field.lacking:
                raise Blocked(field.lacking(unit))
            if now is None:
                raise Unreadable(f"{field.name} is unknown: give it with {field.name}=N")
            try:
                value = field.kind.stepped(now, value, up=self.operator == "+=")
            except Unreadable as error:
                raise Unreadable(f"{field.name} {error.reason}") from None
        return (field.first if adding and field.first else field.put)(fight, unit, value)


class Option(Generic[T]):
    """A house rule. Its values are JSON scalars. A `lasting` one goes on with a campaign.

    A fight that is begun on the screen takes the `advised` value. Old scripts keep the default."""

    def __init__(
        self,
        name: str,
        kind: Kind[T],
        default: T,
        help: str,
        *,
        lasting: bool = True,
        advised: T | None = None,
    ) -> None:
        self.name, self.lasting = name, lasting
        self.default, self.advised = default, advised
        self.field = Field.of_fight(name, kind, help, self.of, self.put)

    def of(self, fight: Fight) -> T:
        value: T = fight.scene.options.get(self.name, self.default)
        return value

    def put(self, fight: Fight, value: T) -> Fight:
        options = {**fight.scene.options, self.name: value}
        return fight.with_scene(options=options).tell(OptionChanged(self.name))
