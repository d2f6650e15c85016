"""A character's stunt, worded as the book words one: `+2 to overcome with Athletics`."""

from tracker.engine.ruleset.effect import Clause
from tracker.engine.state.fight import Fight
from tracker.engine.text import listed
from tracker.rules.fate.characters.character import SQUAD_SKILLS, TRACKS, known_skills

DEEDS = {
    "overcome": "overcome",
    "advantage": "create an advantage",
    "attack": "attack",
    "defend": "defend",
}


def in_words(fight: Fight, clause: Clause) -> str:
    """Nothing, unless it is one fixed bonus or stand-in that turns on actions, skills and the
    kind of conflict alone."""
    skills = {*known_skills(fight), *SQUAD_SKILLS}
    deeds = [listed((DEEDS[w] for w in on), "or") for on in clause.on if set(on) <= DEEDS.keys()]
    rolled = [listed(map(str.title, on), "or") for on in clause.on if set(on) <= skills]
    tracks = [f" in a {on[0]} conflict" for on in clause.on if len(on) == 1 and on[0] in TRACKS]
    said = len(deeds) + len(rolled)
    if len(deeds) > 1 or len(rolled) > 1 or not said or said + len(tracks) < len(clause.on):
        return ""
    where = "".join(tracks)
    to = "".join(f" to {each}" for each in deeds)
    match clause.changes, rolled:
        case [("bonus", amount)], _ if not amount.per_rank:
            return f"{amount.flat:+}{to}{''.join(f' with {each}' for each in rolled)}{where}"
        case [("instead", amount)], [usual]:
            return f"{amount.word.title()} in place of {usual}{to}{where}"
    return ""
