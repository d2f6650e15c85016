"""Fate Squads as the engine sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.action import Action
from tracker.engine.audience import View
from tracker.engine.contract import Ruleset
from tracker.engine.events import (
    Arrived,
    Edited,
    Event,
    FightEnded,
    OptionChanged,
    Removed,
    Restored,
    SessionBegan,
    TurnBegan,
    WentOut,
    Withdrew,
)
from tracker.engine.fields import Field
from tracker.engine.fight import PLAYERS, Fight, Stage
from tracker.engine.kinds import YES_NO
from tracker.engine.shapes import Cell, Counter, Row, Slot, Status
from tracker.engine.text import UnitId, who
from tracker.rules.fate import (
    absorbing,
    aspects,
    campaign,
    characters,
    deeds,
    exchange,
    forming,
    harm,
    hits,
    outcomes,
    panes,
    rallies,
    rallying,
    rolling,
    scene,
    sheets,
    squads,
    stances,
    stress,
    stress_fields,
    zones,
)
from tracker.rules.fate.characters import CHARACTER, CONFLICT, skill_field
from tracker.rules.fate.exchange import ORDER, PLACE, TURN
from tracker.rules.fate.stress import STRESS

FIELDS = (
    aspects.ASPECTS,
    characters.NAMELESS,
    stress_fields.MOB,
    *map(skill_field, characters.COMBAT_SKILLS),
    squads.FIELD,
    zones.FIELD,
    characters.FATE,
    characters.REFRESH,
    characters.COMPLETE,
    *map(skill_field, characters.OTHER_SKILLS),
    characters.HOUSE_SKILLS,
    *stress_fields.FIELDS,
    Field("owes", YES_NO, "Its next action has gone to a rally", exchange.owes, exchange.set_owes),
    PLACE.field("defending", YES_NO, "It is on full defence", lasting=False),
)


class Fate(Ruleset):
    """Fate Core with squads: aspects, invokes, rallies and the plan of attack"""

    key = "fate"
    title = "Fate Squads"
    round_word = "Exchange"
    sheets = (
        CHARACTER,
        characters.PURSE,
        aspects.ON_UNIT,
        STRESS,
        squads.MEMBER,
        zones.POSITION,
        PLACE,
    )
    records = (
        TURN,
        characters.POOL,
        aspects.ON_SCENE,
        squads.SQUADS,
        squads.STUNTS,
        zones.ZONES,
        outcomes.PLANS,
        absorbing.TICKS,
    )
    frames = (
        rolling.Rolling,
        rolling.Rolled,
        rolling.Invoking,
        hits.Landing,
        absorbing.Absorbing,
        outcomes.FailedAdvantage,
        outcomes.Backlash,
    )
    actions = (
        deeds.Attack,
        deeds.Advantage,
        deeds.Overcome,
        stances.FullDefence,
        stances.Move,
        rallies.Rally,
        rallies.Plan,
        stances.Concede,
        rolling.Invoke,
        rolling.Trade,
        absorbing.Absorb,
        outcomes.Backfire,
        outcomes.Suffer,
        scene.Compel,
        scene.PlaceAspect,
        zones.Zone,
        forming.FormSquad,
        forming.WriteStunt,
        harm.Damage,
        harm.Heal,
        exchange.Init,
        exchange.Swap,
    )
    options = (ORDER, CONFLICT)

    def fields(self, fight: Fight) -> Sequence[Field]:
        return FIELDS

    def fight_fields(self, fight: Fight) -> Sequence[Field]:
        return (characters.GM_POINTS,)

    def hear(self, fight: Fight, event: Event) -> Fight:
        match event:
            case Arrived(unit):
                return exchange.arrive(fight, unit)
            case WentOut(unit):
                return exchange.leave(fight.forget_frames(unit), unit)
            case Removed(unit) | Withdrew(unit):
                return exchange.leave(fight, unit)
            case Restored(unit):
                lost = min(STRESS.of(fight, unit).lost, CHARACTER.of(fight, unit).size - 1)
                return STRESS.change(fight, unit, fell="", lost=lost)
            case Edited(_, fields) if {*fields} & {*exchange.ORDER_SKILLS[CONFLICT.of(fight)]}:
                return exchange.reordered(fight)
            case OptionChanged(CONFLICT.name):
                return exchange.reordered(fight)
            case TurnBegan():
                return absorbing.let_stand(fight)
            case FightEnded():
                return campaign.end_conflict(absorbing.let_stand(fight))
            case SessionBegan():
                return campaign.refresh(fight)
        return fight

    def fault(self, fight: Fight) -> str | None:
        return next(_faults(fight), None)

    def bring(
        self, fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool
    ) -> Fight:
        return campaign.bring(fight, source, ids, fresh=fresh)

    def gear(self, fight: Fight) -> Mapping[str, Action]:
        return forming.own_stunts(fight)

    def name_squad(self, fight: Fight, squad: str, name: str) -> Fight:
        return campaign.rename_squad(fight, squad, name)

    def openings(self, fight: Fight) -> Iterable[Action]:
        """A plan before the start; and before a defence, the other ways to meet the attack."""
        if isinstance(fight.top, rolling.Rolling):
            check, unit = fight.top.check, fight.top.unit
            if check.action == "attack" and unit != check.own.unit:
                if squads.name_of(fight, unit) and rallying.threat(fight, unit):
                    yield rallies.Rally(unit, "operations", "defend")
                if not check.begun:
                    yield stances.Concede(unit)
        elif fight.scene.stage is Stage.SETUP and not outcomes.PLANS.of(fight).shifts:
            able = (u for u in fight.standing(PLAYERS) if not exchange.owes(fight, u))
            if planner := next((unit for unit in able if squads.name_of(fight, unit)), None):
                yield from rallies.Plan.offer(fight, planner)

    # The turn

    def start(self, fight: Fight) -> Fight:
        return exchange.call_next(exchange.warn_of_unplaced(exchange.new_exchange(fight)))

    def next_turn(self, fight: Fight) -> Fight:
        return exchange.call_next(exchange.finish(fight))

    def tidy(self, fight: Fight) -> Fight:
        return exchange.call_next(fight) if TURN.of(fight).unit is None else fight

    def active(self, fight: Fight) -> Sequence[UnitId]:
        unit = TURN.of(fight).unit
        return () if unit is None else (unit,)

    def turn_blocked(self, fight: Fight, unit: UnitId, *, by_acting: bool) -> str | None:
        return exchange.turn_blocked(fight, unit, by_acting=by_acting)

    def give_turn(self, fight: Fight, unit: UnitId) -> Fight:
        return exchange.give_turn(fight, unit)

    def acted(self, fight: Fight, unit: UnitId) -> bool:
        return PLACE.of(fight, unit).acted

    def set_acted(self, fight: Fight, unit: UnitId, acted: bool) -> Fight:
        return exchange.set_acted(fight, unit, acted)

    def action_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        return exchange.action_blocked(fight, unit)

    def spend_action(self, fight: Fight, unit: UnitId) -> Fight:
        return exchange.spend_action(fight, unit)

    # What to show

    def counters(self, fight: Fight, unit: UnitId) -> Iterable[Counter]:
        return sheets.counters(fight, unit)

    def fight_counters(self, fight: Fight) -> Sequence[Counter]:
        return (sheets.gm_pool(fight),) if fight.units else ()

    def statuses(self, view: View, unit: UnitId) -> Iterable[Status]:
        return sheets.statuses(view.fight, unit)

    def notes(self, fight: Fight, unit: UnitId) -> Iterable[str]:
        return sheets.notes(fight, unit)

    def extra_json(self, view: View, unit: UnitId) -> dict[str, Any]:
        return sheets.as_json(view, unit)

    def seems_active(self, view: View) -> Sequence[UnitId]:
        return panes.seems_active(view)

    def order(self, view: View) -> Sequence[Slot]:
        units = view.seen(exchange.order(view.fight)) if view.fight.live else ()
        return [Slot(who(unit), (unit,)) for unit in units]

    def moment(self, view: View) -> str:
        return panes.moment(view)

    def squad(self, fight: Fight, unit: UnitId) -> str | None:
        return squads.name_of(fight, unit) or None

    def squad_rows(self, view: View, squad: str, members: Sequence[UnitId]) -> Iterable[Row]:
        return panes.squad_rows(view, squad, members)

    def describe(self, view: View, unit: UnitId) -> Cell:
        return panes.describe(view, unit)

    def initiative(self, view: View) -> Iterable[Row]:
        return panes.initiative(view)

    def formations(self, view: View) -> Iterable[Row]:
        return panes.formations(view)


def _faults(fight: Fight) -> Iterator[str]:
    unit = TURN.of(fight).unit
    if unit is not None and (not fight.live or unit not in fight.standing()):
        yield "the turn would belong to a unit that is not in a conflict"
    for frame in fight.waiting:
        if any(each not in fight.units for each in frame.units()):
            yield "a roll or a hit would wait on a unit that is not here"
    for unit in fight.standing():
        if not stress.members(fight, unit):
            yield f"{who(unit)} would stand with no members left"
        if fell := STRESS.of(fight, unit).fell:
            yield f"{who(unit)} would be both {fell} and standing"
    for name, squad in squads.SQUADS.of(fight).by_name.items():
        if squad.stunt and not squads.stunt_of(fight, squad):
            yield f"{name} would have the stunt {squad.stunt}, which nobody has written"


RULESET = Fate()
