"""When a simulated fighter throws something that explodes, and where."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from rules.blasts import THROW_AT, explosive
from rules.chain import Chain
from rules.effects import Lands
from rules.fight import blasts
from rules.fight.aiming import landing, nearby, square_options
from rules.fight.commands import PickUp, TakeAction
from rules.fight.holds import is_standing
from rules.fight.moving import ARMS_REACH, is_in_reach
from rules.fight.runs import ActionRun
from rules.fight.state import Combatant, FightState, GroundStack, Stack
from rules.fight.weighing import allowed, mean_damage
from rules.gear import Gear
from rules.odds import exact_odds

MAX_AIMS = 3
"""How many places are weighed for each throw: those with most enemies around them."""


class Throw(NamedTuple):
    worth: float
    """The mean damage to enemies, less that to their own side."""
    command: TakeAction


def best_throw(state: FightState, thrower: Combatant) -> Throw | None:
    """Of those that would catch neither them nor a friend, if they flew true."""
    stacks = (stack for stack in thrower.carried if explosive(stack.gear))
    throws = (each for stack in stacks for each in _throws(state, thrower, stack, must=False))
    return max(throws, key=lambda each: each.worth, default=None)


def throwing_back(state: FightState, combatant: Combatant) -> TakeAction | PickUp | None:
    """They are rid of a live one in their hand, and pick up one that lies within reach."""
    for stack in combatant.carried:
        if stack.fuse and (throw := _least_bad(state, combatant, stack)):
            return throw.command
    for thing in state.lying:
        if thing.stack.fuse and _is_at_their_feet(state, combatant, thing):
            holder = combatant._replace(carried=(*combatant.carried, thing.stack))
            if _least_bad(state.having(holder), holder, thing.stack):
                return PickUp(combatant.id, thing.stack.id)
    return None


def _is_at_their_feet(state: FightState, combatant: Combatant, thing: GroundStack) -> bool:
    if thing.place is None:
        near = thing.stack.fuse and thing.stack.fuse.near
        return near is not None and near.who == combatant.id
    if state.ground.is_map:
        return is_in_reach(state, combatant, thing)
    away = state.ground.distance(combatant.place, thing.place)
    return away is not None and away <= ARMS_REACH


def _least_bad(state: FightState, thrower: Combatant, stack: Stack) -> Throw | None:
    return max(_throws(state, thrower, stack, must=True), key=lambda t: t.worth, default=None)


def _throws(state: FightState, thrower: Combatant, stack: Stack, *, must: bool) -> Iterator[Throw]:
    @cache
    def worth_at(centre: blasts.Centre) -> float:
        return _worth_of_a_burst(state, thrower, stack.gear, centre)

    planned = (
        allowed(state, _command(state, thrower, stack, each))
        for each in _aims(state, thrower, stack.gear, must)
    )
    for _, each in zip(range(MAX_AIMS), filter(None, planned), strict=False):
        worth = sum(chance * worth_at(centre) for centre, chance in _centres(state, each.run))
        yield Throw(worth, each.command)


def _aims(state: FightState, thrower: Combatant, gear: Gear, must: bool) -> list[Combatant]:
    """The enemies at whose feet it might be thrown, the likeliest first."""
    ground, reach = state.ground, blasts.reach_of(state, gear)
    friends = [each for each in state.present if each.side == thrower.side]
    foes = [each for each in state.present if each.side != thrower.side]
    has_places = ground.distance(0j, 0j) is not None
    enemies = {
        each.place if has_places else each.id: each
        for each in foes
        if ground.in_sight(thrower.place, each.place) and is_standing(state, each)
    }

    def catches(aim: Combatant, other: Combatant) -> bool:
        away = 0 if other is aim else state.gap(aim, other).distance
        if away is None:
            # With no map, they throw only from a stated distance, and it reaches nobody else.
            return other.id == thrower.id
        return away <= reach and ground.in_sight(aim.place, other.place)

    counted = []
    for aim in enemies.values():
        if must or not any(catches(aim, each) for each in friends):
            own, others = (sum(catches(aim, each) for each in side) for side in (friends, foes))
            counted.append((own - others, aim))
    return [aim for _, aim in sorted(counted, key=lambda each: each[0])]


def _command(state: FightState, thrower: Combatant, stack: Stack, aim: Combatant) -> TakeAction:
    if state.ground.is_map:
        return TakeAction(thrower.id, THROW_AT, (), stack.id, square_options(aim.place))
    return TakeAction(thrower.id, THROW_AT, (aim.id,), stack.id)


def _centres(state: FightState, run: ActionRun) -> Iterator[tuple[blasts.Centre, float]]:
    """Where it may come down, with the chance of each."""
    for lands, chance in _landings(run.plan.parts[0]):
        place = landing(state, run, lands).place
        yield nearby(state, run, lands) if place is None else place, chance


def _worth_of_a_burst(
    state: FightState, thrower: Combatant, gear: Gear, centre: blasts.Centre
) -> float:
    total = 0.0
    for victim in blasts.victims(state, gear, centre):
        caught = state.combatants[victim.who]
        sign = -1 if caught.side == thrower.side else is_standing(state, caught)
        total += sign * mean_damage(victim.plan.parts[0])
    return total


@lru_cache(maxsize=1024)
def _landings(chain: Chain[Any]) -> list[tuple[Lands, float]]:
    outcomes = exact_odds(chain).outcomes.items()
    return [(e, chance) for each, chance in outcomes for e in each.effects if isinstance(e, Lands)]
