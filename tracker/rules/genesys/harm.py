"""Wounds, strain and criticals, and when they put a unit out."""

from collections.abc import Sequence

from tracker.dice.pools import Faces, Numbered
from tracker.engine.audience import private
from tracker.engine.fight import Fight
from tracker.engine.frames import Ask, Roll
from tracker.engine.kinds import Number
from tracker.engine.parser import read
from tracker.engine.text import Tone, UnitId, plural, toned, who
from tracker.rules.genesys import characters
from tracker.rules.genesys.characters import STATE, has_strain, is_minion, minions

SEVERITIES = ((40, "Easy"), (90, "Average"), (125, "Hard"), (150, "Daunting"))
DEAD = "dead"
CRITICAL = Number(1, 9999)


def severity(total: int) -> str:
    return next((name for most, name in SEVERITIES if total <= most), DEAD)


def is_dead(fight: Fight, unit: UnitId) -> bool:
    return any(severity(total) == DEAD for total in STATE.of(fight, unit).criticals)


def over_wounds(fight: Fight, unit: UnitId) -> bool:
    if is_minion(fight, unit):
        return not minions(fight, unit)
    most = characters.threshold(fight, unit)
    return most is not None and STATE.of(fight, unit).wounds > most


def is_beaten(fight: Fight, unit: UnitId) -> bool:
    most = characters.strain_threshold(fight, unit) if has_strain(fight, unit) else None
    spent = most is not None and STATE.of(fight, unit).strain > most
    return spent or over_wounds(fight, unit) or is_dead(fight, unit)


def would_fell(fight: Fight, unit: UnitId, strain: int) -> bool:
    track = "strain" if has_strain(fight, unit) else "wounds"
    total = getattr(STATE.of(fight, unit), track) + strain
    return is_beaten(STATE.change(fight, unit, **{track: total}), unit)


def reckon(fight: Fight, unit: UnitId) -> Fight:
    """Out above a threshold, and back once healed below it."""
    own, beaten = fight.units[unit], is_beaten(fight, unit)
    if beaten and not own.out:
        word = DEAD if is_dead(fight, unit) else "out"
        fight = fight.say(f"{who(unit)} is {toned(word, Tone.DANGER)}")
        return STATE.change(fight, unit, felled=True).take_out(unit)
    if not beaten and own.fallen and STATE.of(fight, unit).felled:
        return fight.say(f"{who(unit)} is back in the fight").restore(unit)
    return fight


def _track(fight: Fight, unit: UnitId, value: int, most: int | None) -> str:
    return private(fight, unit, f" ({value}/{'?' if most is None else most})")


def wound(fight: Fight, unit: UnitId, amount: int, *, sure: bool = True) -> Fight:
    """An amount that is not `sure`, for want of a soak, puts nobody out."""
    was_over, before = over_wounds(fight, unit), minions(fight, unit)
    wounds = STATE.of(fight, unit).wounds + amount
    fight = STATE.change(fight, unit, wounds=wounds)
    line = f"{who(unit)} takes {private(fight, unit, plural(amount, 'wound'), 'a hit')}"
    line += _track(fight, unit, wounds, characters.most_wounds(fight, unit))
    if is_minion(fight, unit) and (fell := before - minions(fight, unit)):
        line += f": {_falls(fell)}, {minions(fight, unit)} left"
    fight = fight.say(line)
    if not (sure or is_minion(fight, unit)):
        return _perhaps_out(fight, unit)
    fight = reckon(fight, unit)
    if characters.type_of(fight, unit) == "pc" and over_wounds(fight, unit) and not was_over:
        return fight.push(CriticalRoll(unit, unit))
    return fight


def _falls(count: int) -> str:
    return toned("a minion falls" if count == 1 else f"{count} minions fall", Tone.WARNING)


def _perhaps_out(fight: Fight, unit: UnitId) -> Fight:
    if is_beaten(fight, unit) and not fight.units[unit].out:
        return fight.warn(f"{who(unit)} may be out: set its soak, or out=yes")
    return fight


def strain(fight: Fight, unit: UnitId, amount: int, *, sure: bool = True) -> Fight:
    """Minions and rivals take it as wounds."""
    if not has_strain(fight, unit):
        return wound(fight, unit, amount, sure=sure)
    total = STATE.of(fight, unit).strain + amount
    track = _track(fight, unit, total, characters.strain_threshold(fight, unit))
    fight = fight.say(f"{who(unit)} suffers {private(fight, unit, f'{amount} ')}strain{track}")
    fight = STATE.change(fight, unit, strain=total)
    return reckon(fight, unit) if sure else _perhaps_out(fight, unit)


def recover(fight: Fight, unit: UnitId, amount: int, track: str) -> Fight:
    """Take `amount` off the unit's `wounds` or `strain`."""
    track = track if has_strain(fight, unit) else "wounds"
    had = getattr(STATE.of(fight, unit), track)
    healed = min(amount, had)
    if not healed:
        return fight.say(f"{who(unit)} has no {track} to heal", secret=not fight.units[unit].is_pc)
    what = plural(healed, "wound") if track == "wounds" else f"{healed} strain"
    fight = fight.say(f"{who(unit)} recovers{private(fight, unit, f' {what}')}")
    fight = forget_unsoaked(STATE.change(fight, unit, **{track: had - healed}), unit, track)
    return reckon(fight, unit)


def forget_unsoaked(fight: Fight, unit: UnitId, track: str) -> Fight:
    """A track that the GM has healed or set may have had its soak taken off already."""
    rest = tuple(each for each in STATE.of(fight, unit).unsoaked if each.track != track)
    return STATE.change(fight, unit, unsoaked=rest)


def lose_minion(fight: Fight, group: UnitId) -> Fight:
    """One off the group's size, with no wounds."""
    state = STATE.of(fight, group)
    fight = STATE.change(fight, group, size=max(0, state.size - 1), lost=state.lost + 1)
    return reckon(fight.say(f"{who(group)}: {_falls(1)}, {minions(fight, group)} left"), group)


def critical(fight: Fight, unit: UnitId, by: UnitId, bonus: int = 0) -> Fight:
    if not is_minion(fight, unit):
        return fight.push(CriticalRoll(unit, by, bonus))
    each = characters.threshold(fight, unit)
    return wound(fight, unit, each + 1) if each else lose_minion(fight, unit)


class CriticalRoll(Roll, frozen=True, tag="genesys.critical"):
    unit: UnitId
    by: UnitId
    bonus: int = 0

    def units(self) -> Sequence[UnitId]:
        return (self.unit, self.by)

    def _added(self, fight: Fight) -> int:
        return self.bonus + 10 * len(STATE.of(fight, self.unit).criticals)

    def ask(self, fight: Fight) -> Ask:
        added = f", at +{self._added(fight)}" if self._added(fight) else ""
        hint = "the d100 as it fell, or a total as in: result 57"
        return Ask(Numbered(1, 100), f"A critical on {who(self.unit)}{added}", (self.by,), hint)

    def rolled(self, fight: Fight, faces: Faces) -> Fight:
        added = self._added(fight)
        return self._record(fight, faces[0] + added, f"[{faces[0]}] + {added} = " * bool(added))

    def called(self, fight: Fight, text: str) -> Fight:
        total = read(fight, "a critical", CRITICAL, text)
        if not 1 <= total - self._added(fight) <= 100:
            fight = fight.warn(f"d100 + {self._added(fight)} cannot come to {total}")
        return self._record(fight, total, "")

    def _record(self, fight: Fight, total: int, sums: str) -> Fight:
        unit, grade = self.unit, toned(severity(total), Tone.DANGER)
        fight = fight.say(f"{who(unit)} takes a critical: {sums}{total}, {grade}")
        held = (*STATE.of(fight, unit).criticals, total)
        fight = STATE.change(fight, unit, criticals=held)
        return reckon(fight, unit) if severity(total) == DEAD else fight
