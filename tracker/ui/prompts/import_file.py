"""Importing a file from the screen, on a thread, with its progress in the dock."""

import glob
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from textual.app import App

from tracker import rules
from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.language.words import unquoted
from tracker.engine.text import Span, Tone, clean
from tracker.formats import folders
from tracker.paths import expanded
from tracker.store.saves import Saves
from tracker.ui.toolkit import keys
from tracker.ui.toolkit.dialogs import Notice, TextPrompt
from tracker.ui.toolkit.draw import Spans
from tracker.ui.toolkit.menu import Item, Menu
from tracker.ui.toolkit.prompt import Prompt, PromptHost

MOST_SHOWN = 8


class ImportHost(PromptHost, Protocol):
    @property
    def app(self) -> App[Any]: ...

    def handle(self, handler: Callable[..., None], *given: Any) -> None: ...

    def draw(self) -> None: ...


class Cancelled(BaseException):
    """It passes through the importer's own handling of one file's errors."""


def _beginning(typed: str) -> list[str]:
    pattern = glob.escape(str(expanded(typed))) + ("/" if typed.endswith("/") else "") + "*"
    found = sorted(glob.glob(pattern if typed else "*"))  # noqa: PTH207 (the path may be absolute)
    return [name + ("/" if Path(name).is_dir() else "") for name in found]


class PathPrompt(TextPrompt):
    """Tab completes the path as far as it is certain."""

    def __init__(
        self,
        surface: ImportHost,
        saves: Saves,
        ruleset: str | None,
        then: Callable[[], None],
        blocks: Callable[[Path], bool] | None = None,
    ) -> None:
        """`blocks` takes over, and says so, if the file is one of stat blocks."""

        def begin(typed: str) -> None:
            if typed:
                path = expanded(unquoted(typed))
                if not folders.is_there(path):
                    raise Unreadable(f"there is no file {path}")
                if not (blocks and blocks(path)):
                    surface.prompt = Importing(surface, saves, path, ruleset, then)

        help = "A file, a folder, or a pattern such as *.json. Tab completes the path."
        super().__init__(surface, "Import", begin, help=help, changed=self._listed)

    def _listed(self, typed: str) -> str:
        return "  ".join(clean(Path(name).name) for name in _beginning(typed)[:MOST_SHOWN])

    def press(self, key: str) -> None:
        if key == "tab" and (found := _beginning(self.draft.text)):
            first, last = found[0], found[-1]
            shared = next((i for i, c in enumerate(first) if last[i : i + 1] != c), len(first))
            self.draft.set(first[:shared])
            self.remark = self._listed(self.draft.text)
        else:
            super().press(key)


class Importing(Prompt):
    surface: ImportHost

    def __init__(
        self,
        surface: ImportHost,
        saves: Saves,
        path: Path,
        ruleset: str | None,
        then: Callable[[], None],
        *,
        replace: bool = False,
    ) -> None:
        super().__init__(surface)
        self.saves, self.ruleset, self.replace = saves, ruleset, replace
        self.path, self.then, self.app = path, then, surface.app
        self.has_namesakes = self.lacks_rules = False
        self.progress = ""
        self.cancelled = False
        self.files: list[str] = []
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        from tracker.store.errors import report_bug
        from tracker.store.imports import import_files

        try:
            report = import_files(
                self.saves, [self.path], self.ruleset, self._advance, replace=self.replace
            )
            # Of several files, each would oust the namesakes of those before it.
            self.has_namesakes = len(report.files) == 1 and report.files[0].shared_names > 0
            self.lacks_rules = not self.ruleset and any(
                "--rules" in f.refused for f in report.files
            )
            lines = [*([report.total(), ""] if report.files[1:] else []), *report.lines()]
        except Cancelled:
            kept = "The files before it came in." if self.files[1:] else "Nothing was imported."
            lines = [f"Cancelled. {kept}"]
        except Refusal as refusal:
            lines = [str(refusal)]
        except Exception as error:
            lines = [str(report_bug(self.saves.root, error, f"import {self.path}"))]
        self.app.call_from_thread(self.surface.handle, self._finish, lines)

    def _advance(self, name: str, done: int, total: int) -> None:
        self.files += [name] * (not done)
        if self.cancelled:
            raise Cancelled
        progress = f"{done * 100 // max(total, 1)}% of {total:,}"
        progress += f" in {name}" if name != self.path.name else ""
        if progress != self.progress:
            self.progress = progress
            self.app.call_from_thread(self.surface.draw)

    def _finish(self, lines: list[str]) -> None:
        self.then()
        text = [[Span(clean(line))] for line in lines]
        ways: dict[str, tuple[str, Callable[[], None] | None]] = {"enter": ("close", None)}
        if self.has_namesakes and not self.replace:
            ways["r"] = ("replace the older entries", self._again_replacing)
        if self.lacks_rules:
            ways["enter"] = ("say which rules", self._ask_which_rules)
        self.surface.prompt = Notice(self.surface, "Import", text, ways)

    def _ask_which_rules(self) -> None:
        def again(ruleset: str) -> None:
            self.surface.prompt = Importing(self.surface, self.saves, self.path, ruleset, self.then)

        items = [Item("", rules.title(key), "", partial(again, key)) for key in rules.available()]
        self.surface.prompt = Menu(self.surface, "Import for which rules?", items)

    def _again_replacing(self) -> None:
        self.surface.prompt = Importing(
            self.surface, self.saves, self.path, self.ruleset, self.then, replace=True
        )

    def press(self, key: str) -> None:
        self.surface.say("The import is still running", Tone.WARNING)

    def cancel(self) -> None:
        self.cancelled = True

    def dock(self, width: int) -> list[Spans]:
        said = [Span(f" Importing {clean(self.path.name)}  "), Span(self.progress, Tone.ACCENT)]
        return [said, [], keys.hints([("escape", "cancel")], width)]
