"""An extended action: rolls whose successes add up towards a goal."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from rules.actions import Attempt
from rules.chain import Outcome
from rules.dice import FUMBLE, Roll
from rules.odds import Odds

MAX_GOAL = 999
MAX_ROLLS = 200
"""The highest limit, and how far ahead the chances are worked out when there is none."""
MILESTONES = (0.5, 0.9)


@dataclass(frozen=True)
class ExtendedRules:
    rolls_allowed: Callable[[Attempt[Any, Any]], int] | None = None
    """`None` if there is no limit."""
    fumble_loses_all: bool = False

    def limit(self, attempt: Attempt[Any, Any]) -> int | None:
        if self.rolls_allowed is None:
            return None
        return min(MAX_ROLLS, max(1, self.rolls_allowed(attempt)))


class Extended(NamedTuple):
    """An extended action, and how far it has come."""

    goal: int
    limit: int | None = None
    """The most rolls that it may take."""
    interval: str = ""
    """How long each roll takes, in the table's own words."""
    name: str = ""
    successes: int = 0
    rolls: int = 0
    id: int | None = None
    """For whoever stores it. `None` until its first roll has begun."""

    @property
    def is_done(self) -> bool:
        return self.successes >= self.goal

    @property
    def rolls_left(self) -> int | None:
        return None if self.limit is None else max(0, self.limit - self.rolls)

    @property
    def is_over(self) -> bool:
        return self.is_done or self.rolls_left == 0

    def after(self, score: int, rules: ExtendedRules | None) -> "Extended":
        """With one more roll. Once it is over, no roll counts."""
        if self.is_over:
            return self
        is_lost = score == FUMBLE and rules is not None and rules.fumble_loses_all
        successes = 0 if is_lost else self.successes + max(0, score)
        return self._replace(successes=successes, rolls=self.rolls + 1)


def score_of(outcome: Outcome) -> int:
    return FUMBLE if outcome.fumble else outcome.successes


class Within(NamedTuple):
    rolls: int
    chance: float


class Prospects(NamedTuple):
    within: tuple[Within, ...]
    """The chance of finishing in the rolls left, or with no limit in a few telling numbers."""
    before_a_fumble: float | None = None
    """With no limit, where a fumble loses all: the chance of finishing before one comes up."""
    fumble_name: str = ""


def prospects(
    extended: Extended, rules: ExtendedRules | None, first: Odds, later: Odds
) -> Prospects:
    """The exact chances of an action that is not over. Only its next roll has the odds `first`."""
    loses_all = rules is not None and rules.fumble_loses_all
    left = extended.rolls_left
    chances = islice(_finishing(extended, loses_all, first, later), left or MAX_ROLLS)
    by_rolls = (Within(rolls, chance) for rolls, chance in enumerate(chances, start=1))
    if left:
        return Prospects((list(by_rolls)[-1],))
    shown, milestones = [], list(MILESTONES)
    for each in by_rolls:
        if each.chance >= milestones[0] or each.rolls == MAX_ROLLS:
            shown.append(each)
            if not (milestones := [chance for chance in milestones if chance > each.chance]):
                break
    if not loses_all:
        return Prospects(tuple(shown))
    names = (ask.dice.fumble_name for ask in reversed(later.asks) if isinstance(ask, Roll))
    unbroken = _before_a_fumble(extended.goal - extended.successes, first, later)
    return Prospects(tuple(shown), unbroken, next(names, "fumble"))


def _without_fumbles(odds: Odds) -> list[float]:
    """Entry n is the chance of exactly n successes and no fumble."""
    chances = odds.successes
    chances[0] = max(0.0, chances[0] - odds.fumble)
    return chances


def _finishing(extended: Extended, loses_all: bool, first: Odds, later: Odds) -> Iterator[float]:
    """The chance of having finished after one more roll, after two, and so on."""
    totals = np.zeros(extended.goal)
    totals[extended.successes] = 1
    rolls = [
        (_without_fumbles(odds), odds.fumble) if loses_all else (odds.successes, 0.0)
        for odds in (first, later)
    ]
    finished, (chances, lost) = 0.0, rolls[0]
    while True:
        following = np.convolve(totals, chances)
        following[0] += lost * totals.sum()
        finished += float(following[extended.goal :].sum())
        totals, (chances, lost) = following[: extended.goal], rolls[1]
        yield min(1.0, finished)


def _before_a_fumble(needed: int, first: Odds, later: Odds) -> float:
    nothing, *some = _without_fumbles(later)
    # Entry n is the chance when n more are needed. A roll of nothing only puts off the next.
    by_need = [1.0]
    for need in range(1, needed + 1):
        gains = sum(p * by_need[max(0, need - n)] for n, p in enumerate(some, start=1))
        by_need.append(gains / (1 - nothing) if gains else 0.0)
    next_roll = enumerate(_without_fumbles(first))
    return min(1.0, sum(p * by_need[max(0, needed - n)] for n, p in next_roll))
