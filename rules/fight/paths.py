"""Shortest ways round walls, in straight legs from the middle of one square to another's."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rules.fight.layout import Wall
from rules.fight.sight import Points, as_lines, crossings

LONGEST_LEG = 3
"""In squares, along either axis. Such legs add at most 1.4% to any straight line."""
_STEPS = range(-LONGEST_LEG, LONGEST_LEG + 1)
_ONWARD = [(x, y) for x in _STEPS for y in _STEPS if (x, y) > (0, 0) and math.gcd(x, y) == 1]
LEGS = np.array([*_ONWARD, *((-x, -y) for x, y in _ONWARD)])
LEG_LENGTHS = np.hypot(LEGS[:, 0], LEGS[:, 1])
PIECE = 2
"""Walls are cut into pieces this long, so that each is tried only against the legs near it."""
SEARCHES = (8, 16, math.inf)
"""How far a search goes, in squares. Most ways are short, and the whole map takes far longer."""
MAX_CACHED_SEARCHES = 256
TOLERANCE = 1e-9


class Paths:
    """Squares are numbered row by row."""

    def __init__(
        self, columns: int, rows: int, walls: tuple[Wall, ...], doors: tuple[Wall, ...]
    ) -> None:
        self.columns = columns
        y, x = np.divmod(np.arange(columns * rows), columns)
        self.places: Points = x + 1j * y
        to_x, to_y = x[:, None] + LEGS[:, 0], y[:, None] + LEGS[:, 1]
        usable = (to_x >= 0) & (to_x < columns) & (to_y >= 0) & (to_y < rows)
        usable &= ~(blocked_legs(columns, rows, walls) | blocked_legs(columns, rows, doors))
        # A leg that cannot be taken leads back to its own square, which is never a shorter way.
        self._leads_to = np.where(usable, to_y * columns + to_x, (y * columns + x)[:, None])
        self.search = lru_cache(MAX_CACHED_SEARCHES)(self._search)

    def number(self, place: complex) -> int:
        return int(place.imag) * self.columns + int(place.real)

    def length(self, start: complex, end: complex) -> float:
        """In squares; infinity if there is no way."""
        return float(self._lengths_up_to(start, end)[self.number(end)])

    def lengths(self, origin: complex, limit: float) -> NDArray[np.float64]:
        """To every square. Those past `limit` may be given as longer than they are."""
        return self.search(origin, next(each for each in SEARCHES if each >= limit))

    def _lengths_up_to(self, start: complex, end: complex) -> NDArray[np.float64]:
        limit = abs(end - start)
        for reach in (each for each in SEARCHES if each >= limit):
            if (lengths := self.search(start, reach))[self.number(end)] <= reach:
                break
        return lengths

    def _search(self, origin: complex, reach: float) -> NDArray[np.float64]:
        lengths = np.full(len(self.places), np.inf)
        changed = np.array([self.number(origin)])
        lengths[changed] = 0
        while len(changed):
            before = lengths.copy()
            onward = lengths[changed, None] + LEG_LENGTHS
            np.minimum.at(lengths, self._leads_to[changed].ravel(), onward.ravel())
            changed = (lengths + TOLERANCE < before).nonzero()[0]
            changed = changed[lengths[changed] < reach]
        lengths.flags.writeable = False
        return lengths

    def corners(self, start: complex, end: complex) -> list[complex]:
        """The ends of the legs, from `start` to `end`. There must be a way."""
        lengths, here = self._lengths_up_to(start, end), self.number(end)
        way = [here]
        while lengths[here]:
            options = self._leads_to[here]
            here = options[np.argmin(lengths[options] + LEG_LENGTHS)]
            way.append(here)
        return list(self.places[way[::-1]].tolist())


@lru_cache(16)
def blocked_legs(columns: int, rows: int, walls: tuple[Wall, ...]) -> NDArray[np.bool_]:
    """For each square and leg, whether a wall is in the way."""
    blocked = np.zeros((rows, columns, len(LEGS)), dtype=bool)
    starts, spans = _pieces(walls)
    left = np.floor(np.minimum(starts.real, (starts + spans).real))
    top = np.floor(np.minimum(starts.imag, (starts + spans).imag))
    for leg, (dx, dy) in enumerate(_ONWARD):
        xs, ys = np.arange(-dx, PIECE + 1), np.arange(min(0, -dy), max(0, -dy) + PIECE + 1)
        origins = (left + 1j * top)[:, None] + (xs[:, None] + 1j * ys).ravel()
        met = crossings(starts[:, None] - origins, spans[:, None], complex(dx, dy))
        origins = origins[np.isfinite(met)]
        for ends, index in ((origins, leg), (origins + complex(dx, dy), leg + len(_ONWARD))):
            x, y = ends.real.astype(int), ends.imag.astype(int)
            inside = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
            blocked[y[inside], x[inside], index] = True
    return blocked.reshape(columns * rows, len(LEGS))


def _pieces(walls: tuple[Wall, ...]) -> tuple[Points, Points]:
    starts, spans = as_lines(walls)
    counts = np.ceil(np.abs(spans) / PIECE).astype(int)
    nth = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    steps = np.repeat(spans / counts, counts)
    # They overlap a little, so that rounding opens no gap between two.
    return np.repeat(starts, counts) + (nth - TOLERANCE) * steps, steps * (1 + 2 * TOLERANCE)
