"""What the screen says, and which keys work, while a roll or a choice waits."""

from msgspec.structs import replace

from tests.ui.seat import gm
from tracker.ui.prompts.waiting import OneRoll

SMALL = (80, 24)


async def test_an_ask_for_a_figure_names_its_default_and_no_dice(saves, monkeypatch):
    from tracker.rules.genesys.attack import DamageCall

    plain = DamageCall.ask
    monkeypatch.setattr(DamageCall, "ask", lambda *given: replace(plain(*given), default="Take 6"))
    lines = "add Ana side=players · add Guard · option dice=auto · start · !turn Ana"
    async with gm(saves, f"{lines} · option dice=players", "genesys") as seat:
        await seat.type("a<enter>")
        await seat.type("3s<enter>")
        assert isinstance(seat.app.surface.prompt, OneRoll)
        assert "Take 6" in seat.pane("Actions")
        assert "Roll" not in seat.pane("Actions")
        assert "weapon do? Type" in seat.dock
        assert "enter take the default" in seat.dock
