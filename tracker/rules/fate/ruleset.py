"""Fate Squads as the engine sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.advice import Advice
from tracker.engine.ruleset.card import Section, Topic
from tracker.engine.ruleset.effect import (
    Clause,
    Effect,
    Price,
)
from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.kinds import YES_NO
from tracker.engine.ruleset.profiles import Reader
from tracker.engine.ruleset.ruleset import Ruleset
from tracker.engine.state.events import (
    Arrived,
    Edited,
    Event,
    FightEnded,
    OptionChanged,
    Removed,
    Restored,
    SessionBegan,
    TurnBegan,
    TurnEnded,
    WentOut,
    Withdrew,
)
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.engine.view.shapes import Cell, Counter, Row, Slot, Status
from tracker.engine.view.view import View
from tracker.rules.fate import campaign
from tracker.rules.fate.advice import openings, ranking
from tracker.rules.fate.characters import (
    character,
    fate_points,
    mobs,
    recover,
    stress,
    stress_fields,
    stunts,
)
from tracker.rules.fate.characters.character import CHARACTER, CONFLICT, skill_field
from tracker.rules.fate.characters.stress import STRESS
from tracker.rules.fate.combat import (
    absorb,
    attack,
    concede,
    damage_commands,
    defending_skill,
    full_defence,
    hits,
    several_targets,
    usual_defence,
)
from tracker.rules.fate.display import card, counters, panes, situation
from tracker.rules.fate.rolls import (
    at_a_cost,
    create_advantage,
    effects,
    failed_advantage,
    last_roll,
    outcomes,
    overcome,
    rolling_and_invoking,
)
from tracker.rules.fate.scene import (
    aspects,
    boosts,
    challenge,
    compel,
    contest,
    links,
    movement,
    placing_aspects,
    scene_commands,
    zones,
)
from tracker.rules.fate.squads import (
    backlash,
    forming,
    membership,
    plan_of_attack,
    rally,
    squad_stunts,
)
from tracker.rules.fate.turns import turn_order
from tracker.rules.fate.turns.turn_order import ORDER, PLACE, TURN

FIELDS = (
    *aspects.ROLE_FIELDS,
    aspects.ASPECTS,
    character.NAMELESS,
    stress_fields.MOB,
    *map(skill_field, character.COMBAT_SKILLS),
    membership.FIELD,
    zones.FIELD,
    fate_points.FATE,
    fate_points.REFRESH,
    character.COMPLETE,
    character.SUPPORTING,
    character.WEAPON,
    character.ARMOR,
    replace(character.ARMOR, name="armour", lasting=False, shorthand=True),
    *map(skill_field, character.OTHER_SKILLS),
    character.HOUSE_SKILLS,
    character.STUNTS,
    replace(character.STUNTS, name="traits", lasting=False, shorthand=True),
    *stress_fields.FIELDS,
    Field(
        "owes", YES_NO, "Its next action has gone to a rally", turn_order.owes, turn_order.set_owes
    ),
    contest.FIELD,
    PLACE.field("defending", YES_NO, "It is on full defence", lasting=False),
)


CROWDS = {
    "Average nameless NPCs: no stress boxes": {"nameless": "average"},
    "Fair nameless NPCs: one box": {"nameless": "fair"},
    "Good nameless NPCs: two boxes": {"nameless": "good"},
    "Supporting NPCs: a mild consequence": {"supporting": "yes"},
    "Main NPCs": {"mob": "1"},
}


class Fate(Ruleset):
    """Fate Core with squads: aspects, invokes, rallies and the plan of attack"""

    key = "fate"
    title = "Fate Squads"
    round_word = "Exchange"
    changes = effects.CHANGES
    ends_turns = True
    traits_field = "stunts"
    sheet_sections = card.SHEET_SECTIONS
    situation_title = "Aspects and zones"
    players_arguments = MappingProxyType(
        {
            "attack advantage overcome rally plan": "skill track aspect on to clear stunt result",
            "advantage overcome rally": "opposition=UNIT second",
            "invoke": "reroll",
            "absorb": "box mild moderate severe extra out extreme replaces",
            "attack": "also split",
            "overcome": "task",
            "recover": "patient skill name result",
            "trade": "name",
        }
    )
    gms_verbs = ("backfire", "cost", "suffer")
    situation_leads = True
    everyday = ("invoke", "compel", "aspect", "advantage", "move", "rally")
    crowds = CROWDS
    sheets = (
        CHARACTER,
        fate_points.PURSE,
        aspects.ON_UNIT,
        STRESS,
        membership.MEMBER,
        zones.POSITION,
        PLACE,
    )
    records = (
        TURN,
        fate_points.POOL,
        aspects.ON_SCENE,
        membership.SQUADS,
        squad_stunts.STUNTS,
        zones.ZONES,
        outcomes.PLANS,
        absorb.TICKS,
        hits.FELLING,
        last_roll.LAST,
        campaign.SCENES,
        contest.CONTEST,
        contest.EXCHANGE,
        challenge.CHALLENGE,
    )
    frames = (
        rolling_and_invoking.Rolling,
        rolling_and_invoking.Rolled,
        rolling_and_invoking.Invoking,
        hits.Landing,
        absorb.Striking,
        absorb.Absorbing,
        failed_advantage.FailedAdvantage,
        backlash.Backlash,
        at_a_cost.AtACost,
        defending_skill.Switching,
        several_targets.Spreading,
        several_targets.Dividing,
        rolling_and_invoking.Facing,
    )
    actions = (
        attack.Attack,
        create_advantage.Advantage,
        overcome.Overcome,
        full_defence.FullDefence,
        movement.Move,
        rally.Rally,
        plan_of_attack.Plan,
        concede.Concede,
        recover.Recover,
        rolling_and_invoking.Invoke,
        rolling_and_invoking.Trade,
        defending_skill.ChooseSkill,
        several_targets.Divide,
        at_a_cost.Cost,
        absorb.Absorb,
        failed_advantage.Backfire,
        backlash.Suffer,
        compel.Compel,
        placing_aspects.PlaceAspect,
        boosts.NameBoost,
        plan_of_attack.TellOutcome,
        zones.Zone,
        links.Link,
        scene_commands.BeginContest,
        scene_commands.BeginChallenge,
        scene_commands.NextScene,
        scene_commands.NextScenario,
        mobs.Split,
        mobs.Merge,
        forming.FormSquad,
        forming.WriteStunt,
        damage_commands.Damage,
        damage_commands.Heal,
        turn_order.Init,
        turn_order.Swap,
    )
    options = (ORDER, CONFLICT, stress.TRACK_KIND, usual_defence.DEFENDING)

    def fields(self, fight: Fight) -> Sequence[Field]:
        return FIELDS

    def fight_fields(self, fight: Fight) -> Sequence[Field]:
        return (fate_points.GM_POINTS,)

    def hear(self, fight: Fight, event: Event) -> Fight:
        match event:
            case Arrived(unit):
                return turn_order.arrive(fight, unit)
            case WentOut(unit):
                return turn_order.leave(fight.forget_frames(unit), unit)
            case Withdrew(unit):
                return turn_order.leave(fight, unit)
            case Removed(unit):
                fight = hits.forget_felling(campaign.bank(fight, unit), unit)
                return turn_order.leave(challenge.leave(contest.leave(fight, unit), unit), unit)
            case Restored(unit):
                fight = hits.forget_felling(fight, unit)
                lost = min(STRESS.of(fight, unit).lost, CHARACTER.of(fight, unit).size - 1)
                return STRESS.change(fight, unit, fell="", lost=lost)
            case Edited(_, fields) if {*fields} & {*turn_order.ORDER_SKILLS[CONFLICT.of(fight)]}:
                return turn_order.reordered(fight)
            case OptionChanged(CONFLICT.name):
                return turn_order.reordered(fight)
            case TurnBegan():
                return absorb.let_stand(challenge.put_away(fight))
            case TurnEnded() if not contest.is_on(fight):
                return last_roll.forget(fight)
            case FightEnded():
                return campaign.end_conflict(hits.forget_felling(absorb.let_stand(fight)))
            case SessionBegan():
                return campaign.refresh(fight)
        return fight

    def veto(self, fight: Fight, action: Action) -> str | None:
        of_a_conflict = isinstance(action, full_defence.FullDefence | concede.Concede)
        if of_a_conflict and contest.is_on(fight):
            return "that belongs to a conflict, and this is a contest"
        return None

    def spared_a_question(self, fight: Fight) -> bool:
        return last_roll.LAST.of(fight).unasked

    def reminders(self, fight: Fight) -> Iterable[str]:
        if contest.is_on(fight) and contest.EXCHANGE.of(fight) == contest.Exchange(
            after_a_twist=True
        ):
            yield "The tie brings a twist: A adds it as an aspect"

    def fault(self, fight: Fight) -> str | None:
        return next(_faults(fight), None)

    def bring(
        self, fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool
    ) -> Fight:
        return campaign.bring(fight, source, ids, fresh=fresh)

    def gear(self, fight: Fight) -> Mapping[str, Action]:
        return forming.own_stunts(fight)

    def reader(self) -> Reader:
        from tracker.rules.fate.importers.reader import FateReader  # no fight needs it loaded

        return FateReader()

    def name_squad(self, fight: Fight, squad: str, name: str) -> Fight:
        return campaign.rename_squad(fight, squad, name)

    def openings(self, fight: Fight) -> Iterable[Action]:
        return openings.openings(fight)

    def advice(self, fight: Fight, action: Action) -> Advice:
        return ranking.advise(action, fight)

    # Effects

    def effects(self, fight: Fight) -> Sequence[Effect]:
        return squad_stunts.effects(fight)

    def on_words(self, fight: Fight) -> Mapping[str, Sequence[str]]:
        return effects.on_words(fight)

    def changes_in_words(self, fight: Fight, clause: Clause) -> str:
        return stunts.in_words(fight, clause)

    def traits(self, fight: Fight, unit: UnitId) -> str:
        return CHARACTER.of(fight, unit).stunts

    def prices(self, fight: Fight) -> Mapping[str, Price]:
        return {"fate": fate_points.PRICE, **{t: stress.price(t) for t in character.TRACKS}}

    # The turn. In a contest the sides roll in any order, and no unit has a turn of its own.

    def start(self, fight: Fight) -> Fight:
        fight = campaign.open_scene(fight) if campaign.SCENES.of(fight).closed else fight
        fight = turn_order.new_exchange(contest.call_off(fight))
        return turn_order.call_next(turn_order.warn_of_unplaced(fight))

    def next_turn(self, fight: Fight) -> Fight:
        if contest.is_on(fight):
            return contest.pass_over(fight)
        return turn_order.call_next(turn_order.finish(fight))

    def lost_by_passing(self, fight: Fight) -> str | None:
        due = contest.to_roll(fight) if contest.is_on(fight) else ()
        return f"{who(due[0])} would forfeit this exchange's roll" if due else None

    def tidy(self, fight: Fight) -> Fight:
        if contest.is_on(fight):
            return contest.tidy(fight)
        return turn_order.call_next(fight) if TURN.of(fight).unit is None else fight

    def active(self, fight: Fight) -> Sequence[UnitId]:
        if (unit := TURN.of(fight).unit) is not None:
            return (unit,)
        return contest.to_roll(fight)[:1] if contest.is_on(fight) else ()

    def turn_blocked(self, fight: Fight, unit: UnitId, *, by_acting: bool) -> str | None:
        if contest.is_on(fight):
            return None if by_acting else "a contest has no turns: its sides roll in any order"
        return turn_order.turn_blocked(fight, unit, by_acting=by_acting)

    def give_turn(self, fight: Fight, unit: UnitId) -> Fight:
        return fight if contest.is_on(fight) else turn_order.give_turn(fight, unit)

    def acted(self, fight: Fight, unit: UnitId) -> bool:
        if contest.is_on(fight):
            party = contest.party_of(fight, unit)
            return party is not None and contest.is_done(fight, party)
        return PLACE.of(fight, unit).acted

    def set_acted(self, fight: Fight, unit: UnitId, acted: bool) -> Fight:
        if contest.is_on(fight):
            return (contest.forfeit if acted else contest.take_back)(fight, unit)
        return turn_order.set_acted(fight, unit, acted)

    def winner(self, fight: Fight) -> str | None:
        return None if contest.is_on(fight) else super().winner(fight)

    def place_in_lap(self, fight: Fight, unit: UnitId) -> tuple[int, ...]:
        return tuple(-figure for figure in turn_order.rank(fight, unit))

    def delay_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        if contest.is_on(fight):
            return "a contest has no order to step out of"
        return turn_order.delay_blocked(fight, unit)

    def step_out(self, fight: Fight, unit: UnitId) -> Fight:
        return turn_order.step_out(fight, unit)

    def action_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        return turn_order.action_blocked(fight, unit)

    def spend_action(self, fight: Fight, unit: UnitId) -> Fight:
        return turn_order.spend_action(fight, unit)

    # What to show

    def counters(self, fight: Fight, unit: UnitId) -> Iterable[Counter]:
        return counters.counters(fight, unit)

    def fight_counters(self, fight: Fight) -> Sequence[Counter]:
        return (counters.gm_pool(fight),) if fight.units else ()

    def statuses(self, view: View, unit: UnitId) -> Iterable[Status]:
        return counters.statuses(view.fight, unit)

    def notes(self, fight: Fight, unit: UnitId) -> Iterable[str]:
        return counters.notes(fight, unit)

    def kind(self, view: View, unit: UnitId) -> str:
        return card.kind(view.fight, unit)

    def card(self, view: View, unit: UnitId) -> Iterable[Section]:
        return card.card(view, unit)

    def topics(self, fight: Fight) -> Iterable[Topic]:
        from tracker.rules.fate.display.topics import TOPICS  # the first frame can do without

        return TOPICS

    def extra_json(self, view: View, unit: UnitId) -> dict[str, Any]:
        return counters.as_json(view, unit)

    def in_line(self, fight: Fight) -> Iterable[UnitId]:
        line = [*turn_order.to_come(fight), *turn_order.order(fight)]
        line[:0] = contest.to_roll(fight) if contest.is_on(fight) else ()
        return sorted(line, key=lambda unit: turn_order.owes(fight, unit))

    def order(self, view: View) -> Sequence[Slot]:
        if contest.is_on(view.fight):
            sides = (view.seen(party.units) for party in contest.CONTEST.of(view.fight).parties)
            return [Slot(who(units[0]), tuple(units)) for units in sides if units]
        places = turn_order.places(view.fight) if view.fight.live else ()
        return [Slot(who(unit), (unit,)) for unit, _ in places if view.sees(unit)]

    def interlude(self, view: View) -> str:
        return panes.interlude(view)

    def hinted(self, fight: Fight) -> Sequence[str]:
        return panes.hinted(fight)

    def moment(self, view: View) -> str:
        return panes.moment(view)

    def squad(self, fight: Fight, unit: UnitId) -> str | None:
        return membership.name_of(fight, unit) or None

    def squad_rows(self, view: View, squad: str, members: Sequence[UnitId]) -> Iterable[Row]:
        return panes.squad_rows(view, squad, members)

    def describe(self, view: View, unit: UnitId) -> Cell:
        return panes.describe(view, unit)

    def initiative(self, view: View) -> Iterable[Row]:
        return panes.initiative(view)

    def formations(self, view: View) -> Iterable[Row]:
        return panes.formations(view)

    def situation(self, view: View, selected: UnitId | None) -> Iterable[Row]:
        return situation.situation(view, selected)


def _faults(fight: Fight) -> Iterator[str]:
    unit = TURN.of(fight).unit
    if unit is not None and (not fight.live or unit not in fight.standing()):
        yield "the turn would belong to a unit that is not in a conflict"
    rolled = contest.EXCHANGE.of(fight).efforts if contest.is_on(fight) else ()
    named = [each for party in contest.CONTEST.of(fight).parties for each in party.units]
    named += (task.by for task in challenge.CHALLENGE.of(fight).tasks if task.by)
    if any(each not in fight.units for each in (*named, *(effort.unit for effort in rolled))):
        yield "a contest or a challenge would name a unit that is not here"
    if contest.is_on(fight) and unit is not None:
        yield "a unit would have a conflict's turn in a contest"
    for frame in fight.waiting:
        if any(each not in fight.units for each in frame.units()):
            yield "a roll or a hit would wait on a unit that is not here"
    for unit in fight.standing():
        if not stress.members(fight, unit):
            yield f"{who(unit)} would stand with no members left"
        if fell := STRESS.of(fight, unit).fell:
            yield f"{who(unit)} would be both {fell} and standing"
    for name, squad in membership.SQUADS.of(fight).by_name.items():
        if squad.stunt and not membership.stunt_of(fight, squad):
            yield f"{name} would have the stunt {squad.stunt}, which nobody has written"


RULESET = Fate()
