"""The action form: as a page, in the dialog, and as the live table's panel."""

import json
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaign.actions import operations
from campaign.actions.aiming import aims_at_squares, pack_attack
from campaign.actions.cards import (
    ActCard,
    card_for,
    latest_cards,
    unfinished_cards,
    visible_acts,
    without_repeats,
)
from campaign.actions.forecast import forecast
from campaign.actions.forms import POWERS, ActionForm
from campaign.actions.models import Act
from campaign.actions.picks import MAX_CHIPS, move_buttons
from campaign.actions.playing import submission
from campaign.actions.posts import posted_form
from campaign.actions.requests import is_one_off, lasting
from campaign.actions.roll_fields import RESISTED_BY, TERMS
from campaign.actions.selection import Selection, check_link, select
from campaign.campaigns.access import Viewer, find_viewer, gm_view, member_view
from campaign.campaigns.fragments import Fragment, member_fragment
from campaign.characters.favourites import save_favourite
from campaign.ui.errors import Refused, Repeated
from campaign.ui.forms import valid
from campaign.ui.htmx import done, is_htmx, submission_token
from campaign.ui.ids import read_id
from rules.fields import Choices
from rules.fight.available import why_not_now
from rules.fight.view.ground import closing_in, hit_chance
from rules.fight.view.powers import buttons_in
from rules.fight.view.reports import spending
from rules.powers.pools import pools_of

TEMPLATE = "actions/new.html"


@member_view
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    data = request.POST if request.method == "POST" else request.GET
    return _compose(request, viewer, data, at_table=False)


@member_view
def panel(request: HttpRequest, viewer: Viewer, scene_id: int) -> HttpResponse:
    data = (request.POST if request.method == "POST" else request.GET).copy()
    return show_panel(request, viewer, scene_id, data)


def show_panel(
    request: HttpRequest, viewer: Viewer, scene_id: int, data: QueryDict
) -> HttpResponse:
    data["scene"] = str(scene_id)
    return _compose(request, viewer, data, at_table=True)


@require_GET
@member_fragment
def preview(viewer: Viewer, query: QueryDict) -> Fragment:
    """The form's picks and odds. Its options come along only if they have to be drawn again."""
    selection = select(viewer, query)
    form = ActionForm(selection, query) if selection else None
    return Fragment(f"{TEMPLATE}#fields", _context(form))


@require_POST
@gm_view
def ask_everyone(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    token = submission_token(request)
    with submission(viewer, token):
        form = valid(posted_form(viewer, request.POST))
        everywhere = not form.selection.is_pinned
        acts = operations.ask_everyone(form.request, everywhere=everywhere, token=token)
    toast = f"Asked {len(acts)} to roll."
    if not is_htmx(request):
        return done(request, toast=toast)
    messages.success(request, toast)
    cards = [card_for(viewer, act) for act in acts]
    return render(request, "actions/card.html#asked", {"cards": cards})


@require_POST
@member_view
def keep_favourite(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = valid(posted_form(viewer, request.POST))
    name, query = form.as_favourite()
    actor, token = form.selection.character, submission_token(request)
    named = bool(form.cleaned_data["favourite"])
    return done(request, toast=save_favourite(viewer, actor, name, query, token, replace=named))


def _compose(
    request: HttpRequest, viewer: Viewer, data: QueryDict, *, at_table: bool
) -> HttpResponse:
    problem, act, is_post = "", None, request.method == "POST"
    if is_post:
        try:
            act = _roll(request, viewer, data)
        except Repeated:
            act = visible_acts(viewer).filter(token=submission_token(request)).first()
        except Refused as refusal:
            problem = str(refusal)
        # The form states the version that it was drawn at.
        viewer = find_viewer(viewer.user, viewer.campaign.pk) or viewer
    elif "act" in data:
        act = visible_acts(viewer).filter(pk=read_id(data["act"]) or 0).first()
    if act and is_post:
        data = _without_what_was_spent(data, act)
    selection = select(viewer, data)
    if selection and act and is_post and any(each.down for each in selection.targets[:1]):
        data = _without(data, {"targets", "also"})
        selection = select(viewer, data)
    if act and is_post and not is_htmx(request):
        return redirect(f"{request.path}?{data.urlencode()}&act={act.pk}")
    if selection:
        check_link(selection, data)
    context = _context(ActionForm(selection, data, redraw=True) if selection else None)
    context |= {"at_table": at_table, "problem": problem, "rolled": act and act.pk}
    context["version"] = viewer.campaign.version
    if selection:
        context["cards"] = _cards(request, selection, act, at_table=at_table)
    template = f"{TEMPLATE}#composer" if is_htmx(request) else TEMPLATE
    return render(request, template, context, status=422 if is_post and act is None else 200)


def _cards(
    request: HttpRequest, selection: Selection, act: Act | None, *, at_table: bool
) -> list[ActCard]:
    """What shows beneath the form. A reload must not lose anything that can be gone on with."""
    scene = selection.scene
    unfinished = unfinished_cards(scene, selection.actor.id, at_table=at_table)
    if at_table:
        # The table has its own place for the newest action, and for those that wait.
        elsewhere = {card.id for card in latest_cards(scene)} if unfinished else set()
        return [card for card in unfinished if card.id not in elsewhere]
    if act:
        return without_repeats(filter(None, [card_for(scene.viewer, act), *unfinished]))
    last = [] if is_htmx(request) else [card for card in latest_cards(scene) if card.steers]
    return without_repeats([*last, *unfinished])


def _roll(request: HttpRequest, viewer: Viewer, data: QueryDict) -> Act:
    token = submission_token(request)
    with submission(viewer, token):
        form = posted_form(viewer, data)
        if not form.is_valid():
            raise Refused("Nothing was rolled.")
        form.request.check_basis(str(data.get("basis", "")))
        command = replace(
            form.request.command, overrule="overrule" in data, close_in="close_in" in data
        )
        scene = form.selection.scene
        return operations.begin(viewer, scene.id, command, token, scene.store)


def _without_what_was_spent(data: QueryDict, act: Act) -> QueryDict:
    declared = act.campaign.system.action(act.inputs["action"]).fields
    spent = {
        "csrfmiddlewaretoken",
        "token",
        "basis",
        "overrule",
        "close_in",
        POWERS,
        RESISTED_BY,
        *TERMS,
    }
    kept = _without(data, spent | {field.key for field in declared if is_one_off(field)})
    for field in declared:
        if isinstance(field, Choices) and field.key in kept:
            kept.setlist(field.key, lasting(field, kept.getlist(field.key)))
    return kept


def _without(data: QueryDict, names: set[str]) -> QueryDict:
    kept = data.copy()
    for name in data:
        if name.partition("__")[0] in names:
            del kept[name]
    return kept


def _context(form: ActionForm | None) -> dict[str, Any]:
    if form is None:
        return {}
    selection = form.selection
    state, seat = selection.scene.state, selection.scene.seat
    context = {
        "form": form,
        "selection": selection,
        "moves": move_buttons(selection),
        "crowded": len(selection.others) > MAX_CHIPS,
        "barred": why_not_now(state, selection.actor, selection.action, seat),
    }
    if selection.is_pinned:
        context["power_buttons"] = buttons_in(state, selection.actor, seat)
        context["pools"] = pools_of(selection.actor.figure)
    if form.is_valid():
        seen = form.preview
        names = [seat.name(state, each) for each in seen.targets]
        odds = forecast(
            state.system, seen.action, seen.attempt, names, plan=seen.plan, unopposed=seen.unopposed
        )
        rings = [ring for ring in odds.plan.rings if ring.distance < float("inf")]
        context |= {"forecast": odds, "basis": form.request.basis(), "rings": json.dumps(rings)}
        context["spending"] = " ".join(spending(seen.attempt, seen.plan, "Spends"))
        context["at_squares"] = aims_at_squares(state, form.request.command)
        context["attack"] = pack_attack(state, form.request.command, form.suggested)
        context |= {"extended": seen.extended, "prospects": form.request.prospects}
        context["partner_unknown"] = seen.partner_unknown
        if seen.plan.refusals and (closer := closing_in(state, form.request.command, seat)):
            context |= {"approach": closer.approach, "chance_after": hit_chance(closer).chance}
    return context
