"""What a waiting roll or choice asks of the players, in words that they may read."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.dice.pools import Pool
from tracker.engine.commands import answers
from tracker.engine.commands.seating import holdings
from tracker.engine.display import panes
from tracker.engine.play.offers import offers
from tracker.engine.play.performing import waiting_text
from tracker.engine.ruleset.frames import Blank, Decision, Done, Roll
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, dice_in_words, listed, muted, painted
from tracker.engine.view.view import View

MOST_ROLLERS = 8


def _concerned(view: View) -> list[UnitId]:
    """The players' units in what is waiting, unless it would betray anything."""
    fight = view.fight
    named = fight.top.units() if fight.top and awaited(view) else ()
    return [unit for unit in named if fight.units[unit].is_pc]


def called_on(view: View) -> Sequence[UnitId]:
    """Those who have the turn, or the one of the players' who must answer an enemy's."""
    now, ours = panes.active(view), _concerned(view)
    return ours if now and len(ours) == 1 and not view.fight.units[now[0]].is_pc else now


def of_the_players(view: View) -> list[str]:
    """The question; and if it is theirs, the dice to pick up, or what they can choose."""
    if parts := parts_owed(view):
        return [owed(view), *filter(None, [_shared_dice(parts)])]
    if not _concerned(view):
        return []
    return [waiting_text(view.fight), *filter(None, [_dice(view) or _choices(view)])]


def is_played(fight: Fight, unit: UnitId) -> bool:
    """Whether a player rolls its dice."""
    squad, side = fight.rules.squad(fight, unit), fight.side(unit)
    is_seated = any(held.has(unit, squad, side) for held in holdings(fight).values())
    return fight.asks(unit) and (fight.units[unit].is_pc or is_seated)


def parts_owed(view: View) -> list[tuple[Blank, View]]:
    """Each part of a shared roll that a player has still to give, and the view with it on top."""
    fight = view.fight
    blanks = fight.top.blanks(fight) if isinstance(fight.top, Roll) else ()
    parts = (
        (blank, replace(view, fight=answers.part_of(fight, rollers[0])))
        for blank in blanks
        if (rollers := [unit for unit in view.seen(blank.by) if is_played(fight, unit)])
    )
    return [(blank, alone) for blank, alone in parts if awaited(alone)]


def owed(view: View) -> str:
    """What is waiting. Of a shared roll, it names every player who has a part still to give."""
    parts, roll = parts_owed(view), view.fight.top
    if len(parts) < 2 or not isinstance(roll, Roll):
        return awaited(parts[0][1] if parts else view)
    rollers = listed([blank.label for blank, _ in parts], most=MOST_ROLLERS)
    return f"{roll.heading(view.fight)}: {rollers} to roll"


def _shared_dice(parts: Sequence[tuple[Blank, View]]) -> str:
    pools = [(blank.label, _pool(alone)) for blank, alone in parts]
    if all(pool == pools[0][1] for _, pool in pools):
        return _dice(parts[0][1])
    return muted(" · ").join(f"{name} {painted(pool)}" for name, pool in pools if pool)


def awaited(view: View) -> str:
    """What is waiting, whoever it is for, unless it would betray anything."""
    top, text = view.fight.top, waiting_text(view.fight)
    return text if top and all(map(view.sees, top.units())) and view.may_read(text) else ""


def _is_theirs(view: View, by: Sequence[UnitId]) -> bool:
    return bool(by) and all(view.sees(u) and view.fight.units[u].is_pc for u in by)


def _pool(view: View) -> Pool | None:
    fight = view.fight
    ask = fight.top.ask(fight) if isinstance(fight.top, Roll) else None
    if not ask or not ask.names_the_dice or not _is_theirs(view, ask.by):
        return None
    return ask.public_pool or ask.pool


def _dice(view: View) -> str:
    if (pool := _pool(view)) is None:
        return ""
    words = dice_in_words(pool)
    return f"{muted('Roll')} {painted(pool)}" + (words and f"{muted(':')} {words}")


def _choices(view: View) -> str:
    fight = view.fight
    if isinstance(fight.top, Decision) and (groups := fight.top.question(fight).groups):
        blocked = {place for place, offer in enumerate(offers(fight)) if offer.blocked}
        own = (each for group in groups if group.public for each in group.captions.items())
        said = (text for place, text in own if place not in blocked)
        return muted(" · ").join(filter(view.may_read, said))
    if not (isinstance(fight.top, Decision) and _is_theirs(view, fight.top.question(fight).by)):
        return ""
    open_ = (o for o in offers(fight) if not (o.blocked or isinstance(o.action, Done)))
    said = (o.label + (o.cost and f" {muted('(')}{o.cost}{muted(')')}") for o in open_)
    return muted(" · ").join(filter(view.may_read, said))
