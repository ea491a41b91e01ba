"""What a sheet names besides its traits: details such as a clan, and lists such as Backgrounds.

No roll reads any of it, so it is no part of a `Figure`.
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from rules.fields import Field, Text
from rules.schema import Json, as_object, clean


@dataclass(frozen=True)
class Suggested(Text):
    """Free text, with the usual answers on offer."""

    _: KW_ONLY
    suggestions: tuple[str, ...] = ()


class Detail(NamedTuple):
    field: Field
    kinds: tuple[str, ...] = ()
    """The kinds of character that have it; empty for all."""


@dataclass(frozen=True)
class TraitList:
    """A heading under which players write names of their own, each with a rating."""

    key: str
    label: str
    title: str
    _: KW_ONLY
    kinds: tuple[str, ...] = ()
    """The kinds of character that have it; empty for all."""
    suggestions: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    """The game's own traits that stand under this heading, because its rules read them."""
    levels: tuple[str, ...] = ()
    """The names of the ratings from 1 up, where they are not dots."""

    def describe(self, dots: int) -> str:
        return self.levels[dots - 1] if 0 < dots <= len(self.levels) else str(dots)


LEVEL, MAX_LEVEL = "level", 999
"""The detail that counts levels, in a game that has them."""
MERIT, POWER, FLAW = "merit", "power", "flaw"
COMMON_LISTS = (
    TraitList(MERIT, "Merit", "Merits"),
    TraitList(POWER, "Power", "Powers"),
    TraitList(FLAW, "Flaw", "Flaws"),
)
"""Every game has these, and a sheet shows them together."""


def names(listed: str) -> tuple[str, ...]:
    return tuple(listed.split(", ")) if listed else ()


def named(label: str, suggestions: str = "", *kinds: str, length: int = 60) -> Detail:
    """A line of free text, from its label and its suggestions: "Daeva, Gangrel"."""
    key = label.lower().replace(" ", "_")
    field = Suggested(label, length, key=key, default="", suggestions=names(suggestions))
    return Detail(field, kinds)


def is_for(declared: Detail | TraitList, kind: str) -> bool:
    return not declared.kinds or kind in declared.kinds


def clean_profile(details: Iterable[Detail], data: object) -> Json:
    """The details that were given, checked. Raises `InputError`."""
    values = clean((each.field for each in details), data, under="profile")
    return {key: values[key] for key in as_object(data) if values[key] not in ("", None)}
