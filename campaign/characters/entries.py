"""The named things that a table adds to a sheet. A character keeps each kind in a JSON field."""

import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from campaign.ui.folding import fold
from rules.errors import InputError
from rules.fields import Dots, Field, Text, Whole
from rules.powers.fields import MAX_KEY_LENGTH
from rules.schema import Json, as_object, dump, read
from rules.sheets.experience import MAX_PRICE
from rules.sheets.profile import MERIT

MAX_ENTRIES = 100
MAX_BONUS = 20
MAX_COUNTER = 9999
KEY = re.compile(r"\w{1,40}", re.ASCII)
NAME = Text("Name")


@dataclass(frozen=True)
class Bonuses(Field):
    """What is added to some traits, as an object in JSON and as sorted pairs once clean."""

    def _clean(self, value: object) -> tuple[tuple[str, int], ...]:
        amount = Whole("", -MAX_BONUS, MAX_BONUS, key=self.key)
        given = as_object(value, self.key)
        if len(given) > MAX_ENTRIES or not all(KEY.fullmatch(key) for key in given):
            raise self.error("must name traits by their keys")
        return tuple(sorted((key, amount.clean(each)) for key, each in given.items()))


@dataclass(frozen=True)
class Named:
    name: Annotated[str, NAME]

    def __post_init__(self) -> None:
        if not self.name:
            raise InputError("name", "is required")

    def as_json(self) -> Json:
        return dump(self)


@dataclass(frozen=True)
class Specialty(Named):
    trait: Annotated[str, Text("Trait")] = ""


@dataclass(frozen=True)
class OwnTrait(Named):
    group: Annotated[str, Text("Group")] = ""
    dots: Annotated[int, Dots("Dots", 0, 10)] = 0


@dataclass(frozen=True)
class Merit(Named):
    kind: Annotated[str, Text("Kind")] = MERIT
    """The key of one of the game's lists."""
    dots: Annotated[int, Dots("Dots", 0, 10)] = 0
    note: Annotated[str, Text("Note", 300)] = ""
    bonuses: Annotated[tuple[tuple[str, int], ...], Bonuses("Bonuses")] = ()

    def as_json(self) -> Json:
        return {**dump(self), "bonuses": dict(self.bonuses)}


def total_bonuses(merits: Iterable[Json]) -> dict[str, int]:
    """What these merits, as a character stores them, add to each trait."""
    totals: dict[str, int] = {}
    for merit in merits:
        for key, amount in merit.get("bonuses", {}).items():
            totals[key] = totals.get(key, 0) + amount
    return totals


@dataclass(frozen=True)
class Learned(Named):
    """A power in the campaign's rulebook. Its name is kept for when the rulebook loses it."""

    power: Annotated[str, Text("Power", MAX_KEY_LENGTH)] = ""
    dots: Annotated[int, Dots("Dots", 0, 10)] = 1


@dataclass(frozen=True)
class Counter(Named):
    current: Annotated[int, Whole("Current", 0, MAX_COUNTER)] = 0
    maximum: Annotated[int, Whole("Maximum", 1, MAX_COUNTER)] = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.current > self.maximum:
            raise InputError("current", "must not be more than the maximum")


@dataclass(frozen=True)
class Favourite(Named):
    query: Annotated[str, Text("Roll", 2000)] = ""
    """The action form's query string, without the actor."""


@dataclass(frozen=True)
class Raise(Named):
    """Something to buy with experience. A price that the rules give is never kept."""

    cost: Annotated[str, Text("Cost")] = ""
    """The key of its row in the game's experience table."""
    key: Annotated[str, Text("Key")] = ""
    """The trait or entry to raise; empty for something new."""
    to: Annotated[int, Dots("Dots", 1, 10)] = 1
    trait: Annotated[str, Text("Trait")] = ""
    """The skill of a new specialty."""
    typed_price: Annotated[int, Whole("Price", 0, MAX_PRICE)] = 0

    def is_for_the_same(self, other: "Raise") -> bool:
        return (fold(self.name), self.key, self.trait) == (fold(other.name), other.key, other.trait)


E = TypeVar("E", bound=Named)

SCHEMAS: Mapping[str, type[Named]] = {
    "specialties": Specialty,
    "own_traits": OwnTrait,
    "merits": Merit,
    "learned": Learned,
    "counters": Counter,
    "favourites": Favourite,
    "requests": Raise,
}


def new_key() -> str:
    return f"own_{secrets.token_hex(4)}"


def keyed(*entries: Named) -> Json:
    """The value for one of a character's entry fields."""
    return {new_key(): entry.as_json() for entry in entries}


def read_all(schema: type[E], stored: Mapping[str, Any]) -> dict[str, E]:
    """The entries of one field, in the order of their names."""
    entries = [(key, read(schema, data)) for key, data in stored.items()]
    return dict(sorted(entries, key=lambda pair: (fold(pair[1].name), pair[0])))


def clean_all(field: str, data: object) -> Json:
    """Check one of a character's entry fields, as it comes from a file. Raises `InputError`."""
    given = as_object(data, field)
    if len(given) > MAX_ENTRIES or not all(KEY.fullmatch(key) for key in given):
        raise InputError(field, f"must hold at most {MAX_ENTRIES} entries, under plain keys")
    return {key: read(SCHEMAS[field], each, field).as_json() for key, each in given.items()}
