"""The game as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from tracker import api
from tracker.api import Entry, Fight, UnitId, View
from tracker.rules.plain import attack, conditions, sheet
from tracker.rules.plain.advice import ranking
from tracker.rules.plain.sheet import SHEET

INITIATIVE = api.Option("initiative", api.DiceText(), "1d20", "The roll for initiative")
ORDER = api.Option(
    "order",
    api.Choice("high", "low", "sides", "elective"),
    "high",
    "The highest or the lowest roll goes first, each side goes whole, or anyone goes next",
)
DOWN = api.Topic("down", "condition", "A PC at 0 hp. You decide what follows; healing ends it.")


class Plain(api.ByInitiative):
    """Hit points and defence, with your own dice"""

    key = "plain"
    title = "Any other game"
    sheets = (SHEET,)
    frames = (attack.AttackRoll, attack.Doubt, attack.DamageRoll, attack.Wound)
    actions = (attack.Attack, attack.Hits, attack.Damage, attack.Heal)
    options = (INITIATIVE, ORDER, attack.CHECK)
    changes = conditions.CHANGES
    on_limits = MappingProxyType({"rolls": ("attack",)})
    players_arguments = MappingProxyType({"attack": "result damage"})
    everyday = ("attack", "heal")
    stand_ins = sheet.STAND_INS

    def fields(self, fight: Fight) -> Sequence[api.Field]:
        return sheet.FIELDS

    def rolls_initiative(self, fight: Fight) -> bool:
        return ORDER.of(fight) in ("high", "low")

    def initiative_dice(self, fight: Fight, unit: UnitId) -> str:
        return INITIATIVE.of(fight)

    def initiative_bonus(self, fight: Fight, unit: UnitId) -> int | None:
        return SHEET.of(fight, unit).init_bonus

    def place(self, fight: Fight, unit: UnitId) -> tuple[int, ...]:
        if not self.rolls_initiative(fight):
            return api.side_place(fight, unit) if ORDER.of(fight) == "sides" else ()
        highest_first, tiebreak = super().place(fight, unit)
        return highest_first if ORDER.of(fight) == "high" else -highest_first, tiebreak

    def hear(self, fight: Fight, event: api.Event) -> Fight:
        if isinstance(event, api.TurnBegan):
            fight = SHEET.change(fight, event.unit, made=0)
        return super().hear(fight, event)

    def advice(self, fight: Fight, action: api.Action) -> api.Advice:
        return ranking.advise(fight, action)

    def effects(self, fight: Fight) -> Sequence[api.Effect]:
        return conditions.CONDITIONS

    def traits(self, fight: Fight, unit: UnitId) -> str:
        return SHEET.of(fight, unit).traits

    def prices(self, fight: Fight) -> Mapping[str, api.Price]:
        pay = api.Price(lambda f, u, n: sheet.gain(f, u, -n), lambda f, u: SHEET.of(f, u).hp)
        return {"hp": pay}

    def squad(self, fight: Fight, unit: UnitId) -> str | None:
        return SHEET.of(fight, unit).squad or None

    def bring(
        self, fight: Fight, source: Fight, ids: Mapping[UnitId, UnitId], *, fresh: bool
    ) -> Fight:
        for old, new in ids.items():
            own = SHEET.of(source, old)
            fight = SHEET.put(
                fight, new, api.replace(own, hp=own.max_hp, taken=0, made=0) if fresh else own
            )
        return fight

    def counters(self, fight: Fight, unit: UnitId) -> Iterable[api.Counter]:
        return (sheet.counter(fight, unit),)

    def statuses(self, view: View, unit: UnitId) -> Iterable[api.Status]:
        is_down = sheet.is_down(view.fight, unit) and not view.fight.units[unit].out
        return (api.Status(DOWN.name, api.Tone.DANGER),) if is_down else ()

    def topics(self, fight: Fight) -> Iterable[api.Topic]:
        return (DOWN,)

    def formations(self, view: View) -> Iterable[api.Row]:
        return api.squad_formations(view)

    def card(self, view: View, unit: UnitId) -> Iterable[api.Section]:
        fight, own = view.fight, SHEET.of(view.fight, unit)
        shown = {field.name: field.shown(fight, unit) for field in sheet.FIELDS}
        hp = Entry("HP", f"{shown['hp']}/{shown['max-hp']}", field="hp")
        defence = Entry("Defence", shown["defence"], field="defence")
        speed = Entry("Initiative", api.signed(own.init_bonus), field="init-bonus")
        yield api.Section("Figures", (hp, defence, speed), inline=True)
        check = f"{attack.CHECK.of(fight)} {api.signed(own.bonus)}"

        def strike() -> api.Action | None:
            return next(iter(attack.Attack.offer(fight, unit)), None)

        name = f"Attack x{own.attacks}" if own.attacks > 1 else "Attack"
        blow = Entry(name, check, f"damage {shown['damage']}", "bonus", strike)
        yield api.Section("Attack", (blow,))


RULESET = Plain()
