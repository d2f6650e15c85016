"""A fighter's stat block: its figures and wounds, its attacks, their costs, and its place."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.battlefield import squares
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.card import Entry, Section
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, listed, muted, plural, toned, who
from tracker.engine.view.view import View
from tracker.rules.addons import retreat
from tracker.rules.swords.advice import approach
from tracker.rules.swords.characters import combat_pool, weapons, wound_list
from tracker.rules.swords.characters.fighter import BODY, FIGHTER, POINTMAN, Armour, Injury, square
from tracker.rules.swords.combat import activation_costs, engage, locks, overwatch
from tracker.rules.swords.combat.attack_and_defence import Attack
from tracker.rules.swords.display import panes
from tracker.rules.swords.scene import movement_allowance
from tracker.rules.swords.squads.pairs_and_shield_walls import TITLES, formation, front, stack
from tracker.rules.swords.turns import initiative_groups, turn

SHEET_SECTIONS = {
    "Figures": ("cp", "max-cp", "adr", "mob", "move", "strength", "toughness", "armor"),
    "Wounds": ("pain", "stun", "bleed", "penalty"),
    "Attacks": ("weapon", "reach", "tn", "missile", "missile-range", "missile-weapon"),
    "Place": ("at", "squad", "retreat", "quota"),
    "Talents": ("talents",),
    "Conditions": ("prone", "surprised", "outflanked", "pinned"),
}
WOUNDS = {"pain": "Pain", "stun": "Stun to come", "bleed": "Bleed", "penalty": "Penalty"}
MOST_FOES = 3
UNKNOWN = muted("?")
SUMMED = 8


def sections(view: View, unit: UnitId) -> Iterator[Section]:
    fight = view.fight
    yield Section("Figures", tuple(_figures(view, unit)), inline=True)
    yield Section("Wounds", tuple(_totals(fight, unit)), inline=True)
    yield Section("", () if _are_plain(fight, unit) else tuple(_injuries(fight, unit)))
    yield Section("Attacks", tuple(_attacks(view, unit)))
    if fight.units[unit].out:
        return
    yield Section("", tuple(_costs(view, unit)))
    yield Section("Place", tuple(_place(view, unit)), inline=True)
    yield Section("", tuple(_formation(view, unit)))
    if fight.live and not view.players and turn.is_pending(fight, unit):
        plan = approach.approach(fight, unit)
        yield Section("", (Entry("Advice", text=plan.why),) if plan.stays else ())


def _in_plain_sight(view: View, unit: UnitId) -> bool:
    """What a formation does to a figure would betray a hidden partner."""
    return all(map(view.sees, stack(view.fight, unit)))


def _placed(armour: Armour) -> bool:
    return bool(armour.place)


def _figures(view: View, unit: UnitId) -> Iterator[Entry]:
    fight, own = view.fight, FIGHTER.of(view.fight, unit)
    pool = panes.pool(fight, unit)
    yield Entry("CP", UNKNOWN if own.cp is None else f"{pool.value}/{pool.most}", field="cp")
    yield Entry("ADR", str(own.adr or UNKNOWN), field="adr")
    yield Entry("MOB", str(own.mob or UNKNOWN), field="mob")
    for name, value in (("strength", own.strength), ("toughness", own.toughness)):
        if value is not None:
            yield Entry(name.capitalize(), str(value), field=name)
    if own.armor:
        worn = (f"{each.place} {each.value}".strip() for each in sorted(own.armor, key=_placed))
        yield Entry("Armour", ", ".join(worn), field="armor")
    if (stride := movement_allowance.stride(fight, unit)) is not None:
        left = movement_allowance.movement(fight, unit) if _in_plain_sight(view, unit) else stride
        part = "" if left == stride else f"{left} of "
        yield Entry("Move", part + plural(stride, "square"), field="move")


def _are_plain(fight: Fight, unit: UnitId) -> bool:
    """Its wounds are pain alone, and are all of its pain, so a sum will do for the list."""
    body = BODY.of(fight, unit)
    is_all = body.pain == sum(each.pain for each in body.wounds)
    return (
        is_all
        and len(body.wounds) <= SUMMED
        and all(each == Injury(pain=each.pain) for each in body.wounds)
    )


def _totals(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    """In a fight the line is always there, so that a first wound moves no pane."""
    body, whole = BODY.of(fight, unit), FIGHTER.of(fight, unit).cp
    for field, name in WOUNDS.items():
        if amount := getattr(body, field):
            is_sum = field == "pain" and len(body.wounds) > 1 and _are_plain(fight, unit)
            parts = f" ({'+'.join(str(each.pain) for each in body.wounds)})" if is_sum else ""
            yield Entry(name, toned(amount, Tone.WARNING) + parts, field=field)
        elif field == "pain" and fight.live:
            yield Entry(name, "0", field=field)
    if combat_pool.pool(fight, unit) != whole:
        yield Entry("Full CP", str(whole), field="max-cp")


def _attacks(view: View, unit: UnitId) -> Iterator[Entry]:
    own = FIGHTER.of(view.fight, unit)
    text = f"reach {toned(own.reach, Tone.STRONG) if own.reach else UNKNOWN}, target {own.tn}"
    blow = partial(_likely_attack, view, unit)
    if weapon := weapons.weapon_of(view.fight, unit):
        text = replace(weapon, reach=own.reach).in_words()
        yield Entry(weapon.name, text=text, field="weapon", action=blow)
    else:
        yield Entry("Melee", text=text, field="reach", action=blow)
    if own.missile:
        band = plural(own.missile_range, "square")
        text = f"{plural(own.missile, 'die', 'dice')}, one less every {band}"
        if (bow := weapons.shoots_with(view.fight, unit)) and bow.shot and bow != weapon:
            text += f"; {bow.shot.in_words()}"
        name = bow.name if bow and bow != weapon else "Missile"
        yield Entry(name, text=text, field="missile", action=partial(_likely_shot, view, unit))


def _injuries(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    for number, injury in enumerate(BODY.of(fight, unit).wounds, 1):
        treat = partial(wound_list.Treat, unit, number)
        yield Entry(f"Wound {number}", text=wound_list.in_words(injury), action=treat)


def _likely_shot(view: View, unit: UnitId) -> Action | None:
    foes = view.seen(overwatch.marks(view.fight, unit))
    return overwatch.Shoot(unit, foes[0]) if foes else None


def _likely_attack(view: View, unit: UnitId) -> Action | None:
    """In a bout, a blow; otherwise closing in. It may be blocked, and its form then says why."""
    fight = view.fight
    attacks: list[Attack | engage.Melee]
    if foes := view.seen(locks.opponents(fight, front(fight, unit))):
        attacks = [*Attack.offer(fight, unit), Attack(unit, foes[0])]
    else:
        nearest = view.seen(engage.foes_by_nearness(fight, unit))[:1]
        attacks = [*engage.Melee.offer(fight, unit), *(engage.Melee(unit, foe) for foe in nearest)]
    return next((attack for attack in attacks if view.sees(attack.target)), None)


def _costs(view: View, unit: UnitId) -> Iterator[Entry]:
    fight = view.fight
    if not _in_plain_sight(view, unit):
        return
    foes = [foe for foe in locks.foes(fight, front(fight, unit)) if _in_plain_sight(view, foe)]
    priced = {
        f"Attack {who(foe)}": activation_costs.of_attack(fight, unit, foe)
        for foe in foes[:MOST_FOES]
    }
    priced["Defend"] = activation_costs.of_defence(fight, unit)
    priced["Evade"] = activation_costs.of_defence(fight, unit, evading=True)
    for deed, costs in priced.items():
        if costs:
            total = activation_costs.total(costs)
            one_cause = list(costs.values()) == [total]
            why = next(iter(costs)) if one_cause else activation_costs.in_words(costs)
            yield Entry("", text=f"{deed} {toned(f'+{total} CP', Tone.WARNING)}: {why}")


def _place(view: View, unit: UnitId) -> Iterator[Entry]:
    fight = view.fight
    if at := square(fight, unit):
        yield Entry("At", squares.name(at), field="at")
    if squad := FIGHTER.of(fight, unit).squad:
        yield Entry("Group", squad, field="squad")
    if retreat.is_on(fight):
        yield retreat.entry(fight, unit)
    rolls = initiative_groups.group_of(fight, unit).rolls if fight.live else ()
    if rolls and not view.players:
        yield Entry("Tie-break d10", ", then ".join(map(str, rolls)))


def _formation(view: View, unit: UnitId) -> Iterator[Entry]:
    fight = view.fight
    if (shape := formation(fight, unit)) and _in_plain_sight(view, unit):
        others = listed((who(each) for each in stack(fight, unit) if each != unit), most=3)
        ahead = "before" if front(fight, unit) == unit else "behind"
        where = ahead if shape == POINTMAN else "with"
        title = toned(TITLES[shape], Tone.STRONG)
        yield Entry("", text=f"{title} {where} {others}: {panes.TERMS[shape]}")
