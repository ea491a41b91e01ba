"""Everything rated on a sheet in one shape, whether the game names it or the player does."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.fields import Choice, Dots, Field
from rules.figures import Figure
from rules.sheets.profile import is_for

if TYPE_CHECKING:
    from rules.system import RuleSystem

SPECIALTY = "specialty"
"""The group of specialties, each of which counts as one dot."""


class Rating(NamedTuple):
    key: str
    name: str
    group: str
    """The key of its trait group or its list."""
    dots: int

    def among(self, keys: tuple[str, ...]) -> bool:
        """Whether the keys name it, or its group."""
        return self.key in keys or self.group in keys


class Build(NamedTuple):
    """What a player has chosen for a character."""

    figure: Figure
    profile: Mapping[str, Any]
    own: tuple[Rating, ...] = ()
    """Their specialties, their table's own skills, and the entries of their lists."""


def dots_of(field: Field, value: Any) -> int:
    """A trait that is a choice of levels has one dot at the first of them."""
    if isinstance(field, Choice):
        return [option.value for option in field.options].index(value) + 1
    return int(value)


def value_at(field: Field, dots: int) -> Any:
    return field.options[dots - 1].value if isinstance(field, Choice) else dots


def is_usual(system: "RuleSystem", figure: Figure, trait: str) -> bool:
    """Whether a trait belongs on the sheet of someone of their kind."""
    kind = system.kind_of(figure)
    if trait in system.list_of:
        return is_for(system.lists[system.list_of[trait]], kind)
    powers = [each for each in system.rulebook.powers.values() if each.trait == trait]
    is_for_others = powers and all(each.kinds and kind not in each.kinds for each in powers)
    return system.concerns(figure, trait) and not is_for_others


def ratings(system: "RuleSystem", build: Build) -> Iterator[Rating]:
    """In the sheet's order. A trait of another kind counts only once it has been changed."""
    for group in system.trait_groups:
        for field in group.fields:
            value = build.figure.traits[field.key]
            is_theirs = value != field.default or is_usual(system, build.figure, field.key)
            if is_theirs and isinstance(field, Dots | Choice):
                heading = system.list_of.get(field.key, group.key)
                yield Rating(field.key, field.label, heading, dots_of(field, value))
    yield from build.own
