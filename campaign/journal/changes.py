"""Collect changes to rows, and apply them only if nobody changed the same values first."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, cast

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from campaign.journal.models import Change

RowKey = tuple[str, int]
"""A model's label and a primary key."""


class Conflict(Exception):
    """The present values of these changes are not the ones they start from."""

    def __init__(self, changes: Sequence[Change]) -> None:
        super().__init__(", ".join(dict.fromkeys(change.label for change in changes)))
        self.changes = changes


class Deleted(Conflict):
    """These changes are to a row that no longer exists, or would point at one."""


class ChangeSet:
    """Changes made to objects in memory, for `record` to save and `undo` to reverse.

    Rows are never created or deleted here: create one retired, then set it to be in use.
    """

    def __init__(self) -> None:
        self._changes: list[Change] = []

    def set(
        self, obj: models.Model, field: str, value: object, *, key: str = "", label: str = ""
    ) -> None:
        """Set a field now. With `key`, set that key of a JSON field; None removes the key."""
        before = _read(obj, field, key)
        if isinstance(value, models.Model):
            setattr(obj, field, value)
        else:
            _write(obj, field, key, _as_json(value))
        after = _read(obj, field, key)
        if after == before:
            return
        self._changes.append(
            Change(
                model=obj._meta.label_lower,
                object_id=obj.pk,
                field=field,
                key=key,
                before=before,
                after=after,
                label=label or f"{obj}: {(key or field).replace('_', ' ')}",
            )
        )

    def __iter__(self) -> Iterator[Change]:
        return iter(self._changes)

    def __len__(self) -> int:
        return len(self._changes)

    def save(self) -> list[Change]:
        """Apply the changes and return them, leaving the set empty."""
        apply(self._changes)
        changes, self._changes = self._changes, []
        return changes


def apply(changes: Sequence[Change]) -> dict[RowKey, models.Model]:
    """Make the changes on freshly read rows, and save and return those. Lock the campaign first."""
    rows = _load(changes)
    touched: dict[str, set[str]] = defaultdict(set)
    if deleted := [change for change in changes if _needs_a_deleted_row(change, rows)]:
        raise Deleted(deleted)
    conflicts = []
    for change in changes:
        row = rows[change.model, change.object_id]
        if _read(row, change.field, change.key) != change.before:
            conflicts.append(change)
            continue
        _write(row, change.field, change.key, change.after)
        touched[change.model].add(change.field)
    if conflicts:
        raise Conflict(conflicts)
    for label, fields in touched.items():
        _save([row for (model, _), row in rows.items() if model == label], fields)
    return rows


def _save(rows: Sequence[models.Model], fields: set[str]) -> None:
    """One query for many rows, as a new round needs. For one or two, `save` is quicker."""
    if len(rows) > 2:
        type(rows[0])._base_manager.bulk_update(rows, sorted(fields))
    else:
        for row in rows:
            row.save(update_fields=fields)


def _load(changes: Sequence[Change]) -> dict[RowKey, models.Model]:
    ids = defaultdict(set)
    for change in changes:
        ids[change.model].add(change.object_id)
    return {(label, row.pk): row for label, wanted in ids.items() for row in _rows(label, wanted)}


def _rows(label: str, ids: set[int]) -> models.QuerySet[models.Model]:
    model: type[models.Model] = apps.get_model(label)
    return model._base_manager.filter(pk__in=ids).order_by()


def _needs_a_deleted_row(change: Change, rows: dict[RowKey, models.Model]) -> bool:
    if (row := rows.get((change.model, change.object_id))) is None:
        return True
    field = _field(row, change.field)
    if isinstance(field, models.ForeignKey) and change.after is not None:
        return not field.related_model._base_manager.filter(pk=change.after).exists()
    return False


def _field(obj: models.Model, name: str) -> "models.Field[Any, Any]":
    return cast("models.Field[Any, Any]", obj._meta.get_field(name))


def _read(obj: models.Model, name: str, key: str) -> Any:
    value = getattr(obj, _field(obj, name).attname)
    return _as_json(value.get(key) if key else value)


def _write(obj: models.Model, name: str, key: str, value: Any) -> None:
    field = _field(obj, name)
    if key:
        content = {**getattr(obj, name), key: value}
        if value is None:
            del content[key]
        value = content
    setattr(obj, field.attname, field.to_python(value))


def _as_json(value: object) -> Any:
    """A copy of the value as it will read back from a JSON column."""
    if value is None or type(value) in (bool, int, str):
        return value
    return json.loads(json.dumps(value, cls=DjangoJSONEncoder))
