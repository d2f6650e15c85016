"""Searching all that the library's entries say, with a slip of the finger forgiven."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress, count, repeat
from operator import contains
from string import ascii_lowercase
from weakref import WeakKeyDictionary

from msgspec import Struct

from tracker.engine.language.names import words
from tracker.engine.language.search import MOST_WORDS, SHORTEST_SLIP
from tracker.store.library import concordance
from tracker.store.library.concordance import Concordance, Postings
from tracker.store.library.index import RULE, SQUAD, UNIT, Card, key_of, unaccented
from tracker.store.library.library import VOLUME_SIZE, Draft, Library

MOST_SPELLINGS = 8
LONGEST_SLIP = 30
SHORTEST_IN_PROSE = 3
"""Nearly any text has a word that begins with a given letter or two."""
MOST_RULES_FOLLOWED = 50
SHELVES = {UNIT: 0, SQUAD: 0, RULE: 2}
IN_NAME, IN_MARKS, IN_PROSE, IN_SUMMARY = 0, 2, 5, 6
"""How far from the front a word puts an entry, by where it is found."""


class Narrowing(Struct, frozen=True):
    """An empty one lets anything through. A kind must be whole, and the others need only begin."""

    kind: str = ""
    type: str = ""
    source: str = ""


ANY = Narrowing()
_latest: WeakKeyDictionary[Library, "Finder"] = WeakKeyDictionary()


def of(library: Library) -> "Finder":
    """For the library as it is on disk now."""
    draft, was = library.reading(), _latest.get(library)
    if was is None or was.index is not draft.index:
        _latest[library] = Finder(draft, was)
    return _latest[library]


class Finder:
    """A row is an entry's place in the order of names, with units first and rules last."""

    def __init__(self, draft: Draft, earlier: "Finder | None" = None) -> None:
        self.index = index = draft.index
        known = earlier.volumes if earlier else {}
        self.volumes: dict[str, Concordance] = {
            name: known.get(name) or concordance.of_volume(draft, name)
            for name in dict.fromkeys(card.volume for card in index.cards)
        }
        rows = sorted(index.summaries(), key=lambda row: SHELVES.get(row[1].kind, 1))
        self.cards = [card for _, card, _ in rows]
        self._names, self._summaries = [row[0] for row in rows], [row[2] for row in rows]
        starts = {name: number * VOLUME_SIZE for number, name in enumerate(self.volumes)}
        self._slots: list[int | None] = [None] * (len(starts) * VOLUME_SIZE)
        """For each place of each volume, its row, unless the entry has been removed."""
        for row, card in enumerate(self.cards):
            self._slots[starts[card.volume] + card.place % VOLUME_SIZE] = row
        self._rules = [row for row, card in enumerate(self.cards) if card.kind == RULE]
        self._holding = lru_cache(MOST_WORDS + 1)(self._sought)  # a key changes only one word
        self._summarised: tuple[str, Sequence[int]] = "", range(len(rows))
        self._narrowed: tuple[Narrowing, Sequence[int]] = ANY, range(len(rows))

    def type_of(self, card: Card) -> str:
        return "".join(self.volumes[card.volume].types[card.place : card.place + 1])

    def facets(self, cards: Iterable[Card]) -> dict[str, Counter[str]]:
        """The values of each attribute of a `Narrowing`, and how many of these have each."""
        rows = [(card.kind, self.type_of(card), card.origin) for card in cards]
        names = Narrowing.__struct_fields__
        return {n: Counter(row[at] for row in rows if row[at]) for at, n in enumerate(names)}

    def _within(self, narrowing: Narrowing) -> Sequence[int]:
        if narrowing != self._narrowed[0]:
            kind, rows = key_of(narrowing.kind), list(range(len(self.cards)))
            rows = [row for row in rows if not kind or self.cards[row].kind == kind]
            for typed, told in ((narrowing.type, self.type_of), (narrowing.source, _origin)):
                values = [told(self.cards[row]) for row in rows] if typed else []
                meant = _meant(typed, set(values))
                rows = (
                    [r for r, v in zip(rows, values, strict=True) if v in meant] if typed else rows
                )
            self._narrowed = narrowing, rows
        return self._narrowed[1]

    def search(self, query: str, narrowing: Narrowing = ANY) -> list[Card]:
        """Best first: by name, then by tags, talents and weapons, then by text; and last those
        with a talent whose own entry fits."""
        rows, whole = self._within(narrowing), unaccented(key_of(query))
        if not whole:
            return [self.cards[row] for row in rows]
        wanted = list(dict.fromkeys(words(query)))[:MOST_WORDS] or [whole]
        first, *others = sorted(map(self._holding, wanted), key=len)
        far = dict(first)
        for more in others:
            far = {row: was + more[row] for row, was in far.items() if row in more}
        names, exact = self._names, self.index.exactly(query)
        for row in filter(far.__contains__, _containing(names, whole)):
            far[row] = -3 if names[row].startswith(whole) else -1 - (f" {whole}" in names[row])
        found = [*sorted(sorted(far), key=far.__getitem__), *self._bearers(whole, far)]
        if len(rows) < len(self.cards):
            found = list(filter(set(rows).__contains__, found))
        cards = list(map(self.cards.__getitem__, found))
        exact = exact if narrowing == ANY else [card for card in exact if card in cards]
        return list(dict.fromkeys([*exact, *cards])) if exact else cards

    def spellings(self, word: str) -> list[str]:
        """The word, if any entry has one that begins so, and else those that it is a slip for."""
        if not SHORTEST_SLIP <= len(word) <= LONGEST_SLIP or self._begins_any(word):
            return [word]
        slips = list(filter(self._begins_any, _edits(word)))
        slips.sort(key=lambda slip: (not self._is_whole(slip), -len(slip)))
        return [word, *slips[:MOST_SPELLINGS]]

    def warm_up(self) -> None:
        """Gather the list of all words now, so that no key waits for it."""
        _ = self.vocabulary

    @cached_property
    def vocabulary(self) -> list[str]:
        postings = (each for own in self.volumes.values() for each in (own.marks, own.prose))
        return sorted(set[str]().union(*(each.words for each in postings)))

    def _next_word(self, letters: str) -> str:
        at = bisect_left(self.vocabulary, letters)
        return "".join(self.vocabulary[at : at + 1])

    def _begins_any(self, letters: str) -> bool:
        return self._next_word(letters).startswith(letters)

    def _is_whole(self, letters: str) -> bool:
        return self._next_word(letters) == letters

    def _rows_with(self, postings: Iterable[Postings], beginnings: Sequence[str]) -> list[int]:
        """Those whose entry has a word that begins with one of these."""
        flags = "".join(f"{each.places(beginnings):0{VOLUME_SIZE}b}"[::-1] for each in postings)
        held = compress(self._slots, flags.encode().replace(b"0", b"\0"))
        return [row for row in held if row is not None]

    def _sought(self, word: str) -> dict[int, int]:
        """How far from the front it puts each row that has it. A nearer place overrides."""
        spellings, volumes = self.spellings(word), self.volumes.values()
        far = dict.fromkeys(self._in_summaries(word), IN_SUMMARY)
        if len(word) >= SHORTEST_IN_PROSE:
            far |= dict.fromkeys(self._rows_with((v.prose for v in volumes), spellings), IN_PROSE)
        marked = dict.fromkeys(self._rows_with((v.marks for v in volumes), spellings), IN_MARKS)
        far |= marked
        for slip in spellings[1:]:
            far |= {row: IN_NAME for row in marked if slip in self._names[row]}
        far |= dict.fromkeys(_containing(self._names, word), IN_NAME)
        return far

    def _in_summaries(self, word: str) -> Sequence[int]:
        """One more letter is sought only where the rest was."""
        last, rows = self._summarised
        rows = rows if last in word else range(len(self.cards))
        summaries = self._summaries
        self._summarised = word, [row for row in rows if word in summaries[row]]
        return self._summarised[1]

    def _bearers(self, whole: str, far: dict[int, int]) -> list[int]:
        if len(whole) < SHORTEST_SLIP or not self.index.rules:
            return []
        rules = [row for row in self._rules if row in far]
        if not 0 < len(rules) <= MOST_RULES_FOLLOWED:
            return []
        traits = [concordance.bearing(self.cards[row].name) for row in rules]
        bearers = self._rows_with((own.marks for own in self.volumes.values()), traits)
        return [row for row in bearers if row not in far]


def _containing(texts: Sequence[str], word: str) -> Iterator[int]:
    return compress(count(), map(contains, texts, repeat(word)))


def _origin(card: Card) -> str:
    return card.origin


def _meant(typed: str, values: set[str]) -> set[str]:
    key = key_of(typed)
    whole = {value for value in values if key_of(value) == key}
    return whole or {value for value in values if key_of(value).startswith(key)}


def _edits(word: str) -> Iterator[str]:
    """With one letter taken out, put in, changed, or swapped with the next."""
    letters, seen = {*ascii_lowercase, *word}, {word}
    for at in range(len(word)):
        before, rest = word[:at], word[at:]
        edits = [before + rest[1:], before + rest[1:2] + rest[0] + rest[2:]]
        edits += (
            before + new + rest[cut:] for new in sorted(letters) for cut in (0, 1) if rest[cut:]
        )
        yield from (each for each in edits if each not in seen)
        seen.update(edits)
