"""What a character can do, and how an attempt at it becomes a plan."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from rules.chain import Chain
from rules.effects import Effect
from rules.fields import Choice, Field, Option
from rules.figures import Figure, Rated
from rules.gear import Gear, Stats
from rules.schema import fields_of

Situation = TypeVar("Situation", covariant=True)
House = TypeVar("House", covariant=True)
S = TypeVar("S", bound=Stats)
COUNTS = ("success", "fumble", "successes")
"""What is reported of a plain roll."""


@dataclass(frozen=True)
class Attempt(Generic[Situation, House]):
    """Everything that the rules need to know about one action."""

    actor: Figure
    situation: Situation
    house: House
    gear: Gear | None = None
    targets: tuple[Figure, ...] = ()
    partner: Figure | None = None
    traits: tuple[Rated, ...] = ()
    """The actor's traits, for an action that rolls whichever are picked."""
    opposing: tuple[Rated, ...] = ()
    """The target's traits, if they roll against it."""
    ask_target: bool = False
    """The target chooses their own defence, and the situation's `response` only suggests one."""
    target_gear: tuple[tuple[Gear, ...], ...] | None = None
    """What each target has to defend themselves with; `None` if the situation alone says so."""
    powers: tuple[str, ...] = ()
    """The keys of the powers that the actor pays for along with it, once for each time."""
    helping: tuple[tuple[Rated, ...], ...] = ()
    """In teamwork, whose targets are the helpers: the traits that each of them rolls."""

    def stats(self, schema: type[S]) -> S:
        """The figures of the item in hand, or a bare `schema` for empty hands."""
        if self.gear is not None and isinstance(self.gear.stats, schema):
            return self.gear.stats
        return schema()


class Fact(NamedTuple):
    """Something worked out on the way, such as a range band."""

    key: str
    value: Any
    text: str


class Ring(NamedTuple):
    """How far one range reaches."""

    label: str
    distance: float


@dataclass(frozen=True)
class Plan:
    parts: tuple[Chain[Any], ...]
    """One chain for each target; a single one if there is no target."""
    costs: tuple[Effect, ...] = ()
    """What it takes from the actor, however it turns out."""
    refusals: tuple[str, ...] = ()
    """Why the rules forbid it. The chains are the nearest reading, for a GM who overrules."""
    facts: tuple[Fact, ...] = ()
    rings: tuple[Ring, ...] = ()
    """Nearest first. Past the last, the action is out of range."""
    notes: tuple[str, ...] = ()
    """What the table should know. Like refusals, these give away nothing about a target."""
    hands: tuple[int, ...] = ()
    """The cards that the actor and the target hold, if that can be more than they were dealt."""


@dataclass(frozen=True)
class Action:
    """One thing to do.

    Other code finds four keys of a situation by name, where it has them: `distance`, `modifier`,
    `willpower` and the defender's `response`.
    """

    key: str
    label: str
    situation: type
    plan: Callable[[Attempt[Any, Any]], Plan]
    item_kinds: tuple[str, ...] = ()
    """What it is done with. A scenario's `item` is of the first kind."""
    bare_handed: bool = False
    """It needs no item, though it takes one."""
    targets: int = 0
    """The most targets that it takes."""
    target_optional: bool = False
    partner: bool = False
    attack: bool = False
    picks_traits: bool = False
    reports: tuple[str, ...] = ("success", "fumble", "damage")
    """The attributes of `Odds` that mean something for it."""
    tiers: tuple[Option, ...] = ()
    """The outcomes to list with their chances, by `Outcome.key`."""
    success_label: str = "Hit"
    idle_stats: tuple[Field, ...] = ()
    """Figures that a scenario's `item` may bring, even if its kind has no use for them."""
    like: str = ""
    """Another action, whose options it has too."""
    without: tuple[str, ...] = ()
    """The options of its situation that do not bear on it."""
    suits: Callable[[Gear | None], bool] = lambda gear: True
    """Whether players are offered it with something that it takes."""

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        """The options that bear on this action."""
        fields = (f for f in fields_of(self.situation) if f.key not in self.without)
        return tuple(f for f in fields if not f.only or self.key in f.only or self.like in f.only)

    @property
    def is_plain_roll(self) -> bool:
        """Whether it is the `roll` that sheets offer, or one like it. These take no turn."""
        return self.key == "roll" or self.like == "roll"

    @property
    def responses(self) -> dict[str, str]:
        """What a defender can choose against it, with the name of each."""
        choice = self.field("response")
        return dict(choice.options) if isinstance(choice, Choice) else {}

    def field(self, key: str) -> Field | None:
        return self._fields_by_key.get(key)

    @cached_property
    def _fields_by_key(self) -> dict[str, Field]:
        return {field.key: field for field in self.fields}

    def takes(self, gear: Gear | None) -> bool:
        if gear is None:
            return self.bare_handed or not self.item_kinds
        return gear.kind in self.item_kinds


def reasons(*checks: str | bool | None) -> tuple[str, ...]:
    """The reasons that hold, each written as `condition and "reason"`."""
    return tuple(check for check in checks if isinstance(check, str) and check)


def remembered(typed: int | None, figure: Figure, mark: str) -> int:
    """The figure that the GM typed, or else the one that the table remembers."""
    return figure.mark(mark) if typed is None else typed
