import pytest

from rules import registry
from rules.simulation.description import read_fight
from rules.simulation.tally import simulate
from tests.fifth_system.snowballs import SNOWBALLS
from tests.rules.simulation.models import solve_duel


def test_the_simulator_needs_nothing_more_of_it():
    attack = next(action.key for action in SNOWBALLS.actions if action.attack)
    sides = [
        [{"action": attack}],
        [{"action": attack, "wounds": {SNOWBALLS.health.kinds[0].value: 1}}],
    ]
    with registry.registered(SNOWBALLS):
        fight = read_fight({"system": SNOWBALLS.key, "sides": sides})
    wins = simulate(fight, 50_000, seed=1)["wins"]
    assert [count / 50_000 for count in wins] == pytest.approx(solve_duel(fight), abs=0.01)
