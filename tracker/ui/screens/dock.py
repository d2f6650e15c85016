"""The GM's bottom lines at rest: what presses, and the keys for these rules and this moment."""

from collections.abc import Iterator, Sequence

from tracker.engine.commands.history import REWOUND, Replay
from tracker.engine.display import panes
from tracker.engine.play.performing import waiting_text
from tracker.engine.state.fight import Fight, Stage
from tracker.engine.text import Span, Tone
from tracker.engine.view.view import View
from tracker.store.encounter import Encounter
from tracker.ui.toolkit import draw, keys
from tracker.ui.toolkit.draw import Spans

Pair = tuple[str, str]

LIVE_HINTS = (("n", "next"), ("d", "damage"), ("t", "condition"))
LATER_HINTS = (("e", "sheet"), ("+", "add"), ("r", "roll"))
SETUP_HINTS = (
    ("+", "add"),
    ("n", "start"),
    ("*", "library"),
    ("e", "sheet"),
    ("%", "forecast"),
    ("O", "house rules"),
)
ENDED_HINTS = (("e", "sheet"), ("q", "leave"))
STAGE_HINTS = {Stage.SETUP: SETUP_HINTS, Stage.LIVE: LIVE_HINTS, Stage.ENDED: ENDED_HINTS}
LAST_HINTS = (("u", "undo"), (":", "command"), ("?", "help"))


def lines(said: Sequence[Spans], pairs: Sequence[Pair], width: int) -> list[Spans]:
    """Two of text and one of keys. A line that the text leaves has the keys that did not fit."""
    if len(said) == 1:
        said = [line[1:] for line in draw.abridged(said[0], width - 2, 2)]
    hints = keys.hints([*pairs, *LAST_HINTS], width, keep=len(LAST_HINTS))
    more = keys.hints(pairs[len(hints) // 2 - len(LAST_HINTS) :], width)
    told = [[Span(" "), *line] for line in said[:2]] or [[]]
    return [*[*told, more][:2], hints]


def pressing(encounter: Encounter, view: View) -> Spans:
    fight = view.fight
    if fight.waiting:
        said = view.spans(f"Waiting: {waiting_text(fight)}")
        hint = [Span(keys.spelt("escape"), Tone.ACCENT), Span(" answers it  ", Tone.MUTED)]
        return [*hint, *draw.retoned(said, Tone.WARNING, Tone.PLAIN)]
    if steps := REWOUND.of(fight).steps:
        label = f"replays {encounter.past.named(steps[0])}, 1 of {len(steps)}"
        return keys.hints([(Replay.key, f"{label} · :replay skip, or drop")], draw.FAR)
    reminders = [view.spans(text) for text in panes.reminders(fight)]
    return draw.retoned(draw.joined(reminders, " · "), Tone.WARNING, Tone.PLAIN)


def hinted(fight: Fight, own: Sequence[Pair], card: str) -> list[Pair]:
    """`own` are the focused pane's, and `card` is the key for a card that is out of sight."""
    first, second, *rest = STAGE_HINTS[fight.scene.stage]
    pairs = [*own, first, second, *([(card, "card")] if card else []), *rest]
    pairs += [*_of_the_rules(fight), *(LATER_HINTS if fight.live else ())]
    once = dict(reversed(pairs))
    return [(key, once[key]) for key in dict.fromkeys(key for key, _ in pairs)]


def _of_the_rules(fight: Fight) -> Iterator[Pair]:
    verbs = fight.verbs
    actions = (verbs[verb] for verb in fight.rules.hinted(fight) if verb in verbs)
    return ((action.key, action.verb) for action in actions if action.key)
