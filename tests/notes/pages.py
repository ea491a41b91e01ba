from campaign.notes import operations
from campaign.notes.markup import image_markup
from campaign.notes.operations import NoteDraft
from tests.images.pictures import stored_image


def illustrated(viewer, words, *, shown=False):
    """A note with these words as its title and its text, and an image that nothing else shows."""
    image = stored_image(viewer.campaign)
    draft = NoteDraft(words, f"{words}\n\n{image_markup(image.digest)}", shown)
    return operations.create(viewer, draft), image
