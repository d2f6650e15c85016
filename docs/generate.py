"""Fill in the manual's generated parts from the declarations: `make docs`."""

import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import click

from tracker import rules
from tracker.cli.main import muster
from tracker.engine.commands import COMMON_ACTIONS
from tracker.engine.house_rules import unit_notes
from tracker.engine.house_rules.module import ACTIVATIONS
from tracker.engine.ruleset import common_fields
from tracker.engine.ruleset.action import Action, summary, usage
from tracker.engine.ruleset.fields import Field
from tracker.engine.ruleset.ruleset import Module
from tracker.engine.state.fight import Fight
from tracker.engine.text import capitalised
from tracker.rules.genesys.characters import injuries
from tracker.rules.genesys.combat.criticals import severity
from tracker.ui.panes.actions import ActionsPane
from tracker.ui.panes.card import CardPane
from tracker.ui.panes.counters import CountersPane
from tracker.ui.panes.log import LogPane
from tracker.ui.panes.map import MapPane
from tracker.ui.panes.rows import RowsPane
from tracker.ui.screens.gm_keys import GmKeys
from tracker.ui.screens.launcher import FightsPane, Launcher
from tracker.ui.seat.screen import SeatScreen
from tracker.ui.toolkit import keys
from tracker.ui.toolkit.pane import Pane

COMMON_FIELDS = (*common_fields.LEADING, *common_fields.TRAILING, unit_notes.FIELD, ACTIVATIONS)
DOCS = Path(__file__).parent
BLOCK = re.compile(r"(<!-- ([\w-]+) -->\n?).*?(<!-- /\2 -->)", re.DOTALL)
SETTING = re.compile(r" \[([\w+-]+=\S+)\]")
WORTH_FOLDING = 80
"""How many characters of repeats settings must save, to stand once under the table."""
SPEND = "spend "
MAP_ACTIONS = ("terrain", "door", "label", "map")
"""The map's own page has them, for every ruleset that has a map."""


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    whole = [header, ["---"] * len(header), *lines]
    return "".join(f"| {' | '.join(line)} |\n" for line in whole) if lines else ""


def grouped(rows: Iterable[Sequence[str]]) -> Iterator[Sequence[str]]:
    """A first cell that repeats the one above is left blank."""
    for first, alike in groupby(rows, key=itemgetter(0)):
        yield from ((first * (not place), *row[1:]) for place, row in enumerate(alike))


def tables(*several: str) -> str:
    return "\n".join(filter(None, several))


def code(text: str) -> str:
    return text and f"`{text}`"


def actions(listed: Sequence[type[Action]]) -> str:
    """Settings that several commands have in common stand once, under the table."""
    takers: dict[str, list[str]] = {}
    for action in listed:
        for setting in SETTING.findall(usage(action)):
            takers.setdefault(setting, []).append(action.verb)
    shared: dict[tuple[str, ...], list[str]] = {}
    for setting, verbs in takers.items():
        shared.setdefault(tuple(verbs), []).append(setting)
    shared = {
        verbs: own
        for verbs, own in shared.items()
        if len(verbs) > 2 and (len(verbs) - 1) * len(" ".join(own)) >= WORTH_FOLDING
    }
    folded = {setting for own in shared.values() for setting in own}

    def shape(action: type[Action]) -> str:
        return SETTING.sub(lambda found: "" if found[1] in folded else found[0], usage(action))

    rows = ((code(each.key), code(shape(each)), summary(each)) for each in listed)
    also = (
        (", ".join(map(code, verbs)), ", ".join(map(code, own))) for verbs, own in shared.items()
    )
    return tables(
        table(("Key", "Command", "What it does"), rows), table(("These", "Also take"), also)
    )


def spends() -> str:
    """The page says once that a Triumph or a Despair will pay instead, and how to ask for that."""

    def row(spend: type[Action]) -> tuple[str, str, str]:
        cost, colon, effect = summary(spend).partition(": ")
        if not colon:
            cost, effect = "What you say", cost
        shape = re.sub(r" \[pay=\S+\]", "", usage(spend)).removeprefix(SPEND)
        cost = re.sub(",? or a (Triumph|Despair)", "", cost)
        return code(shape), cost, capitalised(effect).removesuffix(".")

    listed = (each for each in rules.load("genesys").ruleset.actions if each.verb.startswith(SPEND))
    return table(("`spend`", "Cost", "Effect"), map(row, listed))


def map_actions() -> str:
    return actions([a for a in rules.load("skirmish").ruleset.actions if a.verb in MAP_ACTIONS])


def fields(title: str, listed: Iterable[Field]) -> str:
    """Fields that mean the same, as skills do, share a row."""
    alike: dict[tuple[str, str], list[Field]] = {}
    for each in listed:
        meaning = re.sub("(?<= in )[A-Z].*", "each of these", each.help)
        meaning = re.sub(r"^Its [a-z ]+ consequence", "Its consequence of that kind", meaning)
        alike.setdefault((each.kind.hint, meaning), []).append(each)
    rows = (
        (", ".join(code(each.name) for each in own), code(hint), said if own[1:] else own[0].help)
        for (hint, said), own in alike.items()
    )
    return table((title, "Takes", "Meaning"), rows)


def seat_rights() -> str:
    rows = []
    for ruleset in (rules.load(each).ruleset for each in rules.built_in()):
        granted = [
            f"{', '.join(map(code, verbs.split()))}: {', '.join(arguments.split())}"
            for verbs, arguments in ruleset.players_arguments.items()
        ]
        rows.append((ruleset.title, "<br>".join(granted), ", ".join(map(code, ruleset.gms_verbs))))
    return table(("Rules", "A seat may also give", "Only the GM sends"), (r for r in rows if r[1]))


def module_tables(key: str) -> str:
    """Those of a ruleset, or of an add-on as a ruleset that does not drive it has it."""
    books = [rules.load(each) for each in rules.available()]
    found: list[tuple[Module, Fight]] = [
        (module, Fight(book))
        for book in books
        for module in (book.ruleset, *book.addons)
        if module.key == key and key not in book.ruleset.drives
    ]
    module, fight = found[0]
    options = (
        (code(field.name), code(field.kind.hint), code(field.shown(fight)), field.help)
        for field in (option.field for option in module.options)
    )
    own = [a for a in module.actions if a.verb not in MAP_ACTIONS and not a.verb.startswith(SPEND)]
    return tables(
        actions(own),
        fields("Field of a unit", module.fields(fight)),
        fields("Field of `set fight`", module.fight_fields(fight)),
        table(("Option", "Takes", "Default", "Meaning"), options),
    )


def effect_tables() -> str:
    """What an effect can say in each ruleset."""
    fights = [Fight(book) for book in map(rules.load, rules.available()) if book.ruleset.changes]
    changes = (
        (fight.rules.title, code(name), each.help)
        for fight in fights
        for name, each in fight.rules.changes.items()
    )
    words = (
        (
            fight.rules.title,
            " ".join(code(w) for sort, ws in known.items() if sort != "skill" for w in ws)
            + (", and any skill" if "skill" in known else ""),
        )
        for fight in fights
        if (known := fight.rules.on_words(fight))
    )
    return tables(
        table(("Rules", "Change", "Meaning"), grouped(changes)),
        table(("Rules", "Words for `on`"), words),
    )


def shipped(key: str, kind: str) -> str:
    """A ruleset's rows of one kind of effect."""
    fight = Fight(rules.load(key))
    kinds = (kind, "trait") if kind == "quality" else (kind,)
    rows = ((each.name, each.text) for each in fight.rules.effects(fight) if each.kind in kinds)
    return table((kind.title(), "What it does"), rows)


def genesys_criticals() -> str:
    spans = {"once": "Once", "turn": "Next turn", "check": "Next check", "healed": "Until healed"}
    lows = [1, *(band.most + 1 for band in injuries.TABLE)]
    rows = (
        (
            f"{low}+" if band is injuries.TABLE[-1] else f"{low}-{band.most}",
            *(severity(low).title(), band.label, band.text, spans[band.lasts]),
        )
        for low, band in zip(lows, injuries.TABLE, strict=False)
    )
    return table(("Total", "Severity", "Injury", "Effect", "Lasts"), rows)


def key_table(owners: dict[str, type]) -> str:
    rows = (
        (where, " ".join(map(code, each.spelt.split())), each.help)
        for where, owner in owners.items()
        for each in keys.keys_of(owner)
        if owner is Pane or each not in keys.keys_of(Pane)
    )
    return table(("Where", "Key", "What it does"), grouped(rows))


def program() -> str:
    def shape(name: str, command: click.Command) -> str:
        own = [p for p in command.params if p.name not in ("saves", "theme", "ascii")]
        arguments = command.collect_usage_pieces(click.Context(command))[1:]
        options = [f"[{p.opts[-1]}]" for p in own if isinstance(p, click.Option) and not p.hidden]
        return " ".join(["muster", name, *arguments, *options])

    rows = (
        (code(shape(name, command)), " ".join((command.help or "").split("\n\n")[0].split()))
        for name, command in muster.every_command().items()
    )
    return table(("Command", "What it does"), rows)


def source(module: str, name: str) -> str:
    """A part of the manual's worked example."""
    part = getattr(import_module(f"tracker.rules.plain.{module}"), name)
    return f"```python\n{inspect.getsource(part)}```\n"


def conditions(key: str) -> str:
    fight = Fight(rules.load(key))
    return table(("Condition", "Does"), ((e.name, e.text) for e in fight.rules.effects(fight)))


def block(name: str, page: Path) -> str:
    if name.startswith("source-"):
        return source(*name.split("-")[1:])
    panes = {
        "Anywhere": GmKeys,
        "Any pane": Pane,
        "Panes 1 to 3": RowsPane,
        "Counters": CountersPane,
        "Actions": ActionsPane,
        "Dice log": LogPane,
        "Map": MapPane,
        "The card": CardPane,
    }
    return {
        "commands": lambda: module_tables(page.stem),
        "common-commands": lambda: actions(COMMON_ACTIONS),
        "common-fields": lambda: fields("Field", COMMON_FIELDS),
        "conditions": lambda: conditions(page.stem),
        "effects": effect_tables,
        "genesys-conditions": lambda: shipped("genesys", "condition"),
        "genesys-criticals": genesys_criticals,
        "genesys-qualities": lambda: shipped("genesys", "quality"),
        "genesys-spends": spends,
        "genesys-talents": lambda: shipped("genesys", "talent"),
        "keys": lambda: key_table(panes),
        "launcher-keys": lambda: key_table({"The list": FightsPane, "Anywhere": Launcher}),
        "map-commands": map_actions,
        "program": program,
        "seat-keys": lambda: key_table({"A seat": SeatScreen}),
        "seat-rights": seat_rights,
    }[name]()


def filled(page: Path) -> str:
    def fill(found: re.Match[str]) -> str:
        return f"<!-- {found[2]} -->\n{block(found[2], page)}{found[3]}"

    return BLOCK.sub(fill, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    from docs.take_pictures import take_all

    for each in DOCS.glob("*.md"):
        each.write_text(filled(each), encoding="utf-8")
    take_all()
