"""A fight before it starts: who is in it, with what, and where."""

import cmath
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from rules.errors import InputError
from rules.figures import Figure
from rules.gear import Gear
from rules.simulation.tactics import Tactics
from rules.system import RuleSystem

MOST_TURNS = 100
MOST_FIGHTERS = 40
FURTHEST = 10_000


def rested(figure: Figure) -> Figure:
    """With no wounds, conditions or marks, and all their Willpower."""
    unhurt = (0,) * len(figure.wounds)
    return Figure(figure.traits, unhurt, armor=figure.armor, bonuses=figure.bonuses)


class Arm(NamedTuple):
    """One way to attack."""

    action: str
    gear: Gear | None = None
    quantity: int | None = None
    """How many there are to throw; `None` if they never run out."""


@dataclass(frozen=True)
class Fighter:
    name: str
    figure: Figure
    arms: tuple[Arm, ...] = ()
    """They use the first until it runs out, and then the next."""
    carried: tuple[tuple[Gear, int], ...] = ()
    """The items, and how many of each, from which `arming` picks their arms."""
    place: int | None = None
    """Their place in an order of initiative that is already rolled, lowest first."""
    spot: complex | None = None
    """Where they stand on a map."""


@dataclass(frozen=True)
class Side:
    name: str
    fighters: tuple[Fighter, ...]
    tactics: Tactics = Tactics()  # noqa: RUF009 (it is frozen)


@dataclass(frozen=True)
class Fight:
    system: RuleSystem
    house: Any
    sides: tuple[Side, ...]
    distance: float | None = 1
    """Between the sides at the start; `None` if everyone has a `spot`."""

    def __post_init__(self) -> None:
        if len(self.sides) < 2 or not all(side.fighters for side in self.sides):
            raise InputError("sides", "must be at least two, each with someone on it")
        if len(self.fighters) > MOST_FIGHTERS:
            raise InputError("sides", f"can hold {MOST_FIGHTERS} fighters in all, and no more")

    @cached_property
    def fighters(self) -> tuple[Fighter, ...]:
        return tuple(fighter for side in self.sides for fighter in side.fighters)

    @cached_property
    def side_of(self) -> tuple[int, ...]:
        """The number of each fighter's side."""
        return tuple(n for n, side in enumerate(self.sides) for _ in side.fighters)

    @cached_property
    def spots(self) -> tuple[complex, ...]:
        """Without a map, the sides stand round a circle, the furthest two `distance` apart."""
        if self.distance is None:
            return tuple(fighter.spot or 0j for fighter in self.fighters)
        count = len(self.sides)
        corners = [cmath.rect(1, cmath.tau * n / count) for n in range(count)]
        scale = self.distance / abs(corners[count // 2] - corners[0])
        return tuple(corners[side] * scale for side in self.side_of)

    def nearest_enemy(self, number: int) -> float:
        """How far a fighter starts from anyone on another side."""
        others = zip(self.spots, self.side_of, strict=True)
        gaps = (abs(at - self.spots[number]) for at, side in others if side != self.side_of[number])
        return round(min(gaps), 6)

    def changing(self, change: Callable[[int, Fighter], Iterable[Fighter]]) -> "Fight":
        """With each fighter, known by their number, replaced by any number of others."""
        changed = [(self.side_of[n], tuple(change(n, f))) for n, f in enumerate(self.fighters)]
        sides = (
            replace(side, fighters=tuple(f for own, new in changed if own == n for f in new))
            for n, side in enumerate(self.sides)
        )
        return replace(self, sides=tuple(sides))

    @property
    def is_ordered(self) -> bool:
        return all(fighter.place is not None for fighter in self.fighters)
