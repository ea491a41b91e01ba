"""What distance does to an action. Each edition measures it in its own way."""

from typing import Any, NamedTuple

from rules.actions import Fact, Plan, Ring
from rules.asks import Modifier
from rules.chain import Chain
from rules.pool.attacker import Share
from rules.pool.items import Weapon


class Reach(NamedTuple):
    rings: tuple[Ring, ...]
    penalty: Modifier | None = None
    chance_die: bool = False
    refusals: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    notes: tuple[str, ...] = ()

    def plan(self, parts: tuple[Chain[Any], ...], share: Share) -> Plan:
        refusals = share.refusals + self.refusals
        return Plan(parts, share.costs, refusals, self.facts, self.rings, self.notes)


def too_big(strength: int, weapon: Weapon) -> str | None:
    if weapon.size < strength:
        return None
    return f"Too big to throw: Size {weapon.size} needs Strength {weapon.size + 1}."
