"""Effects on a pool, its costs, a wound, a move and the order."""

import pytest

from tests.table import Table


def bout(effect, bearer="Ana"):
    table = Table("swords", f"option dice=ask · effect Odd {effect} · add Bo at=C4 cp=10")
    table(f"add Ana side=red at=C3 adr=9 cp=10 · tag {bearer} Odd · start · melee Ana Bo")
    return table


@pytest.mark.parametrize(
    ("effect", "bearer", "dice", "tn", "left"),
    [
        ("cp=2", "Ana", 6, 7, 6),
        ("cp=-9 tn=9", "Ana", 1, 10, 6),
        ("on=attacked tn=1", "Bo", 4, 8, 6),
        ("on=parry cp=2", "Ana", 4, 7, 6),
        ("on=attack activation=2", "Ana", 4, 7, 4),
        ("on=attack activation=-2", "Ana", 4, 7, 6),
    ],
)
def test_an_attack(effect, bearer, dice, tn, left):
    table = bout(effect, bearer)
    table("attack Ana Bo 4 · defend Bo 0")
    assert (table.waiting["dice"], table.counter("Ana", "cp")) == (f"{dice}d10", left)
    assert f"at target {tn}" in table.waiting["text"]


@pytest.mark.parametrize(("answer", "dice"), [("defend", 3), ("void", 2), ("flee", 2)])
def test_a_parry_is_no_evasion(answer, dice):
    table = bout("on=parry cp=1", "Bo")
    table(f"attack Ana Bo 4 result=1 · {answer} Bo 2")
    assert table.waiting["dice"] == f"{dice}d10"


def test_damage_is_in_the_wound_that_is_suggested_and_not_added_to_the_gms_word():
    table = bout("damage=2")
    table("attack Ana Bo 4 result=3 · defend Bo 0")
    assert table.offered[0] == "dmg Bo 5"
    table("dmg Bo 1")
    assert table.field("Bo", "pain") == "1"


def test_movement_and_the_order():
    table = Table("swords", "effect Slow move=-2 · effect Slow also=yes adr=-5")
    table("add Ana side=red at=C3 adr=9 move=3 traits=Slow · add Bo side=foes at=H8 adr=5 · start")
    assert table.active == ["Bo"]
    table("next")
    table.refuses("move Ana C5", "Ana has 1 left")


def test_an_effect_is_offered_before_a_clash():
    table = Table("swords", "option dice=ask · effect Keen on=initiative cp=2 ask=yes")
    table("add Aldo side=red adr=5 traits=Keen at=C3 · add Orc side=blue adr=3 at=C2")
    table("start · engage Aldo Orc · next · next · clash Aldo")
    assert "Initiative is about to be rolled" in table.waiting["text"]
    assert "Go on without" in [each["label"] for each in table.state["actions"]]
    table("use Keen")
    assert table.waiting["dice"] == "7d10"
