"""Blood, Sweat and Tears."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.effects import Damage, Role
from rules.foregone import FOREGONE
from rules.foregone.health import TRACK, Harm
from rules.health import Standing

FULL = {"blood": 45, "sweat": 35, "tears": 20}
BLOWS = st.lists(st.tuples(st.sampled_from([*FULL, "injury"]), st.integers(0, 40)), max_size=12)


@settings(derandomize=True, deadline=None)
@given(BLOWS)
def test_the_track_follows_the_running_totals(blows):
    figure, taken = FOREGONE.figure({}), dict.fromkeys([*FULL, "injury"], 0)
    for kind, points in blows:
        figure = TRACK.harm(figure, Damage(Role.TARGET, kind, points), None)
        taken[kind] += points
    left = {pool: max(-most, most - taken[pool]) for pool, most in FULL.items()}
    expected = Standing.OUT if min(left.values()) <= 0 else Standing.UP
    if any(left[pool] == -most for pool, most in FULL.items()):
        expected = Standing.DEAD
    assert TRACK.status(figure).standing is expected
    assert TRACK.holds(figure)
    shown = {meter.kind: meter.current for meter in TRACK.meters(figure)}
    assert shown == left | {"injury": min(5, taken["injury"])}


def test_healing_a_pool_above_zero_wakes_someone():
    figure = TRACK.heal(FOREGONE.figure({}, {"tears": 20}), "tears", 1)
    assert TRACK.status(figure).standing is Standing.UP


@pytest.mark.parametrize("typed", ["2B 3T", "3t,2b", "2 Blood + 3 Tears", "2B3T 0S"])
def test_damage_is_read_as_people_write_it(typed):
    assert Harm("Basic").clean(typed) == "2B 3T"
