"""Fire: who may shoot, and what the state of the table makes of the shot."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.dice import odds
from tracker.engine.battlefield.squares import on_grid
from tracker.engine.effects import catalogue
from tracker.engine.effects.modifiers import (
    modifiers,
    total,
)
from tracker.engine.memo import latest
from tracker.engine.play.targets import likeness, weighed_once
from tracker.engine.ruleset.action import ATTACK, Action, Actor, Arg, Role, Target, params
from tracker.engine.ruleset.effect import (
    ATTACKED,
    ROLLS,
    Situation,
)
from tracker.engine.ruleset.kinds import UNITS, YES_NO
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, gm_only, who
from tracker.rules.addons import composure
from tracker.rules.skirmish.advice import scores, shots
from tracker.rules.skirmish.characters import trooper, weapons
from tracker.rules.skirmish.characters.trooper import COVER, INCHES, TROOPER
from tracker.rules.skirmish.characters.weapons import ARMOURY
from tracker.rules.skirmish.combat import blast, effects, lines_of_fire, shot_odds
from tracker.rules.skirmish.combat.lines_of_fire import Line
from tracker.rules.skirmish.combat.overwatch import Halting, mover, watchers
from tracker.rules.skirmish.combat.range_and_conditions import Aim, Source, range_row, reach
from tracker.rules.skirmish.combat.rolls_and_rerolls import LOSS, Shooting, ShotRoll
from tracker.rules.skirmish.combat.saves import Cover
from tracker.rules.skirmish.combat.shot import Shot
from tracker.rules.skirmish.scene import distances, facing, flanking, positions
from tracker.rules.skirmish.scene.movement import travel
from tracker.rules.skirmish.turns import activation
from tracker.rules.skirmish.turns.activation import action_blocked, spend_action, stopped


def _flag(help: str) -> Arg:
    return Arg(YES_NO, help, keyed=True)


class Fire(Action, frozen=True):
    """Roll 2d6 on the weapon's table; then, for each hit, range, Running, cover and armour. A pin
    costs 1 Composure, and no save stops it."""

    verb = "fire"
    role = Role.ACTION
    key = "f"
    traits = frozenset({ATTACK})
    best_score = scores.FIRE_ON_A_SWEEP  # a shot on Overwatch is an opening

    actor: Actor
    target: Target
    distance: Annotated[float | None, Arg(INCHES, "Inches; kept for this pair")] = None
    result: Annotated[int | None, Arg(LOSS, "Composure lost, as called", keyed=True)] = None
    cover: Annotated[Cover | None, Arg(COVER, "For this shot alone", keyed=True)] = None
    moved: Annotated[bool | None, _flag("Firing on the move is Unstable")] = None
    blind: Annotated[bool, _flag("The opponent may reroll one die or both")] = False
    stable: Annotated[bool | None, _flag("The shooter may reroll one die")] = None
    weapon: Annotated[
        str | None, Arg(ARMOURY.kind, "It stays the shooter's weapon", keyed=True)
    ] = None
    also: Annotated[
        tuple[UnitId, ...] | None, Arg(UNITS, "Who else a blast catches", keyed=True, ask=False)
    ] = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        if unit in watchers(fight):
            return
        done = activation.activation(fight, unit)
        last = [target for target in done.targets[-1:] if target in fight.units]
        if _is_done_firing(fight, unit):
            targets = last or fight.foes(unit)
            yield from (cls(unit, target) for target in targets[:1])  # blocked, so not ranked
        elif done.pace == "sweep" and done.path:
            shots = [cls(unit, target) for target in cls.targets(fight, unit)]
            yield from [shot for shot in shots if not shot.blocked(fight)] or shots[:1]
        else:
            for weapon in (None, *TROOPER.of(fight, unit).spares):
                best = _ranked(fight, unit, weapon) if weapon else cls.targets(fight, unit)
                yield from (cls(unit, target, weapon=weapon) for target in best[:1])

    @classmethod
    def best_now(cls, fight: Fight, unit: UnitId) -> float:
        return -inf if _is_done_firing(fight, unit) else cls.best_score

    @classmethod
    def targets(cls, fight: Fight, unit: UnitId) -> list[UnitId]:
        """Best first; then the hidden, whom it may not know of; then those it cannot fire at."""
        return _with_the_one_in_hand(fight, unit)

    def worth(self, fight: Fight) -> float:
        """A friend in the blast counts twice against it. Hidden units do not count."""
        aim = self.aim(fight)
        worth = shots.worth(fight, aim, self.target)
        for unit in (
            u for u in (self.caught(fight, aim) if worth else ()) if not fight.units[u].hidden
        ):
            share = shots.worth(fight, self._in_the_blast(fight, aim, unit), unit)
            worth += -2 * share if fight.side(unit) == fight.side(self.actor) else share
        return min(worth, 2)

    def caught(self, fight: Fight, aim: Aim) -> Sequence[UnitId]:
        if self.also is not None:
            return [unit for unit in self.also if unit != self.target]
        return blast.caught(fight, self.target, aim.mark, aim.weapon.blast)

    def _in_the_blast(self, fight: Fight, aim: Aim, unit: UnitId) -> Aim:
        """The shot's own range and rerolls, against the cover that it has from the burst."""
        own, at = TROOPER.of(fight, unit), positions.square(fight, unit)
        terrain = (
            lines_of_fire.between(fight, aim.mark, unit, at).cover if aim.mark and at else None
        )
        cover = trooper.best_cover(own, terrain)
        shot = replace(aim.shot, running=own.running, cover=cover, armour=own.armor)
        return replace(self, target=unit)._with_effects(fight, replace(aim, shot=shot))

    def line(self, fight: Fight) -> Line | None:
        seen = self.is_reaction(fight) and lines_of_fire.on_overwatch(
            fight, self.actor, self.target
        )
        return seen or lines_of_fire.of_a_shot(fight, self.actor, self.target)

    def is_reaction(self, fight: Fight) -> bool:
        return TROOPER.of(fight, self.actor).overwatch and self.target == mover(fight)

    def needs_turn(self, fight: Fight) -> bool:
        return not self.is_reaction(fight)

    def _situations(self, aim: Aim) -> Sequence[Situation]:
        """A called loss settles all but what the target makes of it."""
        reads, words = effects.OF_A_SHOT, frozenset(aim.words)
        settled = frozenset() if self.result is None else reads
        return (
            Situation(self.actor, words | {ROLLS, ATTACK}, reads, settled, aim.weapon.qualities),
            Situation(self.target, words | {ATTACKED}, reads, settled),
        )

    def situations(self, fight: Fight) -> Sequence[Situation]:
        return self._situations(aim) if (aim := self.aim(fight)).words else ()

    def aim(self, fight: Fight) -> Aim:
        known = _aims(fight)
        if self not in known:
            known[self] = self._with_effects(fight, self._plain_aim(fight))
        return known[self]

    def _with_effects(self, fight: Fight, aim: Aim) -> Aim:
        if catalogue.DEFINED.key not in fight.records:
            return aim
        aim = replace(aim, words=effects.words(aim.shot, overwatch=self.is_reaction(fight)))
        found, felt = (
            modifiers(fight, *self._situations(aim)),
            effects.felt(fight, self.target, aim.words),
        )
        shot = replace(aim.shot, bonus=total(found, "bonus"), damage=total(found, "damage"))
        return replace(aim, shot=shot, modifiers=found, felt=felt)

    def _plain_aim(self, fight: Fight) -> Aim:
        shooter, target = TROOPER.of(fight, self.actor), TROOPER.of(fight, self.target)
        name = self.weapon or shooter.weapon
        weapon = ARMOURY.named(fight, name or weapons.PLAIN)
        line = self.line(fight)
        source: Source
        if self.distance is not None:
            inches, source = self.distance, "given"
        elif line:
            inches, source = line.inches, "given"
        elif last := distances.last_distance(fight, self.actor, self.target):
            inches, source = last[0], "stale" if last[1] or self._moves_now(fight) else "given"
        else:
            inches, source = weapon.increment, "guess"
        moved = activation.activation(fight, self.actor).pace != "still"
        unstable = (moved if self.moved is None else self.moved) and not self.is_reaction(fight)
        flanking = self.cover is None and self._flanks(fight)
        if line:
            target = replace(target, cover=line.cover, elevated=line.elevated)
        shot = Shot(
            weapon.table,
            row=range_row(weapon, inches),
            stable=shooter.prone if self.stable is None else self.stable,
            unstable=unstable and not self.blind,
            blind=self.blind,
            running=target.running,
            cover=trooper.best_cover(target, "none" if flanking else self.cover),
            armour=target.armor,
        )
        aim = Aim(shot, weapon, name is None, inches, source, flanking)
        return replace(aim, sighted=line.sighted, mark=line.mark) if line else aim

    def _flanks(self, fight: Fight) -> bool:
        return flanking.flanks(fight, self.actor, self.target) and not self._moves_now(fight)

    def _moves_now(self, fight: Fight) -> bool:
        """`moved=yes` stands for a move that was not entered."""
        still = activation.activation(fight, self.actor).pace == "still"
        return bool(self.moved) and still and not self.is_reaction(fight)

    def blocked(self, fight: Fight) -> str | None:
        unit, target = self.actor, self.target
        if fight.units[target].out:
            return f"{who(target)} is out of the fight"
        if fight.side(unit) == fight.side(target):
            return f"{who(target)} is on the same side"
        if reason := self._no_shot_left(fight):
            return reason
        aim = self.aim(fight)
        if not (aim.sighted or self.blind):
            return f"{who(unit)} has no sight of {who(target)}: blind=yes is Blind Fire"
        if aim.out_of_range:
            limit = f"the {aim.weapon.name} reaches {reach(aim.weapon):g}″"
            return f"{aim.inches:g}″ is out of range: {limit}"
        return None

    def _no_shot_left(self, fight: Fight) -> str | None:
        if self.is_reaction(fight):
            fired = self.actor in activation.activation(fight, self.target).watchers
            if fired:
                return "Overwatch gives one shot per enemy activation"
            unseen = f"no step of {who(self.target)}'s was in {who(self.actor)}'s sight and arc"
            return None if self.actor in watchers(fight) else unseen
        done = activation.activation(fight, self.actor)
        if done.pace != "sweep":
            return action_blocked(fight, self.actor)
        again = self.target in done.targets
        return stopped(fight, self.actor) or (
            "a Sweep gives one shot per target" if again else None
        )

    def apply(self, fight: Fight) -> Fight:
        unit, target, aim = self.actor, self.target, self.aim(fight)
        how = " on Overwatch" if self.is_reaction(fight) else ""
        line = f"{who(unit)} fires at {who(target)}{how}"
        fight = self._pay(self._on_the_map(fight))
        if self.weapon is not None:
            fight = trooper.arm(fight, unit, self.weapon)
        if self.distance is not None and aim.mark is None:
            fight = distances.note_distance(fight, unit, target, self.distance)
        fight = fight.say(line)
        if working := aim.in_words():
            fight = fight.detail(gm_only(working))
        others = ((each, self._in_the_blast(fight, aim, each)) for each in self.caught(fight, aim))
        fight = fight.push(*(blast.Caught(self._shooting(*each)) for each in others))
        roll = ShotRoll(self._shooting(target, aim), shot_odds.START)
        return fight.push(roll) if self.result is None else roll.called(fight, str(self.result))

    def _shooting(self, target: UnitId, aim: Aim) -> Shooting:
        borrowed = aim.weapon.name if aim.borrowed else None
        return Shooting(self.actor, target, aim.shot, borrowed, aim.modifiers, aim.words)

    def _on_the_map(self, fight: Fight) -> Fight:
        """A watcher may stop the mover. Anyone else turns to fire, unless it is sweeping past."""
        if (line := self.line(fight)) is None:
            return fight
        if self.is_reaction(fight):
            stops = self.actor in watchers(fight) and not composure.is_broken(fight, self.target)
            return fight.push(Halting(self.target, line.step)) if stops else fight
        if activation.activation(fight, self.actor).pace == "sweep":
            return fight
        return positions.turn(fight, self.actor, facing.towards(line.origin, line.mark))

    def _pay(self, fight: Fight) -> Fight:
        unit, target = self.actor, self.target
        if self.is_reaction(fight):
            fired = activation.activation(fight, target).watchers
            return activation.use(fight, target, watchers=(*fired, unit))
        if self._moves_now(fight):
            pace: activation.Pace = "crawl" if TROOPER.of(fight, unit).prone else "move"
            kept = TROOPER.of(fight, unit).cover if on_grid(fight) else "none"
            fight = travel(fight, unit, pace, 0, kept)
        done = activation.activation(fight, unit)
        fight = activation.use(fight, unit, targets=(*done.targets, target))
        return fight if done.spent else spend_action(fight, unit, "a shot")

    def label(self, fight: Fight) -> str:
        if self.is_reaction(fight):
            return f"{who(self.actor)} fires at {who(self.target)}"
        spare = self.weapon in TROOPER.of(fight, self.actor).spares
        return f"Fire at {who(self.target)}" + (f" ({self.weapon})" if spare else "")

    def odds(self, fight: Fight) -> Odds:
        aim = self.aim(fight)
        if aim.out_of_range:
            return Odds(0, 0, "to cost Composure", "lost")
        losses = aim.losses
        return Odds(
            odds.at_least(losses, 1), odds.mean(losses), "to cost Composure", "lost", aim.guess()
        )

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        aim = self.aim(fight)
        return {
            "distance": aim.distance(),
            "result": "roll for it",
            "cover": aim.shot.cover,
            "moved": YES_NO.show(fight, aim.shot.unstable),
            "blind": "no",
            "stable": YES_NO.show(fight, aim.shot.stable),
            "weapon": "?" if aim.borrowed else aim.weapon.name,
            "also": ", ".join(fight.names(self.caught(fight, aim))) or "nobody",
        }

    def asked(self, fight: Fight) -> Sequence[str] | None:
        if not self.aim(fight).weapon.blast:
            return None
        return [param.name for param in params(Fire)[1:]]

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        if name == "weapon" and TROOPER.of(fight, self.actor).spares:
            return trooper.carried(fight, self.actor)
        if name != "target":
            return None
        return fight.names(self.targets(fight, self.actor))


def _is_done_firing(fight: Fight, unit: UnitId) -> bool:
    done = activation.activation(fight, unit)
    return done.pace != "sweep" and bool(done.spent or composure.is_broken(fight, unit))


def _ranked(fight: Fight, unit: UnitId, weapon: str | None) -> list[UnitId]:
    done, shooter = activation.activation(fight, unit), TROOPER.of(fight, unit)

    def rank(target: UnitId) -> tuple[bool, bool, float]:
        aim = (shot := Fire(unit, target, weapon=weapon)).aim(fight)
        is_futile = aim.out_of_range or target in done.targets or not aim.sighted
        return is_futile, fight.units[target].hidden, -shot.worth(fight)

    def kind(target: UnitId) -> object:
        return target if target in named else likeness(fight, target)

    foes = fight.foes(unit)
    if on_grid(fight):
        unseen = lines_of_fire.out_of_sight(fight, unit)
        ranks = {
            u: (True, fight.units[u].hidden, unseen[u]) if u in unseen else rank(u) for u in foes
        }
    else:
        named = {
            *done.targets,
            *shooter.distances,
            shooter.flank and shooter.flank.enemy,
            mover(fight),
        }
        ranks = weighed_once(foes, rank, kind)
    return sorted(foes, key=ranks.__getitem__)


@latest
def _with_the_one_in_hand(fight: Fight, unit: UnitId) -> list[UnitId]:
    return _ranked(fight, unit, None)


@latest
def _aims(fight: Fight) -> dict[Fire, Aim]:
    """Ranking, legality, odds and advice all ask about the same shot."""
    return {}
