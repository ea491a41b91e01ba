from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.campaigns.access import Viewer, gm_view
from campaign.library import powers
from campaign.library.models import Kind
from campaign.library.views.entries import entry_or_404, library_url, save_page
from campaign.ui.htmx import go_to
from rules.powers.fields import joined


@gm_view
def save(request: HttpRequest, viewer: Viewer, kind: str, key: str) -> HttpResponse:
    scope = powers.scope_of(viewer)
    if (listing := scope.listings.get((kind, key))) is None:
        raise Http404
    contents = powers.contents_of(scope, listing.definition)
    intro = "A copy, with any of this table's pools and conditions that it needs."
    return save_page(request, viewer, contents, listing.definition.name, intro)


@gm_view
@require_POST
def add_to_campaign(request: HttpRequest, viewer: Viewer, library_id: int) -> HttpResponse:
    entry = entry_or_404(viewer, library_id, kind=Kind.POWER)
    others = powers.add_to_campaign(viewer, entry, replacing="replacing" in request.POST)
    messages.success(request, f"Added {joined([entry.name, *others])} to this campaign.")
    return go_to(request, library_url(viewer, entry.kind))
