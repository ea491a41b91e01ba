"""Combatants: joining, leaving, moving and being overridden."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.campaigns.access import Viewer, gm_view, member_view
from campaign.encounters import ground, overrides, roster
from campaign.encounters.forms.people import JoinForm, OverrideForm, ThugForm
from campaign.encounters.forms.places import MoveForm, PickUpForm
from campaign.encounters.grid import Square
from campaign.encounters.table import Table
from campaign.encounters.views.common import encounter_or_404
from campaign.ui.forms import form_page, posted, refusals_on, valid
from campaign.ui.htmx import done, render_page, submission_token
from rules.turns import ByInitiative


@gm_view
def join(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    form = JoinForm(Table(encounter), posted(request))
    if form.is_valid():
        with refusals_on(form):
            roster.join(viewer, encounter, form.arrivals(), submission_token(request))
            return done(request, encounter.get_absolute_url())
    intro = "One of an NPC comes in person. More come as numbered copies, each with its own wounds."
    return form_page(request, form, "Add combatants", "Add", intro=intro)


@gm_view
def add_thugs(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    form = ThugForm(viewer.campaign, posted(request))
    if form.is_valid():
        with refusals_on(form):
            roster.add_thugs(
                viewer,
                encounter,
                traits=form.traits,
                items=form.items(),
                token=submission_token(request),
                **{name: form.cleaned_data[name] for name in ("name", "count", "side", "hidden")},
            )
            return done(request, encounter.get_absolute_url())
    return form_page(request, form, "Make a thug", "Add")


@gm_view
def override(
    request: HttpRequest, viewer: Viewer, encounter_id: int, combatant_id: int
) -> HttpResponse:
    table = Table(encounter := encounter_or_404(viewer, encounter_id))
    combatant = next((each for each in table.combatants if each.pk == combatant_id), None)
    if combatant is None:
        raise Http404
    form = OverrideForm(table, combatant, posted(request))
    if form.is_valid():
        with refusals_on(form):
            seen, token = form.cleaned_data["seen"], submission_token(request)
            overrides.override(viewer, encounter, combatant_id, form.wanted(), seen, token)
            return done(request, encounter.get_absolute_url())
    context = {
        "encounter": encounter,
        "combatant": combatant,
        "form": form,
        "has_turns": encounter.ordered and isinstance(table.system.turns, ByInitiative),
    }
    return render_page(request, "encounters/combatant.html", "dialog", context)


@gm_view
@require_POST
def leave(
    request: HttpRequest, viewer: Viewer, encounter_id: int, combatant_id: int
) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    roster.leave(viewer, encounter, combatant_id, submission_token(request))
    return done(request, encounter.get_absolute_url())


@member_view
@require_POST
def move(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    given = valid(MoveForm(request.POST)).cleaned_data
    to = Square(given["column"] - 1, given["row"] - 1)
    ground.move(viewer, encounter, given["combatant"], to, submission_token(request))
    return done(request, encounter.get_absolute_url())


@member_view
@require_POST
def pick_up(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    given, token = valid(PickUpForm(request.POST)).cleaned_data, submission_token(request)
    ground.pick_up(viewer, encounter, given["combatant"], given["holding"], token)
    return done(request, encounter.get_absolute_url())
