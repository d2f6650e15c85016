"""Archery: sight, the dice that range and cover take, and the miss that finds a friend."""

from collections.abc import Sequence

from tracker.dice.pools import Faces, Numbered
from tracker.engine.battlefield import sight
from tracker.engine.battlefield.mapped import ground_of
from tracker.engine.battlefield.squares import At
from tracker.engine.ruleset.frames import Ask, Roll
from tracker.engine.state.fight import Fight
from tracker.engine.text import UnitId, who
from tracker.rules.swords.characters import weapons
from tracker.rules.swords.characters.fighter import FIGHTER, present, square
from tracker.rules.swords.combat import locks, wounds
from tracker.rules.swords.rolls import effects
from tracker.rules.swords.squads.pairs_and_shield_walls import stack

FOR_COVER = 2
STRAYS = 2
"""A friend in the bout is hit on this or less, on a d10."""


def has_sight(fight: Fight, unit: UnitId, target: UnitId) -> bool:
    """With the grid off, the GM is taken at their word."""
    here, there = square(fight, unit), square(fight, target)
    return not (here and there) or sight.sees(ground_of(fight), here, there)


def penalties(fight: Fight, unit: UnitId, target: UnitId, at: At | None = None) -> dict[str, int]:
    """The dice lost, by what takes them, to a shot from its square or from `at`."""
    here, there = at or square(fight, unit), square(fight, target)
    if not (here and there):
        return {}
    lost = {
        "range": int(sight.distance(here, there) // FIGHTER.of(fight, unit).missile_range),
        "cover": FOR_COVER * (sight.cover(ground_of(fight), here, there) != "none"),
    }
    return {why: dice for why, dice in lost.items() if dice}


def dice_at(fight: Fight, unit: UnitId, target: UnitId, at: At | None = None) -> int:
    """What is left of its missile dice; none with no sight."""
    here, there = at or square(fight, unit), square(fight, target)
    if here and there and not sight.sees(ground_of(fight), there, here):
        return 0
    return max(
        0, FIGHTER.of(fight, unit).missile - sum(penalties(fight, unit, target, at).values())
    )


def at_risk(fight: Fight, unit: UnitId, target: UnitId) -> list[UnitId]:
    """The shooter's friends who are Locked with the target's square."""
    foes = (each for foe in locks.stack_foes(fight, target) for each in stack(fight, foe))
    return [
        each
        for each in dict.fromkeys(foes)
        if each != unit and fight.side(each) == fight.side(unit)
    ]


def missed(fight: Fight, unit: UnitId, target: UnitId) -> Fight:
    return (
        fight.push(Stray(unit, tuple(friends)))
        if (friends := at_risk(fight, unit, target))
        else fight
    )


class Stray(Roll, frozen=True, tag="swords.stray"):
    """A d10 for each friend in turn, until one is hit. The program rolls it."""

    unit: UnitId
    friends: tuple[UnitId, ...]

    def units(self) -> Sequence[UnitId]:
        return self.unit, self.friends[0]

    def ask(self, fight: Fight) -> Ask:
        return Ask(Numbered(1, 10), f"The miss may hit {who(self.friends[0])}")

    def rolled(self, fight: Fight, faces: Faces) -> Fight:
        friend, *rest = self.friends
        fight = fight.detail(f"a stray shot hits {who(friend)} on {STRAYS} or less: [{faces[0]}]")
        if faces[0] <= STRAYS and present(fight, friend):
            fight = fight.say(f"{who(self.unit)} hits {who(friend)} by mistake")
            return wounds.landed(
                fight, friend, 1, (), effects.RANGED, weapons.shot_force(fight, self.unit)
            )
        rest = [each for each in rest if present(fight, each)]
        return fight.push(Stray(self.unit, tuple(rest))) if rest else fight
