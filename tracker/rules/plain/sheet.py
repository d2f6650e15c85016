"""A unit's figures, any of which may be unknown, and its hit points."""

from tracker import api
from tracker.api import Fight, UnitId, private, replace, who

MOST_HP = 9999
STAND_INS = {"hp": 10, "defence": 12, "bonus": 2, "damage": "1d6"}


class Figures(api.Struct, frozen=True, omit_defaults=True):
    """While its hit points are unknown, `taken` adds up its damage. `made` counts the attacks
    of this turn."""

    hp: int | None = None
    max_hp: int | None = None
    taken: int = 0
    defence: int | None = None
    init_bonus: int | None = None
    bonus: int | None = None
    damage: str | None = None
    attacks: int = 1
    made: int = 0
    squad: str = ""
    traits: str = ""


SHEET = api.Sheet("plain", Figures, aside=("squad", "made"))


def is_down(fight: Fight, unit: UnitId) -> bool:
    return SHEET.of(fight, unit).hp == 0


def put_hp(fight: Fight, unit: UnitId, hp: int | None) -> Fight:
    """At 0 an enemy is out. What becomes of a PC is the GM's to say, but a forecast has no GM."""
    was = SHEET.of(fight, unit)
    most = hp if was.max_hp is None and hp else was.max_hp
    fight = SHEET.change(fight, unit, hp=hp, max_hp=most, taken=0)
    if hp == 0 and (fight.imagined or not fight.units[unit].is_pc):
        return fight.take_out(unit)
    return fight.restore(unit) if hp and was.hp == 0 else fight


def _first_hp(fight: Fight, unit: UnitId, hp: int | None) -> Fight:
    """A copy that is given more than its original has is whole, and not overfull."""
    most = max(SHEET.of(fight, unit).max_hp or 0, hp or 0)
    return put_hp(SHEET.change(fight, unit, max_hp=most or None), unit, hp)


def put_max_hp(fight: Fight, unit: UnitId, most: int | None) -> Fight:
    """It leaves `hp` alone, unless that was unknown or would lie above it."""
    was, fight = SHEET.of(fight, unit), SHEET.change(fight, unit, max_hp=most)
    if most is None:
        return fight
    return put_hp(fight, unit, max(most - was.taken, 0) if was.hp is None else min(was.hp, most))


def gain(fight: Fight, unit: UnitId, change: int) -> Fight:
    """Healing stops at `max-hp`, though `hp` may be set above it."""
    own = SHEET.of(fight, unit)
    told = private(fight, unit, f"{abs(change)} ", "" if change else "no ")
    line = f"{who(unit)} regains {told}hp" if change > 0 else f"{who(unit)} takes {told}damage"
    if own.hp is None:
        taken = min(max(own.taken - change, 0), MOST_HP)
        fight = fight.say(line + private(fight, unit, f" ({taken} taken in all)"))
        return SHEET.change(fight, unit, taken=taken)
    hp = min(max(own.hp + change, 0), max(own.hp, own.max_hp or MOST_HP))
    fight = put_hp(fight.say(line + private(fight, unit, f" ({hp} left)")), unit, hp)
    if own.hp and not hp:
        fate = "out" if fight.units[unit].out else "down"
        return fight.say(f"{who(unit)} is {api.toned(fate, api.Tone.DANGER)}")
    return fight


def counter(fight: Fight, unit: UnitId) -> api.Counter:
    own = SHEET.of(fight, unit)
    if own.hp is None:
        word = "hurt" if own.taken else "unhurt"
        return api.Counter("taken", own.taken, None, brief=api.muted("taken"), word=word)
    most = own.max_hp or own.hp
    tone, word = api.Tone.GOOD, "unhurt" if own.hp >= most else "hurt"
    if 2 * own.hp <= most:
        tone, word = api.Tone.DANGER if 4 * own.hp <= most else api.Tone.WARNING, "badly hurt"
    meter = api.Meter(own.hp, most, tone)
    return api.Counter("hp", own.hp, own.max_hp, meter, meter, word)


HP = api.Unknown(api.Number(0, MOST_HP))
FIGURE = api.Unknown(api.Number(-99, 999))
HEADINGS = {
    "hp": ("hit points", "health"),
    "defence": ("AC", "armour class"),
    "init-bonus": ("init", "initiative", "initiative bonus"),
    "bonus": ("attack bonus", "to hit"),
    "damage": ("dmg",),
    "attacks": ("multiattack", "number of attacks"),
}
_FIELDS = (
    replace(SHEET.field("hp", HP, "Its hit points now"), put=put_hp, first=_first_hp),
    replace(
        SHEET.field("max-hp", HP, "Its hit points when whole, if that is more"), put=put_max_hp
    ),
    SHEET.field("defence", FIGURE, "What an attack on it must reach"),
    SHEET.field("init-bonus", FIGURE, "Added to its initiative"),
    SHEET.field("bonus", FIGURE, "Added to its attacks"),
    SHEET.field("damage", api.Unknown(api.DiceText(constant=True)), "What its hit deals, as 1d8+2"),
    SHEET.field("attacks", api.Number(1, 20), "How many attacks its action gives it"),
    SHEET.field("squad", api.SQUAD, "The squad that it belongs to"),
    SHEET.field("traits", api.Text(), "Its effects, and any other words, parted by commas"),
    SHEET.field("taken", api.Number(0, MOST_HP), "Its damage, while hp is unknown", lasting=False),
)
FIELDS = tuple(replace(each, headings=HEADINGS.get(each.name, ())) for each in _FIELDS)
