"""What came of many fights, in whole numbers that add up the same in any order."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

import numpy as np

from rules.health import Standing
from rules.simulation.battle import Battle
from rules.simulation.card_battle import CardBattle
from rules.simulation.card_tables import CardTables
from rules.simulation.fight import MAX_TURNS, Fight
from rules.simulation.lookup import Array
from rules.simulation.match import FLED, Match
from rules.simulation.power_battle import PowerBattle, PowerTables
from rules.simulation.powers import Tracked, tracked
from rules.simulation.richness import why_too_rich
from rules.simulation.tables import Tables, kept_tables
from rules.turns import ByPhases

Tally = dict[str, Any]
"""JSON: each value is a count, or nested lists of counts. See `_tally` for the keys."""
Checkpoint = Callable[[], None]
"""Called often during the work. It may raise an exception to stop it."""
CELLS_IN_A_CHUNK = 200_000
MAX_IN_A_CHUNK = 25_000
MAX_STEPPED_CHUNKS = 4
MAX_COMMANDS = 8_000
"""A chunk that is played through `step` starts no fight after this many."""
CELLS_IN_A_PREVIEW = 400
PREVIEW_FROM = 13
"""With this many fighters, a first chunk can take seconds."""


class Endings(NamedTuple):
    """How some fights ended. `standing` has a row for each side, the others for each fight."""

    standing: Array
    turns: Array
    fates: Array
    dealt: Array
    taken: Array
    left: Callable[[Tracked], Array]
    """What each fight left in a pool."""


def chunk_sizes(fights: int, fighters: int) -> Iterator[int]:
    """How a run is cut up. It never depends on the workers, so neither does the result."""
    size = min(MAX_IN_A_CHUNK, CELLS_IN_A_CHUNK // fighters)
    for start in range(0, fights, size):
        yield min(size, fights - start)


def generator(seed: int, *stream: int) -> np.random.Generator:
    """Independent chance for each chunk of a run."""
    return np.random.default_rng(np.random.SeedSequence(seed % 2**64, spawn_key=stream))


def _go_on() -> None:
    pass


def tally_chunk(
    fight: Fight, number: int, count: int, rng: np.random.Generator, checkpoint: Checkpoint = _go_on
) -> Tally:
    """One chunk of a run. A fight too rich for the tables is played fewer times, perhaps none."""
    if why_too_rich(fight) is None:
        return by_tables(fight, count, rng, checkpoint)
    return by_steps(fight, count if number < MAX_STEPPED_CHUNKS else 0, rng, checkpoint)


def preview(fight: Fight, rng: np.random.Generator, checkpoint: Checkpoint = _go_on) -> Tally:
    """A few fights to show until the first chunk is done; empty if that will be soon."""
    fighters = len(fight.fighters)
    count = max(1, CELLS_IN_A_PREVIEW // fighters)
    if why_too_rich(fight):
        return by_steps(fight, count, rng, checkpoint, MAX_COMMANDS / 10)
    return by_tables(fight, count, rng, checkpoint) if fighters >= PREVIEW_FROM else {}


def by_tables(
    fight: Fight, count: int, rng: np.random.Generator, checkpoint: Checkpoint = _go_on
) -> Tally:
    # Once glibc has freed a block this large, it keeps smaller ones rather than handing them back
    # to the system after every step, which cost a sixth of the time in page faults.
    np.empty(16_000_000, np.uint8)
    system, house = fight.system, fight.house_in_play
    battle: Battle
    if isinstance(system.turns, ByPhases):
        battle = CardBattle(kept_tables(CardTables, system, house, checkpoint), fight, count, rng)
    elif fight.has_powers:
        battle = PowerBattle(kept_tables(PowerTables, system, house, checkpoint), fight, count, rng)
    else:
        battle = Battle(kept_tables(Tables, system, house, checkpoint), fight, count, rng)
    with _without_collecting():
        ends = battle.run()
    fates = battle.tables.fate(ends.snapshots)

    def left(pool: Tracked) -> Array:
        numbers, each_fight = np.unique(ends.snapshots[:, pool.fighter], return_inverse=True)
        bodies = (battle.tables.snapshots[number].body for number in numbers.tolist())
        found: Array = np.array([pool.left(each.combatant.figure) for each in bodies])[each_fight]
        return found

    standing = battle.standing(ends)
    return _tally(fight, Endings(standing, ends.turns, fates, ends.dealt, ends.taken, left))


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Fights make many objects and hardly any cycles, so looking for those is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def by_steps(
    fight: Fight,
    count: int,
    rng: np.random.Generator,
    checkpoint: Checkpoint = _go_on,
    max_commands: float | None = None,
) -> Tally:
    """Up to `count` fights. The limit counts commands, not time, so a seed gives one result."""
    dice, choices = (Random(int(seed)) for seed in rng.integers(2**63, size=2))
    start, orders = fight.start()
    matches: list[Match] = []
    commands = 0
    with _without_collecting():
        while len(matches) < count and commands < (max_commands or MAX_COMMANDS):
            matches.append(Match(start, orders, dice, choices))
            commands += 1
            for _ in matches[-1].play():
                checkpoint()
                commands += 1

    def for_each(numbers: range, figure: Callable[[Match, int], int]) -> Array:
        found = [[figure(match, number) for number in numbers] for match in matches]
        return np.array(found, int).reshape(len(matches), len(numbers))

    sides, fighters = range(1, len(fight.sides) + 1), range(len(fight.fighters))
    ends = Endings(
        for_each(sides, lambda match, side: side in match.sides_standing()).T != 0,
        np.array([match.turns for match in matches], int),
        for_each(fighters, Match.fate),
        for_each(fighters, lambda match, who: match.dealt[who]),
        for_each(fighters, lambda match, who: match.taken[who]),
        lambda pool: np.array(
            [pool.left(match.state.combatants[pool.fighter].figure) for match in matches], int
        ),
    )
    return _tally(fight, ends)


def _tally(fight: Fight, ends: Endings) -> Tally:
    standing, fates = ends.standing, np.ascontiguousarray(ends.fates.T)
    sides = [fates[np.equal(fight.side_of, side)] for side in range(len(fight.sides))]
    spent = [p.left(fight.fighters[p.fighter].figure) - ends.left(p) for p in tracked(fight)]
    return {
        "fights": len(ends.turns),
        "wins": (standing & (standing.sum(axis=0) == 1)).sum(axis=1).tolist(),
        # Entry n counts the fights that lasted n turns.
        "turns": np.bincount(ends.turns, minlength=MAX_TURNS + 1).tolist(),
        # For each fighter, a count for each `Standing` and for `FLED`.
        "fates": [np.bincount(own, minlength=FLED + 1).tolist() for own in fates],
        # For each side, the fights that left one of its own dying or dead.
        "losses": [int(((own >= Standing.DYING) & (own != FLED)).any(0).sum()) for own in sides],
        # For each fighter, the sum of the damage in each fight, and the sum of its squares.
        "dealt": _moments(ends.dealt),
        "taken": _moments(ends.taken),
        # The same for the points spent from each pool of `tracked`, if there are any.
        **({"spent": _moments(np.transpose(spent))} if spent else {}),
    }


def _moments(points: Array) -> list[list[int]]:
    wide = points.astype(np.int64)
    sums = np.einsum("ij->j", wide), np.einsum("ij,ij->j", wide, wide)
    return [[int(total), int(squares)] for total, squares in zip(*sums, strict=True)]


def combined(tallies: Iterable[Tally]) -> Tally:
    """The sum of some tallies; empty if there are none."""
    parts = list(tallies)
    keys = [key for key in (parts[0] if parts else ()) if all(key in part for part in parts)]
    return {key: np.sum([part[key] for part in parts], axis=0).tolist() for key in keys}


def simulate(fight: Fight, fights: int, seed: int) -> Tally:
    """A whole run in this process, chunk for chunk as workers would do it."""
    sizes = list(chunk_sizes(fights, len(fight.fighters)))
    work, sizes = (
        (by_steps, sizes[:MAX_STEPPED_CHUNKS]) if why_too_rich(fight) else (by_tables, sizes)
    )
    return combined(work(fight, size, generator(seed, 0, n)) for n, size in enumerate(sizes))
