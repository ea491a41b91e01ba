"""The house rules that a table can set."""

from dataclasses import dataclass
from typing import ClassVar

from rules.classic.options import DamageBeforeDefence, DamageUnrolled


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    ignores_ones: ClassVar[bool] = False
    tens_count_twice: ClassVar[bool] = True

    damage_counts_before_defence: DamageBeforeDefence = False
    damage_unrolled: DamageUnrolled = False

    @property
    def botches(self) -> str:
        return "no_success"
