"""The one rule for waiting actions: each lasts for as long as what it rests on is true."""

from dataclasses import replace
from typing import Any

from rules.actions import Attempt
from rules.asks import Choose
from rules.effects import SpendWillpower
from rules.errors import InputError
from rules.fight.available import takes_a_turn
from rules.fight.draft import Draft
from rules.fight.effects import uncommitted
from rules.fight.events import Notice
from rules.fight.holds import hold_refusals
from rules.fight.planning import as_things_stand, doers_now, timing
from rules.fight.powers import granted_attack
from rules.fight.resolving import abandon, carry_on, resume
from rules.fight.runs import ActionRun
from rules.fight.state import FightState, FightStatus
from rules.fight.strides import approached
from rules.fight.turns import turn_order
from rules.play import by_replay, play
from rules.schema import plain


def review(draft: Draft) -> None:
    """Cancel each waiting action that can no longer happen, and bring choices up to date."""
    checked = -1
    # One that ends can change what the others rest on.
    while draft.state.waiting and checked != len(draft.events):
        checked = len(draft.events)
        # Of two that want the same last point, the newer gives way.
        for run in reversed(draft.state.waiting):
            if reason := why_void(draft.state, run):
                abandon(draft, run, reason)
            elif fresh := _with_fresh_choices(draft.state, run):
                still_asks = fresh.question and isinstance(fresh.question.ask, Choose)
                carry_on(draft, fresh if still_asks and not run.helpers else resume(draft, fresh))


def why_void(state: FightState, run: ActionRun) -> Notice | None:
    return (
        _why_too_late(state, run)
        or _why_incomplete(state, run)
        or _why_cut_off(state, run)
        or _why_held(state, run)
        or _why_forbidden(state, run)
        or why_unaffordable(state, run)
    )


def _why_too_late(state: FightState, run: ActionRun) -> Notice | None:
    if state.status is FightStatus.ENDED:
        return Notice("The encounter has ended.")
    if run.action.is_plain_roll or run.timing is None:
        return None
    actor = state.combatants[run.who.actor]
    if actor.elsewhere and takes_a_turn(run.action):
        return Notice(f"{actor.name} is in an encounter now.", (actor.id,))
    if actor.present and run.timing != timing(state, actor.id):
        return Notice("The turn has changed.")
    return None


def _why_incomplete(state: FightState, run: ActionRun) -> Notice | None:
    for each in map(state.combatants.__getitem__, run.who.everyone):
        if not each.present:
            return Notice(f"{each.name} is no longer here.", (each.id,))
    actor = state.combatants[run.who.actor]
    stack = actor.stack(run.stack)
    if run.stack is not None and stack is None:
        return Notice(f"{actor.name} no longer has it.", (actor.id,))
    if run.granted and run.attempt.gear and not granted_attack(state, actor, run.attempt.gear.name):
        return Notice("It can no longer be done with that.", (actor.id,))
    if stack and run.attempt.gear and stack.gear.kind != run.attempt.gear.kind:
        return Notice("It can no longer be done with that.", (actor.id,))
    if run.question and not any(step.ask.communal for step in run.played.steps):
        dictated = turn_order(state).dictated(state, run.who, run.action)
        bet = {key: plain(getattr(run.attempt.situation, key)) for key in dictated}
        undealt = state.status is not FightStatus.OPEN_PLAY and not state.ordered
        if not all(_still_holds(bet[key], dictated[key]) for key in bet) or (
            undealt and run.question.ask.communal
        ):
            return Notice("The cards have changed.")
    return None


def _still_holds(then: object, now: object) -> bool:
    """A hand may have gained cards since the bet, for another action. `None` was no bet."""
    if isinstance(then, list) and isinstance(now, list):
        return now[: len(then)] == then
    return then is None or now == then


def _why_cut_off(state: FightState, run: ActionRun) -> Notice | None:
    if run.approach is None:
        return None
    actor, (start, end, length, _) = state.combatants[run.who.actor], run.approach
    is_there = actor.place == start and state.ground.contains(end)
    if is_there and (path := state.ground.path(start, end)) and path.length <= length:
        return None
    return Notice(f"{actor.name} can no longer get there that way.", (actor.id,))


def _why_held(state: FightState, run: ActionRun) -> Notice | None:
    """A hold may have begun or ended since it was planned."""
    refusals = hold_refusals(state, run.action, run.plan, run.who, run.attempt)
    new = [each for each in refusals if each not in run.plan.refusals]
    return Notice(new[0], run.who.everyone) if new else None


def _why_forbidden(state: FightState, run: ActionRun) -> Notice | None:
    """The rules' own reasons can give away Willpower or rounds, so only a GM reads them."""
    state, then = approached(state, run.who.actor, run.approach), run.attempt
    if doers_now(state, then, run.who, run.stack, run.id) == (then.actor, then.gear, then.partner):
        return None
    now = as_things_stand(state, then, run.who, run.stack, besides=run.id)
    try:
        new = [each for each in run.action.plan(now).refusals if each not in run.plan.refusals]
    except InputError:
        new = ["Its options no longer fit."]
    is_public = all(state.combatants[each].is_public for each in run.who.doers)
    return Notice(" ".join(new), run.who.doers, gm_only=not is_public) if new else None


def why_unaffordable(state: FightState, run: ActionRun) -> Notice | None:
    spenders = [
        who
        for part, effect in run.reserved
        if isinstance(effect, SpendWillpower)
        and (who := run.who.playing(effect.who, part)) is not None
        and not (who == run.who.actor and run.plan.refusals)
    ]
    for who in dict.fromkeys(spenders):
        spender = uncommitted(state, who, besides=run.id)
        if state.system.willpower_left(spender.figure) < spenders.count(who):
            text = f"{spender.name} has no Willpower left to spend."
            return Notice(text, (who,), gm_only=not spender.is_public)
    return None


def _attempt_now(state: FightState, run: ActionRun) -> Attempt[Any, Any]:
    state = approached(state, run.who.actor, run.approach)
    return as_things_stand(state, run.attempt, run.who, run.stack, besides=run.id)


def _with_fresh_choices(state: FightState, run: ActionRun) -> ActionRun | None:
    """An action that waits for a choice, planned again for people who have changed since.

    Dice that were already rolled stand, so it is left alone if they would not be asked for now.
    """
    question = run.question
    if not (question and isinstance(question.ask, Choose)):
        return None
    attempt = _attempt_now(state, run)
    if attempt == run.attempt:
        return None
    try:
        plan = run.action.plan(attempt)
        played = play(plan.parts, by_replay(run.played.replies))
    except InputError:
        return None
    if [step.ask for step in played.steps] != [step.ask for step in run.played.steps]:
        return None
    plan = replace(plan, refusals=run.plan.refusals)
    return replace(run, attempt=attempt, plan=plan, played=played)
