"""Estimates and their intervals as text."""

import math

from campaign.ui.numbers import decimal, percent, signed
from rules.simulation.estimates import Estimate


def chance(estimate: Estimate) -> str:
    """What never happened reads "under 0.3%", and what always did "over 99.7%".

    Any other chance has enough decimal places to lie inside the interval that is shown with it.
    """
    if estimate.value == 0:
        return f"under {_rounded_up(estimate.high):f}".rstrip("0").rstrip(".") + "%"
    if estimate.value == 1:
        return f"over {100 - _rounded_up(1 - estimate.low):f}".rstrip("0").rstrip(".") + "%"
    usual = percent(estimate.value)
    low, high, places = _rounded_outwards(estimate)
    if usual.startswith(("<", ">")) or low <= float(usual.removesuffix("%")) <= high:
        return usual
    return percent(estimate.value, places)


def _rounded_up(chance: float) -> float:
    """As a percentage, to one significant figure."""
    step = 10.0 ** math.floor(math.log10(100 * chance))
    return math.ceil(100 * chance / step) * step


def chance_interval(estimate: Estimate) -> str:
    """Empty if `chance` has given the bound already."""
    if estimate.value in (0, 1):
        return ""
    low, high, places = _rounded_outwards(estimate)
    return f"{low:.{places}f}–{high:.{places}f}%"


def rough_chance(estimate: Estimate) -> str:
    """Only its interval, rounded outwards to whole percentages."""
    return f"{math.floor(estimate.low * 100)}–{math.ceil(estimate.high * 100)}%"


def _rounded_outwards(estimate: Estimate) -> tuple[float, float, int]:
    """A chance's interval as percentages, and their number of decimal places."""
    places = 1 if 0.002 < estimate.value < 0.998 else 3
    scale = 10 ** (places + 2)
    low, high = math.floor(estimate.low * scale), math.ceil(estimate.high * scale)
    return low / 10**places, high / 10**places, places


def amount(estimate: Estimate) -> str:
    """To one decimal place, or to two if one would fall outside the interval as it is shown."""
    inside = round(estimate.low, 2) <= round(estimate.value, 1) <= round(estimate.high, 2)
    return f"{estimate.value:.{1 if inside else 2}f}"


def amount_interval(estimate: Estimate) -> str:
    return f"{decimal(estimate.low)}–{decimal(estimate.high)}"


def change(estimate: Estimate) -> str:
    """A difference between two chances, in percentage points."""
    return signed(round(100 * estimate.value, 1))


def change_interval(estimate: Estimate) -> str:
    ends = " to ".join(signed(round(100 * end, 1)) for end in estimate[1:])
    return f"{ends}: no clear change" if estimate.low <= 0 <= estimate.high else ends
