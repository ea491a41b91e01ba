"""Who may attack whom, and whom they pick. A set of fighters is a number with a bit for each."""

from collections.abc import Callable, Sequence

import numpy as np

from rules.simulation.fight import Fight
from rules.simulation.lookup import Array, where


class Targeting:
    def __init__(self, fight: Fight, rng: np.random.Generator) -> None:
        self._rng = rng
        size = len(fight.fighters)
        # The narrowest type that will do: eight fighters fit in a byte.
        self._bits: Array = (1 << np.arange(size)).astype(np.min_scalar_type(2**size - 1))
        tactics = fight.tactics
        self.sides = [self.of(np.equal(fight.side_of, n)) for n in range(len(fight.sides))]
        self.finishers = self.of([each.finish for each in tactics])
        self._pick_weakest = self.of([each.target == "weakest" for each in tactics])
        self._pick_at_random = self.of([each.target == "random" for each in tactics])

    def of(self, chosen: Array | Sequence[bool]) -> np.unsignedinteger:
        fighters: np.unsignedinteger = self._bits[np.array(chosen)].sum(dtype=self._bits.dtype)
        return fighters

    def of_each(self, chosen: Array) -> Array:
        """A set for each row of flags."""
        sets: Array = np.einsum("ij,j->i", chosen, self._bits)
        return sets

    def single(self, fighters: Array) -> Array:
        """Each of these numbers as a set of one. A number past the last fighter's matches none."""
        sets: Array = self._bits[0] << fighters.astype(self._bits.dtype, copy=False)
        return sets

    def members(self, sets: Array) -> Array:
        """For each set and each fighter, whether they are in it."""
        table: Array = sets[:, None] & self._bits != 0
        return table

    def finishing(self, up: Array, fallen: Array) -> Array:
        """For each copy, whether someone there has a fallen enemy yet to finish off."""
        busy = np.zeros(len(up), bool)
        for side in self.sides:
            if side & self.finishers:
                busy |= (up & side != 0) & (fallen & ~side != 0)
        return busy

    def prey(self, acting: Array, up: Array, fallen: Array) -> Array:
        """For each copy, the set of those whom the one who is acting may attack."""
        prey = up | fallen * (acting & self.finishers != 0) if self.finishers else up.copy()
        for side in self.sides:
            prey &= ~(side * (acting & side != 0))
        return prey

    def pick(
        self, copies: Array, acting: Array, prey: Array, health: Callable[[Array], Array]
    ) -> Array:
        """The number of the target in each of these copies. `health` gives everyone's in some."""
        prey = prey.take(copies, mode="clip")
        if self._pick_at_random:
            prey = self._pass_over(
                prey, acting.take(copies, mode="clip") & self._pick_at_random != 0
            )
        picked: Array = np.bitwise_count(~prey & (prey - 1))
        if self._pick_weakest:
            own = where(acting.take(copies, mode="clip") & self._pick_weakest != 0)
            picked[own] = np.where(self.members(prey[own]), health(copies[own]), 2**30).argmin(
                axis=1
            )
        return picked

    def _pass_over(self, prey: Array, at_random: Array) -> Array:
        """Drop a random number from the front of some sets, so that any member may come first."""
        chance = self._rng.bit_generator.random_raw(-(-prey.size // 2)).view(np.uint32)[: prey.size]
        skips = (chance >> 6) * (np.bitwise_count(prey) * at_random) >> 26
        skips = skips.astype(np.uint8)
        for dropped in range(skips.max()):
            prey = prey & (prey - (skips > dropped))
        return prey
