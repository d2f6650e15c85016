"""The files that a folder or a pattern stands for."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tracker.engine.text import listed
from tracker.paths import expanded

ENDINGS = (".json", ".jsonl", ".csv", ".tsv", ".xlsx", ".txt", ".md", ".muster", ".map")
MOST_FILES = 5000
MOST_LOOKED_AT = 50_000
_NO_CONTENT = re.compile(r"[.~]|(readme|licen[cs]e|changelog)\b|node_modules$", re.IGNORECASE)


def _is_pattern(path: Path) -> bool:
    return not os.path.lexists(path) and bool(re.search(r"[*?\[]", str(path)))


def _matches(pattern: Path) -> Iterator[str]:
    return glob.iglob(str(pattern), recursive=True)  # noqa: PTH207 (it may be absolute)


def is_there(path: Path) -> bool:
    return any(_matches(path)) if _is_pattern(path) else os.path.exists(path)  # noqa: PTH110 (Path's raises for a long name)


def _is_weapon_table(file: Path) -> bool:
    """By its name, or its first heading."""
    with suppress(OSError, ValueError):
        if file.suffix.lower() in (".csv", ".tsv", ".xlsx") and file.is_file():
            with file.open("rb") as opened:
                opening = opened.read(40).replace(b"\0", b"").lower()
            return "weapon" in file.name.lower() or bool(re.match(rb"\W*(weapon|gun)", opening))
    return False


def _weapons_first(file: Path) -> tuple[bool, Path]:
    return not ("weapon" in file.name.lower() or _is_weapon_table(file)), file


def files_in(paths: Iterable[Path]) -> Iterator[tuple[Path, str]]:
    """Each file to read, or with why there is none, each path that gives none.

    Files of weapons come first, since the others may name them."""
    for path in sorted(paths, key=lambda path: not _is_weapon_table(expanded(path))):
        whole = expanded(path)
        if not (_is_pattern(whole) or os.path.isdir(whole)):  # noqa: PTH112
            yield path, ""
            continue
        seen = list(islice(_beneath(whole), MOST_LOOKED_AT + 1))
        found = [file for file, wanted in seen if wanted]
        if len(found) > MOST_FILES or len(seen) > MOST_LOOKED_AT:
            yield path, f"it holds over {MOST_FILES:,} files: name a smaller part of it"
        elif not found and _is_pattern(whole):
            yield path, "no file fits that pattern"
        elif not found:
            yield path, f"it holds no file that ends in {listed(ENDINGS, 'or', most=20)}"
        else:
            found.sort(key=_weapons_first)
            yield from ((file, "") for file in dict.fromkeys(found))


def _beneath(path: Path) -> Iterator[tuple[Path, bool]]:
    """Every file and folder, and whether it is one to read. A pattern's own files all are."""
    for top in map(Path, _matches(path)) if _is_pattern(path) else (path,):
        yield top, top.is_file()
        for folder, within, names in os.walk(top):
            within[:] = [name for name in within if not _NO_CONTENT.match(name)]
            yield Path(folder), False
            for file in (Path(folder, name) for name in names):
                fits = file.suffix.lower() in ENDINGS and not _NO_CONTENT.match(file.name)
                yield file, fits and os.path.isfile(file)  # noqa: PTH113
