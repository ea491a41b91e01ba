"""Time the odds of a melee in The Foregone Trail, with cold caches.

python -m tests.benchmarks.melee
"""

import sys

from rules.cards import poker
from rules.odds import exact_odds
from rules.scenarios import read_scenario
from tests.benchmarks.odds import timed

LIMIT_MS = 100
FLOP = ["Ah", "9c", "7d"]
LONGEST = {"action": "melee", "actor": {"melee": "expert"}, "item": {"reach": 3}}
QUESTIONS = {
    "Fists, no card known": {},
    "Six cards against three, four packs": LONGEST
    | {"target": {"melee": "expert"}, "house_rules": {"packs": 4}},
    "Exact: one card each, after the Flop": {"situation": {"hand": ["As"], "shared_cards": FLOP}},
    "Exact: six against one, after the Flop": LONGEST
    | {"situation": {"hand": ["As", "Kd", "2c", "3c", "9h", "8h"], "shared_cards": FLOP}},
}


def main():
    clears, slowest = [poker.chances.cache_clear], 0
    for name, question in QUESTIONS.items():
        given = read_scenario({"system": "foregone", "action": "unarmed"} | question)
        took = 1e3 * timed(lambda s=given: exact_odds(s.action.plan(s.attempt).parts[0]), clears)
        slowest = max(slowest, took)
        print(f"{name:42}{took:6.1f} ms")
    if slowest > LIMIT_MS:
        sys.exit(f"The limit is {LIMIT_MS} ms.")


if __name__ == "__main__":
    main()
