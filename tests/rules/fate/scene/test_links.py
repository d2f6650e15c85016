"""Zones with neighbours."""

import pytest

from tests.rules.fate.fights import prepared, started
from tests.rules.reading import situation

MAP = """
    zone Hall Lara,Tony,Mich · zone Roof Queen · zone Island
    link Hall Stairs · link Stairs Attic · link Attic Roof aspect=Hatch
"""


def test_the_free_move_goes_to_a_neighbour():
    table = started(before=MAP)
    table.refuses(
        "move Lara Attic", "not linked to Hall: it is 2 zones away, and that far is an overcome"
    )
    table.refuses("move Lara Island", "no links lead from Hall to Island")
    assert "moves to Stairs" in table("move Lara Stairs")


def test_going_further_or_past_an_obstacle_is_an_overcome():
    table = started("set Tony zone=Attic", before=MAP)
    table.refuses("overcome Lara athletics 2 to=Island", "no links lead")
    table("overcome Lara athletics 2 to=Attic result=3 · next")
    assert table.unit("Lara")["zone"] == "Attic"
    table.refuses("move Tony Roof", "Hatch is in the way")


def test_an_obstacle_is_an_aspect_and_stands_only_while_that_does():
    table = started("set Lara zone=Attic", before=MAP)
    table("overcome Lara athletics 2 clear=Hatch result=3 · done · move Lara Roof")
    assert "Attic ── Roof" in table.pane("Formations")


def test_the_pane_draws_each_link_once():
    drawn = situation(prepared(f"{MAP}\nlink Stairs Cellar"))
    assert drawn[-2:] == ["Hall ── Stairs ── Attic ─[Hatch]─ Roof", "Stairs ── Cellar"]


def test_a_link_goes_on_request_or_with_its_zone():
    table = prepared(f"{MAP}\nlink Stairs Hall remove=yes · zone Attic remove=yes")
    assert "──" not in table.pane("Formations")
    table.refuses("link Hall Roof remove=yes", "are not linked")
    table.refuses("link Hall hall", "two different zones")


def test_the_advice_follows_the_links_and_forces_a_way_where_it_must():
    table = started("set Lara shoot=-1", before=MAP)
    assert table.offered[0] == "move Lara Stairs"
    assert table("move Lara Stairs") and table.offered[0] == "overcome Lara athletics 2 to=Roof"


def test_the_advice_prefers_the_nearer_of_two_like_foes():
    foes = "add Far,Near side=aliens · set Far zone=Roof · set Near zone=Stairs · remove Queen"
    assert started("turn Tony", before=f"{MAP}\n{foes}").offered[0] == "attack Tony Near shoot"


@pytest.mark.parametrize("links", ["", "link Hall Yard"])
def test_it_never_leaves_an_enemy_in_order_to_reach_one(links):
    foes = "add Weakling side=aliens fight=6 nameless=average · set Queen athletics=6"
    table = started(before=f"{foes} · zone Hall Lara,Queen · zone Yard Weakling\n{links}")
    assert not table.offered[0].startswith(("move", "overcome"))
    assert table("set Queen zone=Yard") and table.offered[0] == "move Lara Yard"


def test_an_obstacle_is_listed_for_those_beside_it():
    table = started("attack Lara Queen result=2 against=2", before=MAP)
    assert [each for each in table.offered if "Hatch" in each] == ["invoke Hatch by=Queen"]


def test_nobody_moves_to_the_zone_that_it_is_in():
    started(before="zone Hall Lara").refuses("move Lara Hall", "Lara is already in Hall")
