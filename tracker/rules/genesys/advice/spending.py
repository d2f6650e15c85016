"""What each spend is worth, and the reason that is given for it."""

from functools import singledispatch

from tracker.engine.effects import catalogue
from tracker.engine.ruleset.advice import NOT_ADVISED, Advice
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, listed, plural, who
from tracker.rules.genesys.advice import attacks, scores
from tracker.rules.genesys.characters import conditions, gear
from tracker.rules.genesys.characters.character import STATE, has_strain, is_minion
from tracker.rules.genesys.combat import incapacitation
from tracker.rules.genesys.combat.hit import Hit
from tracker.rules.genesys.combat.wounds_and_strain import strain_to_spare
from tracker.rules.genesys.rolls import quality_spends, table_spends
from tracker.rules.genesys.rolls.outcome import Outcome, Spend
from tracker.rules.genesys.rolls.spends import (
    Blast,
    Boost,
    Critical,
    ExtraHit,
    Hinder,
    Manoeuvre,
    Opening,
    Recover,
    Setback,
    Strain,
)
from tracker.rules.genesys.scene import ranges
from tracker.rules.genesys.squads import formations, membership
from tracker.rules.genesys.squads.formation_check import FIGHTING
from tracker.rules.genesys.squads.squad_spends import (
    Break,
    Displace,
    Eliminate,
    Expose,
    Quick,
    Reform,
    Scatter,
    Separate,
    Volley,
)
from tracker.rules.genesys.turns import manoeuvres, postures
from tracker.rules.genesys.turns.manoeuvres import FREE

FIXED: dict[type[Spend], Advice] = {
    Eliminate: Advice(scores.ELIMINATE, "one fewer to take hits"),
    quality_spends.Guided: Advice(scores.GUIDED, "another attack as the round ends"),
    Quick: Advice(scores.QUICK, "the manoeuvre comes back"),
    table_spends.Lose: Advice(scores.LOSE_COVER),
    Hinder: Advice(scores.HINDER),
    table_spends.Upgrading: Advice(scores.UPGRADE),
    Setback: Advice(scores.SETBACK),
    Opening: Advice(scores.OPENING),
    table_spends.Negate: Advice(scores.DEFENCE),
    table_spends.Defence: Advice(scores.DEFENCE),
}
"""The spends that are worth the same however things stand."""


@singledispatch
def worth(spend: Spend, fight: Fight, outcome: Outcome) -> Advice:
    """To the side that chooses it, which for threat and Despair is the roller's enemy."""
    return next((FIXED[kind] for kind in type(spend).__mro__ if kind in FIXED), Advice())


@worth.register(Critical)
def _critical(spend: Critical, fight: Fight, outcome: Outcome) -> Advice:
    assert outcome.blow
    assert outcome.target
    sure = outcome.left.triumphs or outcome.left.advantages >= outcome.blow.weapon.crit
    if not (outcome.blow.known or sure):
        return Advice(NOT_ADVISED, "if the weapon's rating is this low")
    if fight.units[unit := spend.victim(outcome)].out:
        return Advice(NOT_ADVISED, f"{who(unit)} is out already")
    if is_minion(fight, unit):
        return Advice(scores.CRITICAL_ON_MINIONS, "at least one more minion falls")
    return Advice(
        scores.CRITICAL if spend.times == 1 else scores.FURTHER_CRITICAL,
        f"a lasting injury to {who(unit)}",
    )


@worth.register(ExtraHit)
def _extra_hit(spend: ExtraHit, fight: Fight, outcome: Outcome) -> Advice:
    hit = spend.hit(fight, outcome)
    score = scores.EXTRA_HIT if hit.target == outcome.target else scores.HIT_ON_ANOTHER
    return Advice(score if hit.harm(fight) else NOT_ADVISED, f"another hit of {hit.damage}")


@worth.register(Blast)
def _blast(spend: Blast, fight: Fight, outcome: Outcome) -> Advice:
    caught, side = spend.caught(fight, outcome), fight.side(outcome.actor)
    net = sum(hit.harm(fight) * (-2 if fight.side(hit.target) == side else 1) for hit in caught)
    names = listed(who(hit.target) for hit in caught) or "nobody else that is known"
    return Advice(
        min(scores.BEST_BLAST, scores.BLAST + net / 2) if net > 0 else NOT_ADVISED,
        f"it catches {names}",
    )


@worth.register(Recover)
def _recover(spend: Recover, fight: Fight, outcome: Outcome) -> Advice:
    spare = strain_to_spare(fight, outcome.actor)
    if spare is not None and spare < 4:
        return Advice(
            scores.RECOVER_NEAR_THE_LIMIT, f"{who(outcome.actor)} is {spare + 1} strain from out"
        )
    if outcome.left.advantages <= 0:
        return Advice(scores.RECOVER_FOR_A_TRIUMPH, "a Triumph could buy more")
    return Advice(scores.RECOVER)


@worth.register(Strain)
def _strain(spend: Strain, fight: Fight, outcome: Outcome) -> Advice:
    unit = outcome.actor
    if incapacitation.would_fell(fight, unit, spend.times):
        return Advice(scores.STRAIN_THAT_FELLS, f"it puts {who(unit)} out")
    if outcome.left.advantages >= 0:
        return Advice(scores.STRAIN_FOR_A_DESPAIR, "a Despair could buy more")
    return (
        Advice(scores.STRAIN)
        if has_strain(fight, unit)
        else Advice(scores.STRAIN_AS_WOUNDS, f"{who(unit)} takes it as wounds")
    )


@worth.register(Boost)
def _boost(spend: Boost, fight: Fight, outcome: Outcome) -> Advice:
    if not (spend.unit or postures.allies(fight, ranges.stands_with(fight, outcome.actor))):
        return Advice(NOT_ADVISED, "no ally stands to take it")
    return Advice(scores.BOOST)


@worth.register(Displace)
@worth.register(Separate)
def _displace(spend: Displace | Separate, fight: Fight, outcome: Outcome) -> Advice:
    leader = spend.whom(fight, outcome)[0] if isinstance(spend, Displace) else outcome.actor
    left = membership.count(fight, membership.ranked(fight, leader))
    return (
        Advice(scores.DISPLACE_THE_LAST, "it is the last to take hits")
        if left == 1
        else Advice(scores.DISPLACE)
    )


@worth.register(Reform)
def _reform(spend: Reform, fight: Fight, outcome: Outcome) -> Advice:
    held = STATE.of(fight, outcome.actor).formation
    if held in FIGHTING:
        return Advice(scores.REFORM_AND_RISK_IT, f"failing would lose {formations.title(held)}")
    return Advice(scores.REFORM, "a formation, for no manoeuvre")


@worth.register(Volley)
def _volley(spend: Volley, fight: Fight, outcome: Outcome) -> Advice:
    number = membership.count(fight, membership.ranked(fight, outcome.actor))
    shot = spend.shot(fight, outcome)
    if shot and attacks.out_of_reach(fight, shot.actor, shot.target, shot.weapon):
        return Advice(NOT_ADVISED, shot.guess)
    return Advice(
        scores.VOLLEY if number > 2 else scores.SMALL_VOLLEY,
        f"a free attack by {plural(number, 'minion')}",
    )


@worth.register(Expose)
def _expose(spend: Expose, fight: Fight, outcome: Outcome) -> Advice:
    return Advice(scores.EXPOSE, f"the next hit stays on {who(outcome.actor)}")


@worth.register(Break)
def _break(spend: Break, fight: Fight, outcome: Outcome) -> Advice:
    return Advice(
        scores.BREAK, f"{formations.title(STATE.of(fight, outcome.actor).formation)} is lost"
    )


@worth.register(Scatter)
def _scatter(spend: Scatter, fight: Fight, outcome: Outcome) -> Advice:
    return Advice(scores.SCATTER, f"nobody is left to take {who(outcome.actor)}'s hits")


def _target(outcome: Outcome) -> UnitId:
    assert outcome.target
    return outcome.target


def _fights_hand_to_hand(fight: Fight, unit: UnitId) -> bool:
    return gear.in_hand(fight, unit).melee


@worth.register(quality_spends.Burn)
def _burn(spend: quality_spends.Burn, fight: Fight, outcome: Outcome) -> Advice:
    harm = Hit(_target(outcome), spend.bearer(outcome)[1]).harm(fight)
    if not harm or conditions.tag_of(fight, _target(outcome), conditions.AFLAME):
        return Advice(NOT_ADVISED, "it is aflame already" if harm else "soak would stop it")
    return Advice(scores.BURN, f"{plural(harm, 'wound')} each turn")


@worth.register(quality_spends.Afflicting)
def _affliction(spend: quality_spends.Afflicting, fight: Fight, outcome: Outcome) -> Advice:
    unit = _target(outcome)
    if catalogue.carries(fight, unit, spend.gives):
        return Advice(NOT_ADVISED, f"{who(unit)} is {spend.gives} already")
    if spend.gives == conditions.STAGGERED:
        return Advice(scores.CONCUSSIVE, f"{who(unit)} loses its action")
    if spend.gives == conditions.IMMOBILIZED and not attacks.can_attack(fight, unit):
        return Advice(scores.ENSNARE_OUT_OF_REACH, f"{who(unit)} can reach nobody")
    return Advice(scores.AFFLICTION)


@worth.register(quality_spends.Knockdown)
def _knockdown(spend: quality_spends.Knockdown, fight: Fight, outcome: Outcome) -> Advice:
    """It helps those who fight hand to hand, and hinders those who shoot."""
    unit = _target(outcome)
    others = (u for u in fight.standing(fight.side(outcome.actor)) if u != outcome.actor)
    allies = [u for u in others if not membership.is_ranked(fight, u)]
    close = sum(_fights_hand_to_hand(fight, u) for u in allies)
    helped = close + _fights_hand_to_hand(fight, unit) + _fights_hand_to_hand(fight, outcome.actor)
    if helped <= len(allies) - close:
        return Advice(NOT_ADVISED, f"it would make {who(unit)} harder to shoot")
    return Advice(scores.KNOCKDOWN, f"a Boost in melee against {who(unit)}, until it stands")


@worth.register(quality_spends.Stun)
def _stun(spend: quality_spends.Stun, fight: Fight, outcome: Outcome) -> Advice:
    hit = Hit(_target(outcome), spend.rating(outcome), soaked=False, stun=True)
    if hit.fells(fight):
        return Advice(scores.STRAIN_THAT_FELLS, f"it puts {who(hit.target)} out")
    return Advice(scores.STUN)


@worth.register(quality_spends.Sunder)
def _sunder(spend: quality_spends.Sunder, fight: Fight, outcome: Outcome) -> Advice:
    if gear.is_broken(fight, _target(outcome), gear.in_hand(fight, _target(outcome))):
        return Advice()
    if gear.in_hand(fight, _target(outcome)).unarmed:
        return Advice()
    return Advice(scores.SUNDER_TO_USELESS if spend.times > 1 else scores.SUNDER)


@worth.register(Manoeuvre)
def _manoeuvre(spend: Manoeuvre, fight: Fight, outcome: Outcome) -> Advice:
    second = manoeuvres.payment(fight, outcome.actor, None) != FREE
    if second and conditions.tag_of(fight, outcome.actor, conditions.PRONE):
        return Advice(scores.MANOEUVRE_TO_STAND, "to stand up")
    return Advice()


@worth.register(table_spends.Fall)
def _fall(spend: table_spends.Fall, fight: Fight, outcome: Outcome) -> Advice:
    if ranges.engaged_foes(fight, outcome.actor):
        return Advice(scores.FALL_IN_MELEE, "its foes in melee gain a Boost")
    return Advice()
