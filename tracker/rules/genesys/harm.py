"""Wounds, strain, criticals, and the hit that a leader may pass to a minion."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from tracker.dice.pools import Faces, Numbered
from tracker.engine.action import Action, Advice, Arg, Role
from tracker.engine.audience import private
from tracker.engine.errors import Blocked
from tracker.engine.fight import Fight
from tracker.engine.frames import Ask, Decision, Question, Roll
from tracker.engine.kinds import UNIT, Number
from tracker.engine.parser import read
from tracker.engine.text import Tone, UnitId, plural, toned, who
from tracker.rules.genesys import characters, squads
from tracker.rules.genesys.characters import STATE, has_strain, is_minion, minions
from tracker.rules.genesys.outcome import Aftermath, Outcome

SEVERITIES = ((40, "Easy"), (90, "Average"), (125, "Hard"), (150, "Daunting"))
DEAD = "dead"
CRITICAL = Number(1, 9999)
WORTH_A_MINION = 3
"""The wounds from which a leader is advised to redirect."""
NO_HIT = "no hit on a squad's leader is waiting"


def severity(total: int) -> str:
    return next((name for most, name in SEVERITIES if total <= most), DEAD)


def is_dead(fight: Fight, unit: UnitId) -> bool:
    return any(severity(total) == DEAD for total in STATE.of(fight, unit).criticals)


def past_soak(damage: int, soak: int, ignored: int) -> int:
    return max(0, damage - max(0, soak - ignored))


def over_wounds(fight: Fight, unit: UnitId) -> bool:
    if is_minion(fight, unit):
        return not minions(fight, unit)
    most = characters.threshold(fight, unit)
    return most is not None and STATE.of(fight, unit).wounds > most


def is_beaten(fight: Fight, unit: UnitId) -> bool:
    most = characters.strain_threshold(fight, unit) if has_strain(fight, unit) else None
    spent = most is not None and STATE.of(fight, unit).strain > most
    return spent or over_wounds(fight, unit) or is_dead(fight, unit)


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
        return fight.warn(f"{who(unit)} may be out: take its soak off with heal, or set out=yes")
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
    return reckon(STATE.change(fight, unit, **{track: had - healed}), unit)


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
        hint = "the d100 as it fell; or with result, the total"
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


class Hit(Struct, frozen=True, omit_defaults=True):
    """Damage before soak, of which `ignored` does not count; or, not `soaked`, after it."""

    target: UnitId
    damage: int
    ignored: int = 0
    soaked: bool = True
    stun: bool = False
    times: int = 1
    """How many minions of the group it catches, each soaking it."""

    def soak(self, fight: Fight) -> int | None:
        return characters.soak(fight, self.target) if self.soaked else 0

    def harm(self, fight: Fight) -> int:
        return past_soak(self.damage, self.soak(fight) or 0, self.ignored) * self.times


def expose(fight: Fight, target: UnitId) -> tuple[Fight, bool]:
    """Whether this successful attack is the one that cannot be redirected."""
    if not STATE.of(fight, target).exposed:
        return fight, False
    fight = fight.detail(f"{who(target)} is exposed, and cannot redirect it")
    return STATE.change(fight, target, exposed=False), True


def strike(fight: Fight, hit: Hit, outcome: Outcome | None = None, *, exposed: bool) -> Fight:
    """Land a hit, or first ask the leader that it is meant for. Then spend the `outcome`."""
    if not exposed and squads.ranked(fight, hit.target):
        return fight.push(Struck(hit, outcome))
    return land(fight, hit, outcome)


def land(fight: Fight, hit: Hit, outcome: Outcome | None = None) -> Fight:
    unit, soak, harm = hit.target, hit.soak(fight), hit.harm(fight)
    if outcome:
        fight = fight.push(Aftermath(outcome.wounding(bool(harm))))
    if soak is None:
        fight = fight.detail(f"damage {hit.damage}, before a soak that nobody has given")
    elif hit.soaked:
        pierced = f" ({min(soak, hit.ignored)} of it ignored)" * bool(soak and hit.ignored)
        each = f", on each of {hit.times} minions" * (hit.times > 1)
        sums = private(fight, unit, f" less soak {soak}{pierced}")
        fight = fight.detail(f"damage {hit.damage}{sums}{each}")
    if not harm:
        return fight.say(f"{who(unit)} is unharmed")
    # With nobody at the table to take the soak off, a forecast must let the unit fall.
    return (strain if hit.stun else wound)(
        fight, unit, harm, sure=soak is not None or fight.imagined
    )


class Struck(Decision, frozen=True, tag="genesys.struck"):
    hit: Hit
    outcome: Outcome | None = None

    def units(self) -> Sequence[UnitId]:
        return (self.hit.target, *(self.outcome.units() if self.outcome else ()))

    def danger(self, fight: Fight) -> str:
        """Why the hit is worth a minion, if it is."""
        unit, harm = self.hit.target, self.hit.harm(fight)
        state, outcome = STATE.of(fight, unit), self.outcome
        if self.hit.stun and has_strain(fight, unit):
            most, had = characters.strain_threshold(fight, unit), state.strain
        else:
            most, had = characters.threshold(fight, unit), state.wounds
        if most is not None and harm and had + harm > most:
            return f"it would put {who(unit)} out"
        if harm and outcome and outcome.blow:
            left, rating = outcome.left, outcome.blow.weapon.crit
            if left.triumphs or 0 < rating <= left.advantages:
                return "it could be a critical"
        return f"it spares {who(unit)} {self.cost(fight)}" if harm >= WORTH_A_MINION else ""

    def cost(self, fight: Fight) -> str:
        harm, stun = self.hit.harm(fight), self.hit.stun and has_strain(fight, self.hit.target)
        before = " before soak" * (self.hit.soak(fight) is None)
        return (f"{harm} strain" if stun else plural(harm, "wound")) + before

    def question(self, fight: Fight) -> Question:
        leader = self.hit.target
        first = squads.largest(fight, leader)
        others = [Redirect(group) for group in squads.ranked(fight, leader) if group != first]
        passes = (Redirect(), *others)
        answers = (*passes, Take()) if self.danger(fight) else (Take(), *passes)
        text = f"{who(leader)} is hit for {self.hit.damage}. Redirect it to a minion?"
        return Question(text, (leader,), answers, harmful=True)


def _struck(fight: Fight) -> Struck:
    if not isinstance(fight.top, Struck):
        raise Blocked(NO_HIT)
    return fight.top


class Redirect(Action, frozen=True):
    """Pass the hit to one of the squad's minions, who is out whatever the damage."""

    verb = "redirect"
    role = Role.ANSWER

    group: Annotated[
        UnitId | None, Arg(UNIT, "The group that loses a minion; else the largest", ask=False)
    ] = None

    def _group(self, fight: Fight) -> UnitId | None:
        if self.group or not isinstance(fight.top, Struck):
            return self.group
        return squads.largest(fight, fight.top.hit.target)

    def blocked(self, fight: Fight) -> str | None:
        if not isinstance(fight.top, Struck):
            return NO_HIT
        if self._group(fight) not in squads.ranked(fight, leader := fight.top.hit.target):
            return f"only a minion in position in {who(leader)}'s squad can take its hit"
        return None

    def apply(self, fight: Fight) -> Fight:
        struck, group = _struck(fight), self._group(fight)
        if group is None or self.blocked(fight):
            raise Blocked(self.blocked(fight) or NO_HIT)
        fight = fight.pop().say(f"{who(struck.hit.target)} redirects the hit")
        return lose_minion(
            fight.push(Aftermath(struck.outcome)) if struck.outcome else fight, group
        )

    def label(self, fight: Fight) -> str:
        group = self._group(fight)
        return f"Redirect to {who(group)}" if group else "Redirect"

    def cost(self, fight: Fight) -> str:
        return "a minion"

    def advice(self, fight: Fight) -> Advice:
        why = fight.top.danger(fight) if isinstance(fight.top, Struck) else ""
        return Advice(1 if why else -1, why)


class Take(Action, frozen=True):
    """Let the leader take the hit."""

    verb = "take"
    role = Role.ANSWER
    title = "Take the hit"

    def blocked(self, fight: Fight) -> str | None:
        return None if isinstance(fight.top, Struck) else NO_HIT

    def apply(self, fight: Fight) -> Fight:
        struck = _struck(fight)
        return land(fight.pop(), struck.hit, struck.outcome)

    def cost(self, fight: Fight) -> str:
        return fight.top.cost(fight) if isinstance(fight.top, Struck) else ""

    def advice(self, fight: Fight) -> Advice:
        slight = isinstance(fight.top, Struck) and not fight.top.danger(fight)
        return Advice(1, "too slight to be worth a minion") if slight else Advice()
