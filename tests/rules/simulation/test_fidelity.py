"""The simulator against exact solutions, and against fights played one roll at a time."""

import math
from functools import cache
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from rules.simulation.description import read_fight
from rules.simulation.report import report
from rules.simulation.tally import simulate
from tests.rules.simulation.fights import BRAWLS, DUELS, pool
from tests.rules.simulation.models import Played, solve_duel

SIGMAS = 4
PLAYED = 300
BOLD = [{"willpower": "always", "stop": "fight_on"}, {"target": "random", "stop": "fight_on"}]
WARY = [{"willpower": "always"}, {"dodge": "always"}]


def distance_for(system):
    return 10 if system == "foregone" else 1


def assert_share(count, fights, chance):
    assert count / fights == pytest.approx(
        chance, abs=SIGMAS * math.sqrt(chance * (1 - chance) / fights)
    )


@pytest.mark.parametrize("system", DUELS)
def test_a_duel_agrees_with_its_exact_solution(system):
    fight = read_fight({"system": system, "distance": distance_for(system), "sides": DUELS[system]})
    exact = solve_duel(fight)
    assert 0.1 < exact[0] < 0.9
    tally = simulate(fight, 200_000, seed=1)
    for wins, chance in zip(tally["wins"], exact, strict=True):
        assert_share(wins, 200_000, chance)


def test_a_duel_agrees_with_one_solved_from_the_book_alone():
    """Both roll 4 dice after Defense. One has Health 7 and +1 Initiative, the other Health 8."""
    die = np.array([0.7, *(0.27 * 0.1**n for n in range(12))])
    health = (7, 8)

    @cache
    def successes(own_health):
        dice = 4 - {2: 1, 1: 2}.get(own_health, 0)
        return np.polynomial.polynomial.polypow(die, dice)

    def strike(own, other):
        """The chance to win for whoever strikes now, given that the blow does damage."""
        hits = list(enumerate(successes(own)))[1:]
        return sum(p * (1 if n >= other else 1 - wins(other - n, own)) for n, p in hits)

    @cache
    def wins(own, other):
        miss, their_miss = successes(own)[0], successes(other)[0]
        theirs = strike(other, own)
        return (strike(own, other) + miss * (1 - theirs - their_miss)) / (1 - miss * their_miss)

    # With +1 and the tie, the first goes first unless the other's die is 2 or more higher.
    first = sum(a + 1 >= b for a in range(10) for b in range(10)) / 100
    exact = first * wins(*health) + (1 - first) * (1 - wins(*health[::-1]))
    sides = [[pool(4, 3, 2, 2, "unarmed")], [pool(4, 2, 2, 3, "unarmed")]]
    tally = simulate(read_fight({"system": "nwod", "sides": sides}), 400_000, seed=2)
    assert_share(tally["wins"][0], 400_000, exact)


@pytest.mark.parametrize(
    ("system", "tactics"),
    [
        *((system, [{}, {}]) for system in BRAWLS),
        *(("nwod", BOLD), ("chronicles", WARY), ("storyteller", WARY)),
    ],
)
def test_a_brawl_agrees_with_fights_played_one_at_a_time(system, tactics):
    described = {"system": system, "sides": BRAWLS[system], "tactics": tactics}
    fight = read_fight(described | {"distance": distance_for(system)})
    found = report(fight, simulate(fight, 25_000, seed=3))
    simulated = {"turns": found.turns, "wins": found.sides[0].wins}
    for number, row in enumerate(row for side in found.sides for row in side.fighters):
        simulated |= {f"{key} {number}": row.figures[key] for key in ("down", "dealt")}

    rng = Random(4)
    played = [Played(fight, rng).measures() for _ in range(PLAYED)]
    for key, estimate in simulated.items():
        values = [float(each[key]) for each in played]
        error = max(stdev(values) / math.sqrt(PLAYED), 1 / PLAYED)
        assert estimate.value == pytest.approx(fmean(values), abs=SIGMAS * error), key
