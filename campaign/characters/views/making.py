"""A sheet's details, and making a character by the book."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.campaigns.access import Viewer, gm_view
from campaign.characters.forms.making import BudgetsForm, ProfileForm
from campaign.characters.operations import making
from campaign.characters.operations.editor import Editor
from campaign.characters.views.guards import editor_view, saved
from campaign.ui.forms import form_page, posted, refusals_on
from campaign.ui.htmx import done


@editor_view
def edit_profile(request: HttpRequest, editor: Editor) -> HttpResponse:
    form = ProfileForm(posted(request), editor.sheet)
    if form.is_valid():
        with refusals_on(form):
            making.set_profile(editor, form.edits)
            return saved(request, editor)
    return form_page(request, form, "Details")


@editor_view
@require_POST
def finish(request: HttpRequest, editor: Editor) -> HttpResponse:
    making.finish(editor)
    return saved(request, editor)


@gm_view
def edit_budgets(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.campaign.system.creation is None:
        raise Http404
    form = BudgetsForm(posted(request), viewer.campaign, request.GET.get("kind", ""))
    if form.is_valid():
        making.change_budgets(viewer.campaign, form.edits)
        return done(request, viewer.campaign.get_absolute_url(), "Budgets saved.")
    intro = "What a character made by the book has to spend. Empty a figure to get the book's."
    return form_page(request, form, "Creation budgets", intro=intro)
