"""The command line, with completion, history and a hint of what is expected."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Protocol

from tracker.engine.errors import Blocked, Refusal
from tracker.engine.language.completion import Completion, complete
from tracker.engine.language.parser import is_blank
from tracker.engine.play import interpreter
from tracker.engine.ruleset.action import summary, usage
from tracker.engine.text import Span, Tone
from tracker.store.errors import StoreError
from tracker.ui.prompts.host import CommandHost
from tracker.ui.toolkit.dialogs import CompletingLine
from tracker.ui.toolkit.draw import Spans

HISTORY_REACH = 500


class CommandLineHost(CommandHost, Protocol):
    typed: list[str]

    def offer_script(self, text: str) -> None: ...

    def offer_stat_blocks(self, text: str) -> bool: ...


class CommandLine(CompletingLine):
    surface: CommandLineHost

    def __init__(self, screen: CommandLineHost, text: str = "") -> None:
        super().__init__(screen, text)
        self._recalled: list[str] = []
        self._back = 0

    def completion(self, typed: str) -> Completion:
        return complete(self.surface.encounter.fight, typed)

    def press(self, key: str) -> None:
        if key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        else:
            self._recalled = []
            super().press(key)

    def paste(self, text: str) -> None:
        if self.surface.offer_stat_blocks(text):
            return
        if len(text.strip().splitlines()) > 1:
            self.surface.offer_script(text)
        else:
            super().paste(text)

    def enter(self, line: str) -> None:
        if not is_blank(line):
            self.surface.typed.append(line)
            try:
                self.surface.run(line)
            except Blocked:
                if self.surface.blocked:
                    self.close()  # so that one key can force it
                raise
        self.close()

    def _recall(self, way: int) -> None:
        """Through the earlier commands that begin as this one does."""
        if not self._recalled:
            begun = self.draft.text
            earlier = (line for line in self._history() if line.startswith(begun))
            self._recalled, self._back = list(dict.fromkeys([begun, *earlier])), 0
        self._back = min(max(self._back + way, 0), len(self._recalled) - 1)
        self.put(self._recalled[self._back])

    def _history(self) -> Iterator[str]:
        yield from reversed(self.surface.typed)
        with suppress(StoreError):
            for step in islice(self.surface.encounter.history(), HISTORY_REACH):
                yield from reversed(step.commands)

    def _odds(self) -> str:
        with suppress(Refusal):
            return interpreter.odds_of(self.surface.encounter.fight, self.draft.text)[1]
        return ""

    def hint(self, found: Completion) -> Spans:
        if not found.action:
            return []
        about = self._odds() or found.help or summary(found.action)
        return [Span(f" {about}"), Span(f"  {usage(found.action)}", Tone.MUTED)]

    def more_hints(self) -> list[tuple[str, str]]:
        return [("up", "history")]
