"""Extended actions: who may see one, whether it can go on, and giving it up."""

from django.db.models import Exists, OuterRef

from campaign.actions.models import ACTION, Act, ExtendedAction, ExtendedActionQuerySet
from campaign.actions.playing import submission
from campaign.campaigns.access import Viewer
from campaign.characters.access import controlled
from campaign.journal.operations import record
from campaign.ui.errors import Refused, Stale
from rules.rolls.extended import Extended


def open_to(viewer: Viewer) -> ExtendedActionQuerySet:
    """Those that they may follow and go on with: a player's own, unless a roll of it is hidden."""
    actions = ExtendedAction.objects.filter(actor__in=controlled(viewer))
    if not viewer.is_gm:
        rolls = Act.objects.filter(extended=OuterRef("pk"))
        hidden = rolls.filter(entry__hidden=True) | rolls.filter(entry=None, hidden=True)
        actions = actions.exclude(Exists(hidden))
    return actions.select_related("actor__campaign", "given_up")


def unfinished(viewer: Viewer, actor_id: int) -> list[ExtendedAction]:
    """Oldest first. One whose rolls have all been undone has not begun."""
    if not ExtendedAction.objects.filter(actor=actor_id).exists():
        return []  # Every action form asks, and the queries below are slow to build.
    actions = open_to(viewer).filter(actor=actor_id).with_rolls().order_by("id")
    return [each for each in actions if each.rolls and each.can_go_on]


def going_on_with(action: ExtendedAction) -> Extended:
    """How it stands for its next roll. Call it under the campaign's lock."""
    if not action.can_go_on:
        raise Stale("That extended action is over.")
    if action.acts.open().exists():
        raise Refused("Its last roll is still waiting. Finish or cancel that first.")
    return action.progress()


def give_up(viewer: Viewer, action: ExtendedAction, token: str = "") -> None:
    """Undoing the line that this writes takes the action up again."""
    with submission(viewer, token):
        action = open_to(viewer).get(pk=action.pk)
        progress = going_on_with(action)
        what = f"“{action.name}”" if action.name else "an extended action"
        action.given_up = record(
            viewer,
            ACTION,
            f"{action.actor} gives up {what}, at {progress.successes} of {progress.goal}.",
            public=not (action.actor.is_npc or action.acts.filter(entry__hidden=True).exists()),
            token=token,
        )
        action.save(update_fields=["given_up"])
