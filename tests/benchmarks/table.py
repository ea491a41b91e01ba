"""Time the live table with 12 combatants and 10,000 log entries, in every system.

    python -m tests.benchmarks.table [SYSTEM ...]

Each figure is the server's time for one request through all its middleware, on the product's own
SQLite settings. "Whole page" adds up the page and every fragment that it loads. CPU time is given
too, since on a busy machine it is the steadier of the two.
"""

import sys
from collections import defaultdict
from html.parser import HTMLParser
from time import perf_counter, process_time

from tests.benchmarks.timing import report

COMBATANTS, ENTRIES, RUNS, WARM_UP = 12, 10_000, 60, 3
GOALS_MS = {"Odds preview": 50, "Action": 100, "Page": 100, "Whole page": 100, "Next turn": 100}
HTMX = {"HX-Request": "true"}


class Fields(HTMLParser):
    """What a browser would send for the form in some HTML, as far as the server needs it."""

    def __init__(self, html):
        super().__init__()
        self.values = {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        ticked = given.get("type") not in ("radio", "checkbox") or "checked" in given
        if tag == "input" and ticked and given.get("name") != "token":
            self.values[given["name"]] = given.get("value", "")


def set_the_table(system_key):
    from campaign.accounts.models import User
    from campaign.encounters import roster
    from campaign.encounters.models import Side
    from campaign.transfer.sample import set_up_sample
    from tests import steps

    viewer, first = set_up_sample(User.objects.create_user(f"gm-{system_key}"), system_key)
    heroes = viewer.campaign.characters.filter(is_npc=False)
    foe = viewer.campaign.characters.filter(is_npc=True).first()
    arrivals = [roster.Arrival(each) for each in heroes]
    arrivals.append(roster.Arrival(foe, Side.FOES, copies=COMBATANTS - len(arrivals)))
    encounter = roster.create_encounter(viewer, "Benchmark", arrivals)
    steps.begin(viewer, encounter)
    return viewer, encounter, first


def measure(system_key):
    from django.test import Client
    from django.urls import reverse

    from campaign.journal.operations import last_undoable, undo
    from rules.fight.turns import turn_order
    from tests import steps
    from tests.long_log import repeat_in_the_log

    viewer, encounter, first = set_the_table(system_key)
    client, times = Client(SERVER_NAME="localhost"), defaultdict(list)
    client.force_login(viewer.user)
    ids = [viewer.campaign.pk, encounter.pk]
    panel = reverse("actions:panel", args=ids)
    picks = {key: first[key] for key in ("actor", "holding", "action")}

    def timed(name, send, path, data=None, headers=HTMX):
        wall, cpu = perf_counter(), process_time()
        response = send(path, data, headers=headers)
        times[name].append((perf_counter() - wall, process_time() - cpu))
        assert response.status_code in (200, 204), response.text
        return response.text

    def load_the_page():
        timed("Page", client.get, encounter.get_absolute_url(), headers={})
        form = Fields(timed("Action form", client.get, panel, picks)).values
        timed("Last action", client.get, reverse("actions:latest", args=ids))
        timed("Prompts", client.get, reverse("actions:prompts", args=ids[:1]))
        recent = reverse("journal:recent", args=ids[:1])
        timed("Log", client.get, recent, {"scene": encounter.pk, "limit": 6})
        parts = [
            times[name][-1] for name in ("Page", "Action form", "Last action", "Prompts", "Log")
        ]
        times["Whole page"].append(tuple(map(sum, zip(*parts, strict=True))))
        return form | {"actor": picks["actor"]}

    for run in range(WARM_UP + RUNS):
        start = last_undoable(viewer, encounter.pk)
        form = load_the_page() | {"distance": 1 + run % 3, "modifier": run % 5}
        form.pop("basis", None)
        timed("Odds preview", client.get, reverse("actions:preview", args=ids[:1]), form)
        timed("Action", client.post, panel, form | {"overrule": "yes", "token": f"run-{run}"})
        state = steps.stored(encounter).state
        has_cards = turn_order(state).next_phase(state)
        step = reverse("encounters:turn_up" if has_cards else "encounters:next", args=ids)
        timed("Next turn", client.post, step, {"moment": steps.moment(encounter)})
        for name in ("board", "map"):
            timed(name.title(), client.get, reverse(f"encounters:{name}", args=ids))
        load_the_page()
        action = viewer.campaign.acts.latest("id").entry
        while (entry := last_undoable(viewer, encounter.pk)) != start:
            undo(viewer, entry)
        for act in viewer.campaign.acts.open():  # A bet waits again once its cards are undone.
            client.post(reverse("actions:take_back", args=[ids[0], act.pk]), headers=HTMX)
        if run == 0:
            action.refresh_from_db()
            action.undone_by = None
            repeat_in_the_log(action, ENTRIES)
        if run < WARM_UP:
            times.clear()
    return times


if __name__ == "__main__":
    sys.exit(report(measure, GOALS_MS))
