"""The map as the Map pane shows it: the terrain, and over it whatever a ruleset marks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.battlefield import sight, squares
from tracker.engine.battlefield.mapped import ground_of
from tracker.engine.battlefield.squares import At
from tracker.engine.battlefield.terrain import DOOR, FEATURES, OPEN, OPEN_DOOR, Feature, Ground
from tracker.engine.text import Tone, UnitId, toned
from tracker.engine.view.shapes import Grid, Square
from tracker.engine.view.view import View

MOVE, RUN, STEP, PLACE = "•", "◦", "◆", "@"
UNSEEN = "   "


class Sign(Struct, frozen=True, gc=False):
    """A mark on a square where nobody stands. The terrain shows on either side of it."""

    text: str = ""
    tone: Tone = Tone.ACCENT
    about: str = ""
    command: str = ""


class Token(Struct, frozen=True):
    """Those on one square: two columns for who they are, and a `badge` of one. `brief` is both in
    two columns, which leaves a gap before a token on the next square."""

    units: tuple[UnitId, ...]
    label: str
    badge: str = ""
    brief: str = ""
    about: str = ""
    command: str = ""


class Overlay(Struct, frozen=True):
    """`eye` is the square whose sight is shown, and `shot` the one at which its line ends.
    Choosing a square that nothing marks runs `anywhere`, with the square's name after it.

    `words` gives a square's `about` and `command` in place of its sign's or token's own. It is
    asked of few squares, since only the one under the cursor is read out."""

    tokens: Mapping[At, Token]
    sign: Callable[[At], Sign | None] | None = None
    eye: At | None = None
    shot: At | None = None
    anywhere: str = ""
    caption: str = ""
    words: Callable[[At], tuple[str, str] | None] = lambda at: None


class _Squares(Mapping[At, Square]):
    """Each is drawn when it is asked for, since most of a large map is out of the window."""

    def __init__(self, view: View, overlay: Overlay) -> None:
        self.view, self.overlay, self.ground = view, overlay, ground_of(view.fight)
        self.bare = _bare(OPEN, True)
        eye, shot = overlay.eye, overlay.shot
        self.sees = sight.from_square(self.ground, eye) if eye else self.ground.holds
        self.line = dict.fromkeys(sight.line(eye, shot), _stroke(eye, shot)) if eye and shot else {}

    def __iter__(self) -> Iterator[At]:
        every = squares.between((0, 0), (self.ground.columns - 1, self.ground.rows - 1))
        return (at for at in every if at in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, at: At) -> Square:
        square: Square | None = self.get(at)
        if square is None:
            raise KeyError(at)
        return square

    def get(self, at: At, default: Any = None) -> Any:
        if not self.ground.holds(at):
            return default
        ground, overlay, look = self.ground, self.overlay, self.look(at)
        feature, label = ground.feature(at), ground.labels.get(at, "")
        own = overlay.tokens.get(at) or (overlay.sign and overlay.sign(at))
        own = own or self._unmarked(at, feature) or Sign()
        about, command = overlay.words(at) or (own.about, own.command)
        worded = replace(look or self.bare, command=command)
        worded = replace(worded, about=_about(label, about, worded.about))
        return default if worded == self.bare else worded

    def look(self, at: At) -> Square | None:
        ground, overlay = self.ground, self.overlay
        feature = ground.features.get(at, OPEN)
        if at in overlay.tokens:
            return self._token(at, overlay.tokens[at], _words(feature))
        seen = feature.opaque or self.sees(at)
        mark = overlay.sign(at) if overlay.sign else None
        if at in self.line and not (mark and mark.text == STEP):
            return _marked(feature, seen, self.line[at], Tone.DANGER)
        if mark and mark.text:
            return _marked(feature, seen, mark.text, mark.tone)
        if at in ground.labels:
            return _marked(feature, seen, PLACE, Tone.STRONG)
        return None if seen and feature is OPEN else _bare(feature, seen)

    def _unmarked(self, at: At, feature: Feature) -> Sign | None:
        if self.overlay.anywhere and not feature.barred:
            return Sign(command=self.overlay.anywhere + squares.name(at))
        if feature in (DOOR, OPEN_DOOR) and not self.view.players:
            return Sign(command=f"door {squares.name(at)} {'open' if feature is DOOR else 'shut'}")
        return None

    def _token(self, at: At, token: Token, about: str) -> Square:
        whole, tone = token.label + (token.badge or " "), self.view.tone(token.units[0])
        if token.badge and (at[0] + 1, at[1]) in self.overlay.tokens:
            brief = f"{token.brief or token.label} "
            return Square(brief, tone, token.units, about, roomy=whole)
        return Square(whole, tone, token.units, about)


def _stroke(a: At, b: At) -> str:
    across, down = b[0] - a[0], b[1] - a[1]
    if 2 * min(abs(across), abs(down)) > max(abs(across), abs(down)):
        return "\\" if across * down > 0 else "/"
    return "─" if abs(across) > abs(down) else "│"


@lru_cache(maxsize=32)
def _bare(feature: Feature, seen: bool) -> Square:
    if seen:
        return Square(feature.glyph, feature.tone, about=_words(feature))
    about = _about(_words(feature), "out of sight")
    return Square(feature.glyph or UNSEEN, Tone.MUTED, about=about)


@lru_cache(maxsize=256)
def _marked(feature: Feature, seen: bool, mark: str, tone: Tone) -> Square:
    sides = feature.glyph or UNSEEN
    return replace(_bare(feature, seen), text=f"{sides[0]}{toned(mark, tone)}{sides[2]}")


def _words(feature: Feature) -> str:
    return "" if feature is OPEN else feature.words


def _about(*clauses: str) -> str:
    return " · ".join(filter(None, clauses))


@lru_cache(maxsize=16)
def _headings(columns: int, rows: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return tuple(map(squares.column, range(columns))), tuple(str(y + 1) for y in range(rows))


@lru_cache(maxsize=16)
def _key(ground: Ground, shows_sight: bool) -> tuple[str, ...]:
    """What the terrain's signs mean, and the places that are named."""
    used = set(ground.features.values())
    signs = (
        f"{toned(each.glyph if '[' in each.glyph else each.glyph[0], each.tone)} {each.name}"
        for each in FEATURES
        if each in used
    )
    named = sorted(ground.labels.items())
    places = (f"{toned(PLACE, Tone.STRONG)} {squares.name(at)} {text}" for at, text in named)
    hides = shows_sight and any(each.opaque for each in used)
    return *["blank is unseen"] * hides, *signs, *places


def grid(view: View, overlay: Overlay, legend: str, focus: Iterable[At | None]) -> Grid:
    """The window keeps to the first square of `focus` that there is."""
    ground = ground_of(view.fight)
    columns, rows = _headings(ground.columns, ground.rows)
    at = next(filter(None, focus), None)
    drawn, key = _Squares(view, overlay), _key(ground, overlay.eye is not None)
    return Grid(columns, rows, drawn, legend, at, overlay.shot, overlay.caption, key, drawn.look)


def fitting(meanings: Sequence[str], width: int) -> str:
    """As many of them as fit on a line, and always the first."""
    words = list(meanings)
    while len(words) > 1 and len("  ".join(words)) > width:
        words.pop()
    return "  ".join(words)
