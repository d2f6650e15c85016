"""Song of Swords tactics as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tracker.engine.action import Action
from tracker.engine.audience import View
from tracker.engine.contract import Ruleset
from tracker.engine.events import (
    Added,
    Arrived,
    Edited,
    Event,
    FightEnded,
    OptionChanged,
    Removed,
    Restored,
    WentOut,
    Withdrew,
)
from tracker.engine.fields import Field
from tracker.engine.fight import Fight
from tracker.engine.shapes import Cell, Counter, Grid, Row, Slot, Status
from tracker.engine.text import UnitId, who
from tracker.rules.addons import retreat
from tracker.rules.swords import (
    advancing,
    atlas,
    banding,
    blows,
    board,
    breach,
    clash,
    closing,
    declaring,
    escapes,
    exchange,
    fields,
    fighters,
    following,
    giving,
    locks,
    marking,
    melee,
    mobility,
    moving,
    options,
    order,
    overwatch,
    pairing,
    panes,
    phases,
    reach,
    squares,
    turn,
    upkeep,
    walls,
    wounds,
)
from tracker.rules.swords.fighters import BODY, FIGHTER, GO, PLACE
from tracker.rules.swords.turn import PHASE


class Swords(Ruleset):
    """Melee on a grid: initiative groups, pairs, bouts and retreat points"""

    key = "swords"
    title = "Song of Swords"
    drives = ("retreat",)
    sheets = (FIGHTER, BODY, PLACE, GO, locks.STANCE)
    records = (PHASE, order.ORDER, board.TERRAIN)
    options = options.ALL
    frames = (
        order.Tiebreak,
        phases.Point,
        clash.ClashRoll,
        blows.Defence,
        blows.BlowRoll,
        exchange.Outcome,
        escapes.EscapeRoll,
        mobility.ManoeuvreRoll,
        wounds.Wound,
        breach.Breach,
        melee.Proceed,
        marking.Marking,
        giving.Judge,
        giving.Step,
        following.Following,
        overwatch.Opening,
        overwatch.Shot,
    )
    actions = (
        exchange.Exchange,
        blows.Attack,
        blows.Defend,
        blows.Void,
        blows.Protect,
        escapes.Flee,
        escapes.Dart,
        mobility.Thread,
        mobility.Outmanoeuvre,
        breach.Force,
        marking.Mark,
        giving.FallBack,
        giving.Hold,
        following.Follow,
        closing.Melee,
        closing.Engage,
        closing.Lock,
        closing.Disengage,
        clash.Orient,
        clash.Clash,
        reach.Control,
        reach.Shift,
        moving.Move,
        moving.Run,
        moving.Stand,
        advancing.Advance,
        declaring.Declare,
        declaring.Cancel,
        pairing.Pair,
        pairing.Split,
        pairing.Formation,
        pairing.ShieldWall,
        banding.Band,
        banding.Unband,
        overwatch.Watch,
        overwatch.Shoot,
        walls.Wall,
        walls.Unwall,
        wounds.Damage,
        wounds.Heal,
        wounds.Fall,
        banding.Init,
        banding.Swap,
    )

    def fields(self, fight: Fight) -> Sequence[Field]:
        return fields.FIELDS

    def fight_fields(self, fight: Fight) -> Sequence[Field]:
        return (fields.PHASE_FIELD,)

    def hear(self, fight: Fight, event: Event) -> Fight:
        match event:
            case Added(unit):
                return upkeep.fill_in(fight, unit)
            case Arrived(unit) | Restored(unit):
                return upkeep.arrive(fight, unit)
            case Edited(unit, changed):
                return upkeep.edited(fight, unit, changed)
            case WentOut(unit):
                return upkeep.depart(fight, unit)
            case Withdrew(unit):
                return order.forget(upkeep.depart(fight, unit), unit)
            case Removed(unit):
                return upkeep.remove(fight, unit)
            case OptionChanged("grid"):
                return upkeep.regrid(fight)
            case OptionChanged("groups" | "vicinity") if fight.live and not PHASE.of(fight).begun:
                return order.check_contact(fight)
            case FightEnded():
                return upkeep.end(fight)
        return fight

    def fault(self, fight: Fight) -> str | None:
        return next(upkeep.faults(fight), None)

    def bring(
        self, fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool
    ) -> Fight:
        return upkeep.bring(fight, source, ids, fresh=fresh)

    # The turn

    def start(self, fight: Fight) -> Fight:
        return phases.begin_phase(fight, 1)

    def next_turn(self, fight: Fight) -> Fight:
        return phases.pass_turn(fight)

    def tidy(self, fight: Fight) -> Fight:
        return phases.tidy(fight)

    def active(self, fight: Fight) -> Sequence[UnitId]:
        current = PHASE.of(fight).current
        return (current,) if current and fighters.present(fight, current) else ()

    def turn_blocked(self, fight: Fight, unit: UnitId, *, by_acting: bool) -> str | None:
        return phases.blocked(fight, unit, by_acting=by_acting)

    def give_turn(self, fight: Fight, unit: UnitId) -> Fight:
        return phases.give(fight, unit)

    def acted(self, fight: Fight, unit: UnitId) -> bool:
        if locks.in_bout(fight, unit):
            return turn.has_fought_round(fight, unit)
        go = GO.of(fight, unit)
        return go.done or go.fought

    def set_acted(self, fight: Fight, unit: UnitId, acted: bool) -> Fight:
        if acted == self.acted(fight, unit):
            return fight
        if locks.in_bout(fight, unit):
            members, actions = locks.bout(fight, unit), turn.ACTIONS * acted
            return fighters.note(fight, members, actions=actions, struck=False, met=())
        if acted:
            return GO.change(fight, unit, done=True)
        return GO.change(fight, unit, done=False, fought=False, deed="", moved=0, actions=0)

    def action_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        if not locks.in_bout(fight, unit):
            return turn.action_blocked(fight, unit, "other")
        return f"{who(unit)} has had its part in this action" if GO.of(fight, unit).struck else None

    def spend_action(self, fight: Fight, unit: UnitId) -> Fight:
        """In a bout it takes the place of an attack."""
        if not locks.in_bout(fight, unit):
            return turn.execute(fight, unit, "other")
        fight = GO.change(melee.engage(fight, unit), unit, struck=True)
        return fight.push(melee.Proceed((unit,)))

    def openings(self, fight: Fight) -> Iterable[Action]:
        """Who should be out; and as a bout begins, what any of its fighters may do first."""
        if fight.live and (spent := wounds.spent(fight)):
            yield wounds.Fall(tuple(spent))
        now = PHASE.of(fight)
        up = next(iter(self.active(fight)), None) if fight.live and now.melee else None
        if up and not GO.of(fight, up).fought:
            for unit in locks.bout(fight, up):
                yield from reach.Shift.offer(fight, unit)
                yield from moving.Stand.offer(fight, unit)

    def reminders(self, fight: Fight) -> Iterable[str]:
        return panes.reminders(fight, wounds.spent(fight))

    # What to show

    def counters(self, fight: Fight, unit: UnitId) -> Sequence[Counter]:
        return (panes.pool(fight, unit),)

    def statuses(self, view: View, unit: UnitId) -> Iterable[Status]:
        return panes.statuses(view, unit)

    def notes(self, fight: Fight, unit: UnitId) -> Iterable[str]:
        return panes.notes(fight, unit)

    def seems_active(self, view: View) -> Sequence[UnitId]:
        return panes.seems_active(view)

    def order(self, view: View) -> Sequence[Slot]:
        return panes.slots(view)

    def moment(self, view: View) -> str:
        return panes.moment(view)

    def squad(self, fight: Fight, unit: UnitId) -> str | None:
        return FIGHTER.of(fight, unit).squad or None

    def formation(self, fight: Fight, unit: UnitId) -> str | None:
        return fighters.formation(fight, unit) or None

    def describe(self, view: View, unit: UnitId) -> Cell:
        return panes.describe(view, unit)

    def initiative(self, view: View) -> Iterable[Row]:
        return panes.initiative(view)

    def formations(self, view: View) -> Iterable[Row]:
        return panes.formations(view)

    def grid(self, view: View, selected: UnitId | None) -> Grid | None:
        return atlas.grid(view, selected)

    def extra_json(self, view: View, unit: UnitId) -> dict[str, Any]:
        fight = view.fight
        at = fighters.square(fight, unit)

        ends = locks.links(fight, unit)
        return {
            "square": squares.name(at) if at else None,
            "marker": retreat.marker(fight, unit) or None,
            "locked_with": view.names(end.foe for end in ends),
            "initiative_over": view.names(end.foe for end in ends if locks.leads(fight, unit, end)),
        }


RULESET = Swords()
