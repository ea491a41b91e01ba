"""How a fighter gets to their target."""

from collections.abc import Sequence

from rules.fight import ranges
from rules.fight.approach import Mobility, approach
from rules.fight.commands import Move, SetDoor
from rules.fight.footwork import Legs
from rules.fight.ground import Grid, OpenGround
from rules.fight.holds import locked_with
from rules.fight.policy import melee, positioning
from rules.fight.policy.actions import action_at
from rules.fight.policy.alone import judged_alone
from rules.fight.policy.arms import distance_between, measured, wanted_range, weapon
from rules.fight.policy.orders import Orders, Target
from rules.fight.state import Combatant, FightState
from rules.fight.tactics import is_staked
from rules.staples import RANGED

NOBODY = -1
"""The id of a stand-in target."""


@judged_alone
def mobility(state: FightState, combatant: Combatant, orders: Orders) -> Mobility:
    """Someone who could not attack even at arm's length, being stunned say, does not move."""
    system, figure = state.system, combatant.figure
    if (use := weapon(system, combatant, orders)) is None:
        return Mobility(ranges.FURTHEST, ranges.FURTHEST, 0, 0)
    attack = measured(state, figure, use)
    rings, wanted = ranges.rings(attack), wanted_range(attack, orders.tactics)
    dummy = Combatant(NOBODY, "", system.nobody, place=combatant.place)
    if not action_at(state.having(dummy), combatant, orders, Target(dummy)):
        return Mobility(wanted, rings[-1], 0, 0)
    if is_staked(use.action) and (movement := system.turns.movement):
        pace, sprint, _ = movement.in_a_turn(figure)
        return Mobility(wanted, rings[-1], pace, sprint)
    return Mobility(wanted, rings[-1], system.turns.pace(figure), system.turns.sprint(figure))


def legs(state: FightState, combatant: Combatant, orders: Orders) -> Legs:
    use = weapon(state.system, combatant, orders)
    return positioning.legs(state, combatant, use, mobility(state, combatant, orders))


def at_hand(
    state: FightState, combatant: Combatant, orders: Orders, enemies: Sequence[Combatant]
) -> Sequence[Combatant]:
    """The enemies among whom they pick. On a map, those they can get at, or else the nearest."""
    grid, use = state.ground, weapon(state.system, combatant, orders)
    if use and is_staked(use.action):
        reach = ranges.rings(measured(state, combatant.figure, use))[-1]
        return melee.nearest(state, combatant, enemies, reach)
    if not (isinstance(grid, Grid) and grid.is_map and len(enemies) > 1):
        return enemies
    reach = ranges.rings(measured(state, combatant.figure, use))[-1] if use else ranges.FURTHEST
    within = positioning.scope(state.system, combatant, reach)
    return positioning.enemies_at_hand(grid, combatant.place, enemies, within)


def next_move(
    state: FightState, combatant: Combatant, orders: Orders, target: Combatant, *, has_moved: bool
) -> Move | SetDoor | None:
    """They open a door that bars their way, before their move or at its end."""
    system, ground = state.system, state.ground
    if (use := weapon(system, combatant, orders)) is None or locked_with(state, combatant):
        return None
    wanted = wanted_range(measured(state, combatant.figure, use), orders.tactics)
    is_placed = distance_between(state, combatant, target) <= wanted
    if not (isinstance(ground, Grid) and ground.is_map):
        if has_moved or is_placed or not isinstance(ground, OpenGround):
            return None
        to, runs = approach(combatant.place, target.place, mobility(state, combatant, orders))
        return Move(combatant.id, to, runs) if to != combatant.place else None
    if has_moved and not positioning.is_by_a_door(ground, combatant.place):
        return None
    hides = use.action.key in RANGED and positioning.needs_cover(system, ground, combatant, target)
    if is_placed and ground.in_sight(combatant.place, target.place) and (has_moved or not hides):
        return None
    own = legs(state, combatant, orders)
    own = own._replace(seeks_cover=own.seeks_cover and hides)
    door = (
        positioning.door_ahead(ground, combatant, target, own) if has_moved or own.sprint else None
    )
    return door or (None if has_moved else positioning.move(ground, combatant, target, own))
