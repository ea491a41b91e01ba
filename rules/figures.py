"""Characters, as the rules see them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, wraps
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from rules.fields import Dots, Field, Option
from rules.gear import Gear
from rules.powers.in_force import InForce
from rules.powers.rulebook import NO_RULEBOOK, Rulebook, Running

NOTHING: Mapping[str, int] = MappingProxyType({})
MAX_SEEN = 256
T = TypeVar("T")


def once_per_figure(work: Callable[["Figure"], T]) -> Callable[["Figure"], T]:
    """For what a plan asks about one figure dozens of times."""
    # By `id`, since a figure is slow to hash. Holding it keeps the `id` unique.
    seen: dict[int, tuple[Figure, T]] = {}

    @wraps(work)
    def remembered(figure: "Figure") -> T:
        found = seen.get(id(figure))
        if found is None:
            if len(seen) >= MAX_SEEN:
                seen.clear()
            found = seen[id(figure)] = figure, work(figure)
        return found[1]

    return remembered


class Figure(NamedTuple):
    """Someone at one moment. `RuleSystem.figure` builds one from JSON."""

    traits: Mapping[str, Any]
    wounds: tuple[int, ...]
    """Points taken, in the order of the health track's `kinds`."""
    willpower_spent: int = 0
    armor: Gear | None = None
    conditions: frozenset[str] = frozenset()
    """Lasting states, which stay on the sheet: a system's keys, or a table's own words."""
    marks: Mapping[str, int] = NOTHING
    """What the table remembers during a fight. A mark at 0 is left out."""
    bonuses: Mapping[str, int] = NOTHING
    """What merits add, by the key of a trait or a derived trait."""
    rulebook: Rulebook = NO_RULEBOOK
    """The powers, pools and conditions that exist at their table."""
    learned: tuple[tuple[str, int], ...] = ()
    """The powers that their sheet lists, with the dots in each."""
    spent: tuple[tuple[str, int], ...] = ()
    """The points missing from each pool."""
    running: tuple[Running, ...] = ()
    surroundings: frozenset[str] = frozenset()
    """The conditions that their encounter gives everyone."""

    @property
    @once_per_figure
    def in_force(self) -> InForce:
        """The effects of their powers and conditions."""
        return self.rulebook.in_force(self)

    def rating(self, key: str) -> int:
        value = int(self.traits[key]) + self.bonuses.get(key, 0)
        if key in self.in_force.by_trait:
            value += self.in_force.change(key, value)
        return value if value > 0 else 0

    def base_rating(self, key: str) -> int:
        """A trait before any power or condition changes it."""
        return max(0, int(self.traits[key]) + self.bonuses.get(key, 0))

    def bonus(self, key: str) -> int:
        """What merits, powers and conditions add to a trait or a derived trait."""
        merits = self.bonuses.get(key, 0)
        if key not in self.in_force.by_trait:
            return merits
        return merits + self.in_force.change(key, self.traits.get(key, 0) + merits)

    def has_condition(self, key: str) -> bool:
        """Whether they have it, under its key or under its name."""
        if key in self.conditions:
            return True
        known = self.rulebook.condition(key) if self.conditions else None
        return known is not None and known in map(self.rulebook.condition, self.conditions)

    def mark(self, key: str) -> int:
        return self.marks.get(key, 0)

    def marked(self, key: str, value: int) -> "Figure":
        marks = {**self.marks, key: value}
        return self._replace(marks={name: count for name, count in marks.items() if count})


class FrozenMap(dict[str, Any]):
    """A mapping that can be hashed, because nobody changes it."""

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.items()))

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash


@once_per_figure
def frozen(figure: Figure) -> Figure:
    """An equal figure that can be hashed, whatever fields a figure has."""
    mutable = (dict, MappingProxyType)
    values: tuple[Any, ...] = figure
    return Figure._make([FrozenMap(each) if type(each) in mutable else each for each in values])


def unhurt(figure: Figure) -> Figure:
    """With no wounds, conditions or marks, and with all their Willpower and full pools."""
    wounds = (0,) * len(figure.wounds)
    return figure._replace(
        wounds=wounds, willpower_spent=0, conditions=frozenset(), marks=NOTHING, spent=()
    )


def rested(figure: Figure) -> Figure:
    """Unhurt, and with no power running. They keep their form."""
    return unhurt(figure)._replace(running=())


@dataclass(frozen=True)
class TraitGroup:
    """A column of the sheet, such as the Physical Skills."""

    key: str
    section: str
    label: str
    fields: tuple[Field, ...]
    rollable: bool = True
    extendable: bool = False
    """A table may add traits of its own to it."""


def dotted(names: str, default: int) -> tuple[Field, ...]:
    """Traits of up to ten dots, from their names: "Brawl, Animal Ken"."""
    return tuple(
        Dots(name, 0, 10, key=name.lower().replace(" ", "_"), default=default)
        for name in names.split(", ")
    )


class Rated(NamedTuple):
    """A trait picked for a roll. It may be a table's own, so it brings its group along."""

    key: str
    label: str
    dots: int
    group: str


class Derived(NamedTuple):
    key: str
    label: str
    value: int
    headline: bool = False
    """It matters in a fight, so it is shown first."""


def condition_key(typed: str, known: tuple[Option, ...]) -> str:
    """A condition as it is kept: the system's key if it knows the name, or else as typed."""
    keys = {name.casefold(): key for key, label in known for name in (label, key)}
    return str(keys.get(typed.casefold(), typed))
