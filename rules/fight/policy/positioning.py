"""One simulated fighter's choices on a map, as `footwork` makes them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from rules.fight import strides
from rules.fight.approach import Mobility
from rules.fight.available import Use
from rules.fight.commands import Move, SetDoor
from rules.fight.footwork import Errands, Legs, at_hand
from rules.fight.ground import Grid, Place
from rules.fight.ranges import FURTHEST
from rules.fight.routes import routes_of, shut_doors
from rules.fight.state import Combatant, FightState
from rules.fight.tactics import is_staked
from rules.movement import MOVED, Allowance
from rules.staples import RANGED
from rules.system import RuleSystem
from rules.turns import EXTRA_GOES

ONLY_ONE = np.array([0])
"""A lone fighter's place in the arrays."""


def legs(state: FightState, combatant: Combatant, use: Use | None, mobility: Mobility) -> Legs:
    """Their mobility within a map's limits. They move in only one of their goes.

    In a game that gives them no pace, they move only to get someone in sight, or into melee.
    """
    figure = combatant.figure
    has_moved = figure.mark(MOVED) > 0
    left = strides.allowance(state, combatant) or Allowance(mobility.pace, mobility.sprint)
    if use is None or (has_moved and figure.mark(EXTRA_GOES)):
        left = Allowance()
    if not (state.system.turns.sprint(figure) or (use and is_staked(use.action))):
        return Legs(FURTHEST, FURTHEST, left.with_action, left.whole_action, False, has_moved)
    if use is None or not mobility.sprint:
        return Legs(mobility.wanted, mobility.reach)
    seeks_cover = use.action.key in RANGED and not combatant.cover
    return Legs(
        mobility.wanted, mobility.reach, left.with_action, left.whole_action, seeks_cover, has_moved
    )


def scope(system: RuleSystem, combatant: Combatant, reach: float) -> float:
    """From how far off they count an enemy as at hand."""
    turns, figure = system.turns, combatant.figure
    return reach + turns.pace(figure) if turns.sprint(figure) else FURTHEST


def is_worth_hiding_from(system: RuleSystem, combatant: Combatant) -> bool:
    guns = [action for action in system.actions if action.key == "shoot"]
    return any(action.takes(stack.gear) for action in guns for stack in combatant.carried)


def needs_cover(system: RuleSystem, grid: Grid, combatant: Combatant, enemy: Combatant) -> bool:
    if not (grid.layout.obstacles and is_worth_hiding_from(system, enemy)):
        return False
    return grid.obstacle_between(enemy.place, combatant.place) is None


def is_by_a_door(grid: Grid, place: Place) -> bool:
    if all(door.is_open for door in grid.layout.doors):
        return False
    routes = routes_of(grid)
    return bool(routes.is_by_a_door[routes.numbers(place)[0]])


def enemies_at_hand(
    grid: Grid, start: Place, enemies: Sequence[Combatant], within: float
) -> list[Combatant]:
    """`footwork.at_hand`. Arrays are slow for one fighter, so they are kept for finding a way."""
    near = (each for each in enemies if (grid.distance(start, each.place) or 0) <= within)
    if seen := [each for each in near if grid.in_sight(start, each.place)]:
        return seen
    routes = routes_of(grid)
    others = routes.numbers(*(each.place for each in enemies))[None]
    everyone, squares = np.ones(others.shape, bool), np.array([within // grid.scale])
    (flags,) = at_hand(routes, routes.numbers(start), others, everyone, squares, shut_doors(grid))
    return [each for each, flag in zip(enemies, flags, strict=True) if flag]


def door_ahead(grid: Grid, combatant: Combatant, target: Combatant, own: Legs) -> SetDoor | None:
    if not is_by_a_door(grid, combatant.place):
        return None
    _, doors = _errand(grid, combatant.place, target.place, own).doors_ahead(ONLY_ONE)
    return SetDoor(int(doors[0]), True, combatant.id) if doors.size else None


def move(grid: Grid, combatant: Combatant, target: Combatant, own: Legs) -> Move | None:
    to, runs = _destination(grid, combatant.place, target.place, own)
    return Move(combatant.id, to, runs) if to != combatant.place else None


@lru_cache(maxsize=4096)
def _destination(grid: Grid, start: Place, end: Place, own: Legs) -> tuple[Place, bool]:
    errand = _errand(grid, start, end, own)
    (square,), (runs,) = errand.moves()
    return complex(errand.routes.places[square]), bool(runs)


def _errand(grid: Grid, start: Place, end: Place, own: Legs) -> Errands:
    routes, legs = routes_of(grid), Legs(*np.array([own.in_squares(grid.scale)], float).T)
    starts, ends = routes.numbers(start), routes.numbers(end)
    return Errands(routes, starts, ends, legs, shut_doors(grid), ONLY_ONE)
