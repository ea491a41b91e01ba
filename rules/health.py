"""What every system's health track can do."""

from abc import ABC, abstractmethod
from enum import IntEnum
from typing import Any, NamedTuple

from rules.effects import Damage, Role
from rules.fields import Option
from rules.figures import Figure


class Standing(IntEnum):
    UP = 0
    REELING = 1
    """Down by the simulator's count, but able to fight on while they stay conscious."""
    OUT = 2
    DYING = 3
    DEAD = 4

    @property
    def down(self) -> bool:
        return self is not Standing.UP

    @property
    def can_act(self) -> bool:
        return self <= Standing.REELING


class Status(NamedTuple):
    standing: Standing
    word: str
    """How they look, which is all that players learn of an NPC's wounds."""
    penalty: int = 0
    """Dice lost to wounds: 0 or less."""


class Box(NamedTuple):
    kind: str
    """The kind of damage in it; empty if none."""
    stroke: str = ""
    """How paper marks that: `slash`, `cross` or `star`."""
    label: str = ""
    penalty: int = 0


class Meter(NamedTuple):
    kind: str
    label: str
    current: int
    maximum: int


class HealthTrack(ABC):
    kinds: tuple[Option, ...]
    """The kinds of damage, mildest first."""
    eases_attacks: bool = True
    """Wounds may make someone who is still up easier to hurt, even if they roll no defence."""
    separate_pools: bool = False
    """Each kind of damage is counted on its own, and someone is as hurt as their worst pool."""

    @abstractmethod
    def status(self, figure: Figure) -> Status: ...

    @abstractmethod
    def harm(self, figure: Figure, damage: Damage, house: Any) -> Figure:
        """The figure after this damage, with any condition or mark that it brings."""

    @abstractmethod
    def holds(self, figure: Figure) -> bool:
        """Whether the track has room for the figure's wounds."""

    def impairment(self, figure: Figure) -> object:
        """All that an attack's plan learns from the wounds of either party, as a hashable value.

        The simulator plans once for all figures that are impaired alike.
        """
        return figure.wounds

    def unable(self, figure: Figure, who: str = "Someone") -> str | None:
        """Why their health keeps them from acting, if it does."""
        status = self.status(figure)
        return None if status.standing.can_act else f"{who} {status.word.lower()} cannot act."

    def boxes(self, figure: Figure) -> tuple[Box, ...]:
        """The track as a row of boxes, worst damage first. A system has these or `meters`."""
        return ()

    def meters(self, figure: Figure) -> tuple[Meter, ...]:
        return ()

    def share_left(self, figure: Figure) -> float:
        """From 1, unhurt, to 0: the empty boxes, or else the emptiest meter."""
        if boxes := self.boxes(figure):
            return sum(not box.kind for box in boxes) / len(boxes)
        return min((m.current / m.maximum for m in self.meters(figure) if m.maximum), default=1)

    def heal(self, figure: Figure, kind: str, points: int) -> Figure:
        wounds = list(figure.wounds)
        wounds[self.index(kind)] = max(0, wounds[self.index(kind)] - points)
        return figure._replace(wounds=tuple(wounds))

    def rest(self, figure: Figure, minutes: int) -> tuple[Figure, int]:
        """The figure after time has passed, and the minutes that count towards the next point."""
        return figure, 0

    @property
    def heals_with_time(self) -> bool:
        return type(self).rest is not HealthTrack.rest

    def refit(self, figure: Figure, house: Any) -> Figure:
        """After the track has shrunk, the mildest wounds that do not fit are dealt again."""
        extra = []
        for at, kind in enumerate(self.kinds):
            wounds, points = list(figure.wounds), 0
            while wounds[at] and not self.holds(figure):
                wounds[at], points = wounds[at] - 1, points + 1
                figure = figure._replace(wounds=tuple(wounds))
            if points:
                extra.append(Damage(Role.TARGET, kind.value, points))
        for damage in reversed(extra):
            figure = self.harm(figure, damage, house)
        return figure

    def describe(self, figure: Figure) -> str:
        """The wounds in words, such as "2 bashing and 1 lethal"."""
        taken = zip(self.kinds, figure.wounds, strict=True)
        return " and ".join(self.amount(kind.value, n) for kind, n in taken if n)

    def amount(self, kind: str, points: int) -> str:
        """Some damage in a sentence, such as "2 bashing"."""
        return f"{points} {dict(self.kinds)[kind].lower()}"

    def index(self, kind: str) -> int:
        return [option.value for option in self.kinds].index(kind)

    def counts(self, figure: Figure) -> dict[str, int]:
        """The wounds as JSON."""
        return {kind.value: n for kind, n in zip(self.kinds, figure.wounds, strict=True)}
