"""The Map: where the selected unit can go, what it sees, and its line to the likely target."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine.battlefield import picture, squares, tokens
from tracker.engine.battlefield.mapped import occupants
from tracker.engine.battlefield.picture import MOVE, RUN, STEP, Overlay, Sign, Token
from tracker.engine.battlefield.squares import At
from tracker.engine.display.panes import active
from tracker.engine.language.words import quote
from tracker.engine.memo import latest
from tracker.engine.ruleset.action import command
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, listed, toned, who
from tracker.engine.view.shapes import Grid
from tracker.engine.view.view import View
from tracker.rules.skirmish.characters.trooper import TROOPER, best_cover
from tracker.rules.skirmish.combat import lines_of_fire, overwatch
from tracker.rules.skirmish.combat.fire import Fire
from tracker.rules.skirmish.combat.lines_of_fire import Line
from tracker.rules.skirmish.combat.saves import Cover
from tracker.rules.skirmish.options import SCALE
from tracker.rules.skirmish.scene import breach, positions, routes
from tracker.rules.skirmish.scene.facing import ARROWS
from tracker.rules.skirmish.scene.movement import Crawl, DoubleTime, Going, Move
from tracker.rules.skirmish.turns import activation

BY_MOVING, BY_RUNNING = Sign(MOVE), Sign(RUN)

Words = tuple[str, str] | None


def viewer(view: View, selected: UnitId | None) -> UnitId | None:
    """Whose sight is shown: the selected unit's, or for the players that of a PC who is up."""
    unit = next(filter(view.knows, active(view)), None) if view.players else selected
    return unit if unit in view.fight.units and unit and not view.fight.units[unit].out else None


def facing(view: View, unit: UnitId) -> str:
    """The players have it only of those on Overwatch: anyone else may have turned to fire at a
    hidden unit."""
    told = not view.players or TROOPER.of(view.fight, unit).overwatch
    return positions.facing(view.fight, unit) if told and positions.square(view.fight, unit) else ""


@latest
def lines_from(view: View, unit: UnitId) -> Mapping[UnitId, Line]:
    unseen = lines_of_fire.out_of_sight(view.fight, unit)
    foes = [foe for foe in view.seen(view.fight.foes(unit)) if foe not in unseen]
    return {foe: line for foe in foes if (line := lines_of_fire.of_a_shot(view.fight, unit, foe))}


def cover_on(fight: Fight, target: UnitId, line: Line) -> Cover:
    return best_cover(TROOPER.of(fight, target), line.cover)


def _in_words(fight: Fight, target: UnitId, line: Line) -> str:
    if not line.sighted:
        return f"{line.inches:g}″, out of sight"
    cover = cover_on(fight, target, line)
    return f"{line.inches:g}″, " + ("in the open" if cover == "none" else f"{cover} cover")


def _may_act(fight: Fight, unit: UnitId) -> bool:
    return fight.live and not (fight.waiting or activation.blocked(fight, unit, by_acting=True))


def _tokens(view: View, unit: UnitId | None) -> dict[At, Token]:
    fight, labels, found = view.fight, tokens.of_units(view), {}
    for at, (each, *_) in occupants(fight).items():
        if each not in labels:
            continue
        badge = brief = ""
        if TROOPER.of(fight, each).overwatch or (each == unit and not view.players):
            watching = TROOPER.of(fight, each).overwatch
            badge = toned(ARROWS[facing(view, each)], Tone.WARNING if watching else Tone.ACCENT)
            brief = tokens.briefly(labels[each]) + badge if watching else ""
        found[at] = Token((each,), labels[each], badge, brief, who(each))
    return found


def _aimed_at(view: View, unit: UnitId, foe: UnitId) -> Words:
    """An enemy's range and cover. Choosing one that is in sight fires at it."""
    fight, done = view.fight, activation.activation(view.fight, unit)
    if not (line := lines_of_fire.of_a_shot(fight, unit, foe)):
        return None
    fires = _may_act(fight, unit) and (done.pace == "sweep" or not (done.spent or done.stopped))
    shot = " ".join([Fire.verb, *map(quote, fight.names([unit, foe]))])
    about = f"{who(foe)}: {_in_words(fight, foe, line)}"
    return about, shot if fires and line.sighted and not view.players else ""


class _Reach:
    """The squares that a unit can move to, or breach."""

    def __init__(self, view: View, unit: UnitId) -> None:
        fight = view.fight
        self.view, self.unit, self.ways = view, unit, routes.within_a_run(fight, unit)
        goings = (going(unit) for going in (Crawl, Move, DoubleTime))
        self.able = [(going, going.affords(fight)) for going in goings if not going.unable(fight)]
        is_barred = view.players or activation.action_blocked(fight, unit)
        self.shut = () if is_barred else breach.within_reach(fight, unit)

    def _going(self, at: At) -> Going | None:
        for going, affords in self.able if at in self.ways else ():
            if affords(self.ways[at]):
                return going
        return None

    def sign(self, at: At) -> Sign | None:
        going = self._going(at)
        return (BY_RUNNING if going.pace == "double" else BY_MOVING) if going else None

    def words(self, at: At) -> Words:
        fight = self.view.fight
        if at in self.shut:
            return "", command(fight, breach.Breach(self.unit, at=at))
        if not (going := self._going(at)):
            return None
        line = "" if self.view.players else f"{command(fight, going)} to={squares.name(at)}"
        return f"{going.verb}, {routes.inches(fight, self.ways[at].cost):g}″", line


def _watched(view: View) -> dict[At, Sign]:
    """Where those on Overwatch may fire at the unit that has moved."""
    fight = view.fight
    if view.players or fight.waiting or (mover := overwatch.mover(fight)) is None:
        return {}
    return {
        at: Sign(
            STEP,
            Tone.WARNING,
            f"{listed(map(who, by))} may fire",
            command(fight, Fire(by[0], mover)),
        )
        for at, by in overwatch.marks(fight).items()
    }


def _overlay(view: View, unit: UnitId | None) -> Overlay:
    fight, held, watched = view.fight, _tokens(view, unit), _watched(view)
    reach = _Reach(view, unit) if unit and _may_act(fight, unit) else None

    def sign(at: At) -> Sign | None:
        return watched.get(at) or (reach.sign(at) if reach else None)

    def words(at: At) -> Words:
        if at not in held:
            return reach.words(at) if reach and at not in watched else None
        (there,) = held[at].units
        return (
            _aimed_at(view, unit, there) if unit and fight.side(there) != fight.side(unit) else None
        )

    return Overlay(held, sign, positions.square(fight, unit) if unit else None, words=words)


def _target(view: View, unit: UnitId) -> tuple[UnitId, Line] | None:
    """Whom its shot is at, or would be."""
    fight = view.fight
    if fight.top:
        foes = [each for each in view.seen(fight.top.units()) if each in fight.foes(unit)]
    else:
        foes = [] if view.players else Fire.targets(fight, unit)
    lines = ((foe, line) for foe in foes if (line := lines_of_fire.of_a_shot(fight, unit, foe)))
    return next((each for each in lines if fight.top or each[1].sighted), None)


def grid(view: View, selected: UnitId | None) -> Grid:
    fight, unit = view.fight, viewer(view, selected)
    overlay, legend = _overlay(view, unit), f"a square is {SCALE.of(fight):g}″"
    if unit:
        if not (fight.live or view.players):
            overlay = replace(overlay, anywhere=f"set {quote(fight.units[unit].name)} at=")
        elif aimed := _target(view, unit):
            target, line = aimed
            caption = f"{who(target)}: {_in_words(fight, target, line)}"
            overlay = replace(overlay, shot=line.mark, caption=caption)
        legend = f"{MOVE} move  {RUN} double" if _may_act(fight, unit) else legend
    shown = (u for u in (unit, selected, *active(view)) if u in fight.units and u and view.sees(u))
    focus = (positions.square(fight, each) for each in shown)
    return picture.grid(view, overlay, legend, focus)
