"""One ruleset with its add-ons and the common commands: all that a fight can be told."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.engine.commands import COMMON_ACTIONS, COMMON_FRAMES, COMMON_RECORDS, COMMON_SHEETS
from tracker.engine.commands.seating import RIGHTS
from tracker.engine.house_rules.module import HOUSE_RULES
from tracker.engine.ruleset.action import Action
from tracker.engine.ruleset.fields import Option
from tracker.engine.ruleset.kinds import ON_OFF, Choice
from tracker.engine.ruleset.ruleset import AddOn, Module, Ruleset
from tracker.engine.state.fight import PLAYERS

DICE = Option(
    "dice",
    Choice(PLAYERS, "auto", "ask"),
    PLAYERS,
    "Whose rolls are typed in: the players', nobody's (auto) or everyone's (ask)",
)


def describe(module: Module) -> str:
    return (module.__doc__ or module.title).splitlines()[0]


class Rulebook:
    def __init__(self, ruleset: Ruleset, addons: Sequence[AddOn] = ()) -> None:
        self.ruleset = ruleset
        self.addons = addons
        self.switches = {
            addon.key: Option(addon.key, ON_OFF, addon.key in ruleset.drives, describe(addon))
            for addon in addons
            if addon.key not in ruleset.needs
        }
        self.all_on = dict.fromkeys(self.switches, True)
        """The options of a fight that has every add-on."""
        everyone: list[Module] = [ruleset, *addons]
        sheets = [*COMMON_SHEETS, *(sheet for m in everyone for sheet in m.sheets)]
        self.sheets = {sheet.key: sheet.shape for sheet in sheets}
        self.aside = {sheet.key: sheet.aside for sheet in sheets if sheet.aside}
        records = [*COMMON_RECORDS, *(record for m in everyone for record in m.records)]
        self.records = {record.key: record.shape for record in records}
        slices = [*records, *sheets]
        self.fleeting: set[tuple[str, ...]] = {path for own in slices for path in own.fleeting}
        self.incidental = {path for own in slices for path in own.incidental}
        frames = [*COMMON_FRAMES, *(frame for m in everyone for frame in m.frames)]
        self.frames = {frame.__struct_config__.tag: frame for frame in frames}
        self._last: tuple[object, tuple[Module, ...]] = (None, ())
        self._verbs: dict[tuple[Module, ...], Mapping[str, type[Action]]] = {}

    def modules(self, options: Mapping[str, Any]) -> tuple[Module, ...]:
        seen, modules = self._last
        if seen is not options:  # asked for every unit of every view
            off = {key for key, s in self.switches.items() if not options.get(key, s.default)}
            on = (addon for addon in self.addons if addon.key not in off)
            modules = (self.ruleset, *on, HOUSE_RULES)
            self._last = (options, modules)
        return modules

    def verbs(self, options: Mapping[str, Any]) -> Mapping[str, type[Action]]:
        """Every verb that can be used now, the ruleset's first."""
        modules = self.modules(options)
        if modules not in self._verbs:
            self._verbs[modules] = self._gather_verbs(modules)
        return self._verbs[modules]

    def _gather_verbs(self, modules: Sequence[Module]) -> dict[str, type[Action]]:
        standing_down = self.ruleset.drives
        own = [a for m in modules if m.key not in standing_down for a in m.actions]
        verbs: dict[str, type[Action]] = {}
        for action in (*own, *COMMON_ACTIONS):
            verbs.setdefault(action.verb, action)
        return verbs

    def options(self) -> list[Option[Any]]:
        options: list[Option[Any]] = [DICE, *self.ruleset.options]
        for addon in self.addons:
            if addon.key in self.switches:
                options.append(self.switches[addon.key])
            options.extend(addon.options)
        return [*options, RIGHTS]
