"""An effect in plain words."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.effects import catalogue
from tracker.engine.effects.uses import Power, prices
from tracker.engine.ruleset.effect import (
    ATTACK,
    ATTACKED,
    HIT,
    INITIATIVE,
    MOMENTS,
    ROLLS,
    Clause,
    Effect,
    Sum,
)
from tracker.engine.state.fight import Fight
from tracker.engine.text import gm_only, listed

WHEN = {
    ROLLS: "on its rolls",
    ATTACK: "on its attacks",
    ATTACKED: "on attacks against it",
    HIT: "when it is hit",
    INITIATIVE: "on initiative",
}
TIMES = {"1": "once", "2": "twice"}


def _signed(amount: Sum, rank: int | None) -> str:
    if amount.word:
        return amount.word
    text = str(amount if rank is None else amount.at(rank))
    return text if text.startswith("-") else f"+{text}"


def _when(fight: Fight, clause: Clause) -> str:
    moments = [group for group in clause.on if set(group) <= set(MOMENTS)]
    others = [" or ".join(group) for group in clause.on if group not in moments]
    said = [" or ".join(WHEN[word] for word in group) for group in moments]
    homes = {fight.rules.changes[name].moments[0] for name, _ in clause.changes}
    if not said and len(homes) == 1:
        said = [WHEN.get(homes.pop(), "")]
    return " ".join(filter(None, [*said[-1:], f"({', '.join(others)})" if others else ""]))


def _parts(fight: Fight, clause: Clause, rank: int | None) -> Iterator[str]:
    deeds = [f"{_signed(amount, rank)} {name}" for name, amount in clause.changes]
    deeds += [f"bars {listed(clause.bars)}"] if clause.bars else []
    deeds += [f"does “{clause.does}”"] if clause.does else []
    if not (clause.bars or clause.does) and (own := fight.rules.changes_in_words(fight, clause)):
        yield own
    elif deeds:
        yield f"{', '.join(deeds)} {_when(fight, clause)}".strip()
    if clause.each_turn:
        yield f"“{clause.each_turn}” each turn"
    if clause.ask:
        yield "if it fits" if clause.judged else "if it chooses"
    if cost := clause.cost:
        yield f"for {cost.amount if rank is None else cost.amount.at(rank)} {cost.counter}"
    if uses := clause.uses:
        count = str(uses.count if rank is None else uses.count.at(rank))
        yield f"{TIMES.get(count, f'{count} times')} a {uses.per}"


def clauses(fight: Fight, effect: Effect, rank: int | None = None) -> str:
    return "; ".join(", ".join(_parts(fight, clause, rank)) for clause in effect.clauses)


def what_it_does(fight: Fight, effect: Effect, rank: int | None = None) -> str:
    """All that its clauses say, and its text."""
    return " · ".join(filter(None, [clauses(fight, effect, rank), effect.text])) or "only a name"


def on_a_card(fight: Fight, effect: Effect, rank: int) -> str:
    """Our own text says all that its clauses do. The GM's may not.

    The players read no command and no cost of the GM's, since either could name a secret.
    """
    if catalogue.key(effect.name) not in catalogue.known(fight).own:
        return effect.text_at(rank)
    bare = (replace(clause, does="", each_turn="", cost=None) for clause in effect.clauses)
    told = replace(effect, clauses=tuple(c for c in bare if c.changes or c.bars))
    whole, part = (
        " · ".join(filter(None, [clauses(fight, each, rank), each.text])) for each in (effect, told)
    )
    return whole if whole == part else gm_only(whole, part)


def summary(fight: Fight, effect: Effect) -> str:
    return effect.text or what_it_does(fight, effect)


def price(fight: Fight, power: Power, strength: int) -> str:
    cost, left = power.clause.cost, power.uses_left(fight)
    owed = f"{power.owed(strength)} {cost.counter}" if cost else ""
    if cost and (paid_in := prices(fight).get(cost.counter)) and paid_in.secret:
        owed = gm_only(owed, "a price")
    return ", ".join(filter(None, [owed, "" if left is None else f"{left} left"]))
