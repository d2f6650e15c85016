"""What a seat is offered. It is not ranked, since advice weighs figures that it cannot see."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.commands.turns import GiveTurn, Next
from tracker.engine.effects.reactions import Use
from tracker.engine.errors import Blocked, Refusal, refuse_if
from tracker.engine.language.words import Word
from tracker.engine.play import forms
from tracker.engine.play.forms import Box
from tracker.engine.play.offers import acting, open_to
from tracker.engine.play.performing import answers, check
from tracker.engine.ruleset.action import (
    IN_TURN,
    Action,
    Param,
    actor_of,
    command,
    has_target,
    params,
    units_of,
)
from tracker.engine.ruleset.frames import Decision, Roll
from tracker.engine.ruleset.kinds import Named
from tracker.engine.ruleset.odds import Odds, odds_in_words
from tracker.engine.seats import orders, rights
from tracker.engine.seats.picture import picture
from tracker.engine.seats.vocabulary import Heard, unheard_of
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, who
from tracker.engine.view.view import View

MOST_TARGETS = 60
MOST_TRIED = 12
DICE_TONES = (Tone.YELLOW, Tone.GREEN, Tone.BLUE, Tone.RED, Tone.PURPLE, Tone.GREY)
NOT_ON_A_FORM = ("result", "by")
"""The roll is asked for next, and the seat is who it is by."""


class Choice(Struct, frozen=True):
    """Its words are plain, and `command` is as the seat types it. One that can be aimed at several
    `targets` is aimed at the first, and its label names none."""

    action: Action
    command: str
    label: str
    cost: str = ""
    odds: Odds | None = None
    blocked: str | None = None
    targets: tuple[str, ...] = ()
    is_open: bool = False
    """Nothing advises its arguments, so a form asks for them all."""


def in_hand(view: View, chosen: UnitId | None = None) -> UnitId | None:
    """The unit that the seat's screen is about: the one chosen, or else the one that is up."""
    seen = picture(view)
    own, fight = rights.own_units(seen), seen.fight
    if chosen in own:
        return chosen
    waiting = fight.top.units() if fight.top else ()
    likely = (*waiting, acting(fight), *(unit for unit in own if not fight.units[unit].out), *own)
    return next((unit for unit in likely if unit in own), None)


def choices(view: View, unit: UnitId | None = None) -> list[Choice]:
    """Its answers to what is waiting, or else what `unit` can do. The blocked come last."""
    seen = picture(view)
    found: dict[str, Choice] = {}
    unit = in_hand(view, unit)
    for offered in _offered(seen, unit):
        if rights.may_send(seen.fight, type(offered)) and (action := _trimmed(seen, offered)):
            aimed = [each for each in _aimed(seen, action) if not rights.barred(seen, each)]
            if aimed:
                choice = _worded(seen, aimed)
                found.setdefault(choice.command, choice)
    listed = {type(choice.action) for choice in found.values() if not choice.blocked}
    for action in _unadvised(seen, unit, listed):
        found = {key: own for key, own in found.items() if type(own.action) is not type(action)}
        choice = _worded(seen, [action])
        if len(list(rights.given(action))) > 1:
            choice = replace(choice, label=_open_title(action), odds=None, is_open=True)
        found[choice.command] = choice
    return sorted(found.values(), key=lambda c: (bool(c.blocked), isinstance(c.action, Next)))


def _offered(view: View, unit: UnitId | None) -> Iterable[Action]:
    fight = view.fight
    if isinstance(fight.top, Roll):
        return fight.top.answers(fight)
    if isinstance(fight.top, Decision):
        return answers(fight.top.question(fight))
    if unit is None or not fight.live:
        return ()
    # `next` would pass the turn of the unit that is up, which is not the one in hand.
    is_up = acting(fight) == unit
    return (action for action in open_to(fight, unit) if is_up or not isinstance(action, Next))


def _unadvised(
    view: View, unit: UnitId | None, listed: Container[type[Action]]
) -> Iterator[Action]:
    """The rules offer what is worth doing, and a player may want something else. So the unit that
    is up has each of its other deeds, with the first arguments that make it legal."""
    fight = view.fight
    if unit is None or fight.waiting or not fight.live or unit not in fight.rules.active(fight):
        return
    for kind in orders.verbs(fight).values():
        if kind.role in IN_TURN and kind not in listed and "actor" in kind.__struct_fields__:
            tried = islice(_trials(view, kind, unit), MOST_TRIED)
            legal = (a for a in tried if not (check(fight, a)[1] or rights.barred(view, a)))
            yield from (action for action in islice(legal, 1) if not _is_futile(view, action))


def _is_futile(view: View, action: Action) -> bool:
    """As a Rally is at full Composure."""
    odds = action.odds(view.fight) if _rests_on_known_figures(view, action) else None
    return odds is not None and odds.chance == 0


def _trials(view: View, kind: type[Action], unit: UnitId) -> Iterator[Action]:
    """With each likely value of its required arguments, or else of its first."""
    fight = view.fight
    own = [p for p in params(kind) if p.attribute != "actor" and rights.may_give(fight, kind, p)]
    varied = [param for param in own if param.required]
    if varied:
        likely = [kind_of(view, kind, param).candidates(fight) for param in varied]
    else:
        yield (bare := kind(**{"actor": unit}))  # noqa: PIE804 (mypy cannot know the field)
        varied = own[:1]
        likely = [
            kind_of(view, kind, p, bare.candidates(fight, p.name)).candidates(fight) for p in varied
        ]
    for texts in product(*likely) if varied else ():
        with suppress(Refusal):
            pairs = zip(varied, texts, strict=True)
            given = {p.attribute: p.arg.kind.parse(fight, Word.of(text)) for p, text in pairs}
            yield kind(**{"actor": unit} | given)


def _trimmed(view: View, action: Action) -> Action | None:
    """Without what is the GM's to give. None if it needs that, or names what is out of sight."""
    fight = view.fight
    for param, value in rights.given(action):
        if param.arg.kind.show(fight, value) in unheard_of(view, param.arg.kind):
            return None
        if rights.overreach(view, action, param, value):
            if param.required or fight.waiting or rights.names_units(param):
                return None
            action = replace(action, **{param.attribute: param.default})
    return action


def _target(action: Action) -> UnitId | None:
    return getattr(action, "target", None) if has_target(type(action)) else None


def _aimed(view: View, action: Action) -> list[Action]:
    """At each friend or each foe, as the offer was, in the roster's order."""
    fight, target, actor = view.fight, _target(action), actor_of(action)
    if target is None or actor is None or fight.waiting:
        return [action]
    is_anothers_turn = acting(fight) not in (None, actor)
    if is_anothers_turn and (rights.barred(view, action) or check(fight, action)[1]):
        return [action]  # most seats are waiting for their turn, and no other target would help
    is_friend = fight.side(target) == fight.side(actor)
    others = (u for u in fight.standing() if u != actor)
    alike = [u for u in others if (fight.side(u) == fight.side(actor)) == is_friend]
    return [action.aimed_at(fight, unit) for unit in alike[:MOST_TARGETS]] or [action]


def _worded(view: View, aimed: Sequence[Action]) -> Choice:
    fight = view.fight
    checked = [(action, *check(fight, action)) for action in aimed]
    open_ = [each for each in checked if not each[2]]
    action, ready, blocked = (open_ or checked)[0]
    label, target = action.label(fight), _target(action)
    if isinstance(action, Next | GiveTurn):
        label = "End the turn" if isinstance(action, Next) else "Take the turn"
    targets = [aim for each, _, _ in open_ if (aim := _target(each))] if len(open_) > 1 else []
    if target and (targets or (blocked and len(aimed) > 1)):
        label = _for_any_target(view, [each for each, _, _ in open_] or [action])
    return Choice(
        action,
        command(fight, action),
        view.plain(label) if all(map(view.knows, units_of(action))) else _without_dice(view, label),
        view.plain(action.cost(ready)),
        None if blocked or not _rests_on_known_figures(view, action) else action.odds(ready),
        blocked and view.plain(blocked),
        tuple(fight.names(targets)),
    )


def _open_title(action: Action) -> str:
    return f"{action.title or action.verb.capitalize()} …"


def _for_any_target(view: View, aimed: Sequence[Action]) -> str:
    """Their label with the name left out, unless that would be untrue of some of them."""
    first, *others = (
        each.label(view.fight).replace(who(target), "…")
        for each in aimed
        if (target := _target(each))
    )
    said = _without_dice(view, first)
    return first if all(_without_dice(view, o) == said for o in others) else _open_title(aimed[0])


def _without_dice(view: View, label: str) -> str:
    """A pool against an enemy would tell its defences before the seat had risked anything."""
    return "".join(span.text for span in view.spans(label) if span.tone not in DICE_TONES).strip()


def _rests_on_known_figures(view: View, action: Action) -> bool:
    """Only a roll that says who has a part in it, or one that is under way, can be vouched for."""
    fight = view.fight
    parts = [each.unit for each in action.situations(fight)]
    parts += fight.top.units() if fight.top else ()
    if isinstance(action, Use) and not fight.top:
        return False
    return bool(parts) and all(map(view.knows, (*parts, *units_of(action))))


def odds_of(view: View, line: str) -> tuple[Odds, str]:
    seen, action = picture(view), orders.read(view, line)
    with orders.in_its_words(seen):
        refuse_if(next(filter(None, _overreaches(seen, action)), None))
        if not _rests_on_known_figures(seen, action):
            raise Blocked("a seat is told only the odds that rest on figures which it can see")
        ready, reason = check(seen.fight, action)
        if (odds := action.odds(ready)) is None:
            raise Blocked(reason or f"{action.verb} rolls nothing, so it has no odds")
        return odds, seen.plain(f"{action.label(seen.fight)}: {odds_in_words(odds)}")


def _overreaches(view: View, action: Action) -> Iterator[str | None]:
    return (rights.overreach(view, action, *each) for each in rights.given(action))


def boxes(view: View, choice: Choice) -> list[Box]:
    """Every argument that the seat may give, as the choice has it. A form shows those `asked`."""
    seen, action = picture(view), choice.action
    declared = {param.name: param for param in params(type(action))}
    found = []
    for box in forms.boxes(seen.fight, action):
        param = declared.get(box.name)
        if param is None or not rights.may_give(seen.fight, type(action), param):
            continue
        is_target = bool(choice.targets) and param.attribute == "target"
        likely = choice.targets if is_target else action.candidates(seen.fight, box.name)
        kind = kind_of(seen, type(action), param, likely)
        is_moot = _is_moot(seen.fight, action, param, replace(box, kind=kind))
        asked = box.asked and not is_moot and box.name not in NOT_ON_A_FORM
        is_settled = param.attribute == "target" and bool(box.text)
        is_advice = not (param.required or rights.names_units(param) or seen.fight.waiting)
        is_a_guess = (choice.is_open or is_advice) and bool(box.text) and param.attribute != "actor"
        asked = is_target or is_a_guess or (asked and not is_settled)
        found.append(replace(box, kind=kind, asked=asked))
    return found


def _is_moot(fight: Fight, action: Action, param: Param, box: Box) -> bool:
    """It has one value to offer, and that is the one that it has anyway."""
    values = box.kind.candidates(fight)
    if rights.names_units(param):
        return len(values) <= bool(box.text)
    is_one = isinstance(param.arg.kind, Named) and len(values) == 1 and not box.text
    return is_one and action.assumed(fight).get(box.name) == values[0]


def kind_of(
    seen: View, action: type[Action], param: Param, likely: Sequence[str] | None = None
) -> Heard:
    """The argument's kind, with only those likely values that the seat may give."""
    fight = seen.fight
    values = Heard(seen, param.arg.kind, likely).candidates(fight)
    if rights.must_be_own(fight, action, param):
        own = fight.names(rights.own_units(seen))
        values = [value for value in values if value in own]
    values = [value for value in values if rights.fits_form(fight, action, param.name, value)]
    return Heard(seen, param.arg.kind, values)


def line(verb: str, boxes: Sequence[Box], texts: dict[str, str]) -> str:
    """The command for a choice's boxes, some of which now hold `texts`."""
    filled = ((box, texts.get(box.name, box.text).strip()) for box in boxes)
    return " ".join([verb, *(f"{box.name}={box.kind.typed(text)}" for box, text in filled if text)])
