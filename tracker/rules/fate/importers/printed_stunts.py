"""A stunt in one of the book's usual wordings, as the effect that it comes to.

Only one sentence with one bonus or one stand-in is read. Whatever of it is left over is the
stunt's circumstance, which the table judges each time."""

import re

from tracker.rules.fate.characters.character import SKILLS, TRACKS
from tracker.rules.fate.characters.stunts import DEEDS

_SKILL = "|".join(SKILLS)
_WHO = r"(?:(?:you|i|he|she|they|it) )?(?:(?:can|may) )?"
_LIMIT = re.compile(
    r"(?i),? ?\b(?P<count>once|twice) (?:per|an?|each) (?:game )?"
    r"(?P<per>exchange|scene|conflict|session)\b,?"
)
_PRICE = re.compile(
    rf"(?i){_WHO}(?:spends?|pays?) (?:a|one|1) fate point(?: to| and| for|,)|,? for a fate point\b"
)
_REASON = re.compile(r"(?i)^because [^,]+, ")
_BONUS = re.compile(
    rf"(?i){_WHO}(?:(?:gets?|gains?|adds?|takes?|ha(?:s|ve)) )?(?:a )?\+([1-4])(?: bonus)? (.+)"
)
_STAND_IN = re.compile(
    rf"(?i){_WHO}(?:uses?|rolls?) ({_SKILL}) (?:instead of|in place of|rather than) (.+)"
)
_SORTS = (tuple(DEEDS), SKILLS, TRACKS)
_WORDS = {
    "overcome": r"overcom(?:es?|ing)(?: (?:an )?obstacles?)?",
    "advantage": r"creat(?:es?|ing) (?:an )?advantages?",
    "attack": r"attack(?:s|ing)?",
    "defend": r"defend(?:s|ing)?|defen[cs]es?",
    **{track: rf"in (?:a )?{track} conflicts?" for track in TRACKS},
    **{skill: skill for skill in SKILLS},
    "filler": "to|on|with|for|when(?:ever)?|you|i|he|she|they|your|my|his|her|an?|all|any|or|and"
    "|us(?:es?|ing)|rolls?|rolling|actions?|makes?|made",
}
_WORD = re.compile(
    rf"(?i)(?:{'|'.join(f'(?P<{name}>{each})' for name, each in _WORDS.items())})(?:,? |$)"
)
_APPROACH = re.compile(r"(?i)\b(?:carefully|cleverly|flashily|forcefully|quickly|sneakily) ")
_SAYS_MORE = re.compile(r"(?i)[.;:!?0-9]|\b(?:but|also|instead|fate points?|once|twice|per)\b")


def effect(text: str) -> dict[str, str]:
    """The arguments of `effect`, or none if the text says anything else."""
    limit = _LIMIT.search(text)
    text, prices = _PRICE.subn("", _LIMIT.sub("", _REASON.sub("", text), count=1), count=1)
    text = text.strip(" .")
    if found := _BONUS.fullmatch(text):
        values = {"bonus": found[1]}
    elif found := _STAND_IN.fullmatch(text):
        values = {"instead": found[1].lower()}
    if not found or _SAYS_MORE.search(found[2]):
        return {}
    words, circumstance = _opening(found[2])
    deeds, skills, tracks = ([w for w in words if w in each] for each in _SORTS)
    if not (skills or (deeds and "bonus" in values)) or re.match("(and|or) ", circumstance):
        return {}
    values |= {"on": ",".join("|".join(each) for each in (deeds, skills, tracks) if each)}
    if limit:
        values["uses"] = f"{1 if limit['count'].lower() == 'once' else 2}/{limit['per']}"
    if prices:
        values["cost"] = "fate:1"
    if circumstance:
        values |= {"text": circumstance, "judged": "yes"}
    return values | {"kind": "stunt", "ask": "yes" if limit or prices or circumstance else "no"}


def _opening(text: str) -> tuple[list[str], str]:
    """The actions, skills and tracks that it opens with, and what follows them. A second of any
    sort must be listed with the first: in `Notice to shoot first`, it is only a word."""
    words, at, end = list[str](), 0, 0
    while found := _WORD.match(text, at):
        if (word := found.lastgroup or "") != "filler":
            sort = next(each for each in _SORTS if word in each)
            is_listed = words and words[-1] in sort and text[end:at].strip() in ("", "or", "and")
            if not is_listed and any(each in sort for each in words):
                break
            words, end = [*words, word], found.end()
        at = found.end()
    if approach := _APPROACH.match(text, at):
        return _opening(text[:at] + text[approach.end() :])[0], text
    return words, re.sub(r"^(?:rolls?|actions?)\b,?", "", text[end:]).strip()
