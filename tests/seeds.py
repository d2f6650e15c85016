"""How much random play a run has. `MUSTER_THOROUGH=1` gives every case all of its seeds."""

import os

from tests.table import OPENINGS

THOROUGH = bool(os.environ.get("MUSTER_THOROUGH"))
EVENINGS = int(os.environ.get("MUSTER_EVENINGS", 3 if THOROUGH else 1))
"""The first is played with the players' dice typed in and the rest rolled, so it has both."""


def share(count, case, among):
    """A seed says whose dice are typed in, and whether the add-ons are on. Like cases deal the
    seeds out between them, so that each seed is played and each case has one."""
    return range(count) if THOROUGH else range(among.index(case) % count, count, len(among))


def of_opening(count, opening):
    """Its share among the openings of its ruleset."""
    ruleset = OPENINGS[opening][0]
    return share(count, opening, [key for key, (own, _) in OPENINGS.items() if own == ruleset])
