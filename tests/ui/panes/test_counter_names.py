import pytest

from tests.ui.seat import gm

GUARDS = 'add "Launch Pad Guard" x2 type=nemesis · counter rounds max=6'


@pytest.mark.parametrize(("size", "shown"), [((200, 55), "Launch Pad Guard 2"), ((120, 36), "… 2")])
async def test_a_name_is_cut_only_for_want_of_room_and_keeps_its_number(saves, size, shown):
    async with gm(saves, GUARDS, "genesys", size) as seat:
        assert shown in seat.pane("Counters")
