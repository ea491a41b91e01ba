"""The map's geometry, in squares."""

import math
from collections.abc import Collection
from itertools import product
from typing import NamedTuple

from campaign.encounters.models import Encounter, Side

MUSTER = {Side.PARTY: (-3, 0), Side.FOES: (2, 0), Side.THIRD: (0, -4), Side.FOURTH: (0, 4)}
"""Where each side gathers, from the middle of the map."""


class Square(NamedTuple):
    x: int
    y: int


def squares_between(one: Square, other: Square) -> int:
    """As the crow flies, to the nearest square, so that a diagonal neighbour is adjacent."""
    return round(math.dist(one, other))


def short_of(start: Square, end: Square, squares: float) -> Square:
    """The square on the line from `start` that is this far before `end`, and never behind."""
    length = squares_between(start, end)
    if squares >= length:
        return start
    share = 1 - squares / length
    return Square(*(math.floor(a + (b - a) * share + 0.5) for a, b in zip(start, end, strict=True)))


def within(encounter: Encounter, square: Square) -> Square:
    return Square(
        min(max(square.x, 0), encounter.columns - 1), min(max(square.y, 0), encounter.rows - 1)
    )


def free_square(encounter: Encounter, side: int, taken: Collection[Square]) -> Square:
    """Where a newcomer stands: in line with their side."""
    across, down = MUSTER[Side(side)]
    x, y = encounter.columns // 2 + across, encounter.rows // 2 + down
    wide, tall = (3, 1) if across else (1, 3)
    squares = (Square(*each) for each in product(range(encounter.columns), range(encounter.rows)))
    return min(squares, key=lambda s: (s in taken, math.hypot(wide * (s.x - x), tall * (s.y - y))))
