"""Where a fight takes place, and how distance is measured there."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from rules.fight.layout import EMPTY, Layout, Obstacle
from rules.fight.terrain import Terrain, terrain_of

Place = complex
"""A position, as `x + y * 1j`: in squares on a grid, and otherwise in the game's own unit."""

MUSTER = {1: -3 + 0j, 2: 2 + 0j, 3: -4j, 4: 4j}
"""Where each side gathers, from the middle of a grid."""


class Gap(NamedTuple):
    """How far apart two combatants are, so far as anyone has said."""

    distance: float | None = None
    band: str = ""


class Path(NamedTuple):
    corners: tuple[Place, ...]
    """From its start to its end. No wall is between one and the next."""
    length: float
    """In the game's unit."""


class Ground(ABC):
    @property
    def is_map(self) -> bool:
        """Whether walls, obstacles and the limits on moving apply."""
        return False

    @abstractmethod
    def distance(self, one: Place, other: Place) -> float | None:
        """In the game's unit, or `None` if places mean nothing here."""

    @abstractmethod
    def short_of(self, start: Place, end: Place, by: float) -> Place | None:
        """The place on the line from `start` that is this far before `end`, and never behind."""

    @abstractmethod
    def contains(self, place: Place) -> bool:
        """Whether someone can move there."""

    def nearest(self, place: Place) -> Place:
        """The closest place where someone can stand."""
        return place

    def muster(self, side: int, taken: Collection[Place]) -> Place:
        """Where a newcomer stands."""
        return 0j

    def first_wall(self, start: Place, end: Place) -> Place | None:
        """The point at which the line first meets a wall or a shut door."""
        return None

    def in_sight(self, one: Place, other: Place) -> bool:
        return self.first_wall(one, other) is None

    def in_sight_of(self, origin: Place, places: Sequence[Place]) -> list[Place]:
        """Those of many places that have no wall between them and `origin`."""
        return list(places)

    def around(self, centre: Place, radius: float, places: Collection[Place]) -> dict[Place, float]:
        """Those of some places that are in sight of `centre` and this near, with the distance."""
        away = ((each, self.distance(centre, each)) for each in places)
        near = ((each, far) for each, far in away if far is not None and far <= radius)
        return {each: far for each, far in near if self.in_sight(centre, each)}

    def stopped_at(self, start: Place, end: Place) -> Place:
        """Where something thrown at `end` comes down: there, or before the first wall."""
        return end

    def path(self, start: Place, end: Place) -> Path | None:
        """The shortest way round walls, or `None` if there is none."""
        length = self.distance(start, end)
        return None if length is None else Path((start, end), length)

    def within(self, start: Place, distance: float) -> dict[Place, float]:
        """The squares whose `path` from `start` is at most this long, with its length."""
        return {}

    def obstacle_between(self, attacker: Place, target: Place) -> Obstacle | None:
        """The highest that the line crosses in the target's square or one next to it."""
        return None

    def nearest_cover(self, place: Place, grade: int = 1) -> float | None:
        """How far it is to a wall, or an obstacle of at least this grade: 0 when next to one."""
        return None


@dataclass(frozen=True)
class OpenGround(Ground):
    """Flat and endless, with no squares. `toward` also takes arrays, for many fights at once."""

    def distance(self, one: Place, other: Place) -> float:
        return round(abs(other - one), 6)

    def toward(self, start: Any, end: Any, by: Any, until: Any) -> Any:
        """Where someone gets to by moving this far at most, stopping once `until` from `end`."""
        length = abs(end - start)
        return start + (end - start) * (np.minimum(by, length - until) / length)

    def short_of(self, start: Place, end: Place, by: float) -> Place:
        length = abs(end - start)
        return start if by >= length else end + (start - end) * by / length

    def contains(self, place: Place) -> bool:
        return True


@dataclass(frozen=True)
class Grid(Ground):
    columns: int = 16
    rows: int = 11
    scale: int = 1
    """The distance across a square."""
    in_use: bool = True
    """With the map off, everyone keeps their square, but it measures nothing."""
    layout: Layout = EMPTY

    def __reduce__(self) -> tuple[Any, ...]:
        """Leaves `terrain` out of copies and pickles."""
        return Grid, (self.columns, self.rows, self.scale, self.in_use, self.layout)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Caches are keyed on grids, and hashing every wall takes longer than a look-up saves."""
        return hash((self.columns, self.rows, self.scale, self.in_use, self.layout))

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(self.columns, self.rows, self.layout if self.in_use else EMPTY)

    @property
    def is_map(self) -> bool:
        return self.in_use

    def distance(self, one: Place, other: Place) -> int | None:
        """In a straight line, to the nearest square, so that a diagonal neighbour is adjacent."""
        return round(abs(other - one)) * self.scale if self.in_use else None

    def short_of(self, start: Place, end: Place, by: float) -> Place | None:
        if not self.in_use:
            return None
        length, squares = round(abs(end - start)), by / self.scale
        if squares >= length:
            return start
        return self.nearest(start + (end - start) * (1 - squares / length))

    def contains(self, place: Place) -> bool:
        return self.in_use and place == self.nearest(place)

    def nearest(self, place: Place) -> Place:
        x, y = math.floor(place.real + 0.5), math.floor(place.imag + 0.5)
        return complex(min(max(x, 0), self.columns - 1), min(max(y, 0), self.rows - 1))

    def muster(self, side: int, taken: Collection[Place]) -> Place:
        """A free square in line with their side."""
        offset = MUSTER[side]
        centre = complex(self.columns // 2, self.rows // 2) + offset
        wide, tall = (3, 1) if offset.real else (1, 3)

        def rank(square: Place) -> tuple[bool, float]:
            away = square - centre
            return square in taken, math.hypot(wide * away.real, tall * away.imag)

        squares = product(range(self.columns), range(self.rows))
        return min((complex(x, y) for x, y in squares), key=rank)

    def first_wall(self, start: Place, end: Place) -> Place | None:
        along = self.terrain.sight.first_wall(start, end)
        return None if along is None else start + (end - start) * along

    def in_sight(self, one: Place, other: Place) -> bool:
        return self.terrain.sight.first_wall(one, other) is None

    def in_sight_of(self, origin: Place, places: Sequence[Place]) -> list[Place]:
        ends = np.array(places, dtype=complex)
        return list(ends[self.terrain.sight.clear(origin, ends)].tolist())

    def around(self, centre: Place, radius: float, places: Collection[Place]) -> dict[Place, float]:
        squares = self.terrain.around(centre, radius / self.scale) if self.in_use else {}
        return {each: far * self.scale for each, far in squares.items() if each in places}

    def stopped_at(self, start: Place, end: Place) -> Place:
        if (wall := self.first_wall(start, end)) is None:
            return end
        steps = math.ceil(2 * abs(wall - start))
        back = (self.nearest(wall + (start - wall) * n / steps) for n in range(steps))
        return next((square for square in back if self.in_sight(start, square)), start)

    def path(self, start: Place, end: Place) -> Path | None:
        if self.in_sight(start, end):
            return super().path(start, end)
        paths = self.terrain.paths
        if math.isinf(squares := paths.length(start, end)):
            return None
        return Path(tuple(paths.corners(start, end)), round(squares) * self.scale)

    def within(self, start: Place, distance: float) -> dict[Place, float]:
        if not self.in_use:
            return {}
        paths, limit = self.terrain.paths, distance / self.scale
        squares = np.rint(paths.lengths(start, limit + 1))
        straight = np.rint(np.abs(paths.places - start))
        shorter = np.flatnonzero((straight < squares) & (straight <= limit))
        shorter = shorter[self.terrain.sight.clear(start, paths.places[shorter])]
        squares[shorter] = straight[shorter]
        near = np.isfinite(squares) & (squares <= limit)
        lengths = squares[near].astype(int) * self.scale
        return dict(zip(paths.places[near].tolist(), lengths.tolist(), strict=True))

    def obstacle_between(self, attacker: Place, target: Place) -> Obstacle | None:
        return self.terrain.obstacle_between(attacker, target)

    def nearest_cover(self, place: Place, grade: int = 1) -> float | None:
        squares = self.terrain.nearest_cover(place, grade)
        return None if squares is None else math.floor(squares + 0.01) * self.scale


NO_MAP = Grid(in_use=False)
