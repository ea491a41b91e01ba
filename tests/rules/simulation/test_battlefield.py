"""Simulated fighters among walls, cover, explosives and holds."""

from dataclasses import replace
from itertools import islice, takewhile
from random import Random

import numpy as np
import pytest

from rules.errors import InputError
from rules.fight.commands import EndTurn, Move, PickUp, SetDoor, TakeAction
from rules.fight.events import Burst, Notice
from rules.fight.ground import Grid
from rules.fight.layout import Door, Layout, Obstacle, Wall
from rules.fight.moving import OVERRULED
from rules.fight.routes import NO_WAY, routes_of, shut_doors
from rules.fight.state import Nearby
from rules.simulation.description import answer, read_fight
from rules.simulation.match import Match
from rules.simulation.richness import why_too_rich
from rules.simulation.snapshots import dump_fight, load_fight
from rules.simulation.tally import by_steps, by_tables, generator
from rules.simulation.under_way import Burning, Hold
from rules.simulation.unused import unused
from tests.rules.simulation.fights import ROCK, classic, pool, thrower

PISTOL = {"damage": 2, "ranges": [20, 40, 80]}
GRENADE = {"damage": 4, "blast": 3, "fuse": True, "aerodynamic": True}
BRAWLER = pool(3, 3, 1, 3, "unarmed")
GUNMAN = pool(2, 3, 1, 3, "shoot", PISTOL)
BOMBER = pool(3, 5, 1, 3, "unarmed", athletics=5, explosives=[GRENADE])
STATUE = pool(1, 1, 1, 5, "unarmed", conditions=["immobilized"])
DIVIDED = {"walls": [[5, 0, 5, 4], [5, 5, 5, 11]], "doors": [[5, 4, 5, 5, False]]}


def at(fighter, x, y):
    return fighter | {"place": [x, y]}


def fight_of(*sides, system="nwod", tactics=({}, {}), **more):
    """The fighters act in the order in which they are listed."""
    fight = read_fight({"system": system, "sides": list(sides), "tactics": list(tactics)} | more)
    return fight.changing(lambda n, each: [replace(each, place=n)])


def played(fight, count=40, seed=1):
    return list(islice(Match(*fight.start(), Random(seed), Random(seed)).play(), count))


def commands_of(fight, who=0, **more):
    commands = (each.command for each in played(fight, **more))
    return [c for c in commands if who in (getattr(c, "who", None), getattr(c, "actor", None))]


def test_they_go_round_a_wall_to_strike():
    walls = {"walls": [[5, 0, 5, 9]]}
    fight = fight_of([at(BRAWLER, 4, 0)], [at(STATUE, 5, 0)], map=walls)
    run, walk, blow = commands_of(fight)[:3]
    # Down 9 squares, across one and up 7 is 17 yards. Speed 11 runs there, and strikes next turn.
    assert (run.runs, run.to.real, run.to.imag) == (True, 5, 2)
    assert (walk.action, blow.action) == ("unarmed", "unarmed")


def test_they_open_a_door_on_their_way_and_shoot_through_it():
    fight = fight_of([at(GUNMAN, 1, 4)], [at(STATUE, 9, 4)], map=DIVIDED)
    walk, door, shot = commands_of(fight)[:3]
    assert (walk, door, shot.action) == (Move(0, 4 + 4j), SetDoor(0, True, 0), "shoot")


@pytest.mark.parametrize("play", [by_tables, by_steps])
def test_a_wall_with_no_way_round_makes_a_draw(play):
    fight = fight_of([at(GUNMAN, 1, 4)], [at(GUNMAN, 9, 4)], map={"walls": [[5, 0, 5, 11]]})
    found = play(fight, 1, generator(1))
    assert (found["wins"], found["taken"]) == ([0, 0], [[0, 0], [0, 0]])


def test_they_attack_someone_in_sight_before_the_first_listed():
    fight = fight_of([at(GUNMAN, 1, 1)], [at(STATUE, 6, 1), at(STATUE, 1, 9)], map=DIVIDED)
    assert commands_of(fight, count=4)[0].targets == (2,)


@pytest.mark.parametrize(("enemy", "moves"), [(GUNMAN, [Move(0, 2 + 5j)]), (STATUE, [])])
def test_a_shooter_takes_the_best_cover_from_a_gun_and_stays_there(enemy, moves):
    crates = {"obstacles": [[3, 2, 1, 1, 1, None], [3, 5, 1, 1, 3, None]]}
    fight = fight_of([at(GUNMAN, 1, 3)], [at(enemy, 14, 5)], map=crates)
    assert [each for each in commands_of(fight, count=12) if isinstance(each, Move)] == moves


def test_wounds_slow_a_classic_fighter():
    mauled = classic(3, 3, 3, 3, "unarmed", wounds={"normal": 5})
    fight = fight_of([at(mauled, 0, 0)], [at(mauled, 15, 0)], system="storyteller", map={})
    assert commands_of(fight, count=3)[0] == Move(0, 3 + 0j)


def test_in_the_foregone_trail_they_move_only_to_get_someone_in_sight():
    sides = [at(thrower("mid", ROCK), 4, 0)], [at(thrower("mid", ROCK), 5, 0)]
    fight = fight_of(*sides, system="foregone", map={"walls": [[5, 0, 5, 2]]})
    kinds = [type(each) for each in commands_of(fight)]
    assert (kinds[0], kinds[-1]) == (Move, TakeAction)
    assert why_too_rich(fight) == "walls or obstacles stand between them"


def random_grid(rng):
    def line():
        x, y = rng.randrange(16), rng.randrange(11)
        return x, y, x + rng.choice([0, 0, 2.5, -3]), y + rng.randint(1, 4)

    walls = (*(Wall(*line()) for _ in range(10)), Wall(0, 2, 2, 0))
    doors = tuple(Door(*line(), rng.random() < 0.5) for _ in range(4))
    obstacles = (Obstacle(rng.randrange(16), rng.randrange(11), 2, 1, n % 3 + 1) for n in range(8))
    return Grid(layout=Layout(walls, doors, tuple(obstacles)))


def test_routes_agree_with_the_ground_on_sight_cover_and_ways():
    rng = Random(1)
    grid = random_grid(rng)
    routes, unbarred = routes_of(grid), replace(grid, layout=grid.layout._replace(doors=()))
    starts, ends = np.array(
        [rng.choices(range(16 * 11), k=600), rng.choices(range(0, 176, 22), k=600)]
    )
    seen = routes.sees(starts, ends, shut_doors(grid), 0 * starts)
    cover = routes.cover(ends, starts)
    for n, way in enumerate(routes.to_go(starts, ends)):
        start, end = map(complex, routes.places[[starts[n], ends[n]]])
        assert seen[n] == grid.in_sight(start, end)
        obstacle, found = grid.obstacle_between(end, start), routes.covers[cover[n]]
        assert (found and found.grade) == (obstacle and obstacle.grade)
        path = unbarred.path(end, start)
        assert way == NO_WAY if path is None else path.length - 1 <= way / 2 < 1.3 * path.length + 2


@pytest.mark.parametrize("system", ["nwod", "storyteller"])
def test_no_move_needs_the_gm_to_overrule_the_rules(system):
    rng, make = Random(system), pool if system == "nwod" else classic
    gun = {"ranges": [2, 4, 8]} if system == "nwod" else {"range": 4}
    fighters = [make(1, 1, 2, 2, "unarmed"), make(1, 1, 2, 2, "shoot", gun, conditions=["prone"])]
    moves = 0
    for _ in range(4):
        sides = [[at(f, rng.randrange(16), rng.randrange(11)) for f in fighters] for _ in range(2)]
        fight = replace(fight_of(*sides, system=system, map={}), grid=random_grid(rng))
        for command, events in played(fight, 25):
            moves += isinstance(command, Move)
            said = [n.text for event in events for n in event.news if isinstance(n, Notice)]
            assert OVERRULED not in said
    assert moves > 10


def test_an_explosive_goes_where_it_catches_most_enemies_and_no_friend():
    crowd = [at(STATUE, 12, y) for y in (0, 1, 2)] + [at(STATUE, 12, 9), at(STATUE, 13, 9)]

    def aim(*friends):
        throw = commands_of(fight_of([at(BOMBER, 4, 5), *friends], crowd, map={}), count=3)[0]
        return throw.action, throw.options["row"] - 1

    assert aim() in [("throw_at", row) for row in (0, 1, 2)]
    assert aim(at(STATUE, 11, 1)) == ("throw_at", 9)


def test_an_explosive_is_kept_when_it_would_catch_them_or_a_gun_does_better():
    assert commands_of(fight_of([BOMBER], [STATUE], distance=2), count=3)[0].action == "unarmed"
    squib = GUNMAN | {"firearms": 5, "explosives": [GRENADE | {"damage": 1}]}
    assert commands_of(fight_of([squib], [STATUE], distance=9), count=3)[0].action == "shoot"


@pytest.mark.parametrize("on_a_map", [True, False])
def test_a_live_one_is_thrown_back(on_a_map):
    other = BOMBER | {"explosives": []}
    if on_a_map:
        fight = fight_of([at(BOMBER, 1, 1)], [at(other, 9, 1)], map={})
    else:
        fight = fight_of([BOMBER], [other], distance=8)
    pick_up, throw = commands_of(fight, who=1, count=6)[:2]
    assert (type(pick_up), throw.action, throw.stack) == (PickUp, "throw_at", pick_up.stack)


def test_a_blast_counts_as_damage_and_the_explosive_as_used():
    molotov = BOMBER | {"action": "throw", "item": GRENADE | {"fuse": False}, "explosives": []}
    fight = fight_of([molotov], [STATUE, STATUE], distance=8)
    found = by_steps(fight, 1, generator(1))
    assert found["dealt"][0][0] == found["taken"][1][0] + found["taken"][2][0] >= 20
    assert unused(fight) == []
    assert why_too_rich(fight) == "a blast can catch several people"


def moves_in_holds(fight, who):
    actions = (each for each in commands_of(fight, who, count=24) if isinstance(each, TakeAction))
    return [each.options.get("move", each.action) for each in actions]


@pytest.mark.parametrize("system", ["nwod", "chronicles", "storyteller", "v20"])
def test_the_tactic_grabs_and_pins_and_then_hurts(system):
    strong, weak = ({"strength": n, "brawl": n, "stamina": 5, "action": "unarmed"} for n in (4, 1))
    fight = fight_of([strong], [weak], system=system, tactics=({"grab": "pin"}, {}))
    own = moves_in_holds(fight, 0)
    assert own[0] == "grab"
    assert own.index("pin") < min(own.index(each) for each in {"damage", "unarmed"} & set(own))
    assert why_too_rich(fight) == "a hold ties two fighters together"


def test_someone_held_breaks_free_unless_they_can_hurt_the_holder():
    def answer_of(victim):
        holder = pool(5, 1, 1, 5, "unarmed", brawl=5)
        return moves_in_holds(fight_of([holder], [victim], tactics=({"grab": "damage"}, {})), 1)[0]

    assert answer_of(pool(1, 1, 1, 5, "unarmed", brawl=1)) == "break_free"
    assert answer_of(pool(4, 1, 1, 5, "melee", {"damage": 2})) == "melee"


def test_a_described_map_survives_a_snapshot():
    fight = fight_of([at(BOMBER, 1, 4)], [at(STATUE, 9, 4)], map=DIVIDED | {"scale": 2})
    assert load_fight(dump_fight(fight)).start() == fight.start()
    assert fight.places == (1 + 4j, 9 + 4j)


@pytest.mark.parametrize(
    ("fighter", "more", "key"),
    [
        (BRAWLER, {"map": {}}, "sides[0][0].place"),
        (at(BRAWLER, 16, 0), {"map": {}}, "sides[0][0].place[0]"),
        (at(BRAWLER, 0, 0), {}, "sides[0][0].place"),
        (at(BRAWLER, 0, 0), {"map": {}, "distance": 3}, "distance"),
        (at(BRAWLER, 0, 0), {"map": {"columns": 61}}, "map.columns"),
        (at(BRAWLER, 0, 0), {"map": {"walls": [[1, 2]]}}, "map.walls[0]"),
        (BRAWLER | {"explosives": [{"damage": 2}]}, {}, "sides[0][0].explosives[0].blast"),
    ],
)
def test_a_mistake_is_reported_by_its_key(fighter, more, key):
    with pytest.raises(InputError) as caught:
        answer({"system": "nwod", "sides": [[fighter], [fighter]]} | more)
    assert caught.value.key == key


def with_a_live_one(fight, spot, blast=3, lit_by=1):
    """It was lit this round, so it bursts in the next, as the turn of `lit_by` starts."""
    gear = fight.system.item_kind("weapon").gear("Grenade", GRENADE | {"blast": blast})
    fight = fight.changing(lambda n, each: [replace(each, key=n)])
    return replace(fight, fuses=(Burning(gear, lit_by, 0, Nearby(0, 2), spot),))


def first_go(fight):
    commands = (each.command for each in played(fight, 8))
    return list(takewhile(lambda each: not isinstance(each, EndTurn), islice(commands, 1, None)))


def test_they_shoot_and_then_step_out_of_a_blast():
    fight = fight_of([at(GUNMAN, 4, 5)], [at(STATUE, 15, 5)], map={})
    shot, move = first_go(with_a_live_one(fight, 6 + 5j))
    assert (shot.action, move) == ("shoot", Move(0, 2 + 5j))


def test_a_wall_is_as_good_as_distance_against_a_blast():
    fight = fight_of([at(GUNMAN, 4, 5)], [at(STATUE, 15, 5)], map={"walls": [[5, 6, 5, 11]]})
    _, move = first_go(with_a_live_one(fight, 7 + 7j, blast=30))
    assert move.to in (4 + 6j, 3 + 5j)


def test_on_open_ground_they_step_straight_away_from_a_blast():
    fight = replace(fight_of([at(GUNMAN, 4, 5)], [at(STATUE, 15, 5)], map={}), grid=None)
    assert first_go(with_a_live_one(fight, 4 + 7j))[-1] == Move(0, 4 + 3j)


def test_they_give_up_their_action_to_outrun_a_blast():
    fight = fight_of([at(GUNMAN, 10, 5)], [at(STATUE, 0, 5)], map={"columns": 40})
    # Speed 10 walks to 12 yards from it, and runs to 22.
    (run,) = first_go(with_a_live_one(fight, 8 + 5j, blast=15))
    assert run.runs
    assert abs(run.to - (8 + 5j)) > 15


def test_they_do_not_walk_into_a_blast():
    fight = fight_of([at(BRAWLER, 1, 5)], [at(STATUE, 9, 5)], map={})
    (move,) = first_go(with_a_live_one(fight, 9 + 5j))
    assert round(abs(move.to - (9 + 5j))) == 4


@pytest.mark.parametrize("lit_by", [1, 99])
def test_a_burning_fuse_survives_a_snapshot_and_bursts(lit_by):
    fight = fight_of([at(STATUE, 1, 1)], [at(STATUE, 15, 5)], map={"scale": 2})
    fight = load_fight(dump_fight(with_a_live_one(fight, 4 + 2j, lit_by=lit_by)))
    assert why_too_rich(fight) == "a blast can catch several people"
    news = [n for each in played(fight, 6) for event in each.events for n in event.news]
    assert [[hit.who for hit in n.hits] for n in news if isinstance(n, Burst)] == [[0]]


def test_a_hold_goes_on_across_any_distance_unless_a_what_if_removes_one_of_the_two():
    fight = fight_of([BRAWLER], [STATUE | {"conditions": []}, GUNMAN], distance=30)
    fight = fight.changing(lambda n, each: [replace(each, key=10 + n)])
    fight = load_fight(dump_fight(replace(fight, holds=(Hold(10, 12, held_is_pinned=True),))))
    assert why_too_rich(fight) == "a hold ties two fighters together"
    assert commands_of(fight)[0].targets == (2,)
    assert moves_in_holds(fight, 2)[0] == "break_free"
    without = fight.changing(lambda n, each: [each] * (n != 2))
    assert without.start()[0].combatants[0].holds is None


def test_the_best_move_is_a_grab_only_if_the_hold_does_more_harm():
    def opening(target):
        fighter = {"strength": 4, "brawl": 4, "action": "unarmed"}
        return moves_in_holds(fight_of([fighter], [target], tactics=({"grab": "best"}, {})), 0)[0]

    # Of 8 dice a punch keeps 3 against Defense 5, and a grapple 7 against Strength 1.
    assert opening({"strength": 1, "dexterity": 5, "wits": 5, "action": "unarmed"}) == "grab"
    assert opening({"strength": 4, "dexterity": 2, "wits": 2, "action": "unarmed"}) == "unarmed"
