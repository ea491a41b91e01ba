"""A fighter's next command in their go."""

from collections.abc import Sequence

from rules.actions import Action
from rules.fight.available import is_busy
from rules.fight.commands import Command, EndTurn, Move, SetDoor, TakeAction
from rules.fight.holds import locked_with
from rules.fight.policy import bombing, evading, wrestling
from rules.fight.policy.actions import action_at, acts_again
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
    if not is_fighting(state.system, combatant.figure, orders.tactics):
        return EndTurn()
    if is_busy(state, combatant.id):
        return EndTurn()
    command = target and _against(state, combatant, orders, target, so_far)
    return command or _stepping_away(state, combatant, so_far) or EndTurn()


def _against(
    state: FightState,
    combatant: Combatant,
    orders: Orders,
    target: Target,
    so_far: Sequence[Command],
) -> Command | None:
    if live := bombing.throwing_back(state, combatant):
        return live
    if has_acted(so_far) and not acts_again(state, combatant, orders):
        return None
    orders, target = _with_holds(state, combatant, orders, target)
    if not has_acted(so_far):
        if command := _before_acting(state, combatant, orders, target, so_far):
            return command
        if any(each.runs for each in _moves(so_far)):
            return None
    return _action(state, combatant, orders, target)


def _stepping_away(
    state: FightState, combatant: Combatant, so_far: Sequence[Command]
) -> Move | None:
    """From a live explosive, with whatever is left of their move."""
    if not evading.is_exposed(state, combatant, combatant.place):
        return None
    has_moved, may_run = bool(_moves(so_far)), not has_acted(so_far)
    return evading.way_out(state, combatant, combatant.place, has_moved=has_moved, may_run=may_run)


def _with_holds(
    state: FightState, combatant: Combatant, orders: Orders, target: Target
) -> tuple[Orders, Target]:
    """In a hold their target is the other one. If they would start one, a grab is their weapon."""
    if other := locked_with(state, combatant):
        return orders, target if other.id == target.combatant.id else Target(other)
    if wrestling.would_grab(state, combatant, orders, target.combatant):
        return wrestling.grabbing(orders), target
    return orders, target


def _action(
    state: FightState, combatant: Combatant, orders: Orders, target: Target
) -> TakeAction | None:
    planned = action_at(state, combatant, orders, target)
    if locked_with(state, combatant):
        planned = wrestling.in_a_hold(state, combatant, target.combatant, orders.tactics, planned)
    elif throw := _if_better(bombing.best_throw(state, combatant), planned):
        return throw
    return planned.command if planned else None


def _before_acting(
    state: FightState,
    combatant: Combatant,
    orders: Orders,
    target: Target,
    so_far: Sequence[Command],
) -> Command | None:
    """Doors, a move and powers, or a throw that is worth staying for."""
    moves, throw = _moves(so_far), None
    if not _has_used_a_power(so_far) and (
        command := _safe_move(state, combatant, orders, target.combatant, has_moved=bool(moves))
    ):
        is_safe = not evading.is_exposed(state, combatant, combatant.place)
        if is_safe and not moves and (best := bombing.best_throw(state, combatant)):
            throw = _if_better(best, action_at(state, combatant, orders, target))
        if throw is None:
            return command
    moment = Moment.RUN if any(each.runs for each in moves) else Moment.ACTION
    return using_a_power(state, combatant, orders, moment) or throw


def _safe_move(
    state: FightState, combatant: Combatant, orders: Orders, target: Combatant, *, has_moved: bool
) -> Move | SetDoor | None:
    """It never ends in a blast that they can avoid. If they can, they strike and then walk away."""
    command = next_move(state, combatant, orders, target, has_moved=has_moved)
    goal = command.to if isinstance(command, Move) else combatant.place
    if isinstance(command, SetDoor) or not evading.is_exposed(state, combatant, goal):
        return command
    escape = evading.way_out(state, combatant, goal, has_moved=has_moved, may_run=True)
    return escape if command or (escape and escape.runs) else None


def _moves(so_far: Sequence[Command]) -> list[Move]:
    return [each for each in so_far if isinstance(each, Move)]


def _if_better(throw: bombing.Throw | None, usual: Planned | None) -> TakeAction | None:
    return throw.command if throw and throw.worth > harm(usual) else None


def _has_rolled(so_far: Sequence[Command], owed: Action) -> bool:
    return any(isinstance(each, TakeAction) and each.action == owed.key for each in so_far)


def _has_used_a_power(so_far: Sequence[Command]) -> bool:
    return any(isinstance(each, TakeAction) and each.action == USE_POWER for each in so_far)


def has_acted(so_far: Sequence[Command]) -> bool:
    """Whether any of these commands was more than a move, a power or a roll that was owed."""
    taken = (each for each in so_far if isinstance(each, TakeAction))
    return any(each.targets or each.stack is not None or each.action == AIM for each in taken)
