"""The tables of a game that runs by phases of cards."""

from typing import Any

import numpy as np

from rules.cards import Drawn
from rules.effects import Damage, Lands
from rules.simulation.bodies import Snapshot
from rules.simulation.lookup import Index, LookupColumn, PairTable
from rules.simulation.tables import PlannedAction, Tables
from rules.system import RuleSystem

MAX_TOTAL = 256
"""Above what any hand and the shared cards can come to."""


class CardTables(Tables):
    """An action is a bet, which the total of a hand and the shared cards settles."""

    def __init__(self, system: RuleSystem, house: Any) -> None:
        super().__init__(system, house)
        self._bets: Index[PlannedAction | None] = Index()
        self._bets.number(None)
        self.strays: Index[Lands] = Index()
        self.strays.number(Lands())
        self._pools = range(len(system.health.kinds) if system.health.separate_pools else 1)
        self.settle = PairTable(self._bets, range(MAX_TOTAL), self._settle, np.int64)
        self.stray = LookupColumn(self._changes, self._stray)
        self.stray_change = LookupColumn(self.strays, lambda n: self.change(self.strays[n].damage))
        self.stray_points = LookupColumn(
            self.strays, lambda n: sum(each.points for each in self.strays[n].damage)
        )
        self.to_pool = PairTable(self._changes, self._pools, self._to_pool)
        self.severity = self._column(_severity, np.float64)

    def pools_of(self, snapshot: int) -> list[int]:
        """One snapshot for each pool that is counted on its own, with only its wounds."""
        whole = self.snapshots[snapshot]
        if len(self._pools) == 1:
            return [snapshot]
        combatant, figure = whole.combatant, whole.combatant.figure
        apart = (
            tuple(n * (k == pool) for k, n in enumerate(figure.wounds)) for pool in self._pools
        )
        figures = (figure._replace(wounds=wounds) for wounds in apart)
        return [self._like(whole, combatant._replace(figure=each)) for each in figures]

    def _planned_from(self, actor: int, distance: float) -> float:
        """Where a throw lands depends on the very distance."""
        return distance

    def _add_action(self, action: PlannedAction) -> int:
        return self._bets.number(action._replace(chain=action.chain.forecast()))

    def _settle(self, number: int, total: int) -> int:
        if (bet := self._bets[number]) is None:
            return 0
        (stage,) = bet.chain.stages()
        return self._result(
            bet, bet.chain.finish(stage.fold(bet.chain.start(), Drawn(total, total)))
        )

    def _stray(self, change: int) -> int:
        effects = self._halves[self._changes[change][0]].effects
        harmful = (each for each in effects if isinstance(each, Lands) and each.damage)
        return self.strays.number(next(harmful, Lands()))

    def _to_pool(self, change: int, pool: int) -> int:
        """The change without any damage that goes to another pool."""
        if len(self._pools) == 1:
            return change
        on_body, on_marks = (self._halves[half] for half in self._changes[change])
        kind = self.system.health.kinds[pool].value
        own = (e for e in on_body.effects if not isinstance(e, Damage) or e.kind == kind)
        return self.change((*own, *on_marks.effects), on_body.held)


def _severity(snapshot: Snapshot) -> float:
    """Higher for a worse standing, and within one standing for less health."""
    return snapshot.body.standing + (1 - max(0, snapshot.body.health.share)) / 2
