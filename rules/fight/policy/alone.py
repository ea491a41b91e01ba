"""Choices that depend on one fighter alone. Simulated fights meet the same few again and again."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from rules.fight.ground import OpenGround
from rules.fight.state import Combatant, FightState, FightStatus, Stack
from rules.figures import Figure, frozen
from rules.system import RuleSystem

P = ParamSpec("P")
T = TypeVar("T")
MAX_REMEMBERED = 4096


def judged_alone(
    choice: Callable[Concatenate[FightState, Combatant, P], T],
) -> Callable[Concatenate[FightState, Combatant, P], T]:
    """Makes it once for each figure and what they carry, in a fight with nobody else in it."""

    @lru_cache(MAX_REMEMBERED)
    def alone(
        system: RuleSystem, house: Any, figure: Figure, carried: tuple[Stack, ...], *args: Hashable
    ) -> T:
        own = Combatant(0, "", figure, carried=carried)
        state = FightState(system, house, {0: own}, FightStatus.RUNNING, "", OpenGround(), round=1)
        return cast(Callable[..., T], choice)(state, own, *args)

    @wraps(choice)
    def remembered(state: FightState, combatant: Combatant, *args: Hashable) -> T:
        figure = combatant.figure
        for mark in state.system.turns.marks:
            if mark.defensive and mark.key in figure.marks:
                figure = figure.marked(mark.key, 0)
        return alone(state.system, state.house, frozen(figure), combatant.carried, *args)

    return cast(Callable[Concatenate[FightState, Combatant, P], T], remembered)
