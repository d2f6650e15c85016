"""Doing an action: the one check of legality, the effect, and all that follows by itself."""

from collections.abc import Sequence
from typing import Annotated

from tracker.dice.pools import DiceError, Pick
from tracker.engine.commands.hiding import remind
from tracker.engine.commands.turns import Next, not_live
from tracker.engine.effects import triggers
from tracker.engine.effects.reactions import carry_out
from tracker.engine.errors import Blocked, Unreadable, refuse_if
from tracker.engine.house_rules import durations, turn_keeping
from tracker.engine.memo import per_state
from tracker.engine.ruleset import activations
from tracker.engine.ruleset.action import Action, Role, actor_of, units_of
from tracker.engine.ruleset.frames import Decision, Done, Question, Roll, Then, Thrown
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.engine.view.secrecy import veiled

MAX_FRAMES_IN_A_STEP = 100_000
AT_ANY_MOMENT = (Role.GM, Role.ANSWER)

Checked = tuple[Fight, str | None]


def check(fight: Fight, action: Action, turns: object = None) -> Checked:
    """The fight as the action would find it, and the reason why it is blocked, if it is.

    An action passes over the optional choices that are waiting, and takes the turn if it may.
    `turns` is not needed, and is accepted for programs that were written against version 0.1.
    """
    fight, reason = _make_way(fight, action)
    if reason:
        return fight, reason
    for module in fight.modules:
        if reason := module.veto(fight, action):
            return fight, reason
    return fight, action.blocked(fight)


def _make_way(fight: Fight, action: Action) -> Checked:
    in_order = action.role not in AT_ANY_MOMENT
    if fight.waiting and in_order and not action.interrupts(fight):
        passed = _pass_over(fight, None)
        if passed.waiting and not (isinstance(action, Next) and _is_optional(fight)):
            return fight, f"first answer what is waiting: {waiting_text(fight)}"
        fight = passed
    if not action.prepares:
        for unit in units_of(action):
            if fight.units[unit].reserve:
                return fight, f"{who(unit)} is in reserve: enter brings it in"
    if in_order and (actor := actor_of(action)) is not None:
        if fight.units[actor].out:
            return fight, f"{who(actor)} is out of the fight"
        if action.needs_turn(fight):
            return _take_turn(fight, actor)
    return fight, None


@per_state
def _take_turn(fight: Fight, unit: UnitId) -> Checked:
    """One that has been waiting steps in wherever it likes."""
    back = activations.step_in(fight, unit)
    reason = not_live(fight) or fight.rules.turn_blocked(back, unit, by_acting=back is fight)
    return (fight, reason) if reason else (fight.rules.give_turn(back, unit), None)


def perform(fight: Fight, action: Action, pick: Pick | None, *, forced: bool = False) -> Fight:
    """The fight after the action. With no `pick` it stops at the first die the program rolls."""
    try:
        asked, fight = fight, past_reactions(fight, action, pick)
        if isinstance(action, Next) and fight is not asked and isinstance(fight.top, Roll):
            return fight  # what was passed over has led to a roll, which comes first
        ready, reason = check(fight, action)
        if reason and not forced:
            raise Blocked(reason)
        if reason:
            ready = _force(fight.warn(f"Forced, though {reason}"), action, pick)
            fight = _apply_by_force(ready, action)
        else:
            fight = _apply_in_turn(fight, ready, action, pick)
        fight = _carry_on(settle(fight, pick), pick)
    except DiceError as error:
        raise Unreadable(str(error)) from None
    return remind(fight, action)


def perform_legal(fight: Fight, action: Action, pick: Pick) -> Fight:
    """As `perform` in an imagined fight, for an action that has passed `check` in this very one."""
    ready, _ = _make_way(fight, action)
    return _carry_on(settle(_apply_in_turn(fight, ready, action, pick), pick), pick)


def past_reactions(fight: Fight, action: Action | None, pick: Pick | None) -> Fight:
    """Any command but an answer to it passes over the offer of an effect, and its like."""
    while fight.top and fight.top.gives_way(fight, action):
        fight = settle(fight.pop(), pick)
    return fight


def _apply_in_turn(fight: Fight, ready: Fight, action: Action, pick: Pick | None) -> Fight:
    """What an effect does as a turn begins comes before the turn's first deed, and may stop it."""
    if isinstance(action, Next):
        if ready.waiting and (ready := _pass_over(fight, pick)).waiting:
            return ready
        ready = turn_keeping.begin_active(ready)
    if ready.waiting or action.role in AT_ANY_MOMENT or not triggers.due(ready):
        return _apply(ready, action)
    up, ready = ready.rules.active(ready), settle(triggers.start_turns(ready), pick)
    if ready.waiting or up != ready.rules.active(ready) or check(ready, action)[1]:
        is_passed = isinstance(action, Next) and not ready.waiting
        return ready if is_passed else ready.warn(f"That comes first, so {action.verb} is not done")
    return _apply(ready, action)


def _carry_on(fight: Fight, pick: Pick | None) -> Fight:
    """Mend the turn, and run the commands of any that has begun, until neither is needed."""
    started: set[UnitId] = set()
    while not fight.waiting and fight.live:
        if not triggers.due(fight):
            fight = durations.keep_time(settle(fight.rules.tidy(fight), pick))
        if fight.waiting or not (due := triggers.due(fight)):
            break
        fight = settle(triggers.start_turns(fight, started), pick)
        started.update(due)
    return fight


class ForEach(Action, frozen=True):
    """One command that names several units. It stands unless it fits none of them."""

    verb = ""
    prepares = True

    actions: Annotated[tuple[Action, ...], "Not typed"]

    def apply(self, fight: Fight) -> Fight:
        reasons = []
        for action in self.actions:
            try:
                refuse_if(check(fight, action)[1])
                fight = _apply(fight, action)
            except Blocked as refusal:
                fight = fight.warn(f"Left out: {refusal.reason}")
                reasons.append(refusal.reason)
        refuse_if(len(reasons) == len(self.actions) and reasons[0])
        return fight


def _apply(fight: Fight, action: Action) -> Fight:
    if fight.imagined:
        return carry_out(fight, action)
    involved = units_of(action)
    if action.role is Role.ANSWER and fight.top:
        involved.extend(fight.top.units())
    return veiled(fight, carry_out(fight, action), involved)


def _apply_by_force(fight: Fight, action: Action) -> Fight:
    try:
        return _apply(fight, action)
    except Blocked as refusal:
        raise Blocked(f"{refusal.reason}. Forcing cannot change that") from None


def _force(fight: Fight, action: Action, pick: Pick | None) -> Fight:
    """Clear the way. What is waiting takes its defaults; a forced deed leaves the turn alone."""
    if action.role in AT_ANY_MOMENT or action.interrupts(fight):
        return fight
    ready, _ = check(settle(fight, pick, unattended=True), action)
    return ready


def settle(fight: Fight, pick: Pick | None, *, unattended: bool = False) -> Fight:
    """Resolve frames until one needs a person; `unattended`, none does."""
    for _ in range(MAX_FRAMES_IN_A_STEP):
        if not fight.waiting:
            return fight
        frame, given = fight.top, None
        if isinstance(frame, Thrown):
            given, fight = frame, fight.pop()
            frame = fight.top
        if isinstance(frame, Then):
            after = frame.resume(fight.pop())
        elif isinstance(frame, Roll):
            ask = frame.ask(fight)
            faces = given.faces if given else None
            if not (given or unattended) and any(map(fight.asks, ask.by)):
                return fight
            if faces is None or None in faces:
                if pick is None:
                    return fight
                faces = ask.pool.roll(pick, faces)
            after = frame.rolled(fight.pop(), faces)
        elif isinstance(frame, Decision):
            question = frame.question(fight)
            if not unattended and (not question.automatic or any(map(fight.asks, question.by))):
                return fight
            after = carry_out(fight, default_answer(fight, question))
        else:
            return fight
        fight = after if fight.imagined else veiled(fight, after, frame.units())
    raise RuntimeError(f"{type(fight.top).__name__} never resolves")


def answers(question: Question) -> Sequence[Action]:
    if question.optional and not any(isinstance(each, Done) for each in question.answers):
        return (*question.answers, Done())
    return question.answers


def default_answer(fight: Fight, question: Question) -> Action:
    return next(answer for answer in answers(question) if not check(fight, answer)[1])


def waiting_text(fight: Fight) -> str:
    if isinstance(fight.top, Roll):
        return fight.top.ask(fight).text
    return fight.top.question(fight).text if isinstance(fight.top, Decision) else ""


def _is_optional(fight: Fight) -> bool:
    return isinstance(fight.top, Decision) and fight.top.question(fight).may_be_passed


def _pass_over(fight: Fight, pick: Pick | None) -> Fight:
    while _is_optional(fight):
        fight = settle(_apply(fight, Done()), pick)
    return fight
