"""An old attack is taken back unless a later step changed what it did."""

from contextlib import suppress

import pytest

from tracker.engine.errors import Blocked


def shoot(table, command):
    """Make the attack with its called result, and give its step."""
    table(command)
    return table.state["steps"]


@pytest.mark.parametrize(
    ("before", "given", "later"),
    [
        ("aim Ash", "", "aim Ash"),
        ("set Ash boosts=1", "", "set Ash boosts=2"),
        ("", "range=short", "attack Ash Vale range=long result=1f"),
        ("", "weapon=Pistol", "attack Ash Troopers weapon=Blade result=1f"),
    ],
)
def test_what_an_attack_used_or_noted_does_not_hold_it_fast(fight, before, given, later):
    mistake = shoot(fight, f"{before} · attack Ash Vale {given} result=1s")
    assert fight.wounds("Vale")
    fight(f"next · attack Vale Ash result=1s · next · next · {later}")
    ash = fight.unit("Ash")
    fight(f"revert {mistake}")
    assert fight.wounds("Vale") == 0
    assert fight.unit("Ash") == ash


def test_the_last_attack_is_taken_back_with_its_aim(fight):
    fight("aim Ash")
    aimed = fight.state["units"]
    fight(f"revert {shoot(fight, 'attack Ash Vale result=1s')}")
    assert fight.state["units"] == aimed


def test_an_aim_or_a_range_goes_back_by_itself_unless_it_has_changed(fight):
    ranged, aimed = shoot(fight, "range Ash Vale long"), shoot(fight, "aim Ash")
    fight("attack Ash Troopers result=1f · next")
    fight.refuses(f"revert {aimed}", "changed Ash's aim")
    fight(f"revert {ranged}")
    assert "medium range (a guess)" in fight("attack Vale Ash")


def test_the_leader_felled_by_called_dice_leads_again(squad):
    squad("set Vale formation=dig-in · add Sniper · result - · aim Ash")
    mistake = shoot(squad, "attack Ash Vale range=short · result 4s3t · set Vale wounds=5 · take")
    assert squad.unit("Troopers")["squad"] is None
    squad("next")
    for _ in range(3):
        actor = squad.active[0]
        squad(f"attack {actor} {'Sniper' if actor == 'Ash' else 'Ash'} · result 1f · next")
    squad(f"revert {mistake}")
    assert (squad.wounds("Vale"), squad.unit("Troopers")["formation"]) == (5, "dig-in")


@pytest.mark.parametrize(
    ("change", "named"),
    [("set Vale soak", "Vale's soak"), ("set fight story-players", "the story")],
)
def test_a_refusal_names_the_value_as_the_gm_knows_it(fight, change, named):
    first = shoot(fight, f"{change}=5")
    fight(f"{change}=6")
    fight.refuses(f"revert {first}", f"changed {named}. ")


def test_an_attack_is_never_said_to_be_taken_back_while_its_wounds_stand(fight):
    declared = shoot(fight, "aim Ash · attack Ash Vale range=short")
    fight("result 1s · next")
    with suppress(Blocked):
        fight(f"revert {declared}")
        assert fight.wounds("Vale") == 0
    assert fight.field("Ash", "aim") == "0"
