"""The simulator on one core: beside a plain loop, in every system, and from 100,000 to 1,000,000.

Times are this process's CPU time. "Cold" starts with no tables, as `manage.py simulate` does.
"""

import random
import time

from rules import registry
from rules.simulation import tables
from rules.simulation.description import read_fight
from rules.simulation.tally import simulate
from tests.rules.simulation.fights import melee


def with_randint(pool):
    successes = 0
    while pool:
        face = random.randint(1, 10)
        successes += face >= 8
        pool -= face < 10
    return successes


def with_random(pool):
    successes = 0
    while pool:
        face = random.random()
        successes += face >= 0.7
        pool -= face < 0.9
    return successes


def plain_loop(sides, roll, fights):
    """Only dice and health: no initiative, wound penalties, Defense wear or kinds of damage."""
    pools = [[f["strength"] + f["weaponry"] + f["item"]["damage"] for f in side] for side in sides]
    defenses = [[min(f["dexterity"], f["wits"]) for f in side] for side in sides]
    whole = [[f["stamina"] + 5 for f in side] for side in sides]
    for _ in range(fights):
        health, fallen = [own.copy() for own in whole], [0, 0]
        while max(fallen) < 4:
            for us, them in ((0, 1), (1, 0)):
                for pool in pools[us][fallen[us] :]:
                    if (target := fallen[them]) < 4:
                        health[them][target] -= roll(max(1, pool - defenses[them][target]))
                        fallen[them] += health[them][target] <= 0


def timed(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def rates(system):
    fight = read_fight(melee(system))
    found = {}
    for fights in (100_000, 1_000_000):
        tables._kept.clear()
        found[f"{fights:,} cold"] = fights / timed(simulate, fight, fights, 1)
    for fights in (100_000, 1_000_000):
        found[f"{fights:,} warm"] = fights / timed(simulate, fight, fights, 2)
    return found


def main():
    random.seed(1)
    loops = {
        name: 20_000 / timed(plain_loop, melee("nwod")["sides"], roll, 20_000)
        for name, roll in (("random.randint", with_randint), ("random.random", with_random))
    }
    for name, rate in loops.items():
        print(f"plain loop with {name}: {rate:,.0f} fights/s")
    for system in registry.systems():
        for case, rate in rates(system).items():
            ratios = [f", {rate / loop:.1f} × {name}" for name, loop in loops.items()]
            print(f"{system}, {case}: {rate:,.0f} fights/s{''.join(ratios) * (system == 'nwod')}")


if __name__ == "__main__":
    main()
