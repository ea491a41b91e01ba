"""Who changed what on a sheet."""

from django.db.models import Q

from campaign.campaigns.access import Viewer
from campaign.characters.models import Character, Holding
from campaign.journal.models import Change, EntryQuerySet
from campaign.journal.reading import history


def history_of(viewer: Viewer, character: Character) -> EntryQuerySet:
    """The entries that changed the character or what they carry, newest first."""
    parted_with = Change.objects.filter(
        model=Holding._meta.label_lower,
        object_id__in=Holding.objects.filter(campaign=viewer.campaign).values("pk"),
        field="character",
        before=character.pk,
    )
    carried = character.holdings.only("character")
    return history(viewer, character, *carried, also=Q(pk__in=parted_with.values("pk")))
