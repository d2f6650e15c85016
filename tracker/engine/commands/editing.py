"""The GM's last word: setting fields and options, and tagging units."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from tracker.engine.action import Action, Arg, Settings, Targets
from tracker.engine.errors import Blocked, Unreadable
from tracker.engine.events import Edited
from tracker.engine.fields import NOBODY, Change, Field
from tracker.engine.fight import Fight, Tag
from tracker.engine.kinds import Number, Text
from tracker.engine.names import MAX_NAME, fold, matches, pick
from tracker.engine.sheet import unit_fields
from tracker.engine.text import UnitId, listed, plural, who

ROUND = Field.of_fight(
    "round",
    Number(0, 9999),
    "The number of this round",
    get=lambda fight: fight.round,
    put=lambda fight, number: fight.with_scene(round=number),
)
TAG = Text(
    MAX_NAME,
    empty=False,
    known=lambda fight: (tag.text for unit in fight.units.values() for tag in unit.tags),
)


def fight_fields(fight: Fight) -> Sequence[Field]:
    return [ROUND, *(field for module in fight.modules for field in module.fight_fields(fight))]


def option_fields(fight: Fight) -> Sequence[Field]:
    return [option.field for option in fight.book.options()]


def _edit(
    fight: Fight, changes: Sequence[Change], subject: str, unit: UnitId = NOBODY
) -> tuple[Fight, list[str]]:
    """Apply the changes, each logged ahead of its consequences, and give each in words."""
    if not changes:
        raise Unreadable("there is nothing to set: give FIELD=VALUE")
    told = []
    for change in changes:
        field = change.field
        old, new = (
            field.shown(each, unit) or "none" for each in (fight, change.apply(fight, unit))
        )
        told.append(
            f"{field.name} is already {old}" if old == new else f"{field.name} {old} → {new}"
        )
        fight = change.apply(fight.say(f"{subject}: {told[-1]}", secret=True), unit)
    return fight, told


class Set(Action, frozen=True):
    """Set any field or counter, with =, += or -=. No rule is checked."""

    verb = "set"
    title = "Sheet"
    key = "e"
    prepares = True

    units: Targets
    changes: Annotated[tuple[Change, ...], Settings(unit_fields)] = ()

    def apply(self, fight: Fight) -> Fight:
        edited = tuple(change.field.name for change in self.changes)
        before = fight.lines
        alike: dict[tuple[int, str], list[UnitId]] = {}
        for unit in self.units:
            if unit in fight.units:
                fight, told = _edit(fight, self.changes, who(unit), unit)
                fight = fight.tell(Edited(unit, edited))
                for each in enumerate(told):
                    alike.setdefault(each, []).append(unit)
        nothing_followed = len(fight.lines) - len(before) == len(self.units) * len(self.changes)
        if nothing_followed and all(unit in fight.units for unit in self.units):
            fight = replace(fight, lines=before)
            for (_, words), units in sorted(alike.items(), key=lambda each: each[0][0]):
                fight = fight.say(f"{listed(map(who, units))}: {words}", secret=True)
        return fight


class SetFight(Action, frozen=True):
    """Set the round, the phase or a shared pool."""

    verb = "set fight"
    title = "The fight's figures"

    changes: Annotated[tuple[Change, ...], Settings(fight_fields)] = ()

    def apply(self, fight: Fight) -> Fight:
        return _edit(fight, self.changes, "Fight")[0]


class SetOption(Action, frozen=True):
    """Choose house rules, and whose dice are typed in."""

    verb = "option"
    title = "Options"
    key = "O"

    changes: Annotated[tuple[Change, ...], Settings(option_fields)] = ()

    def apply(self, fight: Fight) -> Fight:
        return _edit(fight, self.changes, "Option")[0]


class AddTag(Action, frozen=True):
    """Give units a condition of your own. A timed one loses a round as each new round begins."""

    verb = "tag"
    key = "t"
    prepares = True

    units: Targets
    text: Annotated[str, Arg(TAG, "The condition", rest=True)]
    rounds: Annotated[int | None, Arg(Number(1, 999), "How long it lasts", keyed=True)] = None

    def apply(self, fight: Fight) -> Fight:
        for unit in self.units:
            others = _without(fight, unit, self.text)
            fight = fight.with_unit(unit, tags=(*others, Tag(self.text, self.rounds)))
        lasting = f" for {plural(self.rounds, 'round')}" if self.rounds else ""
        return fight.say_of(self.units, after=f": {self.text}{lasting}")


class Untag(Action, frozen=True):
    """Take one of your own conditions off."""

    verb = "untag"
    prepares = True

    units: Targets
    text: Annotated[str, Arg(TAG, "The condition", rest=True)]

    def apply(self, fight: Fight) -> Fight:
        held = {tag.text: None for unit in self.units for tag in fight.units[unit].tags}
        if not matches(self.text, held):
            ruled = any(fold(field.name) == fold(self.text) for field in unit_fields(fight))
            way = f"; the rules' own goes with set UNIT {self.text}=no" if ruled else ""
            raise Blocked(f"no tag {self.text} is on {listed(map(who, self.units), 'or')}{way}")
        text = pick(self.text, held, "tag")
        for unit in self.units:
            if (kept := _without(fight, unit, text)) != fight.units[unit].tags:
                fight = fight.with_unit(unit, tags=kept).say(f"{who(unit)} is no longer {text}")
        return fight


def _without(fight: Fight, unit: UnitId, text: str) -> tuple[Tag, ...]:
    return tuple(tag for tag in fight.units[unit].tags if fold(tag.text) != fold(text))
