"""Who changed what on a sheet."""

from campaign.campaigns.access import Viewer
from campaign.characters.models import Character, Holding
from campaign.journal.models import Change, Entry, EntryQuerySet
from campaign.journal.reading import history


def history_of(viewer: Viewer, character: Character) -> EntryQuerySet:
    """The entries that changed the character or what they carry, newest first."""
    parted_with = Change.objects.filter(
        model=Holding._meta.label_lower,
        object_id__in=Holding.objects.filter(campaign=viewer.campaign).values("pk"),
        field="character",
        before=character.pk,
    )
    partings = Entry.objects.visible_to(viewer).filter(pk__in=parted_with.values("entry"))
    own = history(viewer, character, *character.holdings.only("character"))
    return (own | partings).order_by("-id")
