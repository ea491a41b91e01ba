"""What the simulator takes for granted about every system, in order to plan so seldom."""

from itertools import pairwise

import numpy as np
import pytest

from rules import registry
from rules.odds import damage_to_target, exact_odds
from rules.simulation import conduct, tables
from rules.simulation.arming import ways_to_attack
from rules.simulation.description import read_fight
from rules.simulation.lookup import Lottery
from rules.simulation.snapshots import dump_fight, load_fight
from rules.simulation.state import Presence
from rules.simulation.tally import combined, generator, simulate, tally_fights
from tests.rules.simulation.fights import BRAWLS, DUELS

TACTICS = [{"willpower": "hurt", "dodge": "hurt"}, {"target": "weakest", "stop": "fight_on"}]


def brawl(system):
    return read_fight(
        {"system": system, "sides": BRAWLS[system], "tactics": TACTICS, "distance": 9}
    )


@pytest.mark.parametrize("system", BRAWLS)
def test_states_that_look_alike_get_the_same_move(system):
    fight = brawl(system)
    simulate(fight, 30, seed=1)
    kept = tables.kept_tables(fight.system, fight.house)
    states = kept.states[:: len(kept.states) // 300 + 1]
    states = [state for state in states if state.body.presence is Presence.FIGHTING]
    other = kept.states[kept.enlist(fight.fighters[0], fight.sides[0].tactics)]
    acting, attacked = {}, {}
    for state in states:
        move = conduct.move(state, other, 1)
        assert acting.setdefault(conduct.as_actor(state), move) == move
        move = conduct.move(other, state, 1)
        assert attacked.setdefault(conduct.as_target(state), move) == move
    assert len(acting) < len(states)


@pytest.mark.parametrize("key", BRAWLS)
def test_odds_change_only_at_rings(key):
    system = registry.system(key)
    house = system.house({})
    figure = read_fight({"system": key, "sides": DUELS[key]}).fighters[0].figure
    catalogue = [system.item_kind(s.kind).gear(s.name, s.stats) for s in system.catalogue]

    def at(arm, distance):
        plan = conduct.plan_attack(system, house, figure, arm, figure, distance)
        return None if plan.refusals else plan.parts[0]

    def damage(chain):
        return [(damage_to_target(each), p) for each, p in exact_odds(chain).outcomes.items()]

    for arm in ways_to_attack(system, house, [*catalogue, None]):
        rings = conduct.rings(system, house, figure, arm)
        for near, far in pairwise(sorted({0, *conduct.NEAR, *rings})):
            first, last = at(arm, near + 0.01), at(arm, far)
            assert first == last or damage(first) == damage(last), (arm, near, far)


@pytest.mark.parametrize("system", BRAWLS)
def test_a_seed_gives_the_same_fights_whatever_the_caches_hold(system, monkeypatch):
    fight = brawl(system)

    def chunks(order):
        copy = load_fight(dump_fight(fight))
        return combined(tally_fights(copy, 60, generator(7, 0, n)) for n in order)

    monkeypatch.setattr(tables, "_kept", {})
    forwards = chunks([0, 1])
    monkeypatch.setattr(tables, "_kept", {})
    simulate(read_fight({"system": system, "sides": BRAWLS[system][::-1], "distance": 3}), 20, 1)
    assert chunks([1, 0]) == forwards
    assert chunks([1, 2]) != forwards


def test_full_tables_are_dropped(monkeypatch):
    fight = brawl("nwod")
    before = simulate(fight, 20, seed=1)
    first = tables.kept_tables(fight.system, fight.house)
    monkeypatch.setattr(tables, "MOST_STATES", 10)
    assert tables.kept_tables(fight.system, fight.house) is not first
    assert simulate(fight, 20, seed=1) == before


def test_a_lottery_draws_even_chances_finer_than_its_slices():
    lottery = Lottery()
    lottery.add([9], [1.0])
    chances = np.array([0.5, 0.0001, 0.001, 0.2989, 0.2])
    ticket = lottery.add(range(5), chances)
    draws = 2_000_000
    counts = np.bincount(lottery.draw(np.full(draws, ticket), generator(1)))
    assert (abs(counts - draws * chances) < 4 * np.sqrt(draws * chances)).all()
