"""A unit's stat block, in the order in which the game prints one."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.dice.narrative import FORCE, Narrative
from tracker.engine.commands.roll import RollDice
from tracker.engine.display.card import BY_HAND, effect_entry
from tracker.engine.effects import catalogue
from tracker.engine.ruleset.card import Entry, Section
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, muted, painted, plural, toned, who
from tracker.engine.view.view import View
from tracker.rules.genesys.advice import attacks
from tracker.rules.genesys.characters import character, gear, injuries, skills, talents
from tracker.rules.genesys.characters.character import PROFILE, STATE, is_minion, minions
from tracker.rules.genesys.characters.skills import CHARACTERISTICS, Skill
from tracker.rules.genesys.characters.weapons import Weapon, ratings
from tracker.rules.genesys.combat import attack_pool, criticals, suffering
from tracker.rules.genesys.combat.attack import Attack
from tracker.rules.genesys.combat.attack_pool import Shot
from tracker.rules.genesys.rolls import dice_pools
from tracker.rules.genesys.rolls.effects import MOST_OF_ONE_KIND
from tracker.rules.genesys.rolls.skill_check import SkillCheck
from tracker.rules.genesys.squads import membership

KINDS = {"pc": "PC", "rival": "rival", "nemesis": "nemesis", "minion": "minion group"}
ABBREVIATIONS = dict(zip(CHARACTERISTICS, ("Br", "Ag", "Int", "Cun", "Will", "Pr"), strict=True))
SHEET_SECTIONS = {
    "Type": ("type", "size"),
    "Characteristics": CHARACTERISTICS,
    "Soak and thresholds": (
        *("soak", "threshold", "wounds", "strain-threshold", "strain"),
        *(
            "melee-defence",
            "ranged-defence",
            "weapon-defence",
            "silhouette",
            "criticals",
            "adversary",
        ),
    ),
    "Weapons and skills": ("weapons", "skills", "initiative", "equipment"),
    "Squad": ("squad", "formation"),
    "Talents": ("talents",),
    "Conditions": character.CONDITIONS,
}


def kind(fight: Fight, unit: UnitId) -> str:
    return KINDS[character.type_of(fight, unit)]


def card(view: View, unit: UnitId) -> Iterator[Section]:
    fight = view.fight
    yield Section("Characteristics", tuple(_characteristics(fight, unit)), inline=True)
    yield Section("Soak and thresholds", tuple(_thresholds(fight, unit)), inline=True)
    yield Section("", tuple(_criticals(fight, unit)))
    yield Section("", tuple(_adversary(fight, unit)))
    yield Section("Weapons", tuple(_weapon(view, unit, w) for w in attack_pool.arms(fight, unit)))
    yield Section("Skills", tuple(_skills(fight, unit)), inline=True)
    yield Section("Equipment", tuple(_equipment(fight, unit)))
    yield Section("Squad", tuple(_squad(view, unit)))


def _figure(value: int | None) -> str:
    return "?" if value is None else str(value)


def _characteristics(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    """A PC with no sheet has none: its player calls the dice."""
    for name, short in ABBREVIATIONS.items():
        if (score := character.characteristic(fight, unit, name)) is not None:
            yield Entry(short, str(score), field=name)


def _thresholds(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    profile, state = PROFILE.of(fight, unit), STATE.of(fight, unit)
    yield Entry("Soak", _figure(character.soak(fight, unit)), field="soak")
    wounds = f"{state.wounds}/{_figure(character.most_wounds(fight, unit))}"
    if is_minion(fight, unit):
        each = muted(f", {_figure(character.threshold(fight, unit))} each")
        yield Entry("Wounds", wounds + each, field="threshold")
        yield Entry("Minions", f"{minions(fight, unit)}/{state.size + state.lost}", field="size")
    else:
        yield Entry("Wounds", wounds, field="threshold")
    if character.has_strain(fight, unit):
        most = _figure(character.strain_threshold(fight, unit))
        yield Entry("Strain", f"{state.strain}/{most}", field="strain-threshold")
    for manner, rating in (("melee", profile.melee_defence), ("ranged", profile.ranged_defence)):
        if rating := rating + gear.defence(fight, unit, melee=manner == "melee"):
            yield Entry(f"{manner.title()} defence", str(rating), field=f"{manner}-defence")
    if rank := talents.rank(fight, unit, talents.FORCE_RATING):
        dice = FORCE * min(rank, MOST_OF_ONE_KIND)
        yield Entry(
            "Force dice",
            painted(Narrative(dice)),
            field="talents",
            action=partial(RollDice, dice.lower()),
        )
    if profile.silhouette != 1:
        yield Entry("Silhouette", str(profile.silhouette), field="silhouette")


def _criticals(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    """One whose effect has yet to start starts it when chosen."""
    state = STATE.of(fight, unit)
    idle, in_force = (
        suffering.dormant(state.criticals, state.injuries),
        {i.total: i for i in state.injuries},
    )
    for total in state.criticals:
        (label, text), action = injuries.described(fight, total), None
        if total in idle:
            idle.remove(total)
            text, action = (
                f"{text} {muted('· not in force')}",
                partial(suffering.Injure, unit, total),
            )
        elif total not in in_force:
            text = muted("past, but adds 10 to the next")
        elif lowered := in_force[total].lowered:
            text += f": {lowered.title()}"
        grade = toned(f"{total}, {criticals.severity(total)}", Tone.DANGER)
        yield Entry(label, grade, text, "criticals", action)


def _pool(fight: Fight, unit: UnitId, skill: Skill) -> str:
    """Its own dice, before anything that the moment adds. Empty if only its player knows them."""
    recipe = dice_pools.own(fight, unit, skill)
    return "" if recipe.guessed else painted(recipe.pool) or "no dice"


def _weapon(view: View, unit: UnitId, weapon: Weapon) -> Entry:
    fight, attack = view.fight, partial(_attack, view, unit, weapon)
    pool, damage = _pool(fight, unit, weapon.skill), Shot(unit, unit, weapon, "").damage(fight)
    if not weapon.name:
        advice = muted("its player calls results, or names one as it attacks")
        advice = (
            toned(faults, Tone.WARNING)
            if (faults := ", ".join(_condition_of(fight, unit, weapon)))
            else advice
        )
        return Entry("Any weapon", pool, f"damage {_figure(damage)}: {advice}", "weapons", attack)
    facts = (
        f"damage {f'Brawn{weapon.damage}' if damage is None else damage}",
        f"crit {weapon.crit or '-'}",
        weapon.range,
        *(_quality(fight, each) for each in catalogue.items(weapon.all_qualities)),
        *(toned(each, Tone.WARNING) for each in _condition_of(fight, unit, weapon)),
    )
    text = f"{', '.join(filter(None, facts))} {muted(f'· {weapon.skill}')}"
    return Entry(weapon.name, pool, text, "weapons", attack)


def _quality(fight: Fight, written: str) -> str:
    found = catalogue.known(fight).find(written)
    is_ruled = (found and found.effect.automatic) or ratings(written)
    return toned(written, Tone.ACCENT) if is_ruled else f"{written} {muted(BY_HAND)}"


def _condition_of(fight: Fight, unit: UnitId, weapon: Weapon) -> Iterator[str]:
    yield from (fault.removeprefix("is ") for fault in gear.unready(fight, unit, weapon))
    if (fired := gear.handling(fight, unit, weapon).fired) and not gear.is_spent(
        fight, unit, weapon
    ):
        yield f"{weapon.has('limitedammo') - fired} left"
    if step := gear.damage_of(fight, unit, weapon.name):
        yield gear.STEPS[step]


def _attack(view: View, unit: UnitId, weapon: Weapon) -> Attack | None:
    foes = view.seen(attacks.targets(view.fight, unit))
    shots = (each for each in attacks.options(view.fight, unit, foes) if each[1].weapon == weapon)
    best = max(shots, key=lambda each: each[0], default=None)
    target = best[1].target if best else next(iter(foes), None)
    return Attack(unit, target, weapon.name or None) if target else None


def _skills(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    profile = PROFILE.of(fight, unit)
    called = (Skill(skills.title(key)) for key in profile.pools if key in skills.CORE)
    for each in skills.merged((*called, *profile.skills)):
        skill = replace(each, ranks=None)
        dice = _pool(fight, unit, skill) or plural(character.ranks(fight, unit, skill.name), "rank")
        yield Entry(skill.name, dice, field="skills", action=partial(SkillCheck, unit, skill))


def _equipment(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    if equipment := PROFILE.of(fight, unit).equipment:
        yield Entry("Carries", text=equipment, field="equipment")
    carried = {weapon.name for weapon in gear.arms(fight, unit)}
    for item, step in sorted(STATE.of(fight, unit).damaged.items()):
        if item not in carried:
            yield Entry(
                item or "Weapon", text=toned(gear.STEPS[step], Tone.WARNING), field="equipment"
            )


def _squad(view: View, unit: UnitId) -> Iterator[Entry]:
    fight, state = view.fight, STATE.of(view.fight, unit)
    if state.leader and view.sees(state.leader):
        rule = "" if state.apart else ": takes no turn, and cannot be targeted singly"
        yield Entry("Squad", text=f"{who(state.leader)}'s{rule}", field="squad")
    elif groups := view.seen(state.groups):
        text = plural(membership.count(fight, groups), "minion")
        if groups == [*state.groups] and membership.ranked(fight, unit):
            text += f", silhouette {membership.silhouette(fight, unit)}"
        yield Entry("Leads", text=text, field="formation")


def _adversary(fight: Fight, unit: UnitId) -> Iterator[Entry]:
    name = f"Adversary {(ranks := PROFILE.of(fight, unit).adversary)}"
    if ranks and (talent := catalogue.known(fight).find(name)):
        yield replace(effect_entry(fight, unit, talent, "adversary"), name=name)
