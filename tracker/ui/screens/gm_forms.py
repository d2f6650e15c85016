"""Which form a verb opens on the GM's screen."""

from tracker.engine.commands.roster import Add
from tracker.engine.commands.setting import Set
from tracker.engine.commands.tags import AddTag
from tracker.engine.effects import defining
from tracker.engine.house_rules import counter_command
from tracker.engine.play import forms
from tracker.engine.ruleset.action import Action
from tracker.engine.text import UnitId
from tracker.ui.prompts.add_form import AddForm
from tracker.ui.prompts.choice_form import ChoiceForm
from tracker.ui.prompts.host import OfferHost
from tracker.ui.prompts.sheet_form import SheetForm
from tracker.ui.prompts.tag_form import DefinitionForm, TagForm
from tracker.ui.toolkit.prompt import Prompt


def for_verb(host: OfferHost, action: type[Action], selected: UnitId | None) -> Prompt | None:
    """None if there is nothing to ask."""
    if issubclass(action, Add):
        return AddForm(host, action)
    if action is Set and selected:
        return SheetForm(host, selected)
    if action is AddTag and selected:
        return TagForm(host, selected)
    if action is defining.Define or action is counter_command.Define:
        return DefinitionForm(host, action(""), selected)
    asks = any(box.asked for box in forms.boxes(host.encounter.fight, action, selected))
    return ChoiceForm(host, action, selected) if asks else None
