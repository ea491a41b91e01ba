"""The library's page, and what is the same for every kind of entry."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.campaigns.access import Viewer, gm_view
from campaign.images.views import picture_response
from campaign.library import listing, operations, powers
from campaign.library.forms import NameForm, SaveForm, SearchForm
from campaign.library.models import Kind, LibraryEntry
from campaign.library.operations import Contents
from campaign.ui.forms import form_page, posted, refusals_on, valid
from campaign.ui.htmx import done, go_to, render_page, submission_token


def entry_or_404(viewer: Viewer, entry_id: int, **filters: str) -> LibraryEntry:
    return get_object_or_404(LibraryEntry.objects.of(viewer), pk=entry_id, **filters)


def library_url(viewer: Viewer, kind: str) -> str:
    return reverse("library:list", args=[viewer.campaign.pk], query={"show": kind})


@gm_view
def list_entries(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    given, scope = valid(SearchForm(request.GET)).cleaned_data, powers.scope_of(viewer)
    kind, search = given["show"], given["q"]
    own = listing.find_own(viewer, kind, search)
    context = {
        "kinds": [each for each in Kind if each != Kind.POWER or scope.system.rulebook.built_in],
        "kind": kind,
        "search": search,
        "own": [(e, powers.standing_of(scope, e) if kind == Kind.POWER else None) for e in own],
        "stock": listing.find_stock(viewer, search) if kind == Kind.NPC else [],
    }
    return render_page(request, "library/list.html", "entries", context)


def save_page(
    request: HttpRequest, viewer: Viewer, contents: Contents, name: str, intro: str
) -> HttpResponse:
    form = SaveForm(posted(request), viewer, contents.kind, name)
    if form.is_valid():
        with refusals_on(form, "name"):
            token = submission_token(request)
            entry = operations.save(viewer, contents=contents, token=token, **form.cleaned_data)
            return done(request, library_url(viewer, entry.kind), f"Saved {entry} to your library.")
    intro += f" Use it in any {viewer.campaign.system.name} campaign that you run."
    return form_page(request, form, "Save to my library", intro=intro)


@gm_view
def rename(request: HttpRequest, viewer: Viewer, library_id: int) -> HttpResponse:
    entry = entry_or_404(viewer, library_id)
    form = NameForm(posted(request), Kind(entry.kind), entry.name)
    if form.is_valid():
        with refusals_on(form, "name"):
            operations.rename(viewer, entry, form.cleaned_data["name"])
            return go_to(request, library_url(viewer, entry.kind))
    return form_page(request, form, f"Rename {entry}")


@gm_view
@require_POST
def remove(request: HttpRequest, viewer: Viewer, library_id: int) -> HttpResponse:
    entry = entry_or_404(viewer, library_id)
    operations.remove(entry)
    messages.success(request, f"Removed {entry} from your library.")
    return go_to(request, library_url(viewer, entry.kind))


@gm_view
@require_safe
def show_picture(request: HttpRequest, viewer: Viewer, library_id: int) -> HttpResponse:
    entry = entry_or_404(viewer, library_id)
    if not entry.digest:
        raise Http404
    return picture_response(request, entry.digest, lambda: entry.picture)
