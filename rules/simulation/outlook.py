"""Each side's chance to win from here, quickly, and where a fight turned."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rules.simulation.estimates import Estimate, difference
from rules.simulation.fight import Fight
from rules.simulation.richness import why_too_rich
from rules.simulation.tally import Checkpoint, by_steps, by_tables

FIGHTS = 400
"""As many as an outlook needs: its chances are then within 5 points."""


class Effort(NamedTuple):
    cells: int
    """Fights times fighters, in a batch that is played by the tables."""
    commands: int
    """A batch that is played through `step` starts no fight after this many."""


FIRST, LATER = Effort(600, 250), Effort(2600, 1500)
"""A rough answer comes quickly, and is refined for as long as nobody acts."""


class Batch(NamedTuple):
    fights: int
    wins: list[int]
    """For each side."""
    without_the_map: bool


def batch(fight: Fight, so_far: int, rng: np.random.Generator, checkpoint: Checkpoint) -> Batch:
    """More fights, after those played `so_far`. The work is counted, not timed.

    If only its map keeps a fight from the tables, it is played on open ground, from the same spots.
    A few fights on the map would be further from the truth than hundreds without it.
    """
    effort, wanted = LATER if so_far else FIRST, FIGHTS - so_far
    count = min(wanted, effort.cells // len(fight.fighters))
    for simpler in (fight, replace(fight, grid=None)):
        if why_too_rich(simpler) is None:
            tally = by_tables(simpler, count, rng, checkpoint)
            return Batch(tally["fights"], tally["wins"], simpler is not fight)
    tally = by_steps(fight, wanted, rng, checkpoint, effort.commands)
    return Batch(tally["fights"], tally["wins"], without_the_map=False)


def turning_point(chances: Sequence[Estimate]) -> int | None:
    """The index at which one side's chance rose most, of the rises that are too large for noise."""
    rises = {n: difference(new, old) for n, (old, new) in enumerate(pairwise(chances), start=1)}
    clear = (n for n, rise in rises.items() if rise.low > 0)
    return max(clear, key=lambda n: rises[n].value, default=None)
