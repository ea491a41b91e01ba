"""Time the drawing of the large map of `ground`: 20 combatants, 60 by 60 squares and 300 walls.

    python -m tests.benchmarks.map [SYSTEM ...]

Each figure is the server's time for one request, as in `table`. Before each round of them the actor
is put on a new square, so that nothing which depends on their place has been worked out.
"""

import re
import sys
from collections import defaultdict
from html import unescape
from random import Random
from time import perf_counter, process_time

from tests.benchmarks.ground import set_the_table
from tests.benchmarks.table import HTMX, Fields
from tests.benchmarks.timing import report

RUNS, WARM_UP = 20, 3
GOALS_MS = {"Move": 100, "Action": 100, "Map, shaded odds": 150}


def aim_of(form):
    """What the page passes on from the form to the map."""
    slot = form.partition('class="forecast-slot"')[2]
    keys = ("actor", "targets", "rings", "attack")
    return {key: unescape(re.search(f'data-{key}="([^"]*)"', slot)[1]) for key in keys}


def throw_at_a_square(viewer, actor, first):
    """A grenade, in a game that has one."""
    from campaign.characters.inventory import add_holding
    from campaign.equipment.catalogue import available

    grenade = available(viewer.campaign).filter(name="Fragmentation grenade").first()
    if grenade is None:
        return f"{first['holding']}:relocate"
    return f"{add_holding(viewer.campaign.characters.get(pk=actor), grenade).pk}:throw_at"


def measure(system_key):
    from django.test import Client
    from django.urls import reverse

    from campaign.campaigns.access import writing
    from campaign.journal.operations import last_undoable, undo
    from tests import steps

    viewer, encounter, first = set_the_table(system_key)
    client, times, rng = Client(SERVER_NAME="localhost"), defaultdict(list), Random(4)
    client.force_login(viewer.user)
    ids, actor = [viewer.campaign.pk, encounter.pk], int(first["actor"])
    panel = reverse("actions:panel", args=ids)
    drawing, move = (reverse(f"encounters:{name}", args=ids) for name in ("map", "move"))
    attack = {key: first[key] for key in ("actor", "holding", "action")}
    throw = {"actor": actor, "move": throw_at_a_square(viewer, actor, first), "targets": ""}
    row = encounter.combatants.get(character=actor).pk
    grid = steps.stored(encounter).state.ground
    starts = rng.sample(list(grid.within(30 + 30j, 15)), WARM_UP + RUNS)

    def timed(name, send, path, data=None):
        wall, cpu = perf_counter(), process_time()
        response = send(path, data, headers=HTMX)
        times[name].append((perf_counter() - wall, process_time() - cpu))
        assert response.status_code in (200, 204), response.text
        return response.text

    def cancel_what_waits():
        for act in viewer.campaign.acts.open():
            client.post(reverse("actions:cancel", args=[ids[0], act.pk]), headers=HTMX)

    def near(place, squares):
        around = [each for each in grid.within(place, squares) if each != place]
        square = rng.choice(grid.in_sight_of(place, around))
        return {"column": int(square.real) + 1, "row": int(square.imag) + 1}

    for run, start in enumerate(starts):
        before = last_undoable(viewer, encounter.pk)
        with writing(viewer.campaign):
            encounter.combatants.filter(pk=row).update(x=start.real, y=start.imag)
        timed("Map, first tab", client.get, drawing)
        timed("Map, later tabs", client.get, drawing)
        assert "reach-" in timed("Map, reach", client.get, drawing, {"selected": row})
        form = client.get(panel, throw | near(start, 3), headers=HTMX).text
        assert 'class="shade"' in timed("Map, shaded odds", client.get, drawing, aim_of(form))
        form = client.get(panel, attack, headers=HTMX).text
        assert 'class="odds' in timed("Map, odds to hit", client.get, drawing, aim_of(form))
        sent = Fields(form).values | {"actor": actor, "overrule": "yes", "token": f"run-{run}"}
        timed("Action", client.post, panel, sent)
        cancel_what_waits()
        timed("Move", client.post, move, {"combatant": row} | near(start, 3))
        while (entry := last_undoable(viewer, encounter.pk)) != before:
            undo(viewer, entry)
        cancel_what_waits()  # Undo has brought it back.
        if run < WARM_UP:
            times.clear()
    return times


if __name__ == "__main__":
    sys.exit(report(measure, GOALS_MS))
