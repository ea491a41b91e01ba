"""A worker's side of an outlook. It never raises the campaign's version, so no page redraws."""

import logging
import time
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from campaign.encounters.models import EncounterState, Side
from campaign.journal.models import NOTE, UNDO, Entry
from campaign.odds.lab.casting import from_encounter
from campaign.odds.lab.chunks import NotWantedError
from campaign.odds.models import Outlook
from campaign.ui.errors import Refused
from rules.errors import InputError
from rules.simulation.outlook import FIGHTS, batch

LEASE = timedelta(seconds=15)
MAX_BATCHES = 20
CHECK_EVERY = 0.1
"""Seconds. A new turn's first fights wait this long for the last turn's to stop."""
AFTER_THE_END = timedelta(minutes=1)
"""Any later, and the sheets may no longer be as the fight left them."""

logger = logging.getLogger(__name__)


def waiting() -> QuerySet[Outlook]:
    return Outlook.objects.filter(Q(held_until=None) | Q(held_until__lt=Now()), done=False)


def work() -> bool:
    """Add a batch of fights to the outlook that has had fewest. False if none was waiting."""
    queue = waiting().select_related("encounter__campaign", "entry").order_by("batches", "id")
    while outlook := queue.first():
        unclaimed = Outlook.objects.filter(pk=outlook.pk, batches=outlook.batches)
        if unclaimed.update(held_until=Now() + LEASE, batches=F("batches") + 1):
            _add_a_batch(outlook)
            return True
    return False


def _add_a_batch(outlook: Outlook) -> None:
    row = Outlook.objects.filter(pk=outlook.pk, batches=outlook.batches + 1)
    try:
        row.update(held_until=None, **_after_a_batch(outlook))
    except NotWantedError:
        row.filter(fights=0).delete()
        row.update(done=True)
    except Refused as error:
        row.update(done=True, problem=str(error))
    except InputError as error:
        row.update(done=True, problem=f"The rules cannot play it: {error}.")
    except Exception:
        logger.exception("The outlook of encounter %s failed", outlook.encounter_id)
        row.update(done=True, problem="Something went wrong. The server's log has the details.")


def _after_a_batch(outlook: Outlook) -> dict[str, object]:
    """The row's new values. The point moves to the newest line that it takes into account."""
    encounter, line = outlook.encounter, _newest_line(outlook)
    has_ended = encounter.state == EncounterState.ENDED
    if (
        outlook.batches >= MAX_BATCHES
        or (outlook.fights and line != outlook.entry_id)
        or (has_ended and timezone.now() - outlook.entry.created > AFTER_THE_END)
    ):
        raise NotWantedError
    fight = from_encounter(encounter, fresh=False).fight
    # Every turn has the same seed, so the line stays level while nothing changes.
    found = batch(fight, outlook.fights, encounter.pk, _Watch(outlook))
    numbers = {side.label: str(side.value) for side in Side}
    sides = (numbers[side.name] for side in fight.sides)
    wins = {n: outlook.wins.get(n, 0) + won for n, won in zip(sides, found.wins, strict=True)}
    fights = outlook.fights + found.fights
    if not Entry.objects.filter(pk=line, undone_by=None).exists():
        return {}
    return {
        "entry_id": line,
        "wins": wins,
        "fights": fights,
        "done": fights >= FIGHTS or outlook.batches + 1 >= MAX_BATCHES,
    }


def _newest_line(outlook: Outlook) -> int:
    encounter = outlook.encounter
    lines = encounter.campaign.entries.filter(scene=encounter.pk, undone_by=None)
    newest = lines.exclude(kind__in=[NOTE, UNDO]).order_by("-id").values_list("pk", flat=True)
    return newest.first() or outlook.entry_id


class _Watch:
    """A checkpoint for the simulator, which stops it once the row is gone or is not the newest."""

    def __init__(self, outlook: Outlook) -> None:
        self._id = outlook.pk
        self._newest = outlook.encounter.outlooks.order_by("-id").values_list("pk", flat=True)
        self._due = time.monotonic() + CHECK_EVERY

    def __call__(self) -> None:
        if time.monotonic() >= self._due:
            if self._newest.first() != self._id:
                raise NotWantedError
            self._due = time.monotonic() + CHECK_EVERY
