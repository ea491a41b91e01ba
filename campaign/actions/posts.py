"""What a post of the action form names, checked against what is there now."""

from django.http import Http404, QueryDict

from campaign.actions.extended import going_on_with
from campaign.actions.forms import ActionForm
from campaign.actions.requests import ActionRequest
from campaign.actions.roll_fields import GOING_ON
from campaign.actions.selection import drawn_for, select
from campaign.campaigns.access import Viewer
from campaign.ui.errors import Stale
from campaign.ui.forms import valid


def posted_form(viewer: Viewer, data: QueryDict) -> ActionForm:
    """The form exactly as it was posted: nothing stands in for what is no longer there."""
    selection = select(viewer, data)
    if selection is None or str(selection.character.pk) != data.get("actor"):
        raise Http404
    if not drawn_for(data, selection.character):
        raise Stale("The form had not caught up with who is acting. Look again, then roll.")
    if selection.move.value != data.get("move"):
        raise Stale(f"{selection.character} no longer has that. Pick again.")
    fields = ("against", "helpers") if selection.action.is_plain_roll else ()
    named = {each for name in ("targets", "also", *fields) for each in data.getlist(name) if each}
    if not named <= {str(each.pk) for each in selection.others}:
        raise Stale("That target is no longer here. Pick again.")
    if selection.action.partner and data.get("partner") and selection.partner is None:
        raise Stale("That partner cannot join in. Pick again.")
    form = ActionForm(selection, data)
    # Version 1's form has no such field, and its extended rolls have no limit.
    form.extended_fields.limit_by_rules = "limit" in data
    if going_on := form.extended_fields.going_on:
        going_on_with(going_on)
    elif data.get(GOING_ON) and selection.action.is_plain_roll:
        raise Stale("That extended action is over.")
    return form


def read_request(viewer: Viewer, data: QueryDict) -> ActionRequest:
    """For views that take a post of the action form, but do not draw that form."""
    return valid(posted_form(viewer, data)).request
