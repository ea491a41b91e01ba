"""One fight, played command by command through `step`, as a GM would play it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from rules.blasts import explosive
from rules.effects import Damage, Lands, Role
from rules.errors import InputError
from rules.fight import policy
from rules.fight.aiming import landing
from rules.fight.blasts import ticking
from rules.fight.commands import Begin, Command, EndTurn, Leave, TurnUp
from rules.fight.errors import ForbiddenError
from rules.fight.events import Burst, Event, Resolved
from rules.fight.policy import Orders, Target
from rules.fight.spending import Moment
from rules.fight.state import Combatant, FightState, TurnStatus
from rules.fight.step import StepResult, step
from rules.fight.turns import turn_order
from rules.health import Standing
from rules.holds import GRAPPLE
from rules.odds import damage_to_target
from rules.simulation.fight import MAX_TURNS

FLED = len(Standing)
"""A fighter's fate is their `Standing` at the end, or this."""


class Exchange(NamedTuple):
    command: Command
    events: tuple[Event, ...]


class Match:
    """`dice` rolls for the rules alone, so the same commands and seed give the same fight."""

    def __init__(
        self, state: FightState, orders: Mapping[int, Orders], dice: Random, choices: Random
    ) -> None:
        self.state, self.orders = state, orders
        self._dice, self._choices = dice, choices
        self.turns = 0
        """For how many rounds more than one side was fighting."""
        self.dealt: Counter[int] = Counter()
        self.taken: Counter[int] = Counter()
        self._finishers = any(each.tactics.finish for each in orders.values())
        self._round_of_last_action = state.round
        self._fighting: set[int] = set()
        self._fallen: set[int] = set()
        self._note_who_fights(state.present)

    def play(self) -> Iterator[Exchange]:
        """Each command once it has been carried out, until the fight is over."""
        rounds = 0
        while self._goes_on():
            order, before = turn_order(self.state), self.state.round
            last_go = not (rounds and order.has_next(self.state))
            if last_go and (rounds >= MAX_TURNS or not self._anyone_is_armed()):
                return
            contested = len(self.sides_standing()) > 1
            if rounds or not self.state.ordered:
                yield self._do(EndTurn() if rounds else Begin())
            # Only now is it known whether a round has begun: someone may have healed or fallen.
            if not rounds or self.state.round != before:
                if rounds == MAX_TURNS:
                    return
                rounds += 1
                self.turns += contested if last_go else len(self.sides_standing()) > 1
                yield from self._declarations()
            if order.phases:
                yield from self._bets()
            elif (up := self.state.up) and self._goes_on():
                yield from self._go(up.id)
                yield from self._withdrawals()

    def sides_standing(self) -> set[int]:
        return {self.state.combatants[each].side for each in self._fighting}

    def fate(self, who: int) -> int:
        system, figure = self.state.system, self.state.combatants[who].figure
        fled = policy.flees(system, figure, self.orders[who].tactics)
        return FLED if fled else system.health.status(figure).standing

    def _declarations(self) -> Iterator[Exchange]:
        """What everyone does as a round starts."""
        yield from self._withdrawals()
        for who in [each.id for each in self.state.present]:
            orders = self.orders[who]
            while command := policy.using_a_power(
                self.state, self.state.combatants[who], orders, Moment.ROUND
            ):
                yield self._do(command)
            own = self.state.combatants[who]
            if planned := policy.declaration(self.state, own, orders.tactics):
                yield self._do(planned.command)

    def _bets(self) -> Iterator[Exchange]:
        """A melee begins before any shared card is up. Everyone else bets on the last phase."""
        everyone = self.state.combatants
        in_melee = {
            who
            for who in self._fighting
            if policy.fights_for_a_stake(self.state, everyone[who], self.orders[who])
        }
        yield from self._in_random_order(in_melee)
        while self.state.phase < len(turn_order(self.state).phases) - 1:
            yield self._do(TurnUp())
            yield from self._answers()
        yield from self._in_random_order(self._fighting - in_melee)
        yield self._do(TurnUp())

    def _in_random_order(self, fighters: set[int]) -> Iterator[Exchange]:
        for who in self._choices.sample(sorted(fighters), len(fighters)):
            yield from self._go(who)
            yield from self._answers()

    def _answers(self) -> Iterator[Exchange]:
        while command := policy.next_answer(self.state, self.orders):
            yield self._do(command)

    def _go(self, who: int) -> Iterator[Exchange]:
        so_far: list[Command] = []
        chosen = None
        while True:
            state, orders = self.state, self.orders[who]
            enemies = self._enemies(who)
            if chosen not in enemies:
                among = [state.combatants[each] for each in enemies]
                near = policy.at_hand(state, state.combatants[who], orders, among)
                pick = near and policy.pick_target(
                    state.system, near, orders.tactics, self._choices
                )
                chosen = pick.id if pick else None
            command = policy.choose(
                state, state.combatants[who], orders, self._target(chosen), so_far
            )
            if isinstance(command, EndTurn):
                return
            so_far.append(command)
            yield self._do(command)

    def _target(self, who: int | None) -> Target | None:
        if who is None:
            return None
        combatant, tactics = self.state.combatants[who], self.orders[who].tactics
        return Target(combatant, policy.answers(self.state.system, combatant.figure, tactics))

    def _enemies(self, who: int) -> list[int]:
        everyone, finishes = self.state.combatants, self.orders[who].tactics.finish
        prey = self._fighting | self._fallen if finishes else self._fighting
        return [each for each in sorted(prey) if everyone[each].side != everyone[who].side]

    def _withdrawals(self) -> Iterator[Exchange]:
        """Those who give up but can walk leave, unless the fallen may yet be finished off."""
        for each in list(self.state.present):
            if each.id not in self._fighting and each.turn is not TurnStatus.UP:
                fate = self.fate(each.id)
                stays = self._finishers or self.orders[each.id].stays
                if fate == FLED or (fate == Standing.REELING and not stays):
                    yield self._do(Leave(each.id))

    def _goes_on(self) -> bool:
        return any(map(self._enemies, self._fighting))

    def _anyone_is_armed(self) -> bool:
        system, everyone = self.state.system, self.state.combatants
        if any(policy.weapon(system, everyone[n], self.orders[n]) for n in self._fighting):
            return True
        # With only explosives left nobody moves, so one round without a throw is the end.
        stacks = (stack for n in self._fighting for stack in everyone[n].carried)
        may_throw = self.state.round <= self._round_of_last_action
        return any(ticking(self.state)) or (may_throw and any(explosive(s.gear) for s in stacks))

    def _do(self, command: Command) -> Exchange:
        before = self.state.combatants
        try:
            result: StepResult = step(self.state, command, self._dice)
        except ForbiddenError as error:
            raise InputError("sides", f"cannot be played at the table ({error})") from None
        self.state = result.state
        self._note_who_fights(c for c in self.state.present if c.figure is not before[c.id].figure)
        for event in result.events:
            if isinstance(event.action, Resolved):
                self._round_of_last_action = event.before.round
                self._count_damage(event.before, event.action)
            for news in event.news:
                if isinstance(news, Burst):
                    self._count_blast(news)
        return Exchange(command, result.events)

    def _note_who_fights(self, changed: Iterator[Combatant]) -> None:
        for each in changed:
            self._fighting.discard(each.id)
            self._fallen.discard(each.id)
            if policy.is_fighting(self.state.system, each.figure, self.orders[each.id].tactics):
                self._fighting.add(each.id)
            elif self.fate(each.id) not in (FLED, Standing.DEAD):
                self._fallen.add(each.id)

    def _count_blast(self, burst: Burst) -> None:
        """It is dealt by whoever lit it, unless it hurts their own side."""
        everyone, source = self.state.combatants, burst.source
        for hit in burst.hits:
            self.taken[hit.who] += damage_to_target(hit.outcome)
            if (
                source is not None
                and source in everyone
                and everyone[source].side != everyone[hit.who].side
            ):
                self.dealt[source] += damage_to_target(hit.outcome)

    def _count_damage(self, state: FightState, resolved: Resolved) -> None:
        run = resolved.run
        for target, outcome in zip(run.who.targets, resolved.outcomes, strict=False):
            if run.action.key == GRAPPLE or run.plan.hands:
                # Where both roll or hold cards, the target may be the one who does the harm.
                own = (e for e in outcome.effects if type(e) is Damage and e.who is Role.ACTOR)
                points = sum(each.points for each in own)
                self.dealt[target] += points
                self.taken[run.who.actor] += points
            self.dealt[run.who.actor] += damage_to_target(outcome)
            self.taken[target] += damage_to_target(outcome)
            for lands in outcome.effects:
                if isinstance(lands, Lands) and lands.damage:
                    struck = landing(state, run, lands).bystander
                    if struck is not None:
                        self.taken[struck] += sum(each.points for each in lands.damage)
