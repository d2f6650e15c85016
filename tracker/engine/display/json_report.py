"""The fight as the JSON of `show --json` and `run --json`."""

from typing import Any

from tracker.engine.display import panes
from tracker.engine.effects import catalogue
from tracker.engine.effects.catalogue import Carried
from tracker.engine.effects.uses import powers_of
from tracker.engine.house_rules.unit_notes import NOTES
from tracker.engine.play.offers import Offer, offers
from tracker.engine.ruleset.card import Card, Entry
from tracker.engine.ruleset.common_fields import unit_fields
from tracker.engine.ruleset.frames import Decision, Roll
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.engine.view.shapes import shapes_of
from tracker.engine.view.view import View


def report(view: View, name: str, steps: int) -> dict[str, Any]:
    fight = view.fight

    shared = panes.shared_counters(view)
    return {
        "name": name,
        "rules": fight.rules.key,
        "round": fight.round,
        "steps": None if view.players else steps,
        "stage": fight.scene.stage.value,
        "winner": fight.rules.winner(fight) if fight.round else None,
        "options": {option.name: option.field.shown(fight) for option in fight.book.options()},
        "active": view.names(panes.active(view)),
        "waiting": waiting(view),
        "reminders": [] if view.players else [view.plain(r) for r in panes.reminders(fight)],
        "order": [
            {"label": view.plain(slot.label), "units": view.names(slot.units)}
            for slot in fight.rules.order(view)
        ],
        "counters": {c.name: {"value": c.value, "max": c.most} for c in shared},
        "units": [_unit(view, unit) for unit in view.seen(fight.units)],
        "actions": [] if view.players else [_action(view, offer) for offer in offers(fight)],
    }


def odds_report(odds: Odds | None) -> dict[str, float | None]:
    chance, expected = (odds.chance, odds.expected) if odds else (None, None)
    return {
        "chance": None if chance is None else float(chance),
        "expected": None if expected is None else float(expected),
    }


def waiting(view: View) -> dict[str, Any] | None:
    fight, frame = view.fight, view.fight.top
    about: dict[str, Any]
    if isinstance(frame, Roll):
        ask = frame.ask(fight)
        pool = ask.public_pool if view.players and ask.public_pool else ask.pool
        text, by, about = ask.text, ask.by, {"kind": "roll", "dice": str(pool)}
    elif isinstance(frame, Decision):
        asked = frame.question(fight)
        text, by, about = asked.text, asked.by, {"kind": "choice", "optional": asked.optional}
    else:
        return None
    if not (all(map(view.sees, frame.units())) and view.may_read(text)):
        return None
    side = next(map(fight.side, view.seen(by)), None)
    return about | {"text": view.plain(text), "side": side}


def _unit(view: View, unit: UnitId) -> dict[str, Any]:
    fight, own = view.fight, view.fight.units[unit]
    known = view.knows(unit)
    squad = fight.rules.squad(fight, unit)
    if view.players:  # a squad may bear its leader's real name
        leader = next((other for other in fight.units.values() if other.name == squad), None)
        squad = squad if leader is None else view.name(leader) if view.sees(leader.id) else None
    entry = {
        "name": view.name(own),
        "side": own.side,
        "out": own.fallen,
        "squad": squad,
        "formation": fight.rules.formation(fight, unit)
        or catalogue.squad_formation(fight, unit)
        or None,
        "counters": {
            c.name: {"value": c.value, "max": c.most}
            if known
            else {"value": None, "max": None, "word": c.word}
            for c in panes.seen_counters(view, unit)
        },
        "tags": [s.text for s in panes.statuses_of(view, unit)] + [tag.text for tag in own.tags],
        **fight.rules.extra_json(view, unit),
    }
    if not view.players:
        entry["hidden"], entry["alias"] = own.hidden, own.alias or None
        entry["reserve"], entry["notes"] = own.reserve, NOTES.of(fight, unit).text
        entry["effects"] = [_effect(fight, unit, each) for each in catalogue.carried(fight, unit)]
        entry["fields"] = {field.name: field.shown(fight, unit) for field in unit_fields(fight)}
    return entry


def _effect(fight: Fight, unit: UnitId, carried: Carried) -> dict[str, Any]:
    powers = powers_of(unit, carried)
    left = [uses for power in powers if (uses := power.uses_left(fight)) is not None]
    return {"name": carried.effect.name, "rank": carried.rank, "uses_left": min(left, default=None)}


def _action(view: View, offer: Offer) -> dict[str, Any]:
    return {
        "command": offer.command,
        "label": view.plain(offer.label),
        "blocked": offer.blocked and view.plain(offer.blocked),
        **odds_report(offer.odds),
        "why": view.plain(offer.why) or None,
    }


def card_report(view: View, card: Card) -> dict[str, Any]:
    def entry(own: Entry) -> dict[str, str]:
        value = "".join(shape for shape in shapes_of(own.value) if isinstance(shape, str))
        texts = {"name": own.name, "value": value, "text": own.text}
        return {key: view.plain(text).strip() for key, text in texts.items()}

    sections = [{"title": s.title, "entries": list(map(entry, s.entries))} for s in card.sections]
    return {"name": card.name, "kind": card.kind, "sections": sections}
