"""Which palette and which glyphs suit this terminal."""

import locale
import os
import re
from collections.abc import Mapping

from msgspec import Struct

from tracker.paths import STYLES

THEMES = ("dark", "light", "basic")
FEW_COLOURS = re.compile(r"linux|ansi|vt\d+|screen|tmux|.*-(8|16)?color|.*-mono")


class Look(Struct, frozen=True):
    theme: str = "dark"
    ascii: bool = False

    def css(self) -> str:
        sheets = (STYLES / f"{name}.tcss" for name in (self.theme, "muster"))
        return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def choose(theme: str | None, ascii: bool, environ: Mapping[str, str] = os.environ) -> Look:
    """What was asked for, and for the rest what the environment suggests."""
    return Look(theme or _theme(environ), ascii or not _is_utf8(environ))


def _theme(environ: Mapping[str, str]) -> str:
    few = FEW_COLOURS.fullmatch(environ.get("TERM", "")) and not environ.get("COLORTERM")
    if few or environ.get("NO_COLOR"):
        return "basic"
    return "light" if environ.get("COLORFGBG", "").endswith((";7", ";15")) else "dark"


def _is_utf8(environ: Mapping[str, str]) -> bool:
    # Python turns the C locale into C.UTF-8 by setting LC_CTYPE, so LANG is asked before that.
    coerced = environ.get("LC_CTYPE") == "C.UTF-8"
    names = ("LC_ALL", "LANG", "LC_CTYPE") if coerced else ("LC_ALL", "LC_CTYPE", "LANG")
    named = next(filter(None, map(environ.get, names)), None) or locale.getencoding()
    return "utf8" in named.lower().replace("-", "")
