"""Who holds whom, what that forbids, and when it ends."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.actions import Action, Attempt, Plan, reasons
from rules.blasts import THROW_AT
from rules.effects import AddMark, SetMark
from rules.fields import Option
from rules.fight.commands import TakeAction
from rules.fight.runs import Participants
from rules.fight.state import Combatant, FightState, FightStatus
from rules.figures import Figure
from rules.holds import GRAB, GRAPPLE, GRAPPLING, HOLDER, LET_GO, MOVES, granted_bite, moves_for
from rules.turns import ACTED


def is_standing(state: FightState, combatant: Combatant) -> bool:
    return combatant.present and not state.system.health.status(combatant.figure).standing.down


def locked_with(state: FightState, combatant: Combatant) -> Combatant | None:
    """The other one in their hold, whichever of the two began it."""
    own, held = combatant.id, combatant.holds
    for other in state.combatants.values():
        is_linked = other.holds == own or other.id == held
        if is_linked and is_standing(state, other) and is_standing(state, combatant):
            return other
    return None


def as_held(state: FightState, combatant: Combatant) -> Figure:
    """Their figure as a plan reads it, with the conditions of their hold."""
    figure = combatant.figure
    if locked_with(state, combatant) is None:
        return figure
    added = {GRAPPLING.value, "immobilized"} if combatant.pinned else {GRAPPLING.value}
    figure = figure._replace(conditions=figure.conditions | added)
    return figure.marked(HOLDER, int(combatant.holds is not None))


def released(state: FightState, holder: Combatant) -> FightState:
    freed = (c._replace(pinned=False) for c in state.combatants.values() if c.id == holder.holds)
    return state.having(*freed, holder._replace(holds=None, pinned=False))


def lapsed(before: FightState, after: FightState) -> Iterator[Combatant]:
    """The holders whose holds end because one of the two is down, has gone or was moved."""
    for holder in after.combatants.values():
        if holder.holds is None:
            continue
        pair = (holder.id, holder.holds)
        is_old = before.combatants.get(holder.id, holder).holds == holder.holds
        if after.status is FightStatus.ENDED or not all(
            who in after.combatants
            and is_standing(after, after.combatants[who])
            and not (is_old and _was_parted(before, after.combatants[who]))
            for who in pair
        ):
            yield holder


def _was_parted(before: FightState, now: Combatant) -> bool:
    """A sheet may have put them down since the last step."""
    then = before.combatants.get(now.id, now)
    return then.place != now.place or not is_standing(before, then)


def is_offered(state: FightState, combatant: Combatant, action: Action) -> bool:
    """Between fights no hold is kept, so a grapple is open to anyone."""
    if action.key not in (GRAB, GRAPPLE, LET_GO):
        return True
    other = locked_with(state, combatant)
    if action.key == LET_GO:
        return other is not None and combatant.holds == other.id
    if action.key == GRAB:
        return other is None
    return other is not None or state.status is FightStatus.OPEN_PLAY


def with_its_target(state: FightState, command: TakeAction) -> TakeAction:
    """A grapple is with the other one in the hold, even one whom the actor cannot see."""
    if command.action != GRAPPLE or command.actor not in state.combatants:
        return command
    other = locked_with(state, state.combatants[command.actor])
    return replace(command, targets=(other.id,)) if other else command


def hold_refusals(
    state: FightState, action: Action, plan: Plan, who: Participants, attempt: Attempt[Any, Any]
) -> tuple[str, ...]:
    actor, targets = state.combatants[who.actor], who.targets
    other = locked_with(state, actor)
    if action.key == GRAPPLE:
        move = attempt.situation.move
        is_apart = other is None or targets != (other.id,)
        return reasons(
            is_apart and state.status is not FightStatus.OPEN_PLAY and "They are not in a hold.",
            move == "bite" and not granted_bite(actor.figure) and f"{actor.name} has no bite.",
        )
    if action.key == LET_GO:
        return reasons(not is_offered(state, actor, action) and f"{actor.name} holds nobody.")
    if other is None:
        is_taken = action.key == GRAB and locked_with(state, state.combatants[targets[0]])
        return reasons(bool(is_taken) and "They are already in a hold.")
    if actor.pinned and _takes_the_action(plan):
        return (f"{actor.name} is pinned, and can only try to break free.",)
    if action.key == GRAB:
        return (f"{actor.name} is already in a hold.",)
    at_another = action.key == THROW_AT or (action.attack and targets != (other.id,))
    return reasons(at_another and f"{actor.name} is in a hold, and can attack nobody else.")


def _takes_the_action(plan: Plan) -> bool:
    return any(isinstance(each, AddMark | SetMark) and each.key == ACTED for each in plan.costs)


def why_held_fast(state: FightState, combatant: Combatant) -> str | None:
    if locked_with(state, combatant) is None:
        return None
    return f"{combatant.name} is in a hold, and cannot move away."


def open_moves(state: FightState, combatant: Combatant) -> tuple[Option, ...]:
    """The moves that they can try in a hold, the likeliest first."""
    moves = moves_for(as_held(state, combatant))
    return tuple(Option(move, dict(MOVES)[move]) for move in moves)
