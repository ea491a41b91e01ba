"""Playing NPCs' turns for the GM. `rules.simulation.autoplay` says what each does."""

from typing import NamedTuple

from campaign.actions.playing import SceneEdit
from campaign.campaigns.access import Viewer
from campaign.encounters.operations import editing_encounter, moment
from campaign.encounters.store import EncounterFinder
from campaign.ui.errors import Refused, Stale
from rules.fight.commands import Command, EndTurn
from rules.fight.rounds import MOVED_ON
from rules.fight.state import Combatant, FightState
from rules.fight.turns import turn_order
from rules.simulation.autoplay import Go, enemies_of, is_held_up, npcs_to_play

MAX_TURNS_IN_A_TAP = 30
NO_BETS = "No NPC bets on these cards. They hold a doubtful bet until the last phase."
WAITING = "An action is waiting. Once it is answered, tap again to carry on."


class Stop(NamedTuple):
    """Where play has got to."""

    remark: str = ""
    next_moment: str | None = None
    """The `moment` of the next turn, if that is an NPC's too."""


def play_npcs(
    viewer: Viewer, encounter_id: int, seen: str, token: str = "", *, until_a_player: bool = False
) -> str:
    """Play the turn that was `seen`, or place the NPCs' bets. Gives a remark for the GM, if any.

    Each turn is a transaction of its own, so that nobody waits long for the campaign's lock.
    """
    stop = _play_one(viewer, encounter_id, seen, token)
    for _ in range(MAX_TURNS_IN_A_TAP - 1):
        if not (until_a_player and stop.next_moment):
            return stop.remark
        try:
            stop = _play_one(viewer, encounter_id, stop.next_moment)
        except (Stale, Refused) as error:
            return f"Play stopped part of the way. {error}"
    more = f"That was {MAX_TURNS_IN_A_TAP} turns. Tap again to carry on."
    return more if stop.next_moment else stop.remark


class _Table:
    """Runs several commands under one lock, reading the fight afresh after each."""

    def __init__(self, edit: SceneEdit) -> None:
        self._edit, self.commands = edit, 0

    @property
    def state(self) -> FightState:
        return self._edit.state

    def run(self, command: Command) -> None:
        viewer, encounter_id = self._edit.viewer, self._edit.store.id
        self._edit.run(command)
        store = EncounterFinder().store(viewer.campaign, encounter_id or 0)
        assert store
        self._edit, self.commands = SceneEdit(viewer, store), self.commands + 1

    def play(self, npc: Combatant) -> None:
        go = Go(self.state, npc.id)
        while not is_held_up(self.state) and (command := go.next_command(self.state)):
            self.run(command)


def _play_one(viewer: Viewer, encounter_id: int, seen: str, token: str = "") -> Stop:
    with editing_encounter(viewer, encounter_id, token) as (edit, store):
        if seen != moment(edit.state, store.combatant_ids):
            raise Stale(MOVED_ON)
        if not (npcs := npcs_to_play(edit.state)):
            raise Refused("No NPC has a turn to play just now.")
        if is_held_up(edit.state):
            raise Refused(WAITING)
        table = _Table(edit)
        for npc in npcs:
            table.play(npc)
            if is_held_up(table.state):
                return Stop(WAITING)
        if turn_order(table.state).phases:
            return Stop("" if table.commands else NO_BETS)
        remark = "" if table.commands else f"{npcs[0].name} has nothing more to do this turn."
        table.run(EndTurn())
        state = table.state
        if not any(enemies_of(state, each) for each in npcs_to_play(state)):
            return Stop(remark)
        return Stop(remark, moment(state, store.combatant_ids))
