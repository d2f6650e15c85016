"""The large fights on which the speed is measured."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.play.offers import offers
from tracker.store.encounter import Encounter
from tracker.store.saves import Saves

SQUAD = 5
HARMS = (1, 2, 3)
SIDES = {"players": "Ally", "foes": "Guard"}
FORMING = {
    "fate": 'squad "{name} team {first}" {name}{first}-{last}',
    "genesys": "set {name}{last} type=minion size=8 squad={name}{first}",
    "": 'set {name}{first}-{last} squad="{name} team {first}"',
}
"""By ruleset, the command that makes a squad among five units."""
ON_ROLLS = {"genesys": "boost", "swords": "cp", "": "bonus"}
"""By ruleset, what an effect changes in a roll."""


def build(saves: Saves, ruleset: str, steps: int) -> None:
    """`short60` and `short600` come after 100 steps, and `long60` and `long600` after `steps`.
    `bare60` is `short60` without its effects."""
    for history, count in (("short", 100), ("long", steps)):
        saves.create(history, ruleset, 1, ["note a step"] * count)
        for units in (60, 600):
            name = f"{history}{units}"
            saves.copy(history, name)
            fight = saves.open(name)
            with fight.batch():  # the same dice after either history, so the same fight
                fight.head = replace(fight.head, draws=0)
            run(fight, mustered(ruleset, units // len(SIDES)))
            if name == "short60":
                saves.copy(name, "bare60")
            run(fight, effects(ruleset))


def run(fight: Encounter, lines: Iterator[str]) -> None:
    for line in lines:
        with fight.batch():
            fight.run(line)
            while fight.fight.waiting:
                fight.run(offers(fight.fight)[0].command)


def mustered(ruleset: str, each_side: int) -> Iterator[str]:
    """Two sides in squads, in the first round."""
    yield "option dice=auto"
    for side, name in SIDES.items():
        yield f"add {name} x{each_side} side={side}"
        for first in range(1, each_side, SQUAD):
            forming = FORMING.get(ruleset, FORMING[""])
            yield forming.format(name=name, first=first, last=first + SQUAD - 1)
    yield "start"
    # The advice weighs each kind of foe once, so a crowd of one kind would flatter the figures.
    for harm in HARMS:
        hurt = range(harm, each_side, len(HARMS) + 1)
        yield f"dmg {','.join(f'{name}{n}' for name in SIDES.values() for n in hurt)} {harm}"


def effects(ruleset: str) -> Iterator[str]:
    """Three on every unit: one on its attacks, one on attacks against it, and one on its hits."""
    change = ON_ROLLS.get(ruleset, ON_ROLLS[""])
    yield f"effect Keen on=attack {change}=1"
    yield f"effect Wary on=attacked {change}=-1"
    yield "effect Frail on=hit damage=1"
    yield "tag players,foes Keen turns=99"
    yield "tag players,foes Wary"
    yield "set players,foes traits=Frail"
