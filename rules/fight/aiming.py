"""Where a throw is aimed, and where it comes down."""

from typing import NamedTuple

from rules.actions import Action, reasons
from rules.blasts import SQUARE, explosive
from rules.effects import Lands
from rules.errors import InputError
from rules.fight.ground import Grid, Place
from rules.fight.ranges import band_distance
from rules.fight.runs import ActionRun
from rules.fight.state import FightState, Nearby
from rules.gear import Gear
from rules.schema import Json

SAME_SQUARE = 0.5
"""Whoever is nearer than this to where something lands is under it."""


def square_options(place: Place) -> Json:
    """The options of a throw at this square."""
    return {"column": round(place.real) + 1, "row": round(place.imag) + 1}


def aimed_square(state: FightState, action: Action, column: object, row: object) -> Place | None:
    """The square that a throw's options name. With no map they name none."""
    if not (action.field("column") and state.ground.is_map) or (column, row) == (None, None):
        return None
    if not (isinstance(column, int) and isinstance(row, int)):
        key = "row" if isinstance(column, int) else "column"
        raise InputError(f"situation.{key}", "is needed too, to name a square")
    place = complex(column - 1, row - 1)
    if not state.ground.contains(place):
        key = "row" if state.ground.contains(complex(place.real)) else "column"
        raise InputError(f"situation.{key}", "is off the map")
    return place


def with_distance(state: FightState, action: Action, actor: int, options: Json) -> Json:
    """These options, with the distance to the square that they name."""
    square = aimed_square(state, action, *map(options.get, SQUARE))
    if square is None:
        return options
    distance = state.ground.distance(state.combatants[actor].place, square)
    return options | {"distance": distance} | ({"band": None} if action.field("band") else {})


def idle_options(
    state: FightState, action: Action, gear: Gear | None, *, at_someone: bool
) -> tuple[str, ...]:
    """The options about a place that mean nothing for this throw."""
    if not action.field("column"):
        return ()
    if at_someone:
        return (*SQUARE, "thing")
    if not state.ground.is_map:
        return SQUARE
    return ("distance", "band") if explosive(gear) else ()


def aim_refusals(
    state: FightState, action: Action, gear: Gear | None, targets: tuple[int, ...], options: Json
) -> tuple[str, ...]:
    if not (action.field("column") and state.ground.is_map and explosive(gear)):
        return ()
    is_aimed = targets or aimed_square(state, action, *map(options.get, SQUARE)) is not None
    return reasons(not is_aimed and "Name the square to throw it at, by its column and row.")


class Landing(NamedTuple):
    place: Place | None
    bystander: int | None = None
    hit_a_wall: bool = False


def aimed_at(state: FightState, run: ActionRun) -> Place | None:
    if run.who.targets:
        return state.combatants[run.who.targets[0]].place
    if not (run.action.field("column") and state.ground.is_map):
        return None
    situation = run.attempt.situation
    if None in (situation.column, situation.row):
        return None
    # The map may have shrunk while the throw waited.
    return state.ground.nearest(complex(situation.column - 1, situation.row - 1))


def landing(state: FightState, run: ActionRun, lands: Lands) -> Landing:
    """Where something thrown comes down. Without a map, nobody knows."""
    ground, start, short_by = state.ground, state.combatants[run.who.actor].place, lands.short_by
    end = start if short_by == float("inf") else aimed_at(state, run)
    if lands.at_a_place and short_by:
        short_by = max(short_by, ground.scale if isinstance(ground, Grid) else 1)
    if end is None or (unhindered := ground.short_of(start, end, short_by)) is None:
        return Landing(None)
    place = ground.stopped_at(start, unhindered)
    # The target was missed, even if a coarse map rounds the shortfall to nothing.
    there = (each.id for each in state.present if abs(each.place - place) < SAME_SQUARE)
    bystander = next((each for each in there if each not in run.who.everyone), None)
    return Landing(place, bystander, place != unhindered)


def nearby(state: FightState, run: ActionRun, lands: Lands) -> Nearby | None:
    """With no map: whom it lands by, and how far from them."""
    situation = run.attempt.situation
    distance = situation.distance
    if band := getattr(situation, "band", None):
        distance = band_distance(state.system, state.house, band) or distance
    if lands.short_by == float("inf"):
        return Nearby(run.who.actor, 0)
    if not run.who.targets:
        return None
    short_by = lands.short_by and lands.short_by * distance / situation.distance
    return Nearby(run.who.targets[0], short_by and min(distance, max(1, short_by)))
