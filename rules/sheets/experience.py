"""How experience is earned, and what it buys."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.fields import Choice, Option
from rules.powers.using import BEATS
from rules.schema import Json
from rules.sheets.profile import LEVEL, MAX_LEVEL, is_for
from rules.sheets.ratings import SPECIALTY, Build, Rating, ratings, value_at

if TYPE_CHECKING:
    from rules.system import RuleSystem

EXPERIENCE = "experience"
WILLPOWER = "willpower"
MAX_DOTS = 10
MAX_NEW_DOTS = 5
MAX_PRICE = 999
Price = Callable[[int], int]
"""The cost of one dot, from the rating that it makes."""


Condition = Callable[[Mapping[str, Any], str], bool]
"""Asked of a character's profile, and the name of what they would buy."""


def flat(points: int) -> Price:
    return lambda new: points


def new_times(points: int) -> Price:
    return lambda new: new * points


def present_times(points: int, first: int | None = None) -> Price:
    """A first dot with no price of its own costs what the second does."""
    return lambda new: (new - 1) * points or first or points


@dataclass(frozen=True)
class Cost:
    """One row of a game's experience table."""

    key: str
    title: str
    of: tuple[str, ...]
    """The keys of the traits, trait groups or lists that it raises."""
    price: Price | None
    """None where the table agrees on one, which the buyer types."""
    _: KW_ONLY
    applies: Condition = lambda profile, name: True
    only_new: bool = False
    """Its entries are bought whole, and never raised."""
    note: str = ""
    """What sets it apart from another row for the same traits: "out of clan"."""
    highest: int = MAX_DOTS
    willpower_in: str = ""
    """Where Willpower is derived, the trait that keeps the dots which this row buys."""

    @property
    def is_typed(self) -> bool:
        return self.price is None


class Earned(NamedTuple):
    points: int
    traits: Json
    profile: Json


@dataclass(frozen=True)
class Advancement:
    costs: tuple[Cost, ...]
    beats_a_point: int = 0
    points_a_level: int = 0

    @property
    def awards(self) -> tuple[Option, ...]:
        """What a GM can award, the most usual first."""
        beats = (Option(BEATS, "Beats"),) if self.beats_a_point else ()
        levels = (Option(LEVEL, "Levels"),) if self.points_a_level else ()
        return *levels, Option(EXPERIENCE, "Experience"), *beats

    def earn(self, award: str, count: int, traits: Json, profile: Json) -> Earned:
        """The experience that an award comes to, and what else it changes."""
        if award == BEATS:
            return self.from_beats(traits.get(BEATS, 0) + count)
        if award == LEVEL:
            level = min(MAX_LEVEL, profile.get(LEVEL, 1) + count)
            return Earned(count * self.points_a_level, {}, {LEVEL: level})
        return Earned(count, {}, {})

    def from_beats(self, beats: int) -> Earned:
        if not self.beats_a_point:
            return Earned(0, {}, {})
        points, left = divmod(beats, self.beats_a_point)
        return Earned(points, {BEATS: left}, {})


NO_ADVANCEMENT = Advancement(())


class Offer(NamedTuple):
    """One thing that experience can buy now."""

    cost: Cost
    rating: Rating
    """As it stands. Something new has no key and no dots."""
    to: int
    change: str
    """In words: "2 → 3"."""
    typed_price: int = 0

    @property
    def points(self) -> int:
        if self.cost.price is None:
            return self.typed_price
        return sum(map(self.cost.price, range(self.rating.dots + 1, self.to + 1)))

    @property
    def words(self) -> str:
        note = f" ({self.cost.note})" if self.cost.note else ""
        return f"{self.rating.name} {self.change}".strip() + note


def raises(system: "RuleSystem", build: Build) -> Iterator[Offer]:
    """The next dot of everything that they have and that experience buys."""
    rated = [each for each in ratings(system, build) if each.group != SPECIALTY]
    for cost in system.advancement.costs:
        if cost.only_new:
            continue
        priced = [r for r in rated if r.among(cost.of) and cost.applies(build.profile, r.name)]
        if cost.willpower_in:
            dots = system.willpower(build.figure._replace(running=(), conditions=frozenset()))
            priced = [Rating(cost.willpower_in, "Willpower", WILLPOWER, dots)]
        for rating in priced:
            if (to := rating.dots + 1) <= cost.highest and _has_room(system, build, cost):
                change = f"{_said(system, rating, rating.dots)} → {_said(system, rating, to)}"
                yield Offer(cost, rating, to, change)


def _has_room(system: "RuleSystem", build: Build, cost: Cost) -> bool:
    return not cost.willpower_in or build.figure.traits[cost.willpower_in] < MAX_DOTS


def additions(system: "RuleSystem", build: Build, name: str = "") -> Iterator[Offer]:
    """Something new of this name, in each list that is theirs and at each rating."""
    for cost in system.advancement.costs:
        rating = Rating("", name, cost.of[0], 0)
        listed = system.lists.get(rating.group)
        if rating.group == SPECIALTY:
            yield Offer(cost, rating, 1, "")
        elif listed and is_for(listed, system.kind_of(build.figure)):
            for to in range(1, min(cost.highest, MAX_NEW_DOTS) + 1):
                yield Offer(cost, rating, to, _said(system, rating, to))


def trait_after(system: "RuleSystem", build: Build, offer: Offer) -> Any:
    """The new value of the game's own trait that an offer raises."""
    key = offer.rating.key
    if offer.cost.willpower_in:
        return build.figure.traits[key] + 1
    return value_at(system.traits[key], offer.to)


def _said(system: "RuleSystem", rating: Rating, dots: int) -> str:
    field, listed = system.traits.get(rating.key), system.lists.get(rating.group)
    if isinstance(field, Choice):
        return field.describe(value_at(field, dots))
    return listed.describe(dots) if listed else str(dots)
