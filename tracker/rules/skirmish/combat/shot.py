"""One shot, from 2d6 to Composure lost, with no units in it.

`advance` is the only statement of the sequence: play feeds it the dice that fell, and the odds
feed it every throw there is.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.skirmish.characters.weapons import Entry, Table
from tracker.rules.skirmish.combat.saves import ARMOUR_SAVE, COVER_SAVES, RUNNING_SAVE, Cover

RANGE_ROWS = {
    1: ("miss", "miss", "pin", "hit", "hit", "hit"),
    2: ("miss", "miss", "miss", "pin", "pin", "hit"),
    3: ("miss", "miss", "miss", "miss", "pin", "hit"),
}
LAST_ROW = 3


class Shot(Struct, frozen=True, cache_hash=True):
    """All that bears on the roll. Row 0 is within the range increment."""

    table: Table
    row: int = 0
    stable: bool = False
    unstable: bool = False
    blind: bool = False
    running: bool = False
    cover: Cover = "none"
    armour: bool = False
    bonus: int = 0
    damage: int = 0
    """What effects add to the 2d6, and to each hit."""

    def entry(self, total: int) -> Entry:
        read = self.table[min(max(total + self.bonus, 2), 12) - 2]
        if not (read.hits and self.damage):
            return read
        return Entry(read.hits, damage) if (damage := read.damage + self.damage) > 0 else Entry()


class Phase(StrEnum):
    FIRE = "fire"
    SHOOTER = "shooter"
    """The shooter may choose a die to reroll."""
    OPPONENT = "opponent"
    RANGE = "range"
    RUNNING = "running"
    COVER = "cover"
    ARMOUR = "armour"
    OVER = "over"


PHASES = list(Phase)
AFTER = {phase: PHASES[place + 1 :] for place, phase in enumerate(PHASES)}


class Progress(Struct, frozen=True, order=True, cache_hash=True):
    """How far a shot has come.

    Of the two dice, `open` may yet be rerolled, `standing` have been, and `lifted` are in the hand.
    """

    phase: Phase = Phase.FIRE
    open: tuple[int, ...] = ()
    standing: tuple[int, ...] = ()
    lifted: int = 0
    hits: int = 0
    damage: int = 0
    pins: int = 0
    absorbed: int = 0

    @property
    def faces(self) -> tuple[int, ...]:
        return self.open + self.standing

    @property
    def choosing(self) -> bool:
        return self.phase in (Phase.SHOOTER, Phase.OPPONENT) and not self.lifted

    @property
    def loss(self) -> int:
        return self.hits * self.damage - self.absorbed + self.pins


def dice_wanted(at: Progress) -> int:
    """How many d6 to roll next, when the shot is neither over nor at a choice."""
    return at.lifted or {Phase.FIRE: 2, Phase.RUNNING: 1}.get(at.phase, at.hits)


def advance(shot: Shot, at: Progress, faces: Sequence[int]) -> Progress:
    match at.phase:
        case Phase.FIRE:
            at = replace(at, open=tuple(faces))
        case Phase.SHOOTER | Phase.OPPONENT:
            at = replace(at, standing=(*at.standing, *faces), lifted=0)
        case Phase.RANGE:
            results = [RANGE_ROWS[shot.row][face - 1] for face in faces]
            at = replace(at, hits=results.count("hit"), pins=results.count("pin"))
        case Phase.RUNNING:
            at = replace(at, hits=0 if faces[0] >= RUNNING_SAVE else at.hits)
        case Phase.COVER:
            at = replace(at, hits=sum(face < COVER_SAVES[shot.cover] for face in faces))
        case Phase.ARMOUR:
            at = replace(at, absorbed=sum(face >= ARMOUR_SAVE for face in faces))
    return _onward(shot, at)


def _onward(shot: Shot, at: Progress) -> Progress:
    """Go to the next phase that can matter."""
    if at.faces:
        if at.open and not _is_flat(shot.table):
            if shot.stable and at.phase is Phase.FIRE:
                return replace(at, phase=Phase.SHOOTER)
            if (shot.unstable or shot.blind) and at.phase is not Phase.OPPONENT:
                return replace(at, phase=Phase.OPPONENT)
        return read_table(shot, sum(at.faces))
    saves = {
        Phase.RANGE: shot.row > 0,
        Phase.RUNNING: shot.running,
        Phase.COVER: shot.cover != "none",
        Phase.ARMOUR: shot.armour,
    }
    wanted = (phase for phase in AFTER[at.phase] if at.hits and saves.get(phase))
    return replace(at, phase=next(wanted, Phase.OVER))


def _is_flat(table: Table) -> bool:
    """Every total does the same, so there is nothing to reroll for."""
    return table[0] == table[-1] and len(set(table)) == 1


@lru_cache(maxsize=1 << 12)
def read_table(shot: Shot, total: int) -> Progress:
    entry = shot.entry(total)
    read = Progress(Phase.OPPONENT, hits=entry.hits, damage=entry.damage, pins=int(entry.pin))
    return _onward(shot, read)


def choices(shot: Shot, at: Progress) -> list[tuple[int, ...]]:
    """The faces that may be picked up: none of them first, so that a tie keeps the dice."""
    both = [at.open] if shot.blind and at.phase is Phase.OPPONENT and len(at.open) == 2 else []
    return [(), *((face,) for face in dict.fromkeys(at.open)), *both]


def choose(shot: Shot, at: Progress, lifted: Sequence[int]) -> Progress:
    if not lifted:
        return _onward(shot, at)
    left = list(at.open)
    for face in lifted:
        left.remove(face)
    return replace(at, open=tuple(left), lifted=len(lifted))
