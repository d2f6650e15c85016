"""Playing a fight to its end with nobody at the table: no parsing, views, log or storage."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.pools import Pick
from tracker.engine.play.offers import suggestion
from tracker.engine.play.performing import perform_legal
from tracker.engine.ruleset.action import Action
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId

MOST_ROUNDS = 50
MOST_STEPS_A_UNIT = 200
"""In one round. More than this is advice that goes in a circle."""

Player = Callable[[Fight], Action | None]
"""It chooses among what is legal."""


class Ending(Struct, frozen=True):
    """How one run came out. It has no `winner` if it was cut short, or if everyone fell."""

    winner: str | None
    round: int
    fallen: tuple[UnitId, ...]


def play_out(fight: Fight, pick: Pick, player: Player = suggestion) -> Ending:
    """Play on from where the fight stands, for at most `MOST_ROUNDS` more."""
    fight = replace(fight, imagined=True)
    last_round, steps = fight.round + MOST_ROUNDS, 0
    while not _is_over(fight):
        stuck = steps > MOST_STEPS_A_UNIT * len(fight.units)
        action = None if stuck or fight.round > last_round else player(fight)
        if action is None:
            return _ending(fight, None)
        before, fight = fight, perform_legal(fight, action, pick)
        steps = steps + 1 if fight.round == before.round else 0
        if fight.round > before.round > 0 and (winner := fight.rules.winner(fight)):
            return replace(_ending(fight, winner), round=before.round)  # the last blow turned it
    return _ending(fight, fight.rules.winner(fight))


def _is_over(fight: Fight) -> bool:
    if not fight.waiting and fight.live:
        return fight.rules.winner(fight) is not None
    return fight.ended


def _ending(fight: Fight, winner: str | None) -> Ending:
    return Ending(winner, fight.round, tuple(u.id for u in fight.units.values() if u.fallen))
