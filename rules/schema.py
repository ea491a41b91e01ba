"""Frozen dataclasses whose attributes are declared fields, to and from JSON.

@dataclass(frozen=True)
class Weapon:
    damage: Annotated[int, Whole("Damage", 0, 20)] = 0
"""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar, get_type_hints

from rules.errors import InputError
from rules.fields import Field

T = TypeVar("T")
Json = dict[str, Any]


@dataclass(frozen=True)
class Nested(Field):
    """An object inside an object."""

    schema: type

    def _clean(self, value: object) -> Any:
        return read(self.schema, value, under=self.key)

    def describe(self, value: Any) -> str:
        if value is None:
            return ""
        return ", ".join(
            f"{field.label} {field.describe(getattr(value, field.key))}"
            for field in fields_of(self.schema)
        )


@cache
def fields_of(schema: type) -> tuple[Field, ...]:
    """A dataclass's declarations, each with its key and default filled in."""
    hints = get_type_hints(schema, include_extras=True)
    declared = []
    for attribute in dataclasses.fields(schema):
        required = attribute.default is dataclasses.MISSING
        declared.append(
            dataclasses.replace(
                hints[attribute.name].__metadata__[0],
                key=attribute.name,
                required=required,
                default=None if required else attribute.default,
                optional=attribute.default is None,
            )
        )
    return tuple(declared)


def as_object(data: object, key: str = "") -> Json:
    """A copy of `data`, which must be a JSON object."""
    if not isinstance(data, Mapping):
        raise InputError(key, "must be an object")
    return dict(data)


def refuse_unknown(data: Iterable[str], known: Iterable[str]) -> None:
    names = dict.fromkeys(known)
    for key in data:
        if key not in names:
            shown = str(key)[:40]
            guess = get_close_matches(shown, names, n=1)
            hint = f"; did you mean {guess[0]}?" if guess else ""
            raise InputError(shown, f"is not a known key{hint}")


def clean(fields: Iterable[Field], data: object, under: str = "") -> Json:
    """A clean value for every field: the one given, or else its default."""
    declared = {field.key: field for field in fields}
    try:
        given = as_object(data)
        refuse_unknown(given, declared)
        for key, field in declared.items():
            if field.required and key not in given:
                raise field.error("is required")
        return {
            key: field.clean(given[key]) if key in given else field.default
            for key, field in declared.items()
        }
    except InputError as error:
        raise error.under(under) from None


def read(schema: type[T], data: object, under: str = "") -> T:
    """Build `schema` from JSON. Checks that span fields belong in its `__post_init__`."""
    declared: type = schema
    values = clean(fields_of(declared), data, under)
    try:
        return schema(**values)
    except InputError as error:
        raise error.under(under) from None


def plain(value: Any) -> Any:
    """A clean value as JSON."""
    if value is None or isinstance(value, (int, float)):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple):
        return [plain(each) for each in value]
    return dump(value) if dataclasses.is_dataclass(value) else value


def dump(instance: Any) -> Json:
    """The JSON that `read` turns back into `instance`."""
    schema: type = type(instance)
    return {field.key: plain(getattr(instance, field.key)) for field in fields_of(schema)}


def off_default(instance: Any) -> tuple[Field, ...]:
    """The fields whose values are not their defaults."""
    schema: type = type(instance)
    return tuple(f for f in fields_of(schema) if getattr(instance, f.key) != f.default)
