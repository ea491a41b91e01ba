"""A fighter's next command in their go."""

from collections.abc import Sequence

from rules.actions import Action
from rules.fight.available import is_busy
from rules.fight.commands import Command, EndTurn, Move, TakeAction
from rules.fight.holds import locked_with
from rules.fight.policy import bombing, wrestling
from rules.fight.policy.actions import action_at, acts_again
from rules.fight.policy.arms import weapon
from rules.fight.policy.moves import next_move
from rules.fight.policy.nerve import is_fighting
from rules.fight.policy.orders import Orders, Target
from rules.fight.policy.powers import using_a_power
from rules.fight.powers import USE_POWER
from rules.fight.spending import Moment
from rules.fight.state import Combatant, FightState
from rules.fight.tactics import AIM
from rules.fight.turns import owed_roll
from rules.fight.weighing import Planned, harm
from rules.holds import GRAB


def choose(
    state: FightState,
    combatant: Combatant,
    orders: Orders,
    target: Target | None,
    so_far: Sequence[Command] = (),
) -> Command:
    """Their next command, after those given so far in this go. `EndTurn` if there is none."""
    if (owed := owed_roll(state, combatant)) and not _has_rolled(so_far, owed):
        return TakeAction(combatant.id, owed.key)
    if target is None or not is_fighting(state.system, combatant.figure, orders.tactics):
        return EndTurn()
    if is_busy(state, combatant.id):
        return EndTurn()
    if live := bombing.throwing_back(state, combatant):
        return live
    orders, target = _with_holds(state, combatant, orders, target)
    if has_acted(so_far):
        if not acts_again(state, combatant, orders):
            return EndTurn()
    elif command := _before_acting(state, combatant, orders, target, so_far):
        return command
    return _action(state, combatant, orders, target) or EndTurn()


def _with_holds(
    state: FightState, combatant: Combatant, orders: Orders, target: Target
) -> tuple[Orders, Target]:
    """In a hold their target is the other one. If they would start one, a grab is their weapon."""
    if other := locked_with(state, combatant):
        return orders, target if other.id == target.combatant.id else Target(other)
    if orders.tactics.grab != "never":
        use = weapon(state.system, combatant, orders)
        if wrestling.would_grab(state, use, target.combatant):
            spending = orders.spending._replace(attacks=())
            return orders._replace(arms=((GRAB, None),), spending=spending), target
    return orders, target


def _action(
    state: FightState, combatant: Combatant, orders: Orders, target: Target
) -> TakeAction | None:
    planned = action_at(state, combatant, orders, target)
    if locked_with(state, combatant):
        planned = wrestling.in_a_hold(state, combatant, target.combatant, orders.tactics, planned)
    elif throw := _better_throw(state, combatant, planned):
        return throw
    return planned.command if planned else None


def _before_acting(
    state: FightState,
    combatant: Combatant,
    orders: Orders,
    target: Target,
    so_far: Sequence[Command],
) -> Command | None:
    """Doors, a move and powers. After a run there is no action."""
    moves = [each for each in so_far if isinstance(each, Move)]
    if not _has_used_a_power(so_far) and (
        command := next_move(state, combatant, orders, target.combatant, has_moved=bool(moves))
    ):
        stays = not moves and bombing.has_a_bomb(combatant)
        usual = action_at(state, combatant, orders, target) if stays else None
        if not (stays and _better_throw(state, combatant, usual)):
            return command
    if any(each.runs for each in moves):
        return using_a_power(state, combatant, orders, Moment.RUN) or EndTurn()
    return using_a_power(state, combatant, orders, Moment.ACTION)


def _better_throw(
    state: FightState, combatant: Combatant, usual: Planned | None
) -> TakeAction | None:
    throw = bombing.best_throw(state, combatant) if bombing.has_a_bomb(combatant) else None
    return throw.command if throw and throw.worth > harm(usual) else None


def _has_rolled(so_far: Sequence[Command], owed: Action) -> bool:
    return any(isinstance(each, TakeAction) and each.action == owed.key for each in so_far)


def _has_used_a_power(so_far: Sequence[Command]) -> bool:
    return any(isinstance(each, TakeAction) and each.action == USE_POWER for each in so_far)


def has_acted(so_far: Sequence[Command]) -> bool:
    """Whether any of these commands was more than a move, a power or a roll that was owed."""
    taken = (each for each in so_far if isinstance(each, TakeAction))
    return any(each.targets or each.stack is not None or each.action == AIM for each in taken)
