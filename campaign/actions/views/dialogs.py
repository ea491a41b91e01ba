"""Dealing damage directly, and setting a standing answer."""

from django.http import HttpRequest, HttpResponse

from campaign.actions.dialogs import HarmForm, StandingForm
from campaign.actions.harm import change_wounds
from campaign.actions.posts import scene_of
from campaign.actions.standing import set_standing_answer
from campaign.campaigns.access import Viewer, gm_view, member_view
from campaign.characters.access import controlled_or_404
from campaign.ui.forms import form_page, posted
from campaign.ui.htmx import done, submission_token


@gm_view
def harm(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = scene_of(viewer, request.GET)
    form = HarmForm(viewer.campaign.system, scene.cast(), posted(request), request.GET)
    if form.is_valid():
        given = form.cleaned_data
        change_wounds(
            scene,
            form.cast[given["target"]],
            form.points,
            heal=given["direction"] == "heal",
            reason=given["reason"],
            token=submission_token(request),
        )
        return done(request)
    return form_page(request, form, "Deal or heal damage", "Apply")


@member_view
def standing(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    character = controlled_or_404(viewer, character_id)
    form = StandingForm(viewer.campaign.system, character, posted(request))
    if form.is_valid():
        token = submission_token(request)
        set_standing_answer(viewer, character, form.cleaned_data["answer"], token)
        return done(request, toast="Saved.")
    intro = "It is given without asking, whenever the rules allow it."
    return form_page(request, form, f"{character}’s standing answer", intro=intro)
