"""Pools of d10s in which 8, 9 and 10 succeed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from rules.asks import Piece
from rules.dice import FUMBLE, Dice, NextFace, counted, successes_of_one_die, trimmed
from rules.fields import Option

TARGET = 8
EXCEPTIONAL = 5
AGAIN = (
    Option(10, "10-again"),
    Option(9, "9-again"),
    Option(8, "8-again"),
    Option(None, "No again"),
)


@dataclass(frozen=True)
class Pool(Dice):
    size: int
    again: int | None = 10
    rote: bool = False
    fumble_name: ClassVar[str] = "dramatic failure"

    def throw(self, next_face: NextFace) -> tuple[int, tuple[Piece, ...]]:
        pieces: list[Piece] = []
        dice = self.size
        while len(pieces) < dice:
            extra = len(pieces) >= self.size
            face = next_face(extra)
            rerolled = self.rote and not extra and face < TARGET
            if rerolled or (self.again and face >= self.again):
                dice += 1
            state = "success" if face >= TARGET else "rerolled" if rerolled else "plain"
            pieces.append(Piece(str(face), state, extra))
        return sum(piece.state == "success" for piece in pieces), tuple(pieces)

    def odds(self) -> Sequence[tuple[int, float]]:
        return _pool_odds(self.size, self.again, self.rote)

    def describe(self) -> str:
        again = "" if self.again == 10 else f", {dict(AGAIN)[self.again].lower()}"
        return counted(self.size, "die", "dice") + again + (", rote" if self.rote else "")

    def words(self, value: int) -> str:
        return super().words(value) + (", exceptional" if value >= EXCEPTIONAL else "")


@dataclass(frozen=True)
class ChanceDie(Dice):
    """What is left of a pool of 0 or less: a 10 succeeds, and a 1 is a dramatic failure."""

    explodes: bool
    rote: bool = False
    fumble_name: ClassVar[str] = "dramatic failure"

    def throw(self, next_face: NextFace) -> tuple[int, tuple[Piece, ...]]:
        face = next_face(False)
        if face == 1:
            return FUMBLE, (Piece("1", "one"),)
        pieces = []
        if self.rote and face < 10:
            pieces.append(Piece(str(face), "rerolled"))
            face = next_face(True)
        while True:
            pieces.append(Piece(str(face), "success" if face == 10 else "plain", bool(pieces)))
            if face < 10 or not self.explodes:
                return sum(piece.state == "success" for piece in pieces), tuple(pieces)
            face = next_face(True)

    def odds(self) -> Sequence[tuple[int, float]]:
        ten = 0.1 + (0.8 * 0.1 if self.rote else 0)
        run = successes_of_one_die(0.1, 0.1) if self.explodes else [1.0]
        return ((FUMBLE, 0.1), (0, 0.9 - ten), *((n + 1, ten * p) for n, p in enumerate(run)))

    def describe(self) -> str:
        return "a chance die" + (", rote" if self.rote else "")


@lru_cache(maxsize=2048)
def _pool_odds(size: int, again: int | None, rote: bool) -> tuple[tuple[int, float], ...]:
    return tuple(enumerate(trimmed(_total(size, again, rote))))


@lru_cache(maxsize=2048)
def _total(size: int, again: int | None, rote: bool) -> NDArray[np.float64]:
    if size > 1:
        half = size // 2
        return np.convolve(_total(half, again, rote), _total(size - half, again, rote))
    die = np.array(successes_of_one_die(0.3, (11 - again) / 10 if again else 0))
    if rote:
        # A failed die is rolled again, which gives every other result a second way to come up.
        failed = die[0]
        die *= 1 + failed
        die[0] = failed * failed
    return die
