"""Scripts: one command a line. An example is a script whose first comments describe it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path

from msgspec import Struct

from tracker.engine.errors import Refusal
from tracker.engine.names import pick
from tracker.engine.parser import is_blank
from tracker.formats import text
from tracker.places import EXAMPLES


def _lines(content: bytes, name: str = "the input") -> list[str]:
    return text.split_lines(text.decode(content, name))


def read(path: Path) -> list[str]:
    return _lines(text.read_bytes(path), str(path))


def stream(source: BufferedReader) -> Iterator[str]:
    """Each line as soon as it has arrived."""
    first = source.readline()
    if text.wide_encoding(first):
        yield from _lines(first + source.read())
        return
    while first:
        yield from _lines(first.removesuffix(b"\n").removesuffix(b"\r"))
        first = source.readline()


def commands(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The lines that hold a command, each with its number."""
    return ((number, line) for number, line in enumerate(lines, 1) if not is_blank(line))


class LineRefusal(Refusal):
    def __init__(self, number: int, refusal: Refusal | str) -> None:
        super().__init__(f"line {number}: {refusal}")

    def __str__(self) -> str:
        return self.reason


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise LineRefusal(number, refusal) from None


class Example(Struct, frozen=True):
    """From the comments `# title:`, `# rules:`, `# about:` and `# rank:` (its place)."""

    key: str
    title: str
    rules: str
    about: str
    rank: int
    lines: list[str]


def examples() -> list[Example]:
    found = []
    for path in sorted(EXAMPLES.glob("*.muster")):
        lines = read(path)
        said = {m[1]: m[2] for line in lines if (m := re.fullmatch(r"# (\w+): (.*)", line))}
        rank = int(said.get("rank", 50))
        found.append(Example(path.stem, said["title"], said["rules"], said["about"], rank, lines))
    return sorted(found, key=lambda example: example.rank)


def example(key: str) -> Example:
    known = {each.key: each for each in examples()}
    return known[pick(key, known, "example")]
