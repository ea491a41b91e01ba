"""Which of the things that someone carries they fight with, and in what order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from rules.actions import Plan
from rules.chain import Chain
from rules.effects import Caught, Lands
from rules.figures import Figure
from rules.gear import Gear
from rules.odds import exact_odds
from rules.simulation.conduct import plan_attack
from rules.simulation.fight import Arm, Fight, Fighter, rested
from rules.system import RuleSystem


class Worth(NamedTuple):
    damage: float
    thrown: bool


@lru_cache(maxsize=1024)
def _worth(chain: Chain[Any]) -> Worth:
    odds = exact_odds(chain)
    effects = (effect for outcome in odds.outcomes for effect in outcome.effects)
    return Worth(odds.mean_damage, any(isinstance(each, Lands | Caught) for each in effects))


def ways_to_attack(system: RuleSystem, house: Any, carried: Iterable[Gear | None]) -> list[Arm]:
    """Every attack with each of these, where `None` is bare hands."""
    return [
        Arm(action.key, gear)
        for gear in carried
        for action in system.actions_with(gear, house)
        if action.attack
    ]


def armed(fight: Fight) -> Fight:
    """The fight, with everyone's arms picked from what they carry."""

    def arm(number: int, fighter: Fighter) -> list[Fighter]:
        distance = fight.nearest_enemy(number)
        arms = arms_for(fight.system, fight.house, fighter.figure, fighter.carried, distance)
        return [replace(fighter, arms=arms)]

    return fight.changing(arm)


def arms_for(
    system: RuleSystem,
    house: Any,
    figure: Figure,
    carried: Sequence[tuple[Gear, int]],
    distance: float,
) -> tuple[Arm, ...]:
    """Their best weapon that lasts, after anything better to throw from this distance.

    Weapons are judged in the hands of the same character, unhurt, against their own double.
    """
    fresh = rested(figure)

    def plan(arm: Arm, distance: float) -> Plan:
        loaded = Arm(arm.action, arm.gear and arm.gear._replace(rounds=None))
        return plan_attack(system, house, fresh, loaded, fresh, distance)

    def damage(arm: Arm, distance: float) -> float:
        attack = plan(arm, distance)
        return 0 if attack.refusals else round(_worth(attack.parts[0]).damage, 6)

    lasting: list[Arm] = []
    thrown: list[Arm] = []
    for gear, quantity in (*carried, (None, 1)):
        for arm in ways_to_attack(system, house, [gear]):
            if damage(arm, 1):
                is_thrown = _worth(plan(arm, 1).parts[0]).thrown
                (thrown if is_thrown else lasting).append(arm._replace(quantity=quantity))

    best = max(lasting, key=lambda arm: (damage(arm, distance), damage(arm, 1)), default=None)
    arms = []
    for arm in sorted(thrown, key=lambda arm: -damage(arm, distance)):
        spare = (arm.quantity or 0) - (best is not None and arm.gear is best.gear)
        if spare and (best is None or damage(arm, distance) > damage(best, distance)):
            arms.append(arm._replace(quantity=spare))
    return (*arms, best._replace(quantity=None)) if best else tuple(arms)
