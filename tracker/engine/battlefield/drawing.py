"""A map as text, one sign to a square: as the library keeps it, and as a GM may draw it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from tracker.engine.battlefield import squares
from tracker.engine.battlefield.mapped import Repainted, ground_of, occupants, rules_of
from tracker.engine.battlefield.painting import LONGEST_LABEL, Door, Name, Paint, buries
from tracker.engine.battlefield.squares import LONGEST_SIDE, At
from tracker.engine.battlefield.terrain import FEATURES, OPEN, Label, Terrain, laid_out
from tracker.engine.commands.library import Load
from tracker.engine.errors import Unreadable, refuse_if
from tracker.engine.ruleset.profiles import tidy
from tracker.engine.state.events import OptionChanged
from tracker.engine.state.fight import Fight
from tracker.engine.text import listed, plural, who

SIGNS = {each.sign: each for each in (OPEN, *FEATURES)}
GAPS = " \t,;"
"""Any one of these may part the squares of a row, as a spreadsheet does."""

_LABEL = re.compile(r"([A-Za-z]{1,2}[0-9]{1,3}) *[:,;\t ] *(.+)")

Lines = Iterable[tuple[int, str]]
"""Each with its number in the file."""


class Drawing(Struct, frozen=True):
    columns: int
    rows: int
    terrain: Terrain

    def written(self) -> str:
        ground = laid_out(self.terrain, self.columns, self.rows)
        across = range(self.columns)
        rows = ("".join(ground.feature((x, y)).sign for x in across) for y in range(self.rows))
        labels = (f"{squares.name(at)}: {text}" for at, text in sorted(ground.labels.items()))
        return "\n".join((*rows, *labels))

    def in_words(self) -> str:
        places = [each.text for each in self.terrain.labels]
        return f"{self.columns}x{self.rows}" + (f" · {listed(places)}" if places else "")


def of(fight: Fight) -> Drawing:
    refuse_if(not squares.on_grid(fight) and "there is no map to keep while the grid is off")
    return Drawing(*squares.size(fight), rules_of(fight).terrain.of(fight))


def is_a_label(line: str) -> bool:
    return bool(_LABEL.fullmatch(line.strip(GAPS)))


def looks_like_a_row(line: str) -> bool:
    """Mostly signs, so that a slip in a row does not make it something else."""
    marks = [each for each in line.lower() if each not in GAPS]
    return 4 * sum(each in SIGNS for each in marks) >= 3 * len(marks) > 0


def read(lines: Lines) -> Drawing:
    """The rows from north to south, and then any labels, as `C3: The well`."""
    rows: list[tuple[int, str]] = []
    labels: list[tuple[int, str, str]] = []
    for number, line in ((n, line) for n, line in lines if line.strip(GAPS)):
        if named := _LABEL.fullmatch(line.strip(GAPS)):
            labels.append((number, named[1], tidy(named[2])))
        elif len(rows) == LONGEST_SIDE:
            raise Unreadable(f"line {number}: a map has at most {LONGEST_SIDE} rows")
        else:
            rows.append((number, line.strip(GAPS).lower().replace("…", "...")))
    if not rows:
        raise Unreadable("it has no row of squares")
    spaced = all(set(row[1::2]) <= set(GAPS) for _, row in rows)
    rows = [(number, _signs(number, row[::2] if spaced else row)) for number, row in rows]
    _refuse_if_ragged(rows)
    found: dict[str, set[At]] = {each.field: set() for each in SIGNS.values()}
    for y, (_, row) in enumerate(rows):
        for x, sign in enumerate(row):
            found[SIGNS[sign].field].add((x, y))
    size = len(rows[0][1]), len(rows)
    kinds = {each.field: frozenset(found[each.field]) for each in FEATURES}
    return Drawing(*size, Terrain(labels=tuple(_labels(labels, size)), **kinds))


def _signs(number: int, row: str) -> str:
    if len(row) > LONGEST_SIDE:
        raise Unreadable(f"line {number}: a row has at most {LONGEST_SIDE} squares")
    for x, sign in enumerate(row):
        if sign not in SIGNS:
            what = "a gap" if sign in GAPS else sign
            known = f"Open ground is {OPEN.sign} and the rest are {' '.join(list(SIGNS)[1:])}"
            raise Unreadable(f"line {number} has {what} for square {x + 1}. {known}")
    return row


def _refuse_if_ragged(rows: Sequence[tuple[int, str]]) -> None:
    widths = [len(row) for _, row in rows]
    usual = max(widths, key=widths.count)
    for number, row in rows:
        if len(row) != usual:
            has = plural(len(row), "square")
            raise Unreadable(f"line {number} has {has}, where the map is {usual} wide")


def _labels(typed: Sequence[tuple[int, str, str]], size: At) -> Iterator[Label]:
    taken: set[At] = set()
    for number, square, text in typed:
        try:
            at = squares.within(size, square)
        except Unreadable as error:
            raise Unreadable(f"line {number}: {error.reason}") from None
        if at in taken:
            raise Unreadable(f"line {number}: {squares.name(at)} has a label already")
        if len(text) > LONGEST_LABEL:
            raise Unreadable(f"line {number}: a label has at most {LONGEST_LABEL} characters")
        taken.add(at)
        yield Label(at, text)


class LoadMap(Load, frozen=True):
    """Lay out a map from the library, in place of the one that is there. For an empty one to paint,
    type option grid=24x18."""

    verb = "map"
    title = "Lay out a map"
    noun = "map"

    def _drawing(self) -> Drawing:
        return read(enumerate(self.supplied().split("\n"), 1))

    def blocked(self, fight: Fight) -> str | None:
        if self.text is None:
            return None
        new = self._drawing()
        ground = laid_out(new.terrain, new.columns, new.rows)
        for at, (unit, *_) in occupants(fight).items():
            if not (ground.holds(at) or rules_of(fight).makes_way(fight, unit)):
                return f"{who(unit)} is on {squares.name(at)}, which is off that map"
            if reason := buries(fight, ground.feature(at), [at]):
                return reason
        return None

    def apply(self, fight: Fight) -> Fight:
        new, was = self._drawing(), ground_of(fight)
        size = f"{new.columns}x{new.rows}"
        fight = fight.say(f"The map is {self.entry}, {size}", secret=True)
        fight = rules_of(fight).terrain.put(fight, new.terrain)
        fight = fight.with_scene(options={**fight.scene.options, squares.GRID: size})
        changed = frozenset((*was.features, *ground_of(fight).features))
        return fight.tell(OptionChanged(squares.GRID)).tell(Repainted(changed))


COMMANDS = (Paint, Door, Name, LoadMap)
"""Those of every game that has a map."""
