"""Many copies of one fight, advanced together, one place in the order of initiative at a time.

A cell is one fighter in one copy. A set of fighters is a number with a bit for each of them.
"""

import numpy as np

from rules.simulation.fight import MOST_TURNS, Fight
from rules.simulation.ground import Ground
from rules.simulation.lookup import Array
from rules.simulation.state import Presence
from rules.simulation.tables import Tables, unpack
from rules.turns import ByInitiative


class Battle:
    def __init__(self, tables: Tables, fight: Fight, count: int, rng: np.random.Generator) -> None:
        self.tables, self.fight, self.rng = tables, fight, rng
        self.size = size = len(fight.fighters)
        tactics = [fight.sides[side].tactics for side in fight.side_of]
        starts = np.array(list(map(tables.enlist, fight.fighters, tactics)), np.int32)
        self.states = np.tile(starts, (count, 1))
        self.dealt, self.taken = np.zeros((2, count, size), np.int32)
        self.turn = 0
        self.turns = np.zeros(count, np.uint8)
        """For how many turns each copy had more than one side fighting."""
        self._ground = Ground(tables, fight, starts, count)

        self._bits = (1 << np.arange(size)).astype(np.min_scalar_type(2**size - 1))
        self._sides = [self._set_of(np.equal(fight.side_of, n)) for n in range(len(fight.sides))]
        self._enemies = np.array([~self._sides[side] for side in fight.side_of])
        self._finishers = self._set_of([each.finish for each in tactics])
        self._pickers = {
            choice: fighters
            for choice in ("weakest", "random")
            if (fighters := self._set_of([each.target == choice for each in tactics]))
        }
        self._may_run_out = any(all(arm.quantity for arm in f.arms) for f in fight.fighters)
        presence = tables.presence(starts)
        self._up = np.full(count, self._set_of(presence == Presence.FIGHTING))
        self._fallen = np.full(count, self._set_of(presence == Presence.FALLEN))

        # For each place in the order and each copy: who acts, their bit, and their enemies.
        self._order = np.zeros((size, count), np.uint8)
        self._acting, self._foes = np.zeros((2, size, count), self._bits.dtype)

    def run(self) -> "Battle":
        turns = self.fight.system.turns
        once = isinstance(turns, ByInitiative) and not turns.every_turn
        while self.turn < MOST_TURNS and (live := self._begin_turn()).size:
            if self.turn == 1 or not once:
                self._roll_order(live)
            for place in range(self.size):
                self._act(place)
        return self

    def standing(self) -> Array:
        """For each side and each copy, whether the side still has someone fighting."""
        return np.array([self._up & side != 0 for side in self._sides])

    def _set_of(self, chosen: "Array | list[bool]") -> np.unsignedinteger:
        return self._bits.dtype.type(self._bits[chosen].sum())

    def _begin_turn(self) -> Array:
        """Start a turn in the copies that are not over, and say which those are."""
        contested = self.standing().sum(axis=0, dtype=np.uint8) > 1
        busy = contested.copy()
        for side in self._sides:
            if side & self._finishers:
                busy |= (self._up & side != 0) & (self._fallen & ~side != 0)
        live = np.flatnonzero(busy)
        if self._may_run_out:
            live = self._still_armed(live)
        if self.turn and 2 * live.size > len(self.states):
            self.states = self.tables.next_turn(self.states)
        elif self.turn:
            self.states[live] = self.tables.next_turn(self.states.take(live, axis=0))
        self.turns[live] += contested[live]
        self.turn += 1
        return live

    def _still_armed(self, live: Array) -> Array:
        """End the copies in which nobody has anything left to attack with."""
        fighting = self._up[live, None] & self._bits != 0
        armed = (self.tables.armed(self.states.take(live, axis=0)) & fighting).any(axis=1)
        self._acting[:, live[~armed]] = 0
        return live[armed]

    def _roll_order(self, live: Array) -> None:
        if self.turn == 1 and self.fight.is_ordered:
            places = [-(fighter.place or 0) for fighter in self.fight.fighters]
            ranks = np.tile(np.unique(places, return_inverse=True)[1] + 1, (live.size, 1))
        else:
            tickets = self.tables.initiative(self.states.take(live, axis=0))
            ranks = self.tables.lottery.draw(tickets, self.rng)
        # One sort settles it all: by rank, then by 32 bits of roll-off, with who it is at the end.
        keys = self.rng.bit_generator.random_raw(ranks.shape).view(np.int64)
        keys &= (2**32 - 1) << 8
        keys |= np.arange(self.size)
        keys -= ranks << 40
        keys.sort(axis=1)
        order = np.ascontiguousarray(keys.astype(np.uint8).T)
        columns = slice(None) if live.size == len(self.states) else live
        self._order[:, columns] = order
        self._acting[:, columns] = self._bits.take(order) * (keys < 0).T
        self._foes[:, columns] = self._enemies.take(order)

    def _act(self, place: int) -> None:
        tables, acting, prey = self.tables, self._acting[place], self._up
        if self._finishers:
            prey = prey | self._fallen * (acting & self._finishers != 0)
        prey = prey & self._foes[place]
        copies = ((self._up & acting != 0) & (prey != 0)).nonzero()[0]
        if not copies.size:
            return
        rows = copies * self.size
        actor_cells = rows + self._order[place].take(copies, mode="clip")
        actors = self.states.take(actor_cells, mode="clip")
        if np.count_nonzero(owed := tables.upkeep(actors)):
            owing = np.flatnonzero(owed)
            results = self._upkeep(actor_cells[owing], owed[owing])
            self._apply(actor_cells[owing], actors[owing], unpack(results)[0])
            still = (self._up & acting != 0).take(copies, mode="clip")
            copies, rows, actor_cells = copies[still], rows[still], actor_cells[still]
            actors = self.states.take(actor_cells, mode="clip")
            if not copies.size:
                return

        target_cells = rows + self._pick(copies, acting, prey.take(copies, mode="clip"))
        targets = self.states.take(target_cells, mode="clip")
        seen = tables.as_actor(actors)
        distances = self._ground.approach(actor_cells, target_cells, seen)
        tickets = tables.move(seen, tables.sight(targets, distances))
        results = self._attack(actor_cells, target_cells, distances, tickets)
        on_actors, on_targets, points = unpack(results)
        if np.count_nonzero(on_actors):
            self._apply(actor_cells, actors, on_actors)
        self._apply(target_cells, targets, on_targets)
        np.add.at(self.dealt.ravel(), actor_cells, points)
        np.add.at(self.taken.ravel(), target_cells, points)

    def _pick(self, copies: Array, acting: Array, prey: Array) -> Array:
        """Whom each actor attacks, out of those that they could."""
        picked: Array = np.bitwise_count(~prey & (prey - 1))
        for choice, fighters in self._pickers.items():
            own = np.flatnonzero(acting.take(copies, mode="clip") & fighters)
            open_to = prey[own, None] & self._bits != 0
            if choice == "weakest":
                health = self.tables.health(self.states.take(copies[own], axis=0))
                picked[own] = np.where(open_to, health, np.iinfo(np.int32).max).argmin(axis=1)
            else:
                nth = self.rng.integers(np.bitwise_count(prey[own]))
                picked[own] = (open_to.cumsum(axis=1, dtype=np.uint8) > nth[:, None]).argmax(axis=1)
        return picked

    def _upkeep(self, cells: Array, tickets: Array) -> Array:
        return self.tables.lottery.draw(tickets, self.rng)

    def _attack(self, actors: Array, targets: Array, distances: Array, tickets: Array) -> Array:
        return self.tables.lottery.draw(tickets, self.rng)

    def _apply(self, cells: Array, states: Array, effects: Array) -> None:
        states = self.tables.after(states, effects)
        self.states.ravel()[cells] = states
        presence = self.tables.presence(states)
        if (out := (presence != 0).nonzero()[0]).size:
            copies, who = np.divmod(cells[out], self.size)
            bits = self._bits.take(who)
            self._up[copies] &= ~bits
            if self._finishers:
                fallen = bits * (presence[out] == Presence.FALLEN)
                self._fallen[copies] = self._fallen[copies] & ~bits | fallen
