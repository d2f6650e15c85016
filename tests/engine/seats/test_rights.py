"""What a seat may send, and what it learns from a refusal."""

import pytest

from tests.seats import DUEL, Game
from tests.table import RULESETS
from tracker import rules
from tracker.engine.ruleset.action import params

RED_FIRST = f"{DUEL} · dice 6 1"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        *(
            (line, "the GM's command")
            for line in (
                "set Ash composure=9",
                "dmg Cole 3",
                "add Tank side=red",
                "undo",
                "seat Red blue",
                "option seats=act",
                "end",
                "start",
                "init red 6",
                "note hello",
                "party from=test",
                "keep Cole",
            )
        ),
        ("!fire Ash Cole", "only the GM can force"),
        ("  ! next", "only the GM can force"),
        ("fire Cole Ash", "this seat does not play Cole"),
        ("turn Cole", "this seat does not play Cole"),
        ("fire Ash Cole result=4", "result is the GM's to give"),
        ("fire Ash Cole cover=none", "cover is the GM's to give"),
        ("fire Ash Cole stable=yes", "stable is the GM's to give"),
        ("odds fire Ash Cole", "figures which it can see"),
        ("odds dmg Cole 3", "the GM's command"),
        ("fire Ash Birch", "Birch is on the same side"),
        ("", "no command on this line"),
        ("fire " + "x" * 10_000, "at most 10,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_not_granted_is_refused(saves, line, reason):
    Game(saves, "skirmish", RED_FIRST)["Red"].refused(line, reason)


def test_a_seat_ends_only_its_own_turn(saves):
    game = Game(saves, "skirmish", RED_FIRST)
    red, blue = game["Red"], game["Blue"]
    blue.refused("next", "it is Ash's turn")
    red("turn Birch", "move Birch 4 cover=soft")
    for line in ("turn Cole", "next"):
        blue.refused(line, "it is Birch's turn")
    red("overwatch Birch")
    blue.refused("move Cole", "it is Birch's turn")
    red("next")
    assert "The turn ends (Red's seat)" in game.log()
    blue("move Cole")
    assert "fire Birch Cole" in red.offered


def test_a_second_tap_does_not_end_a_second_turn(saves):
    game = Game(saves, "genesys", "add Ana,Cy side=players · add Orc · seat Sam players · start")
    game("dice 9s · dice 8s")
    line = f"@{game['Sam'].moment} next"
    game("note a secret moves nothing on")
    game["Sam"](line)
    game["Sam"].refused(line, "earlier moment")


def test_a_pc_claims_a_slot_but_not_one_in_use(saves):
    game = Game(saves, "genesys", "add Ana,Cy side=players · add Orc · start · dice 9s · dice 8s")
    assert "turn Cy" in game["Cy"].offered
    game["Cy"]("turn Cy", "aim Cy")
    for line in ("turn Ana", "aim Ana", "next"):
        game["Ana"].refused(line)
    assert game.state["active"] == ["Cy"]


def test_the_option_narrows_what_seats_do(saves):
    game = Game(saves, "skirmish", f"option seats=answer · {DUEL}")
    game["Red"]("6")
    game["Blue"]("1")
    assert game["Red"].offered == []
    game["Red"].refused("next", "only answer")
    game("fire Ash Cole · option seats=watch")
    assert game["Red"].asked == []
    game["Red"].refused("dice", "only watch")


@pytest.mark.parametrize("typed", ["Lurker", "Lur", "Lurkr", "Duke", "Wave", "ghosts", "L*"])
def test_a_name_that_the_seat_cannot_see_is_refused_as_an_unknown_one(saves, typed):
    plain = Game(saves, "skirmish", f"add Stranger side=blue · {RED_FIRST}")
    game = Game(saves, "skirmish", f"add Duke side=blue alias=Stranger · {RED_FIRST}")
    game("add Lurker side=ghosts hidden=yes · add Wave side=blue reserve=yes")
    for line in (f"fire Ash {typed}", f"move Ash flank={typed}", f"turn {typed}"):
        assert game["Red"].refused(line) == plain["Red"].refused(line)
    assert game["Red"].completions("fire Ash ") == plain["Red"].completions("fire Ash ")


def test_units_are_named_by_their_aliases(saves):
    game = Game(saves, "skirmish", f"{RED_FIRST} · add Duke,Earl side=blue alias=Stranger")
    assert game["Red"].completions("fire Ash Str") == ["Stranger", '"Stranger 2"']
    assert game["Red"]('fire Ash "Stranger 2"').startswith("Ash fires at Stranger\n")
    assert "Ash fires at Earl" in game.log()


def test_only_its_own_weapons_can_be_named(saves):
    game = Game(saves, "genesys", "weapon Sabre · weapon Secret · add Orc weapons=Secret")
    game("add Ana side=players weapons=Sabre · start · dice 9s")
    ana = game["Ana"]
    assert ana.completions("attack Ana Orc weapon=S") == ["Sabre"]
    assert ana.refused("attack Ana Orc weapon=Sec") == "Unreadable: there is no weapon called Sec"
    assert "Secret" not in ana.refused("attack Ana Orc weapon=Secrte")
    ana.refused("attack Ana Orc soak=0", "soak is the GM's to give")
    ana.refused("attack Ana Orc upgrade=5", "upgrade is the GM's to give")


def test_a_seat_has_the_odds_of_its_own_check(saves):
    game = Game(saves, "genesys", "add Ana side=players brawn=3 · add Orc · start · dice 9s")
    line = "odds check Ana athletics"
    assert game["Ana"].run(line).odds == game.encounter.run(line).odds


def test_a_table_may_grant_only_one_form_of_an_argument(saves):
    game = Game(saves, "fate", "add Ana side=players · add Orc · start · turn Ana")
    game["Ana"].refused("overcome Ana athletics 0", "opposition=0 is the GM's to give")
    game["Ana"].refused("attack Ana Orc against=-4", "against is the GM's to give")
    game["Ana"]("overcome Ana athletics Orc")


def test_a_hidden_units_turn_is_not_passed_or_named(saves):
    game = Game(saves, "fate", "add Ana side=players · add Orc · add Lurker hidden=yes · start")
    game("turn Lurker")
    assert "Lurker" not in game["Ana"].refused("next")


@pytest.mark.parametrize("key", RULESETS)
def test_a_rulesets_table_names_its_own_verbs_and_arguments(key):
    book = rules.load(key)
    verbs = book.verbs(dict.fromkeys(book.switches, True))
    assert set(book.ruleset.gms_verbs) <= set(verbs)
    for granted, arguments in book.ruleset.players_arguments.items():
        actions = [action for verb, action in verbs.items() if verb.split()[0] in granted.split()]
        assert {action.verb.split()[0] for action in actions} == set(granted.split())
        known = {param.name for action in actions for param in params(action)}
        assert {word.partition("=")[0] for word in arguments.split()} <= known


def test_on_the_map_a_seat_gives_nothing_that_the_map_measures(saves):
    game = Game(
        saves,
        "skirmish",
        "option grid=12x8 · add Ash side=red at=A1 · add Cole side=blue at=L8 · "
        "seat Red red · seat Blue blue · start · dice 6 1",
    )
    red = game["Red"]
    for line in ("fire Ash Cole 1", "move Ash to=B2 cover=hard", "move Ash to=B2 elevated=yes"):
        red.refused(line, "is the GM's to give")
    red.refused("advance Ash", "the GM's command")
    assert "to B2" in red("move Ash to=B2")


def test_what_a_seat_is_offered_tells_nothing_of_an_enemys_defences(saves):
    def offered(figures):
        game = Game(
            saves,
            "genesys",
            "weapon Bow skill=ranged damage=7 range=long · add Ana side=players weapons=Bow · "
            f"add Orc {figures} · option dice=auto · start · !turn Ana",
        )
        return game["Ana"].report()["actions"]

    assert "Attack Orc" in [each["label"] for each in offered("")]
    assert offered("") == offered("soak=3 ranged-defence=2 adversary=2")


def test_a_skirmish_seat_fires_any_weapon_that_it_carries_and_no_other(saves):
    game = Game(saves, "skirmish", f"{DUEL} · set Ash weapons=Rifle,Shotgun · dice 6 1")
    game["Red"].refused("fire Ash Cole weapon=SMG")
    game["Red"]("fire Ash Cole weapon=Shotgun")
    assert "weapon=Shotgun" in game.encounter.step(game.encounter.steps).commands[0]


def test_rally_is_offered_only_with_composure_to_regain(saves):
    game = Game(saves, "skirmish", "add Ana side=players · add Orc · start · result players")
    assert "rally Ana" not in game["Ana"].offered
    game("dmg Ana 1")
    assert "rally Ana" in game["Ana"].offered


def test_the_square_that_a_seat_is_offered_tells_nothing_of_an_enemys_figures(saves):
    def offers(figures):
        game = Game(
            saves,
            "skirmish",
            "option grid=16x12 · terrain hard D8 · add Ana side=players weapon=Rifle at=H12 · "
            f"add Orc at=B2 {figures} · add Imp at=O2 · start · result players",
        )
        advised = [each["command"] for each in game.state["actions"] if " to=" in each["command"]]
        return tuple(advised), tuple(game["Ana"].offered)

    kits = ("weapon=Pistol composure=1", 'weapon="Machine gun" armor=yes composure=9')
    for_the_gm, for_the_seat = map(set, zip(*map(offers, kits), strict=True))
    assert (len(for_the_gm), len(for_the_seat)) == (2, 1)


def test_a_player_chooses_between_a_swing_and_a_thrust(saves):
    sword = "weapon Sword swing=6:1:cutting thrust=8:0:piercing"
    cast = "add Ana side=players cp=9 weapon=Sword · add Orc · start · lock Ana Orc"
    game = Game(saves, "swords", f"{sword} · {cast}")
    game["Ana"]("attack Ana Orc 4 stroke=thrust")
    game("defend Orc 1")
    assert "at target 8" in game["Ana"].asked[0]
