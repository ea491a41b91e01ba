"""The track of bashing, lethal and aggravated boxes."""

from typing import Any

from rules.effects import Damage
from rules.figures import Figure, once_per_figure
from rules.health import Box, HealthTrack, Standing, Status
from rules.pool.items import DAMAGE_KINDS
from rules.pool.sheet import health
from rules.powers.vocabulary import Helpless

BASHING, LETHAL, AGGRAVATED = range(3)
STROKES = ("slash", "cross", "star")
PENALTY_BY_EMPTY_BOXES = {2: -1, 1: -2, 0: -3}
MINUTES_TO_HEAL = (15, 2 * 24 * 60, 7 * 24 * 60)


@once_per_figure
def _status(figure: Figure) -> Status:
    boxes, in_force = health(figure), figure.in_force
    empty, undead = max(0, boxes - sum(figure.wounds)), "torpor" in in_force.rules
    felt = "no_wound_penalty" not in in_force.rules
    penalty = PENALTY_BY_EMPTY_BOXES.get(empty, 0) if felt else 0
    if figure.wounds[AGGRAVATED] >= boxes:
        return Status(Standing.DEAD, "Destroyed" if undead else "Dead", penalty)
    if figure.wounds[LETHAL] + figure.wounds[AGGRAVATED] >= boxes:
        return Status(Standing.DYING, "In torpor" if undead else "Dying", penalty)
    if "unconscious" in figure.conditions:
        return Status(Standing.OUT, "Unconscious", penalty)
    if helpless := in_force.of(Helpless):
        return Status(Standing.OUT, helpless[0].effect.word, penalty)
    if not empty and "never_passes_out" not in in_force.rules:
        return Status(Standing.REELING, "Reeling", penalty)
    badly = empty in PENALTY_BY_EMPTY_BOXES
    word = "Unhurt" if empty == boxes else "Badly hurt" if badly else "Hurt"
    return Status(Standing.UP, word, penalty)


class PoolTrack(HealthTrack):
    kinds = DAMAGE_KINDS
    eases_attacks = False

    def status(self, figure: Figure) -> Status:
        return _status(figure)

    def harm(self, figure: Figure, damage: Damage, house: Any) -> Figure:
        boxes, wounds, kind = health(figure), list(figure.wounds), self.index(damage.kind)
        # Three points a box are enough to turn any track wholly aggravated.
        for _ in range(min(damage.points, 3 * boxes)):
            if sum(wounds) < boxes:
                wounds[kind] += 1
            elif wounds[BASHING]:
                wounds[BASHING] -= 1
                wounds[max(kind, LETHAL)] += 1
            elif wounds[LETHAL]:
                wounds[LETHAL] -= 1
                wounds[AGGRAVATED] += 1
        return figure._replace(wounds=tuple(wounds))

    def heal(self, figure: Figure, kind: str, points: int) -> Figure:
        healed = super().heal(figure, kind, points)
        if sum(healed.wounds) < health(figure) <= sum(figure.wounds):
            return healed._replace(conditions=healed.conditions - {"unconscious"})
        return healed

    def holds(self, figure: Figure) -> bool:
        return sum(figure.wounds) <= health(figure)

    def impairment(self, figure: Figure) -> object:
        status = self.status(figure)
        return status.standing, status.penalty

    def boxes(self, figure: Figure) -> tuple[Box, ...]:
        count = health(figure)
        marked = [
            (self.kinds[kind].value, STROKES[kind])
            for kind in (AGGRAVATED, LETHAL, BASHING)
            for _ in range(min(count, figure.wounds[kind]))
        ]
        return tuple(
            Box(kind, stroke, penalty=PENALTY_BY_EMPTY_BOXES.get(count - number, 0))
            for number, (kind, stroke) in enumerate((marked + [("", "")] * count)[:count], 1)
        )

    def rest(self, figure: Figure, minutes: int) -> tuple[Figure, int]:
        if self.status(figure).standing is Standing.DEAD:
            return figure, 0
        for kind, each, taken in zip(self.kinds, MINUTES_TO_HEAL, figure.wounds, strict=True):
            points = min(taken, minutes // each)
            figure, minutes = self.heal(figure, kind.value, points), minutes - points * each
            if points < taken:
                return figure, minutes
        return figure, 0


TRACK = PoolTrack()


def can_act(figure: Figure) -> bool:
    return TRACK.status(figure).standing.can_act
