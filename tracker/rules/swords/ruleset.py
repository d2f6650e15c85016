"""Song of Swords tactics as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from msgspec.structs import asdict

from tracker.engine.battlefield import drawing
from tracker.engine.battlefield.mapped import Mapped, Repainted
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.advice import Advice
from tracker.engine.ruleset.card import Section, Topic
from tracker.engine.ruleset.effect import (
    Effect,
    Price,
)
from tracker.engine.ruleset.fields import Field
from tracker.engine.state.events import (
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
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.engine.view.shapes import Cell, Counter, Grid, Row, Slot, Status
from tracker.engine.view.view import View
from tracker.rules.addons import retreat
from tracker.rules.swords import events, options
from tracker.rules.swords.advice import formations, ranking
from tracker.rules.swords.characters import fields, fighter, weapons, wound_list, wound_table
from tracker.rules.swords.characters.fighter import BODY, FIGHTER, PLACE, SO_FAR
from tracker.rules.swords.combat import (
    archery,
    attack_and_defence,
    engage,
    exchange_by_outcome,
    flee_and_dart_out,
    locks,
    melee_round,
    mobility_manoeuvres,
    orientation_and_clash,
    overwatch,
    reach_control,
    wounds,
)
from tracker.rules.swords.display import bouts, card, map_pane, panes
from tracker.rules.swords.rolls import effects
from tracker.rules.swords.scene import (
    follow,
    give_ground,
    grid,
    move_and_run,
    retreat_marker,
    walls,
)
from tracker.rules.swords.squads import (
    battlegroups,
    forming,
    pairs_and_shield_walls,
    pointman_breach,
)
from tracker.rules.swords.turns import declarations, group_advance, initiative_groups, phases, turn
from tracker.rules.swords.turns.turn import PHASE


class Swords(Mapped):
    """Melee on a grid: initiative groups, pairs, bouts and retreat points"""

    key = "swords"
    title = "Song of Swords"
    drives = ("retreat",)
    changes = effects.CHANGES
    on_limits = effects.ON_LIMITS
    ends_turns = True
    traits_field = "talents"
    sheet_sections = card.SHEET_SECTIONS
    situation_title = bouts.TITLE
    players_arguments = MappingProxyType(
        {
            "attack defend void protect flee dart thread outmanoeuvre shoot": "dice=N result",
            "attack": "stroke",
            "move run follow split fallback": "to way",
            "thread disengage shift": "shed foes",
            "declare cancel pair": "aim friend formation",
        }
    )
    gms_verbs = ("exchange", "advance")
    everyday = ("exchange", "next", "dmg", "melee", "move", "attack", "advance")
    sheets = (FIGHTER, BODY, PLACE, SO_FAR, locks.STANCE)
    records = (
        PHASE,
        initiative_groups.ORDER,
        grid.TERRAIN,
        weapons.ARMOURY.record,
        wound_table.TABLE,
    )
    terrain = grid.TERRAIN
    whereabouts = PLACE
    options = options.ALL
    frames = (
        initiative_groups.Tiebreak,
        phases.Point,
        orientation_and_clash.ClashRoll,
        attack_and_defence.Defence,
        attack_and_defence.BlowRoll,
        exchange_by_outcome.Outcome,
        flee_and_dart_out.EscapeRoll,
        mobility_manoeuvres.ManoeuvreRoll,
        wounds.Wound,
        wounds.Hurting,
        orientation_and_clash.Clashing,
        pointman_breach.Breach,
        melee_round.Proceed,
        retreat_marker.Marking,
        give_ground.Judge,
        give_ground.Step,
        follow.Following,
        overwatch.Opening,
        overwatch.Shot,
        archery.Stray,
    )
    actions = (
        exchange_by_outcome.Exchange,
        attack_and_defence.Attack,
        attack_and_defence.Defend,
        attack_and_defence.Void,
        attack_and_defence.Protect,
        flee_and_dart_out.Flee,
        flee_and_dart_out.Dart,
        mobility_manoeuvres.Thread,
        mobility_manoeuvres.Outmanoeuvre,
        pointman_breach.Force,
        retreat_marker.Mark,
        give_ground.FallBack,
        give_ground.Hold,
        follow.Follow,
        engage.Melee,
        engage.Engage,
        engage.Lock,
        engage.Disengage,
        orientation_and_clash.Orient,
        orientation_and_clash.Clash,
        reach_control.Control,
        reach_control.Shift,
        move_and_run.Move,
        move_and_run.Run,
        move_and_run.Stand,
        group_advance.Advance,
        declarations.Declare,
        declarations.Cancel,
        forming.Pair,
        forming.Split,
        forming.Formation,
        forming.ShieldWall,
        battlegroups.Band,
        battlegroups.Unband,
        overwatch.Watch,
        overwatch.Shoot,
        walls.Wall,
        walls.Unwall,
        *drawing.COMMANDS,
        wounds.Damage,
        wounds.Heal,
        wounds.Fall,
        wounds.Inflict,
        wounds.Unhurt,
        wound_list.Treat,
        weapons.Define,
        wound_table.LoadWounds,
        initiative_groups.Init,
        initiative_groups.Swap,
    )

    def fields(self, fight: Fight) -> Sequence[Field]:
        return fields.FIELDS

    def fight_fields(self, fight: Fight) -> Sequence[Field]:
        return (fields.PHASE_FIELD,)

    def hear(self, fight: Fight, event: Event) -> Fight:
        match event:
            case Added(unit):
                return events.fill_in(fight, unit)
            case Arrived(unit) | Restored(unit):
                return events.arrive(fight, unit)
            case Edited(unit, changed):
                return events.edited(fight, unit, changed)
            case WentOut(unit):
                return events.depart(fight, unit)
            case Withdrew(unit):
                return initiative_groups.forget(events.depart(fight, unit), unit)
            case Removed(unit):
                return events.remove(fight, unit)
            case OptionChanged("grid"):
                return events.regrid(fight)
            case Repainted(spots):
                return events.repainted(fight, spots)
            case OptionChanged("groups" | "vicinity") if fight.live and not PHASE.of(fight).begun:
                return initiative_groups.check_contact(fight)
            case FightEnded():
                return events.end(fight)
        return fight

    def fault(self, fight: Fight) -> str | None:
        return super().fault(fight) or next(events.faults(fight), None)

    def bring(
        self, fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool
    ) -> Fight:
        return events.bring(fight, source, ids, fresh=fresh)

    def gear(self, fight: Fight) -> Mapping[str, Action]:
        return weapons.definitions(fight)

    def advice(self, fight: Fight, action: Action) -> Advice:
        return ranking.advise(action, fight)

    def makes_way(self, fight: Fight, unit: UnitId) -> bool:
        return super().makes_way(fight, unit) and not locks.is_held(fight, unit)

    # Effects

    def effects(self, fight: Fight) -> Sequence[Effect]:
        return effects.TALENTS

    def on_words(self, fight: Fight) -> Mapping[str, Sequence[str]]:
        return effects.ON_WORDS

    def traits(self, fight: Fight, unit: UnitId) -> str:
        return ",".join(FIGHTER.of(fight, unit).talents)

    def prices(self, fight: Fight) -> Mapping[str, Price]:
        return wounds.PRICES

    # The turn

    def start(self, fight: Fight) -> Fight:
        return phases.begin_phase(fight, 1)

    def next_turn(self, fight: Fight) -> Fight:
        return phases.pass_turn(fight)

    def tidy(self, fight: Fight) -> Fight:
        return phases.tidy(fight)

    def active(self, fight: Fight) -> Sequence[UnitId]:
        current = PHASE.of(fight).current
        return (current,) if current and fighter.present(fight, current) else ()

    def turn_blocked(self, fight: Fight, unit: UnitId, *, by_acting: bool) -> str | None:
        return phases.blocked(fight, unit, by_acting=by_acting)

    def give_turn(self, fight: Fight, unit: UnitId) -> Fight:
        return phases.give(fight, unit)

    def acted(self, fight: Fight, unit: UnitId) -> bool:
        if locks.in_bout(fight, unit):
            return turn.has_fought_round(fight, unit)
        go = SO_FAR.of(fight, unit)
        return go.done or go.fought

    def set_acted(self, fight: Fight, unit: UnitId, acted: bool) -> Fight:
        if acted == self.acted(fight, unit):
            return fight
        if locks.in_bout(fight, unit):
            members, actions = locks.bout(fight, unit), turn.ACTIONS * acted
            return fighter.note(fight, members, actions=actions, struck=False, met=())
        if acted:
            return SO_FAR.change(fight, unit, done=True)
        return SO_FAR.change(fight, unit, done=False, fought=False, deed="", moved=0, actions=0)

    def lap(self, fight: Fight) -> int:
        return turn.lap(fight)

    def place_in_lap(self, fight: Fight, unit: UnitId) -> tuple[int, ...]:
        """The dice that break a tie are thrown again in each phase, so they do not count."""
        in_bout = locks.in_bout(fight, unit)
        return int(in_bout), 0 if in_bout else -initiative_groups.group_of(fight, unit).rank[0]

    def has_begun(self, fight: Fight, unit: UnitId) -> bool:
        return turn.has_begun(fight, unit)

    def may_go_again(self, fight: Fight, unit: UnitId) -> bool:
        alone = len(pairs_and_shield_walls.in_step(fight, unit)) == 1
        return alone and not (locks.in_bout(fight, unit) or SO_FAR.of(fight, unit).fought)

    def delay_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        return turn.delay_blocked(fight, unit)

    def action_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        if not locks.in_bout(fight, unit):
            return turn.action_blocked(fight, unit, "other")
        return (
            f"{who(unit)} has had its part in this action"
            if SO_FAR.of(fight, unit).struck
            else None
        )

    def spend_action(self, fight: Fight, unit: UnitId) -> Fight:
        """In a bout it takes the place of an attack."""
        if not locks.in_bout(fight, unit):
            return turn.execute(fight, unit, "other")
        fight = SO_FAR.change(melee_round.engage(fight, unit), unit, struck=True)
        return fight.push(melee_round.Proceed((unit,)))

    def openings(self, fight: Fight) -> Iterable[Action]:
        """Who should be out; and as a bout begins, what any of its fighters may do first."""
        if fight.live and (spent := wounds.spent(fight)):
            yield wounds.Fall(tuple(spent))
        now = PHASE.of(fight)
        up = next(iter(self.active(fight)), None) if fight.live and now.melee else None
        if up and not SO_FAR.of(fight, up).fought:
            for unit in locks.bout(fight, up):
                yield from reach_control.Shift.offer(fight, unit)
                yield from move_and_run.Stand.offer(fight, unit)
                if unit != up and formations.better(fight, unit):
                    yield from forming.Formation.offer(fight, unit)

    def reminders(self, fight: Fight) -> Iterable[str]:
        return panes.reminders(fight, wounds.spent(fight))

    # What to show

    def counters(self, fight: Fight, unit: UnitId) -> Sequence[Counter]:
        return (panes.pool(fight, unit),)

    def statuses(self, view: View, unit: UnitId) -> Iterable[Status]:
        return panes.statuses(view, unit)

    def card(self, view: View, unit: UnitId) -> Iterable[Section]:
        return card.sections(view, unit)

    def topics(self, fight: Fight) -> Iterable[Topic]:
        from tracker.rules.swords.display.topics import TOPICS

        return TOPICS

    def notes(self, fight: Fight, unit: UnitId) -> Iterable[str]:
        return panes.notes(fight, unit)

    def in_line(self, fight: Fight) -> Iterable[UnitId]:
        return (*phases.pending(fight), *phases.unfought(fight), *initiative_groups.in_order(fight))

    def order(self, view: View) -> Sequence[Slot]:
        return panes.slots(view)

    def moment(self, view: View) -> str:
        return panes.moment(view)

    def squad(self, fight: Fight, unit: UnitId) -> str | None:
        return FIGHTER.of(fight, unit).squad or None

    def formation(self, fight: Fight, unit: UnitId) -> str | None:
        return pairs_and_shield_walls.formation(fight, unit) or None

    def describe(self, view: View, unit: UnitId) -> Cell:
        return panes.describe(view, unit)

    def initiative(self, view: View) -> Iterable[Row]:
        return panes.initiative(view)

    def formations(self, view: View) -> Iterable[Row]:
        return panes.formations(view)

    def situation(self, view: View, selected: UnitId | None) -> Iterable[Row]:
        return bouts.rows(view, selected)

    def grid(self, view: View, selected: UnitId | None) -> Grid | None:
        return map_pane.grid(view, selected)

    def extra_json(self, view: View, unit: UnitId) -> dict[str, Any]:
        fight = view.fight
        ends = locks.links(fight, unit)
        listed = BODY.of(fight, unit).wounds
        return {
            **super().extra_json(view, unit),
            "marker": retreat.marker(fight, unit) or None,
            "locked_with": view.names(end.foe for end in ends),
            "initiative_over": view.names(end.foe for end in ends if locks.leads(fight, unit, end)),
        } | ({"wounds": [asdict(each) for each in listed]} if view.knows(unit) else {})


RULESET = Swords()
