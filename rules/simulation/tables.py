"""The engine and the policy as lookup tables. Their own functions fill each cell when it is needed.

A cell is worked out in a fight of one or two combatants on open ground, or in a `Lane`.
"""

import gc
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from rules.chain import Chain, Outcome
from rules.effects import AddMark, Effect, FigureEffect, Offer, Role, SetMark
from rules.fight import policy, ranges, strides
from rules.fight.approach import Mobility
from rules.fight.commands import TakeAction
from rules.fight.effects import InHand, borne, in_hand
from rules.fight.extra_goes import come_last
from rules.fight.footwork import Legs
from rules.fight.ground import Ground, OpenGround
from rules.fight.initiative import initiative_of
from rules.fight.moving import moved
from rules.fight.policy import Orders, positioning
from rules.fight.rounds import in_a_new_round
from rules.fight.state import Combatant, FightState, FightStatus
from rules.fight.turns import is_able, owed_roll
from rules.fight.weighing import Planned, allowed
from rules.figures import FrozenMap
from rules.movement import MOVED, RAN
from rules.odds import damage_to_target, exact_odds
from rules.simulation.bodies import NO_MARKS, Body, Cohort, Involvement, Snapshot
from rules.simulation.lanes import Lane, Line
from rules.simulation.lookup import Array, Index, LookupColumn, PairTable, Sampler
from rules.system import RuleSystem
from rules.turns import ACTED, ByInitiative, Initiative

UNSEEN = 1e-14
"""An outcome this unlikely is left out of the tables."""
MAX_SNAPSHOTS = 60_000
MAX_BYTES = 64_000_000
MIN_LOAD = 1 / 8
SCORE_OFFSET = 2**9
"""Added to an initiative score and to its tiebreak, which then take ten bits each."""
PART_BITS = 20
"""An action's result is three numbers in one: damage, and the changes to target and actor."""
ACTOR, TARGET = 0, 1

Effects = tuple[Effect, ...]
T = TypeVar("T", bound="Tables")


def to_actors(results: Array) -> Array:
    return results >> 2 * PART_BITS


def to_targets(results: Array) -> Array:
    changes: Array = results >> PART_BITS & 2**PART_BITS - 1
    return changes


def damage(results: Array) -> Array:
    points: Array = results.astype(np.int32) & 2**PART_BITS - 1
    return points


class HalfChange(NamedTuple):
    """Effects on one half of a snapshot."""

    effects: Effects = ()
    held: InHand = InHand()


class PlannedAction(NamedTuple):
    """All of a planned action that decides its results."""

    chain: Chain[Any]
    costs: Effects
    held: InHand
    marks_acted: bool
    """Whether anything will ask if the actor has used their action."""


class Tables:
    """For one game under one set of house rules, and any fights in it.

    Change 0 and handle 0 both mean that nothing happens.
    """

    def __init__(self, system: RuleSystem, house: Any) -> None:
        self.system, self.house = system, house
        self.checkpoint: Callable[[], None] = lambda: None
        """Called between cells. It may raise an exception to stop the work."""
        self.snapshots: Index[Snapshot] = Index()
        self.distances: Index[Line] = Index()
        self.known_legs: Index[Legs] = Index()
        self.mobilities: Index[Mobility] = Index()
        self.sampler = Sampler()
        self.rounds_change_involvement = False
        self._empty = FightState(system, house, {}, FightStatus.RUNNING, "", OpenGround(), round=1)
        self._on_a_map = self._empty._replace(ground=Lane())
        self._owed, self._checked = False, 0
        self._cohorts: dict[Hashable, Cohort] = {}
        self._halves: Index[HalfChange] = Index()
        self._changes: Index[tuple[int, int]] = Index()
        self._actors: Index[Snapshot] = Index()
        self._targets: Index[Snapshot] = Index()
        self._sights: Index[tuple[int, int]] = Index()

        self._odds = cache(_likely_outcomes)
        self._handle = cache(self._add_action)
        self._attack = cache(self._plan)
        self._edges = cache(self._edges_of)
        self._rolled = cache(self._add_initiative)
        self._changed_body = cache(self._change_body)
        self._changed_marks = cache(self._change_marks)
        self.sampler.add([self.change(())], [1.0])

        self.after = PairTable(self.snapshots, self._changes, self._after)
        self.next_round = self._column(self._next_round)
        self.walked = self._column(lambda each: self._like(each, moved(each.combatant, False)))
        self.ran = self._column(lambda each: self._like(each, moved(each.combatant, True)))
        self.walked_on_a_map = self._column(lambda each: self._moved_on_a_map(each, runs=False))
        self.ran_on_a_map = self._column(lambda each: self._moved_on_a_map(each, runs=True))
        self.legs = self._column(self._legs)
        self.scope = self._column(self._scope, np.float64)
        self.is_worth_hiding_from = self._column(
            lambda each: positioning.is_worth_hiding_from(system, each.body.combatant), np.int8
        )
        self.declaration = self._column(self._declaration)
        self.upkeep = self._column(self._upkeep)
        self.initiative = self._column(self._initiative)
        self.acts_again = self._column(self._acts_again, np.int8)
        self.able = self._column(lambda each: is_able(self._empty, each.combatant), np.int8)
        self.involvement = self._column(lambda each: each.body.involvement, np.int8)
        self.armed = self._column(lambda each: each.body.weapon is not None, np.int8)
        self.fate = self._column(lambda each: each.body.fate, np.int8)
        self.health = self._column(lambda each: each.body.health.points)

        self.as_actor = self._column(lambda each: self._actors.number(each.as_actor()))
        self.sight = PairTable(self.snapshots, self.distances, self._sight)
        self.action = PairTable(self._actors, self._sights, self._action)
        self.mobility = LookupColumn(self._actors, self._mobility)

    @property
    def load(self) -> float:
        """The share of a worker's budget that these take."""
        held = sum(table.cells.nbytes for table in (self.after, self.sight, self.action))
        return max(len(self.snapshots) / MAX_SNAPSHOTS, held / MAX_BYTES, MIN_LOAD)

    def enlist(self, combatant: Combatant, orders: Orders) -> int:
        """The number of the snapshot in which a fighter starts."""
        cohort = self._cohorts.setdefault(orders, Cohort(self.system, orders))
        return self.snapshots.number(cohort.snapshot(combatant))

    def anyone_owes_upkeep(self) -> bool:
        """Whether any snapshot so far is both fighting and owing. In most fights none ever is."""
        if not self._owed and self._checked < len(self.snapshots):
            fresh = np.arange(self._checked, len(self.snapshots))
            self._owed = bool(self.upkeep(fresh[self.involvement(fresh) == 0]).any())
            self._checked += len(fresh)
        return self._owed

    def change(self, effects: Effects, held: InHand = InHand()) -> int:  # noqa: B008 (a tuple)
        """The number of these effects on one combatant."""
        on_marks = tuple(each for each in effects if isinstance(each, SetMark | AddMark))
        on_body = tuple(each for each in effects if not isinstance(each, SetMark | AddMark))
        if all(isinstance(each, FigureEffect) for each in on_body):
            held = InHand()
        body, marks = map(self._halves.number, (HalfChange(on_body, held), HalfChange(on_marks)))
        return self._changes.number((body, marks))

    def _column(self, work: Callable[[Snapshot], float], dtype: type = np.int32) -> LookupColumn:
        def fill(number: int) -> float:
            self.checkpoint()
            return work(self.snapshots[number])

        return LookupColumn(self.snapshots, fill, dtype)

    def _like(self, snapshot: Snapshot, combatant: Combatant) -> int:
        return self.snapshots.number(snapshot.body.cohort.snapshot(combatant, snapshot.body))

    # What happens to one combatant

    def _after(self, snapshot: int, change: int) -> int:
        (body, marks), (on_body, on_marks) = self.snapshots[snapshot], self._changes[change]
        body, brought = self._changed_body(body, on_body)
        return self.snapshots.number(Snapshot(body, self._changed_marks(marks, on_marks, brought)))

    def _change_body(self, body: Body, half: int) -> Snapshot:
        """With any marks that the change brings."""
        self.checkpoint()
        if not self._halves[half].effects:
            return Snapshot(body, NO_MARKS)
        return body.cohort.snapshot(self._borne(body.combatant, half))

    def _change_marks(self, marks: FrozenMap, half: int, brought: FrozenMap) -> FrozenMap:
        marked = Combatant(ACTOR, "", self.system.nobody._replace(marks=marks | brought))
        return FrozenMap(self._borne(marked, half).figure.marks)

    def _borne(self, combatant: Combatant, half: int) -> Combatant:
        effects, held = self._halves[half]
        for effect in effects:
            combatant = borne(self._empty, combatant, effect, held)
        return combatant

    def _next_round(self, snapshot: Snapshot) -> int:
        number = self._like(snapshot, in_a_new_round(self._empty, snapshot.combatant))
        body = self.snapshots[number].body
        if body is not snapshot.body and body.involvement != snapshot.body.involvement:
            self.rounds_change_involvement = True
        return number

    def _initiative(self, snapshot: Snapshot) -> int:
        turns = self.system.turns
        if not isinstance(turns, ByInitiative):
            return self._rolled(None)
        return self._rolled(initiative_of(self._empty, turns, snapshot.combatant))

    def _add_initiative(self, initiative: Initiative | None) -> int:
        """A distribution of ranks: the higher acts first, and 0 loses the turn."""
        if initiative is None:
            return self.sampler.add([1], [1.0])
        values, chances = zip(*initiative.roll.odds(), strict=True)
        tiebreak = initiative.tiebreak + SCORE_OFFSET
        ranks = [
            0 if score is None else (score + SCORE_OFFSET) * 2 * SCORE_OFFSET + tiebreak
            for score in map(initiative.score, values)
        ]
        return self.sampler.add(ranks, chances)

    # What one combatant does

    def _declaration(self, snapshot: Snapshot) -> int:
        own, tactics = snapshot.combatant, snapshot.orders.tactics
        planned = policy.declaration(self._empty.having(own), own, tactics)
        return self._handle_of(planned, snapshot.orders)

    def _upkeep(self, snapshot: Snapshot) -> int:
        own = snapshot.combatant
        if snapshot.body.involvement is Involvement.GONE or not (
            owed := owed_roll(self._empty, own)
        ):
            return 0
        planned = allowed(self._empty.having(own), TakeAction(ACTOR, owed.key))
        return self._handle_of(planned, snapshot.orders)

    def _acts_again(self, snapshot: Snapshot) -> bool:
        fights = snapshot.body.involvement is Involvement.FIGHTING
        return fights and policy.acts_again(self._empty, snapshot.combatant, snapshot.orders)

    def _mobility(self, actor: int) -> int:
        self.checkpoint()
        own, orders = self._actors[actor].combatant, self._actors[actor].orders
        return self.mobilities.number(policy.mobility(self._empty.having(own), own, orders))

    def _mobility_of(self, snapshot: Snapshot) -> Mobility:
        actor = self._actors.number(snapshot.as_actor())
        return self.mobilities[int(self.mobility(np.array([actor]))[0])]

    def _legs(self, snapshot: Snapshot) -> int:
        own, use = snapshot.combatant, snapshot.body.weapon
        legs = positioning.legs(self._on_a_map, own, use, self._mobility_of(snapshot))
        return self.known_legs.number(legs)

    def _scope(self, snapshot: Snapshot) -> float:
        reach = self._mobility_of(snapshot).reach
        return positioning.scope(self.system, snapshot.combatant, reach)

    def _moved_on_a_map(self, snapshot: Snapshot, *, runs: bool) -> int:
        """Nobody moves twice, so how far never matters, and whether does only in some games."""
        own, rules = snapshot.combatant, self.system.turns.movement
        if rules is None:
            return self._like(snapshot, moved(own, runs))
        figure = strides.after_moving(self._on_a_map, own, 1, runs).figure
        if not (rules.picks or come_last(self.system.turns)):
            figure = figure.marked(MOVED, 0).marked(RAN, 0)
        return self._like(snapshot, own._replace(figure=figure, cover=()))

    def _sight(self, target: int, distance: int) -> int:
        seen = self._targets.number(self.snapshots[target].as_target())
        return self._sights.number((seen, distance))

    def _action(self, actor: int, sight: int) -> int:
        target, line = self._sights[sight]
        distance, ground = self.distances[line]
        return self._attack(actor, target, self._planned_from(actor, distance), ground)

    def _planned_from(self, actor: int, distance: float) -> float:
        """The far end of the stretch in which the actor's odds are the same as at this distance."""
        edges = self._edges(self._actors[actor].body)
        return next((edge for edge in edges if edge >= distance), distance)

    def _edges_of(self, body: Body) -> list[float]:
        if body.weapon is None:
            return []
        attack = policy.measured(self._empty, body.combatant.figure, body.weapon)
        return sorted({*ranges.NEAR, *ranges.rings(attack)})

    def _plan(self, actor: int, target: int, distance: float, ground: Ground) -> int:
        self.checkpoint()
        own, orders = self._actors[actor].combatant, self._actors[actor].orders
        victim = self._targets[target].target(TARGET, complex(distance))
        state = self._empty.having(own, victim.combatant)._replace(ground=ground)
        return self._handle_of(policy.action_at(state, own, orders, victim), orders)

    def _handle_of(self, planned: Planned | None, orders: Orders) -> int:
        if planned is None:
            return 0
        plan, marks_acted = planned.run.plan, orders.tactics.may_answer or orders.may_act_again
        return self._handle(
            PlannedAction(plan.parts[0], plan.costs, in_hand(planned.run), marks_acted)
        )

    def _add_action(self, action: PlannedAction) -> int:
        chances: dict[int, float] = defaultdict(float)
        for outcome, chance in self._odds(action.chain):
            chances[self._result(action, outcome)] += chance
        return self.sampler.add(list(chances), list(chances.values()))

    def _result(self, action: PlannedAction, outcome: Outcome) -> int:
        on_actor, on_target = [], []
        for effect in action.costs + outcome.effects:
            role = effect.who if isinstance(effect, FigureEffect) else Role.ACTOR
            if role is Role.TARGET:
                on_target.append(effect)
            elif role is Role.ACTOR and not isinstance(effect, Offer):
                marks_acted = isinstance(effect, SetMark | AddMark) and effect.key == ACTED
                if action.marks_acted or not marks_acted:
                    on_actor.append(effect)
        changes = self.change(tuple(on_actor), action.held) << PART_BITS
        return (changes | self.change(tuple(on_target))) << PART_BITS | damage_to_target(outcome)


def _likely_outcomes(chain: Chain[Any]) -> list[tuple[Outcome, float]]:
    return [each for each in exact_odds(chain).outcomes.items() if each[1] > UNSEEN]


_kept: dict[tuple[RuleSystem, Any], Tables] = {}


def kept_tables(kind: type[T], system: RuleSystem, house: Any, checkpoint: Callable[[], None]) -> T:
    """Tables that this process has used before, within one budget for them all. Not for threads."""
    key = system, house
    # The last used goes to the end, so that it is the last to be dropped.
    if key in _kept:
        _kept[key] = _kept.pop(key)
    while sum(tables.load for tables in _kept.values()) > 1:
        del _kept[next(iter(_kept))]
        # Tables refer to themselves, so their arrays would otherwise linger.
        gc.collect()
    if not isinstance(tables := _kept.get(key), kind):
        tables = _kept[key] = kind(system, house)
    tables.checkpoint = checkpoint
    return tables
