import heapq
import math
import pickle
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

from rules.errors import InputError
from rules.fight.ground import Grid, Ground
from rules.fight.layout import Door, Layout, Obstacle, Wall, dump_layout, read_layout

DIVIDED = Layout(walls=(Wall(5, 0, 5, 4), Wall(5, 5, 5, 11)), doors=(Door(5, 4, 5, 5),))


def grid(*walls, scale=1, **more):
    return Grid(scale=scale, layout=Layout(walls, **more))


def test_a_wall_stops_sight_both_ways():
    ground = grid(Wall(5, 0, 5, 4))
    assert not ground.in_sight(3 + 1j, 7 + 1j)
    assert not ground.in_sight(7 + 1j, 3 + 1j)
    assert ground.in_sight(3 + 4j, 7 + 4j)
    assert ground.first_wall(3 + 1j, 7 + 1j) == pytest.approx(4.5 + 1j, abs=1e-4)


@pytest.mark.parametrize("end", [(5, 0), (5, 10), (0, 5), (10, 5)])
@pytest.mark.parametrize("line", [(4 + 4j, 5 + 5j), (5 + 4j, 4 + 5j)])
def test_no_line_grazes_the_end_of_a_wall(end, line):
    assert not grid(Wall(5, 5, *end)).in_sight(*line)


def test_a_square_that_a_wall_halves_is_on_one_side_of_it():
    ground = grid(Wall(0, 0, 11, 11))
    assert ground.in_sight(4 + 4j, 2 + 6j) != ground.in_sight(4 + 4j, 6 + 2j)
    assert ground.path(2 + 6j, 6 + 2j) is None


def test_a_door_is_a_wall_until_it_is_opened():
    assert Grid(layout=DIVIDED).path(3 + 4j, 7 + 4j) is None
    opened = Grid(layout=DIVIDED._replace(doors=(Door(5, 4, 5, 5, True),)))
    assert opened.path(3 + 4j, 7 + 4j) == ((3 + 4j, 7 + 4j), 4)
    # Down four, through the door, and up four.
    assert opened.path(4 + 0j, 5 + 0j).length == 9


@pytest.mark.parametrize("length", [2, 6, 12, 30])
def test_the_way_round_a_wall_is_found_however_long(length):
    """Down one side of it, a step across, and back up the other."""
    ground = Grid(2, 40, layout=Layout((Wall(1, 0, 1, length),)))
    way = ground.path(0j, 1 + 0j).length
    assert 2 * length <= way <= 2 * length + 1
    assert ground.within(0j, way)[1] == way
    assert 1 not in ground.within(0j, way - 1)


def test_a_blast_reaches_the_same_squares_together_as_one_by_one():
    ground = grid(Wall(5, 0, 5, 4), scale=2)
    squares = [complex(x, y) for x, y in product(range(16), range(11))]
    assert ground.around(4 + 3j, 7, squares) == Ground.around(ground, 4 + 3j, 7, squares)


def test_with_the_map_off_nothing_on_it_counts():
    ground = Grid(in_use=False, layout=DIVIDED._replace(obstacles=(Obstacle(6, 4),)))
    assert ground.in_sight(3 + 4j, 7 + 4j)
    assert ground.obstacle_between(3 + 4j, 7 + 4j) is None
    assert ground.nearest_cover(7 + 4j) is None


def test_something_thrown_at_a_wall_falls_on_the_throwers_side():
    ground = Grid(layout=DIVIDED)
    assert ground.stopped_at(1 + 2j, 9 + 2j) == 4 + 2j
    assert ground.stopped_at(9 + 2j, 1 + 2j) == 5 + 2j
    assert ground.stopped_at(4 + 2j, 9 + 2j) == 4 + 2j
    assert ground.stopped_at(1 + 2j, 3 + 2j) == 3 + 2j


def crosses(one, other, wall):
    """By exact orientation tests."""
    a, b = ((Fraction(p.real + 0.5), Fraction(p.imag + 0.5)) for p in (one, other))
    c, d = (tuple(map(Fraction, end)) for end in (wall[:2], wall[2:]))

    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) < 0


def true_lengths(ground, start, squares):
    """By Dijkstra's method, with a leg between every two squares that see each other."""
    done, queue = {}, [(0.0, start.real, start.imag)]
    while queue:
        length, x, y = heapq.heappop(queue)
        if (here := complex(x, y)) not in done:
            done[here] = length
            for there in ground.in_sight_of(here, [s for s in squares if s not in done]):
                heapq.heappush(queue, (length + abs(there - here), there.real, there.imag))
    return done


@pytest.mark.parametrize("seed", range(4))
def test_sight_and_paths_agree_with_slower_methods(seed):
    rng = Random(seed)
    walls = [Wall(*(rng.uniform(-1, 10) for _ in range(4))) for _ in range(4)]
    ground = Grid(9, 8, 2, layout=Layout(tuple(walls)))
    squares = [complex(x, y) for x, y in product(range(9), range(8))]
    start = rng.choice(squares)
    truth, near = true_lengths(ground, start, squares), ground.within(start, math.inf)
    assert near.keys() == truth.keys()
    for end in squares:
        assert ground.in_sight(start, end) == (not any(crosses(start, end, w) for w in walls))
        if (path := ground.path(start, end)) is None:
            assert end not in truth
            continue
        assert (path.corners[0], path.corners[-1], path.length) == (start, end, near[end])
        assert all(ground.in_sight(*leg) for leg in pairwise(path.corners))
        assert abs(path.length / 2 - truth[end]) <= 1


@pytest.mark.parametrize(
    ("attacker", "grade"),
    [(0 + 5j, 3), (0 + 4j, 3), (9 + 5j, 1), (5 + 0j, None), (0j, None), (4 + 5j, None)],
)
def test_an_obstacle_counts_where_the_line_crosses_it_next_to_the_target(attacker, grade):
    low, high, far = Obstacle(4, 5, 1, 1, 2), Obstacle(4, 5, 1, 2, 3), Obstacle(5, 2, grade=3)
    ground = grid(obstacles=(high, low, far, Obstacle(6, 5, grade=1)))
    found = ground.obstacle_between(attacker, 5 + 5j)
    assert (found and found.grade) == grade


def test_the_nearest_cover_is_a_wall_or_an_obstacle():
    ground = grid(Wall(0, 0, 0, 11), scale=2, obstacles=(Obstacle(10, 5),))
    assert [ground.nearest_cover(x + 5j) for x in (0, 2, 7, 9, 10)] == [0, 4, 4, 0, 0]
    assert Grid().nearest_cover(0j) is None


def test_what_was_worked_out_stays_out_of_a_pickle():
    ground = Grid(layout=DIVIDED)
    before = pickle.dumps(ground)
    ground.within(0j, 9)
    assert pickle.dumps(ground) == before
    assert pickle.loads(before).terrain is ground.terrain


def test_a_layout_reads_back_from_its_json():
    layout = DIVIDED._replace(obstacles=(Obstacle(1, 2, 3, 4, 1, 5), Obstacle(0, 0)))
    assert read_layout(dump_layout(layout)) == layout


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"walls": {}}, "must be a list"),
        ({"walls": [[0, 0, 1]]}, "x1, y1, x2 and y2"),
        ({"walls": [[1, 1, 1, 1.0001]]}, "must not end where it starts"),
        ({"walls": [[0, 0, 1, math.nan]]}, r"walls\[0\]"),
        ({"walls": [[0, 0, 1, 1]] * 2001}, "at most 2,000"),
        ({"walls": [[0, 0, 60, 0]] * 200}, "10,000 squares long"),
        ({"doors": [[0, 0, 1, 1, "yes"]]}, "true or false"),
        ({"obstacles": [[0, 0, 1, 1, 4, None]]}, "grade"),
        ({"wall": []}, "did you mean walls"),
    ],
)
def test_a_faulty_layout_is_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_layout(data)
