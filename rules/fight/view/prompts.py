"""A waiting action as one seat is shown it: how far it has come, and what they can do about it."""

from dataclasses import dataclass, field, replace

from rules.asks import Choose, Pick
from rules.dice import Roll
from rules.effects import Role
from rules.fight.helpers import request_for, roll_asked_of, unanswered
from rules.fight.resolving import dice_to_top_up
from rules.fight.runs import ActionRun
from rules.fight.state import FightState, FightStatus
from rules.fight.turns import turn_order
from rules.fight.view import reports
from rules.fight.view.seat import PLAYERS, Seat
from rules.schema import Json


@dataclass(frozen=True)
class Prompt:
    """A question that this seat can answer."""

    step: int
    who: str
    ask: Json
    for_another: bool = False
    """It is put to a player, and this is a GM, who may answer for them."""
    picks: tuple[Pick, ...] = ()
    default: str = ""
    is_targets_choice: bool = False
    is_defence: bool = False
    is_dice: bool = False
    played_with: str = "dice"
    results: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    """The faces that a correction keeps, so that only new dice need be typed."""
    helper: int | None = None
    """For a request to help: their place among the helpers, which the answer names."""


@dataclass(frozen=True)
class WaitingView:
    heading: str
    waiting_for: str
    steps: list[Json] = field(default_factory=list)
    prompt: Prompt | None = None
    proposal: str = ""
    """The outcome that a GM is to confirm."""

    @property
    def needs_this_seat(self) -> bool:
        return bool(self.prompt or self.proposal)


def may_steer(state: FightState, run: ActionRun, seat: Seat) -> bool:
    """Whether they may cancel it. Once a stake has seen a shared card, only a GM may."""
    if seat.is_gm:
        return True
    if run.plan.hands and any(step.ask.communal for step in run.played.steps):
        return False
    return run.author == seat.user and seat.controls(state.combatants[run.who.actor])


def may_answer(state: FightState, run: ActionRun, seat: Seat) -> bool:
    question = run.question
    if question is None or turn_order(state).awaits_the_cards(state, run):
        return False
    if seat.is_gm:
        return True
    if state.status is FightStatus.PAUSED and not run.action.is_plain_roll:
        return False
    asked = state.combatants[run.who.actor if run.asked is None else run.asked]
    if not (seat.controls(asked) and seat.knows_of(state, run)):
        return False
    # Their own dice can give an NPC's Defense away. Then the GM is asked, and tells them the pool.
    return question.ask.role is not Role.ACTOR or reports.shows(state, run, seat, question)


def waiting_view(state: FightState, run: ActionRun, seat: Seat) -> WaitingView | None:
    """`None` if this seat may not know of the action."""
    if not seat.knows_of(state, run):
        return None
    # A hand of cards is its holder's secret until the bet is settled.
    people = (run.who.actor, *run.helpers, *(() if run.asked is None else (run.asked,)))
    involved = any(seat.controls(state.combatants[each]) for each in people)
    confirming = seat.is_gm and run.question is None
    return WaitingView(
        heading=reports.heading(state, run, seat),
        waiting_for=_waiting_for(state, run, seat),
        steps=reports.steps(state, run, seat) if involved else [],
        prompt=_request_to_help(state, run, seat) or _prompt(state, run, seat),
        proposal=reports.sentence(state, run, seat, run.played.outcomes) if confirming else "",
    )


def _waiting_for(state: FightState, run: ActionRun, seat: Seat) -> str:
    if turn_order(state).awaits_the_cards(state, run):
        return "the cards"
    question, asked = run.question, run.asked
    if run.helpers and question and isinstance(question.ask, Choose):
        helpers = [run.helpers[each.part] for each in unanswered(run)]
        return reports.listed(state, seat, helpers)
    if question is None or asked is None or (player := state.combatants[asked].player) is None:
        return "the GM"
    theirs = may_answer(state, run, Seat(is_gm=False, user=player))
    return (
        seat.name(state, asked)
        if theirs and reports.shows(state, run, seat, question)
        else "the GM"
    )


def _request_to_help(state: FightState, run: ActionRun, seat: Seat) -> Prompt | None:
    if (request := request_for(state, run, seat)) is None:
        return None
    helper, ask = state.combatants[run.helpers[request.part]], request.ask
    assert isinstance(ask, Choose)
    return Prompt(
        0,
        helper.name,
        reports.describe_ask(ask) | {"asked": roll_asked_of(run, request.part)},
        for_another=not seat.speaks_for(state, helper.id),
        picks=ask.picks,
        default=ask.default,
        is_targets_choice=True,
        helper=request.part,
        played_with=state.system.played_with,
    )


def _prompt(state: FightState, run: ActionRun, seat: Seat) -> Prompt | None:
    question = run.question
    if question is None or not may_answer(state, run, seat):
        return None
    ask, asked = question.ask, state.combatants[run.who.actor if run.asked is None else run.asked]
    theirs = asked.player not in (None, seat.user)
    own_action = run.author == seat.user and bool(run.action.targets) and not run.helpers
    prompt = Prompt(len(run.played.steps), asked.name, reports.describe_ask(ask))
    if isinstance(ask, Choose):
        targets_choice = ask.role is Role.TARGET
        return replace(
            prompt,
            for_another=theirs and (ask.role is not Role.ACTOR or not own_action),
            picks=ask.picks,
            default=ask.default,
            is_targets_choice=targets_choice,
            played_with=state.system.played_with,
            is_defence=targets_choice and run.action.attack and not run.plan.hands,
        )
    kept = dice_to_top_up(run, question)
    return replace(
        prompt,
        for_another=theirs and not own_action and reports.shows(state, run, PLAYERS, question),
        is_dice=isinstance(ask, Roll),
        results=ask.quick_results(),
        kept=kept.reply.faces if kept else (),
    )
