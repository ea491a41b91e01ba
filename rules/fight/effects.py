"""The one place where an action's effects change a fight."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.aftermath import apply
from rules.blasts import explosive
from rules.effects import (
    Caught,
    Effect,
    FigureEffect,
    HoldEffect,
    Lands,
    Offer,
    Pin,
    Release,
    Role,
    Seize,
    SetRounds,
    StepBack,
)
from rules.fight import blasts
from rules.fight.aiming import landing, nearby
from rules.fight.draft import Draft
from rules.fight.events import Transfer, UsedUp
from rules.fight.ground import Grid, Place
from rules.fight.holds import locked_with, released
from rules.fight.runs import ActionRun
from rules.fight.state import Combatant, FightState, FightStatus, GroundStack, Nearby, Stack


def affected(state: FightState, combatant: Combatant, effect: FigureEffect) -> Combatant:
    return combatant._replace(figure=apply(state.system, combatant.figure, effect, state.house))


def with_rounds(stack: Stack, planned_with: int | None, rounds: int) -> Stack:
    """A gun after firing or reloading. It may have changed since the action was planned."""
    gear = stack.gear
    if gear.rounds is None or planned_with is None:
        return stack
    if rounds > planned_with:
        reloads = stack.reloads and stack.reloads - 1
        return stack._replace(gear=gear._replace(rounds=rounds), reloads=reloads)
    return stack._replace(gear=gear._replace(rounds=max(0, gear.rounds - planned_with + rounds)))


def less_one(stack: Stack) -> Stack:
    return stack if stack.quantity is None else stack._replace(quantity=stack.quantity - 1)


class InHand(NamedTuple):
    """The stack that an action was planned with, and the rounds that it then held."""

    stack: int | None = None
    rounds: int | None = None


def borne(state: FightState, combatant: Combatant, effect: Effect, held: InHand) -> Combatant:
    """What an effect does to the one whom it falls on, leaving aside where a thrown thing goes."""
    if isinstance(effect, FigureEffect):
        return affected(state, combatant, effect)
    if (
        isinstance(effect, Offer | HoldEffect | StepBack)
        or (stack := combatant.stack(held.stack)) is None
    ):
        return combatant
    if isinstance(effect, SetRounds):
        return combatant.holding(with_rounds(stack, held.rounds, effect.rounds))
    return combatant.holding(less_one(stack))


def in_hand(run: ActionRun) -> InHand:
    return InHand(run.stack, run.attempt.gear.rounds if run.attempt.gear else None)


def enact(draft: Draft, run: ActionRun, part: int, effects: Iterable[Effect]) -> list[Offer]:
    """Apply the effects of one part to everyone as they stand now. Gives what is left to a GM."""
    offers = []
    for effect in effects:
        if isinstance(effect, FigureEffect):
            if (who := run.who.playing(effect.who, part)) is not None:
                draft.put(affected(draft.state, draft[who], effect))
        elif isinstance(effect, Offer):
            offers.append(effect)
        elif isinstance(effect, SetRounds):
            draft.put(borne(draft.state, draft[run.who.actor], effect, in_hand(run)))
        elif isinstance(effect, Caught):
            _hand_over(draft, run, run.who.targets[part])
        elif isinstance(effect, StepBack):
            _step_back(draft, draft[run.who.targets[part]], draft[run.who.actor].place)
        elif isinstance(effect, HoldEffect):
            _change_hold(draft, run, part, effect)
        else:
            offers += _land(draft, run, effect)
    return offers


def _step_back(draft: Draft, who: Combatant, away_from: Place) -> None:
    state = draft.state
    if not isinstance(state.ground, Grid) or not state.ground.is_map:
        return
    taken = {each.place for each in state.present if not each.hidden}
    free = (
        each for each in state.ground.within(who.place, state.ground.scale) if each not in taken
    )
    place = max(free, key=lambda each: abs(each - away_from), default=who.place)
    if abs(place - away_from) > abs(who.place - away_from):
        draft.change(who.id, place=place, cover=())
        draft.set(gaps={pair: gap for pair, gap in state.gaps.items() if who.id not in pair})


def _let_go(draft: Draft, run: ActionRun) -> Stack | None:
    """Take one of what the action uses from the actor."""
    actor = draft[run.who.actor]
    if (stack := actor.stack(run.stack)) is None:
        return None
    return _take_one(draft, actor, stack)


def _take_one(draft: Draft, actor: Combatant, stack: Stack) -> Stack:
    draft.put(actor.holding(less_one(stack)))
    one = stack._replace(quantity=1, equipped=False)
    return one if stack.quantity == 1 else one._replace(id=draft.new_id())


def _hand_over(draft: Draft, run: ActionRun, catcher: int) -> None:
    if run.stack is not None and (thing := _let_go(draft, run)):
        draft.change(catcher, carried=(*draft[catcher].carried, thing))
        draft.things.append(Transfer(run.stack, 1, catcher))


def _land(draft: Draft, run: ActionRun, lands: Lands) -> list[Offer]:
    place, bystander, hit_a_wall = landing(draft.state, run, lands)
    thrower = draft[run.who.actor]
    if hit_a_wall:
        draft.tell("A wall stops it.", thrower.id)
    if run.stack is not None and (thing := _let_go(draft, run)):
        goes_off = lands.at_a_place and explosive(thing.gear) is not None
        fuse = blasts.lit(draft.state, thing, thrower.id) if goes_off else thing.fuse
        near = nearby(draft.state, run, lands) if place is None and (goes_off or fuse) else None
        if goes_off and fuse is None:
            draft.things.append(UsedUp(run.stack, 1))
            blasts.burst(draft, thing.gear, near if place is None else place, thrower.id)
        else:
            thing = thing._replace(fuse=fuse and fuse._replace(near=near))
            _put_down(draft, thrower, run.stack, thing, place)
            if fuse:
                draft.tell("Its fuse is burning.", thrower.id)
    if lands.damage and place is None:
        return [Offer("It hurts whoever stands where it lands", lands.damage)]
    if bystander is not None:
        for damage in lands.damage:
            draft.put(affected(draft.state, draft[bystander], damage))
    return []


def _put_down(draft: Draft, by: Combatant, source: int, thing: Stack, place: Place | None) -> None:
    secret = by.id if by.hidden and not _endangers_anyone_seen(draft.state, thing, place) else None
    draft.set(lying=(*draft.state.lying, GroundStack(thing, place, secret)))
    draft.things.append(Transfer(source, 1, None, place, secret, thing.fuse))


def _endangers_anyone_seen(state: FightState, thing: Stack, place: Place | None) -> bool:
    """Players must then see it, to have the chance to get clear or throw it back."""
    if thing.fuse is None or not explosive(thing.gear):
        return False
    caught = blasts.victims(state, thing.gear, thing.fuse.near if place is None else place)
    return any(not state.combatants[each.who].hidden for each in caught)


def drop(draft: Draft, who: int, stack: Stack) -> None:
    """One of a stack falls at their feet."""
    combatant = draft[who]
    one = _take_one(draft, combatant, stack)
    place = draft.state.ground.short_of(combatant.place, combatant.place, 0)
    one = one._replace(fuse=one.fuse and one.fuse._replace(near=Nearby(who, 0)))
    _put_down(draft, combatant, stack.id, one, place)
    draft.tell(f"{combatant.name} drops {stack.gear.name}.", who)


def weapon_of(state: FightState, combatant: Combatant) -> Stack | None:
    """What they have in hand, or if nothing is marked so, the first weapon that they carry."""
    attacks = [a for a in state.system.actions if a.attack and a.item_kinds and not a.bare_handed]
    weapons = (s for s in combatant.carried if any(a.takes(s.gear) for a in attacks))
    return min(weapons, key=lambda stack: not stack.equipped, default=None)


def _change_hold(draft: Draft, run: ActionRun, part: int, effect: HoldEffect) -> None:
    state, actor = draft.state, draft[run.who.actor]
    if isinstance(effect, Seize | Release):
        pair = (actor.id, *run.who.targets) if isinstance(effect, Seize) else (actor.id,)
        for each in state.combatants.values():
            if each.holds is not None and (each.id in pair or each.holds in pair):
                draft.state = released(draft.state, draft[each.id])
        if isinstance(effect, Seize) and state.status is not FightStatus.OPEN_PLAY:
            draft.change(actor.id, holds=run.who.targets[part])
    elif (who := run.who.playing(effect.who, part)) is None:
        return
    elif isinstance(effect, Pin):
        draft.change(who, pinned=locked_with(state, draft[who]) is not None)
    elif stack := weapon_of(state, draft[who]):
        drop(draft, who, stack)


def uncommitted(state: FightState, combatant_id: int, besides: int | None = None) -> Combatant:
    """Someone as they will be once the waiting actions, but for one, have spent what they must."""
    combatant = state.combatants[combatant_id]
    for run in state.waiting:
        if run.id != besides and combatant_id in run.who.everyone:
            for part, effect in run.reserved:
                combatant = _after_spending(state, combatant, run, part, effect)
    return combatant


def _after_spending(
    state: FightState, combatant: Combatant, run: ActionRun, part: int, effect: Effect
) -> Combatant:
    role = effect.who if isinstance(effect, FigureEffect) else Role.ACTOR
    if run.who.playing(role, part) != combatant.id or isinstance(effect, Lands | Caught):
        return combatant
    return borne(state, combatant, effect, in_hand(run))
