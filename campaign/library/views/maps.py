from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.campaigns.access import Viewer, gm_view
from campaign.encounters.views.common import back_to_table, encounter_or_404
from campaign.library import listing, maps
from campaign.library.forms import MapForm
from campaign.library.models import Kind
from campaign.library.views.entries import entry_or_404, save_page
from campaign.ui.forms import form_page, posted, refusals_on
from campaign.ui.htmx import done, submission_token

SAVED = "Its floor plan, grid, walls, doors and obstacles, as they are now."


@gm_view
def save_kept(request: HttpRequest, viewer: Viewer, map_id: int) -> HttpResponse:
    kept = get_object_or_404(viewer.campaign.maps, pk=map_id)
    return save_page(request, viewer, maps.contents_of(viewer, kept), kept.name, SAVED)


@gm_view
def save_from_encounter(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    return save_page(request, viewer, maps.contents_of(viewer, encounter), encounter.name, SAVED)


@gm_view
@require_POST
def add_to_campaign(request: HttpRequest, viewer: Viewer, library_id: int) -> HttpResponse:
    entry = entry_or_404(viewer, library_id, kind=Kind.MAP)
    maps.add_to_campaign(viewer, entry, submission_token(request))
    kept_maps = reverse("encounters:maps", args=[viewer.campaign.pk])
    return done(request, kept_maps, f"{entry} is among this campaign's kept maps.")


@gm_view
def use_in_encounter(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    form = MapForm(posted(request), viewer)
    if form.is_valid():
        with refusals_on(form):
            maps.use_in(viewer, encounter, form.cleaned_data["map"], submission_token(request))
            return back_to_table(request, viewer, encounter.pk)
    intro = "It replaces this encounter's map. Undo brings the old one back."
    if not listing.find_own(viewer, Kind.MAP).exists():
        intro = "There are none yet. Choose “Save map to my library” in any encounter's menu."
    return form_page(request, form, "Use a map from my library", "Use it", intro=intro)
