"""The chance of each total, by counting the ways to deal it.

Cards are not independent, and following them one by one is far too slow for two hands. So take the
deck a value at a time, and count the ways to share that value's cards among the piles.
"""

from functools import lru_cache
from itertools import product
from math import comb

import numpy as np
from numpy.typing import NDArray

Piles = tuple[int, int, int]
"""Cards in the first hand, in the second hand, and common to both."""
Ways = NDArray[np.float64]


@lru_cache(maxsize=256)
def joint_totals(unseen: tuple[tuple[int, int], ...], piles: Piles) -> Ways:
    """Entry [a, b] is the chance that the two hands, each with the common cards, total a and b."""
    if not any(piles[1:]):
        return _one_hand(unseen, piles[0])
    ways: dict[Piles, Ways] = {(0, 0, 0): np.ones((1, 1))}
    lowest = unseen[0][0]
    for value, copies in unseen:
        ways = _share_out(ways, value - lowest, copies, piles)
    first, second, common = piles
    # The arrays count from the lowest total there could be, which keeps them small.
    chances = np.pad(ways[piles], ((lowest * (first + common), 0), (lowest * (second + common), 0)))
    chances /= chances.sum()
    chances.flags.writeable = False
    return chances


def _one_hand(unseen: tuple[tuple[int, int], ...], cards: int) -> Ways:
    """The usual case, in which one array holds the counts: a row for each number of cards."""
    ways = np.zeros((cards + 1, cards * unseen[-1][0] + 1))
    ways[0, 0] = 1
    for value, copies in unseen:
        before = ways.copy()
        for n in range(1, min(copies, cards) + 1):
            ways[n:, n * value :] += comb(copies, n) * before[:-n, : ways.shape[1] - n * value]
    chances: Ways = ways[cards, :, None] / ways[cards].sum()
    chances.flags.writeable = False
    return chances


def _share_out(ways: dict[Piles, Ways], value: int, copies: int, most: Piles) -> dict[Piles, Ways]:
    """The counts once the cards of one more value, the highest so far, may be dealt as well."""
    following: dict[Piles, Ways] = {}
    for dealt, counts in ways.items():
        rows, columns = counts.shape
        room = (range(min(copies, full - n) + 1) for full, n in zip(most, dealt, strict=True))
        for first, second, common in product(*room):
            if first + second + common > copies:
                continue
            piles = dealt[0] + first, dealt[1] + second, dealt[2] + common
            if piles not in following:
                shape = value * (piles[0] + piles[2]) + 1, value * (piles[1] + piles[2]) + 1
                following[piles] = np.zeros(shape)
            picks = comb(copies, first) * comb(copies - first, second)
            picks *= comb(copies - first - second, common)
            row, column = value * (first + common), value * (second + common)
            following[piles][row : row + rows, column : column + columns] += picks * counts
    return following
