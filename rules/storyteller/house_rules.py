"""The Switches."""

from dataclasses import dataclass
from typing import Annotated

from rules.fields import Flag, Wholes


@dataclass(frozen=True, kw_only=True)
class HouseRules:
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
    damage_counts_before_defence: Annotated[
        bool,
        Flag(
            "A defence that fails does not lessen the damage",
            help="Extra damage dice come from the attack's successes before the defence.",
        ),
    ] = False
    damage_unrolled: Annotated[
        bool,
        Flag("Damage is not rolled", help="Each damage die is a health level. Soak still applies."),
    ] = False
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
