"""What is wrong with a ruleset, found as it loads and not in the middle of a fight."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tracker.engine.commands import COMMON_ACTIONS, COMMON_FRAMES, COMMON_RECORDS, COMMON_SHEETS
from tracker.engine.commands.roster import Add
from tracker.engine.rulebook import Rulebook
from tracker.engine.ruleset.action import Action, params
from tracker.engine.ruleset.common_fields import unit_fields
from tracker.engine.ruleset.frames import Frame
from tracker.engine.ruleset.record import Record
from tracker.engine.ruleset.ruleset import Ruleset
from tracker.engine.ruleset.sheet import Sheet
from tracker.engine.state.fight import Fight, Scene

SCREEN_KEYS = frozenset("123456789jkqz/:?!@*%&-= ")
LISTS = {"sheets": Sheet, "records": Record, "actions": Action, "frames": Frame}


def malformed(ruleset: object) -> Iterator[str]:
    """What would keep a `Rulebook` from being made of it."""
    if not isinstance(ruleset, Ruleset):
        is_class = isinstance(ruleset, type) and issubclass(ruleset, Ruleset)
        yield "it is a class, and not an instance of one" if is_class else "it is not a Ruleset"
        return
    for name in ("key", "title"):
        if not isinstance(getattr(ruleset, name, None), str):
            yield f"it has no {name}"
    for name, kind in LISTS.items():
        if not isinstance(listed := getattr(ruleset, name), tuple | list):
            yield f"its {name} are not a tuple"
            continue
        for each in listed:
            is_subclass = isinstance(each, type) and issubclass(each, kind)
            if not (is_subclass if kind in (Action, Frame) else isinstance(each, kind)):
                yield f"its {name} hold {each!r:.60}, which is no {kind.__name__}"
            elif kind is Action and not hasattr(each, "verb"):
                yield f"its action {each.__name__} has no verb"


def clashes(book: Rulebook) -> Iterator[str]:
    """These take no time to find, so they are sought in every ruleset."""
    ruleset = book.ruleset
    everyone = [ruleset, *book.addons]
    unknown = {*ruleset.drives, *ruleset.needs} - {addon.key for addon in book.addons}
    yield from (f"it asks for the add-on {key}, and there is none" for key in sorted(unknown))
    yield from _twice("verb", (action.verb for action in ruleset.actions))
    verbs = book.verbs(book.all_on)
    holders = {action.key: action.verb for action in COMMON_ACTIONS if action.key}
    for action in (action for action in verbs.values() if action.key):
        if action.key in SCREEN_KEYS:
            yield f"{action.verb} has the key {action.key!r}, which the screen uses"
        elif (holder := holders.setdefault(action.key, action.verb)) != action.verb:
            yield f"{action.verb} and {holder} both have the key {action.key!r}"
    yield from _twice("option", (option.name for option in book.options()))
    sheets = [*COMMON_SHEETS, *(sheet for module in everyone for sheet in module.sheets)]
    yield from _twice("sheet", (sheet.key for sheet in sheets))
    records = [*COMMON_RECORDS, *(record for module in everyone for record in module.records)]
    yield from _twice("record", ["fight", "waiting", *(record.key for record in records)])
    frames = [*COMMON_FRAMES, *(frame for module in everyone for frame in module.frames)]
    yield from _twice("frame tag", (str(frame.__struct_config__.tag) for frame in frames))
    for frame in _frames_beside(ruleset):
        if frame not in frames:
            yield f"its frame {frame.__name__} is not listed in frames, so it could not be loaded"


def omissions(book: Rulebook) -> Iterator[str]:
    """These take a moment. Muster's own rulesets are spared them, since its tests have looked."""
    rules = type(book.ruleset)
    if rules.acted is Ruleset.acted or rules.set_acted is Ruleset.set_acted:
        yield "it has no turn order: subclass one, such as AnyOrder, or define acted and set_acted"
    for action in book.ruleset.actions:
        if action.apply is Action.apply:
            yield f"{action.verb} has no apply"
        try:
            yield from _twice(f"argument of {action.verb}", (each.name for each in params(action)))
        except (AttributeError, NameError):
            yield f"an argument of {action.verb} is not annotated with Arg"
    fight = Fight(book, Scene(options=book.all_on))
    yield from _twice("field", (field.name for field in unit_fields(fight)))
    Add(("Anyone",)).assumed(fight)  # it raises whatever adding a unit would


def _twice(what: str, names: Iterable[str]) -> Iterator[str]:
    return (f"the {what} {name} is declared twice" for name, n in Counter(names).items() if n > 1)


def _frames_beside(ruleset: Ruleset) -> Iterator[type[Frame]]:
    """Those of its package, or of its lone module, that are not just the bases of others."""
    module = type(ruleset).__module__
    home = f"{module.rpartition('.')[0] or module}."
    found = Frame.__subclasses__()
    while found:
        frame = found.pop()
        found += (heirs := frame.__subclasses__())
        if not heirs and f"{frame.__module__}.".startswith(home):
            yield frame
