"""An extended action as a page shows it: how far it has come, and its chances from here."""

from dataclasses import dataclass, replace

from django.http import QueryDict

from campaign.actions.extended import open_to, unfinished
from campaign.actions.models import Act, ExtendedAction
from campaign.actions.requests import ActionRequest, repeatable
from campaign.actions.retakes import command_like, scene_for_repeating
from campaign.actions.roll_fields import GOING_ON
from campaign.actions.scenes import Scene, find_scene
from campaign.campaigns.access import Viewer
from campaign.characters.models import Character
from campaign.ui.errors import Refused
from rules.errors import InputError
from rules.fight.runs import ActionRun
from rules.rolls.extended import Extended, Prospects
from rules.schema import dump


@dataclass(frozen=True)
class ExtendedProgress:
    extended: Extended
    title: str
    last_roll: int
    """The act that Roll on repeats."""
    can_go_on: bool
    is_given_up: bool
    prospects: Prospects | None = None
    """`None` if the last roll cannot be made again as it was."""
    query: str = ""
    """What opens the action form on its next roll."""


def progress_on_sheet(viewer: Viewer, character: Character) -> list[ExtendedProgress]:
    return [
        _progress(viewer, each, Act.objects.get(pk=each.rolls[-1].pk))
        for each in unfinished(viewer, character.pk)
    ]


def progress_after(viewer: Viewer, act: Act) -> ExtendedProgress | None:
    """Of the extended action that this is a roll of, if the viewer may follow it."""
    action = open_to(viewer).filter(pk=act.extended_id).first() if act.extended_id else None
    return _progress(viewer, action, act) if action else None


def _progress(viewer: Viewer, action: ExtendedAction, act: Act) -> ExtendedProgress:
    traits = " + ".join(str(label) for _, label, *_ in act.inputs["traits"])
    title = action.name or traits or "Extended roll"
    progress = ExtendedProgress(
        action.progress(), title, act.pk, action.can_go_on, action.is_given_up
    )
    if not progress.can_go_on:
        return progress
    run = act.as_begun(viewer.campaign.system)
    scene = find_scene(viewer, scene_for_repeating(viewer, act, run), run.who.everyone)
    offered = {each.pk for each in scene.cast()} if scene and run.helpers else set()
    progress = replace(
        progress, query=_query(run, action, [h for h in run.helpers if h in offered])
    )
    if scene is None or not offered.issuperset(run.helpers):
        return progress
    return replace(progress, prospects=_prospects(scene, run, progress.extended))


def _prospects(scene: Scene, run: ActionRun, extended: Extended) -> Prospects | None:
    try:
        command = replace(command_like(scene.viewer, scene.state, run), extended=extended)
        return ActionRequest(scene, command).prospects
    except (InputError, Refused):
        return None


def _query(run: ActionRun, action: ExtendedAction, helpers: list[int]) -> str:
    query = QueryDict(mutable=True)
    query.update({"actor": str(run.who.actor), "action": "roll", GOING_ON: str(action.pk)})
    for key, value in repeatable(run.action, dump(run.attempt.situation)).items():
        if value is not False:
            query[key] = "" if value is None else str(value)
    query.setlist("traits", [trait.key for trait in run.attempt.traits])
    query.setlist("helpers", list(map(str, helpers)))
    return query.urlencode()
