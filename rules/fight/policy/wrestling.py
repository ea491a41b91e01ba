"""When a simulated fighter grabs, and what they do in a hold."""

from rules.fight.available import Use
from rules.fight.commands import TakeAction
from rules.fight.holds import is_standing, locked_with
from rules.fight.state import Combatant, FightState
from rules.fight.tactics import Tactics
from rules.fight.weighing import Planned, allowed, harm
from rules.holds import BREAK_FREE, GRAB, GRAPPLE
from rules.staples import RANGED

WORTH_STAYING_FOR = 1
"""Someone held fights back if an action of theirs does this much damage, on average."""


def would_grab(state: FightState, use: Use | None, target: Combatant) -> bool:
    """Those who fight at close quarters do, if the target is on their feet and in no hold."""
    if use is None or use.action.key in RANGED:
        return False
    has_holds = any(action.key == GRAB for action in state.system.actions)
    return has_holds and is_standing(state, target) and locked_with(state, target) is None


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
