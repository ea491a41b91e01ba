"""Each side's chance to win from here, quickly, and where a fight turned."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from time import monotonic
from typing import NamedTuple

from rules.simulation.estimates import Estimate, difference
from rules.simulation.fight import Fight
from rules.simulation.richness import why_too_rich
from rules.simulation.tally import Checkpoint, Tally, by_steps, by_tables, combined, generator

FIGHTS = 400
"""As many as an outlook needs: its chances are then within 5 points."""
FIRST_CELLS, LATER_CELLS = 600, 4000
"""Fights times fighters, in a batch that is played by the tables."""
SECONDS = 1.0
"""For a batch that is played through `step`."""


class Batch(NamedTuple):
    fights: int
    wins: list[int]
    """For each side."""


class _OutOfTimeError(Exception):
    pass


def batch(fight: Fight, so_far: int, seed: int, checkpoint: Checkpoint) -> Batch:
    """More fights, after those played `so_far`. The first are few, so that they come quickly."""
    deadline = monotonic() + SECONDS
    if why_too_rich(fight):
        tally = combined(_until(deadline, fight, range(so_far, FIGHTS), seed, checkpoint))
    else:
        count = (LATER_CELLS if so_far else FIRST_CELLS) // len(fight.fighters)
        tally = by_tables(fight, min(count, FIGHTS - so_far), generator(seed, so_far), checkpoint)
    return Batch(tally["fights"], tally["wins"])


def _until(
    deadline: float, fight: Fight, numbers: range, seed: int, checkpoint: Checkpoint
) -> Iterator[Tally]:
    """The first of these fights however long it takes, and then those that end in time.

    That rule favours neither short fights nor long ones: given how many ended, each is as likely
    to have come first as any other, and the first is a fair draw. A fight is seeded by its number,
    so the one that is cut short begins the next batch, and none is ever passed over.
    """

    def in_time() -> None:
        checkpoint()
        if monotonic() > deadline:
            raise _OutOfTimeError

    with suppress(_OutOfTimeError):
        for number in numbers:
            watch = checkpoint if number == numbers.start else in_time
            yield by_steps(fight, 1, generator(seed, number), watch)


def turning_point(chances: Sequence[Estimate]) -> int | None:
    """The index at which one side's chance rose most, of the rises that are too large for noise."""
    rises = {n: difference(new, old) for n, (old, new) in enumerate(pairwise(chances), start=1)}
    clear = (n for n, rise in rises.items() if rise.low > 0)
    return max(clear, key=lambda n: rises[n].value, default=None)
