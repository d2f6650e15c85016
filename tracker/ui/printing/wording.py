"""Phrases that the screens and the shell's commands share."""

import time
from collections import Counter

from tracker import rules
from tracker.engine.state.fight import Fight
from tracker.engine.text import plural
from tracker.store.saves import Summary

NOT_ENCRYPTED = "Nothing is encrypted: whoever can listen on this network can take a seat."
UNITS_OF_TIME = (("year", 365 * 86400), ("week", 7 * 86400), ("day", 86400), ("hour", 3600))


def ago(moment: float) -> str:
    seconds = time.time() - moment
    for word, length in (*UNITS_OF_TIME, ("minute", 60)):
        if seconds >= length:
            return f"{plural(int(seconds // length), word)} ago"
    return "just now"


def standing(summary: Summary) -> str:
    """An encounter's rules, how far it has come and who is left."""
    if summary.problem:
        return f"cannot be opened: {summary.problem}"
    stage = {"setup": "setting up", "ended": "ended"}.get(summary.stage, f"round {summary.round}")
    sides = " v ".join(f"{side} {count}" for side, count in summary.sides.items())
    return " · ".join(filter(None, (rules.title(summary.rules), stage, sides)))


def sides(fight: Fight) -> str:
    """How many of each side still stand."""
    sizes = Counter(unit.side for unit in fight.units.values())
    return ", ".join(f"{s} {len(fight.standing(s))} of {sizes[s]}" for s in fight.scene.sides)
