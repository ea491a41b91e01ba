"""Carrying an action on: as far as it goes without anyone's answer, and then to its end."""

from collections.abc import Sequence
from dataclasses import replace

from rules.actions import Action
from rules.asks import Choose, Reply
from rules.chain import Outcome
from rules.dice import Roll
from rules.effects import Damage, Role
from rules.errors import InputError
from rules.fight import upkeep
from rules.fight.commands import Points
from rules.fight.draft import Draft
from rules.fight.effects import enact
from rules.fight.events import Burst, Cancelled, EventKind, Improvised, Notice, Resolved
from rules.fight.ground import Gap
from rules.fight.helpers import answer_given
from rules.fight.powers import switches_a_power
from rules.fight.runs import ASK, ActionRun
from rules.fight.state import Combatant, FightState, FightStatus, Stack
from rules.fight.strides import approached
from rules.fight.turns import turn_order
from rules.fight.view.seat import PLAYERS
from rules.figures import NOTHING
from rules.play import Question, Step, by_keeping, by_replay, play
from rules.schema import dump


def resume(draft: Draft, run: ActionRun, *replies: Reply) -> ActionRun:
    """The action after these replies, and after every question that needs nobody."""
    if run.awaits_partner:
        return run

    def unprompted(question: Question) -> Reply | None:
        ask = question.ask
        if isinstance(ask, Choose):
            return standing_choice(draft.state, run, question.part, ask)
        if run.is_typed(ask) or turn_order(draft.state).turns_up(draft.state, ask):
            return None
        return ask.improvise(draft.chance)

    keeping = by_keeping(run.kept, draft.chance, then=unprompted)

    def supply(question: Question) -> Reply | None:
        return None if dice_to_top_up(run, question) else keeping(question)

    given = by_replay([*run.played.replies, *replies], then=supply if run.kept else unprompted)
    return replace(run, played=play(run.plan.parts, given))


def standing_answer(target: Combatant, action: Action) -> str:
    """It answers attacks only, so whoever is passed something is still asked."""
    return target.standing_answer if action.attack else ""


def standing_choice(state: FightState, run: ActionRun, part: int, ask: Choose) -> Reply | None:
    """The answer that a target gives without being asked, if they do."""
    if ask.role is not Role.TARGET:
        return None
    if run.helpers:
        return answer_given(run, part)
    target = state.combatants[run.who.targets[part]]
    if run.plan.hands and not state.system.health.status(target.figure).standing.can_act:
        return Reply(result=ask.default)
    # Where both hold cards, the GM plays an NPC's hand.
    if target.standing_answer == ASK or (run.plan.hands and target.is_npc):
        return None
    answer = standing_answer(target, run.action)
    if any(pick.key == answer for pick in ask.picks):
        return Reply(result=answer)
    can_be_asked = target.player is not None and not run.hidden and PLAYERS.sees(state, target)
    return None if can_be_asked else Reply(result=ask.default)


def dice_to_top_up(run: ActionRun, question: Question) -> Step | None:
    """The real dice that a correction keeps, if its pool has grown so that more must be typed."""
    ask = question.ask
    if not (isinstance(ask, Roll) and run.is_typed(ask)):
        return None
    for step in run.kept[::-1]:
        same = (step.part, step.ask.role, step.ask.label) == (question.part, ask.role, ask.label)
        if same and step.reply.faces:
            try:
                ask.topped_up(step.answer, ())
            except InputError:
                return step
            return None
    return None


def carry_on(draft: Draft, run: ActionRun) -> None:
    """Leave an action waiting for an answer or for a GM, or else apply it."""
    affects_others = run.who.targets and not run.action.is_plain_roll
    if run.question or (draft.state.confirm_results and affects_others):
        waiting = draft.state.waiting
        if draft.state.run(run.id):
            draft.set(waiting=tuple(run if each.id == run.id else each for each in waiting))
        else:
            draft.set(waiting=(*waiting, run))
    else:
        conclude(draft, run)


def conclude(draft: Draft, run: ActionRun, adjusted: Sequence[Points] = ()) -> None:
    """Apply a finished action. `adjusted` is the damage to each target, as a GM set it."""
    _drop(draft, run)
    draft.state = approached(draft.state, run.who.actor, run.approach)
    rolled = run.played.outcomes
    outcomes = tuple(map(_adjusted, rolled, adjusted)) if adjusted else rolled
    before = [draft[each] for each in run.who.everyone]
    if run.stack is None and run.attempt.gear and not run.granted:
        made, actor = Stack(draft.new_id(), run.attempt.gear), draft[run.who.actor]
        draft.change(actor.id, carried=(*actor.carried, made))
        draft.things.append(Improvised(actor.id, made))
        run = replace(run, stack=made.id)
    offers = enact(draft, run, 0, run.plan.costs)
    for part, outcome in enumerate(outcomes):
        offers += enact(draft, run, part, outcome.effects)
    for each in before:
        upkeep.drop_if_wracked(draft, each)
    if draft.state.status is FightStatus.OPEN_PLAY:
        forget_marks(draft)
        if not switches_a_power(run.action):
            upkeep.end_single_turn(draft, run.who.actor)
    elif len(run.who.targets) == 1 and not run.action.is_plain_roll:
        _remember_what_was_typed(draft, run)
    hidden = is_secret(draft.state, run) and (run.hidden or not _is_seen_to_burst(draft))
    draft.log(EventKind.ACTION, Resolved(run, outcomes, tuple(offers)), hidden=hidden)
    if switches_a_power(run.action) and upkeep.go_first_if_hastened(draft, before[0]):
        draft.log(EventKind.TURN)


def abandon(draft: Draft, run: ActionRun, reason: Notice | None = None) -> None:
    """End an action with no effect. What was rolled stays in the log."""
    _drop(draft, run)
    draft.log(EventKind.ACTION, Cancelled(run, reason), hidden=is_secret(draft.state, run))


def is_secret(state: FightState, run: ActionRun) -> bool:
    everyone = (state.combatants[each] for each in run.who.everyone)
    return run.hidden or not any(PLAYERS.sees(state, each) for each in everyone)


def _is_seen_to_burst(draft: Draft) -> bool:
    hits = (hit for news in draft.news if isinstance(news, Burst) for hit in news.hits)
    return any(PLAYERS.sees(draft.state, draft[hit.who]) for hit in hits)


def forget_marks(draft: Draft) -> None:
    marked = (each for each in draft.state.combatants.values() if each.figure.marks)
    draft.put(*(each._replace(figure=each.figure._replace(marks=NOTHING)) for each in marked))


def dealt(outcome: Outcome) -> dict[str, int]:
    """The damage to the target, by kind."""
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


def _drop(draft: Draft, run: ActionRun) -> None:
    if waiting := draft.state.waiting:
        draft.set(waiting=tuple(each for each in waiting if each.id != run.id))


def _remember_what_was_typed(draft: Draft, run: ActionRun) -> None:
    """Keep a distance or a cover that differs from the one that the action was offered."""
    state, action, options = draft.state, run.action, dump(run.attempt.situation)
    actor, target = draft[run.who.actor], draft[run.who.targets[0]]
    offered = Gap(run.suggested.get("distance"), run.suggested.get("band") or "")
    said = Gap(options.get("distance"), options.get("band") or "")
    if action.field("distance") and said not in (offered, state.gap(actor, target)):
        draft.set(gaps={**state.gaps, frozenset((actor.id, target.id)): said})
    cover = state.system.cover
    suggested = cover.updated(action, (), dict(run.suggested))
    if cover.updated(action, (), options) != suggested:
        # What only the map gave holds against this attacker alone.
        from_the_map = set(suggested) - set(target.cover) if state.ground.is_map else set()
        stated = cover.updated(action, target.cover, options)
        draft.change(target.id, cover=tuple(pair for pair in stated if pair not in from_the_map))
