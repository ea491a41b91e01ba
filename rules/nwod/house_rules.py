"""The house rules that a table can set."""

from dataclasses import dataclass

from rules.pool.catching import CatchingRules


@dataclass(frozen=True, kw_only=True)
class HouseRules(CatchingRules):
    """All of this edition's house rules concern catching."""
