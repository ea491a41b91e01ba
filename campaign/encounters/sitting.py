"""What every operation on an encounter shares: the lock, the changes and the one log entry."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from random import Random, SystemRandom

from django.http import Http404

from campaign.campaigns.access import Viewer
from campaign.characters.access import controls
from campaign.encounters.models import Combatant, Encounter, State
from campaign.encounters.table import Table, find_encounter
from campaign.journal.changes import ChangeSet
from campaign.journal.operations import once, record
from campaign.ui.errors import Refused, Stale
from rules.schema import Json

RNG: Random = SystemRandom()


class Sitting(Table):
    """A table that is being changed. What it is told is worded for GMs and for players."""

    def __init__(self, viewer: Viewer, encounter: Encounter) -> None:
        super().__init__(encounter)
        self.viewer = viewer
        self.changes = ChangeSet()
        self.told: list[str] = []
        self.told_players: list[str] = []
        self.detail: Json = {}
        self.public_detail: Json = {}

    def set(self, row: Encounter | Combatant, **values: object) -> None:
        for field, value in values.items():
            self.changes.set(row, field, value)

    def tell(self, text: str, *about: Combatant, public: str | None = None) -> None:
        """Add a sentence to the entry. Players get none about someone hidden."""
        self.told.append(text)
        if not any(each.hidden for each in about):
            self.told_players.append(text if public is None else public)

    def find(self, combatant_id: int) -> Combatant:
        """Someone present whom the viewer may act for."""
        for each in self.everyone:
            if each.pk == combatant_id and controls(self.viewer, each.character):
                if each not in self.combatants:
                    raise Stale(f"{each} has left this encounter.")
                return each
        raise Http404

    def check_running(self) -> None:
        if self.encounter.state != State.RUNNING:
            raise Refused("This encounter is not running.")


@contextmanager
def sit(viewer: Viewer, encounter: Encounter, kind: str, token: str = "") -> Iterator[Sitting]:
    """Read the encounter afresh under the campaign's lock, and log what is done to it."""
    with once(viewer, token):
        fresh = find_encounter(viewer, encounter.pk)
        if fresh is None:
            raise Stale("This encounter is no longer here.")
        if fresh.state == State.ENDED:
            raise Stale("This encounter has ended.")
        sitting = Sitting(viewer, fresh)
        yield sitting
        if sitting.changes:
            seen = fresh.state != State.PREPARED
            record(
                viewer,
                kind,
                " ".join(sitting.told),
                detail=sitting.detail,
                public_text=" ".join(filter(None, sitting.told_players)) if seen else "",
                public_detail=sitting.public_detail if seen else None,
                scene=fresh.pk,
                changes=sitting.changes,
                token=token,
            )


def store_marks(changes: ChangeSet, combatant: Combatant, marks: Mapping[str, int]) -> None:
    """Mark by mark, so that undoing one action is not blocked by another mark's change."""
    for key in sorted({*combatant.marks, *marks}):
        changes.set(combatant, "marks", marks.get(key) or None, key=key)
