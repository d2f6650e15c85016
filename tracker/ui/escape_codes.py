"""What a slow link needs done to the bytes that it brings."""

import re

_PASTE = r"\x1b\[200~.*?(?:\x1b\[201~|\Z)"
_SEQUENCE = (
    r"\[(?:\[[A-E]|[0-?]*[ -/]*(?:[@-~]|\Z))|O[A-DFHMP-Sj-y]|[\]P^_][^\x1b\x07]*(?:\x07|\x1b\\)"
)
"""What follows Esc in a terminal's own key, report or string. Muster has no key with Alt."""
_ESCAPES = re.compile(rf"({_PASTE}|\x1b(?:{_SEQUENCE}|\Z))|\x1b", re.DOTALL)
_ESCAPE_KEY = "\x1b[27u"


def parted(typed: str) -> str:
    """With each Esc that another key has caught up with spelt as a key of its own. Textual would
    drop it, and the keys meant for the panes would go into the form that it was to close."""
    return _ESCAPES.sub(lambda found: found[1] or _ESCAPE_KEY, typed)
