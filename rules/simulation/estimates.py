"""Estimates from counts, each with its 95% interval."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(count: int, trials: int) -> Estimate:
    """Wilson's interval; for what never or always happened, the exact one-sided bound."""
    if count in (0, trials):
        bound = 1 - 0.05 ** (1 / trials)
        return Estimate(0, 0, bound) if count == 0 else Estimate(1, 1 - bound, 1)
    centre = (count + Z**2 / 2) / (trials + Z**2)
    half = Z / (trials + Z**2) * math.sqrt(count * (trials - count) / trials + Z**2 / 4)
    return Estimate(count / trials, centre - half, centre + half)


def mean(total: int, squares: int, trials: int) -> Estimate:
    """The mean of something that is never negative."""
    value = total / trials
    variance = (squares - total * value) / max(1, trials - 1)
    half = Z * math.sqrt(max(0, variance) / trials)
    return Estimate(value, max(0, value - half), value + half)


def mean_of_counts(counts: Sequence[int]) -> Estimate:
    """Entry n counts the trials that came to n."""
    total, squares = (sum(n**power * count for n, count in enumerate(counts)) for power in (1, 2))
    return mean(total, squares, sum(counts))


def quantile(counts: Sequence[int], part: float) -> int:
    """The least n that this part of the trials did not exceed."""
    wanted, seen = part * sum(counts), 0
    return next(n for n, count in enumerate(counts) if (seen := seen + count) >= wanted)


def difference(new: Estimate, old: Estimate) -> Estimate:
    """Between two independent estimates, by Newcombe's method."""
    change = new.value - old.value
    below = math.hypot(new.value - new.low, old.high - old.value)
    above = math.hypot(new.high - new.value, old.value - old.low)
    return Estimate(change, change - below, change + above)
