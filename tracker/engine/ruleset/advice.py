"""How much an action is worth doing, and why."""

from msgspec import Struct

SECOND_WAVE = 110
START_OR_END = 100
PASSING = 0
NOT_ADVISED = -1
LAST_OF_ALL = -1000


class Advice(Struct, frozen=True):
    """Offers are ranked by `score`; `next` scores 0, so below that is not worth doing."""

    score: float = NOT_ADVISED
    why: str = ""
