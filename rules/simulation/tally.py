"""What came of many fights, in whole numbers that add up the same in any order."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from rules.health import Standing
from rules.simulation.battle import Battle
from rules.simulation.fight import MOST_TURNS, Fight
from rules.simulation.lookup import Array
from rules.simulation.state import FLED
from rules.simulation.tables import kept_tables

Tally = dict[str, Any]
"""JSON: each value is a count, or nested lists of counts. See `tally_fights` for the keys."""
CELLS_IN_A_CHUNK = 200_000
MOST_IN_A_CHUNK = 25_000


def chunk_sizes(fights: int, fighters: int) -> Iterator[int]:
    """How a run is cut up. It never depends on the workers, so neither does the result."""
    size = min(MOST_IN_A_CHUNK, CELLS_IN_A_CHUNK // fighters)
    for start in range(0, fights, size):
        yield min(size, fights - start)


def generator(seed: int, *stream: int) -> np.random.Generator:
    """Independent chance for each chunk of a run."""
    return np.random.default_rng(np.random.SeedSequence(seed % 2**64, spawn_key=stream))


def tally_fights(fight: Fight, count: int, rng: np.random.Generator) -> Tally:
    # Once glibc has freed a block this large, it keeps smaller ones rather than handing them back
    # to the system after every step, which cost a sixth of the time in page faults.
    np.empty(16_000_000, np.uint8)
    tables = kept_tables(fight.system, fight.house)
    battle = Battle(tables, fight, count, rng)
    ends = battle.run()
    standing = battle.standing(ends)
    fates = np.ascontiguousarray(tables.fate(ends.states).T)
    sides = [fates[np.equal(fight.side_of, side)] for side in range(len(fight.sides))]
    return {
        "fights": count,
        "wins": (standing & (standing.sum(axis=0) == 1)).sum(axis=1).tolist(),
        # Entry n counts the fights that lasted n turns.
        "turns": np.bincount(ends.turns, minlength=MOST_TURNS + 1).tolist(),
        # For each fighter, a count for each `Standing` and for `FLED`.
        "fates": [np.bincount(own, minlength=FLED + 1).tolist() for own in fates],
        # For each side, the fights that left one of its own dying or dead.
        "losses": [int(((own >= Standing.DYING) & (own != FLED)).any(0).sum()) for own in sides],
        # For each fighter, the sum of the damage in each fight, and the sum of its squares.
        "dealt": _moments(ends.dealt),
        "taken": _moments(ends.taken),
    }


def _moments(points: Array) -> list[list[int]]:
    wide = points.astype(np.int64)
    sums = np.einsum("ij->j", wide), np.einsum("ij,ij->j", wide, wide)
    return [[int(total), int(squares)] for total, squares in zip(*sums, strict=True)]


def combined(tallies: Iterable[Tally]) -> Tally:
    """The sum of some tallies; empty if there are none."""
    parts = list(tallies)
    keys = parts[0] if parts else ()
    return {key: np.sum([part[key] for part in parts], axis=0).tolist() for key in keys}


def simulate(fight: Fight, fights: int, seed: int) -> Tally:
    """A whole run in this process, chunk for chunk as workers would do it."""
    sizes = enumerate(chunk_sizes(fights, len(fight.fighters)))
    return combined(tally_fights(fight, size, generator(seed, 0, n)) for n, size in sizes)
