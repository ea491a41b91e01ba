"""Which images the notes show to players."""

from campaign.campaigns.access import Viewer
from campaign.images.access import shows_images
from campaign.notes.models import Note


@shows_images
def is_in_a_shown_note(viewer: Viewer, image_id: int) -> bool:
    return Note.objects.visible_to(viewer).filter(illustrations__image=image_id).exists()
