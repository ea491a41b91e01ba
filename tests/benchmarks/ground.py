"""Time moves and actions with 20 combatants on a 60 by 60 map with 300 walls.

    python -m tests.benchmarks.ground [SYSTEM ...]

Requests are timed as in `table`. A "cold" move is the first that a process sees of a map.
"""

import sys
from collections import defaultdict
from itertools import product
from random import Random
from time import perf_counter, process_time

from rules.fight import paths
from rules.fight.ground import Grid
from rules.fight.layout import Door, Layout, Obstacle, Wall
from rules.fight.terrain import terrain_of
from tests.benchmarks.table import HTMX, Fields
from tests.benchmarks.timing import report

COMBATANTS, SIDE, WALLS, RUNS, WARM_UP = 20, 60, 300, 40, 3
GOALS_MS = dict.fromkeys(("Move, cold", "Move", "Action form", "Action"), 100)
SQUARES = [complex(x, y) for x, y in product(range(SIDE), repeat=2)]


def large_map():
    """Walls of up to 6 squares, a third of them slanting, with 20 doors and 60 obstacles."""
    rng = Random(1)

    def wall():
        x, y, length = rng.randrange(SIDE), rng.randrange(SIDE), rng.randint(1, 6)
        across, down = rng.choice([(length, 0), (0, length), (length * 0.6, length * 0.8)])
        return Wall(x, y, x + across, y + down)

    layout = Layout(
        tuple(wall() for _ in range(WALLS)),
        tuple(Door(*wall()) for _ in range(20)),
        tuple(Obstacle(*rng.choices(range(SIDE), k=2), grade=n % 3 + 1) for n in range(60)),
    )
    return Grid(SIDE, SIDE, layout=layout)


def forget_maps():
    terrain_of.cache_clear()
    paths.blocked_legs.cache_clear()


def time_the_geometry():
    rng, grid = Random(2), large_map()
    pairs = [rng.sample(SQUARES, 2) for _ in range(200)]
    for name, ask in (("Sight line", grid.in_sight), ("Path", grid.path)):
        for when in ("new", "repeated"):
            start = process_time()
            for pair in pairs:
                ask(*pair)
            print(f"{name}, {when}: {1e6 * (process_time() - start) / len(pairs):,.1f} µs")


def set_the_table(system_key):
    from campaign.accounts.models import User
    from campaign.actions.playing import perform
    from campaign.encounters import roster
    from campaign.encounters.models import Side
    from campaign.transfer.sample import set_up_sample
    from rules.fight.commands import Move, SetMap, StepIn
    from rules.fight.turns import turn_order
    from tests import steps

    gm, _ = User.objects.get_or_create(username=f"gm-{system_key}")
    viewer, first = set_up_sample(gm, system_key)
    if hasattr(viewer.campaign.house, "packs"):
        viewer.campaign.house_rules |= {"packs": 2}  # One is too few for 20 hands.
        viewer.campaign.save()
    characters = viewer.campaign.characters
    arrivals = [roster.Arrival(each) for each in characters.filter(is_npc=False)]
    foe = characters.filter(is_npc=True).first()
    arrivals.append(roster.Arrival(foe, Side.FOES, copies=COMBATANTS - len(arrivals)))
    encounter = roster.create_encounter(viewer, "Benchmark", arrivals)
    perform(viewer, encounter.pk, SetMap(grid := large_map()))
    squares = Random(3).sample(list(grid.within(30 + 30j, 15)), COMBATANTS)
    for each, square in zip(steps.stored(encounter).state.present, squares, strict=True):
        perform(viewer, encounter.pk, Move(each.id, square))
    steps.begin(viewer, encounter)
    if turn_order(steps.stored(encounter).state).has_initiative:
        perform(viewer, encounter.pk, StepIn(int(first["actor"])))
    return viewer, encounter, first


def measure(system_key):
    from django.test import Client
    from django.urls import reverse

    from campaign.journal.operations import last_undoable, undo
    from rules.fight.commands import TakeAction
    from rules.fight.view.ground import hit_chances, move_range
    from rules.fight.view.seat import GM
    from tests import steps

    viewer, encounter, first = set_the_table(system_key)
    client, times, rng = Client(SERVER_NAME="localhost"), defaultdict(list), Random(4)
    client.force_login(viewer.user)
    ids, actor = [viewer.campaign.pk, encounter.pk], int(first["actor"])
    panel, move = reverse("actions:panel", args=ids), reverse("encounters:move", args=ids)
    picks = {key: first[key] for key in ("actor", "holding", "action")}
    attack = TakeAction(actor, first["action"], stack=int(first["holding"]))
    row = encounter.combatants.get(character=actor).pk

    def timed(name, call, *args):
        wall, cpu = perf_counter(), process_time()
        result = call(*args)
        times[name].append((perf_counter() - wall, process_time() - cpu))
        return result

    def post(path, data):
        response = client.post(path, data, headers=HTMX)
        assert response.status_code in (200, 204), response.text

    def move_behind_a_wall(name):
        state = steps.stored(encounter).state
        grid, start = state.ground, state.combatants[actor].place
        to = rng.choice(
            [each for each in rng.sample(SQUARES, 50) if not grid.in_sight(start, each)]
        )
        grid.terrain.paths.search.cache_clear()
        if name != "Move":
            forget_maps()
        timed(
            name,
            post,
            move,
            {"combatant": row, "column": int(to.real) + 1, "row": int(to.imag) + 1},
        )

    for run in range(WARM_UP + RUNS):
        start = last_undoable(viewer, encounter.pk)
        move_behind_a_wall("Move, cold")
        move_behind_a_wall("Move")
        state = steps.stored(encounter).state
        timed("Where to move", move_range, state, actor, GM)
        timed("Chances to hit", hit_chances, state, attack, GM)
        form = Fields(timed("Action form", lambda: client.get(panel, picks, headers=HTMX)).text)
        sent = form.values | {"actor": actor, "overrule": "yes", "token": f"run-{run}", "basis": ""}
        timed("Action", post, panel, sent)
        for act in viewer.campaign.acts.open():
            client.post(reverse("actions:take_back", args=[ids[0], act.pk]), headers=HTMX)
        while (entry := last_undoable(viewer, encounter.pk)) != start:
            undo(viewer, entry)
        if run < WARM_UP:
            times.clear()
    return times


if __name__ == "__main__":
    time_the_geometry()
    sys.exit(report(measure, GOALS_MS))
