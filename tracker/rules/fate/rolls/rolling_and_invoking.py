"""A roll from its dice to its outcome: each side rolls, then either may invoke."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.dice.pools import Faces, fudge_marks
from tracker.engine.errors import Blocked
from tracker.engine.language.names import matches
from tracker.engine.language.parser import read
from tracker.engine.language.words import quote
from tracker.engine.memo import latest
from tracker.engine.ruleset.action import Action, Arg, Role
from tracker.engine.ruleset.frames import Ask, Decision, Done, Frame, Group, Question, Roll, Then
from tracker.engine.ruleset.kinds import YES_NO
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, gm_only, who
from tracker.engine.view.view import private
from tracker.rules.fate.advice import worth
from tracker.rules.fate.characters import fate_points
from tracker.rules.fate.characters.character import known_skills
from tracker.rules.fate.characters.fate_points import GM
from tracker.rules.fate.rolls import invokable_aspects, invoke_list, ladder, last_roll, outcomes
from tracker.rules.fate.rolls.check import INVOKE_BONUS, Check, Effort
from tracker.rules.fate.rolls.invokable_aspects import Call
from tracker.rules.fate.rolls.ladder import FATE_DICE, RATING, STYLE, rung
from tracker.rules.fate.rolls.last_roll import LAST
from tracker.rules.fate.rolls.opposition import UnitOrWord
from tracker.rules.fate.scene import aspects, contest
from tracker.rules.fate.scene.aspects import ASPECT, Aspect, titled

DOING = {
    "overcome": "overcomes",
    "advantage": "creates an advantage",
    "attack": "attacks",
    "defend": "defends",
    "plan": "plans",
}


def _doing(check: Check) -> str:
    if check.treats and check.on:
        return f"treats {who(check.on)}"
    return f"takes on {check.task}" if check.task else DOING[check.action]


def begin(fight: Fight, check: Check, new: Sequence[Effort] = ()) -> Fight:
    """Log the results that came with the command, which may bring only some `new` efforts."""
    for effort in new or (check.efforts[:1] if check.rivals else check.efforts):
        if effort.rolled is not None:
            fight = _log_called(fight, effort, effort.rolled)
    return proceed(last_roll.forget(fight), check)


def proceed(fight: Fight, check: Check) -> Fight:
    """Dice at the table fall before the program's, which leaves a player time to concede."""
    unrolled = [effort.unit for effort in check.efforts if effort.rolled is None]
    if not unrolled:
        return fight.push(Rolled(check))
    return fight.push(Rolling(check, next(filter(fight.asks, unrolled), unrolled[0])))


def _log_called(fight: Fight, effort: Effort, total: int) -> Fight:
    fight = fight.detail(f"{effort.name(fight)}: {rung(total)}, as called")
    if effort.rating is not None and abs(total - effort.base) > FATE_DICE.count:
        return fight.warn(f"{rung(total)} is out of reach of 4dF with {effort.in_words(fight)}")
    return fight


class Rolling(Roll, frozen=True, tag="fate.rolling"):
    check: Check
    unit: UnitId

    def units(self) -> Sequence[UnitId]:
        return self.check.units()

    @property
    def may_choose_a_skill(self) -> bool:
        """A defender may, until its dice have fallen."""
        foe = self.check.opposing
        return foe is not None and foe.unit == self.unit and not (foe.squad or foe.rerolled)

    def _is_a_skill(self, fight: Fight, typed: str) -> bool:
        """First letters that fit a word of the ladder mean that word."""
        is_open = self.may_choose_a_skill and not ladder.rungs_called(typed)
        return is_open and bool(matches(typed, known_skills(fight)))

    def ask(self, fight: Fight) -> Ask:
        check, effort = self.check, self.check.effort_of(self.unit)
        skill = private(fight, self.unit, effort.in_words(fight), effort.skill.title())
        if check.action == "contest":
            text = f"{effort.name(fight)} rolls {skill} in the contest"
        elif check.targets:
            text = f"{effort.name(fight)} attacks several with {skill}"
        elif effort is not check.own:
            text = f"{effort.name(fight)} defends against {check.own.name(fight)} with {skill}"
        else:
            foe = check.opposing.name(fight) if check.opposing else rung(check.needed)
            text = f"{effort.name(fight)} {_doing(check)} with {skill}, against {foe}"
        counted = "skill and bonus" if effort.base != (effort.rating or 0) else "the skill"
        early = ", before invokes" if effort.invokes else ""
        hint = f"faces (++0-) or the total with {counted}{early or ' (4, great)'}"
        hint += ", or another skill" if self.may_choose_a_skill else ""
        return Ask(FATE_DICE, f"{text}{', again' if effort.rerolled else ''}", (self.unit,), hint)

    def readings(self, fight: Fight, typed: str) -> Sequence[str]:
        if self._is_a_skill(fight, typed):
            return (f"skill {quote(typed)}",)
        marks = re.sub(r"[\s,]", "", typed)
        faces = re.fullmatch("[-−+0?]*", marks) and not re.fullmatch("[-−+]?0", marks)
        return (f"dice {typed}",) if faces else (f"result {typed}",)

    def rolled(self, fight: Fight, faces: Faces) -> Fight:
        effort, dice = self.check.effort_of(self.unit), [face or 0 for face in faces]
        total = effort.base + sum(dice)
        if not fight.imagined:
            unknown = ", taken as +0" if effort.rating is None else ""
            working = f" {fudge_marks(dice)} with {effort.in_words(fight)}{unknown}:"
            working = private(fight, self.unit, working)
            fight = fight.detail(f"{effort.name(fight)} rolls{working} {rung(total)}")
        return proceed(fight, self.check.changed(self.unit, rolled=total))

    def called(self, fight: Fight, text: str) -> Fight:
        total = read(fight, "result", RATING, text)
        fight = _log_called(fight, self.check.effort_of(self.unit), total)
        return proceed(fight, self.check.changed(self.unit, rolled=total))

    def answers(self, fight: Fight) -> Sequence[Action]:
        """Whatever the ruleset has that may cut in before the dice fall."""
        return [action for action in fight.rules.openings(fight) if action.interrupts(fight)]


def _may_trade(check: Check) -> bool:
    return check.action == "attack" and check.shifts >= STYLE and not check.targets


class Rolled(Then, frozen=True, tag="fate.rolled"):
    """The dice are down. The roll stays open only if somebody could still change it; in a contest,
    only once every side has rolled."""

    check: Check

    def units(self) -> Sequence[UnitId]:
        return self.check.units()

    def resume(self, fight: Fight) -> Fight:
        check = self.check
        if check.has_stood:
            return LAST.change(fight, check=check).detail("which changes nothing")
        is_early = check.action == "contest" and contest.awaits_others(fight, check)
        if fight.imagined:
            asked = fight.push(invoking := Invoking(check))
            stands = isinstance(invoking.question(asked).answers[0], Done)
            return outcomes.conclude(fight, check) if stands else asked
        if _may_trade(check) or (not is_early and invokable_aspects.could_change(fight, check)):
            return fight.push(Invoking(invoke_list.with_list(fight, check)))
        if is_early or invokable_aspects.possible(fight, check):
            fight = LAST.change(fight, unasked=True)
        return outcomes.conclude(fight, check)


class Invoking(Decision, frozen=True, tag="fate.invoking"):
    """Both sides invoke, in any order, until one `done` lets the roll stand."""

    check: Check

    def units(self) -> Sequence[UnitId]:
        return self.check.units()

    def question(self, fight: Fight) -> Question:
        return _any_invokes(fight, self.check)

    def decline(self, fight: Fight) -> Fight:
        return outcomes.conclude(fight, self.check)


@latest
def _any_invokes(fight: Fight, check: Check) -> Question:
    """The default lets the roll stand, since only a person can say that an aspect fits."""
    units = [effort.unit for effort in check.efforts][:: -1 if check.shifts > 0 else 1]
    if fight.imagined:
        best = next(
            (each for each in _advised(fight, check, units) if not each.blocked(fight)), Done()
        )
        return Question("", tuple(units), [best], optional=True)
    answers: list[Action] = [Done(), *([Trade()] if _may_trade(check) else [])]
    groups = []
    for unit, calls in invoke_list.by_side(fight, check):
        captions = {len(answers) + n: invoke_list.caption(call) for n, call in enumerate(calls)}
        is_public = invoke_list.is_players(fight, unit) and not fight.units[unit].alias
        groups.append(Group(invoke_list.title(fight, unit), captions, is_public))
        answers += (Invoke.of(check, call) for call in calls)
    may_invoke = groups or not _may_trade(check) or invokable_aspects.possible(fight, check)
    verdict, asked = check.verdict(check.shifts), "Any invokes" if may_invoke else Trade.title
    return Question(
        f"{asked}? {check.own.name(fight)} has {check.score}: {verdict}",
        by=tuple(units),
        answers=answers,
        optional=True,
        declining=f"Let it stand: {verdict}",
        groups=groups,
        by_name=Invoke if may_invoke else None,
    )


def _advised(fight: Fight, check: Check, units: Sequence[UnitId]) -> Iterator[Action]:
    """What the table would do, for a forecast. Whoever is behind speaks first."""
    if check.action == "contest" or check.targets:
        return
    near, at = invokable_aspects.at_hand(fight, check), worth.stakes(fight, check)
    for unit in units:
        if calls := invokable_aspects.likely(fight, check, unit, near):
            by_adding, by_rerolling = invokable_aspects.gains(fight, check, at, calls)
            if max(by_adding, by_rerolling) > 0:
                yield Invoke(calls[0].aspect.name, reroll=by_adding < by_rerolling, by=unit)
    loss = worth.of(at, check.shifts) - worth.of(at, check.shifts - 1)
    if _may_trade(check) and loss < worth.FREE_INVOKE:
        yield Trade()


def in_play(frames: Sequence[Frame]) -> Check | None:
    """The roll that is nearest the top of these."""
    rolls = (frame for frame in reversed(frames) if isinstance(frame, Rolling | Invoking))
    return next((frame.check for frame in rolls), None)


def open_roll(fight: Fight) -> Check | None:
    """The one that is asked about, or those of a contest's exchange so far."""
    if isinstance(fight.top, Invoking):
        return fight.top.check
    return None if fight.waiting else contest.so_far(fight)


def _stood_roll(fight: Fight) -> Check | None:
    """One that stood unasked takes an invoke all the same, as it would if it had been asked."""
    last = last_roll.check(fight) if LAST.of(fight).unasked else None
    return None if last is None or last.action == "contest" or last.targets else last


@latest
def _call(fight: Fight, invoke: "Invoke") -> tuple[Check, Call] | str:
    if isinstance(fight.top, Rolling):
        return "an invoke comes after the roll, when all of the dice are down"
    if (check := open_roll(fight) or _stood_roll(fight)) is None:
        return "an invoke comes just after a roll, for a fate point or a free invoke"
    by, able = invoke.by, invokable_aspects.invokers(fight, check)
    if by and by not in able:
        return f"the roller pays for an invoke, and {who(by)} is not rolling"
    if by == GM and all(invoke_list.is_players(fight, unit) for unit in able):
        return "the GM invokes for an NPC or against a fixed difficulty, and this roll has neither"
    call = invokable_aspects.meant(fight, check, invoke.aspect, by)
    was_listed = any(each.aspect.name == invoke.aspect for each in check.listed)
    if was_listed and (call is None or not invoke_list.as_it_stands(fight, call.aspect)):
        return f"there is no aspect called {invoke.aspect} any more"
    if call is None:
        return aspects.unheard_of(fight, invoke.aspect)
    if not open_roll(fight) and call.unit == GM:
        return "that roll has stood, since nothing on offer could change it"
    if invoke.reroll and not invokable_aspects.may_reroll(check, call.unit):
        what = "a difficulty" if call.unit == GM else "a total that has been divided"
        return f"{what} cannot be rerolled: an invoke adds {INVOKE_BONUS} to it"
    return check, call


class Invoke(Action, frozen=True):
    """After the roll, invoke an aspect for +2 or a reroll. A free invoke goes first; otherwise it
    costs a fate point, once per aspect per roll. The GM's raises a fixed difficulty by 2."""

    verb = "invoke"
    role = Role.ANSWER
    key = "i"

    aspect: Annotated[str, Arg(ASPECT, "An aspect or a boost", rest=True)]
    reroll: Annotated[bool, Arg(YES_NO, "Roll again instead of adding 2", keyed=True)] = False
    by: Annotated[
        UnitId | None, Arg(UnitOrWord("gm"), "Who invokes, if not whose aspect it is", keyed=True)
    ] = None

    @classmethod
    def of(cls, check: Check, call: Call) -> Self:
        is_plain = len(check.efforts) == 1 and not call.aspect.is_held_by(aspects.GMS)
        return cls(call.aspect.name, by=None if is_plain and call.unit != GM else call.unit)

    def call(self, fight: Fight) -> tuple[Check, Call] | str:
        """The roll and the call on it, or why there is none."""
        return _call(fight, self)

    def blocked(self, fight: Fight) -> str | None:
        found = self.call(fight)
        return found if isinstance(found, str) else found[1].blocked(fight, found[0])

    def after(self, check: Check, unit: UnitId) -> Check:
        return invokable_aspects.rerolled(check, unit) if self.reroll else check.invoked(unit)

    def apply(self, fight: Fight) -> Fight:
        if isinstance(found := self.call(fight), str):
            raise Blocked(found)
        (check, call), is_open = found, open_roll(fight) is not None
        fight = fight.pop() if isinstance(fight.top, Invoking) else fight
        fight, check = call.settle(aspects.reveal(fight, call.aspect), check)
        check = self.after(check, call.unit)
        fight = aspects.noted(fight.say(self._told(fight, check, call)), call.aspect)
        return proceed(_paid_for_every_share(fight, check), replace(check, has_stood=not is_open))

    def _told(self, fight: Fight, check: Check, call: Call) -> str:
        unit, bearer = call.unit, call.aspect.on
        price = "free" if call.free else f"for a fate point{fate_points.points_left(fight, unit)}"
        gain = f"+{INVOKE_BONUS}, to {rung(check.effort_of(unit).total)}"
        gain = f"the difficulty rises to {rung(check.needed)}" if unit == GM else gain
        unseen = bearer is not None and fight.units[bearer].unseen
        named = gm_only(call.aspect.name, "an aspect") if unseen else titled(call.aspect.name)
        name = invokable_aspects.name_of(unit)
        return f"{name} invokes {named}, {price}: {'a reroll' if self.reroll else gain}"

    def chooser(self, fight: Fight) -> UnitId | None:
        found = self.call(fight)
        return GM if not isinstance(found, str) and found[1].unit == GM else self.by

    def ways(self, fight: Fight) -> Mapping[str, Action]:
        both = {
            f"+{INVOKE_BONUS}": replace(self, reroll=False),
            "reroll": replace(self, reroll=True),
        }
        return {name: way for name, way in both.items() if not way.blocked(fight)}

    def confirm(self, fight: Fight) -> str | None:
        is_idle = not open_roll(fight) and not self.blocked(fight)
        return "the roll has stood, and this would change nothing" if is_idle else None

    def label(self, fight: Fight) -> str:
        found = self.call(fight)
        whose = "" if self.by is None else f"{invokable_aspects.name_of(self.by)}: "
        is_secret = not isinstance(found, str) and found[1].aspect.secret
        named = aspects.named(Aspect(self.aspect, secret=is_secret))
        return f"{whose}{'Reroll with' if self.reroll else f'+{INVOKE_BONUS} from'} {named}"

    def cost(self, fight: Fight) -> str:
        found = self.call(fight)
        return "" if isinstance(found, str) else "free" if found[1].free else "1 fate point"

    def odds(self, fight: Fight) -> Odds | None:
        if not self.reroll or isinstance(found := self.call(fight), str):
            return None
        check, call = found
        after = self.after(check, call.unit)
        if check.action == "contest":
            return contest.odds(after.seen_by(call.unit))
        if call.unit == check.own.unit:
            return None if check.targets else after.odds()
        return Odds(1 - (after.odds().chance or 0), of="to hold", guess=after.guess)

    def outlook(self, fight: Fight) -> str:
        if isinstance(found := self.call(fight), str):
            return ""
        whose = replace(self, aspect=found[1].aspect.name, by=found[1].unit).label(fight)
        return f"{whose}: {self.advice(fight).why}"

    def candidates(self, fight: Fight, name: str) -> Sequence[str] | None:
        if (check := open_roll(fight)) is None:
            return None
        if name == "by":
            units = invokable_aspects.invokers(fight, check)
            return ["gm" if unit == GM else fight.units[unit].name for unit in units]
        near = (aspect.name for aspect in invokable_aspects.at_hand(fight, check))
        return list(dict.fromkeys([*near, *ASPECT.candidates(fight)])) if name == "aspect" else None


class Facing(Then, frozen=True, tag="fate.facing"):
    """One target's defence against its share of an attack."""

    check: Check

    def units(self) -> Sequence[UnitId]:
        return self.check.units()

    def resume(self, fight: Fight) -> Fight:
        check, defence = self.check, self.check.efforts[-1]
        fight = fight.say(f"{defence.name(fight)} faces {rung(check.achieved)}")
        return begin(fight, check, (defence,))


def _paid_for_every_share(fight: Fight, check: Check) -> Fight:
    """An attack on several is one roll, on which an aspect is paid for once."""
    if not check.is_share:
        return fight
    unit, paid = check.own.unit, check.own.paid
    frames = (
        Facing(each.check.changed(unit, paid=paid)) if isinstance(each, Facing) else each
        for each in fight.waiting
    )
    return replace(fight, waiting=tuple(frames))


class Trade(Action, frozen=True):
    """Let an attack that succeeds with style stand, giving up one shift for a boost."""

    verb = "trade"
    role = Role.ANSWER
    title = "Trade a shift for a boost"
    key = "x"

    name: Annotated[str, Arg(ASPECT, "The boost's name", rest=True, ask=False)] = ""

    def chooser(self, fight: Fight) -> UnitId | None:
        return fight.top.check.own.unit if isinstance(fight.top, Invoking) else None

    def blocked(self, fight: Fight) -> str | None:
        if isinstance(fight.top, Invoking) and _may_trade(fight.top.check):
            return None
        return f"only an attack that has just hit by {STYLE} or more may trade a shift for a boost"

    def apply(self, fight: Fight) -> Fight:
        if not isinstance(fight.top, Invoking) or self.blocked(fight):
            raise Blocked(self.blocked(fight) or "")
        return outcomes.conclude(fight.pop(), fight.top.check, trade=True, boost=self.name)
