"""What commands need from beyond their own encounter: the library, and other encounters."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from tracker.engine.commands.history import NeedsSave
from tracker.engine.commands.library import Forget, Keep, Load
from tracker.engine.commands.party import Party
from tracker.engine.commands.roll import RollDice
from tracker.engine.commands.roster import Add, find_model
from tracker.engine.commands.setting import Set
from tracker.engine.commands.tags import Untag
from tracker.engine.effects import defining, parts
from tracker.engine.errors import Ambiguous, Blocked, Refusal, Unreadable
from tracker.engine.house_rules import copying, counter_command, counters
from tracker.engine.language import names, words
from tracker.engine.language.parser import Command, find_verb, settable
from tracker.engine.play import interpreter
from tracker.engine.ruleset.action import Action, Role, params
from tracker.engine.ruleset.effect import FORMATION
from tracker.engine.ruleset.fields import Change
from tracker.engine.state.fight import Fight
from tracker.formats.profile_to_unit import change_of
from tracker.store import campaigns, folders, head
from tracker.store.errors import StoreError
from tracker.store.library import house_rules, keep_and_forget, rules_text
from tracker.store.library.contents import Stock
from tracker.store.library.house_rules import Adopt
from tracker.store.library.index import COUNTER, DEFINITIONS, Card, Index, key_of
from tracker.store.library.library import Draft, library_in

A_NAME = r"\w+(?:-\w+)*"
NOT_GIVING = (NeedsSave, RollDice, Untag, Adopt, counter_command.Define)


class Supplier:
    def __init__(self, folder: Path, name: str, campaign: Callable[[], str] = str) -> None:
        """For the encounter of this folder and name. `campaign` says which it is in just now."""
        self.folder, self.name, self.campaign = folder, name, campaign
        self._open = ExitStack()
        self._draft: Draft | None = None

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Save all that is done to the library inside as one commit, or none of it."""
        try:
            with self._open:
                yield
        finally:
            self._draft = None

    def _library(self, fight: Fight, *, editing: bool = False) -> Draft:
        library = library_in(self.folder.parent, fight.rules.key)
        if editing and self._draft is None:
            self._draft = self._open.enter_context(library.editing())
        return self._draft or library.reading()

    # Taking

    def read(self, fight: Fight, line: str) -> tuple[Fight, Command]:
        """The command with all that it needs, and the fight with any gear that it names."""
        try:
            command = interpreter.read(fight, line)
        except (Unreadable, Ambiguous):
            equipped = self._equipped(fight, line)
            if equipped is fight:
                raise
            fight, command = equipped, interpreter.read(equipped, line)
        else:  # the library's Pike comes before a stock Pike, and before this fight's Pike axe
            if any(each.field.kind.names_itself for each in getattr(command.action, "changes", ())):
                with suppress(StoreError):
                    fight = self._armed(fight, _given(fight, line))
                command = interpreter.read(fight, line)
        with interpreter.plain_refusals(fight):
            action = self.supplied(fight, command.action)
            return self._with_effects(fight, action), replace(command, action=action)

    def _with_effects(self, fight: Fight, action: Action) -> Fight:
        """Define the library's effects that the command gives to a unit or to gear, and its
        counters that come with a copy."""
        names, counted = list(_effects_given(fight, action)), _counters_copied(action)
        if not (names or counted):
            return fight
        try:
            draft = self._library(fight)
            fight = house_rules.supply(draft, fight, counted, COUNTER)
            return house_rules.supply(draft, fight, names)
        except StoreError as error:  # the fight goes on without
            return fight.warn(f"The library's effects cannot be read: {error.reason}")

    def with_texts(self, before: Fight, action: Action, fight: Fight) -> Fight:
        """Lend the library's text for the talents and qualities that the command has given."""
        if not isinstance(action, Add | Set | Party):
            return fight
        units = [
            unit
            for unit, own in fight.units.items()
            if (was := before.units.get(unit)) is not own
            and (wanted := rules_text.wanted(fight, unit))
            and (was is None or wanted != rules_text.wanted(before, unit))
        ]
        if not units:
            return fight
        source = action.source if isinstance(action, Add) else None
        models = source.names(source.units) if source and len(source.units) == 1 else []
        try:
            return rules_text.lend(self._library(fight), fight, units, *models)
        except StoreError as error:
            return fight.warn(f"The library's rules text cannot be read: {error.reason}")

    def _equipped(self, fight: Fight, line: str) -> Fight:
        """Define whatever of the library's the line names, and the fight lacks."""
        split = _given(fight, line)
        fight = self._armed(fight, split)
        said = [each for word in split for each in (word.text, *re.findall(A_NAME, word.text))]
        fight = house_rules.supply(self._library(fight), fight, said, COUNTER)
        return house_rules.supply(self._library(fight), fight, said)

    def _armed(self, fight: Fight, split: Sequence[words.Word]) -> Fight:
        texts = (item.text for word in split if word.key for item in word.items)
        named = [name.strip() for text in texts for name in (text, *text.split(","))]
        for text in named:
            lacking = key_of(text) not in map(key_of, fight.rules.gear(fight))
            if lacking and (define := self._library(fight).gear(text)):
                command = interpreter.read(fight, define)
                fight = interpreter.run(self._with_effects(fight, command.action), command, None)
        return fight

    def supplied(self, fight: Fight, action: Action) -> Action:
        """The action, holding whatever it names in the saves; a form can ask it for `assumed`."""
        if isinstance(action, Party):
            return self._party(action) if action.old else self._carrying_on(fight, action)
        if isinstance(action, Load):
            draft = self._library(fight)
            own = Index([card for card in draft.index.cards if card.kind == action.verb])
            stock = draft.stock(own.find(action.entry, f"{action.noun} in the library"))
            return replace(action, entry=stock.name, text=stock.text)
        if isinstance(action, Add) and action.model is not None:
            draft = self._library(fight)
            if card := _model(fight, draft.index.addable, action.model):
                return _copying(fight, action, draft.stock(card))
        return action

    def _carrying_on(self, fight: Fight, party: Party) -> Party:
        if not (campaign := self.campaign()):
            raise Unreadable("this fight is in no campaign, so say where from: party from=OLD")
        if not (last := campaigns.last_played(self.folder, campaign, fight.rules.key)):
            raise Blocked(f"no other {fight.rules.title} fight of {campaign} has a party")
        return replace(party, old=last[0], source=last[1].fight, carries_on=party.units is None)

    def _party(self, party: Party) -> Party:
        known = folders.by_name(self.folder.parent)
        others = [name for name, folder in known.items() if folder != self.folder]
        if any(names.fold(name) == names.fold(party.old) for name in known.keys() - others):
            raise Blocked(f"{party.old} is this encounter: name the one that they come from")
        name = names.pick(party.old, others, "encounter")
        return replace(party, old=name, source=head.of(known[name]).fight)

    # Giving

    def change(self, fight: Fight, action: Keep | Forget) -> str:
        """Change the library, and say how."""
        if isinstance(action, Forget):
            return keep_and_forget.forget(self._library(fight, editing=True), action.entry)
        with interpreter.plain_refusals(fight):
            stocks = list(keep_and_forget.stocks_of(fight, action, self.name))
        return keep_and_forget.keep(
            self._library(fight, editing=True), stocks, replace=action.replace
        )


def _given(fight: Fight, line: str) -> list[words.Word]:
    """The words after the verb, or none if they cannot be told apart."""
    with suppress(Refusal):
        action, rest = find_verb(fight, line.strip().lstrip("! "))
        keys = {*settable(fight, action), *(param.name for param in params(action)), FORMATION}
        return list(words.split(rest, keys - {"from", "name", "as", "gear"}))
    return []


def _effects_given(fight: Fight, action: Action) -> Iterator[str]:
    """The rules give their own effects with no command naming them, so the library's versions of
    those come with a fight's first unit."""
    if action.role is not Role.GM or action.verbatim or isinstance(action, NOT_GIVING):
        return
    if isinstance(action, defining.Define):
        yield from [action.name] if action.also else ()
        for command in filter(None, (action.each_turn, action.does)):
            yield from _effects_given(fight, parts.rehearsed(fight, command))
        return
    yield from copying.named_in(action)
    if isinstance(source := getattr(action, "source", None), Fight):
        yield from copying.named_by(source, list(source.units))
    if isinstance(action, Add | Party) and not fight.units:
        yield from (effect.name for effect in fight.rules.effects(fight))


def _counters_copied(action: Action) -> list[str]:
    """A copy has only its own share of each. The library says who else has it."""
    source = action.source if isinstance(action, Add) else None
    return list(counters.DEFINED.of(source).counters) if source else []


def _model(fight: Fight, index: Index, typed: str) -> Card | None:
    """An entry of just that name; else None for a unit of the fight; else an entry that fits."""
    if not index.exactly(typed):
        try:
            find_model(fight, typed)
        except Refusal as refusal:
            here = isinstance(refusal, Ambiguous) or not index.hint(typed)
            if here and not index.fitting(typed):
                reason = refusal.reason.replace("no unit", "no library entry or unit", 1)
                raise type(refusal)(reason) from None
        else:
            return None
    return index.find(typed, "library entry or unit")


def _copying(fight: Fight, add: Add, stock: Stock) -> Action:
    if stock.kind in DEFINITIONS:
        if (
            [key_of(name) for name in add.names] != [key_of(stock.name)]
            or add.copies
            or add.changes
        ):
            raise Unreadable(f"{stock.name} is a definition, so it takes its own name and no more")
        return Adopt(stock.name, stock.fight(fight.book))
    if stock.text:
        raise Unreadable(f"{stock.name} is no unit: {stock.kind} from={words.quote(stock.name)}")
    if stock.command:
        if len(add.names) != 1 or add.copies or add.changes:
            raise Unreadable(f"{stock.name} is a {stock.kind}, so it takes one name and no more")
        return keep_and_forget.renamed(
            fight, interpreter.read(fight, stock.command).action, add.names[0]
        )
    source = stock.fight(fight.book)
    fields = {own.name: own for own in counters.unit_fields(source)} | settable(fight, type(add))
    typed = {change.field.name for change in add.changes if change.operator == "="}
    given: list[Change] = [
        change_of(fight, fields[name], text)
        for name, text in stock.given.items()
        if name in fields and name not in typed
    ]
    return replace(add, source=source, changes=(*given, *add.changes))
