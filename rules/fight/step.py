"""The one way in which a fight changes."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from rules.fight import acting, blasts, commands, maps, moving, roster, rounds, supplies
from rules.fight.draft import Draft
from rules.fight.errors import ForbiddenError, OutOfDateError
from rules.fight.events import Event
from rules.fight.review import review
from rules.fight.state import FightState, FightStatus
from rules.fight.view.seat import GM, Seat

HANDLERS: dict[type[commands.Command], Callable[[Draft, Any], None]] = {
    commands.TakeAction: acting.take_action,
    commands.GiveAnswer: acting.give_answer,
    commands.AnswerAsHelper: acting.answer_as_helper,
    commands.Confirm: acting.confirm,
    commands.Cancel: acting.cancel,
    commands.Correct: acting.correct,
    commands.RollOwed: acting.roll_owed,
    commands.Review: lambda draft, command: None,
    commands.Begin: rounds.begin,
    commands.EndTurn: rounds.end_turn,
    commands.TurnUp: rounds.turn_up,
    commands.Delay: rounds.delay,
    commands.StepIn: rounds.step_in,
    commands.Pause: rounds.pause,
    commands.End: rounds.end,
    commands.Join: roster.join,
    commands.Leave: roster.leave,
    commands.ChangeWounds: roster.change_wounds,
    commands.CatchInBlast: blasts.catch_in_blast,
    commands.Overrule: roster.overrule,
    commands.SetPool: supplies.set_pool,
    commands.SetSurroundings: supplies.set_surroundings,
    commands.Move: moving.move,
    commands.StandUp: moving.stand_up,
    commands.PickUp: moving.pick_up,
    commands.Configure: maps.configure,
    commands.SetMap: maps.set_map,
    commands.SetDoor: maps.set_door,
}
AFTER_THE_END = (commands.Review, commands.Cancel, commands.ChangeWounds)


class StepResult(NamedTuple):
    state: FightState
    events: tuple[Event, ...]
    """Everything that changed is in one of these, but for actions that are still waiting."""


def step(
    state: FightState, command: commands.Command, chance: Random, seat: Seat = GM
) -> StepResult:
    """Carry out a command for whoever sits in `seat`.

    Raises `ForbiddenError` with the reason, or `InputError` for options or dice that cannot be.
    """
    if command.gm_only and not seat.is_gm:
        raise ForbiddenError("Only a GM can do that.")
    if state.status is FightStatus.ENDED and not isinstance(command, AFTER_THE_END):
        raise OutOfDateError("This encounter has ended.")
    draft = Draft(state, chance, seat)
    HANDLERS[type(command)](draft, command)
    if draft.events and _moment(draft.state) != _moment(state):
        blasts.burn_fuses(draft)
    review(draft)
    return StepResult(draft.state, tuple(draft.events))


def _moment(state: FightState) -> tuple[object, ...]:
    up = state.up
    return state.round, state.ordered, up and up.id
