"""Storing, renaming and removing entries, whatever their kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.utils.text import Truncator

from campaign.accounts.models import User
from campaign.accounts.submissions import submitted_once
from campaign.campaigns.access import Viewer
from campaign.images.encoding import Picture, read_stored
from campaign.images.models import Image
from campaign.library.models import SUMMARY_LENGTH, Kind, LibraryEntry
from campaign.ui.errors import Refused, Stale
from rules.schema import Json

MAX_ENTRIES = 500
"""Of each kind, for one user and one game."""


class Contents(NamedTuple):
    kind: Kind
    summary: str
    document: Json
    image: Image | None = None


class NameTaken(Refused):
    def __init__(self, name: str) -> None:
        super().__init__(f"Your library already has one called {name}.")


def save(
    viewer: Viewer, name: str, contents: Contents, *, replacing: bool = False, token: str = ""
) -> LibraryEntry:
    kind, summary, document, image = contents
    with _locked(viewer), submitted_once(viewer.user, token):
        entries = LibraryEntry.objects.of(viewer).filter(kind=kind)
        entry = entries.filter(name__folded=name).first()
        if entry and not replacing:
            raise NameTaken(entry.name)
        if entry is None and entries.count() >= MAX_ENTRIES:
            raise Refused(f"Your library has room for {MAX_ENTRIES} of these. Remove one first.")
        entry = entry or LibraryEntry(
            owner=viewer.user, system_key=viewer.campaign.system_key, kind=kind
        )
        entry.name, entry.document = name, document
        entry.summary = Truncator(summary).chars(SUMMARY_LENGTH)[:SUMMARY_LENGTH]
        entry.digest, entry.picture = (image.digest, image.content) if image else ("", b"")
        entry.save()
    return entry


def rename(viewer: Viewer, entry: LibraryEntry, name: str) -> None:
    with _locked(viewer):
        entries = LibraryEntry.objects.of(viewer).filter(kind=entry.kind)
        if other := entries.filter(name__folded=name).exclude(pk=entry.pk).first():
            raise NameTaken(other.name)
        if not entries.filter(pk=entry.pk).update(name=name):
            raise Stale(f"{entry} has just been removed.")


def remove(entry: LibraryEntry) -> None:
    """Campaigns that used it have copies of their own."""
    entry.delete()


def picture_of(entry: LibraryEntry) -> Picture | None:
    return read_stored(bytes(entry.picture)) if entry.digest else None


@contextmanager
def _locked(viewer: Viewer) -> Iterator[None]:
    """A user's writes to their library go one at a time, whichever campaign each comes from."""
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=viewer.user.pk)
        yield
