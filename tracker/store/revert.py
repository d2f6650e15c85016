"""Reverting one old step, and rewinding to it. Each is a new step, which can be undone."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from random import Random

from msgspec.structs import replace

from tracker.engine import commander, records, revision
from tracker.engine.commands.history import REWOUND, TAKEN_BACK, Rewound, is_taken_back
from tracker.engine.edits import Edit
from tracker.engine.errors import Blocked, Unreadable
from tracker.engine.fight import Fight
from tracker.engine.play import settle
from tracker.engine.records import Delta
from tracker.engine.text import plural
from tracker.store.history import Step
from tracker.store.migrations import migrated

MOST_NAMED = 4
MOST_DETAILS = 12


class Tangled(Blocked):
    """The step cannot be taken back alone. Rewinding to it is the way left."""


class Past:
    """The steps that led to `fight`, numbered from 1."""

    def __init__(self, fight: Fight, count: int, step: Callable[[int], Step]) -> None:
        self.fight, self.count, self.step = fight, count, step

    def named(self, number: int) -> str:
        typed = "; ".join(self.step(number).commands)
        return f"step {number} ({typed if len(typed) <= 60 else typed[:59] + '…'})"

    def reverted(self, number: int) -> Fight:
        self._require(number)
        if is_taken_back(self.fight, number):
            raise Blocked(f"{self.named(number)} has been taken back already")
        numbers = [number, *self._answers_to(number)]
        try:
            fight = self._without(numbers)
        except Blocked as refusal:
            raise Tangled(
                f"{self.named(number)} cannot be taken back alone: {refusal.reason}. "
                f"rewind {number} goes back to just before it"
            ) from None
        said = f"Took back {self.named(number)}"
        said += f" and its {plural(len(numbers) - 1, 'answer')}" if numbers[1:] else ""
        return self._logged(fight, said, *((each, each) for each in numbers))

    def rewound(self, number: int) -> Fight:
        self._require(number)
        before: dict[str, records.Json] = {}
        for each in range(self.count, number - 1, -1):
            before |= {delta.key: delta.before for delta in self._deltas(each)}
        fight = records.patched(self.fight, before)
        again = tuple(self._standing_after(number))
        fight = REWOUND.put(fight, Rewound(again))
        said = f"Rewound to before {self.named(number)}"
        said += f"; {len(again)} later to replay" if again else ""
        return self._logged(fight, said, (number, self.count))

    def _require(self, number: int) -> None:
        if number > self.count:
            raise Unreadable(f"there is no step {number}: the fight has {self.count}")

    def _deltas(self, number: int) -> Iterator[Delta]:
        step = self.step(number)
        for key, before, after in ((d.key, d.before, d.after) for d in step.deltas):
            yield Delta(key, migrated(key, before, step.format), migrated(key, after, step.format))

    def _standing_after(self, number: int) -> Iterator[int]:
        """A later step that was taken back cancels out with the step that took it back."""
        for later in range(number + 1, self.count + 1):
            mends = any(delta.key == TAKEN_BACK.key for delta in self.step(later).deltas)
            if not mends and not is_taken_back(self.fight, later):
                yield later

    def _waiting(self, number: int) -> Edit | None:
        deltas = (delta for delta in self._deltas(number) if delta.key == "waiting")
        return next(iter(revision.edits_of(self.fight.book, deltas)), None)

    def _answers_to(self, number: int) -> Iterator[int]:
        """The later steps that answered the rolls and choices which this one left waiting."""
        if (first := self._waiting(number)) is None:
            return
        left = first.new
        for later in self._standing_after(number):
            if left == first.old[: len(left)]:
                return
            if change := self._waiting(later):
                if not commander.is_answer(self.fight, self.step(later).commands[0]):
                    return
                left = change.new
                yield later

    def _without(self, numbers: Sequence[int]) -> Fight:
        book = self.fight.book
        own = revision.edits_of(book, chain.from_iterable(map(self._deltas, reversed(numbers))))
        lasting = [edit for edit in own if not revision.is_fleeting(book, edit)]
        only_turns = bool(own) and (not lasting or any(map(revision.moves_the_clock, own)))
        if clashes := list(islice(self._clashes(numbers, lasting, only_turns), MOST_NAMED + 1)):
            more = ", and more" * (len(clashes) > MOST_NAMED)
            raise Blocked("; ".join(clashes[:MOST_NAMED]) + more)
        turn_too = lasting != own and not any(self._clashes(numbers, (), True))
        fight = revision.without(self.fight, own if turn_too else lasting, turn_too=turn_too)
        for gear in fight.rules.gear(self.fight).keys() - fight.rules.gear(fight).keys():
            if holder := revision.holder_of(self.fight, gear, among=fight.units):
                raise Blocked(f"{holder} still has {gear}")
        return _checked(fight)

    def _clashes(self, numbers: Sequence[int], own: Sequence[Edit], turn: bool) -> Iterator[str]:
        """The later steps that changed one of these values or, with `turn`, anything fleeting."""
        book, keys = self.fight.book, {edit.path[0] for edit in own}
        for later in (each for each in self._standing_after(numbers[0]) if each not in numbers):
            deltas = (delta for delta in self._deltas(later) if turn or delta.key in keys)
            for edit in revision.edits_of(book, deltas):
                fleeting = revision.is_fleeting(book, edit)
                moved_on = turn and (fleeting or revision.moves_the_clock(edit))
                if moved_on or (not fleeting and any(map(edit.overlaps, own))):
                    yield f"{self.named(later)} changed {revision.value_name(self.fight, edit)}"
                    break

    def _logged(self, fight: Fight, said: str, *runs: tuple[int, int]) -> Fight:
        changes = list(revision.differences(self.fight, fight))
        if len(changes) > MOST_DETAILS:
            changes[MOST_DETAILS - 1 :] = [f"and {len(changes) - MOST_DETAILS + 1} more"]
        fight = replace(fight, lines=()).say(said, secret=True)
        for change in changes:
            fight = fight.say(change, "detail", secret=True)
        return TAKEN_BACK.change(fight, runs=(*TAKEN_BACK.of(fight).runs, *runs))


def _checked(fight: Fight) -> Fight:
    with commander.plain_refusals(fight):
        if not fight.units and fight.live:
            raise Blocked("the fight would go on with nobody in it")
        if any(unit not in fight.units for frame in fight.waiting for unit in frame.units()):
            raise Blocked("what is waiting needs a unit that would be gone")
        names = [unit.name.casefold() for unit in fight.units.values()]
        if len(set(names)) < len(names):
            raise Blocked("two units would have one name")
        for module in fight.modules:
            if fault := module.fault(fight):
                raise Blocked(f"the rules do not allow the result ({fault})")
        if fight.live and not fight.waiting:
            fight = settle(fight.rules.tidy(fight), Random(0).choice)
    return fight
