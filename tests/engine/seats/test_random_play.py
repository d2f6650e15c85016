"""Seats chosen at random play every ruleset: no secret reaches one, and none oversteps."""

import json
import os
import re
from contextlib import suppress
from random import Random

import pytest

from tests.seats import Game
from tests.seeds import THOROUGH
from tests.table import RULESETS
from tests.web.site import Forms, Pages
from tracker.api.testing import generated
from tracker.engine.battlefield.mapped import Mapped
from tracker.engine.commands.seating import holdings
from tracker.engine.display.card import card
from tracker.engine.errors import Refusal
from tracker.engine.play import interpreter
from tracker.engine.ruleset.action import Role, actor_of
from tracker.engine.ruleset.frames import Decision, Roll
from tracker.engine.seats import choices, orders
from tracker.engine.state import saved_records
from tracker.rules import load
from tracker.ui.printing import printout
from tracker.web import guard

FIGHTS = int(os.environ.get("MUSTER_SEATS", 2 if THOROUGH else 1))
STEPS = 36
SIDES = {"p": "players", "r": "red", "b": "blue"}
SECRET = re.compile(r"zq[a-z]+|\b977\b", re.IGNORECASE)
"""Every secret holds a word that begins zq, or that figure."""
INVOKED = re.compile(r"invokes (zq.maskgear)")
"""An aspect that is invoked is said aloud."""
GEAR = ("weapon", "weapons", "equipment", "aspects", "skills")
MEDDLING = (
    "note zqdoor",
    "roll 1d977 secret=yes",
    "set Ana,Ash,Cole zqdoom+=1",
    "set fight zqclock+=1",
    "dmg Zqrlurker,Zqbmask,Ana 1",
    "turn Zqblurker",
    "turn Zqrmask",
    "tag Zqblurker,Ash dazed rounds=1",
    "undo",
)


def cast(saves, rules, random, *, mapped):
    game = Game(saves, rules, "add Ana,Cy side=players · add Ash side=red · add Cole side=blue")
    for letter, side in SIDES.items():
        game(f"add Zq{letter}lurker side={side} hidden=yes")
        game(f"add Zq{letter}mask side={side} alias=Mask{letter.upper()}")
        for line in ("weapon {}", *(f"set Zq{letter}mask {name}={{}}" for name in GEAR)):
            with suppress(Refusal):
                game(line.format(f"Zq{letter}maskgear"))
    game("add Zqwave side=red reserve=yes · set players,red,blue notes=zqnote")
    game("counter zqdoom max=977 for=players,red,blue secret=yes")
    game("counter zqclock max=977 for=fight secret=yes")
    if mapped and isinstance(game.encounter.fight.rules, Mapped):
        game("option grid=9x7 · terrain wall E3-E4")
    for name in ("Kit", "Sam", "Lou"):
        game(f"seat {name} {random.choice(['red', 'blue', 'Ash', 'Cole', 'Ana,Cy', 'Zqbmask'])}")
    for switch in game.encounter.fight.book.switches:
        game(f"option {switch}={random.choice(['on', 'off'])}")
    game(f"option dice={random.choice(['players', 'players', 'ask'])} · start")
    return game


def may_know(player):
    """Worked out from the design, and not from the view."""
    fight = player.encounter.fight
    own = [fight.units[unit] for unit in player.view.seat.units]
    known = {f"zq{unit.side[0]}lurker" for unit in own}
    known |= set(INVOKED.findall(player.log.lower()))
    return known | {unit.name.lower() + gear for unit in own for gear in ("", "gear")}


def assert_no_secret(player, *texts, typed=""):
    allowed = may_know(player) | {word.lower() for word in SECRET.findall(typed)}
    for text in texts:
        told = {word.lower() for word in SECRET.findall(text)} - allowed
        assert not told, f"{player.name} reads {told} in {text}"


def everything_shown(player, pages):
    view = player.view
    lines = [*printout.seat(player, 200)]
    for unit in view.seen(view.fight.units):
        lines += printout.unit_card(view, card(view, unit), 200)
    yield from ("".join(span.text for span in line) for line in lines)
    yield from (json.dumps(player.report()), player.log)
    yield from (pages.page(player.name), *pages.stream(player.name).values())
    for choice in choices.choices(view):
        for box in choices.boxes(view, choice):
            yield " ".join([box.text, *player.completions(f"{choice.action.verb} {box.name}=")])


def attempts(game, player, random):
    """What the seat is offered, what the GM is, and any verb with any arguments."""
    fight = game.encounter.fight
    verbs = fight.book.verbs(fight.scene.options)
    own = list(orders.verbs(fight).values())
    yield generated.command(fight, random.choice(list(verbs.values())), random)
    yield f"odds {generated.command(fight, random.choice(own), random)}"
    yield f"{random.choice(own).verb} Ana zq"
    yield generated.command(fight, random.choice(own), random)
    yield from [offer["command"] for offer in game.state["actions"]][:1]
    yield from random.sample(player.offered, min(len(player.offered), 2))


def assert_it_was_the_seats_to_do(before, after, seat, step):
    """The step is a legal command of the GM's too, and is one of the seat's own units'."""
    fight, (line,) = before.fight, step.commands
    read = interpreter.read(fight, line)
    action = read.action
    assert not read.forced and (action.role is not Role.GM or action.verb == "use"), line
    again = interpreter.run(fight, read, Random(f"{before.seed}/{before.draws}").choice)
    assert not list(saved_records.deltas(again, after.fight)), line
    named = (actor_of(action), getattr(action, "by", None), getattr(action, "roller", None))
    if whose := next(filter(None, named), None):
        assert whose in seat.units, line
    elif isinstance(fight.top, Roll):
        assert set(fight.top.ask(fight).by) & set(seat.units), line
    elif isinstance(fight.top, Decision):
        concerned = {*fight.top.question(fight).by, action.chooser(fight), *fight.top.units()}
        assert concerned & set(seat.units), line
    else:
        assert getattr(action, "unit", fight.rules.active(fight)[0]) in seat.units, line


def typed_at(player, line):
    try:
        return True, player.run(line).message
    except Refusal as refusal:
        return False, str(refusal)


def posted(pages, player, form, query=""):
    reply = pages.send(player.name, form, query)
    return reply["ok"], reply["message"]


def sent(game, player, pages, random):
    """Each attempt, in a terminal or from a page, and then one of the page's own buttons."""
    for line in attempts(game, player, random):
        if random.random() < 0.5:
            yield line, typed_at(player, line)
        else:
            yield line, posted(pages, player, {"id": player.id_of_choices, "command": line})
    ways = Forms(pages.page(player.name)).ways
    for way in random.sample(ways, min(len(ways), 1)):
        yield "", posted(pages, player, *way)


def play(game, player, pages, random):
    """Whether anything that the seat sent was done."""
    encounter = game.encounter
    before, seat = encounter.head, player.view.seat
    for line, (is_done, said) in sent(game, player, pages, random):
        assert_no_secret(player, said, typed=line)
        if encounter.head is not before:
            assert is_done
            step = encounter.step(encounter.steps)
            assert_it_was_the_seats_to_do(before, encounter.head, seat, step)
            return True
    return False


def assert_the_table_reads_no_secret(game, pages):
    aloud = set(INVOKED.findall(game.log(players=True).lower()))
    for text in (pages.page(""), *pages.stream("").values()):
        assert {word.lower() for word in SECRET.findall(text)} <= aloud, text


@pytest.mark.parametrize("rules", RULESETS)
def test_no_seat_learns_a_secret_or_does_what_is_not_its_own(saves, rules, monkeypatch):
    monkeypatch.setattr(guard, "BURST", 10_000)
    has_a_map = isinstance(load(rules).ruleset, Mapped)
    taken, fights = 0, max(FIGHTS, 2) if has_a_map else FIGHTS
    for seed in range(fights):
        random = Random(seed)
        game = cast(saves, rules, random, mapped=seed % 2)
        pages = Pages(saves, game.encounter)
        with game.encounter.batch():
            for _ in range(STEPS):
                players = [game[name] for name in holdings(game.encounter.fight)]
                due = [player for player in players if player.calls] or [
                    player for player in players if set(game.state["active"]) & set(held(player))
                ]
                player = random.choice(due if due and random.random() < 0.7 else players)
                assert_no_secret(player, *everything_shown(player, pages))
                assert_the_table_reads_no_secret(game, pages)
                if play(game, player, pages, random):
                    taken += 1
                    continue
                offered = [a["command"] for a in game.state["actions"] if not a["blocked"]]
                offered = [o for o in offered if not o.startswith(("enter", "reveal", "end"))]
                with suppress(Refusal):
                    game(random.choice([*offered[:1] * 2, "next", random.choice(MEDDLING)]))
    assert not (crashes := saves.root / "crash.log").exists(), crashes.read_text()
    assert taken > fights * STEPS // 5


def held(player):
    return player.encounter.fight.names(player.view.seat.units)
