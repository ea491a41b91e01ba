"""The rules as lookup tables. Every cell is filled by the game's own code when first needed."""

import gc
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from rules.chain import Chain, Outcome
from rules.effects import Effect, Offer, Role
from rules.odds import damage_to_target, exact_odds
from rules.simulation import conduct
from rules.simulation.conduct import NEAR, WAITS, Move
from rules.simulation.fight import FURTHEST, Fighter, rested
from rules.simulation.lookup import Column, Index, Lottery, Table
from rules.simulation.state import Fired, Kit, State
from rules.simulation.tactics import Tactics
from rules.system import RuleSystem
from rules.turns import ByInitiative

UNSEEN = 1e-14
"""An outcome this unlikely is left out of the tables."""
MOST_STATES = 60_000
MOST_BYTES = 48_000_000
SCORE_OFFSET = 2**9
"""Added to an initiative score and to its tiebreak, which then take ten bits each."""

Effects = tuple[Effect | Fired, ...]


class Result(NamedTuple):
    """What a move comes to: the numbers of the effects on each party, and the damage dealt."""

    on_actor: int
    on_target: int
    points: int


class Tables:
    """For one game under one set of house rules, and any fights in it."""

    def __init__(self, system: RuleSystem, house: Any) -> None:
        self.system, self.house = system, house
        self.states: Index[State] = Index()
        self.effects: Index[Effects] = Index()
        self.results: Index[Result] = Index()
        self.distances: Index[float] = Index()
        self.lottery = Lottery()
        self._kits: dict[Hashable, Kit] = {}
        self._actors: Index[State] = Index()
        self._targets: Index[State] = Index()
        self._sights: Index[tuple[int, int]] = Index()
        self._odds = cache(_likely_outcomes)
        self._ticket = cache(self._enter)
        self._attack = cache(self._plan)
        self._rolled = cache(self._enter_initiative)
        self.rings = cache(self._rings)
        self.wanted_range = cache(self._wanted_range)
        # Ticket 0 is for doing nothing, which lets `upkeep` give 0 for "nothing is owed".
        self._ticket(WAITS)

        self.after = Table(self.states, self.effects, self._after)
        self.next_turn = self._of_state(lambda state: self.states.number(state.next_turn()))
        self.presence = self._of_state(State.presence, np.int8)
        self.fate = self._of_state(State.fate)
        self.health = self._of_state(lambda state: state.health()[0])
        self.armed = self._of_state(lambda state: state.arm is not None, np.int8)
        self.upkeep = self._of_state(lambda state: self._ticket(conduct.upkeep(state) or WAITS))
        self.initiative = self._of_state(self._initiative)

        self.as_actor = self._of_state(lambda s: self._actors.number(s, conduct.as_actor(s)))
        self.as_target = self._of_state(lambda s: self._targets.number(s, conduct.as_target(s)))
        self.sight = Table(self._targets, self.distances, lambda *both: self._sights.number(both))
        self.move = Table(self._actors, self._sights, self._move)

        self.reach = self._of_actor(lambda state: self.rings(state.kit, state.held)[-1])
        self.wanted = self._of_actor(lambda state: self.wanted_range(state.kit, state.held))
        self.pace = self._of_actor(lambda state: self._stride(state, system.turns.pace))
        self.sprint = self._of_actor(lambda state: self._stride(state, system.turns.sprint))

        self.on_actor = Column(self.results, lambda n: self.results[n].on_actor)
        self.on_target = Column(self.results, lambda n: self.results[n].on_target)
        self.points = Column(self.results, lambda n: self.results[n].points)

    @property
    def is_full(self) -> bool:
        held = self.after.cells.nbytes + self.move.cells.nbytes
        return len(self.states) > MOST_STATES or held > MOST_BYTES

    def enlist(self, fighter: Fighter, tactics: Tactics) -> int:
        """The number of the state in which a fighter starts."""
        figure = fighter.figure
        ratings = frozenset(figure.traits.items()), frozenset(figure.bonuses.items())
        kit = self._kits.setdefault(
            (ratings, figure.armor, fighter.arms, tactics),
            Kit(self.system, self.house, rested(figure), fighter.arms, tactics),
        )
        return self.states.number(kit.state(figure))

    def result(self, costs: Effects, outcome: Outcome) -> int:
        effects = [each for each in costs + outcome.effects if not isinstance(each, Offer)]
        on_actor, on_target = (
            self.effects.number(tuple(e for e in effects if getattr(e, "who", Role.ACTOR) is role))
            for role in (Role.ACTOR, Role.TARGET)
        )
        return self.results.number(Result(on_actor, on_target, damage_to_target(outcome)))

    def _of_state(self, work: Callable[[State], float], dtype: type = np.int32) -> Column:
        return Column(self.states, lambda number: work(self.states[number]), dtype)

    def _of_actor(self, work: Callable[[State], float]) -> Column:
        return Column(self._actors, lambda number: work(self._actors[number]), np.float64)

    def _after(self, state: int, effects: int) -> int:
        return self.states.number(self.states[state].after(self.effects[effects]))

    def _move(self, actor: int, sight: int) -> int:
        target, number = self._sights[sight]
        state, distance = self._actors[actor], self.distances[number]
        # The distances are those that matter to anyone in the fight; this actor has fewer.
        edges = (*NEAR, *self.rings(state.kit, state.held))
        edge = min((edge for edge in edges if edge >= distance), default=distance)
        return self._attack(actor, target, edge)

    def _plan(self, actor: int, target: int, distance: float) -> int:
        return self._ticket(conduct.move(self._actors[actor], self._targets[target], distance))

    def _enter(self, move: Move) -> int:
        chances: dict[int, float] = defaultdict(float)
        for outcome, chance in self._odds(move.chain):
            chances[self.result(move.costs, outcome)] += chance
        return self.lottery.add(list(chances), list(chances.values()))

    def _initiative(self, state: State) -> int:
        turns, arm = self.system.turns, state.arm
        if not isinstance(turns, ByInitiative):
            return self._rolled(None)
        return self._rolled(turns.initiative(state.figure, arm and arm.gear, self.house))

    def _enter_initiative(self, initiative: Any) -> int:
        """A distribution of ranks: the higher acts first, and 0 loses the turn."""
        if initiative is None:
            return self.lottery.add([1], [1.0])
        values, chances = zip(*initiative.roll.odds(), strict=True)
        tiebreak = initiative.tiebreak + SCORE_OFFSET
        ranks = [
            0 if score is None else (score + SCORE_OFFSET) * 2 * SCORE_OFFSET + tiebreak
            for score in map(initiative.score, values)
        ]
        return self.lottery.add(ranks, chances)

    def _rings(self, kit: Kit, held: int) -> tuple[float, ...]:
        if held >= len(kit.arms):
            return (FURTHEST,)
        return conduct.rings(self.system, self.house, kit.figure, kit.arms[held])

    def _wanted_range(self, kit: Kit, held: int) -> float:
        if kit.tactics.approach == "hold" or held >= len(kit.arms):
            return self.rings(kit, held)[-1]
        return conduct.good_range(self.system, self.house, kit.figure, kit.arms[held])

    def _stride(self, state: State, speed: Callable[[Any], float]) -> float:
        """Someone who could not attack even at arm's length, being stunned say, cannot move."""
        able = conduct.move(state, None, min(NEAR[0], self.rings(state.kit, state.held)[0]))
        return 0 if able is WAITS else speed(state.figure)


def _likely_outcomes(chain: Chain[Any]) -> list[tuple[Outcome, float]]:
    return [each for each in exact_odds(chain).outcomes.items() if each[1] > UNSEEN]


_kept: dict[tuple[RuleSystem, Any], Tables] = {}


def kept_tables(system: RuleSystem, house: Any) -> Tables:
    """The tables that this process used last, if they fit and have room. Not for threads."""
    key = system, house
    if key not in _kept or _kept[key].is_full:
        dropped = [key] if key in _kept else list(_kept)[:-1]
        for old in dropped:
            del _kept[old]
        if dropped:
            # Tables refer to themselves, so their arrays would otherwise linger.
            gc.collect()
        _kept[key] = Tables(system, house)
    return _kept[key]
