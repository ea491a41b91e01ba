"""What is worked out from a map's layout. Equal maps share it, and it is never stored."""

from functools import cached_property, lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.fight.layout import Layout, Obstacle
from rules.fight.paths import Paths
from rules.fight.sight import Points, Sight

MAX_CACHED_MAPS = 8
MAX_CACHED_PLACES = 4096
MAX_CACHED_AREAS = 128
AROUND = tuple(complex(x, y) for x, y in product((-1, 0, 1), repeat=2))


class Terrain:
    """Distances here are in squares."""

    def __init__(self, columns: int, rows: int, layout: Layout) -> None:
        self.columns, self.rows, self.layout = columns, rows, layout
        self.sight = Sight(layout.walls + layout.shut_doors)
        self.nearest_cover = lru_cache(MAX_CACHED_PLACES)(self._nearest_cover)
        self.around = lru_cache(MAX_CACHED_AREAS)(self._around)

    @cached_property
    def paths(self) -> Paths:
        return Paths(self.columns, self.rows, self.layout.walls, self.layout.shut_doors)

    @cached_property
    def obstacles(self) -> dict[complex, Obstacle]:
        """The highest obstacle on each square that has one."""
        highest_last = sorted(self.layout.obstacles, key=height)
        squares = {square: each for each in highest_last for square in each.squares}
        return {
            complex(x, y): each
            for (x, y), each in squares.items()
            if x < self.columns and y < self.rows
        }

    def obstacle_between(self, attacker: complex, target: complex) -> Obstacle | None:
        near = ((step, self.obstacles.get(target + step)) for step in AROUND)
        crossed = (each for step, each in near if each and lies_across(step, attacker - target))
        return max(crossed, key=height, default=None)

    def _around(self, centre: complex, radius: float) -> dict[complex, int]:
        """The squares in sight of `centre` and this near, each with its distance, rounded."""
        away = np.rint(np.abs(self.paths.places - centre))
        near = (away <= radius).nonzero()[0]
        near = near[self.sight.clear(centre, self.paths.places[near])]
        squares, distances = self.paths.places[near], away[near].astype(int)
        return dict(zip(squares.tolist(), distances.tolist(), strict=True))

    def _nearest_cover(self, place: complex, grade: int) -> float | None:
        """To the nearest wall, or the edge of the nearest obstacle of this grade or more."""
        squares, grades = self._graded_squares
        away = squares[grades >= grade] - place
        across, down = (np.maximum(np.abs(part) - 0.5, 0) for part in (away.real, away.imag))
        found = np.append(np.hypot(across, down), self.sight.distances(place))
        return float(found.min()) if len(found) else None

    @cached_property
    def _graded_squares(self) -> tuple[Points, NDArray[np.int_]]:
        grades = [each.grade for each in self.obstacles.values()]
        return np.array(list(self.obstacles), dtype=complex), np.array(grades, dtype=int)


def lies_across(step: Any, line: Any) -> Any:
    """Whether a line from a target to an attacker crosses the square one step from the target.

    Either may be an array.
    """
    seen_along, half_width = step * line.conjugate(), (abs(line.real) + abs(line.imag)) / 2
    return (step != line) & (seen_along.real >= 0) & (abs(seen_along.imag) < half_width)


def height(obstacle: Obstacle) -> tuple[int, int]:
    return obstacle.grade, obstacle.durability or 0


terrain_of = lru_cache(MAX_CACHED_MAPS)(Terrain)
