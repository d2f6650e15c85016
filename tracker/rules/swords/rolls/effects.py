"""What effects can say in this game, and the talents that it ships."""

from collections.abc import Mapping, Sequence

from tracker.engine.effects import catalogue
from tracker.engine.effects.modifiers import Modifiers, modifiers
from tracker.engine.memo import per_state
from tracker.engine.ruleset.effect import (
    ATTACK,
    ATTACKED,
    HIT,
    INITIATIVE,
    MOVING,
    ROLLS,
    TALENT,
    Changeable,
    Effect,
    Situation,
    row,
    when,
)
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.addons import retreat
from tracker.rules.swords.characters.fighter import ALERT, BACK_TO_BACK, BODY, DOGGED, SECOND_RANK
from tracker.rules.swords.squads.pairs_and_shield_walls import formation, is_rear

TALENTS = (
    Effect(ALERT, TALENT, "It adds no d10 to its group's roll for a tie", by_rule=True),
    row(
        BACK_TO_BACK,
        TALENT,
        "Standing Back to Back adds no cost to its parries",
        when("parry,back-to-back", activation=-1),
    ),
    row(
        DOGGED,
        TALENT,
        "Being Pinned Down adds no cost to its parries",
        when("parry,pinned", activation=-1),
    ),
    row(
        SECOND_RANK,
        TALENT,
        "A thrust from the rear costs 1 CP, not 3",
        when("attack,rear", activation=-2),
    ),
)
CHANGES = {
    "cp": Changeable("Dice added to the roll, which the pool does not pay for"),
    "tn": Changeable("The target number, within 2 to 10: less is better"),
    "activation": Changeable("CP that an attack or a defence costs", (ROLLS, ATTACK, ATTACKED)),
    "damage": Changeable("Pain from a hit", (ATTACK, ATTACKED, HIT)),
    "move": Changeable("Squares in a move", (MOVING,)),
    "adr": Changeable("Its place in the order, from the next phase", (INITIATIVE,)),
}
MELEE, RANGED = MANNERS = ("melee", "ranged")
PARRY, EVADE, MANOEUVRE, OPPOSE = DEEDS = ("parry", "evade", "manoeuvre", "oppose")
ON_WORDS: Mapping[str, Sequence[str]] = {
    "manner": MANNERS,
    "deed": DEEDS,
    **{word: (word,) for word in ("defend", "rear", "pinned", "prone", BACK_TO_BACK)},
}
ON_LIMITS: Mapping[str, Sequence[str]] = {
    **dict.fromkeys((*DEEDS, "defend"), (ROLLS,)),
    RANGED: (ATTACK, ATTACKED, HIT),
    ROLLS: (ATTACK, ROLLS, INITIATIVE),
}
OF_THE_DICE, DAMAGE = frozenset({"cp", "tn"}), frozenset({"damage"})
OF_A_DEFENCE = OF_THE_DICE | {"activation"}
OF_A_SHOT, OF_AN_ATTACK = OF_THE_DICE | DAMAGE, OF_A_DEFENCE | DAMAGE


@per_state
def _standing(fight: Fight, unit: UnitId) -> set[str]:
    words = {
        "rear": is_rear(fight, unit),
        "pinned": retreat.is_pinned(fight, unit),
        "prone": BODY.of(fight, unit).prone,
        BACK_TO_BACK: formation(fight, unit) == BACK_TO_BACK,
    }
    return {word for word, holds in words.items() if holds}


def _part(
    fight: Fight, unit: UnitId, words: Sequence[str], reads: frozenset[str], called: bool
) -> list[Situation]:
    """None for a fighter who carries nothing, which the advice asks of many."""
    if not catalogue.carried(fight, unit):
        return []
    held = frozenset(words) | _standing(fight, unit)
    return [Situation(unit, held, reads, OF_THE_DICE if called else frozenset())]


def attack(
    fight: Fight, unit: UnitId, foe: UnitId, manner: str = MELEE, *, called: bool = False
) -> list[Situation]:
    reads = OF_AN_ATTACK if manner == MELEE else OF_A_SHOT
    own = _part(fight, unit, (ROLLS, ATTACK, manner), reads, called)
    return own + _part(fight, foe, (ATTACKED, manner), reads, called)


def roll(fight: Fight, unit: UnitId, deed: str, *, called: bool = False) -> list[Situation]:
    """Any but an attack: one of `DEEDS`, or the roll for initiative in a bout."""
    if deed in (PARRY, EVADE):
        return _part(fight, unit, (ROLLS, MELEE, "defend", deed), OF_A_DEFENCE, called)
    return _part(fight, unit, (ROLLS, MELEE, deed), OF_THE_DICE, called)


def hit(fight: Fight, unit: UnitId, manner: str = "") -> list[Situation]:
    return _part(fight, unit, (HIT, manner), DAMAGE, False)


def of(fight: Fight, situations: Sequence[Situation]) -> Modifiers:
    return modifiers(fight, *situations) if situations else ()


@per_state
def of_attack(fight: Fight, unit: UnitId, foe: UnitId) -> Modifiers:
    return of(fight, attack(fight, unit, foe))


@per_state
def of_roll(fight: Fight, unit: UnitId, deed: str) -> Modifiers:
    return of(fight, roll(fight, unit, deed))
