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

TURNS = (EventKind.TURN.value, EventKind.SUMMARY.value)
"""The kinds of log line after which there is a new point."""


@after_changes
def ask_after_each_turn(viewer: Viewer, entries: Sequence[Entry]) -> None:
    newest = {each.scene: each for each in entries if each.kind in (*TURNS, UNDO)}
    has_undone = any(each.kind == UNDO for each in entries)
    for scene, entry in newest.items():
        if scene and (turn := _after_undo(viewer, scene) if has_undone else entry):
            _ask(viewer, scene, turn)


def _after_undo(viewer: Viewer, encounter_id: int) -> Entry | None:
    """Drop the points that were undone. Gives the present turn's line, if it has no point."""
    campaign, points = viewer.campaign, Outlook.objects.filter(encounter=encounter_id)
    points.filter(entry__undone_by__isnull=False).delete()
    lines = campaign.entries.filter(scene=encounter_id, kind__in=TURNS, undone_by=None)
    turn = lines.order_by("-id").first()
    return None if turn is None or points.filter(entry__gte=turn).exists() else turn


def _ask(viewer: Viewer, encounter_id: int, turn: Entry) -> None:
    """The new point takes the place of any that was never begun."""
    Outlook.objects.filter(encounter=encounter_id, fights=0).delete()
    encounter = viewer.campaign.encounters.filter(pk=encounter_id)
    if (number := encounter.values_list("round", flat=True).first()) is not None:
        Outlook.objects.create(encounter_id=encounter_id, entry=turn, round=number)
        transaction.on_commit(lambda: publish_soon(simulate))
