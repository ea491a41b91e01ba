"""The house rules that a table can set."""

from dataclasses import dataclass
from typing import Annotated

from rules.fields import Flag, Wholes
from rules.pool.catching import CatchingRules


@dataclass(frozen=True, kw_only=True)
class RangeRules:
    band_limits: Annotated[
        tuple[int, int, int, int],
        Wholes(
            "Where the range bands end",
            4,
            1,
            50_000,
            rising=True,
            help="Close/short/medium/long, in metres. Anything further is extreme.",
        ),
    ] = (5, 30, 100, 300)
    deep_extreme_concealment: Annotated[
        bool,
        Flag(
            "Concealment counts for more at extreme range",
            help="A concealed target there costs 4 more dice, not 2.",
        ),
    ] = False
    gun_defense_adds: Annotated[
        bool,
        Flag(
            "Targets keep their own Defense against a gun up close",
            help="The gun's Size + 1 is added to their Defense, and does not replace it.",
        ),
    ] = False
    catching: Annotated[
        bool,
        Flag(
            "Passing and catching",
            help="Brings in the first edition's procedure, and the three rules that follow.",
        ),
    ] = False


@dataclass(frozen=True, kw_only=True)
class HouseRules(CatchingRules, RangeRules):
    """This edition's own house rules, and then those of the catching that it can borrow."""
