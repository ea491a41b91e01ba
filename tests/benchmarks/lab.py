"""The odds lab from the outside: click to chart, one worker and two, memory, and pages meanwhile.

The fight is four against four, under the lab's usual tactics. Times are by the clock, over HTTP.
"""

import re
import statistics
import tempfile
import time
from pathlib import Path

from rules import registry
from tests.services.install import Install
from tests.services.lab import Lab

POLL = 0.3
"""As often as the page asks."""


def seconds(lab, start, meanwhile=lambda: time.sleep(POLL)):
    began = time.perf_counter()
    run = start()
    while lab.done(run) is not None:
        meanwhile()
    elapsed = time.perf_counter() - began
    assert "<figure" in lab.page(run)
    return elapsed


def peak_megabytes(site):
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in site.worker_ids())
    return max(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) for status in statuses) // 1024


def page_times(lab):
    """The encounter's page, asked for over and over during a large run."""
    times = []

    def load():
        began = time.perf_counter()
        assert lab.gm.get(lab.table).status == 200
        times.append(1000 * (time.perf_counter() - began))
        time.sleep(0.1)

    for _ in range(20):
        load()
    idle = statistics.median(times)
    times.clear()
    seconds(lab, lambda: lab.fight(1_000_000), load)
    return f"{idle:.0f} ms idle; {statistics.median(times):.0f} ms, at worst {max(times):.0f}"


def measure(workers):
    with tempfile.TemporaryDirectory() as folder, Install(Path(folder, "home")) as install:
        site = install.serve(workers=workers)
        site.wait_for_worker()
        labs = {system: Lab(install, site, system) for system in registry.systems()}
        print(f"With {workers} worker(s):")
        for system, lab in labs.items():
            print(f"  {system}, 100,000 fights, cold: {seconds(lab, lab.fight_encounter):.2f} s")
        lab = labs["nwod"]
        for fights in (100_000, 100_000, 500_000, 1_000_000):
            took = seconds(lab, lambda lab=lab, fights=fights: lab.fight(fights))
            print(f"  nwod melee, {fights:,} fights: {took:.2f} s, {fights / took:,.0f} a second")
        print(f"  the table's page: {page_times(lab)} during a run")
        print(f"  a worker's peak memory: {peak_megabytes(site)} MB")


if __name__ == "__main__":
    measure(workers=1)
    measure(workers=2)
