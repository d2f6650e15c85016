"""A trooper's stat block: its figures and saves, its weapon, and that weapon's hit table."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.battlefield import squares
from tracker.engine.ruleset.card import Entry, Section
from tracker.engine.text import Tone, UnitId, muted, toned
from tracker.engine.view.view import View
from tracker.rules.addons import composure
from tracker.rules.skirmish.characters import weapons
from tracker.rules.skirmish.characters.trooper import (
    TROOPER,
    best_cover,
    carried,
    movement_of,
    weapon_of,
)
from tracker.rules.skirmish.characters.weapons import ARMOURY
from tracker.rules.skirmish.combat.fire import Fire
from tracker.rules.skirmish.combat.saves import ARMOUR_SAVE, COVER_SAVES
from tracker.rules.skirmish.display import map_pane
from tracker.rules.skirmish.scene import positions

SHEET_SECTIONS = {
    "Figures": ("composure", "max-composure", "move", "armor", "squad"),
    "Place": ("at", "facing"),
    "Cover and posture": ("cover", "elevated", "prone", "running", "overwatch"),
    "Weapon": ("weapon", "weapons"),
    "Traits": ("traits",),
}
BANDS_IN_A_ROW = 5


def sections(view: View, unit: UnitId) -> Iterator[Section]:
    yield Section("Figures", tuple(_figures(view, unit)), inline=True)
    weapon, shot = weapon_of(view.fight, unit), partial(_likely_shot, view, unit)
    if weapon is None:
        text = "call results, or name one as it fires"
        yield Section("Weapon", (Entry("Weapon", muted("?"), text, "weapon", shot),))
        return
    for name in carried(view.fight, unit):
        own, spare = ARMOURY.named(view.fight, name), None if name == weapon.name else name
        text = ", ".join(filter(None, [own.figures(), own.qualities]))
        shot = partial(_likely_shot, view, unit, spare)
        entry = Entry(name, "", text, "weapons" if spare else "weapon", shot)
        yield Section("" if spare else "Weapon", (entry,))
        yield Section("", tuple(_hit_table(own.table)))


def _figures(view: View, unit: UnitId) -> Iterator[Entry]:
    fight, trooper = view.fight, TROOPER.of(view.fight, unit)
    yield from composure.entries(fight, unit)
    yield Entry("Move", f"{movement_of(fight, unit):g}″", field="move")
    yield Entry("Armour", f"{ARMOUR_SAVE}+" if trooper.armor else muted("none"), field="armor")
    save = COVER_SAVES.get(best_cover(trooper))
    yield Entry("Cover", f"{save}+" if save else muted("none"), field="cover")
    if at := positions.square(fight, unit):
        yield Entry("At", squares.name(at), field="at")
    if point := map_pane.facing(view, unit):
        yield Entry("Facing", point, field="facing")
    if trooper.squad:
        yield Entry("Squad", trooper.squad, field="squad")


def _hit_table(table: weapons.Table) -> Iterator[Entry]:
    """Totals above their results. A long table goes on below, since wrapping would part them."""
    bands = list(weapons.bands(table))
    for first in range(0, len(bands), BANDS_IN_A_ROW):
        totals, results = [], []
        for band, entry in bands[first : first + BANDS_IN_A_ROW]:
            width = max(len(band), len(entry.written()))
            tone = Tone.DANGER if entry.hits else Tone.WARNING if entry.pin else Tone.MUTED
            totals.append(band.center(width))
            results.append(toned(entry.written().center(width), tone))
        yield Entry(muted("2d6"), text="  ".join(totals))
        yield Entry(muted("dmg"), text="  ".join(results))


def _likely_shot(view: View, unit: UnitId, weapon: str | None = None) -> Fire | None:
    targets = view.seen(Fire.targets(view.fight, unit))
    return next((Fire(unit, target, weapon=weapon) for target in targets), None)
