"""The `effect` command."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from tracker.engine.effects import catalogue, parts, wording
from tracker.engine.effects.catalogue import DEFINED, Defined
from tracker.engine.errors import Blocked, Unreadable, refuse_if
from tracker.engine.ruleset.action import Action, Arg, Settings
from tracker.engine.ruleset.effect import (
    CONDITION,
    FORMATION,
    KINDS,
    MOMENTS,
    MOVING,
    Clause,
    Cost,
    Effect,
    On,
    Uses,
)
from tracker.engine.ruleset.fields import Change, Field
from tracker.engine.ruleset.kinds import YES_NO, Choice, Kind, Several, Text
from tracker.engine.state.fight import Fight
from tracker.engine.text import listed

MOST_CLAUSES = 10
AMOUNT, COMMAND = parts.Amount(), parts.Command()


def _changeable(fight: Fight) -> list[Field]:
    return [
        Field(
            name,
            parts.Naming(each.words) if each.words else AMOUNT,
            each.help,
            get=lambda *_: None,
            put=lambda fight, *_: fight,
        )
        for name, each in fight.rules.changes.items()
    ]


def _part(kind: Kind[Any], help: str) -> Arg:
    return Arg(kind, help, keyed=True)


class Define(Action, frozen=True):
    """Write an effect: what a condition, talent, quality or formation of that name does."""

    verb = "effect"
    title = "Write an effect"

    name: Annotated[str, Arg(parts.Name(), "New, or one to write again", rest=True)]
    on: Annotated[On, _part(parts.Words(), "When it counts; all of the words must hold")] = ()
    changes: Annotated[tuple[Change, ...], Settings(_changeable, "change")] = ()
    bars: Annotated[tuple[str, ...], _part(Several(parts.Barred()), "What it cannot do")] = ()
    each_turn: Annotated[str, _part(COMMAND, "Done as its bearer's turn begins")] = ""
    does: Annotated[str, _part(COMMAND, "Done when it is used")] = ""
    ask: Annotated[bool | None, _part(YES_NO, "It is offered, and does not apply by itself")] = None
    price: Annotated[Cost | None, Arg(parts.Price(), "Paid each time", keyed=True, name="cost")] = (
        None
    )
    uses: Annotated[Uses | None, _part(parts.HowOften(), "How often it can be used")] = None
    kind: Annotated[str | None, _part(Choice(*KINDS), "A formation is taken by a squad")] = None
    text: Annotated[str | None, _part(Text(2000), "In your own words")] = None
    also: Annotated[bool, _part(YES_NO, "Add this to what it does already")] = False
    remove: Annotated[bool, _part(YES_NO, "Forget it")] = False
    judged: Annotated[bool, _part(YES_NO, "You are asked if it fits, for an NPC too")] = False

    def _asks(self, fight: Fight) -> bool:
        """Unless told, what would spend a player's points or session is offered. A counter of
        the GM's own, such as ammo, just runs down."""
        if self.ask is not None:
            return self.ask
        ruled = {name for each in (fight.rules, *fight.book.addons) for name in each.prices(fight)}
        is_dear = (self.price and self.price.counter in ruled) or (
            self.uses and self.uses.per == "session"
        )
        return self.judged or bool(is_dear and self.changes and not self.each_turn)

    def _clause(self, fight: Fight) -> Clause:
        changes = {change.field.name: change.value for change in self.changes}
        bars = tuple(dict.fromkeys(self.bars))
        return Clause(
            self.on,
            tuple(changes.items()),
            *(bars, self.each_turn, self.does, self._asks(fight), self.price, self.uses),
            self.judged,
        )

    def _effect(self, fight: Fight) -> Effect:
        old, clause = (
            catalogue.known(fight).effects.get(catalogue.key(self.name)),
            self._clause(fight),
        )
        if fault := next(_faults(fight, clause), None):
            raise Unreadable(fault)
        if self.also and old is None:
            raise Blocked(f"there is no effect called {self.name} to add to: leave out also")
        base = old if old and self.also else Effect(self.name, old.kind if old else CONDITION)
        clauses = tuple(dict.fromkeys((*base.clauses, *([clause] if clause != Clause() else []))))
        if len(clauses) > MOST_CLAUSES:
            raise Blocked(f"an effect holds at most {MOST_CLAUSES} clauses")
        is_ours = catalogue.key(self.name) not in catalogue.known(fight).own
        text = ("" if is_ours and base.clauses else base.text) if self.text is None else self.text
        return replace(base, kind=self.kind or base.kind, text=text, clauses=clauses)

    def apply(self, fight: Fight) -> Fight:
        after = self._removed(fight) if self.remove else self._written(fight)
        if _is_formation(fight, self.name) and not _is_formation(after, self.name):
            after = catalogue.stand_down(after, self.name)
        refuse_if(not fight.rules.fault(fight) and after.rules.fault(after))
        return after

    def _written(self, fight: Fight) -> Fight:
        effect = self._effect(fight)
        line = f"{effect.name}: {wording.what_it_does(fight, effect)}"
        fight = catalogue.define(fight, effect).say(line, secret=True)
        if any(clause.cost and clause.changes and not clause.ask for clause in effect.clauses):
            return fight.say("It is paid for whenever it fits: ask=yes offers it", secret=True)
        return fight

    def _removed(self, fight: Fight) -> Fight:
        own, gone = DEFINED.of(fight).effects, catalogue.key(self.name)
        if gone not in own:
            raise Blocked(f"you have written no effect called {self.name}")
        fight = DEFINED.put(fight, Defined({k: each for k, each in own.items() if k != gone}))
        now = (
            "is as the rules have it"
            if catalogue.known(fight).find(self.name)
            else "is only a word"
        )
        return fight.say(f"{self.name} {now} again", secret=True)

    def outlook(self, fight: Fight) -> str:
        return "" if self.remove else wording.what_it_does(fight, self._effect(fight))

    def asked(self, fight: Fight) -> Sequence[str]:
        rest = ("bars", "each-turn", "does", "ask", "cost", "uses", "kind", "text")
        return ("name", "on", *fight.rules.changes, *rest, "also", "remove")

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        old = catalogue.known(fight).effects.get(catalogue.key(self.name))
        ask = YES_NO.show(fight, self._asks(fight))
        return {"on": "rolls", "ask": ask, "kind": old.kind if old else CONDITION}


def _is_formation(fight: Fight, name: str) -> bool:
    effect = catalogue.known(fight).effects.get(catalogue.key(name))
    return effect is not None and effect.kind == FORMATION


def _faults(fight: Fight, clause: Clause) -> Iterator[str]:
    """What would make a clause do nothing, or less than it seems to say."""
    acts = clause.changes or clause.does
    if clause.on and not (acts or clause.bars):
        yield "on says when a change, bars or does counts, and none is given"
    if (clause.ask and not acts) or (clause.ask and clause.each_turn):
        yield "ask offers a change or does, and not bars or each-turn"
    if clause.judged and not clause.ask:
        yield "judged asks whether it fits, and ask=no would not"
    if (clause.cost or clause.uses) and not (acts or clause.each_turn):
        yield "cost and uses are paid for a change, each-turn or does, and none is given"
    named = [group for group in clause.on if set(group) <= set(MOMENTS[1:])]
    for name, _ in clause.changes:
        moments = fight.rules.changes[name].moments
        if moments[0] == MOVING:
            if clause.on or ((clause.cost or clause.uses) and not clause.ask):
                yield f"{name} holds all the time, so it takes no on, and a cost or uses needs ask"
        elif idle := next((group for group in named if not set(group) & set(moments)), None):
            yield f"{name} changes nothing on {idle[0]}: it counts on {listed(moments, 'or')}"
