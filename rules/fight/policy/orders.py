"""How a fighter is told to fight, and against whom."""

from typing import NamedTuple

from rules.fight.spending import Spending
from rules.fight.state import Combatant
from rules.fight.tactics import Tactics


class Orders(NamedTuple):
    """How one combatant fights."""

    tactics: Tactics
    arms: tuple[tuple[str, int | None], ...]
    """The key of each attack, and its stack. They use the first that has not run out."""
    brought: frozenset[int] = frozenset()
    """The stacks that they came with. Any other is something that they caught."""
    spending: Spending = Spending()
    stays: bool = False
    """They stay once they give up, since powers may yet heal or harm them."""
    has_free_actions: bool = False
    """Powers may give them extra actions that their tactics do not pay for."""

    @property
    def may_act_again(self) -> bool:
        return self.tactics.may_act_again or self.has_free_actions


class Target(NamedTuple):
    combatant: Combatant
    answers: tuple[str, ...] = ()
    """Those that they would give up an action for, best first."""
