"""The helpers of a waiting teamwork roll. All are asked at once, and they roll in their order."""

from dataclasses import replace

from rules.asks import Choose, Reply
from rules.effects import Role
from rules.fight.runs import ActionRun, HelperAnswer
from rules.fight.state import FightState
from rules.fight.view.seat import Seat
from rules.play import Question
from rules.rolls.teamwork import HELP, Teamwork


def with_own_helpers(state: FightState, run: ActionRun, seat: Seat) -> ActionRun:
    """Nobody is asked who is this seat's own to play, or for a roll that players must not see."""
    answers = (
        HelperAnswer(number, HELP)
        for number, helper in enumerate(run.helpers)
        if run.hidden or seat.speaks_for(state, helper)
    )
    return replace(run, helper_answers=tuple(answers))


def unanswered(run: ActionRun) -> list[Question]:
    """The requests for help that are still open."""
    chain = run.plan.parts[0]
    if not isinstance(chain, Teamwork):
        return []
    answered = {each.helper for each in run.helper_answers} | {
        step.part for step in run.played.steps if step.ask.role is Role.TARGET
    }
    requests = ((n, chain.request(n)) for n in range(len(run.helpers)) if n not in answered)
    return [Question(number, ask) for number, ask in requests if ask]


def request_for(state: FightState, run: ActionRun, seat: Seat) -> Question | None:
    """The request that this seat is to answer next. A GM gets their own, then the players'."""
    requests = unanswered(run)
    own = (each for each in requests if seat.speaks_for(state, run.helpers[each.part]))
    is_held_up = run.question is not None and isinstance(run.question.ask, Choose)
    return next(own, requests[0] if requests and seat.is_gm and is_held_up else None)


def roll_asked_of(run: ActionRun, helper: int) -> str:
    """What a helper would roll, in a few words."""
    chain = run.plan.parts[0]
    roll = chain.helpers[helper] if isinstance(chain, Teamwork) else None
    return roll.describe() if roll else ""


def answer_given(run: ActionRun, helper: int) -> Reply | None:
    picks = (each.pick for each in run.helper_answers if each.helper == helper)
    return next((Reply(result=pick) for pick in picks), None)


def who_helped(run: ActionRun) -> list[int]:
    rolls = (step for step in run.played.steps if not isinstance(step.ask, Choose))
    return [run.helpers[s.part] for s in rolls if run.helpers and s.ask.role is Role.TARGET]
