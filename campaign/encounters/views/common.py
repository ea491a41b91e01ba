from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.campaigns.access import Viewer
from campaign.encounters.models import Encounter
from campaign.encounters.table import Table, find_table


def encounter_or_404(viewer: Viewer, encounter_id: int) -> Encounter:
    return get_object_or_404(viewer.campaign.encounters.visible_to(viewer), pk=encounter_id)


def table_or_404(viewer: Viewer, encounter_id: int) -> Table:
    if (table := find_table(viewer, encounter_id)) is None:
        raise Http404
    return table
