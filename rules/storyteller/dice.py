"""Pools of d10s against a difficulty, in which 1s cancel successes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from rules.asks import Modifier, Piece, Sum
from rules.dice import FUMBLE, Dice, NextFace, counted
from rules.odds import NEGLIGIBLE

STANDARD = 6
EASIEST, HARDEST = 2, 10


def difficulty_of(*terms: Modifier | None) -> Sum:
    """A difficulty from its terms. If it has to be held in bounds, a last term says from what."""
    named = tuple(filter(None, terms))
    raw = sum(each.value for each in named)
    held = min(HARDEST, max(EASIEST, raw))
    if held != raw:
        named += (Modifier(f"{raw} is held at {held}", held - raw),)
    return Sum("Difficulty", named)


@dataclass(frozen=True)
class Pool(Dice):
    size: int
    difficulty: int = STANDARD
    ignored: int = 0
    """This many 1s cancel nothing."""
    specialty: bool = False
    willpower: bool = False
    botches: str = "negative"
    """When: on any `negative` total, only with `no_success` at all, or `never`."""
    fumble_name: ClassVar[str] = "botch"

    def throw(self, next_face: NextFace) -> tuple[int, tuple[Piece, ...]]:
        pieces: list[Piece] = []
        dice, successes, ones = self.size, 0, 0
        while len(pieces) < dice:
            extra = len(pieces) >= self.size
            face, state = next_face(extra), "plain"
            if face >= self.difficulty:
                successes, state = successes + 1, "success"
            elif face == 1:
                ones += not extra
                state = "ignored" if extra or ones <= self.ignored else "one"
            dice += self.specialty and face == 10
            pieces.append(Piece(str(face), state, extra))
        return self.score(successes, ones), tuple(pieces)

    def score(self, successes: int, ones: int) -> int:
        net = successes - max(0, ones - self.ignored)
        if self.willpower:
            return max(0, net) + 1
        if net >= 0:
            return net
        forgiven = self.botches == "never" or (self.botches == "no_success" and successes)
        return 0 if forgiven else FUMBLE

    def odds(self) -> Sequence[tuple[int, float]]:
        return _odds(self)

    def describe(self) -> str:
        words = [f"{counted(self.size, 'die', 'dice')} at difficulty {self.difficulty}"]
        if self.ignored:
            words.append(f"ignoring {counted(self.ignored, 'one', 'ones')}")
        if self.specialty:
            words.append("10s earn a die")
        if self.willpower:
            words.append("+1 success")
        return ", ".join(words)


@lru_cache(maxsize=4096)
def _odds(pool: Pool) -> tuple[tuple[int, float], ...]:
    """Given how many dice show a 1, the others are a pool of nine-sided dice."""
    chances: dict[int, float] = {}
    for ones in range(pool.size + 1):
        others = pool.size - ones
        share = comb(pool.size, ones) * 0.1**ones * 0.9**others
        if share < NEGLIGIBLE:
            continue
        for successes, chance in enumerate(_successes(others, pool.difficulty, pool.specialty)):
            value = pool.score(successes, ones)
            chances[value] = chances.get(value, 0) + share * chance
    return tuple(sorted(each for each in chances.items() if each[1]))


@lru_cache(maxsize=4096)
def _successes(dice: int, difficulty: int, specialty: bool) -> list[float]:
    if not dice:
        return [1.0]
    total = np.convolve(_successes(dice - 1, difficulty, specialty), _die(difficulty, specialty))
    return total[: np.flatnonzero(total > NEGLIGIBLE / 100)[-1] + 1].tolist()


def _die(difficulty: int, specialty: bool) -> NDArray[np.float64]:
    fails, succeeds = difficulty - 2, 11 - difficulty
    if not specialty:
        return np.array([fails, succeeds]) / 9
    earned = [1 - succeeds / 10, (succeeds - 1) / 10 + (1 - succeeds / 10) / 10]
    while earned[-1] > NEGLIGIBLE:
        earned.append(earned[-1] / 10)
    return np.array([fails, succeeds - 1 + earned[0], *earned[1:]]) / 9
