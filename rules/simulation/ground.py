"""Where everyone stands: open ground, on which they close in straight lines."""

import numpy as np

from rules.simulation.conduct import NEAR, RUNNING
from rules.simulation.fight import Fight
from rules.simulation.lookup import Array
from rules.simulation.tables import Tables

SLACK = 1e-6
"""Taken off a gap, so that rounding never leaves someone a hair out of range."""


class Ground:
    def __init__(self, tables: Tables, fight: Fight, starts: Array, count: int) -> None:
        self._tables = tables
        kits = {tables.states[start].body.kit for start in starts}
        arms = [(kit, held) for kit in kits for held in range(len(kit.arms))]
        edges = sorted({*NEAR, *(ring for arm in arms for ring in tables.rings(*arm))})
        self._edges = np.array([*edges, np.finfo(float).max, RUNNING])
        self._numbers = np.array([tables.distances.number(e) for e in self._edges], np.int32)

        spots, sides = np.array(fight.spots), np.array(fight.side_of)
        gaps = abs(spots - spots[:, None])[sides != sides[:, None]] - SLACK
        distances = self._band(gaps)
        content = all(gaps.max() <= tables.wanted_range(*arm) for arm in arms)
        self._fixed: Array | None = distances[0] if content and len(set(distances)) == 1 else None
        """The one distance that counts, if nobody will ever move."""
        self._spots = np.tile(spots, (count if self._fixed is None else 0, 1))

    def keep(self, copies: Array) -> None:
        if self._fixed is None:
            self._spots = self._spots.take(copies, axis=0)

    def approach(self, actor_cells: Array, target_cells: Array, actors: Array) -> Array:
        """Move the actors as far as they want to, and number the distances that they act from."""
        if self._fixed is not None:
            return self._fixed
        tables = self._tables
        line = self._spots.take(target_cells) - self._spots.take(actor_cells)
        gaps = abs(line) - SLACK
        far = np.flatnonzero(gaps > tables.wanted(actors))
        if far.size:
            movers, gap = actors[far], gaps[far]
            pace, sprint = tables.pace(movers), tables.sprint(movers)
            runs = (gap - pace > tables.reach(movers)) & (sprint > 0)
            step = np.minimum(np.where(runs, sprint, pace), gap + SLACK - tables.wanted(movers))
            self._spots.ravel()[actor_cells[far]] += line[far] * (step / (gap + SLACK))
            gaps[far] = np.where(runs, RUNNING, gap - step)
        return self._band(gaps)

    def _band(self, gaps: Array) -> Array:
        numbers: Array = self._numbers.take(self._edges.searchsorted(gaps))
        return numbers
