"""Stat blocks from a paste or a file: the card of each, before anything is kept."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tracker import rules
from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.language.words import quote
from tracker.engine.ruleset.profiles import Profile, Profiles
from tracker.engine.state.fight import PLAYERS
from tracker.engine.text import Span, Tone, clean, listed, plural
from tracker.formats import file_kinds, script, stat_blocks
from tracker.store import imports
from tracker.store.imports import Tried
from tracker.store.library import cards
from tracker.store.library.index import Card
from tracker.store.saves import Saves
from tracker.ui.prep import entry_lines
from tracker.ui.prompts.import_file import PathPrompt
from tracker.ui.toolkit import draw, keys
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.prompt import Popup, Prompt
from tracker.ui.toolkit.surface import Surface

ORIGIN = "pasted"
NONE_FOUND = "No stat block is found in that: it needs characteristics, or skills with ratings"
MOST_SHOWN = 100
"""More blocks than this are imported as any file is."""
LARGEST_SHOWN = 300_000
WIDEST = 90


class Destination(NamedTuple):
    """The screen that takes them in. `kept` hears of each import, and of the new entries if they
    are few. `run` is there if a fight of these `rules` is."""

    surface: Surface
    saves: Saves
    rules: str | None
    kept: Callable[[list[Card]], None]
    run: Callable[..., None] | None = None


def path_prompt(to: Destination) -> PathPrompt:
    def blocks(path: Path) -> bool:
        with suppress(Refusal, OSError):  # the import will say why
            if path.is_file() and path.stat().st_size <= LARGEST_SHOWN and path.suffix != ".xlsx":
                found = file_kinds.read(path, to.rules)
                if isinstance(found, Profiles) and found.form == stat_blocks.FORM:
                    if len(found.profiles) > MOST_SHOWN:
                        return False
                    to.surface.prompt = Reading(to, found, clean(path.name))
                    return True
        return False

    return PathPrompt(to.surface, to.saves, to.rules, partial(to.kept, []), blocks)


def _is_a_script(text: str, ruleset: str | None) -> bool:
    """Each line begins with a whole verb, in lower case. A note may well speak of Brawn."""
    if ruleset is None:
        return False
    book = rules.load(ruleset)
    verbs = book.verbs(book.all_on)
    first = [line.lstrip("! ").partition(" ")[0] for _, line in script.commands(text.splitlines())]
    return all(word in verbs for word in first) and bool(first)


def offer(to: Destination, text: str) -> bool:
    """False if the text looks like no stat block. If it does, it is shown, or refused."""
    if _is_a_script(text, to.rules):
        return False
    ruleset = stat_blocks.rules_of(text, to.rules)
    if ruleset is None and not stat_blocks.is_of_another_game(text):
        return False
    to.surface.prompt = None
    if ruleset is None:
        raise Unreadable("that is a stat block of a game that Muster does not read. Nothing is run")
    found = stat_blocks.read(text, ruleset)
    if len(found.profiles) > MOST_SHOWN:
        raise Unreadable(f"a paste holds at most {MOST_SHOWN} stat blocks: import a file of them")
    to.surface.prompt = Reading(to, found, ORIGIN)
    return True


def _as_a_pc(profile: Profile) -> Profile:
    return replace(profile, fields={**profile.fields, "side": PLAYERS})


class Reading(Prompt):
    def __init__(self, to: Destination, found: Profiles, origin: str) -> None:
        super().__init__(to.surface)
        self.to, self.found, self.origin = to, found, origin
        self.library = to.saves.library(found.rules)
        self.run = to.run if found.rules == to.rules else None
        self.blocks = [self._tried(profile) for profile in found.profiles]
        self.at = self.page = 0

    def _tried(self, profile: Profile) -> Tried | str:
        try:
            return imports.tried(self.library.reading(), profile, self.origin)
        except Refusal as refusal:
            return refusal.reason

    @property
    def _read(self) -> list[Tried]:
        return [block for block in self.blocks if isinstance(block, Tried)]

    def press(self, key: str) -> None:
        if key in ("down", "up", "tab"):
            self.at, self.page = (self.at + (-1 if key == "up" else 1)) % len(self.blocks), 0
        elif key in ("right", "left"):
            self.page += 1 if key == "right" else -1
        elif key in ("enter", "l", "p"):
            self.close()
            if key == "p":
                self.blocks = [self._tried(_as_a_pc(each)) for each in self.found.profiles]
            if self._read:
                self._keep(adding=key != "l")

    def _keep(self, *, adding: bool) -> None:
        with self.library.editing() as draft:
            results = draft.keep([stock for block in self._read for stock in block.stocks])
        kept = list(dict.fromkeys(card for card, _ in results))
        self.to.kept(kept)
        names = listed((draft.index.entry(card).ref for card in kept), most=4)
        said = f"In the {rules.title(self.found.rules)} library"
        if adding and self.run:
            refs = ((card.name, draft.index.addable.entry(card).ref) for card in kept)
            self.run(*(f"add {quote(name)} from={quote(ref)}" for name, ref in refs))
            said = "In the fight, and in the library"
        unread = len(self.blocks) - len(self._read)
        self.surface.say(f"{said}: {names}" + f". {unread} could not be read" * bool(unread))

    def _remarks(self, block: Tried, width: int) -> list[Spans]:
        remarks = [f"Left out {each}" for each in block.dropped]
        remarks += [f"Check: {each}" for each in block.guessed] + list(self.found.remarks)
        if self.to.run and not self.run:
            remarks.insert(0, f"It is for {rules.title(self.found.rules)}, and this fight is not")
        spans = [Span(clean(each), Tone.WARNING) for each in remarks]
        spans = spans or [Span("All of it was read", Tone.GOOD)]
        return [*(line for span in spans for line in draw.wrapped([span], width - 1, indent=1)), []]

    def popup(self, width: int, height: int) -> Popup:
        width, block = min(width, WIDEST), self.blocks[self.at]
        title = clean(self.found.profiles[self.at].name) or "A stat block"
        if isinstance(block, str):
            whole = entry_lines.prose(clean(f"It cannot be read: {block}."), width, Tone.DANGER)
        else:
            shown, whole = (
                cards.shown(block.stocks[0], self.library.reading()),
                self._remarks(block, width),
            )
            whole += entry_lines.lines(shown, width, height - len(whole))
            title = entry_lines.heading(shown, title, "")
        lines, foot = entry_lines.page_of(whole, self.page, height)
        place = f"{self.at + 1} of {len(self.blocks)} · " if self.blocks[1:] else ""
        return Popup(place + title, lines, width, foot)

    def dock(self, width: int) -> list[Spans]:
        count, unread = len(self._read), len(self.blocks) - len(self._read)
        said = f" {plural(count, 'stat block')} read" + f", and {unread} not" * bool(unread)
        pairs = [("enter", "add to the fight"), ("p", "as players"), ("l", "only to the library")]
        pairs = (pairs if self.run else [("enter", "keep in the library")]) if count else []
        pairs += [("down", "next block")] if self.blocks[1:] else []
        hints = keys.hints([*pairs, ("right", "read on"), ("escape", "cancel")], width, keep=1)
        return [[Span(f"{said}. Nothing is kept yet.")], [], hints]
