"""An event as one seat reads it in the log."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.chain import Outcome
from rules.fight.events import (
    Burst,
    Cancelled,
    Event,
    EventKind,
    InitiativeRoll,
    InitiativeRolled,
    News,
    Notice,
    Resolved,
)
from rules.fight.powers import ONE_TAP
from rules.fight.resolving import dealt
from rules.fight.runs import ActionRun
from rules.fight.state import SIDE_NAMES, Combatant, FightState, FightStatus, Presence
from rules.fight.view import blasts, extended, reports
from rules.fight.view.powers import condition_name
from rules.fight.view.seat import Seat
from rules.schema import Json
from rules.switches import switches_that_mattered


class Wording(NamedTuple):
    text: str
    """Empty if this seat is told nothing."""
    detail: Json


def wording(event: Event, seat: Seat) -> Wording:
    state = event.after
    if isinstance(event.action, Resolved):
        return _resolved(event, event.action, seat)
    if isinstance(event.action, Cancelled):
        return _cancelled(state, event.action, seat)
    bursts = (_told(state, each, seat) for each in event.news if isinstance(each, Burst))
    is_damage = event.kind is EventKind.ACTION or any(bursts)
    if state.status is FightStatus.PREPARED and not (seat.is_gm or is_damage):
        return Wording("", {})
    text = " ".join(filter(None, (_told(state, each, seat) for each in event.news)))
    detail = {"aftermath": _aftermath(event, seat), **_bursts(event, seat)} if is_damage else {}
    for news in event.news:
        if isinstance(news, InitiativeRolled):
            detail["initiative"] = [_dice(state, r, seat) for r in _seen(state, news, seat)]
    if event.kind is EventKind.SUMMARY:
        detail["fates"] = _fates(state, seat)
    return Wording(text, detail)


def _told(state: FightState, news: News | None, seat: Seat) -> str:
    if isinstance(news, Notice):
        sees = all(seat.sees(state, state.combatants[each]) for each in news.about)
        return news.text if sees and (seat.is_gm or not news.gm_only) else ""
    if isinstance(news, Burst):
        return blasts.told(state, news, seat)
    rolls = _seen(state, news, seat) if news else []
    places = [_scored(state, state.combatants[roll.who], seat) for roll in rolls]
    return f"Initiative: {', '.join(places)}." if places else ""


def _seen(state: FightState, rolled: InitiativeRolled, seat: Seat) -> list[InitiativeRoll]:
    return [roll for roll in rolled.rolls if seat.sees(state, state.combatants[roll.who])]


def _scored(state: FightState, combatant: Combatant, seat: Seat) -> str:
    score = "loses the turn" if combatant.initiative is None else state.score(combatant)
    return f"{combatant.name} ({score})" if seat.knows(state, combatant) else combatant.name


def _dice(state: FightState, roll: InitiativeRoll, seat: Seat) -> Json:
    """A roll-off would show that someone had tied, so only a GM gets those."""
    combatant = state.combatants[roll.who]
    if not seat.knows(state, combatant):
        return {"name": combatant.name}
    return {
        "name": combatant.name,
        "score": state.score(combatant),
        "bonus": roll.initiative.bonus,
        "pool": roll.initiative.roll.describe(),
        "words": roll.answer.words,
        "pieces": [piece._asdict() for piece in roll.answer.pieces],
        "typed": roll.typed,
        "roll_offs": list(roll.roll_offs) if seat.is_gm else [],
    }


def _cancelled(state: FightState, cancelled: Cancelled, seat: Seat) -> Wording:
    run, why = cancelled.run, _told(state, cancelled.reason, seat)
    text = f"Cancelled. {reports.heading(state, run, seat)}. {why}".rstrip()
    return Wording(text, {"steps": reports.steps(state, run, seat), "cancelled": True})


def _resolved(event: Event, resolved: Resolved, seat: Seat) -> Wording:
    state, (run, outcomes, offers) = event.after, resolved
    news = (_told(state, each, seat) for each in event.news if not isinstance(each, Burst))
    bursts = (_told(state, each, seat) for each in event.news if isinstance(each, Burst))
    burst = _bursts(event, seat)
    sentence = _approach(state, run, seat) + reports.sentence(state, run, seat, outcomes)
    return Wording(
        " ".join(filter(None, [sentence, *bursts])),
        {
            **burst,
            **({"final": True} if run.action.key in ONE_TAP else {}),
            "tone": _tone(outcomes) if run.action.reports else "",
            "steps": reports.steps(state, run, seat) + burst.get("steps", []),
            "aftermath": _aftermath(event, seat),
            "notes": [*_notes(state, resolved, seat), *filter(None, news)],
            "offers": [
                {"reason": each.reason, "points": {hit.kind: hit.points for hit in each.damage}}
                for each in (offers if seat.is_gm else ())
            ],
        },
    )


def _approach(state: FightState, run: ActionRun, seat: Seat) -> str:
    actor, approach = state.combatants[run.who.actor], run.approach
    if approach is None or not seat.sees(state, actor):
        return ""
    far = f" {approach.length:g} {state.system.unit}" if approach.length else ""
    return f"{actor.name} {'charges' if approach.charges else 'closes in'}{far}. "


def _bursts(event: Event, seat: Seat) -> Json:
    """The victims' rolls and, with no map, what lets a GM have a blast reach others."""
    if not (found := [each for each in event.news if isinstance(each, Burst)]):
        return {}
    return {
        "steps": [step for each in found for step in blasts.steps(event.after, each, seat)],
        "blasts": [blasts.offer(each) for each in found if seat.is_gm and not each.is_placed],
    }


def _tone(outcomes: Sequence[Outcome]) -> str:
    if any(outcome.success for outcome in outcomes):
        return "success"
    return "fumble" if any(outcome.fumble for outcome in outcomes) else "failure"


def _notes(state: FightState, resolved: Resolved, seat: Seat) -> Iterator[str]:
    run, outcomes = resolved.run, resolved.outcomes
    if refusals := run.plan.refusals:
        # The reasons can give an NPC's range, Strength or Willpower away.
        reasons = refusals if reports.knows_all(state, seat, run.who.everyone) else ()
        yield " ".join(["The GM overruled the rules.", *reasons])
    if reports.knows_all(state, seat, [run.who.actor]):
        yield from reports.spending(run.attempt, run.plan)
    if run.corrected:
        yield f"Corrected after the roll, keeping the {state.system.played_with}."
    if list(map(dealt, outcomes)) != list(map(dealt, run.played.outcomes)):
        yield "The GM adjusted the damage."
    yield from extended.notes(state, run, seat)
    house = run.attempt.house
    for switch in switches_that_mattered(state.system, run.action, run.attempt, run.played):
        yield f"House rule: {switch.label} ({switch.describe(getattr(house, switch.key))})."


def _aftermath(event: Event, seat: Seat) -> list[Json]:
    """How everyone whose wounds or conditions changed now stands."""
    state, system = event.after, event.after.system
    found = []
    for after in state.combatants.values():
        before = event.before.combatants[after.id].figure
        gained = sorted(
            condition_name(system, before, c) for c in after.figure.conditions - before.conditions
        )
        if not (seat.sees(state, after) and (gained or after.figure.wounds != before.wounds)):
            continue
        status = system.health.status(after.figure)
        standing: Json = {
            "name": after.name,
            "word": status.word,
            "down": status.standing.down,
            "conditions": [label for label in gained if label != status.word],
        }
        if seat.knows(state, after):
            boxes = system.health.boxes(after.figure)
            standing["boxes"] = [{"kind": box.kind, "stroke": box.stroke} for box in boxes]
            standing["meters"] = [meter._asdict() for meter in system.health.meters(after.figure)]
        found.append(standing)
    return found


def _fates(state: FightState, seat: Seat) -> list[Json]:
    took_part = (c for c in state.combatants.values() if c.has_joined and seat.sees(state, c))
    return [_fate(state, each, seat) for each in sorted(took_part, key=lambda each: each.side)]


def _fate(state: FightState, combatant: Combatant, seat: Seat) -> Json:
    system, figure = state.system, combatant.figure
    status = system.health.status(figure)
    fate: Json = {
        "name": combatant.name,
        "side": SIDE_NAMES[combatant.side],
        "left": combatant.presence is Presence.LEFT,
        "word": status.word,
        "down": status.standing.down,
    }
    if seat.knows(state, combatant):
        wounds = zip(system.health.kinds, figure.wounds, strict=True)
        fate["costs"] = [f"{points} {kind.label.lower()}" for kind, points in wounds if points]
        if figure.willpower_spent:
            fate["costs"].append(f"{figure.willpower_spent} Willpower spent")
        fate["costs"] += sorted(condition_name(system, figure, c) for c in figure.conditions)
    return fate
