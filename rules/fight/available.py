"""What someone can do now. Forms offer only this, and `step` allows only this."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rules.actions import Action
from rules.blasts import THROW_AT, explosive
from rules.fight.holds import is_offered, why_held_fast
from rules.fight.powers import (
    FEED,
    GRANTED_ACTION,
    PowerUse,
    costs_an_action,
    power_uses,
    switches_a_power,
)
from rules.fight.state import Combatant, FightState, FightStatus, Stack
from rules.fight.turns import is_able, owed_roll, turn_order
from rules.fight.view.seat import GM, Seat
from rules.figures import NOTHING
from rules.gear import Gear
from rules.powers.listing import granted_attacks
from rules.powers.vocabulary import Feed


class Use(NamedTuple):
    """An action, and what it is done with."""

    action: Action
    stack: Stack | None = None
    granted: Gear | None = None
    """An attack that a power grants, for `TakeAction.granted`."""


class Available(NamedTuple):
    uses: tuple[Use, ...]
    owed: Action | None
    can_move: bool
    can_pick_up: bool
    powers: tuple[PowerUse, ...] = ()


def available(state: FightState, combatant: Combatant, seat: Seat = GM) -> Available:
    """The rules may still refuse a use, for its range or its options: its plan says why."""
    actions_with, house = state.system.actions_with, state.house
    uses = [use for stack in combatant.carried for use in _uses_of(state, stack)]
    uses += [
        Use(action) for action in actions_with(None, house) if is_offered(state, combatant, action)
    ]
    uses += _granted_uses(state, combatant)
    return Available(
        tuple(uses),
        owed_roll(state, combatant),
        why_cannot_move(state, combatant, seat) is None,
        why_cannot_pick_up(state, combatant, seat) is None,
        tuple(power_uses(state, combatant, seat)),
    )


def _uses_of(state: FightState, stack: Stack) -> list[Use]:
    """A form starts with the first, which for an explosive is to throw it."""
    uses = [Use(action, stack) for action in state.system.actions_with(stack.gear, state.house)]
    return (
        sorted(uses, key=lambda use: use.action.key != THROW_AT) if explosive(stack.gear) else uses
    )


def _granted_uses(state: FightState, combatant: Combatant) -> Iterator[Use]:
    system = state.system
    for attack in granted_attacks(system, combatant.figure):
        yield Use(system.action(GRANTED_ACTION), granted=attack.gear)
    if combatant.figure.in_force.of(Feed):
        yield Use(system.action(FEED))


def takes_a_turn(action: Action) -> bool:
    """Plain rolls, dodging and declaring actions need not wait for one."""
    return bool(action.attack or action.item_kinds or action.targets) and not action.is_plain_roll


def why_not_now(
    state: FightState,
    actor: Combatant,
    action: Action,
    seat: Seat,
    options: Mapping[str, Any] = NOTHING,
) -> str | None:
    """Why this seat may not have someone do this just now, whatever the rules make of it."""
    if state.status is FightStatus.ENDED:
        return "This encounter has ended."
    if action.is_plain_roll:
        return None
    order = turn_order(state)
    bets = (run for run in state.waiting if order.awaits_the_cards(state, run))
    if any(actor.id in run.who.doers for run in bets) and (phase := order.next_phase(state)):
        return f"{actor.name}'s bet is placed, and waits for the {phase.label}."
    if is_busy(state, actor.id):
        return f"{actor.name} is in the middle of an action. Finish or cancel that first."
    needs_a_turn = takes_a_turn(action) or costs_an_action(actor.figure, action, options)
    if needs_a_turn and actor.elsewhere:
        return f"{actor.name} is in an encounter now. Act from the table."
    if needs_a_turn and (closed := order.why_closed(state)):
        return closed
    if seat.is_gm or (action.reports and not (needs_a_turn or switches_a_power(action))):
        return None
    if state.status is FightStatus.PAUSED:
        return "This encounter is paused."
    if needs_a_turn and not order.has_the_turn(state, actor):
        return f"It is not {actor.name}'s turn."
    return None


def is_busy(state: FightState, combatant_id: int) -> bool:
    """Whether they have begun something, other than a plain roll, that has not ended."""
    return any(
        combatant_id in run.who.doers and not run.action.is_plain_roll for run in state.waiting
    )


def why_cannot_move(state: FightState, combatant: Combatant, seat: Seat) -> str | None:
    """A GM can put anyone anywhere."""
    if seat.is_gm:
        return None
    return why_cannot_pick_up(state, combatant, seat) or why_held_fast(state, combatant)


def why_cannot_pick_up(state: FightState, combatant: Combatant, seat: Seat) -> str | None:
    if state.status is not FightStatus.RUNNING and not seat.is_gm:
        return "This encounter is not running."
    if combatant.pinned and not seat.is_gm and why_held_fast(state, combatant):
        return f"{combatant.name} is pinned, and can only try to break free."
    if state.ground.is_map and not seat.is_gm:
        return why_not_free(state, combatant)
    return _why_unable(state, combatant)


def why_not_free(state: FightState, combatant: Combatant) -> str | None:
    """Why, by the limits of a map, they cannot move or use their hands just now."""
    order = turn_order(state)
    if reason := _why_unable(state, combatant) or order.why_closed(state):
        return reason
    if not order.has_the_turn(state, combatant):
        return f"It is not {combatant.name}'s turn."
    if is_busy(state, combatant.id):
        return f"{combatant.name} is in the middle of an action. Finish or cancel that first."
    return None


def _why_unable(state: FightState, combatant: Combatant) -> str | None:
    if not is_able(state, combatant):
        return f"{combatant.name} is in no state to do that."
    if owed := owed_roll(state, combatant):
        return f"{combatant.name} must first roll: {owed.label}."
    return None
