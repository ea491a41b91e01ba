"""One attack across distances, from the exact odds."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from rules.aftermath import takedown
from rules.chain import Chain
from rules.figures import Figure
from rules.odds import exact_odds
from rules.simulation.conduct import NEAR, plan_attack, rings
from rules.simulation.fight import FURTHEST, Arm
from rules.system import RuleSystem


class Point(NamedTuple):
    """How an attack fares. All three are 0 where the rules forbid it."""

    hit: float = 0
    damage: float = 0
    down: float = 0


def distances_for(
    system: RuleSystem, house: Any, actor: Figure, arms: Sequence[Arm]
) -> list[float]:
    """The far end of each stretch over which none of these attacks changes."""
    edges = {*NEAR, *(ring for arm in arms for ring in rings(system, house, actor, arm))} - {0}
    if FURTHEST in edges:
        edges.remove(FURTHEST)
        edges.add(min(FURTHEST, 2 * max(edges)))
    return sorted(edges)


def curve(
    system: RuleSystem,
    house: Any,
    actor: Figure,
    arm: Arm,
    target: Figure,
    distances: Sequence[float],
    response: str = "",
) -> list[Point]:
    @cache
    def point(chain: Chain[Any]) -> Point:
        odds = exact_odds(chain)
        return Point(odds.success, odds.mean_damage, takedown(system, target, odds, house))

    plans = (plan_attack(system, house, actor, arm, target, d, False, response) for d in distances)
    return [Point() if plan.refusals else point(plan.parts[0]) for plan in plans]
