"""How each part of an effect is typed. None of it is ever evaluated: each is matched or refused."""

import re
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from tracker.engine.effects import bars, catalogue, triggers
from tracker.engine.effects.uses import prices
from tracker.engine.errors import Refusal, Unreadable, nearest
from tracker.engine.language import parser
from tracker.engine.language.names import MAX_NAME, fold
from tracker.engine.language.words import Word
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.effect import MOMENTS, PERIODS, Cost, On, Sum, Uses
from tracker.engine.ruleset.kinds import Kind, Text
from tracker.engine.state.fight import Fight, Unit
from tracker.engine.text import UnitId, excerpt, listed

MOST_WORDS = 20
OTHER_WORDS = {"exchange": "round", "scene": "fight", "encounter": "fight", "conflict": "fight"}


def _one_of(typed: str, known: Iterable[str], choices: str = "") -> str:
    spelt = {catalogue.key(word): word for word in known}
    if word := spelt.get(catalogue.key(typed)):
        return word
    choices = choices or listed(spelt.values(), "or", most=40)
    raise Unreadable(f"has no {excerpt(typed)}: it takes {choices}{nearest(typed, spelt.values())}")


class Name(Text):
    def __init__(self) -> None:
        known = lambda fight: (each.name for each in catalogue.known(fight).effects.values())  # noqa: E731
        super().__init__(MAX_NAME, empty=False, hint="NAME", known=known)

    def parse(self, fight: Fight, word: Word) -> str:
        name = super().parse(fight, word)
        if re.search("[,;]", name):
            raise Unreadable("cannot hold a comma or a semicolon, which part a list of traits")
        found = catalogue.known(fight).effects.get(catalogue.key(name))
        return found.name if found else name


class Amount(Kind[Sum]):
    hint = "N"

    def parse(self, fight: Fight, word: Word) -> Sum:
        return Sum.read(word.text)

    def candidates(self, fight: Fight) -> Sequence[str]:
        return ("1", "2", "rank", "-1", "-2", "-rank")


class Naming(Kind[Sum]):
    """For a change that takes a word."""

    hint = "NAME"

    def __init__(self, known: Callable[[Fight], Iterable[str]]) -> None:
        self.known = known

    def parse(self, fight: Fight, word: Word) -> Sum:
        return Sum(word=_one_of(word.text.strip(), self.known(fight)))

    def candidates(self, fight: Fight) -> Sequence[str]:
        return list(self.known(fight))


class Words(Kind[On]):
    """`attacked,melee|ranged`, or as one would say it: `attacked and melee or ranged`."""

    hint = "WORDS"

    def parse(self, fight: Fight, word: Word) -> On:
        sorts = {"moment": MOMENTS, **fight.rules.on_words(fight)}
        known = [each for words in sorts.values() for each in words]
        parts = (part for part in re.split(r",| and ", fold(word.text)) if part.strip())
        typed = [re.split(r"\|| or ", part) for part in parts]
        if sum(map(len, typed)) > MOST_WORDS:
            raise Unreadable(f"takes at most {MOST_WORDS} words")
        choices = "; ".join(listed(words, "or", most=12) for words in sorts.values())
        groups = (dict.fromkeys(_one_of(w.strip(), known, choices) for w in g) for g in typed)
        on = tuple(dict.fromkeys(map(tuple, groups)))
        for words in (MOMENTS[1:], *fight.rules.on_words(fight).values()):
            alike = [set(group) for group in on if set(group) <= set(words)]
            if len(alike) > 1 and not set.intersection(*alike):
                a, b = (min(each) for each in alike[:2])
                raise Unreadable(f"needs {a} and {b} at once, which never is: {a}|{b} is either")
        limits = {**{moment: (moment,) for moment in MOMENTS[1:]}, **fight.rules.on_limits}
        held = [{at for each in group for at in limits.get(each, MOMENTS)} for group in on]
        if held and not set.intersection(*held):
            limited = ("|".join(g) for g, at in zip(on, held, strict=True) if at != set(MOMENTS))
            raise Unreadable(f"needs {listed(limited)} at once, which never is")
        return on

    def show(self, fight: Fight, value: On) -> str:
        return ",".join("|".join(group) for group in value)

    def candidates(self, fight: Fight) -> Sequence[str]:
        sorts = list(fight.rules.on_words(fight).values())
        pairs = [f"{moment},{word}" for moment in MOMENTS[1:4] for word in next(iter(sorts), ())]
        return [*MOMENTS, *pairs, *(word for words in sorts for word in words)]


class Barred(Kind[str]):
    hint = "VERB"

    def parse(self, fight: Fight, word: Word) -> str:
        return _one_of(word.text.strip(), self.candidates(fight))

    def candidates(self, fight: Fight) -> Sequence[str]:
        return bars.barrable(fight)


def rehearsed(fight: Fight, command: str) -> Action:
    """An effect's command, read for a bearer that stands in."""
    bearer = Unit(UnitId(max(fight.units, default=0) + 1), "self", "")
    cast = replace(fight, units={bearer.id: bearer, **fight.units})
    return parser.parse(cast, triggers.spelt_out(command, bearer.name, 1)).action


class Command(Text):
    """It is read now, so that a slip shows while it can be mended."""

    def __init__(self) -> None:
        super().__init__(500, hint="COMMAND")

    def parse(self, fight: Fight, word: Word) -> str:
        text = super().parse(fight, word)
        if not text:
            return text
        if (verb := text.split()[0].lower()) not in triggers.VERBS:
            raise Unreadable(f"takes {listed(triggers.VERBS, 'or')}, not {excerpt(verb)}")
        try:
            rehearsed(fight, text)
        except Refusal as refusal:
            raise Unreadable(f"cannot be read: {refusal.reason}") from None
        return text

    def candidates(self, fight: Fight) -> Sequence[str]:
        steps = (f"set self {name}-=1" for name in prices(fight) if _is_field(fight, name))
        return ["dmg self 1", "dmg self rank", "dmg self 1d6", "heal self 1", *steps]


def _is_field(fight: Fight, name: str) -> bool:
    return any(field.name == name for field in fight.modules[-1].fields(fight))


class Price(Kind[Cost]):
    """`strain:3`, or `3 strain`."""

    hint = "COUNTER:N"

    def parse(self, fight: Fight, word: Word) -> Cost:
        counter, colon, amount = word.text.partition(":")
        if not colon:
            amount, _, counter = word.text.strip().rpartition(" ")
        if not prices(fight):
            raise Unreadable("needs a counter to pay with: counter NAME makes one")
        cost = Cost(_one_of(counter.strip(), prices(fight)), Sum.read(amount or "1"))
        if cost.amount.at(1) < 1:
            raise Unreadable(f"takes 1 or more, not {cost.amount}: it is paid the way that hurts")
        return cost

    def candidates(self, fight: Fight) -> Sequence[str]:
        return [f"{name}:{amount}" for name in prices(fight) for amount in (1, 2, 3)]


class HowOften(Kind[Uses]):
    """`1/round`, or `1 a round`; or with the word that a game has for either period."""

    hint = "N/round|fight|session"

    def parse(self, fight: Fight, word: Word) -> Uses:
        count, _, per = re.sub(" (a|per) ", "/", fold(word.text)).partition("/")
        per = OTHER_WORDS.get(per.strip(), per.strip())
        for period in PERIODS:
            if per == period and (uses := Uses(Sum.read(count), period)).count.at(1) > 0:
                return uses
        raise Unreadable(f"takes 1/round, 2/fight, 1/session or the like, not {excerpt(word.text)}")

    def candidates(self, fight: Fight) -> Sequence[str]:
        return [f"{count}/{period}" for count in (1, 2, "rank") for period in PERIODS]
