"""One attack made again and again: how many until the target is down?"""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from rules.actions import Action, Attempt
from rules.aftermath import after
from rules.effects import Role
from rules.odds import exact_odds
from rules.simulation.lookup import Column, Index, Lottery
from rules.simulation.state import Kit, State
from rules.simulation.tactics import Tactics
from rules.simulation.tally import Tally
from rules.system import RuleSystem

MOST_ATTACKS = 100
ASSUMPTIONS = (
    "Each attack is the one in the form, in a turn of its own, at the first target.",
    "The attacker never tires and never runs out. The target never fights back, moves or heals.",
    f"Counting stops at {MOST_ATTACKS} attacks.",
)


def tally_repeats(
    system: RuleSystem,
    action: Action,
    attempt: Attempt[Any, Any],
    count: int,
    rng: np.random.Generator,
) -> Tally:
    """Entry n of `attacks` counts the trials that took n; the last, those that took more."""
    kit = Kit(system, attempt.house, attempt.targets[0], (), Tactics())
    states: Index[State] = Index()
    lottery = Lottery()
    odds = {}

    def attack(number: int) -> int:
        target = states[number].figure
        chain = action.plan(replace(attempt, targets=(target, *attempt.targets[1:]))).parts[0]
        if chain not in odds:
            odds[chain] = exact_odds(chain)
        chances: dict[int, float] = defaultdict(float)
        for outcome, chance in odds[chain].outcomes.items():
            struck = after(system, target, Role.TARGET, outcome.effects, attempt.house)
            chances[states.number(kit.state(system.turns.new_turn(struck)))] += chance
        return lottery.add(list(chances), list(chances.values()))

    tickets = Column(states, attack)
    down = Column(states, lambda n: system.health.status(states[n].figure).standing.down, np.int8)
    trials = np.full(count, states.number(kit.state(kit.figure)), np.int32)
    attacks = []
    for _ in range(MOST_ATTACKS + 1):
        standing = trials[down(trials) == 0]
        attacks.append(len(trials) - len(standing))
        trials = lottery.draw(tickets(standing), rng)
    return {"fights": count, "attacks": [*attacks, len(trials)]}
