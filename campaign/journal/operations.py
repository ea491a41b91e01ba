"""Writing to the log: recording, undoing and revealing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.text import Truncator

from campaign.campaigns.access import Viewer, writing
from campaign.journal.changes import ChangeSet, Conflict, Deleted, apply
from campaign.journal.dependencies import newest_cause, newest_dependent, obstacles
from campaign.journal.listeners import AFTER_CHANGES, AFTER_REVEAL, BEFORE_UNDO
from campaign.journal.models import EDIT, NOTE, UNDO, Change, Entry
from campaign.journal.reading import line_for
from campaign.ui.errors import Refused, Repeated, Stale

MAX_QUOTED = 120

_checked: ContextVar[tuple[int, str] | None] = ContextVar("checked", default=None)
_written: ContextVar[list[Entry] | None] = ContextVar("written", default=None)


@contextmanager
def once(viewer: Viewer, token: str) -> Iterator[None]:
    """`writing`, except that it raises `Repeated` if an entry already carries this token.

    Pass the token on to one `record` inside the block.
    """
    submission = (viewer.campaign.pk, token)
    with writing(viewer.campaign):
        if token and _checked.get() != submission and _is_recorded(viewer, token):
            raise Repeated
        outer = _checked.set(submission)
        try:
            with _telling_listeners(viewer):
                yield
        finally:
            _checked.reset(outer)


@contextmanager
def _telling_listeners(viewer: Viewer) -> Iterator[None]:
    """At the end of the outermost block, pass on its entries that changed anything."""
    if _written.get() is not None:
        yield
        return
    entries: list[Entry] = []
    outer = _written.set(entries)
    try:
        yield
        for listener in AFTER_CHANGES if entries else ():
            listener(viewer, tuple(entries))
    finally:
        _written.reset(outer)


def _is_recorded(viewer: Viewer, token: str) -> bool:
    # The exclusion repeats the unique index's condition, without which SQLite ignores it.
    return viewer.campaign.entries.exclude(token="").filter(token=token).exists()


def record(
    viewer: Viewer,
    kind: str,
    text: str,
    *,
    detail: Mapping[str, Any] | None = None,
    public: bool = False,
    public_text: str = "",
    public_detail: Mapping[str, Any] | None = None,
    hidden: bool = False,
    scene: int | None = None,
    changes: ChangeSet | None = None,
    token: str = "",
    format: int = 1,
) -> Entry:
    """Save the changes and log them, all or nothing.

    Players get only `public_text` and `public_detail`; `public=True` gives them what GMs get.
    Raises `Stale` if a value being changed has changed since it was read.
    """
    with once(viewer, token):
        try:
            saved = changes.save() if changes else []
        except Conflict as conflict:
            what = f" ({conflict})" if viewer.is_gm else ""
            raise Stale(f"Someone changed this just before you{what}. Try again.") from None
        entry = Entry.objects.create(
            campaign=viewer.campaign,
            author=viewer.user,
            author_name=str(viewer.user),
            kind=kind,
            format=format,
            scene=scene,
            text=text,
            detail=detail or {},
            public_text=text if public else public_text,
            public_detail=(detail if public else public_detail) or {},
            hidden=hidden,
            token=token,
        )
        _attach(saved, entry)
        if (saved or kind == UNDO) and (written := _written.get()) is not None:
            written.append(entry)
    return entry


def add_note(
    viewer: Viewer, text: str, *, hidden: bool = False, scene: int | None = None, token: str = ""
) -> Entry:
    return record(viewer, NOTE, text, public=True, hidden=hidden, scene=scene, token=token)


def undo(viewer: Viewer, entry: Entry, token: str = "") -> Entry:
    """Restore everything the entry changed and strike it, or say why not and change nothing.

    It is refused while a later line depends on it: see `dependencies`.
    """
    with once(viewer, token):
        entry.refresh_from_db()
        _check_undoable(viewer, entry)
        for listener in BEFORE_UNDO:
            listener(viewer, entry)
        reversals = [_reversed(change) for change in entry.changes.order_by("-id")]
        _apply_reversals(viewer, entry, reversals)
        in_players_log = entry.public_text and entry.kind != EDIT
        entry.undone_by = record(
            viewer,
            UNDO,
            f"Undone: {entry.text}",
            public_text=f"Undone: {entry.public_text}" if in_players_log else "",
            hidden=entry.hidden,
            scene=entry.scene,
            token=token,
        )
        entry.save(update_fields=["undone_by"])
        _attach(reversals, entry.undone_by)
    return entry.undone_by


def last_undoable(viewer: Viewer, scene: int | None = None) -> Entry | None:
    """The newest entry that has not been undone, other than a note or an undo."""
    entries = Entry.objects.visible_to(viewer).filter(undone_by=None)
    if scene is not None:
        entries = entries.filter(scene=scene)
    return entries.exclude(kind__in=[UNDO, NOTE]).order_by("-id").first()


def reveal(viewer: Viewer, entry: Entry) -> None:
    """Let players read a hidden entry's public wording."""
    if not entry.public_text:
        raise Refused("This entry is for GMs only: it has no wording for players.")
    with writing(viewer.campaign):
        with_its_undoing = Entry.objects.filter(Q(pk=entry.pk) | Q(undid=entry))
        hidden = list(with_its_undoing.filter(hidden=True).values_list("pk", flat=True))
        Entry.objects.filter(pk__in=hidden).update(hidden=False)
        for listener in AFTER_REVEAL:
            listener(viewer.campaign, hidden)
    entry.hidden = False


def _attach(changes: Sequence[Change], entry: Entry) -> None:
    for change in changes:
        change.entry = entry
    Change.objects.bulk_create(changes)


def _check_undoable(viewer: Viewer, entry: Entry) -> None:
    allowed = viewer.is_gm or entry.author_id == viewer.user.pk
    if entry.campaign_id != viewer.campaign.pk or not allowed:
        raise Refused("Only a GM can undo that.")
    if entry.undone_by_id:
        raise Stale("That has already been undone.")
    if entry.kind == UNDO:
        raise Refused("An undo cannot be undone. Do the thing again instead.")


def _reversed(change: Change) -> Change:
    return Change(
        model=change.model,
        object_id=change.object_id,
        field=change.field,
        key=change.key,
        before=change.after,
        after=change.before,
        label=change.label,
    )


def _apply_reversals(viewer: Viewer, entry: Entry, reversals: Sequence[Change]) -> None:
    """Apply an entry's reversed changes, or raise `Stale` and leave every row as it was."""
    if dependent := newest_dependent(entry, reversals):
        change, later = dependent
        raise _refusal(viewer, f"this has changed since: {change.label}", later)
    try:
        with transaction.atomic():
            for reason, causes in obstacles(reversals, apply(reversals)):
                cause = None if causes is None else newest_cause(entry, causes)
                if cause or causes is None:
                    raise _refusal(viewer, reason, cause)
    except Deleted:
        raise _refusal(viewer, "someone or something in it has been deleted since") from None
    except Conflict as conflict:
        change = conflict.changes[0]
        same_value = Q(model=change.model, object_id=change.object_id, field=change.field)
        cause = newest_cause(entry, same_value & Q(key=change.key))
        raise _refusal(viewer, f"this has changed since: {conflict}", cause) from None
    except IntegrityError:
        raise _refusal(viewer, "something newer has taken its place") from None


def _refusal(viewer: Viewer, reason: str, later: Entry | None = None) -> Stale:
    """A player is not told the reason, and is told the later line only if they can read it."""
    if not viewer.is_gm:
        reason = "things have changed since"
    sentences = [f"Nothing was undone, because {reason}."]
    line = line_for(viewer, later) if later else None
    # Sheet edits are not in the players' log, so a player can be sure to know only their own.
    if later and line and (viewer.is_gm or later.kind != EDIT or later.author == viewer.user):
        words = Truncator(line.text).chars(MAX_QUOTED)
        sentences.append(f"First undo “{words}”." if line.can_undo else f"See “{words}”.")
    if not viewer.is_gm:
        sentences.append("Ask your GM.")
    return Stale(" ".join(sentences))
