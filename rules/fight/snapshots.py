"""An action under way as JSON, so that it can wait between requests.

Ids are left to whoever stores it, since they change when a campaign moves.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules.asks import Reply
from rules.fields import Whole
from rules.fight.runs import (
    ActionRun,
    Approach,
    EarlierTry,
    HelperAnswer,
    Participants,
    Timing,
    behind_covers,
)
from rules.movement import MAX_MOVED
from rules.play import by_replay, play
from rules.rolls.teamwork import PICKS
from rules.schema import Json
from rules.snapshots import dump_attempt, load_attempt
from rules.system import RuleSystem


def dump_replies(replies: Iterable[Reply]) -> list[Any]:
    return [[list(faces), result] for faces, result in replies]


def load_replies(data: Sequence[Any]) -> tuple[Reply, ...]:
    return tuple(Reply(tuple(faces), result) for faces, result in data)


def dump_inputs(system: RuleSystem, run: ActionRun) -> Json:
    return dump_attempt(system, run.action, run.attempt) | {
        "suggested": dict(run.suggested),
        "timing": run.timing and list(run.timing),
        "covers": [cover and [list(pair) for pair in cover] for cover in run.covers],
        "approach": run.approach and _dump_approach(run.approach),
        "granted": run.granted,
        "awaits_partner": run.awaits_partner,
        "helper_answers": list(map(list, run.helper_answers)),
        "refusals": list(run.plan.refusals),
        "earlier": [
            [dump_attempt(system, run.action, attempt), dump_replies(replies)]
            for attempt, replies in run.earlier
        ],
    }


def load_run(
    system: RuleSystem, run_id: int, who: Participants, inputs: Json, replies: Sequence[Any]
) -> ActionRun:
    """Rebuilds an action and replays its replies. Version 1 stored only the attempt."""
    action, attempt = load_attempt(system, inputs)
    stored = load_circumstances(system, inputs)
    action = behind_covers(action, system.cover, stored["covers"])
    plan = action.plan(attempt)
    return ActionRun(
        run_id,
        who,
        action,
        attempt,
        replace(plan, refusals=tuple(map(str, inputs.get("refusals", plan.refusals)))),
        play(plan.parts, by_replay(load_replies(replies))),
        awaits_partner=who.partner is not None and bool(inputs.get("awaits_partner")),
        **stored,
    )


def load_circumstances(system: RuleSystem, inputs: Json) -> dict[str, Any]:
    """The fields of an `ActionRun` that can be read without planning it."""
    timing, covers = inputs.get("timing"), inputs.get("covers", ())
    return {
        "granted": bool(inputs.get("granted")),
        "timing": Timing(*timing) if timing else None,
        "suggested": dict(inputs.get("suggested") or {}),
        "covers": tuple(None if each is None else tuple(map(tuple, each)) for each in covers),
        "approach": _load_approach(inputs["approach"]) if inputs.get("approach") else None,
        "helper_answers": tuple(map(_load_helper_answer, inputs.get("helper_answers", ()))),
        "earlier": tuple(
            EarlierTry(load_attempt(system, tried)[1], load_replies(given))
            for tried, given in inputs.get("earlier", ())
        ),
    }


def _load_helper_answer(data: Sequence[Any]) -> HelperAnswer:
    helper, pick, real_dice = data
    if type(helper) is not int or all(pick != each.key for each in PICKS):
        raise ValueError("a helper's answer is not one that can be given")
    return HelperAnswer(helper, pick, bool(real_dice))


def _dump_approach(approach: Approach) -> list[Any]:
    start, end, length, charges = approach
    return [*map(int, (start.real, start.imag, end.real, end.imag, length)), charges]


def _load_approach(data: Sequence[Any]) -> Approach:
    *numbers, charges = data
    x1, y1, x2, y2, length = map(Whole("Approach", 0, MAX_MOVED, key="approach").clean, numbers)
    return Approach(complex(x1, y1), complex(x2, y2), length, bool(charges))
