"""The rules as lookup tables. Every cell is filled by the game's own code when first needed."""

import gc
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

import numpy as np

from rules.aftermath import apply
from rules.chain import Chain, Outcome
from rules.effects import FigureEffect, Offer, Role
from rules.odds import damage_to_target, exact_odds
from rules.simulation import conduct
from rules.simulation.conduct import NEAR, WAITS, Move
from rules.simulation.fight import FURTHEST, Fighter, rested
from rules.simulation.lookup import Array, Column, Index, Lottery, Table
from rules.simulation.state import Effects, Kit, Marks, State, marks_of, split
from rules.simulation.tactics import Tactics
from rules.system import RuleSystem
from rules.turns import ACTED, ByInitiative, Initiative

UNSEEN = 1e-14
"""An outcome this unlikely is left out of the tables."""
MOST_STATES = 60_000
MOST_BYTES = 64_000_000
LEAST_LOAD = 1 / 8
SCORE_OFFSET = 2**9
"""Added to an initiative score and to its tiebreak, which then take ten bits each."""

PART_BITS = 20
"""A move's result is three numbers in one: damage, effects on the target, effects on the actor."""


def unpack(results: Array) -> tuple[Array, Array, Array]:
    """The effects on the actors, the effects on the targets, and the damage."""
    part = 2**PART_BITS - 1
    return results >> 2 * PART_BITS, results >> PART_BITS & part, results.astype(np.int32) & part


class Tables:
    """For one game under one set of house rules, and any fights in it."""

    def __init__(self, system: RuleSystem, house: Any) -> None:
        self.system, self.house = system, house
        self.states: Index[State] = Index()
        self.distances: Index[float] = Index()
        self.lottery = Lottery()
        self._owed, self._checked = False, 0
        self._kits: dict[Hashable, Kit] = {}
        self._halves: Index[Effects] = Index()
        self._effects: Index[tuple[int, int]] = Index()
        self._actors: Index[State] = Index()
        self._targets: Index[State] = Index()
        self._sights: Index[tuple[int, int]] = Index()

        self.rings = cache(self._rings)
        self.wanted_range = cache(self._wanted_range)
        self._odds = cache(_likely_outcomes)
        self._ticket = cache(self._enter)
        self._attack = cache(self._plan)
        self._rolled = cache(self._enter_initiative)
        self._changed_body = cache(lambda body, effects: body.after(self._halves[effects]))
        self._changed_marks = cache(self._mark)
        # Doing nothing comes first, so that ticket 0 and effects 0 both mean just that.
        self._ticket(WAITS, False)

        self.after = Table(self.states, self._effects, self._after)
        self.next_turn = self._of_state(self._next_turn)
        self.upkeep = self._of_state(self._upkeep)
        self.initiative = self._of_state(self._initiative)
        self.presence = self._of_state(lambda state: state.body.presence, np.int8)
        self.armed = self._of_state(lambda state: state.body.arm is not None, np.int8)
        self.fate = self._of_state(lambda state: state.body.fate, np.int8)
        self.health = self._of_state(lambda state: state.body.health[0])

        self.as_actor = self._of_state(lambda s: self._actors.number(s, conduct.as_actor(s)))
        self.sight = Table(self.states, self.distances, self._sight)
        self.move = Table(self._actors, self._sights, self._move)

        self.reach = self._of_actor(lambda s: self.rings(s.body.kit, s.body.held)[-1])
        self.wanted = self._of_actor(lambda s: self.wanted_range(s.body.kit, s.body.held))
        self.pace = self._of_actor(lambda state: self._stride(state, system.turns.pace))
        self.sprint = self._of_actor(lambda state: self._stride(state, system.turns.sprint))

    @property
    def load(self) -> float:
        """The share of a worker's budget that these take."""
        held = sum(table.cells.nbytes for table in (self.after, self.sight, self.move))
        return max(len(self.states) / MOST_STATES, held / MOST_BYTES, LEAST_LOAD)

    def anyone_owes_upkeep(self) -> bool:
        """Whether any state so far is both fighting and owing. In most fights none ever is."""
        if not self._owed and self._checked < len(self.states):
            fresh = np.arange(self._checked, len(self.states))
            self._owed = bool(self.upkeep(fresh[self.presence(fresh) == 0]).any())
            self._checked += len(fresh)
        return self._owed

    def enlist(self, fighter: Fighter, tactics: Tactics) -> int:
        """The number of the state in which a fighter starts."""
        figure = fighter.figure
        ratings = frozenset(figure.traits.items()), frozenset(figure.bonuses.items())
        kit = self._kits.setdefault(
            (ratings, figure.armor, fighter.arms, tactics),
            Kit(self.system, self.house, rested(figure), fighter.arms, tactics),
        )
        return self.states.number(kit.state(figure))

    def result(self, costs: Effects, outcome: Outcome, may_dodge: bool = True) -> int:
        effects = [each for each in costs + outcome.effects if not isinstance(each, Offer)]
        on_actor, on_target = (
            tuple(each for each in effects if getattr(each, "who", Role.ACTOR) is role)
            for role in (Role.ACTOR, Role.TARGET)
        )
        if not may_dodge:
            # Their go comes once a turn, so nothing will ask whether they have had it.
            on_actor = tuple(each for each in on_actor if getattr(each, "key", "") != ACTED)
        numbers = self._numbered(on_actor) << PART_BITS | self._numbered(on_target)
        return numbers << PART_BITS | damage_to_target(outcome)

    def _numbered(self, effects: Effects) -> int:
        on_body, on_marks = map(self._halves.number, split(effects))
        return self._effects.number((on_body, on_marks))

    def _of_state(self, work: Callable[[State], float], dtype: type = np.int32) -> Column:
        return Column(self.states, lambda number: work(self.states[number]), dtype)

    def _of_actor(self, work: Callable[[State], float]) -> Column:
        return Column(self._actors, lambda number: work(self._actors[number]), np.float64)

    def _after(self, state: int, effects: int) -> int:
        (body, marks), (on_body, on_marks) = self.states[state], self._effects[effects]
        body, brought = self._changed_body(body, on_body)
        return self.states.number(State(body, self._changed_marks(marks, on_marks, brought)))

    def _mark(self, marks: Marks, effects: int, brought: Marks) -> Marks:
        figure = self.system.nobody._replace(marks=dict(marks + brought))
        for effect in self._halves[effects]:
            assert isinstance(effect, FigureEffect)
            figure = apply(self.system, figure, effect, self.house)
        return marks_of(figure)

    def _next_turn(self, state: State) -> int:
        marks = marks_of(self.system.turns.new_turn(state.figure))
        return self.states.number(State(state.body, marks))

    def _upkeep(self, state: State) -> int:
        move = conduct.upkeep(state)
        return self._ticket(move, True) if move else 0

    def _sight(self, target: int, distance: int) -> int:
        state = self.states[target]
        seen = self._targets.number(state, conduct.as_target(state))
        return self._sights.number((seen, distance))

    def _move(self, actor: int, sight: int) -> int:
        target, number = self._sights[sight]
        body, distance = self._actors[actor].body, self.distances[number]
        # The distances are those that matter to anyone in the fight; this actor has fewer.
        edges = (*NEAR, *self.rings(body.kit, body.held))
        edge = min((edge for edge in edges if edge >= distance), default=distance)
        return self._attack(actor, target, edge)

    def _plan(self, actor: int, target: int, distance: float) -> int:
        state = self._actors[actor]
        move = conduct.move(state, self._targets[target], distance)
        return self._ticket(move, state.body.kit.tactics.dodge != "never")

    def _enter(self, move: Move, may_dodge: bool) -> int:
        chances: dict[int, float] = defaultdict(float)
        for outcome, chance in self._odds(move.chain):
            chances[self.result(move.costs, outcome, may_dodge)] += chance
        return self.lottery.add(list(chances), list(chances.values()))

    def _initiative(self, state: State) -> int:
        turns, arm = self.system.turns, state.body.arm
        if not isinstance(turns, ByInitiative):
            return self._rolled(None)
        return self._rolled(turns.initiative(state.figure, arm and arm.gear, self.house))

    def _enter_initiative(self, initiative: Initiative | None) -> int:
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
        nearest = min(NEAR[0], *self.rings(state.body.kit, state.body.held))
        able = conduct.move(state, None, nearest)
        return 0 if able is WAITS else speed(state.figure)


def _likely_outcomes(chain: Chain[Any]) -> list[tuple[Outcome, float]]:
    return [each for each in exact_odds(chain).outcomes.items() if each[1] > UNSEEN]


_kept: dict[tuple[RuleSystem, Any], Tables] = {}


def kept_tables(system: RuleSystem, house: Any) -> Tables:
    """Tables that this process has used before, within one budget for them all. Not for threads."""
    key = system, house
    # The last used goes to the end, so that it is the last to be dropped.
    if key in _kept:
        _kept[key] = _kept.pop(key)
    while sum(tables.load for tables in _kept.values()) > 1:
        del _kept[next(iter(_kept))]
        # Tables refer to themselves, so their arrays would otherwise linger.
        gc.collect()
    if key not in _kept:
        _kept[key] = Tables(system, house)
    return _kept[key]
