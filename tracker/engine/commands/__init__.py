"""The commands of every ruleset."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.action import Action
from tracker.engine.commands import (
    answers,
    campaign,
    editing,
    harm,
    hiding,
    history,
    reserve,
    roster,
    table,
    turns,
)
from tracker.engine.enlisting import NUMBERING
from tracker.engine.frames import Frame
from tracker.engine.slices import Record

COMMON_ACTIONS: Sequence[type[Action]] = (
    turns.Next,
    harm.Damage,
    harm.Heal,
    table.RollDice,
    roster.Add,
    editing.Set,
    editing.SetFight,
    roster.Remove,
    reserve.Enter,
    hiding.Reveal,
    hiding.Hide,
    editing.AddTag,
    editing.Untag,
    table.Note,
    turns.Start,
    turns.End,
    turns.GiveTurn,
    turns.Init,
    turns.Swap,
    answers.Dice,
    answers.Result,
    answers.Done,
    table.AskOdds,
    editing.SetOption,
    table.Undo,
    table.Redo,
    history.Revert,
    history.Rewind,
    history.Replay,
    turns.Session,
    campaign.Party,
    campaign.Keep,
    campaign.Forget,
)
COMMON_FRAMES: Sequence[type[Frame]] = (table.FreeRoll,)
COMMON_RECORDS: Sequence[Record[Any]] = (
    NUMBERING,
    hiding.LURKING,
    history.TAKEN_BACK,
    history.REWOUND,
)
