"""The state of a fight: frozen values, and methods that return the next one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.state import seating
from tracker.engine.state.events import (
    Arrived,
    Event,
    LapEnded,
    Restored,
    RoundBegan,
    TurnBegan,
    TurnEnded,
    WentOut,
    Withdrew,
)
from tracker.engine.text import Mention, Part, UnitId, listed, parts, who

if TYPE_CHECKING:
    from tracker.engine.rulebook import Rulebook
    from tracker.engine.ruleset.action import Action
    from tracker.engine.ruleset.frames import Frame
    from tracker.engine.ruleset.ruleset import Module, Ruleset

PLAYERS = "players"

LineStyle = Literal["plain", "detail", "heading", "note", "warning"]


class Stage(StrEnum):
    SETUP = "setup"
    LIVE = "live"
    ENDED = "ended"


_LIVE, _ENDED = Stage.LIVE, Stage.ENDED
"""An enum is slow to give up a member, and these are asked for at every turn."""


class Tag(Struct, frozen=True, omit_defaults=True):
    """One of the GM's own conditions, with the rounds, turns or rolls that it has left.

    `due` is when the next turn that counts will come: its bearer's, or that of the unit which it
    lasts `until`.
    """

    text: str
    rounds: int | None = None
    turns: int | None = None
    until: UnitId | None = None
    due: tuple[int, ...] = ()
    rolls: int | None = None
    lasts_the_fight: bool = False

    @property
    def outlasts_the_fight(self) -> bool:
        return not (self.turns or self.until or self.lasts_the_fight)


class Unit(Struct, frozen=True):
    """A figure on the roster. Ids are never reused, and ascend in the order of adding.

    A unit in `reserve` is `out` too, so no rule gives it a turn or takes it for a target.
    """

    id: UnitId
    name: str
    side: str
    hidden: bool = False
    alias: str = ""
    dice: str = "fight"
    out: bool = False
    reserve: bool = False
    tags: tuple[Tag, ...] = ()
    sheets: dict[str, Any] = {}

    @property
    def is_pc(self) -> bool:
        return self.side == PLAYERS

    @property
    def fallen(self) -> bool:
        return self.out and not self.reserve

    @property
    def unseen(self) -> bool:
        """Whether the players must have no sign of it."""
        return self.hidden or self.reserve


def hiding_side(unseen: Sequence[Unit]) -> str:
    """The side that knows of all these units, if one does. The reserve is the GM's secret."""
    sides = {"" if unit.reserve else unit.side for unit in unseen}
    return sides.pop() if len(sides) == 1 else ""


class Scene(Struct, frozen=True):
    """The engine's own record of the fight."""

    stage: Stage = Stage.SETUP
    round: int = 0
    sides: tuple[str, ...] = ()
    options: dict[str, Any] = {}


class Line(Struct, frozen=True, omit_defaults=True):
    """A line of the log. A `secret` one is for the GM, and the seats of a side it is `known_to`.

    An older save cut a long list short as it wrote it, and kept all of its units in `counted`.
    """

    round: int
    parts: tuple[Part, ...]
    style: LineStyle = "plain"
    secret: bool = False
    counted: tuple[UnitId, ...] = ()
    known_to: str = ""


class Fight(Struct, frozen=True):
    """`waiting` is a stack with its top last. `lines` holds what the current step has logged.

    An `imagined` fight is one that the program plays out alone, as a forecast does: it asks for no
    dice and keeps no log. In the fight as a seat knows it, no advice may rest on the figures of the
    `veiled` units.
    """

    book: Rulebook
    scene: Scene = Scene()
    units: Mapping[UnitId, Unit] = {}
    records: Mapping[str, Any] = {}
    waiting: tuple[Frame, ...] = ()
    lines: tuple[Line, ...] = ()
    imagined: bool = False
    veiled: frozenset[UnitId] = frozenset()

    # Asking

    @property
    def rules(self) -> Ruleset:
        return self.book.ruleset

    @property
    def modules(self) -> tuple[Module, ...]:
        """The ruleset, the add-ons that are switched on, and the GM's house rules."""
        return self.book.modules(self.scene.options)

    @property
    def verbs(self) -> Mapping[str, type[Action]]:
        """Every verb that can be used now, the ruleset's first."""
        return self.book.verbs(self.scene.options)

    @property
    def round(self) -> int:
        return self.scene.round

    @property
    def live(self) -> bool:
        return self.scene.stage is _LIVE

    @property
    def ended(self) -> bool:
        return self.scene.stage is _ENDED

    @property
    def top(self) -> Frame | None:
        return self.waiting[-1] if self.waiting else None

    def standing(self, side: str | None = None) -> list[UnitId]:
        """The units that are not out, of one side or of all, in the order added."""
        if side is None:
            return [u.id for u in self.units.values() if not u.out]
        return [u.id for u in self.units.values() if u.side == side and not u.out]

    def standing_sides(self) -> list[str]:
        """The sides that have a unit standing, in the order added."""
        present = {unit.side for unit in self.units.values() if not unit.out}
        return [side for side in self.scene.sides if side in present]

    def seen_sides(self) -> list[str]:
        """The sides that the players know of, in the order added."""
        known = {unit.side for unit in self.units.values() if not unit.unseen}
        return [side for side in self.scene.sides if side in known]

    def reserves(self) -> list[UnitId]:
        return [unit.id for unit in self.units.values() if unit.reserve]

    def side(self, unit: UnitId) -> str:
        return self.units[unit].side

    def names(self, units: Iterable[UnitId]) -> list[str]:
        """As the GM types them. For text that the players may read, use `who`."""
        return [self.units[unit].name for unit in units]

    def foes(self, unit: UnitId) -> list[UnitId]:
        side = self.side(unit)
        return [u.id for u in self.units.values() if not u.out and u.side != side]

    def asks(self, unit: UnitId) -> bool:
        """Whether this unit's dice are rolled at the table and typed in."""
        if self.imagined:
            return False
        own = self.units[unit]
        policy = self.scene.options.get("dice", PLAYERS) if own.dice == "fight" else own.dice
        return bool(policy == "ask" or (policy == PLAYERS and (own.is_pc or self._is_seated(own))))

    def _is_seated(self, unit: Unit) -> bool:
        seats = self.records.get(seating.KEY)
        if seats is None or self.scene.options.get(seating.KEY) == seating.WATCH:
            return False
        squad = self.rules.squad(self, unit.id)
        return any(held.has(unit.id, squad, unit.side) for held in seats.given.values())

    # Changing

    def with_scene(self, **changes: Any) -> Fight:
        return replace(self, scene=replace(self.scene, **changes))

    def with_unit(self, unit: UnitId, **changes: Any) -> Fight:
        return replace(self, units={**self.units, unit: replace(self.units[unit], **changes)})

    def say(self, marked: str, style: LineStyle = "plain", *, secret: bool = False) -> Fight:
        """Log a line of marked text."""
        if self.imagined:
            return self
        kept = tuple(self._as_it_stands(part) for part in parts(marked))
        unseen = [self.units[p.unit] for p in kept if isinstance(p, Mention) and p.hidden]
        side = "" if secret else hiding_side(unseen)
        line = Line(self.round, kept, style, secret or bool(unseen), known_to=side)
        return replace(self, lines=(*self.lines, line))

    def say_of(self, units: Sequence[UnitId], before: str = "", after: str = "") -> Fight:
        """Log a line that lists these units, and a second for any that the players do not see."""
        fight = self
        for unseen in (False, True):
            if some := [who(unit) for unit in units if self.units[unit].unseen == unseen]:
                fight = fight.say(f"{before}{listed(some)}{after}")
        return fight

    def detail(self, marked: str) -> Fight:
        """Log the working of the line before."""
        return self.say(marked, "detail")

    def warn(self, marked: str) -> Fight:
        return self.say(marked, "warning", secret=True)

    def _as_it_stands(self, part: Part) -> Part:
        if not isinstance(part, Mention):
            return part
        unit = self.units[part.unit]
        return Mention(unit.id, unit.name, unit.alias, unit.unseen)

    def push(self, *frames: Frame) -> Fight:
        """Put frames on the stack, to be resolved in the order given and before those below."""
        return replace(self, waiting=self.waiting + frames[::-1])

    def pop(self) -> Fight:
        return replace(self, waiting=self.waiting[:-1])

    def tell(self, event: Event) -> Fight:
        fight = self
        for module in self.modules:
            fight = module.hear(fight, event)
        return fight

    def take_out(self, unit: UnitId) -> Fight:
        if self.units[unit].fallen:
            return self
        return self.with_unit(unit, out=True, reserve=False).tell(WentOut(unit))

    def restore(self, unit: UnitId) -> Fight:
        if not self.units[unit].fallen:
            return self
        return self.with_unit(unit, out=False).tell(Restored(unit))

    def withdraw(self, unit: UnitId) -> Fight:
        if self.units[unit].reserve:
            return self
        fight = self.restore(unit).with_unit(unit, out=True, reserve=True)
        return fight.forget_frames(unit).tell(Withdrew(unit))

    def enter(self, unit: UnitId) -> Fight:
        if not self.units[unit].reserve:
            return self
        return self.with_unit(unit, out=False, reserve=False).tell(Arrived(unit))

    def forget_frames(self, unit: UnitId) -> Fight:
        """Drop all that waits on this unit."""
        return replace(self, waiting=tuple(f for f in self.waiting if unit not in f.units()))

    def begin_turn(self, unit: UnitId) -> Fight:
        return self.tell(TurnBegan(unit))

    def end_turn(self, unit: UnitId) -> Fight:
        return self.tell(TurnEnded(unit))

    def begin_round(self) -> Fight:
        number = self.round + 1
        fight = self.tell(LapEnded()).with_scene(round=number)
        fight = fight.say(f"{self.rules.round_word} {number}", "heading")
        if number > 1:
            for unit in fight.units.values():
                for tag in (tag for tag in unit.tags if tag.rounds):
                    left = (tag.rounds or 0) - 1
                    fight = fight.retag(unit.id, tag, replace(tag, rounds=left) if left else None)
        return fight.tell(RoundBegan(number))

    def retag(self, unit: UnitId, old: Tag, new: Tag | None) -> Fight:
        """Put a tag in another's place. With none, the old one has run out."""
        tags = (new if tag == old else tag for tag in self.units[unit].tags)
        fight = self.with_unit(unit, tags=tuple(filter(None, tags)))
        return fight if new else fight.say(f"{who(unit)} is no longer {old.text}")
