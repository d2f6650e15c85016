"""Standing, moving and breaching on the map."""

from fractions import Fraction

import pytest

from tests.table import Table


def place(table, name="Ana"):
    return table.unit(name)["square"], table.unit(name)["facing"]


def test_the_map_is_off_until_it_is_asked_for():
    table = Table("skirmish", "add Ana side=players cover=hard · add Bo")
    assert place(table) == (None, None)
    table.refuses("set Ana at=A1", "the grid is off")
    table("option grid=9x7")
    assert (place(table), place(table, "Bo")) == (("E7", "N"), ("E1", "S"))
    assert table.field("Ana", "cover") == "hard"


def test_copies_spread_out_from_their_square_and_nobody_else_shares_one():
    table = Table("skirmish", "option grid=5x5 · add Guard x3 at=C3")
    assert [unit["square"] for unit in table.state["units"]] == ["C3", "D3", "B3"]
    table.refuses("add Ana at=C3", "Guard 1 is on C3")


@pytest.mark.parametrize(
    ("before", "to", "inches", "facing"),
    [
        ("", "F5", 10, "E"),
        ("", "C3", 6, "NE"),
        ("terrain wall B5", "C5", 8, "S"),
        ("terrain rough B1-B9", "C5", 6, "E"),
        ("option scale=1", "K4", 10.5, None),
        ("terrain wall B1-B4,B6-B9 · add Cy side=red at=B5", "C5", 4, "E"),
    ],
)
def test_a_move_pays_for_the_cheapest_path_and_faces_its_last_step(
    yard, before, to, inches, facing
):
    table = yard(before)
    said = table(f"{'move' if facing else 'double'} Ana to={to}")
    assert f" {inches}″ to {to}" in said
    assert facing is None or place(table) == (to, facing)


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        ("", "move Ana to=G5", "the path to G5 is 12″, and Ana can go 10″ more this way"),
        ("", "sweep Ana to=D5", "the path to D5 is 6″, and Ana can go 5″"),
        ("", "move Ana to=M5", "M5 is off the grid"),
        ("", "move Ana to=A5", "Ana is on A5 already"),
        ("", "move Ana 4", "on the map a move names its square"),
        ("", "move Ana c5", "type to=C5"),
        ("", "!double Ana to=K5", "Bo is on K5"),
        ("terrain water B5", "!move Ana to=B5", "B5 is water"),
        ("terrain window B1-B9", "move Ana to=C5", "there is no way to C5"),
        ("terrain wall B1-B4,B6-B9 · set Bo at=B5", "move Ana to=C5", "there is no way"),
        ("set Ana prone=yes", "crawl Ana to=C5", "the path to C5 is 4″"),
        ("", "breach Ana", "needs a shut door or a window beside Ana"),
        ("terrain door D5", "breach Ana square=D5", "beside Ana"),
        ("", "!breach Ana square=B5", "B5 is open ground"),
        ("", "face Bo N", "sides alternate"),
    ],
)
def test_what_the_map_forbids_is_refused_with_its_rule(yard, before, line, reason):
    yard(before).refuses(line, reason)


def test_a_move_may_be_split_and_the_gms_word_wins(yard):
    table = yard(after="move Ana to=C5 facing=W")
    assert place(table) == ("C5", "W")
    table.refuses("move Ana to=G5", "can go 6″ more")
    table.refuses("move Ana 1 to=J1", "the path gives the inches")
    table("!move Ana to=J1 cover=soft · face Ana SE")
    assert place(table) == ("J1", "SE") and "soft cover" in table.tags("Ana")


def test_the_square_gives_cover_and_elevation_and_takes_them_away(yard):
    table = yard("terrain hard B5 · terrain high B4 · set Ana move=20")
    assert "into hard cover" in table("move Ana to=B5")
    assert "leaving cover, now elevated" in table("move Ana to=B4")
    table("terrain soft B4")
    assert (table.field("Ana", "cover"), table.field("Ana", "elevated")) == ("soft", "no")


def test_a_crawl_always_reaches_the_next_square(yard):
    assert place(yard("terrain hard B4 · set Ana prone=yes", "crawl Ana to=B4"))[0] == "B4"


def test_a_hidden_enemy_bars_no_path_and_only_the_gm_is_told(yard):
    table = yard("add Spy side=blue hidden=yes at=B5")
    assert "Ana's path crosses Spy, who is hidden" in table("move Ana to=C5")
    assert table.log(players=True).endswith("Ana moves 4″ to C5")


@pytest.mark.parametrize("kind", ["door", "window"])
def test_a_breach_opens_the_way(yard, kind):
    table = yard(f"terrain wall B1-B9 · terrain {kind} B5")
    assert f"breaches the {kind} at B5: it opens" in table("breach Ana")
    assert "to C5" in table("move Ana to=C5")


def test_with_the_option_a_breach_is_a_d6(yard, duel):
    table = yard("terrain door B5 · option breach=4")
    assert table.odds("breach Ana").chance == Fraction(1, 2)
    assert "it holds" in table("breach Ana · dice 3")
    table.refuses("move Ana to=B5", "a shut door")
    assert "it opens" in table("undo · dice 4")
    table("move Ana to=B5")
    assert "Ana breaches: it opens" in duel("option breach=6")("breach Ana · dice 6")
    assert duel("option breach=6 · breach Ana opens=yes").waiting is None


def test_with_no_map_a_sweep_goes_on_after_a_shot(duel):
    table = duel("sweep Ana 2")
    table.refuses("sweep Ana 1", "the move went on a Sweep")
    table("fire Ana Bo result=0")
    table.refuses("sweep Ana 4", "can go 3″ more")
    table("sweep Ana 3 · fire Ana Di result=0")
    table.refuses("fire Ana Bo", "one shot per target")


def test_a_wall_is_not_brought_back_onto_a_unit():
    table = Table("skirmish", "option grid=8x8 · terrain wall C3 · terrain open C3 · add Ana at=C3")
    table.refuses("revert 3", "Ana would have no square of its own")


@pytest.mark.parametrize(("side", "inches"), [("red", "4"), ("blue", "6")])
def test_a_move_goes_through_a_friend_and_round_an_enemy(yard, side, inches):
    assert f"moves {inches}″ to C5" in yard(f"add Cy side={side} at=B5")("move Ana to=C5")
