"""Telling what a file is by its content, whatever it is called."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from tracker.engine.errors import Unreadable
from tracker.formats import documents, roster, text, workbooks
from tracker.formats.genesys import records
from tracker.formats.profiles import Profiles


class Exported(Struct, frozen=True):
    """A TinyDB database of Muster's own."""

    document: dict[str, Any]


def read(path: Path, ruleset: str | None) -> Profiles | Exported:
    """`ruleset` is for a roster; any other file says which it is for."""
    content = text.read_bytes(path)
    if content.startswith(text.ZIP):
        return Profiles("a roster", *roster.read(workbooks.read(content), ruleset))
    decoded = text.decode(content).lstrip("\ufeff")
    if not decoded.strip():
        raise Unreadable("it is empty")
    if not documents.looks_like_json(decoded):
        return Profiles("a roster", *roster.read({"": roster.rows_in(decoded)}, ruleset))
    document = documents.parse(decoded)
    if isinstance(document, dict) and isinstance(document.get("meta"), dict):
        first = document["meta"].get("1")
        if isinstance(first, dict) and "format" in first:
            return Exported(document)
    if found := records.read(document, path):
        return found
    raise Unreadable("it is JSON, but of no kind that Muster knows")
