"""The effects that a fight knows, and which of them a unit carries."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from tracker.engine.errors import Blocked
from tracker.engine.language.names import fold
from tracker.engine.memo import latest, per_state
from tracker.engine.ruleset.effect import FORMATION, MOST_RANK, QUALITY, Effect
from tracker.engine.ruleset.record import Record
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId

NO_FORMATION = "none"
MOST_EFFECTS = 200
MOST_REMEMBERED = 4096


class Defined(Struct, frozen=True):
    """The GM's own, by key."""

    effects: dict[str, Effect] = {}


class Formed(Struct, frozen=True):
    """The formation of each squad, by its name, where the rules keep none of their own."""

    squads: dict[str, str] = {}


DEFINED = Record("engine.effects", Defined)
FORMED = Record("engine.formations", Formed)


@lru_cache(maxsize=MOST_REMEMBERED)
def key(name: str) -> str:
    """The same for `Close Ranks` and `close-ranks`, and for either apostrophe."""
    return "".join(filter(str.isalnum, fold(name))) or fold(name)


def name_and_rank(written: str) -> tuple[str, int]:
    """Of `Shielded 2`, `Pierce: 2` or `Accurate (2)`. With no figure the rank is 1."""
    found = re.search(r"([0-9]{1,9})\)?$", written := written.strip())
    if not found or not (name := written[: found.start()].rstrip(" :(+")):
        return written, 1
    return name, min(int(found[1]), MOST_RANK)


def items(text: str) -> list[str]:
    """Of a list of traits or qualities."""
    return [item.strip() for item in re.split("[,;]", text) if item.strip()]


class Carried(NamedTuple):
    """It is `on_sheet` if it comes of a trait or a weapon, which the players may not know of."""

    effect: Effect
    rank: int = 1
    on_sheet: bool = False

    @property
    def title(self) -> str:
        return self.effect.name if self.rank == 1 else f"{self.effect.name} {self.rank}"


Load = tuple[tuple[str, ...], str, str, str]
"""All that says what a unit carries: its conditions, traits, weapon's qualities and formation."""


class Catalogue:
    """Most units carry the same few things, so each load is worked out once."""

    def __init__(self, shipped: Sequence[Effect], own: Defined) -> None:
        self.own = own.effects
        self.effects = {key(effect.name): effect for effect in shipped} | own.effects
        clauses = [clause for effect in self.effects.values() for clause in effect.clauses]
        self.any_bars = any(clause.bars for clause in clauses)
        self.any_each_turn = any(clause.each_turn for clause in clauses)
        self._loads: dict[Load, tuple[Carried, ...]] = {}
        self.matches: dict[object, tuple[Any, ...]] = {}
        self.modifiers: dict[object, tuple[Any, ...]] = {}

    def find(self, written: str) -> Carried | None:
        if effect := self.effects.get(key(written)):
            return Carried(effect)
        name, rank = name_and_rank(written)
        return Carried(effect, rank) if (effect := self.effects.get(key(name))) else None

    def of_kind(self, *kinds: str) -> list[Effect]:
        return [effect for effect in self.effects.values() if effect.kind in kinds]

    def carried(self, load: Load) -> tuple[Carried, ...]:
        if (found := self._loads.get(load)) is None:
            if len(self._loads) > MOST_REMEMBERED:
                self._loads, self.matches, self.modifiers = {}, {}, {}
            found = self._loads[load] = self._gathered(*load)
        return found

    def _gathered(
        self, conditions: Sequence[str], traits: str, qualities: str, formation: str
    ) -> tuple[Carried, ...]:
        """One effect from several sources counts once, at its highest rank."""
        found = [
            *(each._replace(on_sheet=True) for each in self._found(items(qualities))),
            *(each for each in self._found([formation]) if each.effect.kind == FORMATION),
            *self._found(conditions),
            *(e._replace(on_sheet=True) for e in self._found(items(traits)) if self.is_trait(e)),
        ]
        best: dict[str, Carried] = {}
        for each in found:
            if each.effect.name not in best or each.rank > best[each.effect.name].rank:
                best[each.effect.name] = each
        return tuple(each for each in best.values() if each.rank)

    def _found(self, names: Iterable[str]) -> Iterable[Carried]:
        return filter(None, map(self.find, filter(None, names)))

    def is_trait(self, carried: Carried) -> bool:
        """An imported creature's Vicious is not the weapon quality that we ship."""
        effect = carried.effect
        return effect.kind not in (QUALITY, FORMATION) or key(effect.name) in self.own


_catalogue = latest(Catalogue)


@per_state
def known(fight: Fight) -> Catalogue:
    return _catalogue(fight.rules.effects(fight), DEFINED.of(fight))


def define(fight: Fight, effect: Effect) -> Fight:
    effects = {**DEFINED.of(fight).effects, key(effect.name): effect}
    if len(effects) > MOST_EFFECTS:
        raise Blocked(f"a fight holds at most {MOST_EFFECTS} effects of your own")
    return DEFINED.put(fight, Defined(effects))


def squad_formation(fight: Fight, unit: UnitId) -> str:
    """The GM's own, under rules whose squads have none."""
    squads = FORMED.of(fight).squads
    return squads.get(fight.rules.squad(fight, unit) or "", "") if squads else ""


def stand_down(fight: Fight, name: str) -> Fight:
    """It is a formation no longer, so no squad holds it, whether we or the rules keep that."""
    if squads := FORMED.of(fight).squads:
        fight = FORMED.change(fight, squads={s: each for s, each in squads.items() if each != name})
    for field in (field for field in fight.rules.fields(fight) if field.name == FORMATION):
        for unit in [unit for unit in fight.units if field.get(fight, unit) == name]:
            fight = field.put(fight, unit, NO_FORMATION)
    return fight


@per_state
def own_load(fight: Fight, unit: UnitId) -> Load:
    """With no weapon in hand."""
    rules, tags = fight.rules, fight.units[unit].tags
    conditions = rules.conditions(fight, unit)
    return (
        (*conditions, *[tag.text for tag in tags]) if tags else conditions,
        rules.traits(fight, unit),
        "",
        (FORMED.key in fight.records and squad_formation(fight, unit))
        or rules.formation_in_force(fight, unit),
    )


def load(fight: Fight, unit: UnitId, qualities: str = "") -> Load:
    conditions, traits, _, formation = own_load(fight, unit)
    return conditions, traits, qualities, formation


def carried(fight: Fight, unit: UnitId, qualities: str = "") -> tuple[Carried, ...]:
    held = load(fight, unit, qualities) if qualities else own_load(fight, unit)
    return known(fight).carried(held)


def carries(fight: Fight, unit: UnitId, name: str) -> bool:
    return any(key(each.effect.name) == key(name) for each in carried(fight, unit))
