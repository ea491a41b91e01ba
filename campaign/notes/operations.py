"""Everything that changes a note."""

from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.db.models.functions import Left
from django.utils import timezone

from campaign.accounts.submissions import submitted_once
from campaign.campaigns.access import Viewer, writing
from campaign.campaigns.models import Campaign
from campaign.images import operations as images
from campaign.images.encoding import Picture
from campaign.images.models import Image
from campaign.journal.changes import ChangeSet
from campaign.journal.operations import record
from campaign.notes import markup
from campaign.notes.merging import merge
from campaign.notes.models import Illustration, Note, check_length
from campaign.ui.errors import Refused

HANDOUT = "handout"
"""The kind of log entry that shows or hides a note."""
MAX_NOTES = 1000
MAX_IMAGES = 50
"""In one note."""


class NoteDraft(NamedTuple):
    title: str = ""
    text: str = ""
    shown: bool = False

    @classmethod
    def of(cls, note: Note) -> "NoteDraft":
        return cls(note.title, note.text, note.shown)


class Clash(Refused):
    """Another GM's edit and this one cannot both be saved as they are. `merged` has both."""

    def __init__(self, reasons: list[str], stored: NoteDraft, merged: NoteDraft) -> None:
        super().__init__(" ".join(["Someone else has just saved this note.", *reasons]))
        self.stored, self.merged = stored, merged


def create(viewer: Viewer, draft: NoteDraft, token: str = "") -> Note:
    campaign = viewer.campaign
    with writing(campaign), submitted_once(viewer.user, token) as submission:
        if campaign.notes.count() >= MAX_NOTES:
            raise Refused(f"A campaign keeps at most {MAX_NOTES:,} notes. Delete one first.")
        note = _save(viewer, Note(campaign=campaign), draft)
        submission.url = note.get_absolute_url()
    return note


def edit(
    viewer: Viewer, note_id: int, opened: NoteDraft, draft: NoteDraft, token: str = ""
) -> Note:
    """Save what differs from `opened`, and keep what others have saved since.

    Raises `Clash`, or `Note.DoesNotExist`.
    """
    with writing(viewer.campaign), submitted_once(viewer.user, token) as submission:
        note = viewer.campaign.notes.get(pk=note_id)
        submission.url = note.get_absolute_url()
        return _save(viewer, note, _merged(opened, NoteDraft.of(note), draft))


def _merged(opened: NoteDraft, stored: NoteDraft, draft: NoteDraft) -> NoteDraft:
    text, has_clashes = merge(opened.text, stored.text, draft.text)
    merged = NoteDraft(
        title=stored.title if draft.title == opened.title else draft.title,
        text=text,
        shown=stored.shown if draft.shown == opened.shown else draft.shown,
    )
    reasons = []
    if has_clashes:
        reasons.append("Where you both wrote, the text now has both versions, between ⟪ marks ⟫.")
    if stored.title not in (opened.title, merged.title):
        reasons.append(f"They changed its title to “{stored.title}”.")
    if merged.shown and not draft.shown and text != stored.text:
        reasons.append("They showed it to the players, who would read what you wrote.")
    if merged.shown and not stored.shown and text != draft.text:
        reasons.append("The players would also read what they wrote, which is now in the text.")
    try:
        check_length(text)
    except ValidationError as error:
        reasons.append(f"With their part it is too long. {error.messages[0]}")
    if reasons:
        raise Clash([*reasons, "Check it, then save again."], stored, merged)
    return merged


def _save(viewer: Viewer, note: Note, draft: NoteDraft) -> Note:
    keys = markup.image_keys(draft.text)
    if len(keys) > MAX_IMAGES:
        raise Refused(f"A note shows at most {MAX_IMAGES} images.")
    found = dict(_images(note.campaign, keys).values_list("pk", Left("digest", markup.KEY_LENGTH)))
    if missing := sorted(keys - set(found.values())):
        raise Refused(f"This campaign has no image:{missing[0]}. Take it out, or add it again.")
    note.title, note.text, note.edited = draft.title, draft.text, timezone.now()
    note.save()
    note.illustrations.all().delete()
    Illustration.objects.bulk_create(Illustration(note=note, image_id=pk) for pk in found)
    _log_shown(viewer, note, shown=draft.shown)
    return note


def _images(campaign: Campaign, keys: set[str]) -> QuerySet[Image]:
    return campaign.images.alias(key=Left("digest", markup.KEY_LENGTH)).filter(key__in=keys)


def add_image(viewer: Viewer, picture: Picture, unsaved_text: str) -> str:
    """Store an image for a note that is being written, and give the Markdown that shows it.

    Until the note is saved the image is unused, and a campaign keeps only a few such.
    """
    named = _images(viewer.campaign, markup.image_keys(unsaved_text))
    if named.filter(illustrations=None).count() >= images.MAX_UNUSED:
        raise Refused("Save the note before you add more images.")
    return markup.image_markup(images.store(viewer.campaign, picture).digest)


def set_shown(viewer: Viewer, note: Note, *, shown: bool) -> None:
    with writing(viewer.campaign):
        if stored := viewer.campaign.notes.filter(pk=note.pk).first():
            _log_shown(viewer, stored, shown=shown)


def _log_shown(viewer: Viewer, note: Note, *, shown: bool) -> None:
    """Change it through the log, so that players learn of a note and an undo hides it again."""
    changes = ChangeSet()
    changes.set(note, "shown", shown)
    if changes:
        text = f"Showed the note “{note}”" if shown else f"Hid the note “{note}” from players"
        detail = {"title": note.title}
        record(viewer, HANDOUT, text, detail=detail, public=shown, changes=changes)


def delete(viewer: Viewer, note: Note) -> None:
    with writing(viewer.campaign):
        note.delete()
