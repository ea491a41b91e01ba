"""Finding and drawing the notes that a viewer may read."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from campaign.campaigns.access import Viewer
from campaign.images.models import image_url
from campaign.notes import markup
from campaign.notes.models import Note, NoteQuerySet
from campaign.ui.folding import fold

MAX_WORDS = 10
EXCERPT_LENGTH = 160
LEAD_LENGTH = 40
"""Of an excerpt, before the word that was searched for."""


class ListedNote(NamedTuple):
    note: Note
    excerpt: str


def find(viewer: Viewer, search: str = "") -> NoteQuerySet:
    """Those that have every word, in the title or the text."""
    notes = Note.objects.visible_to(viewer)
    for word in search.split()[:MAX_WORDS]:
        notes = notes.filter(Q(title__folded__contains=word) | Q(text__folded__contains=word))
    return notes


def with_excerpts(notes: Iterable[Note], search: str) -> list[ListedNote]:
    words = fold(search).split()[:MAX_WORDS]
    return [ListedNote(note, _excerpt(note.text, words)) for note in notes]


def _excerpt(text: str, words: list[str]) -> str:
    """From the first line that has one of the words, or else from the top."""
    lines = text.split("\n")
    first = next((n for n, line in enumerate(lines) if any(w in fold(line) for w in words)), 0)
    start = max(0, _first_place(lines[first], words) - EXCERPT_LENGTH)
    plain = markup.to_plain("\n".join(lines[first:])[start : start + 4 * EXCERPT_LENGTH])
    at = _first_place(plain, words)
    if at > LEAD_LENGTH:
        plain = f"…{plain[plain.find(' ', at - LEAD_LENGTH, at) + 1 or at :]}"
    return Truncator(plain).chars(EXCERPT_LENGTH)


def _first_place(text: str, words: list[str]) -> int:
    return min((at for at in map(fold(text).find, words) if at >= 0), default=0)


def body_of(note: Note) -> SafeString:
    rows = note.illustrations.order_by("image").values_list(
        "image", "image__digest", "image__width", "image__height"
    )
    images = tuple(
        markup.ShownImage(digest[: markup.KEY_LENGTH], image_url(note.campaign_id, pk), *size)
        for pk, digest, *size in rows
    )
    return markup.to_html(note.text, images)
