"""All that a ruleset or a script may import. The manual's page on it is docs/api.md."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.api.table import Table
from tracker.dice import notation
from tracker.dice.odds import at_least, mean
from tracker.dice.pools import Faces, Numbered
from tracker.engine.commands.damage import Damage, Heal
from tracker.engine.display.formations import squad_formations
from tracker.engine.effects.hit import Hit
from tracker.engine.effects.modifiers import (
    Modifier,
    Modifiers,
    bracketed,
    modifiers,
    total,
    working,
)
from tracker.engine.effects.total_roll import DiceText, TotalRoll
from tracker.engine.errors import Ambiguous, Blocked, Refusal, Unreadable, refuse_if
from tracker.engine.play.targets import best_first
from tracker.engine.ruleset.action import ATTACK, Action, Actor, Arg, Role, Target, Targets
from tracker.engine.ruleset.advice import Advice
from tracker.engine.ruleset.armoury import Armoury
from tracker.engine.ruleset.card import Entry, Section, Topic
from tracker.engine.ruleset.effect import Changeable, Clause, Effect, Price, Situation, when
from tracker.engine.ruleset.fields import Field, Option
from tracker.engine.ruleset.frames import Ask, Decision, Done, Question, Roll, Then
from tracker.engine.ruleset.kinds import (
    ON_OFF,
    UNIT,
    UNITS,
    YES_NO,
    Choice,
    Kind,
    Number,
    Several,
    Text,
    Unknown,
    squad_name,
)
from tracker.engine.ruleset.odds import Odds
from tracker.engine.ruleset.profiles import Beside, Profile, Profiles
from tracker.engine.ruleset.record import Record
from tracker.engine.ruleset.ruleset import Ruleset
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.events import (
    Added,
    Arrived,
    Edited,
    Event,
    FightEnded,
    OptionChanged,
    Removed,
    Restored,
    RoundBegan,
    SessionBegan,
    TurnBegan,
    TurnEnded,
    WentOut,
    Withdrew,
)
from tracker.engine.state.fight import PLAYERS, Fight, Unit
from tracker.engine.text import Tone, UnitId, listed, muted, plural, signed, toned, who
from tracker.engine.turn_orders import AnyOrder, ByInitiative, BySides, side_place
from tracker.engine.view.shapes import Boxes, Counter, Meter, Pips, Row, Slot, Status
from tracker.engine.view.view import View, private, unless_aliased
from tracker.store.encounter import Encounter
from tracker.store.saves import Saves
from tracker.store.steps import Reply

SQUAD = squad_name(empty=True)

__all__ = [
    "ATTACK",
    "ON_OFF",
    "PLAYERS",
    "SQUAD",
    "UNIT",
    "UNITS",
    "YES_NO",
    "Action",
    "Actor",
    "Added",
    "Advice",
    "Ambiguous",
    "AnyOrder",
    "Arg",
    "Armoury",
    "Arrived",
    "Ask",
    "Beside",
    "Blocked",
    "Boxes",
    "ByInitiative",
    "BySides",
    "Changeable",
    "Choice",
    "Clause",
    "Counter",
    "Damage",
    "Decision",
    "DiceText",
    "Done",
    "Edited",
    "Effect",
    "Encounter",
    "Entry",
    "Event",
    "Faces",
    "Field",
    "Fight",
    "FightEnded",
    "Heal",
    "Hit",
    "Kind",
    "Meter",
    "Modifier",
    "Modifiers",
    "Number",
    "Numbered",
    "Odds",
    "Option",
    "OptionChanged",
    "Pips",
    "Price",
    "Profile",
    "Profiles",
    "Question",
    "Record",
    "Refusal",
    "Removed",
    "Reply",
    "Restored",
    "Role",
    "Roll",
    "RoundBegan",
    "Row",
    "Ruleset",
    "Saves",
    "Section",
    "SessionBegan",
    "Several",
    "Sheet",
    "Situation",
    "Slot",
    "Status",
    "Struct",
    "Table",
    "Target",
    "Targets",
    "Text",
    "Then",
    "Tone",
    "Topic",
    "TotalRoll",
    "TurnBegan",
    "TurnEnded",
    "Unit",
    "UnitId",
    "Unknown",
    "Unreadable",
    "View",
    "WentOut",
    "Withdrew",
    "at_least",
    "best_first",
    "bracketed",
    "listed",
    "mean",
    "modifiers",
    "muted",
    "notation",
    "plural",
    "private",
    "refuse_if",
    "replace",
    "side_place",
    "signed",
    "squad_formations",
    "toned",
    "total",
    "unless_aliased",
    "when",
    "who",
    "working",
]
