"""Python functions as arrays: numbered values, tables that fill themselves, and fast draws.

Numbers are handed out in order of first use, so they differ from one worker to the next. No draw
depends on them, which is why a seed gives the same fights whatever these caches hold.
"""

from collections.abc import Callable, Hashable, Sequence, Sized
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Array = NDArray[Any]
UNKNOWN = -1


class Index(list[T], Generic[T]):
    """Values by their numbers. Of those that share a key, the first stands for them all."""

    def __init__(self) -> None:
        super().__init__()
        self._numbers: dict[Hashable, int] = {}

    def number(self, value: T, key: Hashable = None) -> int:
        number = self._numbers.setdefault(value if key is None else key, len(self))
        if number == len(self):
            self.append(value)
        return number


def where(flags: Array) -> Array:
    """The places of the true ones, without the overhead of `np.flatnonzero`."""
    return flags.nonzero()[0]


def _room(count: int) -> int:
    return max(16, count + count // 2)


def _has_gaps(found: Array) -> bool:
    return bool(found.size) and found.item(found.argmin()) < 0


class LookupColumn:
    """A function of one number, worked out on first use. Its values are never negative."""

    def __init__(self, rows: Sized, work: Callable[[int], float], dtype: type = np.int32) -> None:
        self._rows, self._work = rows, work
        self._cells: Array = np.empty(0, dtype)

    def __call__(self, rows: Array) -> Array:
        if len(self._rows) > len(self._cells):
            more = _room(len(self._rows)) - len(self._cells)
            self._cells = np.pad(self._cells, (0, more), constant_values=UNKNOWN)
        found: Array = self._cells.take(rows, mode="clip")
        if _has_gaps(found):
            missing = np.unique(rows[found < 0])
            self._cells[missing] = [self._work(row) for row in missing.tolist()]
            found = self._cells.take(rows, mode="clip")
        return found


class PairTable:
    """A function from two numbers to a third, worked out on first use."""

    def __init__(
        self, rows: Sized, columns: Sized, work: Callable[[int, int], int], dtype: type = np.int32
    ) -> None:
        self._rows, self._columns, self._work = rows, columns, work
        self.cells: Array = np.empty((0, 0), dtype)

    def __call__(self, rows: Array, columns: Array) -> Array:
        height, width = self.cells.shape
        if len(self._rows) > height or len(self._columns) > width:
            width = self._grow()
        places = np.multiply(rows, width, dtype=np.intp)
        places += columns
        found: Array = self.cells.take(places, mode="clip")
        if _has_gaps(found):
            gaps = where(found < 0)
            missing = np.unique(places[gaps])
            self.cells.put(missing, [self._work(*divmod(n, width)) for n in missing.tolist()])
            found[gaps] = self.cells.take(places[gaps])
        return found

    def _grow(self) -> int:
        sizes = zip((len(self._rows), len(self._columns)), self.cells.shape, strict=True)
        more = [(0, _room(needed) - size if needed > size else 0) for needed, size in sizes]
        self.cells = np.pad(self.cells, more, constant_values=UNKNOWN)
        return int(self.cells.shape[1])


class SparseTable:
    """A function of a number that may be very large, worked out on first use."""

    def __init__(self, work: Callable[[int], int]) -> None:
        self._work = work
        self._keys: Array = np.array([np.iinfo(np.int64).max])
        self._values: Array = np.zeros(1, np.int64)

    def __call__(self, keys: Array) -> Array:
        places = self._keys.searchsorted(keys)
        if (missing := np.unique(keys[self._keys[places] != keys])).size:
            values = [self._work(key) for key in missing.tolist()]
            before = self._keys.searchsorted(missing)
            self._keys = np.insert(self._keys, before, missing)
            self._values = np.insert(self._values, before, values)
            places = self._keys.searchsorted(keys)
        found: Array = self._values[places]
        return found


class Sampler:
    """Many distributions, drawn from together.

    One random byte picks among 256 equal slices of a distribution. Most slices hold one value. For
    the few that hold several, 32 more bits find the exact place, so a chance is right to 2**-40.
    """

    SLICES = 256
    FINE = 2**32
    WHOLE = SLICES * FINE

    def __init__(self) -> None:
        self._count = self._used = 0
        self._slices: Array = np.empty(0, np.int64)
        self._ends: Array = np.empty(0, np.int64)
        self._values: Array = np.empty(0, np.int64)

    def add(self, values: Sequence[int], chances: Sequence[float]) -> int:
        """Add a distribution, and get the handle by which to draw from it."""
        sums = np.cumsum(chances)
        ends = np.rint(sums / sums[-1] * self.WHOLE).astype(np.int64)
        starts = np.arange(self.SLICES) * self.FINE
        first = ends.searchsorted(starts, side="right")
        whole = ends[first] >= starts + self.FINE
        handle = self._count * self.SLICES
        self._slices = _written(self._slices, handle, np.where(whole, np.take(values, first), -1))
        self._ends = _written(self._ends, self._used, ends + handle * self.FINE)
        self._values = _written(self._values, self._used, np.asarray(values))
        self._count += 1
        self._used += len(ends)
        return handle

    def draw(self, handles: Array, rng: np.random.Generator) -> Array:
        octets = rng.bit_generator.random_raw(-(-handles.size // 8)).view(np.uint8)
        places = handles.ravel() + octets[: handles.size]
        drawn: Array = self._slices.take(places, mode="clip")
        split = where(drawn < 0)
        if split.size:
            fine = (rng.bit_generator.random_raw(split.size) >> 32).view(np.int64)
            fine += places[split].astype(np.int64) * self.FINE
            drawn[split] = self._values[self._ends[: self._used].searchsorted(fine, side="right")]
        return drawn.reshape(handles.shape)


def _written(array: Array, start: int, values: Array) -> Array:
    end = start + len(values)
    if end > len(array):
        array = np.pad(array, (0, 2 * end - len(array)))
    array[start:end] = values
    return array
