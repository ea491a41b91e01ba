"""Numbers as a table reads them."""

MINUS = "−"

# Exact odds are sums of floats, so a certainty can fall this far short of 1.
ROUNDING_ERROR = 1e-13


def percent(chance: float, digits: int | None = None) -> str:
    """A chance from 0 to 1. Only the impossible reads 0%, and only the certain 100%.

    Without `digits`, the outer tenths get one decimal place and the rest none.
    """
    if chance <= 0:
        return "0%"
    if chance >= 1 - ROUNDING_ERROR:
        return "100%"
    places = digits if digits is not None else int(not 0.1 <= chance <= 0.9)
    step = 10.0**-places
    shown = round(chance * 100, places)
    if shown < step:
        return f"<{step:.{places}f}%"
    if shown >= 100:
        return f">{100 - step:.{places}f}%"
    return f"{shown:g}%" if digits is None else f"{shown:.{places}f}%"


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", MINUS) if number else "0"


def decimal(number: float) -> str:
    """Two decimal places at most, with none to spare."""
    return f"{round(number, 2) + 0:,.2f}".rstrip("0").rstrip(".").replace("-", MINUS)
