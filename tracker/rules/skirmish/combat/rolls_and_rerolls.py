"""A shot in play: the rolls and rerolls that it waits on, and its working in the log."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice import odds
from tracker.dice.pools import Faces, Numbered
from tracker.engine.effects.modifiers import (
    Modifiers,
    bracketed,
)
from tracker.engine.errors import Blocked
from tracker.engine.language.parser import read
from tracker.engine.language.words import Word
from tracker.engine.ruleset.action import Action, Arg, Role
from tracker.engine.ruleset.frames import Ask, Decision, Done, Question, Roll
from tracker.engine.ruleset.kinds import Kind, Number
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, listed, noun, plural, toned, who
from tracker.rules.skirmish.combat import effects, saves, shot_odds
from tracker.rules.skirmish.combat import shot as shots
from tracker.rules.skirmish.combat.shot import Phase, Progress, Shot

LOSS = Number(0, 999)
D6 = Number(1, 6)


class Shooting(Struct, frozen=True):
    """`borrowed` names the plain weapon that stands in for one that was never given."""

    shooter: UnitId
    target: UnitId
    shot: Shot
    borrowed: str | None = None
    modifiers: Modifiers = ()
    words: tuple[str, ...] = ()

    def roller(self, at: Progress) -> UnitId:
        """Saves and the opponent's rerolls are the target's dice."""
        own = at.phase in (Phase.FIRE, Phase.SHOOTER, Phase.RANGE)
        return self.shooter if own else self.target

    def go_on(self, fight: Fight, at: Progress) -> Fight:
        if at.phase is Phase.OVER:
            return self.land(fight, at.loss)
        if at.choosing and self._has_missed(at):
            return self.go_on(fight, shots.choose(self.shot, at, ()))
        return fight.push(RerollChoice(self, at) if at.choosing else ShotRoll(self, at))

    def _has_missed(self, at: Progress) -> bool:
        """Whether the target's reroll could only do it harm. A borrowed table proves nothing."""
        if at.phase is not Phase.OPPONENT or self.borrowed:
            return False
        return not shot_odds.mean(self.shot, shots.choose(self.shot, at, ()))

    def land(self, fight: Fight, loss: int) -> Fight:
        if not loss:
            return fight.say(f"{who(self.target)} is unharmed")
        return effects.hit(fight, effects.Losing(self.target, loss, self.words, self.shooter))

    def call(self, fight: Fight, at: Progress, text: str) -> Fight:
        loss = read(fight, "result", LOSS, text)
        fight = fight.detail(f"called: {loss} Composure lost")
        if not self.borrowed and loss not in (possible := shot_odds.possible(self.shot, at)):
            can = listed(map(str, sorted(possible)), "or")
            fight = fight.warn(f"This shot can cost {can}, not {loss}")
        return self.land(fight, loss)

    def log_entry(self, fight: Fight, dice: str, total: int, *, amends: bool = False) -> Fight:
        """One that `amends` an earlier step's is a verdict, so that a folded log keeps it."""
        lead = " →" if amends else ":"
        if bonus := bracketed(self.modifiers, "bonus"):
            dice += f"{bonus} → {min(max(total + self.shot.bonus, 2), 12)}"
        entry = toned(self.shot.entry(total).in_words(), Tone.STRONG)
        hits = replace(self.shot, damage=0).entry(total).hits
        return fight.detail(
            f"{dice}{lead} {entry}{bracketed(self.modifiers if hits else (), 'damage')}"
        )

    def log_first_entry(self, fight: Fight, dice: str, total: int) -> Fight:
        fight = self.log_entry(fight, dice, total)
        if self.borrowed:
            fight = fight.detail(f"no weapon given: the {self.borrowed}'s table")
        return fight


def _shown(faces: Sequence[int]) -> str:
    return f"[{' '.join(map(str, faces))}]"


def _summed(faces: Sequence[int]) -> str:
    return f"{_shown(faces)} = {sum(faces)}"


def _save(shot: Shot, at: Progress) -> str:
    if at.phase is Phase.RANGE:
        row = shots.RANGE_ROWS[shot.row]
        return f"range (pin {row.index('pin') + 1}+, hit {row.index('hit') + 1}+)"
    return {
        Phase.RUNNING: f"Running {saves.RUNNING_SAVE}+",
        Phase.COVER: f"{shot.cover} cover {saves.COVER_SAVES.get(shot.cover)}+",
        Phase.ARMOUR: f"armour {saves.ARMOUR_SAVE}+",
    }[at.phase]


def _saved(shot: Shot, at: Progress, faces: Sequence[int], after: Progress) -> str:
    if at.phase is Phase.RANGE:
        return ", ".join(shots.RANGE_ROWS[shot.row][face - 1] for face in faces)
    if at.phase is Phase.ARMOUR:
        return f"{after.absorbed} off the damage" if after.absorbed else "no help"
    return f"{plural(at.hits - after.hits, 'hit')} negated" if after.hits < at.hits else "no help"


class ShotRoll(Roll, frozen=True, tag="skirmish.shot"):
    shooting: Shooting
    at: Progress

    def units(self) -> Sequence[UnitId]:
        return (self.shooting.shooter, self.shooting.target)

    def ask(self, fight: Fight) -> Ask:
        shooting, at = self.shooting, self.at
        dice, roller = shots.dice_wanted(at), shooting.roller(at)
        text = f"{who(shooting.shooter)} fires at {who(shooting.target)}"
        hint = f"the {noun(dice, 'face')}, or Composure lost"
        if at.phase is Phase.FIRE:
            text += bracketed(shooting.modifiers, "bonus")
            hint = "faces (4 3), total, or Composure lost"
        elif at.lifted:
            text = f"{who(roller)} rerolls" + "".join(f", keeping the {n}" for n in at.faces)
        elif at.phase is Phase.RANGE:
            text += f": {_save(shooting.shot, at)}"
        else:
            text = f"{who(roller)} saves: {_save(shooting.shot, at)}"
        return Ask(Numbered(dice, 6), text, (roller,), hint)

    def rolled(self, fight: Fight, faces: Faces) -> Fight:
        shooting, at = self.shooting, self.at
        after = shots.advance(shooting.shot, at, faces)
        if at.phase is Phase.FIRE:
            fight = shooting.log_first_entry(fight, f"2d6 {_summed(faces)}", sum(faces))
        elif at.lifted:
            both = (*at.faces, *faces)
            by = "reroll" if at.phase is Phase.SHOOTER else f"{who(shooting.target)} rerolls"
            typed = fight.asks(shooting.roller(at))
            fight = shooting.log_entry(fight, f"{by} {_summed(both)}", sum(both), amends=typed)
        else:
            outcome = _saved(shooting.shot, at, faces, after)
            fight = fight.detail(f"{_save(shooting.shot, at)} {_shown(faces)}: {outcome}")
        return shooting.go_on(fight, after)

    def called(self, fight: Fight, text: str) -> Fight:
        return self.shooting.call(fight, self.at, text)

    def readings(self, fight: Fight, typed: str) -> Sequence[str]:
        """One number at the 2d6 is the loss if the shot can cost that much, or else the total."""
        if self.at.phase is not Phase.FIRE or not re.fullmatch("[0-9]|1[0-2]", typed):
            return super().readings(fight, typed)
        meanings = [f"result {typed}", f"total {typed}"]
        if int(typed) not in shot_odds.possible(self.shooting.shot, self.at):
            meanings.reverse()
        return [*meanings, f"dice {typed}"]


class RerollChoice(Decision, frozen=True, tag="skirmish.reroll"):
    shooting: Shooting
    at: Progress

    def units(self) -> Sequence[UnitId]:
        return (self.shooting.shooter, self.shooting.target)

    def question(self, fight: Fight) -> Question:
        shot, at, chooser = self.shooting.shot, self.at, self.shooting.roller(self.at)
        why = "Stable" if at.phase is Phase.SHOOTER else "Blind Fire" if shot.blind else "Unstable"
        return Question(
            f"{why}: {who(chooser)} may reroll from {_summed(at.faces)}",
            by=(chooser,),
            answers=[Reroll(c) if c else Done() for c in shot_odds.ranked_choices(shot, at)],
            optional=True,
            declining="Keep the dice",
            automatic=True,
        )

    def decline(self, fight: Fight) -> Fight:
        return self.shooting.go_on(fight, shots.choose(self.shooting.shot, self.at, ()))

    def called(self, fight: Fight, text: str) -> Fight:
        return self.shooting.call(fight, self.at, text)

    def odds_of_declining(self, fight: Fight) -> Odds:
        return self.odds_in(fight, ())

    def odds_in(self, fight: Fight, lifted: Sequence[int]) -> Odds:
        return self.odds(lifted, effects.felt(fight, self.shooting.target, self.shooting.words))

    def odds(self, lifted: Sequence[int], change: int = 0) -> Odds:
        shot = self.shooting.shot
        spread = shot_odds.felt(shot_odds.spread(shot, shots.choose(shot, self.at, lifted)), change)
        return Odds(odds.at_least(spread, 1), odds.mean(spread), "to cost Composure", "lost")


class DieFaces(Kind[tuple[int, ...]]):
    hint = "FACES"

    def parse(self, fight: Fight, word: Word) -> tuple[int, ...]:
        return tuple(int(D6.bounded(D6.read(face))) for face in re.split(r"[\s,]+", word.text))

    def show(self, fight: Fight, value: tuple[int, ...]) -> str:
        return " ".join(map(str, value))

    def typed(self, text: str) -> str:
        return text


class Reroll(Action, frozen=True):
    """Reroll the die that shows this face, or against Blind Fire both. The result stands."""

    verb = "reroll"
    role = Role.ANSWER

    faces: Annotated[tuple[int, ...], Arg(DieFaces(), "The face to reroll", rest=True, ask=False)]

    def blocked(self, fight: Fight) -> str | None:
        choice = fight.top
        if not isinstance(choice, RerollChoice):
            return "no reroll is on offer"
        allowed = shots.choices(choice.shooting.shot, choice.at)
        if sorted(self.faces) in map(sorted, allowed):
            return None
        if len(self.faces) > len(allowed[-1]):
            return "only one die may be rerolled here"
        if set(self.faces) & set(choice.at.standing):
            return "no die is rerolled twice"
        return f"the dice show {_shown(choice.at.faces)}, not {_shown(self.faces)}"

    def apply(self, fight: Fight) -> Fight:
        choice = fight.top
        if (reason := self.blocked(fight)) or not isinstance(choice, RerollChoice):
            raise Blocked(reason or "")
        shooting = choice.shooting
        return shooting.go_on(fight.pop(), shots.choose(shooting.shot, choice.at, self.faces))

    def label(self, fight: Fight) -> str:
        return "Reroll both" if len(self.faces) > 1 else f"Reroll the {self.faces[0]}"

    def odds(self, fight: Fight) -> Odds | None:
        if not isinstance(fight.top, RerollChoice) or self.blocked(fight):
            return None
        return fight.top.odds_in(fight, self.faces)


class Total(Action, frozen=True):
    """Answer a shot's 2d6 with its total, after any rerolls at the table."""

    verb = "total"
    role = Role.ANSWER

    total: Annotated[int, Arg(Number(2, 12), "The sum of the two dice")]

    def blocked(self, fight: Fight) -> str | None:
        roll = fight.top
        firing = isinstance(roll, ShotRoll) and roll.at.phase is Phase.FIRE
        return None if firing else "no shot is waiting for its 2d6"

    def apply(self, fight: Fight) -> Fight:
        roll = fight.top
        if (reason := self.blocked(fight)) or not isinstance(roll, ShotRoll):
            raise Blocked(reason or "")
        shooting = roll.shooting
        fight = shooting.log_first_entry(fight.pop(), f"2d6 = {self.total}", self.total)
        return shooting.go_on(fight, shots.read_table(shooting.shot, self.total))
