"""Reverting one old step, and rewinding to it. Each is a new step, which can be undone."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from random import Random

from msgspec.structs import replace

from tracker.engine.commands.history import REWOUND, TAKEN_BACK, Rewound, is_taken_back
from tracker.engine.errors import Blocked, Unreadable
from tracker.engine.history import revert
from tracker.engine.history.differences import differences
from tracker.engine.history.edits import Edit
from tracker.engine.language.names import fold
from tracker.engine.play import interpreter
from tracker.engine.play.performing import settle
from tracker.engine.ruleset.action import Action, Role
from tracker.engine.ruleset.frames import Decision, Done, Question
from tracker.engine.state import saved_records
from tracker.engine.state.fight import Fight
from tracker.engine.state.saved_records import Delta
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
        try:
            numbers, fight = self._taken_back(number)
        except Blocked as refusal:
            raise Tangled(
                f"{self.named(number)} cannot be taken back alone: {refusal.reason}. "
                f"rewind {number} goes back to just before it"
            ) from None
        said = f"Took back {self.named(numbers[0])}"
        said += f" and its {plural(len(numbers) - 1, 'answer')}" if numbers[1:] else ""
        return self._logged(fight, said, *((each, each) for each in numbers))

    def rewound(self, number: int) -> Fight:
        self._require(number)
        again = tuple(self._standing_after(number))
        fight = REWOUND.put(self._before(number), Rewound(again))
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

    def _before(self, number: int) -> Fight:
        before: dict[str, saved_records.Json] = {}
        for each in range(self.count, number - 1, -1):
            before |= {delta.key: delta.before for delta in self._deltas(each)}
        return saved_records.patched(self.fight, before)

    def _stands(self, number: int) -> bool:
        """A step that was taken back cancels out with the step that took it back."""
        mends = any(delta.key == TAKEN_BACK.key for delta in self.step(number).deltas)
        return not mends and not is_taken_back(self.fight, number)

    def _standing_after(self, number: int) -> Iterator[int]:
        return filter(self._stands, range(number + 1, self.count + 1))

    def _waiting(self, number: int) -> Edit | None:
        deltas = (delta for delta in self._deltas(number) if delta.key == "waiting")
        return next(iter(revert.edits_of(self.fight.book, deltas)), None)

    def _verb(self, number: int) -> type[Action] | None:
        return interpreter.verb_of(self.fight, self.step(number).commands[0])

    def _role(self, number: int) -> Role | None:
        verb = self._verb(number)
        return verb.role if verb else None

    def _question(self, number: int) -> Question | None:
        """The choice that was waiting when this step was taken."""
        fight = self._before(number)
        return fight.top.question(fight) if isinstance(fight.top, Decision) else None

    def _is_answer(self, number: int) -> bool:
        """A choice may offer an ordinary command, such as `dmg` for a wound."""
        if self._role(number) is Role.ANSWER:
            return True
        question, verb = self._question(number), self._verb(number)
        return question is not None and any(type(each) is verb for each in question.answers)

    def _answers_to(self, number: int) -> Iterator[int]:
        """The later steps that answered the rolls and choices which this one left waiting."""
        if (first := self._waiting(number)) is None:
            return
        left, interrupted = first.new, False
        for later in self._standing_after(number):
            if left == first.old[: len(left)]:
                return
            if (change := self._waiting(later)) is None:
                continue
            buried = len(change.new) > len(left) and change.new[: len(left)] == left
            if not interrupted and self._is_answer(later):
                left = change.new
                yield later
            elif buried or change.new == left:
                interrupted = buried
            else:
                return

    def _action_of(self, answer: int) -> list[int]:
        """The step that left this one's roll or choice waiting, and all of its answers.

        Empty if the passing of a turn asked, since its questions are no one action.
        """
        for earlier in filter(self._stands, range(answer - 1, 0, -1)):
            if (change := self._waiting(earlier)) is None:
                continue
            if not (change.old and self._is_answer(earlier)):
                steps = [earlier, *self._answers_to(earlier)]
                if answer in steps:
                    return [] if self._role(earlier) is Role.FLOW else steps
            if not change.old:
                break
        return []

    def _is_needed(self, number: int) -> bool:
        """Whether this step is an answer that its action cannot do without."""
        if self._role(number) is not Role.ANSWER:
            return False
        question = self._question(number)
        return question is None or not question.may_be_passed

    def _taken_back(self, number: int) -> tuple[list[int], Fight]:
        """The steps that go back with this one, so that no half of an action stands."""
        numbers = [number, *self._answers_to(number)]
        asked = self._waiting(number) if self._role(number) is Role.ANSWER else None
        needed = asked and (self._verb(number) is Done or any(map(self._is_needed, numbers)))
        if not (asked and needed and (action := self._action_of(number))):
            return numbers, self._without(numbers)
        rest = action[action.index(number) :]
        fight = self._without(rest)
        return (rest, fight) if fight.waiting == asked.old else (action, self._without(action))

    def _without(self, numbers: Sequence[int]) -> Fight:
        book = self.fight.book
        own = revert.edits_of(book, chain.from_iterable(map(self._deltas, reversed(numbers))))
        lasting = [edit for edit in own if not revert.is_fleeting(book, edit)]
        only_turns = bool(own) and (not lasting or any(map(revert.moves_the_clock, own)))
        if clashes := list(islice(self._clashes(numbers, lasting, only_turns), MOST_NAMED + 1)):
            more = ", and more" if len(clashes) > MOST_NAMED else ""
            raise Blocked("; ".join(clashes[:MOST_NAMED]) + more)
        turn_too = lasting != own and not any(self._clashes(numbers, (), True))
        fight = revert.without(self.fight, own if turn_too else lasting, turn_too=turn_too)
        for gear in fight.rules.gear(self.fight).keys() - fight.rules.gear(fight).keys():
            if holder := revert.holder_of(self.fight, gear, among=fight.units):
                raise Blocked(f"{holder} still has {gear}")
        return _checked(fight)

    def _clashes(self, numbers: Sequence[int], own: Sequence[Edit], turn: bool) -> Iterator[str]:
        """The later steps that changed one of these values or, with `turn`, anything fleeting."""
        book, keys = self.fight.book, {edit.path[0] for edit in own}
        for later in (each for each in self._standing_after(numbers[0]) if each not in numbers):
            deltas = (delta for delta in self._deltas(later) if turn or delta.key in keys)
            made = own if later > numbers[-1] else self._made_before(later, numbers, own)
            for edit in revert.edits_of(book, deltas):
                fleeting = revert.is_fleeting(book, edit)
                moved_on = turn and (fleeting or revert.moves_the_clock(edit))
                if moved_on or (not fleeting and any(map(edit.overlaps, made))):
                    yield f"{self.named(later)} changed {revert.value_name(self.fight, edit)}"
                    break

    def _made_before(self, later: int, numbers: Sequence[int], own: Sequence[Edit]) -> list[Edit]:
        """A step in the middle of an action clashes only with what the action had done by then."""
        deltas = chain.from_iterable(self._deltas(each) for each in numbers if each < later)
        made = revert.edits_of(self.fight.book, deltas)
        return [edit for edit in own if any(map(edit.overlaps, made))]

    def _logged(self, fight: Fight, said: str, *runs: tuple[int, int]) -> Fight:
        changes = list(differences(self.fight, fight))
        if len(changes) > MOST_DETAILS:
            changes[MOST_DETAILS - 1 :] = [f"and {len(changes) - MOST_DETAILS + 1} more"]
        fight = replace(fight, lines=()).say(said, secret=True)
        for change in changes:
            fight = fight.say(change, "detail", secret=True)
        return TAKEN_BACK.change(fight, runs=(*TAKEN_BACK.of(fight).runs, *runs))


def _checked(fight: Fight) -> Fight:
    with interpreter.plain_refusals(fight):
        if not fight.units and fight.live:
            raise Blocked("the fight would go on with nobody in it")
        if any(unit not in fight.units for frame in fight.waiting for unit in frame.units()):
            raise Blocked("what is waiting needs a unit that would be gone")
        names = [fold(unit.name) for unit in fight.units.values()]
        if len(set(names)) < len(names):
            raise Blocked("two units would have one name")
        for module in fight.modules:
            if fault := module.fault(fight):
                raise Blocked(f"the rules do not allow the result ({fault})")
        if fight.live and not fight.waiting:
            fight = settle(fight.rules.tidy(fight), Random(0).choice)
    return fight
