"""An attack's difficulty and harm: the sums that its roll, its odds and its advice all use."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import astuple, replace

from tracker.dice import narrative_odds
from tracker.dice.narrative import Narrative, Symbols
from tracker.engine.fight import Fight
from tracker.engine.text import UnitId
from tracker.rules.genesys import characters, pools, ranges, squads, weapons
from tracker.rules.genesys.characters import PLAIN_CHARACTERISTIC, PROFILE
from tracker.rules.genesys.hits import past_soak
from tracker.rules.genesys.pools import Source
from tracker.rules.genesys.ranges import STEPS
from tracker.rules.genesys.weapons import ARMOURY, Weapon

MELEE_DIFFICULTY = 2
MOST_DEFENCE = 4
MOST_WEIGHED_DICE = 14
"""Weighing the further hits of a larger pool would slow the screen."""
USUAL_RANGE = "medium"
GUESSED = "the range is a guess"
UNNAMED = replace(weapons.STOCK[weapons.PLAIN], name="", range="extreme")
"""What stands in for the weapon of a PC who has named none. No range is beyond it."""


class Shot(Struct, frozen=True):
    """`guess` says why `band` is not sure."""

    actor: UnitId
    target: UnitId
    weapon: Weapon
    band: str
    guess: str = ""

    @classmethod
    def of(
        cls, fight: Fight, actor: UnitId, target: UnitId, weapon: Weapon, band: str | None = None
    ) -> "Shot":
        if band:
            return cls(actor, target, weapon, band)
        last = ranges.between(fight, actor, target)
        if last is None:
            band = min(weapon.range, USUAL_RANGE, key=STEPS.__getitem__)
            return cls(actor, target, weapon, band, "" if weapon.melee else GUESSED)
        if STEPS[last] > STEPS[weapon.range]:
            return cls(actor, target, weapon, weapon.range, f"they were last at {last} range")
        return cls(actor, target, weapon, last)

    @property
    def doubt(self) -> str:
        """`guess`, as it reads just after the range."""
        return "a guess" if self.guess == GUESSED else self.guess

    @property
    def melee(self) -> bool:
        return self.weapon.melee or (not self.weapon.name and self.band == "engaged")

    def barred(self) -> str | None:
        weapon = self.weapon
        if STEPS[self.band] > STEPS[weapon.range]:
            return f"{weapon.name} reaches no farther than {weapon.range} range"
        if weapon.gunnery and self.band == "engaged":
            return "gunnery cannot be used against an engaged target"
        return None

    def difficulty(self) -> Source:
        if self.melee:
            return "D" * MELEE_DIFFICULTY, "melee"
        if self.band == "engaged":
            hands = self.weapon.hands
            return "D" * (1 + hands), f"engaged, {('one', 'two')[hands - 1]}-handed"
        return "D" * STEPS[self.band], f"{self.band} range"

    def into_melee(self, fight: Fight) -> bool:
        if not (near := ranges.engaged_with(fight, self.target)):
            return False
        side = fight.side(self.actor)
        mine = (self.actor, characters.STATE.of(fight, self.actor).leader)
        return any(unit not in mine and fight.side(unit) == side for unit in near)

    def against(
        self, fight: Fight, *, auto: bool = False, crowded: bool | None = None
    ) -> Sequence[Source]:
        """The difficulty, and then what the weapon, the target and the formations add."""
        weapon, mark, melee = self.weapon, PROFILE.of(fight, self.target), self.melee
        larger = squads.silhouette(fight, self.target) - squads.silhouette(fight, self.actor)
        defence = min(MOST_DEFENCE, mark.melee_defence if melee else mark.ranged_defence)
        crowded = not melee and (self.into_melee(fight) if crowded is None else crowded)
        return (
            self.difficulty(),
            (pools.LESS * (larger >= 2), "larger target"),
            ("D" * (larger <= -2), "smaller target"),
            ("D" * auto, "Auto-fire"),
            ("B" * weapon.has("accurate"), "Accurate"),
            ("S" * weapon.has("inaccurate"), "Inaccurate"),
            ("B" * (squads.in_force(fight, self.actor) == "close-ranks"), "Close Ranks"),
            ("S" * (squads.in_force(fight, self.target) == "dig-in"), "Dig In"),
            ("S" * defence, "defence"),
            (pools.HARDER * mark.adversary, "Adversary"),
            (pools.HARDER * crowded, "engaged with an ally"),
        )

    def damage(self, fight: Fight) -> int | None:
        """The weapon's own, if it is known."""
        if not self.weapon.name:
            return PROFILE.of(fight, self.actor).damage
        damage = self.weapon.damage
        brawn = characters.characteristic(fight, self.actor, "brawn") if damage.adds_brawn else 0
        return None if brawn is None else damage.amount + brawn


def plain_damage(weapon: Weapon) -> int:
    return weapon.damage.amount + PLAIN_CHARACTERISTIC * weapon.damage.adds_brawn


def ignored(weapon: Weapon) -> int:
    """How much soak the weapon ignores."""
    return weapon.has("pierce") + 10 * weapon.has("breach")


def arms(fight: Fight, unit: UnitId) -> list[Weapon]:
    names = weapons.carried(fight, unit)
    return [ARMOURY.named(fight, name) for name in names] if names else [UNNAMED]


def dealt(damage: int, successes: int) -> int:
    return damage + successes


@lru_cache(maxsize=1024)
def exact_hit_spread(letters: str) -> dict[tuple[int, int], Fraction]:
    """The chance of each hit, by its net successes and the further hits that it could pay for."""
    ways = Counter({(0, 0, 0): 1})
    for die in Narrative(letters).dice():
        faces = Counter(astuple(Symbols.of([face]))[:3] for face in die)
        before, ways = ways, Counter()
        for ((s, a, t), n), ((more_s, more_a, more_t), m) in product(before.items(), faces.items()):
            ways[s + more_s, a + more_a, t + more_t] += n * m
    hits: Counter[tuple[int, int]] = Counter()
    for (successes, advantages, triumphs), n in ways.items():
        if successes > 0:
            hits[successes, max(0, advantages) // 2 + triumphs] += n
    throws = ways.total()
    return {hit: Fraction(n, throws) for hit, n in hits.items()}


@lru_cache(maxsize=1024)
def hit_spread(letters: str) -> dict[tuple[int, int], float]:
    """For advice, which weighs many attacks and needs no fractions."""
    return {hit: float(chance) for hit, chance in exact_hit_spread(letters).items()}


def further_hits(weapon: Weapon, letters: str, *, auto: bool) -> int:
    """The most hits that a roll could buy after its first. No die pays for more than one."""
    return len(letters) if auto else weapon.has("linked")


@lru_cache(maxsize=8192)
def mean_harm(
    letters: str, damage: int, soak: int, unsoaked: int, most: int | None = None
) -> Fraction:
    """What the first hit deals past soak, misses counted, and counting no more than `most`."""
    spread, total = narrative_odds.successes(letters), 0
    for successes, ways in spread.ways.items():
        if successes > 0:
            harm = past_soak(dealt(damage, successes), soak, unsoaked)
            total += ways * (harm if most is None else min(harm, most))
    return Fraction(total, spread.throws)


@lru_cache(maxsize=1024)
def mean_harm_of_all(letters: str, damage: int, soak: int, unsoaked: int, further: int) -> Fraction:
    """As `mean_harm`, but the roll buys all the further hits that it can, up to so many."""
    harms = (
        chance * (1 + min(affordable, further)) * past_soak(dealt(damage, won), soak, unsoaked)
        for (won, affordable), chance in exact_hit_spread(letters).items()
    )
    return sum(harms, Fraction())
