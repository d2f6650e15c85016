"""Filling in a form, and putting it right."""

import pytest

from tests.ui.seat import SQUAD, gm, prepared
from tracker import rules

SMALL, WIDE = (80, 24), (160, 48)
ARMED = f"{SQUAD} · set Ana weapon=Rifle"
MELEE = "add Ana side=players · add Guard x2 · option dice=auto · start · !turn Guard1"


def cursor(seat):
    form = seat.app.surface.prompt
    return form.boxes[form.at].name


def texts(seat):
    return seat.app.surface.prompt.texts


async def test_a_refusal_puts_the_cursor_in_the_box_at_fault(saves):
    async with gm(saves, ARMED, size=SMALL) as seat:
        await seat.type("fgua<tab>15<enter>")
        assert "Ambiguous" in seat.dock
        assert cursor(seat) == "target"
        await seat.type("g2<enter>")
        assert seat.state["waiting"]["text"] == "Ana fires at Guard 2"


async def test_a_refusal_that_no_force_can_pass_keeps_the_sheet_open(saves):
    async with gm(saves, size=SMALL) as seat:
        await seat.type("eCy<tab>move=7<enter>")
        assert "already a unit called Cy" in seat.dock
        assert (cursor(seat), texts(seat)["move"]) == ("name", "7")


async def test_a_rule_that_can_be_forced_closes_the_form_for_the_key(saves):
    async with gm(saves, f"{ARMED} · !prone Ana") as seat:
        await seat.type("m9<enter>")
        assert seat.app.surface.prompt is None
        assert "! forces it" in seat.dock


async def test_leaving_a_box_spells_out_what_was_meant(saves):
    async with gm(saves, ARMED) as seat:
        await seat.type("fg2<tab>cover=h<tab>")
        assert (texts(seat)["target"], texts(seat)["cover"]) == ("Guard 2", "hard")


async def test_leaving_a_box_keeps_a_step_and_free_text_as_typed(saves):
    async with gm(saves, f"{SQUAD} · set Cy squad=Redcaps") as seat:
        await seat.type("esquad=Red<tab>move=-=2<tab>")
        assert (texts(seat)["squad"], texts(seat)["move"]) == ("Red", "-=2")
        assert not seat.app.surface.prompt.faults


async def test_an_ambiguous_box_warns_until_it_is_mended(saves):
    async with gm(saves, ARMED, size=SMALL) as seat:
        await seat.type("fgua<tab>15")
        assert "target: gua could be Guard 1, Guard 2 or Guard 3" in seat.dock
        await seat.type("<up>g3<tab>")
        assert seat.dock.startswith("Fire at Guard 3")


async def test_a_weapon_that_only_the_library_has_raises_no_warning(saves):
    prepared(saves, "weapon Zapgun range=12 table=2-12:1 · keep gear=Zapgun", name="other")
    async with gm(saves, "") as seat:
        await seat.type("+Bo<tab>weapon=Zapgun<tab>")
        assert not seat.app.surface.prompt.faults
        await seat.type("<up>Zappgun<tab>")
        assert "no weapon called Zappgun" in seat.dock


async def test_an_empty_form_is_not_yet_blocked(saves):
    async with gm(saves, "add Ana side=players · add Bo · option dice=auto", "swords") as seat:
        await seat.type("m")
        assert cursor(seat) == "to"
        assert "Blocked" not in seat.dock
        await seat.type("<enter>")
        assert "Blocked: pick a square on the map" in seat.dock
        assert cursor(seat) == "to"


async def test_one_box_stays_in_the_dock_with_its_help_and_its_odds(saves):
    lines = f"{MELEE} · set Ana adr=4 max-cp=10 · !melee Guard1 Ana · option dice=players"
    async with gm(saves, f"{lines} · attack Guard1 Ana", "swords", WIDE) as seat:
        await seat.type("<tab>")
        (box,) = seat.app.surface.prompt.boxes
        assert not seat.app.surface.popup.place
        assert box.help in seat.dock
        assert "% to stop it" in seat.dock


async def test_a_side_that_is_new_says_so(saves):
    async with gm(saves, "", size=SMALL) as seat:
        await seat.type("+Ana<tab>party")
        assert "party will be a new side, against the players" in seat.dock
        await seat.type("<ctrl+u>pl")
        assert "new side" not in seat.dock
        assert "dice=auto" in seat.dock


async def test_long_likely_values_leave_the_help_and_follow_the_choice(saves):
    async with gm(saves, "", "fate", SMALL) as seat:
        await seat.type("+Bo<tab>fight=")
        assert seat.lines[-3].strip() == "Its rating in Fight"
        assert "Legendary" not in seat.dock
        await seat.type("<left>")
        assert "Legendary" in seat.lines[-2]


@pytest.mark.parametrize("size", [SMALL, WIDE])
async def test_what_an_empty_box_assumes_can_be_read_whole(saves, size):
    name = '"Belt-fed Repeater of the Ninth Line"'
    gun = f"weapon {name} skill=gunnery damage=10 range=long · set Guard1 weapons={name}"
    async with gm(saves, f"{MELEE} · {gun}", "genesys", size) as seat:
        await seat.type("aweapon=")
        form = seat.app.surface.prompt
        assumed = form.assumed(form.boxes[form.at])
        assert len(assumed) > 26
        assert assumed in (seat.dock if size == SMALL else "".join(seat.lines[:-3]))


async def test_a_verb_begun_while_something_waits_says_so_first(saves):
    async with gm(saves, f"{MELEE} · option dice=players · !attack Ana g1", "genesys") as seat:
        await seat.type("<escape>/g2<enter>S")
        assert "First answer what is waiting: Ana attacks" in seat.dock


@pytest.mark.parametrize("ruleset", rules.available())
async def test_the_add_form_asks_for_preparation_first_and_then_as_the_sheet_does(saves, ruleset):
    async with gm(saves, "", ruleset) as seat:
        await seat.type("+")
        form = seat.app.surface.prompt
        names = [box.name for box in form.boxes]
        assert names[:6] == ["names", "side", "hidden", "reserve", "dice", "from"]
        assert not {"acted", "out"} & set(names)
        assert form.assumed(form.boxes[2]) == "no"
        await seat.type("Bo<enter>e")
        assert list(form.sections) == list(seat.app.surface.prompt.sections)
        unfolded = names[6 : -len(form.sections["Book-keeping"])]
        assert unfolded == [name for name in texts(seat) if name in unfolded]


async def test_the_name_of_a_box_and_an_equals_sign_go_to_it(saves):
    async with gm(saves, "", size=SMALL) as seat:
        await seat.type("+Sniper<tab>")
        assert "name= goes to that box" in seat.text
        await seat.type("hid=y<tab>max=6<enter>")
        sniper = seat.unit("Sniper")
        assert (sniper["side"], sniper["hidden"], seat.counter("Sniper")) == ("foes", True, 6)


async def test_going_to_a_box_leaves_the_last_one_as_it_was(saves):
    async with gm(saves) as seat:
        await seat.type("ecomp=2<enter>")
        assert seat.app.surface.encounter.step(seat.state["steps"]).commands == (
            "set Ana composure=2",
        )


async def test_a_shorthand_is_not_taken_for_the_start_of_a_box(saves):
    async with gm(saves, "", "genesys") as seat:
        await seat.type("+Bo<tab>skills=melee=")
        assert (cursor(seat), texts(seat)["skills"]) == ("skills", "melee=")


async def test_a_click_goes_to_a_box_in_any_column(saves):
    async with gm(saves, "", size=SMALL) as seat:
        await seat.type("+")
        for name in ("overwatch", "reserve"):
            await seat.click(name)
            assert cursor(seat) == name


async def test_an_offer_may_choose_and_order_its_boxes(saves, monkeypatch):
    fight = prepared(saves, ARMED, name="verbs").fight
    fire = fight.book.verbs(fight.scene.options)["fire"]
    monkeypatch.setattr(fire, "asked", lambda self, fight: ("result", "distance"))
    async with gm(saves, ARMED) as seat:
        await seat.type("f")
        assert list(texts(seat)) == ["result", "distance"]
        await seat.type("1<enter>")
        assert "Ana fires at Guard" in seat.pane("Log")


async def test_a_path_that_only_looks_like_a_home_folder_is_a_missing_file(saves):
    async with gm(saves, "") as seat:
        await seat.type("<ctrl+o>~$roster.xlsx<tab><enter>")
        await seat.until(lambda: "Importing" not in seat.dock)
        await seat.pilot.pause()
        assert "~$roster.xlsx" in seat.text


@pytest.mark.parametrize("ruleset", ["fate", "genesys", "skirmish", "swords"])
@pytest.mark.parametrize("key", ["+", "a", "f", "v"])
async def test_a_form_leaves_no_ragged_strip_of_the_panes_at_its_left(saves, ruleset, key):
    armed = " · set Ana weapon=Rifle" * (ruleset == "skirmish")
    lines = f"add Ana side=players · add Guard x3 · option dice=auto · start · !turn Ana{armed}"
    async with gm(saves, lines, ruleset, SMALL) as seat:
        await seat.type(key)
        screen = seat.app.surface
        x, edge = screen.popup.place.x, screen.actions.place.x
        assert x in (0, edge) or 12 <= x < edge - 8


async def test_a_boxs_whole_name_after_a_value_goes_to_that_box(saves):
    async with gm(saves, "", "swords", SMALL) as seat:
        await seat.type("+Ana<tab>p at=E2 alias=The ad=man")
        typed = texts(seat)
        assert (typed["side"], typed["at"], typed["alias"]) == ("players", "E2", "The ad=man")


async def test_a_rallys_boxes_follow_its_action(saves):
    lines = "add Ana,Bo side=players squad=Crew · add Orc · start · !turn Ana"
    async with gm(saves, f"{lines} · option dice=auto", "fate", SMALL) as seat:
        await seat.type("y")
        assert "aspect" not in texts(seat)
        await seat.type("helpers=Bo<tab>action=adv<tab>2<tab>Smoke")
        assert (cursor(seat), texts(seat)["helpers"]) == ("aspect", "Bo")
        assert not {"track", "against"} & texts(seat).keys()
        await seat.type("<tab>result=3<enter>")
        assert "Smoke" in seat.text
        assert "Bo gives up" in seat.pane("Log")


async def test_the_odds_keep_their_caveat_where_the_line_is_short(saves):
    lines = "add Ana side=players · add Bannerman fight=2 · start · !turn Bannerman"
    async with gm(saves, lines, "fate", SMALL) as seat:
        await seat.type("a")
        assert "(taking Ana's Athletics as +0)" in seat.dock


async def test_a_yes_or_no_on_one_line_is_put_as_a_question(saves):
    async with gm(saves) as seat:
        await seat.type("b")
        assert "Breach · Ana opens?" in seat.dock


async def test_a_refusal_that_no_force_can_pass_keeps_the_form_as_typed(saves):
    async with gm(saves, "wall A3", "swords") as seat:
        await seat.type("+Cole at=A3<enter>")
        assert "Cole at=A3" in seat.text
        assert "vacant square" in seat.dock
        await seat.type("<backspace>4<enter>")
        assert seat.unit("Cole")["fields"]["at"] == "A4"


async def test_so_does_the_command_line(saves):
    async with gm(saves, "wall A3", "swords") as seat:
        await seat.type(":add Cole at=A3<enter><backspace>4<enter>")
        assert seat.unit("Cole")["fields"]["at"] == "A4"


async def test_backspace_brings_back_what_a_rule_blocked(saves):
    async with gm(saves) as seat:
        await seat.type(":fire Ana g1 weapon=Rifle distance=900<enter>")
        assert "! forces it backspace mends it" in seat.dock
        await seat.type("<backspace><backspace><backspace><enter>")
        assert seat.state["waiting"]["text"] == "Ana fires at Guard 1"


async def test_a_path_that_leads_nowhere_stays_to_be_mended(saves, tmp_path):
    async with gm(saves) as seat:
        await seat.type("<ctrl+o>no-such.csv<enter>")
        assert "Import no-such.csv" in seat.dock
        assert "there is no file" in seat.dock


async def test_the_key_that_forces_works_while_rolls_are_being_gathered(saves):
    async with gm(saves, "add Ana side=players · add Orc · start") as seat:
        await seat.type(":next<enter>")
        assert "! forces it" in seat.dock
        await seat.type("!")
        assert "Forced, though" in seat.text


async def test_the_lines_of_a_refused_paste_can_be_recalled(saves):
    async with gm(saves, "wall A3", "swords") as seat:
        await seat.paste("add Cole at=A3\nadd Di\n")
        await seat.type("<enter>")
        assert "line 1: Blocked" in seat.dock
        await seat.type(":<up><up><backspace>4<enter>")
        assert seat.unit("Cole")["fields"]["at"] == "A4"
