"""A hit on its way to a unit: soak, and the leader who may pass it to a minion."""

from collections.abc import Sequence
from itertools import count
from typing import Annotated

from msgspec.structs import replace

from tracker.engine.effects import offering, reactions
from tracker.engine.effects.modifiers import Modifier, applied
from tracker.engine.effects.offering import Pending
from tracker.engine.effects.using_up import use_up
from tracker.engine.errors import Blocked
from tracker.engine.ruleset.action import Action, Arg, Role
from tracker.engine.ruleset.effect import Situation
from tracker.engine.ruleset.frames import Decision, Done, Question, Then
from tracker.engine.ruleset.kinds import UNIT, Number
from tracker.engine.ruleset.odds import Odds
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, plural, toned, who
from tracker.rules.genesys.characters import character
from tracker.rules.genesys.characters.character import STATE
from tracker.rules.genesys.combat import parrying, wounds_and_strain
from tracker.rules.genesys.combat.hit import Hit as Hit
from tracker.rules.genesys.combat.hit import landed
from tracker.rules.genesys.combat.wounds_and_strain import lose_minion
from tracker.rules.genesys.rolls.outcome import Aftermath, Outcome
from tracker.rules.genesys.squads import membership

WORTH_A_MINION = 3
"""The wounds from which a leader is advised to redirect."""
WORTH_OF_STANDING = 10
"""How much more each point counts, of a hit that would put its target out."""
NO_HIT = "no hit on a squad's leader is waiting"
NOTHING_TO_TAKE = "no hit is waiting, and no effect is on offer"
CALLED = Number(0, 99)


def expose(fight: Fight, target: UnitId) -> tuple[Fight, bool]:
    """Whether this successful attack is the one that cannot be redirected."""
    if not STATE.of(fight, target).exposed:
        return fight, False
    fight = fight.detail(f"{who(target)} is exposed, and cannot redirect it")
    return STATE.change(fight, target, exposed=False), True


def strike(fight: Fight, hit: Hit, outcome: Outcome | None = None, *, exposed: bool) -> Fight:
    """Land a hit, or first ask the leader that it is meant for. Then spend the `outcome`."""
    if not exposed and hit.redirectable(fight):
        return fight.push(Struck(hit, outcome))
    return land(fight, hit, outcome)


def land(fight: Fight, hit: Hit, outcome: Outcome | None = None) -> Fight:
    """Its target is first offered the effects that could change it. A PC whom it would put out
    may have one that is on no sheet here."""
    landing, unit = Landing(hit, outcome), hit.target
    is_pc = fight.units[unit].is_pc and character.type_of(fight, unit) == "pc"
    if is_pc and hit.soaked and not fight.imagined and hit.fells(fight):
        fight = fight.say(f"The hit would put {who(unit)} {toned('out', Tone.DANGER)}")
        return fight.push(LastWord(unit, tuple(landing.units())), landing)
    return reactions.before(fight, landing)


class Landing(Pending, frozen=True, tag="genesys.landing"):
    """A hit that will not be redirected."""

    hit: Hit
    outcome: Outcome | None = None

    def units(self) -> Sequence[UnitId]:
        return Struck(self.hit, self.outcome).units()

    def situations(self, fight: Fight) -> Sequence[Situation]:
        return (self.hit.situation(),)

    def about(self, fight: Fight) -> str:
        return f"{who(self.hit.target)} is hit for {max(0, self.hit.damage)}"

    def outlook(self, fight: Fight) -> Odds:
        return Odds(None, self.hit.harm(fight), unit=self.hit.track(fight), exact=True)

    def stake(self, fight: Fight, unit: UnitId) -> int:
        return -WORTH_OF_STANDING if self.hit.fells(fight) else -1

    def resume(self, fight: Fight) -> Fight:
        spent, hit = applied(fight, self.situations(fight)), self.hit.met(fight)
        if outcome := self.outcome:
            outcome = outcome.landed_on(hit.target, wounding=bool(hit.past_soak(fight)))
            turned = parrying.hits_back(fight, hit, outcome)
            fight = fight.push(
                HitBack(hit.target, turned, outcome) if turned else Aftermath(outcome)
            )
        return use_up(landed(fight, hit), spent)


class HitBack(Then, frozen=True, tag="genesys.hit-back"):
    """The improved form of a Parry or a Reflect, once the hit that it met has landed."""

    unit: UnitId
    talent: str
    outcome: Outcome

    def units(self) -> Sequence[UnitId]:
        return (self.unit, *self.outcome.units())

    def resume(self, fight: Fight) -> Fight:
        if fight.units[self.unit].out or fight.units[self.outcome.actor].out:
            return fight.push(Aftermath(self.outcome))
        fight, hit, outcome = parrying.hit_back(fight, self.unit, self.talent, self.outcome)
        return strike(fight.push(Aftermath(outcome)), hit, exposed=False)


class LastWord(reactions.Reacting, frozen=True, tag="genesys.last-word"):
    """The say of a PC whom the hit would put out."""

    def question(self, fight: Fight) -> Question:
        offered, (then, landing) = super().question(fight), self.pending(fight)
        if self.taken:
            return offered
        offered = replace(offered, declining="Take the hit, and be out", automatic=False)
        if offered.by:
            return replace(offered, text=f"{offered.text} {_margin(then, landing)}")
        text = f"{landing.about(then)}, and would be out. Has its player an answer?"
        return replace(offered, text=text, by=(self.unit,), answers=(Done(), Take()))


def _margin(fight: Fight, landing: Pending) -> str:
    """So that no player pays for a talent that would not be enough."""
    assert isinstance(landing, Landing)
    hit = landing.hit
    most = next(n for n in count(hit.damage, -1) if not replace(hit, damage=n).fells(fight))
    return f"{who(hit.target)} stays up at {most} or less."


def drop_idle_questions(fight: Fight) -> Fight:
    """The GM may fell a leader, or end its squad, while a hit on it waits."""
    waiting = tuple(
        Landing(frame.hit, frame.outcome)
        if isinstance(frame, Struck) and not frame.hit.redirectable(fight)
        else frame
        for frame in fight.waiting
    )
    return fight if waiting == fight.waiting else replace(fight, waiting=waiting)


class Struck(Decision, frozen=True, tag="genesys.struck"):
    hit: Hit
    outcome: Outcome | None = None

    def units(self) -> Sequence[UnitId]:
        return (self.hit.target, *(self.outcome.units() if self.outcome else ()))

    def danger(self, fight: Fight) -> str:
        """Why the hit is worth a minion, if it is."""
        unit, harm = self.hit.target, self.hit.harm(fight)
        state, outcome = STATE.of(fight, unit), self.outcome
        if self.hit.track(fight) == "strain":
            most, had = character.strain_threshold(fight, unit), state.strain
        else:
            most, had = character.threshold(fight, unit), state.wounds
        if most is not None and harm and had + harm > most:
            return f"or else {who(unit)} is out"
        if harm and outcome and outcome.blow:
            left, rating = outcome.left, outcome.blow.weapon.crit
            if left.triumphs or 0 < rating <= left.advantages:
                return "it could be a critical"
        return f"it spares {who(unit)} {self.cost(fight)}" if harm >= WORTH_A_MINION else ""

    def cost(self, fight: Fight) -> str:
        harm, stun = self.hit.harm(fight), self.hit.track(fight) == "strain"
        before = " before soak" if self.hit.soak(fight) is None else ""
        return (f"{harm} strain" if stun else plural(harm, "wound")) + before

    def question(self, fight: Fight) -> Question:
        leader = self.hit.target
        if parrying.is_readied(fight, self.hit):
            return Question(f"{who(leader)} takes the hit", (), [Take()], automatic=True)
        passes = (Redirect(), *map(Redirect, membership.one_of_each(fight, leader)[1:]))
        answers: list[Action] = [*passes, Take()] if self.danger(fight) else [Take(), *passes]
        offered = offering.on_offer(fight, [self.hit.situation()])
        answers += [reactions.Use.of(power, power.usual_strength) for power in offered]
        text = f"{who(leader)} is hit for {self.hit.damage}. Redirect it to a minion?"
        return Question(text, (leader,), answers, harmful=True)


def _struck(fight: Fight) -> Struck:
    if not isinstance(fight.top, Struck):
        raise Blocked(NO_HIT)
    return fight.top


class Redirect(Action, frozen=True):
    """Pass the hit to one of the squad's minions, who is out whatever the damage."""

    verb = "redirect"
    role = Role.ANSWER

    group: Annotated[
        UnitId | None, Arg(UNIT, "The group that loses a minion; else the largest", ask=False)
    ] = None

    def _group(self, fight: Fight) -> UnitId | None:
        if self.group or not isinstance(fight.top, Struck):
            return self.group
        return membership.largest(fight, fight.top.hit.target)

    def blocked(self, fight: Fight) -> str | None:
        if not isinstance(fight.top, Struck):
            return NO_HIT
        if self._group(fight) not in membership.ranked(fight, leader := fight.top.hit.target):
            return f"only a minion in position in {who(leader)}'s squad can take its hit"
        return None

    def apply(self, fight: Fight) -> Fight:
        struck, group = _struck(fight), self._group(fight)
        if group is None or self.blocked(fight):
            raise Blocked(self.blocked(fight) or NO_HIT)
        fight = fight.pop().say(f"{who(struck.hit.target)} redirects the hit")
        return lose_minion(
            fight.push(Aftermath(struck.outcome)) if struck.outcome else fight, group
        )

    def label(self, fight: Fight) -> str:
        group = self._group(fight)
        return f"Redirect to {who(group)}" if group else "Redirect"

    def cost(self, fight: Fight) -> str:
        return "a minion"


class Take(reactions.Take, frozen=True):
    """Take the hit, with no redirect and no more effects; less and strain enter a talent that a
    player calls. Before a roll, go on without any effect."""

    title = "Take the hit"

    less: Annotated[int, Arg(CALLED, "Taken off the damage, before soak", keyed=True)] = 0
    strain: Annotated[int, Arg(CALLED, "What the player pays for that", keyed=True)] = 0

    def _hit(self, fight: Fight) -> Hit | None:
        top = fight.top
        frame = top.pending(fight)[1] if isinstance(top, reactions.Reacting) else top
        if not isinstance(frame, Struck | Landing):
            return None
        return frame.hit.changed((Modifier("damage", -self.less, "as called"),) * bool(self.less))

    def blocked(self, fight: Fight) -> str | None:
        if not isinstance(fight.top, Struck | reactions.Reacting):
            return NOTHING_TO_TAKE
        if (hit := self._hit(fight)) is None:
            return "less and strain are for a hit, and none is waiting" if self != Take() else None
        return wounds_and_strain.cannot_pay(fight, hit.target, self.strain) if self.strain else None

    def apply(self, fight: Fight) -> Fight:
        top, hit = fight.top, self._hit(fight)
        if not isinstance(top, Struck | reactions.Reacting):
            raise Blocked(NOTHING_TO_TAKE)
        if hit is None:
            return fight.pop()
        if isinstance(top, Struck):
            return reactions.before(
                self._pay(fight.pop(), hit), Landing(hit, top.outcome), asking=False
            )
        then, landing = top.pending(fight)
        return self._pay(then.push(replace(landing, hit=hit)), hit)

    def _pay(self, fight: Fight, hit: Hit) -> Fight:
        if not self.strain:
            return fight
        return wounds_and_strain.strain(fight, hit.target, self.strain, chosen=True)

    def wants_words(self, fight: Fight) -> bool:
        return isinstance(fight.top, LastWord)

    def asked(self, fight: Fight) -> Sequence[str] | None:
        return None if self._hit(fight) else ()

    def label(self, fight: Fight) -> str:
        return "Enter what the player calls" if self.wants_words(fight) else self.title

    def cost(self, fight: Fight) -> str:
        return fight.top.cost(fight) if isinstance(fight.top, Struck) else ""

    def outlook(self, fight: Fight) -> str:
        if (hit := self._hit(fight)) is None:
            return ""
        fate = "is out" if hit.fells(fight) else "stands"
        return f"{Struck(hit).cost(fight)}: {who(hit.target)} {fate}"
