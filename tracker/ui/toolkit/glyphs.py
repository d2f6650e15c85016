"""ASCII for every character, as wide as the character was, so that columns still line up."""

import unicodedata
from functools import cache

from rich.cells import cell_len

LOOKALIKES = {
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼†✚✓",
    "-": "─–—−═",
    "|": "│┃║▌▐¶",
    "#": "━█■▓▣▀▄▪◼",
    ".": "┄░□·…▫◻",
    ":": "▒",
    "*": "●•◆★✦⚔",
    "o": "○◇☆◯°◦",
    ">": "▶▸→»›►⇒≥↳",
    "<": "◀◂←«‹◄≤",
    "v": "▾▼↓",
    "^": "▴▲↑",
    "/": "↗↙÷",
    "\\": "↖↘",
    "=": "↔⇄≈",
    "x": "✗×✕",
    '"': "″“”„",
    "'": "‘’′",
    "~": "±",
}
_TABLE = {glyph: plain for plain, glyphs in LOOKALIKES.items() for glyph in glyphs}


@cache
def _plain(character: str) -> str:
    width = cell_len(character)
    base = _TABLE.get(character) or unicodedata.normalize("NFKD", character)[0]
    return (base if base.isascii() else "").ljust(width, "?")[:width]


def to_ascii(text: str) -> str:
    return text if text.isascii() else "".join(c if c.isascii() else _plain(c) for c in text)
