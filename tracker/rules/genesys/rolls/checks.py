"""What every check shares: its arguments, its pool, the wait for its dice, and story points."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice import narrative_odds
from tracker.dice.narrative import Narrative, Symbols, Typed
from tracker.dice.odds import MAX_EXACT_DICE
from tracker.dice.pools import Faces
from tracker.engine.effects.modifiers import modifiers
from tracker.engine.errors import Blocked
from tracker.engine.ruleset.action import Action, Actor, Arg, Role
from tracker.engine.ruleset.effect import ROLLS, Situation
from tracker.engine.ruleset.frames import Ask, Roll
from tracker.engine.ruleset.kinds import Choice, Number
from tracker.engine.ruleset.odds import Odds
from tracker.engine.ruleset.record import Record
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, muted, painted, toned, who
from tracker.rules.genesys.characters import injuries, skills
from tracker.rules.genesys.characters.character import PROFILE, STATE
from tracker.rules.genesys.characters.skills import Skill
from tracker.rules.genesys.rolls import dice_pools, effects, story_points
from tracker.rules.genesys.rolls.dice_pools import CALLED, LETTERS, Recipe, Source
from tracker.rules.genesys.rolls.outcome import Aftermath, Outcome

HINT = "symbols: 2s 1a, ssh or -; f failure, h threat, t Triumph, d Despair"
STORY_STEPS = {"check": dice_pools.UPGRADE, "difficulty": dice_pools.HARDER}
FEW = Number(0, 10)
MORE_OR_FEWER = Number(-10, 10)


class Gifts(Struct, frozen=True):
    """Boosts passed to whoever of a side makes the next check, other than the `givers`."""

    boosts: dict[str, int] = {}
    givers: dict[str, tuple[UnitId, ...]] = {}


GIFTS = Record("genesys.gifts", Gifts, incidental=("boosts", "givers"))


def pass_boost(fight: Fight, giver: UnitId) -> Fight:
    gifts, side = GIFTS.of(fight), fight.side(giver)
    if (count := gifts.boosts.get(side, 0)) >= FEW.high:
        return fight
    givers = {**gifts.givers, side: (*gifts.givers.get(side, ()), giver)}
    return GIFTS.put(fight, Gifts({**gifts.boosts, side: count + 1}, givers))


def _passed_to(fight: Fight, unit: UnitId) -> int:
    gifts, side = GIFTS.of(fight), fight.side(unit)
    return gifts.boosts.get(side, 0) - gifts.givers.get(side, ()).count(unit)


def lingering(fight: Fight, unit: UnitId) -> list[Source]:
    """The dice that the unit brings to whatever check it makes next."""
    state, passed = STATE.of(fight, unit), _passed_to(fight, unit)
    return [
        ("B" * (state.boosts + passed), "from an earlier roll"),
        ("S" * state.setbacks, "from an earlier roll"),
    ]


def use_lingering(fight: Fight, unit: UnitId) -> Fight:
    gifts, side = GIFTS.of(fight), fight.side(unit)
    if taken := _passed_to(fight, unit):
        own = gifts.boosts[side] - taken
        boosts, givers = {**gifts.boosts, side: own}, {**gifts.givers, side: (unit,) * own}
        left = Gifts({s: n for s, n in boosts.items() if n}, {s: g for s, g in givers.items() if g})
        fight = GIFTS.put(fight, left)
    return injuries.wear_off(STATE.change(fight, unit, boosts=0, setbacks=0), unit, "check")


def chance(fight: Fight, unit: UnitId, recipe: Recipe) -> Odds | None:
    if len(letters := recipe.letters) > MAX_EXACT_DICE:
        return None
    guess = f"{who(unit)}'s dice are a guess" if recipe.guessed else ""
    return Odds(narrative_odds.chance(letters), guess=guess)


def explain(fight: Fight, unit: UnitId, recipe: Recipe) -> Fight:
    """Log where each die comes from. An enemy's ranks are not for the players."""
    if fight.imagined:
        return fight
    return fight.say(recipe.working(), "detail", secret=not fight.units[unit].is_pc)


def symbols_in_words(symbols: Symbols) -> str:
    text = str(symbols)
    for word, tone in (("Triumph", Tone.YELLOW), ("Despair", Tone.RED)):
        text = text.replace(word, toned(word, tone))
    return text


class Throw(Roll, frozen=True):
    """Narrative dice that are waited for."""

    actor: UnitId
    recipe: Recipe

    def units(self) -> Sequence[UnitId]:
        return (self.actor,)

    def about(self, fight: Fight) -> str:
        raise NotImplementedError

    def conclude(self, fight: Fight, symbols: Symbols, shown: str, *, typed: bool) -> Fight:
        """`shown` is the roll as the log gives it."""
        raise NotImplementedError

    def ask(self, fight: Fight) -> Ask:
        text = self.about(fight)
        if self.recipe.guessed:
            text += f": {self.recipe.for_a_player()}"
        return Ask(self.recipe.pool, text, (self.actor,), HINT, guessed=self.recipe.guessed)

    def readings(self, fight: Fight, typed: str) -> Sequence[str]:
        return (f"dice {typed}",)

    def rolled(self, fight: Fight, faces: Faces) -> Fight:
        if isinstance(faces, Typed):
            return self._typed(fight, Symbols.of(faces))
        symbols, shown = Symbols.of(faces), ""
        if not fight.imagined:
            fell = muted(f"[{' '.join(face or '-' for face in faces)}]")
            shown = f"{painted(self.recipe.pool)} {fell} → {symbols_in_words(symbols)}"
        if self.recipe.guessed:
            fight = fight.warn(f"{who(self.actor)} has no sheet for this, so rolls plain dice")
        return self.conclude(fight, symbols, shown, typed=False)

    def called(self, fight: Fight, text: str) -> Fight:
        return self._typed(fight, dice_pools.read(text))

    def _typed(self, fight: Fight, symbols: Symbols) -> Fight:
        pool, shown = self.recipe.pool, symbols_in_words(symbols)
        if self.recipe.guessed:
            return self.conclude(fight, symbols, shown, typed=True)
        if not narrative_odds.can_show(pool.letters, symbols):
            fight = fight.warn(f"{painted(pool)} cannot show {symbols}; it stands as called")
        return self.conclude(fight, symbols, f"{painted(pool)} → {shown}", typed=True)


class Check(Throw, frozen=True, kw_only=True):
    """A throw that passes or fails, and that a story point can upgrade until it is rolled."""

    upgraded: tuple[str, ...] = ()

    def answers(self, fight: Fight) -> Sequence[Action]:
        return [UseStory(upgrade) for upgrade in STORY_STEPS if upgrade not in self.upgraded]

    def odds(self, fight: Fight) -> Odds | None:
        return chance(fight, self.actor, self.recipe)

    def conclude(self, fight: Fight, symbols: Symbols, shown: str, *, typed: bool) -> Fight:
        verdict = toned("passed", Tone.GOOD) if symbols.passed else toned("failed", Tone.WARNING)
        return self.settled(fight.detail(f"{shown}: {verdict}"), symbols)

    def settled(self, fight: Fight, symbols: Symbols) -> Fight:
        """Its effect, and then the spends."""
        return self.effect(fight.push(Aftermath(self.outcome(symbols))), symbols)

    def outcome(self, symbols: Symbols) -> Outcome:
        return Outcome(self.actor, symbols)

    def effect(self, fight: Fight, symbols: Symbols) -> Fight:
        return fight


def story_blocked(fight: Fight, roller: UnitId, upgrade: str, received: int = 0) -> str | None:
    """A point `received` during this check cannot be spent on it."""
    holder = story_points.holder_for(fight, roller, upgrade)
    if story_points.points(fight, holder) <= received:
        return f"no story point is left for {story_points.NAMES[holder]} to spend"
    return None


def _spend_story(fight: Fight, roller: UnitId, upgrade: str) -> Fight:
    holder = story_points.holder_for(fight, roller, upgrade)
    fight = fight.detail(f"a story point from {story_points.NAMES[holder]} upgrades the {upgrade}")
    return story_points.spend(fight, holder)


class UseStory(Action, frozen=True):
    """Spend a story point on the waiting check. The roller's side upgrades the check, and the
    other its difficulty; the point passes to the other pool."""

    verb = "story"
    role = Role.ANSWER

    upgrade: Annotated[str, Arg(Choice(*STORY_STEPS), "What is upgraded", ask=False)] = "check"

    def _upgraded(self, check: Check) -> Check:
        recipe = check.recipe.plus((STORY_STEPS[self.upgrade], "story point"))
        return replace(check, recipe=recipe, upgraded=(*check.upgraded, self.upgrade))

    def blocked(self, fight: Fight) -> str | None:
        if not isinstance(check := fight.top, Check):
            return "no check is waiting; story= on a command spends a point before its roll"
        if self.upgrade in check.upgraded:
            return "each side spends at most one story point on a check"
        return story_blocked(fight, check.actor, self.upgrade, len(check.upgraded))

    def apply(self, fight: Fight) -> Fight:
        if not isinstance(check := fight.top, Check):
            raise Blocked("no check is waiting")
        return _spend_story(fight.pop(), check.actor, self.upgrade).push(self._upgraded(check))

    def label(self, fight: Fight) -> str:
        return f"Upgrade the {self.upgrade}"

    def cost(self, fight: Fight) -> str:
        if not isinstance(check := fight.top, Check):
            return "a story point"
        return story_points.POINTS[story_points.holder_for(fight, check.actor, self.upgrade)]

    def odds(self, fight: Fight) -> Odds | None:
        if not isinstance(check := fight.top, Check):
            return None
        return chance(fight, check.actor, self._upgraded(check).recipe)


def _few(help: str, *, ask: bool = False) -> Arg:
    return Arg(FEW, help, keyed=True, ask=ask)


class Checking(Action, frozen=True):
    actor: Actor


class Rolling(Checking, frozen=True, kw_only=True):
    """An action that makes a check."""

    sort: ClassVar[str] = ""
    """An effect's word for it, besides those of its skill."""

    result: Annotated[str | None, Arg(CALLED, "As called, such as 2s1h", keyed=True)] = None
    boost: Annotated[int, _few("Boost dice to add", ask=True)] = 0
    setback: Annotated[int, Arg(MORE_OR_FEWER, "Setback dice to add, or take off", keyed=True)] = 0
    pool: Annotated[
        str | None, Arg(LETTERS, "The roller's own dice; kept for a PC with no sheet", keyed=True)
    ] = None
    story: Annotated[
        str | None,
        Arg(Choice(*STORY_STEPS, "both"), "What a story point upgrades", keyed=True),
    ] = None
    upgrade: Annotated[int, _few("Upgrades of the roller's dice")] = 0
    downgrade: Annotated[int, _few("Downgrades of the roller's dice")] = 0
    harder: Annotated[int, _few("Upgrades of the difficulty", ask=True)] = 0
    easier: Annotated[int, _few("Downgrades of the difficulty")] = 0
    more_difficulty: Annotated[
        int, Arg(MORE_OR_FEWER, "Difficulty dice to add", keyed=True, ask=False, name="difficulty+")
    ] = 0
    success: Annotated[int, _few("Automatic successes")] = 0
    advantage: Annotated[int, _few("Automatic advantage")] = 0
    threat: Annotated[int, _few("Automatic threat")] = 0

    def rolls(self, fight: Fight) -> Skill:
        raise NotImplementedError

    def against(self, fight: Fight) -> Sequence[Source]:
        """The difficulty, and then all else that the situation adds."""
        raise NotImplementedError

    def situations(self, fight: Fight) -> Sequence[Situation]:
        words = effects.words(fight, self.actor, self.rolls(fight), ROLLS, self.sort)
        settled = frozenset() if self.result is None else effects.OF_A_CHECK
        return (Situation(self.actor, words, effects.OF_A_CHECK, settled),)

    def from_effects(self, fight: Fight) -> Iterable[Source]:
        return effects.sources(modifiers(fight, *self.situations(fight)))

    def own_dice(self, fight: Fight) -> Recipe:
        return dice_pools.own(fight, self.actor, self.rolls(fight))

    def _stories(self) -> tuple[str, ...]:
        return tuple(each for each in STORY_STEPS if self.story in (each, "both"))

    def recipe(self, fight: Fight) -> Recipe:
        against = self.against(fight)
        if self.pool is None:
            recipe = self.own_dice(fight)
        else:
            recipe = Recipe(((self.pool, "as given"),))
            against = against[1:] if {"C", "D"} & set(self.pool) else against
        return recipe.plus(
            *against,
            *self.from_effects(fight),
            *lingering(fight, self.actor),
            ("B" * self.boost, "added"),
            ("S" * self.setback, "added"),
            (dice_pools.NO_SETBACK * -self.setback, "taken off"),
            ("D" * self.more_difficulty, "added"),
            (dice_pools.LESS * -self.more_difficulty, "taken off"),
            ("s" * self.success + "a" * self.advantage + "h" * self.threat, "added"),
            (dice_pools.UPGRADE * self.upgrade, "added"),
            (dice_pools.DOWNGRADE * self.downgrade, "added"),
            (dice_pools.HARDER * self.harder, "added"),
            (dice_pools.EASIER * self.easier, "added"),
            *((STORY_STEPS[each], "story point") for each in self._stories()),
        )

    def roll_blocked(self, fight: Fight) -> str | None:
        state = STATE.of(fight, self.actor)
        if state.leader and not state.apart:
            return f"the leader makes a squad's rolls: {who(state.leader)} for {who(self.actor)}"
        reasons = (story_blocked(fight, self.actor, each) for each in self._stories())
        return next(filter(None, reasons), None)

    def throw(self, fight: Fight, check: Check) -> Fight:
        """Use up what went into the pool, and wait for the dice unless the result was called."""
        fight = use_lingering(explain(fight, self.actor, check.recipe), self.actor)
        own = "".join(die for die in self.pool or "" if die in "PA")
        skill, profile = self.rolls(fight), PROFILE.of(fight, self.actor)
        if own and (profile.pools or dice_pools.own(fight, self.actor, skill).guessed):
            called = {**profile.pools, skills.key(skill.name): own}
            fight = PROFILE.change(fight, self.actor, pools=called)
        for each in self._stories():
            fight = _spend_story(fight, self.actor, each)
        check = replace(check, upgraded=self._stories())
        return fight.push(check) if self.result is None else check.called(fight, self.result)

    def odds(self, fight: Fight) -> Odds | None:
        return chance(fight, self.actor, self.recipe(fight))

    def dice(self, fight: Fight) -> str:
        """The pool, for a label."""
        return painted(Narrative(self.recipe(fight).letters))

    def assumed(self, fight: Fight) -> Mapping[str, str]:
        """Each box says what the rules have put there already."""
        recipe = self.recipe(fight)
        dice, why = recipe.sources[0]
        marks = {"boost": "B", "setback": "S", "harder": dice_pools.HARDER}
        return {
            "pool": "?" if recipe.guessed else f"{dice}: {why}",
            **{name: recipe.reasons(mark) for name, mark in marks.items()},
        }
