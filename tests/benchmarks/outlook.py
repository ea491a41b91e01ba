"""Time the chance to win, with 10 against 10 on a 60 by 60 map with 300 walls.

    python -m tests.benchmarks.outlook [--cpu] [SYSTEM ...]

Each game is timed with no explosives, and then with two for every NPC, first of a kind that
has a fuse and then of one that bursts at once, if the game has that.

It is timed from the end of a turn until a real worker process has stored its first fights.
Between turns the NPCs play themselves, which is timed too. On a busy machine, `--cpu` does the
worker's part in this process and counts CPU time.
"""

import subprocess
import sys
import time
from itertools import starmap
from statistics import median

from tests.benchmarks.ground import COMBATANTS, set_the_table
from tests.benchmarks.timing import chosen_systems, new_install

TURNS, GOAL_S, PATIENCE_S = 6, 2, 60
IN_THIS_PROCESS = "--cpu" in sys.argv
clock = time.process_time if IN_THIS_PROCESS else time.perf_counter


def explosives(system):
    bombs = [each for each in system.catalogue if each.stats.get("blast")]
    kinds = ([each for each in bombs if each.stats.get("fuse", False) is f] for f in (True, False))
    return [each[0] for each in kinds if each]


def hand_out(encounter, bomb):
    from campaign.characters.inventory import add_holding
    from campaign.characters.models import Holding

    names = [each.name for each in encounter.campaign.system.catalogue if each.stats.get("blast")]
    Holding.objects.filter(campaign=encounter.campaign, item__name__in=names).delete()
    for each in encounter.combatants.filter(character__is_npc=True) if bomb else ():
        add_holding(each.character, name=bomb.name, kind=bomb.kind, stats=bomb.stats, quantity=2)


def measure(system_key, bomb):
    from campaign.actions.playing import perform
    from campaign.encounters.autoplay import play_npcs
    from campaign.odds.outlook import working
    from rules.fight.commands import Cancel, EndTurn, TurnUp
    from rules.fight.turns import turn_order
    from rules.simulation.autoplay import npcs_to_play
    from tests import steps

    viewer, encounter, _ = set_the_table(system_key)
    turncoats = encounter.combatants.values_list("pk", flat=True)[: COMBATANTS // 2]
    encounter.combatants.filter(pk__in=list(turncoats)).update(side=1)
    hand_out(encounter, bomb)
    waits, fights, plays = [], [], []
    for _ in range(TURNS):
        before, start = steps.moment(encounter), clock()
        if npcs_to_play(steps.stored(encounter).state):
            play_npcs(viewer, encounter.pk, before)
            plays.append(clock() - start)
        if steps.moment(encounter) == before:
            for act in viewer.campaign.acts.open().exclude(awaited=None):
                perform(viewer, encounter.pk, Cancel(act.pk))
            state = steps.stored(encounter).state
            has_cards = turn_order(state).next_phase(state)
            perform(viewer, encounter.pk, TurnUp() if has_cards else EndTurn())
        start = clock()
        if IN_THIS_PROCESS:
            working.work()
        while not (point := encounter.outlooks.latest("id")).fights:
            assert not point.problem, point.problem
            assert clock() < start + PATIENCE_S, "No worker answered."
            time.sleep(0.02)
        waits.append(clock() - start)
        fights.append(point.fights)
    encounter.outlooks.all().delete()
    print(
        f"{system_key:<12}{bomb.name if bomb else 'No explosives':<22}"
        f" median {median(waits):.2f} s, longest {max(waits):.2f} s,"
        f" {min(fights)} to {max(fights)} fights; a tap on Play, median {median(plays):.2f} s"
    )
    return max(waits)


def main():
    with new_install():
        from campaign.broker import worker_alive
        from rules.registry import system

        cases = [
            (key, each) for key in chosen_systems() for each in (None, *explosives(system(key)))
        ]
        if IN_THIS_PROCESS:
            return int(max(starmap(measure, cases)) > GOAL_S)
        with subprocess.Popen([sys.executable, "manage.py", "worker"]) as worker:
            try:
                while not worker_alive() and worker.poll() is None:
                    time.sleep(0.1)
                longest = max(starmap(measure, cases))
            finally:
                worker.terminate()
    return int(longest > GOAL_S)


if __name__ == "__main__":
    sys.exit(main())
