"""The head of an encounter: its state and the recent ends of its history, as one TinyDB file."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tracker import rules
from tracker.engine.errors import Unreadable
from tracker.engine.rulebook import Rulebook
from tracker.engine.state import saved_records
from tracker.engine.state.fight import Fight
from tracker.store import files
from tracker.store.errors import Damaged, StoreError, cause
from tracker.store.history import Stack, read_steps
from tracker.store.migrations import migrated


class Head(Struct, frozen=True):
    """`revision` rises with every commit. `draws` counts the steps ever taken, undone or not, so
    that a step taken again after an undo gets new dice from the same `seed`."""

    fight: Fight
    seed: int
    played: float
    revision: int = 0
    draws: int = 0
    undo: Stack = Stack()
    redo: Stack = Stack()
    campaign: str = ""


class Pointer(Struct):
    segment: str | None
    count: int


class Meta(Struct):
    rules: str
    seed: int
    played: float
    revision: int
    draws: int
    undo: Pointer
    redo: Pointer
    campaign: str = ""


class HeadWriter:
    """Packs heads, encoding only the records that are not the objects it packed last."""

    def __init__(self) -> None:
        self._packed: dict[str, tuple[Any, dict[str, Any]]] = {}

    def pack(self, head: Head) -> bytes:
        return files.pack(*self.documents(head))

    def documents(self, head: Head) -> tuple[dict[str, Any], files.Tables]:
        packed = {}
        for key, record in saved_records.flatten(head.fight).items():
            known = self._packed.get(key)
            if known is None or known[0] is not record:
                known = (record, {"key": key, "data": msgspec.Raw(msgspec.json.encode(record))})
            packed[key] = known
        self._packed = packed
        meta = Meta(
            rules=head.fight.rules.key,
            seed=head.seed,
            played=head.played,
            campaign=head.campaign,
            revision=head.revision,
            draws=head.draws,
            undo=Pointer(head.undo.segment, head.undo.count),
            redo=Pointer(head.redo.segment, head.redo.count),
        )
        tables = {
            "records": [document for _, document in packed.values()],
            "undo": [step.document for step in head.undo.recent],
            "redo": [step.document for step in head.redo.recent],
        }
        return msgspec.to_builtins(meta), tables


def unpack(content: bytes, name: str) -> Head:
    document, tables = files.unpack(content, name)
    try:
        meta = msgspec.convert(document, Meta)
        book = _rules_of(name, meta.rules)
        state = {
            record["key"]: migrated(record["key"], record["data"], document["format"])
            for record in tables["records"]
        }
        return Head(
            fight=saved_records.patched(Fight(book), state),
            seed=meta.seed,
            played=meta.played,
            campaign=meta.campaign,
            revision=meta.revision,
            draws=meta.draws,
            undo=Stack(read_steps(tables["undo"]), meta.undo.segment, meta.undo.count),
            redo=Stack(read_steps(tables["redo"]), meta.redo.segment, meta.redo.count),
        )
    except (LookupError, TypeError, ValueError, AttributeError, msgspec.ValidationError) as error:
        raise Damaged(f"{name} holds a record that makes no sense ({error})") from None


HEAD = "head.json"
LAST_GOOD = "last-good.json"


def _rules_of(name: str, key: str) -> Rulebook:
    try:
        return rules.load(key)
    except Unreadable:
        raise StoreError(f"{name} needs the rules {key}, which this Muster lacks") from None


def read(folder: Path, file: str = HEAD) -> bytes:
    """A file that is missing is empty."""
    try:
        return (folder / file).read_bytes()
    except FileNotFoundError:
        files.clear_husk(folder)
        if folder.is_dir():
            return b""
        raise files.gone(folder) from None
    except OSError as error:
        raise StoreError(f"cannot read {folder / file}: {cause(error)}") from None


def or_last_good(folder: Path, content: bytes) -> tuple[Head, str | None]:
    """The head that `content` holds; or if it is damaged the last good copy, and a notice."""
    try:
        return _whole(folder / HEAD, content), None
    except Damaged as damage:
        try:
            head = _whole(folder / LAST_GOOD, read(folder, LAST_GOOD))
        except Damaged as also:
            raise Damaged(f"{damage.reason}, and {also.reason}. Both are untouched") from None
        kept = ". The damaged file will be kept beside it" if content else ""
        opened = f"the last good copy is open, at step {head.undo.count}"
        return head, f"{damage.reason}, so {opened}{kept}"


def of(folder: Path) -> Head:
    """For a look at another encounter, which has nobody to give a notice to."""
    return or_last_good(folder, read(folder))[0]


def _whole(path: Path, content: bytes) -> Head:
    if not content and not path.exists():
        raise Damaged(f"{path} is missing")
    return unpack(content, str(path))
