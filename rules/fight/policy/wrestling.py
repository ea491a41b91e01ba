"""When a simulated fighter grabs, and what they do in a hold."""

from rules.fight.commands import TakeAction
from rules.fight.holds import is_standing, locked_with
from rules.fight.policy.actions import action_at
from rules.fight.policy.arms import has_action, weapon
from rules.fight.policy.orders import Orders, Target
from rules.fight.state import Combatant, FightState
from rules.fight.strides import placed
from rules.fight.tactics import Tactics
from rules.fight.weighing import Planned, allowed, harm, success
from rules.holds import BREAK_FREE, GRAB, GRAPPLE
from rules.staples import RANGED

WORTH_STAYING_FOR = 1
"""Someone held fights back if an action of theirs does this much damage, on average."""
ACTIONS_AHEAD = 4
"""A grab is weighed against their usual attack over this many actions."""


def would_grab(state: FightState, combatant: Combatant, orders: Orders, target: Combatant) -> bool:
    """Those who fight at close quarters may, if the target is on their feet and in no hold."""
    if orders.tactics.grab == "never" or not has_action(state.system, GRAB):
        return False
    use = weapon(state.system, combatant, orders)
    if use is None or use.action.key in RANGED:
        return False
    if not is_standing(state, target) or locked_with(state, target):
        return False
    return orders.tactics.grab != "best" or _does_more_harm(state, combatant, orders, target)


def grabbing(orders: Orders) -> Orders:
    """With a grab as their only weapon."""
    return orders._replace(arms=((GRAB, None),), spending=orders.spending._replace(attacks=()))


def _does_more_harm(
    state: FightState, combatant: Combatant, orders: Orders, target: Combatant
) -> bool:
    """It is judged at arm's length, and counts the actions that it takes to get a hold."""
    state = placed(state, combatant, target.place)
    own, aim = state.combatants[combatant.id], Target(target)
    if (grab := action_at(state, own, grabbing(orders), aim)) is None:
        return False
    usual, chance = harm(action_at(state, own, orders, aim)), success(grab)
    holder = own._replace(holds=target.id)
    state = state.having(holder)
    held = in_a_hold(state, holder, target, orders.tactics, action_at(state, holder, orders, aim))
    actions_in_the_hold = sum(1 - (1 - chance) ** tries for tries in range(ACTIONS_AHEAD))
    return actions_in_the_hold * harm(held) > ACTIONS_AHEAD * usual


def in_a_hold(
    state: FightState,
    combatant: Combatant,
    other: Combatant,
    tactics: Tactics,
    usual: Planned | None,
) -> Planned | None:
    """`usual` is what they would do to the other with their weapon, if the hold allows it."""

    def grapple(move: str) -> Planned | None:
        return allowed(
            state, TakeAction(combatant.id, GRAPPLE, (other.id,), options={"move": move})
        )

    is_holder = combatant.holds == other.id
    if combatant.pinned:
        return grapple(BREAK_FREE)
    if is_holder and tactics.grab == "pin" and not other.pinned:
        return grapple("pin")
    attack = usual if usual and usual.command.targets else None
    best = max(filter(None, (grapple("damage"), grapple("bite"), attack)), key=harm, default=None)
    if is_holder or harm(best) >= WORTH_STAYING_FOR:
        return best
    return grapple(BREAK_FREE) or best
