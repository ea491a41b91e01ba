"""Beginning a round, ending a turn, turning up cards, and one combatant's buttons."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.campaigns.access import Viewer, gm_view, member_view
from campaign.encounters import operations
from campaign.encounters.forms.typed import PhaseForm, RoundForm
from campaign.encounters.views.common import back_to_table, encounter_or_404, scene_or_404
from campaign.ui.forms import form_page, posted, refusals_on
from campaign.ui.htmx import submission_token
from rules.fight.commands import Begin, Command, EndTurn, TurnUp


def _move_on(
    request: HttpRequest, viewer: Viewer, encounter_id: int, command: Command
) -> HttpResponse:
    encounter_or_404(viewer, encounter_id)
    seen = request.POST.get("moment", "")
    operations.move_on(viewer, encounter_id, command, seen, submission_token(request))
    return back_to_table(request, viewer, encounter_id)


@gm_view
@require_POST
def begin(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    return _move_on(request, viewer, encounter_id, Begin())


@gm_view
def type_round(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    form = RoundForm(scene_or_404(viewer, encounter_id), posted(request))
    if form.is_valid():
        with refusals_on(form):
            return _move_on(request, viewer, encounter_id, Begin(form.typed(), form.surprised()))
    title, verb = ("Hands", "dealt") if form.order.phases else ("Initiative", "rolled")
    intro = f"Type what came up on the table. Any you leave empty are {verb} for you."
    return form_page(request, form, title, "Start the round", intro=intro)


@member_view
@require_POST
def next_turn(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    return _move_on(request, viewer, encounter_id, EndTurn())


@gm_view
@require_POST
def turn_up(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    return _move_on(request, viewer, encounter_id, TurnUp())


@gm_view
def type_phase(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    form = PhaseForm(scene_or_404(viewer, encounter_id), posted(request))
    if form.is_valid():
        with refusals_on(form):
            return _move_on(request, viewer, encounter_id, TurnUp(form.reply("cards")))
    return form_page(request, form, "Real cards", "Turn them up")


@member_view
@require_POST
def for_combatant(
    request: HttpRequest,
    viewer: Viewer,
    encounter_id: int,
    combatant_id: int,
    command: Callable[[int], Command],
) -> HttpResponse:
    """Delay, step in, or make a roll that is owed."""
    encounter_or_404(viewer, encounter_id)
    operations.for_combatant(viewer, encounter_id, combatant_id, command, submission_token(request))
    return back_to_table(request, viewer, encounter_id)
