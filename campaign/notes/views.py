from http import HTTPStatus

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaign.campaigns.access import Viewer, gm_view
from campaign.campaigns.fragments import Fragment, member_fragment
from campaign.images.forms import ACCEPTED
from campaign.notes import operations, reading
from campaign.notes.forms import ImageForm, NoteForm, SearchForm
from campaign.notes.models import Note
from campaign.notes.operations import Clash, NoteDraft
from campaign.ui.forms import posted, refusals_on, valid
from campaign.ui.htmx import done, go_to, submission_token

PAGE_LENGTH = 25


def _note_or_404(viewer: Viewer, note_id: int) -> Note:
    return get_object_or_404(Note.objects.visible_to(viewer), pk=note_id)


@member_fragment
def list_notes(viewer: Viewer, query: QueryDict) -> Fragment:
    search = valid(SearchForm(query)).cleaned_data["q"]
    page = Paginator(reading.find(viewer, search), PAGE_LENGTH).get_page(query.get("page"))
    context = {"search": search, "page": page, "listed": reading.with_excerpts(page, search)}
    return Fragment("notes/list.html", context, partial="notes")


@member_fragment
def show(viewer: Viewer, query: QueryDict, note_id: int) -> Fragment:
    note = _note_or_404(viewer, note_id)
    context = {"note": note, "body": reading.body_of(note)}
    return Fragment("notes/note.html", context, partial="note")


@gm_view
def create(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = NoteForm(posted(request), NoteDraft())
    if form.is_valid():
        with refusals_on(form):
            note = operations.create(viewer, form.draft, submission_token(request))
            return go_to(request, note.get_absolute_url())
    return _editor(request, form)


@gm_view
def edit(request: HttpRequest, viewer: Viewer, note_id: int) -> HttpResponse:
    try:
        return _edit(request, viewer, viewer.campaign.notes.get(pk=note_id))
    except Note.DoesNotExist:
        return _offer_as_new(request)


def _edit(request: HttpRequest, viewer: Viewer, note: Note) -> HttpResponse:
    form = NoteForm(posted(request), NoteDraft.of(note))
    if form.is_valid():
        with refusals_on(form):
            try:
                operations.edit(viewer, note.pk, form.opened, form.draft, submission_token(request))
            except Clash as clash:
                return _editor(request, NoteForm.after(clash), note)
            return go_to(request, note.get_absolute_url())
    return _editor(request, form, note)


def _offer_as_new(request: HttpRequest) -> HttpResponse:
    """Someone deleted the note while this GM was writing in it."""
    if "text" not in request.POST:
        raise Http404
    form = NoteForm(request.POST, NoteDraft())
    form.add_error(None, "This note has been deleted. Save again to keep yours as a new one.")
    return _editor(request, form, status=HTTPStatus.NOT_FOUND)


def _editor(
    request: HttpRequest, form: NoteForm, note: Note | None = None, status: int = HTTPStatus.OK
) -> HttpResponse:
    context = {"form": form, "note": note, "accepted": ACCEPTED}
    return render(request, "notes/editor.html", context, status=status)


@gm_view
@require_POST
def add_image(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    given = valid(ImageForm(request.POST, request.FILES)).cleaned_data
    markup = operations.add_image(viewer, given["image"], given["text"])
    response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    return trigger_client_event(response, "image-added", {"markup": markup})


@gm_view
@require_POST
def set_shown(request: HttpRequest, viewer: Viewer, note_id: int) -> HttpResponse:
    note, shown = _note_or_404(viewer, note_id), bool(request.POST.get("on"))
    operations.set_shown(viewer, note, shown=shown)
    toast = "Players can read it now." if shown else "Only GMs can read it now."
    return done(request, note.get_absolute_url(), toast)


@gm_view
@require_POST
def delete(request: HttpRequest, viewer: Viewer, note_id: int) -> HttpResponse:
    operations.delete(viewer, _note_or_404(viewer, note_id))
    return go_to(request, reverse("notes:list", args=[viewer.campaign.pk]))
