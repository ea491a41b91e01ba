"""The commands that begin, answer, confirm, cancel and correct an action."""

from dataclasses import replace
from typing import Any

from rules.asks import Choose, Reply
from rules.dice import Roll
from rules.errors import InputError
from rules.fight.aiming import with_distance
from rules.fight.available import is_busy, why_not_now
from rules.fight.cards import top_up
from rules.fight.commands import (
    AnswerAsHelper,
    Cancel,
    Confirm,
    Correct,
    GiveAnswer,
    RollOwed,
    TakeAction,
)
from rules.fight.draft import Draft
from rules.fight.errors import ForbiddenError, OutOfDateError, UnknownCombatantError
from rules.fight.events import Notice
from rules.fight.helpers import unanswered, with_own_helpers
from rules.fight.planning import options_given, prepare, timing
from rules.fight.resolving import abandon, carry_on, conclude, dice_to_top_up, resume
from rules.fight.review import review, why_unaffordable, why_void
from rules.fight.runs import AGREE, CONSENT, ActionRun, EarlierTry, HelperAnswer
from rules.fight.state import FightState, FightStatus
from rules.fight.turns import owed_roll, turn_order
from rules.fight.view.prompts import may_answer, may_steer
from rules.play import Played, Question
from rules.schema import Json, dump, plain, read

ANSWERED = "Someone has already answered that."


def take_action(draft: Draft, command: TakeAction) -> None:
    state, seat, actor = draft.state, draft.seat, draft.own(command.actor)
    action = state.system.action(command.action)
    if reason := why_not_now(state, actor, action, seat, command.options):
        raise ForbiddenError(reason)
    run = prepare(state, command, seat)
    if command.partner is not None and is_busy(state, command.partner):
        raise ForbiddenError("The partner is in the middle of another action.")
    if run.plan.refusals and not (command.overrule and seat.is_gm):
        raise ForbiddenError(" ".join(run.plan.refusals))
    if top_up(draft, run):
        run = prepare(draft.state, command, seat)
    if run.helpers:
        run = with_own_helpers(state, run, seat)
    carry_on(draft, resume(draft, replace(run, id=draft.new_id())))


def roll_owed(draft: Draft, command: RollOwed) -> None:
    draft.check_running()
    combatant = draft.own(command.who)
    if (owed := owed_roll(draft.state, combatant)) is None:
        raise OutOfDateError(f"{combatant.name} owes no roll now.")
    take_action(draft, TakeAction(combatant.id, owed.key))


def give_answer(draft: Draft, command: GiveAnswer) -> None:
    if (run := _still_waiting(draft, command.run)) is None:
        return
    question = run.question
    if question is None or command.step != len(run.played.steps):
        raise OutOfDateError(ANSWERED)
    _check_may_answer(draft, run)
    reply = command.reply or question.ask.improvise(draft.chance)
    if command.real_dice:
        run = replace(run, real_dice=run.real_dice | {question.ask.role})
    if not run.awaits_partner:
        answered = resume(draft, run, _with_kept_dice(draft, run, question, command.reply, reply))
        if isinstance(question.ask, Choose) and why_unaffordable(draft.state, answered):
            raise ForbiddenError("There is no Willpower left to spend.")
        carry_on(draft, answered)
    elif CONSENT.settle(reply).value == AGREE:
        carry_on(draft, resume(draft, replace(run, awaits_partner=False)))
    else:
        partner = draft[run.who.doers[-1]]
        abandon(draft, run, Notice(f"{partner.name} will not join in.", (partner.id,)))


def answer_as_helper(draft: Draft, command: AnswerAsHelper) -> None:
    if (run := _still_waiting(draft, command.run)) is None:
        return
    if (request := dict(unanswered(run)).get(command.helper)) is None:
        raise OutOfDateError(ANSWERED)
    if not draft.seat.controls(draft[run.helpers[command.helper]]):
        raise OutOfDateError("That is not waiting for your answer.")
    pick = request.settle(Reply(result=command.pick)).value
    answers = (*run.helper_answers, HelperAnswer(command.helper, pick, command.real_dice))
    carry_on(draft, resume(draft, replace(run, helper_answers=answers)))


def _check_may_answer(draft: Draft, run: ActionRun) -> None:
    state = draft.state
    if turn_order(state).awaits_the_cards(state, run):
        raise ForbiddenError("This bet waits for the GM to turn the cards.")
    if may_answer(state, run, draft.seat):
        return
    if state.status is FightStatus.PAUSED:
        raise ForbiddenError("This encounter is paused.")
    raise OutOfDateError("That is not waiting for your answer.")


def _with_kept_dice(
    draft: Draft, run: ActionRun, question: Question, typed: Reply | None, reply: Reply
) -> Reply:
    """After a correction, the new dice join those that were kept. A whole pool replaces them."""
    ask, kept = question.ask, dice_to_top_up(run, question)
    if kept is None or not isinstance(ask, Roll) or reply.result:
        return reply
    if typed is None:
        return ask.keep(kept.answer, kept.reply, draft.chance)
    try:
        ask.settle(typed)
    except InputError:
        return ask.topped_up(kept.answer, typed.faces)
    return typed


def confirm(draft: Draft, command: Confirm) -> None:
    if (run := _still_waiting(draft, command.run)) is None:
        return
    if run.question:
        raise OutOfDateError("That action is waiting for an answer again.")
    conclude(draft, run, command.adjusted)


def cancel(draft: Draft, command: Cancel) -> None:
    if (run := draft.state.run(command.run)) is None:
        raise OutOfDateError(ANSWERED)
    if not may_steer(draft.state, run, draft.seat):
        raise UnknownCombatantError("That action is not yours to cancel.")
    abandon(draft, run)


def _still_waiting(draft: Draft, run_id: int) -> ActionRun | None:
    """A waiting action, or `None` if looking it over has just ended it."""
    if draft.state.run(run_id) is None:
        raise OutOfDateError(ANSWERED)
    review(draft)
    return draft.state.run(run_id)


def options_as_played(run: ActionRun) -> Json:
    """An action's options, with the answer that its target gave. A correction starts from these."""
    return dump(run.attempt.situation) | dict(options_given(run))


def correct(draft: Draft, command: Correct) -> None:
    earlier = command.earlier
    run = _corrected(draft.state, earlier, dict(command.options))
    if refusals := [each for each in run.plan.refusals if each not in earlier.plan.refusals]:
        raise ForbiddenError(" ".join(refusals))
    if reason := why_void(draft.state, run):
        raise ForbiddenError(f"That can no longer be played again. {reason.text}")
    carry_on(draft, resume(draft, run))


def _corrected(state: FightState, earlier: ActionRun, options: Json) -> ActionRun:
    action, before = earlier.action, options_as_played(earlier)
    changed = {key: value for key, value in options.items() if plain(value) != before.get(key)}
    if not changed:
        raise ForbiddenError("Nothing was changed, so there is nothing to correct.")
    if "distance" in changed and "band" in before and "band" not in changed:
        # A band that is named counts before any distance.
        changed["band"] = None
    names_the_answer = any(each.defender and each.key in changed for each in action.fields)
    start = before if names_the_answer else dump(earlier.attempt.situation)
    options = start | changed
    if not earlier.who.targets:
        options = with_distance(state, action, earlier.who.actor, options)
    situation: Any = read(action.situation, options, under="situation")
    asks = earlier.attempt.ask_target and not (names_the_answer and _was_answered(earlier, changed))
    attempt = replace(earlier.attempt, situation=situation, ask_target=asks)
    return replace(
        earlier,
        attempt=attempt,
        plan=action.plan(attempt),
        played=Played((), ()),
        timing=timing(state, earlier.who.actor),
        corrected=True,
        earlier=(*earlier.earlier, EarlierTry(earlier.attempt, earlier.played.replies)),
    )


def _was_answered(earlier: ActionRun, changed: Json) -> bool:
    return "response" in changed or bool(options_given(earlier))
