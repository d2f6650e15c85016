"""Where the panes go: a pure function of the room, and of how many rows each would like."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

FRAME = 2
LEAST = 5
THREE_COLUMNS = 110
FOUR_COLUMNS = 190

SHARED = (("Squads", "Counters"), ("Map", "Initiative", "Formations"))
"""In a narrow window each of these groups has one place, and shows its pane last called for."""


def sharing(name: str) -> Sequence[str]:
    return next((group for group in SHARED if name in group), (name,))


def in_sight(room: Region, recent: Sequence[str]) -> list[str]:
    """The panes that there is room for. `recent` has all that exist, last focused first."""
    if room.width >= THREE_COLUMNS:
        return list(recent)
    return list({sharing(name): name for name in reversed(recent)}.values())


def arrange(room: Region, wants: Mapping[str, int], widths: Mapping[str, int]) -> dict[str, Region]:
    """`wants` has the rows that each pane in sight would like, and `widths` the columns."""
    map_width = widths.get("Map", 0)
    if room.width < THREE_COLUMNS:
        roster, order = (next(name for name in group if name in wants) for group in SHARED)
        right = room.width * 9 // 20
        if order == "Map":
            right = max(right, min(map_width + FRAME, room.width * 11 // 20))
        return _stacked(room, [(0, [roster, "Log"]), (right, [order, "Actions"])], wants)
    side, play = max(room.width * 6 // 25, 28), room.width * 9 // 25
    if room.width >= FOUR_COLUMNS:
        side, play = room.width // 6, room.width // 4
        columns = [(side, ["Initiative", "Formations"]), (0, ["Squads"])]
        columns += [(play, ["Map", "Counters"]), (play, ["Actions", "Log"])]
    elif "Map" in wants:
        side = min(max(map_width + FRAME, side), room.width // 3)
        play = (room.width - side) // 2
        left, middle = ["Map", "Initiative"], ["Squads", "Counters", "Formations"]
        if _height(wants, middle) > room.height >= _height(wants, [*left, "Formations"]):
            left.append(middle.pop())
        columns = [(side, left), (0, middle), (play, ["Actions", "Log"])]
    elif widths["Counters"] + FRAME > room.width - side - play:
        return _with_wide_counters(room, wants, side, play)
    else:
        columns = [(side, ["Initiative", "Formations"]), (0, ["Squads", "Counters"])]
        columns += [(play, ["Actions", "Log"])]
    return _stacked(room, columns, wants)


def _height(wants: Mapping[str, int], names: Sequence[str]) -> int:
    """The rows in which these panes, one above another, would show everything."""
    return sum(max(wants[name] + FRAME, LEAST) for name in names)


def _with_wide_counters(
    room: Region, wants: Mapping[str, int], side: int, play: int
) -> dict[str, Region]:
    left, right = room.split_vertical(-play)
    tallest = max(wants["Squads"], wants["Initiative"] + wants["Formations"] + FRAME)
    height, _ = share(room.height, [tallest + FRAME, wants["Counters"] + FRAME])
    above, below = left.split_horizontal(max(height, min(2 * LEAST, room.height * 2 // 3)))
    return {
        **_stacked(above, [(side, ["Initiative", "Formations"]), (0, ["Squads"])], wants),
        **_stacked(right, [(0, ["Actions", "Log"])], wants),
        "Counters": below,
    }


def for_players(room: Region, wants: Mapping[str, int], map_width: int) -> dict[str, Region]:
    half = max(room.width * 9 // 20, min(map_width + FRAME, room.width * 3 // 5))
    if room.width < THREE_COLUMNS:
        beside = next((name for name in ("Map", "Initiative") if name in wants), "Formations")
        return _stacked(room, [(0, ["Squads", "Log"]), (half, [beside, "Counters"])], wants)
    side = room.width * 7 // 25
    half = max(room.width // 3, min(map_width + FRAME, room.width * 2 // 5))
    columns = [(side, ["Initiative", "Formations"]), (0, ["Squads", "Counters"])]
    return _stacked(room, [*columns, (half, ["Map", "Log"])], wants)


def _stacked(
    room: Region, columns: Sequence[tuple[int, Sequence[str]]], wants: Mapping[str, int]
) -> dict[str, Region]:
    """The column of width 0 takes what the others leave."""
    places, x = {}, room.x
    columns = [column for column in columns if any(name in wants for name in column[1])]
    for width, listed in columns:
        width = width or room.width - sum(each for each, _ in columns)
        names, y = [name for name in listed if name in wants], room.y
        heights = share(room.height, [wants[name] + FRAME for name in names])
        for name, height in zip(names, heights, strict=True):
            places[name] = Region(x, y, width, height)
            y += height
        x += width
    return places


def share(total: int, wants: Sequence[int]) -> list[int]:
    """Heights that fill `total`. The first pane is fed twice as fast; the last gets any spare."""
    heights = [min(LEAST, total // len(wants))] * len(wants)
    turns = [0, *range(len(wants))]
    while sum(heights) < total:
        hungry = [place for place in turns if heights[place] < wants[place]]
        for place in hungry or [len(wants) - 1]:
            if sum(heights) < total and (not hungry or heights[place] < wants[place]):
                heights[place] += 1
    return heights
