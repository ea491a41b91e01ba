"""A map's sight lines, ways and cover, for many fighters at once, whichever doors each finds shut.

Squares are numbered row by row. `shut` has rows of flags, one flag for each door.
"""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.fight.ground import Grid
from rules.fight.layout import Layout, Obstacle, Wall
from rules.fight.paths import LEG_LENGTHS, LEGS, blocked_legs
from rules.fight.sight import Sight
from rules.fight.terrain import AROUND, Terrain, height, lies_across

Array = NDArray[Any]

MAX_CACHED_MAPS = 3
MAX_CACHED_GRIDS = 3
UNKNOWN, CLEAR, THROUGH_A_DOOR, WALLED = range(4)
IS_STEP = np.abs(LEGS).max(axis=1) == 1
STEPS, STEP_LENGTHS = LEGS[IS_STEP], LEG_LENGTHS[IS_STEP]
STEP_COSTS = np.where(STEP_LENGTHS > 1, 3, 2)
"""In half squares, so that ways can be compared in whole numbers."""
NO_WAY = 2**15
MAX_SHELTERS = 24


class Routes:
    def __init__(self, columns: int, rows: int, layout: Layout, doors: tuple[Wall, ...]) -> None:
        """`layout` has no doors."""
        self._terrain = Terrain(columns, rows, layout)
        self._doors, self._columns, self._rows = Sight(doors), columns, rows
        count = columns * rows
        y, x = np.divmod(np.arange(count), columns)
        self.places: Array = x + 1j * y
        to_x, to_y = x[:, None] + STEPS[:, 0], y[:, None] + STEPS[:, 1]
        usable = (to_x >= 0) & (to_x < columns) & (to_y >= 0) & (to_y < rows)
        usable &= ~blocked_legs(columns, rows, layout.walls)[:, IS_STEP]
        self._usable = usable
        # A step that cannot be taken leads back to its own square, which is never a shorter way.
        self._leads_to = np.where(usable, to_y * columns + to_x, np.arange(count)[:, None])
        # What depends only on the step from one square to another is tabled by `_offset`.
        down, across = np.indices((2 * rows - 1, 2 * columns - 1)).reshape(2, -1)
        self._offsets = across - (columns - 1) + 1j * (down - (rows - 1))
        self._straight = np.abs(self._offsets)
        self._apart = np.rint(self._straight)
        self._codes = y * (2 * columns - 1) + x
        self._from_the_middle = self._codes + len(self._offsets) // 2
        self._lines = np.zeros((count, count), np.uint8)
        self._ways, self._has_ways = np.zeros((count, count), np.uint16), np.zeros(count, bool)

    def numbers(self, *places: complex) -> Array:
        return np.array([int(each.imag) * self._columns + int(each.real) for each in places], int)

    def apart(self, starts: Array, ends: Array) -> Array:
        """In a straight line, in whole squares."""
        squares: Array = self._apart.take(self._offset(starts, ends))
        return squares

    def straight(self, starts: Array, ends: Array) -> Array:
        """The same, not rounded."""
        squares: Array = self._straight.take(self._offset(starts, ends))
        return squares

    def _offset(self, starts: Array, ends: Array) -> Array:
        numbers: Array = self._from_the_middle.take(ends) - self._codes.take(starts)
        return numbers

    # Sight

    def sees(self, starts: Array, ends: Array, shut: Array, rows: Array) -> Array:
        """`rows` says which row of `shut` goes with each line."""
        pairs = starts * len(self.places) + ends
        lines = self._lines.take(pairs)
        if not lines.all():
            self._trace(np.unique(pairs[lines == UNKNOWN]))
            lines = self._lines.take(pairs)
        seen: Array = lines == CLEAR
        if (maybe := (lines == THROUGH_A_DOOR).nonzero()[0]).size:
            doors = self.doors_between(starts[maybe], ends[maybe])
            seen[maybe] = ~any_in_each(doors & shut.take(rows[maybe], axis=0))
        return seen

    def doors_between(self, starts: Array, ends: Array) -> Array:
        """A row of flags for each line."""
        return self._doors.crossed(self.places[starts], self.places[ends])

    @cached_property
    def is_by_a_door(self) -> Array:
        """For each square, whether a step from it may lead through one."""
        starts = np.repeat(np.arange(len(self.places)), len(STEPS))
        through = self.doors_between(starts, self._leads_to.ravel())
        return np.isin(np.arange(len(self.places)), starts[through.any(axis=1)])

    def _trace(self, pairs: Array) -> None:
        starts, ends = np.divmod(pairs, len(self.places))
        walled = self._terrain.sight.crossed(self.places[starts], self.places[ends]).any(axis=1)
        lines = np.where(walled, WALLED, CLEAR)
        lines[~walled] += self.doors_between(starts[~walled], ends[~walled]).any(axis=1)
        self._lines[starts, ends] = self._lines[ends, starts] = lines

    # Ways, on which every door counts as open

    def to_go(self, starts: Array, ends: Array) -> Array:
        """In half squares, or `NO_WAY`. It is quickest if there are few different `ends`."""
        if not (known := self._has_ways[ends]).all():
            for end in np.unique(ends[~known]).tolist():
                self._ways[end] = self._ways_to(end)
                self._has_ways[end] = True
        found: Array = self._ways.take(ends * len(self.places) + starts)
        return found

    def next_step(self, starts: Array, ends: Array) -> tuple[Array, Array]:
        """The next square of each way, and the step's length. Of equal ways, the straightest."""
        options, ends = self._leads_to.take(starts, axis=0), ends[:, None]
        straight = STEP_LENGTHS + self.straight(ends, options)
        best = ((self.to_go(options, ends) + STEP_COSTS) * 1000 + straight).argmin(axis=1)
        return options[np.arange(len(starts)), best], STEP_LENGTHS[best]

    def _ways_to(self, end: int) -> Array:
        """A search outward, with each set of squares held as the bits of one number."""
        count = len(self.places)
        unreached, due = (1 << count) - 1, [1 << end, 0, 0]
        digits, cost = [0] * NO_WAY.bit_length(), 0
        while any(due):
            reached = due.pop(0) & unreached
            due.append(0)
            unreached ^= reached
            for digit in range(cost.bit_length()):
                if cost >> digit & 1:
                    digits[digit] |= reached
            for step, shift, origins in self._onward_steps:
                due[step - 1] |= (reached & origins) << shift | reached >> shift & origins
            cost += 1
        digits[-1] = unreached
        ways = np.zeros(count, np.uint16)
        for digit, squares in enumerate(digits):
            if squares:
                ways |= _as_flags(squares, count).astype(np.uint16) << digit
        return ways

    @cached_property
    def _onward_steps(self) -> list[tuple[int, int, int]]:
        """Those that lead to a higher number: their cost, by how much, and from which squares."""
        shifts = STEPS @ (1, self._columns)
        return [
            (int(cost), int(shift), _as_bits(usable))
            for cost, shift, usable in zip(STEP_COSTS, shifts, self._usable.T, strict=True)
            if shift > 0
        ]

    # Cover

    @cached_property
    def covers(self) -> list[Obstacle | None]:
        """None, and then one obstacle of each height, lowest first."""
        kinds = {height(each): each._replace(x=0, y=0) for each in self._terrain.layout.obstacles}
        return [None, *(kinds[key]._replace(width=1, height=1) for key in sorted(kinds))]

    def cover(self, attackers: Array, targets: Array) -> Array:
        """`Ground.obstacle_between`, as a place in `covers`."""
        found = np.zeros(len(targets), int)
        if (near := self._by_an_obstacle[targets].nonzero()[0]).size:
            attackers, targets = attackers[near], targets[near]
            across = self._across.take(self._offset(targets, attackers), axis=1)
            found[near] = (self._around.take(targets, axis=1) * across).max(axis=0)
        return found

    def shelters(self, starts: Array) -> Array:
        """For each square, a row of the nearest free squares that are next to an obstacle."""
        distinct, each = np.unique(starts, return_inverse=True)
        found: Array = np.array([self._shelters_near(start) for start in distinct.tolist()])[each]
        return found

    @cached_property
    def _shelters_near(self) -> Any:
        squares = (self._by_an_obstacle & (self._around[AROUND.index(0)] == 0)).nonzero()[0]

        @lru_cache(len(self.places))
        def nearest(start: int) -> Array:
            away = np.abs(self.places[squares] - self.places[start])
            found: Array = squares[away.argsort(kind="stable")[:MAX_SHELTERS]]
            return found

        return nearest

    @cached_property
    def _across(self) -> Array:
        """For each step of `AROUND` and each offset, `lies_across`."""
        found: Array = lies_across(np.array(AROUND)[:, None], self._offsets)
        return found

    @cached_property
    def _around(self) -> Array:
        """For each step of `AROUND` and each square, what stands there, as a place in `covers`."""
        numbers = {height(each): n for n, each in enumerate(self.covers) if each}
        padded = np.zeros((self._rows + 2, self._columns + 2), np.uint8)
        for square, obstacle in self._terrain.obstacles.items():
            padded[int(square.imag) + 1, int(square.real) + 1] = numbers[height(obstacle)]
        there = self.places + np.array(AROUND)[:, None] + (1 + 1j)
        found: Array = padded[there.imag.astype(int), there.real.astype(int)]
        return found

    @cached_property
    def _by_an_obstacle(self) -> Array:
        found: Array = self._around.max(axis=0) > 0
        return found


def any_in_each(flags: Array) -> Array:
    """`flags.any(axis=1)`, which is slow for many short rows."""
    found = np.zeros(len(flags), bool)
    found[flags.ravel().nonzero()[0] // flags.shape[1]] = True
    return found


def _as_bits(flags: Array) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _as_flags(bits: int, count: int) -> Array:
    octets = np.frombuffer(bits.to_bytes(-(-count // 8), "little"), np.uint8)
    return np.unpackbits(octets, count=count, bitorder="little")


_routes = lru_cache(MAX_CACHED_MAPS)(Routes)


@lru_cache(MAX_CACHED_GRIDS)
def routes_of(grid: Grid) -> Routes:
    """Maps that differ only in which doors are open share it."""
    doors = tuple(door.wall for door in grid.layout.doors)
    return _routes(grid.columns, grid.rows, grid.layout._replace(doors=()), doors)


def shut_doors(grid: Grid, count: int = 1) -> Array:
    """The doors as they stand, for this many entries."""
    return np.tile(np.array([not door.is_open for door in grid.layout.doors], bool), (count, 1))
