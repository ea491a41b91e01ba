"""Moving the fight on."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.campaigns.access import Viewer, gm_view, member_view
from campaign.encounters import rounds
from campaign.encounters.forms.typed import PhaseForm, RoundForm
from campaign.encounters.table import Table
from campaign.encounters.views.common import encounter_or_404
from campaign.ui.forms import form_page, posted, refusals_on
from campaign.ui.htmx import done, submission_token


def _moment(request: HttpRequest) -> str:
    return request.POST.get("moment", "")


@gm_view
@require_POST
def begin(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    rounds.begin(viewer, encounter, seen=_moment(request), token=submission_token(request))
    return done(request, encounter.get_absolute_url())


@gm_view
def type_round(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    form = RoundForm(Table(encounter), posted(request))
    if form.is_valid():
        with refusals_on(form):
            seen, token = _moment(request), submission_token(request)
            rounds.begin(viewer, encounter, form.typed(), form.surprised(), seen=seen, token=token)
            return done(request, encounter.get_absolute_url())
    title, verb = ("Hands", "dealt") if form.by_phases else ("Initiative", "rolled")
    intro = f"Type what came up on the table. Any you leave empty are {verb} for you."
    return form_page(request, form, title, "Start the round", intro=intro)


@member_view
@require_POST
def next_turn(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    rounds.next_turn(viewer, encounter, _moment(request), submission_token(request))
    return done(request, encounter.get_absolute_url())


@gm_view
@require_POST
def turn_up(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    rounds.turn_up(viewer, encounter, None, _moment(request), submission_token(request))
    return done(request, encounter.get_absolute_url())


@gm_view
def type_phase(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    form = PhaseForm(Table(encounter), posted(request))
    if form.is_valid():
        with refusals_on(form):
            typed = form.reply("cards")
            rounds.turn_up(viewer, encounter, typed, _moment(request), submission_token(request))
            return done(request, encounter.get_absolute_url())
    return form_page(request, form, "Real cards", "Turn them up")


@member_view
@require_POST
def roll_upkeep(
    request: HttpRequest, viewer: Viewer, encounter_id: int, combatant_id: int
) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    rounds.roll_upkeep(viewer, encounter, combatant_id, submission_token(request))
    return done(request, encounter.get_absolute_url())


@member_view
@require_POST
def delay(
    request: HttpRequest, viewer: Viewer, encounter_id: int, combatant_id: int
) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    rounds.delay(viewer, encounter, combatant_id, submission_token(request))
    return done(request, encounter.get_absolute_url())


@member_view
@require_POST
def step_in(
    request: HttpRequest, viewer: Viewer, encounter_id: int, combatant_id: int
) -> HttpResponse:
    encounter = encounter_or_404(viewer, encounter_id)
    rounds.step_in(viewer, encounter, combatant_id, submission_token(request))
    return done(request, encounter.get_absolute_url())
