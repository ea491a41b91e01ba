"""What a fighter does with their turn: tactics turned into the same plans that the table makes."""

import math
from collections.abc import Hashable
from functools import lru_cache
from typing import Any, NamedTuple

from rules.actions import Action, Attempt, Plan
from rules.chain import Chain
from rules.contest import Deed
from rules.effects import Effect, Role, SetMark, SetRounds
from rules.fields import Choice, Number
from rules.figures import Figure
from rules.gear import Gear
from rules.odds import exact_odds
from rules.schema import read
from rules.simulation.fight import FURTHEST, Arm
from rules.simulation.state import Body, Effects, Fired, State
from rules.system import RuleSystem
from rules.turns import ACTED

NEAR = (1.0, 2.0)
"""Distances past which the odds may change though a plan draws no ring there."""
RUNNING = math.inf
"""The distance of someone who spends the whole turn closing in."""
GOOD_RANGE = 0.75
"""A range is good while an attack keeps this share of its best damage."""


class Move(NamedTuple):
    chain: Chain[Any]
    costs: Effects = ()


WAITS = Move(Deed(""))
RUNS = Move(Deed("{actor} closes in on {target}."), (SetMark(Role.ACTOR, ACTED),))


@lru_cache(maxsize=4096)
def situation_for(
    action: Action, distance: float = 1, willpower: bool = False, response: str = ""
) -> Any:
    """An action's options for these choices, leaving out any that it does not have."""
    chosen: dict[str, object] = {}
    if isinstance(field := action.field("distance"), Number):
        chosen["distance"] = min(max(distance, field.low), field.high)
    elif field:
        chosen["distance"] = max(1, math.ceil(distance))
    if action.field("willpower"):
        chosen["willpower"] = willpower
    if response in action.responses:
        chosen["response"] = response
    if isinstance(field := action.field("phase"), Choice):
        chosen["phase"] = field.options[-1].value
    return read(action.situation, chosen)


def plan_attack(
    system: RuleSystem, house: Any, actor: Figure, arm: Arm, target: Figure, *choices: Any
) -> Plan:
    """`choices` are those of `situation_for`."""
    action = system.action(arm.action)
    situation = situation_for(action, *choices)
    return action.plan(Attempt(actor, situation, house, arm.gear, (target,)))


def rings(system: RuleSystem, house: Any, actor: Figure, arm: Arm) -> tuple[float, ...]:
    """How far each of an attack's ranges reaches, nearest first."""
    plan = plan_attack(system, house, actor, arm, system.nobody)
    return tuple(min(ring.distance, FURTHEST) for ring in plan.rings) or (FURTHEST,)


def band_distance(system: RuleSystem, house: Any, band: str) -> float | None:
    """A distance well inside a band, by the rings of an action that reaches every one."""
    for action in system.actions:
        field = action.field("band")
        if isinstance(field, Choice) and band in dict(field.options) and not action.item_kinds:
            nobody = system.nobody
            plan = action.plan(Attempt(nobody, situation_for(action), house, None, (nobody,)))
            if len(plan.rings) == len(field.options):
                edges = [0, *(ring.distance for ring in plan.rings)]
                near, far = edges[list(dict(field.options)).index(band) :][:2]
                return min((near + far) / 2, 2 * near or far)
    return None


def good_range(system: RuleSystem, house: Any, actor: Figure, arm: Arm) -> float:
    damage = {
        ring: exact_odds(plan_attack(system, house, actor, arm, system.nobody, ring).parts[0])
        for ring in rings(system, house, actor, arm)
    }
    best = max(odds.mean_damage for odds in damage.values())
    return max(ring for ring, odds in damage.items() if odds.mean_damage >= GOOD_RANGE * best)


def move(actor: State, target: State | None, distance: float) -> Move:
    """An attack if the rules allow one, or else reloading, or else nothing."""
    if distance == RUNNING:
        return RUNS
    body, figure = actor.body, actor.figure
    kit, arm = body.kit, body.arm
    if arm is None:
        return WAITS
    if arm.gear and body.rounds == 0:
        return _reloading(actor, arm.gear)
    victim = target.figure if target else kit.system.nobody
    response = "dodge" if target and _dodges(target.body) else ""
    for spends in (True, False) if body.would(kit.tactics.willpower) else (False,):
        plan = plan_attack(kit.system, kit.house, figure, arm, victim, distance, spends, response)
        if not plan.refusals:
            return Move(plan.parts[0], tuple(_relative(cost, body) for cost in plan.costs))
    return WAITS


def _dodges(body: Body) -> bool:
    return body.would(body.kit.tactics.dodge)


def _relative(cost: Effect, actor: Body) -> Effect | Fired:
    return Fired((actor.rounds or 0) - cost.rounds) if isinstance(cost, SetRounds) else cost


def _alone(actor: State, action: Action, gear: Gear | None = None) -> Move:
    plan = action.plan(Attempt(actor.figure, situation_for(action), actor.body.kit.house, gear))
    return WAITS if plan.refusals else Move(plan.parts[0], plan.costs)


def _reloading(actor: State, gear: Gear) -> Move:
    for action in actor.body.kit.system.actions_with(gear, actor.body.kit.house):
        if not action.targets:
            return _alone(actor, action, gear)
    return WAITS


def upkeep(actor: State) -> Move | None:
    """The roll that they owe before anything else, such as to stay conscious."""
    system = actor.body.kit.system
    key = system.turns.upkeep(actor.figure)
    return None if key is None else _alone(actor, system.action(key))


def as_actor(state: State) -> Hashable:
    """All that `move` can tell about the one who acts."""
    body = state.body
    defensive = [mark.key for mark in body.kit.system.turns.marks if mark.defensive]
    marks = tuple(mark for mark in state.marks if mark[0] not in defensive)
    spends = body.would(body.kit.tactics.willpower)
    return body.impairment, marks, spends, body.held, body.rounds == 0


def as_target(state: State) -> Hashable:
    """All that `move` can tell about the one who is attacked."""
    body = state.body
    if _dodges(body):
        return body.impairment, state.marks
    # They take no action, so whether they have one left is beside the point.
    marks = tuple(mark for mark in state.marks if mark[0] != ACTED)
    if body.kit.system.health.eases_attacks:
        return body.impairment, marks, "passive"
    return body.kit, body.figure.conditions, body.fate, marks
