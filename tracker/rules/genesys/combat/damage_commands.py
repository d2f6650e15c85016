"""The GM's word on harm."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from tracker.engine.commands import damage
from tracker.engine.errors import Unreadable
from tracker.engine.language.amounts import Amount
from tracker.engine.language.words import Word
from tracker.engine.memo import latest
from tracker.engine.ruleset.action import Action, Actor, Arg, Targets
from tracker.engine.ruleset.advice import NOT_ADVISED
from tracker.engine.ruleset.kinds import YES_NO, Choice, Kind, Number
from tracker.engine.state.fight import PLAYERS, Fight
from tracker.engine.text import UnitId, listed, who
from tracker.rules.genesys.characters import character
from tracker.rules.genesys.characters.character import PROFILE, STATE
from tracker.rules.genesys.combat import hits_and_redirects, incapacitation, soak, wounds_and_strain
from tracker.rules.genesys.combat.hits_and_redirects import Hit, Struck
from tracker.rules.genesys.rolls.effects import MANNERS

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


class Damage(damage.Damage, frozen=True):
    """Deal a hit, from which soak is taken. A squad's leader may redirect it."""

    soak: Annotated[
        int | Literal["yes", "no"],
        Arg(Soaking(), "no if it is already off; a number is remembered", keyed=True, ask=False),
    ] = "yes"
    pierce: Annotated[int, Arg(SOAK, "Soak to ignore", keyed=True, ask=False)] = 0
    stun: Annotated[bool, Arg(YES_NO, "It deals strain", keyed=True, ask=False)] = False
    manner: Annotated[
        str | None,
        Arg(Choice(*MANNERS), "So that Parry or Reflect is offered", keyed=True, ask=False),
    ] = None
    redirect: Annotated[
        bool, Arg(YES_NO, "no if no minion could take it", keyed=True, ask=False)
    ] = True

    def apply(self, fight: Fight) -> Fight:
        asked = []
        for unit in self.units:
            if isinstance(self.soak, int):
                fight = soak.give_soak(fight, unit, self.soak)
            hit = Hit(unit, self.amount, self.pierce, self.soak != "no", self.stun)
            hit = replace(hit, words=(self.manner,) if self.manner else ())
            fight, exposed = (
                hits_and_redirects.expose(fight, unit) if self.redirect else (fight, True)
            )
            if hit.redirectable(fight) and not exposed:
                asked.append(Struck(hit))
            else:
                fight = hits_and_redirects.land(fight, hit)
        return fight.push(*asked)


class Heal(damage.Heal, frozen=True):
    """Heal wounds, or strain. A unit that they had put out is back once it is at its threshold."""

    strain: Annotated[bool, Arg(YES_NO, "Heal strain instead", keyed=True, ask=False)] = False

    def affect(self, fight: Fight, unit: UnitId) -> Fight:
        return wounds_and_strain.recover(
            fight, unit, self.amount, "strain" if self.strain else "wounds"
        )


class Strain(Action, frozen=True):
    """Deal strain, which no soak stops; a negative amount heals it. Minions and rivals take it as
    wounds."""

    verb = "strain"
    key = "s"

    units: Targets
    amount: Annotated[int, Arg(Amount(-999, 999), "How much")]
    chosen: Annotated[
        bool, Arg(YES_NO, "It is paid willingly, so Resolve is no help", keyed=True, ask=False)
    ] = False

    def apply(self, fight: Fight) -> Fight:
        for unit in self.units:
            if self.amount < 0:
                fight = wounds_and_strain.recover(fight, unit, -self.amount, "strain")
            else:
                fight = wounds_and_strain.strain(fight, unit, self.amount, chosen=self.chosen)
        return fight


class Critical(Action, frozen=True):
    """Deal a critical that no attack caused."""

    verb = "critical"

    units: Targets
    bonus: Annotated[int, Arg(Number(0, 200), "Added to the roll", keyed=True)] = 0

    def apply(self, fight: Fight) -> Fight:
        for unit in reversed(self.units):
            fight = wounds_and_strain.critical(fight, unit, unit, self.bonus)
        return fight


FIGURES = {"soak": character.soak, "threshold": character.threshold}


@latest
def unknown_figures(fight: Fight) -> Sequence[tuple[UnitId, list[str]]]:
    """A unit of the players' never falls while these are unknown."""
    return [
        (unit, wanted)
        for unit in fight.standing(PLAYERS)
        if STATE.of(fight, unit).wounds
        and (wanted := [name for name, of in FIGURES.items() if of(fight, unit) is None])
    ]


class GiveSoak(Action, frozen=True):
    """Give a unit's soak and wound threshold. The soak comes off the hits that were recorded
    whole."""

    verb = "soak"
    best_score = NOT_ADVISED
    title = "Enter soak"
    key = "K"

    actor: Actor
    soak: Annotated[int | None, Arg(SOAK, "Taken off each hit")] = None
    threshold: Annotated[int | None, Arg(Number(1, 999), "Its wound threshold")] = None

    @classmethod
    def offer(cls, fight: Fight, unit: UnitId) -> Iterable[Self]:
        return ()

    def apply(self, fight: Fight) -> Fight:
        unit = self.actor
        if self.threshold:
            fight = PROFILE.change(fight, unit, threshold=self.threshold)
        if self.soak is not None:
            fight = soak.give_soak(fight, unit, self.soak)
        figures = listed(f"{name} {text}" for name, text in self.assumed(fight).items())
        fight = fight.say(f"{who(unit)} has {figures}", secret=not fight.units[unit].is_pc)
        return fight if STATE.of(fight, unit).unsoaked else incapacitation.reckon(fight, unit)

    def asked(self, fight: Fight) -> Sequence[str]:
        return sorted(FIGURES, key=lambda name: FIGURES[name](fight, self.actor) is not None)

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        known = {name: of(fight, self.actor) for name, of in FIGURES.items()}
        return {name: "?" if value is None else str(value) for name, value in known.items()}

    def wants_words(self, fight: Fight) -> bool:
        return True

    def label(self, fight: Fight) -> str:
        return f"Enter {who(self.actor)}'s {self.asked(fight)[0]}"
