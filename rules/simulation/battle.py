"""Many copies of one fight, advanced together, one place in the order of initiative at a time.

A cell is one fighter in one copy.
"""

from typing import NamedTuple

import numpy as np

from rules.simulation.fight import MOST_TURNS, Fight
from rules.simulation.ground import Ground
from rules.simulation.lookup import Array, where
from rules.simulation.state import Presence
from rules.simulation.tables import Tables, unpack
from rules.simulation.targeting import Targeting
from rules.turns import ByInitiative


class Copies(NamedTuple):
    """Each array has a row for each copy, and the first three a column for each fighter."""

    states: Array
    dealt: Array
    taken: Array
    up: Array
    """The set of those still fighting."""
    fallen: Array
    turns: Array
    """For how many turns more than one side was fighting."""

    def only(self, rows: Array) -> "Copies":
        return Copies(*(array.take(rows, axis=0, mode="clip") for array in self))


class Battle:
    def __init__(self, tables: Tables, fight: Fight, count: int, rng: np.random.Generator) -> None:
        self.tables, self.fight, self.rng = tables, fight, rng
        self.size = len(fight.fighters)
        self.turn = 0
        tactics = [fight.sides[side].tactics for side in fight.side_of]
        starts = np.array(list(map(tables.enlist, fight.fighters, tactics)), np.int32)
        self._ground = Ground(tables, fight, starts, count)
        self._sets = sets = Targeting(tables, fight, rng)
        self._may_run_out = any(all(arm.quantity for arm in f.arms) for f in fight.fighters)
        presence = tables.presence(starts)
        self.going = Copies(
            np.tile(starts, (count, 1)),
            np.zeros((count, self.size), np.int32),
            np.zeros((count, self.size), np.int32),
            np.full(count, sets.of(presence == Presence.FIGHTING)),
            np.full(count, sets.of(presence == Presence.FALLEN)),
            np.zeros(count, np.uint8),
        )
        self._over: list[Copies] = []
        self._order: Array = np.zeros((self.size, count), np.uint8)
        """Who has each place in each copy. The number `size` stands for one who loses the turn."""

    def run(self) -> Copies:
        """How every copy ended, in no particular order."""
        turns = self.fight.system.turns
        once = isinstance(turns, ByInitiative) and not turns.every_turn
        while self.turn < MOST_TURNS and self._begin_turn():
            if self.turn == 1 or not once:
                self._roll_order()
            for actors in self._order:
                self._act(actors)
        return Copies(*map(np.concatenate, zip(self.going, *self._over, strict=True)))

    def standing(self, copies: Copies) -> Array:
        """For each side and each copy, whether the side still has someone fighting."""
        return np.array([copies.up & side != 0 for side in self._sets.sides])

    def _begin_turn(self) -> bool:
        """Set aside the copies that are over, and start a turn in the rest, if there are any."""
        going = self.going
        contested = self.standing(going).sum(axis=0, dtype=np.uint8) > 1
        busy = contested | self._sets.finishing(going.up, going.fallen)
        if self._may_run_out:
            busy &= (self.tables.armed(going.states) & self._sets.members(going.up)).any(axis=1)
        going.turns[:] += contested & busy
        if not busy.all():
            rows = where(busy)
            self._over.append(going.only(where(~busy)))
            self.going = going.only(rows)
            self._order = self._order.take(rows, axis=1, mode="clip")
            self._ground.keep(rows)
        if self.turn:
            self.going = self.going._replace(states=self.tables.next_turn(self.going.states))
        self.turn += 1
        return len(self.going.states) > 0

    def _roll_order(self) -> None:
        states = self.going.states
        if self.turn == 1 and self.fight.is_ordered:
            places = [-(fighter.place or 0) for fighter in self.fight.fighters]
            ranks = np.tile(np.unique(places, return_inverse=True)[1] + 1, (len(states), 1))
        else:
            ranks = self.tables.lottery.draw(self.tables.initiative(states), self.rng)
        # One sort settles it all: by rank, then by 32 bits of roll-off, with who it is at the end.
        roll_offs = self.rng.bit_generator.random_raw(-(-states.size // 2)).view(np.uint32)
        keys = -ranks << 32
        keys |= roll_offs[: states.size].reshape(states.shape)
        keys <<= 8
        keys |= np.arange(self.size)
        keys.sort(axis=1)
        order = keys.astype(np.uint8)
        order[keys >= 0] = self.size
        self._order = np.ascontiguousarray(order.T)

    def _act(self, who: Array) -> None:
        tables, going = self.tables, self.going
        acting = self._sets.single(who)
        prey = self._sets.prey(acting, going.up, going.fallen)
        copies = where((going.up & acting != 0) & (prey != 0))
        if not copies.size:
            return
        rows = copies * self.size
        actor_cells = rows + who.take(copies, mode="clip")
        actors = going.states.take(actor_cells, mode="clip")
        if tables.anyone_owes_upkeep() and self._pay_upkeep(actor_cells, actors):
            still = (going.up & acting != 0)[copies]
            copies, rows, actor_cells = copies[still], rows[still], actor_cells[still]
            actors = going.states.take(actor_cells)
            if not copies.size:
                return

        target_cells = rows + self._sets.pick(copies, acting, prey, going.states)
        targets = going.states.take(target_cells, mode="clip")
        seen = tables.as_actor(actors)
        distances = self._ground.approach(actor_cells, target_cells, seen)
        tickets = tables.move(seen, tables.sight(targets, distances))
        results = self._attack(actor_cells, target_cells, distances, tickets)
        on_actors, on_targets, points = unpack(results)
        if np.count_nonzero(on_actors):
            self._apply(actor_cells, actors, on_actors)
        self._apply(target_cells, targets, on_targets)
        np.add.at(going.dealt.ravel(), actor_cells, points)
        np.add.at(going.taken.ravel(), target_cells, points)

    def _pay_upkeep(self, cells: Array, states: Array) -> bool:
        """Make the rolls that any of these owe, and say whether there were any."""
        tickets = self.tables.upkeep(states)
        if (owing := where(tickets != 0)).size:
            effects, _, _ = unpack(self._upkeep(cells[owing], tickets[owing]))
            self._apply(cells[owing], states[owing], effects)
        return owing.size > 0

    def _upkeep(self, cells: Array, tickets: Array) -> Array:
        return self.tables.lottery.draw(tickets, self.rng)

    def _attack(self, actors: Array, targets: Array, distances: Array, tickets: Array) -> Array:
        return self.tables.lottery.draw(tickets, self.rng)

    def _apply(self, cells: Array, states: Array, effects: Array) -> None:
        going = self.going
        going.states.ravel()[cells] = states = self.tables.after(states, effects)
        presence = self.tables.presence(states)
        if (out := where(presence != 0)).size:
            copies = cells[out] // self.size
            leaving = self._sets.single(cells[out] - copies * self.size)
            going.up[copies] &= ~leaving
            if self._sets.finishers:
                fallen = leaving * (presence[out] == Presence.FALLEN)
                going.fallen[copies] = going.fallen[copies] & ~leaving | fallen
