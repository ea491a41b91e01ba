"""Reading the log. A `LogLine` holds only what its viewer may see."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Model, Q

from campaign.campaigns.access import Viewer
from campaign.journal.models import EDIT, UNDO, Change, Entry, EntryQuerySet


@dataclass(frozen=True)
class LogLine:
    id: int
    created: datetime
    author: str
    kind: str
    format: int
    scene: int | None
    text: str
    detail: Mapping[str, Any]
    struck: bool
    secret: bool
    can_undo: bool
    can_reveal: bool

    @property
    def stamp(self) -> str:
        """A key for caching its markup. An id alone can recur after a restore."""
        return f"{self.id} {self.created} {self.struck} {self.secret} {self.can_undo} {self.text}"


def line_for(viewer: Viewer, entry: Entry) -> LogLine | None:
    """The entry as this viewer may read it, or None if they may not."""
    secret = entry.hidden or not entry.public_text
    if entry.campaign_id != viewer.campaign.pk or (secret and not viewer.is_gm):
        return None
    struck = entry.undone_by_id is not None
    return LogLine(
        id=entry.pk,
        created=entry.created,
        author=entry.author_name,
        kind=entry.kind,
        format=entry.format,
        scene=entry.scene,
        text=entry.text if viewer.is_gm else entry.public_text,
        detail=entry.detail if viewer.is_gm else entry.public_detail,
        struck=struck,
        secret=secret,
        can_undo=viewer.is_gm and not struck and entry.kind != UNDO,
        can_reveal=entry.hidden and bool(entry.public_text) and entry.kind != UNDO,
    )


def lines(viewer: Viewer, entries: Iterable[Entry]) -> list[LogLine]:
    return [line for entry in entries if (line := line_for(viewer, entry))]


def log(
    viewer: Viewer, *, kind: str = "", scene: int | None = None, search: str = ""
) -> EntryQuerySet:
    """The campaign's log, newest first.

    Sheet edits appear only when a GM asks for that kind: a player reads them on their own sheet.
    """
    entries = Entry.objects.visible_to(viewer).order_by("-id")
    entries = entries.defer("public_detail" if viewer.is_gm else "detail")
    if not (viewer.is_gm and kind == EDIT):
        entries = entries.exclude(kind=EDIT)
    if kind:
        entries = entries.filter(kind=kind)
    if scene is not None:
        entries = entries.filter(scene=scene)
    if search:
        wording = "text" if viewer.is_gm else "public_text"
        entries = entries.filter(
            Q(**{f"{wording}__folded__contains": search}) | Q(author_name__folded__contains=search)
        )
    return entries


def newest_lines(
    viewer: Viewer, limit: int, before: int | None, *, kind: str, scene: int | None, search: str
) -> list[LogLine]:
    """The start of `log`, or of its part below an id."""
    entries = log(viewer, kind=kind, scene=scene, search=search)
    if before is not None:
        entries = entries.filter(pk__lt=before)
    return lines(viewer, entries[:limit])


def history(viewer: Viewer, *objects: Model, also: Q | None = None) -> EntryQuerySet:
    """The entries that changed any of these objects, newest first. Check access to them first.

    `also` picks more changes.
    """
    ids: dict[str, list[int]] = {}
    for obj in objects:
        ids.setdefault(obj._meta.label_lower, []).append(obj.pk)
    about = also or Q(pk__in=[])
    for model, wanted in ids.items():
        about |= Q(model=model, object_id__in=wanted)
    changed = Change.objects.filter(about).values("entry_id")
    return Entry.objects.visible_to(viewer).filter(pk__in=changed).order_by("-id")
