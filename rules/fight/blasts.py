"""Things that burst: lighting a fuse, whom a blast reaches, and what each of them takes."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from rules.actions import Attempt, Plan
from rules.aftermath import after
from rules.blasts import BEYOND, BLAST, explosive
from rules.cover import Cover
from rules.effects import Role
from rules.fight.commands import CatchInBlast
from rules.fight.draft import Draft
from rules.fight.errors import ForbiddenError
from rules.fight.events import BlastHit, Burst, EventKind, UsedUp
from rules.fight.ground import Place
from rules.fight.state import Combatant, FightState, FightStatus, Fuse, Nearby, Stack, TurnStatus
from rules.figures import NOTHING, Figure, frozen
from rules.gear import Gear
from rules.play import by_chance, play
from rules.schema import read
from rules.system import RuleSystem
from rules.turns import ByPhases

MAX_REMEMBERED = 2048
Centre = Place | Nearby | None
"""Where something bursts: on the ground, or with no map by someone or by nobody."""


class Victim(NamedTuple):
    who: int
    distance: float
    plan: Plan


def blast_on(
    state: FightState, gear: Gear, victim: Combatant, distance: float, centre: Place | None = None
) -> Plan:
    """What a blast does to someone this far from it, behind whatever cover they have."""
    system, cover = state.system, victim.cover
    obstacle = None if centre is None else state.ground.obstacle_between(centre, victim.place)
    if obstacle:
        cover += system.cover.of_grade(obstacle.grade, obstacle.durability)
    return _blast(system, state.house, gear, frozen(victim.figure), cover, distance)


@lru_cache(MAX_REMEMBERED)
def _blast(
    system: RuleSystem, house: Any, gear: Gear, victim: Figure, cover: Cover, distance: float
) -> Plan:
    action = system.action(BLAST)
    options = system.cover.applied(action, cover, {"distance": distance})
    situation: Any = read(action.situation, options)
    return action.plan(Attempt(system.nobody, situation, house, gear, (victim,)))


def reach_of(state: FightState, gear: Gear) -> float:
    """The furthest that a blast can do harm, which may be past its radius."""
    return _reach(state.system, state.house, gear)


@lru_cache(MAX_REMEMBERED)
def _reach(system: RuleSystem, house: Any, gear: Gear) -> float:
    return float(_blast(system, house, gear, frozen(system.nobody), (), 0).facts[0].value)


def reaches(state: FightState, gear: Gear, distance: float) -> bool:
    """Its damage may run out before its radius does."""
    return _is_reached(
        _blast(state.system, state.house, gear, frozen(state.system.nobody), (), distance)
    )


def _is_reached(plan: Plan) -> bool:
    (chain,) = plan.parts
    return chain.finish(chain.start()).key != BEYOND


def victims(state: FightState, gear: Gear, centre: Centre) -> list[Victim]:
    """Everyone in its reach with no wall between, friends too, nearest first."""
    return [each for each in _in_the_radius(state, gear, centre) if _is_reached(each.plan)]


def _in_the_radius(state: FightState, gear: Gear, centre: Centre) -> list[Victim]:
    reach, ground = reach_of(state, gear), state.ground
    if centre is None:
        return []
    if isinstance(centre, Nearby):
        near = state.combatants.get(centre.who)
        if near is None or not near.present or centre.distance > reach:
            return []
        return [Victim(near.id, centre.distance, blast_on(state, gear, near, centre.distance))]
    away = ((ground.distance(centre, each.place), each) for each in state.present)
    caught = (
        Victim(each.id, distance, blast_on(state, gear, each, distance, centre))
        for distance, each in away
        if distance is not None and distance <= reach and ground.in_sight(centre, each.place)
    )
    return sorted(caught, key=lambda victim: victim.distance)


def burst(draft: Draft, gear: Gear, centre: Centre, source: int | None) -> None:
    """`source` threw it, or holds it: players learn what it was only if they see them."""
    hits = tuple(_hit(draft, each) for each in victims(draft.state, gear, centre))
    draft.news.append(Burst(gear, source, hits, is_placed=isinstance(centre, complex)))


def _hit(draft: Draft, victim: Victim) -> BlastHit:
    state, played = draft.state, play(victim.plan.parts, by_chance(draft.chance))
    figure, (outcome,) = draft[victim.who].figure, played.outcomes
    figure = after(state.system, figure, Role.TARGET, outcome.effects, state.house)
    if state.status is FightStatus.OPEN_PLAY:
        figure = figure._replace(marks=NOTHING)
    draft.change(victim.who, figure=figure)
    return BlastHit(victim.who, played.steps, outcome)


def lit(state: FightState, thing: Stack, thrower: int) -> Fuse | None:
    """The fuse that it lands with, or `None` if it bursts at once. Only turns can time one."""
    bomb = explosive(thing.gear)
    if thing.fuse or not (bomb and bomb.fuse and state.round):
        return thing.fuse
    return Fuse(thrower, state.round)


def is_due(state: FightState, fuse: Fuse) -> bool:
    """Whether the thrower's next turn has begun, or has been passed over.

    In a game of phases, everyone's turn begins with the round.
    """
    if state.round <= fuse.round:
        return False
    if isinstance(state.system.turns, ByPhases):
        return True
    thrower = state.combatants.get(fuse.lit_by)
    is_to_come = thrower is not None and thrower.present and thrower.turn is TurnStatus.WAITING
    return state.round > fuse.round + 1 or not is_to_come


class Ticking(NamedTuple):
    stack: Stack
    fuse: Fuse
    centre: Centre
    source: int | None
    holder: int | None = None


def ticking(state: FightState) -> Iterator[Ticking]:
    """Everything with a burning fuse, on the ground or in someone's hand."""
    for stack, place, thrown_by in state.lying:
        if fuse := stack.fuse:
            is_placed = place is not None and state.ground.distance(place, place) is not None
            yield Ticking(stack, fuse, place if is_placed else fuse.near, thrown_by or fuse.lit_by)
    for each in state.combatants.values():
        for stack in each.carried:
            if stack.fuse:
                is_placed = each.present and state.ground.distance(0j, 0j) is not None
                centre = each.place if is_placed else Nearby(each.id, 0)
                yield Ticking(stack, stack.fuse, centre, each.id, each.id)


def burn_fuses(draft: Draft) -> None:
    """Burst whatever is due in the line that changed the turn, so that one undo takes back both."""
    if not (due := [each for each in ticking(draft.state) if is_due(draft.state, each.fuse)]):
        return
    last = draft.events[-1]
    is_joined = last.kind in (EventKind.TURN, EventKind.ENCOUNTER) and not last.hidden
    kind = draft.reopen().kind if is_joined else EventKind.ACTION
    for each in due:
        _use_up(draft, each)
        for _ in range(each.stack.quantity or 1):
            if explosive(each.stack.gear):
                burst(draft, each.stack.gear, each.centre, each.source)
    draft.log(kind)


def discard_ticking(draft: Draft) -> None:
    """What still burns when a fight ends is gone, and hurts nobody."""
    for each in list(ticking(draft.state)):
        _use_up(draft, each)


def _use_up(draft: Draft, thing: Ticking) -> None:
    stack = thing.stack
    if thing.holder is None:
        draft.set(lying=tuple(each for each in draft.state.lying if each.stack.id != stack.id))
    else:
        draft.put(draft[thing.holder].holding(stack._replace(quantity=0)))
    draft.things.append(UsedUp(stack.id, stack.quantity or 1))


def catch_in_blast(draft: Draft, command: CatchInBlast) -> None:
    state, victim = draft.state, draft.own(command.who)
    if explosive(command.gear) is None:
        raise ForbiddenError("This does not explode: it has no blast radius.")
    if command.distance > (reach := reach_of(state, command.gear)):
        raise ForbiddenError(f"This blast reaches only {reach:g} {state.system.unit}.")
    plan = blast_on(state, command.gear, victim, command.distance)
    hit = _hit(draft, Victim(victim.id, command.distance, plan))
    draft.news.append(Burst(command.gear, None, (hit,), is_placed=True))
    is_secret = state.status is FightStatus.OPEN_PLAY and not victim.is_public
    draft.log(EventKind.ACTION, hidden=is_secret or victim.hidden)
