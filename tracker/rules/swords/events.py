"""Keeping the ground, the locks and the order true as the roster and the options change."""

from collections.abc import Container, Iterator, Mapping

from msgspec.structs import replace

from tracker.engine.battlefield import mapped, squares
from tracker.engine.battlefield.squares import At, on_grid
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.rules.addons import retreat
from tracker.rules.swords.characters import fighter, weapons
from tracker.rules.swords.characters.fighter import (
    BODY,
    FIGHTER,
    PLACE,
    SO_FAR,
    Body,
    present,
    square,
)
from tracker.rules.swords.combat import locks
from tracker.rules.swords.combat.locks import STANCE, Stance
from tracker.rules.swords.options import GROUPS
from tracker.rules.swords.scene import grid, placement, retreat_points
from tracker.rules.swords.squads import stacks
from tracker.rules.swords.squads.pairs_and_shield_walls import stack
from tracker.rules.swords.turns import initiative_groups, phases
from tracker.rules.swords.turns.initiative_groups import ORDER, Order
from tracker.rules.swords.turns.turn import PHASE, Phase

PLAIN = {
    "adr": fighter.PLAIN_ADR,
    "mob": fighter.PLAIN_MOB,
    "cp": fighter.PLAIN_CP,
    "reach": fighter.PLAIN_REACH,
}
ORDERING = {"adr", "side", "squad", "talents"}


def fill_in(fight: Fight, unit: UnitId) -> Fight:
    """Only the players' side has unknowns."""
    own = FIGHTER.of(fight, unit)
    missing = {name: value for name, value in PLAIN.items() if getattr(own, name) is None}
    return (
        FIGHTER.change(fight, unit, **missing) if missing and not fight.units[unit].is_pc else fight
    )


def _is_misplaced(fight: Fight, unit: UnitId) -> bool:
    at = square(fight, unit)
    if at is None or not mapped.is_ground(fight, at):
        return True
    return not set(mapped.occupants(fight)[at]) <= set(stack(fight, unit))


def arrive(fight: Fight, unit: UnitId) -> Fight:
    if on_grid(fight) and _is_misplaced(fight, unit):
        fight = placement.seat(fight, unit, square(fight, unit))
    if not fight.live:
        return fight
    name = FIGHTER.of(fight, unit).squad
    if name and unit not in ORDER.of(fight).contact:
        return initiative_groups.check_contact(fight, only=name)
    return initiative_groups.unsettle(fight)


def depart(fight: Fight, unit: UnitId) -> Fight:
    """A fall ends its locks and splits its pair, for free."""
    foes, partners = locks.foes(fight, unit), stack(fight, unit)
    near = grid.beside(fight, square(fight, unit))
    fight = locks.unlock(fight, unit, foes)
    fight = stacks.leave(STANCE.put(fight, unit, Stance()), unit)
    fight = SO_FAR.change(fight, unit, watching=False)
    left = (each for each in (*foes, *partners, *near) if each != unit)
    return retreat_points.lull(fight, retreat_points.with_partners(fight, left))


def remove(fight: Fight, unit: UnitId) -> Fight:
    fight = depart(fight.with_unit(unit, out=True), unit)
    for other in fight.units:
        declared = SO_FAR.of(fight, other).declared
        if declared and declared.target == unit:
            fight = SO_FAR.change(fight, other, declared=None)
    if PHASE.of(fight).current == unit:
        fight = PHASE.change(
            fight, current=next(iter(initiative_groups.groupmates(fight, unit)), None)
        )
    return initiative_groups.forget(fight, unit)


def _is_checking_contact(fight: Fight) -> bool:
    now = PHASE.of(fight)
    return not now.begun and (now.number == 1 or GROUPS.of(fight) != "round")


def edited(fight: Fight, unit: UnitId, changed: tuple[str, ...]) -> Fight:
    fight = fill_in(fight, unit)
    if "side" in changed and present(fight, unit):
        if any(fight.side(each) != fight.side(unit) for each in stack(fight, unit)):
            fight = stacks.leave(locks.unlock(fight, unit, locks.foes(fight, unit)), unit)
            fight = retreat_points.displace(fight, unit) if on_grid(fight) else fight
        fight = retreat_points.drop_distant(fight, unit)
    if "near" in changed and fight.live and _is_checking_contact(fight):
        fight = initiative_groups.check_contact(fight, only=FIGHTER.of(fight, unit).squad)
    if "retreat" in changed:
        fight = retreat_points.pin_if_rooted(fight, unit)
    return initiative_groups.unsettle(fight) if ORDERING & set(changed) else fight


def regrid(fight: Fight) -> Fight:
    """The grid has been switched or resized: find room for whoever it leaves without a square."""
    if not on_grid(fight):
        for unit in fight.units:
            fight = retreat.mark(fight, unit, "")
        return fight
    fight = mapped.crop(fight)
    for unit in fight.units:
        at = PLACE.of(fight, unit).at
        if at and not squares.inside(fight, at):
            fight = PLACE.change(fight, unit, at=None)
    for unit in reversed(fight.standing()):
        if square(fight, unit) and _is_misplaced(fight, unit):
            fight = placement.put(fight, unit, None)
    for unit in fight.standing():
        if square(fight, unit) is None:
            foe = next((f for f in locks.stack_foes(fight, unit) if square(fight, f)), None)
            at = square(fight, foe) if foe else None
            spots = (
                [each for each in squares.around(at) if mapped.is_vacant(fight, each)] if at else []
            )
            fight = placement.seat(fight, unit, next(iter(spots), None))
    for unit in fight.standing():
        fight = retreat_points.drop_distant(fight, unit)
    return fight


def repainted(fight: Fight, spots: Container[At]) -> Fight:
    buried = (
        at for at in mapped.occupants(fight) if at in spots and not mapped.is_ground(fight, at)
    )
    for unit in [mapped.occupants(fight)[at][0] for at in buried]:
        fight = retreat_points.displace(fight, unit)
    return fight


def end(fight: Fight) -> Fight:
    """Wounds, pairs and squares outlast a fight."""
    fight = phases.wipe(fight)
    for unit in fight.units:
        if STANCE.of(fight, unit) != Stance():
            fight = STANCE.put(fight, unit, Stance())
        body = BODY.of(fight, unit)
        if (rested := replace(_wounds(body), prone=body.prone, near=body.near)) != body:
            fight = BODY.put(fight, unit, rested)
    return ORDER.put(PHASE.put(fight, Phase()), Order())


def _wounds(body: Body) -> Body:
    return Body(pain=body.pain, bleed=body.bleed, wounds=body.wounds)


def bring(fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool) -> Fight:
    """Squares belong to one map, so each newcomer is placed anew. The party keeps its wounds."""
    for old, new in ids.items():
        own = FIGHTER.of(source, old)
        for name in dict.fromkeys((own.weapon, own.missile_weapon)):
            fight = weapons.adopt(fight, source, name)
        fight = FIGHTER.put(fight, new, own)
        if not fresh:
            fight = BODY.put(fight, new, _wounds(BODY.of(source, old)))
    return fight


def faults(fight: Fight) -> Iterator[str]:
    for unit, own in fight.units.items():
        place, name = PLACE.of(fight, unit), who(unit)
        if (weapon := FIGHTER.of(fight, unit).weapon) and not weapons.weapon_of(fight, unit):
            yield f"{name} would carry a {weapon}, and there would be no such weapon"
        if own.out:
            if place.stack or locks.links(fight, unit):
                yield f"{name} would be out, but still paired or Locked"
            continue
        for partner in place.stack:
            theirs = PLACE.of(fight, partner) if present(fight, partner) else None
            if not theirs or (theirs.stack, theirs.formation) != (place.stack, place.formation):
                yield f"{name} would be paired with a fighter who is not paired with it"
            elif fight.side(partner) != own.side or square(fight, partner) != square(fight, unit):
                yield f"{name} would be paired with a fighter of another side or square"
        if on_grid(fight) and _is_misplaced(fight, unit):
            yield f"{name} would have no square of its own"
        for link in locks.links(fight, unit):
            back = locks.link(fight, link.foe, unit) if present(fight, link.foe) else None
            if back is None or (link.lead is not None and back.lead == link.lead):
                yield f"{name} would be Locked with a fighter who is not Locked with it"
            elif fight.side(link.foe) == own.side or not grid.touches(fight, unit, link.foe):
                yield f"{name} would be Locked with {who(link.foe)}, who is not an adjacent foe"
    placed = (unit for group in ORDER.of(fight).groups for unit in group.members)
    if any(unit not in fight.units for unit in placed):
        yield "the order would hold a fighter who is not on the roster"
