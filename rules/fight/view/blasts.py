"""Throws at a square and blasts, as one seat may know them: before the throw, and in the log."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from rules.aftermath import takedown
from rules.blasts import explosive, tell_blast
from rules.chain import Names, in_a_sentence
from rules.effects import Lands
from rules.fight.aiming import landing, square_options
from rules.fight.blasts import reach_of, reaches, victims
from rules.fight.commands import TakeAction
from rules.fight.events import Burst
from rules.fight.ground import Grid, Place
from rules.fight.planning import prepare
from rules.fight.state import FightState
from rules.fight.view.odds import preview
from rules.fight.view.reports import describe_step
from rules.fight.view.seat import Seat
from rules.gear import Gear
from rules.odds import exact_odds
from rules.schema import Json, dump, off_default


class Caught(NamedTuple):
    who: int
    chance: float
    """That it lands where it reaches them, if nobody moves."""
    mean_damage: float | None
    """Over every way that it can land. `None` if this seat may not see their statistics."""
    down: float | None


class ThrowOdds(NamedTuple):
    squares: dict[Place, float]
    """The chance to land on each. They add up to less than 1 if the thrower may hold back."""
    caught: tuple[Caught, ...]
    """Those whom this seat sees, likeliest first. Empty for something that does not burst."""
    refusal: str = ""


def throw_odds(
    state: FightState, command: TakeAction, square: Place, seat: Seat, *, with_harm: bool = True
) -> ThrowOdds:
    """For a `throw_at` or a `relocate` by someone whom the seat controls, aimed at this square.

    It is quicker without the harm to those who are caught. Raises what `preview` does.
    """
    command = replace(command, targets=(), options={**command.options, **square_options(square)})
    seen = preview(state, command, seat)
    if seen.plan.refusals:
        return ThrowOdds({}, (), seen.plan.refusals[0])
    run, squares = prepare(state, command, seat), defaultdict[Place, float](float)
    for outcome, chance in exact_odds(seen.plan.parts[0]).outcomes.items():
        for lands in (each for each in outcome.effects if isinstance(each, Lands)):
            if (place := landing(state, run, lands).place) is not None:
                squares[place] += chance
    gear = run.attempt.gear
    if not (gear and explosive(gear)):
        return ThrowOdds(dict(squares), ())
    caught = whom_it_catches(state, gear, squares, seat, with_harm=with_harm)
    return ThrowOdds(dict(squares), caught)


def whom_it_catches(
    state: FightState,
    gear: Gear,
    squares: dict[Place, float],
    seat: Seat,
    *,
    with_harm: bool = True,
) -> tuple[Caught, ...]:
    """Given the chance that an explosive bursts on each square."""
    sums: dict[int, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
    known = {
        c.id
        for c in (state.present if with_harm else ())
        if seat.controls(c) or (c.revealed and seat.knows(state, c))
    }
    for square, chance in squares.items():
        for who, _, plan in victims(state, gear, square):
            if not seat.sees(state, victim := state.combatants[who]):
                continue
            sums[who][0] += chance
            if who in known:
                odds = exact_odds(plan.parts[0])
                sums[who][1] += chance * odds.mean_damage
                sums[who][2] += chance * takedown(state.system, victim.figure, odds, state.house)
    found = (
        Caught(who, chance, *((damage, down) if who in known else (None, None)))
        for who, (chance, damage, down) in sums.items()
    )
    return tuple(sorted(found, key=lambda each: -each.chance))


def blast_area(state: FightState, gear: Gear, centre: Place) -> list[Place]:
    """The squares that an explosive reaches from this one."""
    ground, reach = state.ground, reach_of(state, gear)
    if not isinstance(ground, Grid):
        return []
    radius = min(math.ceil(reach / ground.scale), max(ground.columns, ground.rows))
    around = (centre + complex(x, y) for x, y in product(range(-radius, radius + 1), repeat=2))
    away = {each: ground.distance(centre, each) or 0 for each in around if ground.contains(each)}
    reached = {far for far in set(away.values()) if far <= reach and reaches(state, gear, far)}
    near = [each for each, far in away.items() if far in reached]
    return ground.in_sight_of(centre, near) if ground.is_map else []


def told(state: FightState, burst: Burst, seat: Seat) -> str:
    """Nothing, if neither who set it off nor anyone whom it reached is seen."""
    source = None if burst.source is None else state.combatants.get(burst.source)
    is_known = seat.is_gm or (source is not None and seat.sees(state, source))
    hits = [each for each in burst.hits if seat.sees(state, state.combatants[each.who])]
    if not (is_known or hits):
        return ""
    what = f"The {in_a_sentence(burst.gear.name)}" if is_known else "Something"
    opening = "The blast reaches further." if burst.source is None else f"{what} explodes."
    harms = (
        tell_blast(hit.outcome, Names(target=seat.name(state, hit.who)), state.system.health.amount)
        for hit in hits
    )
    return " ".join([opening, *harms])


def steps(state: FightState, burst: Burst, seat: Seat) -> Iterator[Json]:
    for who, rolled, _ in burst.hits:
        if seat.knows(state, victim := state.combatants[who]):
            yield from ({"by": victim.name, **describe_step(each)} for each in rolled)


def offer(burst: Burst) -> Json:
    """With no map, what a GM needs to have it reach others."""
    stats = dump(burst.gear.stats)
    figures = {field.key: stats[field.key] for field in off_default(burst.gear.stats)}
    return {"name": burst.gear.name, "figures": figures}
