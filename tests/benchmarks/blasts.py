"""Time a throw's odds with 20 combatants on a 60 by 60 map with 300 walls.

    python -m tests.benchmarks.blasts

Each run is for the GM, with a grenade, at a new square, on a map that the process has not seen.
"""

import sys
from random import Random
from time import process_time

from rules import registry
from rules.fight.commands import TakeAction
from rules.fight.state import Combatant, FightState, FightStatus, Stack
from rules.fight.view.blasts import blast_area, throw_odds
from rules.fight.view.seat import GM
from tests.benchmarks.ground import COMBATANTS, RUNS, forget_maps, large_map
from tests.benchmarks.timing import p95

GOAL_MS, CENTRE, CROWD = 150, 30 + 30j, 4


def crowded(system, rng):
    """Everyone is within a few squares of the thrower, so that a blast reaches most of them."""
    grid = large_map()
    line = next(each for each in system.catalogue if each.name == "Fragmentation grenade")
    grenade = Stack(1, system.item_kind(line.kind).gear(line.name, line.stats))
    squares = rng.sample(list(grid.within(CENTRE, CROWD)), COMBATANTS)
    people = {
        n: Combatant(n, str(n), system.figure({"strength": 4, "stamina": 1 + n % 5}), place=square)
        for n, square in enumerate(squares)
    }
    people[0] = people[0]._replace(carried=(grenade,))
    return FightState(system, system.house({}), people, FightStatus.RUNNING, ground=grid, round=1)


def main():
    rng, missed = Random(1), False
    for key in ("nwod", "chronicles", "storyteller"):
        times, caught = [], 0
        for _ in range(RUNS):
            state = crowded(registry.system(key), rng)
            forget_maps()
            state, square = state._replace(ground=large_map()), state.combatants[1].place
            start = process_time()
            odds = throw_odds(state, TakeAction(0, "throw_at", stack=1), square, GM)
            blast_area(state, state.combatants[0].carried[0].gear, square)
            times.append(process_time() - start)
            caught += len(odds.caught)
        missed |= p95(times) > GOAL_MS
        print(f"{key:<12}{p95(times):6.1f} ms of CPU at p95, {caught / RUNS:.0f} caught on average")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
