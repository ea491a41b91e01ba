"""Who acts when, and what the table remembers from one action to the next."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from rules.dice import FUMBLE, Roll
from rules.figures import Figure
from rules.gear import Gear

ACTED = "acted"
"""The mark, in every system, that counts the actions someone has used this turn."""
SURPRISED = "surprised"


class Mark(NamedTuple):
    key: str
    label: str
    most: int = 1
    lasts: bool = False
    """It outlives the turn."""
    defensive: bool = False
    """It bears on attacks against them and never on their own, which saves the simulator work."""


class Initiative(NamedTuple):
    roll: Roll
    bonus: int = 0
    tiebreak: int = 0
    """The higher goes first on equal scores. If these are equal too, they roll off."""

    def score(self, rolled: int) -> int | None:
        """Their place in the order, highest first, or `None` if they lose the turn."""
        return None if rolled == FUMBLE else rolled + self.bonus


class Turns:
    """What all ways of taking turns share."""

    marks: tuple[Mark, ...] = (Mark(ACTED, "Acted"),)

    def new_turn(self, figure: Figure) -> Figure:
        lasting = {mark.key for mark in self.marks if mark.lasts}
        return figure._replace(marks={k: n for k, n in figure.marks.items() if k in lasting})

    def upkeep(self, figure: Figure) -> str | None:
        """The key of an action that they owe before anything else this turn."""
        return None

    def pace(self, figure: Figure) -> float:
        """How far they can move in a turn and still act."""
        return 0

    def sprint(self, figure: Figure) -> float:
        """How far they can move in a turn if they do nothing else."""
        return self.pace(figure)


class ByInitiative(Turns, ABC):
    every_turn: bool = False
    """Initiative is rolled each turn rather than once a fight."""

    @abstractmethod
    def initiative(self, figure: Figure, readied: Gear | None, house: Any) -> Initiative: ...
