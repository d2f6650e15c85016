"""What can be done now, best first, and why the rest cannot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf

from msgspec import Struct

from tracker.engine.commands.answers import Dice
from tracker.engine.commands.reserve import Enter
from tracker.engine.commands.turns import End, Next, Start
from tracker.engine.memo import per_state
from tracker.engine.play.performing import answers, check
from tracker.engine.ruleset.action import Action, command, makes_offers, overrides
from tracker.engine.ruleset.frames import Decision, Roll
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight, Stage
from tracker.engine.text import UnitId


class Offer(Struct, frozen=True):
    """Its words are marked text, apart from `command`."""

    action: Action
    command: str
    label: str
    blocked: str | None
    odds: Odds | None
    score: float
    why: str
    cost: str


def acting(fight: Fight) -> UnitId | None:
    """The unit that has the turn, or should take it."""
    return next(iter(fight.rules.active(fight)), None) if fight.live else None


def offers(fight: Fight, unit: UnitId | None = None) -> list[Offer]:
    """The answers to what is waiting, or else the offers of `unit` (by default, the acting one).

    Once the fight is over, a unit is offered only what is worth doing."""
    if isinstance(fight.top, Roll):
        return [weigh(fight, action) for action in (Dice(), *fight.top.answers(fight))]
    if isinstance(fight.top, Decision):
        question = fight.top.question(fight)
        listed = [weigh(fight, action) for action in answers(question)]
        if question.groups:
            return listed
        return sorted(listed, key=lambda offer: offer.blocked is not None)
    unique = {command(fight, action): action for action in open_to(fight, unit or acting(fight))}
    listed = [weigh(fight, action) for action in unique.values()]
    if unit is not None and fight.ended:
        listed = [offer for offer in listed if offer.blocked or offer.score > 0]
    return sorted(listed, key=lambda offer: (offer.blocked is not None, -offer.score))


def legal(fight: Fight) -> Iterator[tuple[Action, Fight]]:
    """The offers that are not blocked, unranked, each with the fight as it would find it."""
    if isinstance(fight.top, Roll):
        listed: Iterable[Action] = (Dice(), *fight.top.answers(fight))
    elif isinstance(fight.top, Decision):
        listed = answers(fight.top.question(fight))
    else:
        listed = open_to(fight, acting(fight))
    for action in listed:
        ready, blocked = check(fight, action)
        if not blocked:
            yield action, ready


def suggestion(fight: Fight) -> Action | None:
    """The action of the first offer, with no words or odds built. None if all are blocked."""
    if fight.waiting:
        return next((action for action, _ in legal(fight)), None)
    best: Action | None = None
    rank = (-inf, 0.0, 0)

    def consider(group: float, actions: Iterable[Action]) -> None:
        """Of equal scores, the first in the list wins."""
        nonlocal best, rank
        for place, action in enumerate(actions):
            ready, blocked = check(fight, action)
            if not blocked and (own := (action.advice(ready).score, -group, -place)) > rank:
                best, rank = action, own

    consider(-inf, openings(fight))
    consider(inf, _moving_on(fight))
    if (unit := acting(fight)) is not None:
        for most, group, kind, varies in _most_promising(_kinds(fight, unit)):
            if most < rank[0]:
                break
            if not varies or kind.best_now(fight, unit) >= rank[0]:
                consider(group, kind.offer(fight, unit))
    return best


def open_to(fight: Fight, unit: UnitId | None) -> Iterable[Action]:
    yield from openings(fight)
    if unit is not None:
        for kind in _kinds(fight, unit):
            yield from kind.offer(fight, unit)
    yield from _moving_on(fight)


def openings(fight: Fight) -> Iterator[Action]:
    for module in fight.modules:
        yield from module.openings(fight)


def _kinds(fight: Fight, unit: UnitId) -> Sequence[type[Action]]:
    return _offering(fight.verbs, fight.units[unit].reserve)


@per_state
def _offering(verbs: Mapping[str, type[Action]], absent: bool) -> Sequence[type[Action]]:
    return [kind for kind in verbs.values() if makes_offers(kind) and (kind.prepares or not absent)]


@per_state
def _most_promising(kinds: Sequence[type[Action]]) -> list[tuple[float, int, type[Action], bool]]:
    """Each with its best score, its place in the list, and whether it has a `best_now`."""
    found = [(k.best_score, at, k, overrides(k, "best_now")) for at, k in enumerate(kinds)]
    return sorted(found, key=lambda each: -each[0])


def _moving_on(fight: Fight) -> Iterator[Action]:
    if fight.live:
        yield Next()
        if reserves := fight.reserves():
            yield Enter(tuple(reserves))
        if len(fight.standing_sides()) < 2 or fight.rules.winner(fight):
            yield End()
    elif fight.scene.stage is Stage.SETUP:
        yield fight.verbs[Start.verb]()


def weigh(fight: Fight, action: Action) -> Offer:
    ready, blocked = check(fight, action)
    advice = action.advice(ready)
    return Offer(
        action=action,
        command=command(fight, action),
        label=action.label(fight),
        blocked=blocked,
        odds=None if blocked else action.odds(ready),
        score=advice.score,
        why=advice.why,
        cost=action.cost(ready),
    )
