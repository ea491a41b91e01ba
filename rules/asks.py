"""What a stage can ask for, and the replies that it takes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from rules.effects import Role
from rules.errors import InputError


class Modifier(NamedTuple):
    """One named term of a sum."""

    label: str
    value: int


class Sum(NamedTuple):
    """A figure and how it came about: a pool, a difficulty, a break."""

    label: str
    terms: tuple[Modifier, ...]

    @property
    def total(self) -> int:
        return sum([value for _, value in self.terms])


class Piece(NamedTuple):
    """A die or a card, as it lay on the table."""

    face: str
    state: str = "plain"
    """`success`, `plain`, `one` (it hurt the roll), `ignored` or `rerolled`."""
    extra: bool = False
    """It was earned by another die, or replaced one."""
    shape: str = "d10"
    """`d10` or `card`."""


class Reply(NamedTuple):
    """An answer as someone gives it and as it is stored: faces, or only a result."""

    faces: tuple[str, ...] = ()
    result: str = ""


class Answer(NamedTuple):
    """A reply once it has been checked and counted."""

    value: Any
    """What the stage folds into its state."""
    words: str
    pieces: tuple[Piece, ...] = ()


def split_faces(text: str) -> tuple[str, ...]:
    """Faces as people type them: `8 3, 10`."""
    return tuple(re.findall(r"[^\s,;]+", text))


@dataclass(frozen=True)
class Ask(ABC):
    """A question to the dice, the deck or a person.

    Two asks are equal when they have the same odds for the same role, whatever their wording.
    """

    role: Role
    label: str = field(compare=False)
    sums: tuple[Sum, ...] = field(default=(), compare=False, kw_only=True)
    shared: bool = field(default=False, kw_only=True)
    """With several targets, it is answered once for them all."""
    communal: bool = field(default=False, kw_only=True)
    """At a live table, the cards that the GM turns up for everyone answer it."""
    private: bool = field(default=False, kw_only=True)
    """Only whoever it is put to, and a GM, may see the answer."""
    target: int | None = field(default=None, kw_only=True)
    """Which target it is put to, in a chain that concerns them all."""

    @abstractmethod
    def odds(self) -> Sequence[tuple[Any, float]]:
        """Every value that it can come to, with its chance."""

    @abstractmethod
    def settle(self, reply: Reply) -> Answer:
        """Check and count a reply. An impossible one raises `InputError` with the reason."""

    @abstractmethod
    def improvise(self, rng: Random) -> Reply:
        """A reply by chance."""

    @abstractmethod
    def take(self, faces: Iterator[str]) -> Reply:
        """A reply from a script, using as many faces as this needs."""

    @abstractmethod
    def describe(self) -> str:
        """What is needed, in a few words: "7 dice, 9-again"."""

    def keep(self, earlier: Answer, reply: Reply, rng: Random) -> Reply:
        """A reply that keeps as much as it can of one given before the action was corrected."""
        self.settle(reply)
        return reply

    def quick_results(self) -> tuple[str, ...]:
        """The likely results, for those who would rather tap one than type faces."""
        return ()


class Pick(NamedTuple):
    key: str
    label: str
    chance: float | None = None
    """The chance of success after this pick, where the chooser is entitled to know it."""


@dataclass(frozen=True)
class Choose(Ask):
    """Someone's choice. The odds assume that they take the `default`."""

    picks: tuple[Pick, ...]
    default: str

    def odds(self) -> Sequence[tuple[str, float]]:
        return ((self.default, 1.0),)

    def settle(self, reply: Reply) -> Answer:
        for pick in self.picks:
            if pick.key == reply.result:
                return Answer(pick.key, pick.label)
        raise InputError("result", f"choose one of: {self.describe()}")

    def improvise(self, rng: Random) -> Reply:
        return Reply(result=self.default)

    def take(self, faces: Iterator[str]) -> Reply:
        return Reply(result=self.default)

    def describe(self) -> str:
        return ", ".join(pick.label for pick in self.picks)
