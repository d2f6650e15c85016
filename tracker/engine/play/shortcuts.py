"""What one key means, given the unit that is selected."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.commands.turns import Next, Start
from tracker.engine.errors import Refusal
from tracker.engine.play import interpreter
from tracker.engine.play.offers import Offer, acting, weigh
from tracker.engine.play.performing import AT_ANY_MOMENT, check, waiting_text
from tracker.engine.ruleset.action import Action, actor_of, has_target
from tracker.engine.ruleset.frames import Decision
from tracker.engine.state.fight import Fight, Stage
from tracker.engine.text import UnitId


def in_focus(fight: Fight) -> UnitId | None:
    """Whom to select: the unit that the waiting question is about, or else the one that is up."""
    about = fight.top.question(fight).about if isinstance(fight.top, Decision) else None
    return about or acting(fight)


def for_key(
    fight: Fight, key: str, selected: UnitId | None, offers: Sequence[Offer]
) -> Offer | type[Action] | None:
    """The best of the selected unit's `offers` with this key. If it has none that it may take,
    then the acting unit's, aimed at it. Failing both, the bare verb."""
    verbs = fight.verbs
    if key == Next.key and fight.scene.stage is Stage.SETUP:
        return verbs[Start.verb]
    groups = fight.top.question(fight).groups if isinstance(fight.top, Decision) else ()
    grouped = {place for group in groups for place in group.captions}
    own = with_key([o for place, o in enumerate(offers) if place not in grouped], key, selected)
    if own and not own.blocked:
        return own
    keyed = [action for action in verbs.values() if action.key == key]
    return _aimed(fight, keyed, selected) or own or next(iter(keyed), None)


def with_key(offers: Sequence[Offer], key: str, selected: UnitId | None) -> Offer | None:
    """The offer that has this key. The selected unit's own deed comes before a reaction to it."""
    keyed = [offer for offer in offers if offer.action.key == key]
    own = (offer for offer in keyed if actor_of(offer.action) == selected and not offer.blocked)
    return next(own, keyed[0] if keyed else None)


def _aimed(fight: Fight, keyed: Sequence[type[Action]], selected: UnitId | None) -> Offer | None:
    actor = acting(fight)
    if actor is None or selected is None or actor == selected:
        return None
    for action in keyed:
        if has_target(action):
            for offered in action.offer(fight, actor):
                aimed = weigh(fight, offered.aimed_at(fight, selected))
                if actor_of(offered) == actor and not aimed.blocked:
                    return aimed
    return None


def in_the_way(fight: Fight, action: type[Action]) -> str:
    """What a verb must reckon with, before its arguments are known, because something waits."""
    if not fight.waiting or action.role in AT_ANY_MOMENT:
        return ""
    if action.interrupts is not Action.interrupts:
        return f"Waiting: {waiting_text(fight)}"
    question = fight.top.question(fight) if isinstance(fight.top, Decision) else None
    passes = question and question.may_be_passed
    return (
        f"{'This passes over' if passes else 'First answer'} what is waiting: {waiting_text(fight)}"
    )


def can_force(fight: Fight, line: str) -> bool:
    """Whether it is a rule that blocks the command, and forcing it would get past that."""
    try:
        command = interpreter.read(fight, line)
        if command.forced or not check(fight, command.action)[1]:
            return False
        interpreter.run(fight, replace(command, forced=True), None)
    except Refusal:
        return False
    return True
