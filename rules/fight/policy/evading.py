"""How a fighter keeps clear of an explosive whose fuse is burning."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from rules.fight import blasts, strides
from rules.fight.available import why_not_free
from rules.fight.commands import Move
from rules.fight.ground import OpenGround, Place
from rules.fight.holds import locked_with
from rules.fight.state import Combatant, FightState
from rules.fight.weighing import mean_damage
from rules.gear import Gear
from rules.movement import Allowance

WORTH_A_RUN = 1
"""They give up their action if a run spares them this much more mean damage than a walk."""
MARGIN = 1
"""On open ground, how far past the edge of a blast they stop."""


class Danger(NamedTuple):
    gear: Gear
    centre: Place


def dangers(state: FightState) -> list[Danger]:
    """What lies burning at a known place. Whoever holds one will throw it."""
    burning = (each for each in state.lying if each.stack.fuse)
    has_places = state.ground.distance(0j, 0j) is not None
    return [Danger(e.stack.gear, e.place) for e in burning if has_places and e.place is not None]


def is_exposed(state: FightState, combatant: Combatant, place: Place) -> bool:
    ground = state.ground
    return any(
        (away := ground.distance(centre, place) or 0) <= blasts.reach_of(state, gear)
        and ground.in_sight(centre, place)
        and _damage(state, combatant, gear, away) > 0
        for gear, centre in dangers(state)
    )


def way_out(
    state: FightState, combatant: Combatant, goal: Place, *, has_moved: bool, may_run: bool
) -> Move | None:
    """A move to where blasts would hurt them least, and of such places the nearest to `goal`.

    `None` if that is where they stand.
    """
    if why_not_free(state, combatant) or locked_with(state, combatant):
        return None
    left = strides.allowance(state, combatant)
    if left is None:
        turns, figure = state.system.turns, combatant.figure
        left = Allowance() if has_moved else Allowance(turns.pace(figure), turns.sprint(figure))

    def safest(distance: float) -> tuple[Place, float]:
        harm = _harm_at(state, combatant, _places_within(state, combatant.place, distance))
        least = min(harm.values())
        safe = (place for place, each in harm.items() if each == least)
        return min(safe, key=lambda place: abs(place - goal)), least

    (to, on_foot), runs = safest(left.with_action), False
    if may_run and on_foot >= WORTH_A_RUN:
        further, after_a_run = safest(left.whole_action)
        if on_foot - after_a_run >= WORTH_A_RUN:
            to, runs = further, True
    return None if to == combatant.place else Move(combatant.id, to, runs)


def _places_within(state: FightState, start: Place, distance: float) -> list[Place]:
    """On open ground, only those straight away from each explosive."""
    if not isinstance(state.ground, OpenGround):
        return [start, *state.ground.within(start, distance)]
    places = [start]
    for gear, centre in dangers(state):
        away = abs(start - centre)
        needed = blasts.reach_of(state, gear) + MARGIN - away
        direction = (start - centre) / away if away else 1j
        places.append(start + direction * max(0, min(distance, needed)))
    return places


def _harm_at(
    state: FightState, combatant: Combatant, places: Sequence[Place]
) -> dict[Place, float]:
    """The mean damage that they would take in each, with no cover."""
    harm = dict.fromkeys(places, 0.0)
    for gear, centre in dangers(state):
        damage = cache(partial(_damage, state, combatant, gear))
        for each, away in state.ground.around(centre, blasts.reach_of(state, gear), harm).items():
            harm[each] += damage(away)
    return harm


def _damage(state: FightState, combatant: Combatant, gear: Gear, distance: float) -> float:
    in_the_open = combatant._replace(cover=())
    return mean_damage(blasts.blast_on(state, gear, in_the_open, distance).parts[0])
