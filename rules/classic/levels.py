"""Health levels, from Bruised to Incapacitated and one beyond."""

from typing import ClassVar

from rules.asks import Modifier
from rules.classic.marks import STUNNED
from rules.classic.sheet import HEALTH_LEVELS, health_levels, is_vampire
from rules.dice import term
from rules.figures import Figure, once_per_figure
from rules.health import Box, HealthTrack, Standing, Status
from rules.powers.vocabulary import Helpless

LEVELS = (
    Status(Standing.UP, "Unhurt"),
    Status(Standing.UP, "Bruised"),
    Status(Standing.UP, "Hurt", -1),
    Status(Standing.UP, "Injured", -1),
    Status(Standing.UP, "Wounded", -2),
    Status(Standing.UP, "Mauled", -2),
    Status(Standing.UP, "Crippled", -5),
    Status(Standing.OUT, "Incapacitated", -5),
    Status(Standing.DEAD, "Dead", -5),
)
FATAL = len(LEVELS) - 1
TORPOR = Status(Standing.DYING, "In torpor", -5)
FINAL_DEATH = Status(Standing.DEAD, "Destroyed", -5)
HOUR, DAY = 60, 24 * 60
DAYS_TO_HEAL = (0, 1, 3, 7, 30, 60, 90, 90, 90)
"""For the living, by the level that they are at."""
VAMPIRE_DAYS_FOR_AGGRAVATED = 5
PARALYSING = frozenset({"broken_neck", "broken_spine"})


def levels_lost(figure: Figure) -> int:
    """Their place in `LEVELS`."""
    return _level(figure, sum(figure.wounds))


def _level(figure: Figure, taken: int) -> int:
    return taken and min(FATAL, max(1, taken + HEALTH_LEVELS - health_levels(figure)))


def wound_penalty(figure: Figure) -> Modifier | None:
    penalty = LEVELS[levels_lost(figure)].penalty
    return (
        term("Wounds", penalty)
        if penalty and "no_wound_penalty" not in figure.in_force.rules
        else None
    )


@once_per_figure
def status(figure: Figure) -> Status:
    lost, conditions, in_force = levels_lost(figure), figure.conditions, figure.in_force
    undead, level = "torpor" in in_force.rules, LEVELS[lost]
    if "dead" in conditions or figure.wounds[-1] > health_levels(figure):
        return FINAL_DEATH if undead else LEVELS[FATAL]
    if lost == FATAL:
        return TORPOR if undead else LEVELS[FATAL]
    if "unconscious" in conditions:
        return Status(Standing.OUT, "Unconscious", level.penalty)
    if conditions & PARALYSING:
        return Status(Standing.OUT, "Paralysed", level.penalty)
    if stopped := in_force.of(Helpless):
        return Status(Standing.OUT, stopped[0].effect.word, level.penalty)
    return level._replace(penalty=0) if "no_wound_penalty" in in_force.rules else level


def helpless(figure: Figure) -> str | None:
    """Why they can neither act nor defend, if that is so."""
    standing, word, _ = status(figure)
    if not standing.can_act:
        return f"Someone {word.lower()} cannot act."
    if figure.mark(STUNNED) or "dazed" in figure.conditions:
        return "Someone stunned cannot act."
    return None


class LevelTrack(HealthTrack):
    """The last of its kinds is aggravated."""

    eases_attacks = False
    strokes: ClassVar[tuple[str, ...]]
    """How paper marks each kind."""

    def status(self, figure: Figure) -> Status:
        return status(figure)

    def impairment(self, figure: Figure) -> object:
        standing, _, penalty = status(figure)
        return standing, penalty

    def with_levels(self, figure: Figure, kind: str, levels: int) -> Figure:
        """The track holds one level past Incapacitated, and the mildest wounds make room."""
        room, wounds = health_levels(figure) + 1, list(figure.wounds)
        wounds[self.index(kind)] += levels
        for at in reversed(range(len(wounds))):
            wounds[at] = min(room, wounds[at])
            room -= wounds[at]
        hurt = figure._replace(wounds=tuple(wounds))
        if kind == "aggravated" and levels_lost(hurt) == FATAL and "torpor" in hurt.in_force.rules:
            return hurt._replace(conditions=hurt.conditions | {"dead"})
        return hurt

    def holds(self, figure: Figure) -> bool:
        return sum(figure.wounds) <= health_levels(figure) + 1

    def boxes(self, figure: Figure) -> tuple[Box, ...]:
        count, taken = (
            health_levels(figure),
            zip(self.kinds, self.strokes, figure.wounds, strict=True),
        )
        marks = [(kind.value, stroke) for kind, stroke, n in taken for _ in range(n)][::-1]
        levels = (LEVELS[_level(figure, taken)] for taken in range(1, count + 1))
        return tuple(
            Box(kind, stroke, level.word, level.penalty if level.standing.can_act else 0)
            for level, (kind, stroke) in zip(levels, marks + [("", "")] * count, strict=False)
        )

    def minutes_to_heal(self, figure: Figure, kind: str) -> int:
        """For their next level of this kind."""
        if is_vampire(figure):
            return DAY * (VAMPIRE_DAYS_FOR_AGGRAVATED if kind == "aggravated" else 1)
        return DAY * DAYS_TO_HEAL[levels_lost(figure)]

    def rest(self, figure: Figure, minutes: int) -> tuple[Figure, int]:
        if status(figure).standing is Standing.DEAD:
            return figure, 0
        if minutes >= HOUR:
            figure = figure._replace(conditions=figure.conditions - {"unconscious"})
        while any(figure.wounds):
            kind = next(kind.value for kind, n in zip(self.kinds, figure.wounds, strict=True) if n)
            if minutes < (needed := self.minutes_to_heal(figure, kind)):
                return figure, minutes
            figure, minutes = self.heal(figure, kind, 1), minutes - needed
        return figure, 0
