from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.campaigns.access import Viewer, gm_view
from campaign.characters.access import controlled_or_404
from campaign.encounters.views.common import encounter_or_404
from campaign.library import listing, npcs
from campaign.library.forms import ExtrasForm, NpcForm, SearchForm
from campaign.library.models import Kind
from campaign.library.views.entries import save_page
from campaign.ui.forms import posted, refusals_on, valid
from campaign.ui.htmx import done, render_page, submission_token


@gm_view
def save(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    character = controlled_or_404(viewer, character_id)
    intro = "An unhurt copy, with its gear, its portrait and the powers that it needs."
    return save_page(request, viewer, npcs.contents_of(viewer, character), character.name, intro)


@gm_view
@require_POST
def add_to_roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    npc = valid(NpcForm(request.POST, viewer)).cleaned_data["npc"]
    remarks = npcs.add_to_roster(viewer, npc, submission_token(request))
    roster = reverse("characters:roster", args=[viewer.campaign.pk], query={"show": "all"})
    return done(request, roster, " ".join([f"Added {npc.name} to the sheets.", *remarks]))


@gm_view
def add_to_encounter(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    form = ExtrasForm(posted(request), viewer)
    if form.is_valid():
        with refusals_on(form):
            token = submission_token(request)
            remarks = npcs.add_to_encounter(viewer, encounter, token=token, **form.cleaned_data)
            return done(request, encounter.get_absolute_url(), " ".join(remarks))
    search = valid(SearchForm(request.GET)).cleaned_data["q"]
    context = {
        "form": form,
        "encounter": encounter,
        "own": listing.find_own(viewer, Kind.NPC, search),
        "stock": listing.find_stock(viewer, search),
    }
    return render_page(request, "library/extras.html", "dialog", context)
