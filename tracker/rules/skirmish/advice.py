"""What a shot is worth.

A Rally gives back more than most shots take, so fire that is spread around achieves nothing. The
advice is to break a unit, and then to keep firing at it.
"""

from functools import lru_cache

from tracker.rules.skirmish import shot as shots
from tracker.rules.skirmish.shot import Shot


def _ruin(left: int, death: int) -> float:
    """How far gone a unit is. The last points count for most."""
    return 2 if left <= death else 1 / (left - death)


@lru_cache(maxsize=1 << 14)
def worth(shot: Shot, left: int, death: int) -> float:
    """Against a target that has `left` Composure, and dies at `death`."""
    after = sum(_ruin(left - loss, death) * float(c) for loss, c in shots.spread(shot).items())
    return after - _ruin(left, death)
