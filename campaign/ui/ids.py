"""Ids: reading them from forms and query strings, and putting rows in their order."""

import re
from typing import TypeVar

from django import forms
from django.db.models import BigIntegerField, Model, QuerySet

ID = "[0-9]{1,18}"
ModelT = TypeVar("ModelT", bound=Model)


def read_id(text: object) -> int | None:
    return int(text) if isinstance(text, str) and re.fullmatch(ID, text) else None


def by_id(rows: QuerySet[ModelT]) -> list[ModelT]:
    """For a few wide rows. To write an ORDER BY, Django first hashes every selected column."""
    return sorted(rows.order_by(), key=lambda row: row.pk)


def id_field(*, required: bool = True, lowest: int = 1) -> forms.IntegerField:
    return forms.IntegerField(
        required=required,
        min_value=lowest,
        max_value=BigIntegerField.MAX_BIGINT,
        widget=forms.HiddenInput,
    )
