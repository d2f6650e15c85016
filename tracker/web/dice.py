"""A pool as dice to pick up, and the keys with which its faces are given."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from tracker.dice.narrative import Narrative
from tracker.dice.pools import Fudge
from tracker.engine.ruleset.frames import Ask
from tracker.engine.text import listed, plural

MOST_DRAWN = 30
MOST_KEYS = 20
OUTLINES = {
    4: "20,3 38,35 2,35",
    6: "5,5 35,5 35,35 5,35",
    8: "20,1 38,20 20,39 2,20",
    10: "20,1 38,25 20,39 2,25",
    12: "20,2 38,15 31,37 9,37 2,15",
    20: "20,1 37,10.5 37,29.5 20,39 3,29.5 3,10.5",
}
ROUND = "13,3 27,3 37,13 37,27 27,37 13,37 3,27 3,13"
FUDGE_FACES = (-1, 0, 1)


class Die(Struct, frozen=True):
    outline: str
    colour: str = "ivory"
    mark: str = ""


class Key(Struct, frozen=True):
    """It adds its `word` to what has been typed."""

    word: str
    label: str
    tone: str = ""


SYMBOLS = (
    Key("success", "Success", "good"),
    Key("advantage", "Advantage", "good"),
    Key("triumph", "Triumph", "yellow"),
    Key("failure", "Failure", "danger"),
    Key("threat", "Threat", "danger"),
    Key("despair", "Despair", "red"),
    Key("nothing", "Nothing"),
)


class Handful(Struct, frozen=True):
    dice: Sequence[Die]
    words: str
    keys: Sequence[Key] = ()
    faces: int = 0
    """How many words make a whole answer, or 0 if they are symbols, which are counted up."""


def _name(faces: Sequence[Any]) -> str:
    return "F" if tuple(faces) == FUDGE_FACES else str(len(faces))


def _plain(faces: Sequence[Any]) -> Die:
    name = _name(faces)
    sides = 6 if name in ("F", "3") else len(faces)
    return Die(OUTLINES.get(sides, ROUND), mark="±" if name == "F" else f"d{name}")


def _keys(thrown: Sequence[Sequence[Any]]) -> list[Key]:
    """Only for dice that are all alike."""
    names = set(map(_name, thrown))
    if names == {"F"}:
        return [Key("+", "+"), Key("0", "0"), Key("-", "−")]
    is_few = len(names) == 1 and len(thrown[0]) <= MOST_KEYS
    return [Key(str(face), str(face)) for face in thrown[0]] if is_few else []


def handful(ask: Ask) -> Handful:
    """It is empty for a figure that is asked for in place of dice."""
    if ask.default:
        return Handful((), "")
    pool = ask.public_pool or ask.pool
    if ask.guessed:
        return Handful((), "", SYMBOLS if isinstance(pool, Narrative) else ())
    if isinstance(pool, Narrative):
        colours = [name for count, name, _ in pool.by_colour() for _ in range(count)]
        dice = [Die(OUTLINES[len(f)], own) for own, f in zip(colours, pool.dice(), strict=False)]
        words = listed(f"{count} {name}" for count, name, _ in pool.by_colour())
        added = f", and add {pool.automatic}" if pool.automatic else ""
        return Handful(dice[:MOST_DRAWN], words + added, SYMBOLS)
    thrown = pool.dice()
    words = plural(pool.count, "Fudge die", "Fudge dice") if isinstance(pool, Fudge) else str(pool)
    return Handful(list(map(_plain, thrown[:MOST_DRAWN])), words, _keys(thrown), len(thrown))
