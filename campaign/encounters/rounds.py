"""Rounds and turns."""

from collections.abc import Collection, Mapping, Sequence

from campaign.actions import operations as actions
from campaign.actions.orders import Order
from campaign.campaigns.access import Viewer, writing
from campaign.encounters import cards, initiative
from campaign.encounters.models import Combatant, Encounter, State, Turn
from campaign.encounters.scene import TableScene
from campaign.encounters.sitting import Sitting, sit, store_marks
from campaign.encounters.table import Table
from campaign.ui.errors import Refused, Stale
from rules.asks import Reply
from rules.turns import SURPRISED, ByInitiative

KIND = "turn"
MOVED_ON = "The fight has moved on since you looked. Nothing was changed."


def moment(table: Table) -> str:
    """Names the present turn, so that a tap meant for an earlier one can be refused."""
    encounter, up = table.encounter, table.up
    return f"{encounter.round}.{encounter.ordered:d}.{encounter.phase}.{up.pk if up else 0}"


def check_moment(table: Table, seen: str | None) -> None:
    if seen is not None and seen != moment(table):
        raise Stale(MOVED_ON)


def begin(
    viewer: Viewer,
    encounter: Encounter,
    typed: Mapping[int, Reply] | None = None,
    surprised: Collection[int] | None = None,
    *,
    seen: str | None = None,
    token: str = "",
) -> None:
    """Roll or deal for this round, starting the encounter if need be. Both are by combatant id."""
    with sit(viewer, encounter, KIND, token) as table:
        check_moment(table, seen)
        if not table.combatants:
            raise Refused("Add someone to the encounter first.")
        if cards.next_phase(table):
            # These bets rest on the hands that are about to be gathered in.
            actions.cancel_all(viewer, TableScene(viewer, Table(table.encounter)))
        if not table.encounter.round:
            table.tell(f"{table.encounter} begins.")
        table.set(table.encounter, state=State.RUNNING, round=table.encounter.round or 1)
        table.set(table.encounter, real_dice=bool(typed))
        if surprised is not None:
            for each in table.combatants:
                store_marks(
                    table.changes, each, each.marks | {SURPRISED: int(each.pk in surprised)}
                )
        _order(table, typed or {})


def next_turn(
    viewer: Viewer, encounter: Encounter, seen: str | None = None, token: str = ""
) -> None:
    """End the present turn. A player may end only their own."""
    with sit(viewer, encounter, KIND, token) as table:
        table.check_running()
        check_moment(table, seen)
        up = table.up
        if not (viewer.is_gm or (up and up.character.player_id == viewer.user.pk)):
            raise Stale(MOVED_ON)
        if not table.encounter.ordered:
            raise Refused("This round has not begun yet.")
        if phase := cards.next_phase(table):
            raise Refused(f"The {phase.label} has not been turned up yet.")
        if up:
            table.set(up, turn=Turn.DONE)
        advance(table)


def turn_up(
    viewer: Viewer,
    encounter: Encounter,
    typed: Reply | None = None,
    seen: str | None = None,
    token: str = "",
) -> None:
    """Show the next phase's shared cards, and settle every bet that waits on them."""
    with writing(viewer.campaign):
        with sit(viewer, encounter, KIND, token) as table:
            table.check_running()
            check_moment(table, seen)
            reply = cards.turn_up(table, typed)
        actions.answer_communal(viewer, TableScene(viewer, Table(table.encounter)), reply)


def roll_upkeep(viewer: Viewer, encounter: Encounter, combatant_id: int, token: str = "") -> None:
    """Make the roll that someone owes this turn, such as to stay conscious."""
    with sit(viewer, encounter, KIND, token) as table:
        table.check_running()
        combatant = table.find(combatant_id)
        if (owed := table.system.turns.upkeep(table.figure(combatant))) is None:
            raise Stale(f"{combatant} owes no roll now.")
        scene = TableScene(viewer, Table(table.encounter))
        actions.begin(Order(scene, table.system.action(owed), table.sheet(combatant)), token)


def delay(viewer: Viewer, encounter: Encounter, combatant_id: int, token: str = "") -> None:
    """Let the others go first. They may step in at any time, and otherwise go last."""
    with sit(viewer, encounter, KIND, token) as table:
        table.check_running()
        combatant = table.find(combatant_id)
        if combatant.turn != Turn.UP:
            raise Stale(MOVED_ON)
        if not any(c.turn == Turn.WAITING and can_act(table, c) for c in table.combatants):
            raise Refused("There is nobody left to wait for this round.")
        table.set(combatant, turn=Turn.DELAYING)
        table.tell(f"{combatant} delays.", combatant)
        advance(table)


def step_in(viewer: Viewer, encounter: Encounter, combatant_id: int, token: str = "") -> None:
    """Take the turn now: someone who delayed, or anyone the GM names. Whoever had it waits."""
    with sit(viewer, encounter, KIND, token) as table:
        table.check_running()
        combatant = table.find(combatant_id)
        if not (table.encounter.ordered and isinstance(table.system.turns, ByInitiative)):
            raise Refused("There are no turns to take just now.")
        if not (viewer.is_gm or combatant.turn == Turn.DELAYING):
            raise Stale(MOVED_ON)
        if up := table.up:
            table.set(up, turn=Turn.WAITING)
        table.set(combatant, turn=Turn.UP)
        table.tell(f"{combatant} steps in.", combatant)


def can_act(table: Table, combatant: Combatant) -> bool:
    """Whether their turn is worth stopping at, if only for a roll that they owe."""
    turns, figure = table.system.turns, table.figure(combatant)
    able = table.system.health.status(figure).standing.can_act and not turns.sits_out(figure)
    return able or turns.upkeep(figure) is not None


def advance(table: Sitting) -> None:
    """Give the turn to whoever is next, in a new round if this one is over."""
    if not _call_next(table):
        _new_round(table)


def deal_in(table: Sitting, newcomers: Sequence[Combatant]) -> None:
    """Give those who join a round under way their place in it."""
    if not (newcomers and table.encounter.ordered):
        return
    if isinstance(table.system.turns, ByInitiative):
        initiative.roll(table, newcomers, {})
    else:
        cards.deal(table, newcomers, {})


def _call_next(table: Sitting) -> bool:
    if not isinstance(table.system.turns, ByInitiative):
        return False
    for turn in (Turn.WAITING, Turn.DELAYING):
        for each in table.combatants:
            if each.turn == turn:
                able = can_act(table, each)
                table.set(each, turn=Turn.UP if able else Turn.DONE)
                if able:
                    table.tell(f"{each} is up.", each)
                    return True
    return False


def _new_round(table: Sitting) -> None:
    encounter, turns = table.encounter, table.system.turns
    table.set(encounter, round=encounter.round + 1)
    table.tell(f"Round {encounter.round}.")
    for each in table.combatants:
        store_marks(table.changes, each, turns.new_turn(table.figure(each)).marks)
        table.set(each, turn=Turn.WAITING)
    if isinstance(turns, ByInitiative) and not turns.every_turn:
        _call_next(table)
    elif encounter.real_dice:
        table.set(encounter, ordered=False)
        cards.gather(table)
    else:
        _order(table, {})


def _order(table: Sitting, typed: Mapping[int, Reply]) -> None:
    table.set(table.encounter, ordered=True)
    if isinstance(table.system.turns, ByInitiative):
        initiative.roll(table, table.combatants, typed)
        _call_next(table)
    else:
        cards.gather(table)
        cards.deal(table, table.combatants, typed)
        table.tell("Hands are dealt.")
