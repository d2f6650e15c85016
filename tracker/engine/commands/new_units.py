"""How a unit comes onto the roster under a name of its own, and how it leaves."""

from collections.abc import Container, Mapping, Sequence
from itertools import count, islice

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.errors import Blocked, Unreadable
from tracker.engine.language.names import MAX_NAME, fold, stem_and_number
from tracker.engine.ruleset.common_fields import count_sides
from tracker.engine.ruleset.record import Record
from tracker.engine.state.events import Arrived, Removed
from tracker.engine.state.fight import Fight, Unit
from tracker.engine.text import UnitId
from tracker.engine.view.secrecy import as_now_seen

MAX_UNITS = 1000


class Numbering(Struct, frozen=True):
    """The last id given out, and the last number given to each name, so that none returns."""

    last_id: int = 0
    numbers: dict[str, int] = {}


NUMBERING = Record("numbering", Numbering)


def check_room(fight: Fight, more: int) -> None:
    if len(fight.units) + more > MAX_UNITS:
        raise Blocked(f"a fight holds at most {MAX_UNITS:,} units")


def numbered(fight: Fight, name: str, copies: int | None) -> list[str]:
    """Names for new units, with numbers that the fight has never given out."""
    taken = {fold(unit.name) for unit in fight.units.values()}
    if copies is None and fold(name) in taken and stem_and_number(name)[1] is not None:
        raise Blocked(f"there is already a unit called {name}")
    return _following(fight, name, copies, taken)


def _following(fight: Fight, name: str, copies: int | None, taken: Container[str]) -> list[str]:
    last = max(NUMBERING.of(fight).numbers.get(fold(name), 0), fold(name) in taken)
    if copies is None and not last:
        return [name]
    names = (f"{name} {number}" for number in count(last + 1))
    free = list(islice((each for each in names if fold(each) not in taken), copies or 1))
    if len(free[-1]) > MAX_NAME:
        raise Unreadable(f"a name holds at most {MAX_NAME} characters, its number included")
    return free


def series(name: str) -> str:
    """`Guard`, for `Guard 2`."""
    stem, number = stem_and_number(name)
    return stem if name.endswith(f" {number}") else name


def squads_of(fight: Fight) -> list[str]:
    return list(dict.fromkeys(filter(None, (fight.rules.squad(fight, u) for u in fight.units))))


def squad_names(fight: Fight, name: str, copies: int | None) -> list[str]:
    taken = {fold(each) for each in (*squads_of(fight), *(u.name for u in fight.units.values()))}
    return _following(fight, name, copies, taken)


def bring(fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool) -> Fight:
    """Fill in enlisted units from those of another fight, or of this one."""
    for old, new in ids.items() if fresh else ():
        fight = fight.with_unit(new, hidden=source.units[old].hidden)
    for module in fight.modules:
        fight = module.bring(fight, source, ids, fresh=fresh)
    return fight


def enlist(fight: Fight, name: str, side: str) -> tuple[Fight, UnitId]:
    """Put a unit with blank sheets on the roster. The caller tells `Added` when it is ready."""
    numbering = NUMBERING.of(fight)
    unit, numbers = UnitId(numbering.last_id + 1), numbering.numbers
    stem, number = stem_and_number(fold(name))
    if number is not None and fold(name).endswith(f" {number}"):
        numbers = {**numbers, stem: max(number, numbers.get(stem, 0))}
    sheets = {sheet.key: sheet.blank for module in fight.modules for sheet in module.sheets}
    fight = replace(fight, units={**fight.units, unit: Unit(unit, name, side, sheets=sheets)})
    return count_sides(NUMBERING.put(fight, Numbering(unit, numbers))), unit


def arrive(fight: Fight, added: Sequence[UnitId], said: int) -> Fight:
    """Announce new units, and give each its place unless it is in reserve.

    All but the first `said` lines were logged as the units were filled in, and follow the news.
    """
    fight, early = replace(fight, lines=fight.lines[:said]), fight.lines[said:]
    for reserve, hidden in ((False, False), (False, True), (True, False), (True, True)):
        own = (fight.units[unit] for unit in added)
        if some := [u.id for u in own if (u.reserve, u.hidden) == (reserve, hidden)]:
            joins = "joins" if len(some) == 1 else "join"
            where = fight.side(some[0]) + (", in reserve" if reserve else "")
            fight = fight.say_of(some, after=f" {joins} {where}")
    fight = replace(fight, lines=(*fight.lines, *(as_now_seen(fight, line) for line in early)))
    for unit in added:
        if not fight.units[unit].reserve:
            fight = fight.tell(Arrived(unit))
    return fight


def dismiss(fight: Fight, unit: UnitId) -> Fight:
    """Take a unit off the roster, and with it whatever waits on it."""
    fight = fight.tell(Removed(unit)).forget_frames(unit)
    others = {key: other for key, other in fight.units.items() if key != unit}
    return count_sides(replace(fight, units=others))
