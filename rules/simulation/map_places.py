"""Where everyone stands on a map in each copy of a fight, and which doors they have opened."""

import numpy as np

from rules.cover import NearestCover
from rules.fight.footwork import Errands, Legs, at_hand
from rules.fight.ground import Grid
from rules.fight.layout import MAX_GRADE
from rules.fight.routes import routes_of, shut_doors
from rules.simulation.fight import Fight
from rules.simulation.lanes import Lane, Line
from rules.simulation.lookup import Array, Index, LookupColumn, SparseTable, where
from rules.simulation.places import (
    FixedPlaces,
    Movers,
    OpenPlaces,
    Places,
    anyone_may_move,
    range_edges,
)
from rules.simulation.tables import Tables
from rules.turns import ByPhases

BITS = 16
"""For each part of a line's key."""


class MapPlaces(Places):
    def __init__(self, tables: Tables, fight: Fight, count: int, grid: Grid) -> None:
        super().__init__(tables, fight)
        self._grid, self._routes = grid, routes_of(grid)
        self._at = np.tile(self._routes.numbers(*fight.places), (count, 1))
        self._shut = shut_doors(grid, count)
        self._in_squares: Array = np.empty((len(Legs._fields), 0))
        self._edges = range_edges(fight)
        self._lines = SparseTable(self._line)
        self._refuges: Index[NearestCover] = Index()
        self._refuge = LookupColumn(self._routes.places, self._refuge_at)
        self.after_moving = tables.walked_on_a_map, tables.ran_on_a_map

    def distances(self, actors: Array, targets: Array) -> Array:
        routes, starts, ends = self._routes, self._at.take(actors), self._at.take(targets)
        rings = self._edges.searchsorted(routes.apart(starts, ends) * self._grid.scale)
        keys = (rings << BITS | routes.cover(starts, ends)) << BITS | self._refuge(ends)
        is_seen = routes.sees(starts, ends, self._shut, actors // self._size)
        return self._lines(np.where(is_seen, keys, -1))

    def at_hand(self, actors: Array, prey: Array, snapshots: Array) -> Array:
        """Of the flags in `prey`, a row for each actor, those among which they pick."""
        copies = actors // self._size
        scope = np.floor(self._tables.scope(snapshots.take(actors)) / self._grid.scale)
        others, shut = (each.take(copies, axis=0) for each in (self._at, self._shut))
        return at_hand(self._routes, self._at.take(actors), others, prey, scope, shut)

    def approach(self, actors: Array, targets: Array, snapshots: Array) -> Movers:
        tables, copies, starts = self._tables, actors // self._size, self._at.take(actors)
        legs = self._legs(tables.legs(snapshots.take(actors)))
        threatens = tables.is_worth_hiding_from(snapshots.take(targets))
        legs = legs._replace(seeks_cover=legs.seeks_cover * threatens)
        errands = Errands(self._routes, starts, self._at.take(targets), legs, self._shut, copies)
        _open_doors(errands, legs.sprint > 0)
        squares, runs = errands.moves()
        moved = squares != starts
        _open_doors(errands._replace(starts=squares), moved)
        self._at.ravel()[actors] = squares
        return Movers(where(moved & ~runs), where(moved & runs))

    def keep(self, copies: Array) -> None:
        self._at, self._shut = self._at.take(copies, axis=0), self._shut.take(copies, axis=0)

    def _legs(self, numbers: Array) -> Legs:
        """Those of the tables' `known_legs`, in squares."""
        known = self._tables.known_legs
        if self._in_squares.shape[1] < len(known):
            scaled = [each.in_squares(self._grid.scale) for each in known]
            self._in_squares = np.array(scaled, float).T.copy()
        return Legs(*self._in_squares.take(numbers, axis=1))

    def _refuge_at(self, square: int) -> int:
        """The cover that someone there could dodge to. Those that give the same odds are one."""
        options = self._fight.system.cover.to_dodge_to
        if options is None or not self._fight.anyone_dodges:
            return self._refuges.number(NearestCover(None, None))
        place = complex(self._routes.places[square])
        nearest = NearestCover(*(self._grid.nearest_cover(place, g) for g in (MAX_GRADE, 1)))
        return self._refuges.number(nearest, options(nearest))

    def _line(self, key: int) -> int:
        if key < 0:
            return self._tables.distances.number(Line(1, Lane(walled=True)))
        ring, cover, refuge = (key >> BITS * part & 2**BITS - 1 for part in (2, 1, 0))
        lane = Lane(False, self._routes.covers[cover], self._refuges[refuge])
        return self._tables.distances.number(Line(float(self._edges[ring]), lane))


def places_for(tables: Tables, fight: Fight, count: int) -> Places:
    ground = fight.ground
    if isinstance(ground, Grid) and not isinstance(fight.system.turns, ByPhases):
        return MapPlaces(tables, fight, count, ground)
    return (
        OpenPlaces(tables, fight, count) if anyone_may_move(fight) else FixedPlaces(tables, fight)
    )


def _open_doors(errands: Errands, able: Array) -> None:
    if errands.shut.size:
        errands.shut[errands.doors_ahead(where(able))] = False
