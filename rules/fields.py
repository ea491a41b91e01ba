"""Declared fields: how a system describes its traits, items, options and house rules.

One declaration gives the JSON check, the web form and the spreadsheet column. Fields stand alone
(traits) or annotate a frozen dataclass (see `rules.schema`).
"""

import re
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from rules.errors import InputError

NOT_IN_A_LINE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff\ufffe\uffff]")
"""Control codes, line breaks, overrides of the writing direction, and what is not a character.

`str.isprintable` would also refuse joined emoji, no-break spaces and emoji newer than Python.
"""


class Option(NamedTuple):
    value: Any
    label: str


def options(**labels: str) -> tuple[Option, ...]:
    return tuple(Option(value, label) for value, label in labels.items())


@dataclass(frozen=True)
class Field(ABC):
    label: str
    _: KW_ONLY
    key: str = ""
    default: Any = None
    help: str = ""
    required: bool = False
    """There is no default."""
    optional: bool = False
    """`None` is a value too."""
    rare: bool = False
    """Forms fold it away."""
    section: str = ""
    """The title of a fold of its own, for a form that has many rare fields."""
    only: tuple[str, ...] = ()
    """The actions whose forms show it; empty for all."""
    defender: bool = False
    """The target's business, so a player who attacks is not offered it."""
    one_off: bool = False
    """It holds for one attempt, so the next one never starts with it."""

    def clean(self, value: object) -> Any:
        """Turn a JSON value into the value that the rules use, or raise `InputError`."""
        if value is None and self.optional:
            return None
        return self._clean(value)

    @abstractmethod
    def _clean(self, value: object) -> Any: ...

    def describe(self, value: Any) -> str:
        """A clean value, as people read it."""
        return "" if value is None else str(value)

    def error(self, problem: str) -> InputError:
        return InputError(self.key, problem)


@dataclass(frozen=True)
class Whole(Field):
    low: int
    high: int

    def _clean(self, value: object) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not self.low <= value <= self.high:
            raise self.error(f"must be a whole number from {self.low} to {self.high}")
        return value


@dataclass(frozen=True)
class Dots(Whole):
    """A rating that a sheet shows as dots."""


@dataclass(frozen=True)
class Number(Field):
    low: float
    high: float

    def _clean(self, value: object) -> float:
        if isinstance(value, bool) or not (
            isinstance(value, int | float) and self.low <= value <= self.high
        ):
            raise self.error(f"must be a number from {self.low:g} to {self.high:g}")
        return value

    def describe(self, value: float | None) -> str:
        return "" if value is None else f"{value:g}"


@dataclass(frozen=True)
class Flag(Field):
    def _clean(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise self.error("must be true or false")
        return value

    def describe(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Text(Field):
    length: int = 60

    def _clean(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > self.length or NOT_IN_A_LINE.search(value):
            raise self.error(f"must be one line of at most {self.length} characters")
        return value.strip()


@dataclass(frozen=True)
class Choice(Field):
    options: tuple[Option, ...]
    aliases: tuple[tuple[str, Any], ...] = ()
    """Other words that are read as one of the options."""

    def _clean(self, value: object) -> Any:
        value = next((meant for word, meant in self.aliases if word == value), value)
        for option in self.options:
            if option.value == value and not isinstance(value, bool):
                return option.value
        allowed = ", ".join("null" if o.value is None else str(o.value) for o in self.options)
        raise self.error(f"must be one of {allowed}")

    def describe(self, value: Any) -> str:
        return next((option.label for option in self.options if option.value == value), "")


@dataclass(frozen=True)
class RangeBand(Choice):
    """A choice of range bands, nearest first. A list may give a distance in its place."""

    _: KW_ONLY
    limits: tuple[float, ...]
    """Where each band but the last ends, in metres."""

    def holding(self, metres: float) -> Option:
        return self.options[sum(metres > limit for limit in self.limits)]


@dataclass(frozen=True)
class Choices(Field):
    """Any number of the options, kept in the order declared."""

    options: tuple[Option, ...]
    _: KW_ONLY
    one_offs: tuple[Any, ...] = ()
    """The options that hold for one attempt."""
    rivals: tuple[tuple[str, tuple[Any, ...]], ...] = ()
    """Named sets of options that exclude each other. Forms draw each set as one list."""

    def _clean(self, value: object) -> tuple[Any, ...]:
        allowed = [option.value for option in self.options]
        if not isinstance(value, list | tuple) or any(each not in allowed for each in value):
            raise self.error(f"must be a list drawn from {', '.join(map(str, allowed))}")
        return tuple(each for each in allowed if each in value)

    def describe(self, value: tuple[Any, ...]) -> str:
        return ", ".join(option.label for option in self.options if option.value in value)


@dataclass(frozen=True)
class Wholes(Field):
    """A fixed count of whole numbers, which people write as 20/40/80."""

    count: int
    low: int
    high: int
    rising: bool = False

    def _clean(self, value: object) -> tuple[int, ...]:
        problem = f"must be {self.count} whole numbers from {self.low} to {self.high}"
        if not isinstance(value, list | tuple) or len(value) != self.count:
            raise self.error(problem)
        try:
            numbers = [Whole("", self.low, self.high).clean(each) for each in value]
        except InputError:
            raise self.error(problem) from None
        if self.rising and numbers != sorted(numbers):
            raise self.error("must run from the smallest to the largest")
        return tuple(numbers)

    def describe(self, value: tuple[int, ...] | None) -> str:
        return "/".join(map(str, value or ()))


@dataclass(frozen=True)
class Words(Field):
    """A short list of short words, such as cards, which people separate with spaces."""

    most: int = 20

    def _clean(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            raise self.error(f"must be a list of at most {self.most} entries")
        word = Text("", 12, key=self.key)
        return tuple(word.clean(str(each) if type(each) is int else each) for each in value)

    def describe(self, value: tuple[str, ...]) -> str:
        return " ".join(value)
