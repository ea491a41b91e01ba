"""What a fighter attacks with, and from how far."""

from collections.abc import Sequence

from rules.actions import Action
from rules.fight import ranges
from rules.fight.available import Use
from rules.fight.policy.orders import Orders
from rules.fight.powers import GRANTED_ACTION
from rules.fight.state import Combatant, FightState, Stack
from rules.fight.tactics import AIM, Tactics
from rules.figures import Figure, frozen, unhurt
from rules.powers.listing import granted_attacks
from rules.staples import RANGED
from rules.system import RuleSystem


def weapon(system: RuleSystem, combatant: Combatant, orders: Orders) -> Use | None:
    """The first of their arms that has not run out, unless a power grants them a better attack."""
    for number, (key, stack_id) in enumerate(orders.arms):
        if use := still_usable(system, combatant, orders, key, stack_id):
            better = orders.spending.attacks[number] if orders.spending.attacks else ()
            return (better and _granted(system, combatant.figure, better)) or use
    return None


def _granted(system: RuleSystem, figure: Figure, names: Sequence[str]) -> Use | None:
    held = {a.gear.name: a.gear for a in granted_attacks(system, figure) if not a.needs_hold}
    gear = next((held[name] for name in names if name in held), None)
    return gear and Use(system.action(GRANTED_ACTION), granted=gear)


def still_usable(
    system: RuleSystem, combatant: Combatant, orders: Orders, key: str, stack_id: int | None
) -> Use | None:
    """A thrower throws back what they caught."""
    action = system.action(key)
    if stack_id is None:
        return Use(action)
    for stack in combatant.carried:
        caught = key == "throw" and stack.id not in orders.brought and action.takes(stack.gear)
        if (stack.id == stack_id or caught) and not _is_spent(stack):
            return Use(action, stack)
    return None


def _is_spent(stack: Stack) -> bool:
    return stack.gear.rounds == 0 and stack.reloads == 0


def measured(state: FightState, figure: Figure, use: Use) -> ranges.Attack:
    gear = use.stack.gear._replace(rounds=None) if use.stack else use.granted
    return ranges.Attack(state.system, state.house, frozen(unhurt(figure)), use.action.key, gear)


def wanted_range(attack: ranges.Attack, tactics: Tactics) -> float:
    return ranges.good_range(attack) if tactics.approach == "close" else ranges.rings(attack)[-1]


def distance_between(state: FightState, one: Combatant, other: Combatant) -> float:
    distance = state.gap(one, other).distance
    return 1 if distance is None else distance


def has_action(system: RuleSystem, key: str) -> bool:
    return any(action.key == key for action in system.actions)


def takes_aim(system: RuleSystem, figure: Figure, action: Action, tactics: Tactics) -> bool:
    if not (tactics.aim and action.key in RANGED and has_action(system, AIM)):
        return False
    limit = next((mark.most for mark in system.turns.marks if mark.key == AIM), 0)
    return figure.mark(AIM) < min(tactics.aim, limit)


def is_ready(system: RuleSystem, combatant: Combatant, orders: Orders) -> bool:
    """Whether their next action is an attack."""
    use = weapon(system, combatant, orders)
    if use is None or (use.stack and use.stack.gear.rounds == 0):
        return False
    return not takes_aim(system, combatant.figure, use.action, orders.tactics)
