"""The score of each action that is offered, and the reason that is given for it."""

from collections.abc import Iterator
from functools import singledispatch

from msgspec.structs import replace

from tracker.engine.effects import catalogue
from tracker.engine.effects.reactions import Use
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.advice import NOT_ADVISED, Advice
from tracker.engine.ruleset.odds import percent
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, listed, who
from tracker.rules.genesys.advice import attacks, closing_in, scores
from tracker.rules.genesys.advice.attacks import STRAIN_TO_KEEP
from tracker.rules.genesys.advice.spending import worth
from tracker.rules.genesys.characters import conditions, gear, injuries, talents
from tracker.rules.genesys.characters.character import (
    PROFILE,
    STATE,
    has_strain,
    minions,
)
from tracker.rules.genesys.combat.aim import Aim
from tracker.rules.genesys.combat.attack import Attack
from tracker.rules.genesys.combat.attack_pool import Shot
from tracker.rules.genesys.combat.hit import Hit
from tracker.rules.genesys.combat.hits_and_redirects import Redirect, Struck, Take
from tracker.rules.genesys.rolls import checks, story_points
from tracker.rules.genesys.rolls.checks import Check, UseStory
from tracker.rules.genesys.rolls.healing import CatchBreath, Medicine
from tracker.rules.genesys.rolls.outcome import Spend, waiting
from tracker.rules.genesys.rolls.quality_spends import Activation
from tracker.rules.genesys.rolls.skill_check import SkillCheck
from tracker.rules.genesys.rolls.speeches import FieldCommander, Speech
from tracker.rules.genesys.rolls.spends import (
    Critical,
    ExtraHit,
)
from tracker.rules.genesys.rolls.table_spends import OnTarget
from tracker.rules.genesys.scene import ranges
from tracker.rules.genesys.scene.movement import Go, Move
from tracker.rules.genesys.squads import formations
from tracker.rules.genesys.squads.formation_check import FIGHTING, Formation
from tracker.rules.genesys.squads.forming import Disband, Rejoin, Squad
from tracker.rules.genesys.turns import manoeuvres
from tracker.rules.genesys.turns.manoeuvres import FREE
from tracker.rules.genesys.turns.postures import Guard, Stand, TakeCover
from tracker.rules.genesys.turns.readying import Readying
from tracker.rules.genesys.turns.stances import BodyGuard, Stance


@singledispatch
def advise(action: Action, fight: Fight) -> Advice:
    return Advice()


@advise.register(Spend)
def _spend(spend: Spend, fight: Fight) -> Advice:
    left = waiting(fight)
    if left is None or spend.unfit(fight, left):
        return Advice()
    is_astray = left.target and fight.side(left.target) == fight.side(left.actor)
    on_target = isinstance(spend, Critical | ExtraHit | Activation | OnTarget)
    return (
        Advice(NOT_ADVISED, "it is an ally")
        if is_astray and on_target
        else worth(spend, fight, left)
    )


@advise.register(Aim)
def _aim(action: Aim, fight: Fight) -> Advice:
    unit, price = action.actor, manoeuvres.payment(fight, action.actor, action.pay)
    if price == "action" or not attacks.can_attack(fight, unit):
        return Advice(scores.AIM_WITH_NO_ATTACK)
    if price == "strain":
        fresh = has_strain(fight, unit) and closing_in.may_spend_strain(fight, unit, STRAIN_TO_KEEP)
        if not fresh or manoeuvres.action_blocked(fight, unit):
            return Advice(NOT_ADVISED)
        return Advice(scores.AIM_FOR_STRAIN, "a Boost on the attack, for strain that it can spare")
    if manoeuvres.action_blocked(fight, unit):
        return Advice(scores.AIM_FOR_NEXT_TURN, "a Boost on the next turn's attack")
    return Advice(scores.AIM, "a Boost on the attack, at no cost")


@advise.register(Attack)
def _attack(action: Attack, fight: Fight) -> Advice:
    weapon = action.weapon_used(fight)
    if attacks.out_of_reach(fight, action.actor, action.target, weapon) and not action.range:
        last = ranges.between(fight, action.actor, action.target)
        return Advice(
            scores.ATTACK_OUT_OF_REACH,
            f"{who(action.target)} was last {ranges.in_words(str(last))}",
        )
    if fault := next(gear.unready(fight, action.actor, weapon), ""):
        return Advice(scores.ATTACK_OUT_OF_REACH, f"{weapon.name or 'its weapon'} {fault}")
    if fight.imagined:
        return Advice(scores.ATTACK)
    shot = action.shot(fight)
    where = ranges.in_words(shot.band) + (", a guess" if shot.guess else "")
    how = f"{weapon.name} {where}" if weapon.name else f"no sheet, {where}"
    if action.auto_fire and (gain := action.auto_fire_gain(fight, shot)):
        how += f"; Auto-fire does {gain - 1:.0%} more"
    tip = _story_tip(action, fight, shot)
    return Advice(scores.ATTACK, f"{how}; {attacks.standing(fight, action.target)}{tip}")


def _story_tip(action: Attack, fight: Fight, shot: Shot) -> str:
    """A point passes to the enemy, so it is mentioned for a decisive attack but never spent."""
    if action.story or checks.story_blocked(fight, action.actor, "check"):
        return ""
    odds = attacks.is_decisive(fight, shot) and replace(action, story="check").odds(fight)
    return f"; {percent(float(odds.chance))} with a story point" if odds and odds.chance else ""


@advise.register(Redirect)
def _redirect(action: Redirect, fight: Fight) -> Advice:
    why = fight.top.danger(fight) if isinstance(fight.top, Struck) else ""
    return Advice(scores.BETTER_ANSWER if why else NOT_ADVISED, why)


@advise.register(Take)
def _take(action: Take, fight: Fight) -> Advice:
    slight = isinstance(fight.top, Struck) and not fight.top.danger(fight)
    return Advice(scores.BETTER_ANSWER, "too slight to be worth a minion") if slight else Advice()


@advise.register(UseStory)
def _use_story(action: UseStory, fight: Fight) -> Advice:
    if not isinstance(check := fight.top, Check):
        return Advice()
    holder = story_points.holder_for(fight, check.actor, action.upgrade)
    return Advice(
        NOT_ADVISED, f"{story_points.points(fight, holder)} held by {story_points.NAMES[holder]}"
    )


@advise.register(SkillCheck)
def _skill_check(action: SkillCheck, fight: Fight) -> Advice:
    if not (ends := action.ends(fight)):
        return Advice(scores.SKILL_CHECK)
    burn = Hit(action.actor, conditions.rank(fight, action.actor, conditions.AFLAME))
    tag = conditions.tag_of(fight, action.actor, ends)
    urgent = ends == conditions.AFLAME and tag and tag.turns != 1 and burn.fells(fight)
    return Advice(
        scores.ESCAPE_OR_FALL if urgent else scores.WITH_NO_ATTACK, f"to be {ends} no longer"
    )


@advise.register(Move)
def _move(action: Move, fight: Fight) -> Advice:
    if action.target is None or isinstance(action, Go):
        return Advice(scores.MOVE)
    if fight.imagined:  # no other is offered
        return Advice(scores.MOVE_INTO_REACH)
    step = closing_in.next_step(fight, action.actor)
    if not step or (step.target, step.pay, step.moves) != (action.target, action.pay, True):
        return Advice(scores.MOVE)
    why = f"to bring {step.weapon.name} to bear on {who(action.target)}"
    return Advice(scores.MOVE_INTO_REACH, why)


@advise.register(Readying)
def _readying(action: Readying, fight: Fight) -> Advice:
    if fight.imagined:  # no other is offered
        return Advice(scores.READY_A_WEAPON)
    step = closing_in.next_step(fight, action.actor)
    if step and not step.moves and step.weapon == action.chosen(fight) and step.pay == action.pay:
        return Advice(scores.READY_A_WEAPON, f"to use it on {who(step.target)}")
    return Advice(scores.OTHER_MANOEUVRE)


def _is_spare(fight: Fight, unit: UnitId) -> bool:
    """Whether a manoeuvre would cost nothing, not even an aim."""
    free = manoeuvres.payment(fight, unit, None) in (FREE, manoeuvres.ADVANTAGE)
    return free and not STATE.of(fight, unit).aim


def _shooters(fight: Fight, unit: UnitId) -> list[UnitId]:
    """The foes who would shoot at it."""
    armed = ((foe, gear.in_hand(fight, foe)) for foe in attacks.targets(fight, unit))
    return [
        foe
        for foe, weapon in armed
        if not weapon.melee and ranges.within(fight, foe, unit, weapon.range)
    ]


@advise.register(TakeCover)
def _cover(action: TakeCover, fight: Fight) -> Advice:
    """For one who is under fire, as far as is known, and means to stay where it is."""
    unit, state = action.actor, STATE.of(fight, action.actor)
    useful = PROFILE.of(fight, unit).ranged_defence < action.rating and _is_spare(fight, unit)
    stays = useful and not (gear.in_hand(fight, unit).melee or ranges.engaged_foes(fight, unit))
    if stays and any(state.wounds or foe in state.ranges for foe in _shooters(fight, unit)):
        return Advice(scores.COVER, "a Setback on shots at it, if there is cover to take")
    return Advice(scores.OTHER_MANOEUVRE)


@advise.register(Stand)
def _stand(action: Stand, fight: Fight) -> Advice:
    unit = action.actor
    in_melee = ranges.engaged_foes(fight, unit) or gear.in_hand(fight, unit).melee
    if in_melee and _is_spare(fight, unit):
        return Advice(scores.STAND, "it fights worse on the ground")
    return Advice(scores.OTHER_MANOEUVRE)


@advise.register(Guard)
def _guard(action: Guard, fight: Fight) -> Advice:
    unit = action.actor
    if _is_spare(fight, unit) and not attacks.can_attack(fight, unit):
        return Advice(scores.GUARD_WITH_NO_ATTACK, "it has no attack to spoil")
    return Advice(scores.OTHER_MANOEUVRE)


def _is_hard_pressed(fight: Fight, unit: UnitId) -> bool:
    return attacks.to_fell(fight, unit) <= STATE.of(fight, unit).wounds


@advise.register(Stance)
def _stance(action: Stance, fight: Fight) -> Advice:
    unit, ward = action.actor, action.ward(fight) if isinstance(action, BodyGuard) else action.actor
    to_spare = action.strength(fight) + closing_in.STRAIN_TO_SPARE
    affords = has_strain(fight, unit) and closing_in.may_spend_strain(fight, unit, to_spare)
    if not (ward and affords and _is_spare(fight, unit) and _is_hard_pressed(fight, ward)):
        return Advice(scores.OTHER_MANOEUVRE)
    shot_at, pressed = _shooters(fight, ward), ranges.engaged_foes(fight, ward)
    threats = {conditions.WEAVING: shot_at, conditions.BRACED: pressed}.get(
        action.gives, [*shot_at, *pressed]
    )
    if not threats:
        return Advice(scores.OTHER_MANOEUVRE)
    return Advice(scores.STANCE, f"{who(ward)} is badly hurt, and there is strain to spare")


@advise.register(Use)
def _use(action: Use, fight: Fight) -> Advice:
    """The talents that no roll or hit brings up. A player's are the player's to use."""
    unit = action.by
    if unit is None or not fight.live or (fight.units[unit].is_pc and not fight.imagined):
        return Advice()
    if action.name == talents.SECOND_WIND:
        rank = next(
            (c.rank for c in catalogue.carried(fight, unit) if c.effect.name == action.name), 0
        )
        state = STATE.of(fight, unit)
        if (state.strain if has_strain(fight, unit) else state.wounds) >= rank:
            return Advice(scores.SECOND_WIND, "none of it would be wasted")
    if action.name == talents.BERSERK and not manoeuvres.action_blocked(fight, unit):
        shot = attacks.best_shot(fight, unit)
        if shot and shot.melee and not shot.too_far:
            return Advice(scores.BERSERK, "it is about to fight hand to hand")
    return Advice()


def talents_to_weigh(fight: Fight) -> Iterator[Use]:
    """A forecast is offered no `use` but these."""
    for unit in fight.rules.active(fight) if fight.imagined and fight.live else ():
        for carried in catalogue.carried(fight, unit) if PROFILE.of(fight, unit).talents else ():
            if carried.effect.name in (talents.SECOND_WIND, talents.BERSERK):
                yield Use(carried.effect.name, None, unit)


@advise.register(Speech)
def _speech(action: Speech, fight: Fight) -> Advice:
    if isinstance(action, FieldCommander):
        return Advice(scores.OTHER_ACTION)
    return Advice(scores.WITH_NO_ATTACK, f"for {listed(map(who, action.audience(fight)), most=3)}")


@advise.register(Medicine)
def _medicine(action: Medicine, fight: Fight) -> Advice:
    patient = action.patient
    if not ranges.within(fight, action.actor, patient, "engaged") or not fight.live:
        return Advice(scores.OTHER_ACTION)
    if action.critical and injuries.band(action.critical) is injuries.MORTAL:
        return Advice(scores.SAVE_A_LIFE, f"{who(patient)} is dying")
    return Advice(scores.OTHER_ACTION if action.critical else scores.WITH_NO_ATTACK)


@advise.register(CatchBreath)
def _catch_breath(action: CatchBreath, fight: Fight) -> Advice:
    return Advice(scores.CATCH_BREATH, f"it has {STATE.of(fight, action.actor).strain} strain")


@advise.register(Formation)
def _formation(action: Formation, fight: Fight) -> Advice:
    held = STATE.of(fight, action.actor).formation
    if held in FIGHTING or action.name not in FIGHTING:
        return Advice(
            scores.CHANGE_FORMATION, f"failing would lose {formations.title(held)}" if held else ""
        )
    spare = fight.live and manoeuvres.payment(fight, action.actor, action.pay) == FREE
    return Advice(
        scores.FREE_FORMATION if spare else NOT_ADVISED,
        f"{formations.does(fight, action.name)}, while it lasts",
    )


@advise.register(Squad)
def _squad(action: Squad, fight: Fight) -> Advice:
    """A big group is worth more for its own attack than for the hits that it can take."""
    spare = manoeuvres.payment(fight, action.actor, action.pay) == FREE
    lone = all(minions(fight, group) == 1 for group in action.groups) or action.wanted(fight) == 1
    if fight.live and spare and lone and not fight.units[action.actor].hidden:
        return Advice(scores.TAKE_A_LONE_MINION, "a lone minion is worth most as a shield")
    return Advice(
        scores.TAKE_A_GROUP,
        f"they would take hits for {who(action.actor)}, but lose their own turn",
    )


@advise.register(Disband)
def _disband(action: Disband, fight: Fight) -> Advice:
    return Advice(scores.DISBAND)


@advise.register(Rejoin)
def _rejoin(action: Rejoin, fight: Fight) -> Advice:
    if minions(fight, action.actor) == 1:
        return Advice(scores.REJOIN_ALONE, "a lone minion is worth most as a shield")
    return Advice(scores.REJOIN)
