"""The house rules as a module, which every fight has after its ruleset and add-ons."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tracker.engine.effects import bars, catalogue, wording
from tracker.engine.effects.uses import powers_of, readiness
from tracker.engine.house_rules import copying, counters, formations, lore, turn_keeping, unit_notes
from tracker.engine.ruleset import activations
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.effect import CONDITION, Price
from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.kinds import Number
from tracker.engine.ruleset.ruleset import Module
from tracker.engine.state.events import Event
from tracker.engine.state.fight import Fight
from tracker.engine.text import Tone, UnitId, muted, toned
from tracker.engine.view.shapes import Counter, Status
from tracker.engine.view.view import View

ACTIVATIONS = Field(
    "activations",
    Number(1, activations.MOST),
    "Its turns in a round. Further ones come after everyone's first",
    get=lambda fight, unit: activations.ACTIVATIONS.of(fight, unit).count,
    put=activations.set_count,
    lasting=True,
)


class HouseRules(Module):
    """The GM's own effects, counters and notes"""

    key = "house-rules"
    title = "House rules"

    def fields(self, fight: Fight) -> Sequence[Field]:
        """A ruleset's own field of the same name prevails."""
        ours = [*counters.unit_fields(fight), unit_notes.FIELD, *lore.FIELDS]
        ours += [ACTIVATIONS] if fight.rules.ends_turns else []
        ours += [formations.FIELD] if formations.written(fight) else []
        taken = {field.name for field in fight.rules.fields(fight)}
        return [field for field in ours if field.name not in taken]

    def fight_fields(self, fight: Fight) -> Sequence[Field]:
        return counters.fight_fields(fight)

    def hear(self, fight: Fight, event: Event) -> Fight:
        return turn_keeping.hear(fight, event)

    def veto(self, fight: Fight, action: Action) -> str | None:
        return bars.veto(fight, action)

    def prices(self, fight: Fight) -> Mapping[str, Price]:
        return counters.prices(fight)

    def fault(self, fight: Fight) -> str | None:
        if any(unit not in fight.standing() for unit in activations.SO_FAR.of(fight).delayed):
            return "a unit that is not in the fight would be waiting to step in"
        return None

    def bring(
        self, fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool
    ) -> Fight:
        return copying.bring(fight, source, ids, fresh=fresh)

    def reminders(self, fight: Fight) -> Iterable[str]:
        return activations.reminders(fight)

    def counters(self, fight: Fight, unit: UnitId) -> Iterable[Counter]:
        return counters.shown(fight, unit) if counters.DEFINED.key in fight.records else ()

    def fight_counters(self, fight: Fight) -> Iterable[Counter]:
        return counters.shown(fight)

    def statuses(self, view: View, unit: UnitId) -> Iterable[Status]:
        if activations.is_delayed(view.fight, unit):
            return (Status("waiting", Tone.ACCENT),)
        if not (view.fight.live or view.players):
            return (Status("surprised"),) * activations.ACTIVATIONS.of(view.fight, unit).surprised
        return ()

    def notes(self, fight: Fight, unit: UnitId) -> Iterable[str]:
        yield from _effects(fight, unit)
        yield from filter(None, unit_notes.NOTES.of(fight, unit).text.split("\n"))


def _effects(fight: Fight, unit: UnitId) -> Iterator[str]:
    """The ruleset speaks of its own talents and formations."""
    for carried in catalogue.carried(fight, unit):
        effect = carried.effect
        if (
            effect.kind != CONDITION
            and catalogue.key(effect.name) not in catalogue.known(fight).own
        ):
            continue
        state = readiness(fight, powers_of(unit, carried))
        does = muted(wording.what_it_does(fight, effect, carried.rank))
        yield " ".join([toned(carried.title, Tone.ACCENT), does, *state])


HOUSE_RULES = HouseRules()
