"""A whole activation in one step, by the suggestions, for a unit whose dice the program rolls."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.errors import refuse_if
from tracker.engine.play.performing import check, perform
from tracker.engine.ruleset.action import Action, Actor, Role
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.rules.addons import composure
from tracker.rules.skirmish.combat import overwatch
from tracker.rules.skirmish.combat.fire import Fire
from tracker.rules.skirmish.combat.rally import Rally
from tracker.rules.skirmish.scene.breach import Breach
from tracker.rules.skirmish.scene.movement import DoubleTime, DropProne, GetUp, Move
from tracker.rules.skirmish.turns import activation

DEEDS = (GetUp, Move, DoubleTime, DropProne, Fire, Rally, Breach, overwatch.Overwatch)


class Step(Struct, frozen=True):
    """A deed, and the fight as it finds it."""

    deed: Action
    ready: Fight
    score: float


def _best(fight: Fight, unit: UnitId) -> Step | None:
    """Sought in an imagined fight, where no words and no second choices are worked out."""
    best, most, imagined = None, 0.0, replace(fight, imagined=True)
    for kind in DEEDS:
        for deed in kind.offer(imagined, unit) if kind.best_now(imagined, unit) > most else ():
            ready, blocked = check(imagined, deed)
            if not blocked and (score := deed.advice(ready).score) > most:
                best, most = Step(deed, replace(ready, imagined=fight.imagined), score), score
    return best


def _is_interrupted(fight: Fight) -> bool:
    return bool(overwatch.watchers(fight))


_last: tuple[object, tuple[Sequence[Step], bool]] = (None, ((), False))


def _foreseen(fight: Fight, unit: UnitId) -> tuple[Sequence[Step], bool]:
    """The deeds up to the first roll, and whether they end the activation. It is remembered by
    value, since each check gives the unit its turn afresh."""
    global _last
    if _last[0] != (asked := (fight, unit)):
        steps: list[Step] = []
        while not (fight.waiting or _is_interrupted(fight)) and (step := _best(fight, unit)):
            steps.append(step)
            fight = step.deed.apply(step.ready)
        _last = asked, (steps, not _is_interrupted(fight))
    return _last[1]


def _in_a_sentence(label: str) -> str:
    return label if label.startswith(DoubleTime.title) else label[0].lower() + label[1:]


class Advance(Action, frozen=True):
    """Play a unit's activation as suggested, and end it. It stops short where an enemy on Overwatch
    may fire."""

    verb = "advance"
    role = Role.MOVE
    key = "Z"
    traits = frozenset({composure.WHILE_BROKEN})

    actor: Actor

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if fight.imagined or not fight.live or fight.asks(unit) or fight.units[unit].is_pc:
            return
        ready, blocked = check(fight, cls(unit))
        if not blocked and _foreseen(ready, unit)[1]:
            yield cls(unit)

    def steps(self, fight: Fight) -> Sequence[Step]:
        return _foreseen(fight, self.actor)[0]

    def blocked(self, fight: Fight) -> str | None:
        if _is_interrupted(fight):
            return "an enemy on Overwatch may fire first: next passes that over"
        return None if self.steps(fight) else f"nothing more is suggested for {who(self.actor)}"

    def apply(self, fight: Fight) -> Fight:
        refuse_if(self.blocked(fight))
        while not (fight.waiting or _is_interrupted(fight)) and (step := _best(fight, self.actor)):
            fight = perform(fight, step.deed, None)
        return fight if _is_interrupted(fight) else activation.use(fight, self.actor, ending=True)

    def label(self, fight: Fight) -> str:
        ready = check(fight, self)[0]
        first, *rest = [step.deed.label(step.ready) for step in self.steps(ready)] or ["Advance"]
        return ", ".join([first, *map(_in_a_sentence, rest), "then next"])

    def odds(self, fight: Fight) -> Odds | None:
        return next((step.deed.odds(step.ready) for step in self.steps(fight)[-1:]), None)
