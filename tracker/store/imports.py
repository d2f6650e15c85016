"""Importing files: what each holds goes to a library, or becomes an encounter."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from random import Random
from shlex import quote
from typing import NamedTuple

from msgspec import Struct

from tracker import rules
from tracker.engine.commands.history import NeedsSave
from tracker.engine.commands.library import GEAR, Keep
from tracker.engine.display.panes import counters_of
from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.language import parser, words
from tracker.engine.play import interpreter
from tracker.engine.rulebook import Rulebook
from tracker.engine.ruleset.kinds import NAME
from tracker.engine.ruleset.profiles import Profile
from tracker.engine.state.fight import Fight
from tracker.engine.text import clean, listed, plural
from tracker.formats import file_kinds, folders, script
from tracker.formats.maps_and_tables import Document
from tracker.formats.profile_to_unit import Built, build, scratch
from tracker.paths import expanded
from tracker.store import export
from tracker.store.errors import guarded
from tracker.store.library import contents, finder, house_rules, keep_and_forget
from tracker.store.library.contents import Stock
from tracker.store.library.index import COUNTER, EFFECT, key_of
from tracker.store.library.library import Draft, Library
from tracker.store.saves import Saves
from tracker.store.supplier import Supplier

Progress = Callable[[str, int, int], None]
"""Is told a file's name, how many of its records are done, and how many it has. To stop the
import, it may raise: no part of that file is then saved."""

PROGRESS_EVERY = 25
MOST_SHARED = 10


class FileReport(Struct):
    """`refused` says why none of the file could be used."""

    file: str
    refused: str = ""
    form: str = ""
    rules: str = ""
    encounter: str = ""
    added: dict[str, int] = {}
    replaced: int = 0
    known: int = 0
    left_out: list[str] = []
    fields_left_out: list[str] = []
    remarks: list[str] = []
    shared_names: int = 0

    @property
    def failed(self) -> bool:
        return bool(self.refused or (self.left_out and not (self.added or self.known)))

    def lines(self) -> list[str]:
        lost = (f"Left out {each}" for each in (*self.left_out, *self.fields_left_out))
        notes = (f"  {each}" for each in (*lost, *self.remarks))
        return [clean(line) for line in (f"{self.file}: {self._outcome()}", *notes)]

    def _outcome(self) -> str:
        if self.refused:
            return f"not imported: {self.refused}"
        if self.encounter and self.known:
            return f"already here, as the encounter {self.encounter}"
        if self.encounter:
            name = self.encounter
            return f"restored the encounter {name}. Next: muster open {quote(name)}"
        came = listed(plural(count, kind) for kind, count in self.added.items()) or "nothing new"
        counts = (
            f"{came} came into the {rules.title(self.rules)} library",
            self.replaced and f"{self.replaced} in place of an older entry",
            self.known and f"{self.known} already there",
            self.left_out and f"{plural(len(self.left_out), 'record')} left out",
        )
        return "; ".join(each for each in counts if isinstance(each, str))


class Report(Struct, frozen=True):
    files: list[FileReport]

    @property
    def failed(self) -> bool:
        """Whether some file gave nothing but refusals."""
        return any(file.failed for file in self.files)

    def lines(self) -> list[str]:
        """Plain text, with no markup."""
        return [line for file in self.files for line in file.lines()]

    def total(self) -> str:
        """Of several files."""
        added = sum((Counter(file.added) for file in self.files), Counter[str]())
        came = listed(plural(count, kind) for kind, count in added.items()) or "nothing new"
        refused = sum(bool(file.refused) for file in self.files)
        left_out = sum(len(file.left_out) for file in self.files)
        counts = (
            f"{plural(len(self.files), 'file')}: {came} came in",
            left_out and f"{plural(left_out, 'record')} left out",
            refused and f"{plural(refused, 'file')} not imported",
        )
        return "; ".join(each for each in counts if isinstance(each, str))


class _Change(NamedTuple):
    what: str
    batch: int
    replace: bool


class Tried(Struct, frozen=True):
    """What one record would come in as, what of it would not, and what is a guess."""

    stocks: list[Stock]
    dropped: list[str]
    guessed: list[str]


def import_files(
    saves: Saves,
    paths: Sequence[Path],
    ruleset: str | None = None,
    progress: Progress = lambda name, done, total: None,
    *,
    replace: bool = False,
    encoding: str | None = None,
) -> Report:
    """Each file is saved as one commit, and none stops the next. It may run in a thread.

    A folder or a pattern stands for its files, and the library's undo takes back all of them.
    `ruleset` is for rosters, whose columns otherwise tell it. With `replace`, an entry ousts
    older ones of its name. `encoding` is for text that is not Unicode.
    """
    reports, given = [], listed((clean(path.name or str(path)) for path in paths), most=3)
    change = _Change(f"the import of {given}", Library.new_batch(), replace)
    for path, fault in folders.files_in(paths):
        report = FileReport(clean(str(path)))
        try:
            if fault:
                raise Unreadable(fault)
            source = file_kinds.read(expanded(path), ruleset, encoding, partial(_counters, saves))
            report.remarks.extend(source.remarks)
            if isinstance(source, file_kinds.Exported):
                _restore(saves, source, report, partial(progress, clean(path.name)))
            elif isinstance(source, Document):
                _keep_whole(saves, source, clean(path.name), report, change, progress)
            elif isinstance(source, file_kinds.Script):
                report.form, report.rules = "a script", source.rules
                with guarded(saves.root, f"import {clean(path.name)}"):
                    stocks = list(_defined_by(saves, source, clean(path.name), report))
                _shelve(saves.library(source.rules), stocks, report, change)
            else:
                report.form, report.rules = source.form, source.rules
                library = saves.library(source.rules)
                stocks = list(_stocks(library, source.profiles, clean(path.name), report, progress))
                _shelve(library, stocks, report, change)
        except Refusal as refusal:
            report.refused = refusal.reason
        reports.append(report)
    for key in dict.fromkeys(report.rules for report in reports if report.added):
        with suppress(Refusal):
            finder.of(saves.library(key))  # so that the first search does not wait for its words
    return Report(reports)


def _keep_whole(
    saves: Saves, source: Document, origin: str, report: FileReport, change: _Change, tell: Progress
) -> None:
    report.form, report.rules = f"a {source.noun}", source.rules
    stock = contents.of_text(source.name, source.kind, source.text, source.about, origin)
    library = saves.library(source.rules)
    others = _stocks(library, source.others, origin, report, tell) if source.others else ()
    _shelve(library, [stock, *others], report, change)
    report.added = {source.noun if k == source.kind else k: n for k, n in report.added.items()}
    report.remarks.append(f"In a fight: {source.kind} from={words.quote(source.name)}")


def _counters(saves: Saves, ruleset: str) -> list[str]:
    known = saves.library(ruleset).index().definitions.values()
    return [card.name for card in known if card.kind == COUNTER]


def _defined_by(
    saves: Saves, source: file_kinds.Script, origin: str, report: FileReport
) -> Iterator[Stock]:
    """The script is run in a fight that is then thrown away."""
    fight, supplier = Fight(rules.load(source.rules)), Supplier(saves.root / origin, origin)
    for number, line in script.commands(source.lines):
        with script.at_line(number):
            fight, command = supplier.read(interpreter.flushed(fight)[0], line)
            if not isinstance(command.action, NeedsSave):
                fight = interpreter.run(fight, command, Random(number).choice)
    if not (names := GEAR.candidates(fight)):
        raise Unreadable("it defines no effect, counter or gear. muster run plays a script")
    if fight.units:
        report.remarks.append("Its units are not imported: run it in a fight, and keep saves them")
    for name in names:
        yield from keep_and_forget.stocks_of(fight, Keep(gear=name), origin)


def _restore(
    saves: Saves, source: file_kinds.Exported, report: FileReport, tell: Callable[[int, int], None]
) -> None:
    restored = export.restore(saves, source.content, tell)
    report.form, report.rules = "an export", restored.encounter.fight.rules.key
    report.encounter, report.known = restored.encounter.name, int(not restored.is_new)
    if restored.is_new and (name := restored.name) != report.encounter:
        report.remarks.append(f"There is already an encounter called {name}, and it is untouched")


def _stocks(
    library: Library, profiles: Sequence[Profile], origin: str, report: FileReport, tell: Progress
) -> Iterator[Stock]:
    armoury = library.reading()
    for done, profile in enumerate(profiles):
        if done % PROGRESS_EVERY == 0:
            tell(origin, done, len(profiles))
        title = profile.name or next((gear.name for gear in profile.gear), "")
        title = profile.rule.name if profile.rule else title
        where = f"{profile.where} ({title[:80]})" if title else profile.where
        try:
            with guarded(library.root, f"import {origin}, {where}"):
                record = tried(armoury, profile, origin)
        except Refusal as refusal:
            report.left_out.append(f"{where}: {refusal.reason}")
            continue
        part = "a part of " if title else ""
        report.fields_left_out.extend(f"{part}{where}: {why}" for why in record.dropped)
        report.remarks.extend(f"Check {where}: {why}" for why in record.guessed)
        yield from record.stocks
    tell(origin, len(profiles), len(profiles))


def tried(armoury: Draft, profile: Profile, origin: str) -> Tried:
    """Nothing is saved."""
    book = armoury.library.book
    if rule := profile.rule:
        name = parser.read(Fight(book), "its name", NAME, rule.name)
        stock = contents.of_rule(name, rule.kind, rule.text, origin, profile.name)
        return Tried([stock], list(profile.dropped), list(profile.guessed))
    start = house_rules.supply(armoury, scratch(book), profile.fields, COUNTER)
    effects = [gear.name for gear in profile.gear if gear.verb == EFFECT]
    start = house_rules.supply(armoury, start, effects)  # the GM's own, which these may add to
    built = build(book, profile, armoury.gear, start)
    stocks = list(_stocks_of(built, origin))
    shared = (gear.name for gear in profile.gear if gear.verb == EFFECT and not gear.yields)
    stocks += (s for name in shared for s in house_rules.stocks_of(built.fight, name, name, origin))
    for stock in stocks:
        stock.identity(book)
    return Tried(stocks, built.dropped, [*profile.guessed, *built.guessed, *_harm(built, stocks)])


def _harm(built: Built, stocks: Sequence[Stock]) -> Iterator[str]:
    """A stat block's Wounds is a threshold, where the field of that name is the harm taken."""
    given = {name: text for stock in stocks for name, text in stock.given.items()}
    for unit in built.fight.units if given else ():
        for harm in counters_of(built.fight, unit)[:1]:
            if harm.value and harm.name in given and harm.most == _plain_limit(built.fight.book):
                yield f"{harm.name} {harm.value} is read as how it stands now, not as its limit"


@cache
def _plain_limit(book: Rulebook) -> int | None:
    fight = build(book, Profile("", "Anyone"), lambda name: None).fight
    return next((c.most for unit in fight.units for c in counters_of(fight, unit)), None)


def _stocks_of(built: Built, origin: str) -> Iterator[Stock]:
    fight = built.fight
    for unit in fight.units.values():
        yield contents.of_units(fight, [unit.id], unit.name, origin, built.given)
    for name, define in () if fight.units else fight.rules.gear(fight).items():
        yield contents.of_gear(fight, define, name, origin)


def _shelve(library: Library, stocks: Sequence[Stock], report: FileReport, change: _Change) -> None:
    if not stocks:
        return
    with library.editing(change.what, change.batch) as draft:
        results = draft.keep(stocks, replace=change.replace)
    new = [card for card, outcome in results if outcome != "known"]
    report.added = dict(Counter(card.kind for card in new))
    report.replaced = sum(outcome == "replaced" for _, outcome in results)
    report.known = len(results) - len(new)
    namesakes = {card.name: draft.index.named[key_of(card.name)] for card in new}
    shared = [cards for cards in namesakes.values() if len(cards) > 1]
    report.shared_names = len(shared)
    for cards in shared[:MOST_SHARED]:
        report.remarks.append(f"Different entries share a name: {draft.index.choices(cards)}")
    if len(shared) > MOST_SHARED:
        report.remarks.append(f"So do those of {plural(len(shared) - MOST_SHARED, 'more name')}")
    if notice := library.take_notice():
        report.remarks.append(f"Warning: {notice}")
