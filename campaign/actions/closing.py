"""The end of an act: its effects are applied, once, and it goes into the log."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from campaign.actions.applier import Applier
from campaign.actions.course import Course
from campaign.actions.models import ACTION, State
from campaign.actions.report import Account, Reader, offered
from campaign.journal.changes import ChangeSet
from campaign.journal.operations import record
from rules.chain import Outcome
from rules.effects import Damage, Role
from rules.schema import Json, dump
from rules.switches import switches_that_mattered

Points = Mapping[str, int]
"""Damage, by its kind."""


def dealt(outcome: Outcome) -> dict[str, int]:
    points: dict[str, int] = {}
    for hit in _hits(outcome):
        points[hit.kind] = points.get(hit.kind, 0) + hit.points
    return points


def _hits(outcome: Outcome) -> list[Damage]:
    return [e for e in outcome.effects if isinstance(e, Damage) and e.who is Role.TARGET]


def _adjusted(outcome: Outcome, points: Points) -> Outcome:
    hits = _hits(outcome)
    model = hits[0] if hits else Damage(Role.TARGET, "", 0)
    damage = [replace(model, kind=kind, points=n) for kind, n in points.items() if n]
    return outcome._replace(effects=(*damage, *(e for e in outcome.effects if e not in hits)))


def conclude(course: Course, token: str, adjusted: Sequence[Points] = ()) -> None:
    """Apply a finished act. `adjusted` is the damage to each target, as a GM set it."""
    act, party, gear = course.act, course.party, course.attempt.gear
    rolled = course.played.outcomes
    outcomes = [*map(_adjusted, rolled, adjusted)] if adjusted else rolled
    applier = Applier(course.scene, party.everyone)
    applier.take_up(party.actor, act.holding_id, gear)
    applier.enact(party, 0, course.plan.costs, gear)
    for part, outcome in enumerate(outcomes):
        applier.enact(party, part, outcome.effects, gear)
    changes = applier.finish()
    situation = dump(course.attempt.situation)
    if not _as_suggested(situation, act.inputs.get("suggested")):
        course.scene.remember(changes, party, situation)
    if applier.carried:
        act.holding = applier.carried.holding
    notes = list(_notes(course, outcomes))

    def report(account: Account) -> tuple[str, Json]:
        return account.sentence(outcomes), {
            "tone": _tone(outcomes) if course.action.reports else "",
            "steps": account.steps(),
            "aftermath": account.reader.aftermath(applier.turned),
            "notes": [*_overruling(account), *notes],
            "offers": list(offered(applier.offers)) if account.reader.is_gm else [],
        }

    _log(course, *map(report, _accounts(course)), changes=changes, token=token)


def _as_suggested(situation: Json, suggested: object) -> bool:
    """Whether it only repeats what the scene said then. Tokens may have moved while it waited."""
    if not (isinstance(suggested, dict) and "distance" in suggested):
        return False
    return all(situation.get(key) == value for key, value in suggested.items())


def abandon(course: Course, token: str) -> None:
    """Close an act without any effect. What was rolled stays in the log."""

    def report(account: Account) -> tuple[str, Json]:
        return f"Cancelled. {account.heading()}.", {"steps": account.steps(), "cancelled": True}

    _log(course, *map(report, _accounts(course)), changes=None, token=token)


def _accounts(course: Course) -> list[Account]:
    return [Account(course, Reader(course.scene, is_gm)) for is_gm in (True, False)]


def _log(course: Course, *reports: tuple[str, Json], changes: ChangeSet | None, token: str) -> None:
    act, scene = course.act, course.scene
    (text, detail), (public_text, public_detail) = reports
    act.entry = record(
        scene.viewer,
        ACTION,
        text,
        detail=detail,
        public_text=public_text,
        public_detail=public_detail,
        hidden=act.hidden or all(map(scene.hides, course.party.everyone)),
        scene=act.scene,
        changes=changes,
        token=token,
    )
    act.state, act.awaited = State.CLOSED, None


def _tone(outcomes: Sequence[Outcome]) -> str:
    if any(outcome.success for outcome in outcomes):
        return "success"
    return "fumble" if any(outcome.fumble for outcome in outcomes) else "failure"


def _overruling(account: Account) -> Iterator[str]:
    """The reasons can give an NPC's range, Strength or Willpower away."""
    course = account.course
    if refusals := course.plan.refusals:
        reasons = refusals if all(map(account.reader.knows, course.party.everyone)) else ()
        yield " ".join(["The GM overruled the rules.", *reasons])


def _notes(course: Course, outcomes: Sequence[Outcome]) -> Iterator[str]:
    act = course.act
    if act.corrected:
        yield "Corrected after the roll, keeping the dice."
    if list(map(dealt, outcomes)) != list(map(dealt, course.played.outcomes)):
        yield "The GM adjusted the damage."
    if act.goal:
        total = act.progress + outcomes[0].successes
        yield f"Extended roll: {total} of {act.goal}" + (", done." if total >= act.goal else ".")
    house = course.attempt.house
    for switch in switches_that_mattered(
        course.system, course.action, course.attempt, course.played
    ):
        yield f"House rule: {switch.label} ({switch.describe(getattr(house, switch.key))})."
