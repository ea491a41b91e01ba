"""Actions in words and dice, for one seat.

A report is plain JSON, so it reads the same after any sheet, item or house rule has changed.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.actions import Attempt, Plan
from rules.asks import Ask, Choose
from rules.chain import Names, Outcome, in_a_sentence
from rules.disclosure import owes_nothing_to_target
from rules.effects import Pay, Role, StartPower
from rules.fight.helpers import who_helped
from rules.fight.runs import ActionRun
from rules.fight.state import FightState
from rules.fight.view.seat import Seat
from rules.play import Question, Step
from rules.powers.fields import joined
from rules.powers.pools import pools_of
from rules.rolls.teamwork import HELP
from rules.schema import Json


def knows_all(state: FightState, seat: Seat, ids: Sequence[int]) -> bool:
    return all(seat.knows(state, state.combatants[each]) for each in ids)


def listed(state: FightState, seat: Seat, ids: Sequence[int]) -> str:
    """Their names. Any who are unseen are named once, so that they cannot be counted."""
    return joined(dict.fromkeys(seat.name(state, each) for each in ids))


def names(state: FightState, run: ActionRun, seat: Seat, part: int = 0) -> Names:
    who, gear = run.who, run.attempt.gear
    found = Names(seat.name(state, who.actor))
    if helped := who_helped(run):
        found = Names(f"{found.actor}, helped by {listed(state, seat, helped)},")
    if who.targets:
        found = found._replace(target=seat.name(state, who.targets[part]))
    if who.partner is not None:
        found = found._replace(partner=seat.name(state, who.partner))
    if gear:
        seen = seat.sees(state, state.combatants[who.actor])
        found = found._replace(item=f"the {in_a_sentence(gear.name)}" if seen else "something")
    return found


def heading(state: FightState, run: ActionRun, seat: Seat) -> str:
    """What is being tried: "Mara → Teo: Throw, with the knife"."""
    traits = run.attempt.traits if knows_all(state, seat, [run.who.actor]) else ()
    doing = " + ".join(trait.label for trait in traits) or run.action.label
    item = f", with {names(state, run, seat).item}" if run.attempt.gear else ""
    doers = " and ".join(seat.name(state, each) for each in run.who.doers)
    if run.helpers:
        return f"{doers} asks {listed(state, seat, run.helpers)} for help: {doing}"
    targets = ", ".join(seat.name(state, each) for each in run.who.targets)
    return f"{' → '.join(filter(None, [doers, targets]))}: {doing}{item}"


def sentence(state: FightState, run: ActionRun, seat: Seat, outcomes: Sequence[Outcome]) -> str:
    told = (
        run.plan.parts[part].tell(outcome, names(state, run, seat, part))
        for part, outcome in enumerate(outcomes)
    )
    return " ".join(each[:1].upper() + each[1:] for each in told)


def spending(attempt: Attempt[Any, Any], plan: Plan, verb: str = "Spent") -> Iterator[str]:
    """The powers that are paid for along with an action, and what it takes from any pool."""
    actor, costs = attempt.actor, plan.costs
    started = (each.key for each in costs if isinstance(each, StartPower))
    if keys := dict.fromkeys((*attempt.powers, *started)):
        yield f"With {joined(actor.rulebook.powers[key].name for key in keys)}."
    for pool in pools_of(actor):
        if points := sum(e.points for e in costs if isinstance(e, Pay) and e.pool == pool.key):
            yield f"{verb} {points} {pool.name}."


def shows(state: FightState, run: ActionRun, seat: Seat, question: Question | Step) -> bool:
    """Whether this seat may see what was asked, and how it fell."""
    ask, who = question.ask, run.who
    roller = who.playing(ask.role, question.part)
    if ask.private and roller is not None and not seat.controls(state.combatants[roller]):
        return False
    in_the_open = run.plan.hands and not ask.private
    if in_the_open and all(seat.sees(state, state.combatants[each]) for each in who.everyone):
        # Stakes, shared cards and a showdown say nothing of anyone's sheet.
        return True
    if not knows_all(state, seat, [who.actor if roller is None else roller]):
        return False
    if ask.role is not Role.ACTOR or isinstance(ask, Choose):
        return True
    if not knows_all(state, seat, who.doers):
        return False
    if run.helpers:
        # The leader's pool has the sum of their results in it, and nothing of their pools.
        return True
    return knows_all(state, seat, who.targets) or owes_nothing_to_target(
        state.system, run.action, run.attempt, ask
    )


def steps(state: FightState, run: ActionRun, seat: Seat) -> list[Json]:
    def by(step: Step) -> str:
        roller = run.who.playing(step.ask.role, step.part)
        return "" if roller is None else seat.name(state, roller)

    # A helper's dice say that they agreed.
    told = (step for step in run.played.steps if not (run.helpers and step.answer.value == HELP))
    shown = (step for step in told if shows(state, run, seat, step))
    return [{"by": by(step), **describe_step(step)} for step in shown]


def describe_ask(ask: Ask) -> Json:
    if isinstance(ask, Choose):
        return {"label": ask.label}
    sums = [
        {"label": each.label, "total": each.total, "terms": [t._asdict() for t in each.terms]}
        for each in ask.sums
    ]
    return {"label": ask.label, "asked": ask.describe(), "sums": sums}


def describe_step(step: Step) -> Json:
    pieces = [piece._asdict() for piece in step.answer.pieces]
    return describe_ask(step.ask) | {"pieces": pieces, "words": step.answer.words}
