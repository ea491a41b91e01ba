"""Play's side of an outlook: it leaves a row for a worker, and waits for nothing."""

from collections.abc import Sequence

from django.db import transaction

from campaign.broker import publish_soon
from campaign.campaigns.access import Viewer
from campaign.journal.listeners import after_changes
from campaign.journal.models import UNDO, Entry
from campaign.odds.models import Outlook
from campaign.odds.tasks import simulate
from rules.fight.events import EventKind
from rules.simulation.outlook import FIGHTS

TURNS = (EventKind.TURN.value, EventKind.SUMMARY.value)
"""The kinds of log line after which there is a new point."""


@after_changes
def ask_after_each_turn(viewer: Viewer, entries: Sequence[Entry]) -> None:
    newest = {each.scene: each for each in entries if each.kind in (*TURNS, UNDO)}
    undos = [each for each in entries if each.kind == UNDO]
    for scene, entry in newest.items():
        if scene and undos:
            _after_undo(viewer, scene, undos)
        elif scene:
            _ask(viewer, scene, entry)


def _after_undo(viewer: Viewer, encounter_id: int, undos: Sequence[Entry]) -> None:
    """Drop the points that were undone, and go on with the present turn's, or ask for one."""
    campaign, points = viewer.campaign, Outlook.objects.filter(encounter=encounter_id)
    points.filter(entry__undone_by__isnull=False).delete()
    lines = campaign.entries.filter(scene=encounter_id, kind__in=TURNS, undone_by=None)
    if (turn := lines.order_by("-id").first()) is None:
        return
    present = points.filter(entry__gte=turn)
    # It may have counted a line that is undone out of order. An ended fight keeps its last point.
    undone = campaign.entries.filter(scene=encounter_id, undone_by__in=undos).order_by("id").first()
    if undone and turn.kind == EventKind.TURN.value:
        present.filter(entry__gt=undone).delete()
    if not present.exists():
        _ask(viewer, encounter_id, turn)
    elif present.filter(done=True, problem="", fights__lt=FIGHTS).update(
        done=False, held_until=None
    ):
        _wake_a_worker()


def _ask(viewer: Viewer, encounter_id: int, turn: Entry) -> None:
    """The new point takes the place of any that was never begun."""
    Outlook.objects.filter(encounter=encounter_id, fights=0).delete()
    encounter = viewer.campaign.encounters.filter(pk=encounter_id)
    if (number := encounter.values_list("round", flat=True).first()) is not None:
        Outlook.objects.create(encounter_id=encounter_id, entry=turn, round=number)
        _wake_a_worker()


def _wake_a_worker() -> None:
    transaction.on_commit(lambda: publish_soon(simulate))
