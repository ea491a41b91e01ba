"""How many actions a fighter takes, and what each is."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import Action
from rules.fight import ranges
from rules.fight.commands import TakeAction
from rules.fight.extra_goes import goes_to_come
from rules.fight.planning import with_suggestions
from rules.fight.policy.arms import distance_between, has_action, is_ready, takes_aim, weapon
from rules.fight.policy.defences import answer_options, answers
from rules.fight.policy.nerve import is_fighting, is_time_to
from rules.fight.policy.orders import Orders, Target
from rules.fight.policy.powers import spender
from rules.fight.state import Combatant, FightState
from rules.fight.tactics import AIM, DECLARE, STAKE, Tactics, is_staked
from rules.fight.weighing import Planned, allowed
from rules.figures import Figure
from rules.schema import Json
from rules.system import RuleSystem
from rules.turns import ACTED


def declaration(state: FightState, combatant: Combatant, tactics: Tactics) -> Planned | None:
    """What they do as a round starts, before anyone's go."""
    system = state.system
    if tactics.declare == 1 or not is_fighting(system, combatant.figure, tactics):
        return None
    if not has_action(system, DECLARE):
        return None
    return allowed(state, TakeAction(combatant.id, DECLARE, options={"actions": tactics.declare}))


def acts_again(state: FightState, combatant: Combatant, orders: Orders) -> bool:
    """After an action. Extra actions that need no paying for are used with any tactics."""
    system, figure, tactics = state.system, combatant.figure, orders.tactics
    if not figure.mark(ACTED):
        return False
    actions = _declared(system, tactics) + figure.in_force.extra_actions
    if "actions" in tactics.spend:
        actions = system.turns.actions(figure)
    actions -= goes_to_come(system.turns, figure)
    if figure.mark(ACTED) < actions - _kept_for_answers(system, figure, tactics):
        return True
    return bool(orders.spending.actions and spender(state, combatant, orders).extra_action())


def _declared(system: RuleSystem, tactics: Tactics) -> int:
    return tactics.declare if tactics.declare > 1 and has_action(system, DECLARE) else 1


def _kept_for_answers(system: RuleSystem, figure: Figure, tactics: Tactics) -> int:
    """Someone who would defend keeps their other declared actions for that."""
    spare = _declared(system, tactics) - 1
    return spare if spare and answers(system, figure, tactics) else 0


def action_at(
    state: FightState, combatant: Combatant, orders: Orders, target: Target
) -> Planned | None:
    """Reloading, aiming or attacking, if the rules allow it."""
    system, tactics = state.system, orders.tactics
    if (use := weapon(system, combatant, orders)) is None:
        return None
    stack, ticks = use.stack and use.stack.id, _ticks(state, combatant, orders)
    if use.stack and use.stack.gear.rounds == 0:
        reloads = (a for a in system.actions_with(use.stack.gear, state.house) if not a.targets)
        key = next((action.key for action in reloads), None)
        if key is None:
            return None
        return allowed(state, TakeAction(combatant.id, key, stack=stack, powers=ticks))
    if takes_aim(system, combatant.figure, use.action, tactics):
        return allowed(state, TakeAction(combatant.id, AIM, powers=ticks))
    aimed, granted = (target.combatant.id,), use.granted.name if use.granted else ""
    for options in _attack_options(state, combatant, tactics, use.action, target.combatant):
        command = TakeAction(
            combatant.id, use.action.key, aimed, stack, options, powers=ticks, granted=granted
        )
        if target.answers:
            command = replace(
                command, options=options | answer_options(state, command, target.answers)
            )
        if planned := allowed(state, command):
            return planned
    return None


def _attack_options(
    state: FightState, combatant: Combatant, tactics: Tactics, action: Action, target: Combatant
) -> Iterator[Json]:
    """The ways in which they would attack, best first."""
    system = state.system
    plain = ranges.options_at(action, distance_between(state, combatant, target))
    if is_staked(action):
        plain[STAKE] = tactics.stake
    spends = action.field("willpower") and is_time_to(system, combatant.figure, tactics.willpower)
    modes = {"short": system.fire_modes[:1], "long": system.fire_modes[::-1]}.get(tactics.burst, ())
    for mode in (*(each for each in modes if action.key == "shoot"), None):
        # A fire mode may be one pick of the same list as the target's cover and motion.
        options = plain
        if mode:
            options = with_suggestions(state, action, combatant.id, target.id, dict(mode)) | plain
        if spends:
            yield options | {"willpower": True}
        yield options


def _ticks(state: FightState, combatant: Combatant, orders: Orders) -> tuple[str, ...]:
    if not (orders.spending.actions or orders.spending.on_rolls):
        return ()
    kept = _kept_for_answers(state.system, combatant.figure, orders.tactics)
    attacks = is_ready(state.system, combatant, orders)
    return spender(state, combatant, orders).ticks(kept, attacks=attacks)
