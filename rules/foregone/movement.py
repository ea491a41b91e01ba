"""Moving on a map: a square before an action, or a run that goes on phase by phase."""

from rules.actions import Action
from rules.blasts import THROW_AT
from rules.effects import Damage, FigureEffect, Role, SetMark
from rules.figures import Figure
from rules.movement import MOVED, RAN, Allowance, Movement
from rules.turns import ACTED, Mark

AT_THE_FLOP = Allowance(with_action=1, whole_action=2)
LATER_STEPS = {
    "turn": Mark("moved_at_turn", "Moved at the Turn"),
    "river": Mark("moved_at_river", "Moved at the River"),
}
"""After the Flop a phase allows one square, and a mark says that it is taken."""
THROWS = ("throw", "relocate", THROW_AT)
SWEAT = Damage(Role.ACTOR, "sweat", 1)


class ByPhase(Movement):
    def in_a_turn(self, figure: Figure) -> Allowance:
        has_acted = figure.mark(ACTED) and not figure.mark(RAN)
        return Allowance() if has_acted else AT_THE_FLOP

    def left(self, figure: Figure, phase: str) -> Allowance:
        left = super().left(figure, phase)
        if phase == "flop":
            return left
        if phase not in LATER_STEPS or figure.mark(LATER_STEPS[phase].key):
            return Allowance()
        return Allowance(left.with_action, min(1, self.in_a_turn(figure).whole_action))

    def costs(
        self, figure: Figure, distance: int, runs: bool, phase: str
    ) -> tuple[FigureEffect, ...]:
        costs = super().costs(figure, distance, runs, phase)
        if phase in LATER_STEPS:
            costs += (SetMark(Role.ACTOR, LATER_STEPS[phase].key), *([SWEAT] if runs else []))
        return costs

    def refusal(self, figure: Figure, action: Action) -> str | None:
        if action.key in THROWS and figure.mark(MOVED):
            return "Someone who has moved this round cannot throw."
        return None
