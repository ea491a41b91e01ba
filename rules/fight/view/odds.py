"""An action before its roll, with nothing in it that one seat may not know."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from rules.actions import Action, Attempt, Plan
from rules.asks import Ask, Choose
from rules.chain import Chain, Names, Outcome, Stage
from rules.effects import Role
from rules.fight.commands import TakeAction
from rules.fight.holds import with_its_target
from rules.fight.planning import prepare
from rules.fight.powers import NOT_HELD, lacks_hold
from rules.fight.resolving import standing_answer
from rules.fight.runs import ActionRun, Approach
from rules.fight.state import Combatant, FightState
from rules.fight.view.seat import Seat
from rules.movement import MOVED, RAN
from rules.rolls.extended import Extended


class Preview(NamedTuple):
    action: Action
    attempt: Attempt[Any, Any]
    plan: Plan
    """Its chains take each target's standing answer, so their odds are those of the roll."""
    targets: tuple[int, ...]
    unopposed: bool
    """A target's statistics are secret, so all the targets are stand-ins."""
    partner_unknown: bool
    """The partner's hand, and perhaps their statistics, are secret and left out."""
    approach: Approach | None = None
    extended: Extended | None = None


def preview(state: FightState, command: TakeAction, seat: Seat) -> Preview:
    """Raises `InputError` if the options are at odds with each other."""
    command = with_its_target(state, command)
    targets = [state.combatants[each] for each in command.targets if each in state.combatants]
    unknown = [each for each in targets if not seat.knows(state, each)]
    unopposed = bool(unknown) and not command.helping
    masked = [_stand_in(state, each) for each in (targets if unopposed else unknown)]
    partner = None if command.partner is None else state.combatants.get(command.partner)
    if partner and not seat.controls(partner):
        known = seat.knows(state, partner)
        masked.append((partner if known else _stand_in(state, partner))._replace(hand=()))
    real = state
    if masked:
        secret = {each.id for each in masked}
        waiting = tuple(run for run in state.waiting if secret.isdisjoint(run.who.everyone))
        state = state.having(*masked)._replace(waiting=waiting)
    others = (
        state.combatants[each.id] for each in targets if each.hand and not seat.controls(each)
    )
    state = state.having(*(each._replace(hand=()) for each in others))
    run = prepare(state, replace(command, opposing=()) if unopposed else command, seat)
    if unknown and run.helpers:
        run = _without_helpers(run, {each.id for each in unknown})
    parts = list(run.plan.parts)
    for part, target in enumerate(run.who.targets):
        if answer := standing_answer(state.combatants[target], run.action):
            parts[part] = Presuming(parts[part], answer)
    plan = replace(run.plan, parts=tuple(parts))
    if NOT_HELD in plan.refusals and not lacks_hold(real, command):
        plan = replace(plan, refusals=tuple(each for each in plan.refusals if each != NOT_HELD))
    partner_unknown = partner is not None and not seat.controls(partner)
    return Preview(
        run.action,
        run.attempt,
        plan,
        run.who.targets,
        unopposed,
        partner_unknown,
        run.approach,
        run.extended,
    )


def _without_helpers(run: ActionRun, secret: set[int]) -> ActionRun:
    kept = [number for number, helper in enumerate(run.helpers) if helper not in secret]
    attempt = replace(
        run.attempt,
        targets=tuple(run.attempt.targets[each] for each in kept),
        helping=tuple(run.attempt.helping[each] for each in kept),
    )
    note = "These odds leave out any helper whose dice you do not know."
    plan = run.action.plan(attempt)
    plan = replace(plan, refusals=run.plan.refusals, notes=(*plan.notes, note))
    who = run.who._replace(targets=tuple(run.helpers[each] for each in kept))
    return replace(run, who=who, attempt=attempt, plan=plan)


def _stand_in(state: FightState, combatant: Combatant) -> Combatant:
    """Everyone saw how they moved."""
    moves = {key: count for key, count in combatant.figure.marks.items() if key in (MOVED, RAN)}
    figure = state.system.nobody._replace(marks=moves)
    return combatant._replace(figure=figure, carried=(), standing_answer="")


@dataclass(frozen=True)
class Presuming(Chain[Any]):
    """A chain whose target takes one pick, whenever it is among those that they are offered."""

    chain: Chain[Any]
    pick: str

    def start(self) -> Any:
        return self.chain.start()

    def stages(self) -> Sequence[Stage[Any]]:
        return [Stage(partial(self._ask, stage), stage.fold) for stage in self.chain.stages()]

    def _ask(self, stage: Stage[Any], state: Any) -> Ask | None:
        ask = stage.ask(state)
        if not (isinstance(ask, Choose) and ask.role is Role.TARGET):
            return ask
        is_offered = any(pick.key == self.pick for pick in ask.picks)
        return replace(ask, default=self.pick) if is_offered else ask

    def finish(self, state: Any) -> Outcome:
        return self.chain.finish(state)

    def tell(self, outcome: Outcome, names: Names) -> str:
        return self.chain.tell(outcome, names)

    def forecast(self) -> Chain[Any]:
        return Presuming(self.chain.forecast(), self.pick)
