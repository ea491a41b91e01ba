"""One attack made again and again: how many until the target is down?"""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from rules.actions import Action, Attempt
from rules.aftermath import after
from rules.effects import Role
from rules.figures import Figure, frozen
from rules.odds import exact_odds
from rules.simulation.lookup import Index, LookupColumn, Sampler
from rules.simulation.tally import Checkpoint, Tally
from rules.system import RuleSystem

MAX_ATTACKS = 100
ASSUMPTIONS = (
    "Each attack is the one in the form, in a turn of its own, at the first target.",
    "The attacker never tires and never runs out. The target never fights back, moves or heals.",
    f"Counting stops at {MAX_ATTACKS} attacks.",
)


def tally_repeats(
    system: RuleSystem,
    action: Action,
    attempt: Attempt[Any, Any],
    count: int,
    rng: np.random.Generator,
    checkpoint: Checkpoint = lambda: None,
) -> Tally:
    """Entry n of `attacks` counts the trials that took n; the last, those that took more."""
    figures: Index[Figure] = Index()
    sampler = Sampler()
    odds = {}

    def attack(number: int) -> int:
        checkpoint()
        target = figures[number]
        chain = action.plan(replace(attempt, targets=(target, *attempt.targets[1:]))).parts[0]
        if chain not in odds:
            odds[chain] = exact_odds(chain)
        chances: dict[int, float] = defaultdict(float)
        for outcome, chance in odds[chain].outcomes.items():
            struck = after(system, target, Role.TARGET, outcome.effects, attempt.house)
            chances[figures.number(frozen(system.turns.new_turn(struck)))] += chance
        return sampler.add(list(chances), list(chances.values()))

    handles = LookupColumn(figures, attack)
    down = LookupColumn(figures, lambda n: system.health.status(figures[n]).standing.down, np.int8)
    trials = np.full(count, figures.number(frozen(attempt.targets[0])), np.int32)
    attacks = []
    for _ in range(MAX_ATTACKS + 1):
        standing = trials[down(trials) == 0]
        attacks.append(len(trials) - len(standing))
        trials = sampler.draw(handles(standing), rng)
    return {"fights": count, "attacks": [*attacks, len(trials)]}
