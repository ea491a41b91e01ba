"""The house rules that a table can set."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from rules.classic.options import DamageBeforeDefence, DamageUnrolled
from rules.fields import Flag, Wholes


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    ignores_ones: ClassVar[bool] = True
    tens_count_twice: ClassVar[bool] = False

    botch_needs_no_success: Annotated[
        bool,
        Flag(
            "A botch needs a roll with no successes at all",
            help="As in later editions. Otherwise more 1s than successes is a botch.",
        ),
    ] = False
    aiming_builds_up: Annotated[
        bool,
        Flag(
            "Aiming builds up a die a turn",
            help="Up to Perception. Otherwise one turn of aiming gives all of Perception.",
        ),
    ] = False
    dodge_difficulties: Annotated[
        tuple[int, int, int, int, int],
        Wholes(
            "Difficulties to dodge a shot",
            5,
            2,
            10,
            help="Full cover half a step away/a dive away/a run away/partial cover/no cover.",
        ),
    ] = (2, 4, 6, 7, 8)
    damage_counts_before_defence: DamageBeforeDefence = False
    damage_unrolled: DamageUnrolled = False
    locations_by_total: Annotated[
        bool,
        Flag(
            "Hit locations go by all the victim's wounds",
            help="Otherwise only the levels that this hit dealt count.",
        ),
    ] = False

    @property
    def botches(self) -> str:
        return "no_success" if self.botch_needs_no_success else "negative"
