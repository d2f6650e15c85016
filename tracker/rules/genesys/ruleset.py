"""Genesys squads as the engine sees them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tracker.engine import events
from tracker.engine.action import Action
from tracker.engine.audience import View
from tracker.engine.contract import Ruleset
from tracker.engine.fields import Field
from tracker.engine.fight import Fight
from tracker.engine.shapes import Cell, Counter, Row, Slot, Status
from tracker.engine.text import UnitId
from tracker.rules.genesys import (
    attack,
    board,
    campaign,
    characters,
    checks,
    deeds,
    economy,
    fields,
    formations,
    harm,
    hits,
    initiative,
    leading,
    outcome,
    panes,
    rulings,
    spends,
    squad_spends,
    squads,
    story,
    turn,
    upkeep,
    weapons,
)
from tracker.rules.genesys.characters import PROFILE, STATE
from tracker.rules.genesys.turn import ORDER, TURN
from tracker.rules.genesys.weapons import ARMOURY


class Genesys(Ruleset):
    """Narrative dice, initiative slots, minion groups, and squads with formations"""

    key = "genesys"
    title = "Genesys squads"
    sheets = (PROFILE, STATE)
    records = (ORDER, TURN, story.STORY, checks.GIFTS, ARMOURY.record)
    frames = (
        initiative.InitiativeRoll,
        attack.AttackRoll,
        attack.DamageCall,
        deeds.SkillRoll,
        deeds.FearRoll,
        leading.MusterRoll,
        formations.FormationRoll,
        hits.Struck,
        hits.Landing,
        harm.CriticalRoll,
        outcome.Aftermath,
        outcome.Spending,
        upkeep.Tidy,
    )
    actions = (
        attack.Attack,
        deeds.Aim,
        deeds.Move,
        deeds.SkillCheck,
        deeds.Fear,
        leading.Squad,
        formations.Formation,
        deeds.Specialize,
        leading.Disband,
        leading.Rejoin,
        checks.UseStory,
        hits.Redirect,
        hits.Take,
        squad_spends.AnySpend,
        spends.Critical,
        spends.AutoFire,
        spends.Linked,
        spends.Blast,
        spends.Manoeuvre,
        spends.Recover,
        spends.Boost,
        spends.Setback,
        spends.Strain,
        spends.Opening,
        spends.Hinder,
        squad_spends.Quick,
        squad_spends.Displace,
        squad_spends.Reform,
        squad_spends.Eliminate,
        squad_spends.Volley,
        squad_spends.Separate,
        squad_spends.Expose,
        squad_spends.Break,
        squad_spends.Scatter,
        rulings.Damage,
        rulings.Heal,
        rulings.Strain,
        rulings.Critical,
        rulings.Range,
        weapons.Define,
        initiative.Start,
        initiative.Init,
        initiative.Swap,
    )

    def fields(self, fight: Fight) -> Sequence[Field]:
        return fields.FIELDS

    def fight_fields(self, fight: Fight) -> Sequence[Field]:
        return story.FIELDS

    def hear(self, fight: Fight, event: events.Event) -> Fight:
        return hits.drop_idle_questions(upkeep.hear(fight, event))

    def fault(self, fight: Fight) -> str | None:
        return next(campaign.faults(fight), None)

    def bring(
        self, fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool
    ) -> Fight:
        return campaign.bring(fight, source, ids, fresh=fresh)

    def gear(self, fight: Fight) -> Mapping[str, Action]:
        held = ARMOURY.held(fight)
        return {n: weapons.Define.of(w) for n, w in held.items() if w != weapons.STOCK.get(n)}

    # The turn

    def start(self, fight: Fight) -> Fight:
        return initiative.start(fight)

    def next_turn(self, fight: Fight) -> Fight:
        now = turn.up(fight)
        return turn.finish(turn.begin(fight, now.unit)) if now else fight

    def tidy(self, fight: Fight) -> Fight:
        return upkeep.tidy(fight)

    def active(self, fight: Fight) -> Sequence[UnitId]:
        now = turn.up(fight) if ORDER.of(fight).settled else None
        return (now.unit,) if now and not fight.units[now.unit].out else ()

    def turn_blocked(self, fight: Fight, unit: UnitId, *, by_acting: bool) -> str | None:
        return turn.blocked(fight, unit)

    def give_turn(self, fight: Fight, unit: UnitId) -> Fight:
        return turn.begin(fight, unit)

    def acted(self, fight: Fight, unit: UnitId) -> bool:
        return unit in TURN.of(fight).acted

    def set_acted(self, fight: Fight, unit: UnitId, acted: bool) -> Fight:
        if acted and turn.go_of(fight, unit):
            return turn.finish(fight)
        return turn.mark(fight, unit, acted=acted)

    def action_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        return economy.action_blocked(fight, unit)

    def spend_action(self, fight: Fight, unit: UnitId) -> Fight:
        return economy.spend_action(fight, unit)

    # What to show

    def reminders(self, fight: Fight) -> Iterable[str]:
        return panes.reminders(fight)

    def counters(self, fight: Fight, unit: UnitId) -> Iterable[Counter]:
        return panes.counters(fight, unit)

    def fight_counters(self, fight: Fight) -> Sequence[Counter]:
        return story.counters(fight)

    def statuses(self, view: View, unit: UnitId) -> Iterable[Status]:
        return panes.statuses(view.fight, unit)

    def notes(self, fight: Fight, unit: UnitId) -> Iterable[str]:
        return panes.notes(fight, unit)

    def seems_active(self, view: View) -> Sequence[UnitId]:
        return self.active(board.as_seen(view))

    def order(self, view: View) -> Iterable[Slot]:
        return board.order(view)

    def moment(self, view: View) -> str:
        return board.moment(view)

    def squad(self, fight: Fight, unit: UnitId) -> str | None:
        state = STATE.of(fight, unit)
        leader = unit if state.groups else state.leader
        return fight.units[leader].name if leader else None

    def formation(self, fight: Fight, unit: UnitId) -> str | None:
        return squads.formation(fight, unit) or None

    def describe(self, view: View, unit: UnitId) -> Cell:
        return panes.describe(view, unit)

    def squad_title(self, view: View, squad: str, members: Sequence[UnitId]) -> str:
        return panes.squad_title(view, members)

    def initiative(self, view: View) -> Iterable[Row]:
        return board.initiative(view)

    def formations(self, view: View) -> Iterable[Row]:
        return panes.formations(view)

    def extra_json(self, view: View, unit: UnitId) -> dict[str, Any]:
        fight = view.fight
        if not view.knows(unit):
            return {}
        totals = STATE.of(fight, unit).criticals
        return {
            "type": characters.type_of(fight, unit),
            "silhouette": squads.silhouette(fight, unit),
            "criticals": [{"roll": n, "severity": harm.severity(n).lower()} for n in totals],
        }


RULESET = Genesys()
