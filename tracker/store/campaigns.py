"""Campaigns: fights that bear one name, and the one from which the party goes on."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.language.names import MAX_NAME, fold
from tracker.engine.state.fight import Stage
from tracker.engine.text import clean
from tracker.store import glance
from tracker.store import head as heads
from tracker.store.glance import Opening
from tracker.store.head import Head


def names(openings: Iterable[Opening]) -> list[str]:
    """In the order of the fights."""
    return list(dict.fromkeys(each.campaign for each in openings if each.campaign))


def spelt(root: Path, typed: str) -> str:
    """As its fights have it, whatever case is typed. Empty is no campaign."""
    name = " ".join(clean(typed).split())
    if len(name) > MAX_NAME:
        raise Unreadable(f"a campaign's name holds at most {MAX_NAME} characters")
    known = names(glance.openings(root)) if name else ()
    return next((each for each in known if fold(each) == fold(name)), name)


def last_played(folder: Path, campaign: str, ruleset: str) -> tuple[str, Head] | None:
    """The campaign's other fight that has the party as it stands now.

    One that is only prepared counts if none has begun, since its party has yet to play."""
    prepared = None
    for each in glance.openings(folder.parent):
        if (each.campaign, each.rules) == (campaign, ruleset) and each.folder != folder:
            with suppress(Refusal):  # the launcher says what is wrong with it
                head = heads.of(each.folder)
                if any(unit.is_pc for unit in head.fight.units.values()):
                    if head.fight.scene.stage is not Stage.SETUP:
                        return each.name, head
                    prepared = prepared or (each.name, head)
    return prepared
