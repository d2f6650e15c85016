"""Text files, however they were saved."""

import codecs
import re
from collections.abc import Callable
from pathlib import Path

from tracker.engine.errors import Unreadable

MAX_BYTES = 20_000_000
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
ZIP = b"PK\x03\x04"
NOT_TEXT = {
    ZIP: "a workbook, a document or an archive: save it as plain text",
    b"\xd0\xcf\x11\xe0": "an old Office file, or has a password: save it as xlsx or plain text",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed: unpack it first",
    b"{\\rtf": "rich text: save it as plain text",
}
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_FENCE = re.compile(r"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)


def read_bytes(path: Path, *, unlimited: Callable[[bytes], bool] = lambda start: False) -> bytes:
    """`unlimited` tells by its start a file that may be of any size."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
            if len(content) <= MAX_BYTES:
                return content
            if unlimited(content):
                return content + file.read()
    except OSError as error:
        raise Unreadable(f"cannot read {path}: {(error.strerror or '').lower()}") from None
    except MemoryError:
        raise Unreadable(f"{path} is too large for this machine's memory") from None
    raise Unreadable(f"{path} is over the limit of {MAX_BYTES // 1_000_000} MB")


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, told by a byte-order mark or else by where the zero bytes fall."""
    for mark, encoding in MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[0:400:2].count(0), start[1:400:2].count(0)
    if max(even, odd) * 4 > len(start[:400]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode(content: bytes, name: str = "it") -> str:
    """The fence round text that was pasted from Markdown becomes two blank lines."""
    for mark, what in NOT_TEXT.items():
        if content.startswith(mark):
            raise Unreadable(f"{name} is {what}")
    return uncoloured(_FENCE.sub("", _characters(content)))


def uncoloured(text: str) -> str:
    """Without the codes that come with text from a terminal."""
    return _COLOUR.sub("", text)


def split_lines(text: str, most: int = 0) -> list[str]:
    """Split at the ends of lines alone, where `str.splitlines` takes other characters too."""
    return re.split("\r\n|\r|\n", text, maxsplit=most)


def as_utf8(content: bytes) -> bytes:
    """Plain ASCII, which an export is, needs no copy."""
    plain = content.isascii() and not wide_encoding(content)
    return content if plain else _characters(content).encode()


def _characters(content: bytes) -> str:
    """UTF-8 if it can be, else Windows-1252; or a wide encoding."""
    if encoding := wide_encoding(content):
        return content.decode(encoding, errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
