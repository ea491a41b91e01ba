"""The rules' checks, as a model's `clean` reports them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError

from rules.errors import InputError


@contextmanager
def checked_by_the_rules() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise ValidationError(str(error)) from None
