"""What effects, conditions and counters do as turns, rounds, fights and sessions go by."""

from tracker.engine.effects import catalogue, triggers, uses
from tracker.engine.house_rules import counters, durations
from tracker.engine.ruleset import activations
from tracker.engine.state import events
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who


def hear(fight: Fight, event: events.Event) -> Fight:
    match event:
        case events.TurnBegan(unit):
            return begin(fight, unit)
        case events.TurnEnded(unit):
            return _ended(fight, unit)
        case events.LapEnded():
            return _end_lap(fight)
        case events.RoundBegan(1):
            fight = durations.start_again(_new_round(fight))
            return activations.spring_surprise(fight)
        case events.RoundBegan():
            return _new_round(fight)
        case events.FightEnded():
            fight = durations.fight_ended(_forget_lap(fight))
            return counters.reset(uses.refresh(fight, "round", "fight", "ready"), "round", "fight")
        case events.SessionBegan():
            return counters.reset(uses.refresh(fight, "session"), "session")
        case events.WentOut(unit) | events.Removed(unit) | events.Withdrew(unit):
            return activations.stop_waiting(fight, unit)
    return fight


def begin(fight: Fight, unit: UnitId) -> Fight:
    """It may be told more than once of one turn."""
    fight = durations.turn_began(activations.stop_waiting(fight, unit), unit)
    return triggers.turn_began(fight, unit)


def begin_active(fight: Fight) -> Fight:
    """Where a turn begins only as it is taken, one that is about to be passed begins first."""
    for unit in fight.rules.active(fight):
        fight = fight if fight.rules.acted(fight, unit) else begin(fight, unit)
    return fight


def _ended(fight: Fight, unit: UnitId) -> Fight:
    fight = durations.turn_ended(fight, unit)
    for carried in catalogue.carried(fight, unit) if uses.USED.of(fight, unit).ready else ():
        for power in uses.powers_of(unit, carried):
            if "move" in dict(power.clause.changes):
                fight = power.make_ready(fight, 0)
    return activations.go_again(fight, unit)


def _end_lap(fight: Fight) -> Fight:
    """Whoever was still waiting has lost the turn."""
    for unit in activations.SO_FAR.of(fight).delayed:
        fight = durations.turn_ended(fight.say(f"{who(unit)} never stepped in"), unit)
    return _forget_lap(fight)


def _forget_lap(fight: Fight) -> Fight:
    if activations.SO_FAR.of(fight) != activations.SoFar():
        fight = activations.SO_FAR.put(fight, activations.SoFar())
    return triggers.STARTING.change(fight, begun=()) if triggers.STARTING.of(fight).begun else fight


def _new_round(fight: Fight) -> Fight:
    return counters.reset(uses.refresh(fight, "round"), "round")
