"""Traits, named entries and a sheet's name, notes and experience."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.characters.forms.details import DETAILS_FORMS, TraitsForm
from campaign.characters.forms.entries import ENTRY_FORMS
from campaign.characters.forms.taps import RatingForm
from campaign.characters.operations import traits
from campaign.characters.operations.editor import Editor
from campaign.characters.sections import section_fields
from campaign.characters.views.guards import editor_view, saved
from campaign.ui.forms import form_page, posted, refusals_on, valid
from campaign.ui.htmx import render_page
from rules.schema import Json


@editor_view
@require_POST
def rate(request: HttpRequest, editor: Editor) -> HttpResponse:
    traits.rate(editor, **valid(RatingForm(request.POST)).cleaned_data)
    return saved(request, editor)


@editor_view
@require_POST
def add_beat(request: HttpRequest, editor: Editor) -> HttpResponse:
    traits.add_beat(editor)
    return saved(request, editor)


@editor_view
def edit_traits(request: HttpRequest, editor: Editor, section: str) -> HttpResponse:
    fields = section_fields(editor.sheet, section)
    if not fields:
        raise Http404
    form = TraitsForm(posted(request), editor, fields)
    if form.is_valid():
        traits.set_traits(editor, form.edits)
        return saved(request, editor)
    return form_page(request, form, section.replace("-", " ").capitalize())


@editor_view
def edit_details(request: HttpRequest, editor: Editor, part: str) -> HttpResponse:
    kind = DETAILS_FORMS.get(part)
    if kind is None or (kind.gm_only and not editor.viewer.is_gm):
        raise Http404
    form = kind(posted(request), editor)
    if form.is_valid():
        with refusals_on(form):
            traits.set_details(editor, form.edits)
            return saved(request, editor)
    return form_page(request, form, form.title)


@editor_view
def add_entry(request: HttpRequest, editor: Editor, field: str) -> HttpResponse:
    if field not in ENTRY_FORMS or field == "favourites":
        raise Http404
    form = ENTRY_FORMS[field](posted(request), editor.sheet, under=request.GET.get("list", ""))
    if form.is_valid():
        traits.add_entry(editor, field, form.entry)
        return saved(request, editor)
    return form_page(request, form, f"New {form.noun}", "Add", intro=form.intro)


@editor_view
def edit_entry(request: HttpRequest, editor: Editor, field: str, key: str) -> HttpResponse:
    stored = _entry(editor, field, key)
    form = ENTRY_FORMS[field](posted(request), editor.sheet, stored)
    if form.is_valid():
        traits.change_entry(editor, field, key, form.entry)
        return saved(request, editor)
    ids = [editor.viewer.campaign.pk, editor.character.pk]
    context = {
        "form": form,
        "title": stored["name"],
        "submit": "Save",
        "remove_url": reverse("characters:remove_entry", args=[*ids, field, key]),
    }
    return render_page(request, "characters/entry.html", "entry", context)


@editor_view
@require_POST
def remove_entry(request: HttpRequest, editor: Editor, field: str, key: str) -> HttpResponse:
    _entry(editor, field, key)
    traits.remove_entry(editor, field, key)
    return saved(request, editor)


def _entry(editor: Editor, field: str, key: str) -> Json:
    if field not in ENTRY_FORMS or key not in getattr(editor.character, field):
        raise Http404
    stored: Json = getattr(editor.character, field)[key]
    return stored
