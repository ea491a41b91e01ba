"""Batches of fights. Where a test sets the clock, it ticks once for each command."""

from dataclasses import replace
from itertools import count, product

import pytest

from rules.fight.ground import Grid
from rules.fight.layout import Layout, Wall
from rules.simulation import outlook
from rules.simulation.description import read_fight
from tests.rules.simulation.fights import DUELS

FIGHT = read_fight({"system": "nwod", "sides": DUELS["nwod"]})


@pytest.fixture
def played_by_steps(monkeypatch):
    monkeypatch.setattr(outlook, "why_too_rich", lambda fight: "it is slow")


def wins_in_batches(monkeypatch, ticks):
    monkeypatch.setattr(outlook, "monotonic", count().__next__)
    monkeypatch.setattr(outlook, "SECONDS", ticks)
    batches = []
    while (so_far := sum(each.fights for each in batches)) < outlook.FIGHTS:
        batches.append(outlook.batch(FIGHT, so_far, 1, lambda: None))
    return len(batches), [sum(each.wins[side] for each in batches) for side in (0, 1)]


def test_a_slow_machine_plays_the_same_fights_in_more_batches(played_by_steps, monkeypatch):
    monkeypatch.setattr(outlook, "FIGHTS", 20)
    (many, slow), (one, quick) = (wins_in_batches(monkeypatch, ticks) for ticks in (30, 10**6))
    assert one == 1 < many < 20
    assert slow == quick


@pytest.mark.parametrize("seconds", [0, 2, 4])
def test_the_time_limit_does_not_favour_the_side_that_wins_quickly(
    played_by_steps, monkeypatch, seconds
):
    """One side wins in 1 tick and the other in 3, equally often. Every run of fights is tried."""
    now, shares = [0], []

    def scripted(fight, count, rng, checkpoint):
        ticks = next(lengths)
        now[0] += ticks
        checkpoint()
        return {"fights": 1, "wins": [int(ticks == 1), int(ticks == 3)]}

    monkeypatch.setattr(outlook, "by_steps", scripted)
    monkeypatch.setattr(outlook, "monotonic", lambda: now[0])
    monkeypatch.setattr(outlook, "SECONDS", seconds)
    for run in product((1, 3), repeat=5):
        lengths = iter(run)
        found = outlook.batch(FIGHT, 0, 1, lambda: None)
        shares.append(found.wins[0] / found.fights)
    assert sum(shares) / len(shares) == pytest.approx(0.5)


@pytest.mark.parametrize("key", DUELS)
def test_nobody_wins_through_a_wall_with_no_way_round(monkeypatch, key):
    monkeypatch.setattr(outlook, "FIGHTS", 1)
    fight = read_fight({"system": key, "sides": DUELS[key]})
    fight = fight.changing(lambda n, each: [replace(each, spot=complex(3 * n, 0))])
    open_ground = replace(fight, distance=None, grid=Grid(4, 2))
    walled = replace(open_ground, grid=Grid(4, 2, layout=Layout((Wall(2, 0, 2, 2),))))
    wins = [sum(outlook.batch(each, 0, 1, lambda: None).wins) for each in (open_ground, walled)]
    assert wins == [1, 0]
