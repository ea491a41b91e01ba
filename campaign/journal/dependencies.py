"""Finds the later lines that prevent undoing an earlier one.

A line is standing until it is undone, and depends on an earlier one if both changed the same value.
An app adds to that rule from its `AppConfig.ready`, in two ways:

- `link_fields` names fields of one row that count as a single value.
- `after_undo` registers something that must still hold once a line has been undone.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model, Q, QuerySet

from campaign.journal.changes import RowKey
from campaign.journal.models import UNDO, Change, Entry

M = TypeVar("M", bound=Model)


class UndoObstacle(NamedTuple):
    """What would be wrong after an undo."""

    reason: str
    """For GMs only. It completes "Nothing was undone, because …"."""
    causes: Q | None = None
    """The changes that can bring it about, as from `changes_to`. The refusal names the newest.

    If no later line made one, it was so before this line too, and the undo goes ahead.
    With `None` the undo is always refused.
    """


Check = Callable[[M], UndoObstacle | None]

_links: dict[tuple[str, str], set[str]] = defaultdict(set)
_checks: dict[tuple[str, str], list[Check[Any]]] = defaultdict(list)


def link_fields(model: type[Model], *fields: str) -> None:
    """A line that changed one of these fields depends on earlier changes to any, in that row."""
    for field in fields:
        _links[model._meta.label_lower, field].update(set(fields) - {field})


def after_undo(model: type[M], *fields: str) -> Callable[[Check[M]], Check[M]]:
    """Register a check of each row in which an undo changes one of these fields.

    It sees the database as the undo would leave it, and returns an `UndoObstacle` to refuse.
    """

    def register(check: Check[M]) -> Check[M]:
        for field in fields:
            _checks[model._meta.label_lower, field].append(check)
        return check

    return register


def changes_to(model: type[Model], ids: Iterable[Any], *fields: str) -> Q:
    """Picks the changes to these fields of these rows. `ids` may be a queryset of the rows."""
    return Q(model=model._meta.label_lower, object_id__in=ids, field__in=fields)


def newest_dependent(entry: Entry, changes: Sequence[Change]) -> tuple[Change, Entry] | None:
    """The newest standing line that depends on one of an entry's changes, with that change."""
    by_row: dict[RowKey, list[Change]] = defaultdict(list)
    ids: dict[str, set[int]] = defaultdict(set)
    for change in changes:
        by_row[change.model, change.object_id].append(change)
        ids[change.model].add(change.object_id)
    same_rows = Q(pk__in=[])
    for model, wanted in ids.items():
        same_rows |= Q(model=model, object_id__in=wanted)
    for later in _standing_after(entry).filter(same_rows).defer("before", "after"):
        for change in by_row[later.model, later.object_id]:
            if _overlap(change, later):
                return change, later.entry
    return None


def obstacles(changes: Sequence[Change], rows: Mapping[RowKey, Model]) -> Iterator[UndoObstacle]:
    """Run the registered checks on the rows that these changes have just been applied to."""
    due = dict.fromkeys(
        (check, (change.model, change.object_id))
        for change in changes
        for check in _checks.get((change.model, change.field), ())
    )
    for check, key in due:
        if obstacle := check(rows[key]):
            yield obstacle


def newest_cause(entry: Entry, causes: Q) -> Entry | None:
    """The newest line since `entry` that made such a change and still has its effect.

    That is a standing line or, failing one, the undo of a line from before `entry`.
    """
    undos = Change.objects.filter(entry__gt=entry, entry__undid__lt=entry).order_by("-entry")
    change = _standing_after(entry).filter(causes).first() or undos.filter(causes).first()
    return change.entry if change else None


def _standing_after(entry: Entry) -> QuerySet[Change]:
    later = Change.objects.filter(entry__gt=entry, entry__undone_by=None)
    return later.exclude(entry__kind=UNDO).order_by("-entry")


def _overlap(one: Change, other: Change) -> bool:
    if one.field == other.field:
        return one.key == other.key or not (one.key and other.key)
    return other.field in _links.get((one.model, one.field), ())
