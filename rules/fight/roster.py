"""The commands by which a GM changes who is in a fight, and how they stand."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rules.effects import Damage, Effect, Role
from rules.fight import upkeep
from rules.fight.commands import ChangeWounds, Join, Leave, Overrule
from rules.fight.draft import Draft
from rules.fight.errors import ForbiddenError
from rules.fight.events import EventKind
from rules.fight.ground import Place
from rules.fight.numbering import number_the_seen_first
from rules.fight.resolving import forget_marks
from rules.fight.rounds import advance
from rules.fight.state import Combatant, FightState, FightStatus, Presence, TurnStatus
from rules.fight.supplies import surrounded
from rules.fight.turns import turn_order
from rules.fight.view.seat import PLAYERS
from rules.gear import listed
from rules.powers.damage import Hit, intake
from rules.powers.vocabulary import SOURCES

MAX_COMBATANTS = 60


def check_room(state: FightState, coming: int) -> None:
    if len(list(state.present)) + coming > MAX_COMBATANTS:
        raise ForbiddenError(f"An encounter holds at most {MAX_COMBATANTS} combatants.")


def join(draft: Draft, command: Join) -> None:
    if not command.newcomers:
        return
    check_room(draft.state, len(command.newcomers))
    for each, place in zip_longest(command.newcomers, command.places):
        _seat(draft, each, place)
    ids = [each.id for each in command.newcomers]
    if draft.state.round:
        number_the_seen_first(draft, ids)
    for hidden in (False, True):
        if group := [draft[who] for who in ids if draft[who].hidden == hidden]:
            draft.tell(_joining(group), *(each.id for each in group))
    if draft.state.ordered:
        turn_order(draft.state).seat(draft, ids)
    draft.log(EventKind.ENCOUNTER)


def _seat(draft: Draft, newcomer: Combatant, place: Place | None) -> None:
    state = draft.state
    if (known := state.combatants.get(newcomer.id)) and known.present:
        raise ForbiddenError(f"{known.name} is already in this encounter.")
    # A gap in the line would show players where someone is hiding.
    taken = {each.place for each in state.present if newcomer.hidden or not each.hidden}
    ground = state.ground
    place = ground.muster(newcomer.side, taken) if place is None else ground.nearest(place)
    newcomer = surrounded(newcomer, state.surroundings)
    draft.put(
        newcomer._replace(presence=Presence.PRESENT, turn=TurnStatus.WAITING, place=place, cover=())
    )


def _joining(group: Sequence[Combatant]) -> str:
    *others, last = (each.name for each in group)
    return f"{', '.join(others)} and {last} join." if others else f"{last} joins."


def leave(draft: Draft, command: Leave) -> None:
    combatant = draft.own(command.who)
    draft.change(combatant.id, presence=Presence.LEFT, turn=TurnStatus.DONE)
    draft.tell(f"{combatant.name} leaves.", combatant.id)
    if combatant.turn is TurnStatus.UP:
        advance(draft)
    draft.log(EventKind.ENCOUNTER)


def change_wounds(draft: Draft, command: ChangeWounds) -> None:
    state, combatant = draft.state, draft.own(command.who)
    health, before = state.system.health, combatant
    taken: list[Effect] = []
    for kind, points in command.points.items():
        if command.heal and not health.counts(combatant.figure)[kind]:
            label = dict(health.kinds)[kind].lower()
            raise ForbiddenError(f"{combatant.name} has no {label} damage to heal.")
        if command.heal:
            combatant = combatant._replace(figure=health.heal(combatant.figure, kind, points))
        else:
            harm = _harm(combatant, kind, points, command.source)
            combatant = upkeep.bearing(state, combatant, harm)
            taken += harm
    draft.put(combatant)
    amount = listed(*(health.amount(kind, n) for kind, n in command.points.items()))
    causes = listed(dict(SOURCES).get(command.source, "").lower(), command.reason)
    why = f" ({causes})" if causes else ""
    draft.tell(f"{combatant.name} {'heals' if command.heal else 'takes'} {amount}{why}.")
    if command.source and not command.heal:
        hits = (health.amount(e.kind, e.points) for e in taken if isinstance(e, Damage))
        if (comes_to := listed(*hits) or "nothing") != amount:
            upkeep.tell_in_confidence(draft, combatant, f"That comes to {comes_to}.")
    upkeep.drop_if_wracked(draft, before)
    met = PLAYERS.sees(state, combatant)
    if state.status is FightStatus.OPEN_PLAY:
        forget_marks(draft)
        met = PLAYERS.knows(state, combatant)
    draft.log(EventKind.ACTION, hidden=not met)


def _harm(victim: Combatant, kind: str, points: int, source: str) -> tuple[Effect, ...]:
    if not source:
        return (Damage(Role.TARGET, kind, points),)
    sources = {source, "weapon"} if source == "firearm" else {source}
    return intake(victim.figure, Hit(kind, frozenset(sources))).dealing(Role.TARGET, points)


def overrule(draft: Draft, command: Overrule) -> None:
    before, after = draft.own(command.wanted.id), command.wanted
    if not (changed := list(_differences(before, after))):
        return
    if after.is_copy and after.revealed and (after.hidden or not draft.state.round):
        raise ForbiddenError("Players cannot see the statistics of someone they have not met.")
    if after.initiative != before.initiative and after.turn is TurnStatus.LOST:
        after = after._replace(turn=TurnStatus.WAITING)
    draft.put(after)
    draft.tell(f"Adjusted {after.name}: {', '.join(changed)}.", gm_only=True)
    upkeep.drop_if_wracked(draft, before)
    if before.hidden and not after.hidden and draft.state.round:
        number_the_seen_first(draft, [after.id])
        draft.tell(f"{draft[after.id].name} appears.", after.id)
    draft.log(EventKind.OVERRIDE)


def _differences(before: Combatant, after: Combatant) -> Iterator[str]:
    names = {
        "willpower_spent": "Willpower",
        "spent": "pools",
        "running": "",
        "carried": "ammunition",
        "figure": "",
        "marks": "",
    }
    for old, new in ((before, after), (before.figure, after.figure)):
        for name, was, now in zip(old._fields, old, new, strict=True):
            if was != now and (word := names.get(name, name.replace("_", " "))):
                yield word
    for key in sorted({*before.figure.marks, *after.figure.marks}):
        if before.figure.mark(key) != after.figure.mark(key):
            yield key.replace("_", " ")
