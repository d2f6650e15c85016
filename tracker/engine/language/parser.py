"""From a typed line to an action."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from tracker.engine.errors import Ambiguous, Refusal, Surplus, Unreadable, nearest
from tracker.engine.language import spaced_names
from tracker.engine.language.words import Item, Word, split, unquoted
from tracker.engine.ruleset.action import Action, Param, params, settings, usage
from tracker.engine.ruleset.fields import Change, Field
from tracker.engine.ruleset.kinds import UNITS, UNITS_PRESENT, Kind, Number
from tracker.engine.state.fight import Fight
from tracker.engine.text import clean, listed

MAX_COMMAND = 10_000
STEP = Number(0, 1_000_000, fractions=True)

Kinds = Callable[[Param], Kind[Any]]
"""How each argument is read."""


class Command(Struct, frozen=True):
    """`others` are the same action for the further units that it named."""

    action: Action
    forced: bool = False
    others: tuple[Action, ...] = ()


def is_blank(line: str) -> bool:
    return clean(line).strip()[:1] in ("", "#")


def too_long() -> Unreadable:
    return Unreadable(f"a command holds at most {MAX_COMMAND:,} characters")


def parse(fight: Fight, line: str, kinds: Kinds | None = None) -> Command:
    if len(line) > MAX_COMMAND:
        raise too_long()
    line = clean(line).strip()
    action, rest = find_verb(fight, line.removeprefix("!").lstrip())
    given = _arguments(fight, action, rest, kinds or partial(_kind, action))
    each = next((param.attribute for param in params(action) if param.arg.each), None)
    first, *others = [given | {each: unit} for unit in given[each]] if each else [given]
    meant = fight.rules.meant(fight, action(**first))
    return Command(meant, line.startswith("!"), tuple(action(**own) for own in others))


def find_verb(fight: Fight, line: str) -> tuple[type[Action], str]:
    """The action that the line begins with, by a verb of two words or one, and the rest."""
    verbs = fight.verbs
    if re.match(r"/r(oll)?\s", line):  # as it is typed in a chat
        return verbs["roll"], line
    for pattern in (r"\S+\s+\S+", r"\S+"):
        match = re.match(pattern, line)
        if match and (action := verbs.get(" ".join(match[0].lower().split()))):
            return action, line[match.end() :]
    if not line:
        raise Unreadable("there is no command on this line")
    word = line.split()[0]
    raise Unreadable(f"there is no command {word[:40]}{nearest(word, verbs)}")


def settable(fight: Fight, action: type[Action]) -> dict[str, Field]:
    mark = settings(action)
    return {field.name: field for field in mark.fields(fight)} if mark else {}


def _arguments(fight: Fight, action: type[Action], rest: str, kinds: Kinds) -> dict[str, Any]:
    """Words are read one by one. Only if that fails are any of them read as one name."""
    if action.verbatim:
        return _values(
            fight, action, [Word.of(unquoted(rest.strip()))] if rest.strip() else [], kinds
        )
    words = list(split(rest, {*(p.name for p in params(action)), *settable(fight, action)}))
    if places := _places(action):
        words = spaced_names.run_on(words, places[0].arg.kind.runs_on)
    try:
        return _values(fight, action, words, kinds)
    except Refusal as refusal:
        failure = refusal
    if (joined := spaced_names.with_whole_names(fight, words)) != words:
        try:
            return _values(fight, action, joined, kinds)
        except Refusal as refusal:
            # `dmg guard 2` is likelier to lack the guard's number than the amount.
            short = sum(not word.key for word in joined) < sum(p.required for p in places)
            failure = failure if short and isinstance(failure, Ambiguous) else refusal
    if isinstance(failure, Surplus):
        _explain_surplus(fight, action, joined, kinds)
    raise failure


def _explain_surplus(fight: Fight, action: type[Action], words: list[Word], kinds: Kinds) -> None:
    spaced_names.refuse_unknown_number(fight, words)
    for quoted, spelling in spaced_names.quotings(words):
        try:
            _values(fight, action, quoted, kinds)
        except Refusal:
            continue
        raise Unreadable(f"there is a word too many. Quotes hold spaces: {spelling}")


def _values(fight: Fight, action: type[Action], words: list[Word], kinds: Kinds) -> dict[str, Any]:
    declared = {param.name: param for param in params(action)}
    fields = settable(fight, action)
    _refuse_unknown(action, words, fields)
    given = _place(action, [w for w in words if not w.key], [*declared, *fields])
    changes = []
    for word in words:
        if word.key in fields:
            changes.append(_change(fight, fields[word.key], word))
        elif word.key in given:
            rule = declared[word.key].arg.only_once
            raise Unreadable(f"{word.key} is given twice{f': {rule}' if rule else ''}")
        elif word.key and word.operator != "=":
            raise Unreadable(f"{word.key} takes =, not {word.operator}")
        elif word.key:
            given[word.key] = word
    values = {
        declared[name].attribute: read(fight, name, kinds(declared[name]), word)
        for name, word in given.items()
    }
    for param in declared.values():
        if param.required and param.name not in given:
            raise Unreadable(f"{param.name} is missing. Usage: {usage(action)}")
    return values | {"changes": tuple(changes)} if settings(action) else values


def _refuse_unknown(action: type[Action], words: list[Word], fields: dict[str, Field]) -> None:
    mark = settings(action)
    if mark and mark.noun and (stray := next((w.stray_key for w in words if w.stray_key), "")):
        known = [*fields, *(param.name for param in params(action))]
        choices = f"these rules have {listed(fields, most=30) or 'none'}"
        raise Unreadable(f"there is no {mark.noun} {stray[:40]}: {choices}{nearest(stray, known)}")


def _kind(action: type[Action], param: Param) -> Kind[Any]:
    kind = UNITS if param.arg.each else param.arg.kind
    return UNITS_PRESENT if kind is UNITS and not action.prepares else kind


def _places(action: type[Action]) -> list[Param]:
    return [param for param in params(action) if not param.arg.keyed]


def _place(action: type[Action], words: list[Word], keys: list[str]) -> dict[str, Word]:
    """Give each word that has no key to the next positional argument."""
    places, given = _places(action), {}
    for index, word in enumerate(words):
        param = places[index] if index < len(places) else None
        if word.stray_key and (param is None or not param.required):
            hint = nearest(word.stray_key, keys) or f". Usage: {usage(action)}"
            raise Unreadable(f"{action.verb} has no field {word.stray_key[:40]}{hint}")
        if param is None:
            raise Surplus(f"{word.text[:40]} is one word too many. Usage: {usage(action)}")
        if param.arg.rest and len(words) > index + 1:
            if stray := next((w.stray_key for w in words[index + 1 :] if w.stray_key), ""):
                raise Unreadable(f"{action.verb} has no field {stray[:40]}{nearest(stray, keys)}")
            given[param.name] = Word((Item(" ".join(w.text for w in words[index:])),))
            break
        given[param.name] = word
    return given


def _change(fight: Fight, field: Field, word: Word) -> Change:
    if word.operator == "=":
        return Change(field, read(fight, field.name, field.kind, word))
    if not field.kind.steps:
        raise Unreadable(f"{field.name} is not a number, so it takes =, not {word.operator}")
    return Change(field, read(fight, field.name, field.kind.step or STEP, word), word.operator)


def read(fight: Fight, name: str, kind: Kind[Any], word: Word | str) -> Any:
    """A value of `kind`, or a refusal that says which value was wrong."""
    try:
        return kind.parse(fight, Word.of(word) if isinstance(word, str) else word)
    except Unreadable as error:
        if kind.names_itself:
            raise
        raise Unreadable(f"{name} {error.reason}") from None
