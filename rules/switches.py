"""Which house rules a result depended on, found by playing it again without each of them."""

from dataclasses import replace
from typing import Any

from rules.actions import Action, Attempt
from rules.aftermath import after
from rules.asks import Choose
from rules.effects import Role
from rules.errors import InputError
from rules.fields import Field
from rules.play import Played, by_replay, play
from rules.schema import off_default
from rules.system import RuleSystem


def switches_that_mattered(
    system: RuleSystem, action: Action, attempt: Attempt[Any, Any], played: Played
) -> tuple[Field, ...]:
    changed = off_default(attempt.house)
    if not changed:
        return ()
    actual = _course(system, action, attempt, played)
    mattered = []
    for switch in changed:
        try:
            house = replace(attempt.house, **{switch.key: switch.default})
            if _course(system, action, replace(attempt, house=house), played) != actual:
                mattered.append(switch)
        except InputError:
            # Without it, these dice could not have been rolled at all.
            mattered.append(switch)
    return tuple(mattered)


def _course(
    system: RuleSystem, action: Action, attempt: Attempt[Any, Any], played: Played
) -> tuple[object, ...]:
    plan = action.plan(attempt)
    again = play(plan.parts, by_replay(played.replies))
    rolls = [
        (step.ask.describe(), step.answer.value)
        for step in again.steps
        if not isinstance(step.ask, Choose)
    ]
    targets = [
        after(system, target, Role.TARGET, outcome.effects, attempt.house)
        for target, outcome in zip(attempt.targets, again.outcomes, strict=False)
    ]
    facts = [fact.value for fact in plan.facts]
    return bool(plan.refusals), plan.costs, facts, rolls, again.outcomes, targets
