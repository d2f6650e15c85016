"""Squad Skirmish as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from types import MappingProxyType
from typing import Any

from tracker.engine.battlefield import drawing, squares
from tracker.engine.battlefield.mapped import Mapped, Repainted
from tracker.engine.battlefield.squares import on_grid
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.advice import Advice
from tracker.engine.ruleset.card import Section, Topic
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
from tracker.engine.text import Tone, UnitId, toned, who
from tracker.engine.view.shapes import Grid, Row, Slot, Status
from tracker.engine.view.view import View
from tracker.rules.addons import composure
from tracker.rules.skirmish import options
from tracker.rules.skirmish.advice import closing_in, ranking
from tracker.rules.skirmish.characters import trooper, weapons
from tracker.rules.skirmish.characters.trooper import TROOPER
from tracker.rules.skirmish.characters.weapons import ARMOURY
from tracker.rules.skirmish.combat import (
    blast,
    damage_commands,
    effects,
    fire,
    overwatch,
    rally,
    rolls_and_rerolls,
)
from tracker.rules.skirmish.display import card, cover_and_ranges, map_pane, panes
from tracker.rules.skirmish.scene import breach, movement, positions
from tracker.rules.skirmish.turns import activation, advance, initiative
from tracker.rules.skirmish.turns.activation import TURN, Turn


class Skirmish(Mapped):
    """Miniatures under fire: alternating activations, cover and Composure"""

    key = "skirmish"
    title = "Squad Skirmish"
    round_word = "Turn"
    changes = effects.CHANGES
    on_limits = effects.ON_LIMITS
    ends_turns = True
    sheet_sections = card.SHEET_SECTIONS
    situation_title = cover_and_ranges.TITLE
    players_arguments = MappingProxyType(
        {
            "fire": "distance weapon",
            "move double sweep crawl": "inches cover elevated flank to facing",
            "overwatch breach": "facing square",
        }
    )
    measured = ("distance", "inches", "cover", "elevated", "flank")
    gms_verbs = ("result", "total", "advance")
    everyday = ("fire", "move", "next", "rally", "overwatch", "dmg", "prone")
    drives = needs = ("composure",)
    sheets = (TROOPER, positions.PLACE)
    terrain = positions.TERRAIN
    whereabouts = positions.PLACE
    records = (TURN, ARMOURY.record, terrain)
    options = options.ALL
    frames = (
        initiative.Rolling,
        effects.Losing,
        initiative.SidesRoll,
        initiative.OneSidesRoll,
        rolls_and_rerolls.ShotRoll,
        rolls_and_rerolls.RerollChoice,
        overwatch.Halting,
        blast.Caught,
        breach.BreachRoll,
    )
    actions = (
        fire.Fire,
        movement.Move,
        movement.DoubleTime,
        movement.Sweep,
        rally.Rally,
        movement.Crawl,
        movement.DropProne,
        movement.GetUp,
        overwatch.Overwatch,
        breach.Breach,
        movement.Face,
        advance.Advance,
        rolls_and_rerolls.Reroll,
        rolls_and_rerolls.Total,
        damage_commands.Pin,
        damage_commands.Damage,
        damage_commands.Heal,
        weapons.Define,
        initiative.Init,
        initiative.Swap,
        *drawing.COMMANDS,
    )

    def fields(self, fight: Fight) -> Sequence[Field]:
        return *trooper.FIELDS, *(
            positions.FIELDS if on_grid(fight) else positions.FIELDS_WITH_NO_MAP
        )

    def hear(self, fight: Fight, event: Event) -> Fight:
        current = TURN.of(fight).activation
        match event:
            case Added(unit) | Edited(unit):
                if not fight.units[unit].is_pc and TROOPER.of(fight, unit).weapon is None:
                    return trooper.arm(fight, unit, weapons.PLAIN)
            case composure.Broke(unit):
                return _break(fight, unit)
            case Restored(unit) | Arrived(unit):
                fight = positions.arrive(fight, unit)
                return (
                    trooper.drop_prone(fight, unit) if composure.is_broken(fight, unit) else fight
                )
            case OptionChanged(squares.GRID):
                return positions.regrid(activation.forget_path(fight))
            case Repainted(spots):
                return positions.repainted(fight, spots)
            case WentOut(unit):
                fight = trooper.stand_down(fight, unit)
                if current and current.unit == unit:
                    return (
                        activation.use(fight, unit, stopped=True)
                        if current.did
                        else activation.release(fight)
                    )
            case Removed(unit) | Withdrew(unit):
                if current and current.unit == unit:
                    fight = activation.release(fight)
                    if current.did:  # its side has had its go
                        side = TURN.of(fight).side
                        fight = TURN.change(fight, side=activation.side_after(fight, side) or side)
                return trooper.forget_place(trooper.stand_down(fight, unit), unit)
            case FightEnded():
                return reduce(trooper.end_fight, fight.units, TURN.put(fight, Turn()))
        return fight

    def fault(self, fight: Fight) -> str | None:
        known = ARMOURY.known(fight)
        for unit in fight.units:
            for name in (name for name in trooper.carried(fight, unit) if name not in known):
                return f"{who(unit)} would carry a {name}, and there would be no such weapon"
        return (
            super().fault(fight) or next(positions.faults(fight), None) or activation.fault(fight)
        )

    # Between fights

    def gear(self, fight: Fight) -> Mapping[str, Action]:
        return weapons.definitions(fight)

    def bring(
        self, fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool
    ) -> Fight:
        fight = trooper.bring(fight, source, ids)
        fallen = () if fresh else (new for old, new in ids.items() if source.units[old].fallen)
        return reduce(Fight.take_out, fallen, fight)

    def advice(self, fight: Fight, action: Action) -> Advice:
        return ranking.advise(action, fight)

    # Effects

    def on_words(self, fight: Fight) -> Mapping[str, Sequence[str]]:
        return effects.ON_WORDS

    def traits(self, fight: Fight, unit: UnitId) -> str:
        return TROOPER.of(fight, unit).traits

    # The turn

    def start(self, fight: Fight) -> Fight:
        return initiative.new_turn(fight)

    def next_turn(self, fight: Fight) -> Fight:
        return self._hand_on(activation.finish(fight))

    def _hand_on(self, fight: Fight) -> Fight:
        side = activation.side_after(fight, TURN.of(fight).side)
        return activation.call_on(fight, side) if side else initiative.new_turn(fight)

    def tidy(self, fight: Fight) -> Fight:
        """A side that has lost its last unmoved unit passes its go."""
        current = TURN.of(fight).activation
        if current and current.ending and fight.standing() and not self.winner(fight):
            return self.next_turn(fight)
        return self._hand_on(fight) if activation.up(fight) is None and fight.standing() else fight

    def active(self, fight: Fight) -> Sequence[UnitId]:
        unit = activation.up(fight)
        return () if unit is None or fight.units[unit].out else (unit,)

    def in_line(self, fight: Fight) -> Iterable[UnitId]:
        return activation.in_line(fight)

    def turn_blocked(self, fight: Fight, unit: UnitId, *, by_acting: bool) -> str | None:
        return activation.blocked(fight, unit, by_acting=by_acting)

    def give_turn(self, fight: Fight, unit: UnitId) -> Fight:
        return activation.activate(fight, unit)

    def acted(self, fight: Fight, unit: UnitId) -> bool:
        return TROOPER.of(fight, unit).moved

    def set_acted(self, fight: Fight, unit: UnitId, acted: bool) -> Fight:
        """An active unit gives up its activation: as if unbegun, so its side goes again."""
        current = TURN.of(fight).activation
        if current and current.unit == unit and acted != current.did:
            fight = TROOPER.change(activation.release(fight), unit, moved=acted)
            return fight.end_turn(unit) if acted else fight
        return TROOPER.change(fight, unit, moved=acted)

    def place_in_lap(self, fight: Fight, unit: UnitId) -> tuple[int, ...]:
        return activation.place_of(fight, unit)

    def action_blocked(self, fight: Fight, unit: UnitId) -> str | None:
        return activation.action_blocked(fight, unit)

    def spend_action(self, fight: Fight, unit: UnitId) -> Fight:
        return activation.spend_action(fight, unit, "something else")

    # Overwatch, and other reminders

    def openings(self, fight: Fight) -> Iterable[Action]:
        if (mover := overwatch.mover(fight)) is not None:
            yield from (fire.Fire(watcher, mover) for watcher in overwatch.watchers(fight))

    def reminders(self, fight: Fight) -> Iterable[str]:
        yield from overwatch.reminder(fight)
        yield from closing_in.deadlock(fight)

    # What to show

    def statuses(self, view: View, unit: UnitId) -> Iterable[Status]:
        return panes.statuses(view.fight, unit)

    def card(self, view: View, unit: UnitId) -> Iterable[Section]:
        return card.sections(view, unit)

    def topics(self, fight: Fight) -> Iterable[Topic]:
        from tracker.rules.skirmish.display.topics import TOPICS

        return TOPICS

    def notes(self, fight: Fight, unit: UnitId) -> Iterable[str]:
        return panes.notes(fight, unit)

    def order(self, view: View) -> Sequence[Slot]:
        if not view.fight.live:
            return ()
        slots = (Slot(side, panes.places(view, side)) for side in activation.sides(view.fight))
        return [slot for slot in slots if slot.units]

    def moment(self, view: View) -> str:
        side = panes.side_up(view)
        return f"{side} to activate" if panes.members(view, side) else ""

    def squad(self, fight: Fight, unit: UnitId) -> str | None:
        return TROOPER.of(fight, unit).squad or None

    def initiative(self, view: View) -> Iterable[Row]:
        return panes.initiative(view)

    def formations(self, view: View) -> Iterable[Row]:
        return panes.formations(view)

    def situation(self, view: View, selected: UnitId | None) -> Iterable[Row]:
        return cover_and_ranges.rows(view, selected)

    def grid(self, view: View, selected: UnitId | None) -> Grid | None:
        return map_pane.grid(view, selected) if on_grid(view.fight) else None

    def extra_json(self, view: View, unit: UnitId) -> dict[str, Any]:
        return super().extra_json(view, unit) | {"facing": map_pane.facing(view, unit) or None}


def _break(fight: Fight, unit: UnitId) -> Fight:
    """At 0 Composure a unit drops prone and its Overwatch ends; if it was under way, it stops."""
    fight = fight.say(f"{who(unit)} {toned('breaks', Tone.DANGER)} and is prone")
    fight = TROOPER.change(trooper.drop_prone(fight, unit), unit, overwatch=False)
    done = activation.activation(fight, unit)
    if done.did:
        return activation.use(fight, unit, stopped=True, spent="")
    if "overwatch" in done.lapsed or "running" in done.lapsed:
        return TURN.change(fight, activation=activation.Activation(unit))
    return fight


RULESET = Skirmish()
