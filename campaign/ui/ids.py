"""Ids from forms and query strings, held to what a database column can take."""

import re

from django import forms
from django.db.models import BigIntegerField

ID = "[0-9]{1,18}"


def read_id(text: object) -> int | None:
    return int(text) if isinstance(text, str) and re.fullmatch(ID, text) else None


def id_field(*, required: bool = True, lowest: int = 1) -> forms.IntegerField:
    return forms.IntegerField(
        required=required,
        min_value=lowest,
        max_value=BigIntegerField.MAX_BIGINT,
        widget=forms.HiddenInput,
    )
