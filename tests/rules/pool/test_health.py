import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.effects import Damage, Role
from rules.health import Standing
from rules.pool.health import TRACK
from tests.rules.trial import figure

KINDS = ("bashing", "lethal", "aggravated")
HITS = st.lists(st.tuples(st.sampled_from(KINDS), st.integers(0, 12)), max_size=6)
DAY = 24 * 60


def harmed(someone, *hits):
    for kind, points in hits:
        someone = TRACK.harm(someone, Damage(Role.TARGET, kind, points), None)
    return someone


def wounded(*counts):
    return figure("nwod", wounds=dict(zip(KINDS, counts, strict=False)))


def on_paper(boxes, hits):
    """The track as a row of boxes, each holding 0 (empty) to 3 (aggravated)."""
    row = [0] * boxes
    for kind, points in hits:
        for _ in range(points):
            mildest = min(row)
            row[row.index(mildest)] = min(3, max(mildest + 1, KINDS.index(kind) + 1))
    return row.count(1), row.count(2), row.count(3)


def test_bashing_wraps_round_into_lethal():
    assert harmed(wounded(6), ("bashing", 3)).wounds == (5, 2, 0)


@given(st.integers(1, 5), HITS)
def test_the_track_matches_a_paper_one(stamina, hits):
    hurt = harmed(figure("nwod", stamina=stamina), *hits)
    assert hurt.wounds == on_paper(stamina + 5, hits)
    assert TRACK.holds(hurt)
    marked = [box.kind for box in TRACK.boxes(hurt)]
    assert tuple(map(marked.count, KINDS)) == hurt.wounds


@given(HITS, st.sampled_from(KINDS), st.integers(0, 30))
def test_harm_never_helps(hits, kind, points):
    before = harmed(wounded(), *hits)
    was, now = TRACK.status(before), TRACK.status(harmed(before, (kind, points)))
    assert now.standing >= was.standing
    assert now.penalty <= was.penalty


@given(HITS, st.integers(0, 20 * DAY), st.integers(0, 20 * DAY))
def test_two_rests_heal_as_much_as_one_of_the_same_length(hits, first, second):
    hurt = harmed(wounded(), *hits)
    halfway, spare = TRACK.rest(hurt, first)
    assert TRACK.rest(halfway, spare + second) == TRACK.rest(hurt, first + second)


@pytest.mark.parametrize(
    ("wounds", "standing", "penalty"),
    [
        ((4,), Standing.UP, 0),
        ((5,), Standing.UP, -1),
        ((3, 3), Standing.UP, -2),
        ((1, 6), Standing.REELING, -3),
        ((0, 1, 6), Standing.DYING, -3),
        ((0, 0, 7), Standing.DEAD, -3),
    ],
)
def test_status(wounds, standing, penalty):
    status = TRACK.status(wounded(*wounds))
    assert (status.standing, status.penalty) == (standing, penalty)


@pytest.mark.parametrize(
    ("minutes", "left"),
    [(14, (2, 1, 1)), (30, (0, 1, 1)), (30 + 2 * DAY, (0, 0, 1)), (30 + 9 * DAY, (0, 0, 0))],
)
def test_the_mildest_wounds_heal_first(minutes, left):
    assert TRACK.rest(wounded(2, 1, 1), minutes)[0].wounds == left
