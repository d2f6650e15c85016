"""What an NPC is advised to do with its talents, its weapons and the ground."""

from random import Random

import pytest

from tracker.engine.forecast.playout import play_out


def follow(table):
    """The suggestions of one turn, each roll coming to nothing."""
    taken = []
    while (line := table.offered[0]) != "next":
        table.run("dice -" if line == "dice" else line)
        taken += [] if line == "dice" else [line]
    return taken


@pytest.mark.parametrize(
    ("vale", "parries"),
    [
        ("strain=0", True),
        ("strain=8", False),  # it has far more wounds in hand than strain
        ("strain=8 wounds=27", True),
        ("soak=8", False),
        ("type=rival talents=Parry", False),  # 3 wounds, to save 3
    ],
)
def test_an_npc_parries_when_it_is_worth_the_strain(four, vale, parries):
    four(f'option dice=players · set Vale talents="Parry 2" · set Vale {vale}')
    assert ("uses Parry" in four("attack Ash Vale weapon=Axe result=3s")) == parries


def test_an_npc_under_fire_takes_cover_and_then_aims_from_it(four):
    four("set Vale weapons=Pistol strain=8 · range Ash,Bo Vale medium · next")
    assert [line.split()[0] for line in follow(four)] == ["cover", "attack"]
    four.next_round()("next")
    assert [line.split()[0] for line in follow(four)] == ["aim", "attack"]


def test_an_npc_closes_with_its_axe_if_that_does_better_than_its_gun(four):
    four("set Vale brawn=5 melee=4 agility=1 strain=8")
    four("range Vale Ash short · range Vale Bo long · next")
    assert follow(four) == ["move Vale Ash engaged", "attack Vale Ash weapon=Axe"]


def test_it_pays_strain_to_close_and_strike_in_one_turn(four):
    four("set Vale weapons=Axe · range Vale Ash,Bo medium · next")
    assert [line.split()[0] for line in follow(four)] == ["move", "move", "attack"]
    assert four.strain("Vale") == 2


@pytest.mark.parametrize("weapons", ["Axe", "Rifle"])
def test_no_suggestion_spends_a_pcs_strain(four, weapons):
    four(f'set Ash weapons={weapons} talents="Side Step 2, Second Wind 1, Berserk" wounds=9')
    four("range Ash Vale,Thug medium")
    assert follow(four)
    assert four.strain("Ash") == 0


def test_a_prone_npc_in_melee_stands_first(four):
    four("range Vale Ash engaged · tag Vale prone · next")
    assert follow(four)[0] == "stand Vale"


@pytest.mark.parametrize(("ally", "advised"), [("Axe", True), ("Rifle", False)])
def test_knockdown_is_advised_when_the_allies_fight_hand_to_hand(four, ally, advised):
    four(f"weapon Axe qualities=Knockdown · set Thug weapons={ally} · next")
    four("attack Vale Ash weapon=Axe result=1s2a")
    assert (four.offered[0] == "spend knockdown") == advised


@pytest.mark.parametrize(
    ("setting", "line"),
    [
        ('talents="Second Wind 2" strain=3', 'use "Second Wind" by=Vale'),
        ("talents=Berserk weapons=Axe", "use Berserk by=Vale"),
        ('talents="Side Step 2" wounds=20', "side-step Vale"),
    ],
)
def test_an_npc_uses_a_talent_that_nothing_brings_up(four, setting, line):
    four(f"set Vale {setting} · next")
    assert four.offered[0] == line


def test_one_whom_the_flames_would_fell_puts_them_out(four):
    four('set Vale wounds=24 · tag Vale "aflame 8" turns=3 · next · turn Vale')
    assert four.offered[0] == "check Vale Coordination"


def test_a_medic_is_advised_to_save_the_dying(four):
    four("set Ash medicine=2 · injure Bo 150")
    assert four.offered[0] == "medicine Ash Bo critical=150"


def test_one_whose_weapons_are_gone_has_its_fists(four):
    four("weapon Axe qualities=Sunder · attack Ash Thug weapon=Axe result=3a")
    four("spend sunder times=3 · next · turn Thug")
    assert "attack Thug Ash weapon=Fists" in four.offered


def test_the_forecast_uses_talents(bare):
    bare("add Red,Blue type=nemesis weapons=Blade brawn=3 melee=2 · set Red side=red")

    def wins():
        return sum(play_out(bare.fight, Random(n).choice).winner == "foes" for n in range(80))

    even = wins()
    for talents in ("Parry (Improved) 4", "Berserk", "Feral Strength 4"):
        bare(f'set Blue talents="{talents}"')
        assert wins() > even + 8, talents


def test_a_triumph_is_not_thrown_away_on_one_strain(four):
    four("set Vale strain=2 · next · attack Vale Ash result=t2f")
    assert four.offered.index("spend upgrade Vale") < four.offered.index("spend recover")


def test_the_form_for_a_move_opens_on_the_foe_that_the_advice_would_close_with(four):
    four("set Ash weapons=Axe · range Ash Vale,Thug short · set Thug wounds=19")
    assert {"move Ash Thug engaged", "go Ash Thug"} <= set(four.offered)
