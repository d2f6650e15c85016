"""The GM's word on harm and on range."""

from typing import Annotated, Literal

from tracker.engine.action import Action, Arg, Targets
from tracker.engine.commands import harm as common
from tracker.engine.errors import Blocked, Unreadable
from tracker.engine.fight import Fight
from tracker.engine.kinds import YES_NO, Kind, Number
from tracker.engine.text import UnitId, listed, who
from tracker.engine.words import Word
from tracker.rules.genesys import harm, hits, ranges
from tracker.rules.genesys.hits import Hit, Struck
from tracker.rules.genesys.ranges import BAND

SOAK = Number(0, 999)


class Soaking(Kind[int | Literal["yes", "no"]]):
    hint = "yes|no|N"

    def parse(self, fight: Fight, word: Word) -> int | Literal["yes", "no"]:
        if word.text.strip()[:1].isdigit():
            return int(SOAK.parse(fight, word))
        try:
            return "yes" if YES_NO.parse(fight, word) else "no"
        except Unreadable:
            raise Unreadable(f"takes yes, no or the soak, not {word.text[:20]}") from None

    def candidates(self, fight: Fight) -> tuple[str, ...]:
        return ("yes", "no")


class Damage(common.Damage, frozen=True):
    """Deal a hit, from which soak is taken. A squad's leader may redirect it."""

    soak: Annotated[
        int | Literal["yes", "no"],
        Arg(Soaking(), "no if it is already off; a number is remembered", keyed=True, ask=False),
    ] = "yes"
    pierce: Annotated[int, Arg(SOAK, "Soak to ignore", keyed=True, ask=False)] = 0
    stun: Annotated[bool, Arg(YES_NO, "It deals strain", keyed=True, ask=False)] = False

    def apply(self, fight: Fight) -> Fight:
        asked = []
        for unit in self.units:
            if isinstance(self.soak, int):
                fight = hits.give_soak(fight, unit, self.soak)
            hit = Hit(unit, self.amount, self.pierce, self.soak != "no", self.stun)
            fight, exposed = hits.expose(fight, unit)
            if hit.redirectable(fight) and not exposed:
                asked.append(Struck(hit))
            else:
                fight = hits.land(fight, hit)
        return fight.push(*asked)


class Heal(common.Heal, frozen=True):
    """Heal wounds, or strain. A unit that they had put out is back once it is at its threshold."""

    strain: Annotated[bool, Arg(YES_NO, "Heal strain instead", keyed=True, ask=False)] = False

    def affect(self, fight: Fight, unit: UnitId) -> Fight:
        return harm.recover(fight, unit, self.amount, "strain" if self.strain else "wounds")


class Strain(Action, frozen=True):
    """Deal strain, which no soak stops; a negative amount heals it. Minions and rivals take it as
    wounds."""

    verb = "strain"
    key = "s"

    units: Targets
    amount: Annotated[int, Arg(Number(-999, 999), "How much")]

    def apply(self, fight: Fight) -> Fight:
        for unit in self.units:
            if self.amount < 0:
                fight = harm.recover(fight, unit, -self.amount, "strain")
            else:
                fight = harm.strain(fight, unit, self.amount)
        return fight


class Critical(Action, frozen=True):
    """Deal a critical that no attack caused."""

    verb = "critical"

    units: Targets
    bonus: Annotated[int, Arg(Number(0, 200), "Added to the roll", keyed=True)] = 0

    def apply(self, fight: Fight) -> Fight:
        for unit in reversed(self.units):
            fight = harm.critical(fight, unit, unit, self.bonus)
        return fight


class Range(Action, frozen=True):
    """Say how far apart units are. Attacks between them use it until it changes."""

    verb = "range"
    title = "Set a range"

    these: Targets
    those: Targets
    band: Annotated[str, Arg(BAND, "The range between them")]

    def apply(self, fight: Fight) -> Fight:
        if len(self.these) * len(self.those) > 2500:
            raise Blocked("one command sets at most 2,500 ranges")
        for one in self.these:
            for other in self.those:
                fight = ranges.note(fight, one, other, self.band)
        sides = (listed(map(who, units)) for units in (self.these, self.those))
        return fight.say(f"{' to '.join(sides)}: {self.band}")
