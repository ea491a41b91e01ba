"""Where simulated fighters go on a map, and whom they go for.

It works on arrays with an entry for each fighter, so the policy and the tables both call it.
"""

from typing import Any, NamedTuple

import numpy as np

from rules.fight.routes import NO_WAY, Array, Routes, any_in_each


class Legs(NamedTuple):
    """What someone wants of a move and what they are allowed, in the game's unit or in squares."""

    wanted: Any
    """From how far they want to attack."""
    reach: Any
    pace: Any = 0
    sprint: Any = 0
    seeks_cover: Any = False
    has_moved: Any = False

    def in_squares(self, scale: int) -> "Legs":
        """For one fighter. Whoever can move at all gets a square a turn, however large it is."""
        least = 0 if self.has_moved else 1
        pace, sprint = (each and max(each // scale, least) for each in (self.pace, self.sprint))
        return Legs(self.wanted // scale, self.reach // scale, pace, sprint, self.seeks_cover)


class Errands(NamedTuple):
    """Fighters, each on their way from one square to a target on another."""

    routes: Routes
    starts: Array
    ends: Array
    legs: Legs
    """In squares."""
    shut: Array
    rows: Array
    """Each one's row of `shut`."""

    def doors_ahead(self, who: Array) -> tuple[Array, Array]:
        """The shut doors that bar the next step of any of these, as places in `shut`."""
        who = who[self.routes.is_by_a_door[self.starts[who]]]
        if not (who.size and (who := who[self._must_go(who)]).size):
            return who, who
        starts, rows = self.starts[who], self.rows[who]
        following, _ = self.routes.next_step(starts, self.ends[who])
        ahead = self.shut.take(rows, axis=0) & self.routes.doors_between(starts, following)
        barred, doors = ahead.nonzero()
        return rows[barred], doors

    def moves(self) -> tuple[Array, Array]:
        """Where each gets to, and whether that takes their action."""
        squares, lengths = self.starts.copy(), np.zeros(len(self.starts))
        mobile = (self.legs.sprint > 0).nonzero()[0]
        if (seekers := mobile[self.legs.seeks_cover[mobile] != 0]).size:
            self._take_cover(seekers, squares)
        rest = mobile[squares[mobile] == self.starts[mobile]]
        if rest.size:
            self._close_in(rest[self._must_go(rest)], squares, lengths)
        return squares, np.rint(lengths) > self.legs.pace

    def _sees(self, who: Array, starts: Array, ends: Array) -> Array:
        return self.routes.sees(starts, ends, self.shut, self.rows[who])

    def _can_attack(self, who: Array, squares: Array, within: Array) -> Array:
        ends = self.ends[who]
        able: Array = self.routes.apart(squares, ends) <= within[who]
        if (near := able.nonzero()[0]).size:
            able[near] = self._sees(who[near], squares[near], ends[near])
        return able

    def _must_go(self, who: Array) -> Array:
        going = ~self._can_attack(who, self.starts[who], self.legs.wanted)
        if (away := who[going]).size:
            going[going] = self.routes.to_go(self.starts[away], self.ends[away]) != NO_WAY
        return going

    def _close_in(self, who: Array, squares: Array, lengths: Array) -> None:
        """Step by step, up to a shut door. They run only if a walk leaves them unable to attack."""
        routes, legs = self.routes, self.legs
        while who.size:
            here, pace, sprint = squares[who], legs.pace[who], legs.sprint[who]
            following, further = routes.next_step(here, self.ends[who])
            further += lengths[who]
            limit = np.where(np.rint(lengths[who]) <= pace, pace, sprint)
            goes = np.ones(len(who), bool)
            if (by_a_door := routes.is_by_a_door[here].nonzero()[0]).size:
                goes[by_a_door] = self._sees(who[by_a_door], here[by_a_door], following[by_a_door])
            if (over := (np.rint(further) > limit).nonzero()[0]).size:
                further[over] = self._straightened(who[over], following[over], further[over])
                over = over[np.rint(further[over]) > limit[over]]
                is_done = self._can_attack(who[over], here[over], legs.reach)
                goes[over] &= ~is_done & (np.rint(further[over]) <= sprint[over])
            who, following = who[goes], following[goes]
            squares[who], lengths[who] = following, further[goes]
            who = who[~self._can_attack(who, following, legs.wanted)]

    def _straightened(self, who: Array, squares: Array, lengths: Array) -> Array:
        """A move to a square in sight is as long as the straight line."""
        starts = self.starts[who]
        straight = self.routes.straight(starts, squares)
        return np.where(self._sees(who, starts, squares), straight, lengths)

    def _take_cover(self, who: Array, squares: Array) -> None:
        """Those in the open walk straight to the best cover from which they can still attack."""
        routes = self.routes
        if len(routes.covers) == 1:
            return
        starts, ends = self.starts[who], self.ends[who]
        who = who[(routes.cover(ends, starts) == 0) & (routes.apart(starts, ends) > 1)]
        if not who.size or not (shelters := routes.shelters(self.starts[who])).size:
            return
        is_near = routes.apart(self.starts[who, None], shelters) <= self.legs.pace[who, None]
        rows, columns = is_near.nonzero()
        cover = routes.cover(self.ends[who[rows]], shelters[rows, columns])
        rows, columns, cover = (each[cover > 0] for each in (rows, columns, cover))
        own, there = who[rows], shelters[rows, columns]
        serves = self._sees(own, self.starts[own], there)
        serves &= routes.apart(there, self.ends[own]) > 1
        serves[serves] = self._can_attack(own[serves], there[serves], self.legs.wanted)
        worth = np.zeros(shelters.shape, int)
        worth[rows, columns] = cover * serves
        found = np.flatnonzero(worth.any(axis=1))
        squares[who[found]] = shelters[found, worth[found].argmax(axis=1)]


def at_hand(
    routes: Routes, starts: Array, others: Array, is_enemy: Array, scope: Array, shut: Array
) -> Array:
    """Flags for the enemies in sight and within `scope` squares, or failing those the nearest.

    `others` and `is_enemy` have a row for each fighter, and a column for each whom they may attack.
    """
    chosen, pairs = np.zeros(others.shape, bool), is_enemy.ravel().nonzero()[0]
    rows, ends = pairs // others.shape[1], others.take(pairs)
    origins = starts.take(rows)
    is_near = routes.apart(origins, ends) <= scope.take(rows)
    if not is_near.all():
        pairs, rows, origins, ends = (each[is_near] for each in (pairs, rows, origins, ends))
    chosen.ravel()[pairs] = routes.sees(origins, ends, shut, rows)
    if (idle := (~any_in_each(chosen)).nonzero()[0]).size:
        ways = np.where(is_enemy[idle], routes.to_go(others[idle], starts[idle, None]), NO_WAY + 1)
        chosen[idle] = is_enemy[idle] & (ways == ways.min(axis=1, keepdims=True))
    return chosen
