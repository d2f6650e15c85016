"""The undo and redo stacks: recent steps in the head, older ones sealed into segments."""

import os
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tracker.engine.fight import Line
from tracker.engine.records import Delta
from tracker.store import files
from tracker.store.errors import Damaged, StoreError, cause

MOST_STEPS = 40
MOST_BYTES = 48_000
KEPT_STEPS = 8
ORPHAN_SECONDS = 24 * 3600
CACHED_SEGMENTS = 16


class Step(Struct, frozen=True, dict=True):
    """One gesture of the GM's: its commands, what it logged, and each record that it changed."""

    format: int
    commands: tuple[str, ...]
    lines: tuple[Line, ...]
    deltas: tuple[Delta, ...]

    @cached_property
    def document(self) -> dict[str, msgspec.Raw]:
        """Encoded once, since the head writes it again with every later step."""
        return {
            name: msgspec.Raw(msgspec.json.encode(getattr(self, name)))
            for name in self.__struct_fields__
        }

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.document.values()))


def read_steps(documents: Iterable[dict[str, Any]]) -> tuple[Step, ...]:
    return tuple(msgspec.convert(dict(document), Step) for document in documents)


class Stack(Struct, frozen=True):
    """`recent` has its top last, and rests on `segment`. `count` takes in the sealed steps."""

    recent: tuple[Step, ...] = ()
    segment: str | None = None
    count: int = 0


class Segments:
    """The sealed steps of one encounter.

    A segment never changes. Its name is `ID-PREDECESSOR.json`, with ids that are never reused, so
    one listing of the folder shows every chain.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder / "history"
        self.unwritten: dict[str, Stack] = {}
        self._read: dict[str, Stack] = {}

    def push(self, stack: Stack, step: Step) -> Stack:
        recent, count = (*stack.recent, step), stack.count + 1
        if len(recent) <= MOST_STEPS and sum(each.size for each in recent) <= MOST_BYTES:
            return Stack(recent, stack.segment, count)
        kept = min(KEPT_STEPS, len(recent) - 1)
        while sum(each.size for each in recent[len(recent) - kept :]) > MOST_BYTES // 4:
            kept -= 1
        name = f"{secrets.token_hex(8)}-{_id(stack.segment)}.json"
        self.unwritten[name] = Stack(recent[: len(recent) - kept], stack.segment)
        return Stack(recent[len(recent) - kept :], name, count)

    def pop(self, stack: Stack) -> tuple[Step, Stack]:
        """The top step of a stack that has one, and the rest."""
        top = stack if stack.recent or stack.segment is None else self._load(stack.segment)
        return top.recent[-1], Stack(top.recent[:-1], top.segment, stack.count - 1)

    def walk(self, stack: Stack) -> Iterator[Step]:
        """From the top down, reading a segment only on reaching it."""
        yield from reversed(stack.recent)
        while stack.segment:
            stack = self._load(stack.segment)
            yield from reversed(stack.recent)

    def _load(self, name: str) -> Stack:
        if known := self.unwritten.get(name) or self._read.get(name):
            return known
        path = self.folder / Path(name).name
        try:
            meta, tables = files.unpack(path.read_bytes(), f"the history segment {path}")
            sealed = Stack(read_steps(tables["steps"]), meta["predecessor"])
        except OSError as error:
            raise StoreError(f"cannot read the history segment {path}: {cause(error)}") from None
        except (KeyError, msgspec.ValidationError) as error:
            raise Damaged(f"the history segment {path} is damaged: {error}") from None
        self._remember(name, sealed)
        return sealed

    def _remember(self, name: str, sealed: Stack) -> None:
        self._read[name] = sealed
        if len(self._read) > CACHED_SEGMENTS:
            del self._read[next(iter(self._read))]

    def flush(self) -> bool:
        """Sync the new segments, before any head refers to them. True if there were any."""
        unwritten, self.unwritten = self.unwritten, {}
        for name, sealed in unwritten.items():
            self.folder.mkdir(exist_ok=True)
            steps = [step.document for step in sealed.recent]
            content = files.pack({"predecessor": sealed.segment}, {"steps": steps})
            files.write(self.folder / name, content)
            self._remember(name, sealed)
        return bool(unwritten)

    def sweep(self, reachable: Iterable[str | None]) -> None:
        """Delete the day-old files that no chain from these segments reaches."""
        with suppress(OSError):
            names = set(os.listdir(self.folder))  # noqa: PTH208 (thousands, so no Path for each)
            by_id = {_id(name): name for name in names if name.endswith(".json")}
            for top in reachable:
                link = _id(top)
                while link != _id(None):
                    if link not in by_id:
                        return  # a broken chain: what looks orphaned may be its older part
                    if by_id[link] not in names:
                        break
                    names.remove(by_id[link])
                    link = by_id[link].removesuffix(".json").partition("-")[2]
            for name in names:
                if time.time() - (self.folder / name).stat().st_mtime > ORPHAN_SECONDS:
                    (self.folder / name).unlink()


def _id(segment: str | None) -> str:
    return segment.partition("-")[0] if segment else "first"
