"""From a command to an action's plan, with all that the fight knows filled in."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules.actions import Action, Attempt, Plan, reasons
from rules.aftermath import after
from rules.asks import Choose
from rules.blasts import BLAST, THROW_AT
from rules.cover import Cover
from rules.effects import AddMark, Role, SetMark, StartPower
from rules.fight.aiming import aim_refusals, with_distance
from rules.fight.closing import way_in
from rules.fight.commands import TakeAction
from rules.fight.effects import uncommitted
from rules.fight.errors import ForbiddenError, OutOfDateError
from rules.fight.extra_goes import come_last, is_too_soon
from rules.fight.holds import as_held, hold_refusals, locked_with, with_its_target
from rules.fight.powers import FEED, NOT_HELD, gear_for, is_held, lacks_hold, switches_a_power
from rules.fight.runs import ASK, ActionRun, Participants, Timing, behind_covers
from rules.fight.state import Combatant, FightState
from rules.fight.strides import approached, limits
from rules.fight.surroundings import cover_against, map_refusals, with_moves
from rules.fight.turns import owed_roll, turn_order
from rules.fight.view.seat import Seat
from rules.figures import Figure
from rules.gear import Gear
from rules.holds import GRAPPLE
from rules.rolls.extended import Extended
from rules.schema import Json, read
from rules.turns import ACTED

_newest: deque[tuple[FightState, TakeAction, Seat, ActionRun]] = deque(maxlen=4)


def with_suggestions(
    state: FightState, action: Action, actor: int, target: int | None, options: Json
) -> Json:
    """These options, with the distance, cover and motion that follow from where the two stand."""
    if target is None:
        return options
    attacker, victim = state.combatants[actor], state.combatants[target]
    gap = state.gap(attacker, victim)
    where: Json = {"band": gap.band or None}
    if gap.distance is not None:
        where["distance"] = gap.distance
    if action.key == FEED:
        where["held"] = is_held(state, state.combatants[actor], victim)
    where = {key: value for key, value in where.items() if action.field(key)}
    if movement := limits(state):
        options = with_moves(state, action, actor, target, movement.without_picks(options))
    cover = cover_against(state, attacker, victim)
    return state.system.cover.applied(action, cover, options | where)


def standing_response(state: FightState, action: Action, target: Combatant) -> Json:
    """A target's standing answer as an option, if it is one that this action takes."""
    answer = target.standing_answer
    if answer and answer in state.system.responses_to([action], state.house):
        return {"response": answer}
    return {}


def timing(state: FightState, actor: int) -> Timing:
    return Timing(state.round, state.phase, state.combatants[actor].turn)


def prepare(state: FightState, command: TakeAction, seat: Seat) -> ActionRun:
    """The action before anything is rolled. Its plan says whether the rules allow it.

    Raises `InputError` if the options are at odds with each other.
    """
    # A policy weighs a few commands, and then `step` is given one of those very commands.
    for last_state, last_command, last_seat, run in tuple(_newest):
        if last_state is state and last_command is command and last_seat == seat:
            return run
    run = _prepare(state, command, seat)
    _newest.append((state, command, seat, run))
    return run


def _prepare(state: FightState, command: TakeAction, seat: Seat) -> ActionRun:
    if command.close_in:
        return _after_closing_in(state, replace(command, close_in=False), seat)
    action = state.system.action(command.action)
    command = with_its_target(state, command)
    _check_shape(state, action, command, seat)
    actor, first = command.actor, next(iter(command.targets), None)
    targets = command.targets if command.helping else _nearest_first(state, actor, command.targets)
    who = Participants(actor, targets, command.partner)
    covers = () if action.is_plain_roll else _covers(state, who, first)
    hints = with_suggestions(state, action, actor, first, {})
    options = {**hints, **command.options, **turn_order(state).dictated(state, who, action)}
    if first is None:
        options = with_distance(state, action, actor, options)
    if not seat.is_gm or (first is None and action.key == THROW_AT):
        options = with_moves(state, action, actor, first, options)
    asks = bool(action.responses) and (options.get("response") == ASK or not seat.is_gm)
    if asks:
        options.pop("response", None)
        if who.targets:
            options |= standing_response(state, action, state.combatants[who.targets[0]])
    blank: Attempt[Any, Any] = Attempt(
        state.combatants[actor].figure,
        _situation(action.situation, options),
        state.house,
        gear_for(state, command),
        traits=command.traits,
        opposing=command.opposing,
        ask_target=asks,
        powers=command.powers,
        helping=command.helping,
    )
    attempt = as_things_stand(state, blank, who, command.stack)
    action = behind_covers(action, state.system.cover, covers)
    plan = action.plan(attempt)
    if in_the_fight := (
        *map_refusals(state, action, who),
        *aim_refusals(state, action, attempt.gear, who.targets, options),
        *hold_refusals(state, action, plan, who, attempt),
    ):
        plan = replace(plan, refusals=plan.refusals + in_the_fight)
    if lacks_hold(state, command):
        plan = replace(plan, refusals=(*plan.refusals, NOT_HELD))
    is_secret_power = switches_a_power(action) and not state.combatants[actor].is_public
    return ActionRun(
        0,
        who,
        action,
        attempt,
        with_table_refusals(state, action, plan, who.actor, command.stack),
        stack=command.stack,
        granted=bool(command.granted),
        author=seat.user,
        real_dice=_typing_roles(command, seat),
        hidden=command.hidden or is_secret_power,
        timing=timing(state, actor),
        suggested=hints,
        covers=covers,
        awaits_partner=who.partner is not None and not seat.speaks_for(state, who.partner),
        extended=_extended(state, command, attempt),
    )


def _extended(
    state: FightState, command: TakeAction, attempt: Attempt[Any, Any]
) -> Extended | None:
    extended, rules = command.extended, state.system.rolls.extended
    if extended and rules and command.limit_by_rules and not (extended.id or extended.limit):
        return extended._replace(limit=rules.limit(attempt))
    return extended


def _situation(schema: type, options: Json) -> Any:
    """Simulated fights ask for the same few options again and again, so those are read once."""
    keys: Json = {}
    for key, value in options.items():
        if type(value) is list and all(type(each) is str for each in value):
            keys[key] = tuple(value)
        elif value is None or type(value) in (bool, int, float, str):
            keys[key] = value
        else:
            return read(schema, options, under="situation")
    return _plain_situation(schema, **keys)


@lru_cache(maxsize=1024, typed=True)
def _plain_situation(schema: type, /, **options: object) -> Any:
    given = {key: list(value) if type(value) is tuple else value for key, value in options.items()}
    return read(schema, given, under="situation")


def _after_closing_in(state: FightState, command: TakeAction, seat: Seat) -> ActionRun:
    from_here = prepare(state, command, seat)
    if (approach := way_in(state, from_here, seat)) is None:
        name = state.combatants[command.actor].name
        raise ForbiddenError(f"{name} cannot close in and strike from here.")
    state, action = approached(state, command.actor, approach), from_here.action
    options = with_suggestions(
        state, action, command.actor, command.targets[0], dict(command.options)
    )
    return replace(prepare(state, replace(command, options=options), seat), approach=approach)


def as_things_stand(
    state: FightState,
    attempt: Attempt[Any, Any],
    who: Participants,
    stack_id: int | None,
    besides: int | None = None,
) -> Attempt[Any, Any]:
    """An attempt with everyone as they are now, less what other waiting actions will spend."""
    actor, gear, partner = doers_now(state, attempt, who, stack_id, besides)
    targets = [uncommitted(state, each, besides) for each in who.targets]
    return replace(
        attempt,
        actor=actor,
        gear=gear,
        targets=tuple(as_held(state, each) for each in targets),
        partner=partner,
        target_gear=tuple(tuple(s.gear for s in each.carried if s.gear.kind) for each in targets),
    )


def doers_now(
    state: FightState,
    attempt: Attempt[Any, Any],
    who: Participants,
    stack_id: int | None,
    besides: int | None,
) -> tuple[Figure, Gear | None, Figure | None]:
    """The actor, gear and partner of `as_things_stand`."""
    actor = uncommitted(state, who.actor, besides)
    stack = actor.stack(stack_id)
    partner = None if who.partner is None else uncommitted(state, who.partner, besides).figure
    return as_held(state, actor), stack.gear if stack else attempt.gear, partner


def with_table_refusals(
    state: FightState, action: Action, plan: Plan, actor_id: int, stack_id: int | None
) -> Plan:
    """The plan, forbidden too for what only a fight knows of."""
    actor = state.combatants[actor_id]
    owed, stack = owed_roll(state, actor), actor.stack(stack_id)
    more = reasons(
        owed is not None
        and owed.key != action.key
        and not (action.is_plain_roll or _is_reflexive(action, plan))
        and f"{actor.name} must first roll: {owed.label}.",
        stack is not None
        and stack.reloads == 0
        and not action.targets
        and "Nothing is left to load.",
        state.round > 0
        and come_last(state.system.turns)
        and _takes_an_action(plan)
        and is_too_soon(state.system.turns, _with_powers_of(plan, state, actor))
        and "Extra actions come after everyone's own: once one is paid for, the turn comes back.",
    )
    return replace(plan, refusals=plan.refusals + more) if more else plan


def _with_powers_of(plan: Plan, state: FightState, actor: Combatant) -> Figure:
    """A power that is paid for along with an action may be what buys it."""
    started = tuple(each for each in plan.costs if isinstance(each, StartPower))
    if not started:
        return actor.figure
    return after(state.system, actor.figure, Role.ACTOR, started, state.house)


def _is_reflexive(action: Action, plan: Plan) -> bool:
    return switches_a_power(action) and not _takes_an_action(plan)


def _takes_an_action(plan: Plan) -> bool:
    return any(each.key == ACTED for each in plan.costs if isinstance(each, AddMark | SetMark))


def _check_shape(state: FightState, action: Action, command: TakeAction, seat: Seat) -> None:
    actor, people = state.combatants[command.actor], (*command.targets, command.partner)
    others = [state.combatants.get(each) for each in people if each is not None]
    felt = locked_with(state, actor) if action.key == GRAPPLE else None
    if not all(
        each and each.present and (each is felt or seat.sees(state, each)) for each in others
    ):
        raise OutOfDateError("That target is no longer here. Pick again.")
    if len({command.actor, *(each.id for each in others if each)}) <= len(others):
        raise ForbiddenError("Nobody can take two parts in one action.")
    fewest = 0 if action.target_optional else min(1, action.targets)
    if not fewest <= len(command.targets) <= action.targets:
        raise ForbiddenError(f"{action.label} does not take that many targets.")
    if command.partner is not None and not action.partner:
        raise ForbiddenError(f"{action.label} takes no partner.")
    stack = actor.stack(command.stack)
    if command.stack is not None and stack is None:
        raise OutOfDateError(f"{actor.name} no longer has that. Pick again.")
    if command.granted and (stack or gear_for(state, command) is None):
        raise OutOfDateError(f"{actor.name} no longer has that attack. Pick again.")
    if not action.takes(stack.gear if stack else gear_for(state, command)):
        raise ForbiddenError(f"{action.label} cannot be done with that.")
    if action.key == BLAST:
        raise ForbiddenError("A blast is nobody's action. Throw the thing instead.")
    if (command.improvised or command.hidden or command.for_its_player) and not seat.is_gm:
        raise ForbiddenError("Only a GM can do that.")


def _nearest_first(state: FightState, actor: int, targets: Sequence[int]) -> tuple[int, ...]:
    def distance(target: int) -> float:
        return state.gap(state.combatants[actor], state.combatants[target]).distance or 0

    return tuple(sorted(targets, key=distance) if len(targets) > 1 else targets)


def _covers(
    state: FightState, who: Participants, described: int | None
) -> tuple[Cover | None, ...]:
    if len(who.targets) < 2 or state.system.cover.one_roll_for_all:
        return ()
    attacker = state.combatants[who.actor]
    return tuple(
        None if each == described else cover_against(state, attacker, state.combatants[each])
        for each in who.targets
    )


def _typing_roles(command: TakeAction, seat: Seat) -> frozenset[Role]:
    if command.for_its_player:
        # A hidden roll is made for them, so that they do not know of it.
        return frozenset() if command.hidden else frozenset({Role.ACTOR})
    if not command.real_dice:
        return frozenset()
    return frozenset(Role if seat.is_gm else (Role.ACTOR, Role.PARTNER))


def options_given(run: ActionRun) -> Mapping[str, Any]:
    """The options that name the answer which the first target gave, if they were asked."""
    for step in run.played.steps:
        if step.part == 0 and step.ask.role is Role.TARGET and isinstance(step.ask, Choose):
            return run.plan.parts[0].options_for(step.answer.value)
    return {}
