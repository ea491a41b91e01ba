"""The holds and burning fuses that a simulated fight takes over from a live one.

They name people by `Fighter.key`, since a what-if may add or remove fighters.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.fight.blasts import ticking
from rules.fight.ground import Gap, Grid
from rules.fight.holds import locked_with
from rules.fight.state import FightState, Fuse, GroundStack, Nearby, Stack
from rules.gear import Gear

GONE = -1
"""In place of someone who lit a fuse and is not in the fight."""


class Hold(NamedTuple):
    holder: int
    held: int
    holder_is_pinned: bool = False
    held_is_pinned: bool = False


class Burning(NamedTuple):
    """An explosive whose fuse is lit."""

    gear: Gear
    lit_by: int
    rounds_ago: int
    near: Nearby
    """Whoever is nearest. It is used where the fight has no spots."""
    spot: complex | None = None
    """In the game's unit."""
    is_in_hand: bool = False


def holds_in(state: FightState) -> tuple[Hold, ...]:
    return tuple(
        Hold(each.id, other.id, each.pinned, other.pinned)
        for each in state.present
        if each.holds is not None and (other := locked_with(state, each))
    )


def fuses_in(state: FightState) -> tuple[Burning, ...]:
    """Those that could reach anyone."""
    ground, found = state.ground, list[Burning]()
    for stack, fuse, centre, _, holder in ticking(state):
        if isinstance(centre, Nearby):
            near, spot = centre, None
        elif centre is not None:
            away = (Nearby(c.id, ground.distance(centre, c.place) or 0) for c in state.present)
            near = min(away, key=lambda each: (each.who != holder, each.distance))
            spot = centre * (ground.scale if isinstance(ground, Grid) else 1)
        else:
            continue
        rounds_ago, is_in_hand = state.round - fuse.round, holder is not None
        one = Burning(stack.gear, fuse.lit_by, rounds_ago, near, spot, is_in_hand)
        found += [one] * (stack.quantity or 1)
    return tuple(found)


def with_holds(state: FightState, holds: Sequence[Hold], ids: Mapping[int, int]) -> FightState:
    """The two are at arm's length, wherever their sides start."""
    for hold in holds:
        if hold.holder in ids and hold.held in ids:
            holder, held = (state.combatants[ids[key]] for key in (hold.holder, hold.held))
            state = state.having(
                holder._replace(holds=held.id, pinned=hold.holder_is_pinned),
                held._replace(pinned=hold.held_is_pinned),
            )
            if not state.ground.is_map:
                state = state._replace(gaps={**state.gaps, frozenset((holder.id, held.id)): Gap(1)})
    return state


def with_fuses(
    state: FightState, fuses: Sequence[Burning], ids: Mapping[int, int], *, at_spots: bool
) -> FightState:
    """The fight is in its first round, or about to begin it."""
    ground = state.ground
    for each in fuses:
        who = ids.get(each.near.who)
        near = None if who is None else each.near._replace(who=who)
        fuse = Fuse(ids.get(each.lit_by, GONE), 1 - each.rounds_ago, near)
        state = state._replace(last_id=state.last_id - 1)
        stack = Stack(state.last_id, each.gear, fuse=fuse)
        if each.is_in_hand and who is not None:
            holder = state.combatants[who]
            state = state.having(holder._replace(carried=(*holder.carried, stack)))
            continue
        place = None
        if at_spots and each.spot is not None:
            place = ground.nearest(each.spot / (ground.scale if isinstance(ground, Grid) else 1))
        state = state._replace(lying=(*state.lying, GroundStack(stack, place)))
    return state
