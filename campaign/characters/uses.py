"""What a character can do with each thing that they carry."""

from typing import Any, NamedTuple

from campaign.characters.sheets import Sheet
from rules.actions import Action, Attempt, Plan, Ring
from rules.asks import Ask, Choose, Reply
from rules.effects import Role
from rules.errors import InputError
from rules.gear import Gear
from rules.play import Question, play


class Use(NamedTuple):
    action: Action
    pool: str = ""
    """What they roll, with nobody opposing them."""
    rings: tuple[Ring, ...] = ()
    refusal: str = ""


def uses_of(sheet: Sheet, gear: Gear | None, house: Any) -> list[Use]:
    """The actions with an item, or with `None` the bare-handed attacks."""
    actions = sheet.system.actions_with(gear, house)
    uses = (_use(sheet, action, gear, house) for action in actions if gear or action.attack)
    # Reloading a full gun is not worth a line; a chair too big to throw is.
    return [use for use in uses if use.action.attack or not use.refusal]


def _use(sheet: Sheet, action: Action, gear: Gear | None, house: Any) -> Use:
    if action.partner:
        return Use(action)
    targets = (sheet.system.nobody,) if action.targets else ()
    try:
        plan = action.plan(Attempt(sheet.figure, action.situation(), house, gear, targets))
    except InputError as error:
        return Use(action, refusal=f"This {error.problem}.")
    if plan.refusals:
        return Use(action, refusal=plan.refusals[0])
    ask = _first_roll(plan)
    return Use(action, ask.describe() if ask and ask.role is Role.ACTOR else "", plan.rings)


def _first_roll(plan: Plan) -> Ask | None:
    def by_default(question: Question) -> Reply | None:
        ask = question.ask
        return Reply(result=ask.default) if isinstance(ask, Choose) else None

    waiting = play(plan.parts[:1], by_default).waiting
    return waiting.ask if waiting else None
