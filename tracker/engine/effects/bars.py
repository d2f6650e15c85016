"""Effects that forbid: which verbs they can bar, and whether one does."""

from tracker.engine.effects import catalogue
from tracker.engine.effects.modifiers import holds
from tracker.engine.memo import per_state
from tracker.engine.ruleset.action import ATTACK, IN_TURN, MOVE, Action, Role, actor_of
from tracker.engine.ruleset.effect import ACTION, Clause, Effect
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who

BARRABLE = (*IN_TURN, Role.REACTION)
"""An answer cannot be barred, or the question might have none."""


def barrable(fight: Fight) -> list[str]:
    verbs = fight.verbs.values()
    deeds = [action for action in verbs if action.role in BARRABLE]
    traits = [each for each in (ATTACK, MOVE) if any(each in deed.traits for deed in deeds)]
    return list(dict.fromkeys([ACTION, *fight.rules.bars, *traits, *(d.verb for d in deeds)]))


@per_state
def _barring(fight: Fight, unit: UnitId) -> list[tuple[Effect, Clause]]:
    held = catalogue.carried(fight, unit) if catalogue.known(fight).any_bars else ()
    return [(effect, clause) for effect, _, _ in held for clause in effect.clauses if clause.bars]


def barred_by(fight: Fight, unit: UnitId, word: str) -> str | None:
    """The name of an effect that bars this outright."""
    for effect, clause in _barring(fight, unit):
        if word in clause.bars and not clause.on:
            return effect.name
    return None


def veto(fight: Fight, action: Action) -> str | None:
    if action.role not in BARRABLE or (unit := actor_of(action)) is None:
        return None
    for effect, clause in _barring(fight, unit):
        own = (each.words for each in action.situations(fight) if each.unit == unit)
        words = frozenset[str]().union(*own)
        called = {action.verb, *action.traits, *words & {ATTACK}}
        called |= {ACTION} if action.role is Role.ACTION and action.needs_turn(fight) else set()
        if (bar := called.intersection(clause.bars)) and (not clause.on or holds(clause, words)):
            outcome = "and takes no action" if ACTION in bar else f"which bars {min(bar)}"
            return f"{who(unit)} is {effect.name}, {outcome}"
    return None
