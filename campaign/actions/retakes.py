"""Taking an action over again: corrected, or repeated."""

from dataclasses import replace

from campaign.actions import course as courses
from campaign.actions.course import Course
from campaign.actions.models import Act
from campaign.actions.operations import begin, scene_for, settle, submission
from campaign.actions.orders import ASK, Order, repeatable
from campaign.campaigns.access import Viewer
from campaign.characters.models import Holding
from campaign.characters.sheets import load
from campaign.journal.operations import undo
from campaign.ui.errors import Refused
from rules.effects import Role
from rules.play import by_keeping
from rules.schema import Json


def correct(viewer: Viewer, act: Act, options: Json, token: str = "") -> Act:
    """Take an action back and play it again with other options, keeping the dice."""
    with submission(viewer, token):
        act = Act.objects.with_party().get(pk=act.pk)
        before = Course.of(act, scene_for(viewer, act))
        if act.entry:
            undo(viewer, act.entry)
        act.entry, act.corrected, act.replies = None, True, []
        act.inputs = act.inputs | {"situation": act.inputs["situation"] | options}
        if Holding.objects.filter(pk=act.holding_id or 0, retired=True).exists():
            # It was improvised, and undoing took it out of the game again.
            act.holding = None
        course = Course.of(act, scene_for(viewer, act))
        if refusals := set(course.plan.refusals) - set(before.plan.refusals):
            raise Refused(" ".join(sorted(refusals)))
        kept = by_keeping(before.played.steps, courses.rng, then=course.unprompted)
        return settle(course.replayed(kept), token)


def repeat(viewer: Viewer, act: Act, token: str = "") -> Act:
    """The same action again, with everyone as they stand now. An extended roll adds up."""
    with submission(viewer, token):
        scene = scene_for(viewer, act)
        course = Course.of(Act.objects.with_party().get(pk=act.pk), scene)
        here = {each.pk for each in scene.cast()}
        if not here.issuperset(each.pk for each in course.party.everyone):
            raise Refused("Someone who took part in that is no longer here.")
        return begin(_order_like(course), token)


def _order_like(course: Course) -> Order:
    act, party, attempt = course.act, course.party, course.attempt
    actor, *others = load(course.scene.viewer.campaign, party.everyone)
    carried = actor.find(act.holding_id)
    if attempt.gear and carried is None:
        raise Refused(f"{party.actor} no longer has that: {attempt.gear.name}.")
    progress = act.progress + sum(outcome.successes for outcome in course.played.outcomes)
    order = Order(
        course.scene,
        course.action,
        actor,
        tuple(others[: len(party.targets)]),
        others[-1] if party.partner else None,
        carried and carried.holding,
        carried and carried.gear,
        traits=tuple(trait.key for trait in attempt.traits),
        opposing=tuple(trait.key for trait in attempt.opposing),
        hidden=act.hidden,
        real_dice=Role.ACTOR in act.real_dice,
        goal=act.goal,
        progress=progress if progress < act.goal else 0,
    )
    options = act.inputs["situation"] | course.scene.suggests(party)
    asking = {"response": ASK} if attempt.ask_target else {}
    return replace(order, options=repeatable(order.action, options) | asking)
