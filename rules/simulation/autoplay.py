"""An NPC's go in a live fight, by the simulator's tactics.

`rules.fight.policy` chooses, within the limits on moving. This adds what only a live fight has:
distances that were typed, and targets who answer for themselves.
"""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from rules.blasts import THROW_AT
from rules.fight import policy
from rules.fight.available import is_busy, why_not_free
from rules.fight.commands import Command, EndTurn, Move, PickUp, SetDoor, TakeAction
from rules.fight.policy import Orders, Target
from rules.fight.policy.spacing import to_a_free_square
from rules.fight.powers import USE_POWER
from rules.fight.runs import ASK
from rules.fight.spending import Moment
from rules.fight.state import Combatant, FightState, FightStatus
from rules.fight.step import step
from rules.fight.tactics import USUAL_TACTICS, is_staked
from rules.fight.turns import is_worth_a_turn, turn_order
from rules.fight.weighing import allowed, success
from rules.simulation.arming import armed, weapons_among
from rules.simulation.fight import MAX_FIGHTERS, Fight, Fighter, Side

MAX_COMMANDS_IN_A_GO = 20
MIN_CHANCE_TO_BET_EARLY = 0.9
TACTICS = replace(USUAL_TACTICS, grab="best")
"""The lab leaves grabs out unless asked, because they slow it. One go has time for them."""


class Suggestion(NamedTuple):
    who: int
    powers: list[str]
    """The names of those that they would use first."""
    errands: list[Move | SetDoor | PickUp]
    action: TakeAction | None


def is_the_gms(combatant: Combatant) -> bool:
    return combatant.is_npc and combatant.player is None


def npcs_to_play(state: FightState) -> list[Combatant]:
    """The NPC who is up or, in a game of phases, those who can still bet."""
    order = turn_order(state)
    if state.status is not FightStatus.RUNNING or not state.ordered or order.why_closed(state):
        return []
    npcs = [c for c in state.present if is_the_gms(c) and order.has_the_turn(state, c)]
    if order.phases:
        return [c for c in npcs if is_worth_a_turn(state, c) and not is_busy(state, c.id)]
    return npcs


def is_held_up(state: FightState) -> bool:
    """Whether an action waits for somebody. Plain rolls, and bets on the next cards, do not."""
    order = turn_order(state)
    return not all(
        r.action.is_plain_roll or order.awaits_the_cards(state, r) for r in state.waiting
    )


def enemies_of(state: FightState, combatant: Combatant) -> list[Combatant]:
    """Those who are still fighting."""
    others = (each for each in state.present if each.side != combatant.side)
    return [each for each in others if policy.is_fighting(state.system, each.figure, TACTICS)]


class Go:
    """One go, or what is left of it. It makes the same choices whenever the fight is the same."""

    def __init__(self, state: FightState, who: int) -> None:
        self.who, self.so_far = who, list[Command]()
        self._choices = Random(f"{state.name} {state.round} {who}")
        self._orders = _orders_for(state, state.combatants[who])
        self._target_id: int | None = None
        self._asked = 0

    def next_command(self, state: FightState) -> Command | None:
        """Carry it out before asking for another. `None` means that the go is over."""
        self._asked += 1
        own = state.combatants[self.who]
        if self._asked > MAX_COMMANDS_IN_A_GO or not own.present:
            return None
        if not self.so_far and (power := _as_the_round_starts(state, own, self._orders)):
            return power
        command = self._choose(state, self.target(state))
        if isinstance(command, EndTurn) or _is_worth_holding(state, command):
            return None
        if isinstance(command, Move | SetDoor | PickUp) and why_not_free(state, own):
            # The engine would let a GM do it all the same.
            return None
        self.so_far.append(command)
        return _asking_the_target(state, command) if isinstance(command, TakeAction) else command

    def target(self, state: FightState) -> Combatant | None:
        """They keep to one enemy for as long as that one fights."""
        own = state.combatants[self.who]
        enemies = {each.id: each for each in enemies_of(state, own)}
        if not enemies:
            return None
        if self._target_id not in enemies:
            near = policy.at_hand(state, own, self._orders, list(enemies.values()))
            picked = policy.pick_target(state.system, near, TACTICS, self._choices)
            self._target_id = picked.id
        return enemies[self._target_id]

    def _choose(self, state: FightState, enemy: Combatant | None) -> Command:
        own, target = state.combatants[self.who], enemy and Target(enemy)
        command = policy.choose(state, own, self._orders, target, self.so_far)
        if enemy and isinstance(command, Move) and state.ground.is_map:
            return to_a_free_square(state, command, enemy)
        if enemy is None or state.ground.is_map:
            return command
        if not isinstance(command, EndTurn):
            # Where nobody has given a distance, the action keeps its usual one.
            return _without_distance(state, command)
        # With no map, moving costs nothing, so someone who is too far simply comes closer.
        command = policy.choose(state._replace(gaps={}), own, self._orders, target, self.so_far)
        if isinstance(command, TakeAction) and state.gap(own, enemy).band and command.targets:
            has_bands = state.system.action(command.action).field("band")
            return (
                replace(command, options={**command.options, "band": None})
                if has_bands
                else command
            )
        return command


def suggestion(state: FightState, who: int) -> Suggestion | None:
    """Their next action, and what they would do before it. It is tried out on a copy."""
    go, powers, errands, action = Go(state, who), [], [], None
    while not is_held_up(state) and (command := go.next_command(state)):
        if isinstance(command, Move | SetDoor | PickUp):
            errands.append(command)
            if isinstance(command, PickUp):
                break
        elif isinstance(command, TakeAction) and command.action == USE_POWER:
            rulebook = state.combatants[who].figure.rulebook
            powers.append(rulebook.powers[command.options["power"]].name)
        elif isinstance(command, TakeAction):
            action = command
            break
        state = step(state, command, Random(0)).state
    return Suggestion(who, powers, errands, action) if powers or errands or action else None


def _is_worth_holding(state: FightState, command: Command) -> bool:
    """Whether this is a doubtful bet, which the cards of a later phase would help."""
    if not isinstance(command, TakeAction) or not turn_order(state).phases[state.phase + 1 :]:
        return False
    is_aimed = command.targets or command.action == THROW_AT
    if not is_aimed or is_staked(state.system.action(command.action)):
        return False
    planned = allowed(state, command)
    return planned is not None and success(planned) < MIN_CHANCE_TO_BET_EARLY


def _as_the_round_starts(state: FightState, own: Combatant, orders: Orders) -> TakeAction | None:
    """At the table, what a simulated fighter does as a round starts waits for their go."""
    command = policy.using_a_power(state, own, orders, Moment.ROUND)
    return command if command and allowed(state, command) else None


def _orders_for(state: FightState, combatant: Combatant) -> Orders:
    """What the simulator would give them against these enemies, naming their real stacks."""
    enemies = enemies_of(state, combatant)[: MAX_FIGHTERS - 1]
    if not enemies:
        return Orders(TACTICS, ())

    def fighter(each: Combatant) -> Fighter:
        carried = weapons_among(state.system, state.house, each.carried)
        return Fighter(each.name, each.figure, carried=carried)

    def side(*people: Combatant) -> Side:
        return Side("", tuple(map(fighter, people)), TACTICS)

    distance = min(state.gap(combatant, each).distance or 1 for each in enemies)
    fight = armed(Fight(state.system, state.house, (side(combatant), side(*enemies)), distance))
    start, orders = fight.start()
    real = {
        copy.id: next(each.id for each in combatant.carried if each.gear is copy.gear)
        for copy in start.combatants[0].carried
    }
    return orders[0]._replace(
        arms=tuple((key, None if stack is None else real[stack]) for key, stack in orders[0].arms),
        brought=frozenset(each.id for each in combatant.carried),
    )


def _without_distance(state: FightState, command: Command) -> Command:
    if not isinstance(command, TakeAction):
        return command
    options = {key: value for key, value in command.options.items() if key != "distance"}
    plain = replace(command, options=options)
    return plain if allowed(state, plain) else command


def _asking_the_target(state: FightState, command: TakeAction) -> TakeAction:
    """As on the GM's form, a player is asked, and a standing answer is given."""
    targets = (state.combatants[each] for each in command.targets)
    answers = any(each.player or each.standing_answer not in ("", ASK) for each in targets)
    if answers and state.system.action(command.action).responses:
        return replace(command, options={**command.options, "response": ASK})
    return command
