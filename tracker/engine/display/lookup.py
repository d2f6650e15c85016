"""All that can be looked up in a fight, and which of it some text names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from tracker.engine.effects import catalogue, wording
from tracker.engine.house_rules import counters
from tracker.engine.house_rules.unit_notes import NOTES
from tracker.engine.language.names import words
from tracker.engine.ruleset.action import Action, figures_of, params
from tracker.engine.ruleset.card import Topic
from tracker.engine.ruleset.effect import Effect
from tracker.engine.state.fight import Fight

WEAPON, COUNTER, OPTION, NOTE, GENERAL = "weapon", "counter", "house rule", "notes", "general"
ONLY_SOUGHT = (OPTION, NOTE)
"""Their names, such as `dice` or a unit's, are all over the screen in other senses."""
NOTHING = ("", "None")
LONGEST_NAME = 8
"""In words."""

COMMON = {
    "durations": "A condition lasts until it is taken off, unless it is given an end. turns=N ends "
    "when its bearer has finished N more turns, which is what most rules mean. until=UNIT ends as "
    "that unit's next turn begins. rolls=N ends when it has changed N rolls. rounds=N counts down "
    "at the top of each round, so rounds=1 can run out before the bearer acts. lasts=fight ends "
    "with the fight. In the roster, a bare number in brackets is rounds.",
    "hidden": "The unit is in the fight, but the players' screen shows no sign of it. They read "
    "only what it does to those that they can see. H reveals it, and :hide hides another.",
    "reserve": "The unit is prepared but absent: it has no turn, and the players see no sign of "
    "it. I brings it in, as any latecomer. Give a unit reserve=yes to hold it back.",
    "forcing": "You have the last word. When a rule blocks an action, press ! straight after the "
    "refusal to force it, or type ! before the command. Your log notes that. Force cannot supply "
    "what an action works on, such as a target. e sets any value, and checks no rule.",
    "odds": "Beside an action are its chance and, if it harms, its average harm. They are exact, "
    "and count every effect that applies by itself, but none that has yet to be offered. :odds "
    "gives them for any command or dice, and rolls nothing.",
    "surprised": "The unit loses its first turn.",
}


def topics(fight: Fight, library: Iterable[Topic] = ()) -> list[Topic]:
    """The fight's own come first, and a name that it knows is not taken from the library."""
    known = catalogue.known(fight)
    ruled = [topic for module in fight.modules for topic in module.topics(fight)]
    effects = [of_effect(fight, effect) for effect in known.effects.values()]
    found = _merged([*effects, *ruled], known.own.keys())
    found += [*_gear(fight, found), *_counters(fight)]
    taken = {catalogue.key(topic.name) for topic in found}
    spare = [*library, *(Topic(name, GENERAL, text) for name, text in COMMON.items())]
    found += [topic for topic in spare if catalogue.key(topic.name) not in taken]
    return [*found, *_options(fight), *_notes(fight)]


def of_effect(fight: Fight, effect: Effect) -> Topic:
    own = catalogue.key(effect.name) in catalogue.known(fight).own
    text = wording.what_it_does(fight, effect) if own else wording.summary(fight, effect)
    return Topic(effect.name, effect.kind, text)


def _merged(found: Iterable[Topic], overruled: Iterable[str]) -> list[Topic]:
    """The rules may say more of an effect than its row does, unless the GM has rewritten it."""
    merged: dict[tuple[str, str], Topic] = {}
    rewritten = set(overruled)
    for topic in found:
        key = catalogue.key(topic.name)
        slot = key, "" if key in rewritten else topic.kind
        first = merged.setdefault(slot, topic)
        if key not in rewritten and topic.text not in first.text:
            both = topic.text if first.text in topic.text else f"{first.text}\n{topic.text}"
            merged[slot] = replace(first, text=both)
    return list(merged.values())


def _gear(fight: Fight, rules: Sequence[Topic]) -> Iterator[Topic]:
    """Each with its figures, unless the rules tell of it already."""
    told = {(catalogue.key(topic.name), topic.kind) for topic in rules}
    for name, define in {**_weapons(fight), **fight.rules.gear(fight)}.items():
        if (catalogue.key(name), define.verb) in told:
            continue
        figures = {**define.assumed(fight), **figures_of(fight, define)}
        said = " · ".join(f"{key} {text}" for key, text in figures.items() if text not in NOTHING)
        yield Topic(name, define.verb, said)


def _weapons(fight: Fight) -> Mapping[str, Action]:
    """The stock ones too: a definition that gives only a name assumes the rest."""
    define = fight.verbs.get(WEAPON)
    if define is None or [param.name for param in params(define) if param.required] != ["name"]:
        return {}
    return {name: define(*[name]) for name in params(define)[0].arg.kind.candidates(fight)}


def _counters(fight: Fight) -> Iterator[Topic]:
    for name, tally in counters.DEFINED.of(fight).counters.items():
        whose = "The fight's clock" if tally.scope == counters.FIGHT else "Your own counter"
        yield Topic(name, COUNTER, f"{whose}: {counters.in_words(tally)}")


def _options(fight: Fight) -> Iterator[Topic]:
    for option in fight.book.options():
        now = f"It is now {option.field.shown(fight)}, and O changes it."
        yield Topic(option.name, OPTION, f"{option.field.help}. {now}")


def _notes(fight: Fight) -> Iterator[Topic]:
    for unit in fight.units.values():
        if text := NOTES.of(fight, unit.id).text:
            yield Topic(unit.name, NOTE, text)


class Glossary:
    def __init__(self, known: Iterable[Topic]) -> None:
        self._by_name: dict[str, list[Topic]] = {}
        for topic in known:
            if topic.kind not in ONLY_SOUGHT and (name := "".join(words(topic.name))):
                self._by_name.setdefault(name, []).append(topic)

    def named_in(self, text: str) -> list[Topic]:
        """In the order of the text. The longest name wins, so `Stun Damage` is not also `Stun`."""
        said, at = words(text), 0
        found: list[Topic] = []
        while at < len(said):
            for length in range(min(LONGEST_NAME, len(said) - at), 0, -1):
                name = "".join(said[at : at + length])
                if named := self._by_name.get(name) or self._by_name.get(name.removesuffix("s")):
                    found += named
                    break
            at += length
        return list(dict.fromkeys(found))
