"""The rows of each pane, for one audience."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from tracker.engine.effects import catalogue
from tracker.engine.house_rules import durations
from tracker.engine.memo import latest
from tracker.engine.ruleset import activations
from tracker.engine.ruleset.ruleset import headcount
from tracker.engine.state.fight import PLAYERS, Fight, Line, Stage
from tracker.engine.text import Mention, Tone, UnitId, listed, muted, toned, who
from tracker.engine.view.shapes import Cell, Counter, Mark, Meter, Row, Shape, Status, shapes_of
from tracker.engine.view.view import View


def counters_of(fight: Fight, unit: UnitId) -> Sequence[Counter]:
    known = _counted(fight)
    if unit not in known:
        known[unit] = [each for module in fight.modules for each in module.counters(fight, unit)]
    return known[unit]


def seen_counters(view: View, unit: UnitId) -> Sequence[Counter]:
    found = counters_of(view.fight, unit)
    return [counter for counter in found if not counter.secret] if view.players else found


def shared_counters(view: View) -> list[Counter]:
    found = (each for module in view.fight.modules for each in module.fight_counters(view.fight))
    return [counter for counter in found if not (view.players and counter.secret)]


@latest
def _counted(fight: Fight) -> dict[UnitId, list[Counter]]:
    """Two panes show the same counters."""
    return {}


def statuses_of(view: View, unit: UnitId) -> list[Status]:
    return [status for module in view.fight.modules for status in module.statuses(view, unit)]


def notes_of(fight: Fight, unit: UnitId) -> list[str]:
    return [note for module in fight.modules for note in module.notes(fight, unit)]


def reminders(fight: Fight) -> list[str]:
    return [text for m in fight.modules for text in m.reminders(fight)] if fight.live else []


@latest
def active(view: View) -> Sequence[UnitId]:
    return view.seen(view.fight.rules.seems_active(view)) if view.fight.live else []


def headline(view: View) -> list[str]:
    """Where the fight stands, from the general to the particular."""
    fight, rules = view.fight, view.fight.rules
    if fight.scene.stage is Stage.SETUP:
        return [rules.interlude(view)]
    winner = rules.winner(fight)
    moment = toned(f"victory to {winner}", Tone.GOOD) if winner else ""
    if fight.ended:
        return [f"Ended in {rules.round_word.lower()} {fight.round}", *filter(None, [moment])]
    return [f"{rules.round_word} {fight.round}", *filter(None, [moment or rules.moment(view)])]


def mark_of(fight: Fight, unit: UnitId, current: Sequence[UnitId], nth: int | None = None) -> Mark:
    """Of the unit, or with `nth` of one of its places in the order."""
    if fight.units[unit].out:
        return Mark.RESERVE if fight.units[unit].reserve else Mark.OUT
    if nth is not None and nth != (at := activations.taken(fight, unit)):
        is_gone = fight.rules.acted(fight, unit) and unit not in current
        return Mark.DONE if nth < at or is_gone else Mark.NONE
    if unit in current:
        return Mark.CURRENT
    if activations.is_delayed(fight, unit):
        return Mark.NONE
    return Mark.DONE if fight.live and fight.rules.acted(fight, unit) else Mark.NONE


def figure(counter: Counter) -> str:
    value, most = ("?" if n is None else str(n) for n in (counter.value, counter.most))
    return f"{value}/{most}" if counter.most is not None or counter.most_unknown else value


def _spaced(cells: Iterable[Cell]) -> tuple[Shape, ...]:
    return tuple(shape for cell in cells if cell for shape in (" ", *shapes_of(cell)))[1:]


@latest
def by_squad(view: View) -> Mapping[tuple[str, str | None], Sequence[UnitId]]:
    """The units that the audience sees, by side and squad. A squad's namesake comes first.

    The players' loose units come before their squads, and any other side's after.
    """
    fight, squad_of = view.fight, view.fight.rules.squad
    groups: dict[tuple[str, str | None], list[UnitId]] = {}
    for unit in view.seen(fight.units):
        own, squad = fight.units[unit], squad_of(fight, unit)
        members = groups.setdefault((own.side, squad), [])
        members.insert(0 if own.name == squad else len(members), unit)

    def rank(key: tuple[str, str | None]) -> tuple[int, bool]:
        return fight.scene.sides.index(key[0]), (key[1] is None) != (key[0] == PLAYERS)

    return {key: groups[key] for key in sorted(groups, key=rank)}


def squads(view: View, *, bare: bool = False) -> Iterator[Row]:
    """A `bare` unit's row is left for `unit_row` to fill in, which a long roster needs."""
    fight, rules, current = view.fight, view.fight.rules, active(view)
    for (side, squad), members in by_squad(view).items():
        if squad is None:
            yield Row((headcount(fight, side, members, view.side_tone(side)),), heading=side)
        else:
            title = rules.squad_title(view, squad, members)
            title += f" {muted('·')} {toned(side, view.side_tone(side))}"
            if formation := catalogue.squad_formation(fight, members[0]):
                title += f" {muted('·')} {toned(formation, Tone.ACCENT)}"
            yield Row((title,), heading=f"{side}/{squad}")
            yield from rules.squad_rows(view, squad, members)
        for unit in members:
            mark = Mark.CURRENT if unit in current else Mark.NONE
            yield Row((), unit, mark) if bare else unit_row(view, unit)


def unit_row(view: View, unit: UnitId, *, harm_alone: bool = False) -> Row:
    cells = unit_cells(view, unit, harm_alone=harm_alone)
    return Row(cells, unit, mark_of(view.fight, unit, active(view)))


def harm_of(fight: Fight, unit: UnitId) -> Counter | None:
    """The counter that the roster always shows."""
    counters = counters_of(fight, unit)
    if counters and counters[0].value is None and counters[0].brief is None:
        return None
    return next((counter for counter in counters if counter.brief is not None), None)


def unit_cells(
    view: View, unit: UnitId, *, terse: bool = False, harm_alone: bool = False
) -> tuple[Cell, ...]:
    """A `terse` row has no description. `harm_alone` leaves the other counters to their own pane.

    Words in place of figures share the last cell, so that they widen nobody's columns.
    """
    remarks = _spaced([*_tags(view, unit), "" if terse else view.fight.rules.describe(view, unit)])
    if view.knows(unit):
        return who(unit), *_briefs(view, unit, harm_alone=harm_alone), remarks
    shown = (counter for counter in counters_of(view.fight, unit) if counter.brief is not None)
    if view.fight.units[unit].out:
        return who(unit), remarks or "out"
    return who(unit), _spaced([", ".join(filter(None, (c.word for c in shown))), remarks])


def _briefs(view: View, unit: UnitId, *, harm_alone: bool) -> tuple[Cell, Cell, Cell]:
    """Its harm's shape and figure, which line up down the roster, and the other counters."""
    harm = harm_of(view.fight, unit)
    first = (harm.brief or "", figure(harm)) if harm else ("", "")
    if harm_alone:
        return *first, ""
    shown = (c for c in counters_of(view.fight, unit) if c.brief is not None and c is not harm)
    others = (
        cell
        for counter in shown
        for cell in (
            counter.brief or "",
            figure(counter) if counter.brief and isinstance(counter.brief, Meter | str) else "",
        )
    )
    return *first, _spaced(others)


def _tags(view: View, unit: UnitId) -> list[Status]:
    own = view.fight.units[unit]
    tags = [status for status in statuses_of(view, unit) if not status.quiet]
    tags.sort(key=lambda status: status.tone is not Tone.DANGER)  # a narrow roster cuts the last
    tags += [Status(word, Tone.ACCENT) for word in ("reserve", "hidden") if getattr(own, word)]
    return tags + [Status(tag.text + durations.left(view, tag), Tone.ACCENT) for tag in own.tags]


def outcome(view: View) -> Iterator[Row]:
    """How an ended fight came out: who of each side stands, and who is out."""
    fight = view.fight
    present = [unit for unit in view.seen(fight.units) if not fight.units[unit].reserve]
    for side in fight.scene.sides:
        if members := [unit for unit in present if fight.side(unit) == side]:
            won = toned(" · victory", Tone.GOOD) if side == fight.rules.winner(fight) else ""
            yield Row((headcount(fight, side, members, view.side_tone(side)) + won,), heading=side)
        for mark, out in ((Mark.NONE, False), (Mark.OUT, True)):
            if named := [who(unit) for unit in members if fight.units[unit].out == out]:
                yield Row((listed(named, most=len(named)),), mark=mark)
    if not view.players:
        yield Row((muted(":start begins another fight."),))


def counters(view: View) -> Iterator[Row]:
    """A row for each counter, so that the cursor can rest on any one of them."""
    fight, current = view.fight, active(view)
    for counter in shared_counters(view):
        cells: tuple[Cell, ...] = ("", muted(counter.title), figure(counter), counter.shape)
        yield Row(cells, field=counter.name)
    for members in by_squad(view).values():
        for unit in (unit for unit in members if not fight.units[unit].reserve):
            for place, counter in enumerate(seen_counters(view, unit)):
                figures = (figure(counter), counter.shape) if view.knows(unit) else (counter.word,)
                cells = ("" if place else who(unit), muted(counter.title), *figures)
                mark = Mark.NONE if place else mark_of(fight, unit, current)
                yield Row(cells, unit, Mark.NONE if mark is Mark.DONE else mark, field=counter.name)


PANES: dict[str, Callable[[View], Iterable[Row]]] = {
    "Initiative": lambda view: view.fight.rules.initiative(view),
    "Squads": squads,
    "Formations": lambda view: view.fight.rules.formations(view),
    "Counters": counters,
}


def rows(view: View, pane: str) -> list[Row]:
    return _seen(view, PANES[pane](view))


def situation(view: View, selected: UnitId | None) -> list[Row]:
    return _seen(view, view.fight.rules.situation(view, None if view.players else selected))


def _seen(view: View, built: Iterable[Row]) -> list[Row]:
    return [row for row in built if _may_see(view, row)] if view.players else list(built)


def _may_see(view: View, row: Row) -> bool:
    texts = (shape for cell in row.cells for shape in shapes_of(cell) if isinstance(shape, str))
    return (row.unit is None or view.sees(row.unit)) and all(map(view.may_read, texts))


def log(view: View, lines: Iterable[Line]) -> list[Line]:
    if not view.players:
        return list(lines)
    public = (line for line in lines if view.hears(line) and not _gives_prep_away(view, line))
    return [line for line in public if view.plain(line.parts).strip()]


def _gives_prep_away(view: View, line: Line) -> bool:
    """A unit is often added first, and only then hidden, or removed after all."""
    named = (*(part.unit for part in line.parts if isinstance(part, Mention)), *line.counted)
    return not line.round and not all(u in view.fight.units and view.sees(u) for u in named)
