"""What a post of the action form names, checked against what is there now."""

from django.http import Http404, QueryDict

from campaign.actions.forms import ActionForm
from campaign.actions.orders import Order
from campaign.actions.scenes import Scene, find_scene
from campaign.actions.selection import Selection, drawn_for, select
from campaign.campaigns.access import Viewer
from campaign.characters.access import controlled
from campaign.ui.errors import Stale
from campaign.ui.forms import valid
from campaign.ui.ids import read_id


def scene_of(viewer: Viewer, data: QueryDict) -> Scene:
    """The scene that a form names. A link that names only an actor leads to wherever they are."""
    actor = None if "scene" in data else read_id(data.get("actor")) or _own_character(viewer)
    scene = find_scene(viewer, read_id(data.get("scene")), actor)
    if scene is None:
        raise Http404
    return scene


def _own_character(viewer: Viewer) -> int | None:
    """A player's Act tab leads to the fight that they are in, while a GM's stays outside."""
    return (
        None if viewer.is_gm else controlled(viewer).roster().values_list("pk", flat=True).first()
    )


def _posted_selection(scene: Scene, data: QueryDict) -> Selection:
    """The selection exactly as it was posted: nothing stands in for what is no longer there."""
    selection = select(scene, data)
    if selection is None or str(selection.actor.character.pk) != data.get("actor"):
        raise Http404
    if not drawn_for(data, selection.actor.character):
        raise Stale("The form had not caught up with who is acting. Look again, then roll.")
    if selection.move.value != data.get("move"):
        raise Stale(f"{selection.actor.character} no longer has that. Pick again.")
    named = {*data.getlist("targets"), *data.getlist("also"), data.get("partner", "")} - {""}
    if not named <= {str(each.pk) for each in selection.others}:
        raise Stale("That target is no longer here. Pick again.")
    return selection


def posted_form(viewer: Viewer, data: QueryDict) -> ActionForm:
    return ActionForm(_posted_selection(scene_of(viewer, data), data), data)


def read_order(viewer: Viewer, data: QueryDict) -> Order:
    """The order in a post of the action form, for views that do not draw that form."""
    return valid(posted_form(viewer, data)).order
