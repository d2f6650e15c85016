"""What a finished roll does: the table of the four actions, the plan, and a squad's failure."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from tracker.engine.action import Action, Advice, Arg, Role
from tracker.engine.commands.answers import Done
from tracker.engine.errors import Blocked
from tracker.engine.fight import Fight
from tracker.engine.frames import Decision, Question
from tracker.engine.kinds import Number
from tracker.engine.slices import Record
from tracker.engine.text import Tone, UnitId, plural, toned, who
from tracker.rules.fate import absorbing, aspects, squads, zones
from tracker.rules.fate.aspects import Aspect, placed, titled
from tracker.rules.fate.characters import TRACK, Track, other_side
from tracker.rules.fate.checks import Check, Effort, plan_in_words
from tracker.rules.fate.hits import Hit
from tracker.rules.fate.ladder import STYLE, Outcome

TONES = {
    Outcome.FAIL: Tone.DANGER,
    Outcome.TIE: Tone.WARNING,
    Outcome.SUCCESS: Tone.GOOD,
    Outcome.STYLE: Tone.GOOD,
}


class Plans(Struct, frozen=True):
    """The shifts of each squad's latest plan of attack."""

    shifts: dict[str, int] = {}


PLANS = Record("fate.plans", Plans)


def conclude(fight: Fight, check: Check, *, trade: bool = False) -> Fight:
    """With `trade`, an attack that succeeds with style gives up a shift for a boost."""
    fight = fight.detail(check.score)
    if check.action == "plan":
        return _plan(fight, check)
    if check.own.squad and check.shifts < 0:
        fight = fight.push(Backlash(check.own, -check.shifts, check.track, check.action))
    if check.action == "attack":
        return _attack(fight, check, trade)
    if check.action == "advantage" and check.opposing and check.shifts <= -STYLE:
        return _boost(_advantage(fight, check), check.opposing)
    return RESOLVE[check.action](fight, check)


def _announce(fight: Fight, check: Check, text: str) -> Fight:
    return fight.say(f"{check.own.name(fight)}: {toned(text, TONES[Outcome.of(check.shifts)])}")


def _boost(fight: Fight, effort: Effort) -> Fight:
    fight = fight.say(f"{who(effort.unit)} gains a {titled('boost')}")
    return aspects.boost(fight, effort.unit)


def _overcome(fight: Fight, check: Check) -> Fight:
    outcome = Outcome.of(check.shifts)
    if outcome is Outcome.FAIL:
        return _announce(fight, check, "failure, or success at a serious cost")
    words = "a tie, so success at a minor cost" if outcome is Outcome.TIE else outcome.words
    fight = _announce(fight, check, words)
    for unit in check.own.bearers(fight) if check.to else ():
        fight = zones.move(fight, unit, check.to)
    if check.aspect and (cleared := aspects.existing(fight, check.aspect, None)):
        fight = aspects.drop(fight, cleared).say(f"{titled(cleared.name)} is gone")
    return _boost(fight, check.own) if outcome is Outcome.STYLE else fight


def _subject(fight: Fight, check: Check) -> tuple[Aspect, bool]:
    """The aspect that an advantage is about, and whether it is already in play."""
    if known := aspects.existing(fight, check.aspect, check.on):
        return known, True
    # What a hidden unit has made stays out of the players' sight with it.
    secret = check.own.unit if fight.units[check.own.unit].hidden else None
    return Aspect(check.aspect, on=check.on or secret), False


def _advantage(fight: Fight, check: Check) -> Fight:
    outcome, unit = Outcome.of(check.shifts), check.own.unit
    aspect, in_play = _subject(fight, check)
    fight = _announce(fight, check, outcome.words)
    if outcome is Outcome.FAIL:
        return fight.push(FailedAdvantage(check))
    if outcome is Outcome.TIE and not in_play:
        fight = fight.say(f"{who(unit)} gains a boost: {titled(aspect.name)}")
        return aspects.boost(fight, unit, aspect.name)
    count = 2 if outcome is Outcome.STYLE else 1
    fight = aspects.grant(fight, aspect, fight.side(unit), count)
    fight = fight.say(f"{placed(aspect)}: {plural(count, 'free invoke')}{' more' * in_play}")
    if check.second and outcome is not Outcome.TIE:
        second = aspects.existing(fight, check.second, None) or Aspect(check.second, on=aspect.on)
        fight = aspects.put(fight, second).say(f"{placed(second)} as well, with no free invoke")
    return fight


def _attack(fight: Fight, check: Check, trade: bool) -> Fight:
    target, shifts = check.opposing, check.shifts - trade
    if shifts < 0:
        fight = _announce(fight, check, "a miss")
        return _boost(fight, target) if target and shifts <= -STYLE else fight
    if shifts == 0:
        return _boost(_announce(fight, check, "a tie, so no harm"), check.own)
    side = fight.side(check.own.unit)
    words = Hit(check.own.unit, shifts, check.track, side).in_words()
    if target is None:
        fight = _announce(fight, check, words)
    else:
        every = f"Each of {target.name(fight)}" if target.squad else who(target.unit)
        fight = fight.say(f"{every} takes {toned(words, Tone.DANGER)}")
        struck = (Hit(unit, shifts, check.track, side) for unit in target.bearers(fight))
        fight = absorbing.strike(fight, struck)
    return _boost(fight, check.own) if trade else fight


def _defend(fight: Fight, check: Check) -> Fight:
    """Against a figure, with no attacker in play."""
    outcome = Outcome.of(check.shifts)
    words = ("the defence fails", "a tie: the enemy earns a boost", "avoided", "avoided with style")
    fight = _announce(fight, check, words[outcome])
    if outcome is Outcome.TIE:
        return aspects.grant(
            fight, Aspect(aspects.PLAIN_BOOST, aspects.BOOST), other_side(fight, check.own.unit), 1
        )
    return _boost(fight, check.own) if outcome is Outcome.STYLE else fight


RESOLVE = {"overcome": _overcome, "advantage": _advantage, "defend": _defend}


def _plan(fight: Fight, check: Check) -> Fight:
    """Ruling: a plan yields outcomes only, with no boost, cost or stress."""
    fight = PLANS.put(fight, Plans({**PLANS.of(fight).shifts, check.own.squad: check.shifts}))
    if not check.shifts:
        return _announce(fight, check, "a tie, so no outcome either way")
    narrator = "players" if (check.shifts > 0) == fight.units[check.own.unit].is_pc else "GM"
    return _announce(fight, check, f"{plan_in_words(check.shifts)}, for the {narrator} to narrate")


class FailedAdvantage(Decision, frozen=True, tag="fate.backfire"):
    """A failed advantage comes to nothing, or to a free invoke for the other side."""

    check: Check

    def units(self) -> Sequence[UnitId]:
        return self.check.units()

    def question(self, fight: Fight) -> Question:
        return Question(
            f"{titled(self.check.aspect)} fails: it may go to the other side",
            by=(self.check.own.unit,),
            answers=(Done(), Backfire()),
            optional=True,
            declining="Nothing comes of it",
        )


class Backfire(Action, frozen=True):
    """After a failed advantage, put the aspect in play with a free invoke for the other side."""

    verb = "backfire"
    role = Role.ANSWER
    title = "It backfires"

    def blocked(self, fight: Fight) -> str | None:
        return None if isinstance(fight.top, FailedAdvantage) else "no advantage has just failed"

    def apply(self, fight: Fight) -> Fight:
        if not isinstance(fight.top, FailedAdvantage):
            raise Blocked(self.blocked(fight) or "")
        check = fight.top.check
        aspect, _ = _subject(fight, check)
        opposing = check.opposing
        side = fight.side(opposing.unit) if opposing else other_side(fight, check.own.unit)
        fight = aspects.grant(fight.pop(), aspect, side, 1)
        return fight.say(f"{placed(aspect)}: a free invoke for the other side")

    def advice(self, fight: Fight) -> Advice:
        return Advice(0, "a free invoke for the other side")


class Backlash(Decision, frozen=True, tag="fate.backlash"):
    """Ruling: after a squad's failed roll the GM may deal stress, by default the shifts missed."""

    effort: Effort
    shifts: int
    track: Track
    action: str

    def units(self) -> Sequence[UnitId]:
        return (self.effort.unit,)

    def question(self, fight: Fight) -> Question:
        # An attack that misses has no cost in the base game, so there the default is none.
        answers = (Done(), Suffer()) if self.action == "attack" else (Suffer(),)
        return Question(
            f"{self.effort.name(fight)} missed by {self.shifts}: the GM may deal stress to all",
            by=(self.effort.unit,),
            answers=answers,
            optional=True,
            declining="No stress",
            harmful=True,
        )


def backlash(fight: Fight) -> Backlash | None:
    """It may lie under the choice about a failed advantage, which then comes to nothing."""
    frames = (frame for frame in reversed(fight.waiting) if not isinstance(frame, FailedAdvantage))
    return frame if isinstance(frame := next(frames, None), Backlash) else None


def answer_backlash(fight: Fight) -> Fight:
    while isinstance(fight.top, FailedAdvantage):
        fight = fight.pop()
    return fight.pop()


class Suffer(Action, frozen=True):
    """After a squad's failed roll, deal stress to every member: by default, the shifts missed."""

    verb = "suffer"
    role = Role.ANSWER

    shifts: Annotated[int | None, Arg(Number(1, 99), "The hit that each takes", ask=False)] = None
    track: Annotated[Track | None, Arg(TRACK, "Where it lands", keyed=True, ask=False)] = None

    def blocked(self, fight: Fight) -> str | None:
        return None if backlash(fight) else "no squad has just failed a roll"

    def apply(self, fight: Fight) -> Fight:
        if (frame := backlash(fight)) is None:
            raise Blocked(self.blocked(fight) or "")
        shifts, track, unit = (
            self.shifts or frame.shifts,
            self.track or frame.track,
            frame.effort.unit,
        )
        struck = [
            Hit(each, shifts, track, other_side(fight, unit)) for each in squads.mates(fight, unit)
        ]
        line = (
            f"Each of {frame.effort.name(fight)} takes {toned(struck[0].in_words(), Tone.DANGER)}"
        )
        return absorbing.strike(answer_backlash(fight).say(line), struck)

    def label(self, fight: Fight) -> str:
        frame = backlash(fight)
        return f"{self.shifts or frame.shifts} stress to each" if frame else "Stress to each"
