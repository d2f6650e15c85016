"""Where the panes go: a pure function of the room, and of what each pane would like.

Each size of window has a few plans. The one that hides least is taken, and the first wins a tie.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import accumulate, product
from typing import Protocol

from textual.geometry import Region

from tracker.engine.state.fight import Fight

FRAME = 2
LEAST = 5
THREE_COLUMNS = 110
FOUR_COLUMNS = 170
TALL = 40
"""With this many rows, even a narrow window has every pane in sight."""
CARD_IN_SIGHT = 28
SLACK = 2
"""The blank rows that a pane may keep while another hides some."""

SHARED = (("Squads", "Counters"), ("Map", "Initiative", "Formations"), ("Log", "Card"))
"""In a small window each of these groups has one place, and shows its pane last called for."""

APPETITE = {"Map": 8, "Squads": 6, "Card": 4, "Actions": 3, "Log": 2, "Formations": 2}
"""When rows are short, how many a pane gets for each that the others get."""
FOCUSED = 8
GROWTH = {"Formations": 4, "Actions": 4, "Card": 2, "Target": 2, "Initiative": 2}
"""Shares of the spare rows. These panes may grow in the middle of a roll, when none can move."""
NARROWEST = {"Map": 0, "Initiative": 26, "Formations": 28, "Counters": 28, "Squads": 42, "Log": 32}
USUAL_NARROWEST = 36
FIRM = (("Map", "Counters"), ("Map",))
"""The panes that have their whole width before any other has more than its least."""
MAPS_SHARE = 0.42
"""The most of the width that the map takes, so as to be whole in its smallest squares."""
WORTH_A_MOVE = 6
"""How much less a later plan must hide, in rows times appetite."""

Column = tuple[int, Sequence[str]]
"""A width, and the panes from the top down."""
Plan = Sequence[Sequence[str]]
Places = dict[str, Region]


def _plans(*sketches: str) -> list[Plan]:
    return [[column.split() for column in sketch.split("|")] for sketch in sketches]


TWO = _plans("Squads Counters Card Log | Map Initiative Formations Actions")
TWO_TALL = _plans(
    "Squads Counters Card | Map Initiative Formations Actions Log",
    "Squads Counters Card Log | Map Initiative Formations Actions",
    "Squads Formations Counters Card | Map Initiative Actions Log",
)
THREE = _plans(
    "Map Initiative Formations Counters | Squads Card | Actions Log",
    "Map Initiative Formations | Squads Counters Card | Actions Log",
    "Map Initiative Formations Card | Squads Counters | Actions Log",
    "Map Initiative Counters | Squads Formations Card | Actions Log",
)
FOUR = _plans(
    "Map Initiative Formations Counters | Squads Card | Actions Target | Log",
    "Map Initiative Formations | Squads Counters Card | Actions Target | Log",
    "Map Initiative Formations | Squads Counters | Card Target | Actions Log",
    "Map Initiative Formations | Squads | Counters Card Target | Actions Log",
)
PLAYERS_TWO = _plans(
    "Squads Counters | Map Formations Initiative Log",
    "Squads Counters Initiative | Map Formations Log",
    "Squads Formations Counters | Map Initiative Log",
    "Squads Counters | Map Formations Log",
    "Squads Log | Map Formations Initiative Counters",
    "Squads | Map Formations Counters Log",
    "Squads | Map Formations Initiative Log",
    "Squads | Map Formations Log",
    "Squads | Map Formations Initiative",
    "Squads Log | Map Formations",
)
PLAYERS_THREE = _plans(
    "Map Formations Initiative | Squads Counters Card | Log",
    "Map Formations Initiative | Squads Counters | Card Log",
    "Map Formations | Squads Counters Card | Initiative Log",
    "Map Formations Counters | Squads Card | Initiative Log",
    "Map Initiative | Squads Formations Card | Counters Log",
    "Map Initiative Formations | Squads Counters Log",
)


class Wanting(Protocol):
    def want_rows(self, columns: int) -> int: ...
    def want_width(self) -> int: ...


Panes = Mapping[str, Wanting]
Heights = Callable[[str, int], int]
"""The height that would show all of a pane at some width, with its frame."""


def sharing(name: str) -> Sequence[str]:
    return next((group for group in SHARED if name in group), (name,))


def most_telling(fight: Fight) -> str:
    """The pane that is fed first while nobody has asked for another, if any is."""
    if fight.ended:
        return "Initiative"  # it holds the outcome
    return "Formations" if fight.rules.situation_leads else ""


def has_target(room: Region) -> bool:
    return room.width >= FOUR_COLUMNS and room.height >= CARD_IN_SIGHT


def in_sight(room: Region, recent: Sequence[str]) -> list[str]:
    """The panes that there is room for. `recent` has all that exist, last focused first."""
    is_wide = room.width >= THREE_COLUMNS
    if room.height >= (CARD_IN_SIGHT if is_wide else TALL):
        return list(recent)
    places = {
        name if is_wide and name not in SHARED[-1] else sharing(name): name
        for name in reversed(recent)
    }
    return list(places.values())


def arrange(room: Region, panes: Panes, focused: str = "") -> Places:
    """The GM's screen, for the panes in sight."""
    if room.width < THREE_COLUMNS:
        return _best(room, TWO_TALL if room.height >= TALL else TWO, panes, focused)
    return _best(room, FOUR if room.width >= FOUR_COLUMNS else THREE, panes, focused)


def for_players(room: Region, panes: Panes, fed: str = "") -> Places:
    """Nobody can scroll here, so a pane may be left out to keep the others whole."""
    return _best(room, PLAYERS_TWO if room.width < THREE_COLUMNS else PLAYERS_THREE, panes, fed)


def _best(room: Region, plans: Sequence[Plan], panes: Panes, focused: str) -> Places:
    height = cache(lambda name, width: panes[name].want_rows(width - FRAME) + FRAME)
    wishes = {name: pane.want_width() + FRAME for name, pane in panes.items()}
    larger = _could_use(panes.get("Map"), "use_width") if room.height >= TALL else 0
    wished = wishes | ({"Map": larger} if 0 < larger <= room.width // 3 else {})
    tiny = _could_use(panes.get("Map"), "least_width")
    whole = tiny if tiny <= room.width * MAPS_SHARE else 0
    best, least = Places(), float("inf")
    for plan, firm in product(plans, FIRM):
        columns = _columns(room.width, plan, wished, firm, whole)
        places = _stacked(room, columns, panes, height, focused)
        lost = _lost(places, height, wishes, focused)
        if wished != wishes and "Map" in places:
            rows = _could_use(panes["Map"], "use_rows", places["Map"].width - FRAME)
            lost += WORTH_A_MOVE * (places["Map"].height < rows)
        if lost + WORTH_A_MOVE <= least:
            best, least = places, lost
        if least < WORTH_A_MOVE:
            break
    return best


def _could_use(pane: Wanting | None, method: str, *given: int) -> int:
    """With its frame. A pane need not say."""
    return int(getattr(pane, method)(*given)) + FRAME if hasattr(pane, method) else 0


def _lost(places: Places, height: Heights, wishes: Mapping[str, int], focused: str) -> int:
    """What is out of sight. A long list is as good as hidden past its first page."""
    lost = 0
    for name, width in wishes.items():
        place = places.get(name, Region(0, 0, USUAL_NARROWEST, 0))
        hidden = max(min(height(name, place.width), TALL) - place.height, 0)
        hidden += max(width - place.width, 0) if name == "Map" else 0
        lost += _appetite(name, focused) * hidden + LEAST * (hidden and place.height < LEAST)
    return lost


def _appetite(name: str, focused: str) -> int:
    if name != focused:
        return APPETITE.get(name, 1)
    return TALL if name == "Card" else FOCUSED  # a card is called up to be read whole


def _columns(
    total: int, plan: Plan, wishes: Mapping[str, int], firm: Sequence[str], whole_map: int
) -> list[Column]:
    """Each has the least that its panes can do with, then what they wish, then an even share."""
    stacks = [own for names in plan if (own := [name for name in names if name in wishes])]
    fair = total // len(stacks)

    def narrowest(name: str) -> int:
        own = min(wishes[name], max(fair * 11 // 10, total // 3)) if name in firm else 0
        return max(own, whole_map * (name == "Map"), NARROWEST.get(name, USUAL_NARROWEST))

    widths = [max(map(narrowest, names)) for names in stacks]
    wished = [min(max(wishes[name] for name in names), fair * 3 // 2) for names in stacks]
    places = range(len(stacks))
    while sum(widths) > total:
        giving = (p for p in places if "Map" not in stacks[p] and widths[p] >= fair * 9 // 10)
        widths[max(list(giving) or places, key=widths.__getitem__)] -= 1
    while sum(widths) < total:
        hungry = [place for place in places if widths[place] < wished[place]]
        for place in (hungry or [min(places, key=widths.__getitem__)])[: total - sum(widths)]:
            widths[place] += 1
    return list(zip(widths, stacks, strict=True))


def _stacked(
    room: Region, columns: Sequence[Column], panes: Panes, height: Heights, focused: str
) -> Places:
    places, x = Places(), room.x
    for width, names in columns:
        wants = {name: height(name, width) for name in names}
        places |= in_column(Region(x, room.y, width, room.height), panes, wants, focused)
        x += width
    return places


def columns_of(places: Places) -> dict[Region, list[str]]:
    stacks: dict[int, list[str]] = {}
    for name, place in places.items():
        stacks.setdefault(place.x, []).append(name)
    return {Region.from_union([places[n] for n in names]): names for names in stacks.values()}


def in_column(column: Region, panes: Panes, wants: Mapping[str, int], focused: str) -> Places:
    """Rows that no pane wants go to those that can show more with them. The log takes the rest,
    or else each pane has some to grow into."""
    heights = dict(zip(wants, share(column.height, wants, focused), strict=True))
    for name in [name for name in wants if heights[name] < wants[name]]:
        folded = _could_use(panes[name], "folded_rows", column.width - FRAME)
        if 0 < folded < heights[name] - SLACK:
            return in_column(column, panes, {**wants, name: folded + SLACK}, focused)
    *others, last = wants
    if (spare := heights[last] - wants[last]) > 0:
        heights[last] = wants[last]
        for name in (*reversed(others), last):
            more = _could_use(panes[name], "use_rows", column.width - FRAME) - heights[name]
            if 0 < more <= spare:
                heights[name], spare = heights[name] + more, spare - more
        shares = {last: 1} if last == "Log" else {name: GROWTH.get(name, 1) for name in wants}
        for name, own in shares.items():
            heights[name] += spare * own // sum(shares.values())
        heights[max(shares, key=shares.__getitem__)] += column.height - sum(heights.values())
    tops = accumulate(heights.values(), initial=column.y)
    return {
        n: Region(column.x, y, column.width, heights[n])
        for n, y in zip(heights, tops, strict=False)
    }


def share(total: int, wants: Mapping[str, int], focused: str = "") -> list[int]:
    """Heights that fill `total`, fed by appetite. The last pane gets any spare."""
    fair = min(LEAST, total // len(wants))
    heights = {name: min(fair, max(want, FRAME + 1)) for name, want in wants.items()}
    left = total - sum(heights.values())
    while left and (hungry := [name for name in wants if heights[name] < wants[name]]):
        for name in hungry:
            fed = min(_appetite(name, focused), wants[name] - heights[name], left)
            heights[name], left = heights[name] + fed, left - fed
    *others, last = heights.values()
    return [*others, last + left]
