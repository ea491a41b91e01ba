"""One fighter at one moment of a simulated fight.

A state is a body and its marks. Health never depends on marks, so the two change apart, and each
change is worked out once for all the states that share that half.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from rules.aftermath import apply
from rules.effects import AddMark, Caught, Effect, FigureEffect, Lands, SetMark, SetRounds
from rules.figures import NOTHING, Figure
from rules.health import Standing
from rules.simulation.fight import Arm
from rules.simulation.tactics import Tactics
from rules.system import RuleSystem

FLED = len(Standing)
"""A fighter's fate is their `Standing` at the end, or this."""
Marks = tuple[tuple[str, int], ...]


class Presence(IntEnum):
    FIGHTING = 0
    FALLEN = 1
    """Out of the fight, but still there to be finished off."""
    GONE = 2


@dataclass(frozen=True, slots=True)
class Fired:
    """Rounds used, whatever the gun held, so that one table serves a full gun and a low one."""

    rounds: int


Effects = tuple[Effect | Fired, ...]


def marks_of(figure: Figure) -> Marks:
    return tuple(sorted(figure.marks.items()))


@dataclass(frozen=True, eq=False)
class Kit:
    """What never changes about a fighter. Copies of one NPC share a kit, and so their tables."""

    system: RuleSystem
    house: Any
    figure: Figure
    arms: tuple[Arm, ...]
    tactics: Tactics
    _bodies: dict[Hashable, "Body"] = field(default_factory=dict)

    def state(self, figure: Figure) -> "State":
        """With the figure's wounds and marks, and their first arm in hand."""
        return State(self.taking_up(figure, 0), marks_of(figure))

    def taking_up(self, figure: Figure, held: int) -> "Body":
        arm = self.arms[held] if held < len(self.arms) else Arm("")
        quantity = None if self.tactics.gather else arm.quantity
        return self.body(figure, held, arm.gear and arm.gear.rounds, quantity)

    def body(self, figure: Figure, held: int, rounds: int | None, quantity: int | None) -> "Body":
        key = figure.wounds, figure.willpower_spent, figure.conditions, held, rounds, quantity
        if key not in self._bodies:
            self._bodies[key] = Body(self, figure._replace(marks=NOTHING), held, rounds, quantity)
        return self._bodies[key]


@dataclass(frozen=True, eq=False)
class Body:
    """A fighter without their marks. A kit makes only one of each."""

    kit: Kit
    figure: Figure
    held: int
    """Which of the kit's arms is in use."""
    rounds: int | None
    quantity: int | None

    @property
    def arm(self) -> Arm | None:
        if self.held >= len(self.kit.arms):
            return None
        action, gear, _ = self.kit.arms[self.held]
        return Arm(action, gear and gear._replace(rounds=self.rounds), self.quantity)

    def after(self, effects: Effects) -> "State":
        """Once these effects have fallen on it, with any marks that they bring."""
        kit, figure, rounds, quantity = self.kit, self.figure, self.rounds, self.quantity
        for effect in effects:
            if isinstance(effect, FigureEffect):
                figure = apply(kit.system, figure, effect, kit.house)
            elif isinstance(effect, Fired):
                rounds = (rounds or 0) - effect.rounds
            elif isinstance(effect, SetRounds):
                rounds = effect.rounds
            elif isinstance(effect, Lands | Caught):
                quantity = quantity and quantity - 1
        if quantity == 0:
            return State(kit.taking_up(figure, self.held + 1), marks_of(figure))
        return State(kit.body(figure, self.held, rounds, quantity), marks_of(figure))

    @cached_property
    def health(self) -> tuple[int, float]:
        """The points left on the track nearest to empty, and their share of the whole."""
        track = self.kit.system.health
        meters = zip(track.meters(self.figure), track.meters(self.kit.figure), strict=True)
        # A meter that starts empty counts something other than health.
        tracks = [(now.current, now.maximum) for now, unhurt in meters if unhurt.current]
        if boxes := track.boxes(self.figure):
            tracks.append((sum(not box.kind for box in boxes), len(boxes)))
        points = min(left for left, _ in tracks)
        return max(0, points), min(left / whole for left, whole in tracks)

    def would(self, when: str) -> bool:
        """Whether it is time for something that their tactics do `never`, `always` or `hurt`."""
        return when == "always" or (when == "hurt" and self.health[1] <= 0.5)

    @cached_property
    def fate(self) -> int:
        standing = self.kit.system.health.status(self.figure).standing
        fled = standing is Standing.UP and self.kit.tactics.stop == "flee" and self.would("hurt")
        return FLED if fled else standing

    @cached_property
    def presence(self) -> Presence:
        if self.fate in (FLED, Standing.DEAD):
            return Presence.GONE
        last = Standing.REELING if self.kit.tactics.stop == "fight_on" else Standing.UP
        return Presence.FIGHTING if self.fate <= last else Presence.FALLEN

    @cached_property
    def impairment(self) -> Hashable:
        """All that a plan can tell about a body that takes an action."""
        system, figure = self.kit.system, self.figure
        has_willpower = system.willpower_left(figure) > 0
        return self.kit, figure.conditions, system.health.impairment(figure), has_willpower


class State(NamedTuple):
    body: Body
    marks: Marks

    @property
    def figure(self) -> Figure:
        return self.body.figure._replace(marks=dict(self.marks))


def split(effects: Effects) -> tuple[Effects, Effects]:
    """Those that change a body, and those that change marks."""
    on_marks = tuple(effect for effect in effects if isinstance(effect, SetMark | AddMark))
    return tuple(effect for effect in effects if effect not in on_marks), on_marks
