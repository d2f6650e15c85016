"""What may come next in a half-typed command."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from msgspec import Struct

from tracker.engine.errors import Refusal
from tracker.engine.language.names import fold
from tracker.engine.language.parser import find_verb, settable
from tracker.engine.language.spaced_names import with_whole_names
from tracker.engine.language.words import quote, split
from tracker.engine.ruleset.action import Action, params
from tracker.engine.ruleset.kinds import Kind
from tracker.engine.state.fight import Fight

_OPENING = re.compile(r"\s*!?\s*(?:odds\s+)?", re.IGNORECASE)
_BEFORE_LAST_ITEM = re.compile(r'(?:([^\W\d][\w-]*?)[+-]?=)?(?:(?:"[^"]*"|[^,"])*,)*')

Arguments = dict[str, tuple[Kind[Any], str]]
"""The kind and the help of each, by its name."""


class Completion(Struct, frozen=True):
    """Each of `words` can replace the line from `start` on. `help` is for the present argument."""

    start: int
    words: list[str]
    action: type[Action] | None = None
    help: str = ""


def fitting(typed: str, known: Iterable[str]) -> list[str]:
    """Those that begin with `typed`, and then those with a later word that does."""
    wanted = fold(typed)
    ranked = ((f" {fold(each)}".find(f" {wanted}"), each) for each in known)
    return [each for at, each in sorted(ranked, key=lambda pair: pair[0] > 0) if at >= 0]


def complete(
    fight: Fight,
    line: str,
    verbs: Mapping[str, type[Action]] | None = None,
    arguments: Callable[[type[Action]], Arguments] | None = None,
) -> Completion:
    """From all of the fight's verbs and arguments, unless it is given fewer."""
    verbs = verbs or fight.verbs
    arguments = arguments or partial(_arguments, fight)
    opening = _OPENING.match(line)
    start = opening.end() if opening else 0
    if " " not in line[start:]:
        words: list[str] = [verb for verb in verbs if verb.startswith(line[start:].lower())]
        return Completion(start, words, verbs.get(line[start:].lower()))
    try:
        action, rest = find_verb(fight, line[start:])
        if action.verb not in verbs:
            return Completion(len(line), [])
        if action.verbatim or not rest:
            return Completion(len(line), [], action)
        return _argument(fight, action, arguments(action), rest, len(line) - len(rest))
    except Refusal:
        return Completion(len(line), [])


def _arguments(fight: Fight, action: type[Action]) -> Arguments:
    return {
        **{param.name: (param.arg.kind, param.arg.help) for param in params(action)},
        **{name: (field.kind, field.help) for name, field in settable(fight, action).items()},
    }


def _argument(
    fight: Fight, action: type[Action], known: Arguments, rest: str, offset: int
) -> Completion:
    at = _start_of_last_word(rest)
    earlier = list(split(rest[:at], known))
    places = [param.name for param in params(action) if not param.arg.keyed]
    placed = sum(not word.key for word in with_whole_names(fight, earlier))
    lead = _BEFORE_LAST_ITEM.match(rest, at)
    key, item = ((lead[1] or "").lower(), lead.end()) if lead else ("", at)
    typed = rest[item:].strip('"')
    name = key or next(iter(places[placed:]), "")
    kind, help = known.get(name, (Kind(), ""))
    words = [quote(each) for each in fitting(typed, kind.candidates(fight))]
    if item == at and not any(p.required and p.name == name for p in params(action)):
        used = {*places[:placed], *(word.key for word in earlier)}
        words += [f"{each}=" for each in fitting(typed, known) if each not in used]
    return Completion(offset + item, words, action, help and f"{name}: {help}")


def _start_of_last_word(text: str) -> int:
    at = 0
    for word in re.finditer(r'(?:"[^"]*"?|[^\s"])+|\s+', text):
        at = word.end() if word[0].isspace() else word.start()
    return at
