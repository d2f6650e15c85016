"""The Combat Pool: spending it, refreshing it, and what pain, stun and lying prone do to it."""

from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.swords.characters.fighter import BODY, FIGHTER, PLAIN_CP, SO_FAR
from tracker.rules.swords.squads.pairs_and_shield_walls import is_rear


def _refreshed(fight: Fight, unit: UnitId, cp: int) -> int:
    body = BODY.of(fight, unit)
    whole = max(0, cp - body.pain - body.penalty)
    return whole // (2 if body.prone else 1) // (2 if is_rear(fight, unit) else 1)


def pool(fight: Fight, unit: UnitId) -> int | None:
    """What a refresh gives."""
    cp = FIGHTER.of(fight, unit).cp
    return None if cp is None else _refreshed(fight, unit, cp)


def dice(fight: Fight, unit: UnitId) -> int | None:
    cp, left = FIGHTER.of(fight, unit).cp, BODY.of(fight, unit).dice
    if cp is None:
        return None
    return _refreshed(fight, unit, cp) if left is None else left


def likely_dice(fight: Fight, unit: UnitId) -> int:
    """For advice, which takes an unknown pool for a plain one, spent evenly."""
    left = dice(fight, unit)
    if left is not None:
        return left
    return _refreshed(fight, unit, PLAIN_CP) // (2 if SO_FAR.of(fight, unit).actions else 1)


def spend(fight: Fight, unit: UnitId, count: int) -> Fight:
    left = dice(fight, unit)
    return BODY.change(fight, unit, dice=max(0, left - count)) if left and count else fight


def cap(fight: Fight, unit: UnitId) -> Fight:
    """The pool has shrunk, so no more than it holds can be left."""
    whole, left = pool(fight, unit), BODY.of(fight, unit).dice
    return fight if None in (whole, left) else BODY.change(fight, unit, dice=_least(whole, left))


def set_pain(fight: Fight, unit: UnitId, pain: int) -> Fight:
    """Pain comes off at the refresh. Before its melee round, a whole pool is as good as due one."""
    if SO_FAR.of(fight, unit).fought and pain != BODY.of(fight, unit).pain:
        fight = BODY.change(fight, unit, dice=dice(fight, unit))
    return BODY.change(fight, unit, pain=pain)


def _least(*counts: int | None) -> int:
    return min(count for count in counts if count is not None)


def stun(fight: Fight, unit: UnitId, amount: int) -> Fight:
    """Stun comes off the dice that are left; the excess waits for the next refresh."""
    taken = _least(amount, dice(fight, unit) or 0)
    excess = BODY.of(fight, unit).stun + amount - taken
    return BODY.change(spend(fight, unit, taken), unit, stun=excess)


def refresh(fight: Fight, unit: UnitId) -> Fight:
    owed = BODY.of(fight, unit).stun
    fight = BODY.change(fight, unit, dice=None, stun=0)
    return stun(fight, unit, owed) if owed and pool(fight, unit) else fight


def set_prone(fight: Fight, unit: UnitId, prone: bool) -> Fight:
    body = BODY.of(fight, unit)
    halved = prone and not body.prone and body.dice is not None
    return BODY.change(
        fight, unit, prone=prone, dice=(body.dice or 0) // 2 if halved else body.dice
    )


def is_badly_hurt(fight: Fight, unit: UnitId) -> bool:
    """Pain has taken half its pool."""
    pain = BODY.of(fight, unit).pain
    cp = FIGHTER.of(fight, unit).cp if pain else None
    return cp is not None and pain * 2 >= cp


def is_spent(fight: Fight, unit: UnitId) -> bool:
    """Pain has emptied its pool."""
    pain = BODY.of(fight, unit).pain
    cp = FIGHTER.of(fight, unit).cp if pain else None
    return cp is not None and pain >= cp


def in_pain(fight: Fight) -> list[UnitId]:
    units, key = fight.units.values(), BODY.key
    return [u.id for u in units if key in u.sheets and u.sheets[key].pain and not u.out]
