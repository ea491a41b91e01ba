"""Effects applied to figures: the same step for the table, the odds and the simulator."""

from collections.abc import Iterable
from typing import Any

from rules.effects import (
    AddMark,
    Damage,
    Effect,
    FigureEffect,
    Role,
    SetCondition,
    SetMark,
    SpendWillpower,
)
from rules.figures import Figure
from rules.odds import Odds
from rules.system import RuleSystem


def apply(system: RuleSystem, figure: Figure, effect: FigureEffect, house: Any) -> Figure:
    match effect:
        case Damage():
            return system.health.harm(figure, effect, house)
        case SpendWillpower():
            return figure._replace(willpower_spent=figure.willpower_spent + 1)
        case SetMark():
            return figure.marked(effect.key, effect.value)
        case AddMark():
            return figure.marked(effect.key, figure.mark(effect.key) + effect.by)
        case SetCondition(present=True):
            return figure._replace(conditions=figure.conditions | {effect.key})
        case SetCondition():
            return figure._replace(conditions=figure.conditions - {effect.key})


def after(
    system: RuleSystem, figure: Figure, role: Role, effects: Iterable[Effect], house: Any
) -> Figure:
    """The figure once those of the effects that fall on its role have been applied."""
    for effect in effects:
        if isinstance(effect, FigureEffect) and effect.who is role:
            figure = apply(system, figure, effect, house)
    return figure


def takedown(system: RuleSystem, target: Figure, odds: Odds, house: Any) -> float:
    """The chance that the target is down afterwards."""
    return odds.chance(
        lambda outcome: (
            system.health.status(
                after(system, target, Role.TARGET, outcome.effects, house)
            ).standing.down
        )
    )
