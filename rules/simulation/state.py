"""One fighter at one moment of a simulated fight."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from rules.aftermath import apply
from rules.effects import Caught, Effect, Lands, SetRounds
from rules.figures import Figure
from rules.health import Standing
from rules.simulation.fight import Arm
from rules.simulation.tactics import Tactics
from rules.system import RuleSystem

FLED = len(Standing)
"""A fighter's fate is their `Standing` at the end, or this."""


class Presence(IntEnum):
    FIGHTING = 0
    FALLEN = 1
    """Out of the fight, but still there to be finished off."""
    GONE = 2


@dataclass(frozen=True, slots=True)
class Fired:
    """Rounds used, whatever the gun held, so that one table serves a full gun and a low one."""

    rounds: int


@dataclass(frozen=True, eq=False)
class Kit:
    """What never changes about a fighter. Copies of one NPC share a kit, and so their tables."""

    system: RuleSystem
    house: Any
    figure: Figure
    arms: tuple[Arm, ...]
    tactics: Tactics

    def state(self, figure: Figure, held: int = 0) -> "State":
        """With the figure's wounds and marks, and the arm at `held` yet to be used."""
        arm = self.arms[held] if held < len(self.arms) else Arm("")
        quantity = None if self.tactics.gather else arm.quantity
        return State(self, *_changing(figure), held, arm.gear and arm.gear.rounds, quantity)


def _changing(figure: Figure) -> tuple[tuple[int, ...], int, frozenset[str], "Marks"]:
    marks = tuple(sorted(figure.marks.items()))
    return figure.wounds, figure.willpower_spent, figure.conditions, marks


Marks = tuple[tuple[str, int], ...]


class State(NamedTuple):
    kit: Kit
    wounds: tuple[int, ...]
    willpower_spent: int
    conditions: frozenset[str]
    marks: Marks
    held: int
    """Which of the kit's arms is in use."""
    rounds: int | None
    quantity: int | None

    @property
    def figure(self) -> Figure:
        base = self.kit.figure
        return Figure(
            base.traits,
            self.wounds,
            self.willpower_spent,
            base.armor,
            self.conditions,
            dict(self.marks),
            base.bonuses,
        )

    @property
    def arm(self) -> Arm | None:
        if self.held >= len(self.kit.arms):
            return None
        action, gear, _ = self.kit.arms[self.held]
        return Arm(action, gear and gear._replace(rounds=self.rounds), self.quantity)

    def after(self, effects: Iterable[Effect | Fired]) -> "State":
        """Once these effects, which all fall on this fighter, have been applied."""
        kit, figure, rounds, quantity = self.kit, self.figure, self.rounds, self.quantity
        for effect in effects:
            if isinstance(effect, Fired):
                rounds = (rounds or 0) - effect.rounds
            elif isinstance(effect, SetRounds):
                rounds = effect.rounds
            elif isinstance(effect, Lands | Caught):
                quantity = quantity and quantity - 1
            else:
                figure = apply(kit.system, figure, effect, kit.house)  # type: ignore[arg-type]
        if quantity == 0:
            return kit.state(figure, self.held + 1)
        return State(kit, *_changing(figure), self.held, rounds, quantity)

    def next_turn(self) -> "State":
        figure = self.kit.system.turns.new_turn(self.figure)
        return State(self.kit, *_changing(figure), self.held, self.rounds, self.quantity)

    def health(self) -> tuple[int, float]:
        """The points left on the track nearest to empty, and their share of the whole."""
        track, figure = self.kit.system.health, self.figure
        boxes = track.boxes(figure)
        meters = zip(track.meters(figure), track.meters(self.kit.figure), strict=True)
        # A meter that starts empty counts something other than health.
        tracks = [(now.current, now.maximum) for now, unhurt in meters if unhurt.current]
        if boxes:
            tracks.append((sum(not box.kind for box in boxes), len(boxes)))
        points = min(left for left, _ in tracks)
        return max(0, points), min(left / max(1, whole) for left, whole in tracks)

    def would(self, when: str) -> bool:
        """Whether it is time for something that their tactics do `never`, `always` or `hurt`."""
        return when == "always" or (when == "hurt" and self.health()[1] <= 0.5)

    def fate(self) -> int:
        standing = self.kit.system.health.status(self.figure).standing
        fled = standing is Standing.UP and self.kit.tactics.stop == "flee" and self.would("hurt")
        return FLED if fled else standing

    def presence(self) -> Presence:
        fate = self.fate()
        if fate in (FLED, Standing.DEAD):
            return Presence.GONE
        last = Standing.REELING if self.kit.tactics.stop == "fight_on" else Standing.UP
        return Presence.FIGHTING if fate <= last else Presence.FALLEN
