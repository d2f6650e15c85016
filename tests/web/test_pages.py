"""What the pages show, and that their forms play the game."""

import re
from random import Random

import pytest

from tests.seats import DUEL, Game
from tests.table import RULESETS
from tests.ui.seat import example
from tests.web.site import Forms, Pages, in_a_thread
from tracker.engine.commands.seating import holdings
from tracker.engine.language.words import quote
from tracker.engine.view.view import View
from tracker.formats import script
from tracker.web import guard

MARKUP = "<b x='\">&lt;"


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    monkeypatch.setattr(guard, "BURST", 10_000)


def words(html):
    return " ".join(re.sub("<[^>]*>", "", html).split())


@pytest.mark.parametrize("key", [each.key for each in script.examples()])
def test_every_button_on_a_page_does_what_it_offers(saves, key):
    encounter, random, taken = example(saves, key), Random(1), 0
    pages = Pages(saves, encounter)
    with encounter.batch():
        for _ in range(14):
            seats = list(holdings(encounter.fight))
            due = [seat for seat in seats if seat in encounter.report()["active"]]
            ways = [(seat, way) for seat in due or seats for way in Forms(pages.page(seat)).ways]
            if ways:
                seat, (form, query) = random.choice(ways)
                assert (said := pages.send(seat, form, query))["ok"], (form, said)
                taken += 1
            else:
                offered = encounter.report()["actions"]
                encounter.run(next(each["command"] for each in offered if not each["blocked"]))
        has_map = encounter.fight.rules.grid(View(encounter.fight, True), None) is not None
        assert ('class="token' in pages.page("")) == has_map
    assert taken


def test_two_seats_play_a_skirmish_to_its_end(saves):
    game = Game(saves, "skirmish", DUEL)
    pages, set_up = Pages(saves, game.encounter), game.encounter.steps

    def eagerness(way):
        verb = way[1].get("choice", way[1].get("command")).split()[0]
        return [each == verb for each in ("dice", "done", "fire", "next")]

    with game.encounter.batch():
        while not (winner := game.encounter.fight.rules.winner(game.encounter.fight)):
            ways = [(s, *way) for s in ("Red", "Blue") for way in Forms(pages.page(s)).ways]
            assert pages.send(*max(ways, key=eagerness))["ok"]
            assert game.encounter.steps < 300
        assert game.log().count("'s seat)") == game.encounter.steps - set_up
        for seat in ("", "Red", "Blue"):
            assert words(pages.stream(seat)["turn"]) == f"victory to {winner}"
        game("end")
        assert all("Outcome" in pages.page(seat) for seat in ("", "Red", "Blue"))


def test_the_dice_have_their_colours_and_shapes(saves):
    game = Game(saves, "genesys", "add Ana side=players willpower=3 skills=vigilance:1 · add Orc")
    game("start")
    pages = Pages(saves, game.encounter)
    for page in (pages.page(""), pages.page("Ana")):
        dice = re.findall(r'class="die (\w+)".*?points="(.*?)"', page)
        corners = [(colour, len(outline.split())) for colour, outline in dice]
        assert corners == [("yellow", 5), ("green", 4), ("green", 4)]
        assert "1 yellow and 2 green" in page


def test_the_table_names_everyone_who_has_still_to_roll(saves):
    game = Game(saves, "plain", "add Ana,Cy,Di side=players · add Orc · start · dice for=Cy")
    banner = words(Pages(saves, game.encounter).stream("")["turn"])
    assert re.findall(r"(\w+) rolls initiative", banner) == ["Ana", "Di"]


@pytest.mark.parametrize("rules", RULESETS)
def test_users_text_stays_text(saves, rules):
    name, mask, tag = (quote(f"{start}{MARKUP}") for start in "amt")
    game = Game(saves, rules, f"add {name} side=players · add Orc alias={mask} · option dice=auto")
    game(f"tag players {tag} · seat {tag} players · start · !turn {name}")
    pages = Pages(saves, game.encounter)
    for page in (pages.page(""), pages.page(f"t{MARKUP}")):
        assert "<b x" not in page and "x='" not in page
        assert all(f"{start}&lt;b x=&#39;&#34;&gt;&amp;lt;" in page for start in "amt")


def test_a_step_sends_only_what_it_changed_and_a_secret_one_nothing(saves):
    game = Game(saves, "skirmish", f"{DUEL} · dice 6 1 · add Lurker side=blue hidden=yes")
    pages = Pages(saves, game.encounter)
    before = pages.stream("Red")
    game("note a trap · dmg Lurker 1 · roll 1d6 secret=yes")
    assert pages.stream("Red") == before
    with in_a_thread(saves) as site, site.stream("Red") as stream:
        stream.until("Ash")
        game("tag Cole soaked")
        news = next(filter(None, iter(stream.event, None)))
    assert "soaked" in news["roster"] and "card" not in news


def test_a_page_follows_the_campaign_once_its_next_fight_starts(saves):
    saves.create("first", "skirmish", 1, ["add Ana side=players"], campaign="War")
    with in_a_thread(saves, "first") as site, site.stream("Ana") as stream:
        saves.create("other", "skirmish", 1, ["add Ana side=players", "add Orc", "start"])
        assert "Orc" not in site.page("Ana")
        second = saves.create("second", "skirmish", 1, ["party", "add Ogre"], campaign="War")
        assert "Ogre" not in site.page("Ana")
        second.run("start")
        stream.until("Ogre")


def test_seats_of_one_side_each_have_their_own_marks_names_and_reserve(saves):
    game = Game(
        saves,
        "skirmish",
        "option grid=8x8 · add Ana,Cy side=players · add Di side=players alias=Stranger · "
        "add Ed side=players reserve=yes · seat Sam Cy,Ed · add Orc",
    )
    pages = Pages(saves, game.encounter)
    for seat, own in {"Ana": "Ana", "Cy": "Cy", "Di": "Di", "Sam": "Cy Ed", "": ""}.items():
        roster, page = pages.stream(seat)["roster"], pages.page(seat)
        marked = re.findall(r' own">.*?"friend">(\w+)', roster, re.DOTALL)
        assert marked == own.split()
        assert re.findall(r' own" transform.*\s*<title>(\w+)', page) == own.split()[:1]
        assert ("Stranger" in roster, ">Ed<" in roster) == (seat != "Di", seat == "Sam")
        assert "data-units" not in page


@pytest.mark.parametrize("rules", ["skirmish", "swords"])
def test_the_map_has_no_sign_of_where_a_hidden_unit_stands(saves, rules):
    def maps(square):
        game = Game(
            saves,
            rules,
            f"option grid=9x9 · add Ana side=players at=B2 · add Orc at=I9 · option dice=auto · "
            f"add Lurker hidden=yes at={square} · start · !turn Ana",
        )
        pages = Pages(saves, game.encounter)
        return [pages.stream(seat)["map"] for seat in ("", "Ana")]

    near, far = maps("D3"), maps("A9")
    assert near == far and all("Ana at B2" in each for each in near)


def test_a_seat_that_is_ended_sees_no_more(saves):
    game = Game(saves, "skirmish", DUEL)
    pages = Pages(saves, game.encounter)
    (form, _), *_ = Forms(pages.page("Red")).ways
    game("seat Red remove=yes")
    assert "no seat in this fight" in (page := pages.page("Red")) and "Ash" not in page
    assert not pages.send("Red", form)["ok"]


def test_another_seats_card_cannot_be_asked_for(saves):
    game = Game(saves, "skirmish", f"{DUEL} · set Cole weapon=Shotgun")
    pages, cole = Pages(saves, game.encounter), game["Blue"].view.seat.units[0]
    assert "Shotgun" in pages.page("Blue", f"?unit={cole}")
    for typed in (cole, 999, "-1", "x", "9" * 5000):
        assert pages.page("Red", f"?unit={typed}") == pages.page("Red")


@pytest.mark.parametrize(("carried", "asks"), [("Rifle", False), ("Rifle,Pistol", True)])
def test_a_seat_is_asked_which_weapon_only_if_there_is_a_choice(saves, carried, asks):
    game = Game(saves, "skirmish", f"{DUEL} · dice 6 1 · set red weapons={carried}")
    assert ('name="box.weapon"' in Pages(saves, game.encounter).page("Red")) == asks
