"""The exchange: who goes when, one action each, and the actions that are owed to a rally."""

from typing import Annotated, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.commands import turns
from tracker.engine.effects.modifiers import may_change, on_initiative, total
from tracker.engine.errors import Blocked
from tracker.engine.memo import latest, per_state
from tracker.engine.ruleset import activations
from tracker.engine.ruleset.action import Arg
from tracker.engine.ruleset.effect import INITIATIVE
from tracker.engine.ruleset.fields import Option
from tracker.engine.ruleset.kinds import Choice
from tracker.engine.ruleset.record import Record
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.fight import Fight, Unit
from tracker.engine.text import UnitId, listed, who
from tracker.engine.view.view import private
from tracker.rules.fate.characters.character import CONFLICT
from tracker.rules.fate.characters.stress import rating
from tracker.rules.fate.rolls.ladder import RATING, rung

ORDER = Option(
    "order",
    Choice("skill", "elective"),
    "skill",
    "Turns go by Notice (Empathy in a mental conflict), or each player elects who goes next",
)
ORDER_SKILLS = {
    "physical": ("notice", "athletics", "physique"),
    "mental": ("empathy", "rapport", "will"),
}
FULL_DEFENCE = 2


class Place(Struct, frozen=True):
    """`called` stands for the first of the order's skills; `seat` is a rank taken by a swap.

    The action that it `owes` went to a rally, or to `teamwork`."""

    called: int | None = None
    seat: tuple[int, ...] = ()
    acted: bool = False
    owes: bool = False
    defending: bool = False
    teamwork: bool = False


class Turn(Struct, frozen=True):
    """Whose turn it is, and whether they have used its action and its free zone."""

    unit: UnitId | None = None
    spent: bool = False
    moved: bool = False


PLACE = Sheet(
    "fate.place",
    Place,
    fleeting=("called", "acted", "defending"),
    incidental=("owes", "teamwork"),
    aside=Place.__struct_fields__,
)
TURN = Record("fate.turn", Turn, fleeting=True)


class Ranking(NamedTuple):
    """What was worked out for a unit, while it is this very `unit`."""

    unit: Unit
    alertness: int | None
    rank: tuple[int, ...]


@latest
def _rankings(basis: object) -> dict[UnitId, Ranking]:
    return {}


@per_state
def _ranked_so_far(fight: Fight) -> dict[UnitId, Ranking]:
    """Unless an effect bears on it, a rank rests on the unit and the options alone."""
    return _rankings(fight if may_change(fight, INITIATIVE, "bonus") else fight.scene.options)


def _ranking(fight: Fight, unit: UnitId) -> Ranking:
    known = _ranked_so_far(fight)
    if (found := known.get(unit)) is None or found.unit is not fight.units[unit]:
        first, *others = (rating(fight, unit, name) for name in ORDER_SKILLS[CONFLICT.of(fight)])
        place = PLACE.of(fight, unit)
        if place.called is not None:
            first = place.called
        elif bonuses := on_initiative(fight, unit, "bonus"):
            first = (first or 0) + total(bonuses, "bonus")
        own = place.seat or (*(each or 0 for each in (first, *others)), -unit)
        found = known[unit] = Ranking(fight.units[unit], first, own)
    return found


def alertness(fight: Fight, unit: UnitId) -> int | None:
    return _ranking(fight, unit).alertness


def rank(fight: Fight, unit: UnitId) -> tuple[int, ...]:
    """Highest first. A mob's numbers count. Rulings: an unknown skill ranks as +0, and the last tie
    goes to whoever was added first."""
    return _ranking(fight, unit).rank


@latest
def _order(fight: Fight) -> list[UnitId]:
    return sorted(fight.standing(), key=lambda unit: _ranking(fight, unit).rank, reverse=True)


def order(fight: Fight) -> list[UnitId]:
    return list(_order(fight))


def places(fight: Fight) -> list[tuple[UnitId, int]]:
    """The order, and then any further activations, each with the number of that turn."""
    units = order(fight)
    return [*((unit, 0) for unit in units), *activations.further_places(fight, units)]


def to_come(fight: Fight) -> list[UnitId]:
    """Those yet to have their turn in this exchange, apart from the one who has it."""
    current = TURN.of(fight).unit
    left = [unit for unit in order(fight) if unit != current and not PLACE.of(fight, unit).acted]
    taken = activations.SO_FAR.of(fight).taken
    return sorted(left, key=lambda unit: taken.get(unit, 0)) if taken else left


def owes(fight: Fight, unit: UnitId) -> bool:
    return PLACE.of(fight, unit).owes


def debt(fight: Fight, unit: UnitId) -> str:
    """What its action is owed to."""
    return "teamwork" if PLACE.of(fight, unit).teamwork else "a rally"


def is_defending(fight: Fight, unit: UnitId) -> bool:
    """Full defence lapses as the unit's turn comes, and holds again if it hands the turn on."""
    turn = TURN.of(fight)
    return PLACE.of(fight, unit).defending and (turn.unit != unit or turn.spent)


def action_blocked(fight: Fight, unit: UnitId) -> str | None:
    turn = TURN.of(fight)
    if turn.unit == unit and turn.spent:
        return f"one action per exchange, and {who(unit)} has taken it"
    return None


def spend_action(fight: Fight, unit: UnitId) -> Fight:
    """An action that is forced out of turn, or taken outside a conflict, costs nothing."""
    if TURN.of(fight).unit != unit:
        return fight
    return PLACE.change(TURN.change(fight, spent=True), unit, acted=True, defending=False)


def give_up_action(fight: Fight, unit: UnitId, *, teamwork: bool = False) -> Fight:
    """The unit's next action: this turn's if it is still to be taken, or else one owed."""
    turn = TURN.of(fight)
    if turn.unit == unit and not turn.spent:
        return spend_action(fight, unit)
    return PLACE.change(fight, unit, owes=True, teamwork=teamwork)


def turn_blocked(fight: Fight, unit: UnitId, *, by_acting: bool) -> str | None:
    turn, place = TURN.of(fight), PLACE.of(fight, unit)
    if turn.unit == unit:
        return None
    if place.acted:
        return f"one action per exchange, and {who(unit)} has had this one's turn"
    if place.owes:
        return f"{who(unit)} owes this action to {debt(fight, unit)}"
    if not by_acting or turn.unit is None:
        return None
    elective = ORDER.of(fight) == "elective"
    if not turn.spent and (turn.moved or not elective):
        return f"it is {who(turn.unit)}'s turn: next passes it, and turn hands it over"
    due = unit if elective else next(u for u in to_come(fight) if not owes(fight, u))
    return None if unit == due else f"{who(due)} comes next in the order"


def give_turn(fight: Fight, unit: UnitId) -> Fight:
    """One who had the turn and did nothing with it is still to come."""
    turn = TURN.of(fight)
    if turn.unit == unit:
        return fight
    if turn.spent or turn.moved:
        fight = finish(fight)
        ahead = to_come(fight) if ORDER.of(fight) == "skill" else []
        for other in ahead:
            if other == unit or not owes(fight, other):
                break
            fight = _skip(fight, other)
    return _begin(fight, unit)


def _begin(fight: Fight, unit: UnitId) -> Fight:
    fight = PLACE.change(fight, unit, acted=False, owes=False)
    return TURN.put(fight, Turn(unit)).begin_turn(unit)


def finish(fight: Fight) -> Fight:
    unit = TURN.of(fight).unit
    if unit is None:
        return fight
    fight = PLACE.change(fight, unit, acted=True, defending=is_defending(fight, unit))
    return TURN.put(fight, Turn()).end_turn(unit)


def _skip(fight: Fight, unit: UnitId) -> Fight:
    cause = "teamwork" if PLACE.of(fight, unit).teamwork else "the rally"
    fight = fight.say(f"{who(unit)} is skipped: this action went to {cause}")
    fight = PLACE.change(fight.begin_turn(unit), unit, acted=True, owes=False, defending=False)
    return fight.end_turn(unit)


def call_next(fight: Fight) -> Fight:
    """Give the turn to the first who is still to come, in a new exchange if there is nobody."""
    while fight.standing():
        if not (left := to_come(fight)):
            fight = new_exchange(fight)
        elif owes(fight, left[0]):
            fight = _skip(fight, left[0])
        else:
            return _begin(fight, left[0])
    return fight


def new_exchange(fight: Fight) -> Fight:
    for unit in fight.units:
        fight = PLACE.change(fight, unit, acted=False)
    return TURN.put(fight, Turn()).begin_round()


def warn_of_unplaced(fight: Fight) -> Fight:
    unplaced = [who(unit) for unit in fight.standing() if alertness(fight, unit) is None]
    if not unplaced or ORDER.of(fight) != "skill":
        return fight
    skill = ORDER_SKILLS[CONFLICT.of(fight)][0].title()
    return fight.warn(f"No {skill} is known for {listed(unplaced)}: init NAME N gives a place")


def arrive(fight: Fight, unit: UnitId) -> Fight:
    """A latecomer acts in this exchange if its place is still to come."""
    current = TURN.of(fight).unit
    if current and ORDER.of(fight) == "skill" and rank(fight, unit) > rank(fight, current):
        return PLACE.change(fight, unit, acted=True)
    return fight


def leave(fight: Fight, unit: UnitId) -> Fight:
    fight = PLACE.change(fight, unit, owes=False, defending=False)
    return TURN.put(fight, Turn()) if TURN.of(fight).unit == unit else fight


def delay_blocked(fight: Fight, unit: UnitId) -> str | None:
    turn = TURN.of(fight)
    if turn.unit == unit and turn.moved and not turn.spent:
        return f"{who(unit)} has moved, so its turn is under way"
    return f"{who(unit)} owes this action to {debt(fight, unit)}" if owes(fight, unit) else None


def step_out(fight: Fight, unit: UnitId) -> Fight:
    fight = TURN.put(fight, Turn()) if TURN.of(fight).unit == unit else fight
    return PLACE.change(fight, unit, acted=True)


def set_acted(fight: Fight, unit: UnitId, acted: bool) -> Fight:
    if TURN.of(fight).unit == unit and acted != PLACE.of(fight, unit).acted:
        if acted:
            return PLACE.change(TURN.put(fight, Turn()), unit, acted=True).end_turn(unit)
        fight = TURN.put(fight, Turn(unit))
    return PLACE.change(fight, unit, acted=acted)


def set_owes(fight: Fight, unit: UnitId, owing: bool) -> Fight:
    if owing == owes(fight, unit):
        return fight
    return give_up_action(fight, unit) if owing else PLACE.change(fight, unit, owes=False)


def reordered(fight: Fight) -> Fight:
    """If the exchange has not truly begun, the turn goes to whoever now comes first."""
    turn = TURN.of(fight)
    if turn.unit is None or turn.spent or turn.moved or fight.waiting:
        return fight
    if any(PLACE.of(fight, u).acted or activations.taken(fight, u) for u in fight.standing()):
        return fight
    return fight if order(fight)[0] == turn.unit else TURN.put(fight, Turn())


class Init(turns.Init, frozen=True):
    """Place a unit in this conflict's order as if its Notice (or Empathy) were this."""

    prepares = True

    result: Annotated[int, Arg(RATING, "The rating to go by")]  # type: ignore[assignment]

    def apply(self, fight: Fight) -> Fight:
        place = replace(PLACE.of(fight, self.unit), called=self.result, seat=())
        at = private(fight, self.unit, f" at {rung(self.result)}")
        fight = fight.say(f"{who(self.unit)} takes a new place in the order{at}")
        return reordered(PLACE.put(fight, self.unit, place))


class Swap(turns.Swap, frozen=True):
    """Swap two places in the order, for the rest of the conflict."""

    prepares = True

    def apply(self, fight: Fight) -> Fight:
        if self.a == self.b:
            raise Blocked("a swap takes two different units")
        for unit, seat in ((self.a, rank(fight, self.b)), (self.b, rank(fight, self.a))):
            fight = PLACE.change(fight, unit, seat=seat)
        fight = fight.say(f"{who(self.a)} and {who(self.b)} swap places")
        turn = TURN.of(fight)
        other = self.b if turn.unit == self.a else self.a if turn.unit == self.b else None
        if other in to_come(fight) and not (turn.spent or turn.moved or fight.waiting):
            return TURN.put(fight, Turn())  # the turn stays with the place
        return reordered(fight)
