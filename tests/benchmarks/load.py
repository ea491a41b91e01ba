"""Hold many open tabs on one web process, on loopback, while their fights go on.

    python -m tests.benchmarks.load [--tabs 200] [--seconds 30] [--actions 10] [--database NAME]
                                    [--whole-turns]

Each table has a GM and four players, all with the live table open. An action is what whoever is
up does next: they roll an attack or, having rolled, end their turn. With --whole-turns one action
is both. Every tab at that table refreshes after it. Times are as the tabs see them.
"""

import argparse
import asyncio
import os
import random
import sys
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path
from time import perf_counter, process_time

from tests.benchmarks.databases import DATABASES, installed, percentile
from tests.services.tabs import Tab

SEATS = 5
GOAL_MS = 250
WARM_UP_S = 4
MOST_TABS, MOST_SECONDS, MOST_ACTIONS = 2000, 300, 50


class Evening:
    def __init__(self, port, tables, whole_turns):
        self.whole_turns = whole_turns
        self.times, self.errors = defaultdict(list), Counter()
        self.tables = [
            [Tab(port, table, session, self.observe) for session in table["sessions"]]
            for table in tables
        ]
        self.playing = set()
        self.latest = Counter()
        # Half the tables start in the middle of a turn, so that the load is even.
        self.rolled = set(range(0, len(tables), 2))
        self.tasks = set()

    def observe(self, kind, status, seconds):
        self.times[kind].append(seconds)
        if status not in (200, 204):
            self.errors[f"{kind}: {status}"] += 1

    def start(self, coroutine):
        def finished(task):
            self.tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self.errors[repr(error)] += 1

        task = asyncio.create_task(coroutine)
        self.tasks.add(task)
        task.add_done_callback(finished)

    async def watch(self, tab):
        await asyncio.sleep(random.random())
        while True:
            began = perf_counter()
            if await tab.poll():
                self.start(tab.refresh())
            await asyncio.sleep(1 - (perf_counter() - began))

    async def take_turn(self, number):
        gm, *players = self.tables[number]
        try:
            # Nobody acts before their page shows whose turn it is.
            while any(tab.shown < self.latest[number] for tab in (gm, *players)):
                await asyncio.sleep(0.05)
            tab = next((player for player in players if player.is_up), gm)
            if self.whole_turns or number not in self.rolled:
                await tab.roll()
            if self.whole_turns or number in self.rolled:
                await tab.end_turn()
            self.rolled ^= {number}
            await tab.catch_up()
            self.latest[number] = int(tab.version)
        finally:
            self.playing.discard(number)

    async def act(self, per_second):
        """On a fixed beat, however slowly the server answers."""
        due = perf_counter()
        for number in cycle(range(len(self.tables))):
            if number in self.playing:
                self.errors["A table was still busy with its last turn"] += 1
            else:
                self.playing.add(number)
                self.start(self.take_turn(number))
            due += 1 / per_second
            await asyncio.sleep(due - perf_counter())

    async def play(self, seconds, actions, server_id):
        """Gives the share of a core that the server used, and that these tabs did."""
        tabs = [tab for table in self.tables for tab in table]
        for tab in tabs:
            await tab.open()
        for tab in tabs:
            self.start(self.watch(tab))
        self.start(self.act(actions))
        await asyncio.sleep(WARM_UP_S)
        self.times.clear()
        server, own = cpu_seconds(server_id), process_time()
        await asyncio.sleep(seconds)
        shares = (cpu_seconds(server_id) - server) / seconds, (process_time() - own) / seconds
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        for tab in tabs:
            tab.http.close()
        return shares


def cpu_seconds(process_id):
    stat = Path(f"/proc/{process_id}/stat")
    ticks = stat.read_text().rpartition(")")[2].split()[11:13] if stat.exists() else ["nan"]
    return sum(map(float, ticks)) / os.sysconf("SC_CLK_TCK")


def measure(database, options):
    with installed(database) as install:
        tables = install.call("tests.services.stage.set_tables", options.tabs // SEATS)
        site = install.web()
        evening = Evening(site.port, tables, options.whole_turns)
        server, own = asyncio.run(evening.play(options.seconds, options.actions, site.process.pid))
        evening.errors["Tracebacks"] += site.process.output.count("Traceback")
    errors = +evening.errors
    print(f"\n{database}: {len(tables) * SEATS} tabs at {len(tables)} tables, {options.seconds} s")
    print(f"  {'':<10}{'a second':>10}{'p50 ms':>8}{'p95 ms':>8}{'p99 ms':>8}")
    rows = dict(sorted(evening.times.items()))
    rows["All"] = [seconds for times in rows.values() for seconds in times]
    for kind, times in rows.items():
        figures = "".join(f"{percentile(times, n):8.0f}" for n in (50, 95, 99))
        print(f"  {kind:<10}{len(times) / options.seconds:10.1f}{figures}")
    print(f"  CPU: web {server:.0%}, tabs {own:.0%}. Errors: {dict(errors) or 'none'}")
    return not errors and all(percentile(times, 95) < GOAL_MS for times in rows.values())


def between(least, most):
    def number(text):
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    return number


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tabs", type=between(SEATS, MOST_TABS), default=200)
    parser.add_argument("--seconds", type=between(1, MOST_SECONDS), default=25)
    parser.add_argument("--actions", type=between(1, MOST_ACTIONS), default=10, help="a second")
    parser.add_argument("--database", choices=DATABASES)
    parser.add_argument("--whole-turns", action="store_true")
    options = parser.parse_args()
    met = [measure(each, options) for each in DATABASES if options.database in (None, each)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
