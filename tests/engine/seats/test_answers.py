"""A seat answers its own part of what is waiting, once."""

from itertools import permutations

import pytest

from tests.seats import DUEL, Game

GENESYS = "add Ana,Cy,Di side=players · add Guard · start"
FATE = (
    "add Ana side=players fight=3 aspects=Stubborn · add Orc fight=1 aspects=Zqbrutal · "
    "aspect Fog · start · turn Ana"
)


@pytest.mark.parametrize("order", list(permutations(["Ana", "Cy", "Di"])))
def test_initiative_is_answered_in_any_order_under_ids_taken_beforehand(saves, order):
    game = Game(saves, "genesys", GENESYS)
    calls = {"Ana": "dice 3s", "Cy": "result 2s", "Di": "dice"}
    ids = {name: next(iter(game[name].calls)) for name in order}
    for name in order:
        assert game.state["waiting"]
        game("note meanwhile")
        game[name](f"@{ids[name]} {calls[name]}")
        game[name].refused(f"@{ids[name]} dice 9s", "earlier moment")
        game[name].refused("dice 9s", "nothing is asked")
    assert game.state["waiting"] is None
    assert "Initiative, Ana: 3 successes (Ana's seat)" in game.log()
    assert "Initiative, Cy: 2 successes (Cy's seat)" in game.log()
    assert "seat" not in game.log(players=True)


def test_a_seat_cannot_answer_for_another_but_the_gm_can(saves):
    game = Game(saves, "genesys", GENESYS)
    game["Ana"].refused("dice 1s for=Cy", "no roll is asked of this seat for that unit")
    game["Ana"].refused(f"@{next(iter(game['Cy'].calls))} dice 1s", "earlier moment")
    game("dice 1s for=Di")
    assert game["Di"].asked == []
    assert len(game["Ana"].asked) == 1


def test_a_seat_with_several_units_is_asked_for_each(saves):
    game = Game(saves, "genesys", f"{GENESYS} · seat Sam Ana,Di")
    game["Sam"]("dice 2s for=Di")
    assert [text[:3] for text in game["Sam"].asked] == ["Ana"]


def test_each_side_gives_its_own_d6_and_a_tie_is_a_new_roll(saves):
    game = Game(saves, "skirmish", DUEL)
    red, blue = game["Red"], game["Blue"]
    (first,), (theirs,) = red.calls, blue.calls
    red.refused("dice 6 1", "1d6 needs 1 face, not 2")
    red.refused("result red", "the GM's command")
    blue(f"@{theirs} 4")
    red(f"@{first} 4")
    assert red.asked == ["Tied, so roll again: a d6 for red"]
    red.refused(f"@{first} 4", "earlier moment")
    red("2")
    assert red.report()["waiting"]["yours"] is False
    game("dice 5")
    assert game.state["active"] == ["Cole"]


def test_an_answer_that_is_undone_is_asked_for_afresh(saves):
    game = Game(saves, "skirmish", DUEL)
    (first,) = (red := game["Red"]).calls
    red(f"@{first} 4")
    game("undo")
    red.refused(f"@{first} 4", "earlier moment")
    (again,) = red.calls
    game["Blue"]("1")
    red(f"@{again} 4")
    assert game.state["active"] == ["Ash"]


def test_a_seats_steps_replay_as_they_were_meant(saves):
    game = Game(saves, "skirmish", DUEL)
    game("note a slip")
    steps = game.encounter.steps
    game["Blue"]("6")
    game["Red"]("1")
    game(f"rewind {steps} · replay · replay")
    assert game.state["active"] == ["Cole"]


def test_the_target_rolls_its_own_saves(saves):
    game = Game(saves, "skirmish", f"{DUEL} · dice 6 1 · set Cole cover=hard")
    red, blue = game["Red"], game["Blue"]
    red("fire Ash Cole distance=5")
    blue.refused("dice 1 1", "nothing is asked")
    for line in ("result 3", "total 12"):
        red.refused(line, "the GM's command")
    red("6 6")
    assert red.asked == []
    red.refused("dice", "nothing is asked")
    assert blue.asked[0].startswith("Cole saves")


def test_letting_a_roll_stand_leaves_the_other_side_its_invokes(saves):
    game = Game(saves, "fate", f"{FATE} · set Orc fate=2")
    ana = game["Ana"]
    ana("attack Ana Orc", "0000")
    assert game.state["waiting"]["kind"] == "choice"
    assert not any("Orc" in line or "Zq" in line for line in ana.offered)
    ana.refused("invoke Fog by=Orc", "this seat does not play Orc")
    assert ana("done").startswith("Ana adds no more")
    assert ana.asked == []
    ana.refused("done", "nothing is asked")
    game("invoke Fog by=Orc")
    assert len(ana.asked) == 1
    ana("invoke Stubborn")
    game("done")
    assert "Ana invokes Stubborn" in game.log()
    assert not any(type(frame).__name__ == "Waived" for frame in game.encounter.fight.waiting)


def test_the_last_to_let_it_stand_closes_it(saves):
    game = Game(saves, "fate", f"{FATE} · seat Bo Orc · set Orc fate=2")
    game["Ana"]("attack Ana Orc", "result 1")
    game["Bo"]("result 4", "done")
    assert game.state["waiting"]
    game["Ana"]("done")
    assert game.state["waiting"] is None


def test_a_seat_spends_its_advantage_and_leaves_its_despair_to_the_gm(saves):
    game = Game(saves, "genesys", "add Ana side=players · add Guard · start · dice 9s")
    ana = game["Ana"]
    ana("check Ana athletics")
    ana.refused("story difficulty", "upgrade is the GM's to give")
    ana("dice 2s 2a 1d")
    assert any(line.startswith("spend boost") for line in ana.offered)
    ana.refused("spend strain", "another's to choose")
    ana("done")
    assert "Despair" in game.state["waiting"]["text"]


def test_a_wound_is_the_gms_to_give(saves):
    game = Game(saves, "swords", "add Ana side=players cp=10 · add Orc cp=10 · start")
    game("lock Orc Ana · !attack Orc Ana 5 result=4")
    game["Ana"]("defend Ana 2 result=0")
    assert "what is the wound" in game.state["waiting"]["text"]
    game["Ana"].refused("done", "nothing is asked")


@pytest.mark.parametrize(("far", "label"), [("medium", "Move to short range"), ("long", "Move …")])
def test_a_label_is_true_of_every_target_listed_under_it(saves, far, label):
    game = Game(
        saves,
        "genesys",
        "add Ana side=players brawn=3 weapons=Blade · add Orc,Elf · option dice=auto · start"
        f" · !turn Ana · range Ana Orc medium · range Ana Elf {far}",
    )
    listed = game["Ana"].report()["actions"]
    assert [each["label"] for each in listed if each["command"].startswith("move")] == [label]
