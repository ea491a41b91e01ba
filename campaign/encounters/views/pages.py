"""The list of encounters, the table and its live parts, and the television's view."""

from dataclasses import replace
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaign.actions.scenes import Scene, is_visible
from campaign.campaigns.access import Viewer, member_view
from campaign.campaigns.fragments import Fragment, member_fragment
from campaign.characters.raises import waiting_for
from campaign.encounters.board import board_for, summary, undo_button
from campaign.encounters.drawing import draw
from campaign.encounters.forms.drawing import DrawingForm
from campaign.encounters.forms.places import AimForm
from campaign.encounters.models import Combatant, Encounter, EncounterState, Turn
from campaign.encounters.overlays import Aim, overlay
from campaign.encounters.store import encounter_fields
from campaign.encounters.views.common import scene_or_404
from campaign.journal.reading import lines, log
from campaign.rulebooks.loading import rulebook_of
from rules.fight.view.board import board_view
from rules.fight.view.seat import PLAYERS
from rules.powers.listing import surroundings

ENDED_PER_PAGE = 20


@member_fragment
def list_encounters(viewer: Viewer, query: QueryDict) -> Fragment:
    encounters = viewer.campaign.encounters.visible_to(viewer)
    ended = Paginator(encounters.filter(state=EncounterState.ENDED), ENDED_PER_PAGE)
    context = {
        "open": sorted(
            encounters.exclude(state=EncounterState.ENDED),
            key=lambda e: e.state != EncounterState.RUNNING,
        ),
        "ended": ended.get_page(query.get("page")),
    }
    return Fragment("encounters/list.html", context, partial="encounters")


@member_fragment
def show_running(viewer: Viewer, query: QueryDict) -> Fragment:
    up = Combatant.objects.filter(
        encounter=OuterRef("pk"), turn=Turn.UP, hidden=False, character__player=viewer.user
    )
    running = viewer.campaign.encounters.filter(state=EncounterState.RUNNING).annotate(
        my_turn=Exists(up)
    )
    return Fragment("encounters/running.html", {"encounters": running})


@member_view
def show_table(request: HttpRequest, viewer: Viewer, encounter_id: int) -> HttpResponse:
    scene = scene_or_404(viewer, encounter_id)
    context = _board(scene) | {"map": draw(scene, scene.seat), "encounter_id": encounter_id}
    if viewer.is_gm:
        context["drawing_form"] = DrawingForm(auto_id="draw_%s")
    return render(request, "encounters/table.html", context)


@member_fragment
def show_board(viewer: Viewer, query: QueryDict, encounter_id: int) -> Fragment:
    return Fragment("encounters/board.html", _board(scene_or_404(viewer, encounter_id)))


@member_fragment
def show_map(viewer: Viewer, query: QueryDict, encounter_id: int) -> Fragment:
    scene, form = scene_or_404(viewer, encounter_id), AimForm(query)
    aim = Aim(**form.cleaned_data) if query and form.is_valid() else Aim()
    context = {"map": draw(scene, scene.seat), "overlay": overlay(scene, aim)}
    return Fragment("encounters/map.html", context | {"encounter_id": encounter_id})


@member_fragment
def show_television(viewer: Viewer, query: QueryDict, encounter_id: int) -> Fragment:
    """Only what all the players may know, whoever opens it."""
    scene, audience = scene_or_404(viewer, encounter_id), replace(viewer, is_gm=False)
    context: dict[str, Any] = {"encounter_id": encounter_id}
    if is_visible(audience, scene.state):
        standing = log(audience, scene=encounter_id).filter(undone_by=None)
        context |= {
            "encounter": _encounter(scene),
            "board": board_view(scene.state, PLAYERS),
            "map": draw(scene, PLAYERS),
            "news": lines(audience, standing[:1]),
        }
    return Fragment("encounters/television.html", context, partial="screen")


def _encounter(scene: Scene) -> Encounter:
    """The encounter's row as the scene has it, which saves reading it again."""
    return Encounter(pk=scene.id, campaign=scene.viewer.campaign, **encounter_fields(scene.state))


def _board(scene: Scene) -> dict[str, Any]:
    viewer, encounter = scene.viewer, _encounter(scene)
    has_ended = encounter.state == EncounterState.ENDED
    return {
        "encounter": encounter,
        "board": board_for(scene),
        "has_surroundings": viewer.is_gm and bool(surroundings(rulebook_of(viewer.campaign))),
        "requests": waiting_for(viewer),
        "undo": undo_button(scene) if viewer.is_gm else None,
        "summary": summary(viewer, encounter.pk) if has_ended else None,
    }
