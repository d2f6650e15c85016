"""An encounter as `muster show` prints it."""

from collections.abc import Iterator, Sequence

from tracker.engine.display import panes
from tracker.engine.display.card import card as card_of
from tracker.engine.display.json_report import waiting
from tracker.engine.play.offers import offers
from tracker.engine.ruleset.card import Card
from tracker.engine.ruleset.odds import percent
from tracker.engine.seats import choices
from tracker.engine.state.fight import Line
from tracker.engine.text import Span, Tone, painted
from tracker.engine.view.view import View
from tracker.store.seats.seated import Seated
from tracker.ui.toolkit import card_lines, draw
from tracker.ui.toolkit.draw import Spans


def encounter(view: View, name: str, log: Sequence[Line], width: int) -> Iterator[Spans]:
    fight = view.fight
    headline = " · ".join(["", fight.rules.title, *panes.headline(view)])
    yield [Span(name, Tone.STRONG), *view.spans(headline)]
    for pane in panes.PANES:
        table = draw.Table(view, panes.rows(view, pane), width)
        yield from _section(pane, [line for i in range(len(table.rows)) for line in table.whole(i)])
    if grid := fight.rules.grid(view, None):
        yield from _section("Map", [*draw.grid(view, grid), view.spans(grid.legend)])
    logged = [spans for line in panes.log(view, log) for spans in draw.log_line(view, line, width)]
    yield from _section("Log", logged)
    if asked := waiting(view):
        yield from _section("Waiting", [[Span(f"  {asked['text']}")]])
    if not view.players:
        yield from _section("Reminders", [view.spans(f"  {r}") for r in panes.reminders(fight)])
        yield from _section("Actions", list(_actions(view)))


def seat(seated: Seated, width: int) -> Iterator[Spans]:
    """What the seat sees, then its card, what is asked of it and what it can do."""
    view, own = seated.view, seated.encounter
    yield from encounter(view, own.name, own.log(12), width)
    if unit := choices.in_hand(view):
        yield from ([], *unit_card(view, card_of(view, unit), width))
    asked = []
    for key, call in seated.calls.items():
        dice = f": {painted(call.ask.pool)}" if call.ask and call.ask.names_the_dice else ""
        asked.append([Span(f"  @{key} ", Tone.MUTED), *view.spans(call.text + dice)])
    yield from _section("Asked of you", asked)
    offered = [
        [Span(f"  {each.command}  "), Span(each.label, Tone.MUTED)]
        for each in choices.choices(view)
        if not each.blocked
    ]
    yield from _section("Actions", offered)


def unit_card(view: View, card: Card, width: int) -> Iterator[Spans]:
    yield draw.joined([[Span(card.name, Tone.ACCENT)], [Span(card.kind)]], " · ")
    sections = [card_lines.blocks(view, section, width) for section in card.sections]
    for block in card_lines.spaced(card, sections, width, card_lines.Spacing.TITLED):
        yield from block.lines


def _section(title: str, lines: Sequence[Spans]) -> Iterator[Spans]:
    if lines:
        yield from ([], [Span(title, Tone.ACCENT)], *lines)


def _actions(view: View) -> Iterator[Spans]:
    for offer in offers(view.fight):
        chance = offer.odds.chance if offer.odds else None
        odds = "" if chance is None else f"  {percent(float(chance))}"
        remark = view.plain(f"blocked: {offer.blocked}" if offer.blocked else offer.why)
        tone = Tone.MUTED if offer.blocked else Tone.PLAIN
        yield [Span(f"  {offer.command}{odds}", tone), Span(f"  {remark}", Tone.MUTED)]
