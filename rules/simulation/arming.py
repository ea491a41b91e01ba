"""Which of the things that someone carries they fight with, and in what order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from rules.actions import Plan
from rules.blasts import explosive
from rules.chain import Chain
from rules.effects import Caught, Lands
from rules.fight.ranges import Attack
from rules.fight.state import Stack
from rules.fight.tactics import is_staked
from rules.figures import Figure, rested
from rules.gear import Gear
from rules.odds import exact_odds
from rules.simulation.fight import Arm, Carried, Fight, Fighter
from rules.system import RuleSystem
from rules.turns import ByPhases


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
        if action.attack and "damage" in action.reports
    ]


def weapons_among(system: RuleSystem, house: Any, stacks: Iterable[Stack]) -> tuple[Carried, ...]:
    """If any are equipped, the others are spares. Explosives are always to hand."""
    usable = [e for e in stacks if explosive(e.gear) or ways_to_attack(system, house, [e.gear])]
    has_chosen = any(each.equipped and not explosive(each.gear) for each in usable)
    return tuple(
        Carried(each.gear, each.quantity or 1, each.reloads, spare=has_chosen and not each.equipped)
        for each in usable
    )


def armed(fight: Fight) -> Fight:
    """The fight, with everyone's arms picked from what they carry.

    With cards, it stays at range unless someone has nothing to shoot or throw, or would brawl.
    """

    def arm(at_range: bool, number: int, fighter: Fighter) -> list[Fighter]:
        figure, distance = fighter.figure, fight.nearest_enemy(number)
        arms = arms_for(fight.system, fight.house, figure, fighter.carried, distance, at_range)
        return [replace(fighter, arms=arms)]

    if isinstance(fight.system.turns, ByPhases) and not any(each.brawl for each in fight.tactics):
        at_range = fight.changing(partial(arm, True))
        if all(each.arms for each in at_range.fighters):
            return at_range
    return fight.changing(partial(arm, False))


def arms_for(
    system: RuleSystem,
    house: Any,
    figure: Figure,
    carried: Sequence[Carried],
    distance: float,
    at_range: bool = False,
) -> tuple[Arm, ...]:
    """Anything better to throw from this distance, then their weapons until one that lasts.

    Weapons are judged in the hands of the same character, unhurt, against their own double.
    """
    fresh = rested(figure)

    def plan(arm: Arm, distance: float) -> Plan:
        return Attack(system, house, fresh, arm.action, arm.gear).plan(fresh, distance)

    def damage(arm: Arm, distance: float) -> float:
        attack = plan(arm, distance)
        return 0 if attack.refusals else round(_worth(attack.parts[0]).damage, 6)

    lasting: list[Arm] = []
    spares: list[Arm] = []
    thrown: list[Arm] = []
    for gear, quantity, reloads, is_spare in (*carried, (None, 1, None, False)):
        for arm in ways_to_attack(system, house, [gear]):
            if (at_range and is_staked(system.action(arm.action))) or not damage(arm, 1):
                continue
            if not _worth(plan(arm, 1).parts[0]).thrown:
                (spares if is_spare else lasting).append(arm._replace(reloads=reloads))
            elif not is_spare:
                thrown.append(arm._replace(quantity=quantity))

    def rank(arm: Arm) -> tuple[float, float]:
        return -damage(arm, distance), -damage(arm, 1)

    best = min(lasting, key=rank, default=None)
    # They keep one of their best weapon in hand.
    arms = [
        arm._replace(quantity=count)
        for arm in sorted(thrown, key=lambda arm: -damage(arm, distance))
        if (count := (arm.quantity or 0) - (best is not None and arm.gear is best.gear))
        and (best is None or damage(arm, distance) > damage(best, distance))
    ]
    return (*arms, *_until_one_lasts([best, *sorted(lasting + spares, key=rank)] if best else []))


def _until_one_lasts(best_first: Sequence[Arm]) -> list[Arm]:
    arms: list[Arm] = []
    for arm in best_first:
        if all(arm.gear is not each.gear for each in arms):
            arms.append(arm)
            if not arm.runs_out:
                break
    return arms
