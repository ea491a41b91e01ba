from django.http import Http404

from campaign.campaigns.access import Viewer
from campaign.encounters.models import Encounter
from campaign.encounters.table import Table, find_encounter, find_table


def encounter_or_404(viewer: Viewer, encounter_id: int) -> Encounter:
    if (encounter := find_encounter(viewer, encounter_id)) is None:
        raise Http404
    return encounter


def table_or_404(viewer: Viewer, encounter_id: int) -> Table:
    if (table := find_table(viewer, encounter_id)) is None:
        raise Http404
    return table
