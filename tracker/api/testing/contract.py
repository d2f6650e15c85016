"""Played at random, a ruleset keeps the contract at every step."""

import json
import re
from collections.abc import Sequence
from random import Random
from typing import Any

from tracker.api.table import Table
from tracker.api.testing.suggestions import follow
from tracker.engine import validation
from tracker.engine.display import panes
from tracker.engine.display.card import card
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.memo import latest
from tracker.engine.play import interpreter
from tracker.engine.play.offers import offers, openings, suggestion, weigh
from tracker.engine.ruleset.action import summary
from tracker.engine.ruleset.common_fields import unit_fields
from tracker.engine.ruleset.ruleset import Ruleset
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId
from tracker.engine.view.view import View
from tracker.store import head as heads
from tracker.store.head import Head
from tracker.store.steps import execute
from tracker.ui.printing import printout
from tracker.ui.toolkit import draw

STEPS = 60
ASIDES = 0.3
"""The share of the steps that are asides, where there are any."""
BY_NAME_ALONE = """
    add Ana,"[/] O'Neil" side=players · add Guard x2 side=foes · add 侍 side=wolves
"""
CONTROL = re.compile("[\x00-\x09\x0b-\x1f]")


def meddling(table: Table, random: Random) -> str:
    """One of the things that a GM does in the middle of anything."""
    some = [
        quote(random.choice(table.fight.names(table.fight.units) or ["nobody"])) for _ in range(2)
    ]
    fields = [field for field in unit_fields(table.fight) if field.kind.candidates(table.fight)]
    field = random.choice(fields)
    value = quote(random.choice(field.kind.candidates(table.fight)))
    option = random.choice(table.fight.book.options()).field
    counters = [c for unit in table.state["units"] for c in unit["counters"]] or ["none"]
    return random.choice(
        [
            f"add Latecomer side={random.choice(['players', 'foes', 'wolves'])}",
            f"remove {some[0]}",
            f"dmg {some[0]} {random.randint(0, 9)}",
            f"heal {some[0]} {random.randint(0, 9)}",
            f"set {some[0]} out={random.choice(['yes', 'no'])}",
            f"set {some[0]} acted={random.choice(['yes', 'no'])}",
            f"set {some[0]} {random.choice(counters)}{random.choice('+-')}=1",
            f"set {some[0]} {field.name}={value}",
            f"option {option.name}={random.choice(option.kind.candidates(table.fight) or ['2'])}",
            f"set {some[0]} reserve=yes",
            f"enter {some[0]}",
            f"tag {some[0]} dazed rounds=1",
            f"turn {some[0]}",
            f"!turn {some[0]}",
            f"swap {some[0]} {some[1]}",
            f"init {some[0]} 3",
            f"result {random.randint(0, 4)}",
            "roll 2d6",
            "session",
            "!next",
            "!start",
        ]
    )


def aside(table: Table, random: Random, asides: Sequence[str]) -> str:
    """One of a ruleset's own commands, with a unit's name for each of `{0}` to `{2}`."""
    names = [quote(name) for name in table.fight.names(table.fight.units)] or ["nobody"]
    return random.choice(asides).format(*random.choices(names, k=3))


@latest
def _checked_at(head: Head) -> set[str]:
    """The commands that have been tried. Two units share many offers, and a refused command leaves
    the head as it was."""
    return set()


def check_offers(table: Table, unit: UnitId | None = None) -> None:
    checked = _checked_at(table.head)
    for offer in offers(table.fight, unit):
        if offer.command in checked:
            continue
        checked.add(offer.command)
        assert interpreter.read(table.fight, offer.command).action == offer.action
        if offer.blocked:
            assert View(table.fight).plain(offer.blocked) in refusal_of(table, offer.command)
            attempt(table, f"!{offer.command}")
        else:
            execute(table.head, table.segments, [offer.command])
            assert offer.score <= offer.action.best_score or offer.action in openings(table.fight)
            assert offer.odds is None or 0 <= (offer.odds.chance or 0) <= 1


def refusal_of(table: Table, line: str) -> str:
    try:
        execute(table.head, table.segments, [line])
    except Refusal as refusal:
        return refusal.reason
    raise AssertionError(f"{line} is listed as blocked, and is accepted")


def attempt(table: Table, line: str) -> Head | None:
    """The head after the command, if it is accepted. It may be refused, but may not break."""
    try:
        head, reply = execute(table.head, table.segments, [line])
    except Refusal as refusal:
        assert not CONTROL.search(str(refusal))
        return None
    assert not CONTROL.search(reply.message)
    return head


def check_views(table: Table) -> None:
    fight = table.fight
    for players in (False, True):
        view = View(fight, players)
        lines = [line for step in table.head.undo.recent[-1:] for line in step.lines]
        for spans in printout.encounter(view, "test", lines, 60):
            assert not CONTROL.search("".join(span.text for span in spans))
            assert draw.width_of(draw.fitted(spans, 40)) == 40
    for unit in fight.units:
        assert all(View(fight).plain(note) for note in panes.notes_of(fight, unit))
    for unit in list(fight.units)[table.head.undo.count % 4 :: 4]:
        check_card(View(fight), unit)
    assert "\\u000" not in json.dumps([table.state, table.public])


def check_card(view: View, unit: UnitId) -> None:
    """It fits a narrow pane, and each line edits a real field and gives a readable command."""
    fight, own = view.fight, card(view, unit)
    for spans in list(printout.unit_card(view, own, 36))[1:]:
        assert not CONTROL.search("".join(span.text for span in spans))
        assert draw.width_of(spans) <= 36
    fields = {"", *(field.name for field in unit_fields(fight))}
    for entry in (entry for section in own.sections for entry in section.entries):
        assert entry.field in fields
        if action := entry.action and entry.action():
            assert weigh(fight, action).command


def check_the_way_on(table: Table) -> None:
    state = table.state
    first = next((offer.action for offer in offers(table.fight) if not offer.blocked), None)
    if state["waiting"] or table.fight.live:
        assert first is not None, state
    assert suggestion(table.fight) == first
    standing = {unit["name"] for unit in state["units"] if not (unit["out"] or unit["reserve"])}
    assert set(state["active"]) <= standing
    assert not any(module.fault(table.fight) for module in table.fight.modules)


def check_step(table: Table, before: Fight) -> None:
    after, state = table.fight, table.state
    saved = heads.unpack(heads.HeadWriter().pack(table.head), "head")
    assert saved.fight == after
    assert list(saved.fight.units) == list(after.units)
    table.run("undo")
    assert table.fight == before
    assert list(table.fight.units) == list(before.units)
    table.run("redo")
    assert table.fight == after
    assert table.state == state


def switch_on_addons(table: Table) -> None:
    for key in table.fight.book.switches:
        table.run(f"option {key}=on")


def play_at_random(table: Table, random: Random, asides: Sequence[str] = ()) -> None:
    before = table.fight
    check_offers(table)
    if before.units and not before.waiting:
        check_offers(table, random.choice(list(before.units)))
    offered = table.offered or ["start"]
    line = random.choice(
        [offered[0], random.choice(offered), random.choice(offered), meddling(table, random)]
    )
    if asides and random.random() < ASIDES:
        line = aside(table, random, asides)
    if head := attempt(table, line):
        table.head = head
        check_step(table, before)
        check_views(table)
        check_the_way_on(table)


def backwards(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: backwards(data[key]) for key in reversed(data)}
    return [backwards(each) for each in data] if isinstance(data, list) else data


class Contract:
    rules: str | Ruleset
    opening = BY_NAME_ALONE
    asides: Sequence[str] = ()
    """Commands that are never offered, to be thrown into random play."""
    seeds: Sequence[int] = range(3)
    """Of random play. Three in a row have each way of rolling, with the add-ons on and off."""

    def test_it_is_declared_in_full(self) -> None:
        table = Table(self.rules)
        assert list(validation.omissions(table.fight.book)) == []
        switch_on_addons(table)
        for action in table.fight.verbs.values():
            assert not summary(action).startswith("One complete thing"), f"{action} has no help"

    def test_random_play_keeps_the_contract(self) -> None:
        for seed in self.seeds:
            table = Table(self.rules, self.opening, seed)
            table.run(f"option dice={('players', 'ask', 'auto')[seed % 3]}")
            if seed % 2:
                switch_on_addons(table)
            random = Random(seed)
            for _ in range(STEPS):
                play_at_random(table, random, self.asides)

    def test_the_top_suggestion_alone_keeps_it_moving(self) -> None:
        table = Table(self.rules, self.opening)
        table.run("option dice=auto")
        follow(table, rounds=3)

    def test_a_fight_that_is_over_offers_no_idle_deeds(self) -> None:
        table = Table(self.rules, self.opening)
        if not table.fight.live:
            table.run("start")
        table.settle()
        table.run("end")
        listed = (offer for unit in table.fight.units for offer in offers(table.fight, unit))
        assert [offer.command for offer in listed if not offer.blocked] == []

    def test_no_rule_goes_by_the_order_of_a_saves_keys(self) -> None:
        random, table, twin = Random(0), Table(self.rules, self.opening), Table(self.rules)
        for _ in range(STEPS):
            saved = json.loads(heads.HeadWriter().pack(table.head))
            twin.head = heads.unpack(json.dumps(backwards(saved)).encode(), "head")
            assert twin.state["active"] == table.state["active"]
            offered = table.offered or ["start"]
            line = random.choice([offered[0], random.choice(offered), meddling(table, random)])
            if head := attempt(table, line):
                twin.run(line)
                assert twin.fight == head.fight
                table.head = head

    def test_every_field_takes_back_the_value_that_it_shows(self) -> None:
        table = Table(self.rules, self.opening)
        for unit in table.fight.units.values():
            shown = table.unit(unit.name)["fields"]
            kinds = {field.name: field.kind for field in unit_fields(table.fight)}
            changes = " ".join(f"{name}={kinds[name].typed(text)}" for name, text in shown.items())
            table.run(f"set {quote(unit.name)} {changes}")
            assert table.unit(unit.name)["fields"] == shown
