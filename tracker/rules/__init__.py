"""Finding rulesets and add-ons.

Each package here, `addons` apart, is a ruleset: its `__init__` is only a docstring, whose first
line is its title, and its module `ruleset` holds `RULESET`. Each module in `addons` holds `ADDON`.
"""

import pkgutil
from functools import cache
from importlib import import_module

from tracker.engine.errors import Unreadable
from tracker.engine.rulebook import Rulebook
from tracker.engine.text import listed


def available() -> list[str]:
    found = pkgutil.iter_modules(__path__)
    return sorted(module.name for module in found if module.ispkg and module.name != "addons")


def title(key: str) -> str:
    """A ruleset's name, without the cost of importing its rules."""
    if key not in available():
        return key
    return (import_module(f"{__name__}.{key}").__doc__ or key).splitlines()[0].rstrip(".")


def about(key: str) -> str:
    """A line on how it plays, from below its name."""
    return " ".join((import_module(f"{__name__}.{key}").__doc__ or "").partition("\n")[2].split())


@cache
def load(key: str) -> Rulebook:
    if key not in available():
        raise Unreadable(
            f"there are no rules called {key[:40]}: choose {listed(available(), 'or')}"
        )
    addons = import_module(f"{__name__}.addons")
    return Rulebook(
        import_module(f"{__name__}.{key}.ruleset").RULESET,
        [
            import_module(f"{addons.__name__}.{module.name}").ADDON
            for module in pkgutil.iter_modules(addons.__path__)
        ],
    )
