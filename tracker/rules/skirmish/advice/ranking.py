"""The score of each action that is offered, and the reason that is given for it."""

from functools import singledispatch

from tracker.engine.battlefield import squares
from tracker.engine.battlefield.squares import on_grid
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.advice import NOT_ADVISED, Advice
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, listed, who
from tracker.rules.addons import composure
from tracker.rules.skirmish.advice import manoeuvres, scores, shots
from tracker.rules.skirmish.advice.closing_in import dash
from tracker.rules.skirmish.characters.trooper import TROOPER, best_cover
from tracker.rules.skirmish.combat.fire import Fire
from tracker.rules.skirmish.combat.overwatch import Overwatch
from tracker.rules.skirmish.combat.rally import Rally
from tracker.rules.skirmish.scene.breach import Breach
from tracker.rules.skirmish.scene.movement import (
    Crawl,
    DoubleTime,
    DropProne,
    GetUp,
    Going,
    Move,
    Sweep,
)
from tracker.rules.skirmish.turns import activation
from tracker.rules.skirmish.turns.activation import action_blocked
from tracker.rules.skirmish.turns.advance import Advance


@singledispatch
def advise(action: Action, fight: Fight) -> Advice:
    return Advice()


@advise.register(Fire)
def _fire(action: Fire, fight: Fight) -> Advice:
    aim, worth, line = action.aim(fight), action.worth(fight), action.line(fight)
    if worth < 0:
        return Advice(scores.FIRE_ON_FRIENDS, "the blast would do its own side more harm")
    if action.is_reaction(fight):
        score = scores.FIRE_ON_OVERWATCH + (1 / (1 + line.step) if line else worth)
    elif line and activation.activation(fight, action.actor).pace == "sweep":
        score = scores.FIRE_ON_A_SWEEP - line.step / (1 + line.step)
    else:
        score = scores.FIRE + worth
    if fight.imagined:
        return Advice(score)
    why = shots.why(fight, aim, action.target)
    if caught := action.caught(fight, aim):
        why += f"; the blast catches {listed(map(who, caught), most=3)}"
    return Advice(score, why)


@advise.register(Advance)
def _advance(action: Advance, fight: Fight) -> Advice:
    if not (steps := action.steps(fight)):
        return Advice()
    told = (s.deed.advice(s.ready).why for s in steps if not isinstance(s.deed, DropProne))
    return Advice(steps[0].score + scores.SAVES_A_KEY, next(filter(None, told), ""))


def _planned(action: Going, fight: Fight, otherwise: float) -> Advice:
    """On the map."""
    plan = manoeuvres.plan(fight, action.actor)
    if action.to is None:
        return Advice(otherwise)
    if (plan.pace, plan.to) != (action.pace, action.to):
        return Advice(otherwise, manoeuvres.in_words(fight, action.actor, action.to))
    return Advice(scores.MANOEUVRE, manoeuvres.why(fight, action.actor))


@advise.register(Overwatch)
def _overwatch(action: Overwatch, fight: Fight) -> Advice:
    lane = "the lane by which the nearest enemy would come"
    return Advice(scores.OVERWATCH, lane if action.facing else "a shot at whoever moves into sight")


@advise.register(Rally)
def _rally(action: Rally, fight: Fight) -> Advice:
    return composure.recovery_advice(fight, action.actor)


@advise.register(Breach)
def _breach(action: Breach, fight: Fight) -> Advice:
    if action.at and manoeuvres.plan(fight, action.actor).breach == action.at:
        return Advice(scores.BREACH_ON_THE_WAY, "it is in the way to the enemy")
    return Advice(scores.BREACH)


@advise.register(Move)
def _move(action: Move, fight: Fight) -> Advice:
    if on_grid(fight):
        return _planned(action, fight, scores.MOVE_TO_COVER)
    if activation.activation(fight, action.actor).pace == "move":
        return Advice(scores.MOVE_AGAIN)
    exposed = best_cover(TROOPER.of(fight, action.actor)) == "none"
    return (
        Advice(scores.MOVE_TO_COVER, f"{who(action.actor)} is in the open")
        if exposed
        else Advice(NOT_ADVISED)
    )


@advise.register(DoubleTime)
def _double_time(action: DoubleTime, fight: Fight) -> Advice:
    if on_grid(fight):
        return _planned(action, fight, scores.DOUBLE_TIME)
    planned = dash(fight, action.actor)
    return Advice(scores.DASH, planned.why) if planned else Advice(scores.DOUBLE_TIME)


@advise.register(Sweep)
def _sweep(action: Sweep, fight: Fight) -> Advice:
    return Advice(scores.SWEEP)


@advise.register(Crawl)
def _crawl(action: Crawl, fight: Fight) -> Advice:
    return Advice(scores.CRAWL)


@advise.register(DropProne)
def _drop_prone(action: DropProne, fight: Fight) -> Advice:
    unit = action.actor
    if TROOPER.of(fight, unit).running:
        return Advice(scores.PRONE_FOR_NOTHING)
    exposed = best_cover(TROOPER.of(fight, unit)) == "none"
    if on_grid(fight):
        return _drop_prone_on_the_map(fight, unit, exposed)
    if action_blocked(fight, unit) and activation.activation(fight, unit).pace != "sweep":
        return (
            Advice(scores.PRONE_FOR_COVER, "prone counts as soft cover")
            if exposed
            else Advice(scores.PRONE_IN_COVER)
        )
    if not fight.foes(unit):
        return Advice(scores.PRONE_FOR_NOTHING)
    return Advice(scores.PRONE_TO_FIRE, f"for a Stable shot{', and cover' if exposed else ''}")


def _drop_prone_on_the_map(fight: Fight, unit: UnitId, exposed: bool) -> Advice:
    """Getting up again costs Movement, so only for a shot."""
    if any(not shot.blocked(fight) and shot.worth(fight) > 0 for shot in Fire.offer(fight, unit)):
        return Advice(scores.PRONE_TO_FIRE, f"for a Stable shot{', and cover' if exposed else ''}")
    return Advice(scores.PRONE_IN_COVER)


@advise.register(GetUp)
def _get_up(action: GetUp, fight: Fight) -> Advice:
    if on_grid(fight):
        if to := manoeuvres.destination(fight, action.actor):
            why = "" if fight.imagined else manoeuvres.why(fight, action.actor)
            return Advice(scores.MANOEUVRE, f"to move to {squares.name(to)} · {why}")
        return Advice(scores.GET_UP)
    free = not action_blocked(fight, action.actor)
    planned = dash(fight, action.actor) if free else None
    return Advice(scores.GET_UP_TO_DASH, planned.why) if planned else Advice(scores.GET_UP)
